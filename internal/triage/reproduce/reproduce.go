// Package reproduce turns a bug report into a scenario that shows the report's diff with the real provider.
//
// It runs the report's configuration as it is, and then as an update. If the diff shows in neither, it works
// out from the plan's "before" what Google must have answered, and tries rules that make the emulator answer so.
package reproduce

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/bugreport"
	"github.com/gcpsim/gcpsim/internal/triage/fragment"
	"github.com/gcpsim/gcpsim/internal/triage/scaffold"
)

// Options say how to run a report.
type Options struct {
	Name            string // of the report's file, for messages
	Terraform       *install.Installation
	ProviderVersion string // in place of the report's
	Emulator        []emulator.Option
	Progress        func(line string)
}

// An Outcome is how far a search got.
type Outcome struct {
	Reproduced bool
	// Scenario expects what its runs showed, whether or not that is the reported diff.
	Scenario scaffold.Scenario
	// Module is the report's configuration as it was first completed.
	Module *fragment.Module
	// Notes say in what else the scenario differs from the report.
	Notes []string

	Shown, Missing []tfplan.Diff // of the reported diffs
	Unreported     []tfplan.Diff // those that show too
	Failure        error         // why the configuration did not apply, if it did not
}

// HasDiff reports whether a report's plan has a change that [Run] could look for.
func HasDiff(report *bugreport.Report) bool { return len(symptomsIn(report.Plan)) > 0 }

// Draft returns a report's scenario as it is before any run. A report with no diff to go by is not completed.
func Draft(report *bugreport.Report, options Options) (*Outcome, error) {
	s := &search{Options: options, report: report, hints: fragment.Hints{Plan: report.Plan}}
	module, err := s.completeReport()
	if err != nil {
		return nil, err
	}
	scenario := scaffold.Scenario{HCL: module.HCL, Earlier: s.earlier, Provider: cmp.Or(s.ProviderVersion, report.Provider)}
	return &Outcome{Scenario: scenario, Module: module}, nil
}

// A search is a call of [Run].
type search struct {
	Options

	report   *bugreport.Report
	symptoms []symptom
	earlier  string // the report's own earlier configuration, completed
	release  string // of the Google provider
	hints    fragment.Hints
	dir      string // holds the files of the current run
	runs     int
}

// Run tries to reproduce a report that [HasDiff]. Its runs are as safe as those of "gcpsim check".
func Run(ctx context.Context, report *bugreport.Report, options Options) (*Outcome, error) {
	dir, err := os.MkdirTemp("", fileutil.TempPrefix)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	s := &search{Options: options, report: report, dir: dir}

	var first setup
	note, err := s.chooseProvider(ctx)
	if err != nil {
		return nil, err
	}
	if note != "" {
		first = first.noting(note)
	}
	s.hints.Plan = anchored(report, s.hints.Schema)
	s.symptoms = symptomsIn(s.hints.Plan)
	module, err := s.completeReport()
	if err != nil {
		return nil, err
	}
	first.hcl = module.HCL

	best, err := s.find(ctx, first)
	if err != nil {
		return nil, err
	}
	outcome, err := s.outcomeOf(ctx, best)
	if err != nil {
		return nil, err
	}
	outcome.Module = module
	return outcome, nil
}

// completeReport completes the report's configuration, which it returns, and its earlier one.
func (s *search) completeReport() (*fragment.Module, error) {
	if !HasDiff(s.report) {
		return fragment.Review(s.Name, s.report.Configuration)
	}
	if s.report.Earlier != "" {
		backwards := s.hints
		backwards.Plan = slices.Clone(s.hints.Plan)
		for i, r := range backwards.Plan {
			backwards.Plan[i].Before, backwards.Plan[i].After = r.After, r.Before
		}
		earlier, err := fragment.Complete(s.Name, s.report.Earlier, backwards)
		if err != nil {
			return nil, err
		}
		s.earlier = earlier.HCL
	}
	return s.complete(s.report.Configuration)
}

func (s *search) complete(text string) (*fragment.Module, error) {
	return fragment.Complete(s.Name, text, s.hints)
}

// find returns the attempt that comes nearest to the report, and assumes the least about Google.
func (s *search) find(ctx context.Context, first setup) (attempt, error) {
	base, err := s.runAsReported(ctx, first)
	if err != nil || base.Failure != nil || s.reproduces(base) {
		return base, err
	}
	updates, err := s.tryUpdates(ctx, base)
	if err != nil {
		return base, err
	}
	i := slices.IndexFunc(updates, s.reproduces)
	if i >= 0 {
		return updates[i], nil
	}

	starts := slices.Concat([]attempt{base}, updates)
	if s.isUpdateLikelier() {
		starts = slices.Concat(updates, []attempt{base})
	}
	best := base
	for _, start := range starts {
		if start.Failure != nil {
			continue
		}
		a, err := s.infer(ctx, start)
		if err != nil || s.reproduces(a) {
			return a, err
		}
		if s.shown(a) > s.shown(best) {
			best = a
		}
	}
	return best, nil
}

// runAsReported runs the report's configuration, with what it takes to apply it and to make it agree with the plan.
func (s *search) runAsReported(ctx context.Context, first setup) (attempt, error) {
	a, err := s.tryRepairing(ctx, "Running the report's configuration", first)
	if err != nil || a.Failure != nil {
		return a, err
	}
	isMade := func(symptom symptom) bool { return len(symptom.addressesIn(a.Plan)) > 0 }
	if !slices.ContainsFunc(s.symptoms, isMade) {
		written, ok := s.withoutModules(a)
		if ok {
			a, err = s.tryRepairing(ctx, "Running the resource as the plan shows it", written)
		}
		if err != nil || a.Failure != nil {
			return a, err
		}
	}
	for _, symptom := range s.symptoms {
		note := "The plan also changes " + cmp.Or(symptom.Address, symptom.path()) + ", which the configuration does not make."
		if !isMade(symptom) && !slices.Contains(a.notes, note) {
			a.setup = a.noting(note)
		}
	}
	s.symptoms = preferring(s.symptoms, isMade)

	a, err = s.aligned(ctx, a)
	if err != nil {
		return a, err
	}
	return s.quieted(ctx, a)
}

// shown counts the symptoms in the plan after an attempt's apply.
func (s *search) shown(a attempt) int { return len(s.symptoms) - len(missingFrom(a.Plan, s.symptoms)) }

// reproduces reports whether an attempt shows the reported plan. Beside a diff that stays,
// that plan may have a change which its author was making, and which applies as it should.
func (s *search) reproduces(a attempt) bool {
	isRestBeingMade := len(missingFrom(a.Change, missingFrom(a.Plan, s.symptoms))) == 0
	return s.shown(a) > 0 && isRestBeingMade || s.replacesOnChange(a)
}

// replacesOnChange reports whether the complaint is that a change forces a replacement, and an attempt's change does.
func (s *search) replacesOnChange(a attempt) bool {
	isUpdate := func(symptom symptom) bool { return symptom.Action != tfplan.Replace }
	return s.describesChange() && !slices.ContainsFunc(s.symptoms, isUpdate) && len(missingFrom(a.Change, s.symptoms)) == 0
}
