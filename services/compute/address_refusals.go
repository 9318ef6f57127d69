package compute

import (
	"net/netip"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

var isInternalAddress = mutation.Is("addressType", "INTERNAL")

const notWithExternalAddress = "The field cannot be specified with external address."

// An address cannot be updated but for its labels, so these apply on create only.
var addressRefusals = []*resource.Refusal{addressOutsideSubnetwork, externalAddressNotReserved, {
	ID:       "compute.address.internal-with-tier",
	Summary:  "An internal address cannot name a network tier, not even PREMIUM.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/7524"),
	On:       resource.OnCreate,
	When:     isInternalAddress,
	Check: func(v *resource.View) error {
		tier := v.Asked.Text("networkTier")
		if tier != "" {
			return apierror.InvalidField("resource.networkTier", tier, "An address with type INTERNAL cannot have a network tier.")
		}
		return nil
	},
}, {
	ID:       "compute.address.global-standard-tier",
	Summary:  "A global address cannot be of the standard tier, even where that is the project's default.",
	Evidence: evidence.Reported("the API's description of Address.networkTier", "the provider's changelog for 5.2.0"),
	On:       resource.OnCreate,
	When:     mutation.And(isGlobal, mutation.Is("networkTier", "STANDARD")),
	Check:    resource.RejectField("networkTier", "A global address must be of the PREMIUM tier."),
}, {
	ID:      "compute.address.purpose-needs-internal",
	Summary: "An external address cannot have a purpose that is for internal ones, such as VPC_PEERING.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/pull/9649",
		"the API's description of Address.purpose"),
	On: resource.OnCreate,
	When: mutation.And(mutation.Not(isInternalAddress),
		mutation.Is("purpose", "VPC_PEERING", "PRIVATE_SERVICE_CONNECT", "SHARED_LOADBALANCER_VIP", "IPSEC_INTERCONNECT")),
	Check: resource.RejectField("purpose", notWithExternalAddress),
}, {
	ID:       "compute.address.purpose-needs-global",
	Summary:  "Only a global address can be for VPC peering or for Private Service Connect to Google's APIs.",
	Evidence: evidence.Described("Address.purpose"),
	On:       resource.OnCreate,
	When:     mutation.And(isRegional, mutation.Is("purpose", "VPC_PEERING", "PRIVATE_SERVICE_CONNECT")),
	Check:    resource.RejectField("purpose", "Only a global address can have this purpose."),
}, {
	ID:       "compute.address.network-not-allowed",
	Summary:  "Neither an external address nor one for an instance or a load balancer can name a network.",
	Evidence: evidence.Described("Address.network"),
	On:       resource.OnCreate,
	When: mutation.And(mutation.Has("network"),
		mutation.Or(mutation.Not(isInternalAddress), mutation.Is("purpose", "GCE_ENDPOINT", "SHARED_LOADBALANCER_VIP"))),
	Check: resource.RejectField("network", "The field cannot be specified for an address of this type and purpose."),
}, {
	ID:       "compute.address.subnetwork-needs-internal",
	Summary:  "An external IPv4 address cannot name a subnetwork.",
	Evidence: evidence.Described("Address.subnetwork"),
	On:       resource.OnCreate,
	When:     mutation.And(mutation.Has("subnetwork"), mutation.Not(isInternalAddress), mutation.Not(mutation.Is("ipVersion", "IPV6"))),
	Check:    resource.RejectField("subnetwork", notWithExternalAddress),
}, {
	ID:       "compute.address.proxy-only-subnetwork",
	Summary:  "An address cannot be reserved in a proxy-only subnetwork.",
	Evidence: evidence.Documented("https://docs.cloud.google.com/load-balancing/docs/proxy-only-subnets"),
	On:       resource.OnCreate,
	Check:    rejectLinksTo("A proxy-only subnetwork cannot be used for addresses.", isProxyOnly, "subnetwork"),
}, {
	ID:       "compute.address.service-connect-needs-address",
	Summary:  "An address for Private Service Connect must name its IP address.",
	Evidence: evidence.Reported("https://github.com/pulumi/pulumi-gcp/issues/746"),
	On:       resource.OnCreate,
	When:     mutation.Is("purpose", "PRIVATE_SERVICE_CONNECT"),
	Check: func(v *resource.View) error {
		if v.Asked.Text("address") == "" {
			return errAddressOffPrefix("")
		}
		return nil
	},
}, {
	ID:       "compute.address.range-misaligned",
	Summary:  "A range for peering must start at the first address of its prefix.",
	Evidence: evidence.Inferred("the error in https://github.com/pulumi/pulumi-gcp/issues/746, which is for a missing address"),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		reserved := reservedPeeringRange(v.Asked)
		if reserved.IsValid() && reserved != reserved.Masked() {
			return errAddressOffPrefix(v.Asked.Text("address"))
		}
		return nil
	},
}, {
	ID:       "compute.address.range-overlaps-subnetwork",
	Summary:  "A range for peering cannot overlap the primary range of a subnetwork in its network.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/2308"),
	On:       resource.OnCreate,
	When:     mutation.Is("purpose", "VPC_PEERING"),
	Check: func(v *resource.View) error {
		reserved := reservedPeeringRange(v.Asked)
		for _, subnetwork := range v.Users(keyOf(v.Doc.Text("network")), "subnetworks") {
			if slices.ContainsFunc(cidr.Parse(subnetwork.Doc.Text("ipCidrRange")), reserved.Overlaps) {
				return apierror.InvalidField("resource.address", reserved.Addr(), "The range overlaps the subnetwork '%s'.", subnetwork.Key.Path())
			}
		}
		return nil
	},
}}

var addressDoubts = []resource.Doubt{{
	Field: "purpose",
	When:  mutation.And(mutation.Is("purpose", "GCE_ENDPOINT"), mutation.Not(isInternalAddress)),
	Why:   "Google refuses other purposes on an external address (the provider's pull request 9649), and may refuse this one.",
}}

var delegatedPrefixDoubts = []resource.Doubt{{
	Field: "ipCollection",
	When:  mutation.Has("ipCollection"),
	Why:   "The API's description requires a delegated prefix of the right mode, which gcpsim does not check.",
}}

func errAddressOffPrefix(address string) error {
	return apierror.InvalidField("resource.address", address, "The field is not a valid IP address or does not match the given prefix length")
}

// reservedPeeringRange returns the range that an address reserves for peering. For any other address it is not valid.
func reservedPeeringRange(address document.Object) netip.Prefix {
	first, err := netip.ParseAddr(address.Text("address"))
	if err != nil || address.Text("purpose") != "VPC_PEERING" || address.Int("prefixLength") == 0 {
		return netip.Prefix{}
	}
	return netip.PrefixFrom(first, address.Int("prefixLength"))
}
