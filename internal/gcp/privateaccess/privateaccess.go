// Package privateaccess tells whether a network is connected to Google's managed services.
package privateaccess

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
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
