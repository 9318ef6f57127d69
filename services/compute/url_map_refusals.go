package compute

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// These are the patterns of each place where a map can have one.
var (
	urlRouteActions = []string{
		"defaultRouteAction", "pathMatchers[].defaultRouteAction",
		"pathMatchers[].pathRules[].routeAction", "pathMatchers[].routeRules[].routeAction",
	}
	urlRedirects = []string{
		"defaultUrlRedirect", "pathMatchers[].defaultUrlRedirect",
		"pathMatchers[].pathRules[].urlRedirect", "pathMatchers[].routeRules[].urlRedirect",
	}
	urlErrorPolicies = []string{
		"defaultCustomErrorResponsePolicy", "pathMatchers[].defaultCustomErrorResponsePolicy",
		"pathMatchers[].pathRules[].customErrorResponsePolicy", "pathMatchers[].routeRules[].customErrorResponsePolicy",
	}
)

const urlMatchRules = "pathMatchers[].routeRules[].matchRules[]"

var (
	hostPattern = regexp.MustCompile(`^(\*|\*[-.:][^*/]*|[^*/]+)$`)
	pathPattern = regexp.MustCompile(`^/([^*?#]*|([^*?#]*/)?\*)$`)
)

// urlMapShapeRefusals look at nothing but the map.
var urlMapShapeRefusals = []*resource.Refusal{{
	ID:       "compute.urlMap.matcher-default-required",
	Summary:  "Each path matcher must have its own default service, redirect or route action.",
	Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/11964"),
	Check: atEachPath([]string{"pathMatchers[]"}, func(v *resource.View, matcher string) error {
		if !hasURLDefault(v.Doc.Object(matcher)) {
			return errFieldValue(v.Doc, matcher+".defaultService", needsURLDefault)
		}
		return nil
	}),
}, {
	ID:       "compute.urlMap.one-destination",
	Summary:  "A default or a rule can have only one of a service, a redirect and weighted services.",
	Evidence: evidence.Described("UrlMap.defaultService", "PathMatcher.defaultService", "PathRule.service", "HttpRouteRule.service"),
	Check: resource.All(
		exclusiveIn("", "defaultService", "defaultUrlRedirect", "defaultRouteAction.weightedBackendServices"),
		exclusiveIn("pathMatchers[]", "defaultService", "defaultUrlRedirect", "defaultRouteAction.weightedBackendServices"),
		exclusiveIn("pathMatchers[].pathRules[]", "service", "urlRedirect", "routeAction.weightedBackendServices"),
		exclusiveIn("pathMatchers[].routeRules[]", "service", "urlRedirect", "routeAction.weightedBackendServices"),
	),
}, {
	ID:       "compute.urlMap.host-format",
	Summary:  `A host is a name with perhaps a port. It can have "*" only at its start, and then before "-" or ".".`,
	Evidence: evidence.Described("HostRule.hosts"),
	Check:    rejectTexts("hostRules[].hosts[]", func(host string) bool { return !hostPattern.MatchString(host) }, "Invalid host pattern."),
}, {
	ID:       "compute.urlMap.host-unique",
	Summary:  "A host can be in only one host rule.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/3537"),
	Check:    rejectRepeats("hostRules[].hosts[]", "Duplicate host"),
}, {
	ID:       "compute.urlMap.matcher-name-unique",
	Summary:  "Two path matchers cannot have the same name.",
	Evidence: evidence.Remembered(),
	Check:    rejectRepeats("pathMatchers[].name", "Duplicate path matcher name"),
}, {
	ID:       "compute.urlMap.path-format",
	Summary:  `A path must start with "/", cannot have "?" or "#", and can have "*" only at its end, after a "/".`,
	Evidence: evidence.Described("PathRule.paths"),
	Check: rejectTexts("pathMatchers[].pathRules[].paths[]", func(path string) bool { return !pathPattern.MatchString(path) },
		"Invalid path pattern."),
}, {
	ID:       "compute.urlMap.path-unique",
	Summary:  "A path can be in only one rule of a path matcher.",
	Evidence: evidence.Remembered(),
	Check: atEachPath([]string{"pathMatchers[]"}, func(v *resource.View, matcher string) error {
		return rejectRepeats(matcher+".pathRules[].paths[]", "Duplicate path pattern")(v)
	}),
}, {
	ID:       "compute.urlMap.path-or-route-rules",
	Summary:  "A path matcher cannot have both path rules and route rules.",
	Evidence: evidence.Described("PathMatcher.routeRules"),
	Check:    exclusiveIn("pathMatchers[]", "pathRules", "routeRules"),
}, {
	ID:       "compute.urlMap.route-priority-unique",
	Summary:  "Two route rules of a path matcher cannot have the same priority.",
	Evidence: evidence.Described("HttpRouteRule.priority"),
	Check: func(v *resource.View) error {
		for _, matcher := range v.Doc.Expand("pathMatchers[]") {
			taken := map[int]bool{}
			for _, rule := range v.Doc.Expand(matcher + ".routeRules[]") {
				priority := v.Doc.Int(rule + ".priority")
				if taken[priority] {
					return errFieldValue(v.Doc, rule+".priority", "Route rules cannot have the same priority.")
				}
				taken[priority] = true
			}
		}
		return nil
	},
}, {
	ID:       "compute.urlMap.route-priority-order",
	Summary:  "The route rules of a path matcher must be listed in order of priority.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/2095"),
	Check: func(v *resource.View) error {
		for _, path := range v.Doc.Expand("pathMatchers[].routeRules") {
			if !slices.IsSortedFunc(v.Doc.List(path), byRulePriority) {
				return errFieldValue(v.Doc, path, "Route rules must be in order of increasing priority.")
			}
		}
		return nil
	},
}, {
	ID:       "compute.urlMap.one-match",
	Summary:  "A match rule can compare the path, a header or a query parameter in only one way.",
	Evidence: evidence.Described("HttpRouteRuleMatch.prefixMatch", "HttpHeaderMatch.exactMatch", "HttpQueryParameterMatch.exactMatch"),
	Check: resource.All(
		exclusiveIn(urlMatchRules, "prefixMatch", "fullPathMatch", "regexMatch", "pathTemplateMatch"),
		exclusiveIn(urlMatchRules+".headerMatches[]", "exactMatch", "prefixMatch", "suffixMatch", "regexMatch",
			"presentMatch", "rangeMatch"),
		exclusiveIn(urlMatchRules+".queryParameterMatches[]", "presentMatch", "exactMatch", "regexMatch"),
	),
}, {
	ID:       "compute.urlMap.match-starts-with-slash",
	Summary:  `A prefix or a template that a path must match has to start with "/".`,
	Evidence: evidence.Described("HttpRouteRuleMatch.prefixMatch", "HttpRouteRuleMatch.pathTemplateMatch"),
	Check: resource.All(
		rejectTexts(urlMatchRules+".prefixMatch", isRelativePath, "It must begin with a /."),
		rejectTexts(urlMatchRules+".pathTemplateMatch", isRelativePath, "It must begin with a /."),
	),
}, {
	ID:       "compute.urlMap.redirect-path-or-prefix",
	Summary:  "A redirect cannot replace both the path and its prefix.",
	Evidence: evidence.Described("HttpRedirectAction.pathRedirect"),
	Check:    atEachPlace(urlRedirects, func(place string) resource.Check { return exclusiveIn(place, "pathRedirect", "prefixRedirect") }),
}, {
	ID:       "compute.urlMap.one-path-rewrite",
	Summary:  "A rewrite cannot have both a path prefix and a path template.",
	Evidence: evidence.Described("UrlRewrite.pathTemplateRewrite"),
	Check: atEachPlace(urlRouteActions, func(place string) resource.Check {
		return exclusiveIn(place+".urlRewrite", "pathPrefixRewrite", "pathTemplateRewrite")
	}),
}, {
	ID:       "compute.urlMap.template-rewrite-needs-match",
	Summary:  "A route rule that rewrites by a template must also match by one.",
	Evidence: evidence.Described("UrlRewrite.pathTemplateRewrite"),
	Check: func(v *resource.View) error {
		for _, rule := range v.Doc.Expand("pathMatchers[].routeRules[]") {
			rewrite := rule + ".routeAction.urlRewrite.pathTemplateRewrite"
			if v.Doc.Text(rewrite) != "" && firstNonZero(v.Doc, rule+".matchRules[].pathTemplateMatch") == "" {
				return errFieldValue(v.Doc, rewrite, "A corresponding path_template_match must be specified.")
			}
		}
		return nil
	},
}, {
	ID:       "compute.urlMap.weight-range",
	Summary:  "The weight of a backend service must be from 0 to 1000.",
	Evidence: evidence.Described("WeightedBackendService.weight"),
	Check: atEachPlace(urlRouteActions, func(place string) resource.Check {
		return between(place+".weightedBackendServices[].weight", 0, 1000)
	}),
}}

