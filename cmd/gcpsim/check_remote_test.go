//go:build unix

package main

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/toolchain"
)

// saveRemoteProject writes a project whose backends must not be called, and whose files must not change.
func saveRemoteProject(t *testing.T) string {
	t.Helper()
	backend := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a real backend was called") }))
	t.Cleanup(backend.Close)
	dir := saveProject(t, "remote", "BACKEND", backend.URL)
	guard(t, dir)
	return dir
}

func TestCheckGivesRemoteStatesTheirOutputs(t *testing.T) {
	dir := saveRemoteProject(t)
	openTofu, err := toolchain.OpenTofu(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	args := []string{dir, "--json", "--setup", filepath.Join(dir, "setup"), "--workspace", "staging"}
	for name, file := range map[string]string{
		"network": "network", "module.app.data.terraform_remote_state.network": "other", "data.terraform_remote_state.bare": "other",
		"envs[dev]": "network", `envs["a=${b}"]`: "other", "scoped": "other", "seed": "network",
	} {
		args = append(args, "--remote-state", name+"="+filepath.Join(dir, file+".json"))
	}
	for _, more := range [][]string{{"--skip-unsupported"}, {"--terraform", openTofu}} {
		newCheckProcess(t, quickestRelease, slices.Concat(args, more)...).finish(0,
			"shared 1500 a+b other shared other other+other shared", `"partial": false`)
	}
}

func TestCheckHidesSensitiveRemoteOutputs(t *testing.T) {
	dir := saveRemoteProject(t)
	args := []string{filepath.Join(dir, "leaky"), "--remote-state", "network=" + filepath.Join(dir, "network.json")}
	output := newCheckProcess(t, quickestRelease, args...).finish(1, "withheld", "main.tf line 9")
	output += newCheckProcess(t, quickestRelease, append(args, "--var", "fail_early=true")...).finish(1, "withheld", "main.tf line 11")
	for _, secret := range []string{"correct-horse", "esroh-tcerroc", base64.StdEncoding.EncodeToString([]byte("me:correct-horse"))} {
		if strings.Contains(output, secret) {
			t.Errorf("%q is shown", secret)
		}
	}
}

func TestCheckHidesWhatIsComputedFromASensitiveRemoteOutput(t *testing.T) {
	t.Parallel()
	dir := saveModule(t, `
data "terraform_remote_state" "network" { backend = "gcs" }
locals { part = substr(data.terraform_remote_state.network.outputs.password, 2, 8) }

resource "google_pubsub_topic" "drifting" {
  name   = "t-${local.part}"
  labels = { made = "${local.part}-${uuid()}" }
}
resource "google_pubsub_topic" "refused" { name = "${local.part} is no name" }
resource "google_pubsub_subscription" "elsewhere" {
  name  = "elsewhere"
  topic = "theirs-${local.part}"
}
resource "google_pubsub_topic" "keyed" {
  for_each = toset([substr(data.terraform_remote_state.network.outputs.password, 2, 8)])
  name     = "keyed"
  labels   = { made = uuid() }
}
resource "google_compute_instance_template" "unlisted" {
  machine_type = "n${length(local.part)}-standard-4"
  disk { source_image = "debian-cloud/debian-11" }
  network_interface { network = "default" }
}
resource "google_storage_bucket" "plain" {
  name   = "plain"
  labels = { made = "shown-${uuid()}" }
}
`)
	outputs := filepath.Join(saveRemoteProject(t), "network.json")
	output := newCheckProcess(t, quickestRelease, dir, "--remote-state", "network="+outputs).finish(1,
		"google_pubsub_topic.drifting", "google_pubsub_topic.refused", "(withheld)", "pubsub/(sensitive value)", "shown-",
		`keyed["(sensitive value)"]`, "machine type (sensitive value)")
	if strings.Contains(output, "rrect-ho") || strings.Contains(output, "n8-standard") {
		t.Errorf("a part of the secret is shown:\n%s", output)
	}
}

func TestCheckRefusesARemoteStateForNothing(t *testing.T) {
	dir := saveRemoteProject(t)
	newCheckProcess(t, quickestRelease, filepath.Join(dir, "setup"), "--remote-state", "sead="+filepath.Join(dir, "other.json")).finish(1,
		"--remote-state sead: no terraform_remote_state has this name", "data.terraform_remote_state.seed")
}

func TestMalformedRemoteStateArgumentsAreNotQuoted(t *testing.T) {
	for _, argument := range []string{"hunter2", "=hunter2", "hunter2=", `a={"b": {"value": "hunter2"}}`, `module.a["hunter2"].b=c.json`} {
		_, err := readRemoteStates([]string{argument})
		message := fmt.Sprint(err)
		if !strings.Contains(message, "number 1 is not written as NAME=FILE") || strings.Contains(message, "hunter2") {
			t.Errorf("%s: %s", argument, message)
		}
	}
}
