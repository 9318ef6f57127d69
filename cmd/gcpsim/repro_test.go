package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/toolchain"
)

// runRepro runs gcpsim repro with Terraform and a mirror that has provider 3.51.0.
func runRepro(t *testing.T, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	tool, err := toolchain.Terraform(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	mirror, err := toolchain.Providers(t.Context(), "google@3.51.0")
	if err != nil {
		t.Fatal(err)
	}
	var out, progress strings.Builder
	root := newRootCommand()
	root.SetOut(&out)
	root.SetErr(&progress)
	root.SetArgs(append([]string{"repro", "--terraform", tool, "--plugin-dir", mirror}, args...))
	err = root.ExecuteContext(t.Context())
	return out.String(), progress.String(), err
}

// startTimeScenario saves a scenario of one case with the given steps.
func startTimeScenario(t *testing.T, steps string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "mine")
	if err := os.CopyFS(dir, os.DirFS("../../scenarios/resource-policy-start-time")); err != nil {
		t.Fatal(err)
	}
	yaml := `
title: "Clears \e[2J the screen"
as_of: 2021-02-03
cause: {in: server, mutation: compute.resourcePolicy.start-time-padded, explanation: It pads.}
workaround: Pad it yourself.
cases: [{name: as reported, provider: 3.51.0, steps: ` + steps + `}]`
	if err := os.WriteFile(filepath.Join(dir, "scenario.yaml"), []byte(yaml), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestReproTellsDiffCauseAndWorkaround(t *testing.T) {
	const attribute = "snapshot_schedule_policy.0.schedule.0.hourly_schedule.0.start_time"
	right := startTimeScenario(t, `[run: apply, {run: plan, diffs: [
		{address: google_compute_resource_policy.demo, attribute: `+attribute+`, action: replace, before: "04:00", after: "4:00"}]}]`)
	stdout, stderr, err := runRepro(t, right)
	if err != nil || !strings.Contains(stderr, "[1/1] ✓ mine on provider 3.51.0") {
		t.Errorf("got %v, with the progress %q", err, stderr)
	}
	for _, want := range []string{
		`Clears \x1b[2J the screen`,
		"-/+ google_compute_resource_policy.demo must be replaced",
		attribute + `: "04:00" → "4:00"`,
		"The cause is in the server", "evidence  reported", `sent      "4:00"`, `stored    "04:00"`,
		"Pad it yourself.",
		"Ran hashicorp/google 3.51.0 at ",
		"1 of 1 scenario behaved as described.",
	} {
		if !strings.Contains(stdout, want) {
			t.Errorf("no %q in:\n%s", want, stdout)
		}
	}
}

func TestReproFailsWhenAScenarioIsWrong(t *testing.T) {
	stdout, _, err := runRepro(t, startTimeScenario(t, "[run: plan]"))
	if err == nil || !strings.Contains(stdout, "unexpected: create google_compute_resource_policy.demo") ||
		strings.Contains(stdout, "The cause") {
		t.Errorf("got %v and:\n%s", err, stdout)
	}
}

// networkScenario saves a scenario of one network and one case.
func networkScenario(t *testing.T, cause, steps string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range map[string]string{
		"main.tf":       `resource "google_compute_network" "n" { name = "n" }`,
		"scenario.yaml": "title: T\nas_of: 2021-02-03\ncause: " + cause + "\ncases: [{name: N, provider: 3.51.0, steps: " + steps + "}]",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestReproBlamesNobodyWithoutADiff(t *testing.T) {
	stdout, _, err := runRepro(t, networkScenario(t, "{in: provider}", "[run: apply, {run: plan, diffs: []}]"))
	if exit, ok := errors.AsType[*exitError](err); !ok || exit.status != 2 || strings.Contains(stdout, "cause") {
		t.Errorf("got %v and:\n%s", err, stdout)
	}
	for _, want := range []string{"No diff showed, with provider 3.51.0", "gcpsim scenario new", "0 of 1 scenario behaved as described."} {
		if !strings.Contains(stdout, want) {
			t.Errorf("no %q in:\n%s", want, stdout)
		}
	}
}

func TestReproSaysThatACauseIsNotKnown(t *testing.T) {
	steps := "[{run: plan, diffs: [{address: google_compute_network.n, action: create}]}]"
	stdout, _, err := runRepro(t, networkScenario(t, "{in: unknown}", steps))
	if err != nil || !strings.Contains(stdout, "The cause is not known") {
		t.Errorf("got %v and:\n%s", err, stdout)
	}
}

func TestReproSaysThatADiffIsGoneWithOnesOwnBuild(t *testing.T) {
	mirror, err := toolchain.Providers(t.Context(), "google@3.88.0")
	if err != nil {
		t.Fatal(err)
	}
	fixed, err := filepath.Glob(filepath.Join(mirror, "registry.terraform.io/hashicorp/google/3.88.0/*/terraform-provider-google*"))
	if len(fixed) == 0 {
		t.Fatalf("the mirror has no binary: %v", err)
	}
	stdout, _, err := runRepro(t, "disk-family-cos", "--provider-binary", "google="+fixed[0])
	if err == nil || !strings.Contains(stdout, "The diff of disk-family-cos is gone with your build: the plan is empty.") {
		t.Errorf("got %v and:\n%s", err, stdout)
	}
}

func TestReproRunsOnesOwnBuild(t *testing.T) {
	build := filepath.Join(t.TempDir(), "my build")
	if err := os.WriteFile(build, []byte("#!/bin/sh\necho this is my build\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	stdout, _, err := runRepro(t, startTimeScenario(t, "[run: plan]"),
		"--plugin-dir", t.TempDir(), "--provider-binary", "google="+build, "--provider-binary", "gogle="+build)
	if err == nil || !strings.Contains(err.Error(), `no case ran a provider named "gogle"`) {
		t.Errorf("got %v", err)
	}
	for _, want := range []string{"this is my build", "(own build for 3.51.0)", "Ran hashicorp/google (own build) at " + build} {
		if !strings.Contains(stdout, want) {
			t.Errorf("no %q in:\n%s", want, stdout)
		}
	}
}

func TestReproLists(t *testing.T) {
	stdout, _, err := runRepro(t, "--list")
	if err != nil || !strings.Contains(stdout, "workbench-proxy-mode  ") {
		t.Errorf("got %v and:\n%s", err, stdout)
	}
}

func TestReproSaysWhatIsMissing(t *testing.T) {
	for want, args := range map[string][]string{
		"nor one of the scenarios bucket-labels-output": {"no-such-name"},
		"is not a scenario":                             {t.TempDir()},
		`cannot run "no-such-tool"`:                     {"--terraform", "no-such-tool"},
		"is not NAME=PATH":                              {"--provider-binary", "google"},
		"has no hashicorp/google 6.20.0":                {"--plugin-dir", t.TempDir()},
	} {
		if _, _, err := runRepro(t, args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", args, err, want)
		}
	}
}

func TestReproRunsTheCasesWhoseReleaseItHas(t *testing.T) {
	const steps = `[run: apply, {run: plan, diffs: [{address: google_compute_resource_policy.demo,
		attribute: snapshot_schedule_policy.0.schedule.0.hourly_schedule.0.start_time, action: replace, before: "04:00", after: "4:00"}]}]`
	dir := startTimeScenario(t, steps+`}, {name: another release, provider: 0.0.1, steps: `+steps)
	stdout, stderr, err := runRepro(t, dir)
	exit, ok := errors.AsType[*exitError](err)
	if !ok || exit.status != 2 {
		t.Errorf("got %v, want the status 2", err)
	}
	for _, want := range []string{"✓ 3.51.0", "- 0.0.1", "has no hashicorp/google 0.0.1 for", "1 scenario ran only in part"} {
		if !strings.Contains(stdout, want) {
			t.Errorf("no %q in:\n%s%s", want, stderr, stdout)
		}
	}
}
