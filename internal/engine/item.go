package engine

import (
	"cmp"
	"path"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// An item is a named entry in one of [resource.Service.Items], such as a subnetwork's secondary range.
type item struct {
	holder    string // the path of the resource
	list      string
	nameField string
	name      string
}

// itemAt returns the item that a [DirectWrite.Path] stands for, if it stands for one.
func (e *Engine) itemAt(at string) (item, bool) {
	service, _, _ := e.serviceAt(at)
	if service == nil {
		return item{}, false
	}
	holder, list := path.Split(path.Dir(at))
	nameField, isItem := service.Declaration().Items[list]
	return item{holder: path.Clean(holder), list: list, nameField: nameField, name: path.Base(at)}, isItem
}

// seedItem adds an item to a resource that exists.
func (c *call) seedItem(it item, write DirectWrite) error {
	if cmp.Or(write.Action, journal.Created) != journal.Created || write.Exact || write.Content != "" || write.Without != nil {
		return apierror.Invalid("an item of %s can only be added, with a body. For anything else, write the resource that holds it.", it.list)
	}
	if err := c.routeDirectWrite(DirectWrite{Path: it.holder, Project: write.Project}); err != nil {
		return err
	}
	fields := document.Object{}
	fields.Merge(write.Body)
	fields[it.nameField] = it.name
	body, err := c.decodeStrictly(document.Object{it.list: []any{fields}})
	if err != nil {
		return err
	}
	hasItsName := func(other document.Object) bool { return other.Text(it.nameField) == it.name }
	_, err = c.Update(c.Target, func(d *resource.Draft) error {
		if slices.ContainsFunc(d.Doc.Objects(it.list), hasItsName) {
			return apierror.AlreadyExists("%s already has %.200q.", it.list, it.name)
		}
		d.Doc.Append(it.list, body.Objects(it.list)[0])
		return nil
	})
	return err
}
