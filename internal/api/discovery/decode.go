package discovery

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
)

// A Decoder checks request bodies against an API's schemas and gives their values
// the form in which Google returns them.
type Decoder struct {
	API *API
	// KeepSpelling leaves enums, timestamps and durations as they were sent.
	KeepSpelling bool
	// KeepUnknown passes on, unchecked, the fields that the schema lacks.
	KeepUnknown bool

	// Unknown gains the path of each field that the schema lacks. Such a field may
	// only be newer than the index.
	Unknown []string
	// UnknownSet gains those of them that had a value other than false, 0 or empty.
	UnknownSet []string
	// Respelled gains each enum, timestamp and duration that took another spelling.
	Respelled []document.Difference
}

// Decode returns the checked form of body. Nulls stay, since a patch clears with them.
func (d *Decoder) Decode(schema *Schema, body document.Object) (document.Object, error) {
	value, err := d.value("", schema, body)
	decoded, _ := value.(document.Object)
	return decoded, err
}

func (d *Decoder) value(path string, schema *Schema, value any) (any, error) {
	if value == nil {
		return nil, nil
	}
	switch schema.Type {
	case Message, Map:
		if object, ok := value.(document.Object); ok {
			return d.object(path, schema, object)
		}
	case List:
		if list, ok := value.([]any); ok {
			return d.list(path, schema.Elem, list)
		}
		// Compute reads a string as a list of one. The provider sends a commitment's existingReservations so.
		if text, ok := value.(string); ok && d.API.Name == "compute" && schema.Elem.Type == String {
			return d.list(path, schema.Elem, []any{text})
		}
	default:
		if canonical, ok := schema.canonical(value, d.API.Proto3); ok {
			return d.spelling(path, schema, value, canonical), nil
		}
	}
	return nil, d.invalid(path, schema, value)
}

func (d *Decoder) object(path string, schema *Schema, object document.Object) (any, error) {
	decoded := make(document.Object, len(object))
	for _, key := range object.Keys() {
		name, field := key, schema.Elem
		if schema.Type == Message {
			// Compute takes snake_case too: the provider sends a target instance's security_policy so.
			if schema.Fields[key] == nil && (d.API.Proto3 || d.API.Name == "compute") {
				name = CamelCase(key)
			}
			field = schema.Fields[name]
		}
		if field == nil {
			d.Unknown = append(d.Unknown, document.Child(path, key))
			if !document.IsZero(object[key]) {
				d.UnknownSet = append(d.UnknownSet, document.Child(path, key))
			}
			if d.KeepUnknown {
				decoded[name] = document.Clone(object[key])
			} else if d.API.Proto3 {
				return nil, unknownName(path, key)
			}
			continue
		}
		value, err := d.value(document.Child(path, name), field, object[key])
		if err != nil {
			return nil, err
		}
		decoded[name] = value
	}
	return decoded, nil
}

func (d *Decoder) list(path string, schema *Schema, list []any) ([]any, error) {
	decoded := make([]any, 0, len(list))
	for i, item := range list {
		// A list within a list is read as its items. The provider sends a firewall policy's predefined rules so.
		if inner, ok := item.([]any); ok && schema.Type == Message {
			items, err := d.list(document.Item(path, i), schema, inner)
			if err != nil {
				return nil, err
			}
			decoded = append(decoded, items...)
			continue
		}
		value, err := d.value(document.Item(path, i), schema, item)
		if err != nil {
			return nil, err
		}
		if value != nil {
			decoded = append(decoded, value)
		}
	}
	return decoded, nil
}

// spelling chooses between a scalar as sent and its canonical form.
func (d *Decoder) spelling(path string, schema *Schema, sent, canonical any) any {
	_, isText := sent.(string)
	hasSpellings := len(schema.Enum) > 0 || schema.Type == Timestamp || schema.Type == Duration
	if !isText || !hasSpellings || canonical == nil || sent == canonical {
		return canonical
	}
	if d.KeepSpelling {
		return sent
	}
	d.Respelled = append(d.Respelled, document.Difference{Path: path, Before: sent, After: canonical})
	return canonical
}

func (d *Decoder) invalid(path string, schema *Schema, value any) error {
	// Bytes, and what an object or a list holds, may be secret, so only other scalars are quoted.
	shown, _ := json.Marshal(value) // a tree always marshals
	switch value.(type) {
	case document.Object:
		shown = []byte("{...}")
	case []any:
		shown = []byte("[...]")
	case string:
		if schema.Type == Bytes || schema.Type == Message {
			shown = []byte(`"..."`)
		}
	}
	if number, ok := value.(float64); ok && d.API.Proto3 && schema.mayHaveNumber(number) {
		return unknownNumber(path, schema, number)
	}
	expected := fmt.Sprintf("Expected a value of type %s.", schema.Type)
	typeName := "TYPE_" + strings.ToUpper(string(schema.Type))
	if len(schema.Enum) > 0 {
		expected, typeName = "Must be one of "+strings.Join(schema.Enum, ", ")+".", "TYPE_ENUM"
	}
	if d.API.Proto3 {
		return apierror.Invalid("Invalid value at '%s' (%s), %.200s", SnakeCase(path), typeName, shown)
	}
	return apierror.InvalidField(document.Join("resource", path), strings.Trim(string(shown), `"`), "%s", expected)
}

func unknownName(path, key string) error {
	if path != "" {
		path = " at '" + SnakeCase(path) + "'"
	}
	return apierror.Invalid("Invalid JSON payload received. Unknown name %.200q%s: Cannot find field.", key, path)
}
