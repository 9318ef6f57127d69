package standard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var sortedByTheAPI = evidence.Inferred("google_iam_policy sorts bindings and their members, and its comments say that the API does")

const policyMembers = "bindings[].members[]"

// policyKind declares what every service does to an IAM policy.
var policyKind = &resource.Kind{
	Collection: resource.PolicyCollection,
	Owned:      []string{"etag"},
	Mutations: []mutation.Mutation{unmaskedKept, conditionsHidden, {
		ID:       "iam.policy.empty-binding-omitted",
		Summary:  "A binding with no members is dropped.",
		Evidence: evidence.Remembered(),
		Phase:    mutation.Update | mutation.Render, // a rules file may take a binding's last member
		Rule:     mutation.Custom(mutation.KindOmit, dropEmptyBindings, "bindings"),
	}, {
		ID:       "iam.policy.version-derived",
		Summary:  "A policy has version 3 if a binding has a condition, and otherwise version 1, whichever was sent.",
		Evidence: evidence.Described("GetPolicyOptions.requestedPolicyVersion"),
		Rule:     mutation.Override("version", mutation.From(policyVersion)),
	}, {
		ID:      "iam.policy.group-lower-cased",
		Summary: "A group's address comes back in lower case.",
		Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/5646, of a project's policy",
			"https://github.com/GoogleCloudPlatform/jit-groups/pull/369"),
		Rule: mutation.Canonicalize(policyMembers, lowerCaseGroup),
	}, {
		ID:       "iam.policy.members-sorted",
		Summary:  "The members of a binding come back in alphabetical order.",
		Evidence: sortedByTheAPI,
		Phase:    mutation.Render,
		Rule:     mutation.Custom(mutation.KindReorder, sortMembers, "bindings[].members"),
	}, {
		ID:       "iam.policy.bindings-sorted",
		Summary:  "The bindings of a policy come back in order of role.",
		Evidence: sortedByTheAPI,
		Phase:    mutation.Render,
		Rule:     mutation.Reorder("bindings", compareRoles),
	}},
	Refusals: slices.Concat([]*resource.Refusal{maskInvalid}, versionRefusals, policyRefusals),
	Doubts: []resource.Doubt{{
		Field: policyMembers,
		When:  namesUserWithCapitals,
		Why:   "Google returns a user's address in the letter case of the account (issue 5107 of the provider), which gcpsim cannot know.",
	}},
	Complete: func(d *resource.Draft) error {
		d.Doc["etag"] = resource.Fingerprint([]any{d.Old["etag"], d.Doc})
		return nil
	},
}

func dropEmptyBindings(_ *resource.Draft, policy document.Object) error {
	bindings := policy.Objects("bindings")
	delete(policy, "bindings")
	for _, binding := range bindings {
		if len(binding.List("members")) > 0 {
			policy.Append("bindings", binding)
		}
	}
	return nil
}

// lowerCaseGroup passes over the groups of workload identity, which are no addresses and keep their case.
func lowerCaseGroup(member string) string {
	if strings.HasPrefix(member, "group:") && strings.Contains(member, "@") {
		return strings.ToLower(member)
	}
	return member
}

func namesUserWithCapitals(s mutation.Subject) bool {
	return slices.ContainsFunc(s.Doc.Expand(policyMembers), func(path string) bool {
		member := s.Doc.Text(path)
		return strings.HasPrefix(member, "user:") && member != strings.ToLower(member)
	})
}

func sortMembers(_ *resource.Draft, policy document.Object) error {
	for _, binding := range policy.Objects("bindings") {
		if binding.Has("members") {
			binding.Set("members", slices.Sorted(slices.Values(binding.Texts("members"))))
		}
	}
	return nil
}

func compareRoles(a, b any) int {
	first, _ := a.(document.Object)
	second, _ := b.(document.Object)
	return cmp.Compare(first.Text("role"), second.Text("role"))
}
