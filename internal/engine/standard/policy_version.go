package standard

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// ConditionsVersion is the first version of IAM policies that has conditions.
const ConditionsVersion = 3

var conditionsHidden = mutation.Mutation{
	ID:      "iam.policy.conditions-hidden",
	Summary: `Unless a read asks for version 3, it gets version 1: a binding loses its condition, and its role gains "_withcond_" and a hash.`,
	Evidence: evidence.Inferred("https://cloud.google.com/iam/docs/troubleshooting-withcond, which names no API and does not define the hash",
		providerIssues+"6093, of a folder", providerIssues+"11127, of a secret"),
	Phase: mutation.Render,
	Rule:  mutation.Custom(mutation.KindOmit, hideConditions, "bindings", "version"),
}

var versionInvalid = &resource.Refusal{
	ID:       "iam.policy.version-invalid",
	Summary:  "The version of a policy, sent or asked for, is 0, 1 or 3.",
	Evidence: evidence.Described("Policy.version", "GetPolicyOptions.requestedPolicyVersion"),
	Check:    func(v *resource.View) error { return checkVersion(strconv.Itoa(v.Asked.Int("version"))) },
}

var versionRefusals = []*resource.Refusal{versionInvalid, {
	ID:       "iam.policy.conditions-need-version-3",
	Summary:  "Bindings that have a condition must be sent as version 3.",
	Evidence: evidence.Described("Policy.version"),
	Check:    checkVersionFitsConditions,
}, {
	ID:       "iam.policy.version-lowered",
	Summary:  "Only a write at version 3, or one without an etag, can replace the bindings of a policy that has conditions.",
	Evidence: evidence.Documented("the API's description of Policy.version", "https://github.com/hashicorp/vault-plugin-secrets-gcp/issues/88"),
	Check:    checkVersionNotLowered,
}}

func hasConditions(policy document.Object) bool { return len(policy.All("bindings[].condition")) > 0 }

func policyVersion(_ *resource.Draft, policy document.Object) any {
	if hasConditions(policy) {
		return ConditionsVersion
	}
	return 1
}

// requestedVersion returns the version that a getIamPolicy asks for, wherever its API takes that.
func requestedVersion(r *resource.Request) string {
	return cmp.Or(
		r.Query.Get("options.requestedPolicyVersion"),
		r.Query.Get("options.requested_policy_version"),
		r.Query.Get("optionsRequestedPolicyVersion"),
		strconv.Itoa(r.Body.Int("options.requestedPolicyVersion")),
	)
}

func checkVersion(version string) error {
	if !slices.Contains([]string{"0", "1", "3"}, version) {
		return apierror.Invalid("Invalid policy version %.200q: it must be 0, 1 or 3.", version)
	}
	return nil
}

func hideConditions(d *resource.Draft, policy document.Object) error {
	isRead := d.Method.Verb() == "getIamPolicy"
	if !isRead || !hasConditions(policy) || requestedVersion(d.Request) == strconv.Itoa(ConditionsVersion) {
		return nil
	}
	for _, binding := range policy.Objects("bindings") {
		if binding.Has("condition") {
			hash := sha256.Sum256([]byte(resource.Fingerprint(binding["condition"])))
			binding["role"] = fmt.Sprintf("%s_withcond_%.10x", binding.Text("role"), hash)
			delete(binding, "condition")
		}
	}
	policy.Set("version", 1)
	return nil
}

// checkVersionFitsConditions passes over Storage, which has a refusal of its own.
func checkVersionFitsConditions(v *resource.View) error {
	version := max(v.Asked.Int("version"), 1)
	if v.API.Name != "storage" && version < ConditionsVersion && hasConditions(v.Asked) && writesField(v.Request, "bindings") {
		return apierror.Invalid("Specified policy version (%d) must be at least 3 based on the policy's contents.", version)
	}
	return nil
}

func checkVersionNotLowered(v *resource.View) error {
	version := max(v.Asked.Int("version"), 1)
	hasETag := sentPolicy(v.Request).Text("etag") != ""
	if hasETag && version < ConditionsVersion && hasConditions(v.Old) && writesField(v.Request, "bindings") {
		return apierror.Invalid("Specified policy version (%d) cannot be less than the existing policy version (3).", version)
	}
	return nil
}
