package compute

import (
	"github.com/gcpsim/gcpsim/internal/resource"
)

// setFields serves a method such as setUrlMap, whose body has fields of the resource's own names.
func setFields(names ...string) resource.Handler {
	return resource.Edit(func(d *resource.Draft) error {
		d.Doc.Mask(d.Body, names)
		return nil
	})
}
