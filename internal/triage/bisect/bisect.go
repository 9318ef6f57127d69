// Package bisect finds the releases of a provider in which a diff comes or goes.
//
// A fix may be backported, so the order of release numbers says nothing across major
// versions. Each is searched apart: first its ends, then between any two that disagree.
package bisect

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// A Probe returns the diffs that a release shows. A [*tfcli.Error] or an [*install.MissingError]
// means that the release cannot run the configuration, and any other error ends the search.
type Probe func(ctx context.Context, release string) ([]tfplan.Diff, error)

// Options say what to look for, and where.
type Options struct {
	Releases []string // as from [Between]
	Complete bool     // no release is missing between those
	Probe    Probe

	Diff     string   // the name of the diff, or a part of it; needed if there are several
	Expected []string // the names of the diffs to choose from, if they are known beforehand
	Suspect  string   // a release that is tried in any case, if it is among the others
	Every    bool     // tries every release

	Progress func(Trial)
}

// A Trial is what one release showed.
type Trial struct {
	Release string
	Diffs   []string // by [Name]
	Failure error    // why it was skipped
}

// Name tells a diff from the others by its address and attribute, whatever its action and values.
func Name(address, attribute string) string { return strings.TrimSuffix(address+"."+attribute, ".") }

// A search refers to releases by their indexes.
type search struct {
	Options
	trials []*Trial // nil where untried
	diff   string
}

// Search tries as few releases as it can, each at most once.
func Search(ctx context.Context, options Options) (*Result, error) {
	s := &search{Options: options, trials: make([]*Trial, len(options.Releases))}
	var err error
	s.diff, err = choose(s.Diff, s.Expected)
	if err != nil {
		return nil, err
	}
	if err := s.survey(ctx); err != nil {
		return nil, err
	}
	if len(s.usable()) == 0 {
		newest := s.trials[len(s.trials)-1]
		return nil, fmt.Errorf("no release that was tried can run the configuration. With %s, %w", newest.Release, newest.Failure)
	}
	if s.diff == "" {
		s.diff, err = choose(s.Diff, s.seen())
		if err != nil {
			return nil, err
		}
	}
	for next := s.next(); next >= 0; next = s.next() {
		if _, err := s.runs(ctx, next); err != nil {
			return nil, err
		}
	}
	return s.result(), nil
}

// runs reports whether a release can run the configuration, and tries it if it must.
func (s *search) runs(ctx context.Context, i int) (bool, error) {
	if s.trials[i] == nil {
		diffs, err := s.Probe(ctx, s.Releases[i])
		if ctx.Err() != nil {
			return false, ctx.Err()
		}
		failure := reasonToSkip(err)
		if err != nil && failure == nil {
			return false, fmt.Errorf("with provider %s: %w", s.Releases[i], err)
		}
		s.trials[i] = &Trial{Release: s.Releases[i], Failure: failure}
		for _, diff := range diffs {
			s.trials[i].Diffs = append(s.trials[i].Diffs, Name(diff.Address, diff.Attribute))
		}
		if s.Progress != nil {
			s.Progress(*s.trials[i])
		}
	}
	return s.trials[i].Failure == nil, nil
}

// reasonToSkip returns the part of a probe's error that holds for its release alone, or nil.
func reasonToSkip(err error) error {
	if missing, ok := errors.AsType[*install.MissingError](err); ok {
		return missing
	}
	if failure, ok := errors.AsType[*tfcli.Error](err); ok {
		return failure
	}
	return nil
}

// survey makes the trials that are needed whichever diff is sought.
func (s *search) survey(ctx context.Context) error {
	for i, release := range s.Releases {
		if s.Every || release == s.Suspect {
			if _, err := s.runs(ctx, i); err != nil {
				return err
			}
		}
	}
	for first, last := range majors(s.Releases) {
		if err := s.findEnd(ctx, first, last, +1); err != nil {
			return err
		}
		if err := s.findEnd(ctx, last, first, -1); err != nil {
			return err
		}
	}
	return nil
}

// findEnd looks inwards from one end of a major version for the outermost release that
// runs. Dozens of releases may lack an argument, and each costs a download, so the steps double.
func (s *search) findEnd(ctx context.Context, end, otherEnd, direction int) error {
	width := (otherEnd - end) * direction
	failed, ran := -1, width+1 // as distances from the end
	for ran-failed > 1 {
		distance := (failed + ran) / 2
		if ran > width {
			distance = min(max(failed+1, 2*failed), width)
		}
		runs, err := s.runs(ctx, end+distance*direction)
		switch {
		case err != nil:
			return err
		case runs:
			ran = distance
		default:
			failed = distance
		}
	}
	return nil
}

// next returns the untried release nearest the middle of two of one major version that disagree, or -1.
func (s *search) next() int {
	for before, after := range s.disagreements() {
		if major(s.Releases[before]) != major(s.Releases[after]) {
			continue
		}
		middle := (before + after) / 2
		for offset := range after - middle {
			for _, i := range []int{middle - offset, middle + offset} {
				if i > before && s.trials[i] == nil {
					return i
				}
			}
		}
	}
	return -1
}

// disagreements yields the neighbours, among the releases that ran, of which only one shows the diff.
func (s *search) disagreements() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		usable := s.usable()
		for n, after := range usable[1:] {
			before := usable[n]
			if s.shows(before) != s.shows(after) && !yield(before, after) {
				return
			}
		}
	}
}

// usable returns the releases that ran.
func (s *search) usable() (indexes []int) {
	for i, trial := range s.trials {
		if trial != nil && trial.Failure == nil {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (s *search) shows(i int) bool { return slices.Contains(s.trials[i].Diffs, s.diff) }

func (s *search) seen() (names []string) {
	for _, i := range s.usable() {
		names = append(names, s.trials[i].Diffs...)
	}
	return names
}

// choose returns the one name that is wanted or holds what is wanted, or "" if there are no names.
func choose(wanted string, names []string) (string, error) {
	if len(names) == 0 {
		return "", nil
	}
	if slices.Contains(names, wanted) {
		return wanted, nil
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	matches := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(name, wanted) })
	switch len(matches) {
	case 1:
		return matches[0], nil
	case 0:
		return "", fmt.Errorf("--diff: %q is in none of these diffs:\n  %s", wanted, strings.Join(names, "\n  "))
	default:
		return "", fmt.Errorf("there are %d diffs, so give --diff one of them, or a part of it that no other has:\n  %s", len(matches),
			strings.Join(matches, "\n  "))
	}
}
