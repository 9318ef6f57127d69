package resource

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"runtime/debug"

	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/discovery"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/journal"
)

// MaxBodyBytes is the size of the largest JSON body that is accepted.
const MaxBodyBytes = 10 << 20

// An Address is where in Google's APIs a request is going.
type Address struct {
	API, Version string
	Path         string // escaped, and below the version: projects/p/global/networks
}

// Serve answers a request and journals it.
func (e *Engine) Serve(w http.ResponseWriter, r *http.Request, to Address) {
	c := &Call{
		Now: e.clock(), Version: to.Version, engine: e,
		entry: &journal.Entry{HTTPMethod: r.Method, URL: r.URL.RequestURI(), Status: http.StatusOK},
	}
	c.entry.Time = c.Now
	conventions := Conventions{Errors: apierror.StatusAndReasons}
	service := e.serviceFor(to.API, to.Version)
	if service != nil {
		conventions = service.Conventions
	}

	body, err := c.serve(r, service, to)
	c.entry.Project = c.Project.ID
	if err != nil {
		refusal := *apierror.From(err)
		if refusal.IsNotImplemented() {
			c.entry.NotImplemented = true
			refusal.Code = cmp.Or(conventions.NotImplementedCode, refusal.Code)
		}
		c.entry.Status, c.entry.Error, c.entry.Resources = refusal.Code, refusal.Message, nil
		e.Journal.Add(*c.entry)
		refusal.Write(w, conventions.Errors)
		return
	}
	if body == nil {
		c.entry.Status = http.StatusNoContent
	} else {
		w.Header().Set("Content-Type", "application/json; charset=UTF-8")
		w.Header().Set("X-Content-Type-Options", "nosniff")
	}
	// First, so that a client which has its answer finds it in the journal.
	e.Journal.Add(*c.entry)
	w.WriteHeader(c.entry.Status)
	_, _ = w.Write(body) // fails only if the client has gone
}

// serve returns the body of the answer, or nil if it has none.
func (c *Call) serve(r *http.Request, service *Service, to Address) (body []byte, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v\n%s", failure, debug.Stack())
		}
	}()
	if service == nil {
		return nil, apierror.NotImplemented("the API %s %s.", to.API, to.Version)
	}
	handler, err := c.route(r, service, to)
	if err != nil {
		return nil, err
	}
	selection, err := c.selection()
	if err != nil {
		return nil, err
	}
	if err := c.readBody(r); err != nil {
		return nil, err
	}
	answer, err := c.engine.run(c, handler)
	if err != nil || answer == nil && c.Method.Response == "" {
		return nil, err
	}
	if answer == nil {
		answer = document.Object{}
	}
	if service.Present != nil {
		answer = service.Present(c, answer)
	}
	if c.Query.Get("prettyPrint") == "false" {
		return json.Marshal(selection.Apply(answer))
	}
	body, err = json.MarshalIndent(selection.Apply(answer), "", "  ")
	return append(body, '\n'), err
}

// route finds the method, and the project if the URL names one.
func (c *Call) route(r *http.Request, service *Service, to Address) (handler Handler, err error) {
	if c.surface, err = c.engine.surface(service, to.Version); err != nil {
		return nil, err
	}
	api := c.surface.api
	if c.Method, c.params = api.Match(r.Method, to.Path); c.Method == nil {
		return nil, apierror.NotImplemented("%s %s: the description of %s %s, dated %s, has no such method.",
			r.Method, to.Path, api.Name, api.Version, api.Revision)
	}
	c.entry.Method = c.Method.ID
	if c.Query, err = url.ParseQuery(r.URL.RawQuery); err != nil {
		return nil, apierror.Invalid("The query string cannot be read: %v.", err)
	}
	c.collection = c.surface.collections[c.Method.Group()]
	if err := c.enterProject(); err != nil {
		return nil, err
	}
	if handler = c.surface.handlers[c.Method]; handler == nil {
		return nil, apierror.NotImplemented("%s.", c.Method.ID)
	}
	return handler, nil
}

// selection reads the "fields" parameter. It does so before any write, which a bad one must not follow.
func (c *Call) selection() (document.Selection, error) {
	fields := c.Query.Get("fields")
	if fields == "" || c.Method.Response == "" {
		return nil, nil
	}
	selection, err := document.ParseSelection(fields)
	if err == nil {
		err = checkSelection(selection, c.Schema(c.Method.Response))
	}
	if err != nil {
		return nil, apierror.Invalid("Invalid field selection %.200s: %v", fields, err).Because("invalidParameter")
	}
	return selection, nil
}

func checkSelection(selection document.Selection, schema *discovery.Schema) error {
	for schema.Type == discovery.List {
		schema = schema.Elem
	}
	for name, inner := range selection {
		field := schema.At(document.Child("", name))
		switch {
		case name == "*" || schema.Type == "any":
		case field == nil:
			return fmt.Errorf("there is no field %.200q", name)
		default:
			if err := checkSelection(inner, field); err != nil {
				return err
			}
		}
	}
	return nil
}

// readBody reads and decodes the body, before any lock is taken.
func (c *Call) readBody(r *http.Request) error {
	if c.Method.Request == "" {
		return nil
	}
	tooLarge := apierror.BadRequest("Request payload size exceeds the limit: %d bytes.", MaxBodyBytes)
	if r.ContentLength > MaxBodyBytes {
		return tooLarge
	}
	data, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, MaxBodyBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge
	} else if err != nil {
		return apierror.BadRequest("The request's body cannot be read: %v.", err)
	}
	sent := document.Object{}
	// Go's clients send "null" for a nil request.
	if data = bytes.TrimSpace(data); len(data) > 0 && string(data) != "null" {
		if sent, err = document.Parse(data); err != nil {
			return apierror.Invalid("Invalid JSON payload received. %v.", err).Because("parseError")
		}
	}
	c.entry.Request = sent
	return c.decode(sent)
}

func (c *Call) decode(sent document.Object) (err error) {
	decoder := discovery.Decoder{API: c.surface.api, KeepSpelling: !c.Settings().Enabled(&respelled)}
	c.Body, err = decoder.Decode(c.Schema(c.Method.Request), sent)
	c.respelled = decoder.Respelled
	if c.entry.UnknownFields = decoder.Unknown; decoder.Unknown != nil {
		c.entry.SchemaDate = c.surface.api.Revision
	}
	return err
}
