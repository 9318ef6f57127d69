package admin_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
)

func getList[T any](t testing.TB, c *apitest.Client, route string) (list []T) {
	t.Helper()
	response, err := http.Get(c.URL + "/_gcpsim/v1/" + route)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&list); err != nil {
		t.Fatal(err)
	}
	return list
}

type projectCounts struct {
	ID    string
	Kinds map[string]int
}

func upload(c *apitest.Client, name string) {
	c.Do(http.MethodPost, "/upload/storage/v1/b/files/o?uploadType=media&name="+url.QueryEscape(name), "x")
}

func TestInventoryAgreesWithTheJournal(t *testing.T) {
	c := apitest.Start(t)
	startTime(c, "mine")
	c.Do(http.MethodPost, "/storage/v1/b?project=theirs",
		`{"name": "files", "versioning": {"enabled": true}, "labels": {"db-password": "hunter2"}}`)
	upload(c, "a/b #c")
	upload(c, "a/b #c") // shelves the first generation

	for _, entry := range getList[journal.Entry](t, c, "journal") {
		for _, written := range entry.Resources {
			page := c.Get("/_gcpsim/v1/resources?" +
				url.Values{"name": {written.Name}, "kind": {written.Kind}, "project": {entry.Project}}.Encode())
			if found := page.Objects("resources"); len(found) != 1 {
				t.Errorf("%s, a %s of %s: got %v", written.Name, written.Kind, entry.Project, found)
			}
		}
	}
	projects := getList[projectCounts](t, c, "projects")
	if len(projects) != 2 || projects[0].ID != "mine" || projects[0].Kinds["compute.resourcePolicies"] != 1 ||
		projects[1].Kinds["storage.objects"] != 1 {
		t.Fatalf("got %v", projects)
	}
	for _, project := range projects {
		if slices.ContainsFunc(slices.Collect(maps.Keys(project.Kinds)), func(kind string) bool { return strings.HasPrefix(kind, "gcpsim.") }) {
			t.Errorf("bookkeeping shows in %v", project)
		}
	}
	bucket := c.Get("/_gcpsim/v1/resources?kind=storage.buckets").Objects("resources")[0]
	apitest.Expect(t, bucket, `{"name": "storage/b/files", "project": "theirs", "stored.labels": {"db-password": "(redacted)"}}`)
	apitest.Expect(t, c.Get("/storage/v1/b/files"), `{"labels": {"db-password": "hunter2"}}`)
}

func TestInventoryComesInPages(t *testing.T) {
	c := apitest.Start(t)
	c.Do(http.MethodPost, "/storage/v1/b?project=mine", `{"name": "files"}`)
	var want, got []string
	for i := range 200 {
		want = append(want, fmt.Sprintf("100%% a/%03d", i))
		upload(c, want[i])
	}
	after := ""
	for range 2 {
		page := c.Get("/_gcpsim/v1/resources?kind=storage.objects&after=" + url.QueryEscape(after))
		for _, object := range page.Objects("resources") {
			got = append(got, object.Text("stored.name"))
		}
		after = page.Text("next")
	}
	if !slices.Equal(got, want) || after != "" {
		t.Errorf("got %q, and then %q", got, after)
	}
}

