package engine

import (
	"cmp"
	"fmt"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// MaxOperations is how many operations are kept, of which the oldest go first, and how many may run at once.
const MaxOperations = 10_000

// A writeResult is what a call has done, which its operation reports.
type writeResult struct {
	before        *store.Record // the target
	answer        document.Object
	failure       *apierror.Error
	deletion      document.Object // from [call.rehearse]
	onlyValidated bool
}

// startOperation stores the operation of the call's write, and returns it as running.
// It is stored as it will end. While it runs, its record's Private holds its span.
func (c *call) startOperation(w writeResult) (document.Object, error) {
	operations := c.version.Service.Operations
	after, running := c.tx.Get(c.Target), span{c.Now(), c.Now()}
	if w.deletion != nil {
		after = nil
	}
	if c.delayed && !w.onlyValidated {
		if err := c.claim(w.before, after); err != nil {
			return nil, err
		}
		running.end = c.Now().Add(c.engine.delay)
	}
	if w.failure != nil {
		c.entry.Error, c.entry.Refusal = w.failure.Message, w.failure.Refusal
		c.entry.Missing = c.engine.seedPath(w.failure.Missing)
	}
	random := c.Random()
	key, operation, err := operations.Done(&c.Call, resource.Outcome{
		Name:   fmt.Sprintf("operation-%d-%s-%s-%s", c.Now().UnixMilli(), random.Hex(13), random.Hex(8), random.Hex(8)),
		End:    running.end,
		Record: cmp.Or(after, w.before), Deleted: w.before != nil && after == nil, Answer: w.answer, Failure: w.failure,
	})
	if err != nil {
		return nil, err
	}
	record := &store.Record{Key: key, Project: c.Project.ID, Created: c.Now(), Doc: operation.Clone()}
	if running.end.After(c.Now()) {
		record.Private = running.doc()
		if err := c.enqueue(key, running, w.deletion); err != nil {
			return nil, err
		}
	}
	c.tx.Put(record)
	c.Store().KeepLatest("operations", MaxOperations, key)

	started := operation.Clone()
	switch {
	case c.version.CollectionOf(key) != nil:
		operations.Running(started, 0)
	case started.Has("done"): // one that no method can read is done at once, and needs no name
		delete(started, "name")
	}
	return started, nil
}
