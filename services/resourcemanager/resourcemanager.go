// Package resourcemanager declares what Resource Manager does: the hierarchy of
// organisations, folders and projects, with its policies, liens and tags.
//
// Resources are kept in v3's shape. Any organisation, folder or project that a
// request names exists, so that a configuration can keep its real ids.
package resourcemanager

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const api = "cloudresourcemanager"

// Service returns the declaration of the API.
func Service() *resource.Service { return service }

var service = &resource.Service{
	Kinds:    []*resource.Kind{&organizations, &folders, &projects, &liens, &tagKeys, &tagValues, &tagBindings},
	Methods:  withOrgPolicies(map[string]resource.Handler{"effectiveTags.list": listEffectiveTags}),
	Gateway:  tagBindingGateway,
	SetUp:    grantFirstRoles,
	Refusals: []*resource.Refusal{publicProject, legacyStorageRole},
	Conventions: resource.Conventions{
		Policies:   iamPolicies{},
		Accept:     fromV1,
		Present:    toV1,
		Operations: standard.LongRunning("google.cloud.resourcemanager.v3"),
	},
}

var markedImmutable = evidence.Inferred(
	"the API's description says that they cannot change, but not whether a change is refused or ignored",
)

// newNumber names a resource with twelve digits.
func newNumber(c *resource.Call, _ document.Object) (string, error) { return c.Random().ID()[:12], nil }

// all returns the resources of a collection. None lies below another.
func all(r resource.Reader, collection string) []*store.Record {
	return slices.Collect(r.Records(store.Key{Service: api, Collection: collection}))
}

// findWhere returns the first resource of a collection that has a value in a field, or nil.
func findWhere(r resource.Reader, collection, field, value string) *store.Record {
	for _, record := range all(r, collection) {
		if record.Doc.Text(field) == value {
			return record
		}
	}
	return nil
}
