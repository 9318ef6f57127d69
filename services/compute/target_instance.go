package compute

import (
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var targetInstances = resource.Kind{
	Collection: "targetInstances",
	Methods:    map[string]resource.Handler{"setSecurityPolicy": setFields("securityPolicy")},
	References: []resource.Reference{
		{Path: "instance", To: []string{"instances"}, Weak: true, Unchecked: true},
		resource.Ref("network", "networks"),
		resource.Ref("securityPolicy", "securityPolicies"),
	},
	Mutations: []mutation.Mutation{{
		ID:       "compute.targetInstance.defaults",
		Summary:  "A target instance has the NAT policy NO_NAT unless it says otherwise.",
		Evidence: evidence.Inferred(`the provider's default for "nat_policy", which it reads back as it is`),
		Rule:     mutation.Defaults(`{"natPolicy": "NO_NAT"}`),
	}},
}
