package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/services"
)

// Summary says which fields the server changed and by which mutation, how many it filled in, which other resources
// it updated, which doubts apply, which of Google's names it took on trust, and which calls it does not implement. It holds
// no other value and no key of a map, since any of them may be a secret. It is empty if there is nothing to say.
func Summary(entries []journal.Entry) string { return summarize(entries, nameChange, false) }

// Details is [Summary] with the values, a line for each field that the server filled in, and the outputs.
func Details(entries []journal.Entry) string { return summarize(entries, describeChange, true) }

// A describer gives the line for one change.
type describer func(journal.Resource, journal.Change) string

func summarize(entries []journal.Entry, describe describer, detailed bool) string {
	var p page
	p.changes(collectChanges(entries, describe), detailed)
	p.list("As a side effect, the server updated:", sideEffects(entries))
	p.list(DoubtsTitle, describeDoubts(Doubts(entries)))
	p.list(UnlistedTitle, DescribeUnlisted(Unlisted(entries)))
	p.list("gcpsim does not implement:", notImplemented(entries))
	return p.String()
}

func (p *page) changes(resources map[string]*resourceChanges, detailed bool) {
	var lines []string
	filled, filledResources := 0, 0
	for _, name := range slices.Sorted(maps.Keys(resources)) {
		r := resources[name]
		shown := r.rewrites
		if detailed {
			shown = append(shown, slices.Sorted(maps.Values(r.filled))...)
		} else if len(r.filled) > 0 {
			filled += len(r.filled)
			filledResources++
		}
		if len(shown) == 0 {
			continue
		}
		if detailed && len(r.outputs) > 0 {
			shown = append(shown, "outputs: "+firstOf(r.outputs, maxListed))
		}
		lines = append(lines, name)
		for _, line := range shown {
			lines = append(lines, "  "+line)
		}
	}
	p.list("The server changed what was sent:", lines)
	if filled > 0 {
		p.linef("The server filled in %s of %s.", Count(filled, "unset field"), Count(filledResources, "resource"))
	}
}

// sideEffects returns a line for each resource that a request about another resource updated.
func sideEffects(entries []journal.Entry) []string {
	paths := map[string][]string{} // by the resource's name
	for _, entry := range entries {
		for _, resource := range entry.Resources {
			for _, effect := range resource.Effects {
				paths[resource.Name] = append(paths[resource.Name], withoutKeys(resource, effect.Path))
			}
		}
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		slices.Sort(paths[name])
		lines = append(lines, name+": "+firstOf(slices.Compact(paths[name]), maxListed))
	}
	return lines
}

type resourceChanges struct {
	sent     document.Object // by the latest write
	rewrites []string
	filled   map[string]string // a line for each path
	outputs  []string          // of the create
}

func collectChanges(entries []journal.Entry, describe describer) map[string]*resourceChanges {
	resources := map[string]*resourceChanges{}
	for _, entry := range entries {
		for _, resource := range entry.Resources {
			if resource.Indirect {
				continue
			}
			if resources[resource.Name] == nil {
				resources[resource.Name] = &resourceChanges{filled: map[string]string{}}
			}
			resources[resource.Name].add(resource, describe)
		}
	}
	return resources
}

func (r *resourceChanges) add(resource journal.Resource, describe describer) {
	if resource.Sent != nil {
		r.sent = resource.Sent
	}
	if resource.Action == journal.Created {
		r.outputs = resource.Outputs
	}
	for _, change := range resource.Changes {
		switch {
		case change.Before == nil:
			r.filled[change.Path] = describe(resource, change)
		case r.sent.Get(change.Path) != nil: // otherwise the server changed a value of its own
			line := describe(resource, change)
			if !slices.Contains(r.rewrites, line) {
				r.rewrites = append(r.rewrites, line)
			}
		}
	}
}

func nameChange(resource journal.Resource, change journal.Change) string {
	return withoutKeys(resource, change.Path) + "  (" + change.Mutation + ")"
}

// withoutKeys puts a star for each step of a path that is not the name of a field in the resource's API.
func withoutKeys(resource journal.Resource, path string) string {
	api := apiOf(resource)
	var shown string
	for path != "" {
		var step document.Step
		step, path = document.Cut(path)
		switch {
		case step.InList:
			shown = document.Item(shown, step.Index)
		case discovery.IsFieldName(api, step.Key):
			shown = document.Join(shown, step.Key)
		default:
			shown = document.Join(shown, "*")
		}
	}
	return shown
}

// apiOf returns the API of the service that a resource's name starts with, or "".
func apiOf(resource journal.Resource) string {
	for _, service := range services.All() {
		if strings.HasPrefix(resource.Name, service.Name+"/") {
			return service.API
		}
	}
	return ""
}

func describeChange(resource journal.Resource, change journal.Change) string {
	before, after := formatPair(change.Before, change.After)
	what := "sent " + before + ", stored " + after
	if resource.Action == journal.Read {
		what = "stored " + before + ", returned " + after
	}
	return change.Path + ": " + what + "  (" + change.Mutation + ")"
}

// notImplemented returns a line for each method that was called and that gcpsim lacks.
func notImplemented(entries []journal.Entry) []string {
	calls := map[string]int{}
	for _, entry := range entries {
		if entry.NotImplemented {
			calls[cmp.Or(entry.Method, entry.HTTPMethod+" "+withoutQuery(entry.URL))]++
		}
	}
	var lines []string
	for _, method := range slices.Sorted(maps.Keys(calls)) {
		lines = append(lines, method+" ("+Count(calls[method], "call")+")")
	}
	return lines
}
