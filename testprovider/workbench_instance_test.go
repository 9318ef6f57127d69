package testprovider_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"google.golang.org/api/notebooks/v2"

	"github.com/gcpsim/gcpsim/emulator/emulatortest"
)

const (
	instanceAddress = "testprovider_workbench_instance.demo"
	instanceDate    = "2025-02-15"
	withProxyMode   = `{ idle-timeout-seconds = "3600", proxy-mode = "service_account" }`
)

func instanceConfig(cloud *emulatortest.Cloud, metadata string) string {
	return config(cloud, `
		resource "testprovider_workbench_instance" "demo" {
		  name                 = "notebook"
		  location             = "us-central1-a"
		  disable_proxy_access = true
		  metadata             = %s
		}`, metadata)
}

func TestProxyModeNeverSettles(t *testing.T) {
	cloud := start(t, instanceDate)
	step := applyLeaves(instanceConfig(cloud, withProxyMode), emulatortest.ExpectDiff(instanceAddress, "metadata.proxy-mode", "none", "service_account"))
	run(t, reported, step, step) // applying it does not end it
}

// The date is one by which the server had gained three more keys.
func TestProxyModeFixed(t *testing.T) {
	cloud := start(t, "2026-08-01")
	run(t, fixed, resource.TestStep{
		Config: instanceConfig(cloud, withProxyMode),
		Check: resource.ComposeAggregateTestCheckFunc(
			resource.TestCheckResourceAttr(instanceAddress, "effective_metadata.proxy-mode", "none"),
			resource.TestCheckResourceAttr(instanceAddress, "effective_metadata.new-proxy-agent-enabled", "true"),
		),
	})
}

func TestProxyModeWithoutTheRewrite(t *testing.T) {
	cloud := start(t, instanceDate)
	cloud.DisableMutation("notebooks.instance.proxy-mode-rewritten")
	run(t, reported, resource.TestStep{Config: instanceConfig(cloud, withProxyMode)})
}

func TestWorkbenchInstanceLifecycle(t *testing.T) {
	inBothForms(t, func(t *testing.T, f form) {
		cloud := start(t, instanceDate)
		id := "projects/" + cloud.Project + "/locations/us-central1-a/instances/notebook"
		client, err := notebooks.NewService(t.Context(), cloud.ClientOptions("notebooks")...)
		if err != nil {
			t.Fatal(err)
		}

		update := applyDoes(instanceConfig(cloud, `{ env = "prod" }`), instanceAddress, plancheck.ResourceActionUpdate)
		update.Check = func(*terraform.State) error {
			stored, err := client.Projects.Locations.Instances.Get(id).Do()
			if err != nil {
				return err
			}
			if got := stored.GceSetup.Metadata; got["env"] != "prod" || got["team"] != "" || got["notebooks-api"] != "PROD" {
				return fmt.Errorf("want env changed, team removed and the server's keys kept, but the server has %v", got)
			}
			return nil
		}

		resource.Test(t, resource.TestCase{
			ProtoV5ProviderFactories: f,
			CheckDestroy:             isGone(cloud, "notebooks/v2/"+id),
			Steps: []resource.TestStep{
				{Config: instanceConfig(cloud, `{ env = "dev", team = "data" }`)},
				// An import has no configuration, so in the fixed form it manages no key yet.
				{ResourceName: instanceAddress, ImportState: true, ImportStateVerify: true, ImportStateVerifyIgnore: []string{"metadata"}},
				update,
			},
		})
	})
}
