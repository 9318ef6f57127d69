package testprovider_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/gcpsim/gcpsim/emulator/emulatortest"
)

const (
	policyAddress = "testprovider_resource_policy.demo"
	policyDate    = "2021-01-01"
)

func policyConfig(cloud *emulatortest.Cloud, startTime, description string) string {
	return config(cloud, `
		resource "testprovider_resource_policy" "demo" {
		  name           = "snapshots"
		  hours_in_cycle = 6
		  start_time     = %q
		  description    = %q
		}`, startTime, description)
}

func TestStartTimeReplacesThePolicy(t *testing.T) {
	cloud := start(t, policyDate)
	step := applyLeaves(policyConfig(cloud, "4:00", ""), emulatortest.ExpectReplacement(policyAddress, "start_time", "04:00", "4:00"))
	run(t, reported, step, step) // applying it does not end it
}

func TestStartTimeFixed(t *testing.T) {
	cloud := start(t, policyDate)
	run(t, fixed,
		resource.TestStep{
			Config: policyConfig(cloud, "4:00", ""),
			Check:  resource.TestCheckResourceAttr(policyAddress, "start_time", "4:00"),
		},
		// An import reads "04:00", and must plan no change either.
		resource.TestStep{ResourceName: policyAddress, ImportState: true, ImportStateKind: resource.ImportBlockWithID},
		// Another time is still a change.
		applyDoes(policyConfig(cloud, "5:00", ""), policyAddress, plancheck.ResourceActionUpdate),
	)
}

func TestStartTimeWithoutPadding(t *testing.T) {
	cloud := start(t, policyDate)
	cloud.DisableMutation("compute.resourcePolicy.start-time-padded")
	run(t, reported, resource.TestStep{Config: policyConfig(cloud, "4:00", "")})
}

func TestResourcePolicyLifecycle(t *testing.T) {
	inBothForms(t, func(t *testing.T, f form) {
		cloud := start(t, policyDate)
		resource.Test(t, resource.TestCase{
			ProtoV5ProviderFactories: f,
			CheckDestroy:             isGone(cloud, "compute/v1/projects/"+cloud.Project+"/regions/us-central1/resourcePolicies/snapshots"),
			Steps: []resource.TestStep{
				{Config: policyConfig(cloud, "04:00", "Every six hours")},
				{ResourceName: policyAddress, ImportState: true, ImportStateVerify: true},
				applyDoes(policyConfig(cloud, "04:00", ""), policyAddress, plancheck.ResourceActionUpdate),
			},
		})
	})
}
