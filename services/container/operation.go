package container

import (
	"cmp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// operations are GKE's own form of long-running operation.
type operations struct{}

func (operations) Done(c *resource.Call, outcome resource.Outcome) (store.Key, document.Object, error) {
	location, project := c.Target.Within("locations"), "projects/"+c.Project.ID
	key := store.Key{Service: serviceName, Collection: project + "/locations/" + location + "/operations", Name: outcome.Name}
	// Unlike a resource's link, an operation's have the project's number.
	link := func(key store.Key) string {
		return linkPrefix + "projects/" + c.Project.Number + strings.TrimPrefix(publicPath(key), project)
	}
	operation := document.Object{
		"name": outcome.Name, "operationType": cmp.Or(c.OperationType, "UPDATE_CLUSTER"), "status": "DONE", "zone": location,
		"selfLink": link(key), "targetLink": link(c.Target),
		"startTime": discovery.FormatTimestamp(c.Now()), "endTime": discovery.FormatTimestamp(outcome.End),
	}
	if outcome.Failure != nil {
		operation["statusMessage"], operation["error"] = outcome.Failure.Message, outcome.Status()
	}
	return key, operation, nil
}

func (operations) Running(operation document.Object, _ int) {
	operation.Merge(document.Object{"status": "RUNNING", "endTime": nil, "statusMessage": nil, "error": nil})
}

// withOperationType gives a handler's operation a type other than UPDATE_CLUSTER.
func withOperationType(operationType string, handler resource.Handler) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		c.OperationType = operationType
		return handler(c)
	}
}
