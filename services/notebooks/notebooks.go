// Package notebooks declares what the Notebooks API does.
package notebooks

import "github.com/gcpsim/gcpsim/internal/resource"

// Service returns the declaration of v1.
func Service() *resource.Service { return v1 }

// Workbench returns the declaration of v2.
func Workbench() *resource.Service { return workbench }

var v1 = &resource.Service{API: "notebooks", Versions: []string{"v1"}, DeclaredOnly: true}

var workbench = &resource.Service{API: "notebooks", Name: "workbench", Versions: []string{"v2"}, DeclaredOnly: true}
