package services_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

// A configuration that takes the first item of a list fails if the list is empty.
func TestGenericKindsHaveTheOutputsThatConfigurationsRead(t *testing.T) {
	const region = "/v1/projects/demo-project/locations/us-central1"
	tests := []struct{ collection, query, body, field string }{
		{"/composer" + region + "/environments", "", airflow, "config.airflowUri"},
		{"/eventarc" + region + "/triggers", "?triggerId=a", eventTrigger, "transport.pubsub.topic"},
		{"/eventarc" + region + "/triggers", "?triggerId=a", eventTrigger, "transport.pubsub.subscription"},
		{"/memcache" + region + "/instances", "?instanceId=a", memcached, "memcacheNodes[1].host"},
		{"/dataproc/v1/projects/demo-project/regions/us-central1/clusters", "", sparkCluster, "config.masterConfig.instanceNames[0]"},
		{"/sourcerepo/v1/projects/demo-project/repos", "", `{"name": "projects/demo-project/repos/a"}`, "url"},
	}
	for _, test := range tests {
		t.Run(test.field, func(t *testing.T) {
			c := apitest.Start(t)
			c.Do("POST", test.collection+test.query, test.body)
			made := c.Get(test.collection + "/a")
			if made.Text(test.field) == "" {
				t.Errorf("%s is missing from %v", test.field, made)
			}
		})
	}
}

const (
	airflow      = `{"name": "projects/demo-project/locations/us-central1/environments/a"}`
	eventTrigger = `{"eventFilters": [{"attribute": "type", "value": "t"}], "destination": {"workflow": "w"}}`
	memcached    = `{"nodeCount": 2, "nodeConfig": {"cpuCount": 1, "memorySizeMb": 1024}}`
	sparkCluster = `{"projectId": "demo-project", "clusterName": "a", "config": {"masterConfig": {"numInstances": 1}}}`
)
