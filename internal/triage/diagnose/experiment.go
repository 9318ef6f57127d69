package diagnose

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// An experiment is a run from empty state with some mutations off. A control run has none off.
type experiment struct {
	plans    map[int]*tfplan.Plan    // by command
	journals map[int][]journal.Entry // up to the end of each plan; only a control run has them
	failure  *tfcli.Error            // which ended it early
}

// An outcome is what became of one diff in an experiment.
type outcome int

const (
	inconclusive outcome = iota // the run failed, or did not make the resource
	untried                     // no runs were left
	stayed
	altered // the attribute differs still, with other values
	gone
)

// try reports what becomes of a diff with a group of mutations off. Diffs that try the same group share one run.
func (c *checker) try(ctx context.Context, f *finding, group []candidate) (outcome, error) {
	if c.experiments[key(group)] == nil {
		if len(c.experiments) >= c.ProofRuns {
			return untried, nil
		}
		if err := c.addExperiment(ctx, group); err != nil {
			return inconclusive, err
		}
	}
	return c.experiments[key(group)].outcome(f), nil
}

// addExperiment makes a run with a group of mutations off.
// Of the first run's plans, it repeats only those that showed a diff which one of the group may explain.
func (c *checker) addExperiment(ctx context.Context, group []candidate) (err error) {
	if len(c.experiments) == 0 {
		c.targets, err = c.narrow(ctx)
		if err != nil {
			return err
		}
	}
	off, wanted := idsOf(group), map[int]bool{}
	for _, f := range c.findings {
		if !f.Cause.isConfirmed() && tfplan.CountIn(off, idsOf(f.candidates)) > 0 {
			wanted[f.command] = true
		}
	}
	what := group[0].mutation
	if len(group) > 1 {
		what = report.Count(len(group), "mutation")
	}
	c.progressf("Proof run %d of at most %d: again from empty state, without %s", len(c.experiments)+1, c.ProofRuns, what)
	e, err := c.runExperiment(ctx, off, c.targets, wanted)
	failure, terraformFailed := errors.AsType[*tfcli.Error](err)
	if err != nil && !terraformFailed {
		return err
	}
	e.failure = failure
	c.experiments[key(group)] = e
	return nil
}

// runExperiment repeats the first run's applies on a new emulator with some mutations off, and the plans whose commands are wanted.
// If there are targets, it is limited to those. Beside an error, it returns the plans that it had made.
func (c *checker) runExperiment(ctx context.Context, off, targets []string, wanted map[int]bool) (*experiment, error) {
	e := &experiment{plans: map[int]*tfplan.Plan{}, journals: map[int][]journal.Entry{}}
	cloud, err := startCloud(ctx, &c.Options, c.clientDir, off...)
	if err != nil {
		return e, &tfcli.Error{Command: "seeding", Output: err.Error()} // a seed may rely on a mutation
	}
	defer cloud.close()
	c.proof = &proof{cloud, targets, slices.Clone(c.assumed), c.parts}
	for _, write := range c.cleared {
		_ = cloud.admin.Write(ctx, write) // the apply shows it if a name is still taken
	}
	c.proof.makeStandIns(ctx)
	if err := c.restart(ctx, cloud); err != nil {
		return e, err
	}

	for i, cmd := range c.commands {
		if len(e.plans) == len(wanted) {
			break
		}
		var planned *tfplan.Plan
		switch {
		case cmd.verb == apply && !cmd.refused:
			err = c.applyInProof(ctx, c.main, cmd.vars)
		case cmd.verb == plan && wanted[i]:
			planned, err = c.main.workspace.Plan(ctx, cmd.vars, targets...)
		case cmd.verb == planImport && wanted[i]:
			planned, err = c.importAgain(ctx, cmd)
		}
		if err != nil {
			return e, err
		}
		if planned == nil {
			continue
		}
		c.secrets.add(planned.Secrets...)
		if len(off) == 0 {
			if err := cloud.read(ctx); err != nil {
				return e, err
			}
		}
		e.plans[i], e.journals[i] = planned, cloud.entries
	}
	return e, nil
}

// importAgain repeats an import with the ids of this run, since a name may be random.
func (c *checker) importAgain(ctx context.Context, cmd *command) (*tfplan.Plan, error) {
	current, err := c.main.workspace.Plan(ctx, cmd.vars)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(current.IDs, func(address, _ string) bool { return cmd.imported[address] == "" })
	return c.main.workspace.PlanImport(ctx, cmd.vars, current.IDs)
}

func (e *experiment) outcome(f *finding) outcome {
	planned := e.plans[f.command]
	if planned == nil {
		return inconclusive
	}
	if _, exists := planned.Resources[f.Address]; !exists && !strings.HasPrefix(f.Address, tfplan.OutputPrefix) {
		return inconclusive
	}
	result := gone
	for _, diff := range planned.Diffs {
		switch {
		case diff.Address != f.Address:
		case diff.String() == f.String():
			return stayed
		case covers(diff.Attribute, f.Attribute) || covers(f.Attribute, diff.Attribute):
			result = altered
		}
	}
	return result
}

// covers reports whether one attribute is another or holds it. The empty one is the whole resource.
func covers(outer, inner string) bool { return outer == "" || strings.HasPrefix(inner+".", outer+".") }

func (e *experiment) whyInconclusive() string {
	if e.failure == nil {
		return "did not make the resource."
	}
	headline, _, _ := strings.Cut(e.failure.Output, "\n\n")
	return "failed. " + tfcli.OneLine(headline)
}
