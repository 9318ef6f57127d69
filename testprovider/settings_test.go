package testprovider_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
)

// With no provider block, the project and the endpoints come from the variables that Main set.
func TestSettingsFallBackOnTheEnvironment(t *testing.T) {
	inBothForms(t, func(t *testing.T, f form) {
		name := start(t, "2026-05-19").Project
		run(t, f, resource.TestStep{
			Config: `resource "testprovider_resource_policy" "p" {
			  name           = "` + name + `"
			  hours_in_cycle = 6
			  start_time     = "04:00"
			}`,
			Check: resource.TestCheckResourceAttr("testprovider_resource_policy.p", "id", "projects/demo-project/regions/us-central1/resourcePolicies/"+name),
		})
	})
}
