package container_test

import (
	"net/http"
	"testing"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

const endpointSubnetwork = "controlPlaneEndpointsConfig.ipEndpointsConfig.privateEndpointSubnetwork"

func TestControlPlaneRangeBecomesASubnetwork(t *testing.T) {
	const private = `"privateClusterConfig": {"enablePrivateNodes": true, "masterIpv4CidrBlock": "10.0.0.0/28"}`
	api := apitest.Start(t)
	created := create(api, private)
	path := "projects/demo/regions/us-central1/subnetworks/gke-c-" + created.Text("id")[:8] + "-pe-subnet"
	want := `{"` + endpointSubnetwork + `": "` + path + `",
		"privateClusterConfig.privateEndpointSubnetwork": null, "clusterIpv4Cidr": "10.4.0.0/14"}`
	apitest.Expect(t, created, want)
	apitest.Expect(t, update(api, `"desiredControlPlaneEndpointsConfig": {"ipEndpointsConfig": {"privateEndpointSubnetwork": ""}}`), want)
	apitest.Expect(t, api.Get("/compute/v1/"+path), `{"ipCidrRange": "10.0.0.0/28"}`)
	api.Refused(http.MethodDelete, "/compute/v1/"+path, "", http.StatusBadRequest, "already being used")
	api.Do(http.MethodDelete, cluster, "")
	api.Refused(http.MethodGet, "/compute/v1/"+path, "", http.StatusNotFound, "not found")
	apitest.Expect(t, create(api, private+`, "initialClusterVersion": "1.28"`), `{"`+endpointSubnetwork+`": null}`)

	old := create(apitest.Start(t, emulator.AsOf("2024-03-26")), private+`, "initialNodeCount": 1`)
	if !old.Has("privateClusterConfig.privateEndpointSubnetwork") {
		t.Errorf("in 2024, got %v, want the subnetwork in it", old["privateClusterConfig"])
	}
}

func TestClusterUsesOtherSubnetworks(t *testing.T) {
	api := apitest.Start(t)
	api.Do(http.MethodPost, subnetworks, `{"name": "endpoint", "network": "global/networks/default", "ipCidrRange": "172.16.0.0/28"}`)
	api.Do(http.MethodPost, subnetworks, `{"name": "extra", "network": "global/networks/default", "ipCidrRange": "172.17.0.0/24",
		"secondaryIpRanges": [{"rangeName": "pods", "ipCidrRange": "172.18.0.0/16"}]}`)
	apitest.Expect(t, create(api, `"privateClusterConfig": {"privateEndpointSubnetwork": "endpoint"}`),
		`{"privateClusterConfig.privateEndpoint": "172.16.0.2"}`)

	update(api, `"desiredAdditionalIpRangesConfig": {"additionalIpRangesConfigs": [{"subnetwork": "extra", "podIpv4RangeNames": ["pods"]}]}`)
	for _, name := range []string{"/endpoint", "/extra"} {
		api.Refused(http.MethodDelete, subnetworks+name, "", http.StatusBadRequest, "already being used")
	}
	api.Do(http.MethodPost, pools, `{"nodePool": {"name": "p", "networkConfig": {"podRange": "pods"}}}`)
	apitest.Expect(t, api.Get(pools+"/p"), `{
		"networkConfig.subnetwork": "projects/demo/regions/us-central1/subnetworks/extra", "networkConfig.podIpv4CidrBlock": "172.18.0.0/16"
	}`)
	api.Do(http.MethodDelete, pools+"/p", "")
	apitest.Expect(t, update(api, `"desiredAdditionalIpRangesConfig": {}`), `{"ipAllocationPolicy.additionalIpRangesConfigs": null}`)
	api.Do(http.MethodDelete, subnetworks+"/extra", "")
}

func TestAdditionalPodRangesAreDescribed(t *testing.T) {
	api := apitest.Start(t)
	api.Do(http.MethodPost, subnetworks, `{"name": "nodes", "network": "global/networks/default", "ipCidrRange": "172.17.0.0/24",
		"secondaryIpRanges": [{"rangeName": "more", "ipCidrRange": "172.18.0.0/16"}]}`)
	create(api, `"subnetwork": "nodes"`)
	const info = "ipAllocationPolicy.additionalPodRangesConfig.podRangeInfo"
	apitest.Expect(t, update(api, `"additionalPodRangesConfig": {"podRangeNames": ["more"]}`), `{"`+info+`": [{"rangeName": "more"}]}`)
	apitest.Expect(t, update(api, `"removedAdditionalPodRangesConfig": {"podRangeNames": ["more"]}`), `{"`+info+`": null}`)
}

func TestClusterCreatesItsSubnetwork(t *testing.T) {
	api := apitest.Start(t)
	created := create(api, `"initialNodeCount": 1, "ipAllocationPolicy": {"createSubnetwork": true,
		"subnetworkName": "own", "clusterIpv4CidrBlock": "10.0.0.0/16"}`)
	apitest.Expect(t, created, `{"subnetwork": "own", "ipAllocationPolicy.nodeIpv4CidrBlock": "10.1.0.0/22"}`)
	apitest.Expect(t, api.Get(subnetworks+"/own"),
		`{"name": "own", "ipCidrRange": "10.1.0.0/22", "secondaryIpRanges[0].ipCidrRange": "10.0.0.0/16"}`)
	apitest.Expect(t, update(api, `"desiredLoggingService": "none"`), `{"subnetwork": "own"}`)
	api.Do(http.MethodDelete, cluster, "")
	api.Refused(http.MethodGet, subnetworks+"/own", "", http.StatusNotFound, "not found")
}

func TestIPRotation(t *testing.T) {
	const ca = "masterAuth.clusterCaCertificate"
	api := apitest.Start(t)
	first := create(api, `"initialNodeCount": 0`)
	api.Do(http.MethodPost, cluster+":startIpRotation", `{}`)
	apitest.Expect(t, api.Get(cluster), `{"endpoint": "35.184.0.3", "`+ca+`": "`+first.Text(ca)+`"}`)
	api.Do(http.MethodPost, clusters, `{"cluster": {"name": "other"}}`)
	apitest.Expect(t, api.Get(clusters+"/other"), `{"endpoint": "35.184.0.4"}`)

	api.Do(http.MethodPost, cluster+":completeIpRotation", `{}`)
	api.Do(http.MethodPost, cluster+":startIpRotation", `{"rotateCredentials": true}`)
	if rotated := api.Get(cluster); rotated["endpoint"] != first["endpoint"] || rotated.Text(ca) == first.Text(ca) {
		t.Errorf("got the endpoint %s, want the released %s, and a new CA", rotated["endpoint"], first["endpoint"])
	}
}

func TestBasicAuthBeforeItsRemoval(t *testing.T) {
	api := apitest.Start(t)
	create(api, `"initialClusterVersion": "1.18"`)
	for _, step := range []struct{ sent, want string }{
		{`{"action": "SET_USERNAME", "update": {"username": "admin", "password": "a"}}`,
			`{"masterAuth.username": "admin", "masterAuth.password": "a"}`},
		{`{"action": "SET_PASSWORD", "update": {"password": "b"}}`, `{"masterAuth.username": "admin", "masterAuth.password": "b"}`},
		{`{"action": "SET_USERNAME", "update": {}}`, `{"masterAuth.username": null, "masterAuth.password": null}`},
	} {
		api.Do(http.MethodPost, cluster+":setMasterAuth", step.sent)
		apitest.Expect(t, api.Get(cluster), step.want)
	}
}

func TestRollbackSafeUpgrade(t *testing.T) {
	const upgrade = `"desiredMasterVersion": "1.34", "desiredRollbackSafeUpgrade": {"controlPlaneSoakDuration": "21600s"}`
	api := apitest.Start(t)
	create(api, `"initialClusterVersion": "1.33"`)
	apitest.Expect(t, update(api, upgrade), `{"currentMasterVersion": "1.34.9-gke.1131000", "currentEmulatedVersion": "1.33"}`)
	apitest.Expect(t, update(api, `"desiredMasterVersion": "1.33"`), `{"currentEmulatedVersion": null}`)
	update(api, upgrade)
	apitest.Expect(t, update(api, `"desiredEmulatedVersion": "1.34"`), `{"currentEmulatedVersion": null}`)
	apitest.Expect(t, update(api, `"desiredEmulatedVersion": "1.33"`), `{"currentEmulatedVersion": "1.33"}`)
	api.Do(http.MethodPost, "/container/v1beta1/projects/demo/locations/us-central1-a/clusters/c:completeControlPlaneUpgrade", `{}`)
	apitest.Expect(t, api.Get(cluster), `{"currentMasterVersion": "1.34.9-gke.1131000", "currentEmulatedVersion": null}`)
}

func TestFinishedPoolUpgradeIsNotRolledBack(t *testing.T) {
	const pool = pools + "/default-pool"
	api := apitest.Start(t)
	create(api, `"initialNodeCount": 1`)
	api.Do(http.MethodPut, pool, `{"nodeVersion": "1.34"}`)
	apitest.Expect(t, api.Do(http.MethodPost, pool+":rollback", `{}`), `{"operationType": "UPGRADE_NODES"}`)
	api.Do(http.MethodPost, pool+":completeUpgrade", `{}`)
	apitest.Expect(t, api.Get(pool), `{"version": "1.34.9-gke.1131000"}`)
}

func TestSandboxedPoolIsMarked(t *testing.T) {
	api := apitest.Start(t)
	create(api, `"nodePools": [{"name": "p", "config": {"sandboxConfig": {"type": "GVISOR"}}}]`)
	api.Do(http.MethodPut, pools+"/p", `{"labels": {"labels": {"a": "b", "sandbox.gke.io/runtime": "gvisor"}}}`)
	apitest.Expect(t, api.Get(pools+"/p"), `{
		"config.labels": {"a": "b", "sandbox.gke.io/runtime": "gvisor"},
		"config.taints": [{"key": "sandbox.gke.io/runtime", "value": "gvisor", "effect": "NO_SCHEDULE"}]
	}`)
}

func TestEncryptionStateIsWidenedFromTheDayOfTheProvidersFix(t *testing.T) {
	const sent = `"databaseEncryption": {"state": "ENCRYPTED", "keyName": "projects/demo/locations/us-central1/keyRings/r/cryptoKeys/k"}`
	for day, state := range map[string]string{"2026-04-20": "ENCRYPTED", "2026-04-21": "ALL_OBJECTS_ENCRYPTION_ENABLED"} {
		apitest.Expect(t, create(apitest.Start(t, emulator.AsOf(day)), sent+`, "initialNodeCount": 1`),
			`{"databaseEncryption.state": "`+state+`"}`)
	}
	for _, older := range []string{`"initialClusterVersion": "1.34"`, `"releaseChannel": {"channel": "STABLE"}`} {
		apitest.Expect(t, create(apitest.Start(t), sent+`, "initialNodeCount": 1, `+older), `{"databaseEncryption.state": "ENCRYPTED"}`)
	}
}
