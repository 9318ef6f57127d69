package compute_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

// networkParts are what the requests of networkRefusalCases refer to or change, in order of creation.
var networkParts = []struct{ collection, name, fields string }{
	{"global/networks", "vpc", `"autoCreateSubnetworks": false`},
	{"global/networks", "peer", `"autoCreateSubnetworks": false`},
	{"global/networks", "legacy", `"IPv4Range": "10.0.0.0/16"`},
	{"global/networks/vpc/addPeering", "peering", `"peerNetwork": "peer"`},
	{"region/subnetworks", "sub", `"network": "vpc", "ipCidrRange": "10.1.0.0/24", "stackType": "IPV4_IPV6", "ipv6AccessType": "EXTERNAL"`},
	{"global/firewalls", "base", allowTCP},
	{"global/firewallPolicies", "base", `"description": "global"`},
	{"global/securityPolicies", "base", `"type": "CLOUD_ARMOR"`},
	{"global/backendServices", "base", `"protocol": "HTTP"`},
	{"global/backendServices/base/addSignedUrlKey", "", `"keyName": "a", ` + signingKey},
	{"global/backendServices/base/addSignedUrlKey", "", `"keyName": "b", ` + signingKey},
	{"global/backendServices/base/addSignedUrlKey", "", `"keyName": "c", ` + signingKey},
	{"global/urlMaps", "base", `"defaultService": "base"`},
	{"global/targetHttpProxies", "base", `"urlMap": "base"`},
	{"global/targetGrpcProxies", "mesh", `"description": "d"`},
	{"global/sslCertificates", "base", `"type": "MANAGED", "managed": {"domains": ["example.com"]}`},
	{"global/httpHealthChecks", "base", `"port": 80`},
	{"region/backendServices", "base", `"loadBalancingScheme": "INTERNAL"`},
	{"region/forwardingRules", "base", internalRule + `"ports": ["80"], "isMirroringCollector": true`},
	{"regions/us-east1/targetPools", "far", `"description": "in another region"`},
	{"region/healthAggregationPolicies", "base", `"policyType": "BACKEND_SERVICE_POLICY"`},
	{"region/healthSources", "base", `"sourceType": "BACKEND_SERVICE", "sources": ["base"], "healthAggregationPolicy": "base"`},
	{"region/networkEndpointGroups", "base", `"networkEndpointType": "SERVERLESS"`},
	{"region/packetMirrorings", "base", mirrored},
	{"region/routers", "base", `"network": "default", "bgp": {"asn": 16550}`},
	{"region/routers", "other", `"network": "default"`},
	{"global/interconnects", "base", `"location": "iad-zone1-1"`},
	{"region/interconnectAttachments", "base", `"type": "PARTNER", "router": "base"`},
	{"region/vpnGateways", "base", `"network": "default"`},
	{"region/targetVpnGateways", "base", `"network": "default"`},
	{"global/externalVpnGateways", "base", `"interfaces": [{"id": 0, "ipAddress": "203.0.113.1"}]`},
}

const (
	allowTCP      = `"allowed": [{"IPProtocol": "tcp"}]`
	signingKey    = `"keyValue": "AAAAAAAAAAAAAAAAAAAAAA=="`
	internalRule  = `"loadBalancingScheme": "INTERNAL", "backendService": "base", `
	mirrored      = `"network": {"url": "default"}, "collectorIlb": {"url": "base"}`
	toInternet    = `"nextHopGateway": "default-internet-gateway", `
	inVPC         = `"network": "vpc", "ipCidrRange": "10.2.0.0/24", `
	classicTunnel = `"sharedSecret": "s", "targetVpnGateway": "base", `
	haTunnel      = `"sharedSecret": "s", "vpnGateway": "base", "router": "base", `
)

