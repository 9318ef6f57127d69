package standin_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

func TestASearchForAConnectionFindsItsStandIn(t *testing.T) {
	const list = "/servicenetworking/v1/services/servicenetworking.googleapis.com/connections?network=projects/host/global/networks/shared"
	c := apitest.Start(t)
	apitest.Expect(t, c.Get(list), `{"connections": null}`)
	for _, seed := range standin.Sought(c.LastEntry(), "the network doesn't have at least 1 private services connection") {
		if err := admin.NewClient(c.URL).Write(t.Context(), seed.Write("demo-project")); err != nil {
			t.Fatal(err)
		}
	}
	apitest.Expect(t, c.Get(list), `{"connections[0].peering": "servicenetworking-googleapis-com"}`)
}
