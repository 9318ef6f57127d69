package scenarios

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// Symptom returns the steps of the first case up to the plan that shows the report: the
// first that lists a diff or, in a scenario that lists none yet, the last.
func (s *Scenario) Symptom() ([]Step, error) {
	steps, end := s.Cases[0].Steps, 0
	for i, step := range steps {
		if step.Run == "plan" && step.Error == "" {
			end = i + 1
			if len(step.Diffs) > 0 {
				break
			}
		}
	}
	if end == 0 {
		return nil, fmt.Errorf("the first case of %s has no plan that succeeds, and so no diff", s.Name)
	}
	return steps[:end], nil
}

// Probe takes the steps of a scenario's [Scenario.Symptom] with another release of the
// provider, and returns the diffs of their last plan, whatever the scenario expects.
func (r *Runner) Probe(ctx context.Context, s *Scenario, release string) ([]tfplan.Diff, error) {
	steps, err := s.Symptom()
	if err != nil {
		return nil, err
	}
	last := steps[len(steps)-1]
	probe, outcome := *s, &Outcome{Case: s.Cases[0]}
	probe.Before = actions(s.Before)
	outcome.Case.Provider = release
	outcome.Case.Steps = append(actions(steps), Step{Run: last.Run, Dir: last.Dir, Vars: last.Vars, Imports: last.Imports})
	err = r.runCase(ctx, &probe, outcome, false)
	if outcome.Diffs == nil { // any diff fails the last step, which expects none
		return nil, err
	}
	return outcome.Diffs, nil
}

// actions returns the steps that change something, without their assertions.
func actions(steps []Step) []Step {
	steps = slices.DeleteFunc(slices.Clone(steps), func(step Step) bool {
		return step.Run == "plan" || strings.HasPrefix(step.Request, "GET ")
	})
	for i := range steps {
		steps[i].Response, steps[i].NoAPICalls = nil, false
	}
	return steps
}
