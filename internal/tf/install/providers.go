package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

// A Provider is a binary that a workspace runs.
type Provider struct {
	Source  string `json:"source"`  // such as hashicorp/google; with a host only if that is not a default registry
	Version string `json:"version"` // empty for the user's own build
	Path    string `json:"path"`
}

// IsGoogle reports whether this is HashiCorp's google or google-beta.
func (p Provider) IsGoogle() bool { return p.Source == google || p.Source == googleBeta }

// String says which binary it is, on one line.
func (p Provider) String() string {
	return fmt.Sprintf("%s %s at %s", p.Source, cmp.Or(p.Version, "(own build)"), p.Path)
}

// Is reports whether a name, such as google or hashicorp/google, means this provider.
func (p Provider) Is(name string) bool {
	return strings.EqualFold(name, path.Base(p.Source)) || tfcli.SourceOf(name) == p.Source
}

// ParseBinaries reads flags of the form NAME=PATH for [Request.Binaries].
func ParseBinaries(flags []string) (map[string]string, error) {
	binaries := map[string]string{}
	for _, flag := range flags {
		name, file, _ := strings.Cut(flag, "=")
		if name == "" || file == "" {
			return nil, fmt.Errorf("%q is not NAME=PATH, such as google=./terraform-provider-google", flag)
		}
		_, twice := binaries[name]
		if twice {
			return nil, fmt.Errorf("the provider %q is given two binaries", name)
		}
		binary, err := executable(name, file)
		if err != nil {
			return nil, err
		}
		binaries[name] = binary
	}
	return binaries, nil
}

func executable(name, file string) (string, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	if _, err := exec.LookPath(file); err != nil {
		return "", fmt.Errorf("cannot run %q as the provider %q: %w", file, name, errors.Unwrap(err))
	}
	return file, nil
}

// Released returns a release of any provider, which it first downloads or unpacks if it must.
// userSettings is as UseUserSettings in a [Request].
func (in *Installation) Released(ctx context.Context, source, version string, userSettings bool) (Provider, error) {
	dir, err := in.folderOf(ctx, source, version, userSettings)
	if err != nil {
		return Provider{}, err
	}
	binary, err := binaryIn(dir, source)
	return Provider{source, version, binary}, err
}
