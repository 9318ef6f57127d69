package dns

import (
	"net/http"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var patchIsPartial = evidence.Documented("the API's description of the patch methods")

// patchMutations name what a patch keeps where some release of the provider means to remove it.
var patchMutations = []mutation.Mutation{
	keptByPatch("ManagedZone", "labels.*", mutation.Mutation{
		ID:       "dns.managedZone.labels-kept",
		Summary:  "A patch of a zone keeps the labels that it leaves out.",
		Evidence: evidence.Reported(providerIssues + "8130"),
	}),
	keptByPatch("ManagedZone", "privateVisibilityConfig", mutation.Mutation{
		ID:       "dns.managedZone.networks-kept",
		Summary:  "A patch of a zone keeps its networks unless it sends an empty list.",
		Evidence: evidence.Reported(providerIssues + "6973"),
	}),
	keptByPatch("Policy", "networks", mutation.Mutation{
		ID:       "dns.policy.networks-kept",
		Summary:  "A patch of a policy keeps its networks if it leaves them out.",
		Evidence: patchIsPartial,
	}),
	keptByPatch("Policy", "alternativeNameServerConfig", mutation.Mutation{
		ID:       "dns.policy.name-servers-kept",
		Summary:  "A patch of a policy keeps its alternative name servers if it leaves them out.",
		Evidence: patchIsPartial,
	}),
	keptByPatch("ResponsePolicy", "networks", mutation.Mutation{
		ID:       "dns.responsePolicy.networks-kept",
		Summary:  "A patch of a response policy keeps its networks if it leaves them out.",
		Evidence: evidence.Reported(providerIssues + "15411"),
	}),
	keptByPatch("ResponsePolicy", "gkeClusters", mutation.Mutation{
		ID:       "dns.responsePolicy.clusters-kept",
		Summary:  "A patch of a response policy keeps its clusters if it leaves them out.",
		Evidence: patchIsPartial,
	}),
}

func keptByPatch(schemaType, pattern string, m mutation.Mutation) mutation.Mutation {
	m.Type, m.Rule = schemaType, mutation.Retain(pattern)
	m.When = mutation.If(func(d *resource.Draft, _ document.Object) bool { return d.Method.HTTP == http.MethodPatch })
	return m
}
