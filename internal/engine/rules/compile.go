package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/engine/binding"
	"github.com/gcpsim/gcpsim/internal/engine/expression"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// Compile checks users' files against what an engine will serve, and returns them as its
// rules. The error has every mistake, as file:line: message.
func Compile(config engine.Config, sources ...*Source) (map[string][]*resource.Kind, error) {
	c := newCompiler(config.Services)
	c.versions = config.Versions
	for _, b := range config.Behaviours() {
		c.owners[b.ID] = "a built-in " + string(b.Class)
	}
	compiled := map[string][]*resource.Kind{}
	var mistakes []error
	for _, source := range sources {
		kinds := map[string]*resource.Kind{}
		c.compile(source, kinds)
		for name, kind := range kinds {
			compiled[name] = append(compiled[name], kind)
		}
		mistakes = append(mistakes, source.at.Err())
	}
	if err := errors.Join(mistakes...); err != nil {
		return nil, err
	}
	return compiled, nil
}

type compiler struct {
	services map[string]*binding.Service // by name
	versions func(*binding.Service) ([]*binding.Version, error)
	// declaring is the name of the built-in service whose files are compiled, and functions its Go code.
	declaring string
	functions map[string]any

	owners map[string]string                         // what has each id
	kinds  map[string]map[string][]*discovery.Schema // by service, once a rule has named it
	scopes map[*discovery.Schema]*expression.Scope
}

func newCompiler(services []*binding.Service) *compiler {
	c := &compiler{
		services: map[string]*binding.Service{},
		owners:   map[string]string{},
		kinds:    map[string]map[string][]*discovery.Schema{},
		scopes:   map[*discovery.Schema]*expression.Scope{},
	}
	for _, service := range services {
		c.services[service.Name] = service
	}
	return c
}

// compile adds what a file declares to the kinds, by name, and notes its mistakes in the source.
func (c *compiler) compile(source *Source, kinds map[string]*resource.Kind) {
	file := source.file
	kindOf := func(own string) (name string, kind *resource.Kind) {
		name = cmp.Or(own, file.Resource)
		if kinds[name] == nil {
			kinds[name] = new(resource.Kind)
		}
		return name, kinds[name]
	}
	if file.Resource != "" || file.References != nil || file.Outputs != nil {
		_, kind := kindOf("")
		c.compileFields(place{source.at}, file, kind)
	}
	for i, rule := range file.Mutations {
		var kind *resource.Kind
		rule.Resource, kind = kindOf(rule.Resource)
		at := place{source.at.Key("mutations").Item(i)}
		kind.Mutations = append(kind.Mutations, c.compileMutation(placedRule{rule, source.raw.Mutations[i], at}))
	}
	for i, refusal := range file.Refusals {
		var kind *resource.Kind
		refusal.Resource, kind = kindOf(refusal.Resource)
		at := place{source.at.Key("refusals").Item(i)}
		kind.Refusals = append(kind.Refusals, c.compileRefusal(at, refusal, source.raw.Refusals[i]))
	}
	for i, doubt := range file.Doubts {
		var kind *resource.Kind
		doubt.Resource, kind = kindOf(doubt.Resource)
		kind.Doubts = append(kind.Doubts, c.compileDoubt(place{source.at.Key("doubts").Item(i)}, doubt))
	}
}

// resource returns the schemas of a kind of resource.
func (c *compiler) resource(kind string) (schemas, error) {
	name, _, _ := strings.Cut(kind, ".")
	if name == "" {
		return nil, errors.New("a rule needs one, named as in the journal, such as compute.subnetworks")
	}
	if c.services[name] == nil {
		name = nearest(name, slices.Sorted(maps.Keys(c.services))) // to suggest one of its resources
	}
	if c.kinds[name] == nil {
		versions, err := c.versions(c.services[name])
		if err != nil {
			return nil, err
		}
		c.kinds[name] = binding.Schemas(versions)
	}
	if found := c.kinds[name][kind]; found != nil {
		return found, nil
	}
	return nil, unknown("there is no resource", kind, slices.Sorted(maps.Keys(c.kinds[name])))
}

// segment returns the name that a kind's collection has in paths: "b" for storage.buckets.
func (c *compiler) segment(kind string) (string, error) {
	name, collection, _ := strings.Cut(kind, ".")
	if c.declaring != "" && c.services[name] != nil {
		// Two built-in services may refer to each other, so neither can wait for the other to load.
		// binding's Check verifies the collection.
		return collection, nil
	}
	if _, err := c.resource(kind); err != nil {
		return "", err
	}
	versions, err := c.versions(c.services[name])
	if err != nil {
		return "", err
	}
	for _, v := range versions {
		for _, of := range v.Collections() {
			if of.Name == kind {
				collection = of.Segment()
			}
		}
	}
	return collection, nil
}

// expressions returns the scope of the expressions about a resource or a message.
func (c *compiler) expressions(about schemas) *expression.Scope {
	if c.scopes[about[0]] == nil {
		c.scopes[about[0]] = expression.NewScope(about)
	}
	return c.scopes[about[0]]
}

// function returns the Go code that a file names at a key, or the zero value if it names none.
func function[T any](c *compiler, at place, key, name string) T {
	code, fits := c.functions[name].(T)
	switch {
	case name == "" || fits:
	case c.declaring == "":
		at.ok(key, errors.New("only gcpsim's own files can call Go code"))
	case c.functions[name] == nil:
		at.ok(key, unknown("the service has no Go function", name, slices.Sorted(maps.Keys(c.functions))))
	default:
		at.ok(key, fmt.Errorf("%q is a %T, and must be a %T", name, c.functions[name], code))
	}
	return code
}
