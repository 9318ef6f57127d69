package coverage

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/binding"
)

const introduction = `# Coverage

This page is the output of "gcpsim coverage --summary". "gcpsim coverage API" lists one API's methods by collection, with its
paths, endpoint variables and Terraform types. "--json" gives an array of api, version, method and support.

- **Modelled**: the method follows a declaration of what Google does. That is not a claim to know all of it:
  [mutations](../behaviours.md#mutations) are what is known. An API is modelled if any of its collections is.
- **Generic**: it stores what it is sent, checked against the API's schema, and adds names, times, states and operations.
- **Not implemented**: it is refused with 501, or in Storage with 400. So is every custom method that is not declared.

A generic resource shows the provider's own mistakes, such as a field that it never sends or never reads back, and lets you check
what depends on it. It does not show Google's defaults, rewrites or refusals, beyond the few that "gcpsim mutations" lists.
So a clean plan on it does not promise a clean plan on Google, and a diff may be only a default that gcpsim lacks.
A [rule](../rules.md) adds what you know.

`

const gRPCOnly = `
gRPC is not served, and the provider uses it for Bigtable's instances, tables, authorised views and garbage-collection policies.
BigLake's Iceberg and Hive catalogues are not served either.
"gcpsim coverage API" names the other types that a served API leaves out.
`

// codeSpans puts in the backquotes that a raw string cannot hold.
var codeSpans = strings.NewReplacer(`"`, "`").Replace

var columns = []binding.Support{binding.Modelled, binding.Generic, binding.NotImplemented}

// Summary returns a Markdown page that has a row for each API.
func Summary(apis []API) string {
	var page strings.Builder
	page.WriteString(codeSpans(introduction))
	page.WriteString("The numbers count the methods of all versions.\n\n")
	page.WriteString("| API | Title | Versions | Depth | Modelled | Generic | Not implemented |\n")
	page.WriteString("| --- | --- | --- | --- | ---: | ---: | ---: |\n")
	for _, api := range apis {
		fmt.Fprintf(&page, "| %s | %s | %s | %s |", api.API, api.Title, strings.Join(api.Versions, ", "), api.Depth)
		for _, support := range columns {
			fmt.Fprintf(&page, " %d |", len(verbs(api.Methods, support)))
		}
		page.WriteString("\n")
	}

	page.WriteString("\n## What is not implemented\n\n")
	page.WriteString("The providers also call these APIs, which have no Discovery document and are not served:\n\n")
	for _, u := range undescribed {
		fmt.Fprintf(&page, "- %s: %s\n", strings.TrimSpace(u.api+" "+u.version), codeList("google_%s*", strings.Fields(u.types)))
	}
	page.WriteString(codeSpans(gRPCOnly))
	return page.String()
}

// Details returns Markdown that says how clients reach each API, with a table for each version and a row for each collection.
func Details(apis []API) string {
	pages := make([]string, len(apis))
	for i, api := range apis {
		pages[i] = api.detail()
	}
	return strings.Join(pages, "\n")
}

func (api API) detail() string {
	var page strings.Builder
	fmt.Fprintf(&page, "# %s (%s)\n\n- Depth: %s\n", api.API, api.Title, api.Depth)
	fact := func(name, format string, items []string) {
		if len(items) > 0 {
			fmt.Fprintf(&page, "- %s: %s\n", name, codeList(format, items))
		}
	}
	fact("Paths", "/"+api.Prefix+"/%s/", api.Versions)
	fact("Endpoint variables", "GOOGLE_%s_CUSTOM_ENDPOINT", slices.Sorted(maps.Keys(api.Terraform.Endpoints)))
	fact("Terraform types", "%s", typePatterns(api.Terraform.Types))
	fact("Except", "%s", typePatterns(api.Terraform.Except))

	for _, version := range groupBy(api.Methods, func(m binding.MethodSupport) string { return m.Version }) {
		fmt.Fprintf(&page, "\n## %s %s\n\n", api.API, version.name)
		page.WriteString("| Collection | Modelled | Generic | Not implemented |\n| --- | --- | --- | --- |\n")
		for _, collection := range groupBy(version.methods, collectionOf) {
			fmt.Fprintf(&page, "| %s |", collection.name)
			for _, support := range columns {
				fmt.Fprintf(&page, " %s |", strings.Join(verbs(collection.methods, support), ", "))
			}
			page.WriteString("\n")
		}
	}
	return page.String()
}

// typePatterns spells a manifest's types as a configuration does: "data.dns_keys" is data.google_dns_keys*.
func typePatterns(types []string) (patterns []string) {
	for _, name := range types {
		afterMode := strings.Index(name, ".") + 1
		patterns = append(patterns, name[:afterMode]+"google_"+name[afterMode:]+"*")
	}
	return patterns
}

// codeList formats each item, and writes them as code with commas between.
func codeList(format string, items []string) string {
	spans := make([]string, len(items))
	for i, item := range items {
		spans[i] = "`" + fmt.Sprintf(format, item) + "`"
	}
	return strings.Join(spans, ", ")
}

func collectionOf(m binding.MethodSupport) string {
	return strings.TrimPrefix((&discovery.Method{ID: m.Method}).Group(), m.API+".")
}

// A group is the methods of one version of an API, or of one collection.
type group struct {
	name    string
	methods []binding.MethodSupport
}

// groupBy gathers methods under names, in the order in which those first appear.
func groupBy(methods []binding.MethodSupport, nameOf func(binding.MethodSupport) string) []group {
	var groups []group
	for _, m := range methods {
		name := nameOf(m)
		i := slices.IndexFunc(groups, func(g group) bool { return g.name == name })
		if i < 0 {
			i = len(groups)
			groups = append(groups, group{name: name})
		}
		groups[i].methods = append(groups[i].methods, m)
	}
	return groups
}

// verbs returns the verbs of the methods that have a level of support.
func verbs(methods []binding.MethodSupport, support binding.Support) (found []string) {
	for _, m := range methods {
		if m.Support == support {
			found = append(found, (&discovery.Method{ID: m.Method}).Verb())
		}
	}
	return found
}
