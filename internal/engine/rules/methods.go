package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/expression"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/text/yamlfile"
)

// compileMethods gives a kind the custom methods that its file declares as data.
func (c *compiler) compileMethods(at place, file File, kind *resource.Kind, service *resource.Service) {
	add := func(key, verb string, handler resource.Handler, err error) {
		where := at.Key(key).Key(verb)
		where.Require(err == nil, "%s: %v", key, err)
		where.Require(kind.Methods[verb] == nil, "%s: the method %s is declared twice", key, verb)
		kind.Methods[verb] = handler
	}
	for _, verb := range slices.Sorted(maps.Keys(file.Code.Setters)) {
		handler, err := c.setter(file.Resource, verb, file.Code.Setters[verb])
		add("setters", verb, handler, err)
	}
	for _, verb := range slices.Sorted(maps.Keys(file.Code.Actions)) {
		edit, err := c.assignment(file.Resource, verb, yamlfile.Object(file.Code.Actions[verb]))
		if !strings.Contains(verb, ".") {
			add("actions", verb, resource.Edit(edit), err)
			continue
		}
		at.ok("actions", err)
		at.ok("actions", c.adopt(service, file.Resource, verb, edit))
	}
	for _, verb := range slices.Sorted(maps.Keys(file.Code.Getters)) {
		handler, err := c.getter(file.Resource, verb, yamlfile.Object(file.Code.Getters[verb]))
		add("getters", verb, handler, err)
	}
	for _, field := range slices.Sorted(maps.Keys(file.Code.Lists)) {
		list := file.Code.Lists[field]
		for _, verb := range list.verbs() {
			handler, err := c.listEditor(file.Resource, verb, field, list)
			add("lists", verb, handler, err)
		}
	}
	for _, verb := range slices.Sorted(maps.Keys(file.Code.Finders)) {
		handler, err := c.finder(file.Resource, verb, file.Code.Finders[verb])
		add("finders", verb, handler, err)
	}
	for _, verb := range slices.Sorted(maps.Keys(file.Code.Replacers)) {
		handler, err := c.replacer(file.Resource, verb, file.Code.Replacers[verb])
		add("replacers", verb, handler, err)
	}
	for _, verb := range slices.Sorted(maps.Keys(file.Code.Cascades)) {
		where, below := at.Key("cascades").Key(verb), file.Code.Cascades[verb]
		where.Require(kind.Methods[verb] != nil, "cascades: the method %s is not declared", verb)
		for _, collection := range slices.Sorted(maps.Keys(below)) {
			edit, err := c.assignment(c.declaring+"."+collection, verb, yamlfile.Object(below[collection]))
			where.Require(err == nil, "cascades: %v", err)
			kind.Methods[verb] = cascade(kind.Methods[verb], collection, edit)
		}
	}
}

// setter returns a handler that copies some fields from the request's body to the resource.
func (c *compiler) setter(kind, verb string, fields []string) (resource.Handler, error) {
	root, requests, err := c.takes(kind, verb)
	if err != nil {
		return nil, err
	}
	for _, field := range fields {
		for _, holder := range []schemas{root, requests} {
			if _, err := holder.at(field); err != nil {
				return nil, fmt.Errorf("in %s: %w", holder[0].Name, err)
			}
		}
	}
	return resource.Edit(resource.FromBody(fields...)), nil
}

// assignment returns an edit that sets the fields of a tree in a resource, and clears those that are null.
func (c *compiler) assignment(kind, verb string, fields document.Object) (resource.Hook, error) {
	root, err := c.resource(kind)
	if err != nil {
		return nil, err
	}
	tree := treeCompiler{expressions: c.expressions(root)}
	for _, name := range fields.Keys() {
		if _, err := root.at(name); err != nil {
			return nil, err
		}
		if fields[name] == nil {
			tree.paths = append(tree.paths, name)
			delete(fields, name)
		}
	}
	evaluate, err := tree.object("", root, fields)
	return func(d *resource.Draft) error {
		values, err := evaluate(inputOf(subjectOf(&d.View)))
		d.Doc.Mask(values, tree.paths)
		return cannotEvaluate("for the method "+verb, err)
	}, err
}

