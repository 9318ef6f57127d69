package services_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/services"
)

// Every generic collection and singleton that is served goes through as many of create, read, update, list and
// delete as it has. The requests are made from the API's description. Where no such request can succeed, because
// of a declared refusal or an id's template, put a create that does among the examples in the API's manifest.
//
// Modelled collections need particular bodies. Their own tests and internal/dev/robustness cover them.
func TestLifeOfEveryGenericCollection(t *testing.T) {
	for _, service := range services.All() {
		versions, err := service.AllVersions()
		if err != nil {
			t.Fatal(err)
		}
		for _, version := range versions {
			t.Run(service.Name+"."+version.API.Version, func(t *testing.T) {
				all := servedCollections(version)
				addExamples(t, all, versions)
				for _, of := range all {
					if of.Generic {
						t.Run(strings.Join(of.literals(), "."), func(t *testing.T) { newDriver(t, all).live(of) })
					}
				}
			})
		}
	}
}

// live takes a new resource of a collection through its life.
func (d *driver) live(of *collection) {
	r := d.make(of)
	if of.OnlyPolicies {
		d.checkPolicy(r)
		return
	}
	if of.isAlwaysEmpty() {
		d.checkAbsent(r)
		return
	}
	d.checkName(r)
	for _, verb := range []string{"patch", "update"} {
		if of.methods[verb] != nil {
			d.checkUpdate(r, of.methods[verb])
		}
	}
	if of.methods["list"] != nil && d.listed(r) == nil {
		d.t.Errorf("the list lacks %s", r.path())
	}
	if of.methods["setIamPolicy"] != nil {
		d.checkPolicy(r)
	}
	if of.methods["delete"] != nil {
		d.checkDelete(r)
	}
}

// checkName requires that a client can tell from the resource where it is.
func (d *driver) checkName(r *made) {
	doc := d.read(r)
	name, id := doc.Text("name"), r.id()
	if strings.Contains(name, "/") && name != id && name != r.name() { // it may have the project's number
		if _, named := d.Send(http.MethodGet, r.of.prefix+name, ""); !document.Equal(named, doc) {
			d.t.Errorf("the resource at %s is named %s, where a read gives %v", r.name(), name, named)
		}
	}
	if r.askedID != "" && id != r.askedID {
		d.t.Errorf("asked for the id %s, and got %s", r.askedID, id)
	}
	isAddressed := r.of.IsSingleton() || r.of.Kind.Catalog != nil && r.of.Create == nil
	if !isAddressed && r.askedID == "" && r.example == nil && !mentions(doc, id) {
		d.t.Errorf("nothing tells the client of the id %s: %v", id, doc)
	}
}

func (d *driver) checkUpdate(r *made, method *discovery.Method) {
	doc, before := r.sent.Clone(), d.read(r)
	for _, field := range []string{"etag", "fingerprint"} {
		if before.Has(field) {
			doc[field] = before[field]
		}
	}
	field := r.of.fieldToChange(method, before)
	if field != "" {
		doc[field] = sample(r.of.Schema.Fields[field], "changed", 0)
	}
	query, body := r.of.updateRequest(method, doc, field)
	written := d.write(r, method, query, body)

	isMutated := slices.ContainsFunc(written.Changes, func(c journal.Change) bool { return strings.HasPrefix(c.Path, field) })
	after := d.read(r)
	if field != "" && !isMutated && !document.Equal(after[field], doc[field]) {
		d.t.Errorf("%s set %s to %v, and a read gives %v", method.ID, field, doc[field], after[field])
	}
	if before.Has("name") && after.Text("name") != before.Text("name") {
		d.t.Errorf("%s renamed %s to %q", method.ID, before.Text("name"), after.Text("name"))
	}
}

func (d *driver) checkPolicy(r *made) {
	const bindings = `[{"role": "roles/viewer", "members": ["user:ada@example.com"]}]`
	set, get := r.of.methods["setIamPolicy"], r.of.methods["getIamPolicy"]
	policy := d.Do(set.HTTP, r.url(set, nil), `{"policy": {"bindings": `+bindings+`}}`)
	if get != nil {
		policy = d.Do(get.HTTP, r.url(get, nil), "")
	}
	apitest.Expect(d.t, policy, `{"bindings": `+bindings+`}`)
}

