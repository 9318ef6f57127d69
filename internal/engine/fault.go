package engine

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/fault"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

// AddFaults arms faults, all of them or none. One that could never strike is refused.
func (e *Engine) AddFaults(faults []fault.Fault) error {
	if len(faults) <= fault.MaxFaults { // or the set refuses them at once
		var problems []error
		for _, f := range faults {
			if err := e.checkFault(f); err != nil {
				problems = append(problems, fmt.Errorf("%s: %w", f.Origin, err))
			}
		}
		if problems != nil {
			return errors.Join(problems...)
		}
	}
	return e.Faults.Add(faults)
}

func (e *Engine) checkFault(f fault.Fault) error {
	if f.Project != "" && !resource.IsProjectID(f.Project) {
		return fmt.Errorf("%.200q is not a project's id", f.Project)
	}
	matches, matched := f.Methods(), false
	literal, _, _ := strings.Cut(f.Method, "*")
	for _, service := range e.services {
		couldMatch := func(api string) bool {
			return strings.HasPrefix(api+".", literal) || strings.HasPrefix(literal, api+".")
		}
		if !couldMatch(service.API) && !couldMatch(service.Prefix) {
			continue // no method of the service can match, so it need not be loaded
		}
		for _, version := range service.Versions {
			v, err := e.version(service, version)
			if err != nil {
				return err
			}
			for _, method := range v.API.Methods {
				if !matches(method.ID) {
					continue
				}
				if canHaveEffect(method, f.Effect) {
					return nil
				}
				matched = true
			}
		}
	}
	switch {
	case !matched:
		return fmt.Errorf(`no method matches %.200q: "gcpsim coverage" lists them`, f.Method)
	case f.Effect == fault.LateError:
		return fmt.Errorf("%.200q starts no operation that could fail late: use the effect error", f.Method)
	}
	return fmt.Errorf("%.200q creates nothing: the effect %s goes on the method that creates the resource", f.Method, f.Effect)
}

func canHaveEffect(method *discovery.Method, effect fault.Effect) bool {
	switch effect {
	case fault.LateError:
		return method.HTTP != http.MethodGet && strings.HasSuffix(method.Response, "Operation")
	case fault.NotFound:
		return method.HTTP == http.MethodPost
	}
	return true
}

// runWithFaults is [Engine.run] for an engine that has faults.
func (x *exchange) runWithFaults(c *call, handler resource.Handler) (document.Object, error) {
	if !x.faultsChecked { // a gateway may make several calls of one request
		x.faultsChecked = true
		if err := x.strikeRequest(c); err != nil {
			return nil, err
		}
	}
	faults := x.engine.Faults
	return x.engine.run(c, func(*resource.Call) (document.Object, error) {
		// A create's target is its collection, so it is told that the name is taken.
		for key := c.Target; key.Collection != ""; key = key.Parent() {
			if faults.Hides(key.String(), c.Now()) {
				c.entry.Fault = string(fault.NotFound)
				return nil, notFound(c.version.Service, key)
			}
		}
		answer, err := handler(&c.Call)
		if err != nil {
			return nil, err
		}
		made := fault.Call{Method: c.Method.ID, Resource: c.Target.String(), Project: c.Project.ID}
		if c.StartsOperation() {
			if f := x.strike(made, fault.LateError); f != nil {
				return nil, resource.Late(f.Refusal())
			}
		}
		for _, r := range c.entry.Resources {
			if r.Action != journal.Created || r.Indirect {
				continue
			}
			made.Resource = r.Name
			if f := x.strike(made, fault.NotFound); f != nil {
				faults.Hide(r.Name, c.Now(), f)
			}
		}
		return answer, nil
	})
}

// strikeRequest applies the faults that come before a call is made. No lock is held.
func (x *exchange) strikeRequest(c *call) error {
	call := c.faultSubject()
	x.entry.Project = call.Project
	if f := x.strike(call, fault.Latency); f != nil {
		select {
		case <-time.After(f.Lasts()):
		case <-x.Request.Context().Done(): // a client that gives up does not undo its call
		}
	}
	switch f := x.strike(call, fault.Error, fault.DropRequest, fault.DropAnswer); {
	case f == nil:
		return nil
	case f.Effect == fault.Error:
		return f.Refusal()
	case f.Effect == fault.DropRequest:
		x.drop()
	}
	return nil
}

func (x *exchange) strike(call fault.Call, effects ...fault.Effect) *fault.Fault {
	f := x.engine.Faults.Strike(call, effects...)
	if f != nil && x.entry.Fault != string(fault.DropAnswer) { // that one is still to come
		x.entry.Fault = string(f.Effect)
	}
	return f
}

// drop closes the connection in place of an answer. It does not return.
func (x *exchange) drop() {
	x.entry.Error = "gcpsim was told to drop the connection."
	x.engine.Journal.Add(*x.entry)
	panic(http.ErrAbortHandler)
}

// faultSubject returns what a call that has not yet run is about: for a create, the name that it asks for.
func (c *call) faultSubject() fault.Call {
	preview := c.engine.newCall(c.now, c.entry)
	*preview.Request = *c.Request
	preview.Reader, preview.version, preview.tx = preview, c.version, c.engine.store.Snapshot()
	_ = preview.locate() // the call itself will be refused; until then its URL is enough
	target := preview.Target
	verb := c.Method.Verb()
	if c.Collection != nil && target.Name == "" && (verb == "insert" || verb == "create") {
		name, _ := standard.AskedName(preview.Request)
		target.Name = cmp.Or(c.Query.Get("name"), name)
	}
	return fault.Call{Method: c.Method.ID, Resource: target.String(), Project: preview.Project.ID}
}
