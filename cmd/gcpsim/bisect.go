package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/bisect"
	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
	"github.com/gcpsim/gcpsim/scenarios"
)

type bisectFlags struct {
	search   bisect.Options
	from, to string
	check    checkFlags
	general  []string // the names of the flags that also go with a scenario
	limits   []string // what the runs of a configuration did not cover, each text once
}

func newBisectCommand() *cobra.Command {
	var f bisectFlags
	cmd := &cobra.Command{
		Use:   "bisect NAME|DIR",
		Short: "Find the provider release in which a diff comes or goes",
		Long: `Run a scenario, or a private copy of a configuration, with a few releases of the
Google provider, and narrow down where its diff comes or goes. Each major version is
searched apart, since fixes get backported. The last line is the answer.

Give a scenario's name or folder, or a configuration's folder. The flags from --var
on are those of "gcpsim check", and are for a configuration only.`,
		Example: `  gcpsim bisect resource-policy-start-time --from 5.37.0 --to 7.33.0
  gcpsim bisect ./my-scenario --plugin-dir ./mirror
  gcpsim bisect ./infra --versions 6.0.1,6.1.0,6.2.0 --diff start_time --var-file test.tfvars`,
		Args:              takes("one scenario or folder", cobra.ExactArgs(1)),
		ValidArgsFunction: firstArg(completeScenarios),
		RunE:              withCleanup(func(cmd *cobra.Command, args []string) error { return orInterrupted(cmd, f.run(cmd, args[0])) }),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.from, "from", "", "search no release before `VERSION`")
	flags.StringVar(&f.to, "to", "", "search no release after `VERSION`")
	flags.StringSliceVar(&f.search.Releases, "versions", nil,
		"search the releases in this `LIST` (default: those in --plugin-dir, or else the registry's)")
	flags.StringVar(&f.search.Diff, "diff", "", "follow the diff whose ADDRESS.ATTRIBUTE is or holds `TEXT`, if there are several")
	flags.BoolVar(&f.search.Every, "all", false, "try every release, which also finds a diff that comes and goes within a major version")
	f.check.tools.addTo(cmd)
	flags.VisitAll(func(flag *pflag.Flag) { f.general = append(f.general, flag.Name) })
	f.check.addConfigurationFlags(cmd)
	addLocationFlags(cmd, &f.check.options.Client)
	f.check.server.addTo(cmd)
	return cmd
}

func (f *bisectFlags) run(cmd *cobra.Command, dir string) error {
	options, err := f.check.readOptions()
	if err != nil {
		return err
	}
	defer options.Terraform.Close()
	if isConfiguration(dir) {
		options.Dir = dir
		f.search.Probe = func(ctx context.Context, release string) ([]tfplan.Diff, error) {
			options.ProviderVersion = release
			return f.probe(ctx, options)
		}
	} else if err := f.useScenario(cmd, dir, options.Terraform); err != nil {
		return err
	}
	if err := f.findReleases(cmd, options.Terraform); err != nil {
		return err
	}

	progress, releases := printer{cmd.ErrOrStderr()}, f.search.Releases
	progress.linef(0, "Searching %d releases, from %s to %s, with %s.", len(releases), releases[0], releases[len(releases)-1],
		options.Terraform.Tool)
	f.search.Progress = func(trial bisect.Trial) {
		outcome := report.Count(len(trial.Diffs), "diff")
		if trial.Failure != nil {
			outcome = "skipped: " + trial.Reason()
		}
		progress.linef(0, "Tried %s: %s", trial.Release, outcome)
	}
	result, err := bisect.Search(cmd.Context(), f.search)
	if err != nil {
		return err
	}
	progress.linef(0, "")
	fmt.Fprint(cmd.OutOrStdout(), strings.Join(f.limits, ""))
	printer{cmd.OutOrStdout()}.bisection(result)
	return nil
}

// probe runs a configuration, and notes the limits of the run: a release may look clean only because of them.
func (f *bisectFlags) probe(ctx context.Context, options diagnose.Options) (diffs []tfplan.Diff, err error) {
	result, err := diagnose.Probe(ctx, options)
	if err != nil {
		return nil, err
	}
	limits := diagnose.LimitsText(result.Limits)
	if !slices.Contains(f.limits, limits) {
		f.limits = append(f.limits, limits)
	}
	for _, diff := range result.Diffs {
		diffs = append(diffs, diff.Diff)
	}
	return diffs, nil
}

func isConfiguration(dir string) bool {
	return fileutil.IsFolder(dir) && !fileutil.Exists(filepath.Join(dir, "scenario.yaml"))
}

func (f *bisectFlags) useScenario(cmd *cobra.Command, nameOrPath string, installation *install.Installation) error {
	s, err := scenarios.Find(nameOrPath)
	if err != nil {
		return err
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains(f.general, flag.Name) {
			err = fmt.Errorf("--%s is for a plain configuration: %s is a scenario, whose scenario.yaml says how it runs", flag.Name, nameOrPath)
		}
	})
	if err != nil {
		return err
	}
	steps, err := s.Symptom()
	if err != nil {
		return err
	}
	for _, diff := range steps[len(steps)-1].Diffs {
		f.search.Expected = append(f.search.Expected, bisect.Name(diff.Address, diff.Attribute))
	}
	f.search.Suspect = s.Cases[0].Provider
	f.search.Probe = func(ctx context.Context, release string) ([]tfplan.Diff, error) {
		return (&scenarios.Runner{Terraform: installation}).Probe(ctx, s, release)
	}
	return nil
}

func (f *bisectFlags) findReleases(cmd *cobra.Command, installation *install.Installation) (err error) {
	releases := f.search.Releases
	var missing []string
	switch {
	case len(releases) > 0:
		for i := range releases {
			releases[i] = strings.TrimSpace(releases[i])
		}
	case installation.PluginDir != "":
		releases, err = installation.Mirrored()
		if err != nil {
			return err
		}
		if releases == nil {
			return fmt.Errorf("%s has no release of hashicorp/google for this platform, %s", installation.PluginDir, install.Host)
		}
		missing = installation.MirroredForOthers()
	default:
		releases, missing, err = bisect.Published(cmd.Context(), bisect.Registry, install.Host)
		if err != nil {
			return fmt.Errorf("cannot list the provider's releases (without a registry, give --plugin-dir): %w", err)
		}
		f.search.Complete = true
	}
	missing, err = bisect.Within(missing, f.from, f.to)
	if err != nil {
		return err
	}
	if len(missing) > 0 {
		printer{cmd.ErrOrStderr()}.paragraph(0, fmt.Sprintf("Skipping the releases that have no build for %s: %s.",
			install.Host, strings.Join(missing, ", ")))
		f.search.Complete = false
	}
	f.search.Releases, err = bisect.Between(releases, f.from, f.to)
	return err
}

func (w printer) bisection(result *bisect.Result) {
	if result.Diff != "" {
		w.linef(0, "%s", result.Diff)
	}
	for _, trial := range result.Trials {
		outcome := "clean"
		switch {
		case trial.Failure != nil:
			outcome = "skipped: " + trial.Reason()
		case slices.Contains(trial.Diffs, result.Diff):
			outcome = "diff"
		case trial.Diffs != nil:
			outcome = "only other diffs: " + strings.Join(trial.Diffs, ", ")
		}
		w.linef(1, "%-8s %s", trial.Release, outcome)
	}
	w.linef(0, "%s", result.Answer())
}
