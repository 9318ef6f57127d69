package resource

import (
	"net/http"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// A Service declares the behaviour of some versions of an API, which share their resources.
// One value serves every emulator in a process, so it holds no state of theirs.
type Service struct {
	// Name and DeclaredOnly are set from the API's manifest. Name is the Service of its keys.
	Name         string
	DeclaredOnly bool

	// Kinds are those declared in Go. The service's YAML files add to them.
	Kinds []*Kind
	// AnyProject lets a URL have "-" for its project, which leaves the call without one.
	AnyProject bool
	// Methods serves methods by their id less the API's name, such as "regionZones.list".
	// A nil handler leaves the method not implemented.
	Methods map[string]Handler
	// Gateway picks what serves a request. Nil, or a nil result, is the API's own JSON.
	Gateway func(r *http.Request, to Address) Gateway

	// Mutations, Refusals and Owned are as in a [Kind], and apply to every kind.
	Mutations []mutation.Mutation
	Refusals  []*Refusal
	Owned     []string

	// Functions are the Go code that the service's YAML files call by name. Each is a
	// [Handler], a [Hook], a [Check] or a *[Catalog].
	Functions map[string]any

	// Seeds has, by collection, what makes a seed of a kind that has no standard create. The seed is the call's body.
	// If no method reads one resource, a seed's path is that of the kind's patch.
	Seeds map[string]Handler
	// Items has the lists to which a seed can add one item, each with the field that names its items.
	// The path of such a seed is the resource's, then the list and the name.
	Items map[string]string

	// Needs names the services whose SetUp must have run in a project before this one is used.
	Needs []string
	// SetUp makes what a project has from the start. It runs on the project's first use.
	SetUp func(c *Call) error

	Conventions
}

// Conventions are the habits of a whole API. Each that is nil follows Google's API
// design guide, as the newer APIs do.
type Conventions struct {
	Errors apierror.Shape
	// NotImplementedCode replaces 501, for clients that retry every 5xx.
	NotImplementedCode int

	// Locate checks the location in the key that a request addresses, and returns the
	// key in the spelling under which it is stored.
	Locate func(c *Call, key store.Key) (store.Key, error)
	// Admit is the first step of a create or an update. It checks the name and any
	// precondition, and sets what identifies the resource.
	Admit Hook
	// Seal is the last step before storing. It sets fingerprints and times of change.
	Seal Hook
	// Accept returns a request's body as the first version spells it. It is for versions of
	// different shapes: with it, resources are written and rendered in the first version
	// whatever the request's is, and Present turns them back.
	Accept func(c *Call, body document.Object) document.Object
	// Present returns an answer as the request's version spells it. It must not change its argument.
	Present func(c *Call, answer document.Object) document.Object

	// Fill makes the target of a seed that has content. It serves the collection that Filled names.
	Fill   func(c *Call, content *blob.Blob) error
	Filled string

	NotFound      func(key store.Key) error
	AlreadyExists func(key store.Key) error
	InUse         func(key, user store.Key) error

	// Link returns the full form of a reference.
	Link func(key store.Key) string
	// Resolve returns the key that a reference in any spelling stands for, whether or not
	// that exists. A bare name is in one of the collections to, near the given key.
	Resolve func(r *Request, near store.Key, spelling string, to []string) (store.Key, bool)
	// Scopes returns the names of the "regions" or the "zones", for aggregated lists.
	Scopes func(collection string) []string
	// Unlisted returns, for the journal, the names that a successful write used and that no catalog lists.
	Unlisted func(r *Request) []journal.Unlisted

	// Policies stores IAM policies.
	Policies Policies
	// Operations makes the long-running operations that methods answer with.
	Operations Operations
	// Conflicts refuses a write that Google would refuse because of an operation that is running.
	// It runs only under a delay, after the handler of a method that answers with an operation.
	Conflicts func(c Claim) error
}

// Policies is where a service stores the IAM policy of a call's target. Policies are not enforced.
type Policies interface {
	// Load returns a copy of the policy with its etag, or the error of a missing target.
	Load(c *Call) (document.Object, error)
	// Save stores a policy whose etag and bindings have been checked. It may refuse.
	Save(c *Call, policy document.Object) error
}

// KeyNamed returns the key that a reference to one of the service's resources stands for, whether
// or not that exists. Its arguments are those of [Reader.Resolve].
func (s *Service) KeyNamed(r *Request, near store.Key, field, spelling string, to []string) (store.Key, error) {
	if s.Resolve != nil {
		key, ok := s.Resolve(r, near, spelling, to)
		if !ok {
			return key, apierror.InvalidField(document.Join("resource", field), spelling, "The URL is malformed.")
		}
		return key, nil
	}
	key := store.KeyOf(s.Name, spelling)
	if len(to) > 0 && !slices.Contains(to, key.Kind()) {
		return key, apierror.BadRequest("%s must be the full name of one of the %s, not %.300q.",
			discovery.SnakeCase(field), strings.Join(to, " or "), spelling)
	}
	if project, ok := r.FindProject(key.Within("projects")); ok {
		key.Collection = strings.Replace(key.Collection, "projects/"+project.Number+"/", "projects/"+project.ID+"/", 1)
	}
	return key, nil
}
