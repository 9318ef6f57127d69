package resource

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/store"
)

// emptyPolicyETag is what Google gives for a policy that was never set.
const emptyPolicyETag = "ACAB"

// policyKey lies below the resource, so that the policy is deleted with it.
func policyKey(resource store.Key) store.Key { return resource.Child("iamPolicy", "policy") }

// policy returns a copy of the target's IAM policy. Policies are stored, not enforced.
func (c *Call) policy() (document.Object, error) {
	record, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	policy := document.Object{"etag": emptyPolicyETag}
	if stored := c.tx.Get(policyKey(c.Target)); stored != nil {
		policy = stored.Doc.Clone()
	} else if defaults := c.collection.kind.DefaultPolicy; defaults != nil {
		policy.Set("bindings", defaults(c, record))
		policy.Set("version", 1)
	}
	return policy, nil
}

func getIAMPolicy(c *Call) (document.Object, error) {
	policy, err := c.policy()
	if err != nil {
		return nil, err
	}
	policy.Merge(c.NewAnswer())
	if c.Schema(c.Method.Response).Has("resourceId") {
		policy["resourceId"] = "projects/_/buckets/" + strings.TrimPrefix(c.Target.Path(), "b/")
	}
	return policy, nil
}

func setIAMPolicy(c *Call) (document.Object, error) {
	old, err := c.policy()
	if err != nil {
		return nil, err
	}
	// Storage takes the policy itself, and Compute still takes its fields beside it.
	sent := c.Body.WithoutNulls()
	if sent.Has("policy") {
		sent = sent.Object("policy")
	}
	if etag := sent.Text("etag"); etag != "" && etag != old.Text("etag") {
		conflict := apierror.Aborted("There were concurrent policy changes. Please retry the whole read-modify-write with exponential backoff.")
		if !c.surface.api.Proto3 {
			conflict.Code, conflict.Reason = http.StatusPreconditionFailed, "conditionNotMet"
		}
		return nil, conflict
	}

	policy := document.Object{"version": 1.0}
	for _, binding := range sent.Objects("bindings") {
		if err := checkBinding(binding); err != nil {
			return nil, err
		}
		if binding.Has("condition") {
			policy["version"] = 3.0
		}
		if len(binding.List("members")) > 0 {
			policy.Append("bindings", binding)
		}
	}
	if audit := sent.List("auditConfigs"); len(audit) > 0 {
		policy.Set("auditConfigs", audit)
	}
	policy["etag"] = Fingerprint([]any{old["etag"], policy})
	c.tx.Put(&store.Record{Key: policyKey(c.Target), Project: c.Project.ID, Created: c.Now, Doc: policy})
	return getIAMPolicy(c)
}

var (
	roleName   = regexp.MustCompile(`^((projects|organizations)/[^/]+/)?roles/[\w.]+$`)
	memberName = regexp.MustCompile(`^(allUsers|allAuthenticatedUsers|[a-zA-Z]+:.+)$`)
)

// checkBinding checks the form of a role and its members. Neither has to exist.
func checkBinding(binding document.Object) error {
	if role := binding.Text("role"); !roleName.MatchString(role) {
		return apierror.Invalid("Role %.200q is not a valid role name.", role)
	}
	members := binding.Texts("members")
	if i := slices.IndexFunc(members, func(member string) bool { return !memberName.MatchString(member) }); i >= 0 {
		return apierror.Invalid("The member %.200s is of an unknown type. Please set a valid type prefix for the member.", members[i])
	}
	return nil
}

// testIAMPermissions grants all that is asked, as every other call does.
func testIAMPermissions(c *Call) (document.Object, error) {
	if _, err := c.Get(c.Target); err != nil {
		return nil, err
	}
	answer := c.NewAnswer()
	if asked := append(c.Body.Texts("permissions"), c.Query["permissions"]...); len(asked) > 0 {
		answer.Set("permissions", asked)
	}
	return answer, nil
}
