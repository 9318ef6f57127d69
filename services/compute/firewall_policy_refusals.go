package compute

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const applyProfileGroup = "apply_security_profile_group"

var firewallPolicyRefusals = []*resource.Refusal{{
	ID:       "compute.firewallPolicy.rule-action",
	Summary:  "A firewall rule's action must be allow, deny, goto_next or apply_security_profile_group.",
	Evidence: evidence.Described("FirewallPolicyRule.action"),
	Check:    eachRule("rules", ruleActionIn("allow", "deny", "goto_next", applyProfileGroup)),
}, {
	ID:       "compute.firewallPolicy.mirroring-rule-action",
	Summary:  "A packet mirroring rule's action must be mirror, do_not_mirror or goto_next.",
	Evidence: evidence.Described("FirewallPolicyRule.action"),
	Check:    eachRule("packetMirroringRules", ruleActionIn("mirror", "do_not_mirror", "goto_next")),
}, {
	ID:       "compute.firewallPolicy.rule-match-required",
	Summary:  "Each rule of a firewall policy must have a match condition.",
	Evidence: evidence.Remembered(),
	Check:    asAsked(require("rules[].match", "packetMirroringRules[].match")),
}, {
	ID:        "compute.firewallPolicy.short-name-immutable",
	Summary:   "A hierarchical policy's short name and display name cannot be changed.",
	Evidence:  evidence.Described("FirewallPolicy.shortName", "FirewallPolicy.displayName"),
	Immutable: []string{"shortName", "displayName"},
}, {
	ID:       "compute.firewallPolicy.logging-on-goto-next",
	Summary:  "A rule with the action goto_next cannot be logged.",
	Evidence: evidence.Described("FirewallPolicyRule.enableLogging"),
	Check: asAsked(rejectItems("rules[]", "enableLogging", "Logging cannot be enabled on a goto_next rule.",
		func(rule document.Object) bool {
			return rule.Text("action") == "goto_next" && rule.Bool("enableLogging")
		})),
}, {
	ID:       "compute.firewallPolicy.profile-group-required",
	Summary:  "A rule that applies a security profile group must name one.",
	Evidence: evidence.Described("FirewallPolicyRule.securityProfileGroup"),
	Check: asAsked(rejectItems("rules[]", "securityProfileGroup", "Must be specified for the action "+applyProfileGroup+".",
		func(rule document.Object) bool {
			return rule.Text("action") == applyProfileGroup && rule.Text("securityProfileGroup") == ""
		})),
}, {
	ID:       "compute.firewallPolicy.inspection-needs-profile-action",
	Summary:  "Only a rule with the action apply_security_profile_group can name such a group or inspect TLS.",
	Evidence: evidence.Described("FirewallPolicyRule.securityProfileGroup", "FirewallPolicyRule.tlsInspect"),
	Check:    checkNewRulesInspection,
}, {
	ID:       "compute.firewallPolicy.regional-profile-group",
	Summary:  "A regional firewall policy cannot apply a security profile group.",
	Evidence: evidence.Described("FirewallPolicyRule.action"),
	When:     isRegional,
	Check: asAsked(rejectItems("rules[]", "action", "The action is only for global and hierarchical firewall policies.",
		func(rule document.Object) bool { return rule.Text("action") == applyProfileGroup })),
}, {
	ID:       "compute.firewallPolicy.tags-with-service-accounts",
	Summary:  "A rule cannot target both secure tags and service accounts.",
	Evidence: evidence.Described("FirewallPolicyRule.targetSecureTags"),
	Check: asAsked(rejectItems("rules[]", "targetServiceAccounts[0]", "Cannot be set at the same time as targetSecureTags.",
		func(rule document.Object) bool {
			return hasItems(rule, "targetSecureTags") && hasItems(rule, "targetServiceAccounts")
		})),
}, {
	ID:       "compute.firewallPolicy.range-format",
	Summary:  "A rule's source and destination ranges must be in CIDR format.",
	Evidence: evidence.Described("FirewallPolicyRuleMatcher.srcIpRanges", "FirewallPolicyRuleMatcher.destIpRanges"),
	Check:    asAsked(validRanges("rules[].match.srcIpRanges[]", "rules[].match.destIpRanges[]")),
}, {
	ID:       "compute.firewallPolicy.unknown-protocol",
	Summary:  "A rule's protocol must be a well-known name, such as tcp, or a number.",
	Evidence: evidence.Described("FirewallPolicyRuleMatcherLayer4Config.ipProtocol"),
	Check:    asAsked(knownIPProtocols("rules[].match.layer4Configs[].ipProtocol")),
}, {
	ID:       "compute.firewallPolicy.port-format",
	Summary:  "Each of a rule's ports must be a number or a range of numbers.",
	Evidence: evidence.Described("FirewallPolicyRuleMatcherLayer4Config.ports"),
	Check:    asAsked(validFirewallPorts("rules[].match.layer4Configs[].ports[]")),
}, {
	ID:      "compute.firewallPolicy.match-limits",
	Summary: "At each end a rule can match at most 10 address groups, 100 domain names and 5,000 ranges.",
	Evidence: evidence.Described("FirewallPolicyRuleMatcher.srcAddressGroups", "FirewallPolicyRuleMatcher.srcFqdns",
		"FirewallPolicyRuleMatcher.srcIpRanges"),
	Check: asAsked(resource.All(
		listsNoLongerThan(10, "rules[].match.srcAddressGroups", "rules[].match.destAddressGroups"),
		listsNoLongerThan(100, "rules[].match.srcFqdns", "rules[].match.destFqdns"),
		listsNoLongerThan(5000, "rules[].match.srcIpRanges", "rules[].match.destIpRanges"))),
}, predefinedRulesPermanent}

