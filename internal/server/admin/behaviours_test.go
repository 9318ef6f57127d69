package admin_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/server/admin"
)

const dated = "mine.topic.dated"

// startWithRules returns an emulator with a dated mutation and a doubt of the test's own.
func startWithRules(t *testing.T) *apitest.Client {
	const rules = `
mutations:
- {id: ` + dated + `, resource: pubsub.topics, kind: inject, field: labels, value: {a: b},
   evidence: reported, sources: [s], since: 2024-01-01}
doubts:
- {resource: pubsub.topics, field: kmsKeyName, why: Google may shorten it.}
`
	path := filepath.Join(t.TempDir(), "rules.yaml")
	check(t, os.WriteFile(path, []byte(rules), 0o600))
	return apitest.Start(t, emulator.MutationsFile(path))
}

func TestAListSaysWhyABehaviourStandsAsItDoes(t *testing.T) {
	c := startWithRules(t)
	client := admin.NewClient(c.URL)
	expect := func(query, want string) {
		t.Helper()
		list := getList[document.Object](t, c, "mutations"+query)
		apitest.Expect(t, list[slices.IndexFunc(list, func(m document.Object) bool { return m.Text("id") == dated })], want)
	}
	expectScopes := func(want ...behaviour.Scope) {
		t.Helper()
		if diff := cmp.Diff(append([]behaviour.Scope{}, want...), getList[behaviour.Scope](t, c, "switches")); diff != "" {
			t.Errorf("switches (-want +got):\n%s", diff)
		}
	}
	expect("", `{"enabled": true, "byDefault": true, "byDate": true, "except": null}`)
	expectScopes()

	on := behaviour.Switch{Class: behaviour.Mutation, Glob: "mine.*", On: true}
	check(t, client.Choose(t.Context(), "", behaviour.Choice{AsOf: "2020-01-01"}))
	check(t, client.Choose(t.Context(), "mine", behaviour.Choice{Switches: []behaviour.Switch{on}}))
	expect("", `{"enabled": false, "byDefault": true, "byDate": false, "except": {"mine": true}}`)
	expect("?project=mine", `{"enabled": true, "byDate": false, "except": null}`)
	shared := behaviour.Scope{AsOf: "2020-01-01", Switches: map[string]bool{}}
	expectScopes(shared, behaviour.Scope{Project: "mine", Switches: map[string]bool{dated: true}})

	putBack := behaviour.Switch{Class: behaviour.Mutation, Glob: dated, Clear: true}
	check(t, client.Choose(t.Context(), "mine", behaviour.Choice{Switches: []behaviour.Switch{putBack}}))
	expect("?project=mine", `{"enabled": false}`)
	expectScopes(shared)
}

func TestDoubtsAndFieldsComeFromServicesAndRulesFiles(t *testing.T) {
	c := startWithRules(t)
	doubts := getList[engine.Doubt](t, c, "doubts")
	if !slices.Contains(doubts, engine.Doubt{Kind: "pubsub.topics", Field: "kmsKeyName", Why: "Google may shorten it."}) {
		t.Error("the doubt of the rules file is not listed")
	}
	if !slices.ContainsFunc(doubts, func(d engine.Doubt) bool { return d.Kind == "container.clusters" }) {
		t.Error("no built-in doubt of a cluster is listed")
	}
	fields := c.Get("/_gcpsim/v1/fields")
	for id, want := range map[string]string{dated: "labels", padded: "snapshotSchedulePolicy.schedule.*.startTime"} {
		if got := fields.Texts(document.Child("", id)); !slices.Contains(got, want) {
			t.Errorf("%s: got %q, want %q among them", id, got, want)
		}
	}
}

func TestHeadersTellOfARestartAndAReset(t *testing.T) {
	epoch := func(c *apitest.Client) (run, resets string) {
		response, err := http.Get(c.URL + "/_gcpsim/v1/health")
		check(t, err)
		response.Body.Close()
		return response.Header.Get("Gcpsim-Run"), response.Header.Get("Gcpsim-Resets")
	}
	c := apitest.Start(t)
	run, resets := epoch(c)
	c.Do(http.MethodPost, "/_gcpsim/v1/reset?project=mine", "")
	if laterRun, laterResets := epoch(c); laterRun != run || laterResets == resets {
		t.Errorf("a reset took %s and %s to %s and %s", run, resets, laterRun, laterResets)
	}
	if otherRun, _ := epoch(apitest.Start(t)); otherRun == run {
		t.Errorf("two servers have the run %q", run)
	}
}
