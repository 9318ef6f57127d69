// Package journal records what each request sent, what changed it, and what it got.
// It is bounded, and holds no header and no secret.
package journal

import (
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/gcpsim/gcpsim/internal/document"
)

// The oldest entries go when there are more than MaxEntries or they hold more than MaxBytes.
const (
	MaxEntries = 10_000
	MaxBytes   = 64 << 20
)

// Direct stands as the HTTP method of a write that came through the admin API, such as a seed.
const Direct = "DIRECT"

// An Entry is one request. Its documents must not change once it is added.
type Entry struct {
	Seq        int64     `json:"seq"` // counts from 1, and on through a reset
	Time       time.Time `json:"time"`
	HTTPMethod string    `json:"httpMethod"`
	URL        string    `json:"url"`
	Method     string    `json:"method,omitempty"` // Google's id, such as compute.networks.insert
	Project    string    `json:"project,omitempty"`
	Status     int       `json:"status"` // 0 if the connection was dropped
	// Fault is the effect of the fault that struck the request, if one did.
	Fault string `json:"fault,omitempty"`
	// Error is the message of a refusal, or of an operation that failed.
	Error          string          `json:"error,omitempty"`
	NotImplemented bool            `json:"notImplemented,omitempty"`
	Request        document.Object `json:"request,omitempty"`
	// UnknownFields were sent and are not in the schema of SchemaDate. They may only be newer.
	UnknownFields []string   `json:"unknownFields,omitempty"`
	SchemaDate    string     `json:"schemaDate,omitempty"`
	Resources     []Resource `json:"resources,omitempty"`

	size int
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

// A Resource is one request's dealings with one resource.
type Resource struct {
	Name   string `json:"name"` // such as compute/projects/p/global/networks/n
	Kind   string `json:"kind"` // such as compute.networks
	Action Action `json:"action"`
	// Generic is set when the kind has no declaration, so that it only echoes.
	Generic bool `json:"generic,omitempty"`
	// Indirect is set when the server made the write itself, as GKE makes instance groups.
	Indirect bool `json:"indirect,omitempty"`
	// Sent is the resource as the request asked for it: an update is merged into what was there.
	Sent    document.Object `json:"sent,omitempty"`
	Stored  document.Object `json:"stored,omitempty"`
	Changes []Change        `json:"changes,omitempty"`
}

// A Change is what one mutation did to one field. A side that lacks the field is nil.
type Change struct {
	Mutation string `json:"mutation"`
	Path     string `json:"path"`
	Before   any    `json:"before"`
	After    any    `json:"after"`
}

// A Journal holds the latest entries. It is safe for concurrent use, and its zero value is ready.
type Journal struct {
	// Observe, if set before the first entry, sees each entry once it is added.
	Observe func(Entry)

	mu      sync.Mutex
	entries []Entry
	size    int
	lastSeq int64
}

// Add numbers an entry, takes its secrets out and keeps it.
func (j *Journal) Add(entry Entry) {
	entry.redact()
	entry.size = entry.estimateSize()

	j.mu.Lock()
	j.lastSeq++
	entry.Seq = j.lastSeq
	j.entries = append(j.entries, entry)
	j.size += entry.size
	for len(j.entries) > MaxEntries || j.size > MaxBytes {
		j.size -= j.entries[0].size
		j.entries[0] = Entry{}
		j.entries = j.entries[1:]
	}
	j.mu.Unlock()

	if j.Observe != nil {
		j.Observe(entry)
	}
}

// AddAll adds entries in order.
func (j *Journal) AddAll(entries []Entry) {
	for _, entry := range entries {
		j.Add(entry)
	}
}

// After returns the entries that are kept and numbered above seq, oldest first.
func (j *Journal) After(seq int64) []Entry {
	j.mu.Lock()
	defer j.mu.Unlock()
	first := sort.Search(len(j.entries), func(i int) bool { return j.entries[i].Seq > seq })
	return slices.Clone(j.entries[first:])
}

// Reset forgets the entries of a project, or with "" all.
func (j *Journal) Reset(project string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.entries = slices.DeleteFunc(j.entries, func(entry Entry) bool {
		goes := project == "" || entry.Project == project
		if goes {
			j.size -= entry.size
		}
		return goes
	})
}

func (e *Entry) estimateSize() int {
	size := len(e.URL) + len(e.Error) + document.Size(e.Request)
	for _, field := range e.UnknownFields {
		size += document.Size(field)
	}
	for _, resource := range e.Resources {
		size += document.Size(resource.Name) + document.Size(resource.Sent) + document.Size(resource.Stored)
		for _, change := range resource.Changes {
			size += len(change.Path) + document.Size(change.Before) + document.Size(change.After)
		}
	}
	return size
}
