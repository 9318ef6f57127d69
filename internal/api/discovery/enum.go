package discovery

import (
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
)

// Google's generated REST clients send enums as numbers, and ask for them so. Only proto descriptors have the numbers:
// the order of the names in a Discovery document does not give them.

// NameEnums returns a method's query parameters with the name of each enum that was sent as a number.
func (m *Method) NameEnums(query url.Values) (url.Values, error) {
	if len(m.Enums) == 0 {
		return query, nil
	}
	named := maps.Clone(query)
	for key, values := range query {
		schema := m.Enums[key]
		if schema == nil {
			schema = m.Enums[CamelCase(key)]
		}
		if schema == nil {
			continue
		}
		named[key] = slices.Clone(values)
		for i, value := range values {
			number, err := strconv.Atoi(value)
			if err != nil {
				continue
			}
			name, ok := schema.EnumNumbers[number]
			switch {
			case ok:
				named[key][i] = name
			case schema.mayHaveNumber(float64(number)):
				return nil, unknownNumber(key, schema, float64(number))
			default:
				return nil, apierror.Invalid("Invalid value at '%s' (TYPE_ENUM), %q", SnakeCase(key), value)
			}
		}
	}
	return named, nil
}

// mayHaveNumber reports whether a number that names no known value of an enum could be that of another.
func (s *Schema) mayHaveNumber(number float64) bool {
	return len(s.EnumNumbers) < len(s.Enum) && number == math.Trunc(number)
}

// unknownNumber is the error for a number that Google may well accept.
func unknownNumber(path string, schema *Schema, number float64) error {
	unnumbered := slices.DeleteFunc(slices.Clone(schema.Enum), func(name string) bool {
		_, ok := schema.numberOf(name)
		return ok
	})
	return apierror.Invalid("gcpsim does not know which value of '%s' has the number %.0f. Send the value's name. "+
		"It has no numbers for %.500s.", SnakeCase(path), number, strings.Join(unnumbered, ", "))
}

func (s *Schema) numberOf(name string) (int, bool) {
	for number, known := range s.EnumNumbers {
		if known == name {
			return number, true
		}
	}
	return 0, false
}

// NumberEnums returns a copy of doc in which enums are numbers. One whose number is not
// known keeps its name, which every reader of proto3 JSON accepts too.
func (s *Schema) NumberEnums(doc document.Object) document.Object {
	numbered := doc.Clone()
	s.Walk(numbered, func(p Place) {
		p.Holder[p.Key] = p.Schema.numbered(p.Value())
	})
	return numbered
}

// numbered returns the value of a field with numbers for its enums. It changes a list or a map in place.
func (s *Schema) numbered(value any) any {
	if s == nil || s.Type == Message {
		return value
	}
	switch v := value.(type) {
	case string:
		if number, ok := s.numberOf(v); ok {
			return float64(number)
		}
	case []any:
		for i, item := range v {
			v[i] = s.Elem.numbered(item)
		}
	case document.Object:
		for key, item := range v {
			v[key] = s.Elem.numbered(item)
		}
	}
	return value
}
