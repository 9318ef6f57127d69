package container

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
)

// Where no source dates a behaviour, Since is the day of the first recording that shows it.
var clusterMutations = []mutation.Mutation{{
	ID:      "container.cluster.channel-follows-version",
	Summary: "A new cluster that names no release channel joins the regular one, or the one that suits the version it asks for.",
	Evidence: evidence.Documented("the description of Cluster.releaseChannel",
		evidence.Recording("containercluster-containerdconfigupdateignored")),
	Phase: mutation.Create,
	Rule: mutation.Default("releaseChannel", mutation.From(func(_ *resource.Draft, cluster document.Object) any {
		return document.Object{"channel": channelFor(cluster.Text("initialClusterVersion"))}
	})),
}, {
	ID:       "container.cluster.no-channel-without-upgrades",
	Summary:  "A new cluster that names no release channel joins none if it has alpha features or lists a pool without automatic upgrades.",
	Evidence: providerTest("TestAccContainerCluster_withEnableKubernetesAlpha"),
	Phase:    mutation.Create,
	When:     mutation.If(avoidsChannels),
	Rule:     mutation.Omit("releaseChannel"),
}, {
	ID:       "container.cluster.defaults",
	Summary:  "A cluster gains shielded nodes, basic security posture, managed Prometheus and other settings that it left out.",
	Evidence: evidence.RecordedIn("containercluster-addon", "containercluster-ipallocationpolicy-cidr"),
	Rule: mutation.Defaults(`{
		"addonsConfig": {
			"kubernetesDashboard!": {"disabled": true}, "networkPolicyConfig!": {"disabled": true},
			"cloudRunConfig?": {"loadBalancerType": "LOAD_BALANCER_TYPE_EXTERNAL"}
		},
		"databaseEncryption": {"state": "DECRYPTED"},
		"master": {},
		"masterAuth": {"clientCertificateConfig": {}},
		"monitoringConfig": {"advancedDatapathObservabilityConfig": {}, "managedPrometheusConfig!": {"enabled": true}},
		"networkConfig": {"defaultSnatStatus": {}, "serviceExternalIpsConfig": {}},
		"nodePoolDefaults": {"nodeConfigDefaults": {"loggingConfig": {"variantConfig": {"variant": "DEFAULT"}}}},
		"notificationConfig": {"pubsub": {}},
		"protectConfig": {"workloadConfig": {"auditMode": "BASIC"}, "workloadVulnerabilityMode": "WORKLOAD_VULNERABILITY_MODE_UNSPECIFIED"},
		"securityPostureConfig": {"mode": "BASIC", "vulnerabilityMode": "VULNERABILITY_MODE_UNSPECIFIED"},
		"shieldedNodes!": {"enabled": true}
	}`),
}, {
	ID:       "container.cluster.legacy-abac-present",
	Summary:  "A cluster that leaves out legacyAbac comes back with an empty one.",
	Evidence: evidence.Inferred("the read of google_container_cluster in hashicorp/terraform-provider-google needs it on every cluster"),
	Phase:    mutation.Create,
	Rule:     mutation.Default("legacyAbac", document.Object{}),
}, {
	ID:       "container.cluster.node-config-follows-first-pool",
	Summary:  "Whatever was sent, a Standard cluster's nodeConfig is that of its first pool, and is left out if it has no pool.",
	Evidence: evidence.Described("Cluster.nodeConfig"),
	Phase:    mutation.Render,
	When:     mutation.Not(isAutopilot),
	Rule: mutation.Custom(mutation.KindOverride, func(_ *resource.Draft, cluster document.Object) error {
		cluster.Set("nodeConfig", cluster.Get("nodePools[0].config"))
		return nil
	}, "nodeConfig"),
}, {
	ID:       "container.cluster.default-zones",
	Summary:  "A cluster that lists no zones has nodes in its own zone, or in three of its region.",
	Evidence: evidence.RecordedIn("containercluster-addon", "containercluster-maintenancepolicy"),
	Rule:     mutation.Default("locations", mutation.From(func(d *resource.Draft, _ document.Object) any { return defaultZones(d) })),
}, {
	ID:      "container.cluster.version-resolved",
	Summary: `A version that is left out, or sent as "latest" or "1.34", comes back in full.`,
	Evidence: evidence.Documented(
		"the description of Cluster.initialClusterVersion",
		evidence.Recording("containercluster-containerdconfigupdateignored"),
	),
	Phase: mutation.Create,
	Rule: mutation.Custom(mutation.KindResolve, func(_ *resource.Draft, cluster document.Object) (err error) {
		cluster["initialClusterVersion"], err = masterVersion(cluster, cluster.Text("initialClusterVersion"))
		return err
	}, "initialClusterVersion"),
}, {
	ID:       "container.cluster.pd-csi-enabled-on-create",
	Summary:  "A new cluster has the persistent disk driver even if it turned that off. An update can turn it off.",
	Evidence: evidence.RecordedIn("containercluster-addon"),
	Phase:    mutation.Create,
	Rule:     mutation.Override("addonsConfig.gcePersistentDiskCsiDriverConfig.enabled", true),
}, {
	ID:       "container.cluster.empty-network-policy-dropped",
	Summary:  "An empty network policy is left out.",
	Evidence: evidence.RecordedIn("containercluster-addon"),
	Phase:    mutation.Create,
	Rule:     mutation.Omit("networkPolicy", document.IsZero),
}, {
	ID:       "container.cluster.policy-addon-needs-policy",
	Summary:  "A new cluster that does not enforce network policy has the add-on off, even if it turned that on. An update can turn it on.",
	Evidence: evidence.Reported(clusterManual, providerIssue+"3673", "https://github.com/hashicorp/terraform-provider-google/pull/630"),
	Phase:    mutation.Create,
	When:     mutation.And(mutation.Has(policyAddon), mutation.Not(enforcesPolicy)),
	Rule:     mutation.Override(policyAddon+".disabled", true),
}, {
	ID:       "container.cluster.maintenance-hour-padded",
	Summary:  `A daily maintenance window that starts at "3:00" comes back as "03:00".`,
	Evidence: evidence.Inferred("Rfc3339TimeDiffSuppress in hashicorp/terraform-provider-google"),
	Rule: mutation.Canonicalize("maintenancePolicy.window.dailyMaintenanceWindow.startTime", func(start string) string {
		if len(start) == len("3:00") {
			return "0" + start
		}
		return start
	}),
}, {
	ID:       "container.cluster.empty-maintenance-window-dropped",
	Summary:  "An empty maintenance window is left out.",
	Evidence: evidence.RecordedIn("containercluster-addon"),
	Rule:     mutation.Omit("maintenancePolicy.window", document.IsZero),
}, {
	ID:       "container.cluster.empty-fleet-dropped",
	Summary:  "A fleet with no project is left out.",
	Evidence: evidence.Inferred("hashicorp/terraform-provider-google@9ffa8ca86b"),
	Rule:     mutation.Omit("fleet", document.IsZero),
}, {
	ID:       "container.cluster.empty-usage-export-dropped",
	Summary:  "An empty resourceUsageExportConfig, which turns the export off, is left out.",
	Evidence: providerTest("TestAccContainerCluster_withResourceUsageExportConfig"),
	Rule:     mutation.Omit("resourceUsageExportConfig", document.IsZero),
}, {
	ID:       "container.cluster.kubelet-defaults",
	Summary:  "The kubelet's read-only port is off in the defaults for new and for auto-provisioned pools.",
	Evidence: evidence.RecordedIn("containercluster-addon"),
	Since:    kubeletConfigSince,
	Rule: mutation.Defaults(`{
		"nodePoolAutoConfig": {"nodeKubeletConfig": {"insecureKubeletReadonlyPortEnabled": false}},
		"nodePoolDefaults": {"nodeConfigDefaults": {"nodeKubeletConfig": {"insecureKubeletReadonlyPortEnabled": false}}}
	}`),
}, {
	ID:      "container.cluster.empty-keys-config",
	Summary: "A cluster that never set userManagedKeysConfig comes back with an empty one.",
	Evidence: evidence.Recorded(
		evidence.Recording("containercluster-addon"),
		"https://github.com/hashicorp/terraform-provider-google/issues/20301",
	),
	Since: "2024-11-01",
	Rule:  mutation.Default("userManagedKeysConfig", document.Object{}),
}, {
	ID:       "container.cluster.insecure-bindings-allowed",
	Summary:  "RBAC bindings to the groups of all authenticated and all unauthenticated users are allowed by default.",
	Evidence: evidence.RecordedIn("containercluster-autoscaling"),
	Since:    "2025-06-13",
	Rule: mutation.Defaults(`{"rbacBindingConfig": {
		"enableInsecureBindingSystemAuthenticated": true, "enableInsecureBindingSystemUnauthenticated": true
	}}`),
}, {
	ID:       "container.cluster.confidential-sev-by-default",
	Summary:  "A cluster of Confidential nodes uses SEV unless it names another technology.",
	Evidence: evidence.Inferred("suppressDiffForConfidentialNodes in hashicorp/terraform-provider-google@v7.45.0", gkeModuleClusters),
	Since:    "2025-08-04",
	Phase:    mutation.Create,
	When:     switchedOn("confidentialNodes.enabled"),
	Rule:     mutation.Default("confidentialNodes.confidentialInstanceType", "SEV"),
}, {
	ID:      "container.cluster.encryption-state-widened",
	Summary: "From version 1.35, the encryption state ENCRYPTED comes back as ALL_OBJECTS_ENCRYPTION_ENABLED.",
	Evidence: evidence.Recorded(evidence.Recording("containercluster-databaseencryption"), "hashicorp/terraform-provider-google@ce9f4d5308",
		"https://cloud.google.com/kubernetes-engine/docs/how-to/encrypting-secrets gives the version"),
	Since: "2026-04-21", // the day of the provider's fix
	When:  mutation.And(mutation.Is("databaseEncryption.state", "ENCRYPTED"), runsAtLeast("1.35")),
	Rule:  mutation.Override("databaseEncryption.state", "ALL_OBJECTS_ENCRYPTION_ENABLED"),
}, {
	ID:       "container.cluster.dns-cache-enabled",
	Summary:  "A new cluster has the node-local DNS cache unless it says otherwise.",
	Evidence: evidence.RecordedIn("containercluster-enablek8stokensviadns"),
	Since:    "2026-02-04",
	Phase:    mutation.Create,
	Rule:     mutation.Defaults(`{"addonsConfig": {"dnsCacheConfig!": {"enabled": true}}}`),
}, {
	ID:       "container.cluster.performance-hpa-profile",
	Summary:  "A new cluster has the performance profile for horizontal pod autoscaling unless it says otherwise.",
	Evidence: evidence.RecordedIn("containercluster-enablek8stokensviadns"),
	Since:    "2026-02-04",
	Phase:    mutation.Create,
	Rule:     mutation.Defaults(`{"podAutoscaling": {"hpaProfile": "PERFORMANCE"}}`),
}, {
	ID:      "container.cluster.anonymous-access-by-version",
	Summary: "Anonymous authentication is LIMITED by default from version 1.35, and ENABLED before it.",
	Evidence: evidence.Inferred(
		evidence.Recording("containercluster")+" shows 1.35",
		evidence.Recording("containernodepool-swap")+" shows 1.34",
	),
	Since: "2025-06-18",
	Phase: mutation.Create,
	Rule: mutation.Default("anonymousAuthenticationConfig", mutation.From(func(_ *resource.Draft, cluster document.Object) any {
		if compareVersions(cluster.Text("initialClusterVersion"), "1.35") < 0 {
			return document.Object{"mode": "ENABLED"}
		}
		return document.Object{"mode": "LIMITED"}
	})),
}, {
	ID:       "container.cluster.default-egress-mode",
	Summary:  "The control plane's egress mode is VIA_CONTROL_PLANE unless it says otherwise.",
	Evidence: evidence.RecordedIn("containercluster-datacache"),
	Since:    "2026-04-08",
	Rule:     mutation.Defaults(`{"controlPlaneEgress": {"mode": "VIA_CONTROL_PLANE"}}`),
}, {
	ID:      "container.cluster.node-creation-defaults",
	Summary: "From version 1.35, a cluster gains the node creation mode VIA_KUBELET and an empty node readiness add-on.",
	Evidence: evidence.Inferred(
		evidence.Recording("containercluster-enableconfidentialnodesincluster")+" shows 1.35",
		evidence.Recording("containernodepool-swap")+" shows 1.34",
	),
	Since: "2026-06-03",
	When:  runsAtLeast("1.35"),
	Rule:  mutation.Defaults(`{"addonsConfig": {"nodeReadinessConfig": {}}, "nodeCreationConfig": {"nodeCreationMode": "VIA_KUBELET"}}`),
}}

func defaultZones(d *resource.Draft) []string {
	location := d.Key.Within("locations")
	if geography.IsZone(location) {
		return []string{location}
	}
	zones := zonesNear(d.Key)
	return zones[:min(3, len(zones))]
}

// avoidsChannels holds for a new cluster that names no release channel, and that none would suit.
func avoidsChannels(d *resource.Draft, cluster document.Object) bool {
	hasManualPool := slices.ContainsFunc(cluster.Objects("nodePools"), func(pool document.Object) bool {
		return pool.Has("management") && !pool.Bool("management.autoUpgrade")
	})
	return !d.Asked.Has("releaseChannel") && (hasManualPool || cluster.Bool("enableKubernetesAlpha"))
}
