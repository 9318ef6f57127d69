package compute

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

// forwardedIP returns the IP that a rule's IPAddress stands for: itself, or that of the reservation which it names.
func forwardedIP(d *resource.Draft, text string) (string, error) {
	if text == "" || cidr.Parse(text) != nil {
		return text, nil
	}
	reserved, err := d.Resolve(serviceName, d.Key, "IPAddress", text, "addresses")
	if err != nil {
		return "", err
	}
	d.Use(reserved.Key)
	return reserved.Doc.Text("address"), nil
}

func defaultRuleNetwork(d *resource.Draft, _ document.Object) any {
	subnetwork := d.Referenced("subnetwork", "subnetworks")
	if subnetwork != nil {
		return subnetwork.Doc["network"]
	}
	defaultNetwork := defaultNetworkLink(d.Key)
	if !isAttachmentTarget(d.Doc.Text("target")) {
		return defaultNetwork
	}
	// Only a reservation tells which network an endpoint's address is in.
	for reserved := range d.Records(regionalKey(d.Key, "addresses", "")) {
		subnetwork := d.Find(keyOf(reserved.Doc.Text("subnetwork")))
		if subnetwork != nil && reserved.Doc["address"] == d.Doc["IPAddress"] {
			return subnetwork.Doc["network"]
		}
	}
	return defaultNetwork
}

// ruleSubnetwork returns the subnetwork that a rule names, or that holds its address, or
// that its auto-mode network has in the region; or nil.
func ruleSubnetwork(d *resource.Draft) *store.Record {
	named, network := d.Referenced("subnetwork", "subnetworks"), d.Referenced("network", "networks")
	if named != nil || network == nil || regionOf(d.Key) == "" {
		return named
	}
	for _, subnetwork := range d.Users(network.Key, "subnetworks") {
		for _, ip := range cidr.Parse(d.Doc.Text("IPAddress")) {
			if regionOf(subnetwork.Key) == regionOf(d.Key) && cidr.Contains(poolOf(subnetwork, ip.Addr().Is6()).prefix, ip) {
				return subnetwork
			}
		}
	}
	return autoSubnetwork(d, network)
}

// meshScheme is the scheme of a service mesh's rule, which matches addresses and owns none.
const meshScheme = "INTERNAL_SELF_MANAGED"

var ruleSubnetworkRequired = &resource.Refusal{
	ID:       "compute.forwardingRule.subnetwork-required",
	Summary:  "An internal forwarding rule in a custom-mode network must name a subnetwork.",
	Evidence: evidence.Described("ForwardingRule.subnetwork"),
}

// rulePool returns the pool that a rule's address comes from. An internal rule with no subnetwork has none.
func rulePool(d *resource.Draft) (addressPool, bool) {
	ipv6 := d.Doc.Text("ipVersion") == "IPV6" || strings.Contains(d.Doc.Text("IPAddress"), ":")
	switch {
	case isGoogleAPIBundle(d.Doc.Text("target")):
		return addressPool{privateIPv4, d.Referenced("network", "networks")}, true
	case isInternalRule(d, d.Doc):
		subnetwork := ruleSubnetwork(d)
		return poolOf(subnetwork, ipv6), subnetwork != nil
	case ipv6:
		return poolOf(d.Referenced("subnetwork", "subnetworks"), true), true
	}
	return poolOf(nil, false), true
}

func allocateRuleAddress(d *resource.Draft, _ document.Object) error {
	pool, ok := rulePool(d)
	if !ok {
		return nil
	}
	return pool.claim(d, "IPAddress")
}

// claimRuleAddress checks and leases the address that a rule names, and keeps its pool from being deleted.
func claimRuleAddress(d *resource.Draft) error {
	text := d.Doc.Text("IPAddress")
	switch {
	case text != "" && cidr.Parse(text) == nil: // still a link, as its mutation is off
		_, err := forwardedIP(d, text)
		return err
	case d.Doc.Text("loadBalancingScheme") == meshScheme:
		return nil
	case text != "" && d.Doc.Text("ipCollection") != "": // the user's own range
		return nil
	}
	pool, ok := rulePool(d)
	if !ok && d.Enforces(ruleSubnetworkRequired) {
		return ruleSubnetworkRequired.Raise(
			apierror.InvalidField("resource.subnetwork", "", "A subnetwork must be specified if the network is in custom subnet mode."))
	}
	if pool.holder != nil {
		d.Use(pool.holder.Key)
	}
	if !ok || text == "" {
		return nil
	}
	return pool.claim(d, "IPAddress")
}
