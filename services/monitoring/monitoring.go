// Package monitoring declares Cloud Monitoring, as configuration. It holds no time series, runs no check and sends no alert.
package monitoring

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Service returns the Go code that the API's YAML files call.
func Service() *resource.Service { return service }

var service = &resource.Service{
	Conventions: resource.Conventions{Locate: locate, InUse: inUse, Seal: seal},
	Functions: map[string]any{
		"completePolicy": resource.Hook(completePolicy),

		"completeChannel":       resource.Hook(completeChannel),
		"obfuscateSecrets":      resource.Hook(obfuscateSecrets),
		"leavePoliciesIfForced": resource.Hook(leavePoliciesIfForced),
		"checkAddress":          resource.Check(checkAddress),

		"createUptimeCheck":     createNamed(uptimeCheckID),
		"findSyntheticRevision": resource.Hook(findSyntheticRevision),
		"addContentLength":      resource.Hook(addContentLength),
		"checkUnwatched":        resource.Check(checkUnwatched),

		"listGroups":                 resource.Handler(listGroups),
		"checkNoCycle":               resource.Check(checkNoCycle),
		"deleteSubgroupsIfRecursive": resource.Hook(deleteSubgroupsIfRecursive),

		"createMetricDescriptor": createNamed(metricID),
		"keepMetricLabels":       resource.Hook(keepMetricLabels),

		"createService":           createNamed(idInParameter("serviceId")),
		"createObjective":         createNamed(idInParameter("serviceLevelObjectiveId")),
		"patchObjective":          resource.Edit(patchObjective),
		"appEngineServices":       appEngineServices,
		"deriveIdentifier":        resource.Hook(deriveIdentifier),
		"deriveTelemetry":         resource.Hook(deriveTelemetry),
		"checkHasBasicIndicators": resource.Check(checkHasBasicIndicators),

		"createDashboard":   createNamed(dashboardID),
		"keepProjectNumber": resource.Hook(keepProjectNumber),
		"numberProject":     resource.Hook(numberProject),

		"everyScope":             everyScope,
		"addMonitoredProjects":   resource.Hook(addMonitoredProjects),
		"listScopesOfProject":    resource.Handler(listScopesOfProject),
		"addMonitoredProject":    resource.Handler(addMonitoredProject),
		"numberMonitoredProject": resource.Hook(numberMonitoredProject),
	},
}

// seal gives a dashboard's etag Google's form of 32 hexadecimal digits, since it is part of the JSON that plans show.
func seal(d *resource.Draft) error {
	err := standard.Seal(d)
	if d.Doc.Has("etag") {
		sum := sha256.Sum256([]byte(d.Doc.Text("etag")))
		d.Doc["etag"] = hex.EncodeToString(sum[:16])
	}
	return err
}

func inUse(key, user store.Key) error {
	return apierror.FailedPrecondition("Could not delete %q because it is still being referenced by: %q", key.Path(), user.Path())
}
