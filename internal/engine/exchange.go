package engine

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"runtime/debug"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/binding"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/fault"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// An exchange is the engine's side of a [resource.Exchange]. It is that exchange's Responder.
type exchange struct {
	resource.Exchange

	engine        *Engine
	service       *binding.Service // nil if none serves the address
	w             http.ResponseWriter
	entry         *journal.Entry
	replied       bool
	faultsChecked bool
	query         url.Values
}

// Serve answers a request and journals it.
func (e *Engine) Serve(w http.ResponseWriter, r *http.Request, to resource.Address) {
	x := &exchange{
		engine: e, service: e.serviceFor(to.API, to.Version), w: w,
		entry: &journal.Entry{Time: e.clock(), HTTPMethod: r.Method, URL: r.URL.RequestURI()},
	}
	x.Exchange = resource.Exchange{Responder: x, Request: r, To: to, Header: w.Header()}
	switch err := x.serve(); {
	case err != nil && x.replied:
		panic(http.ErrAbortHandler) // the only way left to say that the answer is not whole
	case err != nil:
		x.refuse(*apierror.From(err))
	}
}

func (x *exchange) serve() (err error) {
	defer x.engine.containPanic(&err)
	if err := x.unwrap(); err != nil {
		return err
	}
	if x.service == nil {
		return apierror.NotImplemented("the API %s %s.", x.To.API, x.To.Version)
	}
	if pick := x.service.Declaration().Gateway; pick != nil {
		if gateway := pick(x.Request, x.To); gateway != nil {
			return gateway(&x.Exchange)
		}
	}
	if x.To.Protocol != "" {
		return apierror.NotImplemented("%s requests to the API %s.", x.To.Protocol, x.To.API)
	}
	query, err := x.Query()
	if err != nil {
		return err
	}
	answer, err := x.Invoke(resource.Invocation{HTTP: x.Request.Method, Path: x.To.Path, Query: query, JSON: x.Request.Body})
	if err != nil {
		return err
	}
	return x.ReplyJSON(answer)
}

// containPanic, when deferred, turns a panic into an error, which clients get as a 500.
func (e *Engine) containPanic(err *error) {
	failure := recover()
	switch failure {
	case nil:
		return
	case http.ErrAbortHandler:
		panic(failure) // a connection that is dropped on purpose
	}
	var hint string
	if len(e.rules) > 0 { // their values fit the schema but have not passed Validate, on which hooks rely
		hint = "\nThe cause may be a value that a rule from a mutations file stored. With \"phase: [read]\" a rule changes only answers."
	}
	*err = fmt.Errorf("%v%s\n%s", failure, hint, debug.Stack())
}

// refuse answers with an error, in the shape of the API.
func (x *exchange) refuse(err apierror.Error) {
	conventions := &resource.Conventions{Errors: apierror.StatusAndReasons}
	if x.service != nil {
		conventions = &x.service.Declaration().Conventions
	}
	if err.IsNotImplemented() {
		x.entry.NotImplemented, x.entry.Host = true, x.Request.Host
		err.Code = cmp.Or(conventions.NotImplementedCode, err.Code)
	}
	x.entry.Error, x.entry.Refusal, x.entry.Resources = err.Message, err.Refusal, nil
	x.entry.Missing, x.entry.MalformedBody = x.engine.seedPath(err.Missing), err.MalformedBody
	w := x.Reply(err.Code)
	if x.WriteError != nil {
		x.WriteError(w, &err)
	} else {
		err.Write(w, conventions.Errors)
	}
}

// Enforces implements [resource.Responder].
func (x *exchange) Enforces(refusal *resource.Refusal) bool {
	return x.engine.Behaviours.Settings(x.entry.Project).Enabled(refusal.Behaviour())
}

// Stage implements [resource.Responder].
func (x *exchange) Stage(r io.Reader) (*blob.Blob, error) { return x.engine.Blobs.Stage(r) }

// ServeInner implements [resource.Responder].
func (x *exchange) ServeInner(w http.ResponseWriter, r *http.Request, to resource.Address) {
	x.engine.Serve(w, r, to)
}

// Reply implements [resource.Responder].
func (x *exchange) Reply(status int) http.ResponseWriter {
	if x.entry.Fault == string(fault.DropAnswer) {
		x.drop()
	}
	x.entry.Status, x.replied = status, true
	x.engine.Journal.Add(*x.entry)
	return x.w
}

// ReplyJSON implements [resource.Responder].
func (x *exchange) ReplyJSON(answer document.Object) error {
	if answer == nil {
		x.Reply(http.StatusNoContent).WriteHeader(http.StatusNoContent)
		return nil
	}
	x.Header.Set("Content-Type", "application/json; charset=UTF-8")
	x.Header.Set("X-Content-Type-Options", "nosniff")
	encoder := json.NewEncoder(x.Reply(http.StatusOK))
	if query, _ := x.Query(); wantsIndent(query) {
		encoder.SetIndent("", "  ")
	}
	_ = encoder.Encode(answer) // fails only if the client has gone
	return nil
}
