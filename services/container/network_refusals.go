package container

import (
	"net/netip"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const (
	policyAddon = "addonsConfig.networkPolicyConfig"
	clusterDNS  = "networkConfig.dnsConfig"
	// smallestPodRange is the longest prefix of a range that GKE makes for a cluster's pods.
	smallestPodRange = 21
)

var (
	enforcesPolicy   = switchedOn("networkPolicy.enabled")
	usesRoutes       = switchedOn("ipAllocationPolicy.useRoutes")
	hasDataplaneV2   = mutation.Or(isAutopilot, mutation.Is("networkConfig.datapathProvider", "ADVANCED_DATAPATH"))
	lacksDataplaneV2 = mutation.Not(hasDataplaneV2)
)

var networkRefusals = []*resource.Refusal{{
	ID:       "container.cluster.policy-with-dataplane-v2",
	Summary:  "A cluster with Dataplane V2 always enforces network policy, and cannot turn on the older enforcement.",
	Evidence: evidence.Reported(providerIssue+"11334", gkeModulePull+"1085"),
	When:     becomes(hasDataplaneV2, enforcesPolicy),
	Check:    badRequest("Enabling NetworkPolicy for clusters with DatapathProvider=ADVANCED_DATAPATH is not allowed."),
}, {
	ID:       "container.cluster.policy-addon-required",
	Summary:  "An existing cluster needs the network policy add-on before it can enforce network policy.",
	Evidence: evidence.Reported(providerIssue+"860", "https://github.com/gke-labs/kube-agents/pull/932"),
	On:       resource.OnUpdate,
	When:     mutation.And(becomes(enforcesPolicy), lacksDataplaneV2, switchedOn(policyAddon+".disabled")),
	Check:    badRequest("The network policy addon must be enabled before updating the nodes."),
}, {
	ID:       "container.cluster.policy-addon-in-use",
	Summary:  "The network policy add-on cannot be turned off while the cluster enforces network policy.",
	Evidence: evidence.Reported(gkeModuleIssue+"2498", clusterManual),
	On:       resource.OnUpdate,
	When:     mutation.And(enforcesPolicy, asAsked(becomes(switchedOn(policyAddon+".disabled")))),
	Check:    badRequest("Network policy addon cannot be removed until network policy is disabled on the nodes."),
}, {
	ID:       "container.cluster.fqdn-policy-needs-dataplane-v2",
	Summary:  "Network policies by domain name need Dataplane V2.",
	Evidence: evidence.Inferred(fabricClusters + " check it"),
	When:     becomes(lacksDataplaneV2, switchedOn("networkConfig.enableFqdnNetworkPolicy")),
	Check:    badRequest("FQDN network policy requires DatapathProvider=ADVANCED_DATAPATH."),
}, {
	ID:       "container.cluster.transit-encryption-needs-dataplane-v2",
	Summary:  "Transparent encryption between nodes needs Dataplane V2.",
	Evidence: evidence.Documented("GKE's guide to inter-node transparent encryption"),
	When: becomes(lacksDataplaneV2,
		mutation.Is("networkConfig.inTransitEncryptionConfig", "IN_TRANSIT_ENCRYPTION_INTER_NODE_TRANSPARENT")),
	Check: badRequest("Inter-node transparent encryption requires DatapathProvider=ADVANCED_DATAPATH."),
}, {
	ID:      "container.cluster.dual-stack-needs-dataplane-v2",
	Summary: "A dual-stack cluster needs Dataplane V2.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/7459",
		"https://github.com/ansible-collections/google.cloud/pull/567"),
	When:  becomes(lacksDataplaneV2, mutation.Is("ipAllocationPolicy.stackType", "IPV4_IPV6")),
	Check: badRequest("Stack type IPV4_IPV6 requires DatapathProvider=ADVANCED_DATAPATH."),
}, {
	ID:       "container.cluster.private-nodes-need-alias-ips",
	Summary:  "A cluster with private nodes cannot use routes in place of alias IPs.",
	Evidence: evidence.Reported(providerIssue+"6744", "https://github.com/sethvargo/vault-on-gke/issues/81"),
	When:     becomes(hasPrivateNodes, usesRoutes),
	Check: badRequest("Alias IP addresses are required for private cluster, " +
		"please make sure you enable alias IPs when creating a cluster."),
}, {
	ID:       "container.cluster.dns-scope-changed",
	Summary:  "A cluster that stays on Cloud DNS cannot change its scope, not even from unspecified to CLUSTER_SCOPE.",
	Evidence: evidence.Reported(providerIssue+"14959", gkeModuleIssue+"2307"),
	When: mutation.And(
		mutation.Was(clusterDNS+".clusterDns", "CLOUD_DNS"),
		mutation.Is(clusterDNS+".clusterDns", "CLOUD_DNS"),
		mutation.Changed(clusterDNS+".clusterDnsScope"),
		mutation.Is(clusterDNS+".clusterDnsScope", "CLUSTER_SCOPE", "VPC_SCOPE"),
		mutation.Not(isAutopilot),
	),
	Check: badRequest("Cluster DNS Scope cannot be toggled."),
}, {
	ID:       "container.cluster.pods-and-services-share-range",
	Summary:  "A cluster's pods and services cannot use the same secondary range.",
	Evidence: evidence.Reported("https://github.com/gruntwork-io/terraform-google-gke/issues/118"),
	Since:    "2021-03-17",
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		pods := v.Asked.Text("ipAllocationPolicy.clusterSecondaryRangeName")
		if pods != "" && pods == v.Asked.Text("ipAllocationPolicy.servicesSecondaryRangeName") {
			return apierror.BadRequest("Pod secondary range name (%.200s) should not be the same as service secondary range name.", pods)
		}
		return nil
	},
}, {
	ID:       "container.cluster.pod-range-given-twice",
	Summary:  "A cluster cannot have both clusterIpv4Cidr and ipAllocationPolicy.clusterIpv4CidrBlock.",
	Evidence: evidence.Described("IPAllocationPolicy.clusterIpv4CidrBlock"),
	On:       resource.OnCreate,
	When: asAsked(func(s mutation.Subject) bool {
		// A copy of an existing cluster has the same range in both.
		old, current := s.Doc.Text("clusterIpv4Cidr"), s.Doc.Text("ipAllocationPolicy.clusterIpv4CidrBlock")
		return old != "" && current != "" && old != current
	}),
	Check: badRequest("cluster.cluster_ipv4_cidr must be left blank if ip_allocation_policy.cluster_ipv4_cidr_block is set."),
}, {
	ID:       "container.cluster.pod-range-too-small",
	Summary:  "A range that GKE makes for a cluster's pods must be a /21 or larger.",
	Evidence: evidence.Reported(quotedError),
	On:       resource.OnCreate,
	When:     asAsked(mutation.Not(mutation.Has("ipAllocationPolicy.clusterSecondaryRangeName"))),
	Check: func(v *resource.View) error {
		pods, err := netip.ParsePrefix(v.Doc.Text("clusterIpv4Cidr"))
		if err == nil && pods.Bits() > smallestPodRange {
			return apierror.BadRequest("Cluster CIDR range is greater than maximum (%d > %d).", pods.Bits(), smallestPodRange)
		}
		return nil
	},
}, {
	ID:       "container.cluster.removed-pod-range-unknown",
	Summary:  "An update can remove only those additional ranges for pods that were added before.",
	Evidence: evidence.Described("ClusterUpdate.removedAdditionalPodRangesConfig"),
	On:       resource.OnUpdate,
	Check: func(v *resource.View) error {
		for _, name := range v.Body.Texts("update.removedAdditionalPodRangesConfig.podRangeNames") {
			if !slices.Contains(v.Old.Texts(extraPodRanges), name) {
				return apierror.BadRequest("Pod range %.200q is not one of the cluster's additional pod ranges.", name)
			}
		}
		return nil
	},
}}
