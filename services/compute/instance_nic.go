package compute

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

var instanceNICMutations = []mutation.Mutation{{
	ID:       "compute.instance.default-stack-type",
	Summary:  "An interface is IPv4 only unless it says otherwise.",
	Evidence: evidence.RecordedIn("computetargetinstance"),
	Rule:     mutation.Default("networkInterfaces[].stackType", "IPV4_ONLY"),
}, {
	ID:       "compute.instance.default-subnetwork",
	Summary:  "An interface that names no subnetwork is in the region's one of its auto-mode network.",
	Evidence: evidence.RecordedIn("computetargetinstance"),
	Type:     "NetworkInterface",
	When:     mutation.Not(mutation.Has("networkAttachment")),
	Rule: mutation.Default("subnetwork", mutation.From(func(d *resource.Draft, nic document.Object) any {
		return linkOrNil(nicSubnetwork(d, nic))
	})),
}, {
	ID:       "compute.instance.attachment-subnetwork",
	Summary:  "An interface with a network attachment shows the attachment's network and subnetwork.",
	Evidence: evidence.Inferred(`the provider leaves "network" and "subnetwork" to the server beside "network_attachment"`),
	Type:     "NetworkInterface",
	When:     mutation.Has("networkAttachment"),
	Rule: mutation.Custom(mutation.KindDefault, func(d *resource.Draft, nic document.Object) error {
		if subnetwork := nicSubnetwork(d, nic); subnetwork != nil {
			nic.Merge(document.Object{"subnetwork": link(subnetwork.Key), "network": subnetwork.Doc["network"]})
		}
		return nil
	}, "network", "subnetwork"),
}, {
	ID:       "compute.instance.ipv6-access-config-removed",
	Summary:  "An interface that is updated to IPv4 only loses its IPv6 access config.",
	Evidence: evidence.Remembered(),
	Type:     "NetworkInterface",
	Phase:    mutation.Update,
	When: mutation.If(func(d *resource.Draft, nic document.Object) bool {
		isUpdated := isCallOf(&d.View, "updateNetworkInterface") && nic.Text("name") == d.Query.Get("networkInterface")
		return isUpdated && d.Body.Text("stackType") == "IPV4_ONLY"
	}),
	Rule: mutation.Omit("ipv6AccessConfigs"),
}}

var instanceNICRefusals = []*resource.Refusal{
	subnetworkRequired, subnetworkInOtherRegion, subnetworkOfOtherNetwork, severalAccessConfigs, accessTierMismatch,
	vlanOutOfRange, physicalNICDeleted,
}

// These are raised as interfaces are completed, added and deleted.
var (
	subnetworkRequired = &resource.Refusal{
		ID:       "compute.instance.subnetwork-required",
		Summary:  "An interface in a custom-mode network must name a subnetwork.",
		Evidence: evidence.Described("NetworkInterface.subnetwork"),
	}
	subnetworkInOtherRegion = &resource.Refusal{
		ID:       "compute.instance.subnetwork-in-other-region",
		Summary:  "An interface's subnetwork must be in the region of the instance.",
		Evidence: evidence.Documented(`the provider's documentation of "subnetwork"`),
	}
	subnetworkOfOtherNetwork = &resource.Refusal{
		ID:       "compute.instance.subnetwork-of-other-network",
		Summary:  "An interface's subnetwork must belong to its network.",
		Evidence: evidence.Remembered(),
	}
	severalAccessConfigs = &resource.Refusal{
		ID:       "compute.instance.several-access-configs",
		Summary:  "An interface has at most one access config for IPv4, and one for IPv6.",
		Evidence: evidence.Described("NetworkInterface.accessConfigs", "NetworkInterface.ipv6AccessConfigs"),
	}
	accessTierMismatch = &resource.Refusal{
		ID:       "compute.instance.network-tier-mismatch",
		Summary:  "An access config must have the network tier of its reserved address.",
		Evidence: evidence.Described("AccessConfig.networkTier"),
	}
	vlanOutOfRange = &resource.Refusal{
		ID:       "compute.instance.vlan-out-of-range",
		Summary:  "The VLAN tag of a dynamic interface is from 2 to 255.",
		Evidence: evidence.Described("NetworkInterface.vlan"),
	}
	physicalNICDeleted = &resource.Refusal{
		ID:       "compute.instance.physical-interface-deleted",
		Summary:  "Only a dynamic interface can be deleted from an instance.",
		Evidence: evidence.Described("instances.deleteNetworkInterface"),
	}
)

