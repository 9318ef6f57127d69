// Package journal records what each request sent, what changed it, and what it got.
// It is bounded, holds no header, and shows no secret.
package journal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/document"
)

// The oldest entries are dropped when there are more than MaxEntries or they hold more than MaxBytes.
// Those of the latest [Journal.Add] always stay.
const (
	MaxEntries = 10_000
	MaxBytes   = 64 << 20
)

// MaxMalformedBytes is how much of a malformed body an entry keeps.
const MaxMalformedBytes = 4096

// A Journal holds the latest entries. It is safe for concurrent use, and its zero value is ready.
type Journal struct {
	// Observe, if set before the first entry, sees each entry once it is added and before
	// older ones are dropped to make room. So an observer that calls Entries each time misses none.
	Observe func(Entry)

	mu      sync.Mutex
	entries []encodedEntry
	size    int
	lastSeq int64
	resets  int
}

// An encodedEntry is an entry as the journal holds it: as JSON, which takes little memory and cannot change.
type encodedEntry struct {
	seq     int64
	time    time.Time // not in the text, since JSON would lose its zone and cannot hold every year
	project string
	about   []string // the names of its target and its resources
	text    []byte
}

// decode is the only way out of the journal, so it is where secrets are taken out.
func (e encodedEntry) decode() Entry {
	decoder := json.NewDecoder(bytes.NewReader(e.text))
	decoder.UseNumber()
	var entry Entry
	_ = decoder.Decode(&entry) // the journal wrote the text itself
	entry.Seq, entry.Time = e.seq, e.time
	for _, r := range entry.Resources {
		for i, change := range r.Changes {
			r.Changes[i].Before, r.Changes[i].After = document.FromJSON(change.Before), document.FromJSON(change.After)
		}
		for i, effect := range r.Effects {
			r.Effects[i].Before, r.Effects[i].After = document.FromJSON(effect.Before), document.FromJSON(effect.After)
		}
	}
	entry.redact()
	return entry
}

// Add numbers entries and stores copies of them.
func (j *Journal) Add(entries ...Entry) {
	var first int64
	for _, entry := range entries {
		added := j.append(entry)
		if j.Observe != nil {
			j.Observe(added.decode())
		}
		first = cmp.Or(first, added.seq)
	}
	j.trim(first)
}

func (j *Journal) append(entry Entry) encodedEntry {
	at := entry.Time
	entry.Time = time.Time{}
	if len(entry.MalformedBody) > MaxMalformedBytes {
		entry.MalformedBody = entry.MalformedBody[:MaxMalformedBytes] + "…"
	}
	about := []string{entry.Target}
	for _, resource := range entry.Resources {
		about = append(about, resource.Name)
	}
	text, _ := json.Marshal(entry) // trees and plain values always marshal
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lastSeq++
	added := encodedEntry{seq: j.lastSeq, time: at, project: entry.Project, about: about, text: text}
	j.entries = append(j.entries, added)
	j.size += len(text)
	return added
}

// trim drops the oldest entries until the journal is within its limits. It stops at the entry numbered stop.
func (j *Journal) trim(stop int64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for (len(j.entries) > MaxEntries || j.size > MaxBytes) && j.entries[0].seq < stop {
		j.size -= len(j.entries[0].text)
		j.entries[0] = encodedEntry{}
		j.entries = j.entries[1:]
	}
}

// A Query picks entries. The zero value picks all that the journal holds.
type Query struct {
	After    int64 // the Seq of the last entry already seen
	Project  string
	Resource string // the name of an entry's target, or of one of its resources
	Limit    int    // how many of the latest entries to return; 0 is all
}

func (q Query) picks(e encodedEntry) bool {
	return (q.Project == "" || e.project == q.Project) && (q.Resource == "" || slices.Contains(e.about, q.Resource))
}

// Entries returns the entries that a query picks, oldest first.
func (j *Journal) Entries(q Query) []Entry {
	var picked []encodedEntry
	j.mu.Lock()
	for _, e := range slices.Backward(j.entries) {
		if e.seq <= q.After || q.Limit > 0 && len(picked) == q.Limit {
			break
		}
		if q.picks(e) {
			picked = append(picked, e)
		}
	}
	j.mu.Unlock()

	entries := make([]Entry, 0, len(picked))
	for _, e := range slices.Backward(picked) {
		entries = append(entries, e.decode())
	}
	return entries
}

// Reset drops the entries of a project, or all entries if project is "".
func (j *Journal) Reset(project string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.resets++
	j.entries = slices.DeleteFunc(j.entries, func(e encodedEntry) bool {
		drop := project == "" || e.project == project
		if drop {
			j.size -= len(e.text)
		}
		return drop
	})
}

// Resets counts the calls of Reset. When it changes, a copy of the entries is out of date.
func (j *Journal) Resets() int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.resets
}
