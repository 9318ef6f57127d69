package storage

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// descriptiveFields are what a copy takes from its source, unless the request describes it anew.
var descriptiveFields = []string{
	"cacheControl", "contentDisposition", "contentEncoding", "contentLanguage", "contentType", "customTime", "metadata",
}

var moveOntoItself = &resource.Refusal{
	ID:       "storage.object.move-onto-itself",
	Summary:  "An object cannot be moved to its own name.",
	Evidence: evidence.Remembered(),
}

// findSource returns the generation that a copy, a rewrite or a move starts from.
func findSource(c *resource.Call) (*store.Record, error) {
	generation, err := numberParameter(c, "sourceGeneration")
	if err != nil {
		return nil, err
	}
	source, err := findGeneration(c, c.Target, generation)
	if err != nil {
		return nil, err
	}
	return source, checkPreconditions(c, "ifSource", source)
}

// destination returns the object that a copy, a rewrite or a move ends at.
func destination(c *resource.Call) store.Key {
	bucket := c.Target.Parent()
	return bucket.Named(cmp.Or(c.PathParam("destinationBucket"), bucket.Name)).Child("o", c.PathParam("destinationObject"))
}

func copyObject(c *resource.Call) (document.Object, error) {
	_, object, err := planCopy(c)
	if err != nil {
		return nil, err
	}
	return c.Answer(object.write(c))
}

// planCopy returns the source of a copy or a rewrite, and what is to be made of it.
func planCopy(c *resource.Call) (*store.Record, newObject, error) {
	source, err := findSource(c)
	if err != nil {
		return nil, newObject{}, err
	}
	if err := checkCustomerKey(c, sourceKeyHeaders, source); err != nil {
		return nil, newObject{}, err
	}
	object := newObject{key: destination(c), metadata: c.Body.WithoutNulls(), outputs: document.Object{}, content: source.Content}
	if !slices.ContainsFunc(descriptiveFields, func(field string) bool { return !document.IsZero(c.Body.Get(field)) }) {
		object.metadata.Mask(source.Doc, descriptiveFields)
	}
	object.outputs.Mask(source.Doc, contentFields)
	object.inheritContexts(c, source)
	return source, object, object.encrypt(c, "destinationKmsKeyName")
}

// inheritContexts gives the object those of its sources, unless the request has its own or drops them.
func (o newObject) inheritContexts(c *resource.Call, sources ...*store.Record) {
	if o.metadata.Has("contexts") || slices.Contains(c.Query["dropContextGroups"], "custom") {
		return
	}
	for _, source := range sources {
		contexts := source.Doc.Object("contexts")
		if contexts != nil {
			o.metadata.Merge(document.Object{"contexts": contexts})
		}
	}
}

// moveObject renames an object. No past generation is left under the old name.
func moveObject(c *resource.Call) (document.Object, error) {
	c.Query.Del("sourceGeneration") // only what is live can move
	source, err := findSource(c)
	if err != nil {
		return nil, err
	}
	object := sameObject(source, destination(c))
	if object.key == source.Key && c.Enforces(moveOntoItself) {
		return nil, moveOntoItself.Raise(apierror.Invalid("The source and the destination of a move must have different names."))
	}
	if err := checkUnprotected(c, source); err != nil {
		return nil, err
	}
	if err := c.Delete(source.Key); err != nil {
		return nil, err
	}
	return c.Answer(object.write(c))
}
