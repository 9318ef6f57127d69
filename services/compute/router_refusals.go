package compute

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// A peer may name an interface that the router lacks, as on Google.
var routerRefusals = []*resource.Refusal{networkInOtherProject, {
	ID:       "compute.router.item-name-required",
	Summary:  "Each interface, BGP peer and NAT of a router must have a name.",
	Evidence: evidence.Described("RouterInterface.name", "RouterBgpPeer.name", "RouterNat.name"),
	Check:    require("interfaces[].name", "bgpPeers[].name", "nats[].name"),
}, {
	ID:       "compute.router.item-name-unique",
	Summary:  "Two interfaces, two BGP peers or two NATs of a router cannot have the same name.",
	Evidence: evidence.Inferred("the description of RouterNat.name, which speaks only of NATs"),
	Check:    resource.All(distinct("interfaces[].name"), distinct("bgpPeers[].name"), distinct("nats[].name")),
}, {
	ID:       "compute.router.range-format",
	Summary:  "An interface's range and an advertised range must be in CIDR format.",
	Evidence: evidence.Described("RouterInterface.ipRange", "RouterAdvertisedIpRange.range"),
	Check:    asAsked(validRanges("interfaces[].ipRange", "bgp.advertisedIpRanges[].range")),
}, {
	ID:       "compute.router.network-required",
	Summary:  "A router must name a network or a Network Connectivity Center gateway.",
	Evidence: evidence.Remembered(),
	When:     mutation.Not(mutation.Has("nccGateway")),
	Check:    require("network"),
}, {
	ID:       "compute.router.keepalive-range",
	Summary:  "The BGP keepalive interval must be from 20 to 60 seconds.",
	Evidence: evidence.Described("RouterBgp.keepaliveInterval"),
	Check:    zeroOrBetween("bgp.keepaliveInterval", 20, 60),
}, {
	ID:       "compute.router.advertising-needs-custom-mode",
	Summary:  "A router or a BGP peer can list groups and ranges to advertise only in the mode CUSTOM.",
	Evidence: evidence.Described("RouterBgp.advertisedGroups", "RouterBgp.advertisedIpRanges", "RouterBgpPeer.advertisedGroups"),
	Check:    asAsked(checkAdvertiseMode),
}, {
	ID:        "compute.router.network-immutable",
	Summary:   "A router's network cannot be changed.",
	Evidence:  evidence.Remembered(),
	Immutable: []string{"network"},
}, {
	ID:        "compute.router.encryption-immutable",
	Summary:   "Whether a router is for encrypted interconnects cannot be changed.",
	Evidence:  evidence.Remembered(),
	Immutable: []string{"encryptedInterconnectRouter"},
}, {
	ID:       "compute.router.item-name-format",
	Summary:  "The names of a router's interfaces, BGP peers, NATs and MD5 keys must follow RFC 1035.",
	Evidence: evidence.Described("RouterInterface.name", "RouterBgpPeer.name", "RouterNat.name", "RouterMd5AuthenticationKey.name"),
	Check:    namesFollowRFC1035("interfaces[].name", "bgpPeers[].name", "nats[].name", "md5AuthenticationKeys[].name"),
}, {
	ID:       "compute.router.asn-range",
	Summary:  "A router's ASN must be a private one, or 16550.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/5381"),
	Check: rejectItems("bgp", "asn", "Local ASN must be either in the RFC6996 private ASN ranges: "+
		"[64512..65534], [4200000000..4294967294]; or be the value of [16550].", func(bgp document.Object) bool {
		asn := int64(bgp.Int("asn"))
		isPrivate := (asn >= 64512 && asn <= 65534) || (asn >= 4200000000 && asn <= 4294967294)
		return asn != 0 && asn != partnerInterconnectASN && !isPrivate
	}),
}, {
	ID:       "compute.router.identifier-range",
	Summary:  "The range of BGP identifiers must be link-local and no smaller than a /30.",
	Evidence: evidence.Described("RouterBgp.identifierRange"),
	Check: rejectItems("bgp", "identifierRange", "Must be a range of at least /30 within 169.254.0.0/16.",
		func(bgp document.Object) bool {
			text := bgp.Text("identifierRange")
			return text != "" && !isRangeWithin(text, linkLocalIPv4, 30)
		}),
}, {
	ID:       "compute.router.interface-range",
	Summary:  "The range of a tunnel's interface must lie in 169.254.0.0/16, or be at least a /126 in fdff:1::/64.",
	Evidence: evidence.Described("RouterInterface.ipRange"),
	Check: rejectItems("interfaces[]", "ipRange", "Must be a range within 169.254.0.0/16, or at least a /126 within fdff:1::/64.",
		func(iface document.Object) bool {
			text := iface.Text("ipRange")
			isValid := text == "" || isRangeWithin(text, linkLocalIPv4, 32) || isRangeWithin(text, sessionIPv6, 126)
			return iface.Text("linkedVpnTunnel") != "" && !isValid
		}),
}, {
	ID:       "compute.router.interface-one-link",
	Summary:  "An interface can be linked to only one tunnel, attachment or subnetwork.",
	Evidence: evidence.Described("RouterInterface.linkedVpnTunnel"),
	Check: rejectItems("interfaces[]", "name", "An interface can have only one linked resource.", func(iface document.Object) bool {
		links := slices.Clone(routerInterfaceLinks)
		return len(slices.DeleteFunc(links, func(field string) bool { return iface.Text(field) == "" })) > 1
	}),
}, {
	ID:      "compute.router.link-region",
	Summary: "The tunnel, attachment or subnetwork of an interface must be in the router's region.",
	Evidence: evidence.Described("RouterInterface.linkedVpnTunnel", "RouterInterface.linkedInterconnectAttachment",
		"RouterInterface.subnetwork"),
	Check: linksInOwnRegion("interfaces[].linkedVpnTunnel", "interfaces[].linkedInterconnectAttachment", "interfaces[].subnetwork"),
}, {
	ID:       "compute.router.tunnel-linked-twice",
	Summary:  "Two interfaces of one IP version cannot be linked to the same tunnel.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/17380"),
	Since:    "2024-02-08",
	Check:    checkOneInterfacePerTunnel,
}, {
	ID:      "compute.router.bfd-range",
	Summary: "BFD's intervals must be from 1,000 to 30,000 ms, and its multiplier from 5 to 16.",
	Evidence: evidence.Described("RouterBgpPeerBfd.minReceiveInterval", "RouterBgpPeerBfd.minTransmitInterval",
		"RouterBgpPeerBfd.multiplier"),
	Check: resource.All(
		zeroOrBetween("bgpPeers[].bfd.minReceiveInterval", 1000, 30000),
		zeroOrBetween("bgpPeers[].bfd.minTransmitInterval", 1000, 30000),
		zeroOrBetween("bgpPeers[].bfd.multiplier", 5, 16),
	),
}, {
	ID:       "compute.router.unknown-route-policy",
	Summary:  "A BGP peer's import and export policies must exist in the router, and be of that type.",
	Evidence: evidence.Described("RouterBgpPeer.importPolicies", "RouterBgpPeer.exportPolicies"),
	Check: resource.All(peerPoliciesOfType("bgpPeers[].importPolicies[]", "ROUTE_POLICY_TYPE_IMPORT"),
		peerPoliciesOfType("bgpPeers[].exportPolicies[]", "ROUTE_POLICY_TYPE_EXPORT")),
}, {
	ID:       "compute.router.learned-range-format",
	Summary:  "A BGP peer's custom learned ranges must be in CIDR format.",
	Evidence: evidence.Described("RouterBgpPeerCustomLearnedIpRange.range"),
	Check:    validRanges("bgpPeers[].customLearnedIpRanges[].range"),
}, {
	ID:       "compute.router.key-name-unique",
	Summary:  "Two MD5 keys of a router cannot have the same name.",
	Evidence: evidence.Described("RouterMd5AuthenticationKey.name"),
	Check:    distinct("md5AuthenticationKeys[].name"),
}, {
	ID:       "compute.router.appliance-region",
	Summary:  "A router appliance must be in a zone of the router's region.",
	Evidence: evidence.Described("RouterBgpPeer.routerApplianceInstance"),
	Check:    linksInOwnRegion("bgpPeers[].routerApplianceInstance"),
}, routePolicyPrioritiesEqual, routePolicyPrefixInvalid}

