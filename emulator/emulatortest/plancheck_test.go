package emulatortest_test

import (
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/gcpsim/gcpsim/emulator/emulatortest"
)

func TestPlanChecks(t *testing.T) {
	var plan tfjson.Plan
	if err := plan.UnmarshalJSON([]byte(`{
		"format_version": "1.2",
		"resource_changes": [
			{"address": "a.updated", "mode": "managed", "change": {"actions": ["update"],
				"before": {"disk": [{"size": 10}], "key": "x"}, "after": {"disk": [{"size": 20}], "key": "y"}, "after_sensitive": {"key": true}}},
			{"address": "a.replaced", "mode": "managed", "change": {"actions": ["delete", "create"],
				"before": {"zone": "1"}, "after": {"zone": "2"}, "replace_paths": [["zone"]]}}],
		"output_changes": {"labels": {"actions": ["create"], "before": null, "after": {}}}
	}`)); err != nil {
		t.Fatal(err)
	}
	for i, tc := range []struct {
		check plancheck.PlanCheck
		holds bool
	}{
		{emulatortest.ExpectDiff("a.updated", "disk.0.size", 10, 20), true},
		{emulatortest.ExpectDiff("a.updated", "disk.0.size", "10", "20"), false},
		{emulatortest.ExpectDiff("a.updated", "disk.0.size", 10, 30), false},
		{emulatortest.ExpectDiff("a.other", "disk.0.size", 10, 20), false},
		{emulatortest.ExpectDiff("a.updated", "key", "(sensitive value)", "(sensitive value)"), true},
		{emulatortest.ExpectDiff("a.replaced", "zone", "1", "2"), false},
		{emulatortest.ExpectDiff("output.labels", "", nil, map[string]string{}), true},
		{emulatortest.ExpectReplacement("a.replaced", "zone", "1", "2"), true},
		{emulatortest.ExpectReplacement("a.updated", "disk.0.size", 10, 20), false},
		{emulatortest.ExpectDiffCount(4), true},
		{emulatortest.ExpectDiffCount(1), false},
	} {
		var response plancheck.CheckPlanResponse
		tc.check.CheckPlan(t.Context(), plancheck.CheckPlanRequest{Plan: &plan}, &response)
		if (response.Error == nil) != tc.holds {
			t.Errorf("check %d: %v", i, response.Error)
		} else if !tc.holds && !strings.Contains(response.Error.Error(), "update a.updated disk.0.size: 10 → 20") {
			t.Errorf("check %d does not show the plan: %v", i, response.Error)
		}
	}
}
