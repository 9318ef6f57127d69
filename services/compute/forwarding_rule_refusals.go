package compute

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

var forwardingRuleRefusals = slices.Concat(pscEndpointRefusals, ruleTargetRefusals, rulePortRefusals, ruleSettingRefusals)

const notForEndpoints = "Invalid field set in Private Service Connect Forwarding Rule. This field should not be set."

func targetsPSC(s mutation.Subject) bool { return isPSCTarget(s.Doc.Text("target")) }

func targetsAttachment(s mutation.Subject) bool { return isAttachmentTarget(s.Doc.Text("target")) }

func targetedAttachment(s mutation.Subject) bool { return isAttachmentTarget(s.Old.Text("target")) }

func asksForAddress(v *resource.View) bool { return v.Asked.Text("IPAddress") != "" }

var apiBundleRuleName = regexp.MustCompile(`^[a-z][a-z0-9]{0,19}$`)

var pscEndpointRefusals = []*resource.Refusal{{
	ID:       "compute.forwardingRule.api-bundle-fields-required",
	Summary:  "A rule that forwards to a bundle of Google APIs must name a network and an IP address.",
	Evidence: evidence.Described("ForwardingRule.network", "ForwardingRule.IPAddress"),
	When:     mutation.Is("target", "all-apis", "vpc-sc"),
	Check:    asAsked(require("network", "IPAddress")),
}, {
	ID:       "compute.forwardingRule.api-bundle-name",
	Summary:  "The name of a rule that forwards to a bundle of Google APIs must be at most 20 letters and digits.",
	Evidence: evidence.Described("ForwardingRule.name"),
	On:       resource.OnCreate,
	When:     mutation.Is("target", "all-apis", "vpc-sc"),
	Check: rejectTexts("name", func(name string) bool { return !apiBundleRuleName.MatchString(name) },
		"The name must be 1-20 characters with lowercase letters and numbers, and must start with a letter."),
}, {
	ID:      "compute.forwardingRule.endpoint-scheme",
	Summary: "A Private Service Connect endpoint cannot have a load balancing scheme.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/21388",
		"https://github.com/pulumi/pulumi-gcp/issues/840"),
	On:    resource.OnCreate,
	When:  targetsPSC,
	Check: asAsked(rejectNonZero(notForEndpoints, "loadBalancingScheme")),
}, {
	ID:      "compute.forwardingRule.endpoint-labels",
	Summary: "A Private Service Connect endpoint cannot be created with labels.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/16255",
		"https://github.com/hashicorp/terraform-provider-google/issues/20873"),
	On:    resource.OnCreate,
	When:  targetsPSC,
	Check: asAsked(rejectNonZero(notForEndpoints, "labels")),
}, {
	ID:      "compute.forwardingRule.attachment-immutable",
	Summary: "An endpoint cannot be given another target once that is a service attachment.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/17440",
		"the API's description of ForwardingRule.target"),
	On:    resource.OnUpdate,
	When:  mutation.And(mutation.Changed("target"), targetedAttachment),
	Check: resource.RejectField("target", "The target is not mutable once set as a service attachment."),
}}

var rulePortRefusals = []*resource.Refusal{{
	ID:       "compute.forwardingRule.ports-or-port-range",
	Summary:  "A forwarding rule can have only one of a list of ports, a port range and all ports.",
	Evidence: evidence.Described("ForwardingRule.ports"),
	Check:    asAsked(exclusiveIn("", "portRange", "ports", "allPorts")),
}, {
	ID:       "compute.forwardingRule.ports-limit",
	Summary:  "A forwarding rule can list at most five ports.",
	Evidence: evidence.Described("ForwardingRule.ports"),
	Check:    limitItems("ports", 5),
}, {
	ID:       "compute.forwardingRule.ports-need-protocol",
	Summary:  "Only a rule for TCP, UDP or SCTP can have ports or a port range.",
	Evidence: evidence.Described("ForwardingRule.ports", "ForwardingRule.portRange"),
	When:     mutation.Is("IPProtocol", "ESP", "AH", "ICMP", "L3_DEFAULT"),
	Check:    rejectNonZero("Ports can be specified only for the protocols TCP, UDP and SCTP.", "ports", "portRange"),
}, {
	ID:       "compute.forwardingRule.l3-default-needs-all-ports",
	Summary:  "A rule for the protocol L3_DEFAULT must forward all ports.",
	Evidence: evidence.Described("ForwardingRule.allPorts"),
	When:     mutation.And(mutation.Is("IPProtocol", "L3_DEFAULT"), mutation.Not(mutation.Is("allPorts", true))),
	Check:    resource.RejectField("IPProtocol", "The protocol L3_DEFAULT requires allPorts to be true."),
}, {
	ID:       "compute.forwardingRule.internal-ports-required",
	Summary:  "An INTERNAL rule with a backend service must list its ports or forward all; a port range does not do.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-lb-internal/pull/30"),
	On:       resource.OnCreate,
	When: mutation.And(mutation.Is("loadBalancingScheme", "INTERNAL"), mutation.Has("backendService"),
		mutation.Not(nonZero("ports", "allPorts"))),
	Check: resource.Reject(
		apierror.InvalidField("resource.ports[0]", "", "Forwarding rules with backend services must specify at least one port.")),
}, {
	ID:       "compute.forwardingRule.http-single-port",
	Summary:  "The forwarding rule of an Application Load Balancer can have only one port.",
	Evidence: evidence.Inferred("the validation of ports in cloud-foundation-fabric's modules for these load balancers"),
	When:     mutation.And(mutation.Has("portRange"), mutation.Not(mutation.Is("loadBalancingScheme", meshScheme))),
	Check: func(v *resource.View) error {
		kind, ports := keyOf(v.Doc.Text("target")).Kind(), parsePortSpan(v.Doc.Text("portRange"))
		if ports.first == ports.last || kind != "targetHttpProxies" && kind != "targetHttpsProxies" {
			return nil
		}
		return errFieldValue(v.Doc, "portRange", "Exactly one port must be specified for this target.")
	},
}, {
	ID:       "compute.forwardingRule.port-conflict",
	Summary:  "Two forwarding rules cannot have the same IP address and protocol and a port in common.",
	Evidence: evidence.Described("ForwardingRule.ports", "ForwardingRule.portRange"),
	On:       resource.OnCreate,
	Check:    checkPortConflicts,
}}

