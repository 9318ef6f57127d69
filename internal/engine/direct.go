package engine

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// A DirectWrite changes a resource other than through its API: it seeds one, or plays
// whoever else has access to the project. It needs no fingerprint and makes no operation.
type DirectWrite struct {
	Action journal.Action `json:"action,omitempty"` // create, which is the default, update or delete
	// Path is that of the URL which reads the resource: compute/v1/projects/p/global/networks/n.
	Path string `json:"path"`
	// Project owns a new resource whose path names none, such as a bucket.
	Project string `json:"project,omitempty"`
	// Body is the new resource, or for an update a merge patch, which may set output-only fields.
	Body document.Object `json:"body,omitempty"`
	// Exact stores a new resource as given: no rule runs, and only its name, id and link are added.
	Exact bool `json:"exact,omitempty"`
	// Content is the text of a new resource that holds one, such as an object or a secret's version.
	Content string `json:"content,omitempty"`
	// Bare says that a new resource's real settings are not known. No refusal then rests on those that it has.
	Bare bool `json:"bare,omitempty"`
	// Without lists fields to take out once the rules have run, as if the resource were older than they are.
	Without []string `json:"without,omitempty"`
	// Origin, such as a file and line, starts the message of a refusal.
	Origin string `json:"-"`
}

// WriteDirectly makes the writes in order, all of them or none, and journals each.
func (e *Engine) WriteDirectly(writes []DirectWrite) error {
	if err := e.endDueOperations(e.clock()); err != nil {
		return err
	}
	entries, err := e.writeDirectly(writes, func(*store.Tx) error { return nil })
	if err == nil {
		e.Journal.Add(entries...)
	}
	return err
}

// writeDirectly runs first and then the writes in one transaction, and returns what to journal.
func (e *Engine) writeDirectly(writes []DirectWrite, first func(*store.Tx) error) (entries []journal.Entry, err error) {
	err = e.store.Update(func(tx *store.Tx) (err error) {
		defer e.containPanic(&err)
		if err := first(tx); err != nil {
			return err
		}
		for _, write := range writes {
			now, url := e.clock(), "/"+strings.TrimPrefix(write.Path, "/")
			c := e.newCall(now, &journal.Entry{Time: now, HTTPMethod: journal.Direct, URL: url, Status: http.StatusOK})
			c.tx = tx
			if err := c.writeDirectly(write); err != nil {
				refusal := *apierror.From(err)
				if refusal.Refusal != "" {
					refusal.Message += " (the refusal " + refusal.Refusal + ")"
				}
				refusal.Message = strings.TrimPrefix(fmt.Sprintf("%s: %.300s: %s", write.Origin, write.Path, refusal.Message), ": ")
				return &refusal
			}
			c.entry.Project = c.Project.ID
			entries = append(entries, *c.entry)
		}
		return nil
	})
	return entries, err
}

func (c *call) writeDirectly(write DirectWrite) error {
	item, isItem := c.engine.itemAt(write.Path)
	if isItem {
		return c.seedItem(item, write)
	}
	if err := c.routeDirectWrite(write); err != nil {
		return err
	}
	body, err := c.decodeStrictly(write.Body)
	if err != nil {
		return err
	}
	if accept := c.version.Service.Accept; accept != nil {
		body = accept(&c.Call, body)
	}
	own := c.version.Service.Seeds[c.Target.Kind()]
	switch action := cmp.Or(write.Action, journal.Created); {
	case write.Exact && action != journal.Created:
		return apierror.Invalid("only a new resource can be exact.")
	case (write.Bare || write.Content != "") && action != journal.Created:
		return apierror.Invalid("only a new resource can be bare, or be given content.")
	case write.Content != "":
		err = c.seedContent(write.Content, body)
	case action == journal.Deleted:
		return c.Delete(c.Target)
	case action == journal.Updated:
		_, err = c.Update(c.Target, func(d *resource.Draft) error {
			d.Doc.Merge(body)
			return nil
		})
	case action == journal.Created && own != nil:
		c.Body = body
		_, err = own(&c.Call)
	case action == journal.Created:
		err = c.seed(body, write.Exact)
	default:
		return apierror.Invalid("the action must be create, update or delete, not %.50q.", action)
	}
	if err != nil {
		return err
	}
	if write.Bare {
		c.markBare()
	}
	return c.removeFields(write.Without)
}

// seedPath returns the [DirectWrite.Path] of the resource whose key has some text, or "" if it is no service's.
func (e *Engine) seedPath(key string) string {
	name, path, _ := strings.Cut(key, "/")
	service := e.services[name]
	if service == nil {
		return ""
	}
	return service.Prefix + "/" + service.Versions[0] + "/" + path
}

// routeDirectWrite makes c look like a read of the write's resource, in a project that is set up.
func (c *call) routeDirectWrite(write DirectWrite) error {
	service, version, rest := c.engine.serviceAt(write.Path)
	if service == nil {
		return apierror.Invalid("the path must start with an API and a version that gcpsim serves, such as compute/v1/.")
	}
	if err := c.enterVersion(service, version); err != nil {
		return err
	}
	c.Method, c.Params = c.API.Match(http.MethodGet, rest)
	if c.Method == nil && c.version.Service.Seeds[path.Base(path.Dir(rest))] != nil {
		c.Method, c.Params = c.API.Match(http.MethodPatch, rest)
	}
	if c.Method != nil {
		c.Collection = c.version.Collection(c.Method)
	}
	if c.Collection == nil || c.Collection.OnlyPolicies || c.Method.Path != strings.Join(c.Collection.Template, "/") {
		return apierror.Invalid("the path must be that of one resource, ending in its name.")
	}
	if name := cmp.Or(c.Param("projects"), write.Project); name != "" {
		project, found := c.FindProject(name)
		if !found {
			return apierror.Invalid("%.200q is not a project's id.", name)
		}
		if c.Param("projects") != "" {
			c.Params[0] = project.ID
		}
		if err := c.EnterProject(project); err != nil {
			return err
		}
	}
	return c.locate()
}

// decodeStrictly refuses an unknown field in any API: in a direct write it is a mistake.
func (c *call) decodeStrictly(body document.Object) (document.Object, error) {
	if body == nil {
		return document.Object{}, nil
	}
	decoder := discovery.Decoder{API: c.API}
	decoded, err := decoder.Decode(c.Collection.Schema, body)
	c.entry.Request = decoded.Clone()
	if len(decoder.Unknown) > 0 {
		return nil, apierror.Invalid("a %s has no field %.200s.", c.Collection.Schema.Name, decoder.Unknown[0])
	}
	return decoded, err
}
