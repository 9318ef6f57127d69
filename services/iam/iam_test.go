package iam_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/apitest"
)

func TestOnlyTheDefaultAccountIsKnown(t *testing.T) {
	const accounts = "/iam/v1/projects/demo-project/serviceAccounts/"
	c := apitest.Start(t)
	email := c.Get("/compute/v1/projects/demo-project").Text("defaultServiceAccount")
	apitest.Expect(t, c.Get(accounts+email), `{"email": "`+email+`", "projectId": "demo-project"}`)
	apitest.Expect(t, c.Get("/iam/v1/projects/-/serviceAccounts/"+email), `{"projectId": "demo-project"}`)
	c.Refused("GET", accounts+"other@demo-project.iam.gserviceaccount.com", "", 501, "iam.projects.serviceAccounts.get")
}
