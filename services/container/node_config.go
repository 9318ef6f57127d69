package container

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// kubeletConfigSince is about when pools began to come back with kubelet settings.
const kubeletConfigSince = "2024-10-01"

// gkeLabelsSince is about when pools began to come back with resource labels that start with goog-gke.
const gkeLabelsSince = "2025-01-01"

var gkeLabelEvidence = evidence.Inferred(
	"https://github.com/GoogleCloudPlatform/magic-modules/pull/12877 reports labels that start with goog-gke",
	"public configurations copy this one from their pools",
)

var (
	isSpot        = switchedOn("config.spot")
	isPreemptible = switchedOn("config.preemptible")
	isFlexStart   = switchedOn("config.flexStart")
)

var bootDiskAliases = aliases{
	{old: "config.diskSizeGb", current: "config.bootDisk.sizeGb", convert: otherWidth},
	{old: "config.diskType", current: "config.bootDisk.diskType"},
}

// nodeConfigMutations apply to pools. A cluster's nodeConfig is that of its first pool.
var nodeConfigMutations = []mutation.Mutation{{
	ID:      "container.nodePool.gcfs-config-kept",
	Summary: "A pool sent with image streaming turned off comes back with an empty gcfsConfig. One that never set it has none.",
	Evidence: evidence.Inferred(
		"GKE's image streaming guide shows a disabled pool as gcfsConfig: {}",
		evidence.Recording("containernodepool")+" has no such key",
	),
	Rule: mutation.KeepEmpty("config.gcfsConfig"),
}, {
	ID:       "container.nodePool.boot-disk-synced",
	Summary:  "A boot disk's size and type show both in bootDisk and in diskSizeGb and diskType, whichever was sent.",
	Evidence: evidence.Inferred(evidence.Recording("containercluster") + " shows the two in step"),
	Rule:     bootDiskAliases.adopt(),
}, {
	ID:       "container.nodePool.hyperdisk-by-default",
	Summary:  "A machine of the fourth generation, such as N4, boots from hyperdisk-balanced unless it says otherwise.",
	Evidence: evidence.Inferred(evidence.Recording("containercluster") + " shows it for N4"),
	When:     machineTypeMatches(fourthGeneration),
	Rule:     mutation.Defaults(`{"config": {"bootDisk": {"diskType": "hyperdisk-balanced"}}}`),
}, {
	ID:       "container.nodePool.config-defaults",
	Summary:  "Nodes are e2-medium, with Container-Optimized OS on 100 GB of pd-balanced and the default account, unless they say otherwise.",
	Evidence: evidence.RecordedIn("containernodepool-subnetworkref"),
	Rule: mutation.Defaults(`{"config": {
		"machineType": "e2-medium", "imageType": "COS_CONTAINERD", "serviceAccount": "default",
		"bootDisk": {"diskType": "pd-balanced", "sizeGb": "100"},
		"shieldedInstanceConfig!": {"enableIntegrityMonitoring": true}, "windowsNodeConfig": {}
	}}`),
}, {
	ID:       "container.nodePool.boot-disk-mirrored",
	Summary:  "The size and the type in bootDisk also show in diskSizeGb and diskType.",
	Evidence: evidence.RecordedIn("containernodepool-subnetworkref"),
	Rule:     bootDiskAliases.mirror(),
}, {
	ID:      "container.nodePool.disk-performance-dropped",
	Summary: "A boot disk that is not hyperdisk-balanced has no provisioned IOPS or throughput.",
	Evidence: evidence.Inferred(
		"the API's description of BootDisk limits both to that type, and the provider sends them when the type changes",
	),
	When: mutation.Not(mutation.Is("config.bootDisk.diskType", "hyperdisk-balanced")),
	Rule: omitAll("config.bootDisk.provisionedIops", "config.bootDisk.provisionedThroughput"),
}, {
	ID:       "container.nodePool.storage-pools-replaced",
	Summary:  "An update of a pool's machine type that names no storage pools takes its boot disks out of them.",
	Evidence: providerTest("TestAccContainerCluster_storagePoolsWithNodeConfig"),
	Phase:    mutation.Update,
	When: mutation.If(func(d *resource.Draft, _ document.Object) bool {
		return d.Body.Text("machineType") != "" && len(d.Body.List("storagePools")) == 0
	}),
	Rule: mutation.Omit("config.storagePools"),
}, {
	ID:       "container.nodePool.default-scopes",
	Summary:  "Nodes that list no OAuth scopes get six, for storage, logging, monitoring, tracing and service control.",
	Evidence: evidence.RecordedIn("containernodepool-subnetworkref"),
	Rule:     mutation.Default("config.oauthScopes", nodeScopes),
}, {
	ID:      "container.nodePool.monitoring-scope-added",
	Summary: "A new pool's OAuth scopes gain monitoring, unless they have cloud-platform or the cluster's monitoring is off.",
	Evidence: evidence.Inferred(
		"https://github.com/hashicorp/terraform-provider-google/issues/4250 shows the scope added beside monitoring.write",
		"the API's description of NodeConfig.oauthScopes ties it to the cluster's monitoring",
	),
	Phase: mutation.Create,
	When: mutation.And(lacksScopes("config.oauthScopes", "monitoring"), mutation.If(func(d *resource.Draft, _ document.Object) bool {
		return clusterOf(&d.View).Text("monitoringService") != noService
	})),
	Rule: mutation.Inject("config.oauthScopes", scopes("monitoring")),
}, {
	ID:       "container.nodePool.image-type-upper-cased",
	Summary:  `An image type sent as "cos_containerd" comes back in upper case.`,
	Evidence: evidence.Reported("hashicorp/terraform-provider-google@3bdd32795f"),
	Rule:     mutation.Canonicalize("config.imageType", strings.ToUpper),
}, {
	ID:       "container.nodePool.node-image-named",
	Summary:  "A pool of Container-Optimized OS with no image of its own names GKE's image for its version.",
	Evidence: evidence.Inferred(evidence.Recording("containernodepool") + " shows a new pool, but none shows an upgrade"),
	Since:    "2026-06-03",
	Rule:     mutation.Custom(mutation.KindDefault, nameNodeImage, "config.nodeImageConfig"),
}, {
	ID:      "container.nodePool.legacy-endpoints-disabled",
	Summary: `Node metadata gains disable-legacy-endpoints: "true".`,
	Evidence: evidence.Recorded(
		evidence.Recording("containernodepool"),
		"https://github.com/hashicorp/terraform-provider-google/issues/3725",
	),
	Rule: mutation.Inject("config.metadata", document.Object{"disable-legacy-endpoints": "true"}),
}, {
	ID:       "container.nodePool.provisioning-model-label",
	Summary:  "The resource labels of a pool of ordinary VMs gain goog-gke-node-pool-provisioning-model: on-demand.",
	Evidence: evidence.Recorded(evidence.Recording("containernodepool"), "https://github.com/GoogleCloudPlatform/magic-modules/pull/12877"),
	Since:    gkeLabelsSince,
	When:     mutation.Not(mutation.Or(isSpot, isPreemptible, isFlexStart)),
	Rule:     labelProvisioningModel("on-demand"),
}, {
	ID:       "container.nodePool.spot-label",
	Summary:  "The resource labels of a pool of Spot VMs gain goog-gke-node-pool-provisioning-model: spot.",
	Evidence: gkeLabelEvidence,
	Since:    gkeLabelsSince,
	When:     isSpot,
	Rule:     labelProvisioningModel("spot"),
}, {
	ID:       "container.nodePool.flex-start-label",
	Summary:  "The resource labels of a flex-start pool gain goog-gke-node-pool-provisioning-model: flex-start.",
	Evidence: gkeLabelEvidence,
	Since:    gkeLabelsSince,
	When:     isFlexStart,
	Rule:     labelProvisioningModel("flex-start"),
}, {
	ID:       "container.nodePool.accelerator-label",
	Summary:  "The resource labels of a pool with GPUs gain goog-gke-accelerator-type.",
	Evidence: evidence.Reported(gkeModuleIssue + "2371"),
	Since:    gkeLabelsSince,
	When:     mutation.Has("config.accelerators[0].acceleratorType"),
	Rule: mutation.Inject("config.resourceLabels", mutation.From(func(_ *resource.Draft, config document.Object) any {
		return document.Object{"goog-gke-accelerator-type": config.Text("accelerators[0].acceleratorType")}
	})),
}, {
	ID:      "container.nodePool.cluster-node-defaults-inherited",
	Summary: "A new pool has image streaming and the kubelet's read-only port if the cluster's defaults do, unless it says otherwise.",
	Evidence: evidence.Inferred(
		"the API's description of Cluster.nodePoolDefaults says that they apply, but not that a pool shows them",
		"hashicorp/terraform-provider-google@4f99624572 makes gcfs_config computed",
	),
	Phase: mutation.Create,
	Rule:  mutation.Custom(mutation.KindDefault, inheritNodeDefaults, "config.gcfsConfig", "config.kubeletConfig"),
}, {
	ID:       "container.nodePool.kubelet-config-added",
	Summary:  "A pool comes back with a kubeletConfig that turns the read-only port off, unless it says otherwise.",
	Evidence: evidence.Recorded(evidence.Recording("containernodepool"), "hashicorp/terraform-provider-google@73471ac845"),
	Since:    kubeletConfigSince,
	Rule:     mutation.Defaults(`{"config": {"kubeletConfig": {"insecureKubeletReadonlyPortEnabled": false}}}`),
}, {
	ID:      "container.nodePool.parallel-image-pulls",
	Summary: "The kubelet pulls two images at once, or three with local SSDs for ephemeral storage, unless it says otherwise.",
	Evidence: evidence.Inferred(
		evidence.Recording("containernodepool")+" shows two",
		evidence.Recording("containercluster-datacache")+" shows three",
	),
	Since: "2025-07-29",
	Rule: mutation.Default("config.kubeletConfig.maxParallelImagePulls", mutation.From(func(d *resource.Draft, _ document.Object) any {
		if d.Doc.Int("config.ephemeralStorageLocalSsdConfig.localSsdCount") > 0 {
			return 3
		}
		return 2
	})),
}, {
	ID:       "container.nodePool.workload-metadata-by-default",
	Summary:  "In a cluster with Workload Identity, a new pool uses GKE's metadata server unless it says otherwise.",
	Evidence: evidence.RecordedIn("containercluster-addon"),
	Phase:    mutation.Create,
	When: mutation.If(func(d *resource.Draft, _ document.Object) bool {
		return clusterOf(&d.View).Text("workloadIdentityConfig.workloadPool") != ""
	}),
	Rule: mutation.Defaults(`{"config": {"workloadMetadataConfig!": {"mode": "GKE_METADATA", "nodeMetadata": "GKE_METADATA_SERVER"}}}`),
}, {
	ID:       "container.nodePool.gpu-driver-by-default",
	Summary:  "From version 1.30.1-gke.1156000, a GPU sent without driver settings gets the default driver.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/11152"),
	Since:    "2024-07-01",
	When: mutation.If(func(_ *resource.Draft, pool document.Object) bool {
		return compareVersions(pool.Text("version"), "1.30.1-gke.1156000") >= 0
	}),
	Rule: mutation.Default("config.accelerators[].gpuDriverInstallationConfig", document.Object{"gpuDriverVersion": "DEFAULT"}),
}}

