package compute

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const defaultBGPPriority = 100

// A bgpSpeaker is one end of a BGP session: a router, and its settings for the other end.
type bgpSpeaker struct {
	router *store.Record
	peer   document.Object
}

// getRouterStatus reports a session as up only if its other end is a router here too.
func getRouterStatus(c *resource.Call) (document.Object, error) {
	router, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	status := document.Object{}
	status.Mask(router.Doc, []string{"network", "nccGateway"})
	for _, peer := range router.Doc.Objects("bgpPeers") {
		status.Append("bgpPeerStatus", bgpSpeaker{router, peer}.status(c))
	}
	for _, nat := range router.Doc.Objects("nats") {
		status.Append("natStatus", natStatus(c, nat))
	}
	network := keyOf(router.Doc.Text("network"))
	sharing := slices.DeleteFunc(c.Users(network, "routers"), func(other *store.Record) bool {
		return !routesReach(c, network, other.Key, router.Key)
	})
	status.Set("bestRoutes", bestRoutes(c, sharing...))
	status.Set("bestRoutesForRouter", bestRoutes(c, router))
	answer := c.NewAnswer()
	answer["result"] = status
	return answer, nil
}

// routesReach reports whether a network's dynamic routing spans the regions of two resources.
func routesReach(c *resource.Call, network, from, to store.Key) bool {
	found := c.Find(network)
	return regionOf(from) == regionOf(to) || found != nil && found.Doc.Text("routingConfig.routingMode") == "GLOBAL"
}

// bestRoutes returns, of the routes that some routers learn, those of the lowest priority for each range.
func bestRoutes(c *resource.Call, routers ...*store.Record) []document.Object {
	var learned []document.Object
	lowest := map[string]int{}
	for _, router := range routers {
		for _, peer := range router.Doc.Objects("bgpPeers") {
			learned = append(learned, bgpSpeaker{router, peer}.learnedRoutes(c)...)
		}
	}
	for _, route := range learned {
		priority, seen := lowest[route.Text("destRange")]
		if !seen || route.Int("priority") < priority {
			lowest[route.Text("destRange")] = route.Int("priority")
		}
	}
	return slices.DeleteFunc(learned, func(route document.Object) bool { return route.Int("priority") > lowest[route.Text("destRange")] })
}

func (s bgpSpeaker) status(c *resource.Call) document.Object {
	session := document.Object{
		"status": "DOWN", "state": "Idle", "numLearnedRoutes": len(s.learnedRoutes(c)),
		"md5AuthEnabled": s.peer.Text("md5AuthenticationKeyName") != "",
	}
	_, up := s.otherEnd(c)
	if up {
		session["status"], session["state"] = "UP", "Established"
	}
	session.Mask(s.peer, []string{"name", "ipAddress", "peerIpAddress", "enableIpv4", "enableIpv6", "routerApplianceInstance"})
	tunnel := s.tunnel()
	if tunnel != "" {
		session["linkedVpnTunnel"] = tunnel
	}
	return session
}

func (s bgpSpeaker) tunnel() string {
	return itemNamed(s.router.Doc.Objects("interfaces"), s.peer.Text("interfaceName")).Text("linkedVpnTunnel")
}

// expects reports whether s is enabled, and set up for the address and the ASN that other has.
func (s bgpSpeaker) expects(other bgpSpeaker) bool {
	return s.peer.Text("enable") != "FALSE" && s.peer.Text("peerIpAddress") == other.peer.Text("ipAddress") &&
		s.peer.Int("peerAsn") == other.router.Doc.Int("bgp.asn")
}

// otherEnd returns the speaker across the tunnel, if the two expect each other.
func (s bgpSpeaker) otherEnd(c *resource.Call) (bgpSpeaker, bool) {
	var back, router *store.Record
	tunnel := c.Find(keyOf(s.tunnel()))
	if tunnel != nil {
		back = answeringTunnel(c, tunnel.Doc)
	}
	if back != nil {
		router = c.Find(keyOf(back.Doc.Text("router")))
	}
	if router == nil {
		return bgpSpeaker{}, false
	}
	for _, peer := range router.Doc.Objects("bgpPeers") {
		other := bgpSpeaker{router, peer}
		if other.tunnel() == link(back.Key) && s.expects(other) && other.expects(s) {
			return other, true
		}
	}
	return bgpSpeaker{}, false
}

// advertised returns the ranges that s offers. A peer's custom list replaces its router's.
func (s bgpSpeaker) advertised(c *resource.Call) (ranges []string) {
	settings := s.router.Doc.Object("bgp")
	if s.peer.Text("advertiseMode") == "CUSTOM" {
		settings = s.peer
	}
	if settings.Text("advertiseMode") != "CUSTOM" || slices.Contains(settings.Texts("advertisedGroups"), "ALL_SUBNETS") {
		network := keyOf(s.router.Doc.Text("network"))
		for _, r := range rangesIn(c, network) {
			if routesReach(c, network, r.subnetwork.Key, s.router.Key) {
				ranges = append(ranges, r.String())
			}
		}
	}
	for _, custom := range settings.Objects("advertisedIpRanges") {
		ranges = append(ranges, custom.Text("range"))
	}
	return ranges
}

// learnedRoutes applies no route policy, and adds no cost for a range in another region.
func (s bgpSpeaker) learnedRoutes(c *resource.Call) (routes []document.Object) {
	other, up := s.otherEnd(c)
	if !up {
		return nil
	}
	for _, destination := range other.advertised(c) {
		routes = append(routes, document.Object{
			"kind": "compute#route", "routeType": "BGP", "routeStatus": "ACTIVE", "network": s.router.Doc["network"],
			"destRange": destination, "priority": cmp.Or(other.peer["advertisedRoutePriority"], any(defaultBGPPriority)),
			"nextHopIp": s.peer["peerIpAddress"], "nextHopVpnTunnel": s.tunnel(),
		}.Clone())
	}
	return routes
}
