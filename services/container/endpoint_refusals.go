package container

import (
	"net/netip"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

const (
	authorizedNetworks = ipEndpoints + ".authorizedNetworksConfig"
	// maxAuthorizedNetworks is the limit of a private cluster. That of a public one, 50, is not enforced.
	maxAuthorizedNetworks = 100
)

var endpointRefusals = []*resource.Refusal{{
	ID:       "container.cluster.private-endpoint-needs-authorized-networks",
	Summary:  "A control plane with only a private address must have authorized networks turned on, though it need list none.",
	Evidence: evidence.Reported(providerIssue+"10198", "https://github.com/GoogleCloudPlatform/magic-modules/pull/8338", quotedError),
	When: mutation.And(
		becomes(hasOnlyPrivateEndpoint, notSwitchedOn(authorizedNetworks+".enabled")),
		// No source covers an update that turns the IP endpoints back on.
		mutation.Not(mutation.Was(ipEndpoints+".enabled", false)),
	),
	// The first sentence is Google's older wording, and the second its newer.
	Check: badRequest("Master authorized networks must be enabled if private endpoint is enabled. " +
		"enable_master_authorized_networks should be enabled if private endpoint is enabled."),
}, {
	ID:       "container.cluster.private-endpoint-with-google-addresses",
	Summary:  "A control plane with only a private address cannot be opened to Google Cloud's public addresses.",
	Evidence: evidence.Reported(gkeModulePull + "2078"),
	When:     mutation.And(hasOnlyPrivateEndpoint, becomes(switchedOn(authorizedNetworks+".gcpPublicCidrsAccessEnabled"))),
	Check: badRequest(`Invalid value for "cluster.master_authorized_networks_config": ` +
		`"cluster.master_authorized_networks_config.gcp_public_cidrs_access_enabled" cannot be enabled if private endpoint is enabled.`),
}, {
	ID:      "container.cluster.private-endpoint-with-public-network",
	Summary: "A control plane with only a private address can authorize only reserved ranges, such as 10.0.0.0/8.",
	Evidence: evidence.Reported(gkeModuleIssue+"153", "https://github.com/GoogleCloudPlatform/gke-network-policy-demo/pull/37",
		quotedError),
	When: mutation.Or(becomes(hasOnlyPrivateEndpoint), mutation.And(hasOnlyPrivateEndpoint, newOrChanged(authorizedNetworks))),
	Check: func(v *resource.View) error {
		for _, block := range v.Doc.Objects(authorizedNetworks + ".cidrBlocks") {
			network, err := netip.ParsePrefix(block.Text("cidrBlock"))
			if err == nil && network.Addr().Is4() && !isReservedNetwork(network) {
				return apierror.BadRequest("Invalid master authorized networks: network %q is not a reserved network, "+
					"which is required for private endpoints.", network)
			}
		}
		return nil
	},
}, {
	ID:       "container.cluster.authorized-network-malformed",
	Summary:  "An authorized network must be in CIDR notation.",
	Evidence: evidence.Described("CidrBlock.cidrBlock"),
	When:     newOrChanged(authorizedNetworks),
	Check: func(v *resource.View) error {
		for _, block := range v.Doc.Objects(authorizedNetworks + ".cidrBlocks") {
			if _, err := netip.ParsePrefix(block.Text("cidrBlock")); err != nil {
				return apierror.BadRequest("Invalid master authorized networks: %.200q is not in CIDR notation.", block.Text("cidrBlock"))
			}
		}
		return nil
	},
}, {
	ID:       "container.cluster.too-many-authorized-networks",
	Summary:  "A cluster cannot have more than 100 authorized networks.",
	Evidence: evidence.Documented(gcloudClusters),
	When: becomes(func(s mutation.Subject) bool {
		return len(s.Doc.List(authorizedNetworks+".cidrBlocks")) > maxAuthorizedNetworks
	}),
	Check: badRequest("Invalid master authorized networks: at most 100 networks can be specified."),
}}

// reservedNetworks are the IPv4 unicast ranges that the internet does not route.
var reservedNetworks = cidr.Parse(
	"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "192.0.0.0/24", "192.0.2.0/24",
	"192.88.99.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "240.0.0.0/4", "127.0.0.0/8", "169.254.0.0/16",
)

func isReservedNetwork(network netip.Prefix) bool {
	return slices.ContainsFunc(reservedNetworks, func(reserved netip.Prefix) bool { return cidr.Contains(reserved, network) })
}
