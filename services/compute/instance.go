package compute

import "github.com/gcpsim/gcpsim/internal/resource"

var instanceKinds = []*resource.Kind{&projects}
