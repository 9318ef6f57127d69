package clientenv

import (
	"cmp"
	"net/netip"
	"net/url"
	"strings"
)

// javaVariable holds options for every JVM. Unlike JAVA_TOOL_OPTIONS, which is left
// to the user, it beats a proxy that the command line names.
const javaVariable = "_JAVA_OPTIONS"

// javaOptions returns the properties that give a JVM the proxy, since it reads neither HTTPS_PROXY nor NO_PROXY.
func javaOptions(origin *url.URL, direct []string) string {
	host, port := origin.Hostname(), cmp.Or(origin.Port(), "80")
	var patterns []string
	for _, entry := range direct {
		patterns = append(patterns, javaPatterns(entry)...)
	}
	return strings.Join([]string{
		"-Dhttps.proxyHost=" + host, "-Dhttps.proxyPort=" + port,
		"-Dhttp.proxyHost=" + host, "-Dhttp.proxyPort=" + port,
		"-Dhttp.nonProxyHosts=" + strings.Join(patterns, "|"), // for HTTPS too
	}, " ")
}

// javaPatterns translates an entry of NO_PROXY. Java's patterns can name neither a port nor a range.
func javaPatterns(entry string) []string {
	if strings.Contains(entry, "/") {
		return nil
	}
	host := entry
	if _, err := netip.ParseAddr(entry); err != nil {
		host = (&url.URL{Host: entry}).Hostname()
	}
	address, _ := netip.ParseAddr(host) // the zero address, for a name
	switch {
	case address.Is4():
		return []string{host}
	case address.Is6():
		return []string{"[" + host + "]"}
	case strings.HasPrefix(host, "*."), strings.HasPrefix(host, "."):
		return []string{"*" + strings.TrimPrefix(host, "*")}
	default:
		return []string{host, "*." + host}
	}
}
