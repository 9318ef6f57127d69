package engine

import (
	"iter"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// records are a call's [resource.Store].
type records struct{ call *call }

// Store implements [resource.Writer].
func (c *call) Store() resource.Store { return records{c} }

func (r records) Put(record *store.Record) {
	old := r.call.tx.Get(record.Key)
	r.call.tx.Put(record)
	r.journal(record.Key, old, r.call.tx.Get(record.Key))
}

func (r records) Remove(key store.Key) {
	if old := r.call.tx.Get(key); old != nil {
		r.call.tx.Delete(key)
		r.journal(key, old, nil)
	}
}

// journal reports a record that was put or removed, if it is a resource and the entry does not have its write yet.
func (r records) journal(key store.Key, before, after *store.Record) {
	c := r.call
	kind := c.engine.visibleKind(key)
	if kind == "" || c.journalled[key] && after != nil {
		return
	}
	isTarget := c.Target.Name == "" || strings.HasPrefix(key.String()+"/", c.Target.String()+"/")
	written := journal.Resource{Name: key.String(), Kind: kind, Indirect: !isTarget}
	switch {
	case after == nil:
		written.Action = journal.Deleted
	case before == nil:
		written.Action, written.Stored = journal.Created, after.Doc
	default:
		written.Action, written.Stored, written.Effects = journal.Updated, after.Doc, effectsOn(before.Doc, after.Doc)
	}
	c.journal(key, written)
}

func (r records) Below(key store.Key) iter.Seq[*store.Record] {
	return r.call.tx.Below(key.Service, key.Path()+"/")
}

func (r records) UsedFrom(from store.Key) iter.Seq2[store.Key, store.Key] {
	return r.call.tx.UsedFrom(from)
}

func (r records) KeepLatest(ring string, size int, newest store.Key) {
	tx := r.call.tx
	slot, index, oldest := nextSlot(tx, ring, size)
	if oldest.Name != "" {
		tx.DeleteTree(oldest)
	}
	tx.Put(&store.Record{Key: slot, Doc: document.Object{"service": newest.Service, "path": newest.Path()}})
	tx.Put(&store.Record{Key: slot.Named("cursor"), Doc: document.Object{"index": float64(index)}})
}

// nextSlot returns the slot of a ring that is taken next, and the key, if any, that has it now.
func nextSlot(tx *store.Tx, ring string, size int) (slot store.Key, index int, holder store.Key) {
	cursor := store.Key{Service: resource.Bookkeeping, Collection: "rings/" + ring, Name: "cursor"}
	if record := tx.Get(cursor); record != nil {
		index = (record.Doc.Int("index") + 1) % size
	}
	slot = cursor.Named(strconv.Itoa(index))
	if old := tx.Get(slot); old != nil {
		holder = store.KeyOf(old.Doc.Text("service"), old.Doc.Text("path"))
	}
	return slot, index, holder
}
