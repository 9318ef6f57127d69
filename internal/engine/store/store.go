// Package store holds resources in order of key, with an index of which resource uses which.
//
// There is one writer at a time. It works on a copy-on-write snapshot that becomes
// the store's state only if it succeeds, so readers take no lock and a refused
// request leaves nothing behind.
package store

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
)

// A Record is a stored resource. Nothing in it may change once it is stored.
type Record struct {
	Key     Key
	Project string // the id of its owner
	Created time.Time
	Doc     document.Object // in the API's own fields
	Private document.Object // the server's own data about it, which clients never see
	Content *blob.Blob      // the bytes of an object
	Uses    []Key           // the resources that cannot be deleted while this one exists
}

// A Backend holds a copy of the store that outlasts the process.
type Backend interface {
	// Commit saves all of a transaction's changes or none. It is called before any reader can see them.
	Commit(changes Changes) error
}

// Changes are what one transaction did.
type Changes struct {
	Cleared bool // every record was removed before the other changes
	Put     []*Record
	Deleted []Key
}

// A Store is the emulator's whole state. It is safe for concurrent use.
type Store struct {
	backend Backend // nil if the store is only in memory
	writer  sync.Mutex
	current atomic.Pointer[state]
}

// New returns an empty store in memory.
func New() *Store {
	s := new(Store)
	s.current.Store(new(emptyState(0)))
	return s
}

// NewDurable returns a store that commits every change to a backend. It starts with the records
// that load puts in it, which the backend already has.
func NewDurable(backend Backend, load func(*Tx) error) (*Store, error) {
	s := New()
	if err := s.Update(load); err != nil {
		return nil, err
	}
	s.backend = backend
	return s, nil
}

// Snapshot returns a new view of the present state, for reading only. Later writes do not show in it.
func (s *Store) Snapshot() *Tx { return &Tx{state: *s.current.Load()} }

// Update runs write as one transaction. If it fails or panics, or the backend cannot commit it, nothing changes.
func (s *Store) Update(write func(*Tx) error) error {
	s.writer.Lock()
	defer s.writer.Unlock()
	base := s.current.Load()
	tx := &Tx{state: base.fork(), writable: true}
	if s.backend != nil {
		tx.touched = map[string]bool{}
	}
	err := write(tx)
	tx.writable = false
	if err != nil || tx.version == base.version {
		return err
	}
	if s.backend != nil {
		if err := s.backend.Commit(tx.changesSince(base)); err != nil {
			return err
		}
	}
	s.current.Store(new(tx.state))
	return nil
}

func (tx *Tx) changesSince(base *state) Changes {
	changes := Changes{Cleared: tx.cleared}
	for id := range tx.touched {
		before, _ := base.records.Get(id)
		after, _ := tx.records.Get(id)
		switch after {
		case before: // the change was undone
		case nil:
			changes.Deleted = append(changes.Deleted, keyOf(id))
		default:
			changes.Put = append(changes.Put, tx.scanned(after, id))
		}
	}
	return changes
}
