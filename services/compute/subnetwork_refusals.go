package compute

import (
	"iter"
	"net/netip"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

const smallestSubnetworkBits = 29

// prohibitedRanges are those that no subnetwork may overlap.
var prohibitedRanges = cidr.Parse("0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/4", "199.36.153.4/30", "199.36.153.8/30")

var subnetworkRefusals = []*resource.Refusal{fingerprintRequired, networkInOtherProject, {
	ID:       "compute.subnetwork.network-required",
	Summary:  "A subnetwork must name its network.",
	Evidence: evidence.Inferred("the description of Subnetwork.network, which says that the client provides it"),
	Check:    require("network"),
}, {
	ID:       "compute.subnetwork.range-name-required",
	Summary:  "Each secondary range must have a name.",
	Evidence: evidence.Reported("https://github.com/kubernetes-sigs/cluster-api-provider-gcp/issues/1058"),
	Check:    require("secondaryIpRanges[].rangeName"),
}, {
	ID:       "compute.subnetwork.legacy-network",
	Summary:  "A legacy network cannot have subnetworks.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		network := v.Referenced("network", "networks")
		if network != nil && network.Doc.Has("IPv4Range") {
			return apierror.InvalidField("resource.network", v.Doc["network"],
				"A legacy network, which is one made without autoCreateSubnetworks, cannot have subnetworks.")
		}
		return nil
	},
}, {
	ID:       "compute.subnetwork.flow-sampling-range",
	Summary:  "The sampling rate of flow logs must be from 0 to 1.",
	Evidence: evidence.Described("SubnetworkLogConfig.flowSampling"),
	Check: func(v *resource.View) error {
		sampling, _ := v.Doc.Get("logConfig.flowSampling").(float64)
		if sampling < 0 || sampling > 1 {
			return apierror.InvalidField("resource.logConfig.flowSampling", sampling, "Must be between 0 and 1.")
		}
		return nil
	},
}, {
	ID:       "compute.subnetwork.flow-fields-need-custom-metadata",
	Summary:  "Flow logs take a list of metadata fields only with CUSTOM_METADATA.",
	Evidence: evidence.Described("SubnetworkLogConfig.metadataFields"),
	When:     mutation.And(mutation.Has("logConfig.metadataFields"), mutation.Not(mutation.Is("logConfig.metadata", "CUSTOM_METADATA"))),
	Check: func(v *resource.View) error {
		if v.Changed("logConfig.metadataFields") { // otherwise they are left over from that mode
			return apierror.InvalidField("resource.logConfig.metadataFields", "", "Can be specified only with CUSTOM_METADATA.")
		}
		return nil
	},
}, {
	ID:       "compute.subnetwork.one-active-proxy",
	Summary:  "A proxy-only subnetwork cannot be created as active where its network and region have an active one of that purpose.",
	Evidence: evidence.Documented("https://cloud.google.com/load-balancing/docs/proxy-only-subnets"),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		if otherActiveProxy(v) != nil {
			return apierror.InvalidField("resource.role", "ACTIVE",
				"There is already an active subnetwork with this purpose in the network and region.")
		}
		return nil
	},
}, {
	ID:       "compute.subnetwork.range-name-unique",
	Summary:  "Two secondary ranges of a subnetwork cannot have the same name.",
	Evidence: evidence.Described("SubnetworkSecondaryRange.rangeName"),
	Check:    distinct("secondaryIpRanges[].rangeName"),
}, {
	ID:      "compute.subnetwork.range-required",
	Summary: "Each secondary range, and any subnetwork that is not IPv6 only, must have an IPv4 range.",
	Evidence: evidence.Inferred("the descriptions of Subnetwork.ipCidrRange and SubnetworkSecondaryRange.ipCidrRange, " +
		"which ask the client to provide them"),
	Check: func(v *resource.View) error { return require(rangePaths(v.Doc)...)(v) },
}, {
	ID:       "compute.subnetwork.range-too-small",
	Summary:  "A subnetwork's range cannot be smaller than a /29.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		for path, prefix := range rangesByPath(v.Doc) {
			if prefix.Bits() > smallestSubnetworkBits {
				return apierror.InvalidField("resource."+path, v.Doc.Text(path),
					"The range is too small: the longest prefix is /%d.", smallestSubnetworkBits)
			}
		}
		return nil
	},
}, {
	ID:       "compute.subnetwork.range-prohibited",
	Summary:  "A subnetwork's range cannot overlap a reserved one, such as the loopback, link-local or multicast range.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		for path, prefix := range rangesByPath(v.Doc) {
			if slices.ContainsFunc(prohibitedRanges, prefix.Overlaps) {
				return apierror.InvalidField("resource."+path, v.Doc.Text(path), "The range overlaps one that is reserved.")
			}
		}
		return nil
	},
}, {
	ID:       "compute.subnetwork.ranges-overlap",
	Summary:  "A subnetwork's range cannot overlap another in its network or in an active peer.",
	Evidence: evidence.Inferred("the description of Subnetwork.ipCidrRange, which does not speak of peers"),
	Check:    checkSubnetworkOverlap,
}, {
	ID:       "compute.subnetwork.auto-mode-range",
	Summary:  "The primary range of a subnetwork that is added to an auto-mode network cannot overlap 10.128.0.0/9.",
	Evidence: evidence.Reported("https://github.com/cloudfoundry/bosh-google-cpi-release/issues/262"),
	Check:    checkAutoModeRange,
}, {
	ID:       "compute.subnetwork.ipv6-access-type-required",
	Summary:  "A subnetwork with IPv6 must have an IPv6 access type.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		if subnetworkHasIPv6(v.Doc) {
			return require("ipv6AccessType")(v)
		}
		return nil
	},
}, {
	ID:       "compute.subnetwork.ipv6-access-type-immutable",
	Summary:  "The IPv6 access type cannot be changed once a subnetwork has IPv6.",
	Evidence: evidence.Described("Subnetwork.ipv6AccessType"),
	On:       resource.OnUpdate,
	Check: func(v *resource.View) error {
		if subnetworkHasIPv6(v.Doc) && subnetworkHasIPv6(v.Old) && v.Changed("ipv6AccessType") {
			return apierror.InvalidField("resource.ipv6AccessType", v.Doc.Text("ipv6AccessType"), "The field cannot be modified.")
		}
		return nil
	},
}, {
	ID:       "compute.subnetwork.internal-ipv6-needs-ula",
	Summary:  "A subnetwork with internal IPv6 needs a network with enableUlaInternalIpv6, unless it has an IP collection.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		needsULA := subnetworkHasIPv6(v.Doc) && v.Doc.Text("ipv6AccessType") == "INTERNAL" && !v.Doc.Has("ipCollection")
		network := v.Referenced("network", "networks")
		if needsULA && network != nil && !network.Doc.Bool("enableUlaInternalIpv6") {
			return apierror.InvalidField("resource.ipv6AccessType", "INTERNAL", "The network must have enableUlaInternalIpv6 set.")
		}
		return nil
	},
}, {
	ID:        "compute.subnetwork.network-immutable",
	Summary:   "A subnetwork's network cannot be changed.",
	Evidence:  evidence.Reported("https://github.com/crossplane-contrib/provider-gcp/issues/8"),
	Immutable: []string{"network"},
}, {
	ID:        "compute.subnetwork.range-immutable",
	Summary:   "A patch cannot change a subnetwork's primary range; only expandIpCidrRange can.",
	Evidence:  evidence.Inferred("the description of Subnetwork.ipCidrRange, which does not say whether a change is refused or ignored"),
	Immutable: []string{"ipCidrRange"},
}, {
	ID:       "compute.subnetwork.auto-subnetwork-permanent",
	Summary:  "The subnetworks that an auto-mode network creates cannot be deleted on their own.",
	Evidence: evidence.Remembered(),
	On:       resource.OnDelete,
	Check:    checkAutoSubnetworkDelete,
}, expansionMustContainRange}

