package store

import (
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/blob"
	"github.com/gcpsim/gcpsim/internal/document"
)

// An entry is a record as the store holds it: packed, so that it takes little
// memory and the garbage collector's work does not grow with every field stored.
type entry struct {
	packed  document.Unpacker
	content *blob.Blob
	version uint64 // of the store, when it was put
}

// An id is a key as one string, in the same order. No service or collection holds a zero byte.
func idOf(key Key) string { return key.Service + "\x00" + key.Collection + "\x00" + key.Name }

func keyOf(id string) (key Key) {
	key.Service, id, _ = strings.Cut(id, "\x00")
	key.Collection, key.Name, _ = strings.Cut(id, "\x00")
	return key
}

// pack writes first what is read without the rest.
func pack(p *document.Packer, r *Record) {
	p.Text(r.Project)
	p.Int(len(r.Uses))
	for _, used := range r.Uses {
		p.Text(idOf(used))
	}
	p.Int(int(r.Created.Unix() - time.Time{}.Unix()))
	p.Int(r.Created.Nanosecond())
	p.Value(r.Private)
	p.Value(r.Doc)
}

func (e *entry) project() string {
	u := e.packed
	return u.Text()
}

// head returns a record that has only its key, its project and its uses, and what is left to read.
func (e *entry) head(id string) (*Record, document.Unpacker) {
	u := e.packed
	r := &Record{Key: keyOf(id), Project: u.Text()}
	if n := u.Int(); n > 0 {
		r.Uses = make([]Key, n)
	}
	for i := range r.Uses {
		r.Uses[i] = keyOf(u.Text())
	}
	return r, u
}

func (e *entry) unpack(id string) *Record {
	r, u := e.head(id)
	r.Created = time.Unix(int64(u.Int())+time.Time{}.Unix(), int64(u.Int())).UTC()
	r.Private, r.Content = u.Object(), e.content
	r.PackedDoc = u
	r.Doc = u.Object()
	return r
}
