package terraform

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/gcpsim/gcpsim/internal/lazy"
)

const (
	google     = "hashicorp/google"
	googleBeta = "hashicorp/google-beta"
	platform   = runtime.GOOS + "_" + runtime.GOARCH
)

var release = lazy.Regexp(`^\d+\.\d+\.\d+$`)

// IsRelease reports whether version names one release of a provider, such as 7.33.0.
func IsRelease(version string) bool { return release().MatchString(version) }

func checkRelease(version string) error {
	if !IsRelease(version) {
		return fmt.Errorf("%q is not a provider version such as 7.33.0", version)
	}
	return nil
}

// An Installation is a tool and where it gets its providers. It is safe for concurrent use.
type Installation struct {
	Tool Tool
	// PluginDir is a provider mirror, packed or not, in the layout of either tool.
	// If it is set, no registry is asked for a provider. It is trusted as it is:
	// a lock file then chooses versions, but its checksums are not compared.
	PluginDir string
	// CacheDir keeps what was downloaded or unpacked. The default is in [os.UserCacheDir].
	CacheDir string
	// Binaries are as in a [Config], for every workspace that gives none.
	Binaries map[string]string

	installing sync.Mutex // the tools do not lock their plugin cache
	used       sync.Map   // has a Provider as each key
}

// Providers returns the binaries of all workspaces so far, in order.
func (in *Installation) Providers() []Provider {
	var providers []Provider
	for key := range in.used.Range {
		providers = append(providers, key.(Provider)) //nolint:forcetypeassert // see the field
	}
	slices.SortFunc(providers, func(a, b Provider) int { return strings.Compare(a.String(), b.String()) })
	return providers
}

// Provider returns the folder that holds a release of the Google provider, which it
// first downloads or unpacks if it must, or that of the build which takes its place.
func (in *Installation) Provider(ctx context.Context, version string) (string, error) {
	if err := checkRelease(version); err != nil {
		return "", err
	}
	for name, file := range in.Binaries {
		if (Provider{Source: google}).Is(name) {
			return filepath.Abs(filepath.Dir(file))
		}
	}
	return in.folderOf(ctx, google, version, false)
}

// folderOf is [Installation.Provider] for any provider.
func (in *Installation) folderOf(ctx context.Context, source, version string, userSettings bool) (string, error) {
	address, name := source, strings.Join([]string{strings.ReplaceAll(source, "/", "_"), version, platform}, "_")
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
		address, name = found.address, fmt.Sprintf("%s_%d_%d", name, info.Size(), info.ModTime().Unix())
	}

	cache, err := in.cache()
	if err != nil {
		return "", err
	}
	in.installing.Lock()
	defer in.installing.Unlock()
	dir := filepath.Join(cache, name)
	if exists(dir) {
		return dir, nil
	}
	if err := in.install(ctx, address, version, dir, userSettings); err != nil {
		return "", fmt.Errorf("cannot get %s %s (without a registry, name a plugin folder that has it): %w", source, version, err)
	}
	return dir, nil
}

// install has the tool fetch and verify a release, and moves it to dir in one step.
func (in *Installation) install(ctx context.Context, source, version, dir string, userSettings bool) error {
	scratch, err := os.MkdirTemp(filepath.Dir(dir), "partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	requirement := fmt.Sprintf("terraform {\n  required_providers {\n    %s = { source = %q, version = %q }\n  }\n}\n", path.Base(source), source, version)
	if err := writeFile(filepath.Join(scratch, "main.tf"), []byte(requirement)); err != nil {
		return err
	}
	env, err := initEnvironment(scratch, userSettings)
	if err != nil {
		return err
	}
	env["TF_PLUGIN_CACHE_DIR"] = scratch // not the user's
	var options []tfexec.InitOption
	if in.PluginDir != "" {
		mirror, err := filepath.Abs(in.PluginDir)
		if err != nil {
			return err
		}
		options = append(options, tfexec.PluginDir(mirror))
	}
	runner, err := in.Tool.in(scratch, env)
	if err != nil {
		return err
	}
	if err := runner.Init(ctx, options...); err != nil {
		return in.Tool.failure(ctx, "init", err)
	}
	installed := packagesIn(filepath.Join(scratch, ".terraform", "providers"))
	if len(installed) != 1 {
		return fmt.Errorf("%s init did not install it: is it among your dev_overrides?", in.Tool.Name())
	}
	unpacked, err := filepath.EvalSymlinks(installed[0].path)
	if err != nil {
		return err
	}
	if realScratch, _ := filepath.EvalSymlinks(scratch); within(realScratch, unpacked) {
		err = os.Rename(unpacked, dir)
	} else { // it is in a mirror of the user's
		_ = os.Remove(dir) // a link to a mirror that has moved
		err = os.Symlink(unpacked, dir)
	}
	if exists(dir) {
		return nil // perhaps from another process
	}
	return err
}

func (in *Installation) cache() (string, error) {
	dir := in.CacheDir
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		dir = filepath.Join(base, "gcpsim", "providers")
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	return filepath.Abs(dir)
}
