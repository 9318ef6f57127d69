package compute

import (
	"crypto/sha256"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

var backendServices = resource.Kind{
	Collection: "backendServices",
	Methods: map[string]resource.Handler{
		"update":                resource.Edit(replaceWithFingerprint),
		"addSignedUrlKey":       resource.Edit(addSignedURLKey),
		"deleteSignedUrlKey":    resource.Edit(deleteSignedURLKey),
		"setSecurityPolicy":     setFields("securityPolicy"),
		"setEdgeSecurityPolicy": resource.Edit(setEdgeSecurityPolicy),
		"getHealth":             getBackendHealth,
		"listUsable":            listUsableBackends,
	},
	Marks: map[string]discovery.Marks{
		"BackendServiceIAP.oauth2ClientSecret": 0, // left out by a mutation of its own
		"AWSV4Signature.accessKey":             discovery.InputOnly,
	},
	References: []resource.Reference{
		resource.Ref("backends[].group", "instanceGroups", "networkEndpointGroups"),
		resource.Ref("healthChecks[]", "healthChecks", "httpHealthChecks", "httpsHealthChecks"),
		resource.Ref("network", "networks"),
		resource.Ref("securityPolicy", "securityPolicies"),
		resource.Ref("edgeSecurityPolicy", "securityPolicies"),
	},
	Mutations: slices.Concat(backendServiceMutations, iapMutations, backendServiceCDNMutations),
	Refusals:  backendServiceRefusals,
	Doubts:    backendServiceDoubts,
	Complete:  hashIAPSecret,
	Compose:   resource.InOrder(composeUsedBy, composeSignedURLKeys),
}

var backendServiceMutations = []mutation.Mutation{{
	ID:       "compute.backendService.defaults",
	Summary:  "A backend service has a timeout of 30 seconds, no session affinity, and always a description.",
	Evidence: evidence.RecordedIn("computetargetsslproxy", "regionalcomputebackendservice"),
	Rule:     mutation.Defaults(`{"timeoutSec": 30, "sessionAffinity": "NONE", "description": ""}`),
}, {
	ID:       "compute.backendService.default-scheme",
	Summary:  "A backend service is external, and does not drain connections, unless it says otherwise.",
	Evidence: evidence.Inferred("the provider reads both fields back from every backend service, whoever made it"),
	Rule:     mutation.Defaults(`{"loadBalancingScheme": "EXTERNAL", "connectionDraining": {"drainingTimeoutSec": 0}}`),
}, {
	ID:       "compute.backendService.internal-defaults",
	Summary:  "An internal passthrough backend service uses TCP unless it says otherwise.",
	Evidence: evidence.RecordedIn("regionalcomputebackendservice"),
	When:     mutation.Is("loadBalancingScheme", "INTERNAL"),
	Rule:     mutation.Default("protocol", "TCP"),
}, {
	ID:       "compute.backendService.proxy-defaults",
	Summary:  `Any but an internal passthrough backend service uses HTTP, and gets port 80 and the port name "http" whatever its protocol.`,
	Evidence: evidence.RecordedIn("computetargetgrpcproxy", "computebackendservicesignedurlkeybasic", "regionalcomputeurlmap"),
	When:     mutation.Not(mutation.Is("loadBalancingScheme", "INTERNAL")),
	Rule:     mutation.Defaults(`{"protocol": "HTTP", "port": 80, "portName": "http", "affinityCookieTtlSec": 0}`),
}, {
	ID:       "compute.backendService.default-balancing-mode",
	Summary:  "An instance group is balanced by utilization, or behind a passthrough load balancer by connections.",
	Evidence: evidence.Inferred("the provider's default for balancing_mode, and the only mode that a passthrough load balancer has"),
	Rule: mutation.Default("backends[].balancingMode", mutation.From(func(d *resource.Draft, backend document.Object) any {
		switch {
		case !isInstanceGroupBackend(backend):
			return nil
		case isPassthrough(&d.View):
			return "CONNECTION"
		}
		return "UTILIZATION"
	})),
}, {
	ID:       "compute.backendService.default-capacity",
	Summary:  "A backend of a proxy load balancer offers all its capacity unless it says otherwise.",
	Evidence: evidence.Described("Backend.capacityScaler"),
	When:     isProxied,
	Rule:     mutation.Default("backends[].capacityScaler", 1),
}, {
	ID:      "compute.backendService.policy-defaults",
	Summary: "Consistent hashing, connection tracking and failover get defaults for what they leave out.",
	Evidence: evidence.Described("ConsistentHashLoadBalancerSettings.minimumRingSize",
		"BackendServiceConnectionTrackingPolicy.trackingMode",
		"BackendServiceConnectionTrackingPolicy.connectionPersistenceOnUnhealthyBackends",
		"BackendServiceFailoverPolicy.dropTrafficIfUnhealthy", "BackendServiceFailoverPolicy.disableConnectionDrainOnFailover"),
	Rule: mutation.Defaults(`{
		"consistentHash?": {"minimumRingSize": "1024"},
		"connectionTrackingPolicy?": {"trackingMode": "PER_CONNECTION", "connectionPersistenceOnUnhealthyBackends": "DEFAULT_FOR_PROTOCOL"},
		"failoverPolicy?": {"disableConnectionDrainOnFailover": false, "dropTrafficIfUnhealthy": false}
	}`),
}, {
	ID:       "compute.backendService.default-idle-timeout",
	Summary:  "A connection tracking policy keeps an idle connection for 10 minutes if it is internal, and otherwise for one.",
	Evidence: evidence.Described("BackendServiceConnectionTrackingPolicy.idleTimeoutSec"),
	Rule: mutation.Default("connectionTrackingPolicy.idleTimeoutSec", mutation.From(func(d *resource.Draft, _ document.Object) any {
		if d.Doc.Text("loadBalancingScheme") == "INTERNAL" {
			return 600
		}
		return 60
	})),
}, {
	ID:       "compute.backendService.log-defaults",
	Summary:  "Logging that is on samples every request and leaves out the optional fields.",
	Evidence: evidence.Described("BackendServiceLogConfig.sampleRate", "BackendServiceLogConfig.optionalMode"),
	When:     mutation.Is("logConfig.enable", true),
	Rule:     mutation.Defaults(`{"logConfig": {"sampleRate": 1, "optionalMode": "EXCLUDE_ALL_OPTIONAL"}}`),
}, {
	ID:       "compute.backendService.sample-rate-dropped",
	Summary:  "The sample rate is dropped while logging is off.",
	Evidence: evidence.Inferred("suppressWhenDisabled in hashicorp/terraform-provider-google"),
	When:     mutation.Not(mutation.Is("logConfig.enable", true)),
	Rule:     mutation.Omit("logConfig.sampleRate"),
}, {
	ID:       "compute.backendService.tls-policy-project-number",
	Summary:  "The project in the name of a client TLS policy comes back as its number.",
	Evidence: evidence.RecordedIn("globalcomputebackendservicesecuritysettings"),
	Rule:     mutation.Resolve("securitySettings.clientTlsPolicy", numberProjectSegment),
}, {
	ID:       "compute.backendService.consistent-hash-kept",
	Summary:  "An update to a locality policy that does not hash keeps the settings for consistent hashing.",
	Evidence: evidence.Inferred(consistentHashDecoder),
	When:     hasPolicyWithoutHash,
	Rule:     mutation.Retain("consistentHash"),
}, {
	ID:      "compute.backendService.single-precision",
	Summary: "A rate or a ratio is stored as a 32-bit number, so one with more than about seven digits comes back rounded.",
	Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/4234",
		`the format "float" of these fields in the API's description`),
	Rule: mutation.Custom(mutation.KindCanonicalize, roundToSinglePrecision, singlePrecisionFields...),
}}

