package container_test

import (
	"net/http"
	"testing"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

func TestAClusterNamesWhatItLacksInCompute(t *testing.T) {
	api := apitest.Start(t)
	for field, want := range map[string]string{
		"network":    "compute/v1/projects/demo/global/networks/shared",
		"subnetwork": "compute/v1/projects/demo/regions/us-central1/subnetworks/shared",
	} {
		api.Refused(http.MethodPost, clusters, `{"cluster": {"name": "c", "`+field+`": "shared"}}`, 400, "does not exist")
		got := api.LastEntry().Missing
		if got != want {
			t.Errorf("%q is missing, want %q", got, want)
		}
	}
}

func TestRangesThatNeedNotExistAreAllocatedApart(t *testing.T) {
	api := apitest.Start(t, emulator.DisableRefusal("container.cluster.secondary-range-missing"))
	made := create(api, `"ipAllocationPolicy": {"useIpAliases": true, "clusterSecondaryRangeName": "a", "servicesSecondaryRangeName": "b"}`)
	apitest.Expect(t, made, `{"clusterIpv4Cidr": "10.0.0.0/14", "servicesIpv4Cidr": "10.4.0.0/20"}`)
	apitest.Expect(t, api.Get(subnetwork), `{"secondaryIpRanges": null}`)
}

func TestAClusterNeedsItsSubnetworkAndRanges(t *testing.T) {
	api := apitest.Start(t)
	api.Do(http.MethodPost, inCompute+"/global/networks", `{"name": "own", "autoCreateSubnetworks": false}`)
	api.Do(http.MethodPost, subnetworks, `{"name": "own", "network": "global/networks/own", "ipCidrRange": "172.20.0.0/24"}`)
	api.ExpectRefusals(t, []apitest.Case{{
		ID: "container.cluster.subnetwork-required", Request: "POST " + clusters,
		Body: `{"cluster": {"name": "c", "network": "own"}}`, Want: "requires specifying a subnetwork",
	}, {
		ID: "container.cluster.secondary-range-missing", Request: "POST " + clusters,
		Body: `{"cluster": {"name": "c", "ipAllocationPolicy": {"useIpAliases": true, "clusterSecondaryRangeName": "a"}}}`,
		Want: "does not exist in network",
	}})
}
