package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/binding"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

// A Doubt is a [resource.Doubt] with the kind that declares it.
type Doubt struct {
	Kind  string `json:"kind"`
	Field string `json:"field"`
	Why   string `json:"why"`
}

// Doubts returns every doubt, in order of kind and field. It loads every service.
func (e *Engine) Doubts() []Doubt {
	doubts := []Doubt{}
	for name, layers := range e.declaredKinds() {
		for _, layer := range layers {
			for _, doubt := range layer.Doubts {
				doubts = append(doubts, Doubt{name, doubt.Field, doubt.Why})
			}
		}
	}
	slices.SortFunc(doubts, func(a, b Doubt) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Field, b.Field), cmp.Compare(a.Why, b.Why))
	})
	return slices.Compact(doubts)
}

// Fields returns, by id, the paths that a mutation may change or that a refusal lists. It loads every service.
// Those of a mutation that applies to a type start with the type's name.
func (e *Engine) Fields() map[string][]string {
	fields := map[string][]string{}
	note := func(id, typeName string, paths []string) {
		for _, path := range paths {
			fields[id] = append(fields[id], document.Join(typeName, path))
		}
	}
	for _, kind := range slices.Concat(slices.Collect(maps.Values(e.declaredKinds()))...) {
		for _, m := range kind.Mutations {
			note(m.ID, m.Type, m.Rule.Paths())
		}
		for _, refusal := range kind.Refusals {
			note(refusal.ID, "", slices.Concat(refusal.Immutable, refusal.Updatable))
		}
	}
	for id, paths := range fields {
		slices.Sort(paths)
		fields[id] = slices.Compact(paths)
	}
	return fields
}

// declaredKinds returns the declarations of the services and of the rules files, by the names of their kinds.
// In the name of one that many kinds share, "*" stands for any.
func (e *Engine) declaredKinds() map[string][]*resource.Kind {
	kinds := map[string][]*resource.Kind{resource.PolicyKind("*"): {standard.PolicyRules()}}
	for _, service := range e.services {
		declared := service.Declaration()
		kinds[service.Name+".*"] = []*resource.Kind{binding.Shared(declared)}
		for _, kind := range declared.Kinds {
			name := service.Name + "." + kind.Collection
			kinds[name] = append(kinds[name], kind)
		}
	}
	for name, added := range e.rules {
		kinds[name] = append(kinds[name], added...)
	}
	return kinds
}
