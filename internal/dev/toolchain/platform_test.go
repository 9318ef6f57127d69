package toolchain

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	tfinstall "github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/terraform"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

// openPinned initialises a configuration that is pinned to the example provider, and returns the provider's program.
func openPinned(t *testing.T, in *tfinstall.Installation) (string, error) {
	t.Helper()
	const pin = `{"terraform": {"required_providers": {"example": {"source": "hashicorp/example", "version": "~> 1.2"}}}}`
	in.CacheDir = t.TempDir()
	w, err := terraform.Open(t.Context(), in, terraform.Config{
		UseUserSettings: true, Source: fstest.MapFS{"main.tf.json": {Data: []byte(pin)}},
	})
	if err != nil {
		return "", err
	}
	t.Cleanup(func() { check(t, errors.Join(w.Close(), in.Close())) })
	return w.Providers()[0].Path, nil
}

func TestReleaseWithOnlyAnIntelBuild(t *testing.T) {
	for _, find := range []func(context.Context) (string, error){Terraform, OpenTofu} {
		program, err := find(t.Context())
		check(t, err)
		tool := tfcli.Tool(program)
		t.Run(tool.Name(), func(t *testing.T) {
			s := newSite(t)
			archive := s.publishProvider(t, "darwin_amd64")
			packed, unpacked := t.TempDir(), t.TempDir()
			const folder = terraformRegistry + "/hashicorp/example/"
			check(t, os.CopyFS(packed, fstest.MapFS{folder + archive: s.files[archive]}))
			check(t, os.CopyFS(unpacked, fstest.MapFS{folder + "1.2.3/darwin_amd64/terraform-provider-example": {Data: []byte("released")}}))

			for pluginDir, refusal := range map[string]string{
				"":       "hashicorp/example 1.2.3 has no build for linux_arm64",
				packed:   "has hashicorp/example 1.2.3 for darwin_amd64, but not for linux_arm64",
				unpacked: "has hashicorp/example 1.2.3 for darwin_amd64, but not for linux_arm64",
			} {
				path, err := openPinned(t, &tfinstall.Installation{Tool: tool, PluginDir: pluginDir, Platform: "darwin_arm64"})
				check(t, err)
				wantContent(t, path, "released")

				_, err = openPinned(t, &tfinstall.Installation{Tool: tool, PluginDir: pluginDir, Platform: "linux_arm64"})
				wantError(t, err, refusal)
			}

			s.files[archive].Data[10]++
			_, err := openPinned(t, &tfinstall.Installation{Tool: tool, Platform: "darwin_arm64"})
			wantError(t, err, "checksum")
		})
	}
}

func TestAppleSiliconPrefersItsOwnBuild(t *testing.T) {
	const release = terraformRegistry + "/hashicorp/google/1.2.3/"
	mirror := t.TempDir()
	check(t, os.CopyFS(mirror, fstest.MapFS{
		release + "darwin_amd64/terraform-provider-google": {},
		release + "darwin_arm64/terraform-provider-google": {},
	}))
	dir, err := (&tfinstall.Installation{PluginDir: mirror, Platform: "darwin_arm64"}).Provider(t.Context(), "1.2.3")
	check(t, err)
	if filepath.Base(dir) != "darwin_arm64" {
		t.Errorf("got %s, want the build for darwin_arm64", dir)
	}
}

// "make tools" leaves out such a release by the type of this error.
func TestProviderWithoutABuildIsMissing(t *testing.T) {
	newSite(t).publishProvider(t, "plan9_386")
	_, err := registryProvider("example", "1.2.3")(t.Context(), t.TempDir())
	missing, ok := errors.AsType[*tfinstall.MissingError](err)
	if !ok || missing.Platform != tfinstall.Host {
		t.Errorf("got %v, want a release that is missing for %s", err, tfinstall.Host)
	}
}
