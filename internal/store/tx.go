package store

import (
	"iter"
	"strings"

	"github.com/tidwall/btree"
)

// A Tx is a view of the store. Collect what a sequence yields before writing.
type Tx struct {
	records  *btree.BTreeG[*Record]
	uses     *btree.BTreeG[use]
	writable bool
	cleared  bool
	touched  map[Key]bool // nil unless the store has a keeper
}

// A use is an entry of the reverse index of [Record.Uses].
type use struct{ target, user Key }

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

// Len returns the number of records.
func (tx *Tx) Len() int { return tx.records.Len() }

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
	tx.touch(record.Key)
	old, _ := tx.records.Set(record)
	tx.forgetUses(old)
	for _, target := range record.Uses {
		tx.uses.Set(use{target, record.Key})
	}
}

// Delete removes the record with a key, if there is one.
func (tx *Tx) Delete(key Key) {
	tx.touch(key)
	old, _ := tx.records.Delete(&Record{Key: key})
	tx.forgetUses(old)
}

// Clear removes every record. It cannot be part of an [Tx.Attempt].
func (tx *Tx) Clear() {
	tx.mustBeWritable()
	options := btree.Options{NoLocks: true, Degree: 16}
	tx.records = btree.NewBTreeGOptions(func(a, b *Record) bool { return a.Key.Compare(b.Key) < 0 }, options)
	tx.uses = btree.NewBTreeGOptions(func(a, b use) bool {
		if a.target != b.target {
			return a.target.Compare(b.target) < 0
		}
		return a.user.Compare(b.user) < 0
	}, options)
	tx.cleared = true
}

func (tx *Tx) touch(key Key) {
	tx.mustBeWritable()
	if tx.touched != nil {
		tx.touched[key] = true
	}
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
