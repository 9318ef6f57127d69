package compute

import (
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var backendServiceDoubts = []resource.Doubt{{
	Field: "failoverPolicy.disableConnectionDrainOnFailover",
	When:  mutation.And(mutation.Is("protocol", "UDP"), nonZero("failoverPolicy.disableConnectionDrainOnFailover")),
	Why:   "Google refused this field for UDP in 2023 (the provider's issue 13529), and its description allows it today.",
}, {
	Field: "localityLbPolicy",
	When:  mutation.And(mutation.Is("loadBalancingScheme", "EXTERNAL"), hasPolicyWithoutHash),
	Why:   "The description gives this policy only to managed schemes, and does not say whether Google refuses or ignores it elsewhere.",
}, {
	Field: "outlierDetection",
	When:  mutation.And(mutation.Is("loadBalancingScheme", "EXTERNAL", "INTERNAL"), nonZero("outlierDetection")),
	Why:   "The description gives this only to managed schemes, and does not say whether Google refuses or ignores it elsewhere.",
}, {
	Field: "portName",
	When:  mutation.And(mutation.Is("loadBalancingScheme", "INTERNAL"), mutation.Has("portName")),
	Why:   "The description says to omit the port name for a passthrough load balancer, and not what happens otherwise.",
}, {
	Field: "enableCDN",
	When:  mutation.And(mutation.Is("enableCDN", true), mutation.Is("loadBalancingScheme", "INTERNAL", "INTERNAL_MANAGED", meshScheme)),
	Why:   "The description gives Cloud CDN only to external load balancers, and does not say what happens with others.",
}, {
	Field: "haPolicy",
	Why:   "The description has many rules on the networks, leaders, settings and updates of such a service; gcpsim checks only some.",
}, {
	Field: "backends[].failover",
	When:  mutation.And(nonZero("backends[].failover"), isProxied),
	Why:   "The description gives failover only to passthrough load balancers, and does not say what happens with others.",
}, {
	Field: "connectionTrackingPolicy.idleTimeoutSec",
	When:  mutation.Not(mutation.Is("connectionTrackingPolicy.trackingMode", "PER_SESSION")),
	Why:   "The description allows an idle timeout only with tracking by session, and does not say what happens otherwise.",
}, {
	Field: "customMetrics",
	When:  mutation.Is("loadBalancingScheme", "EXTERNAL", "INTERNAL"),
	Why:   whyCustomMetrics,
}, {
	Field: "backends[].customMetrics",
	When:  mutation.And(nonZero("backends[].customMetrics"), mutation.Is("loadBalancingScheme", "EXTERNAL", "INTERNAL")),
	Why:   whyCustomMetrics,
}, {
	Field: "securitySettings.awsV4Authentication",
	If: func(v *resource.View) (bool, error) {
		return v.Asked.Has("securitySettings.awsV4Authentication") && usesBackends(v, sizedBackends), nil
	},
	Why: "The description allows this only with internet endpoint groups, and does not say what happens with others.",
}}

const whyCustomMetrics = "The description gives custom metrics only to managed schemes, and does not say what happens with others."
