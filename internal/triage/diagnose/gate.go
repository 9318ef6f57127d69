package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gcpsim/gcpsim/internal/engine/evidence"
)

// A Gate decides which diffs fail a check. The zero value fails on any.
type Gate struct {
	// FailOn is the mildest verdict that fails: "converges", which is any diff, or "perpetual". "never" fails on none.
	// "replace" fails on what is perpetual or destroys a resource.
	FailOn string
	// MinEvidence excuses a diff whose confirmed cause has weaker evidence.
	MinEvidence evidence.Level
	Accepted    []Accepted
	// AcceptPartial lets a check pass although some resources could not be checked, unless one was rejected.
	AcceptPartial bool
}

const (
	replace = "replace"
	never   = "never"
)

// Validate refuses a setting that means nothing. Call it before the check, which takes long.
func (g Gate) Validate() error {
	choices := []string{string(Converges), replace, string(Perpetual), never}
	if g.FailOn != "" && !slices.Contains(choices, g.FailOn) {
		return fmt.Errorf("--fail-on must be one of %q, not %q", choices, g.FailOn)
	}
	if g.MinEvidence != "" && !slices.Contains(evidence.Levels, g.MinEvidence) {
		return fmt.Errorf("--min-evidence must be one of %q, not %q", evidence.Levels, g.MinEvidence)
	}
	return nil
}

// Judge marks the diffs that are excused, and returns the exit status:
// 1 for a check that failed or is incomplete, 2 if any diff is not excused, and otherwise 0.
func (g Gate) Judge(result *Result) (status int) {
	for i := range result.Diffs {
		diff := &result.Diffs[i]
		diff.Excused = g.excuse(*diff)
		if diff.Excused == "" {
			status = 2
		}
	}
	result.UnusedAccepted = nil
	unchecked := result.Limits.Unchecked
	result.Incomplete = len(unchecked) > 0 && !g.AcceptPartial || slices.ContainsFunc(unchecked, isRejected)
	if result.Verdict == Failed || result.Incomplete { // an accepted diff might have shown if the check had finished
		return 1
	}
	for _, accepted := range g.Accepted {
		if !slices.ContainsFunc(result.Diffs, accepted.covers) {
			result.UnusedAccepted = append(result.UnusedAccepted, accepted.place)
		}
	}
	return status
}

func (g Gate) excuse(diff Diff) string {
	for _, accepted := range g.Accepted {
		if accepted.covers(diff) {
			return "accepted: " + cmp.Or(accepted.Reason, accepted.place)
		}
	}
	rank := func(level evidence.Level) int { return slices.Index(evidence.Levels, level) }
	cause := diff.Cause
	switch {
	case g.FailOn == never, g.FailOn == string(Perpetual) && !diff.Perpetual, g.FailOn == replace && !diff.Perpetual && !diff.Destroys():
		return "--fail-on is " + g.FailOn
	case g.MinEvidence != "" && cause.isConfirmed() && rank(cause.Evidence) > rank(g.MinEvidence):
		return fmt.Sprintf("its cause is only %s, and --min-evidence is %s", cause.Evidence, g.MinEvidence)
	}
	return ""
}
