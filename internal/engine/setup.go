package engine

import (
	"crypto/sha256"
	"math/rand/v2"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// setUpTime is the time of creation of what a project has from the start.
var setUpTime = time.Date(2020, time.January, 1, 12, 0, 0, 0, time.UTC)

// setUpKey is the key of the record which says that a service has set a project up.
func setUpKey(service string, project resource.Project) store.Key {
	return store.Key{Service: resource.Bookkeeping, Collection: "setUp/" + service, Name: project.ID}
}

// setUp makes what a service has in a new project, unless that is done. It is not the request's
// doing, so it stays out of the journal. Its ids follow from the project's id alone.
func (c *call) setUp(service string, project resource.Project) error {
	done := setUpKey(service, project)
	if c.tx.Has(done) {
		return nil
	}
	c.tx.Put(&store.Record{Key: done, Project: project.ID, Doc: document.Object{}})
	c.tx.Put(&store.Record{Key: resource.ProjectNumberKey(project.Number), Project: project.ID, Doc: document.Object{}})
	declared := c.engine.declaration(service)
	for _, needed := range declared.Needs {
		if err := c.setUp(needed, project); err != nil {
			return err
		}
	}
	if declared.SetUp == nil {
		return nil
	}

	version, err := c.versionFor(service)
	if err != nil {
		return err
	}
	inner := c.engine.newCall(setUpTime, new(journal.Entry))
	inner.tx, inner.Method, inner.Project = c.tx, new(discovery.Method), project
	inner.setUpRandom = rand.NewChaCha8(sha256.Sum256([]byte(done.String())))
	if err := inner.enterVersion(c.engine.services[service], version.API.Version); err != nil {
		return err
	}
	return declared.SetUp(&inner.Call)
}
