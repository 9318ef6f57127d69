package frontdoor

import (
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/naming"
)

const (
	googleDomain = "googleapis.com"
	metadataHost = "metadata.google.internal"
)

// These are the results of [hostAPI] that name no API.
const (
	ownHost    = ""
	sharedHost = "www" // www.googleapis.com, which serves the older APIs
)

var (
	// A resource's name, with dots and underscores in it, may stand before the API's.
	isGoogleHost = naming.Rule(1, 253, `(?:[a-z0-9][-_a-z0-9]*\.){1,8}googleapis\.com`)
	// An API is also reached as us-east1-API, eu-API, global-API, API.mtls and API.us-east1.rep.
	hostVariant = regexp.MustCompile(`^(?:[a-z]+-[a-z]+\d+-(?:[a-z]-)?|(?:global|us|eu|europe|asia|in)-)?` +
		`([-a-z0-9]+)(?:\.[-a-z0-9]+\.rep)?(?:\.mtls)?$`)
	regionName = regexp.MustCompile(`\b[a-z]+-[a-z]+\d+\b`)
)

// hostname returns the host that a request is for, without a port or a final dot.
func hostname(r *http.Request) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: r.Host}).Hostname()), ".")
}

// hostAPI returns the API that a request's host names, which is what stands before ".googleapis.com"
// without any region or "mtls". If the host is not Google's, it returns [ownHost].
func hostAPI(r *http.Request) string {
	host := hostname(r)
	if !isGoogleHost(host) || !naming.HasShortParts(host) {
		return ownHost
	}
	name := strings.TrimSuffix(host, "."+googleDomain)
	if parts := hostVariant.FindStringSubmatch(name); parts != nil {
		return parts[1]
	}
	return name
}

// isForElsewhere reports whether a request asks the proxy for a host that it does not stand in for.
func isForElsewhere(r *http.Request) bool {
	switch {
	case hostAPI(r) != ownHost:
		return false
	case r.TLS != nil:
		return true
	case !r.URL.IsAbs():
		return false
	}
	own, _ := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	return hostname(r) != metadataHost && (own == nil || r.Host != own.String())
}
