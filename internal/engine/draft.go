package engine

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/binding"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// A draft is the engine's side of a [resource.Draft]: the rules that it goes through, and what they did.
type draft struct {
	resource.Draft

	call *call
	// layers are the declarations that apply, in order: the service's, the kind's own, and those from rules files.
	layers    []*resource.Kind
	report    journal.Resource      // what the journal will say of it
	expanded  []document.Difference // references, as sent and in full
	respelled []document.Difference // enums, times and durations, as sent and as decoded
}

// newDraft returns a draft with no document yet.
func (c *call) newDraft(of *resource.Collection, key store.Key) *draft {
	d := &draft{call: c, layers: append([]*resource.Kind{binding.Shared(of.Service), of.Kind}, c.engine.rules[of.Name]...)}
	if of.Generic {
		standard.Extend(d.layers[0], of)
	}
	d.View = resource.View{Request: c.Request, Key: key, Collection: of}
	d.Writer, d.Call = c, &c.Call
	return d
}

// draftOf returns a draft of a stored resource, which shares all but its Doc with the record.
func (c *call) draftOf(record *store.Record) (*draft, error) {
	of, err := c.collectionOf(record.Key)
	if err != nil {
		return nil, err
	}
	d := c.newDraft(of, record.Key)
	d.Doc, d.Old, d.Private, d.Content = record.Doc.Clone(), record.Doc, record.Private, record.Content
	return d, nil
}

// inOrder runs steps until one fails.
func inOrder(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// subject returns the draft as rules and conditions see it.
func (d *draft) subject() mutation.Subject {
	return mutation.Subject{Doc: d.Doc, Old: d.Old, Sent: d.Sent, Schema: d.Collection.Schema, Env: &d.Draft}
}

// mutate applies those of some mutations that belong to the early or the late pass of a phase.
func (d *draft) mutate(mutations []mutation.Mutation, pass mutation.Pass) (err error) {
	pass.Settings = d.call.settings()
	d.report.Changes, err = d.subject().Apply(d.report.Changes, mutations, pass)
	return err
}

// mutateLate applies the late mutations of every layer.
func (d *draft) mutateLate(phase mutation.Phase) error {
	for _, layer := range d.layers {
		if err := d.mutate(layer.Mutations, mutation.Pass{Phase: phase, Late: true}); err != nil {
			return err
		}
	}
	return nil
}

// store puts the draft in the store, and returns it as stored.
func (d *draft) store() *store.Record {
	slices.SortFunc(d.Uses, store.Key.Compare)
	record := &store.Record{
		Key: d.Key, Project: cmp.Or(d.Key.Within("projects"), d.Project.ID), Created: d.Now(),
		Doc: d.Doc, Content: d.Content, Uses: slices.Compact(d.Uses),
	}
	if len(d.Private) > 0 {
		record.Private = d.Private
	}
	if old := d.call.tx.Get(d.Key); old != nil {
		record.Project, record.Created = old.Project, old.Created
	}
	d.call.tx.Put(record)
	return d.call.tx.Get(d.Key)
}

// journal adds what was done to the draft to the request's entry.
func (d *draft) journal(action journal.Action, stored document.Object) {
	r := d.report
	r.Name, r.Kind, r.Generic = d.Key.String(), d.Collection.Name, d.Collection.Generic
	r.Action, r.Sent, r.Stored = action, d.asSpelled(d.Asked), stored
	if d.Standard.IsUpdate && !r.Indirect { // a custom method may make up its Sent
		r.Patch = d.asSpelled(d.Sent)
	}
	if r.Indirect && action == journal.Updated {
		r.Effects = effectsOn(d.Old, stored)
	}
	d.call.journal(d.Key, r)
}

// journal adds a resource to the request's entry.
func (c *call) journal(key store.Key, r journal.Resource) {
	c.entry.Resources = append(c.entry.Resources, r)
	if r.Action == journal.Read {
		return
	}
	if c.journalled == nil {
		c.journalled = map[store.Key]bool{}
	}
	c.journalled[key] = true
}

// effectsOn returns how a write to some other resource changed this one.
func effectsOn(old, stored document.Object) []journal.Effect {
	var effects []journal.Effect
	for _, d := range document.Diff("", old, stored) {
		effects = append(effects, journal.Effect{Path: d.Path, Before: d.Before, After: d.After})
	}
	return effects
}
