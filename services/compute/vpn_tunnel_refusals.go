package compute

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

var vpnTunnelRefusals = []*resource.Refusal{{
	ID:       "compute.vpnTunnel.secret-required",
	Summary:  "A tunnel must have a shared secret.",
	Evidence: evidence.Remembered(),
	Check:    require("sharedSecret"),
}, {
	ID:       "compute.vpnTunnel.ike-version",
	Summary:  "A tunnel's IKE version must be 1 or 2.",
	Evidence: evidence.Described("VpnTunnel.ikeVersion"),
	Check:    between("ikeVersion", 1, 2),
}, {
	ID:       "compute.vpnTunnel.address-format",
	Summary:  "A tunnel's peer must be an IP address, and its traffic selectors must be in CIDR format.",
	Evidence: evidence.Described("VpnTunnel.peerIp", "VpnTunnel.localTrafficSelector"),
	Check:    asAsked(validRanges("peerIp", "localTrafficSelector[]", "remoteTrafficSelector[]")),
}, {
	ID:       "compute.vpnTunnel.classic-ipv6-selector",
	Summary:  "The traffic selectors of a classic tunnel must be IPv4 ranges.",
	Evidence: evidence.Described("VpnTunnel.localTrafficSelector", "VpnTunnel.remoteTrafficSelector"),
	When:     mutation.Has("targetVpnGateway"),
	Check: atEachPlace([]string{"localTrafficSelector[]", "remoteTrafficSelector[]"}, func(pattern string) resource.Check {
		return rejectTexts(pattern, isIPv6Text, "Only IPv4 is supported for Classic VPN tunnels.")
	}),
}, {
	ID:       "compute.vpnTunnel.one-gateway",
	Summary:  "A tunnel must name either a Classic or an HA VPN gateway, and not both.",
	Evidence: evidence.Described("VpnTunnel.targetVpnGateway", "VpnTunnel.vpnGateway"),
	Check: func(v *resource.View) error {
		if (v.Doc.Text("targetVpnGateway") == "") == (v.Doc.Text("vpnGateway") == "") {
			return apierror.Invalid("Exactly one of 'targetVpnGateway' or 'vpnGateway' must be specified.")
		}
		return nil
	},
}, {
	ID:       "compute.vpnTunnel.one-peer-gateway",
	Summary:  "A tunnel cannot name both an external and a Google Cloud peer gateway.",
	Evidence: evidence.Described("VpnTunnel.peerExternalGateway"),
	When:     mutation.And(mutation.Has("peerExternalGateway"), mutation.Has("peerGcpGateway")),
	Check:    resource.Reject(apierror.Invalid("Only one of 'peerExternalGateway' or 'peerGcpGateway' can be specified.")),
}, {
	ID:       "compute.vpnTunnel.router-required",
	Summary:  "An HA VPN tunnel must name a router.",
	Evidence: evidence.Documented("https://cloud.google.com/vpn/docs/concepts/choosing-networks-routing"),
	When:     mutation.Has("vpnGateway"),
	Check:    require("router"),
}, {
	ID:       "compute.vpnTunnel.unknown-peer-interface",
	Summary:  "A tunnel to an external gateway must name an interface that the gateway has.",
	Evidence: evidence.Inferred("the description of VpnTunnel.peerExternalGatewayInterface"),
	Check: func(v *resource.View) error {
		if v.Doc.Text("peerExternalGateway") != "" && tunnelPeerInterface(v) == nil {
			return apierror.InvalidField("resource.peerExternalGatewayInterface", v.Doc.Int("peerExternalGatewayInterface"),
				"The gateway has no interface with this id.")
		}
		return nil
	},
}, {
	ID:       "compute.vpnTunnel.peer-required",
	Summary:  "A tunnel must name a peer gateway or a peer IP address.",
	Evidence: evidence.Remembered(),
	When:     mutation.Not(mutation.Or(mutation.Has("peerExternalGateway"), mutation.Has("peerGcpGateway"))),
	Check:    require("peerIp"),
}, {
	ID:       "compute.vpnTunnel.gateway-interface-range",
	Summary:  "A tunnel's gateway interface must be 0 or 1.",
	Evidence: evidence.Described("VpnTunnel.vpnGatewayInterface"),
	Check:    between("vpnGatewayInterface", 0, 1),
}, {
	ID:       "compute.vpnTunnel.duplicate",
	Summary:  "Two tunnels cannot join the same interfaces of an HA VPN gateway and an external gateway.",
	Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/16619, of which only the title was read"),
	On:       resource.OnCreate,
	When:     mutation.Has("peerExternalGateway"),
	Check:    checkTunnelEndsUnique,
}, {
	ID:       "compute.vpnTunnel.selectors-overlap",
	Summary:  "A classic tunnel's local traffic selectors must be disjoint, and so must its remote ones.",
	Evidence: evidence.Described("VpnTunnel.localTrafficSelector", "VpnTunnel.remoteTrafficSelector"),
	On:       resource.OnCreate,
	When:     mutation.Has("targetVpnGateway"),
	Check: func(v *resource.View) error {
		for _, field := range []string{"localTrafficSelector", "remoteTrafficSelector"} {
			ranges := cidr.Parse(v.Doc.Texts(field)...)
			for i, prefix := range ranges {
				if slices.ContainsFunc(ranges[:i], prefix.Overlaps) {
					return apierror.InvalidField(document.Item("resource."+field, i), prefix, "The ranges must be disjoint.")
				}
			}
		}
		return nil
	},
}}

func checkTunnelEndsUnique(v *resource.View) error {
	const near, far = "vpnGatewayInterface", "peerExternalGatewayInterface"
	for _, other := range v.Users(keyOf(v.Doc.Text("peerExternalGateway")), "vpnTunnels") {
		if other.Doc["vpnGateway"] == v.Doc["vpnGateway"] && other.Doc.Int(near) == v.Doc.Int(near) && other.Doc.Int(far) == v.Doc.Int(far) {
			return apierror.InvalidField("resource."+far, v.Doc.Int(far),
				"A tunnel with same peer external VPN gateway interface already exists: '%s'.", other.Key.Path())
		}
	}
	return nil
}

var vpnTunnelDoubts = []resource.Doubt{
	classicOnlyTunnelField("peerIp"), classicOnlyTunnelField("localTrafficSelector"), classicOnlyTunnelField("remoteTrafficSelector"),
}

func classicOnlyTunnelField(field string) resource.Doubt {
	return resource.Doubt{
		Field: field,
		If: func(v *resource.View) (bool, error) {
			return v.Old == nil && v.Asked.Text("vpnGateway") != "" && !document.IsZero(v.Asked[field]), nil
		},
		Why: "The API's description says that only a classic tunnel sets this, and not whether Google refuses or replaces it in HA VPN.",
	}
}
