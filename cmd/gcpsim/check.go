package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
	"github.com/gcpsim/gcpsim/scenarios"
)

// checkFlags are the flags of "gcpsim check". Those that need no parsing are stored directly in options.
type checkFlags struct {
	options diagnose.Options
	gate    diagnose.Gate
	server  serverFlags
	tools   terraformFlags
	output  checkOutput

	vars, thenVars []string
	remoteStates   []string
	acceptFiles    []string
	noAssume       bool
	seedFile       string
}

func newCheckCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [DIR...]",
		Short: "Find a configuration's perpetual diffs, and prove their causes",
		Long: `Apply and plan a private copy of the configuration in DIR, or in this folder, against
a private emulator, and do both once more if the plan is not empty. It explains each
diff from the requests, or runs again with one of the server's mutations off to prove it.
If the server refuses an apply, it names the refusal, its evidence and how to lift it.

The verdict is clean, converges or perpetual. The exit status is 0 for clean, 2 for a
diff and 1 for an error, or if there was no resource to check, or if one could not be made.
DIR's files, state and backend are never touched. Providers and provisioners that could
change something real are left out, and the report lists them.

Several folders are checked in turn with the same flags, and share one report. An error
in one does not stop the others.`,
		Example: `  gcpsim check ./infra --var-file test.tfvars
  gcpsim check ./module --setup ./module/test/setup --then-var size=2 --import
  gcpsim check --skip-unsupported --fail-on perpetual --accept accepted.yaml --junit check.xml
  gcpsim check envs/dev envs/prod --sarif check.sarif --markdown check.md
  gcpsim check ./repro --provider-binary google=$HOME/go/bin/terraform-provider-google`,
		ValidArgsFunction: completeDirs,
		RunE:              withCleanup(f.run),
	}
	cmd.SetFlagErrorFunc(reportFlagError)
	f.addTo(cmd)
	return cmd
}

func (f *checkFlags) addTo(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.SortFlags = false
	f.addConfigurationFlags(cmd)
	f.addUpgradeFlags(cmd)
	flags.BoolVar(&f.noAssume, "no-assume", false, "make no stand-ins for what the configuration only refers to")
	flags.StringVar(&f.seedFile, "save-seed", "", "write the stand-ins to `FILE`, for --seed")

	f.output.addTo(flags)
	flags.StringVar(&f.gate.FailOn, "fail-on", string(diagnose.Converges),
		"the mildest `VERDICT` that fails: converges, replace, perpetual, or never")
	flags.StringVar((*string)(&f.gate.MinEvidence), "min-evidence", "",
		"do not fail on a diff whose confirmed cause has evidence weaker than `LEVEL`")
	flags.StringArrayVar(&f.acceptFiles, "accept", nil, "do not fail on the diffs listed in a YAML or JSON `FILE` (repeatable)")
	flags.IntVar(&o.ProofRuns, "max-proof-runs", diagnose.DefaultProofRuns, "spend at most `N` runs on proving causes")

	f.tools.addTo(cmd)
	f.tools.addOwnBuildsTo(cmd)
	flags.StringVar(&o.ProviderVersion, "provider-version", "",
		"use this `VERSION` of hashicorp/google, whatever the pins and the lock file say")
	flags.BoolVar(&o.FreshProviders, "no-keep-provider", false, "start the provider anew for each command, as Terraform does")

	addLocationFlags(cmd, &o.Client)
	f.server.addTo(cmd)
}

// addConfigurationFlags adds the flags that say how a configuration is run, and what of it may.
func (f *checkFlags) addConfigurationFlags(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.StringArrayVar(&f.vars, "var", nil, "set a variable, as `NAME=VALUE` (repeatable)")
	flags.StringArrayVar(&o.VarFiles, "var-file", nil, "set variables from `FILE` (repeatable)")
	flags.StringVar(&o.Workspace, "workspace", "", "run in the Terraform workspace `NAME` (default: the selected one)")
	flags.StringArrayVar(&f.thenVars, "then-var", nil, "add an update step that changes a variable, as `NAME=VALUE` (repeatable)")
	flags.BoolVar(&o.Import, "import", false, "also import each resource into empty state, and plan")
	flags.StringVar(&o.Setup, "setup", "", "first apply the configuration in `DIR`, whose outputs feed variables")
	flags.StringArrayVar(&f.remoteStates, "remote-state", nil,
		"give a terraform_remote_state what \"terraform output -json\" printed, as `NAME=FILE` (repeatable)")
	flags.BoolVar(&o.SkipUnsupported, "skip-unsupported", false, "leave out resources of other APIs, and accept a partial verdict")
	flags.StringSliceVar(&o.Allow.Providers, "allow-provider", nil,
		"run the provider `NAME`, though it could change something real (repeatable)")
	flags.BoolVar(&o.Allow.Provisioners, "allow-provisioners", false, "run provisioners")
}

