package diagnose

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

// A command is one call of Terraform. A proof repeats the commands of the first run.
type command struct {
	verb    verb
	vars    tfvars.Vars
	refused bool // an apply that failed, after which the check went on
	lacking bool // an apply that failed on a call that gcpsim does not implement

	imported map[string]string // the ids that an import was given, by address
	plan     *tfplan.Plan      // what a plan gave
	journal  []journal.Entry   // all entries up to the command's end

	explainer *explain.Explainer // of the plan; made when needed
}

type verb int

const (
	apply verb = iota
	plan
	planImport // a plan that imports every resource of the latest plan into empty state
)

// A finding is a diff, and the command whose plan showed it first.
type finding struct {
	Diff
	command    int
	candidates []candidate
	explained  bool // the search for its cause has ended
}

// observe makes the first run, and notes its commands and what they showed.
func (c *checker) observe(ctx context.Context) error {
	if err := c.applyAndPlan(ctx, AfterApply, c.main.vars); err != nil {
		return err
	}
	if len(c.ThenVars) > 0 {
		if c.unchecked != nil || slices.ContainsFunc(c.commands, func(cmd *command) bool { return cmd.refused }) {
			c.leaveOut("The update step was left out, because an apply before it failed.")
		} else {
			vars := tfvars.Vars{}
			maps.Copy(vars, c.main.vars)
			maps.Copy(vars, c.ThenVars)
			if err := c.applyAndPlan(ctx, AfterUpdate, vars); err != nil {
				return err
			}
		}
	}
	if c.Import {
		return c.observeImport(ctx)
	}
	return nil
}

// leaveOut notes a part of the check that was not made, so that the verdict is only about the rest.
func (c *checker) leaveOut(note string) {
	c.notes, c.partial = append(c.notes, note), true
}

// applyAndPlan applies and plans, and does both once more if the plan is not empty.
func (c *checker) applyAndPlan(ctx context.Context, step Step, vars tfvars.Vars) error {
	first, err := c.firstPlan(ctx, step, vars)
	if err != nil || first == nil {
		return err
	}
	findings := c.addFindings(step, first.Diffs)
	if findings == nil || c.firstPlanOnly {
		return nil
	}
	return c.applyAgain(ctx, step, vars, first, findings)
}

// firstPlan makes a step's first apply, and returns the plan after it. It returns none if the step ends with that apply.
func (c *checker) firstPlan(ctx context.Context, step Step, vars tfvars.Vars) (*tfplan.Plan, error) {
	var err error
	switch {
	case step == AfterUpdate:
		c.progressf("%s", applying[step])
		err = c.record(ctx, &command{verb: apply, vars: vars}, c.applyUpdate(ctx, vars))
	case c.earlier != nil:
		err = c.upgrade(ctx)
	case c.main.modules.HasImports():
		return c.importAndPlan(ctx)
	default:
		return c.makeAndPlan(ctx, nil)
	}
	if err != nil {
		return nil, err
	}
	return c.plan(ctx, "Planning", vars)
}

// makeAndPlan makes the first apply from empty state, of a plan if one is given, and plans what it has made.
func (c *checker) makeAndPlan(ctx context.Context, planned *tfplan.Plan) (*tfplan.Plan, error) {
	c.progressf("%s", applying[AfterApply])
	err := c.record(ctx, &command{verb: apply, vars: c.main.vars}, c.applyFromEmpty(ctx, c.main, planned))
	if err != nil {
		return c.planTheRest(ctx, err)
	}
	return c.plan(ctx, "Planning", c.main.vars)
}

// importAndPlan is [checker.firstPlan] for import blocks. It plans them first,
// since an apply would carry out what an import plans, even a replacement, and so hide it.
func (c *checker) importAndPlan(ctx context.Context) (*tfplan.Plan, error) {
	c.progressf("Planning the import blocks")
	cmd := &command{verb: plan, vars: c.main.vars}
	planImports := func() (err error) {
		cmd.plan, err = c.main.workspace.Plan(ctx, cmd.vars)
		return err
	}
	err := c.persist(ctx, planImports, func(a attempt) (bool, error) { return c.unblock(ctx, c.main, a) })
	if err == nil {
		found, err := c.replaceStandIns(ctx, c.main, cmd.plan)
		if err != nil {
			return nil, err
		}
		if found {
			return c.importAndPlan(ctx)
		}
	}
	if err := c.record(ctx, cmd, err); err != nil {
		return nil, err
	}
	c.importedStandIns = c.standInsImportedBy(cmd.plan)
	pending := slices.DeleteFunc(slices.Clone(cmd.plan.Diffs), func(d tfplan.Diff) bool {
		return !slices.Contains(cmd.plan.Imports, d.Address) || slices.Contains(c.importedStandIns, d.Address)
	})
	if len(pending) == 0 {
		return c.makeAndPlan(ctx, cmd.plan)
	}

	c.addFindings(AfterImport, pending)
	if err := c.applyPlan(ctx, applying[AfterApply], cmd.vars, cmd.plan, pending); err != nil {
		return nil, err
	}
	if !c.latest().refused {
		return c.plan(ctx, "Planning", cmd.vars)
	}
	c.leaveOut("The first apply failed, so only the imported resources were checked.")
	for _, f := range c.findings {
		f.Perpetual = f.ApplyError != ""
	}
	return nil, nil //nolint:nilnil // the step ends here
}

