// Package resourcemanager declares what Resource Manager does. It only describes
// projects, which exist from their first use.
package resourcemanager

import (
	"time"

	"github.com/gcpsim/gcpsim/internal/discovery"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/resource"
	"github.com/gcpsim/gcpsim/internal/store"
)

// Service returns the declaration of the API.
func Service() *resource.Service { return service }

var service = &resource.Service{
	API:          "cloudresourcemanager",
	Versions:     []string{"v1"},
	Kinds:        []*resource.Kind{&projects},
	DeclaredOnly: true,
}

var projects = resource.Kind{
	Collection: "projects",
	Only:       []string{"get"},
	Catalog: &resource.Catalog{Get: func(_ *resource.Call, key store.Key) document.Object {
		project := resource.NewProject(key.Name)
		return document.Object{
			"projectId": project.ID, "projectNumber": project.Number, "name": project.ID,
			"lifecycleState": "ACTIVE", "createTime": discovery.FormatTimestamp(time.Unix(0, 0)),
		}
	}},
}
