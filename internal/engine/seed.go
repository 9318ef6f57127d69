package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

// seed creates the target. An exact one goes through no rule.
func (c *call) seed(body document.Object, exact bool) error {
	of := c.Collection
	canCreate := of.Create != nil && c.version.Handler(of.Create) != nil || of.Generic && c.version.Handler(c.Method) != nil
	isProvided := c.catalog(c.Target) != nil && !c.tx.Has(c.Target) && c.Target.Within("projects") == "" // such as an organization
	switch name := body.Text("name"); {
	case len(body) == 0 && c.Target.Collection == "projects" && c.Find(c.Target) != nil:
		return nil // a project exists from its first use, which this is
	case exact && isProvided: // it takes the place of the catalog's
	case !canCreate:
		return apierror.NotImplemented("creating %s.", c.Collection.Kind.Collection)
	case name != "" && name != c.Target.Name && name != c.Target.Path() && cmp.Or(of.Kind.Identity.Field, "name") == "name":
		return apierror.Invalid("the body's name, %.200q, is not the one in the path.", name)
	case c.Project.ID == "" && c.Target.Within("locations") != "global" && !of.Generic: // a global resource is an organization's
		return apierror.Invalid("a project must be given, since the path names none.")
	case !exact:
		if of.Service.Admit != nil || !of.Generic && cmp.Or(of.Kind.Identity.Field, "name") == "name" {
			body["name"] = c.Target.Name
		}
		_, err := c.Create(c.Target, body, standard.IgnoreOutputs)
		return err
	case c.Find(c.Target) != nil && !of.IsSingleton():
		return alreadyExists(c.version.Service, c.Target)
	}
	d := c.newDraft(c.Collection, c.Target)
	d.Doc, d.Asked, d.Private = document.Object{}, body, document.Object{}
	if err := admit(&d.Draft); err != nil {
		return err
	}
	d.Doc.Merge(body)
	d.journal(journal.Created, d.store().Doc)
	return nil
}

// removeFields removes fields from the target, which the call has just written.
func (c *call) removeFields(patterns []string) error {
	if !c.tx.Has(c.Target) {
		if len(patterns) > 0 {
			return apierror.Invalid("this write stores nothing to be without a field. Give it a body.")
		}
		return nil
	}
	record := *c.tx.Get(c.Target)
	record.Doc = record.Doc.Clone()
	for _, pattern := range patterns {
		if pattern == "" || !c.Collection.Schema.Has(pattern) {
			return apierror.Invalid("a %s has no field %.200q to be without.", c.Collection.Schema.Name, pattern)
		}
		for _, path := range slices.Backward(record.Doc.Expand(pattern)) {
			record.Doc.Delete(path)
		}
	}
	c.tx.Put(&record)
	for i, written := range c.entry.Resources {
		if written.Name == c.Target.String() {
			c.entry.Resources[i].Stored = record.Doc
		}
	}
	return nil
}

// bareMark is the field in a record's private part that says it is [DirectWrite.Bare].
const bareMark = "bare"

// markBare marks the target, which the call has just written. A bare project is one that a client may still create.
func (c *call) markBare() {
	if c.Target.Collection == "projects" {
		resource.ReleaseProject(&c.Call, c.Target.Name)
		return
	}
	if !c.tx.Has(c.Target) {
		return
	}
	record := *c.tx.Get(c.Target)
	private := document.Object{bareMark: true}
	private.Merge(record.Private)
	record.Private = private
	c.tx.Put(&record)
}

// seedContent makes the target, which holds a text.
func (c *call) seedContent(text string, body document.Object) error {
	fill := c.version.Service.Fill
	if fill == nil || c.version.Service.Filled != c.Target.Kind() {
		return apierror.Invalid("a %s has no content.", c.Collection.Schema.Name)
	}
	if c.tx.Has(c.Target) {
		return alreadyExists(c.version.Service, c.Target)
	}
	content, err := c.engine.Blobs.Stage(strings.NewReader(text))
	if err != nil {
		return err
	}
	c.Body = body
	return fill(&c.Call, content)
}
