package compute

import "github.com/gcpsim/gcpsim/internal/resource"

var balancerKinds = []*resource.Kind{}
