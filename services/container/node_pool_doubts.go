package container

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var poolDoubts = []resource.Doubt{{
	Field: "config.oauthScopes",
	Why:   "The API's description says that the scopes which logging requires are added, but no source shows it for a pool that lists some.",
	When:  mutation.And(poolWrites(), lacksScopes("config.oauthScopes", "logging.write")),
}, {
	Field: workloadMetadataMode,
	Why:   "The provider allows MODE_UNSPECIFIED, and no source shows which mode Google returns for it.",
	When:  mutation.Is(workloadMetadataMode, "MODE_UNSPECIFIED"),
}, {
	Field: "config.linuxNodeConfig",
	Why:   "The provider's changelog for 6.8.0 says that removing these settings leaves a diff, but not which of them Google keeps.",
	If: func(v *resource.View) (bool, error) {
		return v.Old != nil && v.Body.Has("linuxNodeConfig") && document.IsZero(v.Body.Get("linuxNodeConfig")), nil
	},
}, {
	Field: "config.containerdConfig",
	Why:   "The provider computes containerd_config, so a pool may show the cluster's default settings as its own.",
	If: func(v *resource.View) (bool, error) {
		hasDefaults := !document.IsZero(clusterOf(v).Get(nodeConfigDefaults + ".containerdConfig"))
		return v.Old == nil && hasDefaults && !v.Asked.Has("config.containerdConfig"), nil
	},
}, {
	Field: "maxPodsConstraint",
	Why:   "gcloud allows a limit of pods only with alias IPs, and no source shows whether Google refuses it or ignores it without them.",
	If: func(v *resource.View) (bool, error) {
		return v.Old == nil && v.Asked.Has("maxPodsConstraint") && !clusterOf(v).Bool("ipAllocationPolicy.useIpAliases"), nil
	},
}, {
	Field: "config.spot",
	Why:   "Google's Cluster Toolkit forbids Spot VMs with flex-start or queued provisioning, and no source shows Google's answer.",
	When:  mutation.And(isSpot, mutation.Or(isFlexStart, isQueued)),
}, {
	Field: "config.sandboxConfig",
	Why:   "The provider's tests say that gVisor cannot run on the default E2 machines, but not what Google answers.",
	When: mutation.And(isSandboxed, mutation.Or(
		mutation.Not(mutation.Has("config.machineType")),
		mutation.Is("config.machineType", "e2-micro", "e2-small", "e2-medium"),
	)),
}, {
	Field: poolKubelet + ".shutdownGracePeriodSeconds",
	Why:   "The API's description allows 0, 30 or 120 seconds and only on Spot VMs, while the provider's manual allows more.",
	When: mutation.And(
		anyPositive(poolKubelet+".shutdownGracePeriodSeconds"),
		mutation.Not(mutation.And(isSpot, mutation.Is(poolKubelet+".shutdownGracePeriodSeconds", 30, 120))),
	),
}, {
	Field: "config.labels",
	Why:   "A report shows GKE refusing a node label under cloud.google.com as its own, while its guides ask for others there.",
	When: mutation.If(func(_ *resource.Draft, pool document.Object) bool {
		return slices.ContainsFunc(pool.Object("config.labels").Keys(), func(key string) bool {
			return strings.HasPrefix(key, "cloud.google.com/")
		})
	}),
}, {
	Field: "config.taintConfig",
	Why:   "A report shows GKE refusing taintConfig on some versions, but not on which.",
	When:  mutation.Has("version"),
}, {
	Field: "config.secondaryBootDisks",
	Why:   "The provider's manual says that secondary boot disks need image streaming, but not what Google answers without it.",
	When:  mutation.And(mutation.Has("config.secondaryBootDisks"), notSwitchedOn("config.gcfsConfig.enabled")),
}, {
	Field: "placementPolicy.type",
	Why:   "Reports say that a pool with any named policy loses its type, but the provider's tests keep it with a placement policy.",
	If: func(v *resource.View) (bool, error) {
		return v.Old == nil && v.Asked.Has("placementPolicy.type") && placementPolicyOf(v).Has("groupPlacementPolicy"), nil
	},
}, {
	Field: "config.flexStart",
	Why:   "One public configuration says that GKE gives a flex-start pool a maxRunDuration of seven days, which replaces the pool.",
	When:  mutation.And(isFlexStart, mutation.Not(mutation.Has("config.maxRunDuration"))),
}, {
	Field: "config.machineType",
	Why:   "Public configurations say that GKE sets threadsPerCore on TPU hosts, which replaces the pool. It is shown only for CT6E.",
	When: mutation.And(
		machineTypeMatches(tpuMachine),
		mutation.Not(machineTypeMatches(ct6eMachine)),
		mutation.Not(mutation.Has("config.advancedMachineFeatures")),
	),
}, {
	Field: "config",
	Why:   "The API's description says that the cluster's policy noStandardNodePools prevents such a pool, but not what Google answers.",
	If: func(v *resource.View) (bool, error) {
		return v.Old == nil && clusterOf(v).Bool("autopilot.clusterPolicyConfig.noStandardNodePools"), nil
	},
}, {
	Field: poolKubelet + ".containerLogMaxSize",
	Why:   "The API's description limits a container's logs to 1% of the node's storage, which gcpsim can only estimate.",
	When:  logsMayOutgrowDisk,
}, {
	Field: nodeInitScript + ".gcsUri",
	Why:   "The API's description requires the script's generation, which the provider lets a configuration leave out.",
	When:  mutation.Not(mutation.Has(nodeInitScript + ".gcsGeneration")),
}, {
	Field: "config.soleTenantConfig.minNodeCpus",
	Why:   "The API's description allows it only in a shared sole-tenant node group, which gcpsim does not look up.",
	When:  anyPositive("config.soleTenantConfig.minNodeCpus"),
}, {
	Field: "networkConfig.acceleratorNetworkProfile",
	Why:   `The API's description says that "auto" is the only valid profile for now.`,
	When:  mutation.Not(mutation.Is("networkConfig.acceleratorNetworkProfile", "auto", "")),
}}

// logsMayOutgrowDisk holds when the log files of one container can fill more than 1% of the boot disk.
func logsMayOutgrowDisk(s mutation.Subject) bool {
	kubelet := s.Doc.Object(poolKubelet)
	files := cmp.Or(kubelet.Int("containerLogMaxFiles"), 5)
	diskGB := cmp.Or(s.Doc.Int("config.diskSizeGb"), s.Doc.Int("config.bootDisk.sizeGb"), 100)
	return mebibytesOf(kubelet.Text("containerLogMaxSize"))*float64(files) > float64(diskGB)*1024/100
}
