package diagnose

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// An Unchecked is a resource that could not be made, so that the verdict says nothing of it.
type Unchecked struct {
	Address string `json:"address"`
	Reason  string `json:"reason"`
	Next    string `json:"next"` // what to do about it
	// Rejected is set if the apply would fail on Google too, as far as gcpsim knows. No flag accepts that.
	Rejected bool `json:"rejected,omitempty"`
}

// planTheRest goes on after the first apply has failed, and notes the resources that it did not make.
// One that was made, and failed only when a repeated apply tried to end its diff, stays in the plan like any other diff.
// It returns that failure if it is not only about Google's resources, or if there is no rest to give a verdict on.
func (c *checker) planTheRest(ctx context.Context, applyError error) (*tfplan.Plan, error) {
	failure, ok := errors.AsType[*tfcli.Error](applyError)
	if !ok || !c.KeepGoing {
		return nil, applyError
	}
	summaries := errorsByAddress(failure.Output)
	if len(summaries) == 0 {
		return nil, applyError
	}
	for address := range summaries {
		if !isGoogle(address) {
			return nil, applyError
		}
	}
	c.progressf("Planning the rest")
	planned, err := c.main.workspace.Plan(ctx, c.main.vars)
	planFailure, ok := errors.AsType[*tfcli.Error](err)
	if ok && planFailure.Output != failure.Output {
		return nil, &tfcli.Error{Command: failure.Command + ", and the plan after it,", Output: failure.Output + "\n\n" + planFailure.Output}
	}
	if err != nil {
		return nil, applyError
	}

	unchecked := c.uncheckedIn(planned, summaries)
	isMade := func(address string) bool {
		return !slices.ContainsFunc(unchecked, func(u Unchecked) bool { return u.Address == address })
	}
	hasRest := false
	for address := range planned.Resources {
		hasRest = hasRest || isGoogle(address) && isMade(address)
	}
	if !hasRest {
		return nil, applyError
	}
	c.unchecked = unchecked
	return planned, c.record(ctx, &command{verb: plan, vars: c.main.vars, plan: planned}, nil)
}

// uncheckedIn returns the resources that a plan shows to be unmade, given the errors of the apply before it.
// Those that failed come before those that only depend on them.
func (c *checker) uncheckedIn(planned *tfplan.Plan, summaries map[string]string) []Unchecked {
	var unchecked, dependents []Unchecked
	for _, diff := range planned.Diffs {
		summary, failed := summaries[diff.Address]
		isUnmade := diff.Action == tfplan.Create || slices.Contains(planned.Tainted, diff.Address) ||
			slices.Contains(c.importedStandIns, diff.Address)
		switch {
		case !isUnmade || strings.HasPrefix(diff.Address, tfplan.OutputPrefix):
		case failed:
			unchecked = appendNew(unchecked, c.failedWith(diff.Address, summary))
		default:
			dependents = appendNew(dependents, Unchecked{
				Address: diff.Address, Reason: "It depends on a resource that could not be applied.", Next: "Mend that one first.",
			})
		}
	}
	return append(unchecked, dependents...)
}

// saysMissing matches an error about something that does not exist.
var saysMissing = regexp.MustCompile(`(?i)Error 404|not found|does not exist|non-existent|could not find`)

const seedAdvice = "If what is missing exists elsewhere, make it with --seed or --setup. If it is declared here, refer to its resource."

const madeUpAdvice = "It reads a value that gcpsim made up, which may be the cause. " +
	"Give the real one with a variable, --seed, --remote-state or --allow-provider."

// readsMadeUpValue reports whether a resource may hold a stand-in value, or what a data source has read from a stand-in.
func (c *checker) readsMadeUpValue(address string) bool {
	modules := c.main.modules
	source := modules.Source(address, "")
	return modules.StandInTaint().At(source.File, source.Line) || c.assumed != nil && modules.DataTaint().At(source.File, source.Line)
}

// failedWith returns a resource that failed with an error, and what to do about that.
func (c *checker) failedWith(address, summary string) Unchecked {
	u := Unchecked{Address: address, Reason: summary}
	if c.dependsOnRemoteSecret(address) {
		u.Reason = "(withheld) " + withheldNote
	}
	summary = tfcli.OneLine(summary)
	isUnsupported := false
	for _, unsupported := range c.main.modules.Unsupported(c.Allow) {
		isUnsupported = isUnsupported || unsupported.Address == tfplan.Declared(address)
	}
	isRefused := false
	for _, entry := range c.cloud.entries {
		isRefused = isRefused || entry.Refusal != "" && strings.Contains(summary, tfcli.OneLine(entry.Error))
	}
	switch {
	case isUnsupported || strings.Contains(summary, "does not implement"):
		u.Next = "gcpsim cannot make it. Give --skip-unsupported to accept a verdict on the rest."
	case inconsistent.MatchString(summary):
		u.Next = "Try another release of the provider with --provider-version."
	case c.readsMadeUpValue(address) && !saysMissing.MatchString(summary):
		u.Next = madeUpAdvice
	case isRefused:
		u.Next, u.Rejected = "Change the resource or, if Google accepts it, lift the refusal with --disable-refusal.", true
	case saysMissing.MatchString(summary):
		u.Next = seedAdvice
	default:
		u.Next, u.Rejected = "Change the resource or its variables.", true
	}
	return u
}

func isRejected(u Unchecked) bool { return u.Rejected }

func (c *checker) isUnchecked(address string) bool {
	return slices.ContainsFunc(c.unchecked, func(u Unchecked) bool { return u.Address == address })
}

// failsAsExpected reports whether an apply failed only on unchecked resources, and on diffs that are known not to apply.
func (c *checker) failsAsExpected(failure *tfcli.Error) bool {
	summaries := errorsByAddress(failure.Output)
	for address := range summaries {
		cannotApply := func(f *finding) bool { return f.Address == address && f.ApplyError != "" }
		if !c.isUnchecked(address) && !slices.ContainsFunc(c.findings, cannotApply) {
			return false
		}
	}
	return len(summaries) > 0
}

// withoutUnchecked returns the diffs that do not come from a resource's being unmade.
// That may be so for any output, since an apply that fails does not store them all.
func (c *checker) withoutUnchecked(diffs []tfplan.Diff) []tfplan.Diff {
	return slices.DeleteFunc(slices.Clone(diffs), func(d tfplan.Diff) bool {
		return c.isUnchecked(d.Address) || c.unchecked != nil && strings.HasPrefix(d.Address, tfplan.OutputPrefix)
	})
}

// describeUnchecked returns each resource, with its reason and the next step below it. Neighbours share those.
func describeUnchecked(unchecked []Unchecked) (lines []string) {
	for i, u := range unchecked {
		lines = append(lines, u.Address)
		if i+1 < len(unchecked) && unchecked[i+1].Reason == u.Reason && unchecked[i+1].Next == u.Next {
			continue
		}
		for line := range strings.SplitSeq(u.Reason+"\n"+u.Next, "\n") {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}
