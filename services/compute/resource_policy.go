package compute

import (
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const (
	snapshotSchedule = "snapshotSchedulePolicy.schedule"
	cycleStartTime   = "snapshotSchedulePolicy.schedule.*.startTime"
	weeklyStartTime  = "snapshotSchedulePolicy.schedule.weeklySchedule.dayOfWeeks[].startTime"

	scheduledProperties = "snapshotSchedulePolicy.snapshotProperties"
	scheduledGuestFlush = scheduledProperties + ".guestFlush"
)

var resourcePolicies = resource.Kind{
	Collection: "resourcePolicies",
	States:     usualStates,
	Mutations: []mutation.Mutation{{
		ID:       "compute.resourcePolicy.schedule-replaced",
		Summary:  "A patch that gives a snapshot schedule another cycle, such as weekly for daily, removes the old one.",
		Evidence: evidence.Remembered(),
		Phase:    mutation.Update,
		Rule:     mutation.Custom(mutation.KindOmit, dropOtherCycles, snapshotSchedule),
	}, {
		ID:       "compute.resourcePolicy.start-time-padded",
		Summary:  `The hour of an hourly or daily schedule sent as "4:00" comes back as "04:00".`,
		Evidence: evidence.Reported("hashicorp/terraform-provider-google@47f22b5faa"),
		Rule:     mutation.Canonicalize(cycleStartTime, padHour),
	}, {
		ID:       "compute.resourcePolicy.start-minutes-dropped",
		Summary:  `An hourly or daily schedule sent as "04:30" comes back as "04:00".`,
		Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/4611"),
		Rule:     mutation.Canonicalize(cycleStartTime, dropMinutes),
	}, {
		ID:       "compute.resourcePolicy.weekly-start-time-padded",
		Summary:  `The hour of a weekly schedule sent as "4:00" comes back as "04:00".`,
		Evidence: evidence.Inferred("hourly and daily schedules are padded, and the API describes the three fields alike"),
		Rule:     mutation.Canonicalize(weeklyStartTime, padHour),
	}, {
		ID:       "compute.resourcePolicy.keeps-snapshots-by-default",
		Summary:  "A retention policy keeps automatic snapshots when their disk is deleted, unless it says otherwise.",
		Evidence: evidence.Recorded(evidence.Recording("gcloud-computeresourcepolicies-crud")),
		Rule:     mutation.Default("snapshotSchedulePolicy.retentionPolicy.onSourceDiskDelete", "KEEP_AUTO_SNAPSHOTS"),
	}},
	Refusals: resourcePolicyRefusals,
	Doubts:   resourcePolicyDoubts,
	Outputs:  document.Object{"status": "READY"},
	Complete: func(d *resource.Draft) error {
		daily := d.Doc.Object("snapshotSchedulePolicy.schedule.dailySchedule")
		if daily != nil {
			daily["duration"] = "PT14400S"
		}
		for _, day := range d.Doc.Objects("snapshotSchedulePolicy.schedule.weeklySchedule.dayOfWeeks") {
			day["duration"] = "PT14400S"
		}
		return nil
	},
}

var resourcePolicyDoubts = []resource.Doubt{{
	Field: cycleStartTime,
	When:  anyStartTime(cycleStartTime, func(start string) bool { return strings.ContainsAny(start, "+-") }),
	Why:   "The API's description allows an offset from UTC, and does not say in what form the time comes back.",
}, {
	Field: weeklyStartTime,
	When:  anyStartTime(weeklyStartTime, func(start string) bool { return !strings.HasSuffix(start, ":00") }),
	Why:   "The API's description wants a whole hour. Google drops a daily schedule's minutes, and may drop or refuse these.",
}, {
	Field: scheduledProperties,
	When:  mutation.Or(mutation.Changed(scheduledProperties+".storageLocations"), mutation.Changed(scheduledProperties+".chainName")),
	Why:   "Google's guide says that a schedule must be replaced to change its location or chain, and not what a patch of them does.",
}, {
	Field: scheduledGuestFlush,
	If:    func(v *resource.View) (bool, error) { return v.Old != nil && v.Sent.Has(scheduledGuestFlush), nil },
	Why:   "Pull request 12510 of magic-modules says that guestFlush cannot be patched, so Google may refuse even its present value.",
}, upperCaseLocationDoubt(scheduledProperties + ".storageLocations")}

// anyStartTime holds when one of the times that a pattern matches passes a test.
func anyStartTime(pattern string, test func(start string) bool) mutation.Condition {
	return whereDoc(func(policy document.Object) bool {
		return slices.ContainsFunc(policy.Expand(pattern), func(path string) bool { return policy.Has(path) && test(policy.Text(path)) })
	})
}

func dropOtherCycles(d *resource.Draft, policy document.Object) error {
	sent, cycles := d.Sent.Object(snapshotSchedule).WithoutNulls(), policy.Object(snapshotSchedule)
	if len(sent) > 0 && len(cycles) > 1 {
		maps.DeleteFunc(cycles, func(cycle string, _ any) bool { return !sent.Has(cycle) })
	}
	return nil
}

func padHour(start string) string {
	if len(start) == len("4:00") {
		return "0" + start
	}
	return start
}

// dropMinutes leaves a time with an offset as it is.
func dropMinutes(start string) string {
	hour, minutes, _ := strings.Cut(start, ":")
	if len(minutes) != len("30") {
		return start
	}
	return hour + ":00"
}
