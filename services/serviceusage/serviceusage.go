// Package serviceusage declares what Service Usage does. It only tells whether an API is
// enabled, which gcloud asks before it creates a cluster. In gcpsim no API needs enabling.
package serviceusage

import (
	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/resource"
)

// Service returns the declaration of the API.
func Service() *resource.Service { return service }

var service = &resource.Service{
	API:          "serviceusage",
	Versions:     []string{"v1"},
	DeclaredOnly: true,
	Methods: map[string]resource.Handler{
		"services.get": func(c *resource.Call) (document.Object, error) {
			// The route admits any parent, so the engine has not looked for a project.
			owner, found := c.FindProject(c.Target.Within("projects"))
			if !found {
				return nil, apierror.NotImplemented("services whose parent is not a known project.")
			}
			project := "projects/" + owner.Number
			return document.Object{
				"name": project + "/services/" + c.Target.Name, "parent": project,
				"config": document.Object{"name": c.Target.Name}, "state": "ENABLED",
			}, nil
		},
	},
}
