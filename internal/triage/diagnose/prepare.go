package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/terraform"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
)

// parallelism is far above Terraform's 10, since much of an apply is the provider's sleeps, and the emulator has no rate limit.
const parallelism = 64

// A configuration is one of the user's folders, initialised in private.
type configuration struct {
	dir       string // as messages name it
	workspace *terraform.Workspace
	modules   *module.Tree
	vars      tfvars.Vars    // those of the options that it declares
	inputs    []tfvars.Input // all that the user gives it, declared or not
	taint     *module.Taint  // the result of remoteTaint
	fedSecret []string       // the variables that sensitive outputs of the setup feed

	skipped       []module.Skipped
	provisioners  []module.Skipped // that were dropped
	standInValues []module.StandInValue

	// unsettled, for the earlier version, is its own plan after its apply.
	unsettled *tfplan.Plan
}

// configurations returns those that are open, in the order in which they are applied.
func (c *checker) configurations() []*configuration {
	return slices.DeleteFunc([]*configuration{c.setup, c.earlier, c.main}, func(config *configuration) bool { return config == nil })
}

// prepare does all that comes before a provider runs, and leaves out what is unsafe.
func (c *checker) prepare(ctx context.Context) (err error) {
	var flags tfvars.Flags
	if !c.Isolated {
		flags, err = tfvars.ReadFlags(c.Dir)
		if err != nil {
			return err
		}
	}
	c.clientDir, err = os.MkdirTemp("", "gcpsim-check-")
	if err != nil {
		return err
	}
	c.cloud, err = startCloud(ctx, &c.Options, c.clientDir)
	if err != nil {
		return err
	}
	main := terraform.Config{Dir: c.Dir, Flags: flags, Workspace: c.Workspace, ProviderVersion: c.ProviderVersion}
	if c.From != (Origin{}) {
		if err := c.openEarlier(ctx, main); err != nil {
			return err
		}
		main.StateProviders = sourcesOf(c.earlier.workspace.Providers())
	}
	c.main, err = c.open(ctx, c.Dir, main)
	if err != nil {
		return err
	}
	if c.Setup != "" {
		setup := terraform.Config{Dir: c.Setup, Flags: flags, Workspace: c.Workspace, ProviderVersion: c.ProviderVersion}
		c.setup, err = c.open(ctx, c.Setup, setup)
		if err != nil {
			return fmt.Errorf("--setup: %w", err)
		}
	}
	for _, p := range c.providers() {
		c.progressf("Provider %s %s: %s", p.Source, cmp.Or(p.Version, "(own build)"), p.Path)
	}
	return c.checkDeclared(flags)
}

// open returns a configuration with a workspace to close, even beside an error.
// It adds to the settings those that all configurations share.
func (c *checker) open(ctx context.Context, dir string, settings terraform.Config) (*configuration, error) {
	inputs, err := c.readInputs(settings.Dir, settings.Flags)
	if err != nil {
		return nil, err
	}
	c.progressf("Initialising a private copy of %s with %s", dir, c.Terraform.Tool)
	settings.Env, settings.UseUserSettings = c.cloud.env, !c.Isolated
	settings.VarFiles, settings.InitVars = c.VarFiles, c.Vars
	settings.MayWrite, settings.Installs = !c.Allow.IsZero(), c.Allow.Runs
	if c.Allow.IsZero() { // what is allowed may call something real
		settings.Parallelism = parallelism
	}
	config := &configuration{dir: dir, vars: tfvars.Vars{}, inputs: inputs}
	if err := c.copyAndInit(ctx, config, settings); err != nil {
		return nil, err
	}
	c.noteSecrets(config, slices.Concat(inputs, c.ThenVars.Inputs()))
	for _, name := range config.modules.Variables() {
		if value, given := c.Vars[name]; given {
			config.vars[name] = value
		}
	}
	return config, c.makeSafe(config)
}

// copyAndInit gives a configuration its workspace and its modules, or returns an error and leaves nothing to close.
func (c *checker) copyAndInit(ctx context.Context, config *configuration, settings terraform.Config) (err error) {
	config.workspace, err = terraform.Open(ctx, c.Terraform, settings)
	if err != nil {
		return c.initFailure(err, config.inputs)
	}
	config.modules, err = module.Inspect(ctx, config.workspace.Root(), c.Terraform.Tool)
	if err == nil && (settings.MayWrite || !config.modules.WritesFiles(c.Allow)) {
		return nil
	}
	if err := errors.Join(err, config.workspace.Close()); err != nil {
		return err
	}
	// Only init can tell that some module writes files, which a copy made of links would let through.
	settings.MayWrite = true
	return c.copyAndInit(ctx, config, settings)
}

