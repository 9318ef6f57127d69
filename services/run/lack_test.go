package run_test

import (
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

func TestAMappingNamesTheServiceThatItLacks(t *testing.T) {
	c := apitest.Start(t)
	method, path, _ := strings.Cut(newMapping, " ")
	c.Refused(method, path, mapping("example.com", ""), 400, "Route base does not exist")
	const want = "run/v1/projects/demo-project/locations/us-central1/services/base"
	if got := c.LastEntry().Missing; got != want {
		t.Errorf("%q is missing, want %q", got, want)
	}
}
