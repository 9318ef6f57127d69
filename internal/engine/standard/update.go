package standard

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// Patch is the edit of the standard patch. A proto3 API changes only what the update mask
// names, if there is one. The older APIs merge the body, and then apply any mask.
func Patch(d *resource.Draft) error {
	mask := sentMask(d.Request)
	if mask == "*" && d.API.Proto3 {
		return Replace(d)
	}
	return PatchWithMask(d, mask)
}

// PatchWithMask is [Patch] with some comma-separated paths in place of the request's mask.
func PatchWithMask(d *resource.Draft, paths string) error {
	schema := d.Collection.Schema
	d.Sent = sentResource(d.Request)
	named, err := maskPaths(paths, schema, d.Sent, d.Old)
	if err != nil {
		return err
	}
	d.Standard.IsUpdate, d.Standard.Mask = true, named
	patch, mask := writable(d, d.Sent), withoutOutputs(named, schema)
	if len(mask) == 0 || !d.API.Proto3 {
		d.Doc.Merge(patch)
	}
	d.Doc.Mask(patch, mask)
	keepOutputs(schema, d.Doc, d.Old)
	return nil
}

// Replace is the edit of the standard update: what the body leaves out is cleared.
func Replace(d *resource.Draft) error {
	d.Sent = sentResource(d.Request)
	d.Standard.IsUpdate = true
	d.Doc = writable(d, d.Sent).WithoutNulls()
	keepOutputs(d.Collection.Schema, d.Doc, d.Old)
	return nil
}

// replaceUnlessMasked is for a patch that takes a request with no mask to be the whole resource.
func replaceUnlessMasked(d *resource.Draft) error {
	if sentMask(d.Request) == "" {
		return Replace(d)
	}
	return Patch(d)
}

// UpdateMask returns the writable paths of a request's mask, in their JSON spelling. They lie
// in schema, which is that of the part of a resource that a custom method patches.
func UpdateMask(r *resource.Request, schema *discovery.Schema) ([]string, error) {
	named, err := maskPaths(sentMask(r), schema)
	return withoutOutputs(named, schema), err
}

func sentMask(r *resource.Request) string {
	var paths []string
	for _, name := range []string{"updateMask", "update_mask", "updateMask.fieldPaths", "fieldMask", "paths"} {
		paths = append(paths, r.Query[name]...)
	}
	if r.Collection != nil && r.Method.Request == r.Collection.Schema.Name {
		return strings.Join(paths, ",")
	}
	for _, name := range r.Body.Keys() {
		if paths == nil && (name == "updateMask" || strings.HasSuffix(strings.ToLower(name), "fieldmask")) {
			return r.Body.Text(name)
		}
	}
	return strings.Join(paths, ",")
}

// maskPaths reads a mask. A path that the schema lacks must be in one of the documents, as a generic kind's may be.
func maskPaths(text string, schema *discovery.Schema, documents ...document.Object) ([]resource.MaskPath, error) {
	var mask []resource.MaskPath
	for sent := range strings.SplitSeq(text, ",") {
		sent = strings.TrimSpace(sent)
		if sent == "" {
			continue
		}
		whole, _, _ := strings.Cut(sent, ".*") // every entry of a map is the map
		path := maskPath(schema, whole)
		first, rest, _ := strings.Cut(sent, ".")
		if path == "" && rest != "" && isTypeNamed(schema, strings.ReplaceAll(first, "_", "")) {
			path = maskPath(schema, rest) // some APIs name the resource first
		}
		undescribed := discovery.CamelCase(whole)
		if path == "" && isFieldPath(undescribed) && slices.ContainsFunc(documents, func(doc document.Object) bool { return doc.Has(undescribed) }) {
			path = undescribed
		}
		if path == "" {
			return nil, apierror.InvalidMask(sent)
		}
		mask = append(mask, resource.MaskPath{Sent: sent, Path: path})
	}
	return mask, nil
}

var isFieldPath = naming.Rule(1, 1024, `[a-z]\w*(?:\.[a-z]\w*)*`)

func withoutOutputs(mask []resource.MaskPath, schema *discovery.Schema) []string {
	var paths []string
	for _, named := range mask {
		if !schema.At(named.Path).Is(discovery.OutputOnly) {
			paths = append(paths, named.Path)
		}
	}
	return paths
}

// maskPath returns the path that a mask means in either spelling, or "" if there is
// none. A map's key keeps the spelling that it has.
func maskPath(schema *discovery.Schema, sent string) (path string) {
	for rest, more := sent, true; more; {
		var name string
		if schema.Type == discovery.Map && schema.Elem.Fields == nil {
			name, more = strings.Trim(rest, "`"), false // a key may hold dots
		} else {
			name, rest, more = strings.Cut(rest, ".")
		}
		if schema.Type == discovery.Message && schema.Fields[name] == nil {
			name = fieldNamed(schema, name)
		}
		schema = schema.At(document.Child("", name))
		if schema == nil {
			return ""
		}
		path = document.Child(path, name)
	}
	return path
}

// fieldNamed returns the JSON spelling of a field in a mask. Composer's clients also start one with a capital.
func fieldNamed(schema *discovery.Schema, sent string) string {
	name := discovery.CamelCase(sent)
	if name == "" || schema.Fields[name] != nil {
		return name
	}
	return naming.LowerFirst(name)
}

// keepOutputs copies the output-only fields of old into the messages that doc still has.
func keepOutputs(schema *discovery.Schema, doc, old document.Object) {
	for key, value := range old {
		field := schema.Fields[key]
		inner, _ := doc[key].(document.Object)
		switch {
		case field.Is(discovery.OutputOnly):
			doc[key] = document.Clone(value)
		case field != nil && inner != nil:
			keepOutputs(field, inner, old.Object(document.Child("", key)))
		}
	}
}

var labelFingerprintRequired = &resource.Refusal{
	ID:       "compute.labels.fingerprint-required",
	Summary:  "setLabels must send the current fingerprint of the labels.",
	Evidence: evidence.Described("GlobalSetLabelsRequest.labelFingerprint"),
}

func setLabels(d *resource.Draft) error {
	isStale := d.HasField("labelFingerprint") && d.Body.Text("labelFingerprint") != d.Old.Text("labelFingerprint")
	if isStale && d.Enforces(labelFingerprintRequired) {
		return labelFingerprintRequired.Raise(apierror.ConditionNotMet("Labels fingerprint either invalid or resource labels have changed"))
	}
	d.Doc.Set("labels", d.Body.Get("labels"))
	return nil
}
