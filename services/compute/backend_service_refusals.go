package compute

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var backendServiceRefusals = slices.Concat(
	backendSettingRefusals, backendGroupRefusals, backendUpdateRefusals, cdnRefusals("backendService"),
	[]*resource.Refusal{cacheKeyListsExclusive, attachedPolicyType, signedURLKeyFormat, signedURLKeyLimit, healthOfBackendsOnly},
)

var backendSettingRefusals = []*resource.Refusal{{
	ID:      "compute.backendService.internal-protocol",
	Summary: "The protocol of an INTERNAL backend service must be TCP, UDP or UNSPECIFIED.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/8732",
		"https://github.com/hashicorp/terraform-provider-google/issues/8925"),
	Since: "2021-03-19",
	When: mutation.And(mutation.Is("loadBalancingScheme", "INTERNAL"),
		mutation.Is("protocol", "HTTP", "HTTPS", "HTTP2", "H2C", "GRPC", "SSL")),
	Check: resource.RejectField("protocol", "Protocol for an INTERNAL backend service must be one of TCP/UDP."),
}, {
	ID:       "compute.backendService.failover-ratio-range",
	Summary:  "The failover ratio must be from 0 to 1.",
	Evidence: evidence.Described("BackendServiceFailoverPolicy.failoverRatio"),
	Check:    fractions("failoverPolicy.failoverRatio"),
}, {
	ID:       "compute.backendService.sample-rate-range",
	Summary:  "The sample rate of logging must be from 0 to 1.",
	Evidence: evidence.Described("BackendServiceLogConfig.sampleRate"),
	Check:    asAsked(fractions("logConfig.sampleRate")),
}, {
	ID:       "compute.backendService.spillover-ratio-range",
	Summary:  "The spillover ratio of zonal affinity must be from 0 to 1.",
	Evidence: evidence.Described("BackendServiceNetworkPassThroughLbTrafficPolicyZonalAffinity.spilloverRatio"),
	Check:    fractions("networkPassThroughLbTrafficPolicy.zonalAffinity.spilloverRatio"),
}, {
	ID:       "compute.backendService.cookie-lifetime-range",
	Summary:  "An affinity cookie can last at most two weeks.",
	Evidence: evidence.Described("BackendService.affinityCookieTtlSec"),
	Check:    between("affinityCookieTtlSec", 0, 1_209_600),
}, {
	ID:       "compute.backendService.strong-cookie-required",
	Summary:  "The affinity STRONG_COOKIE_AFFINITY needs a description of the cookie.",
	Evidence: evidence.Described("BackendService.strongSessionAffinityCookie"),
	When:     mutation.Is("sessionAffinity", "STRONG_COOKIE_AFFINITY"),
	Check:    require("strongSessionAffinityCookie"),
}, {
	ID:       "compute.backendService.consistent-hash-needs-policy",
	Summary:  "Settings for consistent hashing cannot be sent with a locality policy that does not hash.",
	Evidence: evidence.Inferred(consistentHashDecoder),
	When:     hasPolicyWithoutHash,
	Check: func(v *resource.View) error {
		if document.IsZero(v.Sent["consistentHash"]) {
			return nil
		}
		return errFieldValue(v.Doc, "consistentHash", "Consistent hash can be set only if the locality policy is MAGLEV or RING_HASH.")
	},
}, {
	ID:       "compute.backendService.log-fields-need-custom-mode",
	Summary:  "Logging can list optional fields only in the mode CUSTOM.",
	Evidence: evidence.Described("BackendServiceLogConfig.optionalFields"),
	When:     mutation.And(mutation.Is("logConfig.enable", true), mutation.Not(mutation.Is("logConfig.optionalMode", "CUSTOM"))),
	Check:    rejectNonZero("Optional fields can be specified only if the optional mode is CUSTOM.", "logConfig.optionalFields"),
}, {
	ID:       "compute.backendService.iap-with-cdn",
	Summary:  "A backend service cannot have both IAP and Cloud CDN.",
	Evidence: evidence.Inferred("Google's documentation of load balancers, which calls the two incompatible"),
	When:     mutation.And(mutation.Is("iap.enabled", true), mutation.Is("enableCDN", true)),
	Check:    resource.RejectField("iap.enabled", "IAP and Cloud CDN cannot both be enabled."),
}, {
	ID:       "compute.backendService.stream-duration-needs-mesh",
	Summary:  "Only a service mesh's backend service can have a maximum stream duration.",
	Evidence: evidence.Described("BackendService.maxStreamDuration"),
	When:     mutation.Not(mutation.Is("loadBalancingScheme", meshScheme)),
	Check:    rejectNonZero("It is allowed only with the load balancing scheme INTERNAL_SELF_MANAGED.", "maxStreamDuration"),
}, {
	ID:       "compute.backendService.lb-policy-needs-managed-scheme",
	Summary:  "A classic or passthrough backend service cannot have a service load balancing policy.",
	Evidence: evidence.Described("BackendService.serviceLbPolicy"),
	When:     mutation.Is("loadBalancingScheme", "EXTERNAL", "INTERNAL"),
	Check:    rejectNonZero("It can be set only with a managed load balancing scheme.", "serviceLbPolicy"),
}, {
	ID:       "compute.backendService.lb-policy-scope",
	Summary:  "A service load balancing policy must be global as its backend service is, or in its region.",
	Evidence: evidence.Described("BackendService.serviceLbPolicy"),
	Check: func(v *resource.View) error {
		isElsewhere := func(policy string) bool {
			_, rest, found := strings.Cut(policy, "/locations/")
			return found && !strings.HasPrefix(rest, cmp.Or(regionOf(v.Key), "global")+"/")
		}
		return rejectTexts("serviceLbPolicy", isElsewhere, "Both resources must be global, or in the same region.")(v)
	},
}, {
	ID:       "compute.backendService.custom-metric-name",
	Summary:  `A custom metric's name must be at most 64 lowercase letters, digits, "-", "_" and ".", and start with a letter.`,
	Evidence: evidence.Described("BackendServiceCustomMetric.name", "BackendCustomMetric.name"),
	Check: resource.All(
		rejectTexts("customMetrics[].name", isBadMetricName, "Must be a valid metric name."),
		rejectTexts("backends[].customMetrics[].name", isBadMetricName, "Must be a valid metric name."),
	),
}, {
	ID:       "compute.backendService.tls-settings-need-tls",
	Summary:  "TLS settings need the protocol SSL, HTTPS or HTTP2.",
	Evidence: evidence.Described("BackendService.tlsSettings"),
	When:     mutation.Is("protocol", "HTTP", "H2C", "TCP", "UDP"),
	Check:    rejectNonZero("It can be specified only if the protocol is SSL, HTTPS or HTTP2.", "tlsSettings"),
}, {
	ID:       "compute.backendService.tls-identity-conflicts",
	Summary:  "TLS settings with a managed identity cannot also have an SNI, alternative names or an authentication config.",
	Evidence: evidence.Described("BackendServiceTlsSettings.identity"),
	When:     mutation.Has("tlsSettings.identity"),
	Check: rejectNonZero("It cannot be set together with an identity.",
		"tlsSettings.sni", "tlsSettings.subjectAltNames", "tlsSettings.authenticationConfig"),
}, {
	ID:       "compute.backendService.network-needs-passthrough",
	Summary:  "Only a passthrough backend service can name a network.",
	Evidence: evidence.Described("BackendService.network"),
	When:     isProxied,
	Check:    rejectNonZero("It can be specified only for a passthrough load balancer.", "network"),
}, {
	ID:       "compute.backendService.ha-policy-conflicts",
	Summary:  "A backend service with an HA policy cannot have a health check, or a policy for failover, tracking or locality.",
	Evidence: evidence.Described("BackendService.haPolicy", "BackendService.localityLbPolicy"),
	When:     mutation.Has("haPolicy"),
	Check: asAsked(rejectNonZero("It cannot be specified with haPolicy.",
		"healthChecks", "failoverPolicy", "connectionTrackingPolicy", "localityLbPolicy")),
}, {
	ID:       "compute.backendService.health-check-with-source-regions",
	Summary:  "A backend service cannot use a health check that has source regions.",
	Evidence: evidence.Described("HealthCheck.sourceRegions"),
	Check: rejectLinksTo("A health check with source regions cannot be used by a backend service.",
		func(check document.Object) bool { return hasItems(check, "sourceRegions") }, "healthChecks[]"),
}, {
	ID:       "compute.backendService.health-check-scope",
	Summary:  "A regional health check can be used only by backend services in its region.",
	Evidence: evidence.Remembered(),
	Check:    rejectOtherRegions("healthChecks[]", "A regional health check must be in the region of the backend service."),
}}

