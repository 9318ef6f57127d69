package engine

import (
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Render implements [resource.Writer].
func (c *call) Render(record *store.Record) (document.Object, error) {
	return c.RenderIf(record, func(document.Object) bool { return true })
}

// RenderIf implements [standard.Runtime].
func (c *call) RenderIf(record *store.Record, wanted func(document.Object) bool) (document.Object, error) {
	d, err := c.draftOf(record)
	if err != nil {
		return nil, err
	}
	if err := d.render(); err != nil || !wanted(d.Doc) {
		return nil, err
	}
	d.journalRead()
	return d.Doc, nil
}

func (d *draft) render() error {
	of := d.Collection
	if err := d.runOutputHook(of.Kind.Compose); err != nil {
		return err
	}
	if of.HoldsOperations() {
		d.showProgress()
	}
	if d.call.delayed && !d.call.tx.Writable() { // a write, and its operation's response, see the state at the end
		d.showState()
	}
	sweeps := schemaWide
	if of.KeepsUnknown() {
		sweeps = describedFields
	}
	for _, mutations := range [][]mutation.Mutation{of.Kind.Mutations, of.Service.Mutations, sweeps} {
		if err := d.mutate(mutations, mutation.Pass{Phase: mutation.Render}); err != nil {
			return err
		}
	}
	return d.mutateLate(mutation.Render)
}

// journalRead journals a rendered draft if there is anything to report.
func (d *draft) journalRead() {
	if len(d.report.Changes) > 0 || len(d.report.Unnamed) > 0 || d.Collection.Generic {
		d.journal(journal.Read, d.Old)
	}
}