// urlMapBackendRefusals depend on the services that a map names, or on the forwarding rules that lead to it.
var urlMapBackendRefusals = []*resource.Refusal{{
	ID:       "compute.urlMap.service-scope",
	Summary:  "A global URL map can name only global backend services, and a regional one only those in its region.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		for _, reference := range urlMapReferences {
			if err := inOwnScope("backendServices", reference.Path)(v); err != nil {
				return err
			}
		}
		return nil
	},
}, {
	ID:       "compute.urlMap.classic-route-actions",
	Summary:  "With classic backend services, the only route action is a rewrite.",
	Evidence: evidence.Described("HttpRouteAction.urlRewrite", "PathRule.routeAction"),
	When:     isClassicMap,
	Check: atEachPlace(urlRouteActions, func(place string) resource.Check {
		return rejectNonZero("Advanced routing rules are not supported for scheme EXTERNAL",
			place+".corsPolicy", place+".faultInjectionPolicy", place+".requestMirrorPolicy", place+".retryPolicy",
			place+".timeout", place+".weightedBackendServices[1]")
	}),
}, {
	ID:       "compute.urlMap.classic-regex-match",
	Summary:  "With classic backend services, a route rule cannot match by a regular expression.",
	Evidence: evidence.Described("HttpRouteRuleMatch.regexMatch", "HttpHeaderMatch.regexMatch", "HttpQueryParameterMatch.regexMatch"),
	When:     isClassicMap,
	Check: rejectNonZero("Regular expressions are not supported for scheme EXTERNAL",
		urlMatchRules+".regexMatch", urlMatchRules+".headerMatches[].regexMatch", urlMatchRules+".queryParameterMatches[].regexMatch"),
}, {
	ID:       "compute.urlMap.classic-error-policy",
	Summary:  "With classic backend services, a URL map cannot have custom error responses.",
	Evidence: evidence.Described("UrlMap.defaultCustomErrorResponsePolicy"),
	When:     isClassicMap,
	Check:    rejectNonZero("Custom error response policies are not supported for scheme EXTERNAL", urlErrorPolicies...),
}, {
	ID:      "compute.urlMap.scheme-matches-rules",
	Summary: "A URL map that is in use cannot be given a backend service whose scheme does not fit the forwarding rules.",
	Evidence: evidence.Inferred("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/1065",
		"https://github.com/pulumi/pulumi-gcp/issues/4037"),
	On: resource.OnUpdate,
	Check: func(v *resource.View) error {
		services := urlMapBackends(v, v.Doc, "backendServices")
		for _, proxy := range v.Users(v.Key) {
			for _, rule := range v.Users(proxy.Key, "forwardingRules") {
				if err := checkSchemes("resource", rule.Doc, services); err != nil {
					return err
				}
			}
		}
		return nil
	},
}}

