package container

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// poolParentRefusals are for a pool that does not suit its cluster.
var poolParentRefusals = []*resource.Refusal{{
	ID:       "container.nodePool.in-autopilot-cluster",
	Summary:  "A client cannot create, change or delete a pool of an Autopilot cluster.",
	Evidence: evidence.Reported(quotedError),
	On:       resource.OnCreate | resource.OnUpdate | resource.OnDelete,
	Check: func(v *resource.View) error {
		// A request about the cluster writes its pools too.
		if v.Target.Kind() == "nodePools" && clusterOf(v).Bool("autopilot.enabled") {
			return apierror.BadRequest("Autopilot node pools cannot be accessed or modified.")
		}
		return nil
	},
}, {
	ID:      "container.nodePool.channel-needs-auto-repair",
	Summary: "A pool of a cluster in a release channel cannot turn automatic repairs off.",
	Evidence: evidence.Inferred(
		"https://github.com/sgibson91/binderhub-deploy-gke/issues/29 is the last report",
		"GoogleCloudPlatform/cluster-toolkit@104708037 turns repairs off for flex-start pools, so the rule has ended",
	),
	Until: "2022-01-01",
	When:  turnsOff("management.autoRepair"),
	Check: func(v *resource.View) error {
		if v.Doc.Bool("management.autoUpgrade") {
			return refuseInChannel(v, "Auto_repair")
		}
		return refuseInChannel(v, "Auto_upgrade and auto_repair")
	},
}, {
	ID:      "container.nodePool.channel-needs-auto-upgrade",
	Summary: "A pool of a cluster in a release channel, as most are by default, cannot turn automatic upgrades off.",
	Evidence: evidence.Reported(
		"https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/pull/682",
		"https://github.com/nkoson/gke-tutorial/issues/8",
	),
	When:  turnsOff("management.autoUpgrade"),
	Check: func(v *resource.View) error { return refuseInChannel(v, "Auto_upgrade") },
}, {
	ID:       "container.nodePool.version-ahead-of-control-plane",
	Summary:  "A pool cannot run a later minor version than its control plane.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/6405"),
	When:     poolWrites("version"),
	Check: func(v *resource.View) error {
		master := clusterOf(v).Text("currentMasterVersion")
		version, err := poolVersion(v)
		if err == nil && compareVersions(minorOf(version), minorOf(master)) > 0 {
			return apierror.BadRequest("Node version %q must not have a greater minor version than master version %q.", version, master)
		}
		return nil
	},
}, {
	ID:       "container.nodePool.metadata-server-needs-workload-identity",
	Summary:  "A pool can use GKE's metadata server only if its cluster has Workload Identity.",
	Evidence: evidence.Described("WorkloadMetadataConfig.mode"),
	When:     mutation.And(poolWrites(workloadMetadataMode), mutation.Is(workloadMetadataMode, "GKE_METADATA")),
	Check: func(v *resource.View) error {
		identity := clusterOf(v).Object("workloadIdentityConfig")
		if identity.Text("workloadPool") == "" && identity.Text("identityNamespace") == "" {
			return apierror.BadRequest("Workload Identity must be enabled on the cluster before a node pool can use GKE_METADATA.")
		}
		return nil
	},
}, {
	ID:      "container.nodePool.public-nodes-in-private-cluster",
	Summary: "A pool of a private cluster with a range for its control plane cannot have public nodes.",
	Evidence: evidence.Inferred(
		"https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/1493",
		"https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/1807 is the last report",
	),
	Until: "2024-01-01",
	When:  mutation.And(poolWrites("networkConfig.enablePrivateNodes"), mutation.Is("networkConfig.enablePrivateNodes", false)),
	Check: func(v *resource.View) error {
		private := clusterOf(v).Object("privateClusterConfig")
		if private.Bool("enablePrivateNodes") && private.Text("masterIpv4CidrBlock") != "" {
			return apierror.BadRequest("EnablePrivateNodes must be enabled for private clusters with valid masterIpv4Cidr.")
		}
		return nil
	},
}, {
	ID:       "container.nodePool.windows-needs-linux-pool",
	Summary:  "A cluster can have a pool of Windows nodes only beside one of Linux nodes.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/587", quotedError),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		if runsWindows(v.Doc) && !hasLinuxPool(v) {
			return apierror.BadRequest("WINDOWS_SAC and WINDOWS_LTSC image families require at least one other Linux node pool.")
		}
		return nil
	},
}, {
	ID:       "container.nodePool.drain-timeout-not-enabled",
	Summary:  "A pool can set the timeouts of a drain only in a project for which Google has enabled them.",
	Evidence: providerTest("TestAccContainerNodePool_withNodeDrainConfig"),
	When: mutation.And(
		poolWrites("nodeDrainConfig"),
		mutation.Or(mutation.Has("nodeDrainConfig.pdbTimeoutDuration"), mutation.Has("nodeDrainConfig.graceTerminationDuration")),
	),
	Check: badRequest("node drain timeout is not enabled for this project."),
}}

const workloadMetadataMode = "config.workloadMetadataConfig.mode"

// turnsOff holds when a write turns off a flag of a pool's management, which a pool without any has on.
func turnsOff(flag string) mutation.Condition {
	return mutation.And(poolWrites(flag), mutation.Has("management"), notSwitchedOn(flag))
}

// refuseInChannel refuses to turn some settings off if a pool's cluster is in a release channel.
func refuseInChannel(pool *resource.View, names string) error {
	channel := clusterOf(pool).Text("releaseChannel.channel")
	if channel == "" || channel == "UNSPECIFIED" {
		return nil
	}
	return apierror.BadRequest("%s cannot be false when release_channel %s is set.", names, channel)
}

// hasLinuxPool looks at a pool's siblings, and at those that a new cluster is still to make.
func hasLinuxPool(pool *resource.View) bool {
	siblings := pool.Body.Objects("cluster.nodePools")
	for record := range pool.Records(pool.Key.Parent().Child("nodePools", "")) {
		siblings = append(siblings, record.Doc)
	}
	return slices.ContainsFunc(siblings, func(sibling document.Object) bool { return !runsWindows(sibling) })
}
