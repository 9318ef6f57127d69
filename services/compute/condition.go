package compute

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// The conditions that the mutations, refusals and doubts of several kinds share.

// whereView holds for a write that passes a test, which may look at the request and at other resources.
func whereView(test func(v *resource.View) bool) mutation.Condition {
	return mutation.If(func(d *resource.Draft, _ document.Object) bool { return test(&d.View) })
}

// whereDoc holds for a document that passes a test.
func whereDoc(test func(doc document.Object) bool) mutation.Condition {
	return func(s mutation.Subject) bool { return test(s.Doc) }
}

var (
	// isGlobal holds for a resource that is in neither a region nor a zone.
	isGlobal   = whereView(func(v *resource.View) bool { return regionOf(v.Key) == "" })
	isRegional = mutation.Not(isGlobal)
)

// nonZero holds when any of the values that some patterns match is neither missing nor a zero value.
func nonZero(patterns ...string) mutation.Condition {
	return func(s mutation.Subject) bool { return firstNonZero(s.Doc, patterns...) != "" }
}

// setsAnyOf holds for a create, and for an update that changes one of some paths.
func setsAnyOf(paths ...string) mutation.Condition {
	return func(s mutation.Subject) bool {
		return s.Old == nil || slices.ContainsFunc(paths, func(path string) bool { return mutation.Changed(path)(s) })
	}
}

// isCall holds when a client calls one of the resource's own methods.
func isCall(verb string) mutation.Condition {
	return whereView(func(v *resource.View) bool { return isCallOf(v, verb) })
}

// isCallOf reports whether a resource is being written by a call of one of its own methods.
func isCallOf(v *resource.View, verb string) bool {
	return v.Method != nil && v.Method.Verb() == verb && v.Key == v.Target
}

// isNewResource is the If of a doubt that applies only on create.
func isNewResource(v *resource.View) (bool, error) { return v.Old == nil, nil }

// doubtAboutItems picks the writes in which an object that a pattern matches meets a condition, as it was asked for.
func doubtAboutItems(pattern string, holds func(item document.Object) bool) func(*resource.View) (bool, error) {
	return func(v *resource.View) (bool, error) {
		return slices.ContainsFunc(v.Asked.Expand(pattern), func(path string) bool { return holds(v.Asked.Object(path)) }), nil
	}
}
