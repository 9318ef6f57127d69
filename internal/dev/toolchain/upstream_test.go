package toolchain

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/ProtonMail/go-crypto/openpgp/armor"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
)

// A site stands in for a maker's, on loopback.
type site struct {
	url    string
	files  fstest.MapFS
	signer *openpgp.Entity
	key    string
}

func newSite(t *testing.T) *site {
	t.Helper()
	signer, err := openpgp.NewEntity("maker", "", "", &packet.Config{Algorithm: packet.PubKeyAlgoEdDSA})
	check(t, err)
	var key strings.Builder
	armored, err := armor.Encode(&key, openpgp.PublicKeyType, nil)
	check(t, err)
	check(t, signer.Serialize(armored))
	check(t, armored.Close())

	files := fstest.MapFS{}
	server := httptest.NewServer(http.FileServerFS(files))
	t.Cleanup(server.Close)
	return &site{url: server.URL, files: files, signer: signer, key: key.String()}
}

func (s *site) put(path, format string, args ...any) {
	s.files[path] = &fstest.MapFile{Data: fmt.Appendf(nil, format, args...)}
}

// publish adds a release of one command in dir: its archive, its checksums and their signature.
func (s *site) publish(t *testing.T, dir, release, platform, command string) (archiveName string, sum [sha256.Size]byte) {
	t.Helper()
	var archive, signature bytes.Buffer
	packer := zip.NewWriter(&archive)
	check(t, packer.AddFS(fstest.MapFS{"LICENSE.txt": {}, executable(command): {Data: []byte("released")}}))
	check(t, packer.Close())
	archiveName, sum = release+"_"+platform+".zip", sha256.Sum256(archive.Bytes())
	sums := fmt.Sprintf("%x  %s\n", sum, archiveName)
	check(t, openpgp.DetachSign(&signature, s.signer, strings.NewReader(sums), nil))

	s.put(dir+archiveName, "%s", &archive)
	s.put(dir+release+"_SHA256SUMS", "%s", sums)
	s.put(dir+release+"_SHA256SUMS.sig", "%s", &signature)
	return archiveName, sum
}

// wantVerified checks that a source yields the release, and refuses it once its archive is damaged.
func (s *site) wantVerified(t *testing.T, from source, archivePath string) {
	t.Helper()
	path, err := from(t.Context(), t.TempDir())
	check(t, err)
	wantContent(t, path, "released")

	s.files[archivePath].Data[10]++
	_, err = from(t.Context(), t.TempDir())
	wantError(t, err, "checksum")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTerraformFromReleases(t *testing.T) {
	s := newSite(t)
	dir, release := "terraform/"+terraformVersion+"/", "terraform_"+terraformVersion
	archive, _ := s.publish(t, dir, release, platform, "terraform")
	s.put(dir+"index.json", `{
		"name": "terraform", "version": %q, "shasums": "%[2]s_SHA256SUMS", "shasums_signatures": ["%[2]s_SHA256SUMS.sig"],
		"builds": [{"os": %q, "arch": %q, "filename": %q, "url": %q}]}`,
		terraformVersion, release, runtime.GOOS, runtime.GOARCH, archive, s.url+"/"+dir+archive)

	s.wantVerified(t, sites{hashiCorp: s.url, hashiCorpKey: s.key}.terraform, dir+archive)
}

func TestOpenTofuFromReleases(t *testing.T) {
	s := newSite(t)
	from := sites{tofu: s.url}.openTofu
	_, err := from(t.Context(), t.TempDir())
	wantError(t, err, "404")

	dir := "v" + openTofuVersion + "/"
	archive, _ := s.publish(t, dir, "tofu_"+openTofuVersion, platform, "tofu")
	s.wantVerified(t, from, dir+archive)
}

// publishProvider makes the site the registry, with one build of hashicorp/example 1.2.3. It returns the path of its archive.
func (s *site) publishProvider(t *testing.T, platform string) string {
	const release = "terraform-provider-example_1.2.3"
	system, arch, _ := strings.Cut(platform, "_")
	archive, sum := s.publish(t, "", release, platform, "terraform-provider-example_v1.2.3_x5")
	s.put("hashicorp/example/versions",
		`{"versions": [{"version": "1.2.3", "protocols": ["5.0"], "platforms": [{"os": %q, "arch": %q}]}]}`, system, arch)
	s.put("hashicorp/example/1.2.3/download/"+system+"/"+arch, `{
		"protocols": ["5.0"], "os": %q, "arch": %q, "filename": %[3]q, "download_url": "%[7]s/%[3]s", "shasum": "%[4]x",
		"shasums_url": "/%[5]s_SHA256SUMS", "shasums_signature_url": "/%[5]s_SHA256SUMS.sig",
		"signing_keys": {"gpg_public_keys": [{"ascii_armor": %[6]q}]}}`,
		system, arch, archive, sum, release, s.key, s.url)

	var redirects []byte
	for _, host := range []string{terraformRegistry, "registry.opentofu.org"} {
		redirects = fmt.Appendf(redirects, "host %q {\n  services = { \"providers.v1\" = %q }\n}\n", host, s.url+"/")
	}
	config := filepath.Join(t.TempDir(), "terraformrc")
	check(t, os.WriteFile(config, redirects, 0o600))
	t.Setenv("TF_CLI_CONFIG_FILE", config)
	return archive
}

func TestProviderFromRegistry(t *testing.T) {
	s := newSite(t)
	s.wantVerified(t, registryProvider("example", "1.2.3"), s.publishProvider(t, platform))
}
