package engine

import (
	"net/http"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// The store remembers where clients have written. Unlike the journal, that outlasts a restart.

// noteWrite notes that a draft was stored in a project. What a project has from the start does not count.
func (c *call) noteWrite(project string, d *draft) {
	if c.isSettingUp() {
		return
	}
	inUse := resource.ProjectInUseKey(project)
	if project != "" && !c.tx.Has(inUse) {
		c.tx.Put(&store.Record{Key: inUse, Project: project, Doc: document.Object{}})
	}
	if !d.report.Indirect {
		c.written = append(c.written, d.Collection.Name)
	}
}

func writtenKey(project, kind string) store.Key {
	return store.Key{Service: resource.Bookkeeping, Collection: "written/" + project, Name: kind}
}

// noteWrittenKinds remembers the kinds that a client's call has stored since the store had a version.
func (c *call) noteWrittenKinds(since uint64) {
	kinds := c.written
	// A policy or a project's billing has no kind of its own, yet Terraform keeps state for it.
	if kinds == nil && c.tx.Version() != since && c.Method.HTTP != http.MethodDelete {
		kinds = []string{c.Method.Group()}
	}
	for _, kind := range kinds {
		if key := writtenKey(c.Project.ID, kind); !c.tx.Has(key) {
			c.tx.Put(&store.Record{Key: key, Project: c.Project.ID, Doc: document.Object{}})
		}
	}
}

// WrittenKinds returns, by project and in order, the kinds of resource that clients have stored since
// the last reset. Seeds, and what the server makes itself, do not count. "" has those of no project.
func (e *Engine) WrittenKinds() map[string][]string {
	kinds := map[string][]string{}
	for record := range e.store.Snapshot().Below(resource.Bookkeeping, writtenKey("", "").Collection) {
		kinds[record.Project] = append(kinds[record.Project], record.Key.Name)
	}
	return kinds
}
