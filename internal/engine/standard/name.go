package standard

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// newName returns the name of what a create makes. A service's Admit checks it further.
func newName(c *resource.Call, sent document.Object) (string, error) {
	of := c.Collection
	if of.Kind.NewName != nil && (c.Target.Name == "" || !of.Generic) {
		return of.Kind.NewName(c, sent)
	}
	field, id := askedID(c.Request)
	isRequired := slices.ContainsFunc(c.Method.Required, func(parameter string) bool { return parameter == idParameter(of) })
	isOptional := of.Generic && c.API.Proto3 && of.Kind.Identity.Field == "" && !isRequired
	if id == "" && (isOptional || of.Kind.Identity.Made != "") {
		return makeID(c), nil
	}
	return id, checkAskedID(c.Request, field, id)
}

func makeID(c *resource.Call) string {
	switch c.Collection.Kind.Identity.Made {
	case "uuid":
		return c.Random().UUID()
	case "hex":
		return c.Random().Hex(16)
	default:
		return c.Random().ID()
	}
}

// AskedName returns the name that a create asks for, from where the API's conventions put it.
func AskedName(r *resource.Request) (string, error) {
	field, id := askedID(r)
	return id, checkAskedID(r, field, id)
}

// askedID returns the id in a create's request, or "", and the field or parameter that should hold it.
func askedID(r *resource.Request) (field, id string) {
	of, sent := r.Collection, sentResource(r)
	parameter, inBody := idParameter(of), idField(r)
	queried := cmp.Or(parameter, inBody) // Google also takes a field of the body from the URL
	inQuery := cmp.Or(r.Query.Get(queried), r.Query.Get(discovery.SnakeCase(queried)))
	switch identity := of.Kind.Identity; {
	case r.Target.Name != "":
		return "name", r.Target.Name // a PUT to the new resource's own URL
	case inQuery != "":
		return discovery.SnakeCase(queried), inQuery
	case inBody != "" && r.Body.Has(inBody):
		return discovery.SnakeCase(inBody), r.Body.Text(inBody)
	case identity.Made != "" && (identity.Field == "" || identity.Field == "name" || of.Schema.IsOutputAt(identity.Field)):
		return "name", ""
	case identity.Field != "":
		return discovery.SnakeCase(identity.Field), sent.Text(identity.Field)
	case parameter != "" && (!of.Generic || slices.Contains(r.Method.Required, parameter)):
		return discovery.SnakeCase(parameter), ""
	case !r.API.Proto3:
		return "name", sent.Text("name")
	case of.Generic && of.Schema.At("name").Is(discovery.OutputOnly) && !strings.Contains(sent.Text("name"), "/"):
		return "name", ""
	}
	name := sent.Text("name")
	_, below, isFull := strings.Cut("/"+name, "/"+path.Base(r.Target.Collection)+"/")
	if isFull && (of.Generic || strings.HasPrefix(name, r.Target.Collection+"/")) { // the rest may spell the project otherwise
		return "name", below
	}
	return "name", name
}

// notIDs are the parameters that end like a resource's id, and are about the request or another resource.
var notIDs = []string{"requestId", "clientOperationId", "projectId", "customerId"}

// idParameter returns the query parameter of a collection's create that takes the id, or "".
func idParameter(of *resource.Collection) string {
	if of.Create == nil {
		return ""
	}
	return likeliestID(of, of.Create.Query)
}

// idField returns the field beside the resource in a create's body that takes the id, or "".
func idField(r *resource.Request) string {
	if r.Method.Request == r.Collection.Schema.Name || r.Method.Request == "" {
		return ""
	}
	return likeliestID(r.Collection, slices.Sorted(maps.Keys(r.API.Schema(r.Method.Request).Fields)))
}

// likeliestID returns the one of some names that is named after the collection's resources, or else the first that could be an id.
func likeliestID(of *resource.Collection, names []string) (likeliest string) {
	for _, name := range names {
		stem, isID := strings.CutSuffix(name, "Id")
		switch {
		case !isID && name != "id" || slices.Contains(notIDs, name) || strings.Contains(name, "."):
		case isTypeNamed(of.Schema, stem):
			return name
		case likeliest == "":
			likeliest = name
		}
	}
	return likeliest
}

// isTypeNamed reports whether a type's name ends with a word in any letter case, as GoogleCloudRunV2Service does with "service".
func isTypeNamed(schema *discovery.Schema, word string) bool {
	return strings.HasSuffix(strings.ToLower(schema.Name), strings.ToLower(word))
}

func checkAskedID(r *resource.Request, field, id string) error {
	switch {
	case r.Target.Name != "" && !r.Collection.Generic:
		return nil
	case !r.API.Proto3 && id == "":
		return apierror.Required("resource." + field)
	case !r.API.Proto3:
		return nil
	}
	return CheckID(r.Collection, field, id)
}

var (
	isResourceID = naming.Rule(1, 255, `[a-zA-Z0-9][-\w.~]*`)
	// Each API has rules of its own, so for a generic kind only what could not be addressed is refused.
	isAddressable = naming.Rule(1, 1024, `[^\pC/]*[^\pC/.-][^\pC/]*`)
)

// CheckID returns the error for an id that none of a collection's resources can have. Field names where it was sent.
func CheckID(of *resource.Collection, field, id string) error {
	isValid := isResourceID(id)
	if of.Generic {
		parts := []string{id}
		if discovery.IsWildcard(of.Template[len(of.Template)-1]) || of.Kind.Identity.Field != "" {
			parts = strings.Split(id, "/")
		}
		isValid = len(id) <= 1024 && !slices.ContainsFunc(parts, func(part string) bool { return !isAddressable(part) })
	}
	switch {
	case id == "":
		return apierror.BadRequest("%s must be specified.", field)
	case !isValid:
		return apierror.BadRequest("%s %.200q is not a valid name.", field, id)
	}
	return nil
}
