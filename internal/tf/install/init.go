package install

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// A Request says which providers a root module needs.
type Request struct {
	Root    string   // a private root module, whose modules are installed
	Scratch string   // the folder that was given to [tfcli.InitEnvironment]
	Sources []string // of the providers of all its modules
	LeftOut []string // the sources of providers that it names, and that must not be installed

	// Version is the release of google and google-beta, whatever is pinned or locked.
	// If it is empty, pins and the lock file decide, as they do for other providers.
	Version string
	// Binaries are the user's own builds, by a name that [Provider.Is] takes. They win over all else.
	Binaries map[string]string
	// VersionWins lets Version win even over Binaries.
	VersionWins bool
	// UseUserSettings lets the user's dev_overrides, registries and mirrors count.
	UseUserSettings bool
}

// An initRun is one call of [Installation.Init].
type initRun struct {
	Request

	in     *Installation
	runner *tfexec.Terraform
	chosen map[string]Provider // by source
}

// Init runs init with a runner that works in the request's root module, and returns the providers in order of source.
// It removes the module's lock file. Later runs find the providers through [Installation.WriteCLIConfig].
func (in *Installation) Init(ctx context.Context, runner *tfexec.Terraform, request Request) ([]Provider, error) {
	if len(request.Binaries) == 0 {
		request.Binaries = in.Binaries
	}
	r := &initRun{Request: request, in: in, runner: runner, chosen: map[string]Provider{}}
	if err := r.chooseOverrides(ctx); err != nil {
		return nil, err
	}
	install := r.installFromNetwork
	if in.PluginDir != "" {
		install = r.installFromPluginDir
	}
	if err := install(ctx); err != nil {
		return nil, err
	}
	for _, p := range r.chosen {
		in.used.Store(p, nil)
	}
	providers := slices.SortedFunc(maps.Values(r.chosen), func(a, b Provider) int { return cmp.Compare(a.Source, b.Source) })
	return providers, os.RemoveAll(r.lockFile())
}

// chooseOverrides chooses the providers for which pins and the lock file do not count:
// first by Binaries, then by Version, then by the user's dev_overrides.
func (r *initRun) chooseOverrides(ctx context.Context) error {
	var folders map[string]string
	var err error
	if r.UseUserSettings {
		folders, err = r.in.Tool.DevOverrides()
		if err != nil {
			return err
		}
	}
	names := slices.Sorted(maps.Keys(r.Binaries))
	for _, source := range r.Sources {
		p := Provider{Source: source}
		i := slices.IndexFunc(names, p.Is)
		hasVersion := r.Version != "" && p.IsGoogle()
		switch {
		case i >= 0 && (!hasVersion || !r.VersionWins):
			p.Path, err = executable(names[i], r.Binaries[names[i]])
		case hasVersion:
			p, err = r.in.Released(ctx, source, r.Version, r.UseUserSettings)
		case folders[source] != "":
			p.Path, err = binaryIn(folders[source], source)
		default:
			continue
		}
		if err != nil {
			return err
		}
		r.chosen[source] = p
	}
	return nil
}

// installFromPluginDir has init choose among the releases in the plugin folder.
func (r *initRun) installFromPluginDir(ctx context.Context) error {
	catalogue := filepath.Join(r.Scratch, "catalogue")
	if err := errors.Join(r.in.writeCatalogue(catalogue, r.Sources), r.lockOnlyVersions()); err != nil {
		return err
	}
	err := r.runInit(ctx, tfexec.PluginDir(catalogue))
	failed, ok := errors.AsType[*tfcli.Error](err)
	if ok {
		failed.Output = strings.ReplaceAll(failed.Output, catalogue, r.in.PluginDir) + r.in.describeForeign(r.Sources)
	}
	if err != nil {
		return err
	}
	return r.recordInstalled(func(p providerPackage) (string, error) {
		return r.in.folderOf(ctx, tfcli.SourceOf(p.address), p.version, false)
	})
}

// installFromNetwork is [initRun.downloadChosen], and gets another build of each release for which init finds none.
func (r *initRun) installFromNetwork(ctx context.Context) error {
	err := r.downloadChosen(ctx)
	releases := unbuilt(err)
	if releases == nil {
		return err
	}
	for _, p := range releases {
		r.chosen[p.Source], err = r.in.Released(ctx, p.Source, p.Version, r.UseUserSettings)
		if err != nil {
			return err
		}
	}
	return r.downloadChosen(ctx)
}

// downloadChosen has init choose among the releases in registries and the user's mirrors,
// and download those that the cache lacks.
func (r *initRun) downloadChosen(ctx context.Context) error {
	cache := r.in.cache()
	remaining := slices.DeleteFunc(slices.Clone(r.Sources), func(source string) bool { return r.chosen[source].Path != "" })
	if len(remaining) > 0 {
		unlock, err := cache.lock(ctx)
		if err != nil {
			return err
		}
		defer unlock()
	}
	download, err := r.offerCached(cache, remaining)
	if err != nil {
		return err
	}
	if err := r.runInit(ctx); err != nil {
		return err
	}
	return r.recordInstalled(download.finish)
}

// runInit installs all but the providers that are chosen already or left out. It tells init that
// those are running, so init leaves them out. Init never calls a provider.
func (r *initRun) runInit(ctx context.Context, options ...tfexec.InitOption) error {
	nowhere := tfexec.ReattachConfig{
		Protocol: "grpc", ProtocolVersion: 5, Test: true,
		Addr: tfexec.ReattachConfigAddr{Network: "unix", String: filepath.Join(r.Scratch, "unused")},
	}
	running := tfcli.Running(nowhere, slices.AppendSeq(slices.Clone(r.LeftOut), maps.Keys(r.chosen))...)
	err := r.runner.Init(ctx, append(options, tfexec.Reattach(running))...)
	return r.in.Tool.Failure(ctx, "init", err)
}

// recordInstalled records the providers that init chose. folderOf says where each one's real package is.
func (r *initRun) recordInstalled(folderOf func(providerPackage) (string, error)) error {
	for _, installed := range packagesIn(filepath.Join(r.Root, tffile.DataFolder, "providers")) {
		p := Provider{Source: tfcli.SourceOf(installed.address), Version: installed.version}
		dir, err := folderOf(installed)
		if err != nil {
			return err
		}
		p.Path, err = binaryIn(dir, p.Source)
		if err != nil {
			return err
		}
		r.chosen[p.Source] = p
	}
	return nil
}
