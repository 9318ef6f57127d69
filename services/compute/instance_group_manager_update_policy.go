package compute

import (
	"fmt"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const (
	managerSurge       = "updatePolicy.maxSurge"
	managerUnavailable = "updatePolicy.maxUnavailable"
)

var managerUpdateLimits = []string{managerSurge, managerUnavailable}

var (
	updatesProactively  = mutation.Is("updatePolicy.type", "PROACTIVE")
	updateLimitsAreZero = mutation.And(updateLimitIsZero(managerSurge), updateLimitIsZero(managerUnavailable))
)

var updatePolicyRefusals = []*resource.Refusal{{
	ID:       "compute.instanceGroupManager.ready-time-out-of-range",
	Summary:  "An update policy's minReadySec is from 0 to 3600.",
	Evidence: evidence.Described("InstanceGroupManagerUpdatePolicy.minReadySec"),
	Check:    between("updatePolicy.minReadySec", 0, 3600),
}, {
	ID:       "compute.instanceGroupManager.update-limit-below-zones",
	Summary:  "A fixed maxSurge or maxUnavailable is 0, or at least the number of the group's zones.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-example-foundation/pull/427"),
	Check:    checkFixedUpdateLimits,
}, {
	ID:      "compute.instanceGroupManager.update-percent-in-small-group",
	Summary: "A regional group takes a percentage for maxSurge or maxUnavailable only if it has at least 10 instances.",
	Evidence: evidence.Documented("the API's description of InstanceGroupManagerUpdatePolicy.maxSurge",
		"the provider's documentation of max_surge_percent in a regional group; its tests use percentages in smaller zonal ones"),
	When:  managerIsRegional,
	Check: checkPercentUpdateLimits,
}, {
	ID:      "compute.instanceGroupManager.update-limits-both-zero",
	Summary: "A proactive update policy must allow some surge or some unavailability.",
	Evidence: evidence.Documented("the API's description of InstanceGroupManagerUpdatePolicy.maxSurge",
		"https://github.com/hashicorp/terraform-provider-google/issues/15202"),
	When:  mutation.And(updatesProactively, updateLimitsAreZero),
	Check: rejectUpdateLimit(managerUnavailable, "At least one of maxSurge and maxUnavailable must be greater than 0."),
}, {
	ID:       "compute.instanceGroupManager.surge-with-recreate",
	Summary:  "A group that recreates its instances under the same names must have a maxSurge of 0.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/8210"),
	When: mutation.And(
		mutation.Is("updatePolicy.replacementMethod", "RECREATE"),
		mutation.If(func(d *resource.Draft, _ document.Object) bool { return allowsSome(d.Asked.Object(managerSurge)) }),
	),
	Check: rejectUpdateLimit(managerSurge, "maxSurge must be equal to 0 when replacement method is set to RECREATE"),
}, {
	ID:       "compute.instanceGroupManager.restart-without-unavailability",
	Summary:  "A proactive update that restarts instances must let some be unavailable.",
	Evidence: evidence.Reported("Google's error, as a comment in a public Terraform configuration quotes it"),
	When:     mutation.And(updatesProactively, mutation.Is("updatePolicy.minimalAction", "RESTART"), updateLimitIsZero(managerUnavailable)),
	Check:    rejectUpdateLimit(managerUnavailable, "maxUnavailable must be greater than 0 when minimal action is set to RESTART"),
}}

// allowsSome reports whether a fixed number or a percentage is above zero.
func allowsSome(limit document.Object) bool {
	return limit.Int("fixed") > 0 || limit.Int("percent") > 0
}

// updateLimitIsZero holds for a limit that is given as zero, and not for one that is left out.
func updateLimitIsZero(path string) mutation.Condition {
	return whereDoc(func(manager document.Object) bool {
		limit := manager.Object(path)
		return (limit.Has("fixed") || limit.Has("percent")) && !allowsSome(limit)
	})
}

// rejectUpdateLimit quotes the limit as Google does, in JSON.
func rejectUpdateLimit(path, reason string) resource.Check {
	return func(v *resource.View) error {
		unit := "fixed"
		if v.Doc.Int(path+".percent") > 0 {
			unit = "percent"
		}
		return apierror.InvalidField("resource."+path, fmt.Sprintf("{  %q: %d}", unit, v.Doc.Object(path).Int(unit)), "%s", reason)
	}
}

func checkFixedUpdateLimits(v *resource.View) error {
	for _, path := range managerUpdateLimits {
		fixed := v.Doc.Int(path + ".fixed")
		if fixed != 0 && fixed < len(managerZones(v)) {
			return apierror.InvalidField("resource."+path+".fixed", fixed,
				"Fixed %s for regional managed instance group has to be either 0 or at least equal to the number of zones.", path)
		}
	}
	return nil
}

// checkPercentUpdateLimits looks only at a new percentage, since a group may shrink afterwards. It lets
// an autoscaled group pass, whose size on Google depends on its load.
func checkPercentUpdateLimits(v *resource.View) error {
	const leastSize = 10
	if v.Doc.Int("targetSize") >= leastSize || autoscalerOf(v, v.Key) != nil {
		return nil
	}
	for _, path := range managerUpdateLimits {
		field := path + ".percent"
		percent := v.Doc.Int(field)
		if percent > 0 && percent != v.Old.Int(field) {
			return apierror.InvalidField("resource."+field, percent, "Percent %s for regional managed instance group "+
				"is only allowed for regional managed instance groups with size at least %d.", path, leastSize)
		}
	}
	return nil
}
