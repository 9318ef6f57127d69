package container

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
)

// napDefaults is what node auto-provisioning gives the pools that it makes.
const napDefaults = "autoscaling.autoprovisioningNodePoolDefaults"

const (
	napLimits          = "autoscaling.resourceLimits"
	desiredNAPDefaults = "update.desiredClusterAutoscaling.autoprovisioningNodePoolDefaults"
)

var napNodeSettings = []string{
	napDefaults + ".serviceAccount", napDefaults + ".oauthScopes", napDefaults + ".imageType",
	napDefaults + ".diskSizeGb", napDefaults + ".diskType", napDefaults + ".bootDiskKmsKey",
}

var napEnabled = switchedOn("autoscaling.enableNodeAutoprovisioning")

// The provider leaves out of an update those parts of the defaults that it does not change.
var napRetainedEvidence = evidence.Inferred("shouldInclude in google_container_cluster of hashicorp/terraform-provider-google@v7.33.0")

var autoscalingMutations = []mutation.Mutation{{
	ID:       "container.cluster.nap-defaults-retained",
	Summary:  "An update of autoscaling that leaves out the defaults for auto-provisioned pools keeps them.",
	Evidence: napRetainedEvidence,
	Rule:     mutation.Retain(napDefaults),
}, {
	ID:       "container.cluster.nap-management-retained",
	Summary:  "An update of the defaults for auto-provisioned pools that leaves out their management keeps it.",
	Evidence: napRetainedEvidence,
	Rule:     mutation.Retain(napDefaults + ".management"),
}, {
	ID:       "container.cluster.nap-upgrade-settings-retained",
	Summary:  "An update of the defaults for auto-provisioned pools that leaves out their upgrade settings keeps them.",
	Evidence: napRetainedEvidence,
	Rule:     mutation.Retain(napDefaults + ".upgradeSettings"),
}, {
	ID:       "container.cluster.nap-shielded-config-retained",
	Summary:  "An update of the defaults for auto-provisioned pools that leaves out their Shielded VM settings keeps them.",
	Evidence: evidence.Reported(gkeModuleIssue+"1596", gkeModulePull+"1806"),
	Rule:     mutation.Retain(napDefaults + ".shieldedInstanceConfig"),
}, {
	ID:       "container.cluster.nap-cpu-platform-retained",
	Summary:  `An update of the defaults for auto-provisioned pools keeps their minimum CPU platform, unless it sends "automatic".`,
	Evidence: evidence.Described("AutoprovisioningNodePoolDefaults.minCpuPlatform"),
	Rule:     mutation.Retain(napDefaults + ".minCpuPlatform"),
}, {
	ID:       "container.cluster.nap-node-settings-retained",
	Summary:  "An update of the defaults for auto-provisioned pools that leaves out their account, scopes, disk or image keeps it.",
	Evidence: evidence.Inferred("the other fields of these defaults are kept: " + gkeModuleIssue + "1596"),
	Phase:    mutation.Update,
	When:     requestHas(desiredNAPDefaults),
	Rule: mutation.Custom(mutation.KindDefault, func(d *resource.Draft, cluster document.Object) error {
		for _, path := range napNodeSettings {
			if !cluster.Has(path) {
				cluster.Set(path, d.Old.Get(path))
			}
		}
		return nil
	}, napNodeSettings...),
}, {
	ID:       "container.cluster.nap-limits-retained",
	Summary:  "An update of autoscaling that lists no resource limits keeps them. They can only be replaced.",
	Evidence: evidence.Reported(clusterManual, "hashicorp/terraform-provider-google@9e519fdaf9"),
	Since:    "2026-01-28",
	Rule:     mutation.Retain(napLimits),
}, {
	ID:       "container.cluster.nap-limits-retained-while-on",
	Summary:  "An update that leaves auto-provisioning on and lists no resource limits keeps them.",
	Evidence: evidence.Inferred(providerIssue + "15403 shows a plan that removes them again and again"),
	Since:    "2023-08-04",
	Until:    "2026-01-28",
	When:     napEnabled,
	Rule:     mutation.Retain(napLimits),
}, {
	ID:       "container.cluster.nap-automatic-cpu-platform-dropped",
	Summary:  `The minimum CPU platform "automatic" for auto-provisioned pools is left out. Any other is stored.`,
	Evidence: evidence.RecordedIn("containercluster-autoscaling", "containercluster-autoscaling-bluegreenupgrade"),
	Rule:     mutation.Omit(napDefaults+".minCpuPlatform", func(platform any) bool { return platform == "automatic" }),
}, {
	ID:       "container.cluster.nap-min-cpu-platform-dropped",
	Summary:  "Any minimum CPU platform for auto-provisioned pools is left out. Recordings show Google storing it.",
	Evidence: evidence.Hypothetical("a bug report calls the field ignored, but shows no diff"),
	Rule:     mutation.Omit(napDefaults + ".minCpuPlatform"),
}, {
	ID:      "container.cluster.nap-defaults-present-when-on",
	Summary: "A cluster with auto-provisioning on, as every Autopilot cluster is, has defaults for its pools even if it sent none.",
	Evidence: evidence.Inferred(
		"flattenClusterAutoscaling in hashicorp/terraform-provider-google@v4.80.0 crashes on such a cluster without them",
	),
	When: napEnabled,
	Rule: mutation.Defaults(`{"autoscaling": {"autoprovisioningNodePoolDefaults": {}}}`),
}, {
	ID:       "container.cluster.nap-defaults-always-present",
	Summary:  "A cluster has defaults for auto-provisioned pools even if it sent none and auto-provisioning is off.",
	Evidence: evidence.RecordedIn("containercluster-addon"),
	Since:    "2026-01-30",
	Rule:     mutation.Defaults(`{"autoscaling": {"autoprovisioningNodePoolDefaults": {}}}`),
}, {
	ID: "container.cluster.nap-defaults",
	Summary: "A cluster gains the balanced autoscaling profile, and its defaults for auto-provisioned pools an image, an " +
		"account and management.",
	Evidence: evidence.RecordedIn("containercluster-addon", "containercluster-autoscaling"),
	Rule: mutation.Defaults(`{"autoscaling": {
		"autoscalingProfile": "BALANCED",
		"autoprovisioningNodePoolDefaults?": {
			"imageType": "COS_CONTAINERD", "serviceAccount": "default",
			"management!": {"autoRepair": true, "autoUpgrade": true}, "upgradeSettings?": {"strategy": "SURGE"}
		}
	}}`),
}, {
	ID:       "container.cluster.nap-broad-scopes",
	Summary:  "With auto-provisioning on and no scopes listed, its pools get cloud-platform and userinfo.email.",
	Evidence: evidence.RecordedIn("containercluster-autoscaling-bootdiskkmskey", "containercluster"),
	Since:    "2026-02-26",
	When:     napEnabled,
	Rule:     mutation.Default(napDefaults+".oauthScopes", scopes("userinfo.email", "cloud-platform")),
}, {
	ID:       "container.cluster.nap-default-scopes",
	Summary:  "With no scopes listed, auto-provisioned pools get the six that any node does.",
	Evidence: evidence.RecordedIn("containercluster-addon"),
	Rule:     mutation.Default(napDefaults+".oauthScopes", nodeScopes),
}, {
	ID:       "container.cluster.nap-monitoring-scope-added",
	Summary:  "Scopes for auto-provisioned pools gain monitoring, unless they have cloud-platform or monitoring is off.",
	Evidence: evidence.Inferred(evidence.Recording("containercluster-autoscaling") + " shows the scope added, but not when"),
	When:     mutation.And(lacksScopes(napDefaults+".oauthScopes"), mutation.Not(mutation.Is("monitoringService", noService))),
	Rule:     mutation.Inject(napDefaults+".oauthScopes", scopes("monitoring")),
}, {
	ID:       "container.cluster.nap-monitoring-write-scope-added",
	Summary:  "Scopes for auto-provisioned pools that cannot write metrics gain monitoring.write, even if monitoring is off.",
	Evidence: providerTest("TestAccContainerCluster_nodeAutoprovisioningDefaults"),
	When:     lacksScopes(napDefaults+".oauthScopes", "monitoring"),
	Rule:     mutation.Inject(napDefaults+".oauthScopes", scopes("monitoring.write")),
}, {
	ID:       "container.cluster.nap-empty-blue-green-dropped",
	Summary:  "Empty blue-green settings for auto-provisioned pools are left out.",
	Evidence: evidence.RecordedIn("containercluster-autoscaling-surgeupgrade"),
	Rule:     mutation.Omit(napDefaults+".upgradeSettings.blueGreenSettings", document.IsZero),
}}

