package diagnose

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

// addResourceLimits adds the limits that are about one resource each: which are only stored as sent, and the doubts.
func (c *checker) addResourceLimits(result *Result) {
	c.noteRemoteUnlisted(result.Limits.Unlisted)
	explainer := explain.New(explain.Run{Plan: &tfplan.Plan{}, Journal: c.cloud.entries})
	for i, cmd := range c.commands {
		if cmd.verb == plan && cmd.plan != nil {
			explainer = c.explainerOf(i)
		}
	}
	result.Limits.Doubts = doubtsIn(explainer, c.cloud.entries)
	if len(result.Limits.GenericKinds) == 0 {
		return
	}
	for _, address := range result.Checked {
		if isGoogle(address) && explainer.IsGeneric(address) {
			result.Limits.Generic = append(result.Limits.Generic, address)
		}
	}
}

// doubtsIn returns the doubts about what the provider wrote, sorted and each once. It never returns nil.
func doubtsIn(explainer *explain.Explainer, entries []journal.Entry) []Doubt {
	doubts := []Doubt{}
	for _, entry := range entries {
		for _, resource := range entry.Resources {
			for _, doubt := range resource.Doubts {
				address, attribute := explainer.AttributeOf(resource.Name, doubt.Field)
				// The configuration has no say in a seed, nor in what the server makes beside its resources.
				if entry.HTTPMethod != journal.Direct && (address != "" || !resource.Indirect) {
					doubts = append(doubts, Doubt{Address: address, Attribute: attribute, Kind: resource.Kind, Field: doubt.Field, Why: doubt.Why})
				}
			}
		}
	}
	slices.SortFunc(doubts, func(a, b Doubt) int {
		return cmp.Or(cmp.Compare(a.Address, b.Address), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Field, b.Field), cmp.Compare(a.Why, b.Why))
	})
	return slices.Compact(doubts)
}