var predefinedRulesPermanent = &resource.Refusal{
	ID:       "compute.firewallPolicy.predefined-rules-permanent",
	Summary:  "The four predefined rules of a firewall policy cannot be removed.",
	Evidence: evidence.Inferred("the description of FirewallPolicy.rules, which speaks of one default rule"),
}

func ruleActionIn(actions ...string) func(field string, rule document.Object) error {
	return func(field string, rule document.Object) error {
		action := rule.Text("action")
		if action != "" && !slices.Contains(actions, strings.ToLower(action)) {
			return apierror.InvalidField(field+".action", action, "Must be one of %s.", strings.Join(actions, ", "))
		}
		return nil
	}
}

// checkNewRulesInspection passes over rules that exist, since no source says whether a change of action clears these fields.
func checkNewRulesInspection(v *resource.View) error {
	for i, rule := range v.Asked.Objects("rules") {
		inspects := rule.Bool("tlsInspect") || rule.Text("securityProfileGroup") != ""
		if inspects && rule.Text("action") != applyProfileGroup && firewallPolicyRules.index(v.Old, rule.Int("priority")) < 0 {
			return apierror.InvalidField(document.Item("resource.rules", i)+".action", rule.Text("action"),
				"securityProfileGroup and tlsInspect can be set only for the action %s.", applyProfileGroup)
		}
	}
	return nil
}

var firewallPolicyDoubts = []resource.Doubt{{
	Field: "rules[].match.layer4Configs[].ports",
	If: doubtAboutItems("rules[].match.layer4Configs[]", func(config document.Object) bool {
		return hasItems(config, "ports") && !slices.Contains(protocolsWithPorts, strings.ToLower(config.Text("ipProtocol")))
	}),
	Why: "The API's description says that ports apply only to TCP and UDP, and not whether Google refuses or drops others.",
}, {
	Field: "rules[].match",
	If: doubtAboutItems("rules[].match", func(match document.Object) bool {
		ranges := slices.Concat(match.Texts("srcIpRanges"), match.Texts("destIpRanges"))
		return slices.ContainsFunc(ranges, func(text string) bool { return shortenIPRange(text) != text })
	}),
	Why: "Google shortens the IPv6 ranges of a firewall rule (issue 23347 of the provider), and may shorten those of a policy.",
}, {
	Field: "rules[].securityProfileGroup",
	If: doubtAboutItems("rules[]", func(rule document.Object) bool {
		group := rule.Text("securityProfileGroup")
		return group != "" && !strings.HasPrefix(group, profileGroupService) && !strings.HasPrefix(group, "/"+profileGroupService)
	}),
	Why: "Google respells a group's name (issue 21775 of the provider), and only //networksecurity.googleapis.com/... is known to stay.",
}}
