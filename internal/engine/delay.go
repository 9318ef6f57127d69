package engine

import (
	"net/http"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Under a delay, a write is stored at once and its operation joins a queue, in order of end.
// Nothing runs meanwhile: each request first ends the operations whose time has come.
// The queue is in the store, so it lasts as long as the resources do.

// queue is the collection of running operations. A record's name starts with its end.
var queue = store.Key{Service: resource.Bookkeeping, Collection: "running"}

// sortableTime writes an instant in UTC so that the order of texts is that of times.
const sortableTime = "2006-01-02T15:04:05.000000000Z"

func formatSortable(instant time.Time) string { return instant.UTC().Format(sortableTime) }

// A span is the time in which an operation runs.
type span struct{ start, end time.Time }

func (s span) doc() document.Object {
	return document.Object{"start": formatSortable(s.start), "end": formatSortable(s.end)}
}

// spanOf reads what [span.doc] wrote.
func spanOf(doc document.Object) span {
	start, _ := time.Parse(sortableTime, doc.Text("start"))
	end, _ := time.Parse(sortableTime, doc.Text("end"))
	return span{start, end}
}

// step returns which of n equal parts of the span an instant is in, from 0 to n-1.
func (s span) step(now time.Time, n int) int {
	part := float64(now.Sub(s.start)) / float64(max(s.end.Sub(s.start), 1))
	return min(int(max(0, min(part, 1))*float64(n)), n-1)
}

// enqueue makes a stored operation run until its end. With deletion, that is when the target goes.
func (c *call) enqueue(operation store.Key, running span, deletion document.Object) error {
	const ring = "running"
	_, _, oldest := nextSlot(c.tx, ring, MaxOperations)
	if c.tx.Has(oldest) {
		return apierror.New(http.StatusTooManyRequests, "RESOURCE_EXHAUSTED", "rateLimitExceeded",
			"Too many operations: gcpsim runs at most %d at once.", MaxOperations)
	}
	entry := running.doc()
	entry["operation"] = operation.String()
	entry.Set("deletion", deletion)
	for _, key := range c.storeActivities(operation, running) {
		entry.Append("occupies", key.String())
	}
	key := queue.Named(formatSortable(running.end) + " " + operation.Name)
	c.tx.Put(&store.Record{Key: key, Project: c.Project.ID, Doc: entry})
	c.Store().KeepLatest(ring, MaxOperations, key)
	return nil
}

// firstQueued returns the running operation that ends first, or nil.
func firstQueued(tx *store.Tx) *store.Record {
	for entry := range tx.List(queue) {
		return entry
	}
	return nil
}

// resume looks for running operations in records that came from a data folder or a snapshot.
// An engine with no delay of its own would otherwise never end them.
func (e *Engine) resume() {
	if e.delay > 0 || firstQueued(e.store.Snapshot()) != nil {
		e.delayed.Store(true)
	}
}

// endDueOperations ends, in order, the operations whose time has come.
func (e *Engine) endDueOperations(now time.Time) error {
	isDue := func(entry *store.Record) bool { return entry != nil && !spanOf(entry.Doc).end.After(now) }
	if !e.delayed.Load() || !isDue(firstQueued(e.store.Snapshot())) {
		return nil
	}
	return e.store.Update(func(tx *store.Tx) error {
		for entry := firstQueued(tx); isDue(entry); entry = firstQueued(tx) {
			e.endOperation(tx, entry)
		}
		return nil
	})
}

func (e *Engine) endOperation(tx *store.Tx, entry *store.Record) {
	tx.Delete(entry.Key)
	key := keyNamed(entry.Doc.Text("operation"))
	for _, occupied := range entry.Doc.Texts("occupies") {
		release(tx, keyNamed(occupied), key)
	}
	if running := tx.Get(key); running != nil {
		done := *running
		done.Private = nil
		tx.Put(&done)
	}
	if entry.Doc.Has("deletion") {
		e.finishDeletion(tx, entry, key)
	}
}

// showProgress turns a stored operation, which reads as done, into what it is while it runs.
func (d *draft) showProgress() {
	if d.Private.Has("end") {
		d.Collection.Service.Operations.Running(d.Doc, spanOf(d.Private).step(d.Now(), 100))
	}
}
