package engine

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

var isProjectNumber = naming.Rule(1, 19, `\d+`)

// FindProject implements [resource.Reader].
func (c *call) FindProject(idOrNumber string) (resource.Project, bool) {
	if resource.IsProjectID(idOrNumber) {
		return resource.NewProject(idOrNumber), true
	}
	known := c.engine.project
	if known.ID != "" && known.Number == idOrNumber {
		return known, true
	}
	record := c.tx.Get(resource.ProjectNumberKey(idOrNumber))
	if record != nil {
		return resource.NewProject(record.Project), true
	}
	return resource.Project{}, false
}

// EnterProject implements [resource.Writer].
func (c *call) EnterProject(project resource.Project) error {
	c.Project = project
	return c.setUp(c.version.Service.Name, project)
}

// projectParam returns the parameter of the path that names a project, or nil.
func (c *call) projectParam() *string {
	switch segments := c.Method.Segments(); {
	case len(segments) < 2 || !discovery.IsParameter(segments[1]):
		return nil
	case segments[0] == "projects", len(segments) == 2 && segments[1] == "{projectId}":
		return &c.Params[0]
	case discovery.IsParameter(segments[0]) && c.Params[0] == "projects": // a route for any kind of parent
		return &c.Params[1]
	}
	return nil
}

// enterProjectInURL finds the project that the URL names, if any, and sets it up on first use.
func (c *call) enterProjectInURL() error {
	inPath := c.projectParam()
	var name string
	if inPath != nil {
		name = *inPath
	} else if slices.Contains(c.Method.Query, "project") {
		name = c.Query.Get("project")
	}
	service := c.version.Service
	if name == "" || name == "-" && service.AnyProject {
		return nil
	}

	c.tx = c.engine.store.Snapshot()
	project, found := c.FindProject(name)
	switch {
	case !found && isProjectNumber(name):
		return notFound(service, store.Key{Service: service.Name, Collection: "projects", Name: name})
	case !found:
		return apierror.InvalidField("project", name, "Must be a project's id or number.")
	}
	c.Project = project
	if inPath != nil {
		*inPath = c.Project.ID
	}
	if c.tx.Has(setUpKey(service.Name, c.Project)) {
		return nil
	}
	return c.transact(func() error { return c.setUp(service.Name, c.Project) })
}
