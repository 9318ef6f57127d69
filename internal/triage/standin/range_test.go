package standin_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

func TestAClusterAndAPoolGetTheRangesThatTheyName(t *testing.T) {
	const clusters = "/container/v1/projects/demo-project/locations/us-central1/clusters"
	const policy = `{"useIpAliases": true, "clusterSecondaryRangeName": "pods", "servicesSecondaryRangeName": "services"}`
	const cluster = `{"cluster": {"name": "c", "initialNodeCount": 1, "ipAllocationPolicy": ` + policy + `}}`
	const pool = `{"nodePool": {"name": "p", "networkConfig": {"podRange": "more"}}}`
	c := apitest.Start(t)
	var seeds []standin.Seed
	provide := func(url, body string) {
		c.Refused(http.MethodPost, url, body, http.StatusBadRequest, "Secondary range")
		seed := standin.Bare(c.LastEntry().Missing, "", len(seeds))
		if err := admin.NewClient(c.URL).Write(t.Context(), seed.Write("")); err != nil {
			t.Fatal(err)
		}
		seeds = append(seeds, seed)
	}
	provide(clusters, cluster)
	provide(clusters, cluster)
	c.Do(http.MethodPost, clusters, cluster)
	provide(clusters+"/c/nodePools", pool)
	c.Do(http.MethodPost, clusters+"/c/nodePools", pool)
	apitest.Expect(t, c.Get(clusters+"/c"), `{"clusterIpv4Cidr": "240.0.0.0/16", "servicesIpv4Cidr": "240.1.0.0/16"}`)
	apitest.Expect(t, c.Get(clusters+"/c/nodePools/p"), `{"networkConfig.podIpv4CidrBlock": "240.2.0.0/16"}`)

	err := admin.NewClient(c.URL).Write(t.Context(), seeds[0].Write(""))
	if err == nil || !strings.Contains(err.Error(), `already has "pods"`) {
		t.Errorf("a second range of the same name gave %v", err)
	}
}