const consistentHashDecoder = "a comment in the provider's decoder for backend services"

var hasPolicyWithoutHash = mutation.Is("localityLbPolicy", "ROUND_ROBIN", "LEAST_REQUEST", "RANDOM", "ORIGINAL_DESTINATION")

var singlePrecisionFields = []string{
	"backends[].capacityScaler", "backends[].maxUtilization", "backends[].maxRatePerInstance", "backends[].maxRatePerEndpoint",
	"logConfig.sampleRate", "failoverPolicy.failoverRatio",
}

// roundToSinglePrecision gives each number the shortest spelling that is the same in 32 bits, so that 0.8 stays 0.8.
func roundToSinglePrecision(_ *resource.Draft, service document.Object) error {
	for _, pattern := range singlePrecisionFields {
		for _, path := range service.Expand(pattern) {
			number, ok := service.Get(path).(float64)
			if ok && math.Abs(number) <= math.MaxFloat32 {
				rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', -1, 32), 64)
				service.Set(path, rounded)
			}
		}
	}
	return nil
}

var iapMutations = []mutation.Mutation{{
	ID:      "compute.backendService.iap-kept",
	Summary: "An update that leaves out iap keeps the stored settings.",
	Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/19273",
		"hashicorp/terraform-provider-google@56e11be625"),
	Rule: mutation.Retain("iap"),
}, {
	ID:      "compute.backendService.iap-client-id-space",
	Summary: "IAP that is off and has no client id comes back with one space as the id.",
	// The reports do not say that a plain write is enough. The dates are those of the
	// provider's first fix and of the first later recording, in which the id stays empty.
	Evidence: evidence.Inferred("https://github.com/terraform-google-modules/terraform-google-lb-http/pull/586",
		"hashicorp/terraform-provider-google@0e7f56e8ba", evidence.Recording("computetargetsslproxy")),
	Since: "2026-03-09", Until: "2026-06-13",
	When: mutation.Not(mutation.Is("iap.enabled", true)),
	Rule: mutation.Default("iap.oauth2ClientId", " "),
}, {
	ID:       "compute.backendService.iap-secret-hidden",
	Summary:  "IAP's client secret is never returned, only its SHA-256.",
	Evidence: evidence.RecordedIn("computebackendservicesignedurlkeybasic"),
	Rule:     mutation.WriteOnly("iap.oauth2ClientSecret"),
}}

