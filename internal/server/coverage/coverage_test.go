package coverage_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/engine/binding"
	"github.com/gcpsim/gcpsim/internal/server/coverage"
)

//go:generate go test -run TestThePageIsCurrent -write-page .
var writePage = flag.Bool("write-page", false, "rewrite docs/reference/coverage.md")

func named(t *testing.T, name string) coverage.API {
	t.Helper()
	api, err := coverage.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return api
}

func TestThePageIsCurrent(t *testing.T) {
	const page = "../../../docs/reference/coverage.md"
	all, err := coverage.All()
	if err != nil {
		t.Fatal(err)
	}
	want := coverage.Summary(all)
	if *writePage {
		if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(page); err != nil || string(got) != want {
		t.Errorf("docs/reference/coverage.md is stale (%v): run \"make generate\"", err)
	}
}

func TestEachLevelOfSupport(t *testing.T) {
	all := named(t, "compute").Methods
	for method, support := range map[string]binding.Support{
		"compute.resourcePolicies.insert": binding.Modelled,
		"compute.rolloutPlans.insert":     binding.Generic,
		"compute.projects.moveDisk":       binding.NotImplemented,
	} {
		if want := (binding.MethodSupport{API: "compute", Version: "v1", Method: method, Support: support}); !slices.Contains(all, want) {
			t.Errorf("%+v is not listed", want)
		}
	}
}

func TestDetail(t *testing.T) {
	for name, lines := range map[string][]string{
		"compute":                      {"- Depth: modelled", "## compute beta", "| instanceTemplates |"},
		"CloudTasks":                   {"- Depth: generic", "`GOOGLE_CLOUD_TASKS_CUSTOM_ENDPOINT`", "| projects.locations.queues |"},
		"sql":                          {"# sqladmin (Cloud SQL Admin)", "`/sql/v1beta4/`", "`google_sql*`"},
		"bigtableadmin.googleapis.com": {"- Except:", "`google_bigtable_table*`"},
	} {
		detail := coverage.Details([]coverage.API{named(t, name)})
		for _, line := range lines {
			if !strings.Contains(detail, line) {
				t.Errorf("%q is not in:\n%s", line, detail)
			}
		}
	}
}

func TestAnUnknownNameGetsAReason(t *testing.T) {
	for name, want := range map[string]string{
		"comptue": `the nearest is "compute"`, "Cloud SQL": `the nearest is "sqladmin"`,
		"cloudaicompanion": "no description", "": "there is no API",
	} {
		if _, err := coverage.Named(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
}
