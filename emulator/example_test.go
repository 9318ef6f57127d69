package emulator_test

import (
	"context"
	"fmt"

	"google.golang.org/api/compute/v1"
	"google.golang.org/api/option"

	"github.com/gcpsim/gcpsim/emulator"
)

func Example() {
	server := must(emulator.New())
	defer server.Close()
	service := must(compute.NewService(context.Background(),
		option.WithEndpoint(server.URL()+"/compute/v1/"), option.WithoutAuthentication()))

	must(service.Networks.Insert("demo-project", &compute.Network{Name: "main"}).Do())
	fmt.Println(must(service.Networks.Get("demo-project", "main").Do()).SelfLink)
	// Output: https://www.googleapis.com/compute/v1/projects/demo-project/global/networks/main
}

// Google pads an hour. With that one behaviour off, the value comes back as it was sent.
func ExampleDisableMutation() {
	roundTrip := func(startTime string, options ...emulator.Option) string {
		server := must(emulator.New(options...))
		defer server.Close()
		policies := must(compute.NewService(context.Background(),
			option.WithEndpoint(server.URL()+"/compute/v1/"), option.WithoutAuthentication())).ResourcePolicies

		must(policies.Insert("demo-project", "us-central1", &compute.ResourcePolicy{
			Name: "hourly",
			SnapshotSchedulePolicy: &compute.ResourcePolicySnapshotSchedulePolicy{
				Schedule: &compute.ResourcePolicySnapshotSchedulePolicySchedule{
					HourlySchedule: &compute.ResourcePolicyHourlyCycle{HoursInCycle: 6, StartTime: startTime},
				},
			},
		}).Do())
		return must(policies.Get("demo-project", "us-central1", "hourly").Do()).SnapshotSchedulePolicy.Schedule.HourlySchedule.StartTime
	}

	fmt.Println(roundTrip("4:00"))
	fmt.Println(roundTrip("4:00", emulator.DisableMutation("compute.resourcePolicy.start-time-padded")))
	// Output:
	// 04:00
	// 4:00
}
