package bisect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

// A Result is what a search found.
type Result struct {
	Diff    string  // its name, or "" if no release showed any
	Trials  []Trial // oldest first
	Changes []Change
	// Unknown holds each run of releases at an end of a major version of which none is known to run.
	Unknown [][]string
	Untried int // how many releases the search passed over
}

// A Change is a diff's coming or going.
type Change struct {
	Comes         bool
	Before, After string   // the last release known to be without the change, and the first with it
	Skipped       []string // those between them, of which none is known to run
	Sparse        bool     // by their numbers, others that were not given may lie between them
	// Patches is set if After starts a minor version, and patch releases after Before may not have been given.
	Patches bool
}

func (s *search) result() *Result {
	r := &Result{Diff: s.diff}
	for _, trial := range s.trials {
		if trial != nil {
			r.Trials = append(r.Trials, *trial)
		}
	}
	r.Untried = len(s.Releases) - len(r.Trials)
	usable := s.usable()
	for before, after := range s.disagreements() {
		r.Changes = append(r.Changes, Change{
			Comes: s.shows(after), Before: s.Releases[before], After: s.Releases[after], Skipped: s.Releases[before+1 : after],
			Sparse:  !s.Complete && !follows(s.Releases[before], s.Releases[after]),
			Patches: !s.Complete && startsNextMinor(s.Releases[before], s.Releases[after]),
		})
	}
	bounds := slices.Concat([]int{-1}, usable, []int{len(s.Releases)})
	for n, after := range bounds[1:] {
		before := bounds[n]
		inside := before >= 0 && after < len(s.Releases)
		// A gap inside a major version is like any that the search leaves, and one in a change is told there.
		told := inside && (major(s.Releases[before]) == major(s.Releases[after]) || s.shows(before) != s.shows(after))
		if after-before > 1 && !told {
			r.Unknown = append(r.Unknown, s.Releases[before+1:after])
		}
	}
	return r
}

// Answer says on one line where the diff comes and goes, and what makes that uncertain.
func (r *Result) Answer() string {
	var changes []string
	for _, change := range r.Changes {
		changes = append(changes, change.String())
	}
	answer := "The diff " + strings.Join(changes, ", then ") + "."
	if changes == nil {
		ran := slices.DeleteFunc(slices.Clone(r.Trials), func(t Trial) bool { return t.Failure != nil })
		extent := span([]string{ran[0].Release, ran[len(ran)-1].Release})
		switch {
		case r.Diff == "":
			answer = fmt.Sprintf("No release that ran shows a diff (%s).", extent)
		case slices.Contains(ran[0].Diffs, r.Diff):
			answer = fmt.Sprintf("The diff shows in every release that ran (%s).", extent)
		default:
			answer = fmt.Sprintf("The diff shows in no release that ran (%s).", extent)
		}
		if r.Untried > 0 {
			answer += fmt.Sprintf(" Only %d of %d releases were tried (--all tries the rest).", len(r.Trials), len(r.Trials)+r.Untried)
		}
	}
	for _, change := range r.Changes {
		if change.Patches && len(change.Skipped) == 0 {
			answer += fmt.Sprintf(" Nothing is known of patch releases after %s (none was given).", change.Before)
		}
	}
	for _, releases := range r.Unknown {
		answer += fmt.Sprintf(" Nothing is known of %s (skipped).", span(releases))
	}
	return answer
}

func (c Change) String() string {
	text := "goes in " + c.After
	if c.Comes {
		text = "comes in " + c.After
	}
	switch {
	case len(c.Skipped) > 0:
		return fmt.Sprintf("%s or earlier, after %s (uncertain: skipped %s)", text, c.Before, span(c.Skipped))
	case c.Sparse:
		return fmt.Sprintf("%s or earlier, after %s (uncertain: no release between them was given)", text, c.Before)
	}
	return text
}

func span(releases []string) string {
	return strings.Join(slices.Compact([]string{releases[0], releases[len(releases)-1]}), " to ")
}

// Reason says on one line why a release was skipped.
func (t Trial) Reason() string {
	failure, ok := errors.AsType[*tfcli.Error](t.Failure)
	if !ok {
		return t.Failure.Error()
	}
	_, headline, found := strings.Cut(failure.Output, "Error: ")
	if !found {
		headline = failure.Output
	}
	headline, _, _ = strings.Cut(headline, "\n\n")
	return failure.Command + ": " + tfcli.OneLine(headline)
}
