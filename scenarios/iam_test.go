package scenarios_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/toolchain"
)

const iamResources = `
resource "google_project_iam_audit_config" "all" {
  project = "demo-project"
  service = "allServices"
  audit_log_config { log_type = "DATA_READ" }
}

resource "google_project_iam_member" "browser" {
  project = google_project_iam_audit_config.all.project
  role    = "roles/browser"
  member  = "user:liz@example.com"
  condition {
    title      = "expires"
    expression = "request.time < timestamp('2030-01-01T00:00:00Z')"
  }
}

resource "google_project_iam_audit_config" "storage" {
  project = google_project_iam_member.browser.project
  service = "storage.googleapis.com"
  audit_log_config { log_type = "DATA_WRITE" }
}

resource "google_service_account" "worker" { account_id = "worker" }

resource "google_service_account_iam_member" "user" {
  service_account_id = google_service_account.worker.name
  role               = "roles/iam.serviceAccountUser"
  member             = "user:liz@example.com"
  condition {
    title      = "always"
    expression = "true"
  }
}

resource "google_project_iam_binding" "viewers" {
  project = google_project_iam_audit_config.storage.project
  role    = "roles/logging.viewer"
  members = ["user:liz@example.com", "user:sam@example.com"]
  condition {
    title      = "always"
    expression = "true"
  }
}

data "google_iam_policy" "conditional" {
  binding {
    role    = "roles/viewer"
    members = ["user:liz@example.com"]
  }
  binding {
    role    = "roles/browser"
    members = ["user:sam@example.com"]
    condition {
      title      = "always"
      expression = "true"
    }
  }
  audit_config {
    service = "allServices"
    audit_log_configs { log_type = "DATA_READ" }
  }
}

resource "google_project_iam_policy" "whole" {
  project     = "other-project"
  policy_data = data.google_iam_policy.conditional.policy_data
}

resource "google_pubsub_topic" "news" { name = "news" }

# The provider reads a topic's policy at version 1, and writes it at version 3.
resource "google_pubsub_topic_iam_binding" "publishers" {
  topic   = google_pubsub_topic.news.name
  role    = "roles/pubsub.publisher"
  members = ["user:liz@example.com"]
}

resource "google_storage_bucket" "data" {
  name                        = "data"
  location                    = "US"
  uniform_bucket_level_access = true
}

resource "google_storage_bucket_iam_member" "reader" {
  bucket = google_storage_bucket.data.name
  role   = "roles/storage.objectViewer"
  member = "user:liz@example.com"
  condition {
    title      = "always"
    expression = "true"
  }
}
`

// The last step destroys them all, which writes over policies that have conditions.
func TestOldAndNewProvidersKeepConditionsAndAuditConfigs(t *testing.T) {
	s := find(t, folderOf(t, map[string]string{"main.tf": iamResources, "empty/main.tf": `provider "google" {}`, "scenario.yaml": `
title: Conditions and audit configs
as_of: 2026-05-19
cause: {in: unknown}
cases:
  - {name: old, provider: 3.51.0, steps: [run: apply, run: plan, {run: apply, dir: empty}]}
  - {name: new, provider: 7.33.0, steps: [run: apply, run: plan, {run: apply, dir: empty}]}
`}))
	if err := run(t, toolchain.Terraform, s, false).Err(); err != nil {
		t.Error(err)
	}
}
