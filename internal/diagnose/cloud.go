package diagnose

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/admin"
	"github.com/gcpsim/gcpsim/internal/clientenv"
	"github.com/gcpsim/gcpsim/internal/journal"
)

// A cloud is a private emulator, the environment that leads to it, and what it has seen.
type cloud struct {
	server *emulator.Server
	admin  *admin.Client
	dir    string // holds the files that env names
	env    clientenv.Env

	entries    []journal.Entry // as of the latest read
	overflowed bool            // some went before they were read
}

// startCloud starts a seeded emulator with some mutations off, whatever the options say of them.
func startCloud(ctx context.Context, o *Options, off ...string) (*cloud, error) {
	options := slices.Clone(o.Emulator)
	for _, id := range off {
		options = append(options, emulator.DisableMutation(id))
	}
	server, err := emulator.New(options...)
	if err != nil {
		return nil, err
	}
	c := &cloud{server: server, admin: admin.NewClient(server.URL())}
	if c.dir, err = os.MkdirTemp("", "gcpsim-check-"); err == nil {
		c.env, err = clientenv.Prepare(ctx, server.URL(), c.dir, o.Client)
	}
	if err != nil {
		return nil, errors.Join(err, c.close())
	}
	return c, nil
}

func (c *cloud) close() error { return errors.Join(c.server.Close(), os.RemoveAll(c.dir)) }

// read returns the entries that are new in the journal, and adds them to the rest.
func (c *cloud) read(ctx context.Context) ([]journal.Entry, error) {
	var last int64
	if len(c.entries) > 0 {
		last = c.entries[len(c.entries)-1].Seq
	}
	entries, err := c.admin.Journal(ctx, journal.Query{After: last})
	c.overflowed = c.overflowed || len(entries) > 0 && entries[0].Seq > last+1
	c.entries = append(c.entries, entries...)
	return entries, err
}

// limits returns what the journal shows of gcpsim's own shortcomings.
func (c *cloud) limits() Limits {
	limits := Limits{
		GenericKinds: []string{}, NotImplemented: notImplemented(c.entries), UnknownFields: []UnknownField{},
		JournalOverflowed: c.overflowed,
	}
	for _, entry := range c.entries {
		for _, resource := range entry.Resources {
			if resource.Generic && !resource.Indirect {
				limits.GenericKinds = appendNew(limits.GenericKinds, resource.Kind)
			}
		}
		for _, field := range entry.UnknownFields {
			limits.UnknownFields = appendNew(limits.UnknownFields, UnknownField{entry.Method, field, entry.SchemaDate})
		}
	}
	slices.Sort(limits.GenericKinds)
	slices.SortFunc(limits.UnknownFields, func(a, b UnknownField) int {
		return cmp.Or(cmp.Compare(a.Method, b.Method), cmp.Compare(a.Field, b.Field))
	})
	return limits
}

// notImplemented names each call that gcpsim lacks, by Google's id where it has one.
func notImplemented(entries []journal.Entry) []string {
	calls := []string{}
	for _, entry := range entries {
		if entry.NotImplemented {
			path, _, _ := strings.Cut(entry.URL, "?")
			calls = appendNew(calls, cmp.Or(entry.Method, entry.HTTPMethod+" "+path))
		}
	}
	slices.Sort(calls)
	return calls
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
