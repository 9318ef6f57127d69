package compute

import (
	"math"
	"regexp"
	"slices"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const snapshotScheduleGuide = "https://docs.cloud.google.com/compute/docs/disks/about-snapshot-schedules"

var resourcePolicyRefusals = []*resource.Refusal{{
	ID:       "compute.resourcePolicy.several-types",
	Summary:  "A resource policy is of only one type.",
	Evidence: evidence.Remembered(),
	Check:    checkPolicyType,
}, {
	ID:       "compute.resourcePolicy.several-cycles",
	Summary:  "A snapshot schedule is hourly, daily or weekly, and not several of them.",
	Evidence: evidence.Documented(snapshotScheduleGuide),
	Check: func(v *resource.View) error {
		cycles := v.Doc.Object(snapshotSchedule).Keys()
		if len(cycles) > 1 {
			return apierror.Invalid("A snapshot schedule cannot have both %s and %s.", cycles[0], cycles[1])
		}
		return nil
	},
}, {
	ID:      "compute.resourcePolicy.start-time-invalid",
	Summary: "The start time of a snapshot schedule is in the format HH:MM, which an offset may follow.",
	Evidence: evidence.Described("ResourcePolicyHourlyCycle.startTime", "ResourcePolicyDailyCycle.startTime",
		"ResourcePolicyWeeklyCycleDayOfWeek.startTime"),
	Check: asAsked(resource.All(validStartTimes(cycleStartTime), validStartTimes(weeklyStartTime))),
}, {
	ID:       "compute.resourcePolicy.days-in-cycle-not-one",
	Summary:  "A daily snapshot schedule runs every day.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/8339"),
	Check: func(v *resource.View) error {
		const field = snapshotSchedule + ".dailySchedule.daysInCycle"
		if v.Doc.Has(field) && v.Doc.Int(field) != 1 {
			return apierror.InvalidField("resource."+field, v.Doc.Int(field), "Days in cycle for snapshot schedule policy must be 1.")
		}
		return nil
	},
}, {
	ID:       "compute.resourcePolicy.hours-in-cycle-out-of-range",
	Summary:  "An hourly snapshot schedule runs every 1 to 23 hours.",
	Evidence: evidence.Documented(snapshotScheduleGuide),
	Check:    between(snapshotSchedule+".hourlySchedule.hoursInCycle", 1, 23),
}, {
	ID:       "compute.resourcePolicy.retention-too-short",
	Summary:  "A retention policy keeps snapshots for at least a day.",
	Evidence: evidence.Documented(snapshotScheduleGuide),
	Check:    between("snapshotSchedulePolicy.retentionPolicy.maxRetentionDays", 1, math.MaxInt32),
}, {
	ID:       "compute.resourcePolicy.chain-name-invalid",
	Summary:  "The chain name of scheduled snapshots is in the form of RFC 1035.",
	Evidence: evidence.Described("Snapshot.chainName"),
	Check:    namesFollowRFC1035(scheduledProperties + ".chainName"),
}, {
	ID:      "compute.resourcePolicy.guest-flush-patched",
	Summary: "A patch cannot change a snapshot schedule's guestFlush, not even from unset to false.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/20499",
		"https://github.com/GoogleCloudPlatform/magic-modules/pull/12510"),
	On: resource.OnUpdate,
	Check: func(v *resource.View) error {
		if v.Sent.Has(scheduledGuestFlush) && v.Sent.Get(scheduledGuestFlush) != v.Old.Get(scheduledGuestFlush) {
			return apierror.BadRequest("Patching guest_flush field is not supported.")
		}
		return nil
	},
}, {
	ID:       "compute.resourcePolicy.instance-schedule-not-cron",
	Summary:  "The schedules that start and stop instances have the five fields of cron.",
	Evidence: evidence.Described("ResourcePolicyInstanceSchedulePolicySchedule.schedule"),
	Check: resource.All(
		cronFields("instanceSchedulePolicy.vmStartSchedule.schedule", 5),
		cronFields("instanceSchedulePolicy.vmStopSchedule.schedule", 5),
	),
}, {
	ID:       "compute.resourcePolicy.time-zone-unknown",
	Summary:  "The time zone of an instance schedule is a name from the tz database.",
	Evidence: evidence.Described("ResourcePolicyInstanceSchedulePolicy.timeZone"),
	Check:    knownTimeZones("instanceSchedulePolicy.timeZone"),
}, {
	ID:       "compute.resourcePolicy.period-not-timestamps",
	Summary:  "An instance schedule starts and expires at times in the form of RFC 3339.",
	Evidence: evidence.Described("ResourcePolicyInstanceSchedulePolicy.startTime", "ResourcePolicyInstanceSchedulePolicy.expirationTime"),
	Check:    resource.All(validTimestamp("instanceSchedulePolicy.startTime"), validTimestamp("instanceSchedulePolicy.expirationTime")),
}, {
	ID:       "compute.resourcePolicy.topology-without-throughput",
	Summary:  "Only a workload policy of the type HIGH_THROUGHPUT takes a topology or a distance.",
	Evidence: evidence.Documented("the provider's documentation of workload_policy in google_compute_resource_policy"),
	When: mutation.And(
		mutation.Is("workloadPolicy.type", "HIGH_AVAILABILITY"),
		mutation.Or(mutation.Has("workloadPolicy.acceleratorTopology"), mutation.Has("workloadPolicy.maxTopologyDistance")),
	),
	Check: resource.RejectField("workloadPolicy.type", "A topology or a distance can be set only with the type HIGH_THROUGHPUT."),
}}

func checkPolicyType(v *resource.View) error {
	all := []string{
		"snapshotSchedulePolicy", "groupPlacementPolicy", "instanceSchedulePolicy", "diskConsistencyGroupPolicy", "workloadPolicy",
	}
	types := slices.DeleteFunc(all, func(field string) bool { return !v.Doc.Has(field) })
	if len(types) > 1 {
		return apierror.Invalid("A resource policy cannot have both %s and %s.", types[0], types[1])
	}
	return nil
}

// timeOfDay matches "4:00", "04:00" and, with an offset from UTC, "13:00-5".
var timeOfDay = regexp.MustCompile(`^([01]?\d|2[0-3]):[0-5]\d([-+]\d\d?(:?\d\d)?)?$`)

func validStartTimes(pattern string) resource.Check {
	return rejectTexts(pattern, func(start string) bool { return !timeOfDay.MatchString(start) }, "Must be in the format HH:MM.")
}

func validTimestamp(path string) resource.Check {
	isBad := func(text string) bool {
		_, err := time.Parse(time.RFC3339, text)
		return err != nil
	}
	return rejectTexts(path, isBad, "Must be an RFC3339 timestamp.")
}
