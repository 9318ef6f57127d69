package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/server/envformat"
	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
)

const (
	genericResources = `
resource "google_cloud_tasks_queue" "mail" {
  name     = "mail"
  location = "us-central1"
  retry_config { max_attempts = 5 }
}
resource "google_eventarc_google_channel_config" "only" {
  name            = "googleChannelConfig"
  location        = "us-central1"
  crypto_key_name = "projects/p/locations/us-central1/keyRings/r/cryptoKeys/Key"
}
resource "google_dataflow_job" "short_id" {
  name              = "job"
  template_gcs_path = "gs://templates/job"
  temp_gcs_location = "gs://scratch/job"
}
`
	genericRules = `mutations:
  - {id: mine.attempts, resource: cloudtasks.queues, kind: override, field: retryConfig.maxAttempts, value: 3}
  - {id: mine.key, resource: eventarc.googleChannelConfig, kind: canonicalize, field: cryptoKeyName, match: Key$, to: key}
`
)

// The provider block is that of "gcpsim env --format hcl", so the provider must also know each of its arguments.
func TestCheckExplainsAndMarksGenericKinds(t *testing.T) {
	t.Parallel()
	env, err := clientenv.Portable("http://127.0.0.1:8787", clientenv.Options{})
	if err != nil {
		t.Fatal(err)
	}
	dir := saveModule(t, envformat.ProviderBlock("google", env)+genericResources)
	rules := filepath.Join(t.TempDir(), "rules.yaml")
	if err := os.WriteFile(rules, []byte(genericRules), 0o600); err != nil {
		t.Fatal(err)
	}
	const keys = `"projects/p/locations/us-central1/keyRings/r/cryptoKeys/`
	result := checkWith(t, "7.33.0", dir, "--json", "--mutations", rules).expect(t, 2, diagnose.Perpetual,
		`after apply: update google_cloud_tasks_queue.mail retry_config.0.max_attempts: 3 → 5; `+
			`inferred mine.attempts, confirmed true; sent 5, stored 3`,
		`after apply: update google_eventarc_google_channel_config.only crypto_key_name: `+keys+`key" → `+keys+`Key"; `+
			`inferred mine.key, confirmed true; sent `+keys+`Key", stored `+keys+`key"`)

	if want := []string{"cloudtasks.queues", "dataflow.jobs", "eventarc.googleChannelConfig"}; !slices.Equal(result.Limits.GenericKinds, want) {
		t.Errorf("the generic kinds are %q, want %q", result.Limits.GenericKinds, want)
	}
	if !slices.Equal(result.Limits.Generic, result.Checked) {
		t.Errorf("of %q, only %q are marked generic", result.Checked, result.Limits.Generic)
	}
}
