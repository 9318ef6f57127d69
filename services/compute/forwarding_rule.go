package compute

import (
	"fmt"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var forwardingRules = resource.Kind{
	Collection: "forwardingRules",
	Methods:    map[string]resource.Handler{"setTarget": setFields("target")},
	Owned:      []string{"pscConnectionStatus"},
	References: []resource.Reference{
		resource.Ref("backendService", "backendServices"),
		resource.Ref("network", "networks"),
		resource.Ref("subnetwork", "subnetworks"),
		{Path: "target", Unless: isPSCTarget, To: []string{
			"targetHttpProxies", "targetHttpsProxies", "targetSslProxies", "targetTcpProxies", "targetGrpcProxies",
			"targetPools", "targetInstances", "targetVpnGateways",
		}},
		// A producer may delete its attachment, which closes the consumers' connections.
		// One of Google's own is not stored, so checkAttachmentExists says which must exist.
		{Path: "target", To: []string{"serviceAttachments"}, Weak: true, Unchecked: true, Unless: func(target string) bool {
			return !isAttachmentTarget(target)
		}},
	},
	Validate: checkAttachmentExists,
	Mutations: []mutation.Mutation{{
		ID:       "compute.forwardingRule.labels-dropped-on-create",
		Summary:  "Labels sent with a new forwarding rule are dropped; only setLabels sets them.",
		Evidence: evidence.RecordedIn("globalcomputeforwardingrule", "regionalcomputeforwardingrule"),
		Phase:    mutation.Create,
		Rule:     mutation.Omit("labels"),
	}, {
		ID:       "compute.forwardingRule.defaults",
		Summary:  "A forwarding rule forwards TCP in the premium tier unless it says otherwise.",
		Evidence: evidence.RecordedIn("globalcomputeforwardingrulehttps"),
		Rule:     mutation.Defaults(`{"IPProtocol": "TCP", "networkTier": "PREMIUM"}`),
	}, {
		ID: "compute.forwardingRule.default-scheme",
		Summary: "A forwarding rule is external unless it says otherwise or is a Private Service Connect endpoint, " +
			"and always has a description.",
		Evidence: evidence.Inferred(`the provider's default for load_balancing_scheme, which its examples set to "" for an endpoint`),
		When:     whereDoc(func(rule document.Object) bool { return !isPSCTarget(rule.Text("target")) }),
		Rule:     mutation.Defaults(`{"loadBalancingScheme": "EXTERNAL", "description": ""}`),
	}, {
		ID:       "compute.forwardingRule.port-range",
		Summary:  `A single port, such as "80", comes back as the range "80-80".`,
		Evidence: evidence.RecordedIn("globalcomputeforwardingrule"),
		Rule: mutation.Canonicalize("portRange", func(ports string) string {
			if ports == "" || strings.Contains(ports, "-") {
				return ports
			}
			return ports + "-" + ports
		}),
	}, {
		ID:       "compute.forwardingRule.default-port-range",
		Summary:  "A rule that forwards TCP or UDP to a target pool and names no port gets the range of all ports.",
		Evidence: evidence.Inferred("the provider leaves a regional rule's port_range to the server"),
		When: mutation.And(mutation.Is("IPProtocol", "TCP", "UDP"), whereDoc(func(rule document.Object) bool {
			return keyOf(rule.Text("target")).Kind() == "targetPools" && len(rule.List("ports")) == 0 && !rule.Bool("allPorts")
		})),
		Rule: mutation.Default("portRange", "1-65535"),
	}, {
		ID:      "compute.forwardingRule.address-link",
		Summary: "A reference to a reserved address comes back as its IP address.",
		Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/1543",
			"https://github.com/hashicorp/terraform-provider-google/issues/4461"),
		Rule: mutation.Resolve("IPAddress", forwardedIP),
	}, {
		ID:       "compute.forwardingRule.default-network",
		Summary:  "An internal rule that names no network is put in that of its subnetwork, or else in the default one.",
		Evidence: evidence.Described("ForwardingRule.network"),
		When:     mutation.If(isInternalRule),
		Rule:     mutation.Default("network", mutation.From(defaultRuleNetwork)),
	}, {
		ID:       "compute.forwardingRule.default-subnetwork",
		Summary:  "An internal rule that names no subnetwork is put in that of its address, or in its auto-mode network's.",
		Evidence: evidence.Inferred("the API's description of ForwardingRule.subnetwork", "the provider leaves subnetwork to the server"),
		When:     mutation.Is("loadBalancingScheme", "INTERNAL", "INTERNAL_MANAGED"),
		Rule: mutation.Default("subnetwork", mutation.From(func(d *resource.Draft, _ document.Object) any {
			return linkOrNil(ruleSubnetwork(d))
		})),
	}, {
		ID:       "compute.forwardingRule.mesh-address",
		Summary:  "A service mesh's rule that names no IP address gets 0.0.0.0, which matches any.",
		Evidence: evidence.Remembered(),
		When:     mutation.Is("loadBalancingScheme", meshScheme),
		Rule:     mutation.Default("IPAddress", "0.0.0.0"),
	}, {
		ID:       "compute.forwardingRule.address-allocated",
		Summary:  "A rule that names no IP address is given an ephemeral one.",
		Evidence: evidence.Described("ForwardingRule.IPAddress"),
		Late:     true, // the pool depends on fields that a rules file may fill
		When:     mutation.And(mutation.Not(mutation.Has("IPAddress")), mutation.Not(mutation.Is("loadBalancingScheme", meshScheme))),
		Rule:     mutation.Custom(mutation.KindInject, allocateRuleAddress, "IPAddress"),
	}, {
		ID:       "compute.forwardingRule.endpoint-namespace",
		Summary:  "An endpoint of a service attachment is registered in Service Directory, by default under goog-psc-default.",
		Evidence: evidence.Inferred("several public listings of such endpoints", "the provider leaves the registration to the server"),
		Phase:    mutation.Create,
		When:     mutation.And(targetsAttachment, mutation.Not(mutation.Has("serviceDirectoryRegistrations"))),
		Rule:     mutation.Override("serviceDirectoryRegistrations", []any{document.Object{"namespace": "goog-psc-default"}}),
	}, {
		ID:      "compute.forwardingRule.endpoint-description-dropped",
		Summary: "An endpoint of a service attachment comes back without its description.",
		// No source says when this ended, so it holds up to the day of the report, and is a doubt after that.
		Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/16258"),
		Until:    "2023-10-17",
		Phase:    mutation.Create,
		When:     targetsAttachment,
		Rule:     mutation.Omit("description"),
	}, {
		ID:      "compute.forwardingRule.ipv6-long",
		Summary: `A regional rule's IPv6 address comes back with every group and its length: "fd20:1::" as "fd20:1:0:0:0:0:0:0/96".`,
		Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/16400",
			"https://github.com/hashicorp/terraform-provider-google/issues/15916"),
		Phase: mutation.Render, // so that it also applies to an allocated address
		When:  mutation.Has("region"),
		Rule:  mutation.Canonicalize("IPAddress", lengthenIPv6),
	}},
	Refusals: forwardingRuleRefusals,
	Doubts:   forwardingRuleDoubts,
	Complete: resource.InOrder(claimRuleAddress, completeForwardingRule),
	Stored:   connectEndpoint,
	Compose:  composeEndpointStatus,
}

