package diagnose

import (
	"maps"
	"slices"
	"testing"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

func TestDeclaresNeedsTheKindTheNameAndTheProject(t *testing.T) {
	planned := &tfplan.Plan{Planned: map[string]map[string]any{
		"google_compute_subnetwork.s":            {"name": "shared", "project": "mine", "labels": map[string]any{}},
		`module.m.google_service_account.a["x"]`: {"account_id": "robot"},
		"google_storage_bucket.b":                {"name": "logs", "project": "mine"},
		"google_storage_bucket_iam_member.m":     {"bucket": "theirs"},
		"google_secret_manager_secret_version.v": {"secret": "projects/mine/secrets/token"},
		"google_service_networking_connection.c": {"network": "projects/mine/global/networks/own"},
		"google_compute_image.i":                 {"name": "base-1", "family": "base"},
		"google_compute_resource_policy.p":       {"name": "nightly"},
	}}
	for at, want := range map[string]bool{
		"compute/v1/projects/mine/regions/r/subnetworks/shared":       true,
		"compute/v1/projects/other/regions/r/subnetworks/shared":      false,
		"compute/v1/projects/mine/global/networks/shared":             false,
		"compute/v1/projects/mine/global/images/family/base":          true,
		"compute/v1/projects/mine/regions/r/resourcePolicies/nightly": true,
		"iam/v1/projects/mine/serviceAccounts/robot@mine.example.com": true,
		"secretmanager/v1/projects/mine/secrets/token/versions/1":     true,
		"secretmanager/v1/projects/mine/secrets/other/versions/1":     false,
		"servicenetworking/v1/services/s/connections/mine.own":        true,
		"servicenetworking/v1/services/s/connections/mine.shared":     false,
		"storage/v1/b/logs":   true,
		"storage/v1/b/theirs": false,
	} {
		if got := declares(planned, at); got != want {
			t.Errorf("%s is declared: %t, want %t", at, got, want)
		}
	}
}

func TestAnInconsistentProviderIsBlamedOnTheResourceThatTheTextNames(t *testing.T) {
	const output = "Error: Provider produced inconsistent final plan\n\nWhen expanding the plan for\nmodule.m.google_a.b[\"x\"] to\n" +
		"include new values learned so far during apply, provider \"p\" produced an invalid new value.\n\n" +
		"Error: Provider produced inconsistent result after apply\n\n" +
		"When applying changes to google_c.d, provider\n\"p\" produced a new value."
	want := []string{"google_c.d", `module.m.google_a.b["x"]`}
	if got := slices.Sorted(maps.Keys(errorsByAddress(output))); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestErrorsByAddress(t *testing.T) {
	const two = "Error: first\n\n  with a.b[\"x, y\"],\n  on main.tf line 1\n\nError: second\nline\n\n  with c.d,\n  on main.tf line 2"
	want := map[string]string{`a.b["x, y"]`: "first", "c.d": "second\nline"}
	if got := errorsByAddress(two); !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := errorsByAddress(two + "\n\nError: Invalid index\n\n  on main.tf line 3"); got != nil {
		t.Errorf("with an error about no resource, got %q", got)
	}
}
