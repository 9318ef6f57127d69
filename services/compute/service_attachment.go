package compute

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var serviceAttachments = resource.Kind{
	Collection: "serviceAttachments",
	References: []resource.Reference{
		resource.Ref("natSubnets[]", "subnetworks"),
		resource.Ref("producerForwardingRule", "forwardingRules"),
		// Another API's target, such as a gateway, has a location in its name.
		{Path: "targetService", To: []string{"forwardingRules"}, Unless: func(name string) bool {
			return strings.Contains(name, "/locations/")
		}},
	},
	Mutations: []mutation.Mutation{{
		ID:       "compute.serviceAttachment.defaults",
		Summary:  "A service attachment does not reconcile connections, and allows 250 propagated ones, unless it says otherwise.",
		Evidence: evidence.Described("ServiceAttachment.reconcileConnections", "ServiceAttachment.propagatedConnectionLimit"),
		Rule:     mutation.Defaults(`{"reconcileConnections": false, "propagatedConnectionLimit": 250}`),
	}},
	Refusals: []*resource.Refusal{fingerprintRequired, {
		ID:       "compute.serviceAttachment.nat-subnets-required",
		Summary:  "A service attachment must have at least one NAT subnetwork.",
		Evidence: evidence.Remembered(),
		Check:    require("natSubnets"),
	}, {
		ID:       "compute.serviceAttachment.nat-subnet-purpose",
		Summary:  "A service attachment's NAT subnetworks must have the purpose PRIVATE_SERVICE_CONNECT.",
		Evidence: evidence.Remembered(),
		Check: rejectLinksTo("The subnetwork's purpose must be PRIVATE_SERVICE_CONNECT.",
			func(subnetwork document.Object) bool { return subnetwork.Text("purpose") != "PRIVATE_SERVICE_CONNECT" }, "natSubnets[]"),
	}, {
		ID:       "compute.serviceAttachment.one-kind-of-consumer",
		Summary:  "A service attachment can accept projects, networks or endpoints, but only one of these kinds.",
		Evidence: evidence.Described("ServiceAttachment.consumerAcceptLists"),
		Check:    checkConsumerKinds,
	}, {
		ID:       "compute.serviceAttachment.one-domain",
		Summary:  "A service attachment can have only one domain name.",
		Evidence: evidence.Described("ServiceAttachment.domainNames"),
		Check:    limitItems("domainNames", 1),
	}},
	Doubts: []resource.Doubt{{
		Field: "natSubnets",
		When:  mutation.Has("natSubnets[1]"),
		Why:   "Google returns NAT subnetworks in an order of its own (magic-modules' pull request 15873); no source says which.",
	}, {
		Field: "consumerRejectLists",
		When:  mutation.Or(mutation.Has("consumerRejectLists[1]"), nonZero("consumerAcceptLists[].networkUrl")),
		Why:   "Google may reorder this list (magic-modules' pull request 18694), and wants the same kind of consumer in both lists.",
	}, {
		Field: "consumerAcceptLists",
		When:  mutation.Has("consumerAcceptLists[1]"),
		Why:   "The provider made this list a set in 5.0.0, so Google probably returns it in an order of its own.",
	}},
	Complete: func(d *resource.Draft) error {
		if d.Old == nil {
			d.Doc.Set("pscServiceAttachmentId", document.Object{"high": d.Random().ID(), "low": d.Random().ID()})
		}
		return nil
	},
	Compose: composeConnectedEndpoints,
}

func checkConsumerKinds(v *resource.View) error {
	kinds := slices.DeleteFunc([]string{"projectIdOrNum", "networkUrl", "endpointUrl"}, func(field string) bool {
		return firstNonZero(v.Doc, "consumerAcceptLists[]."+field) == ""
	})
	if len(kinds) > 1 {
		return errFieldValue(v.Doc, "consumerAcceptLists", "The list must contain either only projects, only networks or only endpoints.")
	}
	return nil
}
