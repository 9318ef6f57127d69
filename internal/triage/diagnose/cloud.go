package diagnose

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/server/report"
)

// A cloud is a private emulator, with the environment that points clients at it and the requests that it has served.
type cloud struct {
	server *emulator.Server
	admin  *admin.Client
	env    clientenv.Env

	recorder   recorder
	entries    []journal.Entry // those that the recorder kept, as of the latest read
	overflowed bool            // the journal dropped entries before they were read
}

// startCloud starts a seeded emulator with some mutations off, whatever the options say of them.
// Only an emulator with none off has its journal recorded, as a proof is judged by its plans.
// It writes the clients' files into dir. A key that is there already is kept, since a new one is slow to make.
func startCloud(ctx context.Context, o *Options, dir string, off ...string) (*cloud, error) {
	c := &cloud{}
	options := slices.Clone(o.Emulator)
	if len(off) == 0 {
		options = append(options, emulator.Logger(slog.New(&c.recorder)))
	}
	for _, id := range off {
		options = append(options, emulator.DisableMutation(id))
	}
	server, err := emulator.New(options...)
	if err != nil {
		return nil, err
	}
	c.server, c.admin = server, admin.NewClient(server.URL())
	c.recorder.follow(c.admin)
	c.env, err = clientenv.Prepare(ctx, server.URL(), dir, o.Client)
	if err != nil {
		return nil, errors.Join(err, c.close())
	}
	return c, nil
}

func (c *cloud) close() error { return c.server.Close() }

// read brings entries up to date.
func (c *cloud) read(ctx context.Context) (err error) {
	c.entries, c.overflowed, err = c.recorder.read(ctx)
	return err
}

// limits returns what the journal shows of gcpsim's own shortcomings.
func (c *cloud) limits() Limits {
	limits := newLimits()
	limits.NotImplemented, limits.JournalOverflowed = notImplemented(c.entries), c.overflowed
	limits.Unlisted = report.Unlisted(c.entries)
	for _, entry := range c.entries {
		for _, resource := range entry.Resources {
			if resource.Generic && !resource.Indirect {
				limits.GenericKinds = appendNew(limits.GenericKinds, resource.Kind)
			}
		}
		for _, field := range entry.UnknownFieldsSet {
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
