// Package engine runs what services declare. It routes and decodes each request, gives its
// handler a transaction, takes every write and read through its kind's rules, and journals the result.
package engine

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/binding"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/fault"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// An Engine serves some services over one store. It is safe for concurrent use.
type Engine struct {
	Behaviours *behaviour.Registry
	Journal    *journal.Journal
	Blobs      *blob.Store
	Faults     *fault.Set

	services      map[string]*binding.Service // by name
	byAPI         map[string][]*binding.Service
	replaced      []*binding.Version // bound to Config.Descriptions, the latest first
	rules         map[string][]*resource.Kind
	initial       []DirectWrite
	initialFaults []fault.Fault
	project       resource.Project
	store         *store.Store
	clock         func() time.Time
	delay         time.Duration // of operations
	delayed       atomic.Bool   // operations may be running; see [Engine.resume]
	random        *rand.ChaCha8 // guarded by the store's writer lock
}

// New returns an engine that is ready to serve.
func New(config Config) (*Engine, error) {
	e := &Engine{
		Journal: new(journal.Journal),
		Blobs:   cmp.Or(config.Blobs, blob.NewStore(blob.DefaultMemory)),
		Faults:  new(fault.Set),

		services:      map[string]*binding.Service{},
		byAPI:         map[string][]*binding.Service{},
		rules:         config.Rules,
		initial:       config.Initial,
		initialFaults: config.Faults,
		project:       resource.NewProject(config.Project),
		store:         cmp.Or(config.Store, store.New()),
		clock:         config.Clock,
		delay:         config.OperationDelay,
		random:        rand.NewChaCha8(config.Seed),
	}
	for _, service := range config.Services {
		e.services[service.Name] = service
		e.byAPI[service.API] = append(e.byAPI[service.API], service)
	}
	var err error
	e.Behaviours, err = behaviour.NewRegistry(config.Behaviours, config.Choice)
	if err != nil {
		return nil, err
	}
	for _, api := range slices.Backward(config.Descriptions) {
		service := e.serviceFor(api.Name, api.Version)
		if service == nil {
			return nil, fmt.Errorf("%s %s is not served, so its description cannot be replaced", api.Name, api.Version)
		}
		e.replaced = append(e.replaced, binding.Bind(service.Declaration(), api))
	}
	if err := e.AddFaults(e.initialFaults); err != nil {
		return nil, err
	}
	e.resume()
	earlier := e.store.Snapshot()
	if earlier.Len() > 0 {
		e.avoidIDsOf(earlier)
		return e, nil
	}
	if err := e.WriteDirectly(e.initial); err != nil {
		return nil, err
	}
	return e, nil
}

// serviceFor returns the service that has a version of an API, or nil.
func (e *Engine) serviceFor(api, version string) *binding.Service {
	for _, service := range e.byAPI[api] {
		if slices.Contains(service.Versions, version) {
			return service
		}
	}
	return nil
}

// serviceAt splits a path such as compute/v1/projects/p. The service is nil if none serves the path.
func (e *Engine) serviceAt(path string) (service *binding.Service, version, rest string) {
	api, rest, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	version, rest, _ = strings.Cut(rest, "/")
	for _, candidate := range e.services {
		if candidate.Prefix == api {
			return e.serviceFor(candidate.API, version), version, rest
		}
	}
	return e.serviceFor(api, version), version, rest
}

// version returns a version of a service, by the engine's own description of it if it has one.
func (e *Engine) version(service *binding.Service, version string) (*binding.Version, error) {
	for _, v := range e.replaced {
		if v.Service.Name == service.Name && v.API.Version == version {
			return v, nil
		}
	}
	return service.Version(version)
}

// declaration returns what the service of a name declares. There must be one.
func (e *Engine) declaration(service string) *resource.Service {
	return e.services[service].Declaration()
}

// Serves reports whether any version of an API is served.
func (e *Engine) Serves(api string) bool { return e.byAPI[api] != nil }

// Describes reports whether a served API has a method at an address, implemented or not.
func (e *Engine) Describes(httpMethod string, to resource.Address) bool {
	service := e.serviceFor(to.API, to.Version)
	if service == nil {
		return false
	}
	v, err := e.version(service, to.Version)
	if err != nil {
		return false
	}
	method, _ := v.API.Match(httpMethod, to.Path)
	return method != nil
}

// Holds reports whether a resource is stored.
func (e *Engine) Holds(key store.Key) bool { return e.State().Has(key) }

// State returns everything that is stored, for reading.
func (e *Engine) State() *store.Tx { return e.store.Snapshot() }

// keyNamed is the inverse of [store.Key.String].
func keyNamed(name string) store.Key {
	service, path, _ := strings.Cut(name, "/")
	return store.KeyOf(service, path)
}
