package compute

import (
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

// setFields serves a method such as setUrlMap, whose body has fields of the resource's own names.
func setFields(names ...string) resource.Handler { return resource.Edit(resource.FromBody(names...)) }

// setFieldIfCurrent is [setFields] for a method whose body may also have the resource's fingerprint.
func setFieldIfCurrent(name string) resource.Handler {
	return resource.Edit(func(d *resource.Draft) error {
		d.Sent = d.Body // so that admit checks the fingerprint
		d.Doc.Mask(d.Body, []string{name})
		return nil
	})
}

func mergeBodyInto(field string) resource.Hook {
	return func(d *resource.Draft) error {
		d.Doc.Merge(document.Object{field: d.Body})
		return nil
	}
}

// setFingerprinted serves a method that replaces a part which has a fingerprint of its own.
func setFingerprinted(field string, stale error) resource.Handler {
	return resource.Edit(func(d *resource.Draft) error {
		if d.Body.Text("fingerprint") != d.Old.Text(field+".fingerprint") {
			return stale
		}
		d.Doc.Set(field, d.Body)
		return nil
	})
}

// insertWithParameter serves an insert whose query may give the value of a field, in place of the body.
func insertWithParameter(field string) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		value := c.Query.Get(field)
		if value != "" && c.Body != nil {
			c.Body = c.Body.Clone()
			c.Body[field] = value
		}
		return standard.Insert(c)
	}
}

// replaceWithFingerprint is an update that needs the fingerprint, and in which null
// is the same as leaving a field out.
func replaceWithFingerprint(d *resource.Draft) error {
	if err := standard.Replace(d); err != nil {
		return err
	}
	d.Sent = d.Sent.WithoutNulls()
	return resource.Enforce(fingerprintRequired, fingerprintRequired.Check)(d)
}
