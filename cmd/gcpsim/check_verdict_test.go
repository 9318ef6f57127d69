//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
)

// saveModule writes a root module of one file.
func saveModule(t *testing.T, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

const countedAddress = `
variable "copies" { default = 0 }
resource "google_compute_address" "a" {
  count = var.copies
  name  = "a"
}
`

func TestCheckOfNothingIsNotClean(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ module, want string }{
		"only versions":        {`terraform { required_version = ">= 1" }`, "declares no resource"},
		"only a data source":   {`data "google_compute_network" "n" { name = "default" }`, "declares no resource"},
		"a count of 0":         {countedAddress, "google_compute_address.a has no instance"},
		"all left out":         {`resource "google_bigtable_table" "q" {}`, "google_bigtable_table.q was left out"},
		"only a helper exists": {countedAddress + `resource "terraform_data" "d" {}`, "no Google resource was checked"},
		"only a helper is left": {
			`resource "google_bigtable_table" "q" {}` + "\n" + `resource "terraform_data" "d" {}`, "no Google resource was checked",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := checkWith(t, quickestRelease, saveModule(t, test.module), "--json", "--skip-unsupported", "--fail-on", "never")
			mustMention(t, strings.Join(run.expect(t, 1, diagnose.Failed).Errors, "\n"), test.want)
		})
	}
}

func TestCheckCountsWhatAnUpdateRemoves(t *testing.T) {
	t.Parallel()
	run := checkWith(t, quickestRelease, saveModule(t, countedAddress), "--json", "--var", "copies=1", "--then-var", "copies=0")
	if result := run.expect(t, 0, diagnose.Clean); len(result.Checked) != 1 {
		t.Errorf("checked %q", result.Checked)
	}
	mustMention(t, run.stdout, `"errors": []`)
}

func TestCheckLeavesNothingOutForUnusedCredentials(t *testing.T) {
	t.Parallel()
	dir := saveModule(t, `
data "google_gemini_repository_group" "key" { location = "global" }
provider "google" {
  alias       = "keyed"
  credentials = data.google_gemini_repository_group.key.description
}
resource "google_compute_address" "a" {
  provider = google.keyed
  name     = "a"
}
`)
	result := checkWith(t, quickestRelease, dir, "--json", "--skip-unsupported").expect(t, 0, diagnose.Clean)
	mustMention(t, strings.Join(result.Checked, " "), "google_compute_address.a")
}

func TestCheckKeepsTheDiffsFoundBeforeAnError(t *testing.T) {
	t.Parallel()
	dir := saveModule(t, `
variable "name" { default = "fine" }
resource "google_compute_address" "a" {
  name        = var.name
  description = substr("same${uuid()}", 0, 4)
}
`)
	junit := filepath.Join(t.TempDir(), "check.xml")
	run := checkWith(t, quickestRelease, dir, "--json", "--junit", junit, "--then-var", "name=Not a name")
	result := run.expect(t, 1, diagnose.Failed,
		`after apply: replace google_compute_address.a description: "same" → "(known after apply)"`)
	report, err := os.ReadFile(junit)
	if err != nil {
		t.Fatal(err)
	}
	mustMention(t, strings.Join(result.Errors, "\n"), "apply failed")
	mustMention(t, string(report), `failures="1" errors="1"`, "description", "apply failed")

	var text strings.Builder
	cmd := newCheckCommand()
	cmd.SetOut(&text)
	cmd.SetErr(t.Output())
	if err := new(checkOutput).writeReport(cmd, diagnose.Combine(diagnose.Folder{Result: result}), errors.New("apply failed")); err == nil {
		t.Error("writing the text lost the error")
	}
	mustMention(t, text.String(), "google_compute_address.a is replaced in every plan", "unstable (configuration)", "Verdict: error.")
}

// wantError fails unless a text is one JSON object, of a check that failed with a message.
func wantError(t *testing.T, text, message string) {
	t.Helper()
	var result diagnose.Result
	if err := json.Unmarshal([]byte(text), &result); err != nil || result.Verdict != diagnose.Failed || strings.Contains(text, "null") {
		t.Errorf("want one object with the verdict error and no null (%v), got:\n%s", err, text)
	}
	mustMention(t, strings.Join(result.Errors, "\n"), message)
}

func TestCheckPrintsOneObjectAfterAnyError(t *testing.T) {
	t.Parallel()
	broken := saveModule(t, `module "m" { source = "./missing" }`)
	for message, args := range map[string][]string{
		"invalid argument":  {"--max-proof-runs", "many"},
		"unknown flag":      {"--no-such-flag"},
		"--fail-on must be": {"--fail-on", "always"},
		"no mutation":       {"--disable-mutation", "nothing.*"},
		"missing":           {broken},
	} {
		junit := filepath.Join(t.TempDir(), "check.xml")
		p := newCheckProcess(t, quickestRelease, append(args, "--json", "--junit", junit)...)
		stdout, _ := p.Output()
		wantError(t, string(stdout), message)
		report, err := os.ReadFile(junit)
		if status := p.ProcessState.ExitCode(); err != nil || status != 1 {
			t.Errorf("%q: status %d, and of the JUnit file: %v", args, status, err)
		}
		mustMention(t, string(report), message)
	}
}
