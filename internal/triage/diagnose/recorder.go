package diagnose

import (
	"context"
	"log/slog"
	"reflect"
	"sync"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

// A recorder copies what a diagnosis needs out of an emulator's journal, which is bounded.
//
// It is the emulator's log handler. The emulator logs each entry before its journal may
// drop that entry, so a recorder that reads the journal at each log record misses none.
type recorder struct {
	mu         sync.Mutex
	admin      *admin.Client
	lastSeq    int64
	entries    []journal.Entry
	lastRead   map[string][]journal.Change // by the name of the resource
	overflowed bool                        // the journal dropped entries before they were read
}

// follow starts to read an emulator's journal.
func (r *recorder) follow(client *admin.Client) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.admin, r.lastRead = client, map[string][]journal.Change{}
}

func (r *recorder) Enabled(context.Context, slog.Level) bool { return true }
func (r *recorder) WithAttrs([]slog.Attr) slog.Handler       { return r }
func (r *recorder) WithGroup(string) slog.Handler            { return r }

func (r *recorder) Handle(ctx context.Context, _ slog.Record) error {
	_, _, err := r.read(ctx)
	return err
}

// read catches up with the journal, and returns all that it has kept, oldest first.
func (r *recorder) read(ctx context.Context) (entries []journal.Entry, overflowed bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.admin == nil {
		return nil, false, nil
	}
	added, err := r.admin.Journal(ctx, journal.Query{After: r.lastSeq})
	if err != nil {
		return r.entries, r.overflowed, err
	}
	for _, entry := range added {
		r.overflowed = r.overflowed || entry.Seq > r.lastSeq+1
		r.lastSeq = entry.Seq
		r.keep(entry)
	}
	return r.entries, r.overflowed, nil
}

// keep stores the parts of an entry that can explain a diff or a failure, or limit a verdict.
// Most requests have none: they poll an operation, or read again what has not changed.
func (r *recorder) keep(entry journal.Entry) {
	var resources []journal.Resource
	for _, resource := range entry.Resources {
		if resource.Action == journal.Read {
			changes, seen := r.lastRead[resource.Name]
			if seen && reflect.DeepEqual(changes, resource.Changes) {
				continue
			}
			r.lastRead[resource.Name] = resource.Changes
			resource.Stored = nil
		}
		resources = append(resources, resource)
	}
	mayLack := entry.Missing != "" || standin.IsSearch(entry)
	if resources != nil || entry.Refusal != "" || mayLack || entry.NotImplemented || entry.UnknownFieldsSet != nil {
		entry.Resources = resources
		r.entries = append(r.entries, entry)
	}
}
