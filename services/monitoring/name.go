package monitoring

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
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
