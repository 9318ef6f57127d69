// Package install gets the providers that a configuration needs: from a mirror, the shared cache, a registry,
// or the user's own build. Terraform's init chooses the versions.
package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

const (
	google     = "hashicorp/google"
	googleBeta = "hashicorp/google-beta"
)

var release = regexp.MustCompile(`^\d+\.\d+\.\d+$`)

// IsRelease reports whether version names one release of a provider, such as 7.33.0.
func IsRelease(version string) bool { return release.MatchString(version) }

// CheckRelease is [IsRelease] with an error for the user.
func CheckRelease(version string) error {
	if !IsRelease(version) {
		return fmt.Errorf("%q is not a provider version such as 7.33.0", version)
	}
	return nil
}

// An Installation is a tool and where it gets its providers. It is safe for concurrent use.
// The caller must close it.
type Installation struct {
	Tool tfcli.Tool
	// PluginDir is a provider mirror, packed or not, in the layout of either tool.
	// If it is set, no registry is asked for a provider. It is trusted as it is:
	// a lock file then chooses versions, but its checksums are not compared.
	PluginDir string
	// CacheDir holds what was downloaded or unpacked. The default is in [os.UserCacheDir].
	// If it cannot be written, a temporary folder takes its place.
	CacheDir string
	// Binaries are as in a [Request], for every request that gives none.
	Binaries map[string]string
	// Platform decides which builds are used. The default is [Host].
	Platform Platform

	used sync.Map // has a Provider as each key

	installing sync.Mutex        // guards the fields below
	uncached   map[string]string // the folders of releases that the cache could not take, by their name in it
	temporary  []string          // the folders that hold those releases
}

// Close removes the providers that could not be put in the cache. Workspaces must be closed first.
func (in *Installation) Close() error {
	in.installing.Lock()
	defer in.installing.Unlock()
	var err error
	for _, dir := range in.temporary {
		err = errors.Join(err, os.RemoveAll(dir))
	}
	in.uncached, in.temporary = nil, nil
	return err
}

// Providers returns the binaries that [Installation.Init] has chosen so far, in order.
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
// If the release has no build for the platform, the error is a [*MissingError].
func (in *Installation) Provider(ctx context.Context, version string) (string, error) {
	if err := CheckRelease(version); err != nil {
		return "", err
	}
	for name, file := range in.Binaries {
		if (Provider{Source: google}).Is(name) {
			return filepath.Abs(filepath.Dir(file))
		}
	}
	return in.folderOf(ctx, google, version, false)
}
