//go:build browser

package inspector_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/server/admin"
)

const (
	behaviourNames = ".behaviours .name"
	paddedSwitch   = `[role=switch][aria-label="` + padded + `"]`
)

// withRules returns the option that adds a rules file.
func withRules(t *testing.T, rules string) emulator.Option {
	path := filepath.Join(t.TempDir(), "rules.yaml")
	if err := os.WriteFile(path, []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	return emulator.MutationsFile(path)
}

// labelRule returns a mutation of topics, as an item of a rules file, with more keys.
func labelRule(id, keys string) string {
	return fmt.Sprintf("- {id: %s, resource: pubsub.topics, kind: inject, field: labels, value: {a: b}, evidence: reported, %s}\n", id, keys)
}

func TestASwitchInAProjectShowsInTheTabAndIsPutBack(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	startTime(c, "before")
	b := inspect(t, c.URL, "/#requests?seq=1")
	b.click(`.why a[href*="` + padded + `"]`)
	b.click(paddedSwitch)
	b.sees(".marks", "switched off in demo-project")

	b.click(`.top a[href^="#mutations"]`)
	b.sees(".exceptions", "demo-project differs in 1 mutation")
	b.sees("[role=status]", "1 more off in a project")
	b.sees(".behaviours > :first-child .marks", "switched off in demo-project")
	b.counts(paddedSwitch+".mixed[aria-checked=false]", 1)
	b.staysLegible("differs")

	b.click(".marks button")
	b.counts(".marks li, .exceptions", 0)
	b.counts(paddedSwitch+":focus", 1)
	if got := startTime(c, "after"); got != "04:00" {
		t.Errorf("with the switch put back, got %s", got)
	}
}

func TestTheSwitchOfAllProjectsActsInOneThatDiffers(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	off := behaviour.Choice{Switches: []behaviour.Switch{{Class: behaviour.Mutation, Glob: padded}}}
	b := inspect(t, c.URL, "/#mutations?q="+padded)
	b.must(nil, admin.NewClient(c.URL).Choose(t.Context(), "demo-project", off))
	b.sees(".marks", "switched off in demo-project")

	b.click(paddedSwitch)
	b.counts(paddedSwitch+"[aria-checked=true]", 1)
	b.counts(".marks li", 0)
	if got := startTime(c, "on"); got != "04:00" {
		t.Errorf("with the switch on in all projects, got %s", got)
	}
	b.click(paddedSwitch)
	b.sees(".marks", "switched off in all projects")
	if got := startTime(c, "off"); got != "4:00" {
		t.Errorf("with the switch off in all projects, got %s", got)
	}
}

func TestAProjectShowsTheSharedSwitchThatItBeats(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t, emulator.DisableMutation(padded))
	b := inspect(t, c.URL, "/#mutations?project=demo-project&show=overridden")
	b.sees(".marks", "switched off in all projects")
	b.click(paddedSwitch)
	b.sees(".marks", "the project's own switch wins")
	b.counts(paddedSwitch+"[aria-checked=true]", 1)

	b.click(paddedSwitch) // which needs no switch of the project's
	b.counts(".marks li", 1)
	b.click(".marks button")
	b.sees(".segments [aria-current=true]", "Overridden 0")
	b.counts(paddedSwitch+"[aria-checked=true]", 1) // the row stays under the pointer
}

func TestFiltersShowWhatADateChangesAndSurviveAReload(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t, withRules(t, "mutations:\n"+labelRule("mine.topic.always", "sources: [s]")+
		labelRule("mine.topic.new", "sources: [s], since: 2024-01-01")+labelRule("mine.topic.old", "sources: [s], until: 2024-01-01")))
	b := inspect(t, c.URL, "/#mutations")
	b.counts("[role=switch]", 100)
	b.tabTo("[aria-label=API]")
	b.press("mine")
	b.counts("[role=switch]", 3)
	b.tabTo("[type=date]")
	b.press("02022020" + kb.Enter)
	b.sees(".segments", "Changed by the date 2")
	b.click(`.segments a[href*="show=dated"]`)
	b.counts("[role=switch]", 2)
	b.sees(".marks", "off as of 2020-02-02")
	b.sees(".marks", "on as of 2020-02-02")

	b.click(`.segments a[href*="show=off"]`)
	b.counts("[role=switch]", 1)
	b.click(`[aria-label="mine.topic.new"]`)
	b.sees(".marks", "switched on in all projects")
	b.staysLegible("dated")
	b.click(`.segments a[href*="show=overridden"]`)
	b.sees(".segments [aria-current=true]", "Overridden 1")
	b.search("topic")

	b.do(chromedp.Reload())
	b.sees(".segments [aria-current=true]", "Overridden 1")
	b.sees(behaviourNames, "mine.topic.new")
	if got := b.eval(`[...document.querySelectorAll(".tools :is(input, select)")].map(e => e.value)`); got != "topic,mine,,,2020-02-02" {
		t.Errorf("after a reload the controls hold %s", got)
	}

	b.must(nil, admin.NewClient(c.URL).Choose(t.Context(), "later", behaviour.Choice{AsOf: "2025-01-01"}))
	b.sees(".exceptions", "is as of 2025-01-01")
	b.click(".exceptions a")
	b.sees("[role=status]", "Google as of 2025-01-01 · switches hold in later alone")
}

