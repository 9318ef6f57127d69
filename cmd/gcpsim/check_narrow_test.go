package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
)

// crowd is enough resources for a check to leave them out of its proofs.
const crowd = `
resource "terraform_data" "crowd" {
  count = 40
}
`

func TestCheckNarrowsAProofOnlyIfTheControlRunAgrees(t *testing.T) {
	t.Parallel()
	const policy = `
resource "google_compute_resource_policy" "p" {
  name        = "p"
  description = DESCRIPTION
  snapshot_schedule_policy {
    schedule {
      hourly_schedule {
        hours_in_cycle = 6
        start_time     = "4:00"
      }
    }
  }
}
resource "google_compute_address" "a" {
  name = "a"
}
`
	// The data source fails in a run without the address, which nothing else leads Terraform to.
	const byLiteralName = `
data "google_compute_address" "a" {
  name = "a"
}
`
	for name, test := range map[string]struct {
		description, more string
		narrows           bool
	}{
		"a reference":    {"google_compute_address.a.name", "", true},
		"a literal name": {"data.google_compute_address.a.name", byLiteralName, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			configuration := strings.Replace(policy, "DESCRIPTION", test.description, 1) + test.more + crowd
			if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(configuration), 0o600); err != nil {
				t.Fatal(err)
			}
			run := checkWith(t, "6.1.0", dir, "--json")
			result := run.expect(t, 2, diagnose.Perpetual,
				`after apply: update google_compute_resource_policy.p snapshot_schedule_policy.0.schedule.0.hourly_schedule.0.start_time: `+
					`"04:00" → "4:00"; reported compute.resourcePolicy.start-time-padded, confirmed true; sent "4:00", stored "04:00"`)
			mustMention(t, run.stderr, "Control run")
			if narrowed := !strings.Contains(run.stderr, "each proof applies all"); narrowed != test.narrows || result.ProofRuns != 1 {
				t.Errorf("narrowed: %t, with %d proof runs", narrowed, result.ProofRuns)
			}
		})
	}
}
