package container

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
)

var clusterRefusals = slices.Concat([]*resource.Refusal{{
	ID:       "container.cluster.primary-zone-missing",
	Summary:  "The zones of a zonal cluster must include the one that it is in.",
	Evidence: evidence.Described("ClusterUpdate.desiredLocations", "SetLocationsRequest.locations"),
	Check: func(v *resource.View) error {
		location, zones := v.Key.Within("locations"), v.Doc.Texts("locations")
		if geography.IsZone(location) && zones != nil && !slices.Contains(zones, location) {
			return apierror.BadRequest("Cluster.locations must include the cluster's primary zone %q.", location)
		}
		return nil
	},
}, negativeNodeCount, {
	ID:      "container.cluster.pool-required",
	Summary: "A new Standard cluster must list its pools or have an initialNodeCount.",
	Evidence: evidence.Reported(providerIssue+"2104", providerIssue+"13540",
		"the description of Cluster.initialNodeCount limits it to earlier versions of GKE, and does not say which"),
	Until: "2026-07-27", // of the last description known to lack that sentence
	On:    resource.OnCreate,
	When: asAsked(func(s mutation.Subject) bool {
		return !isAutopilot(s) && s.Doc.Int("initialNodeCount") == 0 && len(s.Doc.List("nodePools")) == 0
	}),
	Check: badRequest("Cluster.initial_node_count must be greater than zero."),
}, {
	ID:       "container.cluster.pools-with-node-config",
	Summary:  "A cluster that lists its pools cannot also have initialNodeCount or nodeConfig.",
	Evidence: evidence.Described("Cluster.nodePools"),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		if len(v.Asked.List("nodePools")) > 0 && (v.Asked.Int("initialNodeCount") > 0 || v.Asked.Has("nodeConfig")) {
			return apierror.BadRequest("It's invalid to specify both cluster.node_pools and cluster.initial_node_count or cluster.node_config.")
		}
		return nil
	},
}, {
	ID:      "container.cluster.autopilot-zonal",
	Summary: "An Autopilot cluster must be regional.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/ai-on-gke/issues/628",
		"TestAccContainerCluster_errorAutopilotLocation in hashicorp/terraform-provider-google"),
	Check: func(v *resource.View) error {
		if v.Doc.Bool("autopilot.enabled") && geography.IsZone(v.Key.Within("locations")) {
			return apierror.BadRequest("Autopilot clusters must be regional clusters.")
		}
		return nil
	},
}, zoneOutsideRegion, zoneRepeated, {
	ID:       "container.cluster.routes-with-alias-ips",
	Summary:  "A cluster cannot use both routes and alias IPs.",
	Evidence: evidence.Described("IPAllocationPolicy.useRoutes"),
	When:     mutation.And(usesRoutes, switchedOn("ipAllocationPolicy.useIpAliases")),
	Check:    badRequest("ip_allocation_policy.use_routes cannot be true if use_ip_aliases is."),
}, {
	ID:       "container.cluster.subnetwork-named-and-created",
	Summary:  "A cluster that asks for a new subnetwork cannot also name one.",
	Evidence: evidence.Documented(gcloudClusters),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		if asksForSubnetwork(v.Asked) && v.Asked.Text("subnetwork") != "" {
			return apierror.BadRequest("A subnetwork cannot be specified if ip_allocation_policy.create_subnetwork is true.")
		}
		return nil
	},
}, {
	ID:       "container.cluster.endpoint-range-with-subnetwork",
	Summary:  "A cluster cannot have both masterIpv4CidrBlock and a subnetwork for its private endpoint.",
	Evidence: evidence.Remembered(),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		subnetwork := cmp.Or(v.Asked.Text(endpointSubnetwork), v.Asked.Text(oldEndpointSubnetwork))
		if v.Asked.Text(masterRange) != "" && subnetwork != "" {
			return apierror.BadRequest("When masterIpv4Cidr is set, privateEndpointSubnetwork must be unset.")
		}
		return nil
	},
}, basicAuthRemoved, {
	ID:      "container.cluster.fleet-changed",
	Summary: "A cluster can join or leave a fleet, but cannot move to another in one step.",
	Evidence: evidence.Documented("the description of Fleet.project",
		"TestAccContainerCluster_withFleetConfig in hashicorp/terraform-provider-google"),
	Check: func(v *resource.View) error {
		if v.Old.Text("fleet.project") != "" && v.Doc.Text("fleet.project") != "" && v.Changed("fleet.project") {
			return apierror.BadRequest("changing existing fleet host project is not supported.")
		}
		return nil
	},
}, {
	ID:       "container.cluster.label-malformed",
	Summary:  "A cluster's labels hold up to 63 lowercase letters, numbers, underscores and dashes, and a key starts with a letter.",
	Evidence: evidence.Remembered(),
	When:     newOrChanged("resourceLabels"),
	Check: eachEntry("resourceLabels", func(key, value string) error {
		if !resource.IsLabel(key, value) {
			return apierror.BadRequest("Invalid field 'resource_labels': %.200q: %.200q. It must only contain lowercase letters ([a-z]), "+
				"numeric characters ([0-9]), underscores (_) and dashes (-), and a key must start with a letter.", key, value)
		}
		return nil
	}),
}}, raisedClusterRefusals)

// Handlers and hooks raise these.
var raisedClusterRefusals = []*resource.Refusal{
	subnetworkRequired, subnetworkElsewhere, rangeMissing, rangeOverlaps, emptyClusterUpdate, settingRequired, staleLabelFingerprint,
	emulatedVersionMalformed, authActionRequired, passwordRequired, operationRunning,
}

// zoneOutsideRegion and zoneRepeated are also for pools.
var zoneOutsideRegion = &resource.Refusal{
	ID:       "container.cluster.zone-outside-region",
	Summary:  "The zones of a cluster, and of its pools, must be in the cluster's region.",
	Evidence: evidence.Reported(clusterManual),
	Check: func(v *resource.View) error {
		for _, zone := range v.Doc.Texts("locations") {
			if !slices.Contains(zonesNear(v.Key), zone) {
				return notInRegion(v.Key, zone)
			}
		}
		return nil
	},
}

var zoneRepeated = &resource.Refusal{
	ID:       "container.cluster.zone-repeated",
	Summary:  "A cluster or a pool cannot list a zone twice.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		zones := v.Doc.Texts("locations")
		for i, zone := range zones {
			if slices.Contains(zones[:i], zone) {
				return apierror.BadRequest("Location %q is listed twice.", zone)
			}
		}
		return nil
	},
}
