package compute

import (
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/resource"
	"github.com/gcpsim/gcpsim/internal/store"
)

// knownRegions gives each region's zone letters, and its range in an auto-mode network.
var knownRegions = map[string]struct{ zoneLetters, autoRange string }{
	"africa-south1":           {"abc", "10.218.0.0/20"},
	"asia-east1":              {"abc", "10.140.0.0/20"},
	"asia-east2":              {"abc", "10.170.0.0/20"},
	"asia-northeast1":         {"abc", "10.146.0.0/20"},
	"asia-northeast2":         {"abc", "10.174.0.0/20"},
	"asia-northeast3":         {"abc", "10.178.0.0/20"},
	"asia-south1":             {"abc", "10.160.0.0/20"},
	"asia-south2":             {"abc", "10.190.0.0/20"},
	"asia-southeast1":         {"abc", "10.148.0.0/20"},
	"asia-southeast2":         {"abc", "10.184.0.0/20"},
	"australia-southeast1":    {"abc", "10.152.0.0/20"},
	"australia-southeast2":    {"abc", "10.192.0.0/20"},
	"europe-central2":         {"abc", "10.186.0.0/20"},
	"europe-north1":           {"abc", "10.166.0.0/20"},
	"europe-north2":           {"abc", "10.226.0.0/20"},
	"europe-southwest1":       {"abc", "10.204.0.0/20"},
	"europe-west1":            {"bcd", "10.132.0.0/20"},
	"europe-west10":           {"abc", "10.214.0.0/20"},
	"europe-west12":           {"abc", "10.210.0.0/20"},
	"europe-west2":            {"abc", "10.154.0.0/20"},
	"europe-west3":            {"abc", "10.156.0.0/20"},
	"europe-west4":            {"abc", "10.164.0.0/20"},
	"europe-west6":            {"abc", "10.172.0.0/20"},
	"europe-west8":            {"abc", "10.198.0.0/20"},
	"europe-west9":            {"abc", "10.200.0.0/20"},
	"me-central1":             {"abc", "10.212.0.0/20"},
	"me-central2":             {"abc", "10.216.0.0/20"},
	"me-west1":                {"abc", "10.208.0.0/20"},
	"northamerica-northeast1": {"abc", "10.162.0.0/20"},
	"northamerica-northeast2": {"abc", "10.188.0.0/20"},
	"northamerica-south1":     {"abc", "10.224.0.0/20"},
	"southamerica-east1":      {"abc", "10.158.0.0/20"},
	"southamerica-west1":      {"abc", "10.194.0.0/20"},
	"us-central1":             {"abcf", "10.128.0.0/20"},
	"us-east1":                {"bcd", "10.142.0.0/20"},
	"us-east4":                {"abc", "10.150.0.0/20"},
	"us-east5":                {"abc", "10.202.0.0/20"},
	"us-east7":                {"abc", "10.196.0.0/20"},
	"us-south1":               {"abc", "10.206.0.0/20"},
	"us-west1":                {"abc", "10.138.0.0/20"},
	"us-west2":                {"abc", "10.168.0.0/20"},
	"us-west3":                {"abc", "10.180.0.0/20"},
	"us-west4":                {"abc", "10.182.0.0/20"},
	"us-west8":                {"abc", "10.220.0.0/20"},
}

var regionNames = slices.Sorted(maps.Keys(knownRegions))

var regions = resource.Kind{
	Collection: "regions",
	Only:       []string{"get", "list"},
	Catalog: &resource.Catalog{
		Names: func(*resource.Call, store.Key) []string { return regionNames },
		Get: func(_ *resource.Call, key store.Key) document.Object {
			if !isRegion(key.Name) {
				return nil
			}
			region := catalogEntry("region", key, document.Object{"description": key.Name, "status": "UP", "supportsPzs": false})
			for _, zone := range zonesOf(key.Name) {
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
		Names: func(*resource.Call, store.Key) []string { return scopeNames("zones") },
		Get: func(_ *resource.Call, key store.Key) document.Object {
			if !isZone(key.Name) {
				return nil
			}
			return catalogEntry("zone", key, document.Object{
				"description": key.Name, "status": "UP", "supportsPzs": false,
				"region": link(key.Beside("regions", regionOf(key))),
			})
		},
	},
}

func isRegion(name string) bool { return knownRegions[name].zoneLetters != "" }

func isZone(name string) bool { return slices.Contains(zonesOf(regionOfZone(name)), name) }

func regionOfZone(zone string) string { return zone[:max(strings.LastIndexByte(zone, '-'), 0)] }

func zonesOf(region string) []string {
	var names []string
	for _, letter := range knownRegions[region].zoneLetters {
		names = append(names, region+"-"+string(letter))
	}
	return names
}

// scopeNames returns the names of all "regions" or "zones".
func scopeNames(collection string) []string {
	if collection == "regions" {
		return regionNames
	}
	var names []string
	for _, region := range regionNames {
		names = append(names, zonesOf(region)...)
	}
	return names
}

// regionOf returns the region of a regional or zonal key of any service, or "".
func regionOf(key store.Key) string {
	if zone := key.Within("zones"); zone != "" {
		return regionOfZone(zone)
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
	if field, location := locationOf(key); field != "" && location != key && c.Find(location) == nil {
		return key, apierror.InvalidField(field, location.Name, "Unknown %s.", field)
	}
	return namedByID(c, key), nil
}
