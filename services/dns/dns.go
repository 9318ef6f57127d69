// Package dns declares Cloud DNS's zones, record sets and policies, as configuration. No query is answered.
package dns

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const api = "dns"

const providerIssues = "https://github.com/hashicorp/terraform-provider-google/issues/"

// Service returns the API's Go code.
func Service() *resource.Service { return service }

var service = &resource.Service{
	Functions: map[string]any{
		"assignID":           resource.Hook(assignID),
		"checkAliasAlone":    resource.Check(checkAliasAlone),
		"checkAuthority":     resource.Check(checkAuthority),
		"checkData":          resource.Check(checkData),
		"checkLabels":        resource.Check(checkLabels),
		"checkNameInZone":    resource.Check(checkNameInZone),
		"checkNoRecords":     resource.Check(checkNoRecords),
		"checkNoRules":       resource.Check(checkNoRules),
		"checkOnlyPolicy":    resource.Check(checkOnlyPolicy),
		"checkOnlyRule":      resource.Check(checkOnlyRule),
		"checkOnlyZone":      resource.Check(checkOnlyZone),
		"checkZoneHoldsData": resource.Check(checkZoneHoldsData),
		"completeZone":       resource.Hook(completeZone),
		"createChange":       resource.Handler(createChange),
		"createRecordSet":    resource.Handler(createRecordSet),
		"delete":             resource.Handler(deleteResource),
		"deleteRecordSet":    resource.Handler(deleteRecordSet),
		"furnishZone":        resource.InOrder(addApexRecords, updateKeys),
		"listChanges":        resource.Handler(listChanges),
		"listRecordSets":     resource.Handler(listRecordSets),
		"listZones":          resource.Handler(listZones),
		"patchRecordSet":     resource.Handler(patchRecordSet),
		"updatePolicy":       resource.Handler(updatePolicy),
		"useZone":            resource.Hook(useZone),
		"updateZone":         resource.Handler(updateZone),
	},
	Mutations: slices.Concat(recordMutations, patchMutations, networkMutations),
	Refusals:  []*resource.Refusal{deletionDiffers, apexRequired},
	Conventions: resource.Conventions{
		Errors:        apierror.ReasonsOnly,
		Locate:        locate,
		Present:       present,
		NotFound:      notFound,
		AlreadyExists: alreadyExists,
		Operations:    operations{},
	},
}