var autoscalingRefusals = []*resource.Refusal{{
	ID:       "container.cluster.nap-limit-repeated",
	Summary:  "A cluster cannot have two limits for one type of resource.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/pull/1016"),
	Check: func(v *resource.View) error {
		limited := v.Doc.All(napLimits + "[].resourceType")
		for i, resourceType := range limited {
			if slices.Contains(limited[:i], resourceType) {
				return apierror.BadRequest("Duplicate resource: %.100v.", resourceType)
			}
		}
		return nil
	},
}, {
	ID:       "container.cluster.nap-channel-needs-auto-upgrade",
	Summary:  "A cluster in a release channel cannot turn automatic upgrades off for its auto-provisioned pools.",
	Evidence: evidence.Reported(providerIssue + "21170"),
	Since:    "2025-01-31", // the provider's test that does so passed until then
	When: becomes(napEnabled, mutation.Has("releaseChannel.channel"), mutation.Not(isInNoChannel),
		mutation.Has(napDefaults+".management"), notSwitchedOn(napDefaults+".management.autoUpgrade")),
	Check: func(v *resource.View) error {
		return apierror.BadRequest("Auto_upgrade in node autoprovisioning must be true when release_channel %s is set.",
			v.Doc.Text("releaseChannel.channel"))
	},
}, {
	ID:       "container.cluster.nap-limits-required",
	Summary:  "A Standard cluster with node auto-provisioning must have limits for both cpu and memory.",
	Evidence: evidence.Reported(providerIssue+"24232", clusterManual),
	When: becomes(napEnabled, mutation.Not(isAutopilot), func(s mutation.Subject) bool {
		limited := s.Doc.All(napLimits + "[].resourceType")
		return !slices.Contains(limited, "cpu") || !slices.Contains(limited, "memory")
	}),
	Check: badRequest("Resource limits for cpu, memory must be specified when enabling node autoprovisioning."),
}, {
	ID:       "container.cluster.nap-account-not-email",
	Summary:  "The account for auto-provisioned pools is given by its e-mail address, not by its resource name.",
	Evidence: evidence.Reported(providerIssue + "20230"),
	When: becomes(napEnabled, func(s mutation.Subject) bool {
		return strings.Contains(s.Doc.Text(napDefaults+".serviceAccount"), "/")
	}),
	Check: badRequest("The service account for auto-provisioned node pools must be an email address."),
}, {
	ID:       "container.cluster.nap-zone-outside-region",
	Summary:  "The zones for auto-provisioned pools must be in the cluster's region.",
	Evidence: evidence.Documented(gcloudClusters),
	Check: func(v *resource.View) error {
		for _, zone := range v.Doc.Texts("autoscaling.autoprovisioningLocations") {
			if !strings.HasPrefix(zone, geography.ComputeRegion(v.Key).Name+"-") {
				return notInRegion(v.Key, zone)
			}
		}
		return nil
	},
}}

// setAutoscaling notes what was sent, for the rules that keep what was left out.
func setAutoscaling(d *resource.Draft, value any) error {
	d.Sent = document.Object{"autoscaling": value}
	return at("autoscaling")(d, value)
}
