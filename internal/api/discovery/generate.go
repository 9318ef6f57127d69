package discovery

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// This file has what the generator needs to edit an API and to write its file of the index.

// Define adds a named type to an API that is not yet linked.
func (api *API) Define(name string, schema *Schema) {
	if api.schemas == nil {
		api.schemas = map[string]*Schema{}
	}
	api.schemas[name] = schema
}

// SchemaNames returns, in order, the names of the types of an API that is not yet linked.
func (api *API) SchemaNames() []string { return slices.Sorted(maps.Keys(api.schemas)) }

// Prune removes the types that no method leads to. OperationMetadata stays, for the methods whose own metadata is not known.
func (api *API) Prune() {
	reached := map[string]*Schema{}
	var visit func(s *Schema)
	visit = func(s *Schema) {
		if s.Ref != "" {
			target := api.Schema(s.Ref)
			if target != nil && reached[s.Ref] == nil {
				reached[s.Ref] = target
				visit(target)
			}
			return
		}
		for _, field := range s.Fields {
			visit(field)
		}
		if s.Elem != nil {
			visit(s.Elem)
		}
	}
	visit(&Schema{Ref: "OperationMetadata"})
	for _, method := range api.Methods {
		for _, name := range []string{method.Request, method.Response, method.Metadata} {
			visit(&Schema{Ref: name})
		}
	}
	api.schemas = reached
}

// Index returns an API's file in the index. It records the module of the descriptors, so that a change of that makes it stale.
func (api *API) Index(protos string) []byte {
	var w indexWriter
	var syntax string
	if api.Proto3 {
		syntax = "proto3"
	}
	w.line(api.Name, api.Version, api.Revision, syntax, api.Package, protos)
	for _, m := range api.Methods {
		w.line(m.ID, m.HTTP, m.Path, m.Request, m.Response, strings.Join(m.Query, " "), strings.Join(m.Required, " "), m.Metadata, m.Result)
		w.schemas(" ", m.Enums)
	}
	w.line()
	w.schemas("", api.schemas)
	return w
}

type indexWriter []byte

func (w *indexWriter) line(columns ...string) {
	*w = append(append(*w, strings.TrimRight(strings.Join(columns, "\t"), "\t")...), '\n')
}

func (w *indexWriter) schemas(indent string, schemas map[string]*Schema) {
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		s := schemas[name]
		kind := string(s.Type)
		if s.Ref != "" {
			kind = "$" + s.Ref
		}
		var marks []rune
		for i, letter := range markLetters {
			if s.Is(1 << i) {
				marks = append(marks, letter)
			}
		}
		w.line(indent+name, kind, string(marks), strings.Join(s.Enum, " "), numbersOf(s), s.Default)
		if s.Ref != "" {
			continue
		}
		w.schemas(indent+" ", s.Fields)
		if s.Elem != nil {
			w.schemas(indent+" ", map[string]*Schema{elementName: s.Elem})
		}
	}
}

func numbersOf(s *Schema) string {
	if len(s.EnumNumbers) == 0 {
		return ""
	}
	numbers := slices.Repeat([]string{"?"}, len(s.Enum))
	for number, value := range s.EnumNumbers {
		if i := slices.Index(s.Enum, value); i >= 0 {
			numbers[i] = strconv.Itoa(number)
		}
	}
	return strings.Join(numbers, " ")
}
