package rules

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/binding"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// Declare returns a built-in service's declaration: its Go code, with a kind for each of its YAML
// files. A file is named after its collection, as instances.yaml is. Others are all the services, to
// which references may lead. The error has every mistake, as file:line: message.
func Declare(service *binding.Service, code resource.Service, others []*binding.Service, folder fs.FS, files []string) (*resource.Service, error) {
	code.Name, code.Kinds = service.Name, slices.Clone(code.Kinds)
	c := newCompiler(others)
	c.declaring, c.functions = service.Name, code.Functions
	c.versions = func(named *binding.Service) ([]*binding.Version, error) { return bindAgain(service, named, &code) }

	// Which collections there are depends on the kinds, so all come before any is compiled.
	kinds := map[string]*resource.Kind{}
	var sources []*Source
	for _, name := range files {
		source, err := readOwn(folder, name)
		if err != nil {
			return nil, err
		}
		shape := source.file.Code
		kind := &resource.Kind{Collection: collectionOf(name), Generic: shape.Generic, Standard: shape.Standard}
		isSame := func(other *resource.Kind) bool { return other.Collection == kind.Collection }
		source.at.Require(!slices.ContainsFunc(code.Kinds, isSame), "%s is declared in Go too, and must have only one form", kind.Collection)
		own := service.Name + "." + kind.Collection
		source.at.Key("resource").Require(cmp.Or(source.file.Resource, own) == own, "resource: this file is about %s", own)
		source.file.Resource, kinds[own] = own, kind
		code.Kinds, sources = append(code.Kinds, kind), append(sources, source)
	}

	var mistakes []error
	for _, source := range sources {
		at, kind := place{source.at}, kinds[source.file.Resource]
		own := map[string]*resource.Kind{source.file.Resource: kind}
		c.compile(source, own)
		source.at.Require(len(own) == 1, "a rule about another resource belongs in that resource's file")
		c.compileCode(at, source.file.Code, kind)
		c.compileMethods(at, source.file, kind, &code)
		c.compileShape(at, source.file, kind)
		mistakes = append(mistakes, source.at.Err())
	}
	return &code, errors.Join(mistakes...)
}

// collectionOf returns the collection that a built-in service's file is about.
func collectionOf(file string) string { return strings.TrimSuffix(path.Base(file), ".yaml") }

func readOwn(folder fs.FS, name string) (*Source, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return decode(name, file)
}

// bindAgain returns the versions of the service that is being declared. They are bound apart
// from the service's own, which would wait for the declaration.
func bindAgain(service, named *binding.Service, code *resource.Service) ([]*binding.Version, error) {
	if named != service {
		return nil, fmt.Errorf("it is not a resource of %s", service.Name)
	}
	var versions []*binding.Version
	for _, version := range service.Versions {
		api, err := discovery.Load(service.API, version)
		if err != nil {
			return nil, err
		}
		versions = append(versions, binding.Bind(code, api))
	}
	return versions, nil
}

// compileCode gives a kind the Go functions that its file names.
func (c *compiler) compileCode(at place, code Code, kind *resource.Kind) {
	hook := func(key, name string) resource.Hook { return function[resource.Hook](c, at, key, name) }
	kind.Only, kind.Owned = code.Only, code.Owned
	kind.Methods = map[string]resource.Handler{}
	for verb, name := range code.Methods {
		kind.Methods[verb] = function[resource.Handler](c, at, "methods", name)
	}
	kind.Catalog = function[*resource.Catalog](c, at, "catalog", code.Catalog)
	kind.Validate = function[resource.Check](c, at, "validate", code.Validate)
	kind.Complete = resource.InOrder(kind.Complete, hook("complete", code.Complete))
	kind.Stored = hook("stored", code.Stored)
	kind.BeforeDelete = hook("beforeDelete", code.BeforeDelete)
	kind.Deleted = hook("deleted", code.Deleted)
	kind.Compose = hook("compose", code.Compose)
}
