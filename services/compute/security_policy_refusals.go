package compute

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

const rateLimitOptionsRule = "Rate limit options must be specified if the action is 'fairshare', 'rate_based_ban' or 'throttle'. " +
	"It cannot be specified for any other actions"

var securityPolicyRefusals = slices.Concat(armorActionRefusals, armorMatchRefusals, armorTypeRefusals)

var (
	allowedDenials     = []string{"deny(403)", "deny(404)", "deny(429)", "deny(502)"}
	rateLimitIntervals = []int{10, 30, 60, 120, 180, 240, 300, 600, 900, 1200, 1800, 2700, 3600}
)

var armorActionRefusals = []*resource.Refusal{{
	ID:       "compute.securityPolicy.rate-limit-options-required",
	Summary:  "A rule that throttles or bans by rate must have rate limit options.",
	Evidence: evidence.Described("SecurityPolicyRule.rateLimitOptions"),
	Check: rejectRules("rateLimitOptions", rateLimitOptionsRule, func(rule document.Object) bool {
		return limitsRate(rule) && !rule.Has("rateLimitOptions")
	}),
}, {
	ID:      "compute.securityPolicy.rate-limit-options-need-action",
	Summary: "A rule that does not limit a rate cannot have rate limit options, not even those that a patch left in place.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/17275",
		"https://github.com/hashicorp/terraform-provider-google/issues/12739"),
	Check: rejectRules("rateLimitOptions", rateLimitOptionsRule, func(rule document.Object) bool {
		return !limitsRate(rule) && !document.IsZero(rule["rateLimitOptions"])
	}),
}, {
	ID:       "compute.securityPolicy.deny-status",
	Summary:  "A rule can deny a request only with the status 403, 404, 429 or 502.",
	Evidence: evidence.Reported("https://github.com/firezone/firezone/pull/7293", "https://github.com/sigstore/scaffolding/pull/331"),
	Check: asAsked(resource.All(
		rejectTexts("rules[].action", isUnknownDenial, "The status of a denial must be 403, 404, 429 or 502."),
		rejectTexts("rules[].rateLimitOptions.exceedAction", isUnknownDenial, "The status of a denial must be 403, 404, 429 or 502."),
	)),
}, {
	ID:       "compute.securityPolicy.conform-action",
	Summary:  `The action for requests under a rate limit must be "allow".`,
	Evidence: evidence.Described("SecurityPolicyRuleRateLimitOptions.conformAction"),
	Check: asAsked(rejectTexts("rules[].rateLimitOptions.conformAction", func(action string) bool { return action != "allow" },
		"The only valid option is 'allow'.")),
}, {
	ID:       "compute.securityPolicy.ban-options-need-ban",
	Summary:  "A rule that throttles cannot have a ban's duration or threshold.",
	Evidence: evidence.Described("SecurityPolicyRuleRateLimitOptions.banDurationSec", "SecurityPolicyRuleRateLimitOptions.banThreshold"),
	Check: rejectRules("rateLimitOptions", "A ban duration or threshold can be specified only if the action is 'rate_based_ban'.",
		func(rule document.Object) bool {
			options := rule.Object("rateLimitOptions")
			return rule.Text("action") == "throttle" && firstNonZero(options, "banDurationSec", "banThreshold") != ""
		}),
}, {
	ID:       "compute.securityPolicy.ban-stays-ban",
	Summary:  "A rule that bans by rate cannot be changed to one that throttles.",
	Evidence: googleDocs("Cloud Armor", "rate limiting"),
	On:       resource.OnUpdate,
	Check: func(v *resource.View) error {
		return rejectRules("action", "A 'rate_based_ban' rule cannot be changed to 'throttle'.", func(rule document.Object) bool {
			i := securityPolicyRules.index(v.Old, rule.Int("priority"))
			return rule.Text("action") == "throttle" && i >= 0 && v.Old.Objects("rules")[i].Text("action") == "rate_based_ban"
		})(v)
	},
}, {
	ID:       "compute.securityPolicy.rate-limit-interval",
	Summary:  "A rate limit's interval must be one of thirteen lengths from 10 to 3600 seconds.",
	Evidence: evidence.Inferred("several public Terraform modules, which validate the same list"),
	Check: rejectRules("rateLimitOptions.rateLimitThreshold.intervalSec", fmt.Sprintf("Must be one of %v.", rateLimitIntervals),
		func(rule document.Object) bool {
			seconds := rule.Int("rateLimitOptions.rateLimitThreshold.intervalSec")
			return seconds != 0 && !slices.Contains(rateLimitIntervals, seconds)
		}),
}, {
	ID:       "compute.securityPolicy.enforce-on-key-exclusive",
	Summary:  "A rate limit cannot have both enforceOnKey and enforceOnKeyConfigs.",
	Evidence: evidence.Described("SecurityPolicyRuleRateLimitOptions.enforceOnKeyConfigs"),
	Check:    asAsked(exclusiveIn("rules[].rateLimitOptions", "enforceOnKey", "enforceOnKeyConfigs")),
}, {
	ID:       "compute.securityPolicy.enforce-on-key-limit",
	Summary:  "A rate limit can have at most three keys.",
	Evidence: evidence.Described("SecurityPolicyRuleRateLimitOptions.enforceOnKeyConfigs"),
	Check:    asAsked(limitItems("rules[].rateLimitOptions.enforceOnKeyConfigs", 3)),
}, {
	ID:       "compute.securityPolicy.redirect-options-need-action",
	Summary:  "Redirect options can be given only to an action that redirects.",
	Evidence: evidence.Described("SecurityPolicyRule.redirectOptions", "SecurityPolicyRuleRateLimitOptions.exceedRedirectOptions"),
	Check: resource.All(
		checkSentRedirectOptions,
		rejectRedirectOptions("rateLimitOptions.exceedAction", "rateLimitOptions.exceedRedirectOptions"),
	),
}, {
	ID:       "compute.securityPolicy.redirect-options-left-behind",
	Summary:  "A patch that gives a redirecting rule another action must also clear its redirect options.",
	Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/27521"),
	When:     mutation.Not(whereView(sendsRedirectOptions)),
	Check:    rejectRedirectOptions("action", "redirectOptions"),
}, {
	ID:       "compute.securityPolicy.redirect-target",
	Summary:  "An EXTERNAL_302 redirect must have a target, and one to reCAPTCHA must not.",
	Evidence: evidence.Described("SecurityPolicyRuleRedirectOptions.target"),
	Check:    resource.All(checkRedirectTarget("redirectOptions"), checkRedirectTarget("rateLimitOptions.exceedRedirectOptions")),
}}

