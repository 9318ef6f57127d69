package compute

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

// secondaryRangeRefusals come before the check for overlaps, which would otherwise hide them.
var secondaryRangeRefusals = []*resource.Refusal{{
	ID:       "compute.subnetwork.range-name-format",
	Summary:  "The name of a secondary range must follow RFC 1035.",
	Evidence: evidence.Described("SubnetworkSecondaryRange.rangeName"),
	Check:    namesFollowRFC1035("secondaryIpRanges[].rangeName"),
}, {
	ID:      "compute.subnetwork.secondary-range-modified",
	Summary: "The addresses of a secondary range cannot be changed; it must be removed first.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/2570",
		"https://github.com/hashicorp/terraform-provider-kubernetes/issues/565"),
	On: resource.OnUpdate,
	Check: func(v *resource.View) error {
		for i, secondary := range v.Doc.Objects("secondaryIpRanges") {
			old := secondaryRangeWith(v.Old, "rangeName", secondary)
			if old != nil && old["ipCidrRange"] != secondary["ipCidrRange"] {
				text := secondary.Text("ipCidrRange")
				return apierror.InvalidField(secondaryRangeField(i), text, "Existing secondary range cannot be modified: %s.", text)
			}
		}
		return nil
	},
}, {
	ID:       "compute.subnetwork.secondary-range-renamed",
	Summary:  "A secondary range cannot be renamed, since under its new name it conflicts with itself.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-network/issues/20"),
	On:       resource.OnUpdate,
	Check: func(v *resource.View) error {
		for i, secondary := range v.Doc.Objects("secondaryIpRanges") {
			old := secondaryRangeWith(v.Old, "ipCidrRange", secondary)
			if old != nil && old["rangeName"] != secondary["rangeName"] {
				text := secondary.Text("ipCidrRange")
				return apierror.InvalidField(secondaryRangeField(i), text,
					"Invalid IPCidrRange: %s conflicts with existing subnetwork '%s' in region '%s'.", text, v.Key.Name, regionOf(v.Key))
			}
		}
		return nil
	},
}, {
	ID:      "compute.subnetwork.secondary-ranges-added-and-removed",
	Summary: "One request cannot both add and remove secondary ranges.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/2570",
		"hashicorp/terraform-provider-google@2a9c86e17f"),
	On: resource.OnUpdate,
	Check: func(v *resource.View) error {
		added, removed := secondaryRangesOnlyIn(v.Doc, v.Old), secondaryRangesOnlyIn(v.Old, v.Doc)
		if added == nil || removed == nil {
			return nil
		}
		return apierror.InvalidField("resource.secondaryIpRanges", "",
			"Cannot add and remove secondary IP ranges in the same request. Added ranges: [%s]. Removed ranges: [%s].",
			strings.Join(added, ", "), strings.Join(removed, ", "))
	},
}, {
	ID:      "compute.subnetwork.secondary-range-in-use",
	Summary: "A secondary range cannot be removed while an instance has an alias range in it.",
	Evidence: evidence.Inferred("TestAccComputeSubnetwork_secondaryIpRangeInternalRangeInUse in hashicorp/terraform-provider-google, " +
		"which deletes the instance first"),
	On:    resource.OnUpdate,
	Check: checkRemovedRangesUnused,
}}

var subnetworkConflictRefusals = []*resource.Refusal{{
	ID:       "compute.subnetwork.overlaps-reserved-range",
	Summary:  "A subnetwork's range cannot overlap one that a global address reserves for peering.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/2308"),
	Check:    onNewSubnetRanges(checkNotReserved),
}, {
	ID:       "compute.subnetwork.contains-route",
	Summary:  "A subnetwork's range cannot contain the destination of a route, unless it allows overlapping routes.",
	Evidence: evidence.Described("Subnetwork.allowSubnetCidrRoutesOverlap"),
	When:     mutation.Not(mutation.Is("allowSubnetCidrRoutesOverlap", true)),
	Check:    onNewSubnetRanges(checkContainsNoRoute),
}}

func secondaryRangeField(index int) string {
	return document.Item("resource.secondaryIpRanges", index) + ".ipCidrRange"
}

// secondaryRangeWith returns the subnetwork's secondary range that agrees with another in a field, or nil.
func secondaryRangeWith(subnetwork document.Object, field string, other document.Object) document.Object {
	for _, secondary := range subnetwork.Objects("secondaryIpRanges") {
		if secondary.Text(field) == other.Text(field) {
			return secondary
		}
	}
	return nil
}

// secondaryRangesOnlyIn returns the secondary ranges of a subnetwork of which another has neither the name nor the addresses.
func secondaryRangesOnlyIn(subnetwork, other document.Object) []string {
	var ranges []string
	for _, secondary := range subnetwork.Objects("secondaryIpRanges") {
		if secondaryRangeWith(other, "rangeName", secondary) == nil && secondaryRangeWith(other, "ipCidrRange", secondary) == nil {
			ranges = append(ranges, secondary.Text("ipCidrRange"))
		}
	}
	return ranges
}

func checkRemovedRangesUnused(v *resource.View) error {
	removed := cidr.Parse(secondaryRangesOnlyIn(v.Old, v.Doc)...)
	if removed == nil {
		return nil
	}
	for _, instance := range v.Users(v.Key, "instances") {
		for _, alias := range interfaceAddresses(instance.Doc) {
			if slices.ContainsFunc(removed, alias.Overlaps) {
				return inUse(v.Key, instance.Key)
			}
		}
	}
	return nil
}

// onNewSubnetRanges returns a check of each range that a client adds or widens.
// It passes over the ranges that gcpsim picks, such as a cluster's, since Google would have picked others.
func onNewSubnetRanges(check func(v *resource.View, prefix netip.Prefix) error) resource.Check {
	return func(v *resource.View) error {
		if v.Target != v.Key {
			return nil
		}
		for _, prefix := range rangesOf(v.Doc) {
			if slices.Contains(rangesOf(v.Old), prefix) {
				continue
			}
			if err := check(v, prefix); err != nil {
				return err
			}
		}
		return nil
	}
}

// rangeReservedByClient is not valid, and so overlaps nothing, unless a client chose the address for peering.
var rangeReservedByClient = store.NewSummary(func(address *store.Record) netip.Prefix {
	if !address.Private.Bool(addressChosenByClient) {
		return netip.Prefix{}
	}
	return reservedPeeringRange(address.Doc)
})

func checkNotReserved(v *resource.View, prefix netip.Prefix) error {
	for address := range v.UserRefs(keyOf(v.Doc.Text("network")), "addresses") {
		reserved := rangeReservedByClient.Of(address)
		if reserved.Overlaps(prefix) {
			return apierror.Invalid("Invalid IPCidrRange: %s conflicts with reserved IP range '%s'.", prefix, reserved)
		}
	}
	return nil
}

var routeDestination = rangeIn("destRange")

func checkContainsNoRoute(v *resource.View, prefix netip.Prefix) error {
	for route := range v.UserRefs(keyOf(v.Doc.Text("network")), "routes") {
		destination := routeDestination.Of(route)
		if destination != nil && cidr.Contains(prefix, destination[0]) {
			return apierror.Invalid("Invalid IPCidrRange: %s conflicts with the route '%s' to %s.", prefix, route.Key.Name, destination[0])
		}
	}
	return nil
}
