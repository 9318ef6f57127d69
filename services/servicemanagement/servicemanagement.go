// Package servicemanagement declares how a managed service gets its configuration.
// The sources are not compiled, so a configuration has an id and lists no APIs or endpoints.
package servicemanagement

import (
	"fmt"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const operations standard.LongRunning = "google.api.servicemanagement.v1"

// Service returns the declaration of the API.
func Service() *resource.Service {
	return &resource.Service{Methods: map[string]resource.Handler{
		"services.configs.submit":  submitConfig,
		"services.getConfig":       getConfig,
		"services.rollouts.create": createRollout,
	}}
}

func serviceKey(c *resource.Call) store.Key {
	return store.Key{Service: "servicemanagement", Collection: "services", Name: c.Param("services")}
}

// nextKey names a configuration by its day and its number in that day, as in 2026-05-19r0.
func nextKey(c *resource.Call) store.Key {
	prefix := c.Now().UTC().Format(time.DateOnly) + "r"
	first := serviceKey(c).Child("configs", prefix)
	count := 0
	for record := range c.Records(first) {
		if strings.HasPrefix(record.Key.Name, prefix) {
			count++
		}
	}
	return first.Named(fmt.Sprint(prefix, count))
}

func submitConfig(c *resource.Call) (document.Object, error) {
	service, err := c.Get(serviceKey(c))
	if err != nil {
		return nil, err
	}
	if len(c.Body.List("configSource.files")) == 0 {
		return nil, apierror.BadRequest("The configuration's source has no files.")
	}
	key := nextKey(c)
	config := document.Object{"id": key.Name, "name": service.Key.Name, "producerProjectId": service.Doc.Text("producerProjectId")}
	if !c.Body.Bool("validateOnly") {
		c.Store().Put(&store.Record{Key: key, Created: c.Now(), Doc: config.Clone()})
	}
	return operations.Typed("SubmitConfigSourceResponse", document.Object{"serviceConfig": config}), nil
}

// getConfig answers with the configuration that the request names, or else the latest.
func getConfig(c *resource.Call) (document.Object, error) {
	configs := serviceKey(c).Child("configs", "")
	id := c.Query.Get("configId")
	if id != "" {
		return c.Answer(c.Get(configs.Named(id)))
	}
	var latest *store.Record
	for config := range c.Records(configs) {
		if latest == nil || isLater(config, latest) {
			latest = config
		}
	}
	if latest == nil {
		return nil, apierror.NotFound("The service %.200s has no configuration.", c.Param("services"))
	}
	return c.Render(latest)
}

// isLater compares a configuration with one whose id sorts before its own, as r10 does before r9.
func isLater(config, earlier *store.Record) bool {
	day, _, _ := strings.Cut(config.Key.Name, "r")
	return !strings.HasPrefix(earlier.Key.Name, day) || len(config.Key.Name) >= len(earlier.Key.Name)
}

// createRollout answers with a rollout that has succeeded. It is not kept, since no traffic is served.
func createRollout(c *resource.Call) (document.Object, error) {
	service := serviceKey(c)
	if _, err := c.Get(service); err != nil {
		return nil, err
	}
	for _, id := range c.Body.Object("trafficPercentStrategy.percentages").Keys() {
		if _, err := c.Get(service.Child("configs", id)); err != nil {
			return nil, err
		}
	}
	rollout := c.Body.WithoutNulls()
	rollout["serviceName"] = service.Name
	rollout["status"] = "SUCCESS"
	return operations.Typed("Rollout", rollout), nil
}
