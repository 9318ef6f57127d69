package mutation

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
)

// A Kind is a family of behaviours.
type Kind string

// The kinds.
const (
	KindDefault      Kind = "default"
	KindInject       Kind = "inject"
	KindCanonicalize Kind = "canonicalize"
	KindResolve      Kind = "resolve"
	KindOmit         Kind = "omit"
	KindRetain       Kind = "retain"
	KindReorder      Kind = "reorder"
	KindWriteOnly    Kind = "write-only"
	KindOverride     Kind = "override"
	KindLag          Kind = "lag"
)

// A Rule is what a mutation does. Its paths may be patterns: see [document.Step].
// Unless its constructor says otherwise, it applies on create and on update.
type Rule struct {
	Kind Kind
	// WhenOff, for a rule that keeps something, says what happens instead. That is
	// a counterfactual for proving a cause, not a claim about Google.
	WhenOff string

	phase Phase
	apply func(Subject) ([]document.Difference, error)
	undo  func(Subject)
	omits func(*discovery.Schema, any) bool // in place of apply
	paths func() []string
}

// Paths returns all that the rule may change, or nothing for a rule on every field.
func (r Rule) Paths() []string {
	if r.paths == nil {
		return nil
	}
	return r.paths()
}

// Where returns a rule that acts only on the subjects for which a condition holds.
// Unlike a [Condition], this one can fail, which refuses the request.
func (r Rule) Where(holds func(Subject) (bool, error)) Rule {
	apply, undo := r.apply, r.undo
	r.apply = func(s Subject) ([]document.Difference, error) {
		if ok, err := holds(s); !ok {
			return nil, err
		}
		return apply(s)
	}
	if undo != nil {
		r.undo = func(s Subject) {
			if ok, _ := holds(s); ok { // a rule that is off refuses nothing
				undo(s)
			}
		}
	}
	return r
}

func fixedPaths(paths ...string) func() []string { return func() []string { return paths } }

// A computed value stands in for a constant one.
type computed func(s Subject, holder document.Object) any

// From makes the value of a [Default], an [Inject] or an [Override] depend on the
// subject's Env and on the object that holds the field. Nil means "leave it".
func From[E any](compute func(env E, holder document.Object) any) any {
	return computed(func(s Subject, holder document.Object) any { return compute(env[E](s), holder) })
}

func (s Subject) valueFor(path string, value any) any {
	if compute, ok := value.(computed); ok {
		value = compute(s, s.holder(path))
	}
	return document.Clone(value)
}

func (s Subject) holder(path string) document.Object {
	parent, _ := document.Split(path)
	return s.Doc.Object(parent)
}

// Default fills a field that is unset, in an object that is there.
func Default(pattern string, value any) Rule {
	return rewrite(KindDefault, pattern, func(s Subject, path string, old any) (any, error) {
		if s.holder(path) == nil || !s.isUnset(path) {
			return old, nil
		}
		return orElse(s.valueFor(path, value), old), nil
	})
}

// Inject adds the entries of an object to a map, or the items of a list to a list,
// unless they are there.
func Inject(pattern string, additions any) Rule {
	return rewrite(KindInject, pattern, func(s Subject, path string, old any) (any, error) {
		switch added := s.valueFor(path, additions).(type) {
		case document.Object:
			added.Merge(s.Doc.Object(path))
			return added, nil
		case []any:
			list := slices.Clone(s.Doc.List(path))
			for _, item := range added {
				if !slices.ContainsFunc(list, func(have any) bool { return document.Equal(have, item) }) {
					list = append(list, item)
				}
			}
			return list, nil
		}
		return old, nil
	})
}

// Canonicalize gives a string another spelling of the same meaning.
func Canonicalize(pattern string, respell func(string) string) Rule {
	return rewriteText(KindCanonicalize, pattern, func(_ Subject, text string) (string, error) {
		return respell(text), nil
	})
}

