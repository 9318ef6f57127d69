package standard

import (
	"net/http"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// emptyPolicyETag is what Google gives for a policy that was never set.
const emptyPolicyETag = "ACAB"

// SeparatePolicies are the usual [resource.Policies]: each is apart from its resource, whose
// own etag and times it leaves alone.
type SeparatePolicies struct{}

// policyKey lies below the resource, so that the policy is deleted with it.
func policyKey(owner store.Key) store.Key { return owner.Child(policyKind.Collection, "policy") }

// checkOwner returns the error for a policy whose resource is known to be missing.
func checkOwner(c *resource.Call) error {
	if c.Collection.OnlyPolicies {
		return nil
	}
	_, err := c.Get(c.Target)
	return err
}

// Load implements [resource.Policies].
func (SeparatePolicies) Load(c *resource.Call) (document.Object, error) {
	if err := checkOwner(c); err != nil {
		return nil, err
	}
	if stored := c.Find(policyKey(c.Target)); stored != nil {
		return stored.Doc.Clone(), nil
	}
	return document.Object{"etag": emptyPolicyETag}, nil
}

// Save implements [resource.Policies].
func (SeparatePolicies) Save(c *resource.Call, policy document.Object) error {
	c.Store().Put(&store.Record{Key: policyKey(c.Target), Project: c.Project.ID, Created: c.Now(), Doc: policy})
	return nil
}

func policiesOf(c *resource.Call) resource.Policies {
	if policies := c.Collection.Service.Policies; policies != nil {
		return policies
	}
	return SeparatePolicies{}
}

// processPolicy runs the rules of a phase on the policy of the call's target.
func processPolicy(c *resource.Call, phase mutation.Phase, policy, old document.Object) (document.Object, error) {
	owner := c.Collection
	of := &resource.Collection{
		Service: owner.Service, Kind: policyKind, Name: resource.PolicyKind(owner.Name), Schema: c.API.Schema(c.Method.Response),
	}
	return runtimeOf(c).Process(of, policyKey(c.Target), phase, policy, old)
}

func getIAMPolicy(c *resource.Call) (document.Object, error) {
	policy, err := policiesOf(c).Load(c)
	if err != nil {
		return nil, err
	}
	if c.Enforces(versionInvalid) {
		if err := checkVersion(requestedVersion(c.Request)); err != nil {
			return nil, versionInvalid.Raise(err)
		}
	}
	policy.Merge(c.NewAnswer())
	return processPolicy(c, mutation.Render, policy, policy)
}

// sentPolicy returns the policy of a setIamPolicy. Storage takes the policy itself, and Compute still takes its fields beside it.
func sentPolicy(r *resource.Request) document.Object {
	sent := r.Body.WithoutNulls()
	if sent.Has("policy") {
		return sent.Object("policy")
	}
	return sent
}

func setIAMPolicy(c *resource.Call) (document.Object, error) {
	old, err := policiesOf(c).Load(c)
	if err != nil {
		return nil, err
	}
	sent := sentPolicy(c.Request)
	if etag := sent.Text("etag"); etag != "" && etag != old.Text("etag") {
		return nil, stalePolicyETag(c.API)
	}

	asked := document.Object{}
	for _, field := range []string{"version", "bindings", "auditConfigs"} {
		if !document.IsZero(sent[field]) {
			asked.Set(field, sent[field])
		}
	}
	policy, err := processPolicy(c, mutation.Update, asked, old)
	if err != nil {
		return nil, err
	}
	if err := policiesOf(c).Save(c, policy); err != nil {
		return nil, err
	}
	return getIAMPolicy(c)
}

func stalePolicyETag(api *discovery.API) error {
	conflict := apierror.Aborted("There were concurrent policy changes. Please retry the whole read-modify-write with exponential backoff.")
	if !api.Proto3 {
		conflict.Code, conflict.Reason = http.StatusPreconditionFailed, "conditionNotMet"
	}
	return conflict
}

// testIAMPermissions grants all that is asked, as every other call does.
func testIAMPermissions(c *resource.Call) (document.Object, error) {
	if err := checkOwner(c); err != nil {
		return nil, err
	}
	answer := c.NewAnswer()
	if asked := append(c.Body.Texts("permissions"), c.Query["permissions"]...); len(asked) > 0 {
		answer.Set("permissions", asked)
	}
	return answer, nil
}