func labelProvisioningModel(model string) mutation.Rule {
	return mutation.Inject("config.resourceLabels", document.Object{"goog-gke-node-pool-provisioning-model": model})
}

// inheritNodeDefaults turns on what the cluster's defaults turn on and the pool does not mention.
func inheritNodeDefaults(d *resource.Draft, pool document.Object) error {
	const port = "insecureKubeletReadonlyPortEnabled"
	defaults := clusterOf(&d.View).Object(nodeConfigDefaults)
	if defaults.Bool("gcfsConfig.enabled") && !pool.Has("config.gcfsConfig") {
		pool.Set("config.gcfsConfig.enabled", true)
	}
	if defaults.Bool("nodeKubeletConfig."+port) && !pool.Has("config.kubeletConfig."+port) {
		pool.Set("config.kubeletConfig."+port, true)
	}
	return nil
}

// nameNodeImage keeps the image in step with the pool's version and type, unless a client chose it.
func nameNodeImage(d *resource.Draft, pool document.Object) error {
	const path = "config.nodeImageConfig"
	image := pool.Get(path)
	if document.IsZero(image) || document.Equal(image, gkeImage(d.Old)) {
		pool.Set(path, gkeImage(pool))
	}
	return nil
}

// gkeImage returns a pool's default image, or nil for a type whose names are not known.
// The builds of the OS are two real ones, and do not follow each patch version.
func gkeImage(pool document.Object) any {
	version, build := pool.Text("version"), "125-19216-395-109"
	if pool.Text("config.imageType") != defaultImageType || version == "" {
		return nil
	}
	if compareVersions(version, "1.36") >= 0 {
		build = "129-19506-120-64"
	}
	image := "gke-" + strings.NewReplacer(".", "", "+preview", "").Replace(version) + "-cos-" + build + "-c-pre"
	return document.Object{"image": image, "imageProject": "gke-node-images"}
}