// Resolve replaces a string with what it stands for, which takes a look-up or an
// allocation. An error refuses the request.
func Resolve[E any](pattern string, resolve func(env E, text string) (string, error)) Rule {
	return rewriteText(KindResolve, pattern, func(s Subject, text string) (string, error) {
		return resolve(env[E](s), text)
	})
}

// Omit drops a value, or with conditions, such as [document.IsZero], one that meets them.
func Omit(pattern string, conditions ...func(value any) bool) Rule {
	return rewrite(KindOmit, pattern, func(_ Subject, _ string, old any) (any, error) {
		if slices.ContainsFunc(conditions, func(holds func(any) bool) bool { return !holds(old) }) {
			return old, nil
		}
		return nil, nil
	})
}

// WriteOnly leaves a stored value out of answers. It applies on render.
func WriteOnly(pattern string) Rule {
	rule := Omit(pattern)
	rule.Kind, rule.phase = KindWriteOnly, Render
	return rule
}

// Reorder sorts a list. Items that compare equal stay in the order sent.
func Reorder(pattern string, compare func(a, b any) int) Rule {
	return rewrite(KindReorder, pattern, func(s Subject, path string, old any) (any, error) {
		if list := s.Doc.List(path); len(list) > 1 {
			return slices.SortedStableFunc(slices.Values(list), compare), nil
		}
		return old, nil
	})
}

// Override stores a value whatever was sent, making the objects on the way to it.
func Override(pattern string, value any) Rule {
	return rewrite(KindOverride, pattern, func(s Subject, path string, old any) (any, error) {
		return orElse(s.valueFor(path, value), old), nil
	})
}

// Custom is for a behaviour that no other rule expresses. The function may change
// doc only at the given paths, and an error from it refuses the request.
func Custom[E any](kind Kind, change func(env E, doc document.Object) error, paths ...string) Rule {
	// What it did is found by comparing the top-level fields in which its paths lie.
	fields := make([]string, len(paths))
	for i, path := range paths {
		first, _ := document.Cut(path)
		fields[i] = first.Key
	}
	slices.Sort(fields)
	fields = slices.Compact(fields)
	return Rule{Kind: kind, paths: fixedPaths(paths...), phase: Write, apply: func(s Subject) (differences []document.Difference, _ error) {
		before := make([]any, 0, 4)
		for _, field := range fields {
			before = append(before, document.Clone(s.Doc[field]))
		}
		if err := change(env[E](s), s.Doc); err != nil {
			return nil, err
		}
		for i, field := range fields {
			differences = document.AppendDiff(differences, document.Child("", field), before[i], document.Normalized(s.Doc[field]))
		}
		return differences, nil
	}}
}

// rewrite is a rule that replaces each value that a pattern stands for; nil deletes.
// The function must not change the old value.
func rewrite(kind Kind, pattern string, replace func(s Subject, path string, old any) (any, error)) Rule {
	return Rule{Kind: kind, paths: fixedPaths(pattern), phase: Write, apply: func(s Subject) ([]document.Difference, error) {
		var differences []document.Difference
		// Backwards, so that deleting an item does not move those still to come.
		for _, path := range slices.Backward(s.Doc.Expand(pattern)) {
			old := s.Doc.Get(path)
			value, err := replace(s, path, old)
			if err != nil {
				return nil, err
			}
			if found := document.Diff(path, old, value); found != nil {
				if kind == KindReorder { // moved items would read as rewritten ones
					found = []document.Difference{{Path: path, Before: old, After: value}}
				}
				s.Doc.Set(path, value)
				slices.Reverse(found)
				differences = append(differences, found...)
			}
		}
		slices.Reverse(differences)
		return differences, nil
	}}
}

func rewriteText(kind Kind, pattern string, replace func(s Subject, text string) (string, error)) Rule {
	return rewrite(kind, pattern, func(s Subject, _ string, old any) (any, error) {
		if text, ok := old.(string); ok && text != "" {
			return replace(s, text)
		}
		return old, nil
	})
}

func orElse(value, fallback any) any {
	if value == nil {
		return fallback
	}
	return value
}
