package toolchain

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hc-install/product"
	"github.com/hashicorp/hc-install/releases"

	tfinstall "github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

const terraformRegistry = "registry.terraform.io"

// sites are where the makers publish their releases.
type sites struct {
	hashiCorp    string
	hashiCorpKey string // empty for the key built into hc-install
	tofu         string
}

var makers = sites{
	hashiCorp: "https://releases.hashicorp.com",
	tofu:      "https://github.com/opentofu/opentofu/releases/download",
}

// terraform downloads a release and verifies its signed checksum.
func (s sites) terraform(ctx context.Context, scratch string) (string, error) {
	release := releases.ExactVersion{
		Product:          product.Terraform,
		Version:          version.Must(version.NewVersion(terraformVersion)),
		InstallDir:       scratch,
		Timeout:          15 * time.Minute, // the default, 30 s, fails on a slow line
		ApiBaseURL:       s.hashiCorp,
		ArmoredPublicKey: s.hashiCorpKey,
	}
	path, err := release.Install(ctx)
	if errors.Is(err, fs.ErrNotExist) {
		// hc-install unpacks nothing from a bad archive, but loses the reason.
		err = fmt.Errorf("the download was cut short or failed its checksum: %w", err)
	}
	return path, err
}

// openTofu downloads a release and verifies it against the release's checksums.
func (s sites) openTofu(ctx context.Context, scratch string) (string, error) {
	base := s.tofu + "/v" + openTofuVersion + "/"
	name := "tofu_" + openTofuVersion + "_" + platform + ".zip"
	sums, err := download(ctx, base+"tofu_"+openTofuVersion+"_SHA256SUMS")
	if err != nil {
		return "", err
	}
	archive, err := download(ctx, base+name)
	if err != nil {
		return "", err
	}
	if sum := sha256.Sum256(archive); !bytes.Contains(sums, fmt.Appendf(nil, "%x  %s", sum, name)) {
		return "", fmt.Errorf("%s has the checksum %x, which is not the one published", name, sum)
	}
	return unzip(archive, scratch, "tofu")
}

// registryProvider has Terraform download a release from its registry and verify the signature.
func registryProvider(name, release string) source {
	return func(ctx context.Context, scratch string) (string, error) {
		terraform, err := Terraform(ctx)
		if err != nil {
			return "", err
		}
		installation := tfinstall.Installation{Tool: tfcli.Tool(terraform), CacheDir: scratch}
		defer installation.Close()
		provider, err := installation.Released(ctx, "hashicorp/"+name, release, true)
		return provider.Path, err
	}
}

// goInstall compiles a command from a release of its module.
func goInstall(pkg, release string) source {
	return func(ctx context.Context, scratch string) (string, error) {
		err := run(ctx, scratch, []string{"GOBIN=" + scratch}, "go", "install", pkg+"@v"+release)
		return filepath.Join(scratch, executable(filepath.Base(pkg))), err
	}
}

func download(ctx context.Context, url string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, errors.New("GET " + url + ": " + resp.Status)
	}
	return io.ReadAll(resp.Body)
}

// unzip unpacks an archive below scratch and returns the path of a command in it.
func unzip(archive []byte, scratch, command string) (string, error) {
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return "", err
	}
	dir := filepath.Join(scratch, "unpacked")
	if err := os.CopyFS(dir, files); err != nil {
		return "", err
	}
	return find(dir, command)
}