func (f *checkFlags) run(cmd *cobra.Command, dirs []string) error {
	f.options.Seeded = cmd.Flags().Changed("seed")
	if len(dirs) == 0 {
		dirs = []string{"."}
	}
	o, err := f.read(dirs)
	if err != nil {
		return f.output.writeFailure(cmd, orInterrupted(cmd, err))
	}
	defer o.Terraform.Close()
	o.Progress = func(line string) { printer{cmd.ErrOrStderr()}.linef(0, "%s", line) }

	report, status, failure := f.checkFolders(cmd, o, dirs)
	if err := f.output.writeReport(cmd, report, failure); err != nil {
		return err
	}
	if status != 0 {
		return &exitError{status: status}
	}
	return nil
}

// corpusFixes returns a fix for each diff of the corpus: the release of its scenario's last case, which is clean.
func corpusFixes() (fixes []diagnose.Fix) {
	for _, s := range scenarios.Corpus() {
		for _, step := range s.Cases[0].Steps {
			for _, diff := range step.Diffs {
				fixes = append(fixes, diagnose.Fix{
					Release: s.Cases[len(s.Cases)-1].Provider, Scenario: s.Name, Diff: tfplan.Diff(diff), Mutation: s.Cause.Mutation,
				})
			}
		}
	}
	return fixes
}

// read reads every flag, so that a typo is reported before the long run. The caller must close the options' installation.
func (f *checkFlags) read(dirs []string) (diagnose.Options, error) {
	if f.seedFile != "" && len(dirs) > 1 {
		return diagnose.Options{}, errors.New("--save-seed takes one folder: check each by itself")
	}
	if f.seedFile != "" && f.noAssume {
		return diagnose.Options{}, errors.New("--save-seed has nothing to write with --no-assume: drop one of them")
	}
	f.options.KeepGoing, f.options.Assume = true, !f.noAssume
	f.gate.AcceptPartial = f.options.SkipUnsupported
	if err := f.readGate(); err != nil {
		return diagnose.Options{}, err
	}
	if f.options.ProofRuns < 0 {
		return diagnose.Options{}, fmt.Errorf("--max-proof-runs must not be negative, as %d is", f.options.ProofRuns)
	}
	return f.readOptions()
}

// readOptions returns options whose installation the caller must close.
func (f *checkFlags) readOptions() (o diagnose.Options, err error) {
	o = f.options
	o.Vars, err = parseVars("--var", f.vars)
	if err != nil {
		return o, err
	}
	o.ThenVars, err = parseVars("--then-var", f.thenVars)
	if err != nil {
		return o, err
	}
	o.RemoteStates, err = readRemoteStates(f.remoteStates)
	if err != nil {
		return o, err
	}
	o.Terraform, err = f.tools.installation()
	if err != nil {
		return o, err
	}
	o.Emulator = f.server.options()
	return o, nil
}

func (f *checkFlags) readGate() error {
	for _, file := range f.acceptFiles {
		accepted, err := diagnose.LoadAccepted(file)
		if err != nil {
			return err
		}
		f.gate.Accepted = append(f.gate.Accepted, accepted...)
	}
	return f.gate.Validate()
}

func parseVars(flag string, assignments []string) (tfvars.Vars, error) {
	vars := tfvars.Vars{}
	for i, assignment := range assignments {
		name, value, found := strings.Cut(assignment, "=")
		name = strings.TrimSpace(name)
		if !found || name == "" {
			// Not quoted, as it may be a secret.
			return nil, fmt.Errorf("%s number %d is not written as NAME=VALUE", flag, i+1)
		}
		vars[name] = value
	}
	return vars, nil
}
