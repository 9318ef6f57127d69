package rules

import (
	"errors"
	"maps"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

// compileShape gives a kind what its file says about where the standard methods would not fit it.
func (c *compiler) compileShape(at place, file File, kind *resource.Kind) {
	code := file.Code
	root, err := c.resource(file.Resource)
	if err != nil {
		return // compile has reported it
	}
	for _, verb := range slices.Sorted(maps.Keys(code.Standard)) {
		at.ok("standard", oneOf(code.Standard[verb], "create", "get", "list", "patch", "update", "delete"))
	}
	if code.Provided != nil {
		at.Key("provided").Require(kind.Catalog == nil, "provided: the kind has a catalog already")
		kind.Catalog = standard.Provided(code.Provided...)
	}
	for _, method := range code.Absent {
		at.ok("absent", oneOf(method, "patch", "put", "post", "delete"))
	}
	kind.Absent, kind.Upsert, kind.Unpublished = code.Absent, code.Upsert, code.Unpublished
	c.compileIdentity(at, root, code.Identity, kind)
	for i, child := range slices.Backward(code.Children) {
		kind.Stored = resource.InOrder(c.compileChild(place{at.Key("children").Item(i)}, root, child), kind.Stored)
	}

	kind.Marks = map[string]discovery.Marks{}
	unmark := func(key string, paths []string, marks discovery.Marks) {
		for _, path := range paths {
			_, err := root.at(path)
			at.ok(key, err)
			for _, schema := range root {
				if !schema.Has(path) {
					continue
				}
				name := schema.Name + "." + path
				if _, isChanged := kind.Marks[name]; !isChanged {
					kind.Marks[name] = schema.At(path).Marks
				}
				kind.Marks[name] &^= marks
			}
		}
	}
	unmark("optional", code.Optional, discovery.Required)
	unmark("writable", code.Writable, discovery.Immutable|discovery.OutputOnly)
}

func (c *compiler) compileIdentity(at place, root schemas, identity Identity, kind *resource.Kind) {
	kind.Identity = resource.Identity{Field: identity.Field, Made: identity.Made}
	if identity.Field != "" {
		_, err := root.at(identity.Field)
		at.ok("identity", err)
	}
	if identity.Made != "" {
		at.ok("identity", oneOf(identity.Made, "number", "uuid", "hex"))
	}
	if identity.From == "" {
		return
	}
	if identity.Made != "" {
		at.ok("identity", errors.New("an id is either made or taken from the request"))
	}
	template, err := c.expressions(root).Template(identity.From)
	at.ok("identity", err)
	kind.NewName = func(call *resource.Call, sent document.Object) (string, error) {
		view := &resource.View{Request: call.Request, Key: call.Target, Collection: call.Collection, Doc: sent, Sent: sent}
		id, err := template(inputOf(subjectOf(view)))
		if err != nil {
			return "", cannotEvaluate("for the resource's id", err)
		}
		return id, standard.CheckID(call.Collection, "id", id)
	}
}
