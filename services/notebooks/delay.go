package notebooks

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// The states that show while operations run.
var (
	instanceStates = resource.States{Field: "state", During: map[string][]string{
		resource.Creating: {"PROVISIONING"},
		"start":           {"STARTING"},
		"stop":            {"STOPPING"},
		"upgrade":         {"UPGRADING"},
		resource.Deleting: {"STOPPING"},
	}}
	runtimeStates = resource.States{Field: "state", During: map[string][]string{
		resource.Creating: {"PROVISIONING"},
		"start":           {"STARTING"},
		"stop":            {"STOPPING"},
		resource.Deleting: {"DELETING"},
	}}
	scheduleStates = resource.States{Field: "state", During: map[string][]string{
		resource.Creating: {"INITIALIZING"},
		resource.Deleting: {"DELETING"},
	}}
)

var operationRunning = &resource.Refusal{
	ID:       "notebooks.instance.operation-running",
	Summary:  "A Workbench instance cannot be changed while an operation runs on it.",
	Evidence: evidence.Reported(magicModules + "15158"),
}

// oneAtATime refuses a write to a Workbench instance on which an operation runs.
func oneAtATime(c resource.Claim) error {
	activity := c.Activity(c.Target)
	if activity.Running() && c.Enforces(operationRunning) {
		const message = "Instance '%s' is running the operation '%s': unable to queue the operation."
		return operationRunning.Raise(apierror.Aborted(message, c.Target.Path(), activity.Operation.Name))
	}
	return nil
}
