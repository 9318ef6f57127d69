package dns

import (
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Google returns a network's URL as it was sent. The provider makes one from its endpoint for Compute, which here
// is the emulator's, and cannot read that back: it takes whatever does not start with https:// for a path.
var networkMutations = []mutation.Mutation{{
	ID:       "dns.network.emulator-address-replaced",
	Summary:  "A network's URL that has the emulator's address comes back with Google's, which the client would have sent to Google.",
	Evidence: evidence.Inferred("the flight dns-policy-update in cloud-custodian's test data, where the provider made the URL from an id"),
	Rule:     mutation.Custom(mutation.KindResolve, replaceEmulatorAddress, "*"),
}}

var emulatorAddress = regexp.MustCompile(`^http://[^/]+/compute/`)

func replaceEmulatorAddress(d *resource.Draft, doc document.Object) error {
	d.Collection.Schema.Walk(doc, func(place discovery.Place) {
		url, isText := place.Value().(string)
		if isText && place.Key == "networkUrl" {
			place.Holder[place.Key] = emulatorAddress.ReplaceAllString(url, "https://compute.googleapis.com/compute/")
		}
	})
	return nil
}

// findClash returns another resource of v's collection that has one of v's networks, and that clashes picks. It is nil if there is none.
func findClash(v *resource.View, path string, clashes func(other document.Object) bool) *store.Record {
	own := map[string]bool{}
	for _, network := range v.Doc.Objects(path) {
		own[networkPath(network)] = true
	}
	for other := range v.Records(v.Key.Named("")) {
		for _, network := range other.Doc.Objects(path) {
			if other.Key != v.Key && own[networkPath(network)] && clashes(other.Doc) {
				return other
			}
		}
	}
	return nil
}

// networkPath returns what all URLs of a network have in common.
func networkPath(network document.Object) string {
	_, path, _ := strings.Cut(network.Text("networkUrl"), "projects/")
	return path
}

func checkOnlyPolicy(v *resource.View) error {
	other := findClash(v, "networks", func(document.Object) bool { return true })
	if other == nil {
		return nil
	}
	return apierror.Invalid("A network cannot be bound to more than one policy, and one is bound to '%s'.", other.Key.Name)
}

func checkOnlyZone(v *resource.View) error {
	name := v.Doc.Text("dnsName")
	hasSameName := func(zone document.Object) bool { return strings.EqualFold(zone.Text("dnsName"), name) }
	other := findClash(v, "privateVisibilityConfig.networks", hasSameName)
	if other == nil {
		return nil
	}
	return apierror.Invalid("A network cannot see two zones with the DNS name '%s', and one sees '%s'.", name, other.Key.Name)
}
