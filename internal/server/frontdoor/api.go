package frontdoor

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/services"
)

// serveAPI serves a call of one of Google's APIs, however it is addressed.
func (d *Door) serveAPI(w http.ResponseWriter, r *http.Request) {
	to, refusal := d.addressOf(r)
	switch {
	case refusal != nil:
		d.refuse(w, r, refusal)
	case isCrossOriginCall(r, to):
		d.refuseCrossOrigin(w, r)
	default:
		if services.Manifest(to.API).LongTransfers {
			w, r = paced(w, r)
		}
		d.config.Engine.Serve(w, r, to)
	}
}

// addressOf returns where a request is going, or the error for one that is going nowhere.
func (d *Door) addressOf(r *http.Request) (resource.Address, *apierror.Error) {
	path := r.URL.EscapedPath()
	in := resource.Incoming{Request: r, Method: resource.MethodOf(r), Hostname: hostname(r), HostAPI: hostAPI(r), Emulator: d.config.Engine}
	in.Usual, in.HasVersion = address(path)

	to, found := protocolAddress(path)
	if found && slices.Contains([]string{ownHost, sharedHost, to.API}, in.HostAPI) {
		return to, nil
	}
	for _, router := range services.Routers() {
		if to, ok := router.Route(in); ok {
			return to, nil
		}
	}
	if in.HostAPI != ownHost {
		return googleHostAddress(in)
	}
	to, found = addressIn(in, path)
	if !found {
		// This is not a 404, which the provider would read as "deleted".
		return to, apierror.Invalid("gcpsim serves nothing at %.200s. An endpoint names an API and a version and ends "+
			"in a slash, like /compute/v1/. The emulator's own API is under /_gcpsim/v1/.", path)
	}
	return correctForProviders(in, to), nil
}

// googleHostAddress returns the address of a request to one of Google's host names.
func googleHostAddress(in resource.Incoming) (resource.Address, *apierror.Error) {
	path := in.URL.EscapedPath()
	// Older APIs repeat their name in the path, which is all that tells them apart on the shared host.
	prefix := "/" + cmp.Or(services.Manifest(in.HostAPI).Prefix, in.HostAPI)
	if in.HostAPI != sharedHost && !strings.HasPrefix(path, prefix+"/") {
		path = prefix + path
	}
	to, found := addressIn(in, path)
	if !found {
		return to, apierror.NotImplemented("%.200s on the API %s.", in.URL.EscapedPath(), in.Hostname)
	}
	to.Region = regionName.FindString(in.Hostname)
	return to, nil
}

// addressIn reads a path that starts with an API's name or prefix. Where no version follows that, as
// in Cloud Run's /run/apis/serving.knative.dev/..., the version is the one that has such a method.
func addressIn(in resource.Incoming, path string) (to resource.Address, found bool) {
	to, hasVersion := address(path)
	m := services.Manifest(to.API)
	to.API = cmp.Or(m.API, to.API)
	if hasVersion {
		return to, true
	}
	to.Path = to.Version + "/" + to.Path
	for _, to.Version = range m.Versions {
		if in.Emulator.Describes(in.Method, to) {
			return to, true
		}
	}
	return to, false
}

// correctForProviders returns the address that a provider means when it calls a custom endpoint.
func correctForProviders(in resource.Incoming, to resource.Address) resource.Address {
	m := services.Manifest(to.API)
	beta := m.Terraform.Beta[to.Version]
	next, rest, _ := strings.Cut(strings.TrimPrefix(to.Path, m.Prefix+"/"), "/")
	switch {
	case discovery.IsVersion(next):
		// Providers take the version off an endpoint only if it is https, and then add their own.
		to.Version, to.Path = next, rest
	case beta != "" && strings.Contains(in.UserAgent(), "terraform-provider-google-beta/") && !isOnlyStable(in, to, beta):
		// Both providers read one variable. In v1 the beta fields would be lost, which is a diff that Google does not give.
		to.Version = beta
	}
	for wrong, right := range m.Terraform.PathFixes {
		if tail, ok := strings.CutPrefix(to.Path, wrong); ok {
			to.Path = right + tail
		}
	}
	return to
}

// isOnlyStable reports whether a method is described in the version that is called, and not in the beta one.
// google-beta calls a few methods in v1, such as those of OS policy assignments.
func isOnlyStable(in resource.Incoming, to resource.Address, beta string) bool {
	inBeta := to
	inBeta.Version = beta
	return !in.Emulator.Describes(in.Method, inBeta) && in.Emulator.Describes(in.Method, to)
}
