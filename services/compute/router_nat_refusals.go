package compute

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// natScope is the field that says which subnetworks a NAT serves.
const natScope = "sourceSubnetworkIpRangesToNat"

const mostNATPorts = 65536

var natRefusals = []*resource.Refusal{{
	ID:       "compute.router.nat-ips-with-auto-allocation",
	Summary:  "A NAT that allocates its addresses automatically cannot list any.",
	Evidence: evidence.Described("RouterNat.natIpAllocateOption"),
	Check: rejectNATs("natIpAllocateOption", "External IPs cannot be specified when they are allocated automatically.",
		func(nat document.Object) bool {
			return nat.Text("natIpAllocateOption") == "AUTO_ONLY" && hasItems(nat, "natIps")
		}),
}, {
	ID:       "compute.router.nat-dynamic-ports-with-mapping",
	Summary:  "A NAT cannot have both dynamic port allocation and endpoint-independent mapping.",
	Evidence: evidence.Described("RouterNat.enableDynamicPortAllocation"),
	Check: rejectNATs("enableEndpointIndependentMapping", "Cannot be combined with dynamic port allocation.",
		func(nat document.Object) bool {
			return nat.Bool("enableDynamicPortAllocation") && nat.Bool("enableEndpointIndependentMapping")
		}),
}, {
	ID:       "compute.router.nat-dynamic-min-ports",
	Summary:  "With dynamic port allocation, a NAT's minimum of ports per VM must be a power of two and at least 32.",
	Evidence: evidence.Described("RouterNat.enableDynamicPortAllocation"),
	Check: rejectNATs("minPortsPerVm", "With dynamic port allocation it must be a power of two, and at least 32.",
		func(nat document.Object) bool {
			ports := nat.Int("minPortsPerVm")
			return nat.Bool("enableDynamicPortAllocation") && ports != 0 && (ports < 32 || bits.OnesCount(uint(ports)) != 1)
		}),
}, {
	ID:       "compute.router.nat-dynamic-max-ports",
	Summary:  "With dynamic port allocation, a NAT's maximum of ports per VM must be a power of two above the minimum, and at most 65,536.",
	Evidence: evidence.Documented("the API's description of RouterNat.maxPortsPerVm", "the help of gcloud compute routers nats create"),
	Check: rejectNATs("maxPortsPerVm", "With dynamic port allocation it must be a power of two above minPortsPerVm, and at most 65536.",
		func(nat document.Object) bool {
			ports := nat.Int("maxPortsPerVm")
			isValid := ports > nat.Int("minPortsPerVm") && ports <= mostNATPorts && bits.OnesCount(uint(ports)) == 1
			return nat.Bool("enableDynamicPortAllocation") && ports != 0 && !isValid
		}),
}, {
	ID:       "compute.router.nat-range-options",
	Summary:  "A NAT cannot serve all of a subnetwork's ranges and also name some of them.",
	Evidence: evidence.Described("RouterNatSubnetworkToNat.sourceIpRangesToNat"),
	Check: rejectItems("nats[].subnetworks[]", "sourceIpRangesToNat", "ALL_IP_RANGES cannot be combined with another option.",
		func(served document.Object) bool {
			options := served.Texts("sourceIpRangesToNat")
			return len(options) > 1 && slices.Contains(options, "ALL_IP_RANGES")
		}),
}, {
	ID:       "compute.router.nat-secondary-ranges-need-option",
	Summary:  "A NAT can name secondary ranges only with the option LIST_OF_SECONDARY_IP_RANGES.",
	Evidence: evidence.Described("RouterNatSubnetworkToNat.secondaryIpRangeNames"),
	Check: rejectItems("nats[].subnetworks[]", "secondaryIpRangeNames[0]", "Can be set only with LIST_OF_SECONDARY_IP_RANGES.",
		func(served document.Object) bool {
			return hasItems(served, "secondaryIpRangeNames") &&
				!slices.Contains(served.Texts("sourceIpRangesToNat"), "LIST_OF_SECONDARY_IP_RANGES")
		}),
}, {
	ID:       "compute.router.nat-address-internal",
	Summary:  "A NAT's addresses must be external.",
	Evidence: evidence.Described("RouterNat.natIps", "RouterNatRuleAction.sourceNatActiveIps"),
	Check: rejectLinksTo("Must be a static external IP address.",
		func(address document.Object) bool { return address.Text("addressType") == "INTERNAL" },
		"nats[].natIps[]", "nats[].rules[].action.sourceNatActiveIps[]"),
}, {
	ID:       "compute.router.nat-address-in-use",
	Summary:  "A NAT cannot take an address that another resource uses.",
	Evidence: evidence.Inferred("the check in https://github.com/gardener/gardener-extension-provider-gcp/pull/331"),
	Check:    checkNATAddressesFree,
}, {
	ID:       "compute.router.nat-range-purpose",
	Summary:  "The subnetworks that a private NAT translates to must have the purpose PRIVATE_NAT.",
	Evidence: evidence.Described("RouterNatRuleAction.sourceNatActiveRanges"),
	Check: rejectLinksTo("The subnetwork must have the purpose PRIVATE_NAT.",
		func(subnetwork document.Object) bool { return subnetwork.Text("purpose") != "PRIVATE_NAT" },
		"nats[].rules[].action.sourceNatActiveRanges[]"),
}, {
	ID:       "compute.router.nat-rule-number",
	Summary:  "Each rule of a NAT must have its own number, from 0 to 65000.",
	Evidence: evidence.Described("RouterNatRule.ruleNumber"),
	Check: resource.All(between("nats[].rules[].ruleNumber", 0, 65000),
		rejectNATs("name", "Each rule of a NAT must have its own number.", func(nat document.Object) bool {
			numbers := map[int]bool{}
			for _, rule := range nat.Objects("rules") {
				numbers[rule.Int("ruleNumber")] = true
			}
			return len(numbers) < len(nat.Objects("rules"))
		})),
}, {
	ID:      "compute.router.nat-for-everything-exists",
	Summary: "A NAT for all ranges of all subnetworks must be the only one of its kind in its network and region.",
	Evidence: evidence.Reported("https://github.com/google/osv.dev/pull/5629",
		"the API's description of RouterNat.sourceSubnetworkIpRangesToNat"),
	Check: onRivalNATs(func(path string, nat, rival document.Object) error {
		const everything = "ALL_SUBNETWORKS_ALL_IP_RANGES"
		if nat.Text(natScope) != everything && rival.Text(natScope) != everything {
			return nil
		}
		return apierror.InvalidField("resource."+path+"."+natScope, nat.Text(natScope),
			"Can not create new Nats since a Nat with option %s exists.", everything)
	}),
}, {
	ID:      "compute.router.nat-range-served-twice",
	Summary: "Two NATs of one kind cannot list the same range of a subnetwork.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/2383",
		"https://github.com/forseti-security/terraform-google-forseti/pull/198"),
	Check: onRivalNATs(checkNATRangesApart),
}}

