package standard

import (
	"net/url"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Admit is the [resource.Conventions.Admit] of the API design guide. It checks the etag, and gives
// a resource its name and, if it is new, the ids, times and state that its schema has fields for.
func Admit(d *resource.Draft) error {
	etag := d.Sent.Text("etag")
	if d.Old.Has("etag") && etag != "" && etag != d.Old.Text("etag") {
		return staleETag(d.Key)
	}
	identify(d)
	if d.Old != nil {
		keepTimeOfCreation(d)
		return nil
	}
	setTime(d, "createTime", "creationTime")
	if !d.Collection.Generic {
		return nil
	}
	schema := d.Collection.Schema
	for _, name := range []string{"uid", "uniqueId", "uuid"} {
		if isOutput(schema, name, discovery.String) {
			d.Doc[name] = d.Random().UUID()
		}
	}
	if isOutput(schema, "generation", discovery.Int64) {
		d.Doc["generation"] = "1"
	}
	setReady(schema, d.Doc)
	for _, path := range stateTimePaths {
		if schema.At(path).Is(discovery.OutputOnly) {
			d.Doc.Set(path, discovery.FormatTimestamp(d.Now()))
		}
	}
	return nil
}

// Seal is the [resource.Conventions.Seal] of the API design guide. It sets the time of the change and the etag.
func Seal(d *resource.Draft) error {
	setTime(d, "updateTime", "lastUpdateTime", "lastModifiedTime")
	if d.HasField("etag") && d.Collection.Schema.At("etag").Fields == nil {
		d.Doc["etag"] = resource.Fingerprint(d.Doc)
	}
	return nil
}

// staleETag returns the error for a write whose etag is not the resource's.
func staleETag(key store.Key) error {
	return apierror.Aborted("The etag of '%s' is not the current one.", key.Path())
}

// identify sets the fields that say which resource this is.
func identify(d *resource.Draft) {
	of := d.Collection
	field := of.Kind.Identity.Field
	switch name := of.Schema.Fields["name"]; {
	case name == nil || name.Type != discovery.String:
	case field != "" && !name.Is(discovery.OutputOnly): // the name is the id, or only a label
	case d.Old.Has("name"):
		d.Doc["name"] = d.Old["name"]
	case of.Generic && idParameter(of) == "" && d.Sent.Text("name") == d.Key.Name && !name.Is(discovery.OutputOnly):
		// A name that is sent short stays short, unless the API takes the id apart from it.
	default:
		d.Doc["name"] = fullName(d.Key)
	}
	if field != "" {
		d.Doc.Set(field, d.Key.Name)
	}
	for name := range of.Schema.Fields {
		stem, isID := strings.CutSuffix(name, "Id")
		isOwnID := name == "id" || isID && isTypeNamed(of.Schema, stem)
		if of.Generic && isOwnID && isOutput(of.Schema, name, discovery.String) {
			d.Doc[name] = d.Key.Name
		}
	}
}

// fullName returns a resource's relative name. Unlike its path, that is not escaped.
func fullName(key store.Key) string {
	name, _ := url.PathUnescape(key.Path()) // Path has escaped it
	return name
}

// setTime sets to now the first of some fields, if that is text, and any of the others that is an output-only time.
func setTime(d *resource.Draft, usual string, others ...string) {
	now, schema := discovery.FormatTimestamp(d.Now()), d.Collection.Schema
	if schema.Has(usual) && slices.Contains([]discovery.Type{discovery.Timestamp, discovery.String}, schema.At(usual).Type) {
		d.Doc[usual] = now
	}
	for _, name := range others {
		if isOutput(schema, name, discovery.Timestamp) {
			d.Doc[name] = now
		}
	}
}

// keepTimeOfCreation undoes a replacement's loss of a time that the description does not mark output only.
func keepTimeOfCreation(d *resource.Draft) {
	if d.Old.Has("createTime") {
		d.Doc["createTime"] = d.Old["createTime"]
	}
}

func isOutput(schema *discovery.Schema, name string, of discovery.Type) bool {
	field := schema.Fields[name]
	return field.Is(discovery.OutputOnly) && field.Type == of && field.Enum == nil
}

// statePaths are where the APIs keep a resource's state.
var statePaths = []string{"state", "status", "lifecycleState", "status.state", "status.code", "state.code", "state.state"}

// stateTimePaths are where they keep the time at which it was reached.
var stateTimePaths = []string{"stateTime", "status.stateStartTime"}

// readyStates are the words for a resource that has been made and is usable, the surest first.
var readyStates = []string{
	"ACTIVE", "READY", "RUNNING", "ENABLED", "AVAILABLE", "SUCCEEDED", "SUCCESS", "CREATED", "STABLE", "SERVING",
	"PROVISIONED", "ESTABLISHED", "DEPLOYED", "COMPLETED", "COMPLETE", "DONE", "OK",
}

// setReady gives each output-only state of a new resource the value that says that it is ready, if it has one.
func setReady(schema *discovery.Schema, doc document.Object) {
	for _, path := range statePaths {
		if !schema.Has(path) || !schema.IsOutputAt(path) || doc.Has(path) {
			continue
		}
		state := readyState(schema.At(path).Enum)
		if state != "" {
			doc.Set(path, state)
		}
	}
}

func readyState(states []string) string {
	for _, word := range readyStates {
		if slices.Contains(states, word) {
			return word
		}
	}
	for _, word := range readyStates {
		// Some enums repeat their own name in each value, as in STATE_ACTIVE.
		i := slices.IndexFunc(states, func(state string) bool {
			return strings.HasSuffix(states[0], "UNSPECIFIED") && state == strings.TrimSuffix(states[0], "UNSPECIFIED")+word
		})
		if i >= 0 {
			return states[i]
		}
	}
	return ""
}
