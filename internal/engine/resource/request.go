package resource

import (
	"iter"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// A Request is one call of a method, with the means to read the resources of any service.
type Request struct {
	Reader

	// API is the description of the version that was called.
	API     *discovery.API
	Version string
	Method  *discovery.Method
	// Region is that of a regional endpoint, or "".
	Region string
	// Collection is the one that the method belongs to, or nil.
	Collection *Collection
	// Params are the values of the parameters of the method's path, in order.
	Params []string
	Query  url.Values
	Header http.Header
	Body   document.Object // decoded, with its nulls; nil if the method takes none
	// HTTP is the request as it arrived. It is nil for a write that no client made.
	HTTP *http.Request

	// Target is the resource that the URL addresses, or its collection. A create adds the name.
	Target store.Key
	// Project is the one in the URL, or else the owner of the target.
	Project Project
}

// A Reader reads resources as they stand in a request's transaction. The records that
// it returns must not be changed, and a sequence must be collected before any write.
type Reader interface {
	// Now returns when the request arrived.
	Now() time.Time
	// Enforces reports whether a refusal is on in the request's project.
	Enforces(refusal *Refusal) bool

	// Find returns a resource that is stored or in a catalog, or nil.
	Find(key store.Key) *store.Record
	// Get is Find with the service's own 404.
	Get(key store.Key) (*store.Record, error)
	// IsUnlisted reports whether a resource exists only because its name fits the scheme of a catalog.
	IsUnlisted(key store.Key) bool
	// Records yields the resources of from's collection in order, starting at from's name.
	// A "-" in the collection's path stands for every location.
	Records(from store.Key) iter.Seq[*store.Record]
	// FindProject returns the project that an id names, or a number that has been handed out.
	FindProject(idOrNumber string) (Project, bool)

	// Resolve returns the resource of a service that a reference in any spelling names.
	// A bare name is looked for in the collections to, in the project and location of near.
	// Field is the reference's path, for the error.
	Resolve(service string, near store.Key, field, spelling string, to ...string) (*store.Record, error)
	// Link returns the full form of a reference to a resource of any service.
	Link(key store.Key) string
	// HasCollection reports whether the key's service has a collection at its path.
	HasCollection(key store.Key) bool
	// ServedAPIs returns, in order, the names of the APIs that the emulator serves.
	ServedAPIs() []string

	// UserKeys yields, in order, the keys of the resources that use a key: those in the
	// given collections of the key's own service, or all of them.
	UserKeys(key store.Key, collections ...string) iter.Seq[store.Key]
	// Users is UserKeys with the resources themselves.
	Users(key store.Key, collections ...string) []*store.Record
	// UserRefs is UserKeys for a [store.Summary] to read. Prefer it to Users where there may be thousands.
	UserRefs(key store.Key, collections ...string) iter.Seq[store.Ref]
	// CheckUnused returns the service's error for a resource that another one uses.
	CheckUnused(key store.Key) error
}

// Param returns the value that follows a collection in the URL: the zone for "zones".
func (r *Request) Param(collection string) string {
	segments, values := r.Method.Segments(), r.Params
	for i, segment := range segments {
		if discovery.IsParameter(segment) {
			if i > 0 && segments[i-1] == collection {
				return values[0]
			}
			values = values[1:]
		}
	}
	return ""
}

// PathParam returns the value of a parameter of the method's path, such as "destinationBucket", or "".
func (r *Request) PathParam(name string) string {
	isLiteral := func(segment string) bool { return !discovery.IsParameter(segment) }
	parameters := slices.DeleteFunc(slices.Clone(r.Method.Segments()), isLiteral)
	if i := slices.Index(parameters, "{"+name+"}"); i >= 0 {
		return r.Params[i]
	}
	return ""
}

// NewAnswer returns an answer of the method's type that holds only its "kind", if it has one.
func (r *Request) NewAnswer() document.Object {
	if kind := kindName(r.API.Schema(r.Method.Response)); kind != "" {
		return document.Object{"kind": kind}
	}
	return document.Object{}
}

// StartsOperation reports whether the method answers with a new long-running operation.
func (r *Request) StartsOperation() bool {
	return strings.HasSuffix(r.Method.Response, "Operation") && IsOperation(r.API.Schema(r.Method.Response)) && !r.Collection.HoldsOperations()
}

// kindName returns the constant in a type's "kind" field, or "".
func kindName(schema *discovery.Schema) string {
	if field := schema.At("kind"); field != nil {
		return field.Default
	}
	return ""
}

// Origin returns the scheme and host that a request was sent to, for the few URLs that
// clients follow. A nil request has none.
func Origin(r *http.Request) string {
	switch {
	case r == nil:
		return ""
	case r.TLS != nil:
		return "https://" + r.Host
	}
	return "http://" + r.Host
}
