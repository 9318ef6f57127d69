package compute

import (
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const runTimeGuide = computeGuides + "instances/limit-vm-runtime"

// vmSchedulingRefusals are those of both instances and templates.
var vmSchedulingRefusals = []*resource.Refusal{{
	ID:       "compute.vm.preemptible-standard",
	Summary:  "A preemptible VM cannot name the provisioning model STANDARD.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-vm/pull/254"),
	Check: asAsked(checkScheduling(func(field string, scheduling document.Object) error {
		if scheduling.Bool("preemptible") && scheduling.Text("provisioningModel") == "STANDARD" {
			return apierror.InvalidField(field+".provisioningModel", "STANDARD", "For preemptible, only allowed provisioning_model value is SPOT.")
		}
		return nil
	})),
}, {
	ID:       "compute.vm.spot-not-preemptible",
	Summary:  "A Spot VM cannot say that it is not preemptible, as the provider does unless preemptible is true.",
	Evidence: evidence.Inferred(`the provider's documentation of "provisioning_model"`, "Google's error as public code quotes it"),
	Check: asAsked(checkScheduling(func(field string, scheduling document.Object) error {
		if isSpot(scheduling) && scheduling.Has("preemptible") && !scheduling.Bool("preemptible") {
			return apierror.InvalidField(field+".provisioningModel", "SPOT", "preemptible=false and provisioning_model=SPOT is contradicting.")
		}
		return nil
	})),
}, {
	ID:      "compute.vm.standard-termination-action",
	Summary: "A standard VM takes a termination action only with a limit on its run time.",
	Evidence: evidence.Reported(
		"https://github.com/GoogleCloudPlatform/cluster-toolkit/pull/4435",
		"https://github.com/cloudpilot-ai/karpenter-provider-gcp/issues/155",
	),
	When: setsAnyOf("scheduling"),
	Check: checkScheduling(func(field string, scheduling document.Object) error {
		if !hasTerminationAction(scheduling) || !isStandardModel(scheduling) || hasRunTimeLimit(scheduling) {
			return nil
		}
		return apierror.InvalidField(field+".instanceTerminationAction", scheduling["instanceTerminationAction"],
			"You cannot specify a termination action for a VM instance that has the standard provisioning model (default). "+
				"To use instance termination action, the VM instance must use the Spot, Reservation-Bound or Flex Start provisioning model.")
	}),
}, {
	ID:       "compute.vm.time-limit-without-action",
	Summary:  "A VM with a limit on its run time must have a termination action, unless it is a Spot VM.",
	Evidence: evidence.Documented(runTimeGuide),
	When:     setsAnyOf("scheduling"),
	Check: checkScheduling(func(field string, scheduling document.Object) error {
		if hasRunTimeLimit(scheduling) && !hasTerminationAction(scheduling) && !isSpot(scheduling) {
			return apierror.InvalidField(field+".maxRunDuration", scheduling.Text("maxRunDuration.seconds"),
				"max-run-duration for given provisioning model is not supported without an instance termination action")
		}
		return nil
	}),
}, {
	ID:       "compute.vm.time-limit-on-preemptible",
	Summary:  "A preemptible VM that is not a Spot VM cannot have a limit on its run time.",
	Evidence: evidence.Documented(runTimeGuide),
	When:     setsAnyOf("scheduling"),
	Check: checkScheduling(func(field string, scheduling document.Object) error {
		if hasRunTimeLimit(scheduling) && scheduling.Bool("preemptible") && !isSpot(scheduling) {
			return apierror.InvalidField(field+".preemptible", true, "A limit on the run time is not supported for legacy preemptible VMs.")
		}
		return nil
	}),
}, {
	ID:       "compute.vm.run-duration-out-of-range",
	Summary:  "A VM's maximum run duration is from 30 seconds to 120 days.",
	Evidence: evidence.Documented(runTimeGuide),
	When:     setsAnyOf("scheduling"),
	Check: checkScheduling(func(field string, scheduling document.Object) error {
		const least, most = 30, 120 * 24 * 60 * 60
		seconds := scheduling.Int("maxRunDuration.seconds")
		if seconds != 0 && (seconds < least || seconds > most) {
			return apierror.InvalidField(field+".maxRunDuration", seconds, "Must be between 30 seconds and 120 days.")
		}
		return nil
	}),
}, {
	ID:       "compute.vm.host-error-timeout-invalid",
	Summary:  "The timeout for a host error is from 90 to 330 seconds, in steps of 30.",
	Evidence: evidence.Described("Scheduling.hostErrorTimeoutSeconds"),
	When:     setsAnyOf("scheduling"),
	Check: checkScheduling(func(field string, scheduling document.Object) error {
		seconds := scheduling.Int("hostErrorTimeoutSeconds")
		if seconds != 0 && (seconds < 90 || seconds > 330 || seconds%30 != 0) {
			return apierror.InvalidField(field+".hostErrorTimeoutSeconds", seconds, "Must be from 90 to 330, in increments of 30.")
		}
		return nil
	}),
}, {
	ID:       "compute.vm.ssd-recovery-timeout-out-of-range",
	Summary:  "The timeout for the recovery of local SSDs is at most 168 hours.",
	Evidence: evidence.Described("Scheduling.localSsdRecoveryTimeout"),
	When:     setsAnyOf("scheduling"),
	Check: checkScheduling(func(field string, scheduling document.Object) error {
		const most = 168 * 60 * 60
		seconds := scheduling.Int("localSsdRecoveryTimeout.seconds")
		if seconds < 0 || seconds > most {
			return apierror.InvalidField(field+".localSsdRecoveryTimeout", seconds, "Must be between 0 and 168 hours.")
		}
		return nil
	}),
}}

