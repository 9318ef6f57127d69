// Package container declares what Google Kubernetes Engine does.
package container

import "github.com/gcpsim/gcpsim/internal/resource"

// Service returns the declaration of the API.
func Service() *resource.Service { return service }

var service = &resource.Service{API: "container", Versions: []string{"v1", "v1beta1"}, DeclaredOnly: true}
