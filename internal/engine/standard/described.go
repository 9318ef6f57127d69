package standard

import (
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// described has the refusals that follow from a generic kind's description.
var described = resource.Kind{Refusals: []*resource.Refusal{{
	ID:       "schema.required-missing",
	Summary:  "A new resource of a generic kind must have each top-level field that its description calls required.",
	Evidence: evidence.Documented("https://google.aip.dev/203#required"),
	On:       resource.OnCreate,
	Check:    checkRequired,
}, {
	ID:       "schema.immutable-changed",
	Summary:  "An update of a generic kind cannot give another value to a top-level field that its description calls immutable.",
	Evidence: evidence.Documented("https://google.aip.dev/203#immutable"),
	On:       resource.OnUpdate,
	Check:    checkImmutable,
}, forceRequired}}

var forceRequired = &resource.Refusal{
	ID:       "schema.force-required",
	Summary:  "Where a generic kind's delete takes force, it needs that for a resource which has others below it.",
	Evidence: evidence.Documented("https://google.aip.dev/135#cascading-delete"),
}

// Extend adds the refusals of a generic collection to the declaration that a service shares among its kinds.
func Extend(shared *resource.Kind, of *resource.Collection) {
	if of.Service.Admit == nil {
		shared.Refusals = slices.Concat(shared.Refusals, described.Refusals)
	}
}

// checkRequired passes over flags and numbers, whose zero a server cannot tell from nothing, and over what the URL has.
func checkRequired(v *resource.View) error {
	schema := v.Collection.Schema
	if v.Key != v.Target || v.Method != v.Collection.Create && v.HTTP != nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Fields)) {
		field := schema.Fields[name]
		isText := field.Type == discovery.String
		isInURL := name == "name" || name == "parent" || isText && (strings.HasSuffix(name, "Id") || v.Key.Within(name+"s") != "")
		isChecked := field.Is(discovery.Required) && !field.Is(discovery.OutputOnly) && !isInURL
		if isChecked && (isText || field.Type == discovery.Message) && field.IsUnset(v.Doc[name]) {
			return apierror.BadRequest("The field %s is required.", discovery.SnakeCase(name))
		}
	}
	return nil
}

func checkImmutable(v *resource.View) error {
	schema := v.Collection.Schema
	for _, name := range v.Sent.Keys() {
		field := schema.Fields[name]
		isPlain := field.Is(discovery.Immutable) && field.Fields == nil && field.Elem == nil
		if isPlain && name != "name" && !document.IsZero(v.Old[name]) && !document.IsZero(v.Doc[name]) && v.Changed(name) {
			return apierror.BadRequest("The field %s is immutable.", discovery.SnakeCase(name))
		}
	}
	return nil
}
