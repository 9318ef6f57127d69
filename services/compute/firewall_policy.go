package compute

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const firewallPolicyAttachment attachmentField = "attachmentTarget"

var (
	firewallPolicyRules = ruleList{
		field: "rules", policy: "firewall policy", merge: mergeFirewallPolicyRule,
		defaults: len(predefinedMatches), keepDefaults: predefinedRulesPermanent,
	}
	mirroringPolicyRules = ruleList{field: "packetMirroringRules", policy: "firewall policy", merge: mergeFirewallPolicyRule}
)

// firewallPolicies are global, regional or hierarchical.
var firewallPolicies = resource.Kind{
	Collection: "firewallPolicies",
	Methods: map[string]resource.Handler{
		"insert":                    insertPolicy,
		"list":                      listPolicies,
		"move":                      resource.Edit(setPolicyParent),
		"getRule":                   firewallPolicyRules.get,
		"addRule":                   resource.Edit(firewallPolicyRules.add),
		"patchRule":                 resource.Edit(firewallPolicyRules.patch),
		"removeRule":                resource.Edit(firewallPolicyRules.remove),
		"cloneRules":                copyRulesFrom("sourceFirewallPolicy"),
		"getPacketMirroringRule":    mirroringPolicyRules.get,
		"addPacketMirroringRule":    resource.Edit(mirroringPolicyRules.add),
		"patchPacketMirroringRule":  resource.Edit(mirroringPolicyRules.patch),
		"removePacketMirroringRule": resource.Edit(mirroringPolicyRules.remove),
		"getAssociation":            getAssociation,
		"addAssociation":            firewallPolicyAttachment.add,
		"patchAssociation":          resource.Edit(patchAssociation),
		"removeAssociation":         removeAssociation,
		"listAssociations":          firewallPolicyAttachment.list,
	},
	References: []resource.Reference{
		{Path: "associations[].attachmentTarget", To: []string{"networks"}, Unless: isPolicyParent},
		{Path: "rules[].targetResources[]", To: []string{"networks"}, Weak: true},
		{Path: "rules[].targetForwardingRules[]", To: []string{"forwardingRules"}, Weak: true},
	},
	Mutations: []mutation.Mutation{{
		ID:      "compute.firewallPolicy.predefined-rules",
		Summary: "A firewall policy always has four last rules, which pass IPv4 and IPv6 traffic in each direction to the next level.",
		Evidence: evidence.Inferred(evidence.Recording("computenetworkfirewallpolicy")+", of a global policy",
			"predefined_rules of the regional and hierarchical policies in hashicorp/terraform-provider-google"),
		Rule: mutation.Inject("rules", mutation.From(missingPredefinedRules)),
	}, {
		ID:       "compute.firewallPolicy.defaults",
		Summary:  "A firewall policy is user-defined, and its rules target instances, unless they say otherwise.",
		Evidence: evidence.RecordedIn("computenetworkfirewallpolicyruleegress"),
		Rule:     mutation.Defaults(`{"policySource": "USER_DEFINED", "rules[]": {"targetType": "INSTANCES"}}`),
	}, {
		ID:       "compute.firewallPolicy.rules-sorted",
		Summary:  "A firewall policy's rules come back in order of priority.",
		Evidence: evidence.Inferred(evidence.Recording("computesecuritypolicy") + ", of a security policy's rules"),
		Rule:     mutation.Reorder("rules", byRulePriority),
	}, {
		ID:       "compute.firewallPolicy.short-name-mirrored",
		Summary:  "A hierarchical policy's short name and its older display name are the same, whichever was sent.",
		Evidence: evidence.Inferred("the API's description of FirewallPolicy.displayName, which shortName replaces"),
		When:     mutation.Not(isProjectPolicy),
		Rule:     mirrorPolicyFields([]string{"shortName", "displayName"}),
	}, {
		ID:       "compute.firewallPolicy.network-context-mirrored",
		Summary:  "A rule's network context and its older network scope are the same, whichever was sent.",
		Evidence: evidence.Inferred(evidence.Recording("computenetworkfirewallpolicyruleegress") + ", which sends a destination's context"),
		Type:     "FirewallPolicyRuleMatcher",
		Rule:     mirrorPolicyFields(networkContextNames...),
	}, {
		ID: "compute.firewallPolicy.address-groups-reordered",
		Summary: "A global policy's rule returns its address groups in an order of the server's choosing. " +
			"Google's order is not known; here they are sorted by name.",
		Evidence: evidence.Inferred("hashicorp/terraform-provider-google@793664ea71 reports the reordering but not its rule; " +
			"sorting is a guess that fits that commit's test"),
		Type: "FirewallPolicyRuleMatcher",
		When: mutation.And(isProjectPolicy, isGlobal),
		Rule: mutation.Custom(mutation.KindReorder, func(_ *resource.Draft, match document.Object) error {
			for _, field := range addressGroupFields {
				groups := match.Texts(field)
				if len(groups) > 1 {
					match.Set(field, slices.Sorted(slices.Values(groups)))
				}
			}
			return nil
		}, addressGroupFields...),
	}, {
		ID:       "compute.firewallPolicy.profile-group-slashes",
		Summary:  `A security profile group sent as "/networksecurity.googleapis.com/..." comes back with two leading slashes.`,
		Evidence: evidence.Inferred("the suppressor and the test of hashicorp/terraform-provider-google@28cf94bd08, for a global policy"),
		Type:     "FirewallPolicyRule",
		Rule: mutation.Canonicalize("securityProfileGroup", func(group string) string {
			if strings.HasPrefix(group, profileGroupService) {
				return "/" + group
			}
			return group
		}),
	}},
	Refusals:     slices.Concat(policyRefusals, firewallPolicyRefusals),
	Doubts:       firewallPolicyDoubts,
	Complete:     resource.InOrder(describeFirewallPolicy, namePolicyByID("firewallPolicyId")),
	BeforeDelete: firewallPolicyAttachment.checkDetached,
}

