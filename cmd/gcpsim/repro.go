package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
	"github.com/gcpsim/gcpsim/scenarios"
)

func newReproCommand() *cobra.Command {
	var (
		list, corpus bool
		tools        terraformFlags
	)
	cmd := &cobra.Command{
		Use:   "repro [NAME|PATH...]",
		Short: "Reproduce bug reports with the real provider, and show their causes",
		Long: `Run the built-in scenarios, or those named, or the one in a folder, each against
private emulators. It exits with 0 only if each behaved as its scenario says, with 1 if
one did not, and otherwise with 2 if one expects no symptom and so reproduces nothing,
or if a case could not run because its provider release is missing for this platform.`,
		Example: `  gcpsim repro --list
  gcpsim repro resource-policy-start-time
  gcpsim repro ./my-scenario --terraform tofu --plugin-dir ./mirror
  gcpsim repro workbench-proxy-mode --provider-binary google=./terraform-provider-google`,
		ValidArgsFunction: completeScenarios,
		RunE: withCleanup(func(cmd *cobra.Command, args []string) error {
			chosen, err := chooseScenarios(args)
			if err != nil {
				return err
			}
			if corpus {
				chosen = append(chosen, scenarios.Corpus()...)
			}
			if list {
				return listScenarios(cmd.OutOrStdout(), chosen)
			}
			installation, err := tools.installation()
			if err != nil {
				return err
			}
			defer installation.Close()
			return tools.advise(repro(cmd, installation, chosen))
		}),
	}
	flags := cmd.Flags()
	flags.BoolVar(&list, "list", false, "list the scenarios and run none")
	flags.BoolVar(&corpus, "corpus", false, "add the regression corpus, which needs dozens of provider releases")
	tools.addTo(cmd)
	tools.addOwnBuildsTo(cmd)
	return cmd
}

func chooseScenarios(namesOrPaths []string) ([]*scenarios.Scenario, error) {
	if len(namesOrPaths) == 0 {
		return scenarios.All(), nil
	}
	chosen, problems := make([]*scenarios.Scenario, len(namesOrPaths)), make([]error, len(namesOrPaths))
	for i, name := range namesOrPaths {
		chosen[i], problems[i] = scenarios.Find(name)
	}
	return chosen, errors.Join(problems...)
}

func listScenarios(out io.Writer, chosen []*scenarios.Scenario) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, s := range chosen {
		fmt.Fprintf(table, "%s\t%s\n", report.Escape(s.Name), report.Escape(s.Title))
	}
	return table.Flush()
}

func repro(cmd *cobra.Command, installation *install.Installation, chosen []*scenarios.Scenario) error {
	progress, out := printer{cmd.ErrOrStderr()}, printer{cmd.OutOrStdout()}
	done, total := 0, 0
	for _, s := range chosen {
		total += len(s.Cases)
	}
	progress.linef(0, "Running %s with %s.", report.Count(total, "case"), installation.Tool)
	ownBuild := slices.ContainsFunc(slices.Collect(maps.Keys(installation.Binaries)), install.Provider{Source: "hashicorp/google"}.Is)
	if installation.PluginDir == "" && !ownBuild {
		progress.linef(0, "Each provider version is downloaded on its first use, which takes a while.")
	}
	// A release that did not run must not be named as if it had.
	relabel := func(o *scenarios.Outcome) {
		if ownBuild {
			o.Case.Provider = "(own build for " + o.Case.Provider + ")"
		}
	}
	runner := scenarios.Runner{Terraform: installation, Progress: func(s *scenarios.Scenario, o scenarios.Outcome) {
		done++
		relabel(&o)
		mark := markOf(o)
		if o.Err == nil && s.ExpectsNothing() {
			mark = "-"
		}
		progress.linef(0, "[%d/%d] %s %s on provider %s", done, total, mark, s.Name, o.Case.Provider)
	}}
	results, err := runner.Run(cmd.Context(), chosen...)
	if err := orInterrupted(cmd, err); err != nil {
		return err
	}

	for _, result := range results {
		for i := range result.Outcomes {
			relabel(&result.Outcomes[i])
		}
		out.result(result)
	}
	out.linef(0, "")
	ran := installation.Providers()
	for _, provider := range ran {
		out.linef(0, "Ran %s", provider)
	}
	for _, name := range slices.Sorted(maps.Keys(installation.Binaries)) {
		if !slices.ContainsFunc(ran, func(p install.Provider) bool { return p.Is(name) }) {
			return fmt.Errorf("--provider-binary: no case ran a provider named %q", name)
		}
	}
	if len(installation.Binaries) > 0 {
		for _, result := range results {
			out.goneWithOwnBuild(result)
		}
	}
	return out.tally(results)
}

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
		case strings.HasPrefix(d.Address, tfplan.OutputPrefix):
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
	if o.Missing != nil {
		return "-"
	}
	return tick(o.Err)
}

func tick(err error) string {
	if err != nil {
		return "✗"
	}
	return "✓"
}
