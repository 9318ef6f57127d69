package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/dev/toolchain"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
)

// A checkRun is what "gcpsim check" gave. Its stderr ends in its error, if any.
type checkRun struct {
	stdout, stderr string
	status         int
}

// checkWith runs the command with Terraform and a mirror that has a release of the provider.
func checkWith(t *testing.T, release string, args ...string) checkRun {
	t.Helper()
	if !slices.Contains(args, "--provider-binary") {
		args = append(args, "--provider-version", release)
	}
	return runWith(t, release, append([]string{"check"}, args...)...)
}

// runWith is checkWith for any command that runs Terraform.
func runWith(t *testing.T, release string, args ...string) checkRun {
	t.Helper()
	tool, mirror := toolsFor(t, release)
	var stdout, stderr strings.Builder
	root := newRootCommand()
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	root.SetArgs(append(args, "--terraform", tool, "--plugin-dir", mirror))
	var status int
	err := root.ExecuteContext(t.Context())
	if exit, ok := errors.AsType[*exitError](err); ok {
		status = exit.status
	} else if err != nil {
		status = 1
		fmt.Fprintln(&stderr, err)
	}
	t.Logf("stderr:\n%s\nstdout:\n%s", &stderr, &stdout)
	return checkRun{stdout.String(), stderr.String(), status}
}

