// Package admin serves the emulator's own API, under /_gcpsim/v1/, and is a client of it.
// Each topic has a file, with its handlers and its calls.
package admin

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/server/inspector"
)

const prefix = "/_gcpsim/v1/"

// An endpoint answers one method of one route with a value to write as JSON, or with a [download].
type endpoint struct {
	serve      func(*http.Request) (any, error)
	parameters []string
}

// A download is an answer that is not JSON.
type download struct {
	contentType string
	write       func(io.Writer) error
}

type health struct {
	Status string `json:"status"`
}

type api struct {
	engine *engine.Engine
	routes map[string]map[string]endpoint // by path and method
}

// New returns the handler of /_gcpsim/. authority returns the proxy's CA certificate, as PEM.
func New(engine *engine.Engine, authority func() ([]byte, error)) http.Handler {
	a := &api{engine: engine}
	a.routes = map[string]map[string]endpoint{
		prefix + "health":   {http.MethodGet: {serve: func(*http.Request) (any, error) { return health{"ok"}, nil }}},
		prefix + "env":      {http.MethodGet: {serve: env}},
		prefix + "journal":  {http.MethodGet: {a.journal, []string{"after", "limit", "project", "resource"}}},
		prefix + "projects": {http.MethodGet: {serve: a.projects}},
		prefix + "settings": {http.MethodGet: {a.settings, []string{"project"}}},
		prefix + "reset":    {http.MethodPost: {a.reset, []string{"project"}}},
		prefix + "snapshot": {http.MethodGet: {serve: a.save}, http.MethodPut: {serve: a.load}},
		prefix + "written":  {http.MethodGet: {serve: a.written}},
		prefix + "switches": {http.MethodGet: {serve: a.switches}},
		prefix + "fields":   {http.MethodGet: {serve: a.fields}},
		prefix + "doubts":   {http.MethodGet: {serve: a.doubts}},
		prefix + "counts":   {http.MethodGet: {a.counts, []string{"after", "kind", "parent", "project", "q"}}},
		prefix + "faults": {
			http.MethodGet:    {a.faults, []string{"project"}},
			http.MethodPost:   {serve: a.addFaults},
			http.MethodDelete: {a.removeFaults, []string{"project"}},
		},
		prefix + "resources": {
			http.MethodGet:  {a.resources, []string{"after", "kind", "name", "parent", "project", "q"}},
			http.MethodPost: {serve: a.write},
		},
		prefix + "mutations": a.behaviourEndpoints(behaviour.Mutation),
		prefix + "refusals":  a.behaviourEndpoints(behaviour.Refusal),
		clientenv.CAPath: {http.MethodGet: {serve: func(*http.Request) (any, error) {
			pem, err := authority()
			return download{"application/x-pem-file", func(w io.Writer) error {
				_, err := w.Write(pem)
				return err
			}}, err
		}}},
	}
	return inspector.Handler(a)
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	answer, err := a.serve(w.Header(), r)
	if err != nil {
		apierror.From(err).Write(w, apierror.StatusOnly)
		return
	}
	if file, ok := answer.(download); ok {
		w.Header().Set("Content-Type", file.contentType)
		if err := file.write(w); err != nil {
			panic(http.ErrAbortHandler) // the only way left to say that the answer is not whole
		}
		return
	}
	w.Header().Set("Content-Type", "application/json; charset=UTF-8")
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(answer) // fails only if the client has gone
}

func (a *api) serve(header http.Header, r *http.Request) (any, error) {
	methods, ok := a.routes[r.URL.Path]
	if !ok {
		return nil, apierror.NotFound("There is no route %.200q. The routes are %s.", r.URL.Path, keys(a.routes))
	}
	method := r.Method
	if method == http.MethodHead {
		method = http.MethodGet
	}
	endpoint, ok := methods[method]
	if !ok {
		header.Set("Allow", keys(methods))
		return nil, apierror.New(http.StatusMethodNotAllowed, "INVALID_ARGUMENT", "", "%s takes %s, not %.20s.", r.URL.Path, keys(methods),
			r.Method)
	}
	// A mistyped "project" must not widen a call to every project.
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, apierror.Invalid("The query string cannot be read: %v.", err)
	}
	for name := range query {
		if !slices.Contains(endpoint.parameters, name) {
			return nil, apierror.Invalid("%s has no parameter %.200q.", r.URL.Path, name)
		}
	}
	return endpoint.serve(r)
}

func keys[V any](m map[string]V) string { return strings.Join(slices.Sorted(maps.Keys(m)), ", ") }

func env(r *http.Request) (any, error) {
	env, err := clientenv.Standalone("http://" + r.Host)
	if err != nil {
		return nil, apierror.Invalid("The Host header does not name the emulator: %v.", err)
	}
	return env, nil
}

// projectOf returns the project that a call is limited to, or "". An empty parameter, as from
// a shell variable that is not set, must not widen the call to every project.
func projectOf(r *http.Request) (string, error) {
	query := r.URL.Query()
	if query.Has("project") && !resource.IsProjectID(query.Get("project")) {
		return "", apierror.Invalid("%.200q is not a project's id. For every project, leave the parameter out.", query.Get("project"))
	}
	return query.Get("project"), nil
}
