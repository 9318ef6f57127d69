package diagnose

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// unblock removes an obstacle to a configuration's first apply, and reports whether it found one.
// It tries the remedies that cost the verdict least first.
func (c *checker) unblock(ctx context.Context, config *configuration, failed attempt) (bool, error) {
	recovered, err := c.recoverFromCrash(ctx, config, failed)
	if recovered || err != nil {
		return recovered, err
	}
	if c.Assume && c.clearTheWay(ctx, failed) {
		return true, nil
	}
	planned, planFailure := c.planAsFarAsPossible(ctx, config)
	if c.assume(ctx, config, failed, planned) {
		return true, nil
	}
	found, err := c.replaceStandIns(ctx, config, planned)
	if found || err != nil {
		return found, err
	}
	output := failed.failure.Output
	if planFailure != nil {
		output = planFailure.Output
	}
	obstacles := config.obstaclesIn(output, planned != nil, planFailure != nil)
	mayLeaveOut := c.Assume && config != c.earlier // the upgrade's plan would meet the same obstacles
	switch {
	case len(obstacles) == 0 && mayLeaveOut && planFailure != nil && planned != nil:
		return c.leaveOutImports(config, planned, output)
	case len(obstacles) == 0:
		return false, nil
	case planFailure != nil && planned != nil && c.applyAhead(ctx, config, planned):
		return true, nil
	case !mayLeaveOut:
		return false, nil
	}
	return c.leaveOutObstacles(ctx, config, obstacles, output)
}

// planAsFarAsPossible returns no plan if the configuration is invalid.
func (c *checker) planAsFarAsPossible(ctx context.Context, config *configuration) (*tfplan.Plan, *tfcli.Error) {
	planned, err := config.workspace.PlanAsFarAsPossible(ctx, config.vars)
	if planned != nil {
		c.noteSecretsOf(planned)
	}
	failure, _ := errors.AsType[*tfcli.Error](err) // any other error comes back with the next command
	return planned, failure
}

// isCondition matches the summary of an error that the configuration's author has asked for.
var isCondition = regexp.MustCompile(`condition failed|^Invalid value for variable`)

// obstaclesIn returns the places of the errors that the real project may well not have, since they come from what gcpsim
// lacks, from what it has made up, or from starting with empty state. It returns none if the configuration has a mistake.
func (config *configuration) obstaclesIn(output string, isValid, isOfPlan bool) (places []module.Place) {
	madeUp, fromData, fromResource := config.modules.StandInTaint(), config.modules.DataTaint(), config.modules.ResourceTaint()
	for _, d := range diagnosticsIn(output) {
		isOwn := d.address == "" && !isCondition.MatchString(d.summary)
		switch {
		case d.File == "" && isOfPlan && config.modules.HasImports(): // see [checker.leaveOutImports]
		case isGoogle(d.address) && !isOfPlan: // it is unchecked, and nothing has to make way for it
		case d.File == "":
			return nil
		case madeUp.At(d.File, d.Line),
			isValid && fromData.At(d.File, d.Line),
			isValid && isOwn && fromResource.At(d.File, d.Line),
			isValid && d.address != "" && !isGoogle(d.address):
			places = append(places, d.Place)
		default:
			return nil
		}
	}
	return places
}

// A part is some resources of a configuration that were applied ahead of the rest.
type part struct {
	config  *configuration
	targets []string
}

const aheadNote = "The configuration cannot be planned from empty state, so a part of it was applied first, as with -target."

// applyAhead applies what a failed plan would create, and reports whether any of that was new. That helps where
// a count or a for_each is not known until the apply, and where a data source reads what the configuration makes.
func (c *checker) applyAhead(ctx context.Context, config *configuration, planned *tfplan.Plan) bool {
	var targets []string
	isNew := false
	for _, diff := range planned.Diffs {
		if diff.Action == tfplan.Create && !strings.HasPrefix(diff.Address, tfplan.OutputPrefix) {
			targets = append(targets, diff.Address)
			wasTried := func(p part) bool { return p.config == config && slices.Contains(p.targets, diff.Address) }
			isNew = isNew || !slices.ContainsFunc(c.parts, wasTried)
		}
	}
	if !isNew {
		return false
	}
	c.progressf("The plan failed: applying %s ahead of the rest", report.Count(len(targets), "resource"))
	c.parts = append(c.parts, part{config, targets})
	c.notes = appendNew(c.notes, aheadNote)
	applyPart := func() error { return config.workspace.Apply(ctx, config.vars, targets...) }
	assume := func(a attempt) (bool, error) { return c.assume(ctx, config, a, planned), nil }
	_ = c.persist(ctx, applyPart, assume) // what fails here fails again in the whole
	return true
}

// leaveOutObstacles takes out what stands at some places, with the errors there as the reasons.
func (c *checker) leaveOutObstacles(ctx context.Context, config *configuration, places []module.Place, output string) (bool, error) {
	reasons := map[module.Place]string{}
	var notes []string
	for _, d := range diagnosticsIn(config.withhold(ctx, output)) {
		if !slices.Contains(places, d.Place) {
			continue
		}
		summary := strings.TrimSpace(d.summary)
		reasons[d.Place] = fmt.Sprintf("fails at %s:%d: %s", d.File, d.Line, summary)
		if d.address == "" { // it may be a local value or a condition, which no other list has
			notes = appendNew(notes, fmt.Sprintf("What stands at %s:%d was left out, since it fails: %s", d.File, d.Line, summary))
		}
	}
	found, err := c.leaveOutAt(config, reasons)
	if !found || err != nil {
		return false, err
	}
	c.progressf("Left out what fails at %s: trying again", report.Count(len(reasons), "place"))
	slices.Sort(notes)
	c.notes, c.partial = append(c.notes, notes...), true
	return true, nil
}

// leaveOutImports takes out the import blocks that a plan has not carried out, if all its errors are without a place, as
// those of an import are. What no stand-in can be made for, such as a member of an IAM policy, is then created.
func (c *checker) leaveOutImports(config *configuration, planned *tfplan.Plan, output string) (bool, error) {
	if slices.ContainsFunc(diagnosticsIn(output), func(d diagnostic) bool { return d.File != "" }) {
		return false, nil
	}
	reasons := map[module.Place]string{}
	var notes []string
	for place, target := range config.modules.Imports() {
		if !slices.ContainsFunc(planned.Imports, func(address string) bool { return tfplan.Declared(address) == target }) {
			reasons[place] = "its import fails"
			notes = append(notes, fmt.Sprintf("The import at %s:%d fails, so its resource was created instead.", place.File, place.Line))
		}
	}
	slices.Sort(notes)
	c.notes = append(c.notes, notes...)
	return c.leaveOutAt(config, reasons)
}
