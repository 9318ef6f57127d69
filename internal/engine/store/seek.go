package store

import (
	"iter"
	"strings"
)

// The sequences in this file seek past the records that they do not yield, so the number of those does not slow them.

// pastCollection returns a key that sorts after every key of a collection, and before the next collection.
func pastCollection(key Key) Key {
	return Key{Service: key.Service, Collection: key.Collection + "\x01"}
}

// Collections yields, in order, a service's collections that start with prefix and have a record.
func (tx *Tx) Collections(service, prefix string) iter.Seq[Key] {
	return func(yield func(Key) bool) {
		for from := (Key{Service: service, Collection: prefix}); ; {
			var first Key
			for first = range tx.Keys(from) {
				break
			}
			if first.Service != service || !strings.HasPrefix(first.Collection, prefix) || !yield(first.Named("")) {
				return
			}
			from = pastCollection(first)
		}
	}
}

// Users yields, in order, the records that use a key. If wanted rejects one, the rest of its collection is skipped.
// A nil wanted takes all.
func (tx *Tx) Users(target Key, wanted func(Key) bool) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		prefix := usePrefix(idOf(target))
		for from := prefix; from != ""; {
			uses := tx.usesFrom(prefix, from)
			from = ""
			for use, e := range uses {
				user := keyOf(use[len(prefix):])
				if wanted != nil && !wanted(user) {
					from = prefix + idOf(pastCollection(user))
					break
				}
				if !yield(Ref{user, e}) {
					return
				}
			}
		}
	}
}

// UsedFrom yields pairs of a key that is used and a record that uses it, in order. It covers the keys in
// from's collection whose names have the same length as from's and are not less than it.
func (tx *Tx) UsedFrom(from Key) iter.Seq2[Key, Key] {
	return func(yield func(target, user Key) bool) {
		first := usePrefix(idOf(from))
		nameStart, nameEnd := len(first)-len(from.Name), len(first)
		for use := range tx.usesFrom(first[:nameStart], first) {
			if !yield(from.Named(use[nameStart:nameEnd]), keyOf(use[nameEnd:])) {
				return
			}
		}
	}
}

// usesFrom yields the part of the reverse index whose keys start with prefix and are not less than from.
func (tx *Tx) usesFrom(prefix, from string) iter.Seq2[string, *entry] {
	return func(yield func(string, *entry) bool) {
		tx.uses.Ascend(from, func(use string, user *entry) bool { return strings.HasPrefix(use, prefix) && yield(use, user) })
	}
}
