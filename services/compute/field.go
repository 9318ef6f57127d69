package compute

import (
	"iter"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
)

// Ways to look at the fields of a document.

// textsAt yields the paths and values of the strings that some patterns match, except for empty ones.
func textsAt(doc document.Object, patterns ...string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, pattern := range patterns {
			for _, path := range doc.Expand(pattern) {
				text := doc.Text(path)
				if text != "" && !yield(path, text) {
					return
				}
			}
		}
	}
}

// firstNonZero returns the first path that matches a pattern and holds more than a zero value, or "".
func firstNonZero(doc document.Object, patterns ...string) string {
	for _, pattern := range patterns {
		for _, path := range doc.Expand(pattern) {
			if !document.IsZero(doc.Get(path)) {
				return path
			}
		}
	}
	return ""
}

// hasItems reports whether any of some lists is not empty.
func hasItems(doc document.Object, lists ...string) bool {
	return slices.ContainsFunc(lists, func(path string) bool { return len(doc.List(path)) > 0 })
}

// indexNamed returns the index of the object in a list that has a name, or -1.
func indexNamed(items []document.Object, name string) int {
	return slices.IndexFunc(items, func(item document.Object) bool { return item.Text("name") == name })
}

// itemNamed returns the object in a list that has a name, or nil.
func itemNamed(items []document.Object, name string) document.Object {
	for _, item := range items {
		if item.Text("name") == name {
			return item
		}
	}
	return nil
}
