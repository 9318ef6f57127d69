package compute

import (
	"net/netip"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

const subnetworkIPv6Bits = 64

// A subnetRange is a primary or secondary IPv4 range.
type subnetRange struct {
	netip.Prefix
	subnetwork store.Ref
}

var (
	ipv4Ranges = store.NewSummary(func(subnetwork *store.Record) []netip.Prefix { return rangesOf(subnetwork.Doc) })
	// ipv6Ranges are by field.
	ipv6Ranges = map[string]*store.Summary[[]netip.Prefix]{
		"internalIpv6Prefix": rangeIn("internalIpv6Prefix"),
		"externalIpv6Prefix": rangeIn("externalIpv6Prefix"),
	}
)

// rangeIn returns the summary that is the range in a field, or nil if the field has none.
func rangeIn(field string) *store.Summary[[]netip.Prefix] {
	return store.NewSummary(func(r *store.Record) []netip.Prefix { return cidr.Parse(r.Doc.Text(field)) })
}

// rangesIn returns the ranges of a network's subnetworks.
func rangesIn(c resource.Reader, network store.Key) []subnetRange {
	var ranges []subnetRange
	for subnetwork := range c.UserRefs(network, "subnetworks") {
		for _, prefix := range ipv4Ranges.Of(subnetwork) {
			ranges = append(ranges, subnetRange{prefix, subnetwork})
		}
	}
	return ranges
}

// rangesOf returns a subnetwork's primary and secondary IPv4 ranges.
func rangesOf(subnetwork document.Object) []netip.Prefix {
	prefixes := cidr.Parse(subnetwork.Text("ipCidrRange"))
	for _, secondary := range subnetwork.Objects("secondaryIpRanges") {
		prefixes = append(prefixes, cidr.Parse(secondary.Text("ipCidrRange"))...)
	}
	return prefixes
}

func firstOverlap(ranges []subnetRange, prefix netip.Prefix) (subnetRange, bool) {
	for _, r := range ranges {
		if r.Overlaps(prefix) {
			return r, true
		}
	}
	return subnetRange{}, false
}

// rangePaths returns the paths of a subnetwork's IPv4 ranges, with the primary one first.
func rangePaths(subnetwork document.Object) []string {
	paths := subnetwork.Expand("secondaryIpRanges[].ipCidrRange")
	if subnetwork.Text("stackType") != "IPV6_ONLY" {
		paths = slices.Insert(paths, 0, "ipCidrRange")
	}
	return paths
}

// validateSubnetworkRanges checks that each range is one that addresses can be allocated from.
func validateSubnetworkRanges(v *resource.View) error {
	for _, path := range rangePaths(v.Doc) {
		parent, _ := document.Split(path)
		holder, text := v.Doc.Object(parent), v.Doc.Text(path)
		prefix, err := netip.ParsePrefix(text)
		switch {
		case holder.Text("ipVersion") == "IPV6":
			return apierror.NotImplemented("secondary IPv6 ranges.")
		case text == "" && holder.Text("reservedInternalRange") != "":
			return apierror.NotImplemented("taking a range from reservedInternalRange, which is Network Connectivity's.")
		case text != "" && (err != nil || !prefix.Addr().Is4() || prefix != prefix.Masked()):
			return apierror.InvalidField("resource."+path, text, "Must be a valid IPv4 CIDR address range.")
		}
	}
	return nil
}

func expandRange(d *resource.Draft) error {
	text := d.Body.Text("ipCidrRange")
	wider, old := cidr.Parse(text), cidr.Parse(d.Old.Text("ipCidrRange"))
	contains := wider != nil && old != nil && cidr.Contains(wider[0], old[0])
	if !contains && d.Enforces(expansionMustContainRange) {
		return expansionMustContainRange.Raise(apierror.InvalidField("resource.ipCidrRange", text,
			"The new range must contain the old one."))
	}
	d.Doc["ipCidrRange"] = text
	return nil
}

func subnetworkHasIPv6(subnetwork document.Object) bool {
	return slices.Contains([]string{"IPV4_IPV6", "IPV6_ONLY"}, subnetwork.Text("stackType"))
}

func allocateSubnetworkIPv6(d *resource.Draft, doc document.Object) error {
	field := "externalIpv6Prefix"
	if doc.Text("ipv6AccessType") == "INTERNAL" {
		field = "internalIpv6Prefix"
	}
	if !subnetworkHasIPv6(doc) || doc.Text(field) != "" {
		return nil
	}
	holder, rangeField := d.Referenced("ipCollection", "publicDelegatedPrefixes"), "ipCidrRange"
	if holder == nil && field == "internalIpv6Prefix" {
		holder, rangeField = d.Referenced("network", "networks"), "internalIpv6Range"
		if holder != nil && !holder.Doc.Has(rangeField) {
			return nil // the network has no range to allocate from, which a refusal reports
		}
	}
	if holder == nil {
		doc[field] = spellIPv6Range(netip.MustParsePrefix("2600:1900:4" + d.Random().Hex(3) + ":" + d.Random().Hex(4) + "::/64"))
		return nil
	}
	var taken []netip.Prefix
	for other := range d.UserRefs(holder.Key, "subnetworks") {
		taken = append(taken, ipv6Ranges[field].Of(other)...)
	}
	for _, pool := range cidr.Parse(holder.Doc.Text(rangeField)) {
		free, ok := cidr.Allocate(pool, subnetworkIPv6Bits, taken)
		if ok {
			doc[field] = spellIPv6Range(free)
			return nil
		}
	}
	return apierror.Invalid("IPv6 space of '%s' is exhausted.", holder.Key.Path()).Because("ipSpaceExhausted")
}
