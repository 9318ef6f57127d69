package compute

import "github.com/gcpsim/gcpsim/internal/resource"

var instanceGroupManagers = resource.Kind{Collection: "instanceGroupManagers"}
