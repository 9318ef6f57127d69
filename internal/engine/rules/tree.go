package rules

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/expression"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
)

// A treeCompiler gives the values in a tree of defaults or outputs their types. A value may be a template.
type treeCompiler struct {
	expressions *expression.Scope
	// hasMarks lets keys have the endings that [mutation.Defaults] describes.
	hasMarks bool

	paths     []string // of the values so far
	templates int      // how many of them are templates
}

// An evaluator works out one value of a tree, for one resource. Nil is no value.
type evaluator = func(expression.Input) (any, error)

// object compiles the object at a path. What it returns works out the tree for one resource.
func (t *treeCompiler) object(path string, of schemas, object document.Object) (func(expression.Input) (document.Object, error), error) {
	fields := map[string]evaluator{}
	for _, key := range object.Keys() {
		name, mark := key, ""
		if t.hasMarks {
			name, mark = mutation.CutMark(key)
		}
		field, err := of.step(document.Step{Key: name})
		if err != nil {
			return nil, within(path, err)
		}
		fields[key], err = t.field(document.Child(path, name), mark, field, object[key])
		if err != nil {
			return nil, err
		}
	}
	return func(in expression.Input) (document.Object, error) {
		tree := document.Object{}
		for key, field := range fields {
			value, err := field(in)
			if err != nil {
				return nil, err
			}
			if value != nil {
				tree[key] = value
			}
		}
		return tree, nil
	}, nil
}

// field compiles the value of one key, whose ending is mark.
func (t *treeCompiler) field(path, mark string, of schemas, value any) (evaluator, error) {
	object, isObject := value.(document.Object)
	switch {
	case value == nil:
		return nil, within(path, errors.New("a value is needed"))
	case !slices.Contains([]string{"", "?", "!", "[]"}, mark) || mark != "" && !isObject:
		return nil, within(path, errors.New(`a key may end in one of "?", "!" and "[]", and only if its value is an object`))
	case mark == "[]":
		items, err := of.step(document.Step{InList: true, Wildcard: true})
		if err != nil {
			return nil, within(path, err)
		}
		path, of = path+mark, items
	}
	if !isObject || len(object) == 0 || !of.are(discovery.Message, discovery.Map) {
		return t.value(path, of, value)
	}
	marks := t.hasMarks
	t.hasMarks = marks && mark != "!" // an object that is set as a whole is plain data
	inner, err := t.object(path, of, object)
	t.hasMarks = marks
	return func(in expression.Input) (any, error) { return inner(in) }, err
}

// value compiles a constant or a template. A template that comes out empty gives no value.
func (t *treeCompiler) value(path string, of schemas, value any) (evaluator, error) {
	t.paths = append(t.paths, path)
	items, isList := value.([]any)
	if isList && expression.IsTemplate(fmt.Sprint(items)) {
		t.templates++
		return t.list(path, of, items)
	}
	text, _ := value.(string)
	if !expression.IsTemplate(text) {
		constant, err := of.typed(value)
		return func(expression.Input) (any, error) { return document.Clone(constant), nil }, within(path, err)
	}
	t.templates++
	if of.are(discovery.Message, discovery.Map, discovery.List) {
		return t.whole(path, of, text)
	}
	template, err := t.expressions.Template(text)
	return func(in expression.Input) (any, error) {
		text, err := template(in)
		if err != nil || text == "" {
			return nil, err
		}
		typed, err := of.typed(text)
		return typed, within(path, err)
	}, within(path, err)
}

// list compiles a list that holds templates. An item that comes out empty is left out, and so is a list of none.
func (t *treeCompiler) list(path string, of schemas, items []any) (evaluator, error) {
	itemSchemas, err := of.step(document.Step{InList: true, Wildcard: true})
	if err != nil {
		return nil, within(path, err)
	}
	inner := treeCompiler{expressions: t.expressions} // the list is set as a whole, so its items have no paths or marks
	evaluators := make([]evaluator, len(items))
	for i, item := range items {
		evaluators[i], err = inner.field(document.Item(path, i), "", itemSchemas, item)
		if err != nil {
			return nil, err
		}
	}
	return func(in expression.Input) (any, error) {
		var list []any
		for _, evaluate := range evaluators {
			item, err := evaluate(in)
			if err != nil {
				return nil, err
			}
			if item != nil && !document.IsEmpty(item) {
				list = append(list, item)
			}
		}
		if list == nil {
			return nil, nil
		}
		return list, nil
	}, nil
}

// requestField matches a template that is nothing but a field of the request. That field may be missing.
var requestField = regexp.MustCompile(`^\$\{request\.([\w.]+)\}$`)

// whole compiles a template whose value is an object or a list.
func (t *treeCompiler) whole(path string, of schemas, template string) (evaluator, error) {
	evaluate, err := t.expressions.Tree(template)
	field := requestField.FindStringSubmatch(template)
	if field != nil {
		evaluate = func(in expression.Input) (any, error) { return document.Clone(in.Request.Get(field[1])), nil }
	}
	return func(in expression.Input) (any, error) {
		value, err := evaluate(in)
		if err != nil || value == nil {
			return nil, err
		}
		typed, err := of.typed(value)
		return typed, within(path, err)
	}, within(path, err)
}