// adopt serves a method that edits one of a kind's resources, and that the description lists elsewhere.
// The method's id is given without the API's name, and its path must have the same parameters as the resource's.
func (c *compiler) adopt(service *resource.Service, kind, id string, edit resource.Hook) error {
	versions, err := c.versions(c.services[c.declaring])
	if err != nil {
		return err
	}
	v := versions[0]
	isOwn := func(m *discovery.Method) bool { return v.Collection(m) != nil && v.Collection(m).Name == kind }
	own := slices.IndexFunc(v.API.Methods, isOwn)
	if own < 0 || !slices.ContainsFunc(v.API.Methods, func(m *discovery.Method) bool { return m.ShortID() == id }) {
		return fmt.Errorf("there is no method %.200q for %s", id, kind)
	}
	of := v.Collection(v.API.Methods[own])
	methods := map[string]resource.Handler{id: func(call *resource.Call) (document.Object, error) {
		_, err := call.Update(of.Key(call.Params), edit)
		return nil, err
	}}
	maps.Copy(methods, service.Methods)
	service.Methods = methods
	return nil
}

// cascade returns a handler that runs another, and then edits each resource of a collection below the target.
func cascade(handler resource.Handler, collection string, edit resource.Hook) resource.Handler {
	return func(call *resource.Call) (document.Object, error) {
		answer, err := handler(call)
		if err != nil {
			return nil, err
		}
		for _, child := range slices.Collect(call.Records(call.Target.Child(collection, ""))) {
			if _, err := call.Update(child.Key, edit); err != nil {
				return nil, err
			}
		}
		return answer, nil
	}
}

// getter returns a handler that answers with a tree, whose templates see the stored resource.
func (c *compiler) getter(kind, verb string, answer document.Object) (resource.Handler, error) {
	root, responses, err := c.answers(kind, verb)
	if err != nil {
		return nil, err
	}
	tree := treeCompiler{expressions: c.expressions(root)}
	evaluate, err := tree.object("", responses, answer)
	return func(call *resource.Call) (document.Object, error) {
		record, err := addressed(call)
		if err != nil {
			return nil, err
		}
		answer, err := evaluate(storedInput(call, record))
		return answer, cannotEvaluate("for the method "+verb, err)
	}, err
}

// addressed returns the resource that a call names, or an empty one if its path has no parameter.
func addressed(call *resource.Call) (*store.Record, error) {
	if len(call.Params) == 0 {
		return &store.Record{Key: call.Target}, nil
	}
	return call.Get(call.Target)
}

// storedInput returns what a method's expressions see of a stored resource.
func storedInput(call *resource.Call, record *store.Record) expression.Input {
	return inputOf(subjectOf(&resource.View{Request: call.Request, Key: record.Key, Collection: call.Collection, Doc: record.Doc}))
}

// takes returns the schemas of a kind, and those of the body of one of its methods.
func (c *compiler) takes(kind, verb string) (root, requests schemas, err error) {
	root, requests, err = c.method(kind, verb, func(m *discovery.Method) string { return m.Request })
	if err == nil && len(requests) == 0 {
		err = fmt.Errorf("%s has no method %.80q that takes a body", kind, verb)
	}
	return root, requests, err
}

// answers returns the schemas of a kind, and those of the answer of one of its methods.
func (c *compiler) answers(kind, verb string) (root, responses schemas, err error) {
	root, responses, err = c.method(kind, verb, func(m *discovery.Method) string { return m.Response })
	if err == nil && len(responses) == 0 {
		err = fmt.Errorf("%s has no method %.80q that answers", kind, verb)
	}
	return root, responses, err
}

// method returns the schemas of a kind of the service that is being declared. It also returns, from each
// version in which the kind has the verb, the schema that pick names.
func (c *compiler) method(kind, verb string, pick func(*discovery.Method) string) (root, picked schemas, err error) {
	root, err = c.resource(kind)
	if err != nil {
		return nil, nil, err
	}
	versions, err := c.versions(c.services[c.declaring])
	for _, v := range versions {
		for _, m := range v.API.Methods {
			if m.Verb() == verb && v.Collection(m) != nil && v.Collection(m).Name == kind && pick(m) != "" {
				picked = append(picked, v.API.Schema(pick(m)))
			}
		}
	}
	return root, picked, err
}
