package sqladmin_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

func TestASeedMakesTheConnectionThatAnInstanceLacks(t *testing.T) {
	const shared = "projects/host-project/global/networks/default"
	private := ip(`"privateNetwork": "` + shared + `"`)
	c := apitest.Start(t)
	c.Refused("POST", instances, private, 400, "NETWORK_NOT_PEERED")

	seed := filepath.Join(t.TempDir(), "seed.yaml")
	if err := os.WriteFile(seed, []byte("resources: [{path: "+c.LastEntry().Missing+", body: {}}]"), 0o600); err != nil {
		t.Fatal(err)
	}
	c = apitest.Start(t, emulator.SeedFile(seed))
	apitest.Expect(t, c.Get("/servicenetworking/v1/services/-/connections?network="+shared),
		`{"connections[0].peering": "servicenetworking-googleapis-com"}`)
	c.Do("POST", instances, private)
	apitest.Expect(t, c.Get(instances+"/new"), `{"state": "RUNNABLE"}`)
}
