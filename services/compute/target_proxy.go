package compute

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var targetHTTPProxies = resource.Kind{
	Collection: "targetHttpProxies",
	Methods:    map[string]resource.Handler{"setUrlMap": setFields("urlMap")},
	References: []resource.Reference{proxyURLMap},
	Refusals:   []*resource.Refusal{fingerprintRequired, proxyURLMapRequired, proxyScope, proxyKeepAliveRange},
}

var targetHTTPSProxies = resource.Kind{
	Collection: "targetHttpsProxies",
	Methods: map[string]resource.Handler{
		"setCertificateMap":  setFields("certificateMap"),
		"setQuicOverride":    setFields("quicOverride"),
		"setSslCertificates": setFields("sslCertificates"),
		"setSslPolicy":       setFields("sslPolicy"),
		"setUrlMap":          setFields("urlMap"),
	},
	References: []resource.Reference{proxyURLMap, proxyCertificates, proxySSLPolicy},
	Mutations: []mutation.Mutation{{
		ID:       "compute.targetHttpsProxy.defaults",
		Summary:  "An HTTPS proxy has TLS early data disabled unless it says otherwise.",
		Evidence: evidence.RecordedIn("globaltargethttpsproxy", "regionaltargethttpsproxy"),
		Rule:     mutation.Defaults(`{"tlsEarlyData": "DISABLED"}`),
	}, {
		ID:       "compute.targetHttpsProxy.certificate-manager-name",
		Summary:  "The URL of a Certificate Manager certificate comes back as a full resource name, without scheme or version.",
		Evidence: evidence.RecordedIn("crossregiontargethttpsproxy"),
		Rule: mutation.Canonicalize("sslCertificates[]", func(certificate string) string {
			return certificateManagerURL.ReplaceAllString(certificate, "//certificatemanager.googleapis.com/")
		}),
	}},
	Refusals: slices.Concat(
		[]*resource.Refusal{fingerprintRequired, proxyURLMapRequired, proxyScope, proxyKeepAliveRange},
		proxyCertificateRefusals, httpsProxyRefusals,
	),
	Doubts: []resource.Doubt{{
		Field: "urlMap",
		If: func(v *resource.View) (bool, error) {
			urlMap := linkedDocument(v, v.Doc.Text("urlMap"))
			return firstNonZero(urlMap, fieldAtEach(urlRedirects, "httpsRedirect")...) != "", nil
		},
		Why: "The description forbids a redirect to HTTPS behind an HTTPS proxy, and no source shows Google refusing one.",
	}},
}

var targetSSLProxies = resource.Kind{
	Collection: "targetSslProxies",
	Methods: map[string]resource.Handler{
		"setBackendService":  setFields("service"),
		"setCertificateMap":  setFields("certificateMap"),
		"setProxyHeader":     setFields("proxyHeader"),
		"setSslCertificates": setFields("sslCertificates"),
		"setSslPolicy":       setFields("sslPolicy"),
	},
	References: []resource.Reference{proxyService, proxyCertificates, proxySSLPolicy},
	Mutations: []mutation.Mutation{{
		ID:       "compute.targetSslProxy.defaults",
		Summary:  "An SSL proxy has the proxy header NONE unless it says otherwise.",
		Evidence: evidence.Described("TargetSslProxy.proxyHeader"),
		Rule:     mutation.Defaults(`{"proxyHeader": "NONE"}`),
	}},
	Refusals: slices.Concat([]*resource.Refusal{{
		ID:       "compute.targetSslProxy.service-required",
		Summary:  "An SSL proxy must name a backend service.",
		Evidence: evidence.Remembered(),
		Check:    require("service"),
	}}, proxyCertificateRefusals),
}

var targetTCPProxies = resource.Kind{
	Collection: "targetTcpProxies",
	Methods: map[string]resource.Handler{
		"setBackendService": setFields("service"),
		"setProxyHeader":    setFields("proxyHeader"),
	},
	References: []resource.Reference{proxyService},
	Mutations: []mutation.Mutation{{
		ID:       "compute.targetTcpProxy.defaults",
		Summary:  "A TCP proxy has the proxy header NONE unless it says otherwise.",
		Evidence: evidence.RecordedIn("globalcomputetargettcpproxy-basic-direct"),
		Rule:     mutation.Defaults(`{"proxyHeader": "NONE"}`),
	}},
}

var targetGRPCProxies = resource.Kind{
	Collection: "targetGrpcProxies",
	References: []resource.Reference{proxyURLMap},
	Refusals:   []*resource.Refusal{fingerprintRequired},
	Doubts: []resource.Doubt{{
		Field: "urlMap",
		Why:   "The description limits the services and routes behind a gRPC proxy, which gcpsim does not check.",
	}},
	Complete: linkByID,
}

var (
	proxyURLMap       = resource.Ref("urlMap", "urlMaps")
	proxyService      = resource.Ref("service", "backendServices")
	proxySSLPolicy    = resource.Ref("sslPolicy", "sslPolicies")
	proxyCertificates = resource.Reference{Path: "sslCertificates[]", To: []string{"sslCertificates"}, Unless: inCertificateManager}
)

var certificateManagerURL = regexp.MustCompile(`^https://certificatemanager\.googleapis\.com/v1\w*/`)

func inCertificateManager(certificate string) bool {
	return strings.Contains(certificate, "//certificatemanager.googleapis.com/")
}