var armorMatchRefusals = []*resource.Refusal{{
	ID:       "compute.securityPolicy.source-ranges-required",
	Summary:  "A rule with the expression SRC_IPS_V1 must list source ranges.",
	Evidence: evidence.Described("SecurityPolicyRuleMatcher.config"),
	Check: eachRule("rules", func(field string, rule document.Object) error {
		if matchesSourceIPs(rule) && !hasItems(rule, "match.config.srcIpRanges") {
			return apierror.Required(field + ".match.config.srcIpRanges")
		}
		return nil
	}),
}, {
	ID:       "compute.securityPolicy.source-ranges-limit",
	Summary:  "A rule can list at most 10 source ranges.",
	Evidence: evidence.Described("SecurityPolicyRuleMatcherConfig.srcIpRanges"),
	Check: rejectRules("match.config.srcIpRanges", "At most 10 IP ranges are allowed in a rule.", func(rule document.Object) bool {
		return matchesSourceIPs(rule) && len(rule.List("match.config.srcIpRanges")) > 10
	}),
}, {
	ID:       "compute.securityPolicy.source-range-format",
	Summary:  `A source range must be a CIDR range, an IP address or "*".`,
	Evidence: evidence.Described("SecurityPolicyRuleMatcherConfig.srcIpRanges"),
	Check:    asAsked(rejectTexts("rules[].match.config.srcIpRanges[]", isBadSourceRange, "Must be a CIDR address range.")),
}, {
	ID:       "compute.securityPolicy.config-needs-versioned-expression",
	Summary:  "A rule can list source ranges only with a versioned expression.",
	Evidence: evidence.Described("SecurityPolicyRuleMatcher.config"),
	When:     isProjectPolicy,
	Check: rejectRules("match.config", "It cannot be specified if versioned_expr is not specified.", func(rule document.Object) bool {
		return rule.Text("match.versionedExpr") == "" && hasItems(rule, "match.config.srcIpRanges")
	}),
}, {
	ID:       "compute.securityPolicy.subexpression-limit",
	Summary:  "A rule's expression can have at most five subexpressions.",
	Evidence: evidence.Reported("https://github.com/firezone/firezone/pull/7293"),
	Check: asAsked(rejectTexts("rules[].match.expr.expression", func(expression string) bool { return countSubexpressions(expression) > 5 },
		"The expression exceeds the maximum of 5 subexpressions.")),
}, {
	ID:       "compute.securityPolicy.capture-groups",
	Summary:  "A regular expression in a rule cannot have a capture group; (?:...) is allowed.",
	Evidence: evidence.Reported("a public project's log of a Terraform apply that quotes the error"),
	Check: asAsked(rejectTexts("rules[].match.expr.expression", hasCaptureGroup,
		"capture groups are not allowed while parsing Cloud Armor rule matcher expression")),
}, defaultSecurityRuleRequired, {
	ID:       "compute.securityPolicy.default-rule-matches-all",
	Summary:  `The default rule must match the source range "*".`,
	Evidence: evidence.Described("SecurityPolicy.rules"),
	When:     isProjectPolicy,
	Check: rejectRules("match", "The default rule must have the match condition '*'.", func(rule document.Object) bool {
		isNarrow := matchesSourceIPs(rule) && !slices.Contains(rule.Texts("match.config.srcIpRanges"), "*")
		return rule.Int("priority") == lastPriority && (isNarrow || rule.Text("match.expr.expression") != "")
	}),
}}

