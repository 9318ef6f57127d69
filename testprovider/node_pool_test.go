package testprovider_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/gcpsim/gcpsim/emulator/emulatortest"
)

const (
	poolAddress = "testprovider_node_pool.demo"
	gcfsConfig  = "node_config.0.gcfs_config"
	gcfsOff     = "gcfs_config { enabled = false }"
	gcfsOn      = "gcfs_config { enabled = true }"
)

// A seededPool was made outside Terraform, with image streaming explicitly off.
type seededPool struct {
	cloud       *emulatortest.Cloud
	cluster, id string
}

func seedPool(t *testing.T, disabledMutations ...string) seededPool {
	cloud := start(t, "2024-09-10")
	for _, id := range disabledMutations {
		cloud.DisableMutation(id)
	}
	cluster := "projects/" + cloud.Project + "/locations/us-central1-a/clusters/demo"
	pool := seededPool{cloud, cluster, cluster + "/nodePools/demo"}
	cloud.Seed("container/v1/"+cluster, `{"initialNodeCount": 1}`)
	cloud.Seed("container/v1/"+pool.id, `{"initialNodeCount": 1, "config": {"machineType": "e2-medium", "gcfsConfig": {"enabled": false}}}`)
	return pool
}

func (p seededPool) config(nodes int, gcfs string) string {
	return config(p.cloud, `
		resource "testprovider_node_pool" "demo" {
			name       = "demo"
			cluster    = %q
			node_count = %d
			node_config {
				machine_type = "e2-medium"
				%s
			}
		}`, p.cluster, nodes, gcfs)
}

// importStep imports the pool into a configuration that has no gcfs_config.
func (p seededPool) importStep(checks ...plancheck.PlanCheck) resource.TestStep {
	return resource.TestStep{
		Config:           p.config(1, "") + fmt.Sprintf("\nimport {\n to = %s\n id = %q\n}", poolAddress, p.id),
		ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: checks},
	}
}

func TestNodePoolReportedReplacesAnImportedPool(t *testing.T) {
	pool := seedPool(t)
	run(t, reported,
		pool.importStep(
			emulatortest.ExpectReplacement(poolAddress, gcfsConfig, []any{map[string]any{"enabled": false}}, []any{}),
			emulatortest.ExpectDiffCount(1),
		),
		resource.TestStep{
			Config: pool.config(2, ""),
			ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{
				emulatortest.ExpectDiff(poolAddress, "node_count", 1, 2),
				emulatortest.ExpectDiffCount(1),
			}},
		},
	)
}

func TestNodePoolReportedOnlyImportsWithTheMutationOff(t *testing.T) {
	pool := seedPool(t, "container.nodePool.gcfs-config-kept")
	run(t, reported, pool.importStep(emulatortest.ExpectDiffCount(0)))
}

func TestNodePoolFixedOnlyImports(t *testing.T) {
	pool := seedPool(t)
	run(t, fixed,
		pool.importStep(emulatortest.ExpectDiffCount(0)),
		resource.TestStep{
			Config: pool.config(2, gcfsOn),
			ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{
				emulatortest.ExpectDiff(poolAddress, gcfsConfig+".0.enabled", false, true),
				emulatortest.ExpectDiff(poolAddress, "node_count", 1, 2),
				emulatortest.ExpectDiffCount(2),
			}},
		},
	)
}

// A pool that never set gcfsConfig has no such object, which also means "off".
func TestNodePoolFixedReadsAnAbsentObjectAsOff(t *testing.T) {
	pool := seedPool(t)
	pool.cloud.Delete("container/v1/" + pool.id)
	resource.Test(t, resource.TestCase{
		ProtoV5ProviderFactories: fixed,
		CheckDestroy:             isGone(pool.cloud, "container/v1/"+pool.id),
		Steps: []resource.TestStep{
			{Config: pool.config(1, "gcfs_config {}"), ExpectError: regexp.MustCompile(`enabled"\s+must\s+be\s+specified`)},
			{Config: pool.config(1, "")},
			{Config: pool.config(1, gcfsOff), PlanOnly: true},
		},
	})
}
