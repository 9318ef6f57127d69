package testprovider_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/statecheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"
	"google.golang.org/api/storage/v1"

	"github.com/gcpsim/gcpsim/emulator/emulatortest"
)

const (
	bucketAddress = "testprovider_bucket.demo"
	bucketDate    = "2024-09-01"
	labelsOutput  = `output "labels" { value = testprovider_bucket.demo.labels }`
)

func bucketConfig(cloud *emulatortest.Cloud, labels string) string {
	return config(cloud, `
		resource "testprovider_bucket" "demo" {
		  name   = %q
		  labels = %s
		}
	`, cloud.Project, labels)
}

// The server is not the cause, so the diff is there with its mutations off too.
func TestLabelsChangeAnOutput(t *testing.T) {
	cloud := start(t, bucketDate)
	cloud.DisableMutation("storage.*")
	hcl := bucketConfig(cloud, "null") + labelsOutput
	run(t, reported,
		applyLeaves(hcl, emulatortest.ExpectDiff("output.labels", "", nil, map[string]any{})),
		resource.TestStep{Config: hcl}, // a second apply ends it
	)
}

func TestLabelsFixed(t *testing.T) {
	cloud := start(t, bucketDate)
	step := func(labels string, want knownvalue.Check) resource.TestStep {
		return resource.TestStep{
			Config:            bucketConfig(cloud, labels) + labelsOutput,
			ConfigStateChecks: []statecheck.StateCheck{statecheck.ExpectKnownValue(bucketAddress, tfjsonpath.New("labels"), want)},
		}
	}
	run(t, fixed, step("null", knownvalue.Null()), step("{}", knownvalue.MapSizeExact(0)))
}

func TestBucketLifecycle(t *testing.T) {
	inBothForms(t, func(t *testing.T, f form) {
		cloud := start(t, bucketDate)
		path := "storage/v1/b/" + cloud.Project
		client, err := storage.NewService(t.Context(), cloud.ClientOptions("storage")...)
		if err != nil {
			t.Fatal(err)
		}

		update := applyDoes(bucketConfig(cloud, `{ env = "prod" }`), bucketAddress, plancheck.ResourceActionUpdate)
		update.PreConfig = func() { cloud.Change(path, `{"labels": {"owner": "billing"}}`) }
		update.Check = func(*terraform.State) error {
			stored, err := client.Buckets.Get(cloud.Project).Do()
			if want := map[string]string{"env": "prod", "owner": "billing"}; err == nil && !maps.Equal(stored.Labels, want) {
				return fmt.Errorf("the server has the labels %v, want %v", stored.Labels, want)
			}
			return err
		}
		recreate := applyDoes(update.Config, bucketAddress, plancheck.ResourceActionCreate)
		recreate.PreConfig = func() { cloud.Delete(path) }

		resource.Test(t, resource.TestCase{
			ProtoV5ProviderFactories: f,
			CheckDestroy:             isGone(cloud, path),
			Steps: []resource.TestStep{
				{Config: bucketConfig(cloud, `{ env = "dev", team = "data" }`)},
				// An import has no configuration, so it manages no label yet.
				{ResourceName: bucketAddress, ImportState: true, ImportStateVerify: true, ImportStateVerifyIgnore: []string{"labels"}},
				update,
				recreate,
			},
		})
	})
}
