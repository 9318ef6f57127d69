// Package firestore declares the part of Cloud Firestore that the standard methods do not cover.
package firestore

import (
	"path"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// Service returns the declaration of the API.
func Service() *resource.Service {
	return &resource.Service{
		Functions:   map[string]any{"activateTTL": resource.Hook(activateTTL), "createDocument": resource.Handler(createDocument)},
		Conventions: resource.Conventions{Present: withNulls},
	}
}

// activateTTL gives a field's TTL configuration its state. The provider takes one that is empty for none.
func activateTTL(d *resource.Draft) error {
	if d.Doc.Has("ttlConfig") {
		d.Doc.Set("ttlConfig.state", "ACTIVE")
	}
	return nil
}

// createDocument adds a document to a collection at any depth. It is stored in the topmost collection, under the rest of its path.
func createDocument(c *resource.Call) (document.Object, error) {
	id := c.Query.Get("documentId")
	if id == "" {
		id = c.Random().Hex(20)
	}
	if strings.Contains(id, "/") || id == "." || id == ".." {
		return nil, apierror.BadRequest("The document id %.200q is not valid.", id)
	}
	database, parent, collection := c.Params[1], c.Params[2], c.Params[3]
	if parent != "" && strings.Count(parent, "/")%2 == 0 {
		return nil, apierror.BadRequest("The parent %.200q is a collection, not a document.", parent)
	}
	top, rest, _ := strings.Cut(path.Join(parent, collection, id), "/")
	key := c.Collection.Key([]string{c.Project.ID, database, top, rest})
	return c.Answer(c.Create(key, c.Body.WithoutNulls()))
}

// withNulls puts back a document's nulls. They are not stored, so each has become a value of no type.
func withNulls(_ *resource.Call, answer document.Object) document.Object {
	if answer.Object("fields") == nil {
		return answer
	}
	answer = answer.Clone()
	for _, value := range answer.All("fields.*") {
		restoreNull(value)
	}
	return answer
}

func restoreNull(item any) {
	value, ok := item.(document.Object)
	if ok && len(value) == 0 {
		value["nullValue"] = nil
	}
	for _, inner := range slices.Concat(value.All("mapValue.fields.*"), value.List("arrayValue.values")) {
		restoreNull(inner)
	}
}
