package container

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

var nodePools = resource.Kind{
	Collection: "nodePools",
	States:     states,
	Only:       []string{"get"},
	Methods: withZonalNames(map[string]resource.Handler{
		"create":          withOperationType("CREATE_NODE_POOL", standard.Insert),
		"delete":          withOperationType("DELETE_NODE_POOL", standard.Delete),
		"list":            listPools,
		"update":          withOperationType("UPGRADE_NODES", updatePool),
		"rollback":        withOperationType("UPGRADE_NODES", settleUpgrade),
		"completeUpgrade": settleUpgrade,
		"setAutoscaling":  setOneField("autoscaling", at("autoscaling")),
		"setManagement":   withOperationType("SET_NODE_POOL_MANAGEMENT", setOneField("management", at("management"))),
		"setSize":         withOperationType("SET_NODE_POOL_SIZE", resource.Edit(resizePool)),
	}),
	Validate:  checkZonesExist,
	Mutations: slices.Concat(poolMutations, nodeMachineMutations, nodeConfigMutations, nodeTaintMutations),
	Refusals: slices.Concat(poolParentRefusals, poolCapacityRefusals, poolRefusals,
		nodeMachineRefusals, nodeImageRefusals, nodeLabelRefusals, nodeSystemRefusals),
	Doubts:   poolDoubts,
	Outputs:  document.Object{"status": "RUNNING"},
	Complete: resource.InOrder(completePool, nameManagers),
	Stored:   syncManagers,
	Compose:  composePool,
	Deleted:  resource.InOrder(deleteManagers, releaseRanges, deleteSubnetworks, deleteAcceleratorNetworks),
}