func accessConfigsOf(nic document.Object) []document.Object {
	return slices.Concat(nic.Objects("accessConfigs"), nic.Objects("ipv6AccessConfigs"))
}

// nicNetwork returns the link of an interface's network, whether or not it names one.
func nicNetwork(d *resource.Draft, nic document.Object) string {
	for _, network := range []string{nic.Text("network"), linkedDocument(d, nic.Text("subnetwork")).Text("network")} {
		if network != "" {
			return network
		}
	}
	return defaultNetworkLink(d.Key)
}

// nicSubnetwork returns an interface's subnetwork, whether or not it names one, or nil.
func nicSubnetwork(d *resource.Draft, nic document.Object) *store.Record {
	for _, named := range []string{linkedDocument(d, nic.Text("networkAttachment")).Text("subnetworks[0]"), nic.Text("subnetwork")} {
		if named != "" {
			return d.Find(keyOf(named))
		}
	}
	return autoSubnetwork(d, d.Find(keyOf(nicNetwork(d, nic))))
}

// completeInstanceNICs holds each interface's addresses, and gives it its fingerprint.
func completeInstanceNICs(d *resource.Draft) error {
	for _, path := range d.Doc.Expand("networkInterfaces[]") {
		nic := d.Doc.Object(path)
		if nic == nil {
			return apierror.Required("resource." + path)
		}
		subnetwork := nicSubnetwork(d, nic)
		if err := checkNICPlace(d, path, subnetwork); err != nil {
			return err
		}
		if err := checkAccessConfigCount(d, path); err != nil {
			return err
		}
		if err := claimSubnetworkAddresses(d, path, subnetwork); err != nil {
			return err
		}
		if err := claimExternalIPv4(d, path); err != nil {
			return err
		}
		// The provider deletes access configs between reading the fingerprint and using it.
		own := nic.Clone()
		own.Merge(document.Object{"fingerprint": nil, "accessConfigs": nil})
		nic["fingerprint"] = resource.Fingerprint(own)
	}
	return nil
}

func checkAccessConfigCount(d *resource.Draft, path string) error {
	for _, list := range []string{path + ".accessConfigs", path + ".ipv6AccessConfigs"} {
		if len(d.Doc.List(list)) > 1 && d.Enforces(severalAccessConfigs) {
			return severalAccessConfigs.Raise(apierror.InvalidField("resource."+list, "", "At most one access config currently supported."))
		}
	}
	return nil
}

// checkNICPlace checks the subnetwork of the interface at path, which may be nil.
func checkNICPlace(d *resource.Draft, path string, subnetwork *store.Record) error {
	network, field := nicNetwork(d, d.Doc.Object(path)), "resource."+path
	switch {
	case subnetwork == nil && linkedDocument(d, network).Has("IPv4Range"):
		return apierror.NotImplemented("instances in a legacy network.")
	case subnetwork == nil && d.Enforces(subnetworkRequired):
		return subnetworkRequired.Raise(apierror.InvalidField(field, "", "Subnetwork should be specified for custom subnetmode network"))
	case subnetwork == nil:
		return nil
	}
	if regionOf(subnetwork.Key) != regionOf(d.Key) && d.Enforces(subnetworkInOtherRegion) {
		return subnetworkInOtherRegion.Raise(apierror.InvalidField(field+".subnetwork", link(subnetwork.Key),
			"Scope of the specified subnetwork doesn't match the scope of the instance."))
	}
	foreign := keyOf(subnetwork.Doc.Text("network")) != keyOf(network) && !d.Doc.Has(path+".networkAttachment")
	if foreign && d.Enforces(subnetworkOfOtherNetwork) {
		return subnetworkOfOtherNetwork.Raise(apierror.InvalidField(field+".subnetwork", link(subnetwork.Key),
			"The subnetwork does not belong to the network '%s'.", keyOf(network).Path()))
	}
	d.Use(subnetwork.Key)
	return nil
}
