package compute

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

var firewallRefusals = []*resource.Refusal{networkInOtherProject, {
	ID:       "compute.firewall.protocol-required",
	Summary:  "Each allowed or denied entry of a firewall rule must name a protocol.",
	Evidence: evidence.Described("Firewall.allowed.IPProtocol"),
	Check:    require("allowed[].IPProtocol", "denied[].IPProtocol"),
}, {
	ID:       "compute.firewall.priority-range",
	Summary:  "A firewall rule's priority must be from 0 to 65535.",
	Evidence: evidence.Described("Firewall.priority"),
	Check:    between("priority", 0, 65535),
}, {
	ID:       "compute.firewall.range-format",
	Summary:  "A firewall rule's source and destination ranges must be in CIDR format.",
	Evidence: evidence.Described("Firewall.sourceRanges", "Firewall.destinationRanges"),
	Check:    validRanges("sourceRanges[]", "destinationRanges[]"),
}, {
	ID:       "compute.firewall.allowed-or-denied",
	Summary:  "A firewall rule must have allowed or denied entries.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		if !hasItems(v.Doc, "allowed", "denied") {
			return apierror.Invalid("Exactly one of 'allowed' or 'denied' must be specified.")
		}
		return nil
	},
}, {
	ID:       "compute.firewall.allowed-and-denied",
	Summary:  "A firewall rule cannot have both allowed and denied entries, so a patch cannot turn one kind into the other.",
	Evidence: evidence.Reported("https://github.com/forseti-security/forseti-security/pull/3844"),
	When:     mutation.And(mutation.Has("allowed"), mutation.Has("denied")),
	Check: resource.Reject(apierror.InvalidField("resource.allowed[0]", "",
		"Should not specify both allowed and denied in the same time.")),
}, {
	ID:       "compute.firewall.unknown-protocol",
	Summary:  "A firewall rule's protocol must be a well-known name, such as tcp, or a number.",
	Evidence: evidence.Described("Firewall.allowed.IPProtocol"),
	Check:    knownIPProtocols("allowed[].IPProtocol", "denied[].IPProtocol"),
}, {
	ID:       "compute.firewall.tag-format",
	Summary:  "A firewall rule's tags must follow RFC 1035.",
	Evidence: evidence.Inferred("the description of Tags.items, which is of an instance's tags"),
	Check:    namesFollowRFC1035("sourceTags[]", "targetTags[]"),
}, {
	ID:       "compute.firewall.tags-with-service-accounts",
	Summary:  "A firewall rule cannot have both tags and service accounts.",
	Evidence: evidence.Described("Firewall.sourceServiceAccounts", "Firewall.targetServiceAccounts"),
	Check: func(v *resource.View) error {
		if hasItems(v.Doc, "sourceTags", "targetTags") && hasItems(v.Doc, "sourceServiceAccounts", "targetServiceAccounts") {
			return apierror.Invalid("Tags and service accounts cannot be used in the same firewall rule.")
		}
		return nil
	},
}, {
	ID:       "compute.firewall.egress-sources",
	Summary:  "An egress rule cannot have source tags or source service accounts.",
	Evidence: evidence.Reported("https://github.com/mchmarny/grunner/issues/6"),
	Check: func(v *resource.View) error {
		if v.Doc.Text("direction") == "EGRESS" && hasItems(v.Doc, "sourceTags", "sourceServiceAccounts") {
			return apierror.Invalid("Should not specify source tag or service account for egress direction.").Because("badRequest")
		}
		return nil
	},
}, {
	ID:       "compute.firewall.mixed-ip-versions",
	Summary:  "A firewall rule cannot have both IPv4 and IPv6 ranges.",
	Evidence: evidence.Remembered(),
	Check:    asAsked(checkFirewallIPVersions),
}, {
	ID:       "compute.firewall.ports-need-protocol",
	Summary:  "A firewall rule can list ports only for TCP, UDP and SCTP.",
	Evidence: evidence.Inferred("the description of Firewall.allowed.ports, which names only TCP and UDP"),
	Check:    resource.All(portsNeedProtocol("allowed[]", "IPProtocol"), portsNeedProtocol("denied[]", "IPProtocol")),
}, {
	ID:       "compute.firewall.port-format",
	Summary:  "Each of a firewall rule's ports must be a number or a range of numbers.",
	Evidence: evidence.Described("Firewall.allowed.ports"),
	Check:    validFirewallPorts("allowed[].ports[]", "denied[].ports[]"),
}, {
	ID:        "compute.firewall.network-immutable",
	Summary:   "A firewall rule's network cannot be changed.",
	Evidence:  evidence.Remembered(),
	Immutable: []string{"network"},
}, {
	ID:      "compute.firewall.direction-immutable",
	Summary: "A firewall rule's direction cannot be changed.",
	Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/pull/306, " +
		"which does not say whether a change is refused or ignored"),
	Immutable: []string{"direction"},
}}

func checkFirewallIPVersions(v *resource.View) error {
	ranges := cidr.Parse(slices.Concat(v.Doc.Texts("sourceRanges"), v.Doc.Texts("destinationRanges"))...)
	if slices.ContainsFunc(ranges, func(r netip.Prefix) bool { return r.Addr().Is4() != ranges[0].Addr().Is4() }) {
		return apierror.Invalid("Mixture of IPv4 and IPv6 in the same rule is not allowed.")
	}
	return nil
}

// protocolsWithPorts are TCP, UDP and SCTP, by name and by number.
var protocolsWithPorts = []string{"tcp", "udp", "sctp", "6", "17", "132"}

func portsNeedProtocol(entries, protocolField string) resource.Check {
	return rejectItems(entries, "ports[0]", "Ports may only be specified on rules whose protocol is one of [TCP, UDP, SCTP].",
		func(entry document.Object) bool {
			return hasItems(entry, "ports") && !slices.Contains(protocolsWithPorts, strings.ToLower(entry.Text(protocolField)))
		})
}

var namedIPProtocols = []string{"ah", "all", "esp", "icmp", "ipip", "sctp", "tcp", "udp"}

func knownIPProtocols(patterns ...string) resource.Check {
	return func(v *resource.View) error {
		for path, protocol := range textsAt(v.Doc, patterns...) {
			_, err := strconv.ParseUint(protocol, 10, 8)
			if err != nil && !slices.Contains(namedIPProtocols, strings.ToLower(protocol)) {
				return apierror.InvalidField("resource."+path, protocol,
					"Must be one of %s, or an IP protocol number from 0 to 255.", strings.Join(namedIPProtocols, ", "))
			}
		}
		return nil
	}
}

func validFirewallPorts(patterns ...string) resource.Check {
	return atEachPath(patterns, func(v *resource.View, path string) error {
		if !isFirewallPortRange(v.Doc.Text(path)) {
			return errFieldValue(v.Doc, path, "Must be a port or a range of ports.")
		}
		return nil
	})
}

func isFirewallPortRange(text string) bool {
	ends := strings.SplitN(text, "-", 2)
	first, firstErr := strconv.ParseUint(ends[0], 10, 16)
	last, lastErr := strconv.ParseUint(ends[len(ends)-1], 10, 16)
	return firstErr == nil && lastErr == nil && first <= last
}