// networkRefusalCases each have a request that just one refusal stops. A path that ends in
// a resource is patched, and any other is posted to.
var networkRefusalCases = []struct{ refusal, path, fields string }{
	{"backendBucket.bucket-required", "global/backendBuckets", `"description": "d"`},
	{"backendService.sample-rate-range", "global/backendServices", `"logConfig": {"sampleRate": 2}`},
	{"backendService.signed-url-key-limit", "global/backendServices/base/addSignedUrlKey", `"keyName": "d", ` + signingKey},
	{"compositeHealthCheck.sources-required", "region/compositeHealthChecks", `"healthDestination": "base"`},
	{"externalVpnGateway.address-format", "global/externalVpnGateways", `"interfaces": [{"ipv6Address": "x"}]`},
	{"externalVpnGateway.interface-count", "global/externalVpnGateways", `"redundancyType": "TWO_IPS_REDUNDANCY"`},
	{"firewall.direction-immutable", "global/firewalls/base", `"direction": "EGRESS"`},
	{"firewall.egress-sources", "global/firewalls", allowTCP + `, "direction": "EGRESS", "sourceTags": ["a"]`},
	{"firewall.network-immutable", "global/firewalls/base", `"network": "vpc"`},
	{"firewall.protocol-required", "global/firewalls", `"allowed": [{}]`},
	{"firewallPolicy.rule-action", "global/firewallPolicies/base/addRule", `"action": "mirror", "match": {"srcIpRanges": ["::/0"]}`},
	{"firewallPolicy.rule-match-required", "global/firewallPolicies/base/addRule", `"priority": 2, "action": "allow"`},
	{"firewallPolicy.short-name-immutable", "global/firewallPolicies/base", `"shortName": "other"`},
	{"forwardingRule.api-bundle-fields-required", "global/forwardingRules", `"target": "all-apis"`},
	{"forwardingRule.network-immutable", "region/forwardingRules/base", `"network": "vpc"`},
	{"forwardingRule.ports-immutable", "region/forwardingRules/base", `"ports": ["81"]`},
	{"forwardingRule.ports-or-port-range", "region/forwardingRules", internalRule + `"ports": ["80"], "portRange": "80"`},
	{"forwardingRule.protocol-immutable", "region/forwardingRules/base", `"IPProtocol": "UDP"`},
	{"forwardingRule.subnetwork-required", "region/forwardingRules", internalRule + `"network": "peer", "allPorts": true`},
	{"forwardingRule.target-region", "region/forwardingRules", `"target": "regions/us-east1/targetPools/far"`},
	{"healthAggregationPolicy.percent-range", "region/healthAggregationPolicies", `"healthyPercentThreshold": 101`},
	{"healthAggregationPolicy.type-immutable", "region/healthAggregationPolicies/base", `"policyType": "DNS_PUBLIC_IP_POLICY"`},
	{"healthCheck.type-required", "global/healthChecks", `"description": "d"`},
	{"healthSource.policy-required", "region/healthSources", `"sourceType": "BACKEND_SERVICE", "sources": ["base"]`},
	{"healthSource.source-required", "region/healthSources", `"sourceType": "BACKEND_SERVICE", "healthAggregationPolicy": "base"`},
	{"healthSource.type-required", "region/healthSources", `"sources": ["base"], "healthAggregationPolicy": "base"`},
	{"interconnect.location-required", "global/interconnects", `"description": "d"`},
	{"interconnectAttachment.candidate-subnet-format", "region/interconnectAttachments", `"router": "base", "candidateSubnets": ["x"]`},
	{"interconnectAttachment.encryption-immutable", "region/interconnectAttachments/base", `"encryption": "IPSEC"`},
	{"interconnectAttachment.interconnect-immutable", "region/interconnectAttachments/base", `"interconnect": "base"`},
	{"interconnectAttachment.router-immutable", "region/interconnectAttachments/base", `"router": "other"`},
	{"interconnectAttachment.subnet-length", "region/interconnectAttachments", `"router": "base", "subnetLength": 99`},
	{"interconnectAttachment.type-immutable", "region/interconnectAttachments/base", `"type": "DEDICATED"`},
	{"interconnectAttachment.vlan-tag-range", "region/interconnectAttachments", `"vlanTag8021q": 1`},
	{"network.legacy-peering", "global/networks/legacy/addPeering", `"peerNetwork": "vpc"`},
	{"network.legacy-range-invalid", "global/networks", `"IPv4Range": "x"`},
	{"network.mode-immutable", "global/networks/peer", `"autoCreateSubnetworks": true`},
	{"network.mtu-range", "global/networks", `"mtu": 1`},
	{"network.one-peering-per-peer", "global/networks/vpc/addPeering", `"peerNetwork": "peer"`},
	{"network.peer-required", "global/networks/vpc/addPeering", `"autoCreateRoutes": true`},
	{"network.ula-range-invalid", "global/networks", `"enableUlaInternalIpv6": true, "internalIpv6Range": "x"`},
	{"networkAttachment.subnetworks-required", "region/networkAttachments", `"description": "d"`},
	{"networkEndpointGroup.default-port-not-allowed", "region/networkEndpointGroups",
		`"networkEndpointType": "SERVERLESS", "defaultPort": 1`},
	{"networkEndpointGroup.default-port-range", "region/networkEndpointGroups", `"defaultPort": 65536`},
	{"networkEndpointGroup.endpoints-not-attachable", "region/networkEndpointGroups/base/attachNetworkEndpoints",
		`"networkEndpoints": [{}]`},
	{"networkEndpointGroup.network-not-allowed", "global/networkEndpointGroups", `"network": "vpc"`},
	{"networkEndpointGroup.subnetwork-region", "region/networkEndpointGroups", `"subnetwork": "regions/us-east1/subnetworks/default"`},
	{"packetMirroring.collector-required", "region/packetMirrorings", `"network": {"url": "default"}`},
	{"packetMirroring.network-immutable", "region/packetMirrorings/base", `"network": {"url": "vpc"}`},
	{"packetMirroring.network-required", "region/packetMirrorings", `"collectorIlb": {"url": "base"}`},
	{"packetMirroring.priority-range", "region/packetMirrorings", mirrored + `, "priority": 65536`},
	{"packetMirroring.range-format", "region/packetMirrorings", mirrored + `, "filter": {"cidrRanges": ["x"]}`},
	{"policy.rule-action-required", "global/securityPolicies/base/addRule", `"priority": 1`},
	{"policy.rule-priority-range", "global/securityPolicies/base/addRule", `"priority": -1, "action": "allow"`},
	{"route.address-format", "global/routes", toInternet + `"network": "vpc", "destRange": "x"`},
	{"route.destination-required", "global/routes", toInternet + `"network": "vpc"`},
	{"route.network-required", "global/routes", toInternet + `"destRange": "8.0.0.0/8"`},
	{"route.priority-range", "global/routes", toInternet + `"network": "vpc", "destRange": "8.0.0.0/8", "priority": 65536`},
	{"router.advertising-needs-custom-mode", "region/routers/base", `"bgp": {"advertisedGroups": ["ALL_SUBNETS"]}`},
	{"router.encryption-immutable", "region/routers/base", `"encryptedInterconnectRouter": true`},
	{"router.item-name-required", "region/routers/base", `"interfaces": [{"ipRange": "169.254.0.1/30"}], "bgpPeers": [{}]`},
	{"router.item-name-unique", "region/routers/base", `"nats": [{"name": "n"}, {"name": "n"}]`},
	{"router.keepalive-range", "region/routers/base", `"bgp": {"keepaliveInterval": 61}`},
	{"router.nat-dynamic-min-ports", "region/routers/base",
		`"nats": [{"name": "n", "enableDynamicPortAllocation": true, "minPortsPerVm": 33}]`},
	{"router.nat-dynamic-ports-with-mapping", "region/routers/base",
		`"nats": [{"name": "n", "enableDynamicPortAllocation": true, "enableEndpointIndependentMapping": true}]`},
	{"router.network-immutable", "region/routers/base", `"network": "vpc"`},
	{"router.network-required", "region/routers", `"description": "d"`},
	{"router.range-format", "region/routers/base", `"interfaces": [{"name": "i", "ipRange": "x"}]`},
	{"securityPolicy.enforce-on-key-exclusive", "global/securityPolicies/base/addRule",
		`"priority": 2, "action": "throttle", "rateLimitOptions": {"enforceOnKey": "IP", "enforceOnKeyConfigs": [{"enforceOnKeyType": "IP"}]}`},
	{"securityPolicy.source-ranges-limit", "global/securityPolicies/base/addRule", `"priority": 3, "action": "allow",
		"match": {"versionedExpr": "SRC_IPS_V1", "config": {"srcIpRanges": [` + strings.Repeat(`"*", `, 10) + `"*"]}}`},
	{"serviceAttachment.nat-subnets-required", "region/serviceAttachments", `"targetService": "base"`},
	{"sslCertificate.certificate-required", "global/sslCertificates", `"privateKey": "k"`},
	{"subnetwork.expansion-must-contain-range", "region/subnetworks/sub/expandIpCidrRange", `"ipCidrRange": "10.9.0.0/16"`},
	{"subnetwork.flow-sampling-range", "region/subnetworks", inVPC + `"logConfig": {"flowSampling": 2}`},
	{"subnetwork.ipv6-access-type-immutable", "region/subnetworks/sub", `"ipv6AccessType": "INTERNAL"`},
	{"subnetwork.ipv6-access-type-required", "region/subnetworks", inVPC + `"stackType": "IPV4_IPV6"`},
	{"subnetwork.network-immutable", "region/subnetworks/sub", `"network": "peer"`},
	{"subnetwork.range-name-required", "region/subnetworks", inVPC + `"secondaryIpRanges": [{"ipCidrRange": "10.3.0.0/24"}]`},
	{"subnetwork.range-name-unique", "region/subnetworks", inVPC + `"secondaryIpRanges": [
		{"rangeName": "r", "ipCidrRange": "10.3.0.0/24"}, {"rangeName": "r", "ipCidrRange": "10.4.0.0/24"}]`},
	{"subnetwork.range-prohibited", "region/subnetworks", `"network": "vpc", "ipCidrRange": "127.0.0.0/24"`},
	{"subnetwork.range-too-small", "region/subnetworks", `"network": "vpc", "ipCidrRange": "255.255.255.255/32"`},
	{"targetPool.failover-ratio-range", "region/targetPools", `"failoverRatio": 2`},
	{"targetPool.instance-region", "region/targetPools", `"instances": ["zones/us-east1-b/instances/i"]`},
	{"targetPool.one-health-check", "region/targetPools", `"healthChecks": ["base", "base"]`},
	{"targetProxy.certificate-limit", "global/targetHttpsProxies",
		`"urlMap": "base", "sslCertificates": [` + strings.Repeat(`"base", `, 15) + `"base"]`},
	{"targetProxy.url-map-required", "global/targetHttpProxies", `"description": "d"`},
	{"targetSslProxy.service-required", "global/targetSslProxies", `"sslCertificates": ["base"]`},
	{"urlMap.default-required", "global/urlMaps", `"tests": [{"host": "h", "path": "/", "service": "base"}]`},
	{"vpnGateway.network-required", "region/vpnGateways", `"description": "d"`},
	{"vpnTunnel.address-format", "region/vpnTunnels", classicTunnel + `"peerIp": "x"`},
	{"vpnTunnel.gateway-interface-range", "region/vpnTunnels", haTunnel + `"peerGcpGateway": "base", "vpnGatewayInterface": 2`},
	{"vpnTunnel.ike-version", "region/vpnTunnels", classicTunnel + `"peerIp": "8.8.8.8", "ikeVersion": 3`},
	{"vpnTunnel.one-gateway", "region/vpnTunnels", `"sharedSecret": "s", "peerIp": "8.8.8.8"`},
	{"vpnTunnel.one-peer-gateway", "region/vpnTunnels", haTunnel + `"peerGcpGateway": "base", "peerExternalGateway": "base"`},
	{"vpnTunnel.peer-required", "region/vpnTunnels", classicTunnel + `"description": "d"`},
	{"vpnTunnel.router-required", "region/vpnTunnels", `"sharedSecret": "s", "vpnGateway": "base", "peerGcpGateway": "base"`},
	{"vpnTunnel.unknown-peer-interface", "region/vpnTunnels", haTunnel + `"peerExternalGateway": "base", "peerExternalGatewayInterface": 3`},
}

