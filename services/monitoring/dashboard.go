package monitoring

import (
	"cmp"
	"path"
	"regexp"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// dashboardID returns the id in the name that was sent, or else a UUID.
func dashboardID(c *resource.Call) (string, error) {
	id := path.Base(cmp.Or(c.Body.Text("name"), c.Random().UUID()))
	return id, standard.CheckID(c.Collection, "name", id)
}

var numberInName = regexp.MustCompile(`^projects/([1-9]\d{0,18})/`)

// keepProjectNumber takes an unknown number in a new dashboard's name for that of its project. JSON that was
// exported from the console has the number that Google gave the project, and gcpsim's own is made up.
func keepProjectNumber(d *resource.Draft) error {
	match := numberInName.FindStringSubmatch(d.Body.Text("name"))
	if d.Old != nil || match == nil {
		return nil
	}
	number, project := match[1], d.Key.Within("projects")
	owner, isKnown := d.FindProject(number)
	if isKnown && owner.ID != project {
		return nil
	}
	d.Store().Put(&store.Record{Key: resource.ProjectNumberKey(number), Project: project, Doc: document.Object{}})
	d.Private["projectNumber"] = number
	return nil
}

// numberProject puts the project's number in place of its id in the resource's name.
func numberProject(d *resource.Draft) error {
	project := resource.NewProject(d.Key.Within("projects"))
	project.Number = cmp.Or(d.Private.Text("projectNumber"), project.Number)
	d.Doc["name"] = project.Numbered(d.Doc.Text("name"))
	return nil
}