func isInstanceGroupBackend(backend document.Object) bool {
	return keyOf(backend.Text("group")).Kind() == "instanceGroups"
}

func hashIAPSecret(d *resource.Draft) error {
	iap := d.Doc.Object("iap")
	if iap.Has("oauth2ClientSecret") {
		iap["oauth2ClientSecretSha256"] = fmt.Sprintf("%x", sha256.Sum256([]byte(iap.Text("oauth2ClientSecret"))))
	}
	return nil
}

var projectSegment = regexp.MustCompile(`\bprojects/[^/]+`)

func numberProjectSegment(d *resource.Draft, name string) (string, error) {
	return projectSegment.ReplaceAllStringFunc(name, func(segment string) string {
		project, ok := d.FindProject(segment[len("projects/"):])
		if ok {
			return "projects/" + project.Number
		}
		return segment
	}), nil
}

func setEdgeSecurityPolicy(d *resource.Draft) error {
	d.Doc.Set("edgeSecurityPolicy", d.Body["securityPolicy"])
	return nil
}

// listUsableBackends lists them all, as every caller has every permission.
func listUsableBackends(c *resource.Call) (document.Object, error) {
	return standard.ListWhere(c, func(*store.Record) bool { return true })
}

func composeUsedBy(d *resource.Draft) error {
	for _, user := range d.Users(d.Key) {
		d.Doc.Append("usedBy", document.Object{"reference": link(user.Key)})
	}
	return nil
}

// isPassthrough reports whether a backend service belongs to a passthrough load balancer, which has no proxy.
func isPassthrough(v *resource.View) bool {
	scheme := v.Doc.Text("loadBalancingScheme")
	return scheme == "INTERNAL" || scheme == "EXTERNAL_PASSTHROUGH" || scheme == "EXTERNAL" && regionOf(v.Key) != ""
}

var isProxied = mutation.Not(whereView(isPassthrough))
