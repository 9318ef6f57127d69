package resource

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gcpsim/gcpsim/internal/discovery"
	"github.com/gcpsim/gcpsim/internal/store"
)

// A surface is one version of a service: its description joined to its declarations.
type surface struct {
	service     *Service
	api         *discovery.API
	collections map[string]*collection // by group of methods, such as compute.regionDisks
	handlers    map[*discovery.Method]Handler
	lastFounded atomic.Pointer[foundation]
}

// A collection is a group of methods that has a "get" for one resource by name.
// One that is declared may have a "create" and a "delete" instead.
type collection struct {
	*surface
	kind     *Kind
	kindName string   // such as compute.disks
	generic  bool     // it has no declaration
	template []string // the segments of one resource's path
	schema   *discovery.Schema
}

// surface returns a version of a service, by the engine's own description of it if it has one.
func (e *Engine) surface(service *Service, version string) (*surface, error) {
	for _, s := range e.replaced {
		if s.service == service && s.api.Version == version {
			return s, nil
		}
	}
	return service.surface(version)
}

// surface loads a version on first use, because most runs need few of them.
func (s *Service) surface(version string) (*surface, error) {
	load, ok := s.surfaces.Load(version)
	if !ok {
		load, _ = s.surfaces.LoadOrStore(version, sync.OnceValues(func() (*surface, error) {
			api, err := discovery.Load(s.API, version)
			if err != nil {
				return nil, err
			}
			return bind(s, api), nil
		}))
	}
	return load.(func() (*surface, error))() //nolint:forcetypeassert // only this function stores
}

func bind(service *Service, api *discovery.API) *surface {
	s := &surface{service: service, api: api, collections: map[string]*collection{}, handlers: make(map[*discovery.Method]Handler, len(api.Methods))}
	for _, kind := range service.Kinds {
		for name, marks := range kind.Marks {
			typeName, path, _ := strings.Cut(name, ".")
			if field := api.Schemas[typeName].At(path); field != nil {
				field.Marks = marks
			}
		}
	}
	creatable := map[string]*discovery.Method{}
	for _, method := range api.Methods {
		switch method.Verb() {
		case "insert", "create":
			creatable[method.Group()] = method
		case "get":
			if method.Response != "" && endsInName(method) {
				s.collections[method.Group()] = s.newCollection(method, method.Response)
			}
		}
	}
	for _, method := range api.Methods {
		if create := creatable[method.Group()]; method.Verb() == "delete" && endsInName(method) && create != nil && s.collections[method.Group()] == nil {
			if c := s.newCollection(method, create.Request); !c.generic && c.schema != nil {
				s.collections[method.Group()] = c
			}
		}
	}
	for _, method := range api.Methods {
		if handler, own := service.Methods[service.methodName(method)]; own {
			s.handlers[method] = handler
			continue
		}
		// What cannot be created would always be missing, which is not an honest answer.
		c := s.collections[method.Group()]
		if c != nil && (!c.generic || creatable[method.Group()] != nil && !service.DeclaredOnly) {
			s.handlers[method] = c.handler(method)
		}
	}
	return s
}

// methodName returns a method's key in [Service.Methods].
func (s *Service) methodName(method *discovery.Method) string {
	return strings.TrimPrefix(strings.TrimPrefix(method.ID, s.API), ".")
}

func endsInName(method *discovery.Method) bool {
	segments := method.Segments()
	return len(segments) > 1 && discovery.IsParameter(segments[len(segments)-1])
}

// newCollection returns the collection of a method that addresses one of its resources.
func (s *surface) newCollection(method *discovery.Method, schema string) *collection {
	c := &collection{surface: s, template: method.Segments(), schema: s.api.Schemas[schema]}
	group := method.Group()
	c.kind = cmp.Or(s.service.kind(group[strings.LastIndexByte(group, '.')+1:]), s.service.kind(c.segment()))
	if c.kind == nil {
		c.kind, c.generic = &Kind{Collection: c.segment()}, true
	}
	c.kindName = s.service.name() + "." + c.kind.Collection
	return c
}

// kind returns the declaration of a collection, or nil.
func (s *Service) kind(collection string) *Kind {
	if i := slices.IndexFunc(s.Kinds, func(k *Kind) bool { return k.Collection == collection }); i >= 0 {
		return s.Kinds[i]
	}
	if s.Operations != nil && collection == operationKind.Collection {
		return operationKind
	}
	return nil
}

// segment returns the collection's name in paths.
func (c *collection) segment() string { return c.template[len(c.template)-2] }

// key fills the template from a request's parameters. With one too few it returns
// the collection's key, and with fewer a key that has only its service.
func (c *collection) key(values []string) store.Key {
	key := store.Key{Service: c.service.name()}
	path := slices.Clone(c.template[:len(c.template)-1])
	for i, segment := range path {
		if discovery.IsParameter(segment) {
			if len(values) == 0 {
				return key
			}
			path[i], values = url.PathEscape(values[0]), values[1:]
		}
	}
	key.Collection = strings.Join(path, "/")
	if len(values) > 0 {
		key.Name = values[0]
	}
	return key
}

// collectionOf returns the collection that a key belongs to, or nil.
func (s *surface) collectionOf(key store.Key) *collection {
	path := key.Unshelved().Collection + "/-"
	if method, _ := s.api.Match(http.MethodGet, path); method != nil && method.Verb() == "get" {
		return s.collections[method.Group()]
	}
	if method, _ := s.api.Match(http.MethodDelete, path); method != nil && method.Verb() == "delete" {
		return s.collections[method.Group()]
	}
	return nil
}

// surfaceFor returns the version of a service that a call works in: the request's
// own, or else the service's first. See also [Conventions.Accept].
func (c *Call) surfaceFor(service string) (*surface, error) {
	if c.surface.service.name() == service && c.surface.service.Accept == nil {
		return c.surface, nil
	}
	other := c.engine.services[service]
	if other == nil {
		return nil, fmt.Errorf("no service is named %q", service)
	}
	return c.engine.surface(other, other.Versions[0])
}

// collectionOf returns the collection of a key in any service.
func (c *Call) collectionOf(key store.Key) (*collection, error) {
	if c.last.collection != nil && c.last.key == key.Named("") {
		return c.last.collection, nil
	}
	s, err := c.surfaceFor(key.Service)
	if err != nil {
		return nil, err
	}
	found := s.collectionOf(key)
	if found == nil {
		return nil, fmt.Errorf("%s %s has no collection %s", s.api.Name, s.api.Version, key.Collection)
	}
	c.last.key, c.last.collection = key.Named(""), found
	return found, nil
}
