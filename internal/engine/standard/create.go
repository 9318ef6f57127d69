package standard

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// Insert is the standard insert or create.
func Insert(c *resource.Call) (document.Object, error) {
	sent := sentResource(c.Request)
	name, err := newName(c, sent)
	if err != nil {
		return nil, err
	}
	c.Target.Name = name
	if c.Collection.Kind.Upsert && c.Find(c.Target) != nil {
		return c.Answer(c.Update(c.Target, Replace))
	}
	return c.Answer(c.Create(c.Target, sent, IgnoreOutputs))
}

// CanCreate reports whether the description alone says how to serve a collection's create: its
// body holds the resource, and a client either gives the id or can read it from the name.
func CanCreate(api *discovery.API, of *resource.Collection) bool {
	name := of.Schema.Fields["name"]
	isNamed := name != nil && name.Type == discovery.String
	isInURL := idParameter(of) != "" || len(of.Create.Segments()) == len(of.Template)
	return writeHandler(api, of, of.Create, "create") != nil && (isNamed || isInURL)
}

// IgnoreOutputs is the edit for a Create whose document is a client's.
func IgnoreOutputs(d *resource.Draft) error {
	d.Doc = writable(d, d.Doc)
	return nil
}

// writable returns a copy of a client's document without its output-only fields.
func writable(d *resource.Draft, sent document.Object) document.Object {
	doc, ignored := sent.Clone(), d.Standard.Ignored
	d.Collection.Schema.Walk(doc, func(place discovery.Place) {
		if place.Schema.Is(discovery.OutputOnly) {
			if !document.IsZero(place.Value()) {
				ignored = append(ignored, document.Difference{Path: place.Path(), Before: place.Value()})
			}
			delete(place.Holder, place.Key)
		}
	})
	slices.SortFunc(ignored, func(a, b document.Difference) int { return strings.Compare(a.Path, b.Path) })
	d.Standard.Ignored = ignored
	return doc
}

// wrapperField returns the field of a request's body that holds the resource, or "".
func wrapperField(r *resource.Request) string {
	if r.Collection == nil {
		return ""
	}
	return r.Collection.FieldIn(r.API.Schema(r.Method.Request))
}

// sentResource returns the part of the body that is the resource. Of a body that
// neither is nor holds one, that is the fields which the resource has too.
func sentResource(r *resource.Request) document.Object {
	request, own := r.API.Schema(r.Method.Request), r.Collection.Schema
	sent := r.Body.Object(wrapperField(r))
	switch {
	case sent == nil:
		return document.Object{}
	case !r.Collection.Kind.Generic || request == own || wrapperField(r) != "":
		return sent
	}
	shared := document.Object{}
	for name, value := range sent {
		ours, theirs := own.Fields[name], request.Fields[name]
		if ours != nil && theirs != nil && ours.Type == theirs.Type && ours.Name == theirs.Name {
			shared[name] = value
		}
	}
	return shared
}
