package compute

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var urlMaps = resource.Kind{
	Collection: "urlMaps",
	Methods: map[string]resource.Handler{
		"update":          resource.Edit(replaceWithFingerprint),
		"validate":        validateURLMapRequest,
		"invalidateCache": invalidateURLMapCache,
	},
	// A test's service is not among them: it comes back as it was spelled.
	References: urlMapReferences,
	Mutations: []mutation.Mutation{{
		ID:       "compute.urlMap.defaults",
		Summary:  "A URL map's test always has a description.",
		Evidence: evidence.RecordedIn("regionalcomputeurlmap"),
		Rule:     mutation.Default("tests[].description", ""),
	}, {
		ID:      "compute.urlMap.test-service-origin",
		Summary: "A test's service that starts with a plain HTTP endpoint, as only an emulator has, comes back with Google's origin.",
		Evidence: evidence.Inferred("the provider puts its endpoint before the path, " +
			"and reads a link back only if it starts with https://"),
		Rule: mutation.Canonicalize("tests[].service", func(service string) string {
			if strings.HasPrefix(service, "http://") {
				return link(keyOf(service))
			}
			return service
		}),
	}, {
		ID:       "compute.urlMap.duration-nanos",
		Summary:  "A duration of whole seconds comes back with nanos set to 0.",
		Evidence: evidence.RecordedIn("regionalcomputeurlmap"),
		Type:     "Duration",
		Rule:     mutation.Default("nanos", 0),
	}},
	Refusals: slices.Concat(urlMapLoadRefusals, urlMapBackendRefusals, []*resource.Refusal{{
		ID:       "compute.urlMap.tests-must-pass",
		Summary:  "A URL map is stored only if its tests pass.",
		Evidence: evidence.Described("UrlMap.tests"),
		Check:    checkURLTests,
	}}),
	Doubts:  urlMapDoubts,
	Compose: composeURLMapUsage,
}

// composeURLMapUsage leaves out the quota units, as Google does not say how it counts them.
func composeURLMapUsage(d *resource.Draft) error {
	rules := 0
	for _, proxy := range d.Users(d.Key) {
		rules += len(d.Users(proxy.Key, "forwardingRules"))
	}
	d.Doc.Set("status.quotaUsage.forwardingRules", rules)
	return nil
}

// urlMapReferences are the same four at each place where a map decides what to do with a request.
var urlMapReferences = slices.Concat(
	urlRouteReferences("defaultService", "defaultRouteAction", "defaultCustomErrorResponsePolicy", "", "pathMatchers[]."),
	urlRouteReferences("service", "routeAction", "customErrorResponsePolicy",
		"pathMatchers[].pathRules[].", "pathMatchers[].routeRules[]."),
)

func urlRouteReferences(service, action, errorPolicy string, places ...string) (references []resource.Reference) {
	for _, place := range places {
		references = append(references,
			resource.Ref(place+service, "backendServices", "backendBuckets"),
			resource.Ref(place+action+".weightedBackendServices[].backendService", "backendServices", "backendBuckets"),
			resource.Ref(place+action+".requestMirrorPolicy.backendService", "backendServices"),
			resource.Ref(place+errorPolicy+".errorService", "backendBuckets", "backendServices"),
		)
	}
	return references
}

// urlMapLoadRefusals refuse a map that could not route every request. The validate method reports them as load errors.
// It runs only their Check, so they cannot have a When.
var urlMapLoadRefusals = slices.Concat([]*resource.Refusal{{
	ID:       "compute.urlMap.default-required",
	Summary:  "A URL map must have a default service, redirect or route action.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		if !hasURLDefault(v.Doc) {
			return errFieldValue(v.Doc, "defaultService", needsURLDefault)
		}
		return nil
	},
}, {
	ID:       "compute.urlMap.unknown-path-matcher",
	Summary:  "A host rule must name one of the URL map's path matchers.",
	Evidence: evidence.Inferred("the description of HostRule.pathMatcher"),
	Check: func(v *resource.View) error {
		matchers := v.Doc.All("pathMatchers[].name")
		for _, path := range v.Doc.Expand("hostRules[].pathMatcher") {
			name := v.Doc.Text(path)
			if !slices.Contains(matchers, any(name)) {
				return apierror.InvalidField("resource."+path, name, "The URL map has no path matcher of this name.")
			}
		}
		return nil
	},
}}, urlMapShapeRefusals, urlActionRefusals)

// invalidateURLMapCache has nothing to remove, as no traffic is served.
func invalidateURLMapCache(c *resource.Call) (document.Object, error) {
	return c.Answer(c.Get(c.Target))
}

// validateURLMapRequest tells what a write of the map would find, and stores nothing.
func validateURLMapRequest(c *resource.Call) (document.Object, error) {
	urlMap := c.Body.Object("resource").WithoutNulls()
	var loadErrors []string
	for _, refusal := range urlMapLoadRefusals {
		err := refusal.Check(&resource.View{Request: c.Request, Doc: urlMap})
		if err != nil && c.Enforces(refusal) {
			loadErrors = append(loadErrors, apierror.From(err).Message)
			break
		}
	}
	for _, reference := range urlMapReferences {
		for _, path := range urlMap.Expand(reference.Path) {
			if urlMap.Text(path) == "" {
				continue
			}
			target, err := c.Resolve(serviceName, c.Target, path, urlMap.Text(path), reference.To...)
			if err != nil {
				loadErrors = append(loadErrors, apierror.From(err).Message)
				continue
			}
			urlMap.Set(path, link(target.Key))
		}
	}
	result := document.Object{"loadSucceeded": loadErrors == nil}
	if loadErrors != nil {
		result.Set("loadErrors", loadErrors)
		return document.Object{"result": result}, nil
	}
	failures, all := runURLTests(c.Request, c.Target, urlMap, urlMap.Objects("tests"))
	if !all {
		return nil, apierror.NotImplemented("validating a test of a redirect, a rewrite, a route rule or weighted services.")
	}
	result["testPassed"] = failures == nil
	for _, failure := range failures {
		result.Append("testFailures", failure)
	}
	return document.Object{"result": result}, nil
}
