package standard

import (
	"net/http"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// DescribedOperations are the [resource.Operations] of an API that declares none. They take the form that
// the description gives them: that of google.longrunning, or the older one with a status.
type DescribedOperations struct{}

// Done implements [resource.Operations].
func (DescribedOperations) Done(c *resource.Call, outcome resource.Outcome) (store.Key, document.Object, error) {
	schema := c.API.Schema(c.Method.Response)
	if schema.Has("done") {
		return LongRunning(protoPackage(c.API)).Done(c, outcome)
	}
	key := operationKey(c, outcome.Name)
	operation := c.NewAnswer()
	start, end := discovery.FormatTimestamp(c.Now()), discovery.FormatTimestamp(outcome.End)
	setTextFields(schema, operation, document.Object{
		"name": outcome.Name, "status": "DONE", "operationType": verbOf(c), "insertTime": start, "startTime": start, "endTime": end,
		"targetId": c.Target.Name, "targetProject": c.Project.ID,
	})
	if !schema.Has("name") {
		setTextFields(schema, operation, document.Object{"id": outcome.Name})
	}
	if outcome.Failure != nil {
		operation.Append("error.errors", document.Object{"code": outcome.Failure.Status, "message": outcome.Failure.Message})
	}
	return key, operation, nil
}

// Running implements [resource.Operations].
func (DescribedOperations) Running(operation document.Object, percent int) {
	if operation.Has("done") {
		LongRunning("").Running(operation, percent)
		return
	}
	status := "RUNNING"
	if operation.Text("status") == "done" {
		status = "pending"
	}
	operation.Merge(document.Object{"status": status, "error": nil, "endTime": nil})
}

// protoPackage returns an API's proto package or, where that is not known, what most APIs would call it.
func protoPackage(api *discovery.API) string {
	if api.Package != "" {
		return api.Package
	}
	return "google.cloud." + api.Name + "." + api.Version
}

// setTextFields sets those of some values that a schema has a text field for. An enum takes one in any letter case.
func setTextFields(schema *discovery.Schema, doc, values document.Object) {
	for name, value := range values {
		field, text := schema.At(name), values.Text(name)
		switch {
		case field == nil || text == "" || field.Type != discovery.String && field.Type != discovery.Timestamp:
		case field.Enum == nil:
			doc[name] = value
		default:
			i := slices.IndexFunc(field.Enum, func(choice string) bool { return strings.EqualFold(choice, text) })
			if i >= 0 {
				doc[name] = field.Enum[i]
			}
		}
	}
}

// verbOf returns what an operation calls its method.
func verbOf(c *resource.Call) string {
	switch verb := c.Method.Verb(); verb {
	case "patch":
		return "update"
	case "insert":
		return "create"
	default:
		return verb
	}
}

// operationKey returns where an operation lies: in the innermost of the target and what holds it that the API reads operations of.
func operationKey(c *resource.Call, name string) store.Key {
	key := store.Key{Service: c.Target.Service, Collection: resource.OperationsCollection, Name: name}
	for scope := c.Target.Path(); scope != ""; scope = scope[:max(0, strings.LastIndexByte(scope, '/'))] {
		collection := scope + "/" + resource.OperationsCollection
		method, _ := c.API.Match(http.MethodGet, collection+"/"+name)
		if method != nil && resource.IsOperation(c.API.Schema(method.Response)) {
			key.Collection = collection
			break
		}
	}
	return key
}