var backendUpdateRefusals = []*resource.Refusal{{
	ID:       "compute.backendService.network-immutable",
	Summary:  "A backend service cannot be given another network.",
	Evidence: evidence.Reported("hashicorp/terraform-provider-google@de1faebb43"),
	On:       resource.OnUpdate,
	When:     mutation.And(mutation.Changed("network"), mutation.Has("network")),
	Check:    resource.RejectField("network", "Network field cannot be modified."),
}, {
	ID:       "compute.backendService.scheme-change-needs-migration",
	Summary:  "A global backend service can change between EXTERNAL and EXTERNAL_MANAGED only in the migration state TEST_ALL_TRAFFIC.",
	Evidence: evidence.Described("BackendService.externalManagedMigrationState"),
	On:       resource.OnUpdate,
	When: mutation.And(
		mutation.Changed("loadBalancingScheme"),
		mutation.Was("loadBalancingScheme", "EXTERNAL", "EXTERNAL_MANAGED"),
		mutation.Is("loadBalancingScheme", "EXTERNAL", "EXTERNAL_MANAGED"),
		mutation.Not(mutation.Or(mutation.Was(migrationState, "TEST_ALL_TRAFFIC"), mutation.Is(migrationState, "TEST_ALL_TRAFFIC"))),
		isGlobal,
	),
	Check: resource.RejectField("loadBalancingScheme",
		"Cannot change the load balancing scheme until the migration state is set to TEST_ALL_TRAFFIC."),
}, {
	ID:       "compute.backendService.migration-starts-with-prepare",
	Summary:  "The migration of an EXTERNAL backend service must begin in the state PREPARE.",
	Evidence: evidence.Described("BackendService.externalManagedMigrationState"),
	On:       resource.OnUpdate,
	When: mutation.And(
		mutation.Was("loadBalancingScheme", "EXTERNAL"),
		mutation.Not(mutation.Was(migrationState, "PREPARE", "TEST_BY_PERCENTAGE", "TEST_ALL_TRAFFIC")),
		mutation.Changed(migrationState),
		mutation.Is(migrationState, "TEST_BY_PERCENTAGE", "TEST_ALL_TRAFFIC"),
	),
	Check: resource.RejectField(migrationState, "The migration state must be set to PREPARE first."),
}, {
	ID:       "compute.backendService.migration-percentage-needs-state",
	Summary:  "A percentage of traffic to migrate can be set only in the state TEST_BY_PERCENTAGE.",
	Evidence: evidence.Described("BackendService.externalManagedMigrationTestingPercentage"),
	When:     mutation.Not(mutation.Is(migrationState, "TEST_BY_PERCENTAGE")),
	Check:    rejectNonZero("It can be set only in the migration state TEST_BY_PERCENTAGE.", "externalManagedMigrationTestingPercentage"),
}, {
	ID:       "compute.backendService.migration-percentage-range",
	Summary:  "The percentage of traffic to migrate must be from 0 to 100.",
	Evidence: evidence.Described("BackendService.externalManagedMigrationTestingPercentage"),
	Check:    percentages("externalManagedMigrationTestingPercentage"),
}, {
	ID:       "compute.backendService.ha-policy-at-creation",
	Summary:  "An HA policy cannot be added to a backend service that exists.",
	Evidence: evidence.Described("BackendService.haPolicy"),
	On:       resource.OnUpdate,
	When:     func(s mutation.Subject) bool { return !s.Old.Has("haPolicy") },
	Check:    rejectNonZero("It can be added only when the backend service is created.", "haPolicy"),
}}

