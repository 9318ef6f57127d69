package emulatortest_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"google.golang.org/api/storage/v1"

	"github.com/gcpsim/gcpsim/emulator/emulatortest"
)

// exampleT stands in for the *testing.T that an example is not given.
type exampleT struct{ testing.TB }

func (exampleT) Helper()                           {}
func (exampleT) Cleanup(func())                    {}
func (exampleT) Context() context.Context          { return context.Background() }
func (exampleT) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }

var t exampleT

func ExampleNew() {
	cloud := emulatortest.New(t)
	cloud.Seed("storage/v1/b/"+cloud.Project+"-logs", `{"location": "europe-west1"}`)

	client, err := storage.NewService(t.Context(), cloud.ClientOptions("storage")...)
	if err != nil {
		t.Fatalf("%v", err)
	}
	bucket, err := client.Buckets.Get(cloud.Project + "-logs").Do()
	if err != nil {
		t.Fatalf("%v", err)
	}
	fmt.Println(bucket.Location, bucket.LocationType)
	// Output: EUROPE-WEST1 region
}

// A plan check goes in a step's ConfigPlanChecks. This is what it says when it fails.
func ExampleExpectReplacement() {
	check := emulatortest.ExpectReplacement("google_compute_disk.data", "size", 20, 10)

	var response plancheck.CheckPlanResponse
	check.CheckPlan(t.Context(), plancheck.CheckPlanRequest{Plan: &tfjson.Plan{}}, &response)
	fmt.Println(response.Error)
	// Output: expected the plan to replace google_compute_disk.data size: 20 → 10, but it is empty
}
