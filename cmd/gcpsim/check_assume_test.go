//go:build unix

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
)

// unpaddedPolicy has a perpetual diff whose cause takes a proof run.
const (
	unpaddedPolicy = `
resource "google_compute_resource_policy" "p" {
  name = "p"
  snapshot_schedule_policy {
    schedule {
      daily_schedule {
        days_in_cycle = 1
        start_time    = "5:00"
      }
    }
  }
}
`
	unpaddedDiff = `after apply: replace google_compute_resource_policy.p ` +
		`snapshot_schedule_policy.0.schedule.0.daily_schedule.0.start_time: "05:00" → "5:00"; ` +
		`reported compute.resourcePolicy.start-time-padded, confirmed true; sent "5:00", stored "05:00"`
)

func assumedPaths(result *diagnose.Result) (paths []string) {
	for _, seed := range result.Limits.Assumed {
		paths = append(paths, seed.Path)
	}
	return paths
}

// saveLostRace writes a file of faults, in which the first change of a dataset finds that another writer has changed its etag.
func saveLostRace(t *testing.T) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "faults.yaml")
	const faults = "faults: [{method: bigquery.datasets.patch, times: 1, effect: error, status: 412, reason: conditionNotMet}]"
	if err := os.WriteFile(file, []byte(faults), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

// The proof must repeat the retry and the stand-in, and put up with the failure, to confirm its cause.
func TestCheckGoesOnAfterFailures(t *testing.T) {
	t.Parallel()
	dir := saveModule(t, unpaddedPolicy+`
resource "google_pubsub_subscription" "early" {
  name  = "early"
  topic = "later"
}
resource "google_pubsub_topic" "later" {
  name       = "later"
  depends_on = [google_compute_resource_policy.p, google_storage_bucket.slow]
}
resource "google_storage_bucket" "slow" { name = "slow" }

resource "google_pubsub_subscription" "elsewhere" {
  name  = "elsewhere"
  topic = "theirs"
}

resource "google_bigquery_dataset" "shared" { dataset_id = "shared" }
resource "google_bigquery_dataset_access" "racing" {
  dataset_id    = google_bigquery_dataset.shared.dataset_id
  role          = "READER"
  user_by_email = "reader@example.org"
}

resource "google_compute_network" "default" { name = "default" }
resource "google_pubsub_topic" "ahead" {
  name    = "ahead"
  project = "made-late"
}
resource "google_project" "late" {
  name       = "made-late"
  project_id = "made-late"
  depends_on = [google_pubsub_topic.ahead]
}

resource "google_pubsub_topic" "refused" {
  name   = "refused"
  labels = { "Not A Key" = sensitive("hunter2") }
}
resource "google_pubsub_subscription" "literal" {
  name  = "literal"
  topic = "refused"
}
resource "google_pubsub_subscription" "dependent" {
  name  = "dependent"
  topic = google_pubsub_topic.refused.id
}
output "dependent" { value = google_pubsub_subscription.dependent.id }
`)
	run := checkWith(t, quickestRelease, dir, "--json", "--fail-on", "never", "--faults", saveLostRace(t))
	result := run.expect(t, 1, diagnose.Perpetual, unpaddedDiff)
	if got := assumedPaths(result); !slices.Equal(got, []string{"pubsub/v1/projects/demo-project/topics/theirs"}) {
		t.Errorf("assumed %q", got)
	}
	if len(result.Checked) != 10 || len(result.Limits.Unchecked) != 3 || !result.Partial || len(result.Refusals) != 1 {
		t.Errorf("checked %q, and not %+v; partial: %t; refusals: %+v",
			result.Checked, result.Limits.Unchecked, result.Partial, result.Refusals)
	}
	mustMention(t, diagnose.Text(result), "Could not be checked:", "google_pubsub_subscription.dependent\n    It depends on",
		"--seed or --setup", "lift the refusal", "Refused by", "topics/theirs", "On Google, import it", "apply the project first",
		"3 resources could not be checked")
	if strings.Contains(run.stdout+run.stderr, "hunter2") {
		t.Error("the secret shows")
	}
	accepting := diagnose.Gate{AcceptPartial: true}
	if status := accepting.Judge(result); status != 1 {
		t.Errorf("with a resource that Google would refuse, the status is %d, want 1", status)
	}
	result.Limits.Unchecked = slices.DeleteFunc(result.Limits.Unchecked, func(u diagnose.Unchecked) bool { return u.Rejected })
	if status := accepting.Judge(result); status != 2 {
		t.Errorf("with a partial verdict accepted, the status is %d, want 2", status)
	}
}

// The proof must apply the same part ahead of the rest to confirm its cause.
func TestCheckGoesOnAfterAPlanFails(t *testing.T) {
	t.Parallel()
	dir := saveModule(t, unpaddedPolicy+`
resource "google_pubsub_topic" "counted" {
  for_each = toset([basename(google_compute_resource_policy.p.self_link) == "" ? "none" : "one"])
  name     = each.key
}

resource "google_secret_manager_secret" "by_hand" {
  secret_id = "by-hand"
  replication {
    auto {}
  }
}
data "google_secret_manager_secret_version" "by_hand" { secret = "by-hand" }
locals { login = jsondecode(data.google_secret_manager_secret_version.by_hand.secret_data) }
resource "google_pubsub_topic" "decoded" {
  name   = "decoded"
  labels = { user = local.login.user }
}

data "http" "settings" {
  count = 1
  url   = "https://example.org"
}
locals { settings = length(data.http.settings) == 1 ? data.http.settings[0] : null }
resource "google_pubsub_topic" "picking" { name = local.settings.response_body }

data "google_storage_bucket_object_content" "note" {
  bucket = "theirs"
  name   = "dir/note"
}
data "google_storage_bucket" "mine" { name = "mine" }
resource "google_storage_bucket" "mine" {
  name     = "mine"
  location = "EU"
  labels   = { from = data.google_storage_bucket.theirs.name }
}
data "google_storage_bucket" "theirs" { name = "theirs" }

data "google_monitoring_notification_channel" "pager" { display_name = "On call" }
data "google_organization" "org" { domain = "example.org" }
data "google_active_folder" "team" {
  display_name = "Team"
  parent       = "organizations/1234"
}
resource "google_dns_record_set" "outside" {
  managed_zone = "theirs"
  name         = "www.example.org."
  type         = "A"
  rrdatas      = ["192.0.2.1"]
}
`)
	result := checkWith(t, "6.1.0", dir, "--json").expect(t, 2, diagnose.Perpetual, strings.Replace(unpaddedDiff, "replace", "update", 1))
	assumed := strings.Join(assumedPaths(result), " ")
	mustMention(t, assumed, "by-hand/versions/1", "b/theirs/o/dir%2Fnote", "notificationChannels/", "organizations/", "folders/",
		"managedZones/theirs")
	if strings.Contains(assumed, "b/mine") || strings.Contains(assumed, "by-hand ") || len(result.Checked) != 7 {
		t.Errorf("assumed %s, and checked %q", assumed, result.Checked)
	}
	mustMention(t, diagnose.Text(result), "as with -target", "was left out, since it fails: Error in function call", "local.login.user")
}

func TestCheckSavesStandInsAsASeed(t *testing.T) {
	t.Parallel()
	dir := saveModule(t, `
import {
  to = google_compute_address.old
  id = "projects/demo-project/regions/us-central1/addresses/old"
}
resource "google_compute_address" "old" {
  name        = "old"
  description = data.google_service_account.robot.email
}
data "google_service_account" "robot" { account_id = "robot-one" }
data "google_compute_network" "secret" { name = strrev(var.secret) }
import {
  to = google_project_iam_member.old
  id = "demo-project roles/viewer user:old@example.org"
}
resource "google_project_iam_member" "old" {
  project = "demo-project"
  role    = "roles/viewer"
  member  = "user:old@example.org"
}
import {
  to = google_storage_bucket.protected
  id = "demo-project/protected"
}
resource "google_storage_bucket" "protected" {
  name     = "protected"
  location = "EU"
  lifecycle { prevent_destroy = true }
}
import {
  to = google_project.used
  id = "from-first-use"
}
resource "google_project" "used" {
  name       = "Used"
  project_id = "from-first-use"
}
data "google_project" "numbered" { project_id = "314159265358" }
variable "secret" {
  default   = "owt-retnuh"
  sensitive = true
}
`)
	seed := filepath.Join(t.TempDir(), "new", "seed.yaml")
	run := checkWith(t, keptRelease, dir, "--json", "--save-seed", seed)
	mustMention(t, run.stdout, "The import at main.tf:", "so its resource was created instead")
	mustMention(t, strings.Join(assumedPaths(run.expect(t, 0, diagnose.Clean)), " "),
		"addresses/old", "b/protected", "serviceAccounts/robot-one@", "compute/(sensitive value)", "projects/numbered-314159265358")
	saved, err := os.ReadFile(seed)
	if err != nil || strings.Contains(run.stdout+run.stderr+string(saved), "hunter") {
		t.Errorf("the seed file is missing (%v), or the secret shows:\n%s", err, saved)
	}

	// With the seeds, only what was left out of them is missing, and the member. The bucket's seed has yet to be filled in.
	failed := checkWith(t, keptRelease, dir, "--json", "--seed", seed, "--no-assume").expect(t, 1, diagnose.Failed)
	if strings.Count(failed.Errors[0], "Error: ") != 3 {
		t.Errorf("want three errors, got:\n%s", failed.Errors[0])
	}
	mustMention(t, failed.Errors[0], "data.google_compute_network.secret", "prevent_destroy", "--seed or --setup")

	mustMention(t, checkWith(t, keptRelease, dir, dir, "--save-seed", seed).stderr, "--save-seed takes one folder")
}
