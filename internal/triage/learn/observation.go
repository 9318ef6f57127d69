package learn

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
)

// An observation is a resource as the log shows it.
type observation struct {
	address
	line   int
	schema *discovery.Schema
	doc    document.Object
}

// observations returns the resources in an answer: itself, an operation's response, or a list's items.
func (c call) observations(apis catalog) (found []observation) {
	if c.response == nil || c.query.Has("fields") {
		return nil
	}
	schema := apis.schema(c.address)
	if schema != nil && c.method.HTTP == http.MethodGet {
		at := c.address
		// Compute also finds a resource by its id, which is how the provider reads a template.
		own, ok := ownAddress(at, c.response)
		if ok && strings.HasSuffix(at.path, "/"+c.response.Text("id")) {
			at = own
		}
		return []observation{{at, c.line, schema, c.response}}
	}
	docs := []document.Object{c.response, c.response.Object("response")}
	if c.method.Verb() == "list" {
		for _, key := range c.response.Keys() {
			docs = append(docs, c.response.Objects(document.Child("", key))...)
		}
	}
	for _, doc := range docs {
		if at, ok := ownAddress(c.address, doc); ok && apis.schema(at) != nil {
			doc = doc.Clone()
			delete(doc, "@type")
			found = append(found, observation{at, c.line, apis.schema(at), doc})
		}
	}
	return found
}

// split returns a resource and then those that it holds, as a cluster holds its node pools.
func (s observation) split(apis catalog) []observation {
	parts := []observation{s}
	parts[0].doc = s.doc.Clone()
	for _, key := range s.doc.Keys() {
		for _, item := range s.doc.Objects(document.Child("", key)) {
			at := s.at(s.path + "/" + key + "/" + url.PathEscape(item.Text("name")))
			schema := apis.schema(at)
			if schema != nil && item.Has("selfLink") {
				parts = append(parts, observation{at, s.line, schema, item})
				delete(parts[0].doc, key)
			}
		}
	}
	return parts
}