// instanceSchedulingRefusals are not known to hold for templates. The provider's tests show that some do not.
var instanceSchedulingRefusals = []*resource.Refusal{{
	ID:      "compute.instance.gpus-migrate",
	Summary: "An instance with GPUs must say that it terminates for host maintenance, unless it is preemptible.",
	Evidence: evidence.Reported(
		"https://github.com/loft-sh/devpod/issues/973",
		"https://github.com/GoogleCloudPlatform/python-docs-samples/pull/10272",
	),
	When: mutation.And(setsHardware("scheduling", "guestAccelerators"), liveMigrates),
	Check: func(v *resource.View) error {
		if hasGPUs(v) {
			return apierror.BadRequest("Instances with guest accelerators do not support live migration.")
		}
		return nil
	},
}, {
	ID:      "compute.instance.e2-terminates",
	Summary: "A standard E2 instance cannot terminate for host maintenance.",
	Evidence: evidence.Reported(
		"https://github.com/chainguard-dev/terraform-infra-common/pull/935",
		"https://github.com/skypilot-org/skypilot/issues/1462",
	),
	When: mutation.And(setsHardware("scheduling"), mutation.Is("scheduling.onHostMaintenance", "TERMINATE")),
	Check: func(v *resource.View) error {
		if instanceSeries(v.Doc) == "e2" && isStandardModel(v.Doc.Object("scheduling")) {
			return apierror.BadRequest("e2 instances do not support onHostMaintenance=TERMINATE unless they are preemptible.")
		}
		return nil
	},
}, {
	ID:       "compute.instance.bare-metal-migrates",
	Summary:  "A bare metal instance must say that it terminates for host maintenance.",
	Evidence: evidence.Reported("https://github.com/os-autoinst/os-autoinst-distri-opensuse/pull/21938"),
	When:     mutation.And(setsHardware("scheduling"), liveMigrates, whereDoc(isBareMetal)),
	Check:    resource.Reject(errMustTerminate),
}, {
	ID:       "compute.instance.confidential-migrates",
	Summary:  "A Confidential VM must say that it terminates for host maintenance, unless it uses SEV on an N2D or a C3D.",
	Evidence: evidence.Documented(confidentialVMGuide),
	When: mutation.And(setsHardware("scheduling"), liveMigrates, whereDoc(func(vm document.Object) bool {
		kind, series := confidentialTypeOf(vm), instanceSeries(vm)
		_, known := machineSeriesTraits[series]
		canMigrate := kind == "SEV" && (series == "n2d" || series == "c3d")
		return kind != "" && known && !canMigrate
	})),
	Check: resource.Reject(errMustTerminate),
}, {
	ID:      "compute.instance.flex-start-migrates",
	Summary: "A Flex-start instance must say that it terminates for host maintenance.",
	Evidence: evidence.Inferred(
		"a precondition in https://github.com/GoogleCloudPlatform/cluster-toolkit", "Google's error as public notes quote it",
	),
	When:  mutation.And(setsHardware("scheduling"), liveMigrates, mutation.Is("scheduling.provisioningModel", "FLEX_START")),
	Check: resource.Reject(errMustTerminate),
}, {
	ID:       "compute.instance.stop-keeps-local-ssds",
	Summary:  "An instance with local SSDs that stops at a time limit must agree to discard them.",
	Evidence: evidence.Documented(runTimeGuide),
	When: mutation.And(setsHardware("scheduling"), whereDoc(func(vm document.Object) bool {
		scheduling := vm.Object("scheduling")
		stops := hasRunTimeLimit(scheduling) && scheduling.Text("instanceTerminationAction") == "STOP"
		return stops && hasLocalSSDs(vm) && !scheduling.Bool("onInstanceStopAction.discardLocalSsd")
	})),
	Check: resource.Reject(apierror.InvalidField("resource.scheduling.onInstanceStopAction.discardLocalSsd", false,
		"Local SSD data cannot be preserved when a VM is stopped at its time limit.")),
}, {
	ID:       "compute.instance.termination-time-past",
	Summary:  "A new instance's termination time must be in the future.",
	Evidence: evidence.Documented(runTimeGuide),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		text := v.Doc.Text("scheduling.terminationTime")
		end, err := time.Parse(time.RFC3339, text)
		if err == nil && end.Before(v.Now()) && isCallOf(v, "insert") {
			return apierror.InvalidField("resource.scheduling.terminationTime", text, "Must be in the future.")
		}
		return nil
	},
}, {
	ID:       "compute.instance.availability-domain-out-of-range",
	Summary:  "An instance's availability domain must be one of those of its spread placement policy.",
	Evidence: evidence.Described("Scheduling.availabilityDomain"),
	When:     setsAnyOf("scheduling.availabilityDomain"),
	Check: func(v *resource.View) error {
		domain := v.Doc.Int("scheduling.availabilityDomain")
		for _, policy := range v.Doc.Texts("resourcePolicies") {
			count := linkedDocument(v, policy).Int("groupPlacementPolicy.availabilityDomainCount")
			if count > 0 && (domain < 0 || domain > count) {
				return apierror.InvalidField("resource.scheduling.availabilityDomain", domain, "Must be between 1 and %d.", count)
			}
		}
		return nil
	},
}}

