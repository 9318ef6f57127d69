package explain

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// A Guess is a field that an attribute may stand for. Only an experiment can tell: change the field, and see which attribute moves.
type Guess struct {
	Kind    string            // as the journal names it
	Root    *discovery.Schema // of that kind
	Pattern string            // the field's path, through every item of the lists on its way
	Stored  document.Object   // the resource, as it is now

	score       float64
	hasSameName bool
}

const (
	// leastLikeness is the score of a field whose name shares half of its words with the attribute's, at a path that is half alike.
	leastLikeness = 1.5
	// deepestField bounds the search in a schema that holds itself.
	deepestField = 8
)

// Guesses returns the fields that an attribute may stand for, the likeliest first. Those whose whole path matches
// come before those that are only named alike, in the resource or in one that the server made along with it.
func (e *Explainer) Guesses(address, attribute string) (guesses []Guess) {
	for _, f := range e.fieldsOf(address, attribute, search{everyItem: true}) {
		kind := e.events[f.resource][0].Kind
		guesses = append(guesses, Guess{Kind: kind, Root: e.schemaOf(f.resource, kind), Pattern: f.path, Stored: f.stored})
	}

	var alike []Guess
	searched := map[string]bool{}
	for _, resource := range e.History(address) {
		if resource.Action != journal.Read && !searched[resource.Kind] {
			searched[resource.Kind] = true
			alike = append(alike, e.namedLike(address, attribute, resource)...)
		}
	}
	slices.SortStableFunc(alike, func(a, b Guess) int { return cmp.Compare(b.score, a.score) })
	hasMatch := guesses != nil
	for _, guess := range alike {
		isNew := !slices.ContainsFunc(guesses, func(g Guess) bool { return g.Kind == guess.Kind && g.Pattern == guess.Pattern })
		if isNew && (guess.hasSameName || !hasMatch) {
			guesses = append(guesses, guess)
		}
	}
	return guesses
}

// namedLike returns the fields of a resource in the journal whose names are like an attribute's.
func (e *Explainer) namedLike(address, attribute string, resource journal.Resource) (found []Guess) {
	steps := slices.DeleteFunc(strings.Split(attribute, "."), tfplan.IsIndex)
	name, path := wordsIn(steps[len(steps)-1]), wordsIn(strings.Join(steps, "_"))
	inState := tfplan.Scalars(valueAt(e.Plan.Resources[address], attribute))
	guess := Guess{Kind: resource.Kind, Root: e.schemaOf(resource.Name, resource.Kind), Stored: latestStored(e.events[resource.Name])}

	var visit func(schema *discovery.Schema, pattern string, outer []string, depth int)
	visit = func(schema *discovery.Schema, pattern string, outer []string, depth int) {
		if schema != nil && schema.Type == discovery.List {
			schema, pattern = schema.Elem, pattern+"[]"
		}
		if schema == nil || depth == deepestField {
			return
		}
		for _, key := range slices.Sorted(maps.Keys(schema.Fields)) {
			own := wordsIn(discovery.SnakeCase(key))
			all := slices.Concat(outer, own)
			guess.Pattern, guess.score = document.Child(pattern, key), 2*likeness(name, own)+likeness(path, all)
			guess.hasSameName = slices.Equal(name, own) && likeness(path, all) >= 0.5
			if guess.score > 0 && tfplan.CountIn(inState, tfplan.Scalars(guess.Stored.All(guess.Pattern))) > 0 {
				guess.score++
			}
			if guess.score >= leastLikeness {
				found = append(found, guess)
			}
			visit(schema.Fields[key], guess.Pattern, all, depth+1)
		}
	}
	visit(guess.Root, "", nil, 0)
	return found
}

func wordsIn(snakeCase string) (words []string) {
	for word := range strings.SplitSeq(snakeCase, "_") {
		words = append(words, Word(word))
	}
	return words
}

// likeness is the share of their words that two names have in common, from 0 to 1. A word is like one that starts with it.
func likeness(a, b []string) float64 {
	const shortestStem = 4 // "allow" is like "allowed", and "ip" is not like "ipv6"
	shared := 0
	for _, word := range a {
		isLike := func(other string) bool {
			isStem := strings.HasPrefix(word, other) || strings.HasPrefix(other, word)
			return word == other || isStem && min(len(word), len(other)) >= shortestStem
		}
		if slices.ContainsFunc(b, isLike) {
			shared++
		}
	}
	return min(1, 2*float64(shared)/float64(len(a)+len(b)))
}
