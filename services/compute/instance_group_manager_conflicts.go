package compute

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const (
	managerShape          = "distributionPolicy.targetShape"
	managerRedistribution = "updatePolicy.instanceRedistributionType"
	managerRepairs        = "instanceLifecyclePolicy.defaultActionOnFailure"
)

// Google's pages on the features that rule each other out.
const (
	shapeGuide      = "https://docs.cloud.google.com/compute/docs/instance-groups/regional-mig-set-target-distribution-shape"
	statefulGuide   = "https://cloud.google.com/compute/docs/instance-groups/configuring-stateful-migs"
	autoscalerGuide = "https://docs.cloud.google.com/compute/docs/autoscaler"
	bulkModeGuide   = "the limitations of bulk mode in a managed instance group, in Compute Engine's documentation"
)

var (
	managerRedistributes = mutation.Is(managerRedistribution, "PROACTIVE")
	managerIsStateful    = mutation.If(func(d *resource.Draft, manager document.Object) bool { return preservesState(manager, d.Private) })
	managerIsAutoscaled  = whereView(isAutoscaled)
)

// managerConflicts refuse settings that Google takes one at a time, and not together.
var managerConflicts = []*resource.Refusal{{
	ID:       "compute.instanceGroupManager.shape-with-redistribution",
	Summary:  "The target shapes BALANCED and ANY_SINGLE_ZONE need an instanceRedistributionType of NONE.",
	Evidence: evidence.Documented(shapeGuide),
	When:     mutation.And(mutation.Is(managerShape, "BALANCED", "ANY_SINGLE_ZONE"), managerRedistributes),
	Check:    resource.RejectField(managerShape, "Proactive instance redistribution must be disabled for this target shape."),
}, {
	ID:       "compute.instanceGroupManager.flexibility-with-even-shape",
	Summary:  "A group with an instance flexibility policy cannot have the target shape EVEN, which is the default.",
	Evidence: evidence.Reported("Google's error, as a comment in a public Terraform configuration quotes it"),
	When: mutation.And(
		mutation.Is(managerShape, "EVEN"),
		whereDoc(func(manager document.Object) bool { return len(manager.All(instanceSelections)) > 0 }),
	),
	Check: resource.RejectField(managerShape,
		"Instance flexibility policy is supported only for RMIGs with target shapes ANY, ANY_SINGLE_ZONE and BALANCED."),
}, {
	ID:       "compute.instanceGroupManager.bulk-mode-across-zones",
	Summary:  "A regional group that makes its instances in bulk must have the target shape ANY_SINGLE_ZONE.",
	Evidence: evidence.Documented(bulkModeGuide),
	When:     mutation.And(mutation.Is("targetSizePolicy.mode", "BULK"), mutation.Is(managerShape, "EVEN", "BALANCED", "ANY")),
	Check:    resource.RejectField(managerShape, "Bulk mode supports only the target shape ANY_SINGLE_ZONE."),
}, {
	ID:       "compute.instanceGroupManager.stateful-with-redistribution",
	Summary:  "A stateful regional group needs an instanceRedistributionType of NONE.",
	Evidence: evidence.Documented(statefulGuide),
	When:     mutation.And(managerIsRegional, managerRedistributes, managerIsStateful),
	Check: resource.RejectField(managerRedistribution,
		"Stateful regional managed instance groups cannot use proactive instance redistribution."),
}, {
	ID:       "compute.instanceGroupManager.stateful-with-substitution",
	Summary:  "A stateful group with proactive updates needs the replacement method RECREATE.",
	Evidence: evidence.Documented(statefulGuide, "https://github.com/terraform-google-modules/terraform-google-vm/issues/187"),
	When:     mutation.And(updatesProactively, mutation.Is("updatePolicy.replacementMethod", "SUBSTITUTE"), managerIsStateful),
	Check: resource.RejectField("updatePolicy.replacementMethod",
		"Stateful managed instance groups cannot use the SUBSTITUTE replacement method."),
}, {
	ID:       "compute.instanceGroupManager.metadata-set-twice",
	Summary:  "A metadata key cannot be in both a per-instance configuration and the configuration for all instances.",
	Evidence: evidence.Documented(statefulGuide),
	Check:    checkMetadataSetOnce,
}, {
	ID:       "compute.instanceGroupManager.stateful-while-autoscaled",
	Summary:  "An autoscaled group cannot be made stateful.",
	Evidence: evidence.Documented(autoscalerGuide, statefulGuide),
	On:       resource.OnUpdate,
	When:     mutation.And(managerIsStateful, managerIsAutoscaled, managerIsTarget),
	Check:    resource.Reject(errStatefulAutoscaled),
}, {
	ID:       "compute.instanceGroupManager.repairs-off-while-autoscaled",
	Summary:  "The repairs of an autoscaled group cannot be turned off.",
	Evidence: evidence.Documented(autoscalerGuide),
	On:       resource.OnUpdate,
	When:     mutation.And(mutation.Is(managerRepairs, "DO_NOTHING"), mutation.Changed(managerRepairs), managerIsAutoscaled),
	Check:    resource.Reject(errUnrepairedAutoscaled),
}, {
	ID:       "compute.instanceGroupManager.named-while-autoscaled",
	Summary:  "Instances with chosen names cannot be added to an autoscaled group.",
	Evidence: evidence.Documented(autoscalerGuide),
	On:       resource.OnUpdate,
	When:     mutation.And(isCall("createInstances"), managerIsAutoscaled),
	Check:    resource.Reject(apierror.Invalid("Instances with specific names cannot be created while autoscaling is turned on.")),
}, {
	ID:      "compute.instanceGroupManager.resized-while-autoscaled",
	Summary: "A regional group cannot be resized while it has an autoscaler that is not off.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-vm/issues/64",
		"https://github.com/e2b-dev/infra/pull/770"),
	On:   resource.OnUpdate,
	When: mutation.And(isCall("resize"), managerIsRegional, managerIsAutoscaled),
	Check: resource.Reject(apierror.ConditionNotMet("Resizing of autoscaled regional managed instance groups is not allowed. " +
		"If you want to manually adjust target size remove the autoscaler or set autoscaling policy mode to OFF.")),
}}

