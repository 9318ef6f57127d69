package engine

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// A Listing is a stored resource, named as the journal names it and without its secrets.
type Listing struct {
	Name    string          `json:"name"`
	Kind    string          `json:"kind"`
	Project string          `json:"project,omitempty"`
	Parent  string          `json:"parent,omitempty"` // the name of the nearest stored resource that it lies below
	Created time.Time       `json:"created,omitzero"`
	Stored  document.Object `json:"stored"`
}

// A Selection picks stored resources. A field that is empty picks all.
type Selection struct {
	Project, Kind, Name string
	Parent              string // the name of a resource that they lie below, at any depth
	Search              string // words that each has in its name or its kind
	After               string // the name of a resource, which need not exist any more
}

// Census counts the stored resources by project, and then by kind.
func (e *Engine) Census() map[string]map[string]int {
	counts := map[string]map[string]int{}
	for s := range e.visible(e.currentState(), store.Key{}) {
		if counts[s.project] == nil {
			counts[s.project] = map[string]int{}
		}
		counts[s.project][s.kind]++
	}
	return counts
}

// Inventory yields the selected resources in the store's order.
func (e *Engine) Inventory(s Selection) iter.Seq[Listing] {
	return func(yield func(Listing) bool) {
		tx := e.currentState()
		for seen := range e.selected(tx, s) {
			record := tx.Get(seen.key)
			listing := Listing{
				Name: seen.key.String(), Kind: seen.kind, Project: seen.project, Parent: e.parentOf(tx, seen.key),
				Created: record.Created, Stored: journal.Redact(record.Doc),
			}
			if !yield(listing) {
				return
			}
		}
	}
}

// Count counts by kind what a selection would pick without its Kind and After.
func (e *Engine) Count(s Selection) map[string]int {
	s.Kind, s.After = "", ""
	counts := map[string]int{}
	for seen := range e.selected(e.currentState(), s) {
		counts[seen.kind]++
	}
	return counts
}

// PageBack returns how many resources a selection's After skips, and the After that skips a page fewer.
func (e *Engine) PageBack(s Selection, pageSize int) (skipped int, previous string) {
	after := keyNamed(s.After)
	s.After = ""
	latest := make([]store.Key, pageSize+1) // a ring
	for seen := range e.selected(e.currentState(), s) {
		if seen.key.Compare(after) > 0 {
			break
		}
		latest[skipped%len(latest)] = seen.key
		skipped++
	}
	if skipped <= pageSize {
		return skipped, ""
	}
	return skipped, latest[skipped%len(latest)].String()
}

// selected yields what a selection picks. It reads only the keys that its Name, Parent and After leave open.
func (e *Engine) selected(tx *store.Tx, s Selection) iter.Seq[summary] {
	name, after, parent := keyNamed(s.Name), keyNamed(s.After), keyNamed(s.Parent)
	below := store.Key{Service: parent.Service, Collection: parent.Path()}
	from := slices.MaxFunc([]store.Key{name, after, below}, store.Key.Compare)
	words := strings.Fields(fold(s.Search))
	return func(yield func(summary) bool) {
		for seen := range e.visible(tx, from) {
			rest, hasPrefix := strings.CutPrefix(seen.key.Collection, below.Collection)
			switch {
			case s.Name != "" && seen.key != name, s.Parent != "" && (seen.key.Service != below.Service || !hasPrefix):
				return
			case s.Parent != "" && rest != "" && rest[0] != '/': // below a neighbour whose name is longer
			case s.Project != "" && seen.project != s.Project, s.Kind != "" && seen.kind != s.Kind:
			case seen.key == after, !seen.has(words):
			case !yield(seen):
				return
			}
		}
	}
}

var separators = strings.NewReplacer("_", "", "-", "")

// fold spells text so that node_pools, nodePools and node-pools are the same.
func fold(text string) string { return separators.Replace(strings.ToLower(text)) }

// parentOf returns the name of the nearest resource that a key lies below, or "".
func (e *Engine) parentOf(tx *store.Tx, key store.Key) string {
	for key.Collection != "" {
		key = store.KeyOf(key.Service, key.Collection)
		if tx.Has(key) && e.visibleKind(key) != "" {
			return key.String()
		}
	}
	return ""
}

// currentState returns the present state, without what operations have deleted by now.
func (e *Engine) currentState() *store.Tx {
	_ = e.endDueOperations(e.clock()) // at worst, what has just been deleted is still there
	return e.store.Snapshot()
}

// A summary is what is known of a resource without decoding its record.
type summary struct {
	key           store.Key
	project, kind string
}

// has reports whether each of some folded words is in the resource's kind or its name, escaped or not.
func (s summary) has(words []string) bool {
	if len(words) == 0 {
		return true
	}
	text := fold(s.kind + " " + s.key.String() + " " + s.key.Name)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// visible yields the records that are resources, from a key on.
func (e *Engine) visible(tx *store.Tx, from store.Key) iter.Seq[summary] {
	return func(yield func(summary) bool) {
		// A collection's records are neighbours, so its kind is looked up once.
		var collection store.Key
		var kind, previous string
		for key, project := range tx.Keys(from) {
			// Singletons are the exception: each has its kind's name, beside the others of its parent.
			next := key.Named("")
			if next != collection || strings.HasSuffix(kind, "."+previous) {
				collection, kind = next, e.visibleKind(key)
			}
			previous = key.Name
			if kind != "" && !yield(summary{key, project, kind}) {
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
	if key.Kind() == resource.PolicyCollection {
		return resource.PolicyKind(e.visibleKind(key.Parent()))
	}
	for _, version := range service.Versions {
		if v, err := e.version(service, version); err == nil {
			if of := v.CollectionOf(key); of != nil {
				return of.Name
			}
		}
	}
	return key.Service + "." + key.Kind() // no method gets it by name
}
