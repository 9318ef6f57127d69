package servicenetworking

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// fail returns an error that comes from the request's operation, as most of this API's do.
func fail(format string, args ...any) error {
	return resource.Late(apierror.FailedPrecondition(format, args...))
}

func checkRangesAllocated(v *resource.View) error {
	const notAllocated = "Allocated IP range '%.200s' not found in network."
	conn, err := parseConnection(v.Request, v.Doc.Text("network"))
	if err != nil {
		return err
	}
	for _, name := range v.Doc.Texts(ranges) {
		key := conn.network.Beside("addresses", name)
		address := v.Find(key)
		if address == nil {
			return resource.Late(apierror.FailedPrecondition(notAllocated, name).ForLackOf(key))
		}
		if address.Doc.Text("purpose") != "VPC_PEERING" || !conn.isNetwork(v.Request, address.Doc.Text("network")) {
			return fail(notAllocated, name)
		}
	}
	return nil
}

// isNetwork reports whether a link or a path names the connection's network.
func (conn connection) isNetwork(r *resource.Request, spelling string) bool {
	network, err := r.Resolve("compute", conn.network, "network", spelling, "networks")
	return err == nil && network.Key == conn.network
}

// checkRangesKept refuses in the words that the provider looks for.
func checkRangesKept(v *resource.View) error {
	asked, stored := sortedRanges(v.Doc), sortedRanges(v.Old)
	if v.Method.Verb() != "create" || len(asked) == 0 || len(stored) == 0 || slices.Equal(asked, stored) {
		return nil
	}
	return fail("Cannot modify allocated ranges in CreateConnection. Please use UpdateConnection. Existing allocated IP ranges: [%s]",
		strings.Join(stored, ", "))
}

func sortedRanges(doc document.Object) []string {
	return slices.Sorted(slices.Values(doc.Texts(ranges)))
}

func checkRemovalForced(v *resource.View) error {
	if v.Method.Verb() != "patch" || v.Query.Get("force") == "true" {
		return nil
	}
	kept := sortedRanges(v.Doc)
	for _, name := range v.Old.Texts(ranges) {
		_, isKept := slices.BinarySearch(kept, name)
		if !isKept {
			return fail("The allocated IP range '%.200s' can be removed only with force.", name)
		}
	}
	return nil
}

// producers are the collections of a project whose instances use a connection to servicenetworking.googleapis.com.
var producers = []struct {
	service, collection string
	network             func(instance document.Object) string // "" for an instance that uses no connection
}{
	{"sqladmin", "instances", func(instance document.Object) string { return instance.Text("settings.ipConfiguration.privateNetwork") }},
	{"redis", "locations/-/instances", func(instance document.Object) string {
		if instance.Text("connectMode") != "PRIVATE_SERVICE_ACCESS" {
			return ""
		}
		return instance.Text("authorizedNetwork")
	}},
}

// checkUnused looks only in the network's own project.
func checkUnused(v *resource.View) error {
	conn, err := parseConnection(v.Request, v.Doc.Text("network"))
	if err != nil || conn.service != "servicenetworking.googleapis.com" {
		return err
	}
	for _, producer := range producers {
		collection := store.Key{Service: producer.service, Collection: "projects/" + conn.project.ID + "/" + producer.collection}
		for _, instance := range slices.Collect(v.Records(collection)) {
			if conn.isNetwork(v.Request, producer.network(instance.Doc)) {
				return fail("Failed to delete connection; Producer services (e.g. CloudSQL, Cloud Memstore, etc.) are still using this connection.")
			}
		}
	}
	return nil
}

// checkConnected is for a resource that lies below a network.
func checkConnected(v *resource.View) error {
	conn, err := parseConnection(v.Request, networkInURL(v.Request))
	if err != nil || conn.find(v) != nil {
		return err
	}
	return fail("The network %s has no connection to %.200s.", conn.networkName(), conn.service)
}