var ruleSettingRefusals = []*resource.Refusal{{
	ID:       "compute.forwardingRule.version-with-address",
	Summary:  "A global external rule cannot have both an IP version and an IP address.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/pull/616"),
	On:       resource.OnCreate,
	When: mutation.And(mutation.Is("loadBalancingScheme", "EXTERNAL", "EXTERNAL_MANAGED"), mutation.Is("ipVersion", "IPV4", "IPV6"),
		isGlobal, whereView(asksForAddress)),
	Check: resource.RejectField("ipVersion", "Both IP Version and IP Address cannot be specified."),
}, {
	ID:       "compute.forwardingRule.global-tier",
	Summary:  "A global forwarding rule must be in the premium tier.",
	Evidence: evidence.Described("ForwardingRule.networkTier"),
	When:     mutation.And(mutation.Is("networkTier", "STANDARD"), isGlobal),
	Check:    resource.RejectField("networkTier", "A global forwarding rule must be in the PREMIUM tier."),
}, {
	ID:       "compute.forwardingRule.tier-matches-address",
	Summary:  "An external rule must be in the network tier of its reserved address.",
	Evidence: evidence.Described("ForwardingRule.networkTier"),
	On:       resource.OnCreate,
	When:     mutation.And(mutation.Is("loadBalancingScheme", "EXTERNAL", "EXTERNAL_MANAGED"), mutation.Has("networkTier"), isRegional),
	Check:    checkAddressTier,
}, {
	ID:       "compute.forwardingRule.collector-needs-internal",
	Summary:  "Only an INTERNAL rule can collect mirrored packets.",
	Evidence: evidence.Described("ForwardingRule.isMirroringCollector"),
	When:     mutation.Not(mutation.Is("loadBalancingScheme", "INTERNAL")),
	Check:    rejectNonZero("It can be set only with the load balancing scheme INTERNAL.", "isMirroringCollector"),
}, {
	ID:       "compute.forwardingRule.source-ranges-need-external",
	Summary:  "Only a regional EXTERNAL rule can have source ranges, and at most 64.",
	Evidence: evidence.Described("ForwardingRule.sourceIpRanges"),
	Check:    resource.All(limitItems("sourceIpRanges", 64), checkSourceRangesAllowed),
}, {
	ID:       "compute.forwardingRule.migration-percentage-range",
	Summary:  "The percentage of backend buckets' traffic to migrate must be from 0 to 100.",
	Evidence: evidence.Described("ForwardingRule.externalManagedBackendBucketMigrationTestingPercentage"),
	Check:    percentages("externalManagedBackendBucketMigrationTestingPercentage"),
}, {
	ID:       "compute.forwardingRule.global-access-immutable",
	Summary:  "Global access cannot be changed for an INTERNAL_MANAGED rule.",
	Evidence: evidence.Inferred("the description of ForwardingRule.allowGlobalAccess", "hashicorp/terraform-provider-google@a51473bdb0"),
	On:       resource.OnUpdate,
	When:     mutation.And(mutation.Is("loadBalancingScheme", "INTERNAL_MANAGED"), mutation.Changed("allowGlobalAccess")),
	Check:    resource.RejectField("allowGlobalAccess", "It cannot be changed for an INTERNAL_MANAGED forwarding rule."),
}, {
	ID:        "compute.forwardingRule.protocol-immutable",
	Summary:   "A forwarding rule's protocol cannot be changed.",
	Evidence:  evidence.Inferred(replacesRule),
	Immutable: []string{"IPProtocol"},
}, {
	ID:        "compute.forwardingRule.ports-immutable",
	Summary:   "A forwarding rule's list of ports cannot be changed.",
	Evidence:  evidence.Inferred("https://github.com/hashicorp/terraform/pull/13833", replacesRule),
	Immutable: []string{"ports"},
}, {
	ID:        "compute.forwardingRule.network-immutable",
	Summary:   "A forwarding rule's network and subnetwork cannot be changed.",
	Evidence:  evidence.Inferred(replacesRule),
	Immutable: []string{"network", "subnetwork"},
}, ruleSubnetworkRequired}

