package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/install"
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
