package monitoring

import (
	"cmp"
	"encoding/base64"
	"path"
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// An idFunc returns the id of the resource that a create makes.
type idFunc func(c *resource.Call) (string, error)

// createNamed returns the standard create for a collection whose ids have a form of their own.
func createNamed(idOf idFunc) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		id, err := idOf(c)
		if err != nil {
			return nil, err
		}
		c.Target.Name = id
		return standard.Insert(c)
	}
}

// randomText returns n letters, digits, hyphens and underscores.
func randomText(c *resource.Call, n int) string {
	random := make([]byte, n)
	_, _ = c.Random().Source.Read(random) // never fails
	return base64.RawURLEncoding.EncodeToString(random)[:n]
}

var word = regexp.MustCompile(`[a-z0-9]+`)

// uptimeCheckID joins the first words of the display name to a random ending, as in home-page-pknFaR3gF7g.
func uptimeCheckID(c *resource.Call) (string, error) {
	const longestStart = 100
	start := strings.Join(word.FindAllString(strings.ToLower(c.Body.Text("displayName")), longestStart), "-")
	start = start[:min(len(start), longestStart)]
	return strings.TrimPrefix(start+"-"+randomText(c, 11), "-"), nil
}

var isMetricType = naming.Rule(1, 200, `\w[-\w.]*(?:/\w[-\w.:]*)*`)

// metricID returns the metric's type, which has slashes.
func metricID(c *resource.Call) (string, error) {
	metric := c.Body.Text("type")
	if !isMetricType(metric) {
		return "", apierror.BadRequest("The metric type %.200q must be a path of letters, digits and underscores, of at most 200.", metric)
	}
	return metric, nil
}

var isServiceID = naming.Rule(1, 255, `[-\w:.]*\w[-\w:.]*`)

// idInParameter takes the id of a service or an objective from a query parameter, or else makes one.
func idInParameter(parameter string) idFunc {
	return func(c *resource.Call) (string, error) {
		id := cmp.Or(c.Query.Get(parameter), c.Query.Get(discovery.SnakeCase(parameter)), randomText(c, 22))
		if !isServiceID(id) {
			return "", apierror.BadRequest("The id %.200q may have only letters, digits and the characters -_:.", id)
		}
		return id, nil
	}
}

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