// applyAgain applies the plan that showed some findings, and marks those that the next plan still has.
func (c *checker) applyAgain(ctx context.Context, step Step, vars tfvars.Vars, first *tfplan.Plan, findings []*finding) error {
	err := c.applyPlan(ctx, "The plan is not empty: applying it", vars, first, first.Diffs)
	if c.latest().lacking {
		c.latest().refused = true
		c.leaveOut("The plan could not be applied, since gcpsim lacks a call. Whether its diffs are perpetual is not known.")
		for _, f := range findings {
			f.NotReapplied = !f.Perpetual
		}
		return nil
	}
	if err != nil {
		return err
	}
	second, err := c.plan(ctx, "Planning again", vars)
	if err != nil {
		return err
	}
	for _, f := range c.addFindings(step, second.Diffs) {
		f.Perpetual = true
	}
	return nil
}

var applying = map[Step]string{AfterApply: "Applying", AfterUpdate: "Applying the update"}

// applyPlan applies a plan that has some diffs. If Google would refuse to carry out
// one of them, no apply can end it, so that is a perpetual diff and not an error.
func (c *checker) applyPlan(ctx context.Context, doing string, vars tfvars.Vars, planned *tfplan.Plan, diffs []tfplan.Diff) error {
	c.progressf("%s", doing)
	seen := len(c.cloud.entries)
	cmd := &command{verb: apply, vars: vars}
	err := c.record(ctx, cmd, c.main.workspace.ApplyPlan(ctx, planned))
	failure, ok := errors.AsType[*tfcli.Error](err)
	if !ok || diffs == nil {
		return err
	}
	if c.failsAsExpected(failure) {
		return nil
	}
	// A call that gcpsim does not implement is no sign that Google would refuse the apply.
	cmd.lacking = len(notImplemented(cmd.journal[seen:])) > 0 && strings.Contains(tfcli.OneLine(failure.Output), "does not implement")
	diagnostics := diagnosticsIn(failure.Output)
	for _, f := range c.findings {
		hasFailed := slices.ContainsFunc(diagnostics, func(d diagnostic) bool { return d.address == f.Address })
		if !cmd.lacking && slices.ContainsFunc(diffs, f.is) && hasFailed {
			f.ApplyError, cmd.refused = failure.Output, true
		}
	}
	if !cmd.refused {
		return err
	}
	return nil
}

func (c *checker) plan(ctx context.Context, doing string, vars tfvars.Vars) (*tfplan.Plan, error) {
	c.progressf("%s", doing)
	planned, err := c.main.workspace.Plan(ctx, vars)
	return planned, c.record(ctx, &command{verb: plan, vars: vars, plan: planned}, err)
}

// record adds a command that has ended, with or without an error, which it returns.
func (c *checker) record(ctx context.Context, cmd *command, failure error) error {
	if err := c.readJournal(ctx, failure != nil); err != nil {
		return errors.Join(failure, err)
	}
	cmd.journal = c.cloud.entries
	c.commands = append(c.commands, cmd)
	if cmd.plan != nil {
		c.noteSecretsOf(cmd.plan)
	}
	return failure
}

func (c *checker) latest() *command { return c.commands[len(c.commands)-1] }

// latestPlan returns the last command that planned from the workspace's own state. A check always makes one.
func (c *checker) latestPlan() *command {
	for _, cmd := range slices.Backward(c.commands) {
		if cmd.verb == plan {
			return cmd
		}
	}
	return nil
}

// addFindings records the diffs of the latest command, and returns their findings. A diff that shows in several
// steps has one finding: that of the first step in which it was perpetual, or else of the last step that applied it.
func (c *checker) addFindings(step Step, diffs []tfplan.Diff) (findings []*finding) {
	for _, diff := range c.withoutUnchecked(diffs) {
		i := slices.IndexFunc(c.findings, func(f *finding) bool { return f.is(diff) })
		switch {
		case i < 0:
			i = len(c.findings)
			c.findings = append(c.findings, c.newFinding(step, diff))
			c.announce(c.findings[i], "Diff")
		case !c.findings[i].Perpetual && step != c.findings[i].Step && step != AfterImport:
			c.findings[i] = c.newFinding(step, diff)
		}
		findings = append(findings, c.findings[i])
	}
	return findings
}

func (f *finding) is(diff tfplan.Diff) bool {
	return f.Address == diff.Address && f.Attribute == diff.Attribute
}
