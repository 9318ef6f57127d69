package mutation

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/document"
)

// Defaults fills many unset fields from one JSON literal, making objects as it goes.
// A key's ending changes how its object is used:
//
//	"logConfig?": {...}   only inside an object that is there
//	"backends[]": {...}   inside each item of a list
//	"management!": {...}  as a whole, and only if the object is absent
func Defaults(literal string) Rule {
	defaults := document.MustParse(literal)
	return watch(KindDefault, pathsOf("", defaults), func(s Subject) error {
		s.fill(defaults)
		return nil
	})
}

func (s Subject) fill(defaults document.Object) {
	for marked, value := range defaults {
		key := strings.TrimRight(marked, "?![]")
		path := document.Child("", key)
		nested, isObject := value.(document.Object)
		switch mark := marked[len(key):]; {
		case mark == "[]":
			for _, item := range s.Doc.Expand(path + "[]") {
				s.at(item).fill(nested)
			}
		case mark == "?" && !s.Doc.Has(path):
		case isObject && mark != "!":
			if !s.Doc.Has(path) {
				s.Doc[key] = document.Object{}
			}
			s.at(path).fill(nested)
		case s.isUnset(path):
			s.Doc.Set(path, value)
		}
	}
}

func pathsOf(prefix string, defaults document.Object) []string {
	var paths []string
	for _, marked := range defaults.Keys() {
		path := document.Child(prefix, strings.TrimRight(marked, "?![]"))
		if strings.HasSuffix(marked, "[]") {
			path += "[]"
		}
		if nested, _ := defaults[marked].(document.Object); len(nested) > 0 {
			paths = append(paths, pathsOf(path, nested)...)
		} else {
			paths = append(paths, path)
		}
	}
	return paths
}
