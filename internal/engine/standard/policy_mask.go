package standard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const defaultPolicyMask = "bindings,etag"

// maskedFields are the fields of a policy that a client chooses. The version and the etag follow from them.
var maskedFields = []string{"bindings", "auditConfigs"}

var unmaskedKept = mutation.Mutation{
	ID:       "iam.policy.unmasked-field-kept",
	Summary:  "Where setIamPolicy takes an update mask, it changes only the fields that the mask names. The default leaves out auditConfigs.",
	Evidence: evidence.Described("SetIamPolicyRequest.updateMask"),
	Rule:     mutation.Custom(mutation.KindRetain, keepUnmasked, maskedFields...),
}

var maskInvalid = &resource.Refusal{
	ID:       "iam.policy.mask-invalid",
	Summary:  "The update mask of setIamPolicy can name only the fields of a policy.",
	Evidence: evidence.Inferred("https://google.aip.dev/161, which asks this of every update mask"),
	Check:    checkPolicyMask,
}

// policyMask returns the paths that a setIamPolicy writes. One that takes no mask writes them all.
func policyMask(r *resource.Request) []string {
	if !r.API.Schema(r.Method.Request).Has("updateMask") {
		return []string{"*"}
	}
	var paths []string
	for path := range strings.SplitSeq(cmp.Or(r.Body.Text("updateMask"), defaultPolicyMask), ",") {
		paths = append(paths, discovery.CamelCase(strings.TrimSpace(path)))
	}
	return paths
}

func writesField(r *resource.Request, field string) bool {
	mask := policyMask(r)
	return slices.Contains(mask, field) || slices.Contains(mask, "*")
}

func keepUnmasked(d *resource.Draft, policy document.Object) error {
	old := d.Old.Clone()
	for _, field := range maskedFields {
		if !writesField(d.Request, field) {
			policy.Set(field, old[field])
		}
	}
	return nil
}

// checkPolicyMask allows the fields of every policy, since some descriptions leave out auditConfigs.
func checkPolicyMask(v *resource.View) error {
	for _, path := range policyMask(v.Request) {
		if path != "*" && path != "" && !slices.Contains(maskedFields, path) && !v.Collection.Schema.Has(path) {
			return apierror.InvalidMask(path)
		}
	}
	return nil
}
