package storage

import (
	"cmp"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// maxComposeSources is Google's limit on one request.
const maxComposeSources = 32

var (
	composeNeedsSource = &resource.Refusal{
		ID:       "storage.object.compose-needs-source",
		Summary:  "A composite needs at least one source.",
		Evidence: evidence.Remembered(),
	}
	tooManyComposeSources = &resource.Refusal{
		ID:       "storage.object.compose-source-limit",
		Summary:  "One request can compose at most 32 sources.",
		Evidence: evidence.Remembered(),
	}
)

// concatenateObjects serves the compose method. What it makes has a CRC32C and no MD5.
func concatenateObjects(c *resource.Call) (document.Object, error) {
	sources, err := findComponents(c)
	if err != nil {
		return nil, err
	}
	contents, components := make([]*blob.Blob, len(sources)), 0
	for i, source := range sources {
		contents[i] = source.Content
		components = min(components+max(source.Doc.Int("componentCount"), 1), 1<<31-1) // where Google's count stops
	}
	content, err := blob.Join(contents...)
	if err != nil {
		return nil, apierror.Invalid("The objects cannot be composed: %v.", err)
	}
	object := newObject{
		key: c.Target, metadata: c.Body.Object("destination").WithoutNulls(),
		outputs: document.Object{"componentCount": float64(components)}, content: content,
	}
	object.inheritContexts(c, sources...)
	if err := cmp.Or(object.encrypt(c, "kmsKeyName"), refuse(c, checksumMismatch, object.checkHashes())); err != nil {
		return nil, err
	}
	composite, err := object.write(c)
	if err == nil && c.Body.Bool("deleteSourceObjects") {
		err = deleteComponents(c, sources)
	}
	return c.Answer(composite, err)
}

func findComponents(c *resource.Call) ([]*store.Record, error) {
	named := c.Body.Objects("sourceObjects")
	switch {
	case len(named) == 0 && c.Enforces(composeNeedsSource):
		return nil, composeNeedsSource.Raise(apierror.Invalid("You must provide at least one source component.").Because("required"))
	case len(named) > maxComposeSources && c.Enforces(tooManyComposeSources):
		return nil, tooManyComposeSources.Raise(
			apierror.Invalid("The number of source components provided (%d) exceeds the maximum (%d).", len(named), maxComposeSources))
	}
	sources := make([]*store.Record, len(named))
	for i, component := range named {
		source, err := findGeneration(c, c.Target.Named(component.Text("name")), int64(component.Int("generation")))
		if err != nil {
			return nil, err
		}
		const match = "objectPreconditions.ifGenerationMatch"
		if component.Has(match) && int64(component.Int(match)) != generationOf(source) {
			return nil, errConditionNotMet
		}
		if err := checkCustomerKey(c, objectKeyHeaders, source); err != nil {
			return nil, err
		}
		sources[i] = source
	}
	return sources, nil
}

// deleteComponents deletes for good the sources that are still as they were: one may
// have been named twice, or replaced by the composite.
func deleteComponents(c *resource.Call, sources []*store.Record) error {
	for _, source := range sources {
		if c.Find(source.Key) != source {
			continue
		}
		if err := checkUnprotected(c, source); err != nil {
			return err
		}
		if err := c.Delete(source.Key); err != nil {
			return err
		}
	}
	return nil
}
