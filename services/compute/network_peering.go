package compute

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

func addPeering(d *resource.Draft) error {
	peering := d.Body.Object("networkPeering").WithoutNulls()
	if len(peering) == 0 { // the older form of the request
		peering = document.Object{"name": d.Body.Text("name"), "network": d.Body.Text("peerNetwork")}
	}
	name := peering.Text("name")
	if !naming.IsDNSLabel(name) {
		return errBadName("networkPeering.name", name)
	}
	if _, err := findPeering(d.Doc, name); err == nil {
		return apierror.Invalid("There is already a peering %s on the network. Select a different name.", name)
	}
	d.Doc.Append("peerings", peering)
	d.Private.Set(document.Child("peeredAt", name), timestamp(d.Now()))
	return nil
}

func updatePeering(d *resource.Draft) error {
	patch := d.Body.Object("networkPeering").WithoutNulls()
	path, err := findPeering(d.Doc, patch.Text("name"))
	if err != nil {
		return err
	}
	peering := d.Doc.Object(path)
	peer, _ := resolve(d.Request, d.Key, patch.Text("network"), []string{"networks"})
	if peer == keyOf(peering.Text("network")) {
		delete(patch, "network") // only the stored spelling may name a peer that has been deleted
	}
	peering.Merge(patch)
	return nil
}

var peerNetworkKept = mutation.Mutation{
	ID:       "compute.network.peer-network-kept",
	Summary:  "An update of a peering ignores another peer network.",
	Evidence: evidence.Inferred("the description of networks.updatePeering, which does not say whether a change is refused or ignored"),
	Phase:    mutation.Update,
	When:     isCall("updatePeering"),
	Rule: mutation.Override("peerings[].network", mutation.From(func(d *resource.Draft, peering document.Object) any {
		return itemNamed(d.Old.Objects("peerings"), peering.Text("name"))["network"]
	})),
}

func removePeering(d *resource.Draft) error {
	name := d.Body.Text("name")
	path, err := findPeering(d.Doc, name)
	if err != nil {
		return err
	}
	d.Doc.Delete(path)
	d.Private.Delete(document.Child("peeredAt", name))
	return nil
}

// findPeering returns the path of a network's peering.
func findPeering(network document.Object, name string) (string, error) {
	i := indexNamed(network.Objects("peerings"), name)
	if i < 0 {
		return "", apierror.Invalid("There is no peering with the name '%s' on the network.", name)
	}
	return document.Item("peerings", i), nil
}

// otherSide returns the network that a peering names and its peering back, or nils if the peering is not active.
func otherSide(c resource.Reader, network store.Key, peering document.Object) (*store.Record, document.Object) {
	peer := c.Find(keyOf(peering.Text("network")))
	if peer == nil {
		return nil, nil
	}
	for _, back := range peer.Doc.Objects("peerings") {
		if keyOf(back.Text("network")) == network {
			return peer, back
		}
	}
	return nil, nil
}

// activePeers returns the networks with which a network exchanges routes.
func activePeers(c resource.Reader, network store.Key, doc document.Object) []store.Key {
	var peers []store.Key
	for _, peering := range doc.Objects("peerings") {
		peer, _ := otherSide(c, network, peering)
		if peer != nil {
			peers = append(peers, peer.Key)
		}
	}
	return peers
}

var peeringRefusals = []*resource.Refusal{{
	ID:       "compute.network.peer-required",
	Summary:  "A peering must name the peer network.",
	Evidence: evidence.Remembered(),
	Check: onNewPeering(func(_ *resource.View, peering document.Object) error {
		if peering.Text("network") == "" {
			return apierror.Required("networkPeering.network")
		}
		return nil
	}),
}, {
	ID:       "compute.network.peering-with-itself",
	Summary:  "A network cannot peer with itself.",
	Evidence: evidence.Remembered(),
	Check: onNewPeering(func(v *resource.View, peering document.Object) error {
		if keyOf(peering.Text("network")) == v.Key {
			return apierror.InvalidField("networkPeering.network", peering.Text("network"), "A network cannot peer with itself.")
		}
		return nil
	}),
}, {
	ID:       "compute.network.legacy-peering",
	Summary:  "A legacy network cannot be peered.",
	Evidence: evidence.Remembered(),
	Check: onNewPeering(func(v *resource.View, _ document.Object) error {
		if v.Doc.Has("IPv4Range") {
			return apierror.Invalid("A legacy network cannot be peered.")
		}
		return nil
	}),
}, {
	ID:       "compute.network.one-peering-per-peer",
	Summary:  "A network can have only one peering to each other network.",
	Evidence: evidence.Remembered(),
	Check: onNewPeering(func(v *resource.View, peering document.Object) error {
		peer := peering.Text("network")
		if slices.Contains(v.Old.All("peerings[].network"), any(peer)) {
			return apierror.Invalid("There is already a peering to the network '%s'.", keyOf(peer).Path())
		}
		return nil
	}),
}, {
	ID:       "compute.network.peer-ranges-overlap",
	Summary:  "A peering cannot become active if a subnet range on one side overlaps one on the other side or in its peers.",
	Evidence: evidence.Remembered(),
	Check:    onNewPeering(checkPeerRanges),
}}

