package explain

import (
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// An event is what one request did to one resource.
type event struct {
	journal.Resource

	entry *journal.Entry
	old   document.Object // what was stored before
}

func (v event) isWrite() bool { return v.Action == journal.Created || v.Action == journal.Updated }

// isClients reports whether a client asked for the write itself, so that it is no seed and no side effect.
func (v event) isClients() bool {
	return v.isWrite() && !v.Indirect && v.entry.HTTPMethod != journal.Direct && v.entry.Error == ""
}

// index sorts the journal by resource.
func (e *Explainer) index() {
	e.events = map[string][]event{}
	stored := map[string]document.Object{}
	for i := range e.Journal {
		for _, resource := range e.Journal[i].Resources {
			v := event{Resource: resource, entry: &e.Journal[i], old: stored[resource.Name]}
			e.events[resource.Name] = append(e.events[resource.Name], v)
			if resource.Action != journal.Read {
				stored[resource.Name] = resource.Stored
			}
		}
	}
	e.names = slices.Sorted(maps.Keys(e.events))
}

// ownersOf returns the names in the journal of the resource at an address.
func (e *Explainer) ownersOf(address string) []string {
	owners, known := e.owners[address]
	if !known {
		owners = locate(e.names, e.Plan.Resources[address])
		e.owners[address] = owners
	}
	return owners
}

// own returns, oldest first, what the journal has on the resource at an address itself, seeds aside.
// It is nil for one that is only a part of a resource in the API.
func (e *Explainer) own(address string) (history []journal.Resource) {
	for _, name := range e.ownersOf(address) {
		for _, v := range e.events[name] {
			if v.entry.HTTPMethod != journal.Direct && isResource(name, e.Plan.Resources[address]) {
				history = append(history, v.Resource)
			}
		}
	}
	return history
}

// IsGeneric reports whether the resource at an address is, or is a part of, one that the server only stores as it is sent.
func (e *Explainer) IsGeneric(address string) bool {
	return slices.ContainsFunc(e.ownersOf(address), func(name string) bool {
		return slices.ContainsFunc(e.events[name], func(v event) bool { return v.Generic && v.entry.HTTPMethod != journal.Direct })
	})
}

func latestStored(events []event) document.Object {
	for _, v := range slices.Backward(events) {
		if v.isWrite() {
			return v.Stored
		}
	}
	return nil
}

// mutationsOf returns the ids of the mutations that changed a field, with the request in which the first did.
// Those that only moved the item that holds the field count if withMoves is set.
func mutationsOf(events []event, f field, withMoves bool) (ids []string, first *journal.Entry) {
	for _, v := range events {
		for _, change := range v.Changes {
			if !f.isChangedBy(change) || slices.Contains(ids, change.Mutation) || !withMoves && isReordering(change) {
				continue
			}
			ids = append(ids, change.Mutation)
			if first == nil {
				first = v.entry
			}
		}
	}
	return ids, first
}

// isChangedBy reports whether a change bears on the field. A default of false for a field that was left out does not.
func (f field) isChangedBy(change journal.Change) bool {
	if !document.Covers(change.Path, f.path) {
		return document.Covers(f.path, change.Path)
	}
	inner := "value" + strings.TrimPrefix(f.path, change.Path)
	before := document.Object{"value": document.Clone(change.Before)}.Get(inner)
	after := document.Object{"value": document.Clone(change.After)}.Get(inner)
	return !document.Equal(before, after) && (f.schema.Fields != nil || !document.IsZero(before) || !document.IsZero(after))
}

func isReordering(change journal.Change) bool {
	before, after := tfplan.Scalars(change.Before), tfplan.Scalars(change.After)
	return !slices.Equal(before, after) && slices.Equal(slices.Sorted(slices.Values(before)), slices.Sorted(slices.Values(after)))
}
