package journal

import (
	"cmp"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/document"
)

// Direct is the HTTP method of a write that came through the admin API, such as a seed.
const Direct = "DIRECT"

// An Entry is one request.
type Entry struct {
	Seq        int64     `json:"seq"` // counts from 1, and a reset does not restart it
	Time       time.Time `json:"time"`
	HTTPMethod string    `json:"httpMethod"`
	URL        string    `json:"url"`
	Method     string    `json:"method,omitempty"` // Google's id, such as compute.networks.insert
	Project    string    `json:"project,omitempty"`
	Status     int       `json:"status"` // 0 if the connection was dropped
	// Host is the host that was called, if gcpsim does not implement the request.
	Host string `json:"host,omitempty"`
	// Target is the name of the resource that the request was about, whether or not that exists.
	Target string `json:"target,omitempty"`
	// Fault is the effect of the fault that struck the request, if one did.
	Fault string `json:"fault,omitempty"`
	// Error is the message of a refusal, or of an operation that failed.
	Error string `json:"error,omitempty"`
	// Missing is the path, as in a seed, of the resource whose absence gave the error, if that is known.
	Missing string `json:"missing,omitempty"`
	// Refusal is the id of the refusal that gave the error, unless that came from a fixed check.
	Refusal        string          `json:"refusal,omitempty"`
	NotImplemented bool            `json:"notImplemented,omitempty"`
	Request        document.Object `json:"request,omitempty"`
	// MalformedBody is the start of a body that is not a JSON object: at most MaxMalformedBytes, and nothing after a secret's name.
	// A body that does not even start like an object reads [Redacted].
	MalformedBody string `json:"malformedBody,omitempty"`
	// UnknownFields were sent and are not in the schema of SchemaDate. Google may have added them since.
	UnknownFields []string `json:"unknownFields,omitempty"`
	SchemaDate    string   `json:"schemaDate,omitempty"`
	// UnknownFieldsSet are those of UnknownFields that had a value other than false, 0 or empty.
	UnknownFieldsSet []string `json:"unknownFieldsSet,omitempty"`
	// Unlisted are the names that a write used, and that were accepted on trust.
	Unlisted  []Unlisted `json:"unlisted,omitempty"`
	Resources []Resource `json:"resources,omitempty"`
}

// An Unlisted is a name that fits one of Google's schemes and that gcpsim's catalogs lack. Google may not have it.
type Unlisted struct {
	Kind string `json:"kind"` // such as "machine type"
	Name string `json:"name"`
}

// Compare orders names by their kind first.
func (u Unlisted) Compare(other Unlisted) int {
	return cmp.Or(cmp.Compare(u.Kind, other.Kind), cmp.Compare(u.Name, other.Name))
}

// An Action is what a request did to a resource.
type Action string

// The actions.
const (
	Created Action = "create"
	Updated Action = "update"
	Deleted Action = "delete"
	Read    Action = "read"
)

// A Resource is what one request did to one resource.
type Resource struct {
	Name   string `json:"name"` // such as compute/projects/p/global/networks/n
	Kind   string `json:"kind"` // such as compute.networks
	Action Action `json:"action"`
	// Generic is set when the kind has no declaration, so that it stores what it is sent.
	Generic bool `json:"generic,omitempty"`
	// Indirect is set when the server made the write itself, as GKE makes instance groups.
	Indirect bool `json:"indirect,omitempty"`
	// Sent is the resource as the request asked for it: an update is merged into what was there.
	Sent    document.Object `json:"sent,omitempty"`
	Stored  document.Object `json:"stored,omitempty"`
	Changes []Change        `json:"changes,omitempty"`
	// Patch is the resource as an update's body held it. A custom method, whose body is no resource, has none.
	Patch document.Object `json:"patch,omitzero"`
	// Outputs are the paths of the values that the server made, and that no client can send.
	Outputs []string `json:"outputs,omitempty"`
	// Effects are how the resource changed, if the request was not an update of it.
	Effects []Effect `json:"effects,omitempty"`
	// Doubts are what Google may do to such a write, and gcpsim does not.
	Doubts []Doubt `json:"doubts,omitempty"`
	// Unnamed are the paths of writable fields that changed outside any mutation. Each is a bug in gcpsim.
	Unnamed []string `json:"unnamed,omitempty"`
}

// An Effect is what a side effect did to one field. A side that lacks the field is nil.
type Effect struct {
	Path   string `json:"path"`
	Before any    `json:"before"`
	After  any    `json:"after"`
}

// A Doubt is a behaviour that a source hints at and that gcpsim does not model.
type Doubt struct {
	Field string `json:"field"`
	Why   string `json:"why"`
}

// A Change is what one mutation did to one field. A side that lacks the field is nil.
type Change struct {
	Mutation string `json:"mutation"`
	Path     string `json:"path"`
	Before   any    `json:"before"`
	After    any    `json:"after"`
}
