package compute

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// checkURLTests exempts the maps of internal load balancers and service meshes: the
// provider's own tests store such maps on Google with tests that fail.
func checkURLTests(v *resource.View) error {
	failures, _ := runURLTests(v.Request, v.Key, v.Doc, v.Asked.Objects("tests"))
	if failures == nil {
		return nil
	}
	first := failures[0]
	actual := v.Find(keyOf(first.Text("actualService")))
	if actual != nil && strings.HasPrefix(actual.Doc.Text("loadBalancingScheme"), "INTERNAL") {
		return nil
	}
	return apierror.InvalidField("urlMap.tests", "",
		"Test failure: Expect URL 'http://%s%s' to map to service '%s', but actually mapped to '%s'.",
		first.Text("host"), first.Text("path"), first.Text("expectedService"), first.Text("actualService"))
}

// runURLTests runs tests against a map whose references are full links. It can run a test only
// if host and path rules lead to one service, and it reports whether it could run them all.
func runURLTests(
	r *resource.Request, near store.Key, urlMap document.Object, tests []document.Object,
) (failures []document.Object, all bool) {
	all = true
	for _, test := range tests {
		actual := routeURL(urlMap, test.Text("host"), test.Text("path"))
		if actual == "" || test.Text("service") == "" || test.Text("expectedOutputUrl") != "" {
			all = false
			continue
		}
		expected, _ := resolve(r, near, test.Text("service"), []string{"backendServices", "backendBuckets"})
		if expected != keyOf(actual) {
			failures = append(failures, document.Object{
				"host": test.Text("host"), "path": test.Text("path"), "expectedService": test.Text("service"), "actualService": actual,
			})
		}
	}
	return failures, all
}

// routeURL returns the service that gets a request, or "" if more than host and path rules decide.
func routeURL(urlMap document.Object, host, path string) string {
	hostRule := closestRule(urlMap.Objects("hostRules"), "hosts", strings.ToLower(host))
	matchers := urlMap.Objects("pathMatchers")
	i := indexNamed(matchers, hostRule.Text("pathMatcher"))
	switch {
	case strings.Contains(host, ":"):
		return ""
	case i < 0:
		return urlMap.Text("defaultService")
	case len(matchers[i].List("routeRules")) > 0:
		return ""
	}
	path, _, _ = strings.Cut(path, "?")
	pathRule := closestRule(matchers[i].Objects("pathRules"), "paths", path)
	if pathRule != nil {
		return pathRule.Text("service")
	}
	return matchers[i].Text("defaultService")
}

// closestRule returns the rule with text itself among its patterns, or else with the
// longest one that matches, or nil. A pattern has at most one "*".
func closestRule(rules []document.Object, field, text string) (closest document.Object) {
	longest := 0
	for _, rule := range rules {
		for _, pattern := range rule.Texts(field) {
			if pattern == text {
				return rule
			}
			before, after, wild := strings.Cut(pattern, "*")
			if wild && len(pattern) > longest && strings.HasPrefix(text, before) && strings.HasSuffix(text, after) {
				closest, longest = rule, len(pattern)
			}
		}
	}
	return closest
}
