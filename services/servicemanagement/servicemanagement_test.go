package servicemanagement_test

import (
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

func TestAServiceHasItsLatestConfiguration(t *testing.T) {
	const (
		name    = "api.endpoints.demo-project.cloud.goog"
		service = "/servicemanagement/v1/services/" + name
		source  = `{"configSource": {"files": [{"filePath": "api.yaml", "fileType": "OPEN_API_YAML", "fileContents": "e30="}]}}`
	)
	c := apitest.Start(t)
	c.Refused("POST", service+"/configs:submit", source, 404, "not found")
	c.Do("POST", "/servicemanagement/v1/services", `{"serviceName": "`+name+`", "producerProjectId": "demo-project"}`)
	c.Refused("GET", service+"/config", "", 404, "no configuration")
	c.Refused("POST", service+"/configs:submit", `{}`, 400, "no files")

	for range 11 {
		c.Do("POST", service+"/configs:submit", source)
	}
	latest := c.Get(service + "/config")
	apitest.Expect(t, latest, `{"name": "`+name+`"}`)
	if !strings.HasSuffix(latest.Text("id"), "r10") {
		t.Errorf("the eleventh configuration of a day has the id %s", latest.Text("id"))
	}

	rollout := func(id string) string { return `{"trafficPercentStrategy": {"percentages": {"` + id + `": 100}}}` }
	c.Do("POST", service+"/rollouts", rollout(latest.Text("id")))
	c.Refused("POST", service+"/rollouts", rollout("other"), 404, "not found")
}
