package diagnose

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

func TestAControlRunMustHaveTheDiffAndTheWrites(t *testing.T) {
	diff := tfplan.Diff{Address: "a.b", Attribute: "size", Action: tfplan.Update, Before: "2", After: "1"}
	other := diff
	other.Before = "3"
	planOf := func(diffs ...tfplan.Diff) *tfplan.Plan {
		return &tfplan.Plan{Diffs: diffs, Resources: map[string]map[string]any{"a.b": {"id": "clusters/c"}}}
	}
	entry := func(name string, action journal.Action) journal.Entry {
		return journal.Entry{Resources: []journal.Resource{{Name: "container/" + name, Kind: "k", Action: action}}}
	}
	var (
		made      = entry("clusters/c", journal.Created)
		read      = entry("clusters/c", journal.Read)
		pool      = entry("clusters/c/nodePools/p", journal.Created)
		unrelated = entry("clusters/d", journal.Created)
	)
	type entries = []journal.Entry
	for name, test := range map[string]struct {
		first entries
		plan  *tfplan.Plan
		want  bool
	}{
		"the same":                {entries{made, read, unrelated}, planOf(diff), true},
		"no diff":                 {entries{made}, planOf(), false},
		"another value":           {entries{made}, planOf(other), false},
		"a write by what is gone": {entries{made, pool}, planOf(diff), false},
	} {
		c := &checker{main: &configuration{}, commands: []*command{{verb: plan, plan: planOf(diff), journal: test.first}}}
		control := &experiment{plans: map[int]*tfplan.Plan{0: test.plan}, journals: map[int]entries{0: {made}}}
		if got := c.reproduces(control, &finding{Diff: Diff{Diff: diff}}); got != test.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