var poolMutations = []mutation.Mutation{{
	ID:       "container.nodePool.queued-provisioning-defaults",
	Summary:  "A pool with queued provisioning has short-lived upgrades, and scales in any zone, unless it says otherwise.",
	Evidence: evidence.RecordedIn("containernodepool-queuedprovisioning"),
	When:     isQueued,
	Rule:     mutation.Defaults(`{"autoscaling?": {"locationPolicy": "ANY"}, "upgradeSettings!": {"strategy": "SHORT_LIVED"}}`),
}, {
	ID:       "container.nodePool.defaults",
	Summary:  "A pool is repaired and upgraded automatically, with a surge of one node, unless it says otherwise.",
	Evidence: evidence.RecordedIn("containernodepool"),
	Rule:     mutation.Defaults(`{"management!": {"autoRepair": true, "autoUpgrade": true}, "upgradeSettings!": {"maxSurge": 1}}`),
}, {
	ID:       "container.nodePool.surge-strategy",
	Summary:  "Upgrade settings that name no strategy get SURGE.",
	Evidence: evidence.RecordedIn("containernodepool"),
	Rule:     mutation.Default("upgradeSettings.strategy", "SURGE"),
}, {
	ID:       "container.nodePool.surge-of-one",
	Summary:  "A surge upgrade with neither extra nor unavailable nodes gets a surge of one node.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/10582"),
	Since:    zeroSurgeAcceptedSince,
	When:     hasZeroSurge,
	Rule:     mutation.Override("upgradeSettings.maxSurge", 1),
}, {
	ID:      "container.nodePool.short-lived-upgrades-forced",
	Summary: "A pool with flex-start or queued provisioning has short-lived upgrades and no surge, whatever it sent.",
	Evidence: evidence.Reported(
		"https://github.com/crossplane-contrib/provider-upjet-gcp/pull/1029",
		"https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/pull/2352",
	),
	Since: "2025-05-19",
	When:  mutation.Or(isFlexStart, isQueued),
	Rule:  mutation.Override("upgradeSettings", document.Object{"strategy": "SHORT_LIVED"}),
}, {
	ID:       "container.nodePool.spot-scales-anywhere",
	Summary:  "A pool of Spot or preemptible VMs that autoscales does so in any zone unless it says otherwise.",
	Evidence: evidence.Documented("gcloud's notice about the default location policy, as public logs show it"),
	Since:    locationPolicySince,
	When:     mutation.And(switchedOn("autoscaling.enabled"), mutation.Or(isSpot, isPreemptible)),
	Rule:     mutation.Default("autoscaling.locationPolicy", "ANY"),
}, {
	ID:      "container.nodePool.balanced-autoscaling",
	Summary: "A pool that autoscales is balanced over its zones unless it says otherwise.",
	Evidence: evidence.Recorded(
		evidence.Recording("containernodepool"),
		"https://github.com/hashicorp/terraform-provider-google/issues/13265",
	),
	Since: locationPolicySince,
	When:  switchedOn("autoscaling.enabled"),
	Rule:  mutation.Default("autoscaling.locationPolicy", "BALANCED"),
}, {
	ID:       "container.nodePool.cluster-settings-inherited",
	Summary:  "A new pool takes its zones, its limit of pods and whether its nodes are private from the cluster, unless it says otherwise.",
	Evidence: evidence.RecordedIn("containernodepool", "containercluster-private-masteripv4cidr"),
	Phase:    mutation.Create,
	Rule:     mutation.Custom(mutation.KindDefault, inheritFromCluster, "locations", "maxPodsConstraint", "networkConfig.enablePrivateNodes"),
}, {
	ID:       "container.nodePool.version-resolved",
	Summary:  `A version that is left out is the control plane's, and one such as "1.34" comes back in full.`,
	Evidence: evidence.Documented("the description of UpdateNodePoolRequest.nodeVersion", evidence.Recording("containernodepool")),
	Rule: mutation.Custom(mutation.KindResolve, func(d *resource.Draft, pool document.Object) (err error) {
		pool["version"], err = poolVersion(&d.View)
		return err
	}, "version"),
}, {
	ID:      "container.nodePool.network-resolved",
	Summary: "A pool comes back with the path of its subnetwork and with its range for pods, which by default are the cluster's.",
	Evidence: evidence.Documented(
		"the description of NodeNetworkConfig.createPodRange",
		evidence.Recording("containernodepool-subnetworkref"),
	),
	Phase: mutation.Create,
	Rule:  mutation.Custom(mutation.KindResolve, resolvePoolNetwork, "networkConfig"),
}, {
	ID:      "container.nodePool.network-kept",
	Summary: "An update of a pool's network leaves its subnetwork and its range for pods as they were.",
	Evidence: evidence.Inferred(
		"the API's description of NodeNetworkConfig says that they cannot change, but not whether a change is ignored",
	),
	Phase: mutation.Update,
	When:  requestHas("nodeNetworkConfig"),
	Rule:  keepStored("networkConfig.subnetwork", "networkConfig.podRange", "networkConfig.podIpv4CidrBlock"),
}, {
	ID:      "container.nodePool.placement-type-dropped",
	Summary: "A pool that names a workload policy comes back without the type of its placement.",
	Evidence: evidence.Reported(providerIssue+"25388", "https://github.com/GoogleCloudPlatform/cluster-toolkit/pull/5691",
		"https://github.com/GoogleCloudPlatform/magic-modules/pull/17643"),
	Phase: mutation.Create,
	When: mutation.If(func(d *resource.Draft, _ document.Object) bool {
		return placementPolicyOf(&d.View).Has("workloadPolicy")
	}),
	Rule: mutation.Omit("placementPolicy.type"),
}, {
	ID:       "container.nodePool.initial-count-follows-size",
	Summary:  "Resizing a pool also changes its initialNodeCount.",
	Evidence: evidence.RecordedIn("containernodepool-subnetworkref"),
	Phase:    mutation.Update,
	When:     mutation.If(func(d *resource.Draft, _ document.Object) bool { return d.Method.Verb() == "setSize" }),
	Rule: mutation.Override("initialNodeCount", mutation.From(func(d *resource.Draft, _ document.Object) any {
		return d.Body.Int("nodeCount")
	})),
}, {
	ID:       "container.nodePool.accelerator-networks-added",
	Summary:  `A pool with the accelerator network profile "auto" gains a new network for each further interface of its machines.`,
	Evidence: providerTest("TestAccContainerNodePool_acceleratorNetworkProfile"),
	Phase:    mutation.Create,
	When:     mutation.And(mutation.Is("networkConfig.acceleratorNetworkProfile", "auto"), mutation.Not(mutation.Has(extraNodeNetworks))),
	Rule:     mutation.Custom(mutation.KindInject, createAcceleratorNetworks, extraNodeNetworks),
}}

const (
	// locationPolicySince is when pools of the default version began to come back with a location policy.
	locationPolicySince = "2022-12-13"
	// zeroSurgeAcceptedSince is when GKE began to correct a surge of zero, which it had refused.
	zeroSurgeAcceptedSince = "2021-10-30"
)

// hasZeroSurge holds for a surge upgrade that could replace no node.
func hasZeroSurge(s mutation.Subject) bool {
	upgrade := s.Doc.Object("upgradeSettings")
	return upgrade.Text("strategy") == "SURGE" && upgrade.Int("maxSurge") == 0 && upgrade.Int("maxUnavailable") == 0
}

var isQueued = switchedOn("queuedProvisioning.enabled")

// clusterOf returns the stored cluster of a pool, which must not be changed.
func clusterOf(pool *resource.View) document.Object { return pool.Find(pool.Key.Parent()).Doc }

// poolVersion returns a pool's version in full.
func poolVersion(pool *resource.View) (string, error) {
	return resolveVersion(pool.Doc.Text("version"), clusterOf(pool).Text("currentMasterVersion"))
}

