package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/expression"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/text/yamlfile"
)

// This file compiles the keys that mutations and refusals have in common.

// An id has nothing that a glob would read as more than itself.
var isID = naming.Rule(1, 200, `\w[\w.-]*`)

func (c *compiler) claim(id, owner string) error {
	switch {
	case id == "":
		return errors.New("a rule needs one, such as mine.bucket.location-upper-case")
	case !isID(id):
		return fmt.Errorf("%.80q must be at most 200 letters, digits, dots, hyphens and underscores", id)
	case c.owners[id] != "":
		return fmt.Errorf("%q is already that of %s", id, c.owners[id])
	}
	c.owners[id] = owner
	return nil
}

// locate claims a behaviour's id. It returns the schemas of its resource, and those of the
// messages that it applies to, or false after a mistake in either.
func (c *compiler) locate(at place, h Header) (root, scope schemas, ok bool) {
	at.ok("id", c.claim(h.ID, "the rule at "+at.String()))
	root, err := c.resource(h.Resource)
	if !at.ok("resource", err) {
		return nil, nil, false
	}
	scope, err = root.ofType(h.Type)
	return root, scope, at.ok("type", err)
}

// check returns the evidence, and notes any mistake in it or in the dates.
func (p Provenance) check(at place) evidence.Evidence {
	for _, date := range [][2]string{{"since", p.Since}, {"until", p.Until}} {
		if _, err := time.Parse(time.DateOnly, date[1]); err != nil && date[1] != "" {
			at.ok(date[0], fmt.Errorf("%.80q is not a date written as YYYY-MM-DD", date[1]))
		}
	}
	if p.Until != "" && p.Until <= p.Since {
		at.ok("until", errors.New("it must be later than since"))
	}
	level := cmp.Or(p.Evidence, evidence.LevelInferred)
	at.ok("evidence", oneOf(level, evidence.Levels...))
	return evidence.Evidence{Level: level, Sources: p.Sources}
}

// phases returns the set of phases that a list names.
func phases[Set ~uint8](at place, names []string, known map[string]Set) Set {
	var set Set
	for _, name := range names {
		at.ok("phase", oneOf(name, slices.Sorted(maps.Keys(known))...))
		set |= known[name]
	}
	return set
}

// A condition picks the subjects that a rule applies to. It fails if its expression cannot be evaluated.
type condition func(mutation.Subject) (bool, error)

// condition returns the condition that "when" and "if" make together.
func (c *compiler) condition(at place, id string, scope schemas, when map[string]yamlfile.Value, text string) condition {
	matches := mutation.And(valueConditions(at, scope, when)...)
	if text == "" {
		return func(s mutation.Subject) (bool, error) { return matches(s), nil }
	}
	holds, err := c.expressions(scope).Condition(text)
	at.ok("if", err)
	return func(s mutation.Subject) (bool, error) {
		if !matches(s) {
			return false, nil
		}
		held, err := holds(inputOf(s))
		return held, cannotEvaluate(id, err)
	}
}

// valueConditions returns one for each entry of "when". A pattern's holds if any of its places has the value.
func valueConditions(at place, scope schemas, when map[string]yamlfile.Value) (conditions []mutation.Condition) {
	for _, pattern := range slices.Sorted(maps.Keys(when)) {
		field, err := scope.at(pattern)
		if !at.ok("when", err) {
			continue
		}
		if when[pattern].Tree == nil {
			conditions = append(conditions, mutation.Not(anywhere(pattern, mutation.Has)))
			continue
		}
		want, err := field.typed(when[pattern].Tree)
		if !at.ok("when", within(pattern, err)) {
			continue
		}
		values := []any{want}
		if field[0].Is(discovery.DropsZero) && field[0].IsZero(want) {
			values = append(values, nil)
		}
		conditions = append(conditions, anywhere(pattern, func(path string) mutation.Condition { return mutation.Is(path, values...) }))
	}
	return conditions
}

func anywhere(pattern string, at func(path string) mutation.Condition) mutation.Condition {
	return func(s mutation.Subject) bool {
		return slices.ContainsFunc(s.Doc.Expand(pattern), func(path string) bool { return at(path)(s) })
	}
}

// subjectOf returns a view as rules see it.
func subjectOf(v *resource.View) mutation.Subject {
	return mutation.Subject{Doc: v.Doc, Old: v.Old, Sent: v.Sent, Schema: v.Collection.Schema, Env: &resource.Draft{View: *v}}
}

// inputOf returns what an expression sees of a subject.
func inputOf(s mutation.Subject) expression.Input {
	in := expression.Input{Self: s.Doc, OldSelf: s.Old, Sent: s.Sent}
	d, ok := s.Env.(*resource.Draft)
	if !ok {
		return in
	}
	if d.Request != nil {
		in.Request, in.Query = d.Body, d.Query
	}
	in.ID = d.Key.Name
	if d.Key.Kind() == resource.PolicyCollection {
		in.ID = d.Key.Parent().Name
	}
	in.Location = cmp.Or(d.Key.Within("locations"), d.Key.Within("zones"), d.Key.Within("regions"))
	in.Project = cmp.Or(d.Key.Within("projects"), d.Project.ID)
	if in.Project != "" {
		in.ProjectNumber = resource.NewProject(in.Project).Number
	}
	return in
}

// cannotEvaluate refuses a request on which a rule's expression fails, since any answer would be a guess.
func cannotEvaluate(rule string, err error) error {
	if err == nil {
		return nil
	}
	return apierror.FailedPrecondition("gcpsim cannot evaluate the rule %s: %.500s. Test a map's key with 'key' in self.map before using it.",
		rule, err.Error())
}
