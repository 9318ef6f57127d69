package compute

import (
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/resource"
	"github.com/gcpsim/gcpsim/internal/store"
)

var projects = resource.Kind{
	Collection: "projects",
	Only:       []string{"get"},
	Catalog: &resource.Catalog{Get: func(_ *resource.Call, key store.Key) document.Object {
		return catalogEntry("project", key, document.Object{
			"commonInstanceMetadata": document.Object{"kind": "compute#metadata", "fingerprint": resource.Fingerprint(nil)},
			"defaultServiceAccount":  resource.NewProject(key.Name).ComputeAccount(),
			"defaultNetworkTier":     "PREMIUM",
			"xpnProjectStatus":       "UNSPECIFIED_XPN_PROJECT_STATUS",
		})
	}},
}
