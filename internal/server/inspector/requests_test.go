//go:build browser

package inspector_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

const currentRow = rows + "[aria-current=true]"

func TestRequestsAreFoundByAPlansWords(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	c.Do(http.MethodPost, buckets, `{"name": "files", "website": {"notFoundPage": "2026-01-01T04:00:00Z, or 14:00"}}`)
	startTime(c, "nightly")
	b := inspect(t, c.URL, "/")
	for _, words := range []string{
		"start_time", "startTime", "4:00", `~ start_time = "04:00" -> "4:00"`,
		"snapshot_schedule_policy[0].schedule[0].daily_schedule[0].start_time",
	} {
		b.open("requests?q=no-such-thing")
		b.sees(".pane .empty", "No request matches")
		b.retype(words)
		b.sees(rows, "resourcePolicies.insert")
		b.lacks(rows, "storage.buckets")
	}
}

func TestTheFiltersOfRequestsSurviveAReloadAndAnotherTab(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	c.Do(http.MethodPost, buckets, `{"name": "files"}`)
	startTime(c, "nightly")
	b := inspect(t, c.URL, "/")
	b.counts(rows, 3)
	b.search("nightly")
	b.counts(rows, 2)
	b.tabTo("select")
	b.press("W")
	b.counts(rows, 1)
	b.click(rows)
	b.sees(".facts", "Request 2")

	b.do(chromedp.Reload())
	b.sees(".facts", "Request 2")
	b.counts(rows, 1)
	b.click(`.top a[href="#connect"]`)
	b.sees("pre", "gcpsim env")
	b.click(`.top a[href^="#requests"]`)
	b.counts(rows, 1)
	if got := b.eval(`[...document.querySelectorAll(".tools :is(input, select)")].map(e => e.value)`); got != "nightly,Writes" {
		t.Errorf("the controls hold %s", got)
	}
}

func TestAResetClosesTheOpenRequest(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	startTime(c, "before")
	b := inspect(t, c.URL, "/#requests?seq=1")
	b.sees(".detail", "resourcePolicies/before")
	b.click(".pause") // which must not keep what is gone

	c.Do(http.MethodPost, "/_gcpsim/v1/reset", "")
	b.sees(".detail", "Request 1 is not in the journal")
	b.counts(rows, 0)
	c.Do(http.MethodPost, buckets, `{"name": "files"}`)
	b.click(".pause")
	b.sees(rows, "storage.buckets.insert")
	b.counts(currentRow, 0)
	b.lacks(".detail", "resourcePolicies")
}

func TestANewerRequestOpensWhilePaused(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	startTime(c, "nightly")
	b := inspect(t, c.URL, "/")
	b.counts(rows, 2)
	b.click(".pause")
	b.awaitPoll(c.URL, "health")
	c.Do(http.MethodPost, buckets, `{"name": "files"}`)
	b.open("requests?seq=3")
	b.sees("h1", "storage.buckets.insert")
	b.counts(rows, 2)
	b.counts(currentRow, 0)
}

func TestItsRequestsReachPastThoseThatThePageKeeps(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	c.Do(http.MethodPost, buckets, `{"name": "files"}`)
	for range 1001 {
		c.Get("/storage/v1/b?project=other")
	}
	b := inspect(t, c.URL, "/#resources?name=storage/b/files")
	b.click(`.facts a[href^="#requests"]`)
	b.sees(rows, "storage.buckets.insert")
	b.counts(rows, 1)
	b.click(".about a")
	b.counts(rows, 300)

	b.open("requests?resource=storage/b/unknown")
	b.sees(".pane .empty", "No request matches")
	b.lacks(".detail", "No requests yet")
}

func TestSetIamPolicyShowsItsBindings(t *testing.T) {
	t.Parallel()
	const (
		topic  = "/pubsub/v1/projects/demo-project/topics/events"
		member = "user:ann@example.com"
		policy = `{"bindings": [{"role": "roles/viewer", "members": ["` + member + `"]}]}`
	)
	c := apitest.Start(t)
	c.Do(http.MethodPut, topic, "{}")
	c.Do(http.MethodPost, buckets, `{"name": "files"}`)
	b := inspect(t, c.URL, "/")
	for _, test := range []struct{ method, path, body string }{
		{http.MethodPost, topic + ":setIamPolicy", `{"policy": ` + policy + `}`},
		{http.MethodPost, "/cloudresourcemanager/v1/projects/demo-project:setIamPolicy", `{"policy": ` + policy + `}`},
		{http.MethodPut, "/storage/v1/b/files/iam", `{"bindings": [{"role": "roles/storage.admin", "members": ["` + member + `"]}]}`},
	} {
		c.Do(test.method, test.path, test.body)
		b.open("requests")
		b.sees(rows+":first-child .title", c.LastEntry().Method)
		b.click(rows)
		b.sees(".address", test.path)
		b.sees(".compare td:last-child", member)
		b.lacks(".detail", "wrote no resource")
		b.photograph("policy")
		b.click(`.card a[href^="#resources"]`)
		b.sees(".detail .facts", "Its requests")
	}
}

func TestARequestLeadsToItsDoubtAndBack(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t, withRules(t, "doubts:\n- {resource: pubsub.topics, field: labels, why: 'Google may add one.'}\n"))
	c.Do(http.MethodPut, "/pubsub/v1/projects/demo-project/topics/plain", "{}")
	c.Do(http.MethodPut, "/pubsub/v1/projects/demo-project/topics/labelled", `{"labels": {"a": "b"}}`)
	b := inspect(t, c.URL, "/#requests?show=Doubted")
	b.counts(rows, 1)
	b.click(rows)
	b.sees(".doubt", "Google may add one.")
	b.staysLegible("doubted")
	b.click(".doubt a")
	b.sees(".behaviours p", "Google may add one.")
	b.click(".behaviours .more a")
	b.sees(rows, "labelled")
	b.counts(rows, 1)
}
