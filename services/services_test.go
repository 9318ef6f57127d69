package services_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/services"
)

func TestDeclarationsFitTheSchemas(t *testing.T) {
	for _, service := range services.All() {
		if err := service.Check(services.All()...); err != nil {
			t.Errorf("%s %v:\n%v", service.API, service.Versions, err)
		}
	}
}

func behaviours(t *testing.T) map[string]behaviour.Behaviour {
	t.Helper()
	byID := map[string]behaviour.Behaviour{}
	for _, b := range (engine.Config{Services: services.All()}).Behaviours() {
		if other, seen := byID[b.ID]; seen && !reflect.DeepEqual(other, b) {
			t.Errorf("%s names two different behaviours", b.ID)
		}
		byID[b.ID] = b
	}
	return byID
}

func TestBehavioursDescribeThemselves(t *testing.T) {
	validID := regexp.MustCompile(`^[a-z0-9]+(\.[a-z][a-zA-Z0-9]*)?\.[a-z0-9]+(-[a-z0-9]+)*$`)
	for id, b := range behaviours(t) {
		if !validID.MatchString(id) {
			t.Errorf("%s is not of the form api.resource.what-happens", id)
		}
		if !strings.HasSuffix(b.Summary, ".") {
			t.Errorf("%s: the summary is not a sentence: %q", id, b.Summary)
		}
		if b.Evidence.Level == "" {
			t.Errorf("%s states no level of evidence", id)
		}
		if len(b.Evidence.Sources) == 0 && b.Evidence.Level != evidence.LevelHypothetical {
			t.Errorf("%s names no sources for its evidence", id)
		}
		if b.Class == behaviour.Mutation && b.Kind == "" {
			t.Errorf("%s has no rule", id)
		}
		for _, date := range []string{b.Since, b.Until} {
			if _, err := time.Parse(time.DateOnly, date); date != "" && err != nil {
				t.Errorf("%s: %v", id, err)
			}
		}
	}
}

// A refusal that a handler raises works without being listed, but it then has no switch.
func TestEveryBehaviourInTheSourceIsListed(t *testing.T) {
	listed := behaviours(t)
	files, err := filepath.Glob("*/*.go")
	if err != nil {
		t.Fatal(err)
	}
	declaration := regexp.MustCompile(`\bID: +"([^"]+)",`)
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range declaration.FindAllSubmatch(source, -1) {
			if _, ok := listed[string(match[1])]; !ok && !strings.HasSuffix(file, "_test.go") {
				t.Errorf("%s: %s is in no kind's or service's Mutations or Refusals", file, match[1])
			}
		}
	}
}

// Users switch behaviours by id, so one that has been released must stay.
func TestReleasedIDsAreKept(t *testing.T) {
	released, err := os.ReadFile("testdata/released-mutations.txt")
	if err != nil {
		t.Fatal(err)
	}
	listed := behaviours(t)
	for id := range strings.FieldsSeq(string(released)) {
		if listed[id].Class != behaviour.Mutation {
			t.Errorf("the mutation %s has gone", id)
		}
	}
}
