# Twelve service accounts, each with a role in the project, and four services.

resource "google_project_service" "api" {
  for_each = toset(["compute", "iam", "pubsub", "storage"])
  service  = "${each.key}.googleapis.com"
}

resource "google_service_account" "worker" {
  count      = 12
  account_id = "worker-${count.index}"
}

resource "google_project_iam_member" "worker" {
  count   = 12
  project = google_service_account.worker[count.index].project
  role    = "roles/logging.logWriter"
  member  = google_service_account.worker[count.index].member
}
