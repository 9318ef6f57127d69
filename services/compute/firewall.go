package compute

import (
	"slices"
	"strings"
	"sync"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const everyIPv4 = "0.0.0.0/0"

var firewalls = resource.Kind{
	Collection: "firewalls",
	References: []resource.Reference{resource.Ref("network", "networks")},
	Mutations: []mutation.Mutation{{
		ID:       "compute.firewall.defaults",
		Summary:  "A firewall rule is an enabled ingress rule of priority 1000 on the default network.",
		Evidence: evidence.Described("Firewall.network", "Firewall.direction", "Firewall.priority", "Firewall.disabled"),
		Rule:     mutation.Defaults(`{"network": "global/networks/default", "direction": "INGRESS", "priority": 1000, "disabled": false}`),
	}, {
		ID:      "compute.firewall.empty-fields",
		Summary: "A firewall rule comes back with an empty description and with logging off.",
		Evidence: evidence.Inferred("the log_config flattener of google_compute_firewall",
			"the empty description of "+evidence.Recording("computetargetvpngateway")),
		Rule: mutation.Defaults(`{"description": "", "logConfig": {"enable": false}}`),
	}, {
		ID:       "compute.firewall.log-metadata",
		Summary:  "Logging includes all metadata unless it says otherwise.",
		Evidence: evidence.Inferred("diffSuppressEnableLogging in hashicorp/terraform-provider-google"),
		When:     mutation.Is("logConfig.enable", true),
		Rule:     mutation.Default("logConfig.metadata", "INCLUDE_ALL_METADATA"),
	}, {
		ID:      "compute.firewall.default-source",
		Summary: "An ingress rule with no source at all comes back with 0.0.0.0/0.",
		Evidence: evidence.Reported("https://github.com/hashicorp/terraform/issues/15061",
			"https://github.com/GoogleCloudPlatform/magic-modules/pull/5309"),
		When: mutation.And(mutation.Not(mutation.Is("direction", "EGRESS")),
			mutation.Not(mutation.Has("sourceTags")), mutation.Not(mutation.Has("sourceServiceAccounts"))),
		Rule: mutation.Default("sourceRanges", []string{everyIPv4}),
	}, {
		ID:       "compute.firewall.default-destination",
		Summary:  "An egress rule with no destination comes back with 0.0.0.0/0.",
		Evidence: evidence.Inferred("google_compute_firewall.destination_ranges is optional and computed"),
		When:     mutation.Is("direction", "EGRESS"),
		Rule:     mutation.Default("destinationRanges", []string{everyIPv4}),
	}, {
		ID:      "compute.firewall.ipv6-shortened",
		Summary: "An IPv6 source range comes back in its shortest form.",
		Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/23169",
			"https://github.com/kubernetes/ingress-gce/pull/2898"),
		Rule: mutation.Canonicalize("sourceRanges[]", shortenIPRange),
	}, {
		ID:       "compute.firewall.ipv6-destination-shortened",
		Summary:  "An IPv6 destination range comes back in its shortest form.",
		Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/23347, of source ranges"),
		Rule:     mutation.Canonicalize("destinationRanges[]", shortenIPRange),
	}, {
		ID:       "compute.firewall.protocol-lowercased",
		Summary:  `A protocol sent as "TCP" comes back as "tcp".`,
		Evidence: evidence.Inferred("CaseDiffSuppress on the protocols of google_compute_firewall"),
		Rule: mutation.Custom(mutation.KindCanonicalize, func(_ *resource.Draft, doc document.Object) error {
			for _, entry := range slices.Concat(doc.Objects("allowed"), doc.Objects("denied")) {
				if entry.Has("IPProtocol") {
					entry["IPProtocol"] = strings.ToLower(entry.Text("IPProtocol"))
				}
			}
			return nil
		}, "allowed[].IPProtocol", "denied[].IPProtocol"),
	}},
	Refusals: firewallRefusals,
}

// defaultFirewalls are the rules that a project's default network starts with.
var defaultFirewalls = sync.OnceValue(func() document.Object {
	return document.MustParse(`{
		"default-allow-icmp": {"description": "Allow ICMP from anywhere", "allowed": [{"IPProtocol": "icmp"}]},
		"default-allow-rdp": {"description": "Allow RDP from anywhere", "allowed": [{"IPProtocol": "tcp", "ports": ["3389"]}]},
		"default-allow-ssh": {"description": "Allow SSH from anywhere", "allowed": [{"IPProtocol": "tcp", "ports": ["22"]}]},
		"default-allow-internal": {
			"description": "Allow internal traffic on the default network", "sourceRanges": ["10.128.0.0/9"],
			"allowed": [{"IPProtocol": "tcp", "ports": ["0-65535"]}, {"IPProtocol": "udp", "ports": ["0-65535"]}, {"IPProtocol": "icmp"}]
		}
	}`)
})

func createDefaultFirewalls(c *resource.Call, network store.Key) error {
	for _, name := range defaultFirewalls().Keys() {
		rule := document.Object{"network": link(network), "priority": 65534, "sourceRanges": []string{everyIPv4}}
		rule.Merge(defaultFirewalls().Object(document.Child("", name)))
		if _, err := c.Create(globalKey(network, "firewalls", name), rule); err != nil {
			return err
		}
	}
	return nil
}
