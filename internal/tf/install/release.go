package install

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// folderOf is [Installation.Provider] for any provider. A release that is in the cache needs no network.
func (in *Installation) folderOf(ctx context.Context, source, version string, userSettings bool) (string, error) {
	name := strings.Join([]string{strings.ReplaceAll(source, "/", "_"), version, string(in.platform())}, "_")
	get := func(scratch string) (string, error) { return in.fetch(ctx, source, version, scratch, userSettings) }
	if in.PluginDir != "" {
		found, err := in.mirrored(source, version)
		if err != nil || !found.packed {
			return found.path, err
		}
		info, err := os.Stat(found.path)
		if err != nil {
			return "", err
		}
		// Another archive of the same version may hold another build.
		name = fmt.Sprintf("%s_%d_%d", name, info.Size(), info.ModTime().Unix())
		get = found.unpack
	}

	cache := in.cache()
	entry := cache.path(name)
	if hasBinary(entry, source) {
		return entry, nil
	}
	in.installing.Lock()
	defer in.installing.Unlock()
	dir, ok := in.uncached[name]
	if ok {
		return dir, nil
	}
	unlock, err := cache.lock(ctx)
	if err != nil {
		return "", err
	}
	defer unlock()
	if hasBinary(entry, source) { // Another process added it while this one waited.
		return entry, nil
	}

	scratch, err := os.MkdirTemp("", fileutil.TempPrefix)
	if err != nil {
		return "", fmt.Errorf("cannot use the temporary folder: %w", err)
	}
	dir, err = get(scratch)
	if err != nil {
		_ = os.RemoveAll(scratch)
		_, isMissing := errors.AsType[*MissingError](err)
		if isMissing {
			return "", err
		}
		return "", fmt.Errorf("cannot get %s %s (without a registry, name a plugin folder that has it): %w", source, version, err)
	}
	store := cache.link
	realScratch, _ := fileutil.RealPath(scratch)
	if fileutil.Within(realScratch, dir) {
		store = cache.add
	}
	if store(entry, dir) == nil {
		return entry, os.RemoveAll(scratch)
	}
	if in.uncached == nil {
		in.uncached = map[string]string{}
	}
	in.uncached[name] = dir
	in.temporary = append(in.temporary, scratch)
	return dir, nil
}

// fetch has the tool get and verify a release. It returns the package's folder,
// which is in scratch unless a mirror of the user's has it unpacked.
func (in *Installation) fetch(ctx context.Context, source, version, scratch string, userSettings bool) (string, error) {
	scratch, err := fileutil.RealPath(scratch)
	if err != nil {
		return "", err
	}
	const requirement = "terraform {\n  required_providers {\n    %s = { source = %q, version = %q }\n  }\n}\n"
	configuration := fmt.Appendf(nil, requirement, path.Base(source), source, version)
	if err := fileutil.WriteFile(filepath.Join(scratch, "main.tf"), configuration); err != nil {
		return "", err
	}
	env, err := tfcli.InitEnvironment(scratch, userSettings)
	if err != nil {
		return "", err
	}
	if userSettings {
		if err := in.Tool.IgnoreDevOverride(source, env, scratch); err != nil {
			return "", err
		}
	}
	runner, err := in.Tool.In(scratch, env)
	if err != nil {
		return "", err
	}
	err = in.Tool.Failure(ctx, "init", runner.Init(ctx))
	if unbuilt(err) != nil {
		return in.fetchOtherBuild(ctx, runner, source, version)
	}
	if err != nil {
		return "", err
	}
	installed := packagesIn(filepath.Join(scratch, tffile.DataFolder, "providers"))
	if len(installed) != 1 {
		return "", fmt.Errorf("%s init did not install it", in.Tool.Name())
	}
	return filepath.EvalSymlinks(installed[0].path)
}

// fetchOtherBuild is [Installation.fetch] for a release that lacks the platform's own build.
// Init takes no other platform, so it uses "providers mirror", which verifies a download as init does.
func (in *Installation) fetchOtherBuild(ctx context.Context, runner *tfexec.Terraform, source, version string) (string, error) {
	mirror := filepath.Join(runner.WorkingDir(), "mirror")
	for _, build := range in.platform().Builds()[1:] {
		err := in.Tool.Failure(ctx, "providers mirror", runner.ProvidersMirror(ctx, mirror, tfexec.Platform(string(build))))
		if strings.Contains(unwrapped(err), "is not available for") {
			continue
		}
		if err != nil {
			return "", err
		}
		mirrored := packagesIn(mirror)
		if len(mirrored) != 1 {
			return "", fmt.Errorf("%s providers mirror did not download it", in.Tool.Name())
		}
		return mirrored[0].unpack(runner.WorkingDir())
	}
	return "", &MissingError{Source: source, Version: version, Platform: in.platform()}
}

// unpack unpacks a packed package below scratch, and returns its folder.
func (p providerPackage) unpack(scratch string) (string, error) {
	archive, err := zip.OpenReader(p.path)
	if err != nil {
		return "", fmt.Errorf("cannot unpack %s: %w", p.path, err)
	}
	defer archive.Close()
	dir := filepath.Join(scratch, "package")
	if err := os.CopyFS(dir, archive); err != nil {
		return "", fmt.Errorf("cannot unpack %s: %w", p.path, err)
	}
	return filepath.EvalSymlinks(dir)
}
