package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gcpsim/gcpsim/internal/tf/install"
)

// runBisect runs the command over some releases, and returns its stdout.
func runBisect(t *testing.T, releases string, args ...string) (string, error) {
	t.Helper()
	var tool, mirror string
	for release := range strings.SplitSeq(releases, ",") {
		tool, mirror = toolsFor(t, release)
	}
	var stdout strings.Builder
	root := newRootCommand()
	root.SetOut(&stdout)
	root.SetErr(t.Output())
	root.SetArgs(append([]string{"bisect", "--terraform", tool, "--plugin-dir", mirror, "--versions", releases}, args...))
	err := root.ExecuteContext(t.Context())
	return stdout.String(), err
}

func TestBisectScenario(t *testing.T) {
	t.Parallel()
	got, err := runBisect(t, "5.42.0,6.0.1,6.1.0,6.2.0,7.33.0", "resource-policy-start-time", "--to", "6.2.0")
	want := `google_compute_resource_policy.demo.snapshot_schedule_policy.0.schedule.0.hourly_schedule.0.start_time
  5.42.0   diff
  6.0.1    diff
  6.1.0    diff
  6.2.0    clean
The diff goes in 6.2.0. Nothing is known of patch releases after 6.1.0 (none was given).
`
	if err != nil || got != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func TestBisectNamesTheReleasesThatThePlatformLacks(t *testing.T) {
	t.Parallel()
	tool, mirror := toolsFor(t, "6.2.0")
	partial, configuration := t.TempDir(), t.TempDir()
	const google = "registry.terraform.io/hashicorp/google/"
	err := errors.Join(
		os.CopyFS(partial, fstest.MapFS{
			google + "6.1.0/plan9_386/terraform-provider-google":                    {},
			google + "6.2.0/" + string(install.Host) + "/terraform-provider-google": {},
		}),
		os.WriteFile(filepath.Join(configuration, "main.tf"), []byte(`resource "google_pubsub_topic" "t" { name = "news" }`), 0o600),
	)
	if err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"no build for " + string(install.Host) + ": 6.1.0.": {"--plugin-dir", partial},
		"Nothing is known of 0.0.1 (skipped).":              {"--plugin-dir", mirror, "--versions", "0.0.1,6.2.0"},
	} {
		var output strings.Builder
		root := newRootCommand()
		root.SetOut(&output)
		root.SetErr(&output)
		root.SetArgs(append([]string{"bisect", configuration, "--terraform", tool}, args...))
		err := root.ExecuteContext(t.Context())
		if !strings.Contains(output.String(), want) {
			t.Errorf("got %v, and no %q in:\n%s", err, want, &output)
		}
	}
}

func TestBisectConfiguration(t *testing.T) {
	t.Parallel()
	policy, err := os.ReadFile("../../scenarios/resource-policy-start-time/main.tf")
	if err != nil {
		t.Fatal(err)
	}
	save := func(more string) string {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "main.tf"), fmt.Append(nil, string(policy), more), 0o600); err != nil {
			t.Fatal(err)
		}
		return dir
	}

	// Provider 5.42.0 lacks deletion_protection.
	newer := save(`
resource "google_folder" "f" {
  count               = 0
  display_name        = "demo"
  parent              = "organizations/1"
  deletion_protection = false
}
resource "google_bigtable_table" "q" {}
resource "terraform_data" "d" {
  provisioner "local-exec" { command = "false" }
}
`)
	got, err := runBisect(t, "5.42.0,6.1.0,6.2.0", newer, "--var", "start_time=5:00", "--skip-unsupported")
	for _, want := range []string{
		"Left out:\n", "\n  google_bigtable_table.q", "local-exec needs --allow-provisioners",
		"5.42.0   skipped: terraform apply: Unsupported argument\n",
		"\nThe diff goes in 6.2.0. ", " Nothing is known of 5.42.0 (skipped).\n",
	} {
		if err != nil || !strings.Contains(got, want) {
			t.Errorf("got %v and\n%s\nwant %q", err, got, want)
		}
	}

	for want, args := range map[string][]string{
		"--as-of is for a plain configuration": {"resource-policy-start-time", "--as-of", "2024-01-01"},
		"has no plan that succeeds":            {startTimeScenario(t, "[{run: apply, error: refused}]")},
		"is in none of these diffs":            {"resource-policy-start-time", "--diff", "labels"},
		"neither a folder nor one of":          {"no-such-thing"},
	} {
		if got, err := runBisect(t, "6.1.0,6.2.0", args...); got != "" || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %q and %v, want the error %q", args, got, err, want)
		}
	}
}
