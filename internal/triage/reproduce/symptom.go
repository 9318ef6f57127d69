package reproduce

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/plantext"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// A symptom is a change that the report's plan shows.
type symptom struct {
	change

	resource *plantext.Resource
}

// symptomsIn returns what a report complains of. Where it shows a resource in several plans, the last
// counts, and of a block's instances, the first. Outputs count only if no resource changes.
func symptomsIn(plan []plantext.Resource) (symptoms []symptom) {
	var resources []*plantext.Resource
	for i := range plan {
		r := &plan[i]
		isChange := r.Action == tfplan.Update || r.Action == tfplan.Replace || tfplan.IsOutput(r.Address)
		if r.Drift || !isChange || len(symptomsOf(r)) == 0 {
			continue
		}
		j := slices.IndexFunc(resources, func(other *plantext.Resource) bool { return localName(other.Address) == localName(r.Address) })
		switch {
		case j < 0:
			resources = append(resources, r)
		case resources[j].Address == r.Address && !symptomsOf(r)[0].isWhole():
			resources[j] = r
		}
	}
	for _, r := range resources {
		symptoms = append(symptoms, symptomsOf(r)...)
	}
	symptoms = preferring(symptoms, func(s symptom) bool { return !tfplan.IsOutput(s.Address) })
	symptoms = preferring(symptoms, func(s symptom) bool { return !s.isWhole() })
	symptoms = preferring(symptoms, func(s symptom) bool { return strings.HasPrefix(tfplan.TypeOf(s.Address), "google_") })
	return preferring(symptoms, func(s symptom) bool { return !tfplan.Holds(s.After, tfplan.Unknown) || len(s.lost()) == 0 })
}

func symptomsOf(r *plantext.Resource) (symptoms []symptom) {
	forces := func(diff tfplan.Diff) bool {
		return slices.ContainsFunc(r.Forces, func(attribute string) bool {
			return newChange(diff).overlaps(changeAt(attribute))
		})
	}
	for _, c := range leading(r.Diffs(), forces) {
		symptoms = append(symptoms, symptom{c, r})
	}
	return symptoms
}

// localName returns an address without its modules and keys.
func localName(address string) string {
	steps := strings.Split(tfplan.Declared(address), ".")
	return strings.Join(steps[max(0, len(steps)-2):], ".")
}

// addressesIn returns the resources of a plan that may be the reported one, the likeliest first.
// People rename things when they cut a configuration down, so only the type must be the same.
func (s symptom) addressesIn(plan *tfplan.Plan) []string {
	if tfplan.IsOutput(s.Address) {
		return []string{s.Address}
	}
	addresses := slices.DeleteFunc(slices.Sorted(maps.Keys(plan.Planned)), func(address string) bool {
		return tfplan.TypeOf(address) != tfplan.TypeOf(s.Address)
	})
	addresses = preferring(addresses, func(address string) bool { return localName(address) == localName(s.Address) })
	slices.SortStableFunc(addresses, func(a, b string) int {
		return resemblance(s.resource.After, plan.Planned[b]) - resemblance(s.resource.After, plan.Planned[a])
	})
	return addresses
}

// resemblance counts the facts that two values share.
func resemblance(a, b any) int {
	facts := factsIn("", a)
	return len(facts) - len(without(facts, factsIn("", b)))
}

// showsIn reports whether a plan, which may be nil, has the symptom.
func (s symptom) showsIn(plan *tfplan.Plan) bool {
	if plan == nil {
		return false
	}
	planned := leading(plan.Diffs, plan.Forces)
	return slices.ContainsFunc(s.addressesIn(plan), func(address string) bool {
		return s.change.showsIn(slices.DeleteFunc(slices.Clone(planned), func(c change) bool { return c.Address != address }))
	})
}

// isWantedBy reports whether the configuration behind a plan has the symptom's "after" already.
func (s symptom) isWantedBy(plan *tfplan.Plan) bool {
	return slices.ContainsFunc(s.addressesIn(plan), func(address string) bool {
		wanted := factsIn(s.steps[0], plan.Planned[address][s.steps[0]])
		hasLost := len(s.gained()) == 0 && len(s.lost()) > 0 && len(without(s.lost(), wanted)) == 0
		return among(s.gained(), wanted, isSameOrLinked) && !hasLost
	})
}

// isSameOrLinked takes a link for the same as the name at its end, since the provider keeps either.
func isSameOrLinked(a, b fact) bool {
	return alike(a, b) || a.path == b.path && path.Base(a.text) == path.Base(b.text)
}

// isAbout reports whether a change in a plan is at the symptom's place.
func (s symptom) isAbout(plan *tfplan.Plan, c change) bool {
	return s.overlaps(c) && slices.Contains(s.addressesIn(plan), c.Address)
}

// missingFrom returns the symptoms that a plan does not have.
func missingFrom(plan *tfplan.Plan, symptoms []symptom) []symptom {
	return slices.DeleteFunc(slices.Clone(symptoms), func(s symptom) bool { return s.showsIn(plan) })
}

// unreportedIn returns the changes of a plan that the report does not have, and that follow from no other resource.
func unreportedIn(plan *tfplan.Plan, symptoms []symptom) []change {
	return slices.DeleteFunc(leading(plan.Diffs, plan.Forces), func(c change) bool {
		var lost, gained []fact
		isReported := false
		for _, s := range symptoms {
			if s.isAbout(plan, c) && s.isWhole() {
				return true
			}
			if s.isAbout(plan, c) {
				isReported = true
				lost, gained = append(lost, s.lost()...), append(gained, s.gained()...)
			}
		}
		isReported = isReported && among(c.lost(), lost, isAtOrIn) && among(c.gained(), gained, isAtOrIn)
		return isReported || tfplan.IsOutput(c.Address) || tfplan.Holds(c.After, tfplan.Unknown)
	})
}

// isAtOrIn reports whether a fact is at another's path, or in the block that the other stands for. A plan may not show all of a block.
func isAtOrIn(f, other fact) bool { return strings.HasPrefix(f.path+".", other.path+".") }
