package store

import "strings"

// Put stores a copy of a record in place of any with the same key.
func (tx *Tx) Put(record *Record) { tx.PutEncoded(record, encode(record.Doc), encode(record.Private)) }

// PutEncoded is [Tx.Put] with JSON objects, or nil, in place of the record's Doc and Private. The store keeps the slices.
func (tx *Tx) PutEncoded(record *Record, doc, private []byte) {
	id, e := idOf(record.Key), newEntry(record, doc, private)
	tx.touch(id)
	old, _ := tx.records.Set(id, e)
	tx.unindex(id, old)
	for _, used := range e.uses {
		tx.uses.Set(usePrefix(used)+id, e)
	}
}

// Delete removes the record with a key, if there is one.
func (tx *Tx) Delete(key Key) {
	id := idOf(key)
	tx.touch(id)
	old, _ := tx.records.Delete(id)
	tx.unindex(id, old)
}

// DeleteTree removes the record with a key, and every record that lies below it.
func (tx *Tx) DeleteTree(key Key) {
	keys, prefix := []Key{key}, key.Path()+"/"
	for singleton := range tx.List(Key{Service: key.Service, Collection: key.Path()}) {
		keys = append(keys, singleton.Key)
	}
	for below := range tx.Keys(Key{Service: key.Service, Collection: prefix}) {
		if below.Service != key.Service || !strings.HasPrefix(below.Collection, prefix) {
			break
		}
		keys = append(keys, below)
	}
	for _, key := range keys {
		tx.Delete(key)
	}
}

// Clear removes every record. It cannot be part of an [Tx.Attempt].
func (tx *Tx) Clear() {
	tx.mustBeWritable()
	tx.state, tx.cleared = emptyState(tx.version+1), true
}

// Attempt runs a part of the transaction. If it fails, only that part is undone.
func (tx *Tx) Attempt(write func() error) error {
	tx.mustBeWritable()
	before := tx.fork()
	err := write()
	if err != nil {
		tx.state = before
	}
	return err
}

// touch notes that the record with an id is about to change.
func (tx *Tx) touch(id string) {
	tx.mustBeWritable()
	tx.version++
	if tx.touched != nil {
		tx.touched[id] = true
	}
}

// unindex removes an entry that was replaced or deleted from the cache and the reverse index.
func (tx *Tx) unindex(id string, old *entry) {
	if old == nil {
		return
	}
	delete(tx.cache, old)
	for _, used := range old.uses {
		tx.uses.Delete(usePrefix(used) + id)
	}
}

func (tx *Tx) mustBeWritable() {
	if !tx.writable {
		panic("store: write outside Update")
	}
}
