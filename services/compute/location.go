package compute

import (
	"net/netip"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
)

var regions = resource.Kind{
	Collection: "regions",
	Only:       []string{"get", "list"},
	Catalog: &resource.Catalog{
		Fixed: true,
		Names: func(*resource.Call, store.Key) []string { return geography.Regions() },
		Get: func(_ *resource.Call, key store.Key) document.Object {
			if !geography.IsRegion(key.Name) {
				return nil
			}
			region := catalogEntry("region", key, document.Object{"description": key.Name, "status": "UP", "supportsPzs": false})
			for _, zone := range geography.Zones(key.Name) {
				region.Append("zones", link(key.Beside("zones", zone)))
			}
			return region
		},
	},
}

var zones = resource.Kind{
	Collection: "zones",
	Only:       []string{"get", "list"},
	Catalog: &resource.Catalog{
		Fixed: true,
		Names: func(*resource.Call, store.Key) []string { return scopeNames("zones") },
		Get: func(_ *resource.Call, key store.Key) document.Object {
			if !geography.IsZone(key.Name) {
				return nil
			}
			return catalogEntry("zone", key, document.Object{
				"description": key.Name, "status": "UP", "supportsPzs": false,
				"region": link(key.Beside("regions", regionOf(key))),
			})
		},
	},
}

// scopeNames returns the names of all listed "regions" or "zones". AI zones are left out, so that
// a configuration which takes a region's first zones does not land in one.
func scopeNames(collection string) []string {
	if collection == "regions" {
		return geography.Regions()
	}
	var names []string
	for _, region := range geography.Regions() {
		names = append(names, geography.Zones(region)...)
	}
	return names
}

// unlistedRegionSubnetworks gives an auto-mode network its subnetwork in a region that is not listed.
var unlistedRegionSubnetworks = &resource.Catalog{Get: unlistedRegionSubnetwork, Private: document.Object{cameWithNetwork: true}}

func unlistedRegionSubnetwork(c *resource.Call, key store.Key) document.Object {
	region := key.Within("regions")
	if geography.IsListed(region) || !geography.IsRegion(region) {
		return nil
	}
	network := c.Find(globalKey(key, "networks", key.Name))
	if network == nil || !network.Doc.Bool("autoCreateSubnetworks") {
		return nil
	}
	_, location := locationOf(key)
	addresses := netip.MustParsePrefix(geography.AutoModeRange(region))
	return catalogEntry("subnetwork", key, document.Object{
		"network": link(network.Key), "region": link(location),
		"ipCidrRange": addresses.String(), "gatewayAddress": addresses.Addr().Next().String(),
		"purpose": "PRIVATE", "stackType": "IPV4_ONLY", "privateIpGoogleAccess": false, "privateIpv6GoogleAccess": "DISABLE_GOOGLE_ACCESS",
	})
}

// regionOf returns the region of a regional or zonal key of any service, or "".
func regionOf(key store.Key) string {
	if zone := key.Within("zones"); zone != "" {
		return geography.RegionOf(zone)
	}
	return key.Within("regions")
}

// locationOf returns "zone" or "region" and the key of that, or "" for a global resource.
func locationOf(key store.Key) (field string, location store.Key) {
	for _, field := range []string{"zone", "region"} {
		if name := key.Within(field + "s"); name != "" {
			return field, projectKey(key.Within("projects")).Child(field+"s", name)
		}
	}
	return "", store.Key{}
}

// checkLocation refuses a request for something in a zone or a region that does not exist.
func checkLocation(c *resource.Call, key store.Key) (store.Key, error) {
	field, location := locationOf(key)
	if field != "" && location != key && c.Find(location) == nil {
		return key, apierror.InvalidField(field, location.Name, "Unknown %s.", field)
	}
	return namedByID(c, key), nil
}
