package compute

import (
	"cmp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// ruleTargetRefusals are the rules on how a forwarding rule fits what it forwards to, and the network that it is in.
var ruleTargetRefusals = []*resource.Refusal{{
	ID:       "compute.forwardingRule.target-required",
	Summary:  "A forwarding rule must have a target or a backend service.",
	Evidence: evidence.Remembered(),
	When:     mutation.Not(mutation.Or(mutation.Has("target"), mutation.Has("backendService"))),
	Check:    resource.Reject(apierror.InvalidField("resource.target", "", "No target or backend service specified for forwarding rule.")),
}, {
	ID:       "compute.forwardingRule.target-region",
	Summary:  "A regional forwarding rule's target must be in the same region, and a global rule's must be global.",
	Evidence: evidence.Described("ForwardingRule.target"),
	Check:    rejectOtherRegions("target", "The target must be in the same region as the forwarding rule."),
}, {
	ID:      "compute.forwardingRule.global-target-needs-standard-tier",
	Summary: "A regional forwarding rule can have a global proxy as its target only in the standard tier.",
	Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/22279",
		"the description of ForwardingRule.target, which does not give the exception"),
	When: mutation.And(mutation.Is("networkTier", "PREMIUM"), isRegional),
	Check: func(v *resource.View) error {
		target := keyOf(v.Doc.Text("target"))
		if !strings.HasSuffix(target.Kind(), "Proxies") || regionOf(target) != "" || defaultsToStandardTier(v) {
			return nil
		}
		kind := upperSnakeCase(singular(target.Kind()))
		return errFieldValue(v.Doc, "target", "Invalid target type "+kind+" for forwarding rule in scope REGION")
	},
}, {
	ID:       "compute.forwardingRule.backend-service-needs-passthrough",
	Summary:  "The forwarding rule of a proxy load balancer cannot name a backend service.",
	Evidence: evidence.Described("ForwardingRule.backendService"),
	When:     mutation.Is("loadBalancingScheme", "INTERNAL_MANAGED", "EXTERNAL_MANAGED", meshScheme),
	Check:    rejectNonZero("Only the forwarding rule of a passthrough load balancer can name a backend service.", "backendService"),
}, {
	ID:      "compute.forwardingRule.scheme-matches-services",
	Summary: "A rule's scheme must be that of the backend services behind it, except that an EXTERNAL rule may lead to managed ones.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/1065",
		"Google's documentation of backend services, for the exception"),
	Check: func(v *resource.View) error {
		if !v.Changed("target") && !v.Changed("backendService") && !v.Changed("loadBalancingScheme") {
			return nil
		}
		return checkSchemes("resource.backendService", v.Doc, servicesBehind(v, v.Doc))
	},
}, {
	ID:       "compute.forwardingRule.protocol-matches-service",
	Summary:  "A rule's protocol must be that of its backend service, unless the service's is UNSPECIFIED.",
	Evidence: evidence.Reported("https://github.com/PaloAltoNetworks/terraform-google-swfw-modules/issues/72"),
	On:       resource.OnCreate,
	When:     mutation.Is("IPProtocol", "TCP", "UDP", "L3_DEFAULT"),
	Check: func(v *resource.View) error {
		own, other := v.Doc.Text("IPProtocol"), linkedDocument(v, v.Doc.Text("backendService")).Text("protocol")
		if own == other || other != "TCP" && other != "UDP" {
			return nil
		}
		return apierror.InvalidField("IPProtocol", own,
			"invalid backend service protocol %s for forwarding rule with protocol %s", other, own)
	},
}, {
	ID:       "compute.forwardingRule.proxy-only-subnetwork-required",
	Summary:  "A regional or internal managed load balancer needs an active proxy-only subnetwork in its network and region.",
	Evidence: evidence.Reported("public logs of GKE gateways that quote the error"),
	On:       resource.OnCreate,
	When:     mutation.Is("loadBalancingScheme", "INTERNAL_MANAGED", "EXTERNAL_MANAGED"),
	Check:    checkProxyOnlySubnetwork,
}, {
	ID:       "compute.forwardingRule.subnetwork-purpose",
	Summary:  "A forwarding rule cannot be in a proxy-only subnetwork, or in one for Private Service Connect's NAT.",
	Evidence: evidence.Reported("https://github.com/kubernetes/ingress-gce/issues/1852"),
	On:       resource.OnCreate,
	Check: rejectLinksTo("Forwarding rule's subnetwork must have purpose=PRIVATE.", func(subnetwork document.Object) bool {
		return isProxyOnly(subnetwork) || subnetwork.Text("purpose") == "PRIVATE_SERVICE_CONNECT"
	}, "subnetwork"),
}}

// servicesBehind returns the backend services that a forwarding rule leads to.
func servicesBehind(r resource.Reader, rule document.Object) []document.Object {
	proxy := linkedDocument(r, rule.Text("target"))
	services := urlMapBackends(r, linkedDocument(r, proxy.Text("urlMap")), "backendServices")
	direct := linkedDocument(r, cmp.Or(rule.Text("backendService"), proxy.Text("service")))
	if direct != nil {
		services = append(services, direct)
	}
	return services
}

// checkSchemes refuses, at a field, the first service that cannot be behind a forwarding rule.
func checkSchemes(field string, rule document.Object, services []document.Object) error {
	own := rule.Text("loadBalancingScheme")
	for _, service := range services {
		other := service.Text("loadBalancingScheme")
		isMigrating := own == "EXTERNAL" && other == "EXTERNAL_MANAGED"
		if own != other && own != "" && other != "" && !isMigrating {
			return apierror.InvalidField(field, "",
				"Load balancing scheme %s does not match the backend service load balancing scheme %s.", own, other)
		}
	}
	return nil
}

func checkProxyOnlySubnetwork(v *resource.View) error {
	// A global internal rule is in the region of its subnetwork. A global external one is in none.
	region := cmp.Or(regionOf(v.Key), regionOf(keyOf(v.Doc.Text("subnetwork"))))
	if region == "" || regionOf(v.Key) == "" && v.Doc.Text("loadBalancingScheme") == "EXTERNAL_MANAGED" {
		return nil
	}
	network := cmp.Or(
		v.Doc.Text("network"),
		linkedDocument(v, v.Doc.Text("subnetwork")).Text("network"),
		defaultNetworkLink(v.Key),
	)
	for key := range v.UserKeys(keyOf(network), "subnetworks") {
		if regionOf(key) != region {
			continue
		}
		subnetwork := v.Find(key).Doc
		if isProxyOnly(subnetwork) && subnetwork.Text("role") != "BACKUP" {
			return nil
		}
	}
	return errFieldValue(v.Doc, "target", "An active proxy-only subnetwork is required in the same region and VPC as the forwarding rule.")
}

// defaultsToStandardTier reports whether a rule that names no tier is in a project whose default is the standard one.
func defaultsToStandardTier(v *resource.View) bool {
	project := linkedDocument(v, link(projectKey(v.Key.Within("projects"))))
	return v.Asked.Text("networkTier") == "" && project.Text("defaultNetworkTier") == "STANDARD"
}
