package engine

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// Invoke implements [resource.Responder].
func (x *exchange) Invoke(in resource.Invocation) (document.Object, error) {
	c := x.engine.newCall(x.engine.clock(), x.entry)
	c.Query, c.Header, c.HTTP, c.Region = in.Query, x.Request.Header, x.Request, x.To.Region
	defer c.noteSubject()
	if err := c.enterVersion(x.service, x.To.Version); err != nil {
		return nil, err
	}
	handler, err := c.route(in)
	if err != nil {
		return nil, err
	}
	if c.Query, err = c.Method.NameEnums(c.Query); err != nil {
		return nil, err
	}
	selection, err := c.selection()
	if err != nil {
		return nil, err
	}
	if err := c.readBody(in); err != nil {
		return nil, err
	}
	run := x.engine.run
	if x.engine.Faults.Armed() {
		run = x.runWithFaults
	}
	answer, err := run(c, handler)
	if err != nil || answer == nil && c.Method.Response == "" {
		return nil, err
	}
	if answer == nil {
		answer = document.Object{}
	}
	if present := c.version.Service.Present; present != nil {
		answer = present(&c.Call, answer)
	}
	if c.API.Proto3 && c.Method.Response != "" && wantsEnumNumbers(c.Query) {
		answer = c.API.Schema(c.Method.Response).NumberEnums(answer)
	}
	return selection.Apply(answer), nil
}

// noteSubject journals the project and the resource that a finished call was about, as far as it found them.
func (c *call) noteSubject() {
	c.entry.Project = cmp.Or(c.Project.ID, c.entry.Project)
	target := c.Target
	if target.Service == "" && c.Collection != nil { // it was refused before it looked for its target
		target = c.Collection.Key(c.Params)
	}
	if target.Name != "" {
		c.entry.Target = target.Unshelved().String()
	}
}

// route finds the method, and the project if the URL names one.
func (c *call) route(in resource.Invocation) (resource.Handler, error) {
	c.Method, c.Params = c.API.Match(in.HTTP, in.Path)
	if c.Method == nil {
		return nil, c.noSuchMethod(in)
	}
	c.entry.Method = c.Method.ID
	c.Collection = c.version.Collection(c.Method)
	if err := c.enterProjectInURL(); err != nil {
		return nil, err
	}
	if in.Handler != nil {
		return in.Handler, nil
	}
	handler := c.version.Handler(c.Method)
	if handler == nil {
		return nil, apierror.NotImplemented("%s.", c.Method.ID)
	}
	return handler, nil
}

// noSuchMethod returns the error for a call that the description lacks. Google may serve it all the same, unless its kind says not.
func (c *call) noSuchMethod(in resource.Invocation) error {
	withIDs, _ := c.API.Match(in.HTTP, strings.ReplaceAll(in.Path, "//", "/-/"))
	if withIDs != nil {
		return apierror.BadRequest("The name %.500q has an empty id.", in.Path)
	}
	get, _ := c.API.Match(http.MethodGet, in.Path)
	if get != nil && c.version.Collection(get) != nil && slices.Contains(c.version.Collection(get).Kind.Absent, strings.ToLower(in.HTTP)) {
		return apierror.NotFound("The requested URL /%s/%.500s was not found on this server.", c.API.Version, in.Path)
	}
	return apierror.NotImplemented("%s %s: the description of %s %s, dated %s, has no such method.",
		in.HTTP, in.Path, c.API.Name, c.API.Version, c.API.Revision)
}

// selection reads the "fields" parameter. It does so before any write, which a bad one must not follow.
func (c *call) selection() (document.Selection, error) {
	fields := c.Query.Get("fields")
	if fields == "" || c.Method.Response == "" {
		return nil, nil
	}
	selection, err := document.ParseSelection(fields)
	if err == nil {
		err = checkSelection(selection, c.API.Schema(c.Method.Response))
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
func (c *call) readBody(in resource.Invocation) (err error) {
	sent := in.Body
	switch {
	case c.Method.Request == "":
		return nil
	case sent != nil:
	case in.JSON == nil:
		sent = document.Object{}
	case in.JSON == c.HTTP.Body && c.HTTP.ContentLength > resource.MaxBodyBytes:
		return resource.ErrBodyTooLarge
	default:
		sent, err = resource.ReadJSON(in.JSON)
		if err != nil {
			return err
		}
	}
	c.entry.Request = sent
	return c.decode(sent)
}

func (c *call) decode(sent document.Object) (err error) {
	decoder := discovery.Decoder{
		API:          c.API,
		KeepSpelling: !c.settings().Enabled(respelled.Behaviour()),
		KeepUnknown:  c.API.Proto3 && c.Collection.KeepsUnknown(),
	}
	c.Body, err = decoder.Decode(c.API.Schema(c.Method.Request), c.withoutPathFields(sent))
	c.respelled = decoder.Respelled
	c.entry.UnknownFields, c.entry.UnknownFieldsSet = decoder.Unknown, decoder.UnknownSet
	if decoder.Unknown != nil {
		c.entry.SchemaDate = c.API.Revision
	}
	if accept := c.version.Service.Accept; accept != nil && err == nil {
		c.Body = accept(&c.Call, c.Body)
	}
	return err
}

// withoutPathFields returns a body less the fields that repeat a part of the URL's path. Google's
// message has them and takes them, although the description leaves them out of the body.
func (c *call) withoutPathFields(sent document.Object) document.Object {
	if !c.API.Proto3 {
		return sent
	}
	schema, kept := c.API.Schema(c.Method.Request), maps.Clone(sent)
	maps.DeleteFunc(kept, func(name string, value any) bool {
		text, _ := value.(string)
		isKnown := schema.Fields[name] != nil || schema.Fields[discovery.CamelCase(name)] != nil
		return !isKnown && text != "" && slices.Contains(c.Params, text[strings.LastIndexByte(text, '/')+1:])
	})
	return kept
}
