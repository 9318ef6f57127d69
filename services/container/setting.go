package container

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// A setting stores one field of an update request. GKE has no patch: each thing that
// can change has a field of its own, in a shape of its own.
type setting func(d *resource.Draft, value any) error

// settings maps the fields of a request to what they do.
type settings map[string]setting

// at replaces what is at a path.
func at(path string) setting {
	return func(d *resource.Draft, value any) error {
		d.Doc.Set(path, value)
		return nil
	}
}

// into replaces only those fields of the object at a path that were sent.
func into(path string) setting {
	return func(d *resource.Draft, value any) error {
		for field, inner := range asObject(value) {
			d.Doc.Set(document.Child(path, field), inner)
		}
		return nil
	}
}

// unwrap applies a setting to the one field of a message that only wraps it.
func unwrap(field string, apply setting) setting {
	return func(d *resource.Draft, value any) error { return apply(d, asObject(value)[field]) }
}

// noEffect is for a field that GKE takes and that changes nothing a client can read.
func noEffect(*resource.Draft, any) error { return nil }

func asObject(value any) document.Object {
	object, _ := value.(document.Object)
	return object
}

// apply stores every field of a request. One that is not mapped must not seem to succeed.
func (table settings) apply(d *resource.Draft, requestType string, request document.Object) error {
	for _, field := range request.Keys() {
		apply := table[field]
		if apply == nil {
			return apierror.NotImplemented("%s.%s.", requestType, field)
		}
		if err := apply(d, request[field]); err != nil {
			return err
		}
	}
	return nil
}

// qualifiers are the fields of a request that say where or how to make a change.
var qualifiers = []string{
	"name", "projectId", "zone", "clusterId", "nodePoolId", "desiredNodePoolId", "etag", "nodeConfigUpdateMode", "nodes",
}

// changesIn returns the fields of a request that ask for a change: not its qualifiers,
// nor those that proto3 cannot tell from unset.
func changesIn(request document.Object, schema *discovery.Schema) document.Object {
	changes := request.WithoutNulls()
	for name, value := range changes {
		field := schema.Fields[name]
		unset := field.Is(discovery.DropsZero) && field.IsZero(value) || field.Type == discovery.List && document.IsEmpty(value)
		if unset || slices.Contains(qualifiers, name) {
			delete(changes, name)
		}
	}
	return changes
}

var settingRequired = &resource.Refusal{
	ID:       "container.cluster.setting-required",
	Summary:  "A method that sets one field of a cluster or a pool, such as setNetworkPolicy, must be sent that field.",
	Evidence: evidence.Documented("the API's description marks each of these fields as required"),
}

// setOneField returns the handler of a method whose request has one required field.
func setOneField(field string, apply setting) resource.Handler {
	return resource.Edit(func(d *resource.Draft) error {
		value := changesIn(d.Body, d.API.Schema(d.Method.Request))[field]
		if value == nil && d.Enforces(settingRequired) {
			return settingRequired.Raise(apierror.BadRequest("%s must be specified.", discovery.SnakeCase(field)))
		}
		return apply(d, value)
	})
}

// keepStored is the rule that an update cannot change some fields, and that what it sends for them is ignored.
func keepStored(paths ...string) mutation.Rule {
	return mutation.Custom(mutation.KindOverride, func(d *resource.Draft, doc document.Object) error {
		doc.Mask(d.Old, paths)
		return nil
	}, paths...)
}

// omitAll is [mutation.Omit] for several fields.
func omitAll(paths ...string) mutation.Rule {
	return mutation.Custom(mutation.KindOmit, func(_ *resource.Draft, doc document.Object) error {
		doc.Mask(nil, paths)
		return nil
	}, paths...)
}

// withZonalNames adds the older names that some methods have under zones/.
func withZonalNames(methods map[string]resource.Handler) map[string]resource.Handler {
	for zonal, verb := range map[string]string{
		"addons": "setAddons", "autoscaling": "setAutoscaling", "legacyAbac": "setLegacyAbac",
		"locations": "setLocations", "logging": "setLogging", "master": "updateMaster",
		"monitoring": "setMonitoring", "resourceLabels": "setResourceLabels",
	} {
		handler, ok := methods[verb]
		if ok {
			methods[zonal] = handler
		}
	}
	return methods
}
