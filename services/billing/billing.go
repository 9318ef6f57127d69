// Package billing declares what Cloud Billing does. It only tells a project's billing
// account, which the provider asks for whenever it reads a project.
package billing

import (
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/resource"
)

// account pays for every project.
const account = "billingAccounts/000000-000000-000000"

// Service returns the declaration of the API.
func Service() *resource.Service { return service }

var service = &resource.Service{
	API:          "cloudbilling",
	Versions:     []string{"v1"},
	DeclaredOnly: true,
	Methods: map[string]resource.Handler{
		"projects.getBillingInfo": func(c *resource.Call) (document.Object, error) {
			return document.Object{
				"name": "projects/" + c.Project.ID + "/billingInfo", "projectId": c.Project.ID,
				"billingAccountName": account, "billingEnabled": true,
			}, nil
		},
	},
}