func startWithNetworkParts(t *testing.T, options ...emulator.Option) *apitest.Client {
	c := apitest.Start(t, options...)
	for _, part := range networkParts {
		c.Do("POST", tableURL(part.collection), `{"name": "`+part.name+`", `+part.fields+`}`)
	}
	return c
}

// networkRequest returns the request of a case. If it creates a resource, that gets the given name.
func networkRequest(c *apitest.Client, path, name, fields string) (method, url, body string) {
	url = tableURL(path)
	if strings.Count(path, "/") == 2 {
		return "PATCH", url, `{"fingerprint": "` + c.Get(url).Text("fingerprint") + `", ` + fields + `}`
	}
	return "POST", url, `{"name": "` + name + `", ` + fields + `}`
}

func TestNetworkRefusalsAreNamed(t *testing.T) {
	c := startWithNetworkParts(t)
	for _, test := range networkRefusalCases {
		method, url, body := networkRequest(c, test.path, "new", test.fields)
		c.Refused(method, url, body, http.StatusBadRequest, "")
		equal(t, "the refusal of "+body, c.LastRefusal(), "compute."+test.refusal)
	}
}

func TestWhatLiftedNetworkRefusalsLetThroughIsUsable(t *testing.T) {
	c := startWithNetworkParts(t, emulator.DisableRefusal("compute.*"))
	for i, test := range networkRefusalCases {
		name := fmt.Sprint("new-", i)
		method, url, body := networkRequest(c, test.path, name, test.fields)
		status, answer := c.Send(method, url, body)
		if test.refusal == "interconnectAttachment.subnet-length" { // no range of that length exists
			equal(t, "the status with an impossible subnet length", status, http.StatusBadRequest)
			continue
		}
		if status != http.StatusOK {
			t.Errorf("with %s off: got %d %s", test.refusal, status, answer.Text("error.message"))
			continue
		}
		written := strings.TrimPrefix(answer.Text("targetLink"), origin)
		c.Get(written)
		if strings.HasSuffix(written, "/"+name) {
			if status, _ := c.Send("PATCH", written, `{"description": "changed"}`); status == http.StatusInternalServerError {
				t.Errorf("with %s off: a later patch failed with 500", test.refusal)
			}
			c.Do("DELETE", written, "")
		}
	}
}

