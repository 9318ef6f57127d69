package run

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// A preview is a feature that keeps a resource in the launch stage BETA, until the day on which it is generally available.
// The days and the sources are those of the changes that took the stage out of the provider's examples.
type preview struct {
	id, feature, until, source string
	isUsed                     mutation.Condition
}

var previews = []preview{
	{"direct-vpc", "direct VPC egress", "2024-04-24", pulls + "17950", uses("vpcAccess.networkInterfaces[]")},
	{"network-volume", "a Cloud Storage or NFS volume", "2024-08-18", issues + "19226", uses("volumes[].gcs", "volumes[].nfs")},
	{"empty-dir", "an empty volume", "2024-11-04", pulls + "20185", uses("volumes[].emptyDir")},
	{"service-gpu", "a GPU in a service", "2025-03-31", pulls + "22173", mutation.And(isKind("services"), uses("nodeSelector"))},
	{"job-gpu", "a GPU in a job", "2025-11-14", pulls + "25153", mutation.And(isKind("jobs"), uses("nodeSelector"))},
	{"iap", "Identity-Aware Proxy", "2026-02-18", pulls + "26161", mutation.Is("iapEnabled", true)},
	{"worker-pool", "a worker pool", "2026-04-08", pulls + "26833", isKind("workerPools")},
	{"preview", "a readiness probe, a disk, a service mesh, source code or a target for scaling", "", pulls + "26003", mutation.Or(
		uses("containers[].readinessProbe", "containers[].sourceCode", "serviceMesh", "scaling.cpuUtilization", "scaling.concurrencyUtilization"),
		func(s mutation.Subject) bool {
			return slices.Contains(templateOf(s.Doc).All("volumes[].emptyDir.medium"), "DISK")
		},
	)},
}

func launchStageMutations() []mutation.Mutation {
	allowsPreviews := mutation.And(isKind("services", "jobs", "workerPools"), mutation.If(func(d *resource.Draft, _ document.Object) bool {
		return slices.Contains([]string{"ALPHA", "BETA"}, d.Asked.Text("launchStage"))
	}))
	mutations := []mutation.Mutation{{
		ID:       "run.launchStage.lowered",
		Summary:  "The launch stage ALPHA or BETA comes back as GA, unless a feature in preview is used.",
		Evidence: evidence.Described("Service.launchStage", "Job.launchStage", "WorkerPool.launchStage"),
		When:     allowsPreviews,
		Rule:     mutation.Override("launchStage", "GA"),
	}}
	for _, p := range previews {
		mutations = append(mutations, mutation.Mutation{
			ID:       "run.launchStage.beta-for-" + p.id,
			Summary:  "The launch stage ALPHA or BETA comes back as BETA with " + p.feature + ".",
			Evidence: evidence.Inferred(p.source),
			Until:    p.until,
			When:     mutation.And(allowsPreviews, p.isUsed),
			Rule:     mutation.Override("launchStage", "BETA"),
		})
	}
	return mutations
}
