// Package binding joins what a service declares to Google's description of its API. The result
// says which collection a method or a key belongs to, and which handler serves a method.
//
// Nothing is loaded until it is needed, because most runs use few APIs.
package binding

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

// A Service is some versions of an API that share their resources. It is safe for concurrent use.
type Service struct {
	// Name is the Service of its keys. It is the API's, unless the API has several services.
	Name string
	API  string // as in the Discovery index
	// Prefix stands before the version in the API's paths. It is the API's name, but for a few such as "sql".
	Prefix string
	// Versions lists first the one that other services' writes are made in.
	Versions []string
	// ListBehaviours, if set, returns what the declaration has without loading it.
	ListBehaviours func() []behaviour.Behaviour

	isLoaded    atomic.Bool
	declaration func() *resource.Service
	versions    map[string]func() (*Version, error)
}

// New returns a service whose declaration comes from a function, which is called at most once.
func New(name, api string, versions []string, declare func() *resource.Service) *Service {
	s := &Service{Name: name, API: api, Prefix: api, Versions: versions, versions: map[string]func() (*Version, error){}}
	s.declaration = sync.OnceValue(func() *resource.Service {
		s.isLoaded.Store(true)
		declared := *declare()
		declared.Name = name
		if declared.Operations == nil {
			declared.Operations = standard.DescribedOperations{}
		}
		return &declared
	})
	for _, version := range versions {
		s.versions[version] = sync.OnceValues(func() (*Version, error) {
			description, err := discovery.Load(api, version)
			if err != nil {
				return nil, err
			}
			return Bind(s.Declaration(), description), nil
		})
	}
	return s
}

// Declaration returns what the service declares.
func (s *Service) Declaration() *resource.Service { return s.declaration() }

// IsLoaded reports whether anything has needed the service's declaration, or a description of its API.
func (s *Service) IsLoaded() bool { return s.isLoaded.Load() }

// Version returns one of the service's versions.
func (s *Service) Version(version string) (*Version, error) {
	load := s.versions[version]
	if load == nil {
		return nil, fmt.Errorf("%s has no version %q", s.Name, version)
	}
	return load()
}

// AllVersions returns every version of the service, in order.
func (s *Service) AllVersions() ([]*Version, error) {
	all := make([]*Version, len(s.Versions))
	for i, version := range s.Versions {
		var err error
		all[i], err = s.Version(version)
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Behaviours returns the mutations and refusals of the service and of its kinds.
func (s *Service) Behaviours() []behaviour.Behaviour {
	if s.ListBehaviours != nil {
		return s.ListBehaviours()
	}
	return BehavioursOf(s.Declaration())
}

// BehavioursOf returns the mutations and refusals in a declaration.
func BehavioursOf(declared *resource.Service) []behaviour.Behaviour {
	all := Shared(declared).Behaviours()
	for _, kind := range declared.Kinds {
		all = append(all, kind.Behaviours()...)
	}
	return all
}

// Shared returns, in the form of a kind, what a service declares for all of its kinds.
func Shared(service *resource.Service) *resource.Kind {
	return &resource.Kind{Mutations: service.Mutations, Refusals: service.Refusals, Owned: service.Owned}
}
