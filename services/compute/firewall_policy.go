package compute

import "github.com/gcpsim/gcpsim/internal/resource"

var policyKinds = []*resource.Kind{
	&targetHTTPProxies, &targetHTTPSProxies, &targetSSLProxies, &targetTCPProxies, &targetGRPCProxies,
	&sslCertificates, &sslPolicies,
}