var armorTypeRefusals = []*resource.Refusal{{
	ID:       "compute.securityPolicy.edge-advanced-options",
	Summary:  "An edge security policy cannot have advanced options.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/terraform-google-cloud-armor/issues/38"),
	When:     mutation.And(mutation.Is("type", "CLOUD_ARMOR_EDGE"), mutation.Has("advancedOptionsConfig")),
	Check: resource.Reject(apierror.InvalidField("resource.advancedOptionsConfig", "",
		"Advanced options for Cloud Armor are currently only supported for security policies with CLOUD_ARMOR type.")),
}, {
	ID:      "compute.securityPolicy.global-backend-features",
	Summary: "Only a global CLOUD_ARMOR policy can redirect, add headers, or use reCAPTCHA, threat lists or adaptive protection.",
	Evidence: evidence.Described("SecurityPolicyRule.action", "SecurityPolicyRule.headerAction", "SecurityPolicyRuleMatcher.expr",
		"SecurityPolicyAdaptiveProtectionConfigLayer7DdosDefenseConfig.enable", "SecurityPolicyRecaptchaOptionsConfig.redirectSiteKey"),
	When: mutation.Or(isRegional, mutation.Is("type", "CLOUD_ARMOR_EDGE")),
	Check: asAsked(resource.All(
		rejectNonZero(onlyGlobalArmor, "adaptiveProtectionConfig.layer7DdosDefenseConfig.enable", "rules[].headerAction",
			"rules[].redirectOptions", "rules[].rateLimitOptions.exceedRedirectOptions", "recaptchaOptionsConfig"),
		rejectTexts("rules[].match.expr.expression", usesThreatIntelligence, onlyGlobalArmor),
	)),
}, {
	ID:      "compute.securityPolicy.names-unique",
	Summary: "Two user-defined fields of a policy, or two of its thresholds for adaptive protection, cannot have the same name.",
	Evidence: evidence.Described("SecurityPolicyUserDefinedField.name",
		"SecurityPolicyAdaptiveProtectionConfigLayer7DdosDefenseConfigThresholdConfig.name"),
	Check: resource.All(
		rejectRepeats("userDefinedFields[].name", "Duplicate name"),
		rejectRepeats(armorThresholds+"[].name", "Duplicate name"),
	),
}, {
	ID:      "compute.securityPolicy.granularity-value-or-each",
	Summary: "Adaptive protection can watch one value of a header or path, or each, but not both.",
	Evidence: evidence.Described(
		"SecurityPolicyAdaptiveProtectionConfigLayer7DdosDefenseConfigThresholdConfigTrafficGranularityConfig.enableEachUniqueValue"),
	Check: exclusiveIn(armorThresholds+"[].trafficGranularityConfigs[]", "value", "enableEachUniqueValue"),
}}

