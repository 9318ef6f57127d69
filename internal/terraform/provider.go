package terraform

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
)

const (
	google   = "hashicorp/google"
	platform = runtime.GOOS + "_" + runtime.GOARCH
)

// registryHosts are Terraform's and OpenTofu's default hosts. Each tool looks only
// under its own, though a provider's binary serves both.
var registryHosts = []string{"registry.terraform.io", "registry.opentofu.org"}

var release = regexp.MustCompile(`^\d+\.\d+\.\d+$`)

// IsRelease reports whether version names one release of a provider, such as 7.33.0.
func IsRelease(version string) bool { return release.MatchString(version) }

// An Installation is a tool and where it gets its providers. It is safe for concurrent use.
type Installation struct {
	Tool Tool
	// PluginDir is a provider mirror, packed or not, in the layout of either tool.
	// If it is set, no registry is asked for a provider.
	PluginDir string
	// CacheDir keeps what was downloaded or unpacked. The default is in [os.UserCacheDir].
	CacheDir string

	installing sync.Mutex // the tools do not lock their plugin cache
}

// Provider returns the folder that holds a release of the Google provider, which it
// first downloads or unpacks if it must.
func (in *Installation) Provider(ctx context.Context, version string) (string, error) {
	if !IsRelease(version) {
		return "", fmt.Errorf("%q is not a provider version such as 7.33.0", version)
	}
	source := google
	if in.PluginDir != "" {
		if _, err := os.ReadDir(in.PluginDir); err != nil {
			return "", fmt.Errorf("cannot read the plugin folder: %w", err)
		}
		if host := hostWith(in.PluginDir, google, version, platform); host != "" {
			return filepath.Abs(filepath.Join(in.PluginDir, host, google, version, platform))
		}
		host := hostWith(in.PluginDir, google, "terraform-provider-google_"+version+"_"+platform+".zip")
		if host == "" {
			return "", fmt.Errorf("%s has no %s %s for %s: unpack https://releases.hashicorp.com/terraform-provider-google/%[3]s/ "+
				"into %[5]s, or name no plugin folder to have it downloaded",
				in.PluginDir, google, version, platform, filepath.Join(in.PluginDir, registryHosts[0], google, version, platform))
		}
		source = host + "/" + google
	}

	cache, err := in.cache()
	if err != nil {
		return "", err
	}
	in.installing.Lock()
	defer in.installing.Unlock()
	dir := filepath.Join(cache, "google_"+version+"_"+platform)
	if exists(dir) {
		return dir, nil
	}
	if err := in.install(ctx, source, version, dir); err != nil {
		return "", fmt.Errorf("cannot get %s %s (without a registry, name a plugin folder that has it): %w", google, version, err)
	}
	return dir, nil
}

// install has the tool fetch and verify a release, and moves it to dir in one step.
func (in *Installation) install(ctx context.Context, source, version, dir string) error {
	scratch, err := os.MkdirTemp(filepath.Dir(dir), "partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	mirrors, err := in.mirrors(scratch)
	if err != nil {
		return err
	}
	cliConfig := filepath.Join(scratch, "cli.tfrc")
	requirement := fmt.Sprintf("terraform {\n  required_providers {\n    google = { source = %q, version = %q }\n  }\n}\n", source, version)
	if err := writeFiles(map[string]string{
		cliConfig:                         "provider_installation {\n" + mirrors + "}\n",
		filepath.Join(scratch, "main.tf"): requirement,
	}); err != nil {
		return err
	}
	runner, err := in.Tool.in(scratch, cliConfig, inherited(networkVariables))
	if err != nil {
		return err
	}
	if err := runner.Init(ctx); err != nil {
		return in.Tool.failure(ctx, "init", err)
	}
	installed := filepath.Join(scratch, ".terraform", "providers")
	err = os.Rename(filepath.Join(installed, hostWith(installed, google), google, version, platform), dir)
	if exists(dir) {
		return nil // perhaps from another process
	}
	return err
}

// cliConfig returns a CLI configuration under which the Google provider is the one in
// the given folder. As a development override it obeys no pin and no lock file, and it
// is neither copied nor hashed, which would cost a second in every run.
func (in *Installation) cliConfig(provider, scratch string) (string, error) {
	var config strings.Builder
	if in.PluginDir == "" {
		cache, err := in.cache()
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&config, "plugin_cache_dir = %q\n", cache)
	}
	config.WriteString("provider_installation {\n  dev_overrides {\n")
	for _, host := range registryHosts {
		fmt.Fprintf(&config, "    %q = %q\n", host+"/"+google, provider)
	}
	mirrors, err := in.mirrors(scratch)
	return config.String() + "  }\n" + mirrors + "}\n", err
}

// mirrors returns the installation methods of a CLI configuration. What the plugin
// folder has under only one host is linked, below scratch, under the other.
func (in *Installation) mirrors(scratch string) (string, error) {
	if in.PluginDir == "" {
		return "  direct {}\n", nil
	}
	mirror, err := filepath.Abs(in.PluginDir)
	if err != nil {
		return "", err
	}
	links := filepath.Join(scratch, "links")
	if err := os.Mkdir(links, 0o700); err != nil {
		return "", err
	}
	for i, host := range registryHosts {
		other := registryHosts[1-i]
		for _, pkg := range packagesIn(filepath.Join(mirror, host)) {
			if strings.HasPrefix(pkg, google+"/") || exists(filepath.Join(mirror, other, pkg)) {
				continue
			}
			link := filepath.Join(links, other, pkg)
			if err := os.MkdirAll(filepath.Dir(link), 0o700); err != nil {
				return "", err
			}
			if err := os.Symlink(filepath.Join(mirror, host, pkg), link); err != nil {
				return "", err
			}
		}
	}
	return fmt.Sprintf("  filesystem_mirror { path = %q }\n  filesystem_mirror { path = %q }\n", mirror, links), nil
}

// packagesIn lists this platform's packages, unpacked and packed, in one host's part of a mirror.
func packagesIn(dir string) []string {
	unpacked, _ := fs.Glob(os.DirFS(dir), "*/*/*/"+platform) // only a bad pattern fails
	packed, _ := fs.Glob(os.DirFS(dir), "*/*/*_"+platform+".zip")
	return append(unpacked, packed...)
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

// hostWith returns the registry host under which a mirror has a path, or "".
func hostWith(mirror string, path ...string) string {
	for _, host := range registryHosts {
		if exists(filepath.Join(mirror, host, filepath.Join(path...))) {
			return host
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
