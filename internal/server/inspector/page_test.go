//go:build browser

package inspector_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

const (
	padded   = "compute.resourcePolicy.start-time-padded"
	project  = "/compute/v1/projects/demo-project"
	policies = project + "/regions/us-central1/resourcePolicies"
	buckets  = "/storage/v1/b?project=demo-project"
	rows     = "#requests .rows a"
)

// startTime makes a policy, and returns what became of "4:00".
func startTime(c *apitest.Client, name string) string {
	c.Do(http.MethodPost, policies,
		`{"name": "`+name+`", "snapshotSchedulePolicy": {"schedule": {"dailySchedule": {"daysInCycle": 1, "startTime": "4:00"}}}}`)
	return c.Get(policies + "/" + name).Text("snapshotSchedulePolicy.schedule.dailySchedule.startTime")
}

func upload(c *apitest.Client, name, content string) {
	c.Do(http.MethodPost, "/upload/storage/v1/b/files/o?uploadType=media&name="+url.QueryEscape(name), content)
}

func (b *tab) run(script string) string {
	b.t.Helper()
	shell := exec.CommandContext(b.ctx, "sh", "-ec", script)
	shell.Env = append(shell.Environ(), "no_proxy=*")
	output, err := shell.Output()
	b.must(nil, err)
	return string(output)
}

func TestJournalIsLive(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	b := inspect(t, c.URL, "")
	b.sees(".detail", "No requests yet")
	b.photograph("empty")
	b.run(b.text(".welcome pre"))
	b.sees(rows, "compute.resourcePolicies.insert")

	b.click(".pause")
	b.sees(".foot", "Paused")
	b.awaitPoll(c.URL, "health") // so that none from before the pause is still under way
	c.Refused(http.MethodGet, policies+"/missing", "", http.StatusNotFound, "")
	b.awaitPoll(c.URL, "health")
	b.counts(rows, 1)
	b.click(".pause")
	b.counts(rows, 2)

	b.search("MISSING 404")
	b.counts(rows, 1)
	b.click(rows)
	b.sees(".detail .bad", "was not found")

	for range 1100 {
		c.Get(policies + "/nightly")
	}
	b.open("requests?seq=2")
	b.do(chromedp.Reload()) // the request is now older than those that the page keeps
	b.sees(".detail .bad", "was not found")
	b.counts(rows, 300)

	c.Do(http.MethodPost, "/_gcpsim/v1/reset", "")
	b.counts(rows, 0)
}

func TestAChangeLeadsToItsSwitchByKeyboard(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	startTime(c, "before")
	b := inspect(t, c.URL, "/")
	b.tabTo(rows)
	b.press(kb.End + kb.Enter)
	b.sees(".mutated td:first-child del", `"startTime": "4:00"`)
	b.sees(".mutated td:last-child ins", `"startTime": "04:00"`)
	b.sees(".served td:last-child", `"selfLink"`)

	b.tabTo("[type=checkbox]")
	b.press(" ")
	b.counts(".served", 0)
	b.sees(".compare", "dailySchedule")

	b.tabTo(`.why a[href*="` + padded + `"]`)
	b.press(kb.Enter)
	b.counts("[role=switch]", 1)
	b.tabTo("summary")
	b.press(kb.Enter)
	b.sees(".behaviours details li", "terraform-provider-google")
	b.search("")
	b.tabTo("[role=switch][aria-checked=true]")
	b.press(" ")
	b.sees("[role=status]", "1 off")
	if got := startTime(c, "off"); got != "4:00" {
		t.Errorf("with the switch off, got %s", got)
	}
	b.press(" ")
	b.sees("[role=status]", "0 off")
	if got := startTime(c, "on"); got != "04:00" {
		t.Errorf("with the switch on again, got %s", got)
	}
}

func TestARefusalLeadsToItsSwitch(t *testing.T) {
	t.Parallel()
	const topic = "/pubsub/v1/projects/demo-project/topics/goog"
	c := apitest.Start(t)
	c.Refused(http.MethodPut, topic, "{}", http.StatusBadRequest, "")
	b := inspect(t, c.URL, "/#requests?seq=1")
	b.click(`.notice a[href*="pubsub.topic.name-malformed"]`)
	b.counts("[role=switch]", 1)
	b.click(`[role=switch][aria-label="pubsub.topic.name-malformed"]`)
	b.sees("[role=status]", "refusals, 1 off")
	c.Do(http.MethodPut, topic, "{}")

	startTime(c, "nightly")
	b.eval(`location.hash = "#requests?seq=3"`)
	b.sees(".remark", "selfLink")
}