const armorThresholds = "adaptiveProtectionConfig.layer7DdosDefenseConfig.thresholdConfigs"

const onlyGlobalArmor = "It is only supported in global security policies of type CLOUD_ARMOR."

var defaultSecurityRuleRequired = &resource.Refusal{
	ID:       "compute.securityPolicy.default-rule-required",
	Summary:  "A security policy must always have a default rule, at priority 2147483647.",
	Evidence: evidence.Described("SecurityPolicy.rules"),
	Check: func(v *resource.View) error {
		hadNone := v.Old != nil && !hasDefaultRule(v.Old) // this refusal or the default-rule mutation was off
		if hasItems(v.Doc, "rules") && !hasDefaultRule(v.Doc) && !hadNone {
			return apierror.InvalidField("resource.rules", "",
				"Every security policy must have a default rule at priority %d.", lastPriority)
		}
		return nil
	},
}

// rejectRules refuses a field of the first rule that is bad. It sees the rules in the order in which they were sent.
func rejectRules(field, reason string, isBad func(rule document.Object) bool) resource.Check {
	return func(v *resource.View) error {
		for i, rule := range v.Asked.Objects("rules") {
			if isBad(rule) {
				return errFieldValue(v.Asked, document.Item("rules", i)+"."+field, reason)
			}
		}
		return nil
	}
}

// sendsRedirectOptions reports whether a request spells out the options, so that they are not left from before.
func sendsRedirectOptions(v *resource.View) bool {
	return v.Old == nil || v.Body.Has("redirectOptions")
}

func checkSentRedirectOptions(v *resource.View) error {
	if !sendsRedirectOptions(v) {
		return nil
	}
	return rejectRedirectOptions("action", "redirectOptions")(v)
}

func rejectRedirectOptions(action, options string) resource.Check {
	return rejectRules(options, "They cannot be specified if the action is not 'redirect'.", func(rule document.Object) bool {
		return rule.Text(action) != "redirect" && !document.IsZero(rule.Get(options))
	})
}

func checkRedirectTarget(options string) resource.Check {
	const reason = "A target is required for the type EXTERNAL_302, and cannot be specified for GOOGLE_RECAPTCHA."
	return rejectRules(options+".target", reason, func(rule document.Object) bool {
		kind, target := rule.Text(options+".type"), rule.Text(options+".target")
		return kind == "EXTERNAL_302" && target == "" || kind == "GOOGLE_RECAPTCHA" && target != ""
	})
}

func limitsRate(rule document.Object) bool {
	return slices.Contains([]string{"throttle", "rate_based_ban", "fairshare"}, rule.Text("action"))
}

func isUnknownDenial(action string) bool {
	return action != "deny" && strings.HasPrefix(action, "deny") && !slices.Contains(allowedDenials, action)
}

func isBadSourceRange(text string) bool { return text != "*" && cidr.Parse(text) == nil }

func matchesSourceIPs(rule document.Object) bool {
	return rule.Text("match.versionedExpr") == "SRC_IPS_V1"
}

func hasDefaultRule(policy document.Object) bool {
	return slices.ContainsFunc(policy.Objects("rules"), func(rule document.Object) bool { return rule.Int("priority") == lastPriority })
}
