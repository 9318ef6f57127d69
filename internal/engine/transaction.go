package engine

import (
	"errors"
	"net/http"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// errOnlyValidate undoes a write that was sent with validateOnly.
var errOnlyValidate = errors.New("validateOnly")

// run serves a decoded call: a read from a snapshot, anything else as one transaction.
func (e *Engine) run(c *call, handler resource.Handler) (document.Object, error) {
	c.delayed = e.delayed.Load()
	if c.delayed {
		if err := e.endDueOperations(c.Now()); err != nil {
			return nil, err
		}
	}
	switch {
	case c.delayed && c.Collection.HoldsOperations() && c.Method.Verb() == "wait":
		if err := c.await(); err != nil {
			return nil, err
		}
	case c.Method.HTTP != http.MethodGet:
		return c.runWrite(handler)
	}
	c.tx = e.store.Snapshot()
	if err := c.locate(); err != nil {
		return nil, err
	}
	return handler(&c.Call)
}

func (c *call) runWrite(handler resource.Handler) (answer document.Object, err error) {
	err = c.transact(func() (err error) {
		answer, err = c.deduplicate(func() (document.Object, error) { return c.handleWrite(handler) })
		return err
	})

	// A write that fails late, or that was only validated, leaves nothing but its operation.
	var done writeResult
	switch {
	case resource.IsLate(err):
		done.failure = apierror.From(err)
	case errors.Is(err, errOnlyValidate) && c.StartsOperation():
		done.onlyValidated = true
	case errors.Is(err, errOnlyValidate):
		return answer, nil
	default:
		return answer, err
	}
	err = c.transact(func() (err error) {
		done.before = c.tx.Get(c.Target)
		answer, err = c.deduplicate(func() (document.Object, error) { return c.startOperation(done) })
		return err
	})
	return answer, err
}

// handleWrite runs a write's handler, and starts its operation if it has one.
func (c *call) handleWrite(handler resource.Handler) (answer document.Object, err error) {
	if err := c.locate(); err != nil {
		return nil, err
	}
	done, version := writeResult{before: c.tx.Get(c.Target)}, c.tx.Version()
	if c.engine.delay > 0 && c.Method.HTTP == http.MethodDelete && c.StartsOperation() {
		done.answer, done.deletion, err = c.rehearse(handler)
	} else {
		done.answer, err = handler(&c.Call)
	}
	if err != nil {
		return nil, err
	}
	if standard.OnlyValidates(c.Request) {
		return done.answer, errOnlyValidate
	}
	c.noteWrittenKinds(version)
	c.noteUnlisted()
	if c.StartsOperation() {
		return c.startOperation(done)
	}
	return done.answer, nil
}

// noteUnlisted journals the names that the request used and that no catalog lists.
func (c *call) noteUnlisted() {
	find := c.version.Service.Unlisted
	if find != nil {
		c.entry.Unlisted = find(c.Request)
	}
}

// transact runs write in a transaction. What is undone leaves the journal too.
func (c *call) transact(write func() error) error {
	err := c.engine.store.Update(func(tx *store.Tx) error {
		c.tx = tx
		return write()
	})
	if err != nil {
		c.entry.Resources, c.entry.Unlisted = nil, nil
	}
	return err
}
