package discovery

import (
	"maps"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
)

// A Type is what kind of JSON value a schema describes. Numbers and strings are
// divided by their format.
type Type string

// The types of the values that hold others, and those with a canonical form.
// Any other type, such as "any", is passed through.
const (
	Message   Type = "message"
	Map       Type = "map"
	List      Type = "list"
	String    Type = "string"
	Bool      Type = "bool"
	Int32     Type = "int32"
	Uint32    Type = "uint32"
	Int64     Type = "int64"
	Uint64    Type = "uint64"
	Float     Type = "float"
	Bytes     Type = "bytes"
	Timestamp Type = "timestamp"
	Duration  Type = "duration"
)

// Marks say how the server treats a field.
type Marks uint8

const (
	// OutputOnly fields are ignored in requests.
	OutputOnly Marks = 1 << iota
	// InputOnly fields are left out of answers.
	InputOnly
	// DropsZero fields are proto3 scalars without presence: zero and unset are one.
	DropsZero
	// KeepsEmpty lists and maps are returned when empty, unless their kind has a rule of its own.
	KeepsEmpty
	// Required fields must be sent to create a resource.
	Required
	// Immutable fields keep the value that they were created with.
	Immutable
)

// A Schema describes a value: a named type, or a field or an item in one.
type Schema struct {
	Name   string // of a named type, such as NodeConfig
	Ref    string
	Type   Type
	Fields map[string]*Schema // of a Message
	Elem   *Schema            // of a Map or a List
	Marks  Marks

	Enum        []string // in proto3, the first is the zero value
	EnumNumbers map[int]string
	Default     string // kept only for "kind"
}

// Is reports whether s has a mark. A nil schema has none.
func (s *Schema) Is(mark Marks) bool { return s != nil && s.Marks&mark != 0 }

// Has reports whether s has a field at path.
func (s *Schema) Has(path string) bool { return s.At(path) != nil }

// At returns the schema of what a path or a pattern leads to, or nil. Where "*"
// stands for a message's fields, the first that has the rest of the path counts.
func (s *Schema) At(path string) *Schema {
	if s == nil || path == "" {
		return s
	}
	step, rest := document.Cut(path)
	switch {
	case step.InList != (s.Type == List):
		return nil
	case s.Type != Message:
		return s.Elem.At(rest)
	case !step.Wildcard:
		return s.Fields[step.Key].At(rest)
	}
	for _, name := range s.fieldNames() {
		if found := s.Fields[name].At(rest); found != nil {
			return found
		}
	}
	return nil
}

func (s *Schema) fieldNames() []string { return slices.Sorted(maps.Keys(s.Fields)) }

// IsZero reports whether value is the zero value of a scalar of this schema.
func (s *Schema) IsZero(value any) bool {
	switch {
	case len(s.Enum) > 0:
		return value == s.Enum[0]
	case s.Type == Int64 || s.Type == Uint64:
		return value == "0"
	}
	return value == false || value == 0.0 || value == ""
}

// IsUnset reports whether the server sees no value in a field of this schema, which may be nil. An
// explicit false counts as a value, because defaults of true belong to the absence of a whole message.
func (s *Schema) IsUnset(value any) bool {
	switch value := value.(type) {
	case nil:
		return true
	case bool, document.Object:
		return false
	case []any:
		return len(value) == 0
	default:
		return value == "" || s.Is(DropsZero) && s.IsZero(value)
	}
}

// IsOutputAt reports whether a path leads to an output-only field, or inside one.
func (s *Schema) IsOutputAt(path string) bool {
	for outer := path; outer != ""; outer, _ = document.Split(outer) {
		if s.At(outer).Is(OutputOnly) {
			return true
		}
	}
	return false
}

// HasZero reports whether s is a scalar, of a type whose zero value proto3 can drop.
func (s *Schema) HasZero() bool {
	return slices.Contains([]Type{String, Bool, Int32, Uint32, Int64, Uint64, Float, Bytes}, s.Type)
}
