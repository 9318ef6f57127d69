package binding

import (
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

// A group is the methods of one collection or singleton, or some that belong to neither.
type group struct {
	methods     []*discovery.Method
	isSingleton bool

	bound      sync.Once
	collection *resource.Collection // nil if the group is not one
	handlers   map[*discovery.Method]resource.Handler
}

// formGroups puts together the methods whose ids differ only in their verb. Those of a singleton go by their
// path instead, since they are often named after it and listed with its parent, as getSettings is.
func (v *Version) formGroups() {
	singletons := v.singletonPaths()
	byName := map[string]*group{}
	for _, method := range v.API.Methods {
		name, path := method.Group(), pathOf(method)
		if singletons[path] {
			name = path
			v.singletons[path[strings.LastIndexByte(path, '/')+1:]] = true
		}
		if byName[name] == nil {
			byName[name] = &group{isSingleton: singletons[path]}
		}
		v.groups[method] = byName[name]
		byName[name].methods = append(byName[name].methods, method)
	}
}

// singletonPaths returns the paths that end in no name, and at which one type is both read and written.
// A custom method counts as a write only where a kind is declared.
func (v *Version) singletonPaths() map[string]bool {
	if !v.API.Proto3 || v.Service.DeclaredOnly {
		return nil
	}
	read, singletons := map[string]bool{}, map[string]bool{}
	for _, m := range v.API.Methods {
		_, isOwn := v.ownHandler(m)
		if m.HTTP == http.MethodGet && strings.HasPrefix(m.Verb(), "get") && !isCustom(m) && !endsInName(m) && !isOwn {
			read[pathOf(m)] = true
		}
	}
	for _, m := range v.API.Methods {
		path := pathOf(m)
		hasKind := v.kind(path[strings.LastIndexByte(path, '/')+1:]) != nil
		if m.HTTP != http.MethodGet && m.Request != "" && read[path] && (hasKind || !isCustom(m) && !v.isDeclared(m)) {
			singletons[path] = true
		}
	}
	return singletons
}

// isDeclared reports whether the kind that a method is listed with has a handler for it.
func (v *Version) isDeclared(method *discovery.Method) bool {
	kind := v.kindOf(&group{methods: []*discovery.Method{method}})
	return kind != nil && kind.Methods[method.Verb()] != nil
}

// pathOf returns a method's path without its custom verb.
func pathOf(method *discovery.Method) string {
	path, _, _ := strings.Cut(method.Path, ":")
	return path
}

func isCustom(method *discovery.Method) bool { return strings.Contains(method.Path, ":") }

func (g *group) bind(v *Version) {
	g.collection = g.findCollection(v)
	g.handlers = map[*discovery.Method]resource.Handler{}
	for _, method := range g.methods {
		if handler, own := v.ownHandler(method); own {
			g.handlers[method] = handler
		} else if g.serves(v, method) {
			g.handlers[method] = v.kindHandler(g.collection, method, g.verbOf(g.collection.Kind, method))
		}
	}
}

// serves reports whether a method may have a handler. What cannot be written would always be missing, which is not an honest answer.
func (g *group) serves(v *Version, method *discovery.Method) bool {
	of := g.collection
	switch {
	case of == nil:
		return false
	case !of.Generic || of.Kind.Generic:
		return true
	case of.OnlyPolicies:
		return strings.Contains(method.Verb(), "Iam")
	}
	return !v.Service.DeclaredOnly && g.isWritable(v, of) && fitsPath(of, method, g.verbOf(of.Kind, method))
}

// isWritable reports whether a client can make a resource. In the newer APIs, an update makes one that has no create.
func (g *group) isWritable(v *Version, of *resource.Collection) bool {
	if g.method(of.Kind, "create") != nil {
		return of.Create != nil
	}
	update := g.method(of.Kind, "patch", "update")
	isIdentifiable := of.IsSingleton() || of.Schema.Has("name")
	return v.API.Proto3 && update != nil && isIdentifiable && standard.Handler(v.API, of, update, "patch") != nil
}

// fitsPath reports whether a method's path names one resource or, for a list, the place that holds them.
func fitsPath(of *resource.Collection, method *discovery.Method, verb string) bool {
	has, needs := strings.Count(method.Path, "{"), strings.Count(strings.Join(of.Template, "/"), "{")
	switch verb {
	case "list":
		return has < needs
	case "patch", "update", "delete":
		return has == needs
	}
	return true
}

// method returns the group's method for the first of some standard verbs that it has, or nil.
func (g *group) method(kind *resource.Kind, verbs ...string) *discovery.Method {
	for _, verb := range verbs {
		i := slices.IndexFunc(g.methods, func(m *discovery.Method) bool { return g.verbOf(kind, m) == verb })
		if i >= 0 {
			return g.methods[i]
		}
	}
	return nil
}

var singletonVerbs = map[string]string{
	http.MethodGet: "get", http.MethodPatch: "patch", http.MethodPut: "update", http.MethodPost: "patch", http.MethodDelete: "delete",
}

// verbOf returns the standard verb that a method stands for in a kind, which may be nil. For any other method, it returns its own.
func (g *group) verbOf(kind *resource.Kind, method *discovery.Method) string {
	switch verb := method.Verb(); {
	case kind != nil && kind.Standard[verb] != "":
		return kind.Standard[verb]
	case g.isSingleton && !isCustom(method):
		return singletonVerbs[method.HTTP]
	case verb == "insert":
		return "create"
	default:
		return verb
	}
}

// ownHandler returns the method's entry in [resource.Service.Methods], if it has one.
func (v *Version) ownHandler(method *discovery.Method) (handler resource.Handler, ok bool) {
	handler, ok = v.Service.Methods[method.ShortID()]
	return handler, ok
}

// kindHandler returns what serves one of a collection's methods, or nil.
func (v *Version) kindHandler(of *resource.Collection, method *discovery.Method, verb string) resource.Handler {
	if handler, ok := of.Kind.Methods[method.Verb()]; ok {
		return handler
	}
	if of.Kind.Only != nil && !slices.Contains(of.Kind.Only, method.Verb()) {
		return nil
	}
	return standard.Handler(v.API, of, method, verb)
}

func endsInName(method *discovery.Method) bool {
	if method == nil {
		return false
	}
	segments := method.Segments()
	return len(segments) > 1 && discovery.IsParameter(segments[len(segments)-1])
}