// rejectNATs refuses a field of the first NAT that is bad.
func rejectNATs(field, reason string, isBad func(nat document.Object) bool) resource.Check {
	return rejectItems("nats[]", field, reason, isBad)
}

func checkNATAddressesFree(v *resource.View) error {
	const pattern = "nats[].natIps[]"
	for _, address := range textsAt(v.Doc, pattern) {
		if slices.Contains(v.Old.All(pattern), any(address)) {
			continue
		}
		for user := range v.UserKeys(keyOf(address)) {
			if user != v.Key {
				return inUse(keyOf(address), user)
			}
		}
	}
	return nil
}

// onRivalNATs returns a check of each NAT of a router against each other one that could translate the same traffic.
func onRivalNATs(check func(path string, nat, rival document.Object) error) resource.Check {
	return func(v *resource.View) error {
		if !v.Changed("nats") {
			return nil
		}
		var others []document.Object
		for _, router := range v.Users(keyOf(v.Doc.Text("network")), "routers") {
			if router.Key != v.Key && regionOf(router.Key) == regionOf(v.Key) {
				others = append(others, router.Doc.Objects("nats")...)
			}
		}
		for i, nat := range v.Doc.Objects("nats") {
			for _, other := range others {
				if !natsCompete(nat, other) {
					continue
				}
				if err := check(document.Item("nats", i), nat, other); err != nil {
					return err
				}
			}
			others = append(others, nat)
		}
		return nil
	}
}

// natsCompete reports whether two NATs are both public and translate IPv4 for the same type of endpoint.
func natsCompete(a, b document.Object) bool {
	isPublicIPv4 := func(nat document.Object) bool { return nat.Text("type") != "PRIVATE" && nat.Text(natScope) != "" }
	endpoint := func(nat document.Object) string { return cmp.Or(nat.Text("endpointTypes[0]"), "ENDPOINT_TYPE_VM") }
	return isPublicIPv4(a) && isPublicIPv4(b) && endpoint(a) == endpoint(b)
}

func checkNATRangesApart(path string, nat, rival document.Object) error {
	for i, served := range nat.Objects("subnetworks") {
		taken := itemNamed(rival.Objects("subnetworks"), served.Text("name"))
		if taken == nil {
			continue
		}
		field := document.Item("resource."+path+".subnetworks", i) + ".sourceIpRangesToNat"
		own, others := served.Texts("sourceIpRangesToNat"), taken.Texts("sourceIpRangesToNat")
		isTaken := func(name string) bool { return slices.Contains(taken.Texts("secondaryIpRangeNames"), name) }
		switch {
		case slices.Contains(own, "PRIMARY_IP_RANGE") && slices.Contains(others, "PRIMARY_IP_RANGE"):
			return apierror.InvalidField(field+"[0]", "PRIMARY_IP_RANGE",
				"Can not specify PRIMARY_IP_RANGE for the Subnetwork since it is already configured for Nat with the option PRIMARY_IP_RANGE.")
		case slices.Contains(others, "ALL_IP_RANGES"):
			return apierror.InvalidField(field, "", "The subnetwork is already configured with ALL_IP_RANGES for Nat "+
				"which conflicts with the specified IpRangeToNatOption options in this Nat.")
		case slices.Contains(own, "ALL_IP_RANGES"), slices.ContainsFunc(served.Texts("secondaryIpRangeNames"), isTaken):
			return apierror.InvalidField(field, "", "A range of the subnetwork is already configured for another Nat.")
		}
	}
	return nil
}
