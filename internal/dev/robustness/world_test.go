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
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/binding"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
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
	engine    *engine.Engine
	last      journal.Entry
	succeeded map[string]bool // by method
	examples  map[string][]request
	now       time.Time
	switched  bool            // so that a valid request may be refused
	unnamed   map[string]bool // the fields that have been reported
	mutated   map[string]bool // the mutations that have changed something
	inventory
}

func newWorld(t *testing.T, seed uint64, switches ...behaviour.Switch) *world {
	t.Helper()
	w := &world{
		t: t, random: rand.New(rand.NewPCG(seed, 0)), now: time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC),
		switched: switches != nil, mutated: map[string]bool{},
		succeeded: map[string]bool{}, examples: map[string][]request{}, unnamed: map[string]bool{}, inventory: newInventory(),
	}
	config := engine.Config{Services: services.All(), Clock: w.clock, Choice: behaviour.Choice{Switches: switches}}
	var err error
	if w.engine, err = engine.New(config); err != nil {
		t.Fatal(err)
	}
	w.engine.Journal.Observe = w.observe
	return w
}

func (w *world) observe(entry journal.Entry) {
	w.last = entry
	for _, written := range entry.Resources {
		for _, change := range written.Changes {
			w.mutated[change.Mutation] = true
		}
	}
}

func (w *world) clock() time.Time {
	w.now = w.now.Add(time.Second)
	return w.now
}

// api returns the description of a version that is served.
func (w *world) api(name, version string) *discovery.API {
	all := services.All()
	i := slices.IndexFunc(all, func(s *binding.Service) bool { return s.API == name && slices.Contains(s.Versions, version) })
	if i < 0 {
		w.t.Fatalf("%s %s is not served", name, version)
	}
	v, err := all[i].Version(version)
	if err != nil {
		w.t.Fatal(err)
	}
	return v.API
}

// projectLines returns the requests that fill a project with what the modelled APIs need of each other.
func projectLines(t *testing.T) []string {
	t.Helper()
	text, err := os.ReadFile("testdata/project.txt")
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile(`(?m)^[A-Z].*`).FindAllString(string(text), -1)
}

// examplesOf returns the examples in an API's manifest. They may use what [projectLines] makes.
func examplesOf(api string) []string { return services.Manifest(api).Examples }

func allLines(t *testing.T) []string {
	t.Helper()
	lines := projectLines(t)
	for _, m := range services.Manifests() {
		lines = append(lines, m.Examples...)
	}
	return lines
}

var (
	serverMadeName = regexp.MustCompile(`<\w+>`)
	requestLine    = regexp.MustCompile(`^(\w+) (?:(upload)/)?(\w+)/(\w+)/([^ ?]+)\??(\S*) (.*)`)
)

func (w *world) parse(line string) request {
	line = strings.ReplaceAll(line, "~", "projects/"+project)
	line = serverMadeName.ReplaceAllStringFunc(line, func(kind string) string {
		return pick(w, w.keys[noun(strings.Trim(kind, "<>"))]).Name
	})
	parts := requestLine.FindStringSubmatch(line)
	if parts == nil {
		w.t.Fatalf("%q is not a method, a URL and a body", line)
	}
	query, err := url.ParseQuery(parts[6])
	if err != nil {
		w.t.Fatal(err)
	}
	to := resource.Address{Protocol: parts[2], API: services.Manifest(parts[3]).API, Version: parts[4], Path: parts[5]}
	return request{parts[1], to, query, document.MustParse(parts[7])}
}

// populate fills the project, and keeps each request as an example for its method.
func (w *world) populate(lines []string) {
	for _, line := range lines {
		r := w.parse(line)
		if refusal := w.send(r); refusal != "" && !w.switched {
			w.t.Errorf("%s: %s", r, refusal)
		}
		w.examples[w.last.Method] = append(w.examples[w.last.Method], r)
	}
	clear(w.succeeded)
}

func (w *world) serve(r request) *httptest.ResponseRecorder {
	var body []byte
	if r.http != http.MethodGet {
		var err error
		if body, err = json.Marshal(r.body); err != nil {
			w.t.Fatal(err)
		}
	}
	sent := httptest.NewRequestWithContext(w.t.Context(), r.http, "/?"+r.query.Encode(), bytes.NewReader(body))
	sent.Header.Set("Content-Type", "application/json")
	answer := httptest.NewRecorder()
	w.engine.Serve(answer, sent, r.to)
	return answer
}

// send makes a request and checks the properties. It returns the refusal, or "".
func (w *world) send(r request) string {
	before := w.engine.State()
	answer := w.serve(r)
	w.audit(r)

	refused := answer.Code >= http.StatusBadRequest
	switch {
	case answer.Code == http.StatusInternalServerError:
		w.t.Errorf("%s\ngot a 500: %s", r, w.last.Error)
	case refused && w.last.Error == "":
		w.t.Errorf("%s\ngot a %d that names no cause", r, answer.Code)
	case w.last.Error != "":
		for _, key := range changes(before, w.engine.State()) {
			if refused || !isAboutOperation(key) {
				w.t.Errorf("%s\nwas refused with %q, and changed %s", r, w.last.Error, key)
			}
		}
	default:
		w.succeeded[w.last.Method] = true
		w.learn(w.engine.State(), w.last)
	}
	return w.last.Error
}

// isAboutOperation reports whether a record is one that a failed operation leaves: itself, and the requestId that leads to it.
func isAboutOperation(key store.Key) bool {
	return key.Kind() == "operations" || slices.Contains([]string{"rings/operations", "requests", "rings/requests"}, key.Collection)
}

// audit fails the test if the last request changed a writable field outside any mutation.
func (w *world) audit(r request) {
	for _, written := range w.last.Resources {
		for _, path := range written.Unnamed {
			field := written.Kind + ":" + path
			if !w.unnamed[field] {
				w.unnamed[field] = true
				w.t.Errorf("%s\nchanged %s outside any mutation", r, field)
			}
		}
	}
}

// changes returns the keys at which two states differ, but for what a project gets on its first use.
func changes(before, after *store.Tx) (keys []store.Key) {
	if before.Version() == after.Version() {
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
		if !isSetUp && !isSame(old[key], updated[key]) {
			keys = append(keys, key)
		}
	}
	return keys
}

func isSame(a, b *store.Record) bool {
	return a != nil && b != nil && document.Equal(a.Doc, b.Doc) && a.Content == b.Content &&
		document.Equal(a.Private, b.Private) && slices.Equal(a.Uses, b.Uses)
}