// readInputs returns the values that the user gives to the configuration in dir, from every source.
// It comes before Terraform, which would quote a variables file that it cannot read.
func (c *checker) readInputs(dir string, flags tfvars.Flags) ([]tfvars.Input, error) {
	automatic, err := tfvars.AutomaticInputs(dir)
	if err != nil {
		return nil, err
	}
	named, err := tfvars.FileInputs(c.VarFiles...)
	if err != nil {
		return nil, err
	}
	return slices.Concat(tfvars.EnvironmentInputs(), automatic, flags.Inputs(), named, c.Vars.Inputs()), nil
}

// initFailure makes an error of init safe to print, although it is not yet known what is sensitive.
// It drops every quoted line, and suspects each value of which Terraform may complain.
func (c *checker) initFailure(err error, inputs []tfvars.Input) error {
	failure, ok := errors.AsType[*tfcli.Error](err)
	if !ok {
		return err
	}
	for _, input := range inputs {
		if input.Expression == nil {
			continue
		}
		_, problems := input.Expression.Value(nil)
		if problems.HasErrors() {
			c.secrets.suspect(module.SecretsIn(input)...)
		}
	}
	return &tfcli.Error{Command: failure.Command, Output: dropSnippets(failure.Output, func(string) bool { return true })}
}

func (c *checker) noteSecrets(config *configuration, inputs []tfvars.Input) {
	c.secrets.add(config.modules.Secrets(inputs)...)
	c.secrets.suspect(config.modules.SecretParts(inputs)...)
}

// checkDeclared refuses a value for a variable that does not exist, which is likely a slip.
// Like Terraform, it lets a file have such values.
func (c *checker) checkDeclared(flags tfvars.Flags) error {
	var declared []string
	for _, config := range c.configurations() {
		declared = append(declared, config.modules.Variables()...)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Vars)) {
		if !slices.Contains(declared, name) {
			return fmt.Errorf("--var: %s declares no variable %q", c.Dir, name)
		}
	}
	for _, input := range flags.Inputs() {
		if input.Expression == nil && !slices.Contains(declared, input.Name) {
			return fmt.Errorf("-var in TF_CLI_ARGS: %s declares no variable %q", c.Dir, input.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.ThenVars)) {
		if !slices.Contains(c.main.modules.Variables(), name) {
			return fmt.Errorf("--then-var: %s declares no variable %q", c.Dir, name)
		}
	}
	return nil
}

// providers returns those that run, but for the earlier version's.
func (c *checker) providers() []install.Provider {
	providers := []install.Provider{}
	for _, config := range c.configurations() {
		if config == c.earlier {
			continue
		}
		for _, p := range config.workspace.Providers() {
			providers = appendNew(providers, p)
		}
	}
	return providers
}

// restart points the workspaces, with empty state, at another emulator.
func (c *checker) restart(ctx context.Context, cloud *cloud) error {
	for _, config := range c.configurations() {
		if err := config.workspace.Restart(cloud.env); err != nil {
			return err
		}
	}
	return c.begin(ctx)
}

// begin brings a run to where the main configuration can be applied.
func (c *checker) begin(ctx context.Context) (err error) {
	var outputs []string
	if c.setup != nil {
		outputs, err = c.applySetup(ctx)
		if err != nil {
			c.failing = c.setup
			return fmt.Errorf("--setup: %w", err)
		}
	}
	if err := c.checkGiven(c.main, outputs); err != nil {
		return err
	}
	if c.earlier != nil {
		if err := c.applyEarlier(ctx, outputs); err != nil {
			c.failing = c.earlier
			return c.inEarlier(err)
		}
	}
	return c.keepProvider(ctx, c.main)
}

// keepProvider starts one provider process for all the commands of a configuration, if that is safe.
func (c *checker) keepProvider(ctx context.Context, config *configuration) (err error) {
	if !c.FreshProviders && config.modules.CanReuseProvider() {
		c.keptProvider, err = config.workspace.ReuseProvider(ctx)
	}
	return err
}

// checkGiven lists at once all the variables that have no value.
func (c *checker) checkGiven(config *configuration, fed []string) error {
	given := slices.Clone(fed)
	for _, input := range config.inputs {
		given = append(given, input.Name)
	}
	missing := config.modules.Missing(given)
	if len(missing) == 0 {
		return nil
	}
	var lines strings.Builder
	for _, variable := range missing {
		fmt.Fprintf(&lines, "\n  %s", variable)
	}
	return fmt.Errorf("%s needs a value for %s (give each with --var, --var-file or an output of --setup):%s",
		config.dir, report.Count(len(missing), "variable"), &lines)
}
