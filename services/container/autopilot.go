package container

import (
	"cmp"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// autopilotMutations go before the defaults of any cluster, which give it shielded nodes and a release
// channel. No recording shows an Autopilot cluster. Since is the day of the earliest source.
var autopilotMutations = []mutation.Mutation{{
	ID:       "container.cluster.autopilot-vertical-autoscaling",
	Summary:  "An Autopilot cluster has vertical pod autoscaling.",
	Evidence: evidence.Reported("hashicorp/terraform-provider-google@82d3471982"),
	When:     isAutopilot,
	Rule:     mutation.Defaults(`{"verticalPodAutoscaling!": {"enabled": true}}`),
}, {
	ID:       "container.cluster.autopilot-cloud-dns",
	Summary:  "An Autopilot cluster uses Cloud DNS, with the domain cluster.local.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/15454"),
	Since:    "2023-08-01",
	When:     isAutopilot,
	Rule: mutation.Defaults(`{"networkConfig": {"dnsConfig": {
		"clusterDns": "CLOUD_DNS", "clusterDnsScope": "CLUSTER_SCOPE", "clusterDnsDomain": "cluster.local"
	}}}`),
}, {
	ID:       "container.cluster.autopilot-auto-provisioning",
	Summary:  "An Autopilot cluster has node auto-provisioning, whatever it sent.",
	Evidence: evidence.Reported(clusterManual),
	When:     isAutopilot,
	Rule:     mutation.Override("autoscaling.enableNodeAutoprovisioning", true),
}, {
	ID:       "container.cluster.autopilot-workload-identity",
	Summary:  "An Autopilot cluster has Workload Identity, with its project's pool.",
	Evidence: evidence.Reported(gkeModuleClusters),
	When:     isAutopilot,
	Rule: mutation.Default("workloadIdentityConfig", mutation.From(func(d *resource.Draft, _ document.Object) any {
		return document.Object{"workloadPool": d.Project.ID + ".svc.id.goog"}
	})),
}, {
	ID:       "container.cluster.autopilot-node-networking",
	Summary:  "An Autopilot cluster has intranode visibility and the node-local DNS cache.",
	Evidence: evidence.Reported(gkeModuleClusters),
	When:     isAutopilot,
	Rule: mutation.Defaults(`{
		"addonsConfig": {"dnsCacheConfig!": {"enabled": true}},
		"networkConfig": {"enableIntraNodeVisibility": true}
	}`),
}, {
	ID:       "container.cluster.autopilot-dataplane-v2",
	Summary:  "A new Autopilot cluster has Dataplane V2.",
	Evidence: evidence.Documented("https://cloud.google.com/kubernetes-engine/docs/concepts/dataplane-v2"),
	Phase:    mutation.Create,
	When:     isAutopilot,
	Rule:     mutation.Default("networkConfig.datapathProvider", "ADVANCED_DATAPATH"),
}, {
	ID:       "container.cluster.autopilot-filestore-driver",
	Summary:  "A new Autopilot cluster has the Filestore driver unless it says otherwise.",
	Evidence: evidence.Reported("hashicorp/terraform-provider-google@e6e98acc3d"),
	Since:    "2024-09-23",
	Phase:    mutation.Create,
	When:     isAutopilot,
	Rule:     mutation.Defaults(`{"addonsConfig": {"gcpFilestoreCsiDriverConfig!": {"enabled": true}}}`),
}, {
	ID:       "container.cluster.autopilot-storage-fuse-driver",
	Summary:  "A new Autopilot cluster has the Cloud Storage FUSE driver unless it says otherwise.",
	Evidence: evidence.Reported("hashicorp/terraform-provider-google@959c8250f2", clusterManual),
	Since:    "2023-09-25",
	Phase:    mutation.Create,
	When:     isAutopilot,
	Rule:     mutation.Defaults(`{"addonsConfig": {"gcsFuseCsiDriverConfig!": {"enabled": true}}}`),
}, {
	ID:       "container.cluster.autopilot-parallelstore-driver",
	Summary:  "A new Autopilot cluster has the Parallelstore driver unless it says otherwise.",
	Evidence: evidence.Reported("hashicorp/terraform-provider-google@0f3813cd9c", clusterManual),
	Since:    "2024-11-01",
	Phase:    mutation.Create,
	When:     isAutopilot,
	Rule:     mutation.Defaults(`{"addonsConfig": {"parallelstoreCsiDriverConfig!": {"enabled": true}}}`),
}, {
	ID:       "container.cluster.autopilot-stateful-ha",
	Summary:  "A new Autopilot cluster has the Stateful HA operator.",
	Evidence: evidence.Reported(gkeModuleClusters),
	Since:    "2025-08-04",
	Phase:    mutation.Create,
	When:     isAutopilot,
	Rule:     mutation.Defaults(`{"addonsConfig": {"statefulHaConfig!": {"enabled": true}}}`),
}, {
	ID:       "container.cluster.autopilot-gateway-api",
	Summary:  "A new Autopilot cluster has the Gateway API's standard channel unless it says otherwise.",
	Evidence: evidence.Reported("hashicorp/terraform-provider-google@007fdb8bcc", gkeModuleClusters),
	Since:    "2023-05-11",
	Phase:    mutation.Create,
	When:     isAutopilot,
	Rule:     mutation.Default("networkConfig.gatewayApiConfig", document.Object{"channel": "CHANNEL_STANDARD"}),
}, {
	ID:       "container.cluster.autopilot-image-streaming",
	Summary:  "An Autopilot cluster has image streaming in its defaults for pools, even if it turned that off.",
	Evidence: evidence.Reported(gkeModulePull+"2066", gkeModulePull+"2256", gkeModuleClusters),
	Since:    "2023-05-31",
	When:     isAutopilot,
	Rule:     mutation.Override(nodeConfigDefaults+".gcfsConfig.enabled", true),
}, {
	ID:       "container.cluster.autopilot-dataplane-metrics",
	Summary:  "A new Autopilot cluster has Dataplane V2's metrics unless it says otherwise.",
	Evidence: evidence.Reported(gkeModuleClusters),
	Since:    "2025-08-04",
	Phase:    mutation.Create,
	When:     isAutopilot,
	Rule:     mutation.Defaults(`{"monitoringConfig": {"advancedDatapathObservabilityConfig!": {"enableMetrics": true}}}`),
}, {
	ID:       "container.cluster.autopilot-autoscaling",
	Summary:  "An Autopilot cluster optimizes for utilization, has limits of a billion on each resource, and upgrades with a surge of one.",
	Evidence: evidence.Reported(gkeModuleClusters),
	When:     isAutopilot,
	Rule: mutation.Defaults(`{"autoscaling": {
		"autoscalingProfile": "OPTIMIZE_UTILIZATION",
		"autoprovisioningNodePoolDefaults": {"upgradeSettings!": {"maxSurge": 1, "strategy": "SURGE"}},
		"resourceLimits": [
			{"resourceType": "cpu", "maximum": "1000000000"}, {"resourceType": "memory", "maximum": "1000000000"},
			{"resourceType": "nvidia-tesla-t4", "maximum": "1000000000"}, {"resourceType": "nvidia-tesla-a100", "maximum": "1000000000"}
		]
	}}`),
}, {
	ID: "container.cluster.autopilot-scopes",
	Summary: "A new Autopilot cluster that lists no scopes for its pools gets the six that any node does, or with an account of " +
		"its own, cloud-platform and userinfo.email.",
	Evidence: evidence.Inferred(gkeModuleClusters + " show both lists, but not what chooses between them"),
	Phase:    mutation.Create,
	When:     isAutopilot,
	Rule: mutation.Default(napDefaults+".oauthScopes", mutation.From(func(_ *resource.Draft, defaults document.Object) any {
		if cmp.Or(defaults.Text("serviceAccount"), "default") == "default" {
			return nodeScopes
		}
		return scopes("userinfo.email", "cloud-platform")
	})),
}, {
	ID: "container.cluster.autopilot-node-config-ignored",
	Summary: "An Autopilot cluster ignores the account and the scopes in nodeConfig, and returns those of its defaults for " +
		"auto-provisioned pools.",
	Evidence: evidence.Reported(providerIssue+"10522", providerIssue+"8863", "https://github.com/pulumi/pulumi-gcp/issues/2247",
		gkeModuleClusters),
	Phase: mutation.Render,
	When:  isAutopilot,
	Rule: mutation.Custom(mutation.KindOverride, func(_ *resource.Draft, cluster document.Object) error {
		cluster.Set("nodeConfig.serviceAccount", cluster.Get(napDefaults+".serviceAccount"))
		cluster.Set("nodeConfig.oauthScopes", cluster.Get(napDefaults+".oauthScopes"))
		return nil
	}, "nodeConfig.serviceAccount", "nodeConfig.oauthScopes"),
}, {
	ID:       "container.cluster.autopilot-node-settings-ignored",
	Summary:  "An Autopilot cluster ignores the labels, metadata, image, disk size and Spot or preemptible VMs in nodeConfig.",
	Evidence: evidence.Inferred(providerIssue+"12064 quotes Google: Autopilot recognizes nothing in NodeConfig", gkeModuleClusters),
	Phase:    mutation.Render,
	When:     isAutopilot,
	Rule: omitAll("nodeConfig.labels", "nodeConfig.metadata", "nodeConfig.imageType", "nodeConfig.diskSizeGb",
		"nodeConfig.bootDisk.sizeGb", "nodeConfig.spot", "nodeConfig.preemptible"),
}, {
	ID:       "container.cluster.autopilot-node-tags",
	Summary:  "Whatever was sent, the nodeConfig of an Autopilot cluster has the network tags of its auto-provisioned pools.",
	Evidence: evidence.Inferred(gkeModuleClusters+" show those tags", providerIssue+"12064 says that nodeConfig is ignored"),
	Phase:    mutation.Render,
	When:     isAutopilot,
	Rule: mutation.Custom(mutation.KindOverride, func(_ *resource.Draft, cluster document.Object) error {
		cluster.Set("nodeConfig.tags", cluster.Get("nodePoolAutoConfig.networkTags.tags"))
		return nil
	}, "nodeConfig.tags"),
}, {
	ID:       "container.cluster.autopilot-node-defaults",
	Summary:  "The nodeConfig of an Autopilot cluster shows Container-Optimized OS on 100 GB, Secure Boot and GKE's metadata server.",
	Evidence: evidence.Reported(gkeModuleClusters),
	Phase:    mutation.Render,
	When:     isAutopilot,
	Rule: mutation.Defaults(`{"nodeConfig": {
		"diskSizeGb": 100, "imageType": "COS_CONTAINERD", "metadata": {"disable-legacy-endpoints": "true"},
		"shieldedInstanceConfig!": {"enableIntegrityMonitoring": true, "enableSecureBoot": true},
		"workloadMetadataConfig!": {"mode": "GKE_METADATA"}
	}}`),
}, {
	ID:       "container.cluster.autopilot-no-reservation",
	Summary:  "The nodeConfig of an Autopilot cluster shows that it uses no reservation.",
	Evidence: evidence.Reported(gkeModuleClusters + ": one of May 2023 has it, and one of August 2025 does not"),
	Since:    "2023-05-31",
	Until:    "2025-08-04",
	Phase:    mutation.Render,
	When:     isAutopilot,
	Rule:     mutation.Defaults(`{"nodeConfig": {"reservationAffinity!": {"consumeReservationType": "NO_RESERVATION"}}}`),
}}

var isAutopilot = switchedOn("autopilot.enabled")
