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
		Conventions: resource.Conventions{Accept: spellNulls("NULL_VALUE"), Present: spellNulls(nil)},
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

// spellNulls returns what gives a document's null values one spelling. They are stored as
// the enum's name, since a JSON null would clear the field, and answered as JSON's null.
func spellNulls(spelling any) func(*resource.Call, document.Object) document.Object {
	return func(_ *resource.Call, doc document.Object) document.Object {
		if doc.Object("fields") == nil {
			return doc
		}
		doc = doc.Clone()
		for _, value := range doc.All("fields.*") {
			spellNull(value, spelling)
		}
		return doc
	}
}

func spellNull(item, spelling any) {
	value, _ := item.(document.Object)
	if _, ok := value["nullValue"]; ok {
		value["nullValue"] = spelling
	}
	for _, inner := range slices.Concat(value.All("mapValue.fields.*"), value.List("arrayValue.values")) {
		spellNull(inner, spelling)
	}
}
