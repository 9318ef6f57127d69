package container

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
)

var clusters = resource.Kind{
	Collection: "clusters",
	States:     states,
	Only:       []string{"get", "list"},
	Methods: withZonalNames(map[string]resource.Handler{
		"create":                      withOperationType("CREATE_CLUSTER", standard.Insert),
		"delete":                      withOperationType("DELETE_CLUSTER", standard.Delete),
		"update":                      updateCluster,
		"updateMaster":                setOneField("masterVersion", upgradeMaster),
		"completeControlPlaneUpgrade": withOperationType("UPGRADE_MASTER", resource.Edit(endEmulation)),
		"startIpRotation":             resource.Edit(startIPRotation),
		"completeIpRotation":          resource.Edit(completeIPRotation),
		"setMasterAuth":               resource.Edit(setMasterAuth),
		"setAddons":                   setOneField("addonsConfig", into("addonsConfig")),
		"setLocations":                setOneField("locations", at("locations")),
		"setLogging":                  setTelemetryService("logging"),
		"setMonitoring":               setTelemetryService("monitoring"),
		"setNetworkPolicy":            setOneField("networkPolicy", at("networkPolicy")),
		"setLegacyAbac":               resource.Edit(setLegacyAbac),
		"setMaintenancePolicy":        resource.Edit(setMaintenancePolicy),
		"setResourceLabels":           resource.Edit(setResourceLabels),
	}),
	Marks: map[string]discovery.Marks{
		// Only v1beta1 has these, and there they are optional: a zero value is returned.
		"ProtectConfig.workloadVulnerabilityMode": 0,
		"WorkloadConfig.auditMode":                0,
	},
	Owned: []string{
		"labelFingerprint", "maintenancePolicy.resourceVersion",
		"nodePools", "nodeConfig", // stored as node pools
	},
	Validate: checkZonesExist,
	Mutations: slices.Concat(autopilotMutations, clusterMutations, telemetryMutations, autoscalingMutations,
		subnetworkMutations, networkMutations, endpointMutations),
	Refusals: slices.Concat(clusterRefusals, autopilotRefusals, autoscalingRefusals, networkRefusals, endpointRefusals,
		telemetryRefusals, featureRefusals, maintenanceRefusals),
	Doubts:       clusterDoubts,
	Outputs:      document.Object{"status": "RUNNING"},
	Complete:     resource.InOrder(completeCluster, attachNetwork, assignEndpoints, issueCertificates, joinFleet),
	Stored:       resource.InOrder(touchSubnetwork, createFirstPools, movePools),
	BeforeDelete: deletePools,
	Deleted:      resource.InOrder(releaseRanges, deleteSubnetworks),
	Compose:      composePools,
}

func completeCluster(d *resource.Draft) error {
	if d.Old == nil {
		version, err := masterVersion(d.Doc, d.Doc.Text("initialClusterVersion"))
		if err != nil {
			return err
		}
		location := d.Key.Within("locations")
		d.Doc.Merge(document.Object{
			"id": clusterID(d), "createTime": discovery.FormatTimestamp(d.Now()), "location": location, "zone": location,
			"currentMasterVersion": version,
		})
		// The pools become resources of their own. The nodeConfig is remembered for when no default pool holds it.
		d.Private.Set("nodeConfig", d.Doc.Get("nodeConfig"))
		delete(d.Doc, "nodePools")
		delete(d.Doc, "nodeConfig")
	}
	d.Doc["labelFingerprint"] = shortHash(d.Doc.Object("resourceLabels"))
	d.Doc.Set("maintenancePolicy.resourceVersion", shortHash(d.Doc.Object("maintenancePolicy.window")))
	daily := d.Doc.Object("maintenancePolicy.window.dailyMaintenanceWindow")
	if daily != nil {
		daily["duration"] = "PT4H0M0S"
	}
	state := d.Doc.Text("databaseEncryption.state")
	if state != "" && state != "UNKNOWN" {
		d.Doc.Set("databaseEncryption.currentState", "CURRENT_STATE_"+state)
	}
	d.Doc.Set("enterpriseConfig.clusterTier", "STANDARD")
	if d.Doc.Text("enterpriseConfig.desiredTier") == "ENTERPRISE" {
		d.Doc.Set("enterpriseConfig.clusterTier", "ENTERPRISE")
	}
	return nil
}

// clusterID returns the cluster's id. It makes one on first use, since a new cluster's
// ranges are named after it before the cluster is complete.
func clusterID(d *resource.Draft) string {
	if !d.Private.Has("id") {
		d.Private["id"] = d.Random().Hex(64)
	}
	return d.Private.Text("id")
}