// onNewPeering returns a check of the peering that a write adds, if it adds one.
func onNewPeering(check func(v *resource.View, peering document.Object) error) resource.Check {
	return func(v *resource.View) error {
		peerings := v.Doc.Objects("peerings")
		if len(peerings) <= len(v.Old.Objects("peerings")) {
			return nil
		}
		return check(v, peerings[len(peerings)-1])
	}
}

// checkPeerRanges refuses a peering through which either network would see a range twice. The error comes from the operation.
func checkPeerRanges(v *resource.View, peering document.Object) error {
	peer, _ := otherSide(v, v.Key, peering)
	if peer == nil {
		return nil
	}
	pairs := [][2]store.Key{{v.Key, peer.Key}}
	for _, third := range activePeers(v, v.Key, v.Old) {
		pairs = append(pairs, [2]store.Key{third, peer.Key})
	}
	for _, third := range activePeers(v, peer.Key, peer.Doc) {
		pairs = append(pairs, [2]store.Key{v.Key, third})
	}
	for _, pair := range pairs {
		remote := rangesIn(v, pair[1])
		for _, local := range rangesIn(v, pair[0]) {
			other, found := firstOverlap(remote, local.Prefix)
			if found {
				return resource.Late(apierror.Invalid(
					"An IP range in the peer network (%s) overlaps with an IP range in the local network (%s) allocated by resource (%s).",
					other.Prefix, local.Prefix, local.subnetwork.Key.Path()))
			}
		}
	}
	return nil
}

// composePeerings adds what depends on the other side, which may change or go at any time.
func composePeerings(d *resource.Draft) {
	for _, peering := range d.Doc.Objects("peerings") {
		at := document.Child("peeredAt", peering.Text("name"))
		since := cmp.Or(d.Private.Text(at), d.Doc.Text("creationTimestamp"))
		state, details := "INACTIVE", "Waiting for peer network to connect."
		peer, back := otherSide(d, d.Key, peering)
		if peer != nil {
			since = max(since, peer.Private.Text(document.Child("peeredAt", back.Text("name"))))
			state, details = "ACTIVE", "Connected."
			peering.Set("peerMtu", peer.Doc["mtu"])
		}
		peering["state"], peering["stateDetails"] = state, "["+since+"]: "+details
	}
}

func listPeeringRoutes(c *resource.Call) (document.Object, error) {
	network, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	path, err := findPeering(network.Doc, c.Query.Get("peeringName"))
	if err != nil {
		return nil, err
	}
	answer, importer := c.NewAnswer(), network.Doc.Object(path)
	source, exporter := otherSide(c, network.Key, importer)
	if source == nil {
		return answer, nil
	}
	incoming := c.Query.Get("direction") != "OUTGOING"
	if !incoming {
		source, exporter, importer = network, importer, exporter
	}
	add := func(route document.Object, imported bool) {
		if incoming {
			route["imported"] = imported
		}
		answer.Append("items", route)
	}
	for _, r := range rangesIn(c, source.Key) {
		add(document.Object{
			"type": "SUBNET_PEERING_ROUTE", "destRange": r.String(), "priority": 0, "nextHopRegion": regionOf(r.subnetwork.Key),
		}, true)
	}
	for _, route := range c.Users(source.Key, "routes") {
		// Routes to the internet gateway, and those with tags, are never exported.
		if exporter.Bool("exportCustomRoutes") && !route.Doc.Has("nextHopGateway") && len(route.Doc.List("tags")) == 0 {
			add(document.Object{
				"type": "STATIC_PEERING_ROUTE", "destRange": route.Doc["destRange"], "priority": route.Doc["priority"],
			}, importer.Bool("importCustomRoutes"))
		}
	}
	return answer, nil
}
