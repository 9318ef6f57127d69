//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gcpsim/gcpsim/internal/dev/toolchain"
)

const (
	quickestRelease = "3.51.0"
	keptRelease     = "7.33.0" // check keeps this one's process running
)

// saveProject writes the files of an archive, with each old string of pairs replaced.
func saveProject(t *testing.T, name string, pairs ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "safety", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte(strings.NewReplacer(pairs...).Replace(string(text)))), dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// newCheckProcess is a check whose user has an empty home folder.
func newCheckProcess(t *testing.T, release string, args ...string) *process {
	t.Helper()
	tool, mirror := toolsFor(t, release)
	p := newProcess(t, append([]string{"check", "--terraform", tool, "--plugin-dir", mirror, "--provider-version", release}, args...)...)
	p.Env = append(p.Env, "HOME="+t.TempDir())
	return p
}

// finish runs the process to its end, after which no temporary file may be left, and returns its output.
func (p *process) finish(status int, mentions ...string) string {
	p.t.Helper()
	p.start()
	output, err := io.ReadAll(p.output)
	p.check(err)
	p.t.Logf("%s", output)
	p.wantExit(status)
	mustMention(p.t, string(output), mentions...)
	return string(output)
}

// snapshot describes all that is in a folder: a write shows even if it is undone.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		var content []byte
		if info.Mode().IsRegular() {
			content, err = os.ReadFile(path)
		}
		files[path] = fmt.Sprintf("%v %v %s", info.Mode(), info.ModTime(), content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// guard fails the test if anything in a folder has changed by its end.
func guard(t *testing.T, dir string) {
	t.Helper()
	before := snapshot(t, dir)
	t.Cleanup(func() {
		if diff := cmp.Diff(before, snapshot(t, dir)); diff != "" {
			t.Errorf("the user's folder changed (-before +after):\n%s", diff)
		}
	})
}

// tripwire returns the URL of a server that stands for something real, and so must get no request.
func tripwire(t *testing.T) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a request got out: %s %s%s", r.Method, r.Host, r.URL.Path)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestCheckLeavesFilesStateAndBackendAlone(t *testing.T) {
	dir := saveProject(t, "live", "BACKEND", tripwire(t))
	guard(t, dir)
	p := newCheckProcess(t, quickestRelease, filepath.Join(dir, "envs", "prod"))
	p.Env = append(p.Env, "TF_DATA_DIR="+filepath.Join(dir, "data"), "TF_LOG=info", "TF_LOG_PATH="+filepath.Join(dir, "log"),
		"TF_WORKSPACE=blue", "TF_CLI_ARGS_apply=-state-out="+filepath.Join(dir, "out.tfstate"))
	p.finish(0, "clean")
}

// zipModule returns the path of an archive of a module with one file, which init unpacks as it does a download.
func zipModule(t *testing.T, text string) string {
	t.Helper()
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	err := errors.Join(writer.AddFS(fstest.MapFS{"main.tf": {Data: []byte(text), Mode: 0o600}}), writer.Close())
	path := filepath.Join(t.TempDir(), "module.zip")
	if err := errors.Join(err, os.WriteFile(path, archive.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCheckSendsNothingOut(t *testing.T) {
	outside := tripwire(t)
	dir := saveProject(t, "endpoints", "LOCAL", outside, "ARCHIVE", zipModule(t, `
provider "google" { compute_custom_endpoint = "`+outside+`/compute/v1/" }
data "google_compute_network" "default" { name = "default" }
`))
	guard(t, dir)
	p := newCheckProcess(t, keptRelease, dir, "--setup", filepath.Join(dir, "setup"))
	p.Env = append(p.Env, "HTTPS_PROXY="+outside, "https_proxy="+outside, "HTTP_PROXY="+outside, "http_proxy="+outside,
		"NO_PROXY=.invalid", "no_proxy=.invalid", "GOOGLE_COMPUTE_CUSTOM_ENDPOINT="+outside+"/compute/v1/",
		"GCE_METADATA_HOST="+strings.TrimPrefix(outside, "http://"))
	p.finish(0, "Verdict: clean. 1 resource checked")
}

func TestCheckRunsOtherProvidersAndProvisionersOnlyWhenAllowed(t *testing.T) {
	marker := filepath.Join(t.TempDir(), "provisioned")
	dir := saveProject(t, "unsafe", "MARKER", marker)
	guard(t, dir)
	const provider = "data.terraform_remote_state.shared: needs --remote-state shared=FILE, or --allow-provider terraform"
	const provisioner = "a provisioner of module.child.terraform_data.script: local-exec "
	const partial = "Verdict: clean (partial)"

	newCheckProcess(t, quickestRelease, dir).finish(0, provider, provisioner+"needs --allow-provisioners", partial)
	// What is allowed gets no stand-in value.
	newCheckProcess(t, quickestRelease, dir, "--allow-provisioners").finish(0, provider, provisioner+"depends on data.", partial)
	newCheckProcess(t, quickestRelease, dir, "--setup", dir, "--allow-provider", "terraform").finish(0, provisioner, partial)
	if _, err := os.Stat(marker); err == nil {
		t.Fatal("the provisioner ran although it was left out")
	}

	newCheckProcess(t, quickestRelease, dir, "--allow-provider", "terraform", "--allow-provisioners").finish(0, "clean")
	if got, err := os.ReadFile(marker); string(got) != "from-remote-state\n" {
		t.Errorf("the provisioner wrote %q, %v", got, err)
	}
}

func TestCheckKeepsWrittenFilesInThePrivateCopy(t *testing.T) {
	outside := t.TempDir()
	if err := os.WriteFile(filepath.Join(outside, "kept.txt"), []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	dir := saveProject(t, "files", "OUTSIDE", outside)
	guard(t, dir)
	guard(t, outside)
	if _, err := toolchain.Providers(t.Context(), "archive@2.7.1", "local@2.5.3", "time@0.13.1"); err != nil {
		t.Fatal(err)
	}
	output := newCheckProcess(t, quickestRelease, filepath.Join(dir, "env")).finish(0,
		"helm_release.app: provider hashicorp/helm needs --allow-provider helm", `main.tf:17: helm_release.app.name = "stand-in-`,
		"data.google_gemini_repository_group.unserved: gcpsim does not serve its API", "Verdict: clean (partial). 7 resources checked")
	if strings.Contains(output, "provisioner") {
		t.Error("a provisioner with a count of 0 is listed")
	}
}

func TestCheckSkipsOtherAPIsAndStillFindsADiff(t *testing.T) {
	dir := saveProject(t, "mixed")
	guard(t, dir)
	output := newCheckProcess(t, quickestRelease, dir, "--skip-unsupported", "--max-proof-runs", "0").finish(2,
		"perpetual", "partial", "google_compute_resource_policy.nightly",
		"google_gemini_release_channel_setting.peering", "data.terraform_remote_state.shared",
		"module.robot.google_bigtable_table.this", `robot/main.tf:2: google_bigtable_table.this.name = "stand-in-`,
		"google_compute_network.optional has no instance, which a stand-in value may have decided", "3 resources checked")
	if strings.Contains(output, "google_compute_network.plain") {
		t.Error("a resource was left out for its depends_on")
	}
}

func TestCheckListsAllMissingVariables(t *testing.T) {
	p := newCheckProcess(t, quickestRelease, saveProject(t, "variables"), "--var", "by_flag=x")
	p.Env = append(p.Env, "TF_VAR_by_environment=x")
	if output := p.finish(1, "zones (list(string)): Where to run.", "name (any)"); strings.Contains(output, "by_") {
		t.Error("a variable that has a value is listed")
	}
}