var expansionMustContainRange = &resource.Refusal{
	ID:       "compute.subnetwork.expansion-must-contain-range",
	Summary:  "An expanded range must contain the old one.",
	Evidence: evidence.Described("SubnetworksExpandIpCidrRangeRequest.ipCidrRange"),
}

// rangesByPath yields, in order, the IPv4 ranges that a subnetwork has, each with its path.
func rangesByPath(subnetwork document.Object) iter.Seq2[string, netip.Prefix] {
	return func(yield func(string, netip.Prefix) bool) {
		for _, path := range rangePaths(subnetwork) {
			prefix, err := netip.ParsePrefix(subnetwork.Text(path))
			if err == nil && !yield(path, prefix) {
				return
			}
		}
	}
}

func checkSubnetworkOverlap(v *resource.View) error {
	if v.Old == nil && v.Private.Bool(cameWithNetwork) {
		return nil // the ranges of auto mode never overlap, and checking them would slow down every new project
	}
	network := v.Referenced("network", "networks")
	if network == nil {
		return nil
	}
	networks := append([]store.Key{network.Key}, activePeers(v, network.Key, network.Doc)...)
	var earlier []netip.Prefix // of the subnetwork's own ranges
	for _, prefix := range rangesByPath(v.Doc) {
		other, found := otherSubnetworkWith(v, networks, prefix)
		if !found {
			other, found = v.Key, slices.ContainsFunc(earlier, prefix.Overlaps)
		}
		if found {
			return apierror.Invalid("Invalid IPCidrRange: %s conflicts with existing subnetwork '%s' in region '%s'.",
				prefix, other.Name, regionOf(other))
		}
		earlier = append(earlier, prefix)
	}
	return nil
}

// otherSubnetworkWith returns the first subnetwork of some networks, other than v's, that has any part of a range.
func otherSubnetworkWith(v *resource.View, networks []store.Key, prefix netip.Prefix) (store.Key, bool) {
	for _, network := range networks {
		for other := range v.UserRefs(network, "subnetworks") {
			if slices.ContainsFunc(ipv4Ranges.Of(other), prefix.Overlaps) && other.Key != v.Key {
				return other.Key, true
			}
		}
	}
	return store.Key{}, false
}

func inAutoModeNetwork(v *resource.View) bool {
	network := v.Referenced("network", "networks")
	return network != nil && network.Doc.Bool("autoCreateSubnetworks")
}

func checkAutoModeRange(v *resource.View) error {
	if v.Private.Bool(cameWithNetwork) || !inAutoModeNetwork(v) {
		return nil
	}
	for path, prefix := range rangesByPath(v.Doc) {
		if path == "ipCidrRange" && prefix.Overlaps(autoModeRange) {
			return apierror.InvalidField("resource.ipCidrRange", prefix.String(),
				"Extended subnetworks in auto subnet mode networks cannot overlap with %s.", autoModeRange)
		}
	}
	return nil
}

// checkAutoSubnetworkDelete lets the network delete its own subnetworks. One that is in use gets the in-use error instead.
func checkAutoSubnetworkDelete(v *resource.View) error {
	isAuto := v.Private.Bool(cameWithNetwork) && inAutoModeNetwork(v)
	if v.Target == v.Key && isAuto && v.CheckUnused(v.Key) == nil {
		return apierror.Invalid("Invalid resource usage: 'Cannot delete auto subnetwork from an auto subnet mode network.'.").
			Because("invalidResourceUsage")
	}
	return nil
}
