package terraform

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/zclconf/go-cty/cty"
)

// A Config says what a workspace runs.
type Config struct {
	// Source is copied, without state and without .terraform and .git folders.
	Source fs.FS
	// Root is the root module's folder in Source, if not its top. Modules and
	// files that it names by relative paths must be in Source.
	Root string
	// ProviderVersion is the release of the Google provider, whatever the configuration pins.
	ProviderVersion string
	// Env is what providers see, besides PATH and the like. An empty value is left out.
	Env map[string]string
}

// Vars are input variables, spelled as for -var.
type Vars map[string]string

// A Workspace is an initialised copy of a configuration, with local state that starts
// empty. It is for one goroutine at a time.
type Workspace struct {
	tool    Tool
	private string // holds the copy and all else that the workspace writes
	runner  *tfexec.Terraform
	plans   int
}

// Open makes a workspace and runs init in it. The caller must close it.
func (in *Installation) Open(ctx context.Context, config Config) (*Workspace, error) {
	provider, err := in.Provider(ctx, config.ProviderVersion)
	if err != nil {
		return nil, err
	}
	private, err := os.MkdirTemp("", "gcpsim-terraform-")
	if err != nil {
		return nil, err
	}
	w := &Workspace{tool: in.Tool, private: private}
	if err := w.initialise(ctx, in, provider, config); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Close removes the workspace's folder. It destroys no resource.
func (w *Workspace) Close() error { return os.RemoveAll(w.private) }

func (w *Workspace) initialise(ctx context.Context, in *Installation, provider string, config Config) error {
	root, cliConfig := filepath.Join(w.private, "source", config.Root), filepath.Join(w.private, "cli.tfrc")
	if err := copySource(filepath.Join(w.private, "source"), config.Source); err != nil {
		return err
	}
	settings, err := in.cliConfig(provider, w.private)
	if err != nil {
		return err
	}
	if err := writeFiles(map[string]string{
		cliConfig: settings,
		// Override files apply in order of name, and the last one wins.
		filepath.Join(root, "zzz_gcpsim_override.tf"): "terraform {\n  backend \"local\" {}\n}\n",
	}); err != nil {
		return err
	}

	installer, err := w.tool.in(root, cliConfig, inherited(networkVariables))
	if err != nil {
		return err
	}
	if in.PluginDir == "" {
		in.installing.Lock()
		defer in.installing.Unlock()
	}
	if err := installer.Init(ctx, w.withoutGoogle()); err != nil {
		return w.tool.failure(ctx, "init", err)
	}

	// With a home of its own, a provider finds no credentials in the usual places.
	env := map[string]string{"HOME": w.private, "USERPROFILE": w.private, "APPDATA": w.private}
	maps.Copy(env, config.Env)
	w.runner, err = w.tool.in(root, cliConfig, env)
	return err
}

// withoutGoogle keeps init from installing the Google provider, which it would do in
// spite of an override. Init leaves out a provider said to be running, and never calls it.
func (w *Workspace) withoutGoogle() tfexec.InitOption {
	running := tfexec.ReattachInfo{}
	for _, host := range registryHosts {
		running[host+"/"+google] = tfexec.ReattachConfig{
			Protocol: "grpc", ProtocolVersion: 5, Test: true,
			Addr: tfexec.ReattachConfigAddr{Network: "unix", String: filepath.Join(w.private, "unused")},
		}
	}
	return tfexec.Reattach(running)
}

// Apply plans and applies in one run.
func (w *Workspace) Apply(ctx context.Context, vars Vars) error {
	return w.tool.failure(ctx, "apply", w.runner.Apply(ctx, varOptions[tfexec.ApplyOption](vars)...))
}

// ApplyPlan applies the latest plan, which saves planning again.
func (w *Workspace) ApplyPlan(ctx context.Context, plan *Plan) error {
	return w.tool.failure(ctx, "apply", w.runner.Apply(ctx, tfexec.DirOrPlan(plan.file)))
}

// Destroy deletes all that is in the state.
func (w *Workspace) Destroy(ctx context.Context, vars Vars) error {
	return w.tool.failure(ctx, "destroy", w.runner.Destroy(ctx, varOptions[tfexec.DestroyOption](vars)...))
}

// Plan plans, and reads the result with "show -json".
func (w *Workspace) Plan(ctx context.Context, vars Vars) (*Plan, error) {
	return w.plan(ctx, varOptions[tfexec.PlanOption](vars))
}

// PlanImport plans to import resources, given as ids by address, into empty state.
// The workspace's own state stays as it is, so the plan is not for [Workspace.ApplyPlan].
func (w *Workspace) PlanImport(ctx context.Context, vars Vars, ids map[string]string) (*Plan, error) {
	blocks, err := importBlocks(ids)
	if err != nil {
		return nil, err
	}
	file := filepath.Join(w.runner.WorkingDir(), "gcpsim_imports.tf")
	if err := os.WriteFile(file, blocks, 0o600); err != nil {
		return nil, err
	}
	defer os.Remove(file)
	empty := tfexec.State(filepath.Join(w.private, "empty.tfstate")) //nolint:staticcheck // the backend is always local
	return w.plan(ctx, append(varOptions[tfexec.PlanOption](vars), empty))
}

func (w *Workspace) plan(ctx context.Context, options []tfexec.PlanOption) (*Plan, error) {
	w.plans++
	file := filepath.Join(w.private, fmt.Sprintf("%d.tfplan", w.plans))
	if _, err := w.runner.Plan(ctx, append(options, tfexec.Out(file))...); err != nil {
		return nil, w.tool.failure(ctx, "plan", err)
	}
	shown, err := w.runner.ShowPlanFile(ctx, file, tfexec.JSONNumber(true))
	if err != nil {
		return nil, w.tool.failure(ctx, "show", err)
	}
	plan := Flatten(shown)
	plan.file = file
	return plan, nil
}

func importBlocks(ids map[string]string) ([]byte, error) {
	file := hclwrite.NewEmptyFile()
	for _, address := range slices.Sorted(maps.Keys(ids)) {
		to, problems := hclsyntax.ParseTraversalAbs([]byte(address), "", hcl.InitialPos)
		if problems.HasErrors() {
			return nil, fmt.Errorf("%q is not the address of a resource", address)
		}
		block := file.Body().AppendNewBlock("import", nil).Body()
		block.SetAttributeTraversal("to", to)
		block.SetAttributeValue("id", cty.StringVal(ids[address]))
	}
	return file.Bytes(), nil
}

// varOptions spells vars as one command's options; -var is an option of each that it is used for.
func varOptions[Option any](vars Vars) []Option {
	var options []Option
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		options = append(options, any(tfexec.Var(name+"="+vars[name])).(Option)) //nolint:forcetypeassert // see above
	}
	return options
}

func copySource(dir string, source fs.FS) error {
	return fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := entry.Name()
		switch {
		case entry.IsDir() && path != "." && (name == ".terraform" || name == ".git" || name == "terraform.tfstate.d"):
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(dir, path), 0o700)
		case strings.HasSuffix(strings.TrimSuffix(name, ".backup"), ".tfstate"):
			return nil
		}
		info, err := fs.Stat(source, path)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("cannot copy %q: it is neither a file, a link to one, nor a folder", path)
		}
		content, err := fs.ReadFile(source, path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, path), content, info.Mode().Perm()|0o600)
	})
}

func writeFiles(contents map[string]string) error {
	for path, content := range contents {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			return err
		}
	}
	return nil
}
