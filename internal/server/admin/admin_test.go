package admin_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
)

const padded = "compute.resourcePolicy.start-time-padded"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startTime makes a policy in a project, and returns what became of "4:00".
func startTime(c *apitest.Client, project string) string {
	policies := "/compute/v1/projects/" + project + "/regions/us-central1/resourcePolicies"
	c.Do(http.MethodPost, policies,
		`{"name": "p", "snapshotSchedulePolicy": {"schedule": {"hourlySchedule": {"hoursInCycle": 6, "startTime": "4:00"}}}}`)
	return c.Get(policies + "/p").Text("snapshotSchedulePolicy.schedule.hourlySchedule.startTime")
}

func isPadded(t *testing.T, client *admin.Client, project string) bool {
	t.Helper()
	infos, err := client.Behaviours(t.Context(), behaviour.Mutation, project)
	check(t, err)
	return infos[slices.IndexFunc(infos, func(m admin.Behaviour) bool { return m.ID == padded })].Enabled
}

func TestSwitchJournalAndReset(t *testing.T) {
	c := apitest.Start(t)
	client, ctx := admin.NewClient(c.URL+"/"), t.Context()
	check(t, client.Health(ctx))
	check(t, client.Choose(ctx, "mine", behaviour.Choice{Switches: []behaviour.Switch{{Class: behaviour.Mutation, Glob: "*.start-time-*"}}}))
	if mine, theirs := startTime(c, "mine"), startTime(c, "theirs"); mine != "4:00" || theirs != "04:00" {
		t.Errorf("got %s and %s", mine, theirs)
	}
	if isPadded(t, client, "mine") || !isPadded(t, client, "") {
		t.Error("the list does not show the switch in its project alone")
	}

	for query, want := range map[journal.Query]int{{}: 4, {After: 3}: 1, {After: 9}: 0, {Project: "mine"}: 2,
		{After: 1, Project: "mine"}: 1} {
		if entries, err := client.Journal(ctx, query); err != nil || len(entries) != want {
			t.Errorf("%+v: got %d entries and %v, want %d", query, len(entries), err, want)
		}
	}

	check(t, client.Reset(ctx, ""))
	if entries, _ := client.Journal(ctx, journal.Query{}); entries == nil || len(entries) > 0 {
		t.Errorf("after a reset the journal is %#v", entries)
	}
	if got := startTime(c, "mine"); got != "04:00" {
		t.Errorf("after a reset got %s", got)
	}
}

func TestARefusalIsSwitchedInOneProjectUntilAReset(t *testing.T) {
	c := apitest.Start(t)
	client, ctx := admin.NewClient(c.URL), t.Context()
	const id = "pubsub.topic.name-malformed"
	response, err := http.Post(c.URL+"/_gcpsim/v1/refusals?project=mine", "application/json",
		strings.NewReader(`{"switches": [{"id": "`+id+`", "enabled": false}]}`))
	check(t, err)
	response.Body.Close()
	c.Do(http.MethodPut, "/pubsub/v1/projects/mine/topics/goog", "{}")
	c.Refused(http.MethodPut, "/pubsub/v1/projects/theirs/topics/goog", "{}", http.StatusBadRequest, "Invalid resource name")

	entries, err := client.Journal(ctx, journal.Query{})
	check(t, err)
	raised, err := client.RefusalsIn(ctx, entries)
	if err != nil || len(raised) != 1 || raised[0].ID != id || raised[0].Evidence != "documented" {
		t.Errorf("got %+v and %v", raised, err)
	}

	check(t, client.Reset(ctx, "mine"))
	c.Refused(http.MethodPut, "/pubsub/v1/projects/mine/topics/goog", "{}", http.StatusBadRequest, "Invalid resource name")
}

func TestAsOfPicksDatedMutations(t *testing.T) {
	client := admin.NewClient(apitest.Start(t).URL)
	check(t, client.Choose(t.Context(), "", behaviour.Choice{AsOf: "2001-01-01"}))
	infos, err := client.Behaviours(t.Context(), behaviour.Mutation, "")
	check(t, err)
	dated := slices.DeleteFunc(infos, func(m admin.Behaviour) bool { return m.Since == "" })
	if len(dated) == 0 || slices.ContainsFunc(dated, func(m admin.Behaviour) bool { return m.Enabled }) {
		t.Errorf("got %+v", dated)
	}
}

func TestADateCanBeRemoved(t *testing.T) {
	c := apitest.Start(t)
	client := admin.NewClient(c.URL)
	check(t, client.Choose(t.Context(), "", behaviour.Choice{AsOf: "2001-01-01"}))
	check(t, client.Choose(t.Context(), "mine", behaviour.Choice{AsOf: "2002-02-02"}))
	check(t, client.Choose(t.Context(), "mine", behaviour.Choice{}))
	apitest.Expect(t, c.Get("/_gcpsim/v1/settings?project=mine"), `{"asOf": "2002-02-02"}`)
	check(t, client.Choose(t.Context(), "mine", behaviour.Choice{Undated: true}))
	apitest.Expect(t, c.Get("/_gcpsim/v1/settings?project=mine"), `{"asOf": "2001-01-01"}`)
	check(t, client.Choose(t.Context(), "", behaviour.Choice{Undated: true}))
	apitest.Expect(t, c.Get("/_gcpsim/v1/settings?project=mine"), `{"asOf": null}`)
}