func TestAllocatedAddressesAreMutations(t *testing.T) {
	const internal = `"loadBalancingScheme": "INTERNAL", "backendService": "base", "allPorts": true`
	for _, test := range []struct{ mutation, collection, fields, field string }{
		{"address.allocated", "region/addresses", `"addressType": "INTERNAL"`, "address"},
		{"address.ipv6-prefix-length", "region/addresses", `"ipVersion": "IPV6", "subnetwork": "sub"`, "prefixLength"},
		{"forwardingRule.address-allocated", "region/forwardingRules", internal, "IPAddress"},
		{"forwardingRule.mesh-address", "global/forwardingRules",
			`"loadBalancingScheme": "INTERNAL_SELF_MANAGED", "target": "mesh"`, "IPAddress"},
	} {
		isFilled := func(options ...emulator.Option) bool {
			c, url := startWithNetworkParts(t, options...), tableURL(test.collection)
			c.Do("POST", url, `{"name": "new", `+test.fields+`}`)
			defer c.Do("DELETE", url+"/new", "")
			return c.Get(url + "/new").Has(test.field)
		}
		equal(t, test.field+" being filled", isFilled(), true)
		equal(t, test.field+" being filled without "+test.mutation, isFilled(emulator.DisableMutation("compute."+test.mutation)), false)
	}
}