// poolsOf returns a cluster's pools in the order in which they were made. The provider
// matches them with its node_pool blocks by position.
func poolsOf(c *resource.Call, cluster store.Key) []*store.Record {
	return slices.SortedFunc(c.Records(cluster.Child("nodePools", "")), func(a, b *store.Record) int {
		return cmp.Compare(a.Private.Int("position"), b.Private.Int("position"))
	})
}

func renderPools(c *resource.Call, cluster store.Key) ([]document.Object, error) {
	var pools []document.Object
	for _, record := range poolsOf(c, cluster) {
		pool, err := c.Render(record)
		if err != nil {
			return nil, err
		}
		pools = append(pools, pool)
	}
	return pools, nil
}

func composePool(d *resource.Draft) error {
	d.Doc.Set("networkConfig.podIpv4RangeUtilization", utilization(d.Call, d.Key.Parent(), d.Doc.Text("networkConfig.podIpv4CidrBlock")))
	return nil
}

func listPools(c *resource.Call) (document.Object, error) {
	pools, err := renderPools(c, c.Target.Parent())
	answer := document.Object{}
	for _, pool := range pools {
		answer.Append("nodePools", pool)
	}
	return answer, err
}

func inheritFromCluster(d *resource.Draft, pool document.Object) error {
	cluster := clusterOf(&d.View)
	if len(pool.List("locations")) == 0 {
		pool.Set("locations", cluster["locations"])
	}
	if !pool.Has("maxPodsConstraint") {
		pool.Set("maxPodsConstraint", cluster["defaultMaxPodsConstraint"])
	}
	if !pool.Has("networkConfig.enablePrivateNodes") && cluster.Bool("networkConfig.defaultEnablePrivateNodes") {
		pool.Set("networkConfig.enablePrivateNodes", true)
	}
	return nil
}

func resolvePoolNetwork(d *resource.Draft, pool document.Object) error {
	cluster := clusterOf(&d.View)
	subnetwork := pool.Text("networkConfig.subnetwork")
	for _, extra := range cluster.Objects(extraSubnetworks) {
		if slices.Contains(extra.Texts("podIpv4RangeNames"), pool.Text("networkConfig.podRange")) {
			subnetwork = cmp.Or(subnetwork, extra.Text("subnetwork"))
		}
	}
	v, err := vpcOf(d, cluster)
	if err == nil && subnetwork != "" {
		v, err = v.sibling(d, subnetwork)
	}
	if err != nil {
		return err
	}
	pool.Set("networkConfig.subnetwork", v.subnetwork.Key.Path())
	if !cluster.Bool("ipAllocationPolicy.useIpAliases") {
		return nil
	}
	network := pool.Object("networkConfig")
	if !network.Bool("createPodRange") && network.Text("podRange") == "" {
		network.Set("podRange", v.extraPodRange(cluster))
	}
	name := network.Text("podRange")
	switch {
	case network.Bool("createPodRange"):
		network["podRange"] = cmp.Or(name, "gke-"+d.Key.Name+"-pods-"+d.Random().Hex(8))
		wanted := cmp.Or(network.Text("podIpv4CidrBlock"), podsSize)
		network["podIpv4CidrBlock"], err = v.addSecondaryRange(d, network.Text("podRange"), wanted)
	case name != "":
		network["podIpv4CidrBlock"], err = v.namedRange(d, name, podsSize)
	default:
		network.Set("podRange", cluster.Get("ipAllocationPolicy.clusterSecondaryRangeName"))
		network.Set("podIpv4CidrBlock", cluster["clusterIpv4Cidr"])
	}
	return err
}

func completePool(d *resource.Draft) error {
	siblings := poolsOf(d.Call, d.Key.Parent())
	if d.Old == nil && siblings != nil {
		d.Private.Set("position", siblings[len(siblings)-1].Private.Int("position")+1)
	}
	subnetwork := d.Doc.Text("networkConfig.subnetwork")
	if subnetwork != "" {
		d.Use(store.KeyOf(compute, subnetwork))
	}
	d.Doc.Set("networkConfig.networkTierConfig", clusterOf(&d.View).Get("ipAllocationPolicy.networkTierConfig"))
	// A node's range has at least twice as many addresses as the node has pods.
	pods := cmp.Or(max(d.Doc.Int("maxPodsConstraint.maxPodsPerNode"), 0), 110)
	d.Doc.Set("podIpv4CidrSize", 32-bits.Len(uint(2*pods-1)))
	d.Doc.Set("config.effectiveCgroupMode", "EFFECTIVE_CGROUP_MODE_V2")
	if d.Doc.Text("config.linuxNodeConfig.cgroupMode") == "CGROUP_MODE_V1" {
		d.Doc.Set("config.effectiveCgroupMode", "EFFECTIVE_CGROUP_MODE_V1")
	}
	return nil
}
