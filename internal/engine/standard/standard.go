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
		return writer(api, of, method, verb)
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

// writer returns what serves a standard create or update, or nil if the method does not take the resource.
func writer(api *discovery.API, of *resource.Collection, method *discovery.Method, verb string) resource.Handler {
	takesResource := method.Request == of.Schema.Name || of.FieldIn(api.Schema(method.Request)) != ""
	switch {
	case !takesResource && !of.Kind.Generic:
		return nil
	case verb == "create":
		return Insert
	case method.HTTP == http.MethodPut && (!of.Generic || !slices.Contains(method.Query, "updateMask")):
		return updater(Replace)
	case of.Kind.Standard[method.Verb()] == "update":
		return updater(replaceUnlessMasked)
	}
	return updater(Patch)
}

// updater returns a handler that edits a resource. It creates one that is missing if the
// request allows that, or if the collection has no other way to.
func updater(edit resource.Hook) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		mayCreate := isSet(c.Request, "allowMissing") || c.Collection.Generic && c.Collection.Create == nil
		if mayCreate && c.Find(c.Target) == nil {
			return Insert(c)
		}
		return c.Answer(c.Update(c.Target, edit))
	}
}

// isSet reports whether a request has a flag that its method takes, in its URL or beside the resource in its body.
func isSet(r *resource.Request, flag string) bool {
	inQuery := r.Query.Get(flag) == "true" || r.Query.Get(discovery.SnakeCase(flag)) == "true"
	return inQuery && slices.Contains(r.Method.Query, flag) || r.Body.Bool(flag) && (wrapperField(r) != "" || deletesWithBody(r))
}

// deletesWithBody reports whether a request is a standard delete that has its options in a body, as Firebase's remove does.
func deletesWithBody(r *resource.Request) bool {
	return r.Collection != nil && r.Method.Request != "" && r.Collection.Kind.Standard[r.Method.Verb()] == "delete"
}

// etagOfDelete returns the etag that a delete was sent with, if its method takes one.
func etagOfDelete(r *resource.Request) string {
	switch {
	case slices.Contains(r.Method.Query, "etag"):
		return r.Query.Get("etag")
	case deletesWithBody(r):
		return r.Body.Text("etag")
	}
	return ""
}

// OnlyValidates reports whether a request asks for its checks alone.
func OnlyValidates(r *resource.Request) bool { return isSet(r, "validateOnly") }

// Get is the standard get.
func Get(c *resource.Call) (document.Object, error) { return c.Answer(c.Get(c.Target)) }

// Delete is the standard delete.
func Delete(c *resource.Call) (document.Object, error) {
	record := c.Find(c.Target)
	etag := etagOfDelete(c.Request)
	switch {
	case record == nil && isSet(c.Request, "allowMissing"):
		return nil, nil
	case record == nil:
	case etag != "" && record.Doc.Has("etag") && etag != record.Doc.Text("etag"):
		return nil, StaleETag(c.Target)
	case c.Collection.Generic && c.Enforces(forceRequired):
		if err := checkChildless(c); err != nil {
			return nil, forceRequired.Raise(err)
		}
	}
	return nil, c.Delete(c.Target)
}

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