func isAttachmentTarget(target string) bool { return strings.Contains(target, "/serviceAttachments/") }

func isGoogleAPIBundle(target string) bool { return target == "all-apis" || target == "vpc-sc" }

// isPSCTarget reports whether a target makes a rule a Private Service Connect endpoint.
func isPSCTarget(target string) bool { return isGoogleAPIBundle(target) || isAttachmentTarget(target) }

func isInternalRule(_ *resource.Draft, rule document.Object) bool {
	return strings.HasPrefix(rule.Text("loadBalancingScheme"), "INTERNAL") || isPSCTarget(rule.Text("target"))
}

func completeForwardingRule(d *resource.Draft) error {
	label := d.Doc.Text("serviceLabel")
	if label != "" && d.Old == nil {
		layer := "il4"
		if d.Doc.Text("loadBalancingScheme") == "INTERNAL_MANAGED" {
			layer = "il7"
		}
		d.Doc["serviceName"] = fmt.Sprintf("%s.%s.%s.%s.lb.%s.internal",
			label, d.Key.Name, layer, regionOf(d.Key), d.Key.Within("projects"))
	}
	if isPSCTarget(d.Doc.Text("target")) && !d.Doc.Has("pscConnectionId") {
		d.Doc["pscConnectionId"] = d.Random().ID()
	}
	return nil
}
