package diagnose

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/journal"
)

func TestLimits(t *testing.T) {
	c, err := startCloud(t.Context(), &Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer c.close()
	post := func(path, body string) {
		response, err := http.Post(c.server.URL()+path, "application/json", strings.NewReader(body))
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
	}
	report := func() string {
		if _, err := c.read(t.Context()); err != nil {
			t.Fatal(err)
		}
		return Text(&Result{Verdict: Clean, Limits: c.limits()})
	}

	post("/compute/v1/projects/demo-project/global/rolloutPlans", `{"name": "check", "brandNew": true}`)
	post("/pubsub/v1/topics?key=1", `{}`)
	text := report()
	for _, want := range []string{"  compute.rolloutPlans\n", "brandNew in compute.rolloutPlans.insert (described on 20", "POST /pubsub/v1/topics\n"} {
		if !strings.Contains(text, want) || strings.Contains(text, "overflowed") {
			t.Errorf("want %q, and no overflow, in:\n%s", want, text)
		}
	}

	big := `{"name": "big", "description": "` + strings.Repeat("x", journal.MaxBytes/8) + `"}`
	for range 9 {
		post("/compute/v1/projects/demo-project/global/rolloutPlans", big)
	}
	if text := report(); !strings.Contains(text, "The journal overflowed") {
		t.Errorf("no overflow in:\n%s", text)
	}
}