func TestAPeeringKeepsItsPeer(t *testing.T) {
	c := startWithNetworkParts(t)
	c.Do("PATCH", inGlobal+"/networks/vpc/updatePeering", `{"networkPeering": {"name": "peering", "network": "default"}}`)
	apitest.Expect(t, c.Get(inGlobal+"/networks/vpc"), `{"peerings[0].network": "`+origin+inGlobal+`/networks/peer"}`)

	c.Do("DELETE", inGlobal+"/networks/peer", "")
	c.Do("PATCH", inGlobal+"/networks/vpc/updatePeering",
		`{"networkPeering": {"name": "peering", "network": "peer", "exportCustomRoutes": true}}`)
	apitest.Expect(t, c.Get(inGlobal+"/networks/vpc"), `{"peerings[0].exportCustomRoutes": true}`)
}

func TestAFirewallsDefaultRangeDoesNotMixIPVersions(t *testing.T) {
	c := apitest.Start(t)
	c.Do("POST", inGlobal+"/firewalls", `{"name": "f", "destinationRanges": ["::/0"], `+allowTCP+`}`)
	apitest.Expect(t, c.Get(inGlobal+"/firewalls/f"), `{"destinationRanges": ["::/0"]}`)
}

func TestShortNamesAreUniqueInAFolder(t *testing.T) {
	c := apitest.Start(t)
	const policies = "/compute/v1/locations/global/firewallPolicies?parentId=folders/1"
	c.Do("POST", policies, `{"shortName": "policy"}`)
	c.Refused("POST", policies, `{"shortName": "policy"}`, http.StatusBadRequest, "already used")
	equal(t, "the refusal", c.LastRefusal(), "compute.policy.short-name-unique")
}

func TestNetworksWithOverlappingRangesPeerIfThatIsLifted(t *testing.T) {
	c := startWithNetworkParts(t, emulator.DisableRefusal("compute.network.peer-ranges-overlap"))
	c.Do("POST", inRegion+"/subnetworks", `{"name": "twin", "network": "peer", "ipCidrRange": "10.1.0.0/24"}`)
	c.Do("POST", inGlobal+"/networks/peer/addPeering", `{"name": "back", "peerNetwork": "vpc"}`)
	apitest.Expect(t, c.Get(inGlobal+"/networks/vpc"), `{"peerings[0].state": "ACTIVE"}`)
}
