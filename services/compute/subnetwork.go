package compute

import (
	"net/netip"

	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/cidr"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/mutation"
	"github.com/gcpsim/gcpsim/internal/resource"
)

var subnetworks = resource.Kind{
	Collection: "subnetworks",
	Methods: map[string]resource.Handler{
		"setPrivateIpGoogleAccess": setFields("privateIpGoogleAccess"),
		"expandIpCidrRange":        resource.Edit(expandRange),
	},
	Immutable:  []string{"network", "ipCidrRange"},
	References: []resource.Reference{resource.Ref("network", "networks")},
	Validate:   validateSubnetwork,
	Mutations: []mutation.Mutation{{
		ID:       "compute.subnetwork.defaults",
		Summary:  "A subnetwork is private, IPv4 only and without private Google access unless it says otherwise.",
		Evidence: mutation.Recorded(mutation.Recording("gcloud-computesubnets")),
		Rule: mutation.Defaults(`{
			"purpose": "PRIVATE", "stackType": "IPV4_ONLY",
			"privateIpGoogleAccess": false, "privateIpv6GoogleAccess": "DISABLE_GOOGLE_ACCESS"
		}`),
	}},
	Complete: func(d *resource.Draft) error {
		if primary, err := netip.ParsePrefix(d.Doc.Text("ipCidrRange")); err == nil {
			d.Doc["gatewayAddress"] = cidr.Nth(primary, 1).String()
		}
		return nil
	},
}

func validateSubnetwork(d *resource.Draft) error {
	if err := requireFingerprint(d); err != nil {
		return err
	}
	network := d.Referenced("network", "networks")
	if network == nil {
		return apierror.Required("resource.network")
	}
	if d.Doc.Text("ipCidrRange") == "" && d.Doc.Text("stackType") != "IPV6_ONLY" {
		return apierror.Required("resource.ipCidrRange")
	}

	owners := map[netip.Prefix]string{}
	for _, other := range d.Users(network.Key, "subnetworks") {
		if other.Key != d.Key {
			for _, prefix := range rangesOf(other.Doc) {
				owners[prefix] = other.Key.Name + "' in region '" + regionOf(other.Key)
			}
		}
	}
	for _, path := range append(d.Doc.Expand("secondaryIpRanges[].ipCidrRange"), "ipCidrRange") {
		text := d.Doc.Text(path)
		if text == "" {
			continue
		}
		prefix, err := netip.ParsePrefix(text)
		if err != nil || !prefix.Addr().Is4() || prefix != prefix.Masked() {
			return apierror.InvalidField("resource."+path, text, "Must be a valid IPv4 CIDR address range.")
		}
		for taken, owner := range owners {
			if taken.Overlaps(prefix) {
				return apierror.Invalid("Invalid IPCidrRange: %s conflicts with existing subnetwork '%s'.", text, owner)
			}
		}
		owners[prefix] = d.Key.Name + "' in region '" + regionOf(d.Key)
	}
	return nil
}

// rangesOf returns a subnetwork's primary and secondary IPv4 ranges.
func rangesOf(subnetwork document.Object) []netip.Prefix {
	prefixes := cidr.Parse(subnetwork.Text("ipCidrRange"))
	for _, secondary := range subnetwork.Objects("secondaryIpRanges") {
		prefixes = append(prefixes, cidr.Parse(secondary.Text("ipCidrRange"))...)
	}
	return prefixes
}

func expandRange(d *resource.Draft) error {
	text := d.Body.Text("ipCidrRange")
	wider, old := cidr.Parse(text), cidr.Parse(d.Old.Text("ipCidrRange"))
	if wider == nil || old == nil || !cidr.Contains(wider[0], old[0]) {
		return apierror.InvalidField("resource.ipCidrRange", text, "The new range must contain the old one.")
	}
	d.Doc["ipCidrRange"] = text
	return nil
}