var proxyURLMapRequired = &resource.Refusal{
	ID:       "compute.targetProxy.url-map-required",
	Summary:  "An HTTP or HTTPS proxy must name a URL map.",
	Evidence: evidence.Remembered(),
	Check:    require("urlMap"),
}

var proxyScope = &resource.Refusal{
	ID:       "compute.targetProxy.scope",
	Summary:  "An HTTP or HTTPS proxy's URL map, certificates and SSL policy must be global as it is, or in its region.",
	Evidence: evidence.Remembered(),
	Check: resource.All(
		inOwnScope("urlMaps", "urlMap"), inOwnScope("sslCertificates", "sslCertificates[]"), inOwnScope("sslPolicies", "sslPolicy")),
}

var proxyKeepAliveRange = &resource.Refusal{
	ID:       "compute.targetProxy.keep-alive-range",
	Summary:  "A proxy's keep-alive timeout must be from 5 to 1200 seconds.",
	Evidence: evidence.Described("TargetHttpProxy.httpKeepAliveTimeoutSec", "TargetHttpsProxy.httpKeepAliveTimeoutSec"),
	When:     nonZero("httpKeepAliveTimeoutSec"),
	Check:    between("httpKeepAliveTimeoutSec", 5, 1200),
}

var httpsProxyRefusals = []*resource.Refusal{{
	ID:       "compute.targetHttpsProxy.certificates-not-cleared",
	Summary:  "A regional HTTPS proxy's certificates cannot be set to none.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/17802"),
	On:       resource.OnUpdate,
	When:     mutation.And(mutation.Changed("sslCertificates"), mutation.Not(mutation.Has("sslCertificates")), isRegional),
	Check: resource.Reject(
		errProxyCertificates("At least 1 SSL certificate must be specified for setting SSL certificates in TargetHttpsProxy.")),
}, {
	ID:      "compute.targetHttpsProxy.external-certificate-manager",
	Summary: "The proxy of a global external load balancer takes Certificate Manager certificates only through a certificate map.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/17176",
		"https://github.com/hashicorp/terraform-provider-google/issues/24730"),
	When: mutation.And(mutation.Has("sslCertificates"), isGlobal, whereView(hasExternalBackends)),
	Check: rejectTexts("sslCertificates[]", inCertificateManager,
		"Cloud certificate reference is not supported for TargetHttpsProxy creation."),
}, {
	ID:       "compute.targetHttpsProxy.regional-certificate-map",
	Summary:  "A regional HTTPS proxy cannot have a certificate map.",
	Evidence: evidence.Described("TargetHttpsProxy.certificateMap"),
	When:     isRegional,
	Check:    rejectNonZero("It can be set only for a global proxy.", "certificateMap"),
}}

// hasExternalBackends reports whether a proxy's URL map names an external backend service or bucket.
func hasExternalBackends(v *resource.View) bool {
	urlMap := linkedDocument(v, v.Doc.Text("urlMap"))
	backends := slices.Concat(urlMapBackends(v, urlMap, "backendServices"), urlMapBackends(v, urlMap, "backendBuckets"))
	return slices.ContainsFunc(backends, func(backend document.Object) bool {
		return !strings.HasPrefix(backend.Text("loadBalancingScheme"), "INTERNAL")
	})
}

var proxyCertificateRefusals = []*resource.Refusal{{
	ID:      "compute.targetProxy.certificate-required",
	Summary: "A new HTTPS or SSL proxy must have a certificate, a certificate map or a TLS policy.",
	Evidence: evidence.Inferred("the descriptions of TargetHttpsProxy.sslCertificates and TargetSslProxy.sslCertificates, " +
		"which do not list the exceptions"),
	On: resource.OnCreate,
	Check: func(v *resource.View) error {
		// A service mesh's proxy gets its certificates from a TLS policy.
		fromElsewhere := slices.ContainsFunc([]string{"certificateMap", "serverTlsPolicy", "authentication"}, v.Doc.Has)
		if !hasItems(v.Doc, "sslCertificates") && !fromElsewhere {
			return errProxyCertificates("A certificate map or at least 1 SSL certificate must be specified.")
		}
		return nil
	},
}, {
	ID:       "compute.targetProxy.mixed-certificates",
	Summary:  "A proxy cannot have both Compute and Certificate Manager certificates.",
	Evidence: evidence.Described("TargetHttpsProxy.sslCertificates"),
	Check: func(v *resource.View) error {
		classic, all := countCertificates(v.Doc)
		if classic > 0 && classic < all {
			return errProxyCertificates("Compute SSL certificates and Certificate Manager certificates cannot be used together.")
		}
		return nil
	},
}, {
	ID:       "compute.targetProxy.certificate-limit",
	Summary:  "A proxy can have at most 15 Compute certificates or 100 Certificate Manager certificates.",
	Evidence: evidence.Described("TargetHttpsProxy.sslCertificates", "TargetSslProxy.sslCertificates"),
	Check: func(v *resource.View) error {
		classic, all := countCertificates(v.Doc)
		if classic > 15 || all > 100 {
			return errProxyCertificates("At most 15 SSL certificates or 100 Certificate Manager certificates can be specified.")
		}
		return nil
	},
}}

// countCertificates returns how many of a proxy's certificates are Compute's own, and how many it has in all.
func countCertificates(proxy document.Object) (classic, all int) {
	certificates := proxy.Texts("sslCertificates")
	all = len(certificates)
	return len(slices.DeleteFunc(certificates, inCertificateManager)), all
}

func errProxyCertificates(problem string) error {
	return apierror.InvalidField("resource.sslCertificates", "", "%s", problem)
}
