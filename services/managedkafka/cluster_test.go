package managedkafka_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

func TestClearedTLSSettingsHaveAnEmptyTrustConfig(t *testing.T) {
	const clusters = "/managedkafka/v1/projects/demo-project/locations/us-central1/clusters"
	c := apitest.Start(t)
	c.Do("POST", clusters+"?clusterId=a", `{
		"capacityConfig": {"vcpuCount": 3, "memoryBytes": 3221225472},
		"gcpConfig": {"accessConfig": {"networkConfigs": [{"subnet": "projects/demo-project/regions/us-central1/subnetworks/default"}]}}
	}`)
	apitest.Expect(t, c.Get(clusters+"/a"), `{"tlsConfig": null}`)
	c.Do("PATCH", clusters+"/a?updateMask=tlsConfig", `{"tlsConfig": {}}`)
	apitest.Expect(t, c.Get(clusters+"/a"), `{"tlsConfig": {"trustConfig": {}}}`)
}