const needsURLDefault = "One of defaultService, defaultUrlRedirect or defaultRouteAction.weightedBackendServices must be set."

// hasURLDefault reports whether a map or a path matcher says what to do with a request that no rule matches.
func hasURLDefault(holder document.Object) bool {
	return holder.Text("defaultService") != "" || holder.Has("defaultUrlRedirect") || holder.Has("defaultRouteAction")
}

func isRelativePath(path string) bool { return !strings.HasPrefix(path, "/") }

// fieldAtEach returns the pattern of a field at each of some places.
func fieldAtEach(places []string, field string) (patterns []string) {
	for _, place := range places {
		patterns = append(patterns, place+"."+field)
	}
	return patterns
}

// urlMapBackends returns the backend services, or the backend buckets, that a map names.
func urlMapBackends(r resource.Reader, urlMap document.Object, collection string) (backends []document.Object) {
	for _, reference := range urlMapReferences {
		for _, path := range urlMap.Expand(reference.Path) {
			if keyOf(urlMap.Text(path)).Kind() == collection {
				backends = append(backends, linkedDocument(r, urlMap.Text(path)))
			}
		}
	}
	return backends
}

// isClassicMap holds for a global map that names backend services, all of which have the scheme EXTERNAL.
var isClassicMap = mutation.And(isGlobal, whereView(func(v *resource.View) bool {
	services := urlMapBackends(v, v.Doc, "backendServices")
	isOther := func(service document.Object) bool { return service.Text("loadBalancingScheme") != "EXTERNAL" }
	return len(services) > 0 && !slices.ContainsFunc(services, isOther)
}))
