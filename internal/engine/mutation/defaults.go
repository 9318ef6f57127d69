package mutation

import (
	"slices"
	"strings"
	"sync"

	"github.com/gcpsim/gcpsim/internal/api/document"
)

// Defaults fills many unset fields from one JSON literal, making objects as it goes.
// A key's ending changes how its object is used:
//
//	"logConfig?": {...}   only inside an object that is there
//	"backends[]": {...}   inside each item of a list
//	"management!": {...}  as a whole, and only if the object is absent
func Defaults(literal string) Rule {
	defaults := sync.OnceValue(func() []defaultField { return parseDefaults(document.MustParse(literal)) })
	return Rule{
		Kind: KindDefault, phase: Write,
		paths: func() []string { return pathsOf("", defaults()) },
		apply: func(s Subject) ([]document.Difference, error) { return s.fill(nil, "", defaults()), nil },
	}
}

// DefaultsFrom is [Defaults] for a tree that is worked out for each subject. Paths are all that it may fill.
func DefaultsFrom(tree func(Subject) (document.Object, error), paths ...string) Rule {
	return Rule{Kind: KindDefault, phase: Write, paths: fixedPaths(paths...), apply: func(s Subject) ([]document.Difference, error) {
		defaults, err := tree(s)
		return s.fill(nil, "", parseDefaults(defaults)), err
	}}
}

// CutMark splits a key of a tree of defaults into the field's name and its ending, which may be empty.
func CutMark(key string) (field, mark string) {
	field = strings.TrimRight(key, "?![]")
	return field, key[len(field):]
}

// A defaultField is one key of the literal.
type defaultField struct {
	key, path, mark string
	value           any
	nested          []defaultField // not nil if the value is an object
}

func parseDefaults(literal document.Object) []defaultField {
	fields := make([]defaultField, 0, len(literal))
	for _, marked := range literal.Keys() {
		key, mark := CutMark(marked)
		f := defaultField{key: key, path: document.Child("", key), mark: mark, value: literal[marked]}
		if object, ok := f.value.(document.Object); ok {
			f.nested = parseDefaults(object)
		}
		fields = append(fields, f)
	}
	slices.SortStableFunc(fields, func(a, b defaultField) int { return strings.Compare(a.key, b.key) })
	return fields
}

// fill fills a subject that is at a path of the resource, and appends what it did.
func (s Subject) fill(filled []document.Difference, at string, defaults []defaultField) []document.Difference {
	for _, f := range defaults {
		switch old := s.Doc[f.key]; {
		case f.mark == "[]":
			for i := range s.Doc.List(f.path) {
				item := document.Item(f.path, i)
				filled = s.at(item).fill(filled, document.Join(at, item), f.nested)
			}
		case f.mark == "?" && old == nil:
		case f.nested != nil && f.mark != "!":
			path, earlier := document.Join(at, f.path), len(filled)
			if old == nil {
				s.Doc[f.key] = document.Object{}
			}
			filled = s.at(f.path).fill(filled, path, f.nested)
			if old == nil && len(filled) == earlier {
				filled = append(filled, document.Difference{Path: path, After: document.Object{}})
			}
		case s.isUnset(f.path):
			s.Doc.Set(f.path, f.value)
			filled = document.AppendDiff(filled, document.Join(at, f.path), old, f.value)
		}
	}
	return filled
}

func pathsOf(prefix string, defaults []defaultField) (paths []string) {
	for _, f := range defaults {
		path := document.Join(prefix, f.path)
		if f.mark == "[]" {
			path += f.mark
		}
		if len(f.nested) > 0 {
			paths = append(paths, pathsOf(path, f.nested)...)
		} else {
			paths = append(paths, path)
		}
	}
	return paths
}
