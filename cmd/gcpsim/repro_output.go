package main

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
	"github.com/gcpsim/gcpsim/scenarios"
)

// reproducedNothing reports whether a scenario's cases passed only because they expect nothing.
func reproducedNothing(result scenarios.Result) bool {
	return result.Err() == nil && result.Scenario.ExpectsNothing()
}

// goneWithOwnBuild says so if a scenario's first case failed because its symptom did not show.
func (w printer) goneWithOwnBuild(result scenarios.Result) {
	step, name := result.Outcomes[0].Gone, result.Scenario.Name
	switch {
	case step == nil:
	case step.Error != "":
		w.linef(0, "The error of %s is gone with your build: the %s succeeds.", name, step.Run)
	default:
		w.linef(0, "The diff of %s is gone with your build: the plan is empty.", name)
	}
}

// tally prints the last line, and returns the exit status as an error.
func (w printer) tally(results []scenarios.Result) error {
	failed, incomplete, empty := 0, 0, 0
	for _, result := range results {
		switch {
		case slices.ContainsFunc(result.Outcomes, scenarios.Outcome.Failed):
			failed++
		case result.Err() != nil:
			incomplete++
		case reproducedNothing(result):
			empty++
		}
	}
	for _, reason := range missingReleases(results) {
		w.linef(0, "Not run: %s.", reason)
	}
	if incomplete > 0 {
		w.linef(0, "%s ran only in part, or not at all. No case of theirs failed.", report.Count(incomplete, "scenario"))
	}
	if empty > 0 {
		w.linef(0, "%s showed no diff, and so reproduced nothing.", report.Count(empty, "scenario"))
	}
	w.linef(0, "%d of %s behaved as described.", len(results)-failed-incomplete-empty, report.Count(len(results), "scenario"))
	switch {
	case failed > 0:
		return &exitError{status: 1}
	case incomplete > 0 || empty > 0:
		return &exitError{status: 2}
	}
	return nil
}

// missingReleases says, once for each release, why cases did not run.
func missingReleases(results []scenarios.Result) []string {
	var reasons []string
	for _, result := range results {
		for _, o := range result.Outcomes {
			if o.Missing != nil {
				reasons = append(reasons, o.Missing.Error())
			}
		}
	}
	slices.Sort(reasons)
	return slices.Compact(reasons)
}

const adviceWithoutDiff = `Every plan was empty, so the scenario reproduces nothing yet. Next:
- Set provider and as_of in scenario.yaml to the report's release and date.
- If the diff came after a change, apply the earlier configuration first.
- If the report has a plan, "gcpsim scenario new" can infer a rule from it.
- If it has a debug log, "gcpsim learn" can write the rules.`

func (w printer) result(result scenarios.Result) {
	s, first := result.Scenario, result.Outcomes[0]
	w.linef(0, "")
	w.linef(0, "━━ %s %s", s.Name, strings.Repeat("━", max(pageWidth-len(s.Name), 2)))
	w.paragraph(1, s.Title+"\n"+s.Report)

	switch {
	case reproducedNothing(result):
		w.heading("No diff showed, with provider %s and the server of %s", first.Case.Provider, s.AsOf)
		w.paragraph(2, adviceWithoutDiff)
		return
	case first.Refusal != "":
		w.heading("The error, with provider %s", first.Case.Provider)
		w.block(2, first.Refusal)
	case first.Diffs != nil:
		w.heading("The plan, with provider %s and the server of %s", first.Case.Provider, s.AsOf)
		w.diffs(first.Diffs, first.Explanations)
	}
	if first.Err == nil { // a failed case is no evidence for the cause
		w.cause(s.Cause, first)
		if s.Workaround != "" {
			w.heading("The workaround")
			w.paragraph(2, s.Workaround)
		}
	}

	w.heading("Checked with the real provider")
	for _, o := range result.Outcomes {
		w.linef(2, "%s %-7s %s", markOf(o), o.Case.Provider, o.Case.Name)
		switch {
		case o.Missing != nil:
			w.linef(4, "Not run: this release is missing for %s.", o.Missing.Platform)
		case o.Err != nil:
			w.block(4, o.Err.Error())
		}
	}
}

// plannedActions are spelled as in Terraform's own plans.
var plannedActions = map[tfplan.Action]string{
	tfplan.Update:  "~ %s will be updated in place",
	tfplan.Replace: "-/+ %s must be replaced",
	tfplan.Create:  "+ %s will be created",
	tfplan.Delete:  "- %s will be destroyed",
}

func (w printer) diffs(diffs []tfplan.Diff, explanations []explain.Explanation) {
	for i, d := range diffs {
		values := tfplan.Format(d.Before) + " → " + tfplan.Format(d.After)
		switch {
		case tfplan.IsOutput(d.Address):
			w.linef(2, "~ %s: %s", d.Address, values)
		case i == 0 || diffs[i-1].Address != d.Address:
			w.linef(2, plannedActions[d.Action], d.Address)
		}
		if d.Attribute != "" {
			w.linef(4, "%s: %s", d.Attribute, values)
		}
		if explanations[i].Reason != explain.Mutation { // of which the cause tells
			for _, line := range explanations[i].Lines() {
				w.paragraph(5, line)
			}
		}
	}
}

func (w printer) cause(cause scenarios.Cause, first scenarios.Outcome) {
	if cause.In == scenarios.Unknown {
		w.heading("The cause is not known")
	} else {
		w.heading("The cause is in the %s", cause.In)
	}
	if cause.Explanation != "" {
		w.paragraph(2, cause.Explanation)
	}
	if cause.Mutation == "" {
		return
	}
	w.linef(0, "")
	w.linef(2, "mutation  %s", first.Mutation.ID)
	w.linef(2, "evidence  %s", first.Mutation.Evidence)
	for _, source := range first.Mutation.Sources {
		w.paragraph(7, source)
	}
	for _, effect := range first.Effects {
		w.linef(2, "field     %s", effect.Path)
		w.linef(2, "sent      %s", tfplan.Format(effect.Sent))
		w.linef(2, "stored    %s", tfplan.Format(effect.Stored))
		if effect.OnRead {
			w.linef(2, "returned  %s", tfplan.Format(effect.Returned))
		}
	}
}

func markOf(o scenarios.Outcome) string {
	switch {
	case o.Missing != nil:
		return "-"
	case o.Err != nil:
		return "✗"
	}
	return "✓"
}
