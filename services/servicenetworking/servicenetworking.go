// Package servicenetworking declares private connections to the services that Google runs in networks of its own.
package servicenetworking

import (
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

const (
	api        = "servicenetworking"
	operations = standard.LongRunning("google.cloud.servicenetworking.v1")
)

// Service returns the API's Go code.
func Service() *resource.Service { return service }

var service = &resource.Service{
	Functions: map[string]any{
		"checkConnected":       resource.Check(checkConnected),
		"checkRangesAllocated": resource.Check(checkRangesAllocated),
		"checkRangesKept":      resource.Check(checkRangesKept),
		"checkRemovalForced":   resource.Check(checkRemovalForced),
		"checkUnused":          resource.Check(checkUnused),
		"deleteConnection":     resource.Handler(deleteConnection),
		"listConnections":      resource.Handler(listConnections),
		"restoreRanges":        resource.Hook(restoreRanges),
		"saveConnection":       resource.Handler(saveConnection),
	},
	Needs: []string{"compute"},
	Seeds: map[string]resource.Handler{"connections": seedConnection},
	Methods: map[string]resource.Handler{
		"services.disableVpcServiceControls":                      setControls(false),
		"services.enableVpcServiceControls":                       setControls(true),
		"services.projects.global.networks.getVpcServiceControls": getControls,
	},
}
