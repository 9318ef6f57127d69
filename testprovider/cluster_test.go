package testprovider_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/gcpsim/gcpsim/emulator/emulatortest"
)

const (
	clusterAddress = "testprovider_cluster.demo"
	minCPUPlatform = "cluster_autoscaling.0.auto_provisioning_defaults.0.min_cpu_platform"
	clusterDate    = "2024-05-14"
	cascadeLake    = "Intel Cascade Lake"
	// No evidence says that Google drops the platform, so this is off unless asked for.
	platformDropped = "container.cluster.nap-min-cpu-platform-dropped"
)

func clusterID(cloud *emulatortest.Cloud) string {
	return "projects/" + cloud.Project + "/locations/us-central1-a/clusters/demo"
}

// clusterConfig leaves min_cpu_platform out if the platform is empty.
func clusterConfig(provider, platform string) string {
	if platform != "" {
		platform = fmt.Sprintf("min_cpu_platform = %q", platform)
	}
	return provider + fmt.Sprintf(`
		resource "testprovider_cluster" "demo" {
			name     = "demo"
			location = "us-central1-a"
			cluster_autoscaling {
				enabled = true
				resource_limits {
					resource_type = "cpu"
					minimum       = 1
					maximum       = 8
				}
				resource_limits {
					resource_type = "memory"
					minimum       = 1
					maximum       = 32
				}
				auto_provisioning_defaults {
					%s
				}
			}
		}`, platform)
}

// providerWithoutProject fails the test if it calls GKE. Its empty project
// overrides GOOGLE_PROJECT, which a parallel test cannot unset.
func providerWithoutProject(t *testing.T) string {
	gke := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("with no project, the provider called %s %s", r.Method, r.URL)
		w.WriteHeader(http.StatusBadRequest)
	}))
	t.Cleanup(gke.Close)
	return fmt.Sprintf(`
		provider "testprovider" {
			project                   = ""
			container_custom_endpoint = %q
		}`, gke.URL)
}

func TestClusterReportedMissesTheProjectUntilApply(t *testing.T) {
	t.Parallel()
	run(t, reported, resource.TestStep{
		Config:      clusterConfig(providerWithoutProject(t), cascadeLake),
		ExpectError: regexp.MustCompile(`(?s)Error running apply.*Error: project: required field is not set`),
	})
}

func TestClusterFixedMissesTheProjectInThePlan(t *testing.T) {
	t.Parallel()
	run(t, fixed, resource.TestStep{
		Config:      clusterConfig(providerWithoutProject(t), cascadeLake),
		PlanOnly:    true,
		ExpectError: regexp.MustCompile(`(?s)Error: The provider has no project.*GOOGLE_PROJECT`),
	})
}

func TestClusterFixedWaitsForAnUnknownProject(t *testing.T) {
	cloud := start(t, clusterDate)
	provider := fmt.Sprintf(`
		resource "terraform_data" "project" { input = %q }
		provider "testprovider" { project = terraform_data.project.output }`, cloud.Project)
	run(t, fixed, resource.TestStep{
		Config: clusterConfig(provider, cascadeLake),
		Check:  resource.TestCheckResourceAttr(clusterAddress, "id", clusterID(cloud)),
	})
}

func TestClusterIsCleanWhereThePlatformIsStored(t *testing.T) {
	inBothForms(t, func(t *testing.T, f form) {
		cloud := start(t, clusterDate)
		provider := cloud.ProviderBlock("testprovider")
		resource.Test(t, resource.TestCase{
			ProtoV5ProviderFactories: f,
			CheckDestroy:             isGone(cloud, "container/v1/"+clusterID(cloud)),
			Steps: []resource.TestStep{
				{Config: clusterConfig(provider, cascadeLake), Check: resource.TestCheckResourceAttr(clusterAddress, minCPUPlatform, cascadeLake)},
				{ResourceName: clusterAddress, ImportState: true, ImportStateVerify: true},
				// GKE does leave this value out, but it means "none", so nothing is lost.
				applyDoes(clusterConfig(provider, "automatic"), clusterAddress, plancheck.ResourceActionUpdate),
			},
		})
	})
}

func TestClusterReportedSetsADroppedPlatformForever(t *testing.T) {
	cloud := start(t, clusterDate)
	cloud.EnableMutation(platformDropped)
	apply := applyLeaves(clusterConfig(cloud.ProviderBlock("testprovider"), cascadeLake),
		emulatortest.ExpectDiff(clusterAddress, minCPUPlatform, "", cascadeLake))
	run(t, reported, apply, apply)
}

func TestClusterFixedNamesADroppedPlatform(t *testing.T) {
	cloud := start(t, clusterDate)
	cloud.EnableMutation(platformDropped)
	provider := cloud.ProviderBlock("testprovider")
	dropped := resource.TestStep{
		Config:      clusterConfig(provider, cascadeLake),
		ExpectError: regexp.MustCompile(`(?s)Error: The server did not keep min_cpu_platform.*accepted "Intel Cascade Lake"`),
	}
	run(t, fixed,
		dropped, // on create
		// The cluster is in the state, tainted. Had it been lost, this would be a plain create.
		applyDoes(clusterConfig(provider, ""), clusterAddress, plancheck.ResourceActionReplace),
		dropped, // on update
	)
}