// checkDelete also requires that a delete which takes an etag refuses a stale one.
func (d *driver) checkDelete(r *made) {
	method, query := r.of.methods["delete"], url.Values{}
	if slices.Contains(method.Query, "etag") && r.of.Schema.Has("etag") {
		etag := d.read(r).Text("etag")
		status, answer := d.Send(method.HTTP, r.url(method, url.Values{"etag": {"c3RhbGU="}}), "")
		if status != http.StatusConflict {
			d.t.Fatalf("%s with a stale etag in place of %q gives %d %v", method.ID, etag, status, answer)
		}
		query.Set("etag", etag)
	}
	if written := d.write(r, method, query, nil); written.Action != journal.Deleted {
		d.t.Errorf("the journal calls the delete %q", written.Action)
	}
	if !r.isProvided() {
		d.checkAbsent(r)
	}
}

func (d *driver) checkAbsent(r *made) {
	if get := r.of.methods["get"]; get != nil {
		if status, _ := d.Send(get.HTTP, r.url(get, nil), ""); status != http.StatusNotFound {
			d.t.Errorf("a read of %s, which should not exist, gives %d", r.path(), status)
		}
	}
	if r.of.methods["list"] != nil && d.listed(r) != nil {
		d.t.Errorf("the list has %s, which should not exist", r.path())
	}
}

// read returns a resource, from its collection's list if that has no get, or else as its last write stored it.
func (d *driver) read(r *made) document.Object {
	if get := r.of.methods["get"]; get != nil {
		return d.Do(get.HTTP, r.url(get, nil), "")
	}
	if r.of.methods["list"] != nil {
		return d.listed(r)
	}
	return r.stored
}

// listed returns a resource's item in its collection's list, or nil.
func (d *driver) listed(r *made) document.Object {
	list := r.of.methods["list"]
	answer := d.Do(list.HTTP, r.url(list, nil), "")
	for _, field := range answer.Keys() {
		for _, item := range answer.List(field) {
			doc, _ := item.(document.Object)
			if mentions(doc, r.id()) {
				return doc
			}
		}
	}
	return nil
}

// mentions reports whether a value holds an id, alone or at the end of a name.
func mentions(value any, id string) bool {
	if doc, ok := value.(document.Object); ok {
		return slices.ContainsFunc(doc.Keys(), func(key string) bool { return mentions(doc[key], id) })
	}
	text := fmt.Sprint(value)
	return text == id || strings.HasSuffix(text, "/"+id)
}

// write calls a method that must change r, waits for its operation, and returns the journal's record of the change.
func (d *driver) write(r *made, method *discovery.Method, query url.Values, body document.Object) journal.Resource {
	answer := d.Do(method.HTTP, r.url(method, query), jsonText(body))
	entry := d.LastEntry()
	if resource.IsOperation(r.of.api.Schema(method.Response)) {
		d.await(r, answer)
	}
	i := slices.IndexFunc(entry.Resources, func(written journal.Resource) bool { return !written.Indirect && written.Action != journal.Read })
	if i < 0 || entry.Error != "" {
		d.t.Fatalf("%s wrote nothing: %s", method.ID, entry.Error)
	}
	written := entry.Resources[i]
	if written.Generic != r.of.Generic || written.Kind != r.of.Name || written.Unnamed != nil {
		d.t.Errorf("%s: the journal has the kind %s, generic %t, and the unnamed changes %q",
			method.ID, written.Kind, written.Generic, written.Unnamed)
	}
	r.stored = written.Stored
	return written
}

// await polls an operation once, which must show it done.
func (d *driver) await(r *made, operation document.Object) {
	isDone := func() bool { return operation.Bool("done") || strings.EqualFold(operation.Text("status"), "done") }
	if !isDone() {
		operation = d.Get(r.of.prefix + operationPath(r, operation))
	}
	if !isDone() || operation.Has("error") {
		d.t.Fatalf("the operation is %v", operation)
	}
}

// operationPath returns where a client polls an operation: at its link, by its full name, or in the innermost scope that has operations.
func operationPath(r *made, operation document.Object) string {
	name := cmp.Or(operation.Text("name"), operation.Text("id"))
	if _, path, ok := strings.Cut(operation.Text("selfLink"), r.of.prefix); ok {
		return path
	}
	if strings.Contains(name, "/") {
		return name
	}
	for scope := r.path(); scope != ""; scope = scope[:max(0, strings.LastIndexByte(scope, '/'))] {
		poll, _ := r.of.api.Match(http.MethodGet, scope+"/operations/"+name)
		if poll != nil && resource.IsOperation(r.of.api.Schema(poll.Response)) {
			return scope + "/operations/" + name
		}
	}
	return "operations/" + name
}
