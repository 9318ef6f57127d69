package compute

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

var healthChecks = resource.Kind{
	Collection: "healthChecks",
	Mutations: []mutation.Mutation{{
		ID:      "compute.healthCheck.defaults",
		Summary: `A health check probes "/" every 5 seconds, waits as long, and changes its verdict after 2 results.`,
		Evidence: evidence.Described("HealthCheck.checkIntervalSec", "HealthCheck.timeoutSec", "HealthCheck.healthyThreshold",
			"HealthCheck.unhealthyThreshold", "HTTPHealthCheck.requestPath", "HTTPHealthCheck.proxyHeader"),
		Rule: mutation.Defaults(`{` + probeTimingDefaults + `,
			"httpHealthCheck?":  {"proxyHeader": "NONE", "requestPath": "/"},
			"httpsHealthCheck?": {"proxyHeader": "NONE", "requestPath": "/"},
			"http2HealthCheck?": {"proxyHeader": "NONE", "requestPath": "/"},
			"tcpHealthCheck?":   {"proxyHeader": "NONE"},
			"sslHealthCheck?":   {"proxyHeader": "NONE"}
		}`),
	}, {
		ID:      "compute.healthCheck.default-port",
		Summary: "A probe of a fixed port that names none gets port 80, or 443 if it uses TLS.",
		Evidence: evidence.Described("HTTPHealthCheck.port", "HTTPSHealthCheck.port", "HTTP2HealthCheck.port", "TCPHealthCheck.port",
			"SSLHealthCheck.port"),
		Rule: mutation.Custom(mutation.KindDefault, defaultProbePort,
			"httpHealthCheck.port", "httpsHealthCheck.port", "http2HealthCheck.port", "tcpHealthCheck.port", "sslHealthCheck.port"),
	}, {
		ID:       "compute.healthCheck.log-off-omitted",
		Summary:  "A health check whose logging is off comes back with no logConfig.",
		Evidence: evidence.Reported("hashicorp/terraform-provider-google@6f821098d2"),
		Rule:     mutation.Omit("logConfig", document.IsZero),
	}},
	Refusals: []*resource.Refusal{{
		ID:       "compute.healthCheck.type-required",
		Summary:  "A health check must have a type.",
		Evidence: evidence.Remembered(),
		Check:    require("type"),
	}, {
		ID:       "compute.healthCheck.type-matches-probe",
		Summary:  "A health check can have only the protocol-specific field that matches its type.",
		Evidence: evidence.Described("HealthCheck.type"),
		Check:    checkProbeType,
	}, {
		ID:       "compute.healthCheck.port-range",
		Summary:  "The port that a health check probes can be at most 65535.",
		Evidence: evidence.Described("HTTPHealthCheck.port", "TCPHealthCheck.port"),
		Check:    func(v *resource.View) error { return between(probeField(v.Doc)+".port", 0, 65535)(v) },
	}, {
		ID:       "compute.healthCheck.source-regions",
		Summary:  "A health check with source regions must be global, name three, and probe HTTP(S) or TCP at most every 30 seconds.",
		Evidence: evidence.Described("HealthCheck.sourceRegions"),
		When:     mutation.Has("sourceRegions"),
		Check:    checkSourceRegions,
	}, probeTimeoutWithinInterval, probePathAbsolute},
	BeforeDelete: refuseHealthCheckInUse,
}

var (
	httpHealthChecks  = legacyHealthChecks("HttpHealthCheck", 80)
	httpsHealthChecks = legacyHealthChecks("HttpsHealthCheck", 443)
)

const probeTimingDefaults = `"checkIntervalSec": 5, "timeoutSec": 5, "healthyThreshold": 2, "unhealthyThreshold": 2`

func legacyHealthChecks(schema string, port int) resource.Kind {
	name := "h" + schema[1:]
	return resource.Kind{
		Collection: name + "s",
		Refusals:   []*resource.Refusal{probeTimeoutWithinInterval, probePathAbsolute},
		Mutations: []mutation.Mutation{{
			ID: "compute." + name + ".defaults",
			Summary: fmt.Sprintf(
				`A legacy health check probes "/" on port %d every 5 seconds, and always has a host and a description.`, port),
			Evidence: evidence.Documented("the fields' descriptions in "+schema,
				evidence.Recording("computebackendservicesignedurlkeybasic")),
			Rule: mutation.Defaults(fmt.Sprintf(`{%s, "port": %d, "requestPath": "/", "host": "", "description": ""}`,
				probeTimingDefaults, port)),
		}},
	}
}

