package explain

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// This file has the reasons that the plan shows by itself.

func follows(leader tfplan.Diff, why string) (Explanation, bool) {
	explanation := Because(Follows, why)
	explanation.Other, explanation.Leader = leader.Address, &leader
	return explanation, true
}

// labelCopies are the attributes in which the provider repeats a resource's labels.
var labelCopies = []string{"effective_labels", "terraform_labels"}

// fromSibling explains a diff by another of the same resource.
func (e *Explainer) fromSibling(diff tfplan.Diff) (Explanation, bool) {
	siblings := e.diffs[diff.Address]
	i := slices.IndexFunc(siblings, e.Plan.Forces)
	if i >= 0 && !e.Plan.Forces(diff) {
		return follows(siblings[i], "A replacement starts afresh, so the plan shows the configuration's value in place of Google's.")
	}

	name, key, _ := strings.Cut(diff.Attribute, ".")
	for _, sibling := range siblings {
		siblingName, siblingKey, _ := strings.Cut(sibling.Attribute, ".")
		if slices.Contains(labelCopies, name) && (siblingName == "labels" || siblingName == "resource_labels") && siblingKey == key {
			return follows(sibling, "The provider repeats the labels here.")
		}
	}
	return Explanation{}, false
}

// fromChangingValue explains a diff whose new value comes from a function or from another diff.
func (e *Explainer) fromChangingValue(diff tfplan.Diff) (Explanation, bool) {
	var source module.Source
	if e.Modules != nil {
		source = e.Modules.Source(diff.Address, diff.Attribute)
	}
	unstable := Because(Unstable, "The value comes from a function such as timestamp() or uuid(), which gives another in each plan.")
	if source.Unstable {
		return unstable, true
	}

	changes := e.Plan.Parts(diff)
	isOutput := changes != nil
	if !isOutput {
		changes = []tfplan.Diff{diff}
	}
	isUnknown := slices.ContainsFunc(changes, func(d tfplan.Diff) bool { return tfplan.Holds(d.After, tfplan.Unknown) })
	isHiddenUnknown := diff.After == tfplan.Sensitive && valueAt(e.Plan.Planned[diff.Address], diff.Attribute) == nil
	isUnknown = isUnknown || isHiddenUnknown && !isOutput
	if !isUnknown && !isOutput {
		return Explanation{}, false
	}
	leader, found := e.giverOf(diff.Address, changes)
	switch {
	case found:
		return follows(leader, "It takes its value from "+leader.Address+", which has a diff of its own.")
	case isUnknown && source.MayBeUnstable:
		return unstable, true
	}
	if !isUnknown {
		return Explanation{}, false
	}
	for _, sibling := range e.diffs[diff.Address] {
		followsThis := e.Plan.Forces(diff) && !e.Plan.Forces(sibling)
		if sibling.Attribute != diff.Attribute && !followsThis && !tfplan.Holds(sibling.After, tfplan.Unknown) {
			return follows(sibling, "The provider works it out anew whenever the resource changes.")
		}
	}
	return e.fromUpstream(diff)
}

// fromUpstream explains an unknown value by the nearest resource with a diff that its block reads.
// That serves a value which is computed from the other's, as by jsonencode or a template.
func (e *Explainer) fromUpstream(diff tfplan.Diff) (Explanation, bool) {
	if e.Modules == nil {
		return Explanation{}, false
	}
	for _, source := range e.Modules.Upstream(diff.Address) {
		for _, other := range e.Plan.Diffs {
			if tfplan.Declared(other.Address) == source {
				return follows(e.leadingDiff(other), "It is not known until the apply, and its block reads "+other.Address+", which has a diff.")
			}
		}
	}
	return Explanation{}, false
}

// giverOf returns the leading diff of another resource that has, in an attribute that the plan changes, a value that some changes lose.
func (e *Explainer) giverOf(address string, changes []tfplan.Diff) (tfplan.Diff, bool) {
	var lost []string
	for _, change := range changes {
		lost = append(lost, tfplan.Scalars(change.Before)...)
	}
	for _, other := range e.Plan.Diffs {
		if other.Address == address || tfplan.IsOutput(other.Address) {
			continue
		}
		// A resource that is only given the value has it as a diff's unknown, and is no giver.
		if tfplan.Holds(other.After, tfplan.Unknown) && tfplan.CountIn(lost, tfplan.Scalars(other.Before)) > 0 {
			continue
		}
		for name, value := range e.Plan.Resources[other.Address] {
			changing := tfplan.Scalars(value)
			isKept := slices.Equal(changing, tfplan.Scalars(e.Plan.Planned[other.Address][name]))
			if !isKept && tfplan.CountIn(lost, changing) > 0 {
				return e.leadingDiff(other), true
			}
		}
	}
	return tfplan.Diff{}, false
}

// leadingDiff returns the diff that forces a resource's replacement, or else the given one.
func (e *Explainer) leadingDiff(diff tfplan.Diff) tfplan.Diff {
	siblings := e.diffs[diff.Address]
	i := slices.IndexFunc(siblings, e.Plan.Forces)
	if i < 0 {
		return diff
	}
	return siblings[i]
}

// fromEmptiness explains an output that changes only between null and empty.
func (e *Explainer) fromEmptiness(diff tfplan.Diff) (Explanation, bool) {
	parts := e.Plan.Parts(diff)
	hasValue := func(part tfplan.Diff) bool { return part.Before != nil || !tfplan.IsZero(part.After) }
	if parts == nil || slices.ContainsFunc(parts, hasValue) {
		return Explanation{}, false
	}
	return Because(NullToEmpty, "Google's answer lacked the value both times. The provider's SDK made that null after the apply, "+
		"and empty after the refresh."), true
}

// valueAt returns a resource's value at a dotted attribute.
func valueAt(resource any, attribute string) any {
	return tfplan.At(resource, strings.Split(attribute, "."))
}
