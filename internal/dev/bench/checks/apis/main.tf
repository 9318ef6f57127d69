# One resource in each of sixteen APIs. The emulator loads an API's description at its first request.

resource "google_artifact_registry_repository" "images" {
  repository_id = "images"
  format        = "DOCKER"
}

resource "google_bigquery_dataset" "events" {
  dataset_id = "events"
}

resource "google_cloud_run_v2_service" "web" {
  name     = "web"
  location = "us-central1"

  template {
    containers {
      image = "us-docker.pkg.dev/cloudrun/container/hello"
    }
  }
}

resource "google_cloud_tasks_queue" "jobs" {
  name     = "jobs"
  location = "us-central1"
}

resource "google_compute_address" "web" {
  name = "web"
}

resource "google_dns_managed_zone" "site" {
  name     = "site"
  dns_name = "example.org."
}

resource "google_kms_key_ring" "keys" {
  name     = "keys"
  location = "us-central1"
}

resource "google_logging_metric" "errors" {
  name   = "errors"
  filter = "severity>=ERROR"
}

resource "google_monitoring_notification_channel" "team" {
  type   = "email"
  labels = { email_address = "team@example.com" }
}

resource "google_project_service" "run" {
  service = "run.googleapis.com"
}

resource "google_pubsub_topic" "events" {
  name = "events"
}

resource "google_redis_instance" "cache" {
  name           = "cache"
  memory_size_gb = 1
}

resource "google_secret_manager_secret" "token" {
  secret_id = "token"

  replication {
    auto {}
  }
}

resource "google_service_account" "worker" {
  account_id = "worker"
}

resource "google_sql_database_instance" "main" {
  name             = "main"
  database_version = "POSTGRES_15"

  settings {
    tier = "db-custom-1-3840"
  }
}

resource "google_storage_bucket" "data" {
  name     = "data-of-demo-project"
  location = "US"
}
