package engine

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Under a delay a delete runs twice: on request, to be refused or else undone, and for good
// when its operation ends. So the resource keeps its name, its ranges and all that it uses
// until then, and no hook ever meets one that is half gone.

var errRehearsed = errors.New("rehearsed")

// rehearse runs a delete's handler. If that removed the target, it is undone, and the
// deletion that is returned says how to make the call again.
func (c *call) rehearse(handler resource.Handler) (answer, deletion document.Object, err error) {
	target := c.tx.Get(c.Target)
	err = c.tx.Attempt(func() error {
		answer, err = handler(&c.Call)
		if err == nil && target != nil && c.tx.Get(c.Target) == nil {
			return errRehearsed
		}
		return err
	})
	if !errors.Is(err, errRehearsed) {
		return answer, nil, err
	}
	deletion = document.Object{
		"target": target.Key.String(), "created": formatSortable(target.Created),
		"version": c.Version, "path": c.Method.Path, "query": c.Query.Encode(),
	}
	for _, param := range c.Params {
		deletion.Append("params", param)
	}
	return answer, deletion, nil
}

// finishDeletion makes the call that an entry of the queue put off. If that is now refused,
// as when something has begun to use the target, the operation ends in the refusal.
func (e *Engine) finishDeletion(tx *store.Tx, entry *store.Record, operation store.Key) {
	target := tx.Get(keyNamed(entry.Doc.Text("deletion.target")))
	if target == nil || formatSortable(target.Created) != entry.Doc.Text("deletion.created") {
		return // it was deleted some other way, and a new resource may have its name
	}
	running := spanOf(entry.Doc)
	c := e.newCall(running.end, new(journal.Entry))
	c.tx, c.Target, c.Header = tx, target.Key, http.Header{}
	if entry.Project != "" {
		c.Project = resource.NewProject(entry.Project)
	}
	// A panic is contained here, or else it would meet every later request.
	attempt := func(write func() error) error {
		return tx.Attempt(func() (err error) {
			defer e.containPanic(&err)
			return write()
		})
	}
	refusal := attempt(func() error { return c.repeat(entry.Doc.Object("deletion")) })
	stored := tx.Get(operation)
	if refusal == nil || stored == nil {
		return
	}
	tx.Delete(operation) // it must not claim success, even if it cannot be made to report the refusal
	_ = attempt(func() error {
		if c.Method == nil {
			return refusal
		}
		c.now = running.start
		_, doc, err := c.version.Service.Operations.Done(&c.Call, resource.Outcome{
			Name: operation.Name, End: running.end, Record: target, Failure: apierror.From(refusal),
		})
		if err != nil {
			return err
		}
		failed := *stored
		failed.Doc = doc.Clone()
		failed.Doc.Mask(stored.Doc, []string{"id"})
		tx.Put(&failed)
		return nil
	})
}

// repeat makes the call that [call.rehearse] described.
func (c *call) repeat(deletion document.Object) (err error) {
	c.Params = deletion.Texts("params")
	if c.Query, err = url.ParseQuery(deletion.Text("query")); err != nil {
		return err
	}
	if err := c.enterVersion(c.engine.services[c.Target.Service], deletion.Text("version")); err != nil {
		return err
	}
	methods, path := c.API.Methods, deletion.Text("path")
	i := slices.IndexFunc(methods, func(m *discovery.Method) bool { return m.HTTP == http.MethodDelete && m.Path == path })
	if i < 0 {
		return fmt.Errorf("DELETE %s is no longer served", path)
	}
	c.Method, c.Collection = methods[i], c.version.Collection(methods[i])
	_, err = c.version.Handler(c.Method)(&c.Call)
	return err
}
