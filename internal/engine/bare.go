package engine

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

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
