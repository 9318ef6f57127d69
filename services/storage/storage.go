// Package storage declares what Cloud Storage does.
package storage

import "github.com/gcpsim/gcpsim/internal/resource"

// Service returns the declaration of the API.
func Service() *resource.Service { return service }

var service = &resource.Service{API: "storage", Versions: []string{"v1"}, DeclaredOnly: true}
