// Package terraform runs Terraform or OpenTofu on a private copy of a configuration,
// with chosen providers.
//
// The user's state, backend and credentials reach no run, and after init every proxy
// is the emulator. When its context ends, a run is interrupted as by Ctrl-C, and the
// call returns once the tool has stopped its providers.
package terraform

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/replica"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
)

// A Config says what a workspace runs.
type Config struct {
	// Dir is the folder of a root module, which is only read. A path leads to
	// the same file from the private copy as from that folder.
	Dir string
	// Source, if there is no Dir, is copied whole but for state, .terraform and .git.
	Source fs.FS
	// Root is the root module's folder in Source, if not its top. Modules and
	// files that it names by relative paths must be in Source.
	Root string
	// VarFiles are as for -var-file. A run's Vars win over them.
	VarFiles []string
	// Flags win over [Workspace.SetVariables], and lose to VarFiles. A name that the root module does not declare is left out.
	Flags tfvars.Flags
	// InitVars are for init what Vars are for a run, since a module's source may hold a variable.
	InitVars tfvars.Vars
	// Workspace is the value of terraform.workspace. If it is empty, it is the
	// workspace that the user has selected for Dir.
	Workspace string
	// MayWrite says that a provider or a provisioner that can write files may run.
	// The copy then holds no link to the user's files.
	MayWrite bool

	// ProviderVersion, Binaries and VersionWins are as Version, Binaries and VersionWins in an [install.Request].
	ProviderVersion string
	Binaries        map[string]string
	VersionWins     bool
	// Installs, if set, says which providers to install. The caller must take all others out of the copy.
	Installs func(source string) bool
	// StateProviders are the sources of providers to install even if the configuration
	// does not use them, for the resources that [Workspace.TakeState] will bring.
	StateProviders []string
	// UseUserSettings lets the user's dev_overrides, TF_VAR_* and TF_WORKSPACE count, and gives
	// init the user's CLI configuration and credentials, for registries and mirrors.
	UseUserSettings bool

	// Parallelism is how many resources a plan or an apply works on at once. The default is the tool's.
	Parallelism int
	// Env is what providers see, besides PATH and the like. An empty value is left out.
	// Its HTTPS_PROXY is taken for the emulator, and no other host is reached directly.
	Env map[string]string
}

// A Workspace is an initialised copy of a configuration, with local state that starts
// empty. It is for one goroutine at a time.
type Workspace struct {
	tool    tfcli.Tool
	private string // holds the copy and all else that the workspace writes
	sockets string // the temporary folder of runs
	owner   *flock.Flock
	root    string
	name    string           // the value of terraform.workspace
	replica *replica.Replica // nil for a Source

	providers []install.Provider
	reused    *reusedProvider

	variables map[string]bool // as in a [tffile.Outline]
	varFiles  []string
	values    map[string]json.RawMessage // from SetVariables

	parallelism int
	env         map[string]string
	runner      *tfexec.Terraform
	saved       savedPlan // the latest
	// applied has the variables of the last run, if that was an apply.
	applied *tfvars.Vars
}

// Open makes a workspace and runs init in it. The caller must close it.
func Open(ctx context.Context, in *install.Installation, config Config) (*Workspace, error) {
	if config.ProviderVersion != "" {
		if err := install.CheckRelease(config.ProviderVersion); err != nil {
			return nil, err
		}
	}
	w := &Workspace{tool: in.Tool, parallelism: config.Parallelism, values: map[string]json.RawMessage{}}
	if err := w.initialise(ctx, in, config); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

func (w *Workspace) initialise(ctx context.Context, in *install.Installation, config Config) error {
	for _, file := range config.VarFiles {
		absolute, err := filepath.Abs(file)
		if err != nil {
			return err
		}
		w.varFiles = append(w.varFiles, absolute)
	}
	if err := w.makeFolders(); err != nil {
		return err
	}
	if err := w.copyConfiguration(ctx, config); err != nil {
		return err
	}
	if err := w.selectWorkspace(config); err != nil {
		return err
	}
	w.variables = tffile.ReadOutline(w.root).Variables
	forInit, err := w.prepareInit(config.StateProviders)
	if err != nil {
		return err
	}
	if err := w.takeVariables(config, forInit); err != nil {
		return err
	}
	if err := w.install(ctx, in, config); err != nil {
		return err
	}
	if err := errors.Join(forInit.undo(), w.replaceBackend(), w.restoreLock(), w.finishCopy(ctx)); err != nil {
		return err
	}
	return w.Restart(config.Env)
}

// Root returns the folder of the private root module.
func (w *Workspace) Root() string { return w.root }

// Top returns the folder that holds the private copy of the configuration and of the files around it.
func (w *Workspace) Top() string { return filepath.Join(w.private, copyName) }

// Providers returns the binaries that run, in order of source. One that was given
// in [Config.Binaries] but that the configuration does not use is not among them.
func (w *Workspace) Providers() []install.Provider { return slices.Clone(w.providers) }

// Restart empties the state, ends a reused provider and replaces [Config.Env], with no second init.
func (w *Workspace) Restart(env map[string]string) error {
	w.endReusedProvider()
	w.applied = nil
	if err := w.emptyState(); err != nil {
		return err
	}
	w.env = tfcli.RunEnvironment(env, tfcli.RunPaths{EmptyHome: w.private, Home: w.home(), Temp: w.sockets, CLIConfig: w.cliConfig()})
	if w.runner != nil {
		return w.runner.SetEnv(w.env)
	}
	runner, err := w.tool.In(w.root, w.env)
	w.runner = runner
	return err
}

// Close ends a reused provider and removes the workspace's folders. It destroys no resource.
func (w *Workspace) Close() error {
	w.endReusedProvider()
	w.endLeftovers()
	return w.removeFolders()
}

// failure is [tfcli.Tool.Failure] with the user's paths in place of the private ones.
func (w *Workspace) failure(ctx context.Context, command string, err error) error {
	return w.withUserPaths(w.tool.Failure(ctx, command, err))
}

// withUserPaths puts the user's paths in place of the private ones in the output of a failed run.
func (w *Workspace) withUserPaths(err error) error {
	failed, ok := errors.AsType[*tfcli.Error](err)
	if !ok {
		return err
	}
	const separator = string(filepath.Separator)
	top := ""
	if w.replica != nil {
		top = separator
	}
	failed.Output = strings.NewReplacer(w.Top()+separator, top, w.homeTop()+separator, top, w.private+separator, "").Replace(failed.Output)
	return err
}
