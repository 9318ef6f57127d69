package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
)

func TestCheckNarrowsAProofOnlyIfTheControlRunAgrees(t *testing.T) {
	t.Parallel()
	const (
		rules  = `mutations: [{id: mine.asn, resource: compute.routers, kind: override, field: bgp.asn, value: 64600}]`
		router = `
resource "terraform_data" "unrelated" { count = 50 }
resource "google_compute_network" "net" {
  name                    = "net"
  auto_create_subnetworks = false
}
resource "google_compute_router" "r" {
  name    = "r"
  network = google_compute_network.net.id
  bgp { asn = 64512 }
}
`
		// The router does not depend on its NAT, but the NAT writes to it.
		nat = `
resource "google_compute_router_nat" "nat" {
  name                               = "nat"
  router                             = google_compute_router.r.name
  nat_ip_allocate_option             = "AUTO_ONLY"
  source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
}
`
	)
	for name, test := range map[string]struct {
		module  string
		narrows bool
	}{
		"alone":               {router, true},
		"with another writer": {router + nat, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			saveFiles(t, dir, map[string]string{"main.tf": test.module, "rules.yaml": rules})
			run := checkWith(t, "6.1.0", dir, "--json", "--mutations", filepath.Join(dir, "rules.yaml"))
			result := run.expect(t, 2, diagnose.Perpetual,
				`after apply: update google_compute_router.r bgp.0.asn: 64600 → 64512; `+
					`inferred mine.asn, confirmed true; sent 64512, stored 64600`)
			mustMention(t, run.stderr, "with only the 2 resources that the diffs need")
			narrowed := !strings.Contains(run.stderr, "each proof applies all")
			if narrowed != test.narrows || result.ProofRuns != 1 {
				t.Errorf("narrowed: %t, with %d proof runs", narrowed, result.ProofRuns)
			}
		})
	}
}
