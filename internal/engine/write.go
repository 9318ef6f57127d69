package engine

import (
	"errors"
	"net/http"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Create implements [resource.Writer].
func (c *call) Create(key store.Key, doc document.Object, edits ...resource.Hook) (*store.Record, error) {
	of, err := c.collectionOf(key)
	if err != nil {
		return nil, err
	}
	if c.Find(key) != nil && (c.tx.Has(key) || !of.Generic) { // what is generic and provided is only a stand-in
		return nil, alreadyExists(of.Service, key)
	}
	d := c.newDraft(of, key)
	d.Sent = doc.Clone()
	d.Doc, d.Private = d.Sent.WithoutNulls(), document.Object{}
	return d.write(resource.InOrder(edits...))
}

// Update implements [resource.Writer].
func (c *call) Update(key store.Key, edit resource.Hook) (*store.Record, error) {
	d, err := c.draftToChange(key)
	if err != nil {
		return nil, err
	}
	return d.write(resource.InOrder(edit))
}

// draftToChange returns a draft of an existing resource, whose Private is a copy too.
func (c *call) draftToChange(key store.Key) (*draft, error) {
	record, err := c.Get(key)
	if err != nil {
		return nil, err
	}
	d, err := c.draftOf(record)
	if err != nil {
		return nil, err
	}
	d.Private = record.Private.WithoutNulls()
	return d, nil
}

// write edits the draft, takes it through its rules, stores it and follows it up.
func (d *draft) write(edit resource.Hook) (*store.Record, error) {
	if err := edit(&d.Draft); err != nil {
		return nil, err
	}
	d.keepImmutable()
	// A copy, so that hooks see the tree's own types and cannot reach into the request.
	d.Asked = document.Normalized(d.Doc)
	d.Doc = d.Asked.WithoutNulls()
	d.report.Indirect = d.Key != d.Target
	d.creditRespellings()

	requestEdits := watch("(request)", d.Sent)
	err := inOrder(
		func() error { return d.runOutputHook(admit) },
		d.resolveReferences,
		d.applyRules,
		d.resolveReferences,
		d.creditEngine,
		func() error { return d.mutateLate(d.phase()) },
		func() error { return d.runOutputHook(seal) },
	)
	if err != nil {
		return nil, err
	}
	d.report.Unnamed = append(d.report.Unnamed, requestEdits()...)

	record := d.store()
	d.call.noteWrite(record.Project, d)
	d.journal(d.action(), record.Doc)
	if err := d.followUp(); err != nil {
		return nil, err
	}
	return d.call.tx.Get(d.Key), nil // Stored may have led to another write of it
}

func (d *draft) phase() mutation.Phase {
	if d.Old == nil {
		return mutation.Create
	}
	return mutation.Update
}

func (d *draft) action() journal.Action {
	if d.Old == nil {
		return journal.Created
	}
	return journal.Updated
}

// applyRules runs the fixed checks, the early mutations, the refusals, the allocations and the outputs.
// The built-in refusals come before a rules file's defaults, which they know nothing of.
func (d *draft) applyRules() error {
	const builtIn = 2 // the service's layer and the kind's
	if err := d.validate(); err != nil {
		return err
	}
	if err := d.noteDoubts(); err != nil {
		return err
	}
	for _, layers := range [][]*resource.Kind{d.layers[:builtIn], d.layers[builtIn:]} {
		for _, layer := range layers {
			if err := d.mutate(layer.Mutations, mutation.Pass{Phase: d.phase()}); err != nil {
				return err
			}
		}
		if err := d.refuse(layers, d.writeKind()); err != nil {
			return err
		}
	}
	if err := d.mutate(d.Collection.Kind.Mutations, mutation.Pass{Phase: d.phase(), Allocations: true}); err != nil {
		return err
	}
	return d.runOutputHook(d.setOutputs)
}

func (d *draft) validate() error {
	check := d.Collection.Kind.Validate
	if check == nil {
		return nil
	}
	return d.runReadOnly(func() error { return check(&d.View) })
}

// noteDoubts journals the doubts that bear on the write.
func (d *draft) noteDoubts() error {
	for _, layer := range d.layers {
		for _, doubt := range layer.Doubts {
			applies := len(d.Asked.All(doubt.Field)) > 0
			if doubt.If != nil {
				var err error
				applies, err = doubt.If(&d.View)
				if err != nil {
					return err
				}
			}
			if applies && (doubt.When == nil || doubt.When(d.subject())) {
				d.report.Doubts = append(d.report.Doubts, journal.Doubt{Field: doubt.Field, Why: doubt.Why})
			}
		}
	}
	return nil
}

func (d *draft) setOutputs(*resource.Draft) error {
	for _, layer := range d.layers {
		if d.Old == nil {
			d.Doc.Merge(layer.Outputs)
		}
		if err := resource.InOrder(layer.Complete)(&d.Draft); err != nil {
			return err
		}
	}
	return nil
}

// followUp runs the kind's Stored hook. The draft is the last resource in the journal's entry.
func (d *draft) followUp() error {
	stored := d.Collection.Kind.Stored
	if stored == nil {
		return nil
	}
	entry := d.call.entry
	own, edits := len(entry.Resources)-1, watch("", d.Doc)
	if err := stored(&d.Draft); err != nil {
		return err
	}
	entry.Resources[own].Unnamed = append(entry.Resources[own].Unnamed, edits()...)
	return nil
}

// Process implements [standard.Runtime].
func (c *call) Process(of *resource.Collection, key store.Key, phase mutation.Phase, doc, old document.Object) (document.Object, error) {
	d := c.newDraft(of, key)
	d.layers[0] = new(resource.Kind) // what a service declares for its resources is not for such a document
	d.Doc, d.Old = doc.Clone(), old
	if phase == mutation.Render {
		if err := errors.Join(d.mutate(of.Kind.Mutations, mutation.Pass{Phase: phase}), d.mutateLate(phase)); err != nil {
			return nil, err
		}
		d.journalRead()
		return d.Doc, nil
	}
	d.Asked, d.Sent = doc, doc
	if err := inOrder(d.applyRules, func() error { return d.mutateLate(phase) }); err != nil {
		return nil, err
	}
	d.journal(d.action(), d.Doc.Clone())
	return d.Doc, nil
}

// Delete implements [resource.Writer].
func (c *call) Delete(key store.Key) error {
	d, err := c.draftToChange(key)
	if err != nil {
		return err
	}
	if !c.tx.Has(key) {
		return apierror.New(http.StatusForbidden, "PERMISSION_DENIED", "forbidden", "'%s' belongs to Google and cannot be deleted.", key.Path())
	}
	kind := d.Collection.Kind
	err = inOrder(
		func() error { return d.refuse(d.layers, resource.OnDelete) },
		func() error { return resource.InOrder(kind.BeforeDelete)(&d.Draft) },
		func() error { return c.CheckUnused(key) },
	)
	if err != nil {
		return err
	}
	c.tx.DeleteTree(key)
	d.report.Indirect = key != c.Target
	d.journal(journal.Deleted, nil)
	return resource.InOrder(kind.Deleted)(&d.Draft)
}

// Attempt implements [resource.Writer].
func (c *call) Attempt(write func() error) error {
	journalled := len(c.entry.Resources)
	err := c.tx.Attempt(write)
	if err != nil {
		c.entry.Resources = c.entry.Resources[:journalled]
	}
	return err
}
