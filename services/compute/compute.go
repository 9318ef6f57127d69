// Package compute declares what Compute Engine does, in v1 and beta.
package compute

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const serviceName = "compute"

// Service returns the declaration of the API.
func Service() *resource.Service { return service }

var service = &resource.Service{
	Items: map[string]string{"secondaryIpRanges": "rangeName"},
	Kinds: []*resource.Kind{
		// Places and hardware
		&projects, &previewFeatures, &regions, &zones,
		&machineTypes, &diskTypes, &acceleratorTypes, &nodeTypes, &storagePoolTypes,
		&resourcePolicies, &reservations, &reservationBlocks, &commitments, &nodeTemplates, &nodeGroups,
		// Disks and instances
		&images, &imageFamilyViews, &licenses, &disks, &snapshots, &instantSnapshots, &storagePools,
		&instances, &instanceTemplates, &machineImages,
		&instanceGroups, &instanceGroupManagers, &resizeRequests, &autoscalers, &rollouts,
		// Networks
		&networks, &subnetworks, &addresses, &firewalls, &firewallPolicies, &routes, &routers,
		&targetVPNGateways, &vpnGateways, &externalVPNGateways, &vpnTunnels,
		&interconnects, &interconnectLocations, &interconnectAttachments, &networkAttachments, &packetMirrorings,
		// Load balancers
		&healthChecks, &httpHealthChecks, &httpsHealthChecks, &compositeHealthChecks, &healthSources, &healthAggregationPolicies,
		&networkEndpointGroups, &targetPools, &targetInstances,
		&backendServices, &backendBuckets, &securityPolicies, &urlMaps, &forwardingRules, &serviceAttachments,
		&targetHTTPProxies, &targetHTTPSProxies, &targetSSLProxies, &targetTCPProxies, &targetGRPCProxies,
		&sslCertificates, &sslPolicies,
	},
	Methods: map[string]resource.Handler{
		"snapshotSettings.get":   getSnapshotSettings,
		"snapshotSettings.patch": patchSnapshotSettings,
		"instanceSettings.get":   getInstanceSettings,
		"instanceSettings.patch": patchInstanceSettings,
	},
	Refusals: []*resource.Refusal{notReady, routingInProgress, snapshotLocationsMismatch, labelFormat},
	// A fingerprint that a client sends is a precondition, and the URL alone gives the location.
	Owned: []string{"fingerprint", "labelFingerprint", "region", "zone"},
	SetUp: createDefaultNetwork,
	Conventions: resource.Conventions{
		Errors:        apierror.ReasonsOnly,
		Locate:        checkLocation,
		Admit:         admit,
		Seal:          seal,
		Present:       linksOfVersion,
		NotFound:      notFound,
		AlreadyExists: alreadyExists,
		InUse:         inUse,
		Link:          link,
		Resolve:       resolve,
		Scopes:        scopeNames,
		Unlisted:      catalogFields.Find,
		Operations:    operations{},
		Conflicts:     conflicts,
	},
}
