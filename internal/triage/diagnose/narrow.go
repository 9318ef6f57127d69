package diagnose

import (
	"context"
	"slices"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

// minSpared is how many resources a narrowed run must leave out. A control run takes about as long as that many add to a run.
const minSpared = 50

// narrow returns the resources to which experiments can be limited, as with -target, or nil if they need the whole configuration.
//
// Terraform's dependencies are not all there are: a resource may name another literally, or change it on the server.
// So a control run, with no mutation off, must first show that the targets do without the rest what they did in the first run.
func (c *checker) narrow(ctx context.Context) ([]string, error) {
	if c.setup != nil || c.earlier != nil { // each run applies these in full, and the control run would too
		return nil, nil
	}
	findings := c.findingsOnTrial()
	var targets []string
	wanted := map[int]bool{}
	for _, f := range findings {
		if c.commands[f.command].verb == planImport {
			return nil, nil
		}
		targets = append(targets, c.addressesBehind(f)...)
		wanted[f.command] = true
	}
	slices.Sort(targets)
	targets = slices.Compact(targets)
	holdsSecret := func(address string) bool { return c.secrets.hideAddress(address) != address }
	if slices.ContainsFunc(targets, holdsSecret) { // any user can read a command line
		return nil, nil
	}
	needed, err := c.countNeeded(targets)
	spared := len(c.checked()) - needed
	if err != nil || spared < max(needed, minSpared) {
		return nil, err
	}

	c.progressf("Control run: again from empty state, with only the %s that the diffs need", report.Count(needed, "resource"))
	// The provider may wait for minutes for a resource that was left out.
	limited, cancel := context.WithTimeout(ctx, c.firstRunTime)
	defer cancel()
	control, err := c.runExperiment(limited, nil, targets, wanted)
	differs := func(f *finding) bool { return !c.reproduces(control, f) }
	if err != nil || slices.ContainsFunc(findings, differs) {
		c.progressf("The control run is unlike the first, so each proof applies all resources")
		return nil, ctx.Err()
	}
	return targets, nil
}

// findingsOnTrial returns those of which an experiment can tell something: the undecided
// ones and those that follow from others, in each plan that has a diff with a candidate.
func (c *checker) findingsOnTrial() []*finding {
	isRepeated := map[int]bool{}
	for _, f := range c.findings {
		if f.candidates != nil {
			isRepeated[f.command] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(c.findings), func(f *finding) bool {
		return !isRepeated[f.command] || f.isDecided() && f.Reason != explain.Follows
	})
}

// countNeeded returns how many resources Terraform applies for some targets.
func (c *checker) countNeeded(targets []string) (int, error) {
	dependencies, err := c.main.workspace.Dependencies()
	isDependency := map[string]bool{}
	for _, target := range targets {
		for _, declared := range dependencies[tfplan.Declared(target)] {
			isDependency[declared] = true
		}
	}
	needed := 0
	for _, address := range c.checked() {
		if slices.Contains(targets, address) || isDependency[tfplan.Declared(address)] {
			needed++
		}
	}
	return needed, err
}

// reproduces reports whether a control run has a finding's very diff, after the same writes to its resource.
// A write that is missing came from a resource that was left out, which may be a second cause of the diff.
func (c *checker) reproduces(control *experiment, f *finding) bool {
	if control.outcome(f) != stayed {
		return false
	}
	explainer := explain.New(explain.Run{Plan: control.plans[f.command], Journal: control.journals[f.command]})
	addresses := c.addressesBehind(f)
	return slices.Equal(writesIn(explainer.History(addresses...)), writesIn(c.explainerOf(f.command).History(addresses...)))
}

// writesIn describes the writes in a history, without what may differ between runs: their order and the resources' names.
func writesIn(history []journal.Resource) (writes []string) {
	for _, resource := range history {
		if resource.Action != journal.Read {
			writes = append(writes, resource.Kind+" "+string(resource.Action))
		}
	}
	slices.Sort(writes)
	return writes
}
