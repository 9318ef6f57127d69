package compute

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const securityPolicyAttachment attachmentField = "attachmentId"

var securityPolicyRules = ruleList{
	field: "rules", policy: "security policy",
	// A field that is sent replaces the old one whole: the provider clears a header action with {}.
	merge:    func(rule, patch document.Object) { rule.Mask(patch, patch.Keys()) },
	defaults: 1, keepDefaults: defaultSecurityRuleRequired,
}

// securityPolicies are global, regional or an organization's.
var securityPolicies = resource.Kind{
	Collection: "securityPolicies",
	Methods: map[string]resource.Handler{
		"insert":            insertPolicy,
		"list":              listPolicies,
		"move":              resource.Edit(setPolicyParent),
		"getRule":           securityPolicyRules.get,
		"addRule":           resource.Edit(securityPolicyRules.add),
		"patchRule":         resource.Edit(securityPolicyRules.patch),
		"removeRule":        resource.Edit(securityPolicyRules.remove),
		"copyRules":         copyRulesFrom("sourceSecurityPolicy"),
		"getAssociation":    getAssociation,
		"addAssociation":    securityPolicyAttachment.add,
		"removeAssociation": removeAssociation,
		"listAssociations":  securityPolicyAttachment.list,
	},
	Mutations: []mutation.Mutation{{
		ID:       "compute.securityPolicy.labels-dropped-on-create",
		Summary:  "Labels sent with a new security policy are dropped; only setLabels sets them.",
		Evidence: evidence.Described("SecurityPolicy.labels"),
		Phase:    mutation.Create,
		Rule:     mutation.Omit("labels"),
	}, {
		ID:       "compute.securityPolicy.type-change-ignored",
		Summary:  "A patch of a security policy's type is accepted and ignored.",
		Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/12233"),
		Phase:    mutation.Update,
		Rule:     mutation.Override("type", mutation.From(func(d *resource.Draft, _ document.Object) any { return d.Old["type"] })),
	}, {
		ID:       "compute.securityPolicy.default-type",
		Summary:  "A project's global security policy is of the type CLOUD_ARMOR unless it says otherwise.",
		Evidence: evidence.RecordedIn("computesecuritypolicy"),
		When:     mutation.And(isProjectPolicy, isGlobal),
		Rule:     mutation.Default("type", "CLOUD_ARMOR"),
	}, {
		ID:      "compute.securityPolicy.display-name-dropped",
		Summary: "An organization's Cloud Armor policy comes back without its display name.",
		Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/24412",
			"the description of SecurityPolicy.displayName, which is only for the type FIREWALL"),
		When: mutation.Is("type", "CLOUD_ARMOR", "CLOUD_ARMOR_EDGE", "CLOUD_ARMOR_INTERNAL_SERVICE", "CLOUD_ARMOR_NETWORK"),
		Rule: mutation.WriteOnly("displayName"),
	}, {
		ID:       "compute.securityPolicy.default-rule",
		Summary:  "A security policy without rules gets a last one that allows everything.",
		Evidence: evidence.Described("SecurityPolicy.rules"),
		Rule:     mutation.Default("rules", mutation.From(defaultSecurityRules)),
	}, {
		ID:       "compute.securityPolicy.default-preview",
		Summary:  "A security policy's rule is enforced, not previewed, unless it says otherwise.",
		Evidence: evidence.Inferred(`the provider leaves a rule's "preview" to the server`),
		Rule:     mutation.Default("rules[].preview", false),
	}, {
		ID:       "compute.securityPolicy.default-rule-visibility",
		Summary:  "Adaptive protection that is enabled has the rule visibility STANDARD unless it says otherwise.",
		Evidence: evidence.Described("SecurityPolicyAdaptiveProtectionConfigLayer7DdosDefenseConfig.ruleVisibility"),
		When: mutation.And(mutation.Is("type", "CLOUD_ARMOR"),
			mutation.Is("adaptiveProtectionConfig.layer7DdosDefenseConfig.enable", true)),
		Rule: mutation.Default("adaptiveProtectionConfig.layer7DdosDefenseConfig.ruleVisibility", "STANDARD"),
	}, {
		ID:       "compute.securityPolicy.rules-sorted",
		Summary:  "A security policy's rules come back in order of priority.",
		Evidence: evidence.RecordedIn("computesecuritypolicy"),
		Rule:     mutation.Reorder("rules", byRulePriority),
	}},
	Refusals: slices.Concat(policyRefusals, securityPolicyRefusals),
	Doubts:   securityPolicyDoubts,
	Complete: resource.InOrder(namePolicyByID("securityPolicyId"), func(d *resource.Draft) error {
		for _, rule := range d.Doc.Objects("rules") {
			rule["kind"] = "compute#securityPolicyRule"
		}
		return nil
	}),
	BeforeDelete: securityPolicyAttachment.checkDetached,
}

func defaultSecurityRules(_ *resource.Draft, policy document.Object) any {
	rule := document.Object{"priority": lastPriority, "action": "allow", "description": "default rule"}
	if policy.Text("type") != "CLOUD_ARMOR_NETWORK" {
		rule["match"] = document.MustParse(`{"versionedExpr": "SRC_IPS_V1", "config": {"srcIpRanges": ["*"]}}`)
	}
	return []any{rule}
}

var securityPolicyDoubts = []resource.Doubt{{
	Field: "adaptiveProtectionConfig.layer7DdosDefenseConfig.ruleVisibility",
	When: mutation.And(mutation.Has("adaptiveProtectionConfig.layer7DdosDefenseConfig.ruleVisibility"),
		mutation.Not(nonZero("adaptiveProtectionConfig.layer7DdosDefenseConfig.enable"))),
	Why: "With adaptive protection off, the provider's issue 12743 reports a lasting diff, and its changelog for 5.34.0 a failed create.",
}, {
	Field: "rules[].match.expr.expression",
	When: func(s mutation.Subject) bool {
		return slices.ContainsFunc(s.Doc.Objects("rules"), func(rule document.Object) bool {
			return strings.Contains(rule.Text("match.expr.expression"), "sourceiplist-")
		})
	},
	Why: "The description allows named IP lists only in global policies with Cloud Armor Enterprise, which gcpsim does not check.",
}}