// An autoscaler meets these too, if it comes second.
var (
	errStatefulAutoscaled   = apierror.Invalid("Autoscaling cannot be used with a stateful managed instance group.")
	errUnrepairedAutoscaled = apierror.Invalid("Autoscaling cannot be used with a managed instance group that has repairs turned off.")
)

// managerIsTarget holds when a client writes the manager itself, and not its autoscaler or one of its instances.
var managerIsTarget = mutation.If(func(d *resource.Draft, _ document.Object) bool { return d.Key == d.Target })

// isAutoscaled reports whether a manager has an autoscaler that is not off.
func isAutoscaled(v *resource.View) bool {
	autoscaler := autoscalerOf(v, v.Key)
	return autoscaler != nil && autoscaler.Doc.Text(autoscalingMode) != "OFF"
}

// preservesState reports whether a manager keeps any disk, address or metadata. A chosen name alone does not count.
func preservesState(manager, private document.Object) bool {
	return len(manager.All("statefulPolicy.preservedState.*.*")) > 0 || len(private.All("configs.*.preservedState.*.*")) > 0
}

func checkMetadataSetOnce(v *resource.View) error {
	const field = "allInstancesConfig.properties.metadata"
	common := v.Doc.Object(field).Keys()
	for _, path := range v.Private.Expand("configs.*.preservedState.metadata") {
		for _, key := range v.Private.Object(path).Keys() {
			if slices.Contains(common, key) {
				return apierror.InvalidField("resource."+field, key, "The key is also set in a per-instance configuration.")
			}
		}
	}
	return nil
}
