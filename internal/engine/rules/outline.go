package rules

import (
	"io/fs"

	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// Behaviours returns the mutations and refusals in a built-in service's files, as [Declare] would.
// It compiles none of them, so it needs no description of the API.
func Behaviours(service string, folder fs.FS, files []string) ([]behaviour.Behaviour, error) {
	var all resource.Kind
	for _, name := range files {
		source, err := readOwn(folder, name)
		if err != nil {
			return nil, err
		}
		at, own := place{source.at}, service+"."+collectionOf(name)
		for _, rule := range source.file.Mutations {
			rule.Resource = own
			all.Mutations = append(all.Mutations, placedRule{Rule: rule, place: at}.outline())
		}
		for _, refusal := range source.file.Refusals {
			refusal.Resource = own
			all.Refusals = append(all.Refusals, refusal.outline(at))
		}
	}
	return all.Behaviours(), nil
}

// outline returns the mutation with all that describes it, and perhaps nothing to run.
func (r placedRule) outline() mutation.Mutation {
	m := r.header()
	switch {
	case r.Defaults != nil:
		m.Rule.Kind = mutation.KindDefault
	case r.Kind == mutation.KindRetain && r.Func == "":
		m.Rule = r.rule(nil) // which says what happens when it is off
	default:
		m.Rule.Kind = r.Kind
	}
	return m
}
