package binding

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

// This file works out which collection a group of methods is, from their paths and types.

// findCollection returns the group's collection, or nil.
func (g *group) findCollection(v *Version) *resource.Collection {
	kind := v.kindOf(g)
	of := g.resourceCollection(v, kind)
	policy := g.method(kind, "setIamPolicy")
	if policy == nil || !isCustom(policy) || kind != nil || v.Service.DeclaredOnly {
		return of
	}
	if of != nil && (of.HoldsOperations() || g.isWritable(v, of)) {
		return of
	}
	return v.policyCollection(policy)
}

// resourceCollection returns the collection of a group that has a method for one resource by name, or else nil.
func (g *group) resourceCollection(v *Version, kind *resource.Kind) *resource.Collection {
	get, create := g.method(kind, "get"), g.method(kind, "create")
	single := g.method(kind, "delete", "patch")
	var of *resource.Collection
	switch {
	case get != nil && create != nil && kind == nil && !isCreateFor(create, get):
		return nil
	case get != nil && get.Response != "" && (g.isSingleton || endsInName(get)):
		of = v.newCollection(kind, get.Segments(), get.Response)
	case !endsInName(single) || create == nil || g.itemType(v, create) == "":
		return nil
	case kind != nil || v.API.Proto3 && !v.Service.DeclaredOnly && !isCustom(single):
		of = v.newCollection(kind, single.Segments(), g.itemType(v, create))
	default:
		return nil
	}
	of.Create, of.Deletable = create, g.method(kind, "delete") != nil
	if create != nil && of.Generic && !of.Kind.Generic && !standard.CanCreate(v.API, of) {
		of.Create = nil
	}
	return of
}

// policyCollection returns the collection of the resources that a setIamPolicy names, and that no client can make.
func (v *Version) policyCollection(setPolicy *discovery.Method) *resource.Collection {
	template := setPolicy.Segments()
	if len(template) == 1 { // the parameter is a whole name, of any kind
		template = []string{"resources", template[0]}
	}
	of := v.newCollection(nil, template, setPolicy.Response)
	of.OnlyPolicies = true
	return of
}

// isCreateFor reports whether the URL of a create says all that the URL of a get does, but perhaps for the id.
func isCreateFor(create, get *discovery.Method) bool {
	return strings.Count(create.Path, "{") >= strings.Count(get.Path, "{")-1
}

// itemType returns the type of the resources in a group that has no get: what it lists, or else what it is sent.
func (g *group) itemType(v *Version, create *discovery.Method) string {
	list := g.method(nil, "list")
	if list == nil || list.Response == "" || create.Request == create.Response {
		return create.Request
	}
	fields := v.API.Schema(list.Response).Fields
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if fields[name].Type == discovery.List && fields[name].Elem.Name != "" {
			return fields[name].Elem.Name
		}
	}
	return create.Request
}

// newCollection returns the collection of a kind, which may be nil, whose resources have a path and a type.
func (v *Version) newCollection(kind *resource.Kind, template []string, schema string) *resource.Collection {
	of := &resource.Collection{Service: v.Service, Template: template, Schema: v.API.Schema(schema)}
	of.Kind = cmp.Or(kind, v.kind(of.Segment()))
	switch {
	case of.Kind == nil && of.Segment() == resource.OperationsCollection && resource.IsOperation(of.Schema):
		of.Kind = standard.Operations
	case of.Kind == nil:
		of.Kind, of.Generic = &resource.Kind{Collection: of.Segment()}, true
	default:
		of.Generic = of.Kind.Generic
	}
	of.Name = v.Service.Name + "." + of.Kind.Collection
	return of
}

// kindOf returns the declaration that is named like a group, or nil. One that names the parent too, as pools.providers, comes first.
func (v *Version) kindOf(g *group) *resource.Kind {
	name, separator := g.methods[0].Group(), "."
	if g.isSingleton {
		name, separator = pathOf(g.methods[0]), "/"
	}
	parts := strings.Split(name, separator)
	withParent := strings.Join(parts[max(len(parts)-2, 0):], ".")
	return cmp.Or(v.kind(withParent), v.kind(parts[len(parts)-1]))
}

// kind returns the declaration of a collection, or nil.
func (v *Version) kind(collection string) *resource.Kind {
	for _, kind := range v.Service.Kinds {
		if kind.Collection == collection {
			return kind
		}
	}
	return nil
}
