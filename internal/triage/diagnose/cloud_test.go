package diagnose

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

func TestLimits(t *testing.T) {
	c, err := startCloud(t.Context(), &Options{}, t.TempDir())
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
		if err := c.read(t.Context()); err != nil {
			t.Fatal(err)
		}
		return Text(&Result{Verdict: Clean, Limits: c.limits()})
	}

	post("/compute/v1/projects/demo-project/global/rolloutPlans", `{"name": "check", "brandNew": true, "unset": false}`)
	post("/pubsub/v1/topics?key=1", `{}`)
	text := report()
	for _, want := range []string{"  compute.rolloutPlans\n",
		"brandNew in compute.rolloutPlans.insert (described on 20", "POST /pubsub/v1/topics\n"} {
		if !strings.Contains(text, want) || strings.Contains(text, "overflowed") || strings.Contains(text, "unset") {
			t.Errorf("want %q, and no overflow or field without a value, in:\n%s", want, text)
		}
	}
}

func TestNoEntryThatMattersIsLost(t *testing.T) {
	c, err := startCloud(t.Context(), &Options{}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer c.close()
	policies := c.server.URL() + "/compute/v1/projects/demo-project/regions/us-central1/resourcePolicies"
	call := func(method, url, body string) {
		request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
		if err != nil {
			t.Error(err)
			return
		}
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Error(err)
			return
		}
		_, _ = io.Copy(io.Discard, response.Body)
		response.Body.Close()
	}

	const policy = `{"name": "p", "snapshotSchedulePolicy": {"schedule": {"dailySchedule": {"daysInCycle": 1, "startTime": "4:00"}}}}`
	call(http.MethodPost, policies, policy)
	var readers sync.WaitGroup
	for range 2 {
		readers.Go(func() {
			for range journal.MaxEntries / 2 {
				call(http.MethodGet, policies+"/p", "")
			}
		})
	}
	readers.Wait()

	if err := c.read(t.Context()); err != nil || c.overflowed || len(c.entries) > 2 {
		t.Fatalf("got %v, an overflow: %t, and %d entries for one write and one read", err, c.overflowed, len(c.entries))
	}
	diff := tfplan.Diff{Attribute: "start_time", Before: "04:00", After: "4:00"}
	planned := &tfplan.Plan{Resources: map[string]map[string]any{"a.b": {"self_link": policies + "/p"}}}
	candidates := findCandidates(diff, explain.New(explain.Run{Plan: planned, Journal: c.entries}).History("a.b"))
	if len(candidates) == 0 || candidates[0].mutation != "compute.resourcePolicy.start-time-padded" {
		t.Errorf("the candidates are %+v", candidates)
	}
}
