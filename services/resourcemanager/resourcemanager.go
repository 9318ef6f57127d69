// Package resourcemanager declares what Resource Manager does.
package resourcemanager

import "github.com/gcpsim/gcpsim/internal/resource"

// Service returns the declaration of the API.
func Service() *resource.Service { return service }

var service = &resource.Service{API: "cloudresourcemanager", Versions: []string{"v1"}, DeclaredOnly: true}
