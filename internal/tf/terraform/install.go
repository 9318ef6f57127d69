package terraform

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// install gets the modules and the providers.
func (w *Workspace) install(ctx context.Context, in *install.Installation, config Config) error {
	scratch := filepath.Join(w.private, "init")
	env, err := tfcli.InitEnvironment(scratch, config.UseUserSettings)
	if err != nil {
		return err
	}
	runner, err := w.tool.In(w.root, env)
	if err != nil {
		return err
	}
	sources, err := w.getModules(ctx, runner)
	if err != nil {
		return err
	}
	var wanted, leftOut []string
	for _, source := range sources {
		if config.Installs == nil || config.Installs(source) {
			wanted = append(wanted, source)
		} else {
			leftOut = append(leftOut, source)
		}
	}
	w.providers, err = in.Init(ctx, runner, install.Request{
		Root: w.root, Scratch: scratch, Sources: wanted, LeftOut: leftOut,
		Version: config.ProviderVersion, Binaries: config.Binaries, VersionWins: config.VersionWins,
		UseUserSettings: config.UseUserSettings,
	})
	if err != nil {
		return w.withUserPaths(err)
	}
	if err := w.copyOutsideModules(ctx); err != nil {
		return err
	}
	return in.WriteCLIConfig(w.cliConfig(), w.providers, w.home() != "")
}

// getModules installs the modules, and returns the sources of all their providers.
func (w *Workspace) getModules(ctx context.Context, runner *tfexec.Terraform) ([]string, error) {
	if len(tffile.ReadOutline(w.root).Calls) > 0 {
		if err := runner.Get(ctx); err != nil {
			return nil, w.failure(ctx, "init", err)
		}
	}
	modules, err := w.moduleFolders()
	if err != nil {
		return nil, err
	}
	var sources []string
	for _, dir := range modules {
		for _, provider := range tffile.ReadOutline(dir).Providers {
			sources = append(sources, tfcli.SourceOf(provider))
		}
	}
	slices.Sort(sources)
	return slices.Compact(sources), nil
}

func (w *Workspace) dataFolder() string { return filepath.Join(w.root, tffile.DataFolder) }

// moduleFolders returns the folders of the root module and of all that are installed.
func (w *Workspace) moduleFolders() ([]string, error) {
	manifest, err := tffile.ReadManifest(w.dataFolder())
	folders := []string{w.root}
	for _, module := range manifest.Modules {
		folders = append(folders, fileutil.Resolve(w.root, module.Dir))
	}
	return folders, err
}

// copyOutsideModules adds to the copy the modules that init has found in the user's own folders, as by an absolute path.
func (w *Workspace) copyOutsideModules(ctx context.Context) error {
	manifest, err := tffile.ReadManifest(w.dataFolder())
	if err != nil || w.replica == nil || manifest.Modules == nil {
		return err
	}
	for i, module := range manifest.Modules {
		if err := ctx.Err(); err != nil {
			return err
		}
		dir, err := filepath.EvalSymlinks(fileutil.Resolve(w.root, module.Dir))
		if err != nil {
			return err
		}
		if fileutil.Within(w.private, dir) {
			continue
		}
		copied, err := w.replica.AddModule(dir)
		if err != nil {
			return err
		}
		manifest.Modules[i].Dir, err = filepath.Rel(w.root, copied)
		if err != nil {
			return err
		}
	}
	content, err := json.Marshal(manifest)
	if err != nil {
		return err
	}
	return fileutil.WriteFile(tffile.ManifestFile(w.dataFolder()), content)
}
