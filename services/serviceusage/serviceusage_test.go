package serviceusage_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/apitest"
)

func TestAnAPIIsEnabled(t *testing.T) {
	api := apitest.Start(t)
	project := "projects/" + api.Get("/cloudresourcemanager/v1/projects/demo").Text("projectNumber")
	apitest.Expect(t, api.Get("/serviceusage/v1/projects/demo/services/container.googleapis.com"),
		`{"name": "`+project+`/services/container.googleapis.com", "parent": "`+project+`", "state": "ENABLED"}`)
}