func TestBehavioursAreFoundByAPlansWords(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	c.Do(http.MethodPost, policies,
		`{"name": "p", "snapshotSchedulePolicy": {"schedule": {"dailySchedule": {"daysInCycle": 1, "startTime": "7:00"}}}}`)
	b := inspect(t, c.URL, "/#mutations")
	for _, test := range []struct{ view, words, want string }{
		{"mutations", "start_time", padded},
		{"mutations", "startTime", "container.cluster.maintenance-hour-padded"}, // by its field alone
		{"mutations", "4:00", padded},
		{"mutations", "7:00", padded}, // by the journal alone
		{"mutations", `~ start_time = "09:00" -> "9:00"`, padded},
		{"mutations", "snapshot_schedule_policy[0].schedule[0].daily_schedule[0].start_time", padded},
		{"mutations", "node_config.0.gcfs_config", "container.nodePool.gcfs-config-kept"},
		{"refusals", "start_time", "compute.resourcePolicy.start-time-invalid"},
	} {
		b.eval("location.hash = %q", test.view+"?q=no-such-thing")
		b.sees("#"+test.view+" .empty", "matches")
		b.retype(test.words)
		b.until(test.want+" among the first few for "+test.words, func() bool {
			return strings.Contains(b.text(".behaviours > :nth-child(-n+10) .name"), test.want)
		})
	}
}

func TestEvidenceLinksOnlyToTheWeb(t *testing.T) {
	t.Parallel()
	sources := `sources: ["see https://example.com/a_(b), and (http://example.com/c).", "acme/infra@0123abc", "fixed in acme/infra#12",
    "acme/infra@v1.2.3.", "javascript:alert(1)", "ftp://example.com/x#1", "<b id=planted>me@example.com</b>", "http://["]`
	c := apitest.Start(t, withRules(t, "mutations:\n"+labelRule("mine.topic.cited", sources)))
	b := inspect(t, c.URL, "/#mutations?q=mine.topic.cited")
	b.click("summary")
	b.sees("details li", "<b id=planted>me@example.com</b>")
	b.sees("details li", "see https://example.com/a_(b), and (http://example.com/c).")
	want := "https://example.com/a_(b),http://example.com/c,https://github.com/acme/infra/commit/0123abc," +
		"https://github.com/acme/infra/issues/12,https://github.com/acme/infra/tree/v1.2.3"
	if got := b.eval(`[...document.querySelectorAll("details li a")].map(a => a.href)`); got != want {
		t.Errorf("got the links %s", got)
	}
}

func TestThousandsOfMutationsAreListedInPartAndReadOnce(t *testing.T) {
	t.Parallel()
	var rules strings.Builder
	for i := range 2500 {
		rules.WriteString(labelRule(fmt.Sprintf("many.topic.rule-%04d", i), "sources: [s]"))
	}
	c := apitest.Start(t, withRules(t, "mutations:\n"+rules.String()))
	b := inspect(t, c.URL, "/#mutations?api=many")
	b.sees("[role=status]", "2,500 of")
	b.counts("[role=switch]", 100)
	b.click(".grow")
	b.counts("[role=switch]", 200)
	b.counts(`[aria-label="many.topic.rule-0100"]:focus`, 1)

	b.awaitPoll(c.URL, "projects")
	if got := b.reads(c.URL, "mutations"); got != "1" {
		t.Errorf("the list was read %s times", got)
	}
	b.search("rule-2499")
	b.counts("[role=switch]", 1)
}

func TestDoubtsAreListedAndSearched(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t, withRules(t,
		"doubts:\n- {resource: pubsub.topics, field: kmsKeyName, why: 'Google may <b>shorten</b> it: acme/infra#7.'}\n"))
	b := inspect(t, c.URL, "/#doubts")
	b.counts(behaviourNames, 100)
	b.staysLegible("doubts")
	b.search("kms_key_name shorten")
	b.counts(behaviourNames, 1)
	b.do(chromedp.Reload())
	b.sees(".behaviours p", "Google may <b>shorten</b> it")
	b.counts(`.behaviours a[href="https://github.com/acme/infra/issues/7"]`, 1)
	b.counts(`.behaviours a[href*="`+url.QueryEscape("pubsub.topics kmsKeyName")+`"]`, 1)
	b.eval(`location.hash = "doubts?api=storage&q=shorten+kms"`)
	b.sees(".empty", "No doubt matches")
}
