package clientenv

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/services"
)

const dummyToken = "gcpsim-dummy-token"

// displaced are emptied, because they would bring in real credentials, a real project or another proxy.
var displaced = []string{
	// The providers and the gcs backend.
	"GOOGLE_CREDENTIALS", "GOOGLE_CLOUD_KEYFILE_JSON", "GCLOUD_KEYFILE_JSON", "GOOGLE_APPLICATION_CREDENTIALS",
	"GOOGLE_IMPERSONATE_SERVICE_ACCOUNT", "GOOGLE_BILLING_PROJECT", "GCLOUD_PROJECT", "GCLOUD_REGION", "GCLOUD_ZONE",
	"GOOGLE_BACKEND_CREDENTIALS", "GOOGLE_BACKEND_IMPERSONATE_SERVICE_ACCOUNT",
	// The client libraries.
	"GOOGLE_CLOUD_QUOTA_PROJECT", "GOOGLE_CLOUD_UNIVERSE_DOMAIN",
	// gcloud.
	"CLOUDSDK_ACTIVE_CONFIG_NAME", "CLOUDSDK_AUTH_ACCESS_TOKEN_FILE", "CLOUDSDK_AUTH_CREDENTIAL_FILE_OVERRIDE",
	"CLOUDSDK_AUTH_IMPERSONATE_SERVICE_ACCOUNT", "CLOUDSDK_BILLING_QUOTA_PROJECT", "CLOUDSDK_CORE_ACCOUNT",
	"CLOUDSDK_PROXY_ADDRESS", // not its type or port, which gcloud refuses when empty
	// curl, Python and gRPC.
	"ALL_PROXY", "all_proxy", "grpc_proxy", "no_grpc_proxy",
}

// downloadHosts serve providers, modules and Go modules. Each stands for its subdomains too.
var downloadHosts = []string{
	"registry.terraform.io", "releases.hashicorp.com", "registry.opentofu.org",
	"github.com", "githubusercontent.com", "proxy.golang.org", "sum.golang.org",
}

// Endpoints returns the providers' GOOGLE_*_CUSTOM_ENDPOINT variables for the emulator at url.
func Endpoints(url string) Env {
	env := Env{}
	for _, m := range services.Manifests() {
		for name, version := range m.Terraform.Endpoints {
			env["GOOGLE_"+name+"_CUSTOM_ENDPOINT"] = strings.TrimRight(url, "/") + m.URLPath(version)
		}
	}
	return env
}

// variables returns all the variables that need no file.
func variables(origin *url.URL, o Options, direct []string) Env {
	env := Endpoints(origin.String())
	for _, m := range services.Manifests() {
		if m.Gcloud != "" {
			env["CLOUDSDK_API_ENDPOINT_OVERRIDES_"+strings.ToUpper(m.API)] = origin.String() + m.Gcloud
		}
		for name, path := range m.Variables {
			env[name] = origin.String() + path
		}
	}
	env.set("", displaced...)
	env.set(dummyToken, "GOOGLE_OAUTH_ACCESS_TOKEN", "CLOUDSDK_AUTH_ACCESS_TOKEN")
	env.set(o.Project, "GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT")
	env.set(o.Region, "GOOGLE_REGION", "CLOUDSDK_COMPUTE_REGION")
	env.set(o.Zone, "GOOGLE_ZONE", "CLOUDSDK_COMPUTE_ZONE")
	env.set(origin.String(), "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy")
	env.set(strings.Join(direct, ","), "NO_PROXY", "no_proxy")
	env.set(javaOptions(origin, direct), javaVariable)
	env.set("1", "NODE_USE_ENV_PROXY") // Node's own fetch would otherwise ignore the proxy
	env.set(origin.Host, "GCE_METADATA_HOST", "GCE_METADATA_ROOT", "GCE_METADATA_IP")
	env.set("false", "CLOUDSDK_CORE_CHECK_GCE_METADATA") // gcloud would otherwise assume that it runs on a VM
	// These turn off update checks and usage reports, which the proxy would refuse and the journal would fill with.
	env.set("1", "CHECKPOINT_DISABLE", "CLOUDSDK_COMPONENT_MANAGER_DISABLE_UPDATE_CHECK", "CLOUDSDK_CORE_DISABLE_USAGE_REPORTING")
	return env
}

// fileVariables returns what changes once the files are in dir.
func fileVariables(dir string, o Options) Env {
	env := Env{
		// Provider 3.51.0 refuses a token beside a key, and later ones prefer the token.
		"GOOGLE_OAUTH_ACCESS_TOKEN": "",
		"CLOUDSDK_CONFIG":           filepath.Join(dir, gcloudDir),
		// Creating a cluster switches kubectl's current context.
		"KUBECONFIG": filepath.Join(dir, kubeFile),
	}
	env.set(filepath.Join(dir, keyFile), "GOOGLE_CREDENTIALS", "GOOGLE_APPLICATION_CREDENTIALS")
	if !o.WithoutCA {
		env.set(filepath.Join(dir, bundleFile),
			"SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS", "CLOUDSDK_CORE_CUSTOM_CA_CERTS_FILE")
	}
	return env
}

func (e Env) set(value string, names ...string) {
	for _, name := range names {
		e[name] = value
	}
}

// noProxyEntry is a domain, an address or a CIDR range, perhaps with a port.
var noProxyEntry = regexp.MustCompile(`^(\*?\.)?([-\w]+(?:\.[-\w]+)*)\.?(:\d+|/\d+)?$|^\[?[\da-f]*:[\da-f]*:[\da-f:.]*(\](:\d+)?|/\d+)?$`)

// directHosts returns the entries of NO_PROXY. The user's own are left out, since
// a "*" among them would let everything through.
func directHosts(origin *url.URL, allowed []string) ([]string, error) {
	hosts := slices.Concat([]string{"localhost", "127.0.0.1", "::1"}, downloadHosts)
	for _, host := range append([]string{origin.Hostname()}, allowed...) {
		host = strings.ToLower(strings.TrimSpace(host))
		parts := noProxyEntry.FindStringSubmatch(host)
		if parts == nil {
			return nil, fmt.Errorf("cannot allow %q: give one host name, such as example.com, or an address", host)
		}
		// Python matches any suffix, even one that starts inside a label.
		const google = ".googleapis.com"
		if name := parts[2]; name != "" && (strings.HasSuffix(google, name) || strings.HasSuffix(name, google)) {
			return nil, fmt.Errorf("cannot allow %q: requests for *%s would reach Google", host, google)
		}
		if !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts, nil
}