var liveMigrates = mutation.Is("scheduling.onHostMaintenance", "MIGRATE")

// errMustTerminate names TERMINATE as the bad value, as Google's does.
var errMustTerminate = apierror.InvalidField("resource.scheduling.onHostMaintenance", "TERMINATE",
	"Scheduling must have onHostMaintenance be one of the following valid types: [TERMINATE]. But was MIGRATE")

// checkScheduling returns a check of an instance's or a template's scheduling, which is given with its field in the request.
func checkScheduling(check func(field string, scheduling document.Object) error) resource.Check {
	return func(v *resource.View) error {
		field, vm := vmOf(v)
		return check(field+".scheduling", vm.Object("scheduling"))
	}
}

func isSpot(scheduling document.Object) bool { return scheduling.Text("provisioningModel") == "SPOT" }

func isStandardModel(scheduling document.Object) bool {
	model := scheduling.Text("provisioningModel")
	return !scheduling.Bool("preemptible") && (model == "" || model == "STANDARD")
}

func hasTerminationAction(scheduling document.Object) bool {
	action := scheduling.Text("instanceTerminationAction")
	return action == "STOP" || action == "DELETE"
}

func hasRunTimeLimit(scheduling document.Object) bool {
	return scheduling.Int("maxRunDuration.seconds") != 0 || scheduling.Text("terminationTime") != ""
}