func toolsFor(t *testing.T, release string) (tool, mirror string) {
	t.Helper()
	tool, err := toolchain.Terraform(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if mirror, err = toolchain.Providers(t.Context(), "google@"+release); err != nil {
		t.Fatal(err)
	}
	return tool, mirror
}

// expect compares the status, the verdict and a line for each diff, and returns the JSON.
func (r checkRun) expect(t *testing.T, status int, verdict diagnose.Verdict, diffs ...string) *diagnose.Result {
	t.Helper()
	result := new(diagnose.Result)
	if err := json.Unmarshal([]byte(r.stdout), result); err != nil {
		t.Fatalf("stdout is not just JSON: %v", err)
	}
	if r.status != status || result.Verdict != verdict {
		t.Errorf("status %d and verdict %s, want %d and %s", r.status, result.Verdict, status, verdict)
	}
	var got []string
	for _, d := range result.Diffs {
		line := fmt.Sprintf("after %s: %s", d.Step, d.Diff)
		if c := d.Cause; c != nil {
			line += fmt.Sprintf("; %s %s, confirmed %t; sent %s, stored %s", c.Evidence, c.Mutation, c.Confirmed, tfplan.Format(c.Sent),
				tfplan.Format(c.Stored))
		}
		got = append(got, line)
	}
	if difference := cmp.Diff(diffs, got); difference != "" {
		t.Fatalf("diffs (-want +got):\n%s", difference)
	}
	return result
}

func mustMention(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestCheckScenarios(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name, release, asOf string
		flags               []string
		keeps               bool // GKE never gets a kept provider, so there is nothing to compare
		verdict             diagnose.Verdict
		diffs               []string
	}{
		{"workbench-proxy-mode", "6.20.0", "2025-02-20", nil, true, diagnose.Perpetual, []string{
			`after apply: update google_workbench_instance.demo gce_setup.0.metadata.proxy-mode: "none" → "service_account"; ` +
				`inferred notebooks.instance.proxy-mode-rewritten, confirmed true; sent "service_account", stored "none"`,
		}},
		{"resource-policy-start-time", "6.1.0", "", nil, true, diagnose.Perpetual, []string{
			`after apply: update google_compute_resource_policy.demo ` +
				`snapshot_schedule_policy.0.schedule.0.hourly_schedule.0.start_time: "04:00" → "4:00"; ` +
				`reported compute.resourcePolicy.start-time-padded, confirmed true; sent "4:00", stored "04:00"`,
		}},
		{"nodepool-gcfs-config", "6.2.0", "2024-09-10", []string{"--seed", "../../scenarios/nodepool-gcfs-config/seed.yaml"}, false,
			diagnose.Perpetual, []string{
				`after apply: update google_container_node_pool.demo node_config.0.gcfs_config: [{"enabled":false}] → []; ` +
					`inferred container.nodePool.gcfs-config-kept, confirmed true; sent {"enabled":false}, stored {"enabled":false}`,
			}},
		{"bucket-labels-output", "6.0.1", "", nil, true, diagnose.Converges, []string{`after apply: create output.labels: null → {}`}},
		{"nap-min-cpu-platform", "5.29.1", "2024-05-14", nil, false, diagnose.Clean, nil},
	} {
		for _, keep := range slices.Compact([]bool{true, !test.keeps}) {
			t.Run(fmt.Sprintf("%s/keep=%t", test.name, keep), func(t *testing.T) {
				t.Parallel()
				run := checkWith(t, test.release, append(slices.Clip(test.flags),
					"../../scenarios/"+test.name, "--json", "--as-of", test.asOf, fmt.Sprint("--no-keep-provider=", !keep))...)
				result := run.expect(t, 2*len(test.diffs), test.verdict, test.diffs...)
				proofs := strings.Count(strings.Join(test.diffs, "\n"), "confirmed true")
				if result.KeptProvider != (keep && test.keeps) || result.ProofRuns != proofs {
					t.Errorf("kept the provider: %t; proof runs: %d", result.KeptProvider, result.ProofRuns)
				}
				if len(result.Providers) != 1 || result.Providers[0].Version != test.release {
					t.Fatalf("providers: %v", result.Providers)
				}
				mustMention(t, run.stderr, result.Providers[0].Path, result.Terraform)
			})
		}
	}
}

func TestCheckUpdateStepAndUnstableValue(t *testing.T) {
	t.Parallel()
	run := checkWith(t, "3.51.0", "testdata/check/versioning", "--var", "versioned=true", "--then-var", "versioned=false")
	if run.status != 2 {
		t.Errorf("status %d, want 2", run.status)
	}
	want, err := os.ReadFile("testdata/check/versioning/report.txt")
	if err != nil {
		t.Fatal(err)
	}
	if difference := cmp.Diff(string(want), run.stdout); difference != "" {
		t.Errorf("the report (-want +got):\n%s", difference)
	}
}

func TestCheckSetupAndSecrets(t *testing.T) {
	t.Parallel()
	junit := filepath.Join(t.TempDir(), "reports", "check.xml")
	run := checkWith(t, "3.51.0", "testdata/check/secret", "--setup", "testdata/check/secret/setup",
		"--var-file", "testdata/check/secret/test.tfvars",
		"--project", "other-project", "--region", "europe-west1", "--zone", "europe-west1-c",
		"--junit", junit, "--json", "--min-evidence", "recorded")
	const (
		startTime = " snapshot_schedule_policy.0.schedule.0.daily_schedule.0.start_time: "
		hidden    = `"(sensitive value)"`
		cause     = "; reported compute.resourcePolicy.start-time-padded, confirmed true; sent " + hidden + ", stored " + hidden
	)
	result := run.expect(t, 0, diagnose.Perpetual,
		`after apply: replace google_compute_resource_policy.from_file`+startTime+hidden+" → "+hidden+cause,
		`after apply: replace google_compute_resource_policy.from_setup`+startTime+hidden+" → "+hidden+cause,
		`after apply: update output.policy: "projects/other-project/regions/europe-west1/resourcePolicies/europe-west1-c" → `+
			`"(known after apply)"`+cause,
	)
	if result.ProofRuns != 1 {
		t.Errorf("%d proof runs for one mutation", result.ProofRuns)
	}
	report, err := os.ReadFile(junit)
	if err != nil {
		t.Fatal(err)
	}
	mustMention(t, string(report), "start-time-padded", "--min-evidence is recorded")
	for _, secret := range []string{"7:00", "9:00"} {
		if strings.Contains(run.stdout+run.stderr+string(report), secret) {
			t.Errorf("the secret %q shows", secret)
		}
	}
}

// storageWithout writes Storage's Discovery document as if it were older than a field of buckets.
func storageWithout(t *testing.T, field string) string {
	t.Helper()
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "google.golang.org/api").Output()
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "storage/v1/storage-api.json"))
	if err != nil {
		t.Fatal(err)
	}
	description := document.MustParse(string(text))
	description.Set("revision", "20200102")
	description.Delete("schemas.Bucket.properties." + field)
	path := filepath.Join(t.TempDir(), "storage.json")
	if err := os.WriteFile(path, []byte(tfplan.Format(description)), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCheckImportAndLimits(t *testing.T) {
	t.Parallel()
	_, mirror := toolsFor(t, "6.20.0")
	binaries, _ := filepath.Glob(filepath.Join(mirror, "registry.terraform.io/hashicorp/google/6.20.0/*/terraform-provider-google*"))
	run := checkWith(t, "6.20.0", "testdata/check/limits", "--provider-binary", "google="+binaries[0],
		"--discovery", storageWithout(t, "lifecycle"),
		"--import", "--skip-unsupported", "--json", "--accept", "testdata/check/limits/accepted.yaml")
	result := run.expect(t, 0, diagnose.Converges,
		`after import: update google_storage_bucket.logs force_destroy: false → true`,
		`after import: update google_storage_bucket.logs terraform_labels.goog-terraform-provisioned: null → "true"`)
	mustMention(t, result.Diffs[0].Excused, "only Terraform knows it")
	if !result.Partial || len(result.Limits.Skipped) != 1 || result.Limits.Skipped[0].Address != "google_bigtable_table.events" {
		t.Errorf("partial: %t; skipped: %v", result.Partial, result.Limits.Skipped)
	}
	if !slices.Equal(result.Limits.GenericKinds, []string{"notebooks.environments"}) {
		t.Errorf("generic kinds: %q", result.Limits.GenericKinds)
	}
	if len(result.Limits.Generic) != 1 || !strings.HasPrefix(result.Limits.Generic[0], "google_notebooks_environment.") {
		t.Errorf("resources that are only stored: %q", result.Limits.Generic)
	}
	want := diagnose.UnknownField{Method: "storage.buckets.insert", Field: "lifecycle", SchemaDate: "20200102"}
	if !slices.Equal(result.Limits.UnknownFields, []diagnose.UnknownField{want}) {
		t.Errorf("unknown fields: %+v", result.Limits.UnknownFields)
	}
	mustMention(t, strings.Join(result.Limits.Notes, "\n"), "google_storage_bucket_iam_member.reader was not imported")
	if p := result.Providers[0]; p.Version != "" || p.Path != binaries[0] {
		t.Errorf("the provider that ran: %+v", p)
	}
}

// An apply would replace the imported pool, and the plan after it would be empty.
func TestCheckImportBlockThatReplaces(t *testing.T) {
	t.Parallel()
	const dir = "../../scenarios/nodepool-gcfs-config"
	run := checkWith(t, "5.42.0", dir, "--seed", dir+"/seed.yaml", "--as-of", "2024-09-10", "--json", "--fail-on", "perpetual")
	run.expect(t, 0, diagnose.Converges,
		`after import: replace google_container_node_pool.demo node_config.0.gcfs_config: [{"enabled":false}] → []; `+
			`inferred container.nodePool.gcfs-config-kept, confirmed true; sent {"enabled":false}, stored {"enabled":false}`)
}

// A lost race makes the first apply be repeated, so the refusal fails that one too.
func TestCheckRefusedSecondApply(t *testing.T) {
	t.Parallel()
	run := checkWith(t, "6.2.0", "testdata/check/kubelet", "--json", "--fail-on", "never", "--max-proof-runs", "0",
		"--as-of", "2024-09-10", "--enable-mutation", "container.nodePool.kubelet-config-added", "--faults", saveLostRace(t))
	result := run.expect(t, 0, diagnose.Perpetual,
		`after apply: update google_container_node_pool.demo node_config.0.kubelet_config: [{"cpu_cfs_quota":false,`+
			`"cpu_cfs_quota_period":"","cpu_manager_policy":"","insecure_kubelet_readonly_port_enabled":"FALSE","pod_pids_limit":0}] → []; `+
			`recorded container.nodePool.kubelet-config-added, confirmed false; sent null, stored false`)
	mustMention(t, result.Diffs[0].ApplyError, "Error 400")
	mustMention(t, strings.Join(result.Limits.Notes, "\n"), "An apply failed and was repeated")
	mustMention(t, result.Diffs[0].Note, "limit of 0 proof runs")
}

func TestCheckErrors(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ args, want []string }{
		"all missing variables": {[]string{"testdata/check/secret"}, []string{"2 variables", "file_time", "setup_time"}},
		"undeclared variable": {[]string{"testdata/check/secret", "--then-var", "fiel_time=1"},
			[]string{`--then-var: testdata/check/secret declares no variable "fiel_time"`}},
		"no name":          {[]string{"--var", "hunter2"}, []string{"--var number 1 is not written as NAME=VALUE"}},
		"no such mutation": {[]string{"--disable-mutation", "nothing.*"}, []string{`no mutation matches "nothing.*"`}},
		"another API": {[]string{"testdata/check/unserved"},
			[]string{"gcpsim does not implement these calls:", "/global/realms", "--skip-unsupported"}},
		"a resource made over gRPC": {[]string{"testdata/check/grpc"},
			[]string{"--skip-unsupported would leave out 1 resource, such as google_bigtable_table.events"}},
		"written for another release": {[]string{saveModule(t, `resource "google_pubsub_topic" "t" { dropped = true }`)},
			[]string{"Unsupported argument", "name that with --provider-version"}},
		"a provider quotes a secret": {
			[]string{"testdata/check/secret", "--var", "file_time=hunter2", "--var", "setup_time=1:00"},
			[]string{"apply failed", "(withheld)"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := checkWith(t, "3.51.0", test.args...)
			if run.status != 1 || run.stdout != "" || strings.Contains(run.stderr, "hunter2") {
				t.Errorf("status %d, want 1, with nothing on stdout and no secret", run.status)
			}
			mustMention(t, run.stderr, test.want...)
		})
	}
}