// probeField returns the field that holds a check's settings: "grpcTlsHealthCheck" for GRPC_WITH_TLS.
func probeField(check document.Object) string {
	return discovery.CamelCase(strings.ToLower(strings.Replace(check.Text("type"), "_WITH", "", 1))) + "HealthCheck"
}

func checkProbeType(v *resource.View) error {
	for _, field := range v.Doc.Keys() {
		if strings.HasSuffix(field, "HealthCheck") && field != probeField(v.Doc) {
			return apierror.InvalidField("resource.type", v.Doc["type"],
				"The type must match the protocol-specific field, which is %s.", field)
		}
	}
	return nil
}

func checkSourceRegions(v *resource.View) error {
	probe := v.Doc.Object(probeField(v.Doc))
	switch {
	case regionOf(v.Key) != "" || len(v.Doc.List("sourceRegions")) != 3:
		return errFieldValue(v.Doc, "sourceRegions", "Exactly 3 regions must be specified, and only for a global health check.")
	case !slices.Contains([]string{"HTTP", "HTTPS", "TCP"}, v.Doc.Text("type")):
		return errFieldValue(v.Doc, "type", "This protocol is not supported with source regions.")
	case probe.Text("request") != "" || probe.Text("proxyHeader") == "PROXY_V1":
		return errFieldValue(v.Doc, probeField(v.Doc), "A request or a proxy header is not supported with source regions.")
	case v.Doc.Int("checkIntervalSec") < 30:
		return errFieldValue(v.Doc, "checkIntervalSec", "Must be at least 30 with source regions.")
	}
	return nil
}

var probeTimeoutWithinInterval = &resource.Refusal{
	ID:       "compute.healthCheck.timeout-within-interval",
	Summary:  "A health check's timeout cannot be longer than its interval.",
	Evidence: evidence.Described("HealthCheck.timeoutSec", "HttpHealthCheck.timeoutSec"),
	Check: func(v *resource.View) error {
		timeout := cmp.Or(v.Doc.Int("timeoutSec"), 5)
		if timeout > cmp.Or(v.Doc.Int("checkIntervalSec"), 5) {
			return apierror.InvalidField("resource.timeoutSec", timeout, "TimeoutSec should be less than checkIntervalSec.")
		}
		return nil
	},
}

var probePathAbsolute = &resource.Refusal{
	ID:       "compute.healthCheck.path-absolute",
	Summary:  `The path that a health check requests must start with "/".`,
	Evidence: evidence.Inferred("the descriptions of requestPath, which ask for a path as in RFC 3986"),
	Check: func(v *resource.View) error {
		path := "requestPath" // a legacy check's, which has no type
		if v.Doc.Has("type") {
			path = probeField(v.Doc) + ".requestPath"
		}
		return rejectTexts(path, isRelativePath, "It must begin with a /.")(v)
	},
}

func defaultProbePort(_ *resource.Draft, check document.Object) error {
	port := map[string]int{"HTTP": 80, "TCP": 80, "HTTPS": 443, "HTTP2": 443, "SSL": 443}[check.Text("type")]
	probe := check.Object(probeField(check))
	fixed := cmp.Or(probe.Text("portSpecification"), "USE_FIXED_PORT") == "USE_FIXED_PORT" && probe.Text("portName") == ""
	if probe != nil && port != 0 && fixed && !probe.Has("port") {
		probe.Set("port", port)
	}
	return nil
}

// refuseHealthCheckInUse gives the in-use error as Google words it for a health check, with internal names.
func refuseHealthCheckInUse(d *resource.Draft) error {
	users := d.Users(d.Key, "backendServices")
	if len(users) == 0 {
		return nil
	}
	internalName := func(key store.Key) string {
		scope := "GLOBAL:global"
		region := regionOf(key)
		if region != "" {
			scope = "REGION:" + region
		}
		project, _ := d.FindProject(key.Within("projects"))
		kind := upperSnakeCase(singular(key.Kind()))
		return fmt.Sprintf("%s/PROJECT:%s/%s:%s", scope, project.Number, kind, key.Name)
	}
	return apierror.Invalid("The health_check resource '%s' is already being used by '%s'",
		internalName(d.Key), internalName(users[0].Key)).Because("resourceInUseByAnotherResource")
}
