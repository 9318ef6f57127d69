// Package standard serves the methods that most collections have: get, list, create, update,
// delete and IAM policies. A service may also call them from handlers of its own.
package standard

import (
	"iter"
	"net/http"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Runtime is what the standard methods need of the engine, besides what every handler gets.
// The Writer of each call implements it.
type Runtime interface {
	// RenderIf is Render for a resource that an answer may leave out. If wanted rejects
	// the rendered resource, it returns nil and journals nothing.
	RenderIf(record *store.Record, wanted func(document.Object) bool) (document.Object, error)
	// ListOf yields one project's records of a collection that all projects share.
	ListOf(project string, from store.Key) iter.Seq[*store.Record]
	// StoredCollections yields the collections of a service that start with prefix and hold a stored resource.
	StoredCollections(service, prefix string) iter.Seq[store.Key]
	// Process runs a kind's rules on a document that is stored by other means, as an IAM
	// policy is. It journals what they did, and returns the result.
	Process(of *resource.Collection, key store.Key, phase mutation.Phase, doc, old document.Object) (document.Object, error)
}

func runtimeOf(c *resource.Call) Runtime { return c.Writer.(Runtime) } //nolint:forcetypeassert // see Runtime

// Behaviours returns the mutations and refusals of the standard methods.
func Behaviours() []behaviour.Behaviour {
	return slices.Concat(policyKind.Behaviours(), described.Behaviours(), []behaviour.Behaviour{labelFingerprintRequired.Behaviour()})
}

// PolicyRules returns what every service does to an IAM policy.
func PolicyRules() *resource.Kind { return policyKind }

// Handler returns what serves one of a collection's methods as a standard verb, or nil.
func Handler(api *discovery.API, of *resource.Collection, method *discovery.Method, verb string) resource.Handler {
	switch verb {
	case "create", "update", "patch":
		return writeHandler(api, of, method, verb)
	case "get":
		return Get
	case "delete":
		return Delete
	case "list":
		if of.Generic && !api.Schema(method.Response).Has(listField(api.Schema(method.Response), of.Schema)) {
			return nil // it lists something other than the resources
		}
		return List
	case "aggregatedList":
		return aggregatedList
	case "setLabels":
		return resource.Edit(setLabels)
	case "getIamPolicy":
		return getIAMPolicy
	case "setIamPolicy":
		return setIAMPolicy
	case "testIamPermissions":
		return testIAMPermissions
	}
	return nil
}

// writeHandler returns what serves a standard create or update, or nil if the method does not take the resource.
func writeHandler(api *discovery.API, of *resource.Collection, method *discovery.Method, verb string) resource.Handler {
	takesResource := method.Request == of.Schema.Name || of.FieldIn(api.Schema(method.Request)) != ""
	switch {
	case !takesResource && !of.Kind.Generic:
		return nil
	case verb == "create":
		return Insert
	case method.HTTP == http.MethodPut && (!of.Generic || !slices.Contains(method.Query, "updateMask")):
		return updateHandler(Replace)
	case of.Kind.Standard[method.Verb()] == "update":
		return updateHandler(replaceUnlessMasked)
	}
	return updateHandler(Patch)
}

// updateHandler returns a handler that edits a resource. It creates one that is missing if the
// request allows that, or if the collection has no other way to.
func updateHandler(edit resource.Hook) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		mayCreate := hasFlag(c.Request, "allowMissing") || c.Collection.Generic && c.Collection.Create == nil
		if mayCreate && c.Find(c.Target) == nil {
			return Insert(c)
		}
		return c.Answer(c.Update(c.Target, edit))
	}
}

// hasFlag reports whether a request has a flag that its method takes, in its URL or beside the resource in its body.
func hasFlag(r *resource.Request, flag string) bool {
	inQuery := r.Query.Get(flag) == "true" || r.Query.Get(discovery.SnakeCase(flag)) == "true"
	return inQuery && slices.Contains(r.Method.Query, flag) || r.Body.Bool(flag) && (wrapperField(r) != "" || deletesWithBody(r))
}

// OnlyValidates reports whether a request asks for its checks alone.
func OnlyValidates(r *resource.Request) bool { return hasFlag(r, "validateOnly") }

// Get is the standard get.
func Get(c *resource.Call) (document.Object, error) { return c.Answer(c.Get(c.Target)) }

// Operations is the kind of the long-running operations of every service that has them.
var Operations = &resource.Kind{
	Collection: resource.OperationsCollection,
	Only:       []string{"get", "list", "aggregatedList", "delete"},
	Methods: map[string]resource.Handler{
		"wait": Get, // the engine has done the waiting
		"cancel": func(c *resource.Call) (document.Object, error) {
			_, err := c.Get(c.Target) // Google only tries to cancel, and here it is always too late
			return nil, err
		},
	},
}
