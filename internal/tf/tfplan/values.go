package tfplan

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
)

// Child returns the value at a key of an object or an index of a list, or nil.
func Child(value any, key string) any {
	switch value := value.(type) {
	case map[string]any:
		return value[key]
	case []any:
		i, err := strconv.Atoi(key)
		if err == nil && 0 <= i && i < len(value) {
			return value[i]
		}
	}
	return nil
}

// At returns the value that some steps lead to, each as for [Child], or nil.
func At(value any, steps []string) any {
	for _, step := range steps {
		value = Child(value, step)
	}
	return value
}

// IsIndex reports whether a step of a dotted attribute is a number, as a list's index is.
func IsIndex(step string) bool {
	_, err := strconv.Atoi(step)
	return err == nil
}

// FirstBlock returns the first item of a list, and reports whether that is a block.
func FirstBlock(value any) (block map[string]any, ok bool) {
	block, ok = Child(value, "0").(map[string]any)
	return block, ok
}

// IsZero reports whether a value is null, empty, false or 0.
func IsZero(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return slices.Contains([]any{nil, "", false, 0.0, json.Number("0")}, value)
}

// IsConcrete reports whether a plan shows all of a value, so that no [Placeholder] stands in it.
func IsConcrete(value any) bool { return !Holds(value, Unknown) && !Holds(value, Sensitive) }

// walk visits a JSON value and all that is inside it, in order.
func walk(value any, visit func(value any)) {
	visit(value)
	switch value := value.(type) {
	case map[string]any:
		walkObject(value, visit)
	case document.Object:
		walkObject(value, visit)
	case []any:
		for _, item := range value {
			walk(item, visit)
		}
	}
}

func walkObject(object document.Object, visit func(value any)) {
	for _, key := range object.Keys() {
		walk(object[key], visit)
	}
}

// Strings returns the strings in a JSON value, but for empty ones.
func Strings(value any) (texts []string) {
	walk(value, func(value any) {
		if text, ok := value.(string); ok && text != "" {
			texts = append(texts, text)
		}
	})
	return texts
}

// Keys returns the keys of all the objects in a JSON value.
func Keys(value any) (keys []string) {
	walk(value, func(value any) {
		switch object := value.(type) {
		case map[string]any:
			keys = slices.AppendSeq(keys, maps.Keys(object))
		case document.Object:
			keys = slices.AppendSeq(keys, maps.Keys(object))
		}
	})
	return keys
}

// Scalars spells the strings and numbers in a value alike, as Google writes large
// numbers as strings. It leaves out those that would match by chance.
func Scalars(value any) (scalars []string) {
	walk(value, func(value any) {
		switch value.(type) {
		case nil, bool, Placeholder, map[string]any, document.Object, []any:
		default:
			text := strings.Trim(Format(value), `"`)
			if text != "" && text != "0" {
				scalars = append(scalars, text)
			}
		}
	})
	return scalars
}

// Holds reports whether a placeholder or a boolean stands anywhere in a value.
func Holds[T Placeholder | bool](value any, wanted T) (found bool) {
	walk(value, func(value any) { found = found || value == any(wanted) })
	return found
}

// CountIn returns how many of the items are in a set.
func CountIn(set, items []string) (count int) {
	for _, item := range items {
		if slices.Contains(set, item) {
			count++
		}
	}
	return count
}
