package compute

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// urlActionRefusals are about what a map does with a request once a rule has matched it.
var urlActionRefusals = []*resource.Refusal{{
	ID:      "compute.urlMap.text-length",
	Summary: "A host in a redirect or a rewrite can have at most 255 characters, and a path there or in a match 1024.",
	Evidence: evidence.Described("HttpRedirectAction.hostRedirect", "HttpRedirectAction.pathRedirect",
		"HttpRedirectAction.prefixRedirect", "UrlRewrite.hostRewrite", "UrlRewrite.pathPrefixRewrite",
		"HttpRouteRuleMatch.fullPathMatch", "HttpRouteRuleMatch.prefixMatch", "HttpRouteRuleMatch.pathTemplateMatch"),
	Check: resource.All(
		limitLengths(255, fieldAtEach(urlRedirects, "hostRedirect"), fieldAtEach(urlRouteActions, "urlRewrite.hostRewrite")),
		limitLengths(1024, fieldAtEach(urlRedirects, "pathRedirect"), fieldAtEach(urlRedirects, "prefixRedirect"),
			fieldAtEach(urlRouteActions, "urlRewrite.pathPrefixRewrite"),
			[]string{urlMatchRules + ".fullPathMatch", urlMatchRules + ".prefixMatch", urlMatchRules + ".pathTemplateMatch"}),
	),
}, {
	ID:       "compute.urlMap.fault-range",
	Summary:  "An injected fault must have a status from 200 to 599, and a percentage from 0 to 100.",
	Evidence: evidence.Described("HttpFaultAbort.httpStatus", "HttpFaultAbort.percentage", "HttpFaultDelay.percentage"),
	Check: atEachPlace(fieldAtEach(urlRouteActions, "faultInjectionPolicy"), func(policy string) resource.Check {
		return resource.All(between(policy+".abort.httpStatus", 200, 599),
			percentages(policy+".abort.percentage"), percentages(policy+".delay.percentage"))
	}),
}, {
	ID:       "compute.urlMap.template-variables",
	Summary:  "A rewrite's template can use only the variables of a template that its rule matches by.",
	Evidence: evidence.Described("UrlRewrite.pathTemplateRewrite"),
	Check:    checkTemplateVariables,
}, {
	ID:       "compute.urlMap.error-page-path",
	Summary:  `The path of a custom error page must start with "/", cannot end with one, and can have at most 1024 characters.`,
	Evidence: evidence.Described("CustomErrorResponsePolicyCustomErrorResponseRule.path"),
	Check: atEachPlace(fieldAtEach(urlErrorPolicies, "errorResponseRules[].path"), func(pattern string) resource.Check {
		isBad := func(path string) bool { return isRelativePath(path) || strings.HasSuffix(path, "/") }
		return resource.All(rejectTexts(pattern, isBad, "It must begin with a / and cannot end with one."), limitLength(pattern, 1024))
	}),
}, {
	ID:       "compute.urlMap.error-codes-unique",
	Summary:  "A custom error response policy can match each code only once.",
	Evidence: evidence.Described("CustomErrorResponsePolicyCustomErrorResponseRule.matchResponseCodes"),
	Check: atEachPath(urlErrorPolicies, func(v *resource.View, policy string) error {
		return rejectRepeats(policy+".errorResponseRules[].matchResponseCodes[]", "Duplicate response code")(v)
	}),
}, {
	ID:       "compute.urlMap.error-service-required",
	Summary:  "A map's default custom error response policy must name an error service if it has error pages.",
	Evidence: evidence.Described("CustomErrorResponsePolicy.errorService"),
	Check: func(v *resource.View) error {
		if firstNonZero(v.Doc, "defaultCustomErrorResponsePolicy.errorResponseRules[].path") == "" {
			return nil
		}
		return require("defaultCustomErrorResponsePolicy.errorService")(v)
	},
}, {
	ID:       "compute.urlMap.cache-lifetimes",
	Summary:  "A route's cache can have only the lifetimes that its mode uses, and none greater than the maximum that it sets.",
	Evidence: evidence.Described("CachePolicy.clientTtl", "CachePolicy.defaultTtl", "CachePolicy.maxTtl"),
	Check:    atEachPath(fieldAtEach(urlRouteActions, "cachePolicy"), checkRouteLifetimes),
}, {
	ID:       "compute.urlMap.test-service-or-redirect",
	Summary:  "A test cannot expect both a service and a redirect.",
	Evidence: evidence.Described("UrlMapTest.expectedRedirectResponseCode"),
	Check:    exclusiveIn("tests[]", "service", "expectedRedirectResponseCode"),
}}

