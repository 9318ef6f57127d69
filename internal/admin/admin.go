// Package admin serves the emulator's own API, under /_gcpsim/v1/, and is a client of it.
package admin

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/clientenv"
	"github.com/gcpsim/gcpsim/internal/inspector"
	"github.com/gcpsim/gcpsim/internal/journal"
	"github.com/gcpsim/gcpsim/internal/resource"
)

const prefix = "/_gcpsim/v1/"

// An endpoint answers one method of one route with a value to write as JSON, or with a [certificate].
type endpoint struct {
	serve      func(*http.Request) (any, error)
	parameters []string
}

type certificate []byte

type health struct {
	Status string `json:"status"`
}

type api struct {
	engine  *resource.Engine
	routes  map[string]map[string]endpoint // by path and method
	origins *http.CrossOriginProtection
}

// New returns the handler of /_gcpsim/. authority returns the proxy's CA certificate, as PEM.
func New(engine *resource.Engine, authority func() ([]byte, error)) http.Handler {
	a := &api{engine: engine, origins: http.NewCrossOriginProtection()}
	a.routes = map[string]map[string]endpoint{
		prefix + "health":   {http.MethodGet: {serve: func(*http.Request) (any, error) { return health{"ok"}, nil }}},
		prefix + "env":      {http.MethodGet: {serve: env}},
		prefix + "journal":  {http.MethodGet: {a.journal, []string{"after", "limit", "project"}}},
		prefix + "projects": {http.MethodGet: {serve: a.projects}},
		prefix + "settings": {http.MethodGet: {a.settings, []string{"project"}}},
		prefix + "reset":    {http.MethodPost: {serve: a.reset}},
		prefix + "resources": {
			http.MethodGet:  {a.resources, []string{"after", "kind", "name", "project"}},
			http.MethodPost: {serve: a.write},
		},
		prefix + "mutations": {
			http.MethodGet:  {a.mutations, []string{"project"}},
			http.MethodPost: {a.choose, []string{"project"}},
		},
		clientenv.CAPath: {http.MethodGet: {serve: func(*http.Request) (any, error) {
			pem, err := authority()
			return certificate(pem), err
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
	// A write fails only if the client has gone.
	if pem, ok := answer.(certificate); ok {
		w.Header().Set("Content-Type", "application/x-pem-file")
		_, _ = w.Write(pem)
		return
	}
	w.Header().Set("Content-Type", "application/json; charset=UTF-8")
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(answer)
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
		return nil, apierror.New(http.StatusMethodNotAllowed, "INVALID_ARGUMENT", "", "%s takes %s, not %.20s.", r.URL.Path, keys(methods), r.Method)
	}
	if err := a.origins.Check(r); err != nil {
		return nil, apierror.New(http.StatusForbidden, "PERMISSION_DENIED", "", "A page of another origin may not change the emulator: %v.", err)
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
	env, err := clientenv.Portable("http://"+r.Host, clientenv.Options{})
	if err != nil {
		return nil, apierror.Invalid("The Host header does not name the emulator: %v.", err)
	}
	return env, nil
}

func (a *api) journal(r *http.Request) (any, error) {
	query := r.URL.Query()
	after, err := strconv.ParseInt(cmp.Or(query.Get("after"), "0"), 10, 64)
	if err != nil || after < 0 {
		return nil, apierror.Invalid("\"after\" must be an entry's seq, or 0, not %.200q.", query.Get("after"))
	}
	entries, project := []journal.Entry{}, query.Get("project")
	for _, entry := range a.engine.Journal.After(after) {
		if project == "" || entry.Project == project {
			entries = append(entries, entry)
		}
	}
	return latest(r, entries)
}

func (a *api) reset(*http.Request) (any, error) {
	return struct{}{}, a.engine.Reset()
}
