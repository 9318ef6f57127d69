// Package store keeps resources in order of key, and knows which refers to which.
//
// There is one writer at a time. It works on a copy-on-write snapshot that becomes
// the store's state only if it succeeds, so readers take no lock and a refused
// request leaves nothing behind.
package store

import (
	"iter"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/btree"

	"github.com/gcpsim/gcpsim/internal/blob"
	"github.com/gcpsim/gcpsim/internal/document"
)

// A Record is a stored resource. Nothing in it may change once it is stored.
type Record struct {
	Key     Key
	Project string // the id of its owner
	Created time.Time
	Doc     document.Object // in the API's own fields
	Private document.Object // what the server knows of it and never shows
	Content *blob.Blob      // the bytes of an object
	Uses    []Key           // what cannot be deleted while this exists
}

// A use is an entry of the reverse index of [Record.Uses].
type use struct{ target, user Key }

// A Store is the emulator's whole state. It is safe for concurrent use.
type Store struct {
	writer  sync.Mutex
	current atomic.Pointer[Tx]
}

// New returns an empty store.
func New() *Store {
	s := new(Store)
	s.Reset()
	return s
}

// Reset empties the store.
func (s *Store) Reset() {
	s.writer.Lock()
	defer s.writer.Unlock()
	options := btree.Options{NoLocks: true, Degree: 16}
	s.current.Store(&Tx{
		records: btree.NewBTreeGOptions(func(a, b *Record) bool { return a.Key.Compare(b.Key) < 0 }, options),
		uses: btree.NewBTreeGOptions(func(a, b use) bool {
			if a.target != b.target {
				return a.target.Compare(b.target) < 0
			}
			return a.user.Compare(b.user) < 0
		}, options),
	})
}

// Snapshot returns the present state, for reading only. Later writes do not show in it.
func (s *Store) Snapshot() *Tx { return s.current.Load() }

// Update runs write as one transaction. If it fails or panics, nothing changes.
func (s *Store) Update(write func(*Tx) error) error {
	s.writer.Lock()
	defer s.writer.Unlock()
	base := s.current.Load()
	tx := &Tx{records: base.records.Copy(), uses: base.uses.Copy(), writable: true}
	if err := write(tx); err != nil {
		return err
	}
	tx.writable = false
	s.current.Store(tx)
	return nil
}

// A Tx is a view of the store. Collect what a sequence yields before writing.
type Tx struct {
	records  *btree.BTreeG[*Record]
	uses     *btree.BTreeG[use]
	writable bool
}

// Writable reports whether tx belongs to a running [Store.Update].
func (tx *Tx) Writable() bool { return tx.writable }

// Attempt runs a part of the transaction. If it fails, only that part is undone.
func (tx *Tx) Attempt(write func() error) error {
	tx.mustBeWritable()
	records, uses := tx.records.Copy(), tx.uses.Copy()
	err := write()
	if err != nil {
		tx.records, tx.uses = records, uses
	}
	return err
}

// Get returns the record with a key, or nil.
func (tx *Tx) Get(key Key) *Record {
	record, _ := tx.records.Get(&Record{Key: key})
	return record
}

// All yields every record, in order of key.
func (tx *Tx) All() iter.Seq[*Record] { return tx.records.Scan }

// List yields the records of from's collection in order, starting at from's name.
func (tx *Tx) List(from Key) iter.Seq[*Record] {
	return tx.scan(from, func(key Key) bool { return key.Collection == from.Collection })
}

// Below yields, in order, a service's records whose collection starts with prefix.
func (tx *Tx) Below(service, prefix string) iter.Seq[*Record] {
	return tx.scan(Key{Service: service, Collection: prefix}, func(key Key) bool {
		return strings.HasPrefix(key.Collection, prefix)
	})
}

func (tx *Tx) scan(from Key, inRange func(Key) bool) iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		tx.records.Ascend(&Record{Key: from}, func(record *Record) bool {
			return record.Key.Service == from.Service && inRange(record.Key) && yield(record)
		})
	}
}

// Users yields, in order, the records that use a key.
func (tx *Tx) Users(target Key) iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		tx.uses.Ascend(use{target: target}, func(u use) bool {
			return u.target == target && yield(tx.Get(u.user))
		})
	}
}

// Put stores a record in place of any with the same key.
func (tx *Tx) Put(record *Record) {
	tx.mustBeWritable()
	old, _ := tx.records.Set(record)
	tx.forgetUses(old)
	for _, target := range record.Uses {
		tx.uses.Set(use{target, record.Key})
	}
}

// Delete removes the record with a key, if there is one.
func (tx *Tx) Delete(key Key) {
	tx.mustBeWritable()
	old, _ := tx.records.Delete(&Record{Key: key})
	tx.forgetUses(old)
}

func (tx *Tx) forgetUses(record *Record) {
	if record == nil {
		return
	}
	for _, target := range record.Uses {
		tx.uses.Delete(use{target, record.Key})
	}
}

func (tx *Tx) mustBeWritable() {
	if !tx.writable {
		panic("store: write outside Update")
	}
}
