package explain

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// This file has the reasons that lie with another resource.

// fromOtherWriter explains a diff whose field was last changed by another resource's request.
// That is a fight if the request had the new value, and otherwise a side effect.
func (e *Explainer) fromOtherWriter(diff tfplan.Diff, f field) (Explanation, bool) {
	write, found := lastChange(e.events[f.resource], f)
	if !found || write.entry.HTTPMethod == journal.Direct || !agrees(diff.Before, f.in(write.Stored)) {
		return Explanation{}, false
	}
	other := e.authorOf(write, diff.Address)
	if other == "" {
		return Explanation{}, false
	}

	explanation := Because(SideEffect, "Google changed it when "+other+" called "+write.entry.Method+".")
	old := tfplan.Scalars(f.in(write.old))
	added := slices.DeleteFunc(tfplan.Scalars(f.in(write.Stored)), func(s string) bool { return slices.Contains(old, s) })
	if !write.Indirect && tfplan.CountIn(tfplan.Scalars(write.entry.Request), added) > 0 {
		explanation = Because(Fight, other+" writes the same field, with "+write.entry.Method+". Each undoes the other.")
	}
	explanation.Other, explanation.Request = other, requestOf(write.entry)
	return explanation, true
}

// lastChange returns the latest update that changed a field, unless the resource was made anew since.
func lastChange(events []event, f field) (event, bool) {
	for _, v := range slices.Backward(events) {
		if v.Action == journal.Created {
			break
		}
		if v.isWrite() && !document.Equal(f.in(v.old), f.in(v.Stored)) {
			return v, true
		}
	}
	return event{}, false
}

// authorOf returns the address of the resource that made a request, or "" if it may be the given one.
func (e *Explainer) authorOf(write event, own string) string {
	var target string // of a request that wrote this resource only as a side effect
	for _, resource := range write.entry.Resources {
		if write.Indirect && !resource.Indirect {
			target = cmp.Or(target, resource.Name)
		}
	}
	inRequest, known := tfplan.Scalars(write.entry.Request), tfplan.Scalars(write.old)
	for _, address := range slices.Sorted(maps.Keys(e.Plan.IDs)) {
		state := e.Plan.Resources[address]
		if target != "" && isResource(target, state) {
			if address == own {
				return ""
			}
			return address
		}
		// A resource that is only a part of this one names it, and brings a name of its own into the request.
		names := tfplan.Scalars([]any{state["name"], state["key"], state["priority"]})
		isNew := tfplan.CountIn(inRequest, names) > 0 && tfplan.CountIn(known, names) == 0
		isPart := slices.ContainsFunc(tfplan.Strings(state), func(text string) bool { return path.Base(text) == path.Base(write.Name) })
		if target == "" && address != own && isNew && isPart && !e.isWhole(address) {
			return address
		}
	}
	return ""
}

// isWhole reports whether the resource at an address is one in the API too, which a client made by itself.
func (e *Explainer) isWhole(address string) bool {
	return slices.ContainsFunc(e.own(address), func(r journal.Resource) bool { return r.Action == journal.Created && !r.Indirect })
}

// fromPolicies explains a diff of an IAM resource that another one overlaps with.
func (e *Explainer) fromPolicies(diff tfplan.Diff) (Explanation, bool) {
	own, isIAM := e.grantAt(diff.Address)
	if !isIAM {
		return Explanation{}, false
	}
	for _, address := range slices.Sorted(maps.Keys(e.Plan.Planned)) {
		other, isIAM := e.grantAt(address)
		if !isIAM || address == diff.Address || !own.overlaps(other) {
			continue
		}
		explanation := Because(Fight, address+" writes the same part of the IAM policy. Each undoes the other.")
		explanation.Other = address
		for i, entry := range e.Journal {
			isOnIt := slices.ContainsFunc(own.target, func(name string) bool { return strings.Contains(entry.URL, path.Base(name)) })
			if strings.HasSuffix(entry.Method, ".setIamPolicy") && isOnIt {
				explanation.Request = requestOf(&e.Journal[i])
			}
		}
		return explanation, true
	}
	return Explanation{}, false
}

// A grant is a resource such as google_project_iam_member.
type grant struct {
	kind       string // google_project
	extent     string // policy, binding or member
	attributes map[string]any
	target     []string // the values that name what the policy is on
}

var grantOwnAttributes = []string{"id", "etag", "role", "member", "members", "condition", "policy_data", "timeouts"}

func (e *Explainer) grantAt(address string) (grant, bool) {
	kind, extent, _ := strings.Cut(tfplan.TypeOf(address), "_iam_")
	g := grant{kind: kind, extent: extent, attributes: e.Plan.Planned[address]}
	for _, name := range slices.Sorted(maps.Keys(g.attributes)) {
		if !slices.Contains(grantOwnAttributes, name) {
			g.target = append(g.target, tfplan.Strings(g.attributes[name])...)
		}
	}
	return g, slices.Contains([]string{"policy", "binding", "member"}, extent)
}

// overlaps reports whether one of two grants sets a whole that the other is a part of.
func (g grant) overlaps(other grant) bool {
	for name, value := range g.attributes {
		mine, _ := value.(string)
		theirs, _ := other.attributes[name].(string)
		if !slices.Contains(grantOwnAttributes, name) && mine != "" && theirs != "" && !isSameText(mine, theirs) {
			return false
		}
	}
	extents := []string{g.extent, other.extent}
	isSameRole := g.attributes["role"] == other.attributes["role"] &&
		slices.Equal(tfplan.Strings(g.attributes["condition"]), tfplan.Strings(other.attributes["condition"]))
	return g.kind == other.kind && (slices.Contains(extents, "policy") || slices.Contains(extents, "binding") && isSameRole)
}
