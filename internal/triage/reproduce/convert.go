package reproduce

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

// convert returns an attribute's value as a field would hold it, or nil if it does not fit the field.
func convert(value any, field *discovery.Schema) any {
	list, isList := value.([]any)
	switch {
	case value == nil, value == tfplan.Unknown, value == tfplan.Sensitive:
		return nil
	case field.Type == discovery.List:
		return convertList(value, field.Elem)
	case isList && len(list) == 1:
		return convert(list[0], field)
	case field.Type == discovery.Message:
		return convertBlock(value, field)
	case field.Type == discovery.Map:
		return convertMap(value, field.Elem)
	}
	return convertScalar(value, field)
}

func convertList(value any, item *discovery.Schema) any {
	list, isList := value.([]any)
	entries, isMap := value.(map[string]any)
	switch {
	case isMap && item.Has("key") && item.Has("value"): // as an instance's metadata
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			list = append(list, map[string]any{"key": key, "value": entries[key]})
		}
	case !isList:
		list = []any{value}
	}
	converted := make([]any, len(list))
	for i := range list {
		converted[i] = convert(list[i], item)
		if converted[i] == nil {
			return nil
		}
	}
	return converted
}

// convertBlock leaves out zero values, and attributes that have no field. A block of zero values keeps its flags,
// since the provider reads some empty objects as no block at all.
func convertBlock(value any, message *discovery.Schema) any {
	block, isBlock := value.(map[string]any)
	if !isBlock {
		return nil
	}
	isAllZero := len(factsInItem("", block)) == 1
	object := document.Object{}
	for name, attribute := range block {
		key := fieldNamed(name, message)
		isKept := !tfplan.IsZero(attribute) || isAllZero && attribute == false
		if key == "" || !isKept {
			continue
		}
		path, field := unwrap(key, message.Fields[key], attribute)
		converted := convert(attribute, field)
		if converted != nil {
			object.Set(path, converted)
		}
	}
	if len(object) == 0 && !isAllZero {
		return nil
	}
	return object
}

// fieldNamed returns the field of a message that has an attribute's name or, failing that, ends in it or is its end.
func fieldNamed(attribute string, message *discovery.Schema) (found string) {
	word := explain.Word(attribute)
	for _, key := range slices.Sorted(maps.Keys(message.Fields)) {
		other := explain.Word(key)
		if other == word {
			return key
		}
		if found == "" && (strings.HasSuffix(other, word) || strings.HasSuffix(word, other)) {
			found = key
		}
	}
	return found
}

// unwrap leads into a message that the provider shows as the one value in it: {enabled: true}, or {items: [...]}.
func unwrap(path string, field *discovery.Schema, value any) (string, *discovery.Schema) {
	_, isBlock := tfplan.FirstBlock(value)
	for _, key := range []string{"items", "enabled"} {
		if field.Type == discovery.Message && field.Fields[key] != nil && !isBlock {
			return document.Child(path, key), field.Fields[key]
		}
	}
	return path, field
}

func convertMap(value any, element *discovery.Schema) any {
	entries, isMap := value.(map[string]any)
	if !isMap {
		return nil
	}
	object := document.Object{}
	for key, entry := range entries {
		object[key] = convert(entry, element)
		if object[key] == nil {
			return nil
		}
	}
	return object
}

func convertScalar(value any, field *discovery.Schema) any {
	switch value.(type) {
	case []any, map[string]any:
		return nil
	}
	text := textOf(value)
	number, notNumber := strconv.ParseFloat(text, 64)
	switch field.Type {
	case discovery.Bool:
		flag, err := strconv.ParseBool(text)
		if err != nil {
			return nil
		}
		return flag
	case discovery.Int32, discovery.Uint32, discovery.Float:
		if notNumber != nil {
			return nil
		}
		return number
	case discovery.Duration:
		if notNumber == nil {
			return text + "s"
		}
	}
	if field.Enum != nil && !slices.Contains(field.Enum, text) {
		return nil
	}
	return text
}
