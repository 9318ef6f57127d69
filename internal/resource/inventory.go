package resource

import (
	"iter"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/journal"
	"github.com/gcpsim/gcpsim/internal/store"
)

// A Listing is a stored resource, named as the journal names it and without its secrets.
type Listing struct {
	Name    string          `json:"name"`
	Kind    string          `json:"kind"`
	Project string          `json:"project,omitempty"`
	Created time.Time       `json:"created,omitzero"`
	Stored  document.Object `json:"stored"`
}

// A Selection picks stored resources. A field that is empty picks all.
type Selection struct {
	Project, Kind, Name string
	After               string // the name of a resource, which need not exist any more
}

// Census counts the stored resources by project, and then by kind.
func (e *Engine) Census() map[string]map[string]int {
	counts := map[string]map[string]int{}
	for record, kind := range e.visible(e.store.Snapshot().All()) {
		if counts[record.Project] == nil {
			counts[record.Project] = map[string]int{}
		}
		counts[record.Project][kind]++
	}
	return counts
}

// Inventory yields the selected resources in the store's order.
func (e *Engine) Inventory(s Selection) iter.Seq[Listing] {
	tx, after := e.store.Snapshot(), keyNamed(s.After)
	records := tx.All()
	if s.Name != "" {
		records = func(yield func(*store.Record) bool) {
			if record := tx.Get(keyNamed(s.Name)); record != nil {
				yield(record)
			}
		}
	}
	return func(yield func(Listing) bool) {
		for record, kind := range e.visible(records) {
			selected := (s.Project == "" || record.Project == s.Project) && (s.Kind == "" || kind == s.Kind) && record.Key.Compare(after) > 0
			if selected && !yield(Listing{record.Key.String(), kind, record.Project, record.Created, journal.Redact(record.Doc)}) {
				return
			}
		}
	}
}

// keyNamed is the inverse of [store.Key.String].
func keyNamed(name string) store.Key {
	service, path, _ := strings.Cut(name, "/")
	return store.KeyOf(service, path)
}

// visible yields the records that are resources, each with its kind.
func (e *Engine) visible(records iter.Seq[*store.Record]) iter.Seq2[*store.Record, string] {
	return func(yield func(*store.Record, string) bool) {
		_ = e.settle(e.clock()) // at worst, what has just been deleted is still listed
		// A collection's records are neighbours, so its kind is looked up once.
		var collection store.Key
		var kind string
		for record := range records {
			if next := record.Key.Named(""); next != collection {
				collection, kind = next, e.visibleKind(record.Key)
			}
			if kind != "" && !yield(record, kind) {
				return
			}
		}
	}
}

// visibleKind returns the name of a key's kind, or "" for bookkeeping and for what is on or below a shelf.
func (e *Engine) visibleKind(key store.Key) string {
	service := e.services[key.Service]
	if service == nil {
		return ""
	}
	for holder := key; holder.Collection != ""; holder = holder.Parent() {
		if holder != holder.Unshelved() {
			return ""
		}
	}
	for _, version := range service.Versions {
		if s, err := e.surface(service, version); err == nil {
			if c := s.collectionOf(key); c != nil {
				return c.kindName()
			}
		}
	}
	return key.Service + "." + key.Kind() // no method gets it by name, as with an IAM policy
}
