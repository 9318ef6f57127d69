// Package store keeps resources in order of key, and knows which refers to which.
//
// There is one writer at a time. It works on a copy-on-write snapshot that becomes
// the store's state only if it succeeds, so readers take no lock and a refused
// request leaves nothing behind.
package store

import (
	"sync"
	"sync/atomic"
	"time"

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

// A Keeper holds a copy of the store that outlasts the process.
type Keeper interface {
	// Keep stores a transaction's changes, all or none, before anyone can read them.
	Keep(changes Changes) error
}

// Changes are what one transaction did.
type Changes struct {
	Cleared bool // every record went, before the rest
	Put     []*Record
	Deleted []Key
}

// A Store is the emulator's whole state. It is safe for concurrent use.
type Store struct {
	keeper  Keeper // nil if memory is all
	writer  sync.Mutex
	current atomic.Pointer[Tx]
}

// New returns an empty store in memory.
func New() *Store { return Kept(nil, nil) }

// Kept returns a store of the records that a keeper has, which tells it of every change.
func Kept(keeper Keeper, records []*Record) *Store {
	tx := &Tx{writable: true}
	tx.Clear()
	for _, record := range records {
		tx.Put(record)
	}
	tx.writable = false
	s := &Store{keeper: keeper}
	s.current.Store(tx)
	return s
}

// Snapshot returns the present state, for reading only. Later writes do not show in it.
func (s *Store) Snapshot() *Tx { return s.current.Load() }

// Update runs write as one transaction. If it fails or panics, or cannot be kept, nothing changes.
func (s *Store) Update(write func(*Tx) error) error {
	s.writer.Lock()
	defer s.writer.Unlock()
	base := s.current.Load()
	tx := &Tx{records: base.records.Copy(), uses: base.uses.Copy(), writable: true}
	if s.keeper != nil {
		tx.touched = map[Key]bool{}
	}
	if err := write(tx); err != nil {
		return err
	}
	if changes := tx.changesSince(base); changes.Cleared || changes.Put != nil || changes.Deleted != nil {
		if err := s.keeper.Keep(changes); err != nil {
			return err
		}
	}
	tx.writable, tx.touched = false, nil
	s.current.Store(tx)
	return nil
}

// changesSince returns nothing if tx did not note what it touched.
func (tx *Tx) changesSince(base *Tx) Changes {
	changes := Changes{Cleared: tx.cleared && tx.touched != nil}
	for key := range tx.touched {
		switch record := tx.Get(key); {
		case !tx.cleared && record == base.Get(key): // an attempt that was undone
		case record == nil:
			changes.Deleted = append(changes.Deleted, key)
		default:
			changes.Put = append(changes.Put, record)
		}
	}
	return changes
}
