package compute

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// rejectLinksTo refuses the first link to a resource that is bad.
func rejectLinksTo(reason string, isBad func(target document.Object) bool, patterns ...string) resource.Check {
	return func(v *resource.View) error {
		for path, text := range textsAt(v.Doc, patterns...) {
			target := linkedDocument(v, text)
			if target != nil && isBad(target) {
				return errFieldValue(v.Doc, path, reason)
			}
		}
		return nil
	}
}

// rejectOtherRegions refuses a link to a resource in another region. One to a global resource passes.
func rejectOtherRegions(pattern, reason string) resource.Check {
	return func(v *resource.View) error {
		for path, text := range textsAt(v.Doc, pattern) {
			region := regionOf(keyOf(text))
			if region != "" && region != regionOf(v.Key) {
				return errFieldValue(v.Doc, path, reason)
			}
		}
		return nil
	}
}

// linksInOwnRegion refuses a link to a resource that is global or in another region.
func linksInOwnRegion(patterns ...string) resource.Check {
	return func(v *resource.View) error {
		for path, text := range textsAt(v.Doc, patterns...) {
			if regionOf(keyOf(text)) != regionOf(v.Key) {
				return apierror.InvalidField("resource."+path, text, "Must be in the region %s.", regionOf(v.Key))
			}
		}
		return nil
	}
}

// inOwnScope refuses a link into a collection unless both resources are global, or in the same region.
func inOwnScope(collection, pattern string) resource.Check {
	return atEachPath([]string{pattern}, func(v *resource.View, path string) error {
		key := keyOf(v.Doc.Text(path))
		if key.Kind() == collection && regionOf(key) != regionOf(v.Key) {
			return errFieldValue(v.Doc, path, "Both resources must be global, or in the same region.")
		}
		return nil
	})
}