var customMetricName = regexp.MustCompile(`^[a-z]([-_.a-z0-9]{0,62}[a-z0-9])?$`)

func isBadMetricName(name string) bool { return !customMetricName.MatchString(name) }

const migrationState = "externalManagedMigrationState"

// attachedPolicyType is for backend services and backend buckets.
var attachedPolicyType = &resource.Refusal{
	ID:       "compute.backendService.security-policy-type",
	Summary:  "The edge security policy of a backend service or bucket must be of the type CLOUD_ARMOR_EDGE, and its other must not.",
	Evidence: evidence.Inferred("the description of SecurityPolicy.type, which says what each type is for"),
	Check: resource.All(
		rejectLinksTo("The security policy must be of the type CLOUD_ARMOR_EDGE.", policyOfType("CLOUD_ARMOR"), "edgeSecurityPolicy"),
		rejectLinksTo("The security policy cannot be of the type CLOUD_ARMOR_EDGE.", policyOfType("CLOUD_ARMOR_EDGE"), "securityPolicy"),
	),
}

func policyOfType(name string) func(policy document.Object) bool {
	return func(policy document.Object) bool { return policy.Text("type") == name }
}

// googleDocs is the evidence of a statement in Google's documentation of a product.
func googleDocs(product, subject string) evidence.Evidence {
	return evidence.Documented("Google's documentation of " + product + ", on " + subject)
}
