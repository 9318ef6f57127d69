package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/journal"
)

// Summary tells, once each, what the server did to values that a client sent, how
// many it filled in itself, and which calls it does not implement.
// It is empty if there is nothing to tell.
func Summary(entries []journal.Entry) string { return summarize(entries, false) }

// Details is [Summary] with a line, too, for each value that the server filled in.
func Details(entries []journal.Entry) string { return summarize(entries, true) }

func summarize(entries []journal.Entry, listFilled bool) string {
	var p page
	resources := collectChanges(entries)
	filled, filledResources := 0, 0
	for _, name := range slices.Sorted(maps.Keys(resources)) {
		r := resources[name]
		if listFilled {
			r.rewrites = append(r.rewrites, slices.Sorted(maps.Values(r.filled))...)
		} else if len(r.filled) > 0 {
			filled, filledResources = filled+len(r.filled), filledResources+1
		}
		if len(r.rewrites) == 0 {
			continue
		}
		if p.Len() == 0 {
			p.linef("The server changed what was sent:")
		}
		p.linef("  %s", name)
		for _, line := range r.rewrites {
			p.linef("    %s", line)
		}
	}
	if filled > 0 {
		p.linef("The server filled in %s of %s.", Count(filled, "unset field"), Count(filledResources, "resource"))
	}
	if calls := countNotImplemented(entries); len(calls) > 0 {
		p.linef("gcpsim does not implement:")
		for _, method := range slices.Sorted(maps.Keys(calls)) {
			p.linef("  %s (%s)", method, Count(calls[method], "call"))
		}
	}
	return p.String()
}

type resourceChanges struct {
	sent     document.Object // by the latest write
	rewrites []string
	filled   map[string]string // a line for each path
}

func collectChanges(entries []journal.Entry) map[string]*resourceChanges {
	resources := map[string]*resourceChanges{}
	for _, entry := range entries {
		for _, resource := range entry.Resources {
			if resource.Indirect {
				continue
			}
			if resources[resource.Name] == nil {
				resources[resource.Name] = &resourceChanges{filled: map[string]string{}}
			}
			resources[resource.Name].add(resource)
		}
	}
	return resources
}

func (r *resourceChanges) add(resource journal.Resource) {
	if resource.Sent != nil {
		r.sent = resource.Sent
	}
	for _, change := range resource.Changes {
		switch {
		case change.Before == nil:
			r.filled[change.Path] = describeChange(resource.Action, change)
		case r.sent.Get(change.Path) != nil: // otherwise the server changed a value of its own
			if line := describeChange(resource.Action, change); !slices.Contains(r.rewrites, line) {
				r.rewrites = append(r.rewrites, line)
			}
		}
	}
}

func describeChange(action journal.Action, change journal.Change) string {
	before, after := formatPair(change.Before, change.After)
	what := "sent " + before + ", stored " + after
	if action == journal.Read {
		what = "stored " + before + ", returned " + after
	}
	return change.Path + ": " + what + "  (" + change.Mutation + ")"
}

func countNotImplemented(entries []journal.Entry) map[string]int {
	calls := map[string]int{}
	for _, entry := range entries {
		if entry.NotImplemented {
			calls[cmp.Or(entry.Method, entry.HTTPMethod+" "+withoutQuery(entry.URL))]++
		}
	}
	return calls
}
