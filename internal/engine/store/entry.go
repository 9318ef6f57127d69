package store

import (
	"bytes"
	"encoding/json"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
)

// An entry is a record as the store holds it. Its documents are JSON text, which takes
// far less memory than a tree of maps and which the garbage collector need not scan.
type entry struct {
	project      string
	created      time.Time
	doc, private []byte // nil for a nil document
	content      *blob.Blob
	uses         []string // ids

	summaries atomic.Pointer[cachedSummary] // the only field that changes
}

// idOf joins a key into one string, its id. Ids sort as keys do, because no service or collection holds a zero byte.
func idOf(key Key) string { return key.Service + "\x00" + key.Collection + "\x00" + key.Name }

// keyOf is the reverse of [idOf].
func keyOf(id string) (key Key) {
	key.Service, id, _ = strings.Cut(id, "\x00")
	key.Collection, key.Name, _ = strings.Cut(id, "\x00")
	return key
}

// newEntry returns the entry of a record, given the text of its documents.
func newEntry(r *Record, doc, private []byte) *entry {
	e := &entry{
		project: strings.Clone(r.Project), // so that it does not hold on to the URL that it was cut from
		created: r.Created.UTC(),
		doc:     doc,
		private: private,
		content: r.Content,
	}
	for _, used := range r.Uses {
		e.uses = append(e.uses, idOf(used))
	}
	return e
}

func (e *entry) record(key Key) *Record {
	r := &Record{Key: key, Project: e.project, Created: e.created, Doc: decode(e.doc), Private: decode(e.private), Content: e.content}
	for _, used := range e.uses {
		r.Uses = append(r.Uses, keyOf(used))
	}
	return r
}

// encode panics on a value that JSON cannot hold, which is a bug in the caller.
func encode(doc document.Object) []byte {
	if doc == nil {
		return nil
	}
	text, err := json.Marshal(document.Normalized(doc))
	if err != nil {
		panic(err)
	}
	return text
}

// decode reads what [encode] wrote. Unlike [document.Parse], it has no limit on nesting.
func decode(text []byte) document.Object {
	if text == nil {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		panic(err)
	}
	doc, _ := document.FromJSON(value).(document.Object)
	return doc
}
