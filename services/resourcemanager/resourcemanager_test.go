package resourcemanager_test

import (
	"net/http"
	"strconv"
	"testing"

	"google.golang.org/api/cloudresourcemanager/v1"

	"github.com/gcpsim/gcpsim/internal/apitest"
)

func TestProjectIsFoundByIDAndByNumber(t *testing.T) {
	client, err := cloudresourcemanager.NewService(t.Context(), apitest.Start(t).Options("/cloudresourcemanager/")...)
	if err != nil {
		t.Fatal(err)
	}
	byID, err := client.Projects.Get("demo-project").Do()
	if err != nil {
		t.Fatal(err)
	}
	byNumber, err := client.Projects.Get(strconv.FormatInt(byID.ProjectNumber, 10)).Do()
	if err != nil {
		t.Fatal(err)
	}
	if byNumber.ProjectId != "demo-project" || byNumber.ProjectNumber != byID.ProjectNumber || byNumber.LifecycleState != "ACTIVE" {
		t.Errorf("by number: got %+v, want %+v", byNumber, byID)
	}
}

func TestRefusals(t *testing.T) {
	const projects = "/cloudresourcemanager/v1/projects"
	api := apitest.Start(t)
	api.Refused("GET", projects+"/123456789012", "", http.StatusNotFound, "projects/123456789012")
	api.Refused("GET", projects+"/Not_An_Id", "", http.StatusBadRequest, "Not_An_Id")
	api.Refused("GET", projects, "", http.StatusNotImplemented, "cloudresourcemanager.projects.list")
	api.Refused("DELETE", projects+"/demo-project", "", http.StatusNotImplemented, "cloudresourcemanager.projects.delete")
}
