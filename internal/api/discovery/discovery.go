// Package discovery knows the routes and schemas of Google's APIs. It reads them
// from a compact index of Google's Discovery documents, which "make generate" writes.
package discovery

import (
	"fmt"
	"strings"
	"sync"
)

// An API is one version of one Google API.
type API struct {
	Name     string
	Version  string
	Revision string // the document's date, as YYYYMMDD
	// Proto3 is false for Compute and Storage, which keep zero values and ignore unknown fields.
	Proto3 bool
	// Package is the proto package, such as google.cloud.redis.v1, if it is known.
	Package string
	Methods []*Method // in order of id

	routes node

	mu      sync.RWMutex
	schemas map[string]*Schema
	unread  map[string]string // the index's text for each schema that has not been needed yet
}

// Schema returns a named type, or nil. It is safe for concurrent use.
func (api *API) Schema(name string) *Schema {
	api.mu.RLock()
	schema := api.schemas[name]
	api.mu.RUnlock()
	if schema != nil || name == "" {
		return schema
	}
	api.mu.Lock()
	defer api.mu.Unlock()
	return api.read(name)
}

// read is [API.Schema] with the lock held.
func (api *API) read(name string) *Schema {
	if lines, ok := api.unread[name]; ok {
		delete(api.unread, name)
		r := indexReader{lines}
		_, schema := r.schema(0)
		schema.Name, api.schemas[name] = name, schema
		_ = api.linkSchema(schema) // the generator has checked it
	}
	return api.schemas[name]
}

// A Method is one call of an API.
type Method struct {
	ID       string // such as compute.regionDisks.insert
	HTTP     string // such as POST
	Path     string // below the version, such as projects/{project}/global/networks
	Query    []string
	Request  string // the name of the body's schema
	Response string // the name of the answer's schema
	// Required are the parameters in Query that the description calls so.
	Required []string
	// Enums are the schemas of the parameters in Query that are enums. Only proto3 APIs have them.
	Enums map[string]*Schema
	// Metadata is the name of the schema of the metadata in the method's long-running operation, if that is known.
	Metadata string
	// Result is the name of the message with which that operation ends, if that is known and is not google.protobuf.Empty.
	Result string

	segments []string
}

// Group returns the id without its verb, such as compute.regionDisks.
func (m *Method) Group() string { return m.ID[:max(strings.LastIndexByte(m.ID, '.'), 0)] }

// ShortID returns the id without its first part, which names the API, such as networks.insert.
func (m *Method) ShortID() string { return m.ID[strings.IndexByte(m.ID, '.')+1:] }

// Verb returns the last part of the id, such as insert.
func (m *Method) Verb() string { return m.ID[strings.LastIndexByte(m.ID, '.')+1:] }

// Link makes an API ready for use: it follows references between schemas and builds the routes.
func (api *API) Link() error {
	for name, schema := range api.schemas {
		schema.Name = name
	}
	for _, schema := range api.schemas {
		if err := api.linkSchema(schema); err != nil {
			return err
		}
	}
	for _, method := range api.Methods {
		for _, name := range []string{method.Request, method.Response} {
			if name != "" && api.schemas[name] == nil {
				return fmt.Errorf("%s refers to the unknown schema %s", method.ID, name)
			}
		}
		api.routes.add(method)
	}
	return nil
}

func (api *API) linkSchema(s *Schema) error {
	if s.Ref != "" {
		target := api.read(s.Ref)
		if target == nil {
			return fmt.Errorf("%s %s refers to the unknown schema %s", api.Name, api.Version, s.Ref)
		}
		s.Name, s.Type, s.Fields, s.Elem = s.Ref, target.Type, target.Fields, target.Elem
		return nil
	}
	for _, field := range s.Fields {
		if err := api.linkSchema(field); err != nil {
			return err
		}
	}
	if s.Elem != nil {
		return api.linkSchema(s.Elem)
	}
	return nil
}