var urlMapDoubts = []resource.Doubt{
	doubtInURLMap("The description limits the schemes, backends and negative caching of a route's cache, which gcpsim does not check.",
		fieldAtEach(urlRouteActions, "cachePolicy")...),
	doubtInURLMap("The description allows a maximum stream duration only in a service mesh, which gcpsim does not check.",
		fieldAtEach(urlRouteActions, "maxStreamDuration")...),
	doubtInURLMap("The description allows regular expressions for origins only in a service mesh, which gcpsim does not check.",
		fieldAtEach(urlRouteActions, "corsPolicy.allowOriginRegexes")...),
	doubtInURLMap("The description wants a mirror to have the same type of backends as the original, which gcpsim does not check.",
		fieldAtEach(urlRouteActions, "requestMirrorPolicy")...),
	doubtInURLMap("Google stores a map only if its tests pass, and gcpsim does not run a test of a redirect or a rewrite.",
		"tests[].expectedOutputUrl", "tests[].expectedRedirectResponseCode"),
	{
		Field: urlMatchRules + ".ignoreCase",
		If: func(v *resource.View) (bool, error) {
			return slices.ContainsFunc(v.Asked.Expand(urlMatchRules), func(match string) bool {
				return v.Asked.Bool(match+".ignoreCase") && v.Asked.Text(match+".regexMatch") != ""
			}), nil
		},
		Why: "The description says not to use this with a regular expression, and not what happens otherwise.",
	},
}

// doubtInURLMap returns a doubt about a setting that a map can have in several places. It is noted under the first.
func doubtInURLMap(why string, patterns ...string) resource.Doubt {
	return resource.Doubt{
		Field: patterns[0],
		If:    func(v *resource.View) (bool, error) { return firstNonZero(v.Asked, patterns...) != "", nil },
		Why:   why,
	}
}

func limitLengths(most int, patterns ...[]string) resource.Check {
	return atEachPlace(slices.Concat(patterns...), func(pattern string) resource.Check { return limitLength(pattern, most) })
}

// templateVariable matches the start of "{name}" or "{name=*}".
var templateVariable = regexp.MustCompile(`\{[^=}]+`)

func checkTemplateVariables(v *resource.View) error {
	for _, rule := range v.Doc.Expand("pathMatchers[].routeRules[]") {
		if firstNonZero(v.Doc, rule+".matchRules[].pathTemplateMatch") == "" {
			continue // another refusal's business
		}
		var matched []string
		for _, match := range v.Doc.Objects(rule + ".matchRules") {
			matched = append(matched, templateVariable.FindAllString(match.Text("pathTemplateMatch"), -1)...)
		}
		rewrite := rule + ".routeAction.urlRewrite.pathTemplateRewrite"
		for _, variable := range templateVariable.FindAllString(v.Doc.Text(rewrite), -1) {
			if !slices.Contains(matched, variable) {
				return errFieldValue(v.Doc, rewrite, "Any template variables must exist in path_template_match.")
			}
		}
	}
	return nil
}

func checkRouteLifetimes(v *resource.View, path string) error {
	policy := v.Doc.Object(path)
	unused := map[string][]string{"USE_ORIGIN_HEADERS": {"clientTtl", "defaultTtl", "maxTtl"}, "FORCE_CACHE_ALL": {"maxTtl"}}
	field := firstNonZero(policy, unused[policy.Text("cacheMode")]...)
	if field != "" {
		return errFieldValue(v.Doc, document.Join(path, field), "It cannot be specified in this cache mode.")
	}
	most := policy.Int("maxTtl.seconds")
	for _, field := range []string{"clientTtl", "defaultTtl"} {
		if most > 0 && policy.Int(field+".seconds") > most {
			return errFieldValue(v.Doc, document.Join(path, field), "It cannot be greater than maxTtl.")
		}
	}
	return nil
}
