package robustness_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gcpsim/gcpsim/internal/discovery"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/journal"
	"github.com/gcpsim/gcpsim/internal/resource"
	"github.com/gcpsim/gcpsim/internal/store"
	"github.com/gcpsim/gcpsim/services"
)

// A request is one call of the engine.
type request struct {
	http  string
	to    resource.Address
	query url.Values
	body  document.Object
}

func (r request) String() string {
	body, _ := json.Marshal(r.body) // a tree always marshals
	return fmt.Sprintf("%s %s/%s/%s?%s %.3000s", r.http, r.to.API, r.to.Version, r.to.Path, r.query.Encode(), body)
}

// A world is one engine, and what the test knows of it.
type world struct {
	t         *testing.T
	random    *rand.Rand
	engine    *resource.Engine
	last      journal.Entry
	succeeded map[string]bool // by method
	examples  map[string][]request
	inventory
}

func newWorld(t *testing.T, seed uint64) *world {
	t.Helper()
	now := time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)
	engine, err := resource.New(resource.Config{
		Services: services.All(),
		Clock:    func() time.Time { now = now.Add(time.Second); return now },
	})
	if err != nil {
		t.Fatal(err)
	}
	w := &world{
		t: t, random: rand.New(rand.NewPCG(seed, 0)), engine: engine,
		succeeded: map[string]bool{}, examples: map[string][]request{}, inventory: newInventory(),
	}
	engine.Journal.Observe = func(entry journal.Entry) { w.last = entry }
	return w
}

var apis = map[[2]string]*discovery.API{}

func (w *world) api(name, version string) *discovery.API {
	key := [2]string{name, version}
	if apis[key] == nil {
		var err error
		if apis[key], err = discovery.Load(name, version); err != nil {
			w.t.Fatal(err)
		}
	}
	return apis[key]
}

func projectLines(t *testing.T) []string {
	t.Helper()
	text, err := os.ReadFile("testdata/project.txt")
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile(`(?m)^[A-Z].*`).FindAllString(strings.ReplaceAll(string(text), "~", "projects/"+project), -1)
}

var (
	serverMadeName = regexp.MustCompile(`<\w+>`)
	requestLine    = regexp.MustCompile(`^(\w+) (?:(upload)/)?(\w+)/(\w+)/([^ ?]+)\??(\S*) (.*)`)
)

func (w *world) parse(line string) request {
	line = serverMadeName.ReplaceAllStringFunc(line, func(kind string) string {
		return pick(w, w.keys[noun(strings.Trim(kind, "<>"))]).Name
	})
	parts := requestLine.FindStringSubmatch(line)
	query, err := url.ParseQuery(parts[6])
	if err != nil {
		w.t.Fatal(err)
	}
	return request{parts[1], resource.Address{Protocol: parts[2], API: parts[3], Version: parts[4], Path: parts[5]}, query, document.MustParse(parts[7])}
}

// populate fills the project, and keeps each request as an example for its method.
func (w *world) populate() {
	for _, line := range projectLines(w.t) {
		r := w.parse(line)
		if refusal := w.send(r); refusal != "" {
			w.t.Errorf("%s: %s", r, refusal)
		}
		w.examples[w.last.Method] = append(w.examples[w.last.Method], r)
	}
	clear(w.succeeded)
}

// send makes a request and checks the property. It returns the refusal, or "".
func (w *world) send(r request) string {
	body, err := json.Marshal(r.body)
	if err != nil {
		w.t.Fatal(err)
	}
	sent := httptest.NewRequestWithContext(w.t.Context(), r.http, "/?"+r.query.Encode(), bytes.NewReader(body))
	sent.Header.Set("Content-Type", "application/json")
	answer, before := httptest.NewRecorder(), w.engine.State()
	w.engine.Serve(answer, sent, r.to)

	refused := answer.Code >= http.StatusBadRequest
	switch {
	case answer.Code == http.StatusInternalServerError:
		w.t.Errorf("%s\ngot a 500: %s", r, w.last.Error)
	case refused && w.last.Error == "":
		w.t.Errorf("%s\ngot a %d that names no cause", r, answer.Code)
	case w.last.Error != "":
		for _, key := range changes(before, w.engine.State()) {
			if isOperation := key.Kind() == "operations" || key.Collection == "rings/operations"; refused || !isOperation {
				w.t.Errorf("%s\nwas refused with %q, and changed %s", r, w.last.Error, key)
			}
		}
	default:
		w.succeeded[w.last.Method] = true
		w.learn(w.engine.State(), w.last)
	}
	return w.last.Error
}

// changes returns the keys at which two states differ, but for what a project gets on its first use.
func changes(before, after *store.Tx) (keys []store.Key) {
	if before == after {
		return nil
	}
	old, updated := records(before), records(after)
	setUp := map[string]bool{}
	for key, record := range updated {
		if old[key] == nil && strings.HasPrefix(key.Collection, "setUp/") {
			setUp[record.Project] = true
		}
	}
	either := maps.Clone(updated)
	maps.Copy(either, old)
	for key, record := range either {
		isSetUp := setUp[record.Project] && (old[key] == nil || key.Collection == "projectNumbers")
		if old[key] != updated[key] && !isSetUp {
			keys = append(keys, key)
		}
	}
	return keys
}

// checkRecordsAreIntact finds the writes that comparing states cannot: those made in place.
func (w *world) checkRecordsAreIntact() {
	for record, original := range w.originals {
		if differences := document.Diff("", original, contents(record)); differences != nil {
			w.t.Errorf("the stored %s was changed in place: %v", record.Key, differences)
		}
	}
}
