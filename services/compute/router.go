package compute

import (
	"net/netip"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

// The ranges that the two ends of a BGP session take their addresses from.
var (
	linkLocalIPv4 = netip.MustParsePrefix("169.254.0.0/16")
	sessionIPv6   = netip.MustParsePrefix("fdff:1::/64")
)

var routers = resource.Kind{
	Collection: "routers",
	Methods: map[string]resource.Handler{
		"getRouterStatus":   getRouterStatus,
		"getRoutePolicy":    routePolicies.get,
		"listRoutePolicies": routePolicies.list,
		"updateRoutePolicy": resource.Edit(routePolicies.update),
		"patchRoutePolicy":  resource.Edit(routePolicies.patch),
		"deleteRoutePolicy": resource.Edit(routePolicies.remove),
		"getNamedSet":       namedSets.get,
		"listNamedSets":     namedSets.list,
		"updateNamedSet":    resource.Edit(namedSets.update),
		"patchNamedSet":     resource.Edit(namedSets.patch),
		"deleteNamedSet":    resource.Edit(namedSets.remove),
	},
	References: slices.Concat(natReferences, []resource.Reference{
		resource.Ref("network", "networks"),
		resource.Ref("interfaces[].subnetwork", "subnetworks"),
		// These are weak, since a tunnel or an attachment refers to its router too.
		{Path: "interfaces[].linkedVpnTunnel", To: []string{"vpnTunnels"}, Weak: true},
		{Path: "interfaces[].linkedInterconnectAttachment", To: []string{"interconnectAttachments"}, Weak: true},
		{Path: "bgpPeers[].routerApplianceInstance", To: []string{"instances"}, Weak: true},
	}),
	Mutations: slices.Concat([]mutation.Mutation{{
		ID:       "compute.router.defaults",
		Summary:  "A router is not for encrypted interconnects unless it says so.",
		Evidence: evidence.RecordedIn("computerouter"),
		Rule:     mutation.Default("encryptedInterconnectRouter", false),
	}, {
		ID:      "compute.router.bgp-defaults",
		Summary: "BGP sends a keepalive every 20 seconds, and a peer is enabled, with BFD off.",
		Evidence: evidence.Described("RouterBgp.keepaliveInterval", "RouterBgpPeer.enable", "RouterBgpPeerBfd.sessionInitializationMode",
			"RouterBgpPeerBfd.minReceiveInterval", "RouterBgpPeerBfd.minTransmitInterval", "RouterBgpPeerBfd.multiplier"),
		Rule: mutation.Defaults(`{
			"bgp?": {"keepaliveInterval": 20},
			"bgpPeers[]": {"enable": "TRUE", "bfd": {
				"sessionInitializationMode": "DISABLED", "minReceiveInterval": 1000, "minTransmitInterval": 1000, "multiplier": 5
			}}
		}`),
	}, {
		ID:       "compute.router.advertise-mode",
		Summary:  "A router with BGP advertises in the mode DEFAULT unless it says otherwise.",
		Evidence: evidence.Inferred("the default of google_compute_router.bgp.advertise_mode"),
		Rule:     mutation.Default("bgp.advertiseMode", "DEFAULT"),
	}, {
		ID:       "compute.router.interface-range-assigned",
		Summary:  "An interface without a range gets its attachment's, its subnetwork's, or for a tunnel a free one.",
		Evidence: evidence.Inferred("google_compute_router_interface.ip_range is optional and computed"),
		Rule:     mutation.Custom(mutation.KindDefault, assignInterfaceRanges, "interfaces[].ipRange"),
	}, {
		ID:       "compute.router.interface-ip-version",
		Summary:  "An interface gains the IP version of its range.",
		Evidence: evidence.RecordedIn("computerouterinterface"),
		Rule: mutation.Default("interfaces[].ipVersion", mutation.From(func(_ *resource.Draft, iface document.Object) any {
			if isIPv6Text(iface.Text("ipRange")) {
				return "IPV6"
			}
			return "IPV4"
		})),
	}, {
		ID:      "compute.router.peer-addresses",
		Summary: "A BGP peer without addresses gets those of its interface's range, and exchanges routes of that IP version.",
		Evidence: evidence.Inferred("the description of RouterBgpPeer.enableIpv4",
			"the addresses of google_compute_router_peer are optional and computed"),
		Rule: mutation.Custom(mutation.KindDefault, assignPeerAddresses,
			"bgpPeers[].ipAddress", "bgpPeers[].peerIpAddress", "bgpPeers[].enableIpv4", "bgpPeers[].enableIpv6"),
	}, {
		ID:       "compute.router.next-hop-lengthened",
		Summary:  "A BGP peer's IPv6 next hops come back without leading zeros, and with every group.",
		Evidence: evidence.Inferred("ipv6RepresentationDiffSuppress in hashicorp/terraform-provider-google"),
		Rule:     respellTexts(spellEveryIPv6Group, "bgpPeers[].ipv6NexthopAddress", "bgpPeers[].peerIpv6NexthopAddress"),
	}}, natMutations),
	Refusals: slices.Concat(routerRefusals, natRefusals),
	Doubts:   slices.Concat(routerDoubts, natDoubts),
	Complete: completeNATs,
}

func assignInterfaceRanges(d *resource.Draft, router document.Object) error {
	var taken []netip.Prefix
	for _, iface := range router.Objects("interfaces") {
		taken = append(taken, cidr.Parse(iface.Text("ipRange"))...)
	}
	for _, iface := range router.Objects("interfaces") {
		if iface.Text("ipRange") != "" {
			continue
		}
		pool, bits, attached := linkLocalIPv4, 30, "cloudRouterIpAddress"
		if iface.Text("ipVersion") == "IPV6" {
			pool, bits, attached = sessionIPv6, 126, "cloudRouterIpv6Address"
		}
		attachment := d.Find(keyOf(iface.Text("linkedInterconnectAttachment")))
		subnetwork := d.Find(keyOf(iface.Text("subnetwork")))
		switch {
		case attachment != nil:
			iface.Set("ipRange", attachment.Doc[attached])
		case subnetwork != nil:
			address, err := netip.ParseAddr(iface.Text("privateIpAddress"))
			if err == nil {
				iface["ipRange"] = netip.PrefixFrom(address, poolOf(subnetwork, false).prefix.Bits()).String()
			}
		case iface.Text("linkedVpnTunnel") != "":
			free, ok := cidr.Allocate(pool, bits, taken)
			if ok {
				iface["ipRange"] = hostOf(free, 1)
				taken = append(taken, free)
			}
		}
	}
	return nil
}

func assignPeerAddresses(_ *resource.Draft, router document.Object) error {
	for _, peer := range router.Objects("bgpPeers") {
		iface := itemNamed(router.Objects("interfaces"), peer.Text("interfaceName"))
		own, err := netip.ParsePrefix(iface.Text("ipRange"))
		if err != nil {
			continue
		}
		other := cidr.Nth(own.Masked(), 1)
		if other == own.Addr() {
			other = other.Next()
		}
		assigned := document.Object{
			"ipAddress": own.Addr().String(), "peerIpAddress": other.String(),
			"enableIpv4": other.Is4(), "enableIpv6": other.Is6(),
		}
		for field, value := range assigned {
			if peer[field] == nil || peer[field] == "" {
				peer[field] = value
			}
		}
	}
	return nil
}
