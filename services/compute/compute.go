// Package compute declares what Compute Engine does, in v1 and beta.
package compute

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/resource"
)

const serviceName = "compute"

// Service returns the declaration of the API.
func Service() *resource.Service { return service }

var service = &resource.Service{
	API:      serviceName,
	Versions: []string{"v1", "beta"},
	Kinds: slices.Concat(
		[]*resource.Kind{&addresses, &regions, &zones},
		networkKinds, diskKinds, instanceKinds, groupKinds, balancerKinds, policyKinds,
	),
	Methods: map[string]resource.Handler{
		"snapshotSettings.get":   getSnapshotSettings,
		"snapshotSettings.patch": patchSnapshotSettings,
		"instanceSettings.get":   getInstanceSettings,
		"instanceSettings.patch": patchInstanceSettings,
	},
	SetUp: createDefaultNetwork,
	Conventions: resource.Conventions{
		Errors:        apierror.ReasonsOnly,
		Locate:        checkLocation,
		Admit:         admit,
		Seal:          seal,
		Present:       linksOfVersion,
		NotFound:      notFound,
		AlreadyExists: alreadyExists,
		InUse:         inUse,
		Link:          link,
		Resolve:       resolve,
		Scopes:        scopeNames,
		Operations:    operations{},
		Conflicts:     conflicts,
	},
}
