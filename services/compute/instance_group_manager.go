package compute

import "github.com/gcpsim/gcpsim/internal/resource"

var groupKinds = []*resource.Kind{&instanceGroupManagers}

var instanceGroupManagers = resource.Kind{Collection: "instanceGroupManagers"}
