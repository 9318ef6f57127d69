package compute

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// The checks that refusals are built from. Those of one kind of resource are in its own files.
// A pattern is a path that may have wildcards, as in [document.Object.Expand].

// require refuses a resource that lacks any of some fields. A pattern's field is
// required in each object that is there.
func require(patterns ...string) resource.Check {
	return func(v *resource.View) error {
		for _, pattern := range patterns {
			for _, path := range v.Doc.Expand(pattern) {
				value := v.Doc.Get(path)
				if value == nil || value == "" || document.IsEmpty(value) {
					return apierror.Required("resource." + path)
				}
			}
		}
		return nil
	}
}

// asAsked returns a check that sees the resource as the client asked for it, before any mutation.
func asAsked(check resource.Check) resource.Check {
	return func(v *resource.View) error {
		asked := *v
		asked.Doc = v.Asked
		return check(&asked)
	}
}

// errFieldValue refuses the value at a path. Like Google, it quotes nothing for an object or a list.
func errFieldValue(doc document.Object, path, reason string) error {
	value := doc.Get(path)
	switch value.(type) {
	case nil, document.Object, []any:
		value = ""
	}
	return apierror.InvalidField("resource."+path, value, "%s", reason)
}

// rejectNonZero refuses more than a zero value at any of some patterns.
func rejectNonZero(reason string, patterns ...string) resource.Check {
	return func(v *resource.View) error {
		path := firstNonZero(v.Doc, patterns...)
		if path == "" {
			return nil
		}
		return errFieldValue(v.Doc, path, reason)
	}
}

// exclusiveIn refuses an object, of those that a pattern matches, in which more than one of some fields is set.
// The empty pattern is the resource itself.
func exclusiveIn(pattern string, fields ...string) resource.Check {
	reason := fmt.Sprintf("Only one of %s can be specified.", strings.Join(fields, ", "))
	return func(v *resource.View) error {
		holders := []string{""}
		if pattern != "" {
			holders = v.Doc.Expand(pattern)
		}
		for _, holder := range holders {
			found := false
			for _, field := range fields {
				path := document.Join(holder, field)
				if document.IsZero(v.Doc.Get(path)) {
					continue
				}
				if found {
					return errFieldValue(v.Doc, path, reason)
				}
				found = true
			}
		}
		return nil
	}
}

// rejectItems refuses a field of the first object that is bad.
func rejectItems(pattern, field, reason string, isBad func(item document.Object) bool) resource.Check {
	return func(v *resource.View) error {
		for _, path := range v.Doc.Expand(pattern) {
			item := v.Doc.Object(path)
			if item != nil && isBad(item) {
				return apierror.InvalidField("resource."+path+"."+field, cmp.Or(item.Get(field), ""), "%s", reason)
			}
		}
		return nil
	}
}

// limitItems refuses a list that has too many items.
func limitItems(pattern string, most int) resource.Check {
	return rejectLongLists(most, fmt.Sprintf("At most %d can be specified.", most), pattern)
}

// listsNoLongerThan is [limitItems] for several patterns, with the wording of the networking kinds.
func listsNoLongerThan(most int, patterns ...string) resource.Check {
	return rejectLongLists(most, fmt.Sprintf("Must have at most %d items.", most), patterns...)
}

func rejectLongLists(most int, reason string, patterns ...string) resource.Check {
	return atEachPath(patterns, func(v *resource.View, path string) error {
		if len(v.Doc.List(path)) > most {
			return errFieldValue(v.Doc, path, reason)
		}
		return nil
	})
}

// atEachPath runs a check on each path that some patterns match.
func atEachPath(patterns []string, check func(v *resource.View, path string) error) resource.Check {
	return func(v *resource.View) error {
		for _, pattern := range patterns {
			for _, path := range v.Doc.Expand(pattern) {
				if err := check(v, path); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

// atEachPlace makes a check for each of some patterns, and runs them in order.
func atEachPlace(places []string, check func(place string) resource.Check) resource.Check {
	var checks []resource.Check
	for _, place := range places {
		checks = append(checks, check(place))
	}
	return resource.All(checks...)
}
