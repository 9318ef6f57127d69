package compute_test

import (
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

// A balancerCase is a short form of a case. Its request is a method and a path in which
// "region" and "zone" stand for the tests' own. Its body has no braces and no name.
type balancerCase struct{ id, request, fields, want string }

// balancerParts are what the cases refer to or change, in order of creation.
var balancerParts = []struct{ path, name, fields string }{
	{"global/healthChecks", "check", `"type": "TCP", "tcpHealthCheck": {}`},
	{"global/healthChecks", "dns", `"type": "TCP", "checkIntervalSec": 30, ` + threeSourceRegions},
	{"region/healthChecks", "near", `"type": "TCP", "tcpHealthCheck": {}`},
	{"zone/instanceGroups", "free", `"description": "d"`},
	{"zone/instanceGroups", "used", `"description": "d"`},
	{"zone/instances", "vm", `"machineType": "zones/us-central1-a/machineTypes/e2-small", "networkInterfaces": [{}],
		"disks": [{"boot": true, "initializeParams": {"sourceImage": "projects/debian-cloud/global/images/family/debian-12"}}]`},
	{"zone/networkEndpointGroups", "pods", `"network": "default"`},
	{"zone/networkEndpointGroups", "vms", `"network": "default", "subnetwork": "default", "networkEndpointType": "GCE_VM_IP"`},
	{"region/networkEndpointGroups", "run", `"networkEndpointType": "SERVERLESS", "cloudRun": {"service": "a"}`},
	{"region/networkEndpointGroups", "run2", `"networkEndpointType": "SERVERLESS", "cloudRun": {"service": "b"}`},
	{"region/networkEndpointGroups", "psc", `"networkEndpointType": "PRIVATE_SERVICE_CONNECT", "pscTargetService": "kms.googleapis.com"`},
	{"global/networkEndpointGroups", "web", `"networkEndpointType": "INTERNET_FQDN_PORT"`},
	{"global/securityPolicies", "armor", `"type": "CLOUD_ARMOR"`},
	{"global/securityPolicies/armor/addRule", "", `"priority": 5, "action": "rate_based_ban", "rateLimitOptions": {"enforceOnKey": "IP"}`},
	{"global/securityPolicies/armor/addRule", "", `"priority": 77, "action": "redirect", "redirectOptions": {"type": "GOOGLE_RECAPTCHA"}`},
	{"global/securityPolicies", "edge", `"type": "CLOUD_ARMOR_EDGE"`},
	{"global/backendServices", "classic", `"healthChecks": ["check"], "backends": [{"group": "zones/us-central1-a/instanceGroups/used"}]`},
	{"global/backendServices", "managed", `"loadBalancingScheme": "EXTERNAL_MANAGED", "localityLbPolicy": "RING_HASH",
		"consistentHash": {"httpHeaderName": "a"}`},
	{"region/backendServices", "l4", `"loadBalancingScheme": "INTERNAL"`},
	{"region/backendServices", "l7", `"loadBalancingScheme": "INTERNAL_MANAGED"`},
	{"global/urlMaps", "classic", `"defaultService": "classic"`},
	{"global/urlMaps", "managed", `"defaultService": "managed"`},
	{"region/urlMaps", "l7", `"defaultService": "l7"`},
	{"global/targetHttpProxies", "classic", `"urlMap": "classic"`},
	{"global/targetHttpProxies", "managed", `"urlMap": "managed"`},
	{"region/targetHttpProxies", "l7", `"urlMap": "l7"`},
	{"region/targetHttpsProxies", "tls", `"urlMap": "l7", ` + managerCertificate},
	{"region/targetPools", "pool", `"description": "d"`},
	{"global/addresses", "front", `"description": "d"`},
	{"global/addresses", "apis", `"addressType": "INTERNAL", "purpose": "PRIVATE_SERVICE_CONNECT", "network": "default",
		"address": "100.100.100.1"`},
	{"region/addresses", "cheap", `"networkTier": "STANDARD"`},
	{"region/addresses", "inner", `"addressType": "INTERNAL"`},
	{"region/addresses", "spare", `"addressType": "INTERNAL"`},
	{"global/networks", "other", `"autoCreateSubnetworks": false`},
	{"region/subnetworks", "other", `"network": "other", "ipCidrRange": "10.1.0.0/24"`},
	{"region/subnetworks", "envoy",
		`"network": "other", "ipCidrRange": "10.2.0.0/24", "purpose": "REGIONAL_MANAGED_PROXY", "role": "ACTIVE"`},
	{"region/subnetworks", "nat", `"network": "default", "ipCidrRange": "10.3.0.0/24", "purpose": "PRIVATE_SERVICE_CONNECT"`},
	{"global/forwardingRules", "managed", toManagedProxy + `"portRange": "80", "IPAddress": "front"`},
	{"region/forwardingRules", "l4", toPassthrough + `"ports": ["80"]`},
	{"region/forwardingRules", "l7", toRegionalProxy + `"subnetwork": "other"`},
	{"region/serviceAttachments", "one", publishesL4 + `"description": "d"`},
	{"region/serviceAttachments", "two", publishesL4 + `"description": "d"`},
	{"region/forwardingRules", "endpoint", toAttachment + `"IPAddress": "inner"`},
}

const (
	threeSourceRegions = `"sourceRegions": ["us-east1", "us-west1", "us-central1"]`
	managerCertificate = `"sslCertificates": ["//certificatemanager.googleapis.com/projects/p/locations/global/certificates/c"]`
	toManagedProxy     = `"loadBalancingScheme": "EXTERNAL_MANAGED", "target": "global/targetHttpProxies/managed", `
	toRegionalProxy    = `"loadBalancingScheme": "INTERNAL_MANAGED", "target": "l7", "portRange": "80", `
	toPassthrough      = `"loadBalancingScheme": "INTERNAL", "backendService": "l4", `
	toAttachment       = `"network": "default", "target": "regions/us-central1/serviceAttachments/one", `
	publishesL4        = `"targetService": "l4", "natSubnets": ["nat"], "connectionPreference": "ACCEPT_MANUAL", `
)

// tableURL returns the URL of a path in a table of cases, where "region" and "zone" stand for the tests' own.
func tableURL(path string) string {
	return inProject + "/" + strings.NewReplacer("region/", "regions/us-central1/", "zone/", "zones/us-central1-a/").Replace(path)
}

func startWithBalancerParts(t *testing.T) *apitest.Client {
	c := apitest.Start(t)
	c.Do("POST", "/storage/v1/b?project="+projectID, `{"name": "assets"}`)
	for _, part := range balancerParts {
		c.Do("POST", tableURL(part.path), `{"name": "`+part.name+`", `+part.fields+`}`)
	}
	return c
}

// spellOut completes cases. A POST gets a name, and an update the resource's fingerprint.
func spellOut(c *apitest.Client, short []balancerCase) (cases []apitest.Case) {
	for _, test := range short {
		method, path, _ := strings.Cut(test.request, " ")
		first := `"name": "new", `
		switch {
		case method != "POST":
			first = `"fingerprint": "` + c.Get(tableURL(path)).Text("fingerprint") + `", `
		case strings.HasPrefix(test.fields, `"name"`):
			first = ""
		}
		cases = append(cases, apitest.Case{
			ID: "compute." + test.id, Request: method + " " + tableURL(path), Body: "{" + first + test.fields + "}", Want: test.want,
		})
	}
	return cases
}

func expectBalancerRefusals(t *testing.T, short []balancerCase) {
	c := startWithBalancerParts(t)
	c.ExpectRefusals(t, spellOut(c, short))
}

func TestBalancerMutations(t *testing.T) {
	const pscGroup = `"networkEndpointType": "PRIVATE_SERVICE_CONNECT", "subnetwork": "other",
		"pscTargetService": "projects/demo-project/regions/us-central1/serviceAttachments/one"`
	c := startWithBalancerParts(t)
	c.ExpectMutations(t, spellOut(c, []balancerCase{
		{"securityPolicy.type-change-ignored", "PATCH global/securityPolicies/edge", `"type": "CLOUD_ARMOR"`,
			`{"type": "CLOUD_ARMOR_EDGE"}`},
		{"backendService.consistent-hash-kept", "PUT global/backendServices/managed",
			`"loadBalancingScheme": "EXTERNAL_MANAGED", "localityLbPolicy": "RANDOM"`, `{"consistentHash.httpHeaderName": "a"}`},
		{"backendService.single-precision", "POST global/backendServices",
			`"logConfig": {"enable": true, "sampleRate": 0.123456789012}`, `{"logConfig.sampleRate": 0.12345679}`},
		{"backendService.default-idle-timeout", "POST region/backendServices",
			`"loadBalancingScheme": "INTERNAL", "connectionTrackingPolicy": {"trackingMode": "PER_SESSION"}`,
			`{"connectionTrackingPolicy.idleTimeoutSec": 600}`},
		{"forwardingRule.endpoint-namespace", "POST region/forwardingRules", toAttachment + `"IPAddress": "spare"`,
			`{"serviceDirectoryRegistrations": [{"namespace": "goog-psc-default"}]}`},
		{"networkEndpointGroup.psc-network", "POST region/networkEndpointGroups", pscGroup,
			`{"network": "` + origin + inGlobal + `/networks/other"}`},
	}))

	c.Do("POST", inRegion+"/networkEndpointGroups", `{"name": "consumer", `+pscGroup+`}`)
	equal(t, "a group having a connection", c.Get(inRegion+"/networkEndpointGroups/consumer").Has("pscData.pscConnectionId"), true)
	equal(t, "a group for a Google API having one", c.Get(inRegion+"/networkEndpointGroups/psc").Has("pscData"), false)
}

// Each of these lies just beside a refusal.
func TestBalancerAcceptsNearMisses(t *testing.T) {
	c := startWithBalancerParts(t)
	for _, test := range spellOut(c, []balancerCase{
		{"managed service behind a classic rule", "POST global/forwardingRules", `"target": "managed", "portRange": "80"`, ""},
		{"another port of an address", "POST global/forwardingRules", toManagedProxy + `"portRange": "443", "IPAddress": "front"`, ""},
		{"global proxy in the standard tier", "POST region/forwardingRules",
			`"target": "global/targetHttpProxies/classic", "portRange": "80", "networkTier": "STANDARD", "IPAddress": "cheap"`, ""},
		{"serverless defaults", "POST region/backendServices",
			`"loadBalancingScheme": "INTERNAL_MANAGED", ` + backendOf(runGroup, `"balancingMode": "UTILIZATION", "capacityScaler": 0`), ""},
		{"short maximum", "POST global/backendServices", `"enableCDN": true, "cdnPolicy": {"maxTtl": 60}`, ""},
		{"hosts and paths", "POST global/urlMaps",
			withMatcher(`"pathRules": [{"paths": ["/", "/*", "/a", "/a/*"], "service": "classic"}]`) +
				`, "hostRules": [{"hosts": ["*", "*.a.com", "*-b.a.com", "a.com:8080"], "pathMatcher": "m"}]`, ""},
		{"groups that do not capture", "POST global/securityPolicies/armor/addRule",
			ruleWithExpression(`request.path.matches('(?i)(?:a||b||c||d||e||f)\\\\(x\\\\)') && request.path.matches(R'\\(')`), ""},
	}) {
		t.Run(test.ID, func(t *testing.T) {
			method, url, _ := strings.Cut(test.Request, " ")
			c.For(t).Copy().Do(method, url, test.Body)
		})
	}
}
