package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/text/yamlfile"
)

// A placedRule is a mutation with its place in a file, and its values as they were typed there.
type placedRule struct {
	Rule
	raw rawValues
	place
}

var mutationPhases = map[string]mutation.Phase{"create": mutation.Create, "update": mutation.Update, "read": mutation.Render}

func (r placedRule) phases() (set mutation.Phase) {
	for _, name := range r.Phase {
		set |= mutationPhases[name]
	}
	return set
}

// compileMutation returns a mutation that is of no use after a mistake.
func (c *compiler) compileMutation(r placedRule) mutation.Mutation {
	root, scope, located := c.locate(r.place, r.Header)
	m := r.header()
	if r.reordersPolicy() {
		m.Phase = mutation.Render
	}
	r.ok("phase", checkPolicyPhases(r.Resource, r.Phase))
	keysFit := r.checkKeys()
	if !located {
		return m
	}
	fieldKey := "field"
	if r.Defaults != nil {
		fieldKey, m.Rule = "defaults", c.defaults(r, scope)
	} else {
		field, err := scope.at(r.Field)
		if !r.ok("field", err) || !keysFit {
			return m
		}
		m.Rule = c.rule(r, field)
	}

	paths := m.Rule.Paths()
	if m.Phases()&mutation.Render != 0 {
		// Nothing follows that would leave out a field of another version.
		m.When = func(s mutation.Subject) bool {
			return !slices.ContainsFunc(paths, func(path string) bool { return !s.Schema.Has(path) })
		}
	}
	atRoot := r.Type == "" || slices.ContainsFunc(root, func(s *discovery.Schema) bool { return s.Name == r.Type })
	if m.Phases()&mutation.Write != 0 && atRoot {
		for _, path := range paths {
			r.ok(fieldKey, checkIdentity(path))
		}
	}
	m.Rule = m.Rule.Where(c.condition(r.place, r.ID, scope, r.raw.When, r.If))
	return m
}

// header returns the mutation without its rule.
func (r placedRule) header() mutation.Mutation {
	return mutation.Mutation{
		ID: r.ID, Summary: cmp.Or(r.Summary, r.describe()), Evidence: r.check(r.place), Since: r.Since, Until: r.Until,
		Type: r.Type, Phase: phases(r.place, r.Phase, mutationPhases), Late: true,
	}
}

// describe stands in for a summary.
func (r placedRule) describe() string {
	if r.Defaults != nil {
		return fmt.Sprintf("Defaults for %s of %s.", strings.Join(slices.Sorted(maps.Keys(r.Defaults)), ", "), r.Resource)
	}
	return fmt.Sprintf("A rule of the kind %s on %s of %s.", r.Kind, document.Join(r.Type, r.Field), r.Resource)
}

// rule returns what a rule of one kind does to a field.
func (c *compiler) rule(r placedRule, field schemas) mutation.Rule {
	if r.Func == "" {
		return r.rule(field)
	}
	if r.Type != "" {
		r.ok("func", errors.New("a Go function works on the whole resource, so it cannot go with a type"))
	}
	hook := function[resource.Hook](c, r.place, "func", r.Func)
	return mutation.Custom(r.Kind, func(d *resource.Draft, _ document.Object) error { return hook(d) }, r.Field)
}

// defaults returns the rule that fills in a tree of defaults.
func (c *compiler) defaults(r placedRule, scope schemas) mutation.Rule {
	t := treeCompiler{expressions: c.expressions(scope), hasMarks: true}
	fill, err := t.object("", scope, yamlfile.Object(r.raw.Defaults))
	r.ok("defaults", err)
	return mutation.DefaultsFrom(func(s mutation.Subject) (document.Object, error) {
		tree, err := fill(inputOf(s))
		return tree, cannotEvaluate(r.ID, err)
	}, t.paths...)
}

// identifying are the fields by which the server and its clients find a resource again.
var identifying = []string{"name", "id", "selfLink", "kind", "zone", "region", "bucket", "generation", "projectId"}

func checkIdentity(pattern string) error {
	first, rest := document.Cut(pattern)
	if rest == "" && (first.Wildcard || slices.Contains(identifying, first.Key)) {
		return fmt.Errorf(`%q would change what identifies the resource, which a rule may do only in answers: add "phase: [read]"`, pattern)
	}
	return nil
}
