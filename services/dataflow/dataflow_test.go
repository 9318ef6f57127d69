package dataflow_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

const region = "/dataflow/v1b3/projects/demo-project/locations/us-central1"

func TestAJobRepeatsItsLaunch(t *testing.T) {
	c := apitest.Start(t)
	const launch = `{"launchParameter": {"jobName": "etl", "containerSpecGcsPath": "gs://b/t",
		"environment": {"maxWorkers": 3, "network": "vpc", "additionalUserLabels": {"team": "a"}}}}`
	id := c.Do("POST", region+"/flexTemplates:launch", launch).Text("job.id")
	apitest.Expect(t, c.Get(region+"/jobs/"+id), `{
		"name": "etl", "currentState": "JOB_STATE_RUNNING", "labels": {"team": "a"},
		"environment.workerPools": [{"network": "vpc", "autoscalingSettings": {"maxNumWorkers": 3}}],
		"environment.sdkPipelineOptions.options": {"templateLocation": "gs://b/t", "network": "vpc", "maxNumWorkers": 3}}`)
	c.Refused("POST", region+"/flexTemplates:launch", launch, 409, "already an active job")
	c.Refused("POST", region+"/flexTemplates:launch", `{}`, 400, "needs a name")
}

func TestAJobIsReplacedAndDrained(t *testing.T) {
	c := apitest.Start(t)
	const update = `{"jobName": "etl", "update": true}`
	first := c.Do("POST", region+"/templates", `{"jobName": "etl", "gcsPath": "gs://b/1"}`).Text("id")
	second := c.Do("POST", region+"/templates:launch?gcsPath=gs://b/2", update).Text("job.id")
	apitest.Expect(t, c.Get(region+"/jobs/"+first), `{"currentState": "JOB_STATE_UPDATED", "replacedByJobId": "`+second+`"}`)

	c.Do("PUT", region+"/jobs/"+second, `{"requestedState": "JOB_STATE_DRAINING"}`)
	apitest.Expect(t, c.Get(region+"/jobs/"+second), `{
		"currentState": "JOB_STATE_DRAINED", "environment.sdkPipelineOptions.options.templateLocation": "gs://b/2"}`)
	c.Refused("POST", region+"/templates:launch?gcsPath=gs://b/2", update, 400, "no active job")
}
