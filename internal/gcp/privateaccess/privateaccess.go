// Package privateaccess tells whether a network is connected to Google's managed services, and which ranges it has set aside for them.
package privateaccess

import (
	"net/netip"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// ConnectionKey returns where a network's connection to a service is stored. It has no id, so it goes by its network.
func ConnectionKey(service string, network store.Key) store.Key {
	producer := store.Key{Service: "servicenetworking", Collection: "services", Name: service}
	return producer.Child("connections", network.Within("projects")+"."+network.Name)
}

// Require returns the refusal, for lack of a connection, unless the network has one.
func Require(network *store.Record, refusal *apierror.Error) error {
	if slices.Contains(network.Doc.All("peerings[].name"), any("servicenetworking-googleapis-com")) {
		return nil
	}
	return refusal.ForLackOf(ConnectionKey("servicenetworking.googleapis.com", network.Key))
}

// Ranges returns the ranges that a network has reserved for private service access: the one with a name, or all if the name is empty.
func Ranges(r resource.Reader, network store.Key, name string) (ranges []netip.Prefix) {
	for _, address := range r.Users(network, "addresses") {
		first, err := netip.ParseAddr(address.Doc.Text("address"))
		if err == nil && address.Doc.Text("purpose") == "VPC_PEERING" && (name == "" || name == address.Key.Name) {
			ranges = append(ranges, netip.PrefixFrom(first, address.Doc.Int("prefixLength")))
		}
	}
	return ranges
}
