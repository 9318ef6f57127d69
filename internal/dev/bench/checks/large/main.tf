# 300 resources. One of them has a perpetual diff if its start time is "4:00", which Google returns as "04:00".

variable "start_time" {
  type    = string
  default = "04:00"
}

resource "google_compute_network" "net" {
  count                   = 9
  name                    = "net-${count.index}"
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "subnet" {
  count         = 90
  name          = "subnet-${count.index}"
  network       = google_compute_network.net[count.index % 9].id
  ip_cidr_range = "10.${count.index}.0.0/24"
}

resource "google_compute_firewall" "allow" {
  count         = 100
  name          = "allow-${count.index}"
  network       = google_compute_network.net[count.index % 9].id
  source_ranges = ["10.0.0.0/8"]

  allow {
    protocol = "tcp"
    ports    = [8000 + count.index]
  }
}

resource "google_storage_bucket" "data" {
  count    = 100
  name     = "data-${count.index}"
  location = "US"
}

resource "google_compute_resource_policy" "snapshots" {
  name = "snapshots"

  snapshot_schedule_policy {
    schedule {
      hourly_schedule {
        hours_in_cycle = 6
        start_time     = var.start_time
      }
    }
  }
}
