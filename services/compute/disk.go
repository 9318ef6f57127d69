package compute

import "github.com/gcpsim/gcpsim/internal/resource"

var diskKinds = []*resource.Kind{&resourcePolicies}
