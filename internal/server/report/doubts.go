package report

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
)

// DoubtsTitle heads a list of doubts.
const DoubtsTitle = "Google may treat these fields in a way that gcpsim does not model:"

// A Doubt is a behaviour that a source hints at for a field of a kind, and that gcpsim does not model.
// It holds nothing that a client sent, and so no secret.
type Doubt struct {
	Kind  string `json:"kind"`
	Field string `json:"field"`
	Why   string `json:"why"`
}

// Doubts returns the doubts about what clients wrote, sorted and each once. Seeds do not count. It never returns nil.
func Doubts(entries []journal.Entry) []Doubt {
	doubts := []Doubt{}
	for _, entry := range entries {
		if entry.HTTPMethod == journal.Direct {
			continue
		}
		for _, resource := range entry.Resources {
			for _, doubt := range resource.Doubts {
				doubts = append(doubts, Doubt{Kind: resource.Kind, Field: doubt.Field, Why: doubt.Why})
			}
		}
	}
	slices.SortFunc(doubts, func(a, b Doubt) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Field, b.Field), cmp.Compare(a.Why, b.Why))
	})
	return slices.Compact(doubts)
}

// describeDoubts returns a line for each doubt.
func describeDoubts(doubts []Doubt) []string {
	var lines []string
	for _, doubt := range doubts {
		lines = append(lines, doubt.Field+" in "+doubt.Kind+": "+doubt.Why)
	}
	return lines
}
