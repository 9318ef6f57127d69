package container

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// nodeTaintMutations keep ordinary pods off special nodes.
var nodeTaintMutations = []mutation.Mutation{{
	ID:       "container.nodePool.queued-taint-added",
	Summary:  "A pool with queued provisioning gains the taint cloud.google.com/gke-queued.",
	Evidence: evidence.RecordedIn("containernodepool-queuedprovisioning"),
	When:     isQueued,
	Rule:     addTaint("cloud.google.com/gke-queued", "true"),
}, {
	ID:       "container.nodePool.gpu-taint-added",
	Summary:  "A new pool with GPUs, listed or built in, gains the taint nvidia.com/gpu if the cluster has a pool without.",
	Evidence: evidence.Reported(providerIssue+"7928", "https://github.com/GoogleCloudPlatform/cluster-toolkit/pull/1285"),
	Phase:    mutation.Create,
	When:     mutation.If(addsGPUsToMixedCluster),
	Rule:     addTaint("nvidia.com/gpu", "present"),
}, {
	ID:       "container.nodePool.sandbox-label-added",
	Summary:  "A pool that runs gVisor gains the node label sandbox.gke.io/runtime.",
	Evidence: sandboxEvidence,
	When:     isSandboxed,
	Rule:     mutation.Inject("config.labels", document.Object{sandboxKey: "gvisor"}),
}, {
	ID:       "container.nodePool.sandbox-taint-added",
	Summary:  "A pool that runs gVisor gains the taint sandbox.gke.io/runtime.",
	Evidence: sandboxEvidence,
	When:     isSandboxed,
	Rule:     addTaint(sandboxKey, "gvisor"),
}, {
	ID:      "container.nodePool.arm-taint-added",
	Summary: "A pool of Arm machines gains the taint kubernetes.io/arch, unless its taintConfig says NONE.",
	Evidence: evidence.Reported(
		"https://github.com/hashicorp/terraform-provider-google/issues/13308",
		"TestAccContainerNodePool_withTaintConfig in hashicorp/terraform-provider-google",
	),
	When: mutation.And(mutation.If(runsOnArm), mutation.Not(mutation.Is(armTaintBehavior, "NONE"))),
	Rule: addTaint(armTaintKey, "arm64"),
}, {
	ID:       "container.nodePool.arm-taint-removed",
	Summary:  "An update of a pool's taintConfig to NONE takes away the taint kubernetes.io/arch.",
	Evidence: providerTest("TestAccContainerNodePool_withTaintConfig"),
	Phase:    mutation.Update,
	When:     mutation.And(mutation.Changed(armTaintBehavior), mutation.Is(armTaintBehavior, "NONE")),
	Rule:     mutation.Custom(mutation.KindOmit, removeArmTaint, "config.taints"),
}, {
	ID:       "container.nodePool.windows-taint-added",
	Summary:  "A pool of Windows nodes gains the taint node.kubernetes.io/os.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/374"),
	When:     mutation.If(func(_ *resource.Draft, pool document.Object) bool { return runsWindows(pool) }),
	Rule:     addTaint("node.kubernetes.io/os", "windows"),
}, {
	ID:       "container.nodePool.tpu-taint-added",
	Summary:  "A pool of TPU machines gains the taint google.com/tpu.",
	Evidence: evidence.Inferred("public descriptions of TPU pools have the taint, as those of GPU pools have theirs"),
	When:     machineTypeMatches(tpuMachine),
	Rule:     addTaint("google.com/tpu", "present"),
}}

const (
	armTaintKey      = "kubernetes.io/arch"
	armTaintBehavior = "config.taintConfig.architectureTaintBehavior"
)

func removeArmTaint(_ *resource.Draft, pool document.Object) error {
	taints := pool.Objects("config.taints")
	pool.Delete("config.taints")
	for _, taint := range taints {
		if taint.Text("key") != armTaintKey {
			pool.Append("config.taints", taint)
		}
	}
	return nil
}

const sandboxKey = "sandbox.gke.io/runtime"

var sandboxEvidence = evidence.Reported(
	"https://github.com/hashicorp/terraform/issues/22434",
	"https://github.com/crossplane-contrib/provider-gcp/pull/187",
)

var isSandboxed = mutation.If(func(_ *resource.Draft, pool document.Object) bool {
	sandbox := pool.Object("config.sandboxConfig")
	return sandbox.Text("type") == "GVISOR" || strings.EqualFold(sandbox.Text("sandboxType"), "gvisor")
})

func hasTaint(taints []document.Object, key, effect string) bool {
	return slices.ContainsFunc(taints, func(taint document.Object) bool { return taint["key"] == key && taint["effect"] == effect })
}

// addTaint adds a taint unless the pool has one with its key and effect, which must be unique.
func addTaint(key, value string) mutation.Rule {
	const effect = "NO_SCHEDULE"
	return mutation.Inject("config.taints", mutation.From(func(_ *resource.Draft, config document.Object) any {
		if hasTaint(config.Objects("taints"), key, effect) {
			return nil
		}
		return []document.Object{{"key": key, "value": value, "effect": effect}}
	}))
}

func addsGPUsToMixedCluster(d *resource.Draft, pool document.Object) bool {
	return hasGPUs(pool) && slices.ContainsFunc(poolsOf(d.Call, d.Key.Parent()), func(other *store.Record) bool {
		return !hasGPUs(other.Doc)
	})
}
