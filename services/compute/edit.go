package compute

import (
	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/resource"
)

// setFields serves a method such as setUrlMap, whose body has fields of the resource's own names.
func setFields(names ...string) resource.Handler {
	return resource.Edit(func(d *resource.Draft) error {
		d.Doc.Mask(d.Body, names)
		return nil
	})
}

// require refuses a resource that lacks any of some fields. A pattern's field is
// required in each object that is there.
func require(patterns ...string) resource.Hook {
	return func(d *resource.Draft) error {
		for _, pattern := range patterns {
			for _, path := range d.Doc.Expand(pattern) {
				if value := d.Doc.Get(path); value == nil || value == "" || document.IsEmpty(value) {
					return apierror.Required("resource." + path)
				}
			}
		}
		return nil
	}
}
