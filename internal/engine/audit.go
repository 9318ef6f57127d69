package engine

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// Only a mutation may change what a client can send, since only a mutation has a name that
// a diff can be blamed on. So the draft is compared before and after every hook and check,
// and any other such change is journalled as unnamed. gcpsim's tests fail on one.

// runOutputHook runs a hook that sets what only the server makes, and journals the fields that it set.
func (d *draft) runOutputHook(hook resource.Hook) error {
	if hook == nil {
		return nil
	}
	before := d.Doc.Clone()
	if err := hook(&d.Draft); err != nil {
		return err
	}
	d.Doc = document.Normalized(d.Doc)
	for _, difference := range document.Diff("", before, d.Doc) {
		switch path := difference.Path; {
		case !d.isOutput(path):
			d.report.Unnamed = append(d.report.Unnamed, path)
		case !slices.Contains(d.report.Outputs, path):
			d.report.Outputs = append(d.report.Outputs, path)
		}
	}
	return nil
}

// isOutput reports whether a path lies in a field that no client of this version can send.
func (d *draft) isOutput(path string) bool {
	schema := d.Collection.Schema
	if !schema.Has(path) || schema.IsOutputAt(path) {
		return true
	}
	covers := func(pattern string) bool { return document.Covers(pattern, path) }
	owns := func(layer *resource.Kind) bool { return slices.ContainsFunc(layer.Owned, covers) }
	isID := covers(cmp.Or(d.Collection.Kind.Identity.Field, "name"))
	return isID || slices.ContainsFunc(usuallyOwned, covers) || slices.ContainsFunc(d.layers, owns)
}

// watch notes a document that is to stay as it is. The function that it returns gives the
// paths, after a prefix, at which the document has changed since.
func watch(prefix string, doc document.Object) (changes func() []string) {
	before := doc.Clone()
	return func() (paths []string) {
		for _, difference := range document.Diff(prefix, before, document.Normalized(doc)) {
			paths = append(paths, difference.Path)
		}
		return paths
	}
}

// runReadOnly runs code that may only look at the draft.
func (d *draft) runReadOnly(look func() error) error {
	changes := watch("", d.Doc)
	err := look()
	d.report.Unnamed = append(d.report.Unnamed, changes()...)
	return err
}
