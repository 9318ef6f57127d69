package rules

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
)

// schemas describe one place in a resource: in each version of the API, and under each
// field that a wildcard stands for. What fits any of them is valid.
type schemas []*discovery.Schema

// are reports whether each has one of the types.
func (all schemas) are(types ...discovery.Type) bool {
	return !slices.ContainsFunc(all, func(s *discovery.Schema) bool { return !slices.Contains(types, s.Type) })
}

func (all schemas) areScalar() bool {
	return !slices.ContainsFunc(all, func(s *discovery.Schema) bool { return s.Type == discovery.Message || s.Elem != nil })
}

// ofType returns the messages of a named type that lie within, or with "" all itself.
func (all schemas) ofType(name string) (schemas, error) {
	if name == "" {
		return all, nil
	}
	byName, seen := map[string]schemas{}, map[*discovery.Schema]bool{nil: true}
	for queue := slices.Clone(all); len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if seen[s] {
			continue
		}
		seen[s] = true
		if s.Name != "" && s.Type == discovery.Message {
			byName[s.Name] = append(byName[s.Name], s)
		}
		queue = append(append(queue, s.Elem), fieldsOf(s)...)
	}
	if byName[name] == nil {
		return nil, unknown("the resource holds no type", name, slices.Sorted(maps.Keys(byName)))
	}
	return byName[name], nil
}

func fieldsOf(s *discovery.Schema) (fields schemas) {
	for _, name := range slices.Sorted(maps.Keys(s.Fields)) {
		fields = append(fields, s.Fields[name])
	}
	return fields
}

// maxPattern is far longer than any real path.
const maxPattern = 500

// at returns what a pattern leads to.
func (all schemas) at(pattern string) (schemas, error) {
	if pattern == "" || len(pattern) > maxPattern {
		return nil, fmt.Errorf("a path of 1 to %d characters is needed, such as logConfig.enable", maxPattern)
	}
	for rest := pattern; rest != ""; {
		walked := strings.TrimSuffix(pattern[:len(pattern)-len(rest)], ".")
		var step document.Step
		var err error
		step, rest = document.Cut(rest)
		all, err = all.step(step)
		if err != nil {
			return nil, within(strings.TrimPrefix(walked, "[]"), err)
		}
	}
	return all, nil
}

func (all schemas) step(step document.Step) (next schemas, _ error) {
	var names []string
	for _, s := range all {
		var found schemas
		switch {
		case step.InList != (s.Type == discovery.List), step.InList && !step.Wildcard && step.Index < 0:
		case s.Type != discovery.Message:
			found = schemas{s.Elem}
		case step.Wildcard:
			found = fieldsOf(s)
		default:
			found, names = schemas{s.Fields[step.Key]}, slices.AppendSeq(names, maps.Keys(s.Fields))
		}
		for _, field := range found {
			if field != nil && !slices.Contains(next, field) {
				next = append(next, field)
			}
		}
	}
	switch {
	case next != nil:
		return next, nil
	case all.are(discovery.List):
		return nil, errors.New("this is a list: write [] after it for every item, or [0] for the first")
	case step.InList:
		return nil, errors.New("this is not a list")
	case all.areScalar():
		return nil, errors.New(`this has no fields; a map's key with a dot in it is written as labels["a.b"]`)
	}
	slices.Sort(names)
	return nil, unknown("there is no field", step.Key, names)
}

// typed returns a value whose scalars are text as the API would store it.
func (all schemas) typed(value any) (any, error) {
	switch v := value.(type) {
	case document.Object:
		if all.are(discovery.Message, discovery.Map) {
			return all.typedObject(v)
		}
	case []any:
		if items, err := all.step(document.Step{InList: true, Wildcard: true}); err == nil {
			list := make([]any, len(v))
			for i, item := range v {
				list[i], err = items.typed(item)
				if err != nil {
					return nil, within(document.Item("", i), err)
				}
			}
			return list, nil
		}
	}
	return all.decode(value)
}

func (all schemas) typedObject(object document.Object) (any, error) {
	typed := document.Object{}
	for _, key := range object.Keys() {
		field, err := all.step(document.Step{Key: key})
		if err != nil {
			return nil, err
		}
		if object[key] == nil {
			continue
		}
		typed[key], err = field.typed(object[key])
		if err != nil {
			return nil, within(key, err)
		}
	}
	return typed, nil
}

// decode types a value that the schema does not take apart, as a request's would be.
func (all schemas) decode(value any) (any, error) {
	var enum []string
	for _, s := range all {
		decoder := discovery.Decoder{API: new(discovery.API)}
		decoded, err := decoder.Decode(&discovery.Schema{Type: discovery.Map, Elem: s}, document.Object{"value": value})
		if err == nil && decoded["value"] != nil {
			return decoded["value"], nil
		}
		enum = append(enum, s.Enum...)
	}
	expected := "a value of type " + string(all[0].Type)
	if all.are(discovery.Message, discovery.Map) {
		expected = "keys and values"
	}
	switch text, isText := value.(string); {
	case !isText:
		return nil, fmt.Errorf("expected %s", expected)
	case enum != nil:
		return nil, unknown("the field has no value", text, enum)
	default:
		return nil, fmt.Errorf("expected %s, and found %.80q", expected, text)
	}
}

// within says where in a value or a path an error lies.
func within(path string, err error) error {
	if err == nil || path == "" {
		return err
	}
	return fmt.Errorf("in %.200q: %w", path, err)
}
