package diagnose

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

func TestOnlyWhatAReplacedResourceHeldGoesWithIt(t *testing.T) {
	before := &tfplan.Plan{IDs: map[string]string{
		"cluster.c": "clusters/c", "pool.held": "clusters/c/nodePools/p", "pool.other": "clusters/c2/nodePools/p",
	}}
	cluster := &finding{Diff: Diff{Diff: tfplan.Diff{Address: "cluster.c"}, ForcesReplacement: true}}
	c := &checker{commands: []*command{{verb: plan, plan: before}, {verb: apply}, {verb: plan}}, findings: []*finding{cluster}}
	for address, want := range map[string]*finding{"pool.held": cluster, "pool.other": nil, "pool.new": nil} {
		if got := c.replacedHolderOf(address); got != want {
			t.Errorf("%s: got %v", address, got)
		}
	}
	cluster.ApplyError = "refused"
	if c.replacedHolderOf("pool.held") != nil {
		t.Error("a pool goes with a cluster that could not be replaced")
	}
}