var routerInterfaceLinks = []string{"linkedVpnTunnel", "linkedInterconnectAttachment", "subnetwork"}

// partnerInterconnectASN is Google's own, which a router must have for Partner Interconnect.
const partnerInterconnectASN = 16550

func checkOneInterfacePerTunnel(v *resource.View) error {
	if !v.Changed("interfaces") {
		return nil
	}
	type use struct {
		tunnel string
		isIPv6 bool
	}
	seen := map[use]bool{}
	for i, iface := range v.Doc.Objects("interfaces") {
		this := use{iface.Text("linkedVpnTunnel"), isIPv6Text(iface.Text("ipRange")) || iface.Text("ipVersion") == "IPV6"}
		if this.tunnel != "" && seen[this] {
			return apierror.InvalidField(document.Item("resource.interfaces", i)+".linkedVpnTunnel", this.tunnel,
				"Cannot link multiple interfaces with the same IP version to the same VPN tunnel.")
		}
		seen[this] = true
	}
	return nil
}

func peerPoliciesOfType(pattern, policyType string) resource.Check {
	return func(v *resource.View) error {
		for path, name := range textsAt(v.Doc, pattern) {
			isNew := !slices.Contains(v.Old.All(pattern), any(name))
			if isNew && v.Private.Object(routePolicies.path(name)).Text("type") != policyType {
				return apierror.InvalidField("resource."+path, name, "The router has no policy of this name with the type %s.", policyType)
			}
		}
		return nil
	}
}

func checkAdvertiseMode(v *resource.View) error {
	for _, path := range append(v.Doc.Expand("bgpPeers[]"), "bgp") {
		settings := v.Doc.Object(path)
		mode := settings.Text("advertiseMode")
		if mode != "CUSTOM" && hasItems(settings, "advertisedGroups", "advertisedIpRanges") {
			return apierror.InvalidField("resource."+path+".advertiseMode", mode,
				"Groups and ranges can be advertised only in the mode CUSTOM.")
		}
	}
	return nil
}