// defaultPool is the name of the pool that is made from a cluster's initialNodeCount and nodeConfig.
const defaultPool = "default-pool"

// createFirstPools makes the pools that a new cluster lists, or else its default pool.
// Those of an Autopilot cluster are Google's own, and are not modelled.
func createFirstPools(d *resource.Draft) error {
	if d.Old != nil || d.Doc.Bool("autopilot.enabled") {
		return nil
	}
	pools := d.Sent.Objects("nodePools")
	if d.Sent.Int("initialNodeCount") > 0 {
		pools = []document.Object{{"name": defaultPool, "initialNodeCount": d.Sent["initialNodeCount"], "config": d.Sent["nodeConfig"]}}
	}
	if err := checkClusterSize(d, pools); err != nil {
		return err
	}
	for _, pool := range pools {
		if _, err := d.Create(d.Key.Child("nodePools", pool.Text("name")), pool, standard.IgnoreOutputs); err != nil {
			return err
		}
	}
	return nil
}

// maxClusterNodes is Google's limit unless a quota has been raised. It bounds the instances that one request makes.
const maxClusterNodes = 5000

// checkClusterSize counts the nodes of pools that are about to be made or moved.
func checkClusterSize(d *resource.Draft, pools []document.Object) error {
	nodes := 0
	for _, pool := range pools {
		zones := cmp.Or(len(pool.List("locations")), len(d.Doc.List("locations")), len(defaultZones(d)))
		nodes += max(pool.Int("initialNodeCount"), 0) * zones
	}
	if nodes > maxClusterNodes {
		return apierror.BadRequest("The cluster would have %d nodes, and the limit is %d.", nodes, maxClusterNodes)
	}
	return nil
}

// movePools gives every pool the cluster's zones when those change.
func movePools(d *resource.Draft) error {
	if d.Old == nil || !d.Changed("locations") {
		return nil
	}
	var sizes []document.Object
	for _, pool := range poolsOf(d.Call, d.Key) {
		sizes = append(sizes, document.Object{"initialNodeCount": pool.Doc["initialNodeCount"]})
	}
	if err := checkClusterSize(d, sizes); err != nil {
		return err
	}
	for _, pool := range poolsOf(d.Call, d.Key) {
		_, err := d.Update(pool.Key, func(pool *resource.Draft) error { return at("locations")(pool, d.Doc["locations"]) })
		if err != nil {
			return err
		}
	}
	return nil
}

func deletePools(d *resource.Draft) error {
	for _, pool := range poolsOf(d.Call, d.Key) {
		if err := d.Delete(pool.Key); err != nil {
			return err
		}
	}
	return nil
}

// composePools adds a cluster's pools, and the older fields that sum them up. The cluster's
// nodeConfig is read from the default pool, which was made from it.
func composePools(d *resource.Draft) error {
	pools, err := renderPools(d.Call, d.Key)
	if err != nil {
		return err
	}
	nodes, oldest := 0, d.Doc.Text("currentMasterVersion")
	d.Doc.Set("nodeConfig", d.Private.Get("nodeConfig"))
	for _, pool := range pools {
		d.Doc.Append("nodePools", pool)
		if pool.Text("name") == defaultPool {
			d.Doc.Set("nodeConfig", pool.Get("config"))
		}
		for _, link := range pool.Texts("instanceGroupUrls") {
			d.Doc.Append("instanceGroupUrls", link)
		}
		nodes += nodeCount(d.Call, pool)
		version := pool.Text("version")
		if version != "" && compareVersions(version, oldest) < 0 {
			oldest = version
		}
	}
	d.Doc.Set("ipAllocationPolicy.defaultPodIpv4RangeUtilization", utilization(d.Call, d.Key, d.Doc.Text("clusterIpv4Cidr")))
	d.Doc.Set("currentNodeVersion", oldest)
	if nodes > 0 {
		d.Doc.Set("currentNodeCount", nodes)
	}
	return nil
}

// joinFleet names the cluster's membership, which is in its region.
func joinFleet(d *resource.Draft) error {
	host := d.Doc.Text("fleet.project")
	if host != "" {
		region := geography.ComputeRegion(d.Key).Name
		d.Doc.Set("fleet.membership", "//gkehub.googleapis.com/projects/"+host+"/locations/"+region+"/memberships/"+d.Key.Name)
	}
	return nil
}