const profileGroupService = "/networksecurity.googleapis.com/"

var addressGroupFields = []string{"srcAddressGroups", "destAddressGroups"}

// networkContextNames are the two names of a match's context, at each end.
var networkContextNames = [][]string{{"srcNetworkContext", "srcNetworkScope"}, {"destNetworkContext", "destNetworkScope"}}

// mirrorPolicyFields fills each field of a pair from the other.
func mirrorPolicyFields(pairs ...[]string) mutation.Rule {
	return mutation.Custom(mutation.KindDefault, func(_ *resource.Draft, doc document.Object) error {
		for _, pair := range pairs {
			value := cmp.Or(doc.Text(pair[0]), doc.Text(pair[1]))
			if value != "" {
				doc[pair[0]], doc[pair[1]] = value, value
			}
		}
		return nil
	}, slices.Concat(pairs...)...)
}

func mergeFirewallPolicyRule(rule, patch document.Object) {
	for _, names := range networkContextNames {
		// Otherwise the name that was left out would bring back the old value.
		if slices.ContainsFunc(names, patch.Object("match").Has) {
			rule.Object("match").Mask(nil, names)
		}
	}
	rule.Merge(patch)
}

// predefinedMatches are those of a policy's last rules, from the very last backwards.
var predefinedMatches = []struct{ direction, field, addresses string }{
	{"INGRESS", "srcIpRanges", "0.0.0.0/0"},
	{"EGRESS", "destIpRanges", "0.0.0.0/0"},
	{"INGRESS", "srcIpRanges", "::/0"},
	{"EGRESS", "destIpRanges", "::/0"},
}

func missingPredefinedRules(_ *resource.Draft, policy document.Object) any {
	var missing []any
	for i, match := range slices.Backward(predefinedMatches) {
		if firewallPolicyRules.index(policy, lastPriority-i) >= 0 {
			continue
		}
		missing = append(missing, document.Object{
			"priority": lastPriority - i, "action": "goto_next", "direction": match.direction, "enableLogging": false,
			"description": "default " + strings.ToLower(match.direction) + " rule",
			"match": document.Object{
				match.field:     []any{match.addresses},
				"layer4Configs": []any{document.Object{"ipProtocol": "all"}},
			},
		})
	}
	return missing
}

func describeFirewallPolicy(d *resource.Draft) error {
	total := 0
	for _, rule := range slices.Concat(d.Doc.Objects("rules"), d.Doc.Objects("packetMirroringRules")) {
		tuples := ruleTuples(rule.Object("match"))
		total += tuples
		rule.Set("ruleTupleCount", tuples)
		rule["kind"] = "compute#firewallPolicyRule"
		for _, tag := range slices.Concat(rule.Objects("targetSecureTags"), rule.Objects("match.srcSecureTags")) {
			tag["state"] = "EFFECTIVE"
		}
	}
	d.Doc.Set("ruleTupleCount", total)
	return linkByID(d)
}

// ruleTuples counts one for each value that a rule matches on. That fits the recordings,
// which have only ranges, protocols and contexts; Google may weigh other values differently.
func ruleTuples(match document.Object) int {
	count := 0
	for field := range match {
		count += len(match.List(field))
	}
	for _, config := range match.Objects("layer4Configs") {
		count += max(len(config.List("ports"))-1, 0)
	}
	for _, names := range networkContextNames {
		context := match.Text(names[0])
		if context != "" && context != "UNSPECIFIED" {
			count++
		}
	}
	return count
}

// composeFirewallPolicy gives a network the link of the global policy that is associated with it.
func composeFirewallPolicy(d *resource.Draft) {
	for _, policy := range d.Users(d.Key, "firewallPolicies") {
		if regionOf(policy.Key) == "" {
			d.Doc["firewallPolicy"] = link(policy.Key)
		}
	}
}
