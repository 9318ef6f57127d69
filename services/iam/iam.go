// Package iam declares what IAM does. It only describes a project's default Compute account.
package iam

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/resource"
)

// Service returns the declaration of the API.
func Service() *resource.Service { return service }

var service = &resource.Service{
	API:          "iam",
	Versions:     []string{"v1"},
	DeclaredOnly: true,
	AnyProject:   true,
	Methods:      map[string]resource.Handler{"projects.serviceAccounts.get": getAccount},
}

func getAccount(c *resource.Call) (document.Object, error) {
	email := c.Param("serviceAccounts")
	if c.Project.ID == "" {
		number, _, _ := strings.Cut(email, "-")
		c.Project, _ = c.FindProject(number) // with none, no address matches
	}
	if c.Project.ID == "" || email != c.Project.ComputeAccount() {
		return nil, apierror.NotImplemented("%s for any account but the project's default Compute one.", c.Method.ID)
	}
	return document.Object{
		"name": "projects/" + c.Project.ID + "/serviceAccounts/" + email, "projectId": c.Project.ID,
		"email": email, "displayName": "Compute Engine default service account",
		"uniqueId": "1" + strings.Repeat("0", 8) + c.Project.Number, // 21 digits, like Google's
	}, nil
}