const replacesRule = "the provider replaces the rule to change this; no source says whether Google refuses or ignores a patch"

var forwardingRuleDoubts = []resource.Doubt{{
	Field: "description",
	When:  mutation.And(targetsAttachment, mutation.Has("description")),
	Why:   "Google dropped an endpoint's description in 2023 (the provider's issue 16258), and no source says whether it still does.",
}, {
	Field: "IPAddress",
	When:  mutation.And(targetsAttachment, func(s mutation.Subject) bool { return cidr.Parse(s.Doc.Text("IPAddress")) != nil }),
	If:    isNewResource,
	Why:   "Google has refused an endpoint's address when it was a number and not a link (the provider's issue 18207).",
}, {
	Field: "serviceDirectoryRegistrations",
	Why:   "Google has refused a registration (the provider's issue 17965), and no source says what it returns for one that it accepts.",
}, {
	Field: "externalManagedBackendBucketMigrationState",
	Why:   "The description sets an order for the migration of backend buckets, which gcpsim does not check.",
}, {
	Field: "externalManagedBackendBucketMigrationTestingPercentage",
	When:  mutation.Not(mutation.Is("externalManagedBackendBucketMigrationState", "TEST_BY_PERCENTAGE")),
	Why:   "The description allows a percentage only in the state TEST_BY_PERCENTAGE, and does not say what happens otherwise.",
}, {
	Field: "ipCollection",
	Why:   "The description asks for a delegated prefix in the mode for forwarding rules, which gcpsim does not check.",
}}

func checkSourceRangesAllowed(v *resource.View) error {
	if regionOf(v.Key) != "" && v.Doc.Text("loadBalancingScheme") == "EXTERNAL" {
		return nil
	}
	return rejectNonZero("They can be used only with a regional forwarding rule whose scheme is EXTERNAL.", "sourceIpRanges")(v)
}

func checkAddressTier(v *resource.View) error {
	if !asksForAddress(v) || defaultsToStandardTier(v) {
		return nil
	}
	for reserved := range v.Records(regionalKey(v.Key, "addresses", "")) {
		tier := reserved.Doc.Text("networkTier")
		if reserved.Doc.Text("address") == v.Doc.Text("IPAddress") && tier != "" && tier != v.Doc.Text("networkTier") {
			return errFieldValue(v.Doc, "networkTier", "The network tier must be that of the IP address, which is "+tier+".")
		}
	}
	return nil
}

// A portSpan is a range of ports, with both its ends.
type portSpan struct{ first, last int }

// parsePortSpan reads "80" or "80-90". What is not a number reads as 0.
func parsePortSpan(text string) portSpan {
	from, to, _ := strings.Cut(text, "-")
	first, _ := strconv.Atoi(from)
	last, _ := strconv.Atoi(cmp.Or(to, from))
	return portSpan{first, last}
}

// forwardedPorts returns the ports that a rule names.
func forwardedPorts(rule document.Object) (spans []portSpan) {
	if rule.Bool("allPorts") {
		return []portSpan{{1, 65535}}
	}
	for _, text := range append(rule.Texts("ports"), rule.Text("portRange")) {
		if text != "" {
			spans = append(spans, parsePortSpan(text))
		}
	}
	return spans
}

func sharePort(rule, other document.Object) bool {
	for _, a := range forwardedPorts(rule) {
		for _, b := range forwardedPorts(other) {
			if a.first <= b.last && b.first <= a.last {
				return true
			}
		}
	}
	return false
}

// checkPortConflicts exempts a rule with source ranges, which steers a part of another rule's traffic.
func checkPortConflicts(v *resource.View) error {
	if !asksForAddress(v) || hasItems(v.Doc, "sourceIpRanges", "metadataFilters") {
		return nil
	}
	for other := range v.Records(v.Key.Named("")) {
		differs := func(field string) bool { return other.Doc.Text(field) != v.Doc.Text(field) }
		isApart := slices.ContainsFunc([]string{"IPAddress", "IPProtocol", "network"}, differs)
		if !isApart && !hasItems(other.Doc, "sourceIpRanges", "metadataFilters") && sharePort(v.Doc, other.Doc) {
			return errFieldValue(v.Doc, "IPAddress", "Specified IP address is in-use and would result in a conflict.")
		}
	}
	return nil
}