func TestInventoryIsNarrowedByParentAndWords(t *testing.T) {
	c := apitest.Start(t)
	c.Do(http.MethodPost, "/storage/v1/b?project=mine", `{"name": "files"}`)
	c.Do(http.MethodPost, "/storage/v1/b?project=theirs", `{"name": "files-2"}`)
	c.Do(http.MethodPost, "/upload/storage/v1/b/files-2/o?uploadType=media&name=old-logs", "x")
	upload(c, "Old_Logs/a b")
	upload(c, "readme")
	const logs, readme, theirLogs = "storage/b/files/o/Old_Logs%2Fa%20b", "storage/b/files/o/readme", "storage/b/files-2/o/old-logs"
	for query, want := range map[string][]string{
		"parent=storage/b/files":            {logs, readme},
		"parent=storage/b/files-2":          {theirLogs},
		"parent=storage/b/file":             nil,
		"parent=nonsense":                   nil,
		"q=oldLogs":                         {theirLogs, logs},
		"q=logs/a":                          {logs},
		"q=BUCKETS+files&project=theirs":    {"storage/b/files-2"},
		"q=old_logs&parent=storage/b/files": {logs},
	} {
		var got []string
		for _, resource := range c.Get("/_gcpsim/v1/resources?" + query).Objects("resources") {
			got = append(got, resource.Text("name"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
	apitest.Expect(t, c.Get("/_gcpsim/v1/resources?name="+readme), `{"resources[0].parent": "storage/b/files"}`)
	apitest.Expect(t, c.Get("/_gcpsim/v1/counts?q=files-2&kind=storage.buckets"), `{"kinds": {"storage.buckets": 1, "storage.objects": 1}}`)
}

func TestCountsLeadBackThroughThePages(t *testing.T) {
	c := apitest.Start(t)
	c.Do(http.MethodPost, "/storage/v1/b?project=mine", `{"name": "files"}`)
	for i := range 301 {
		upload(c, fmt.Sprintf("%03d", i))
	}
	for after, want := range map[string]string{
		"":                       `{"skipped": 0, "previous": null}`,
		"storage/b/files/o/099":  `{"skipped": 100, "previous": null}`,
		"storage/b/files/o/199":  `{"skipped": 200, "previous": "storage/b/files/o/099"}`,
		"storage/b/files/o/299x": `{"skipped": 300, "previous": "storage/b/files/o/199"}`, // which need not exist
	} {
		apitest.Expect(t, c.Get("/_gcpsim/v1/counts?kind=storage.objects&after="+after), want)
	}
}

func TestJournalIsNarrowedToAResource(t *testing.T) {
	c := apitest.Start(t)
	c.Do(http.MethodPost, "/storage/v1/b?project=mine", `{"name": "files"}`)
	c.Do(http.MethodPatch, "/storage/v1/b/files", `{"labels": {"a": "b"}}`)
	c.Do(http.MethodPost, "/storage/v1/b?project=mine", `{"name": "files-2"}`)
	entries, err := admin.NewClient(c.URL).Journal(t.Context(), journal.Query{Resource: "storage/b/files", Limit: 1})
	if err != nil || len(entries) != 1 || entries[0].Seq != 2 {
		t.Errorf("got %+v and %v", entries, err)
	}
}

func TestJournalLimitKeepsTheLatest(t *testing.T) {
	c := apitest.Start(t)
	startTime(c, "mine")
	startTime(c, "theirs")
	for query, want := range map[string][]int64{"limit=1": {4}, "limit=9&after=2": {3, 4}, "limit=1&project=mine": {2}} {
		var got []int64
		for _, entry := range getList[journal.Entry](t, c, "journal?"+query) {
			got = append(got, entry.Seq)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", query, got, want)
		}
	}
	c.Refused(http.MethodGet, "/_gcpsim/v1/journal?limit=0", "", http.StatusBadRequest, `"limit"`)
}

func TestSettingsTellTheDate(t *testing.T) {
	c := apitest.Start(t)
	response, err := http.Post(c.URL+"/_gcpsim/v1/mutations?project=mine", "application/json", strings.NewReader(`{"asOf": "2025-02-20"}`))
	check(t, err)
	response.Body.Close()
	apitest.Expect(t, c.Get("/_gcpsim/v1/settings?project=mine"), `{"asOf": "2025-02-20"}`)
	apitest.Expect(t, c.Get("/_gcpsim/v1/settings"), `{"asOf": null}`)
}

func BenchmarkInventoryOf100000Objects(b *testing.B) {
	c := apitest.Start(b)
	c.Do(http.MethodPost, "/storage/v1/b?project=mine", `{"name": "files"}`)
	for i := range 100_000 {
		upload(c, fmt.Sprintf("%06d", i))
	}
	b.Run("projects", func(b *testing.B) {
		for b.Loop() {
			getList[projectCounts](b, c, "projects")
		}
	})
	b.Run("last page", func(b *testing.B) {
		for b.Loop() {
			c.For(b).Get("/_gcpsim/v1/resources?kind=storage.objects&after=storage/b/files/o/099899")
		}
	})
}
