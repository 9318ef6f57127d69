package iam_test

import (
	"slices"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

func TestAppEnginesDefaultAccount(t *testing.T) {
	const email = "demo-project@appspot.gserviceaccount.com"
	c := apitest.Start(t)
	isListed := func() bool {
		return slices.Contains(c.Get("/iam/v1/projects/demo-project/serviceAccounts").All("accounts[].email"), any(email))
	}
	account := c.Get("/iam/v1/projects/-/serviceAccounts/" + email)
	apitest.Expect(t, account, `{"projectId": "demo-project", "displayName": "App Engine default service account"}`)
	apitest.Expect(t, c.Get("/iam/v1/projects/-/serviceAccounts/"+account.Text("uniqueId")), `{"email": "`+email+`"}`)
	if isListed() {
		t.Error("the account is listed in a project with no app")
	}

	c.Do("POST", "/appengine/v1/apps", `{"id": "demo-project", "locationId": "us-central"}`)
	if !isListed() {
		t.Error("the account is not listed in a project with an app")
	}
	c.Do("DELETE", "/iam/v1/"+account.Text("name"), "")
	c.Refused("GET", "/iam/v1/"+account.Text("name"), "", 404, "does not exist")
}
