# 300 resources. One of them has a perpetual diff if it leaves out the termination action, which Google then sets.

variable "sets_action" {
  type    = bool
  default = true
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

resource "google_compute_instance_template" "spot" {
  name         = "spot"
  machine_type = "e2-small"

  disk {
    source_image = "debian-cloud/debian-12"
  }

  network_interface {
    network = google_compute_network.net[0].id
  }

  scheduling {
    provisioning_model          = "SPOT"
    preemptible                 = true
    automatic_restart           = false
    instance_termination_action = var.sets_action ? "STOP" : null
  }
}
