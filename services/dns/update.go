package dns

import (
	"net/http"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

// update patches or replaces the call's target, and returns it as a client sees it.
func update(c *resource.Call) (document.Object, error) {
	edit := standard.Replace
	if c.Method.HTTP == http.MethodPatch {
		edit = standard.Patch
	}
	record, err := c.Update(c.Target, edit)
	if err != nil {
		return nil, err
	}
	return c.Render(record)
}

// updatePolicy answers with a policy, a response policy or a rule inside an object.
func updatePolicy(c *resource.Call) (document.Object, error) {
	updated, err := update(c)
	return document.Object{entities[c.Target.Kind()]: updated}, err
}

// updateZone returns the zoneContext of its operation.
func updateZone(c *resource.Call) (document.Object, error) {
	record, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	updated, err := update(c)
	return document.Object{"oldValue": record.Doc.Clone(), "newValue": updated}, err
}
