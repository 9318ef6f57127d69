package compute

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/cidr"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/mutation"
	"github.com/gcpsim/gcpsim/internal/resource"
)

var addresses = resource.Kind{
	Collection: "addresses",
	References: []resource.Reference{resource.Ref("network", "networks"), resource.Ref("subnetwork", "subnetworks")},
	Mutations: []mutation.Mutation{{
		ID:       "compute.address.labels-dropped-on-create",
		Summary:  "Labels sent with a new address are dropped; only setLabels sets them.",
		Evidence: mutation.Recorded(mutation.Recording("globalcomputeaddress")),
		Phase:    mutation.Create,
		Rule:     mutation.Omit("labels"),
	}, {
		ID:       "compute.address.defaults",
		Summary:  "An address is external and of the premium tier unless it says otherwise, and always has a description.",
		Evidence: mutation.Recorded(mutation.Recording("globalcomputeforwardingrulehttps"), mutation.Recording("computeinstancebasicexample")),
		Rule:     mutation.Defaults(`{"addressType": "EXTERNAL", "networkTier": "PREMIUM", "description": ""}`),
	}, {
		ID:       "compute.address.default-subnetwork",
		Summary:  "A regional internal address that names no subnetwork or network is put in the default subnetwork.",
		Evidence: mutation.Recorded(mutation.Recording("computeinstancebasicexample")),
		When:     mutation.And(mutation.Is("addressType", "INTERNAL"), mutation.Not(mutation.Has("network"))),
		Rule: mutation.Default("subnetwork", mutation.From(func(d *resource.Draft, _ document.Object) any {
			if regionOf(d.Key) == "" {
				return nil
			}
			return link(regionalKey(d.Key, "subnetworks", "default"))
		})),
	}, {
		ID:       "compute.address.default-purpose",
		Summary:  "An internal address in a subnetwork has the purpose GCE_ENDPOINT unless it says otherwise.",
		Evidence: mutation.Inferred(`the provider leaves "purpose" to the server, and the API describes GCE_ENDPOINT as the one for VMs and load balancers`),
		When:     mutation.And(mutation.Is("addressType", "INTERNAL"), mutation.Has("subnetwork")),
		Rule:     mutation.Default("purpose", "GCE_ENDPOINT"),
	}},
	Outputs:  document.Object{"status": "RESERVED"},
	Complete: reserveAddress,
}

var (
	externalIPv4 = netip.MustParsePrefix("34.64.0.0/10")
	externalIPv6 = netip.MustParsePrefix("2600:1900::/28")
	privateIPv4  = netip.MustParsePrefix("10.0.0.0/8")
)

// reserveAddress picks a free address for a new reservation, or checks the one asked for.
func reserveAddress(d *resource.Draft) error {
	if d.Old != nil {
		return nil
	}
	pool, taken := addressPool(d)
	asked := d.Doc.Text("address")
	if asked == "" {
		free, ok := cidr.Allocate(pool, cmp.Or(d.Doc.Int("prefixLength"), pool.Addr().BitLen()), taken)
		if !ok {
			return apierror.Invalid("IP space of '%s' is exhausted.", pool).Because("ipSpaceExhausted")
		}
		d.Doc["address"] = free.Addr().String()
		return nil
	}
	address, err := netip.ParseAddr(asked)
	switch {
	case err != nil:
		return apierror.InvalidField("resource.address", asked, "Must be a valid IP address.")
	case !d.Doc.Has("subnetwork") || !address.Is4():
		return nil
	case !pool.Contains(address):
		return apierror.InvalidField("resource.address", asked, "Requested internal IP address is outside the subnetwork CIDR range.")
	case slices.ContainsFunc(taken, func(p netip.Prefix) bool { return p.Contains(address) }):
		return apierror.Invalid("IP '%s' is already being used by another resource.", asked).Because("ipInUseByAnotherResource")
	}
	return nil
}

// addressPool returns the range that an address comes from, and what is taken in it.
func addressPool(d *resource.Draft) (pool netip.Prefix, taken []netip.Prefix) {
	for _, scope := range []string{"global", "regions/-"} {
		for other := range d.Records(projectKey(d.Key.Within("projects")).Child(scope+"/addresses", "")) {
			if other.Doc.Text("subnetwork") == d.Doc.Text("subnetwork") && other.Doc.Text("network") == d.Doc.Text("network") {
				for _, single := range cidr.Parse(other.Doc.Text("address")) {
					taken = append(taken, netip.PrefixFrom(single.Addr(), cmp.Or(other.Doc.Int("prefixLength"), single.Bits())))
				}
			}
		}
	}
	subnetwork, network := d.Referenced("subnetwork", "subnetworks"), d.Referenced("network", "networks")
	switch {
	case d.Doc.Text("ipVersion") == "IPV6":
		return externalIPv6, taken
	case subnetwork != nil && rangesOf(subnetwork.Doc) != nil:
		// Google keeps the first two and the last two addresses of a subnetwork.
		pool = rangesOf(subnetwork.Doc)[0]
		for _, offset := range []int{0, 1, -2, -1} {
			taken = append(taken, cidr.Single(cidr.Nth(pool, offset)))
		}
		return pool, taken
	case network != nil:
		for _, subnetwork := range d.Users(network.Key, "subnetworks") {
			taken = append(taken, rangesOf(subnetwork.Doc)...)
		}
		return privateIPv4, taken
	}
	return externalIPv4, append(taken, cidr.Single(externalIPv4.Addr()))
}
