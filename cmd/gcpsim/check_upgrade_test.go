//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

func TestCheckUpgradeOfTheProvider(t *testing.T) {
	t.Parallel()
	toolsFor(t, "5.42.0")
	dir := saveModule(t, `resource "google_compute_region_backend_service" "web" { name = "web" }`)
	result := checkWith(t, "6.20.0", dir, "--from-version", "5.42.0", "--fail-on", "replace", "--json").expect(t, 0, diagnose.Converges,
		"after upgrade: update google_compute_region_backend_service.web connection_draining_timeout_sec: 0 → 300")
	if result.Diffs[0].Side != explain.Provider || result.ProofRuns != 0 {
		t.Errorf("the side is %s, after %d proof runs", result.Diffs[0].Side, result.ProofRuns)
	}
	mustMention(t, diagnose.Text(result), "is updated at the upgrade", "from 5.42.0 to 6.20.0", "0 to replace, 0 to destroy, 1 to update")
}

// commitAll makes a folder a repository with one commit.
func commitAll(t *testing.T, dir string) {
	t.Helper()
	for _, args := range [][]string{{"init"}, {"add", "."}, {"-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-m", "First"}} {
		cmd := exec.Command("git", args...)
		cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, output)
		}
	}
}

func saveFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		if err := fileutil.WriteFile(filepath.Join(dir, name), []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
}

const poolModule = `
variable "name" {}
resource "google_container_cluster" "first" {
  name                     = var.name
  location                 = "us-central1-a"
  initial_node_count       = 1
  remove_default_node_pool = true
}
resource "google_container_node_pool" "work" {
  name       = "work"
  cluster    = google_container_cluster.first.id
  node_count = 1
  node_config { preemptible = false }
}
`

func TestCheckUpgradeFromARefReplacesANodePool(t *testing.T) {
	t.Parallel()
	const root = `
variable "name" {}
module "gke" {
  source = "../../modules/gke"
  name   = var.name
}
`
	repo := t.TempDir()
	saveFiles(t, repo, map[string]string{
		"modules/gke/main.tf": poolModule,
		"envs/prod/main.tf": root + `resource "terraform_data" "old" { input = sensitive("only-old-knows") }
output "a" { value = 1 }`,
	})
	commitAll(t, repo)
	saveFiles(t, repo, map[string]string{
		"modules/gke/main.tf": strings.NewReplacer("first", "main", "preemptible = false", "preemptible = true").Replace(poolModule) +
			"moved {\n  from = google_container_cluster.first\n  to   = google_container_cluster.main\n}\n",
		"envs/prod/main.tf":          root + `resource "terraform_data" "added" {}` + "\n" + `output "a" { value = "only-old-knows" }`,
		"envs/prod/terraform.tfvars": `name = "untracked"`,
	})
	guard(t, repo)

	p := newCheckProcess(t, "6.20.0", filepath.Join(repo, "envs", "prod"), "--from-ref", "HEAD", "--workspace", "prod", "--fail-on", "replace")
	output := p.finish(2, "node_config.0.preemptible (forces the replacement)", "../../modules/gke/main.tf:13", "upgrade (configuration)",
		"Upgrade: 1 to replace, 1 to destroy, 0 to update, 1 to create.", "Verdict: converges.")
	rest := output
	for _, heading := range []string{
		"-/+ module.gke.google_container_node_pool.work is replaced at the upgrade",
		"- terraform_data.old is destroyed at the upgrade", "+ terraform_data.added is created at the upgrade", "~ output.a changes",
	} {
		mustMention(t, rest, heading)
		_, rest, _ = strings.Cut(rest, heading)
	}
	for _, unwanted := range []string{"only-old-knows", "google_container_cluster", "Proof run"} {
		if strings.Contains(output, unwanted) {
			t.Errorf("the output has %q", unwanted)
		}
	}
}

func TestCheckUpgradeStillProvesAPerpetualDiff(t *testing.T) {
	t.Parallel()
	const policy = `
resource "google_compute_resource_policy" "p" {
  name = "p"
  snapshot_schedule_policy {
    schedule {
      daily_schedule {
        days_in_cycle = 1
        start_time    = "4:00"
      }
    }
  }
}
`
	const racing = `
resource "google_bigquery_dataset" "shared" { dataset_id = "shared" }
resource "google_bigquery_dataset_access" "racing" {
  dataset_id    = google_bigquery_dataset.shared.dataset_id
  role          = "READER"
  user_by_email = "reader@example.org"
}
`
	run := checkWith(t, "6.1.0", saveModule(t, policy+racing), "--from-dir", saveModule(t, policy), "--fail-on", "replace",
		"--faults", saveLostRace(t))
	mustMention(t, run.stdout, "An apply failed and was repeated", "at the upgrade", "the upgrade is not its cause", "in every plan",
		"compute.resourcePolicy.start-time-padded (confirmed", "Verdict: perpetual.")
	if run.status != 2 {
		t.Errorf("status %d, want 2", run.status)
	}
}

func TestCheckUpgradeDestroysWithAProviderThatIsNoLongerUsed(t *testing.T) {
	t.Parallel()
	earlier := saveModule(t, `resource "google_compute_address" "a" { name = "a" }`)
	checkWith(t, quickestRelease, saveModule(t, `resource "terraform_data" "b" {}`), "--from-dir", earlier, "--json").expect(
		t, 2, diagnose.Converges, "after upgrade: delete google_compute_address.a", "after upgrade: create terraform_data.b")
}

func TestCheckUpgradeDropsTheProvisionersOfTheEarlierVersion(t *testing.T) {
	t.Parallel()
	earlier := saveModule(t, "resource \"terraform_data\" \"a\" {\n  provisioner \"local-exec\" { command = \"exit 1\" }\n}")
	later := saveModule(t, `resource "terraform_data" "a" {}`)
	newCheckProcess(t, quickestRelease, later, "--from-dir", earlier).finish(0, "local-exec needs --allow-provisioners")
}

func TestCheckUpgradeRefusesBadOrigins(t *testing.T) {
	t.Parallel()
	repo := t.TempDir()
	saveFiles(t, repo, map[string]string{"README": ""})
	commitAll(t, repo)
	saveFiles(t, repo, map[string]string{"main.tf": `resource "terraform_data" "a" {}`})
	for flag, want := range map[string]string{
		"--from-version=5": "not a provider version",
		"--from-ref=":      "must not be empty",
		"--from-ref=--all": `"--all" names no commit`,
		"--from-ref=HEAD":  "holds no Terraform configuration at HEAD",
	} {
		newCheckProcess(t, quickestRelease, repo, flag).finish(1, want)
	}
}