func TestEveryChangeIsNamed(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	const clusters = "/container/v1/projects/demo-project/locations/us-central1-a/clusters"
	c.Do(http.MethodPost, clusters, `{"cluster": {"name": "c", "initialNodeCount": 1, "nodeConfig": {"labels": {"a.b/c": "d"}}}}`)
	c.Get(clusters + "/c")
	b := inspect(t, c.URL, "/")
	for seq := range 2 {
		changes := b.eval(`fetch("v1/journal").then(r => r.json())
			.then(j => j[%d].resources.flatMap(r => r.changes ?? []).map(c => c.mutation).sort().join("\n"))`, seq)
		if changes == "" {
			t.Fatalf("request %d has no changes to show", seq+1)
		}
		b.eval(`location.hash = "#requests?seq=%d"`, seq+1)
		b.sees(".facts", fmt.Sprint("Request ", seq+1))
		b.photograph(fmt.Sprint("cluster-", seq+1))
		b.eval(`document.querySelectorAll("details").forEach(card => card.open = true)`)
		b.until("a link for each change", func() bool {
			return slices.Equal(slices.Sorted(strings.SplitSeq(b.text(".why a"), "\n")), strings.Split(changes, "\n"))
		})
	}
}

func TestFaultsAreMarked(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	b := inspect(t, c.URL, "/")
	b.eval(`fetch("v1/faults", {method: "POST", body: %q})`, `{"faults": [{"method": "compute.*", "times": 1, "effect": "drop-request"}]}`)
	if response, err := http.Post(c.URL+policies, "application/json", strings.NewReader(`{"name": "p"}`)); err == nil {
		response.Body.Close()
		t.Fatal("the request was not dropped")
	}
	b.sees(rows+" .bad", "dropped\nfault")
	b.click(rows)
	b.sees(".notice", "drop-request")
}

func TestMutationsAreSearchedAndDated(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t, emulator.AsOf("2026-05-19"))
	b := inspect(t, c.URL, "/#mutations?evidence=reported")
	b.sees("[role=status]", "Google as of 2026-05-19")
	b.counts(".behaviours .recorded", 0)
	b.search("padded start")
	b.sees(".behaviours .name", padded)
	b.press(" no-such-thing")
	b.sees(".empty", "No mutation matches")

	b.tabTo("[type=date]")
	b.press("02022020" + kb.Enter) // the same whether day or month comes first
	b.sees("[role=status]", "Google as of 2020-02-02")
	apitest.Expect(t, c.Get("/_gcpsim/v1/settings"), `{"asOf": "2020-02-02"}`)
	b.click(`[aria-label="Clear the date"]`)
	b.sees("[role=status]", "the newest behaviour known")
}

func TestResourcesAreBrowsedInPages(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	b := inspect(t, c.URL, "/#resources")
	b.sees(".detail", "Nothing is stored yet")
	startTime(c, "nightly")
	c.Do(http.MethodPost, "/storage/v1/b?project=other", `{"name": "files"}`)
	for i := range 101 {
		upload(c, fmt.Sprintf("logs/%03d", i), "x")
	}
	b.sees(".kinds a", "storage.objects101")
	b.tabTo("select")
	b.press("o")
	b.counts(`.kinds a[href*="resourcePolicies"]`, 0)
	b.click(`.kinds a[href*="project=other&kind=storage.objects"]`)
	b.counts("[aria-label=Resources] a", 100)
	b.click(`.foot a[href*="after="]`)
	b.counts("[aria-label=Resources] a", 1)
	b.click("[aria-label=Resources] a")
	b.sees(".detail pre", `"name": "logs/100"`)

	b.do(chromedp.Reload())
	b.sees(".detail h1", "logs/100")
	c.Do(http.MethodDelete, "/storage/v1/b/files/o/logs%2F100", "")
	b.sees(".detail", "does not exist")
}

// Not parallel, because the clipboard needs the focus.
func TestShellLinesWorkWhenPasted(t *testing.T) {
	c := apitest.Start(t)
	b := inspect(t, c.URL, "/#connect")
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		b.must(chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: name}, Setting: browser.PermissionSettingGranted, Origin: c.URL,
		}))
	}
	copied := func(label string) string {
		button := `[aria-label="Copy ` + label + `"]`
		b.tabTo(button)
		b.press(kb.Enter)
		b.sees(button, "Copied")
		return b.eval("navigator.clipboard.readText()")
	}
	if got, want := copied("the command"), `eval "$(gcpsim env --url '`+c.URL+`')"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	got := b.run("GOOGLE_CREDENTIALS=real\n" + copied("the variables") + "\n" +
		`printf %s "$GOOGLE_CREDENTIALS$GOOGLE_COMPUTE_CUSTOM_ENDPOINT"`)
	if want := c.URL + "/compute/v1/"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	b.click(`[href$="shell=powershell"]`)
	b.sees("pre", "$Env:HTTPS_PROXY = '"+c.URL+"'")
}
