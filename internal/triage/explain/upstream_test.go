package explain_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

func TestAValueComputedFromAnotherDiffFollowsIt(t *testing.T) {
	const configuration = `
resource "google_pubsub_topic" "first" { name = "a" }
locals { encoded = jsonencode(google_pubsub_topic.first) }
resource "random_id" "suffix" { keepers = { topic = sensitive(local.encoded) } }
resource "google_pubsub_topic" "last" { name = "b-${random_id.suffix.hex}" }
`
	const changes = `{"format_version": "1.2", "resource_changes": [
		{"address": "google_pubsub_topic.first", "mode": "managed", "change": {
			"actions": ["update"], "before": {"kms_key_name": "x"}, "after": {"kms_key_name": "y"}}},
		{"address": "random_id.suffix", "mode": "managed", "change": {
			"actions": ["delete", "create"], "replace_paths": [["keepers"]], "before": {"keepers": {"topic": "{}"}}, "after": {"keepers": {}},
			"after_unknown": {"keepers": {"topic": true}}, "after_sensitive": {"keepers": {"topic": true}}}},
		{"address": "google_pubsub_topic.last", "mode": "managed", "change": {
			"actions": ["delete", "create"], "replace_paths": [["name"]], "before": {"name": "b-0f", "project": "p"}, "after": {"project": "q"},
			"after_unknown": {"name": true}}}]}`
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(configuration), 0o600); err != nil {
		t.Fatal(err)
	}
	modules, err := module.Inspect(t.Context(), dir, tfcli.Tool("terraform"))
	if err != nil {
		t.Fatal(err)
	}
	var shown tfjson.Plan
	if err := json.Unmarshal([]byte(changes), &shown); err != nil {
		t.Fatal(err)
	}
	plan := tfplan.Flatten(&shown)
	explainer := explain.New(explain.Run{Plan: plan, Modules: modules})
	leaders := map[string]string{}
	for _, diff := range plan.Diffs {
		leaders[diff.Attribute] = explainer.Explain(diff).Other
	}
	if leaders["keepers.topic"] != "google_pubsub_topic.first" || leaders["name"] != "random_id.suffix" {
		t.Errorf("the leaders are %v", leaders)
	}
}
