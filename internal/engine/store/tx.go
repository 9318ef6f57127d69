package store

import (
	"iter"
	"strconv"
	"strings"

	"github.com/tidwall/btree"
)

// treeDegree is small because a write copies every node between the root and its record.
const treeDegree = 8

// A state is all that a store holds at one moment.
type state struct {
	records *btree.Map[string, *entry] // by id
	// uses is the reverse index of [Record.Uses]. Each key is the [usePrefix] of the record that is used, followed by the user's id.
	// Its value is the user.
	uses    *btree.Map[string, *entry]
	version uint64 // goes up with every change
}

func emptyState(version uint64) state {
	return state{btree.NewMap[string, *entry](treeDegree), btree.NewMap[string, *entry](treeDegree), version}
}

// fork returns a state that can change while s is read.
func (s state) fork() state { return state{s.records.Copy(), s.uses.Copy(), s.version} }

// usePrefix returns how the reverse index's keys for a record start. The length of
// the id comes first, since a name may hold any byte and so no separator would do.
func usePrefix(id string) string { return strconv.Itoa(len(id)) + ":" + id }

// A Tx is a view of the store, for one goroutine. Do not write while ranging over one of its sequences.
type Tx struct {
	state
	cache map[*entry]*Record // records that are decoded already: hooks ask for the same one many times

	writable bool
	cleared  bool
	touched  map[string]bool // the ids that were written; nil unless the store has a backend
}

// Writable reports whether tx belongs to a running [Store.Update].
func (tx *Tx) Writable() bool { return tx.writable }

// Version returns a number that goes up with every change to the store.
func (tx *Tx) Version() uint64 { return tx.version }

// Len returns the number of records.
func (tx *Tx) Len() int { return tx.records.Len() }

// Has reports whether there is a record with a key. It costs less than [Tx.Get].
func (tx *Tx) Has(key Key) bool {
	_, found := tx.records.Get(idOf(key))
	return found
}

// Get returns the record with a key, or nil.
func (tx *Tx) Get(key Key) *Record {
	e, found := tx.records.Get(idOf(key))
	if !found {
		return nil
	}
	return tx.cached(e, key)
}

// cached returns an entry's record, which it decodes once in a transaction.
func (tx *Tx) cached(e *entry, key Key) *Record {
	if tx.cache == nil {
		tx.cache = map[*entry]*Record{}
	}
	if tx.cache[e] == nil {
		tx.cache[e] = e.record(key)
	}
	return tx.cache[e]
}

// scanned returns an entry's record for a sequence. Only a write caches it, since a write may list the same
// records many times. A read may list the whole store, and must not hold all of it decoded.
func (tx *Tx) scanned(e *entry, id string) *Record {
	if tx.writable || tx.cache[e] != nil {
		return tx.cached(e, keyOf(id))
	}
	return e.record(keyOf(id))
}

// All yields every record, in order of key.
func (tx *Tx) All() iter.Seq[*Record] { return tx.scan("", "", "") }

// List yields the records of from's collection in order, starting at from's name.
func (tx *Tx) List(from Key) iter.Seq[*Record] { return tx.ListOf("", from) }

// ListOf is [Tx.List] over the records of one project, or of all if project is "". It does not decode the others.
func (tx *Tx) ListOf(project string, from Key) iter.Seq[*Record] {
	return tx.scan(idOf(from.Named("")), idOf(from), project)
}

// Below yields, in order, a service's records whose collection starts with prefix.
func (tx *Tx) Below(service, prefix string) iter.Seq[*Record] {
	start := service + "\x00" + prefix
	return tx.scan(start, start, "")
}

// scan yields the records whose ids start with prefix, beginning at the id from.
func (tx *Tx) scan(prefix, from, project string) iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		tx.records.Ascend(from, func(id string, e *entry) bool {
			if !strings.HasPrefix(id, prefix) {
				return false
			}
			if project != "" && e.project != project {
				return true
			}
			return yield(tx.scanned(e, id))
		})
	}
}

// Keys yields, in order, every key that is not less than from, with its record's project. It decodes nothing.
func (tx *Tx) Keys(from Key) iter.Seq2[Key, string] {
	return func(yield func(Key, string) bool) {
		tx.records.Ascend(idOf(from), func(id string, e *entry) bool { return yield(keyOf(id), e.project) })
	}
}
