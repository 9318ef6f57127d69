package compute_test

import (
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

const (
	proxyOnlyFields = `"purpose": "REGIONAL_MANAGED_PROXY", `
	podsRangeField  = `{"rangeName": "pods", "ipCidrRange": "10.8.0.0/16"}`
	peeringFields   = `"addressType": "INTERNAL", "purpose": "VPC_PEERING", "network": "vpc", `
	natForListed    = `"sourceSubnetworkIpRangesToNat": "LIST_OF_SUBNETWORKS", `
	natForAll       = `"sourceSubnetworkIpRangesToNat": "ALL_SUBNETWORKS_ALL_IP_RANGES"`
	matchEverything = `"match": {"srcIpRanges": ["0.0.0.0/0"]}`
	inspectingRule  = `"priority": 5, "action": "apply_security_profile_group", ` + matchEverything + `, `
)

// startWithBusyNetwork adds to networkParts what the rules between resources need.
func startWithBusyNetwork(t *testing.T, options ...emulator.Option) *apitest.Client {
	c := startWithNetworkParts(t, options...)
	for _, part := range []struct{ collection, name, fields string }{
		{"region/subnetworks", "gke", `"network": "vpc", "ipCidrRange": "10.7.0.0/24", "secondaryIpRanges": [` + podsRangeField + `]`},
		{"region/subnetworks", "proxy", proxyOnlyFields + `"role": "ACTIVE", "network": "peer", "ipCidrRange": "10.6.0.0/24"`},
		{"global/addresses", "services", peeringFields + `"address": "10.20.0.0", "prefixLength": 16`},
		{"global/routes", "office", toInternet + `"network": "vpc", "destRange": "10.30.0.0/24"`},
		{"region/addresses", "inner", `"addressType": "INTERNAL"`},
		{"region/addresses", "taken", `"addressType": "EXTERNAL"`},
		{"region/routers", "nat", `"network": "vpc", "nats": [{"name": "n", ` + natForListed +
			`"natIps": ["taken"], "subnetworks": [{"name": "gke"}]}]`},
		{"regions/us-east1/routers", "far", `"network": "default"`},
		{"region/vpnTunnels", "base", haTunnel + `"peerExternalGateway": "base"`},
		{"region/firewallPolicies", "base", `"description": "regional"`},
		{"region/targetPools", "near", `"description": "d"`},
		{"region/forwardingRules", "outer", `"target": "near"`},
	} {
		c.Do("POST", tableURL(part.collection), `{"name": "`+part.name+`", `+part.fields+`}`)
	}
	return c
}

// A networkRule is a case whose path and fields are as in networkRefusalCases.
type networkRule struct{ id, path, fields, want string }

func networkRuleCases(c *apitest.Client, rules []networkRule) []apitest.Case {
	var cases []apitest.Case
	for _, rule := range rules {
		method, url, body := networkRequest(c, rule.path, "new", rule.fields)
		cases = append(cases, apitest.Case{ID: "compute." + rule.id, Request: method + " " + url, Body: body, Want: rule.want})
	}
	return cases
}

func TestRulesOfNetworksAndSubnetworks(t *testing.T) {
	const gke, subnetworks = "region/subnetworks/gke", "region/subnetworks"
	c := startWithBusyNetwork(t)
	c.ExpectRefusals(t, networkRuleCases(c, []networkRule{
		{"network.compare-med-needs-standard", "global/networks", `"routingConfig": {"bgpAlwaysCompareMed": false}`, "LEGACY"},
		{"network.inter-region-cost-needs-standard", "global/networks/vpc", `"routingConfig": {"bgpInterRegionCost": "DEFAULT"}`, "LEGACY"},
		{"subnetwork.range-name-format", subnetworks,
			inVPC + `"secondaryIpRanges": [{"rangeName": "my_pods", "ipCidrRange": "10.9.0.0/16"}]`, "regex"},
		{"subnetwork.secondary-range-modified", gke, `"secondaryIpRanges": [{"rangeName": "pods", "ipCidrRange": "10.9.0.0/16"}]`,
			"Existing secondary range cannot be modified: 10.9.0.0/16."},
		{"subnetwork.secondary-range-renamed", gke, `"secondaryIpRanges": [{"rangeName": "new", "ipCidrRange": "10.8.0.0/16"}]`,
			"conflicts with existing subnetwork 'gke'"},
		{"subnetwork.secondary-ranges-added-and-removed", gke, `"secondaryIpRanges": [{"rangeName": "new", "ipCidrRange": "10.9.0.0/16"}]`,
			"Added ranges: [10.9.0.0/16]. Removed ranges: [10.8.0.0/16]."},
		{"subnetwork.overlaps-reserved-range", subnetworks, `"network": "vpc", "ipCidrRange": "10.20.1.0/24"`, "'10.20.0.0/16'"},
		{"subnetwork.contains-route", subnetworks, `"network": "vpc", "ipCidrRange": "10.30.0.0/16"`, "route 'office'"},
		{"subnetwork.flow-fields-need-custom-metadata", gke, `"logConfig": {"enable": true, "metadataFields": ["src_vpc"]}`, "CUSTOM_METADATA"},
		{"subnetwork.proxy-role-required", subnetworks, inVPC + `"purpose": "GLOBAL_MANAGED_PROXY"`, "role must be specified"},
		{"subnetwork.proxy-flow-logs", subnetworks, inVPC + proxyOnlyFields + `"role": "ACTIVE", "logConfig": {"enable": false}`,
			"Invalid field set"},
		{"subnetwork.proxy-range-too-small", subnetworks, proxyOnlyFields + `"role": "ACTIVE", "network": "vpc", "ipCidrRange": "10.2.0.0/27"`,
			"/26"},
		{"subnetwork.proxy-demoted", "region/subnetworks/proxy", `"role": "BACKUP"`, "from BACKUP to ACTIVE"},
		{"subnetwork.purpose-change", "region/subnetworks/proxy", `"purpose": "PRIVATE"`, "cannot be changed"},
	}))
}

func TestRulesOfAddressesAndRoutes(t *testing.T) {
	const regional, global, route = "region/addresses", "global/addresses", `"network": "vpc", "destRange": "8.0.0.0/8", `
	c := startWithBusyNetwork(t)
	c.ExpectRefusals(t, networkRuleCases(c, []networkRule{
		{"address.internal-with-tier", regional, `"addressType": "INTERNAL", "networkTier": "PREMIUM"`, "cannot have a network tier"},
		{"address.global-standard-tier", global, `"networkTier": "STANDARD"`, "PREMIUM"},
		{"address.purpose-needs-internal", global, `"purpose": "VPC_PEERING"`, "with external address"},
		{"address.purpose-needs-global", regional, peeringFields + `"prefixLength": 24`, "Only a global address"},
		{"address.network-not-allowed", global, `"network": "vpc"`, "resource.network"},
		{"address.subnetwork-needs-internal", regional, `"subnetwork": "gke"`, "with external address"},
		{"address.proxy-only-subnetwork", regional, `"addressType": "INTERNAL", "subnetwork": "proxy"`, "proxy-only"},
		{"address.service-connect-needs-address", global,
			`"addressType": "INTERNAL", "purpose": "PRIVATE_SERVICE_CONNECT", "network": "vpc"`, "not a valid IP address"},
		{"address.range-misaligned", global, peeringFields + `"address": "10.40.1.0", "prefixLength": 16`, "prefix length"},
		{"address.range-overlaps-subnetwork", global, peeringFields + `"address": "10.7.0.0", "prefixLength": 16`, "subnetworks/gke"},
		{"route.next-hop-outside-network", "global/routes", route + `"nextHopIp": "192.168.0.1"`, "must lie within the address spaces"},
		{"route.next-hop-not-internal", "global/routes", route + `"nextHopIlb": "regions/` + region + `/forwardingRules/outer"`, "INTERNAL"},
		{"route.tag-format", "global/routes", route + toInternet + `"tags": ["Web"]`, "regex"},
	}))
}

func TestRulesOfFirewalls(t *testing.T) {
	const addRule = "global/firewallPolicies/base/addRule"
	const inspect = `"action": "apply_security_profile_group", ` + matchEverything
	c := startWithBusyNetwork(t)
	c.Get("/compute/v1/projects/host/global/networks/default")
	c.ExpectRefusals(t, networkRuleCases(c, []networkRule{
		{"network.cross-project", "global/firewalls", allowTCP + `, "network": "projects/host/global/networks/default"`, "Cross-project"},
		{"firewall.allowed-and-denied", "global/firewalls/base", `"denied": [{"IPProtocol": "udp"}]`, "both allowed and denied"},
		{"firewall.unknown-protocol", "global/firewalls", `"allowed": [{"IPProtocol": "http"}]`, "protocol number"},
		{"firewall.tag-format", "global/firewalls", allowTCP + `, "targetTags": ["web_server"]`, "regex"},
		{"firewallPolicy.logging-on-goto-next", addRule, `"action": "goto_next", "enableLogging": true, ` + matchEverything, "goto_next"},
		{"firewallPolicy.profile-group-required", addRule, inspect, "securityProfileGroup"},
		{"firewallPolicy.inspection-needs-profile-action", addRule, `"action": "allow", "tlsInspect": true, ` + matchEverything, "tlsInspect"},
		{"firewallPolicy.regional-profile-group", "region/firewallPolicies/base/addRule", inspect + `, "securityProfileGroup": "g"`, "global"},
		{"firewallPolicy.tags-with-service-accounts", addRule, `"action": "allow", "targetSecureTags": [{"name": "tagValues/1"}],
			"targetServiceAccounts": ["a@example.com"], ` + matchEverything, "targetSecureTags"},
		{"firewallPolicy.range-format", addRule, `"action": "allow", "match": {"srcIpRanges": ["x"]}`, "CIDR"},
		{"firewallPolicy.unknown-protocol", addRule, `"action": "allow", "match": {"layer4Configs": [{"ipProtocol": "256"}]}`, "number"},
		{"firewallPolicy.port-format", addRule,
			`"action": "allow", "match": {"layer4Configs": [{"ipProtocol": "tcp", "ports": ["80,443"]}]}`, "range of ports"},
		{"firewallPolicy.match-limits", addRule,
			`"action": "allow", "match": {"srcAddressGroups": [` + strings.Repeat(`"g", `, 10) + `"g"]}`, "at most 10"},
	}))
}

func TestRulesOfRouters(t *testing.T) {
	const router = "region/routers/base"
	nat := func(fields string) string { return `"nats": [{"name": "n", ` + fields + `}]` }
	c := startWithBusyNetwork(t)
	c.ExpectRefusals(t, networkRuleCases(c, []networkRule{
		{"router.item-name-format", router, `"nats": [{"name": "my_nat"}]`, "regex"},
		{"router.asn-range", router, `"bgp": {"asn": 65535}`, "RFC6996"},
		{"router.identifier-range", router, `"bgp": {"identifierRange": "169.254.0.0/31"}`, "/30"},
		{"router.interface-range", router, `"interfaces": [{"name": "i", "linkedVpnTunnel": "base", "ipRange": "10.0.0.1/30"}]`, "169.254"},
		{"router.interface-one-link", router, `"interfaces": [{"name": "i", "linkedVpnTunnel": "base", "subnetwork": "default"}]`, "only one"},
		{"router.link-region", router, `"interfaces": [{"name": "i", "subnetwork": "regions/us-east1/subnetworks/default"}]`, region},
		{"router.tunnel-linked-twice", router,
			`"interfaces": [{"name": "i", "linkedVpnTunnel": "base"}, {"name": "j", "linkedVpnTunnel": "base"}]`, "same VPN tunnel"},
		{"router.bfd-range", router, `"bgpPeers": [{"name": "p", "bfd": {"multiplier": 3}}]`, "between 5 and 16"},
		{"router.unknown-route-policy", router, `"bgpPeers": [{"name": "p", "importPolicies": ["none"]}]`, "no policy"},
		{"router.term-priority-unique", router + "/updateRoutePolicy", `"terms": [{"priority": 1}, {"priority": 1}]`, "own priority"},
		{"router.nat-dynamic-max-ports", router, nat(`"enableDynamicPortAllocation": true, "maxPortsPerVm": 1000`), "power of two"},
		{"router.nat-range-options", router,
			nat(`"subnetworks": [{"name": "default", "sourceIpRangesToNat": ["ALL_IP_RANGES", "PRIMARY_IP_RANGE"]}]`), "combined"},
		{"router.nat-secondary-ranges-need-option", router,
			nat(`"subnetworks": [{"name": "default", "secondaryIpRangeNames": ["pods"]}]`), "LIST_OF_SECONDARY_IP_RANGES"},
		{"router.nat-address-internal", router, nat(`"natIps": ["inner"]`), "external"},
		{"router.nat-address-in-use", router, nat(`"natIps": ["taken"]`), "already being used"},
		{"router.nat-range-purpose", router, nat(`"rules": [{"action": {"sourceNatActiveRanges": ["default"]}}]`), "PRIVATE_NAT"},
		{"router.nat-rule-number", router, nat(`"rules": [{"ruleNumber": 1}, {"ruleNumber": 1}]`), "own number"},
		{"router.nat-for-everything-exists", "region/routers", `"network": "vpc", ` + nat(natForAll), "Can not create new Nats"},
		{"router.nat-range-served-twice", "region/routers", `"network": "vpc", ` + nat(natForListed+`"subnetworks": [{"name": "gke"}]`),
			"already configured"},
	}))
}

func TestRulesOfHybridConnections(t *testing.T) {
	const attachments, mirrorings = "region/interconnectAttachments", "region/packetMirrorings"
	c := startWithBusyNetwork(t)
	c.ExpectRefusals(t, networkRuleCases(c, []networkRule{
		{"vpnTunnel.duplicate", "region/vpnTunnels", haTunnel + `"peerExternalGateway": "base"`, "same peer external VPN gateway"},
		{"vpnTunnel.selectors-overlap", "region/vpnTunnels",
			classicTunnel + `"peerIp": "8.8.8.8", "remoteTrafficSelector": ["10.0.0.0/8", "10.1.0.0/16"]`, "disjoint"},
		{"externalVpnGateway.interface-id", "global/externalVpnGateways",
			`"redundancyType": "SINGLE_IP_INTERNALLY_REDUNDANT", "interfaces": [{"id": 1}]`, "equal to 0"},
		{"interconnect.location-changed", "global/interconnects/base", `"location": "iad-zone2-1"`, "effectiveLocation"},
		{"interconnectAttachment.partner-asn", attachments, `"type": "PARTNER", "router": "other"`, "16550"},
		{"interconnectAttachment.router-region", attachments, `"router": "regions/us-east1/routers/far"`, region},
		{"interconnectAttachment.mtu", attachments, `"mtu": 9000`, "8896"},
		{"interconnectAttachment.vlan-tag-range", attachments, `"vlanTag8021q": 4094`, "4093"},
		{"interconnectAttachment.candidate-subnet-range", attachments, `"candidateSubnets": ["10.0.0.0/29"]`, "169.254"},
		{"interconnectAttachment.candidate-address-alone", attachments, `"candidateCloudRouterIpAddress": "192.169.0.1/29"`, "neither"},
		{"packetMirroring.source-region", mirrorings,
			mirrored + `, "mirroredResources": {"subnetworks": [{"url": "regions/us-east1/subnetworks/default"}]}`, region},
		{"packetMirroring.source-limit", mirrorings,
			mirrored + `, "mirroredResources": {"subnetworks": [` + strings.Repeat(`{"url": "default"}, `, 5) + `{"url": "default"}]}`, "at most 5"},
	}))
}

func TestRulesThatRewriteNetworkResources(t *testing.T) {
	c := startWithBusyNetwork(t, emulator.EnableMutation("compute.subnetwork.proxy-ipv6-access-type"))
	vpcWithRange(c, "ula", "10.50.0.0/24")
	c.Do("POST", inProject+"/setDefaultNetworkTier", `{"networkTier": "STANDARD"}`)
	c.ExpectMutations(t, networkRuleCases(c, []networkRule{
		{"subnetwork.proxy-ipv6-access-type", "region/subnetworks", inVPC + proxyOnlyFields + `"role": "ACTIVE"`,
			`{"ipv6AccessType": "INTERNAL"}`},
		{"subnetwork.ipv6-prefix-lengthened", "region/subnetworks",
			`"network": "ula", "stackType": "IPV6_ONLY", "ipv6AccessType": "INTERNAL", "internalIpv6Prefix": "fd20:1:2::/64"`,
			`{"internalIpv6Prefix": "fd20:1:2:0:0:0:0:0/64"}`},
		{"address.project-tier", "region/addresses", `"description": "d"`, `{"networkTier": "STANDARD"}`},
		{"route.ipv6-shortened", "global/routes", toInternet + `"network": "vpc", "destRange": "2600:2d00:0002:1000::/64"`,
			`{"destRange": "2600:2d00:2:1000::/64"}`},
		{"firewall.ipv6-destination-shortened", "global/firewalls", allowTCP + `, "direction": "EGRESS", "destinationRanges": ["0::0/0"]`,
			`{"destinationRanges": ["::/0"]}`},
		{"router.next-hop-lengthened", "region/routers/base", `"bgpPeers": [{"name": "p", "ipv6NexthopAddress": "2600:2d00:0:02::1"}]`,
			`{"bgpPeers[0].ipv6NexthopAddress": "2600:2d00:0:2:0:0:0:1"}`},
		{"firewallPolicy.profile-group-slashes", "global/firewallPolicies/base/addRule",
			inspectingRule + `"securityProfileGroup": "/networksecurity.googleapis.com/g"`,
			`{"rules[0].securityProfileGroup": "//networksecurity.googleapis.com/g"}`},
		{"router.private-nat-tier-dropped", "region/routers/base", `"nats": [{"name": "n", "type": "PRIVATE", "autoNetworkTier": "STANDARD"}]`,
			`{"nats[0].autoNetworkTier": null}`},
	}))
}

func TestRulesAboutAnInstancesSubnetwork(t *testing.T) {
	const guest = `{"xpnResource": {"id": "guest", "type": "PROJECT"}}`
	c := startWithBusyNetwork(t)
	c.Do("POST", inProject+"/enableXpnHost", "")
	c.Do("POST", inProject+"/enableXpnResource", guest)
	c.Do("POST", "/compute/v1/projects/guest/zones/us-central1-a/instances", `{"name": "vm", "machineType": "e2-small",
		"disks": [{"boot": true, "initializeParams": {"sourceImage": "projects/debian-cloud/global/images/family/debian-12"}}],
		"networkInterfaces": [{"subnetwork": "`+origin+inRegion+`/subnetworks/gke",
			"aliasIpRanges": [{"subnetworkRangeName": "pods", "ipCidrRange": "/24"}]}]}`)

	cases := networkRuleCases(c, []networkRule{
		{"subnetwork.secondary-range-in-use", "region/subnetworks/gke", `"secondaryIpRanges": []`, "instances/vm"},
	})
	c.ExpectRefusals(t, append(cases, apitest.Case{
		ID: "compute.project.still-linked", Request: "POST " + inProject + "/disableXpnResource", Body: guest, Want: "still linked",
	}))
}

func TestRulesLeaveRoomForValidNetworks(t *testing.T) {
	c := startWithBusyNetwork(t)

	// Google would have reserved another range than gcpsim does, so a subnetwork may overlap that.
	c.Do("POST", inGlobal+"/addresses", `{"name": "auto", `+peeringFields+`"prefixLength": 24}`)
	picked := c.Get(inGlobal + "/addresses/auto").Text("address")
	c.Do("POST", inRegion+"/subnetworks", `{"name": "later", "network": "vpc", "ipCidrRange": "`+picked+`/24"}`)

	c.Do("POST", inRegion+"/routers", `{"name": "proxies", "network": "vpc",
		"nats": [{"name": "n", "endpointTypes": ["ENDPOINT_TYPE_SWG"], `+natForAll+`}]}`)

	added := patchSubnetwork(c, "gke", `"secondaryIpRanges": [{"rangeName": "more", "ipCidrRange": "10.9.0.0/16"}, `+podsRangeField+`]`)
	equal(t, "the number of secondary ranges", len(added.List("secondaryIpRanges")), 2)
}

func TestRulesOfLabelsPeersAndAttachments(t *testing.T) {
	const router, attachments = "region/routers/base", "region/interconnectAttachments"
	c := startWithBusyNetwork(t)
	c.Do("POST", inProject+"/zones/us-east1-b/instances", `{"name": "far", "machineType": "e2-small", "networkInterfaces": [{}],
		"disks": [{"boot": true, "initializeParams": {"sourceImage": "projects/debian-cloud/global/images/family/debian-12"}}]}`)
	c.ExpectRefusals(t, networkRuleCases(c, []networkRule{
		{"labels.malformed", "region/addresses/taken/setLabels",
			`"labelFingerprint": "42WmSpB8rSM=", "labels": {"team": "Web"}`, "Label value 'Web' violates format constraints"},
		{"labels.malformed", "region/vpnGateways", `"network": "vpc", "labels": {"Team": "web"}`, "Label key 'Team'"},
		{"router.learned-range-format", router, `"bgpPeers": [{"name": "p", "customLearnedIpRanges": [{"range": "x"}]}]`, "CIDR"},
		{"router.key-name-unique", router, `"md5AuthenticationKeys": [{"name": "k"}, {"name": "k"}]`, "unique"},
		{"router.appliance-region", router,
			`"bgpPeers": [{"name": "p", "routerApplianceInstance": "zones/us-east1-b/instances/far"}]`, "us-central1"},
		{"router.term-prefix-invalid", router + "/updateRoutePolicy",
			`"terms": [{"match": {"expression": "destination == '10.0.0.1/12'"}}]`, "invalid prefix: 10.0.0.1/12"},
		{"vpnTunnel.classic-ipv6-selector", "region/vpnTunnels",
			classicTunnel + `"peerIp": "8.8.8.8", "localTrafficSelector": ["::/0"]`, "Only IPv4"},
		{"interconnectAttachment.l2-forwarding-required", attachments, `"type": "L2_DEDICATED", "interconnect": "base"`, "l2Forwarding"},
		{"interconnectAttachment.ipsec-address-external", attachments,
			`"router": "base", "encryption": "IPSEC", "ipsecInternalAddresses": ["taken"]`, "internal"},
	}))

	// An appliance is in a zone, and its router in the region around it.
	c.Do("PATCH", inProject+"/regions/us-east1/routers/far",
		`{"bgpPeers": [{"name": "p", "routerApplianceInstance": "zones/us-east1-b/instances/far"}]}`)
}

func TestFlowLogsHaveMetadataWithoutTheirDefaults(t *testing.T) {
	c := startWithNetworkParts(t, emulator.DisableMutation("compute.subnetwork.flow-log-defaults"))
	c.Do("POST", inRegion+"/subnetworks", `{"name": "logged", `+inVPC+`"logConfig": {"enable": true}}`)
	apitest.Expect(t, c.Get(inRegion+"/subnetworks/logged"), `{"logConfig": {"enable": true, "metadata": ""}}`)
}
