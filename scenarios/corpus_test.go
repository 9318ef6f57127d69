package scenarios_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/scenarios"
	"github.com/gcpsim/gcpsim/services"
)

//go:generate go test -run TestTheCorpusPageIsCurrent -write-page .
var writePage = flag.Bool("write-page", false, "rewrite docs/reference/corpus.md")

const corpusIntroduction = `# Regression corpus

<!-- Written by "make generate" from scenarios/corpus. -->

Each [scenario](../scenarios.md) here shows a diff with one release of hashicorp/google, and a clean plan with a later one,
on the server of the bug's day. The two are close, but need not be neighbours: conda-forge lacks some releases.

    gcpsim repro disk-extreme-iops   # one, by name
    make scenarios                   # all; the releases take about 7 GB

| Scenario | Symptom | Diff with | Clean with | Cause |
| --- | --- | --- | --- | --- |
`

func TestTheCorpusPageIsCurrent(t *testing.T) {
	var want strings.Builder
	want.WriteString(corpusIntroduction)
	for _, s := range scenarios.Corpus() {
		cause := "The " + string(s.Cause.In)
		if s.Cause.Mutation != "" {
			cause = "`" + s.Cause.Mutation + "`"
		}
		fmt.Fprintf(&want, "| `%s` | [%s](%s) | %s | %s | %s |\n",
			s.Name, s.Title, s.Report, s.Cases[0].Provider, s.Cases[len(s.Cases)-1].Provider, cause)
	}
	const page = "../docs/reference/corpus.md"
	if *writePage {
		if err := os.WriteFile(page, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(page); err != nil || string(got) != want.String() {
		t.Errorf("docs/reference/corpus.md is stale (%v): run \"make generate\"", err)
	}
}

func TestEachOfTheCorpusHasACauseAndTwoReleases(t *testing.T) {
	mutations := engine.Config{Services: services.All()}.Behaviours()
	showsDiff := func(c scenarios.Case) bool {
		return slices.ContainsFunc(c.Steps, func(step scenarios.Step) bool { return len(step.Diffs) > 0 })
	}
	for _, s := range scenarios.Corpus() {
		if bad, good := s.Cases[0], s.Cases[len(s.Cases)-1]; !showsDiff(bad) || showsDiff(good) || bad.Provider == good.Provider {
			t.Errorf("%s must start with a release that shows a diff, and end with another that is clean", s.Name)
		}
		if id := s.Cause.Mutation; id != "" && !slices.ContainsFunc(mutations, func(m behaviour.Behaviour) bool { return m.ID == id }) {
			t.Errorf("%s: there is no mutation %s", s.Name, id)
		}
	}
}

var wholeCorpus = flag.Bool("whole-corpus", false, "run every scenario of the corpus, which needs dozens of provider releases")

func TestTheCorpus(t *testing.T) {
	chosen := scenarios.Corpus()
	if !*wholeCorpus {
		// Between them these need only two releases that the other tests do not.
		some := []string{"disk-family-cos", "notebooks-keep-data-disk", "workbench-container-metadata"}
		chosen = slices.DeleteFunc(chosen, func(s *scenarios.Scenario) bool { return !slices.Contains(some, s.Name) })
	}
	for _, s := range chosen {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			checkScenario(t, s)
		})
	}
}
