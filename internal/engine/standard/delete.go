package standard

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// Delete is the standard delete.
func Delete(c *resource.Call) (document.Object, error) {
	record := c.Find(c.Target)
	etag := etagOfDelete(c.Request)
	switch {
	case record == nil && hasFlag(c.Request, "allowMissing"):
		return nil, nil
	case record == nil:
	case etag != "" && record.Doc.Has("etag") && etag != record.Doc.Text("etag"):
		return nil, staleETag(c.Target)
	case c.Collection.Generic && c.Enforces(forceRequired):
		if err := checkChildless(c); err != nil {
			return nil, forceRequired.Raise(err)
		}
	}
	return nil, c.Delete(c.Target)
}

// deletesWithBody reports whether a request is a standard delete that has its options in a body, as Firebase's remove does.
func deletesWithBody(r *resource.Request) bool {
	return r.Collection != nil && r.Method.Request != "" && r.Collection.Kind.Standard[r.Method.Verb()] == "delete"
}

// etagOfDelete returns the etag that a delete was sent with, if its method takes one.
func etagOfDelete(r *resource.Request) string {
	switch {
	case slices.Contains(r.Method.Query, "etag"):
		return r.Query.Get("etag")
	case deletesWithBody(r):
		return r.Body.Text("etag")
	}
	return ""
}

const partOfParent = "partOfParent"

// PartOfParent is the edit for a resource that is made along with its parent, and so goes with it unforced.
func PartOfParent(d *resource.Draft) error {
	d.Private[partOfParent] = true
	return nil
}

// checkChildless refuses a delete that could have been forced, and that would take other resources with it.
func checkChildless(c *resource.Call) error {
	if !slices.Contains(c.Method.Query, "force") || hasFlag(c.Request, "force") {
		return nil
	}
	for child := range c.Store().Below(c.Target) {
		kind := child.Key.Kind()
		if kind != resource.PolicyCollection && kind != resource.OperationsCollection && !child.Private.Bool(partOfParent) {
			return apierror.FailedPrecondition("Resource '%s' has nested resources, such as '%s'. Delete them, or set force.",
				c.Target.Path(), child.Key.Path())
		}
	}
	return nil
}
