package engine_test

import (
	"net/http"
	"testing"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

const requestID = "6f1c0b0e-3f5a-4c59-9d53-0d2f6f4b7a11"

// sendTwice makes a request and repeats it, which must give the same answer and write nothing.
func sendTwice(t *testing.T, api *apitest.Client, method, path, body string) {
	t.Helper()
	firstStatus, first := api.Send(method, path, body)
	status, second := api.Send(method, path, body)
	if firstStatus != http.StatusOK || status != http.StatusOK || !document.Equal(first, second) {
		t.Errorf("%s %s: got %d %v, and then %d %v", method, path, firstStatus, first, status, second)
	}
	if written := api.LastEntry().Resources; len(written) > 0 {
		t.Errorf("%s %s: the repeat wrote %v", method, path, written)
	}
}

func TestRepeatedRequestID(t *testing.T) {
	const (
		disks = "/compute/v1/projects/demo/zones/us-central1-a/disks"
		query = "?requestId=" + requestID
	)
	api := apitest.Start(t)
	api.Refused("POST", disks+query, `{"name": "Bad"}`, http.StatusBadRequest, "name") // which does not use up the id
	sendTwice(t, api, "POST", disks+query, `{"name": "d"}`)
	api.Refused("POST", disks+"?requestId=0"+requestID[1:], `{"name": "d"}`, http.StatusConflict, "already exists")
	sendTwice(t, api, "POST", "/compute/v1/projects/other/zones/us-central1-a/disks"+query, `{"name": "d"}`)
	api.Get("/compute/v1/projects/other/zones/us-central1-a/disks/d")

	sendTwice(t, api, "DELETE", disks+"/d"+query, "")
	api.Do("POST", disks+query, `{"name": "d"}`)
	api.Refused("GET", disks+"/d", "", http.StatusNotFound, "not found")
}

func TestRequestIDInBodyAndAfterValidation(t *testing.T) {
	const (
		hubs    = "/networkconnectivity/v1/projects/demo/locations/global/hubs"
		vaults  = "/backupdr/v1/projects/demo/locations/us-central1/backupVaults"
		create  = vaults + "?backupVaultId=vault&requestId=" + requestID
		vault   = `{"backupMinimumEnforcedRetentionDuration": "86400s"}`
		runtime = "/notebooks/v1/projects/demo/locations/us-central1/runtimes"
	)
	api := apitest.Start(t)
	sendTwice(t, api, "POST", hubs+"?hubId=hub&request_id="+requestID, "{}")

	api.Send("POST", create+"&validateOnly=true", vault)
	sendTwice(t, api, "POST", create, vault)
	api.Get(vaults + "/vault")

	api.Do("POST", runtime+"?runtimeId=r", `{"virtualMachine": {"virtualMachineConfig": {"machineType": "n1-standard-4", "dataDisk": {}}}}`)
	sendTwice(t, api, "POST", runtime+"/r:stop", `{"requestId": "`+requestID+`"}`)
}

func TestRequestIDIsIgnoredWhereTheMethodHasNone(t *testing.T) {
	const topic = "/pubsub/v1/projects/demo/topics/news?requestId=" + requestID
	api := apitest.Start(t)
	api.Do("PUT", topic, "{}")
	api.Refused("PUT", topic, "{}", http.StatusConflict, "already exists")
}
