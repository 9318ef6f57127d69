package compute

import (
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

var routeRefusals = []*resource.Refusal{networkInOtherProject, {
	ID:       "compute.route.network-required",
	Summary:  "A route must name a network.",
	Evidence: evidence.Remembered(),
	Check:    require("network"),
}, {
	ID:       "compute.route.destination-required",
	Summary:  "A route must have a destination range.",
	Evidence: evidence.Described("Route.destRange"),
	Check:    require("destRange"),
}, {
	ID:       "compute.route.address-format",
	Summary:  "A route's destination and next-hop address must be valid IPv4 or IPv6.",
	Evidence: evidence.Described("Route.destRange", "Route.nextHopIp"),
	Check:    asAsked(validRanges("destRange", "nextHopIp")),
}, {
	ID:       "compute.route.priority-range",
	Summary:  "A route's priority must be from 0 to 65535.",
	Evidence: evidence.Described("Route.priority"),
	Check:    between("priority", 0, 65535),
}, {
	ID:       "compute.route.one-next-hop",
	Summary:  "A route must have exactly one next hop.",
	Evidence: evidence.Remembered(),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		fields := []string{"nextHopGateway", "nextHopInstance", "nextHopIp", "nextHopVpnTunnel", "nextHopIlb"}
		hops := slices.DeleteFunc(fields, func(field string) bool { return v.Asked.Text(field) == "" })
		if len(hops) != 1 {
			return apierror.Invalid("A route must have exactly one next hop.")
		}
		return nil
	},
}, {
	ID:       "compute.route.internet-gateway-only",
	Summary:  "The only gateway that a route can name is the default internet gateway.",
	Evidence: evidence.Described("Route.nextHopGateway"),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		gateway := v.Asked.Text("nextHopGateway")
		if gateway != "" && path.Base(gateway) != internetGateway {
			return notFound(globalKey(v.Key, "gateways", path.Base(gateway)))
		}
		return nil
	},
}, {
	ID:      "compute.route.hides-subnetwork",
	Summary: "A route's destination cannot lie within a subnetwork's range, unless that subnetwork allows overlapping routes.",
	Evidence: evidence.Reported("https://github.com/rimusz/gke-haproxy-lb/issues/4",
		"the API's description of Subnetwork.allowSubnetCidrRoutesOverlap"),
	On:    resource.OnCreate,
	Check: checkRouteDestination,
}, {
	ID:       "compute.route.next-hop-outside-network",
	Summary:  "A route's next-hop IPv4 address must lie in a range that its network already has.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/5945"),
	On:       resource.OnCreate,
	Check:    checkNextHopInNetwork,
}, {
	ID:       "compute.route.next-hop-not-internal",
	Summary:  "A forwarding rule that is a route's next hop must have the scheme INTERNAL.",
	Evidence: evidence.Described("Route.nextHopIlb"),
	On:       resource.OnCreate,
	Check: rejectLinksTo("The forwarding rule must have the load balancing scheme INTERNAL.",
		func(rule document.Object) bool { return rule.Text("loadBalancingScheme") != "INTERNAL" }, "nextHopIlb"),
}, {
	ID:       "compute.route.tag-format",
	Summary:  "A route's tags must follow RFC 1035.",
	Evidence: evidence.Inferred("the description of Tags.items, which is of an instance's tags"),
	Check:    namesFollowRFC1035("tags[]"),
}}

func checkNextHopInNetwork(v *resource.View) error {
	hop, err := netip.ParseAddr(v.Asked.Text("nextHopIp"))
	network := v.Referenced("network", "networks")
	if err != nil || !hop.Is4() || network == nil || network.Doc.Has("IPv4Range") {
		return nil
	}
	var spaces []string
	for _, r := range rangesIn(v, network.Key) {
		if r.Contains(hop) {
			return nil
		}
		spaces = append(spaces, r.String())
	}
	return apierror.InvalidField("resource.nextHopIp", hop, "%s must lie within the address spaces of (%s).", hop, strings.Join(spaces, ", "))
}

func checkRouteDestination(v *resource.View) error {
	destination := cidr.Parse(v.Doc.Text("destRange"))
	if destination == nil {
		return nil
	}
	for _, r := range rangesIn(v, keyOf(v.Doc.Text("network"))) {
		if cidr.Contains(r.Prefix, destination[0]) && !v.Find(r.subnetwork.Key).Doc.Bool("allowSubnetCidrRoutesOverlap") {
			return apierror.InvalidField("resource.destRange", v.Doc["destRange"],
				"%s hides the address space of the network (%s).", destination[0], r.Prefix)
		}
	}
	return nil
}