func TestEnvNamesTheRequestsOrigin(t *testing.T) {
	c := apitest.Start(t)
	apitest.Expect(t, c.Get("/_gcpsim/v1/env"), `{
		"GOOGLE_WORKBENCH_CUSTOM_ENDPOINT": "`+c.URL+`/notebooks/v2/", "HTTPS_PROXY": "`+c.URL+`",
		"GOOGLE_OAUTH_ACCESS_TOKEN": "gcpsim-dummy-token", "GOOGLE_CREDENTIALS": "", "SSL_CERT_FILE": null,
		"TF_WORKSPACE": "gcpsim", "TF_DATA_DIR": ".terraform/gcpsim"}`)
}

func TestBadInputChangesNothing(t *testing.T) {
	c := apitest.Start(t)
	const off = `{"id": "` + padded + `", "enabled": false}`
	for _, test := range []struct {
		method, route, body string
		status              int
		words               string
	}{
		{"GET", "nope", "", 404, "/_gcpsim/v1/health"},
		{"GET", "reset", "", 405, "takes POST"},
		{"DELETE", "mutations", "", 405, "GET, POST"},
		{"GET", "journal?after=x", "", 400, `"after"`},
		{"POST", "reset?projct=p", "", 400, `no parameter "projct"`},
		{"POST", "mutations?project=a;b", `{"switches": [` + off + `]}`, 400, "query string"},
		{"POST", "mutations?project=A+B", `{"switches": [` + off + `]}`, 400, "not a project's id"},
		{"POST", "mutations?project=", `{"switches": [` + off + `]}`, 400, "leave the parameter out"},
		{"POST", "mutations", "", 400, "must be JSON"},
		{"POST", "mutations", off, 400, `unknown field "id"`},
		{"POST", "mutations", `{"switches": [` + off + `]} x`, 400, "text follows"},
		{"POST", "mutations", `{"switches": [{"id": "*"}]}`, 400, `"enabled"`},
		{"POST", "mutations", `{"switches": [{"id": "*", "enabled": false, "clear": true}]}`, 400, "Give one of them"},
		{"POST", "mutations", `{"switches": [` + off + `, {"id": "nope", "clear": true}]}`, 400, "no mutation matches"},
		{"GET", "resources?q=" + strings.Repeat("x", 2001), "", 400, "longer than 2000 bytes"},
		{"GET", "counts?q=" + strings.Repeat("x", 2001), "", 400, "longer than 2000 bytes"},
		{"GET", "counts?name=x", "", 400, `no parameter "name"`},
		{"POST", "mutations", `{"switches": [` + off + `, {"id": "nope", "enabled": true}]}`, 400, "no mutation matches"},
		{"POST", "refusals", `{"switches": [` + off + `]}`, 400, "no refusal matches"},
		{"POST", "mutations", `{"switches": [` + off + `, {"id": "*", "enabled": true, "class": "doubt"}]}`, 400, "switches[1].class"},
		{"POST", "mutations", `{"switches": [` + off + `], "asOf": "May"}`, 400, "YYYY-MM-DD"},
		{"POST", "mutations", strings.Repeat(" ", 10<<20) + "{}", 400, "at most 10485760 bytes"},
	} {
		c.Refused(test.method, "/_gcpsim/v1/"+test.route, test.body, test.status, test.words)
	}
	if !isPadded(t, admin.NewClient(c.URL), "") {
		t.Error("a refused call switched a mutation")
	}
}

func TestOtherOriginsCannotChangeState(t *testing.T) {
	c := apitest.Start(t)
	for origin, want := range map[string]int{"http://example.com": 403, c.URL: 200} {
		request, err := http.NewRequest(http.MethodPost, c.URL+"/_gcpsim/v1/reset", nil)
		check(t, err)
		request.Header.Set("Origin", origin)
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("%s: got %d, want %d", origin, response.StatusCode, want)
		}
	}
}

func TestClientSaysWhatIsWrong(t *testing.T) {
	stranger, gone := httptest.NewServer(http.NotFoundHandler()), httptest.NewServer(nil)
	defer stranger.Close()
	gone.Close()
	complaints := map[string]string{stranger.URL: "is not gcpsim", gone.URL: "gcpsim serve", "localhost:8787": "not an emulator's URL"}
	for url, words := range complaints {
		if err := admin.NewClient(url).Health(t.Context()); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v, want %q", url, err, words)
		}
	}
}
