package compute

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/tenant"
)

// operations are Compute's own form of long-running operation.
type operations struct{}

func (operations) Done(c *resource.Call, outcome resource.Outcome) (store.Key, document.Object, error) {
	now := timestamp(c.Now())
	operation := document.Object{
		"kind": "compute#operation", "id": c.Random().ID(), "name": outcome.Name,
		"operationType": cmp.Or(c.OperationType, operationType(c)), "targetLink": link(c.Target),
		"status": "DONE", "progress": 100, "user": tenant.Caller,
		"insertTime": now, "startTime": now, "endTime": timestamp(outcome.End),
	}
	scope := "projects/" + c.Project.ID + "/global"
	if field, location := locationOf(c.Target); field != "" {
		operation[field], scope = link(location), location.Path()
	} else if c.Project.ID == "" {
		scope = "locations/global"
	}
	key := store.Key{Service: serviceName, Collection: scope + "/operations", Name: outcome.Name}
	operation["selfLink"] = link(key)
	if outcome.Record != nil {
		operation.Set("targetId", outcome.Record.Doc["id"])
	}
	if id := c.Query.Get("requestId"); id != "" {
		operation["clientOperationId"] = id
	}
	if failure := outcome.Failure; failure != nil {
		code := upperSnakeCase(failure.Reason)
		operation.Set("error.errors", []any{document.Object{"code": code, "message": failure.Message}})
		operation["httpErrorStatusCode"] = failure.Code
		operation["httpErrorMessage"] = strings.ToUpper(http.StatusText(failure.Code))
	}
	return key, operation, nil
}

func (operations) Running(operation document.Object, percent int) {
	operation.Merge(document.Object{
		"status": "RUNNING", "progress": percent,
		"endTime": nil, "error": nil, "httpErrorStatusCode": nil, "httpErrorMessage": nil,
	})
}

// irregularTypes are the operation types that recordings show not to be the method's
// verb, by collection and verb.
var irregularTypes = map[string]string{
	"backendServices.addSignedUrlKey":    "compute.backendServices.addSignedUrlKey",
	"backendServices.deleteSignedUrlKey": "compute.backendServices.deleteSignedUrlKey",
	"firewallPolicies.addAssociation":    "compute.networkFirewallPolicy.attach",
	"firewallPolicies.removeAssociation": "compute.networkFirewallPolicy.detach",
	"forwardingRules.setTarget":          "SetTarget",
	"instanceGroupManagers.patch":        "patch",
	"instanceTemplates.insert":           "compute.instanceTemplates.insert",
	"instances.setLabels":                "compute.instance.setLabels",
	"securityPolicies.addRule":           "AddRule",
	"securityPolicies.patchRule":         "PatchRule",
	"securityPolicies.removeRule":        "RemoveRule",
	"sslPolicies.patch":                  "compute.sslPolicies.patch",
	"subnetworks.patch":                  "compute.subnetworks.patch",
	"targetHttpProxies.setUrlMap":        "SetUrlMap",
	"targetHttpsProxies.setQuicOverride": "compute.targetHttpsProxies.setQuicOverride",
	"targetHttpsProxies.setUrlMap":       "SetUrlMap",
	"targetPools.addInstance":            "AddInstance",
	"targetTcpProxies.setBackendService": "TargetTcpProxySetBackendService",
	"targetTcpProxies.setProxyHeader":    "TargetTcpProxySetProxyHeader",
}

// typePrefixes come before the verb in the other operations of some collections.
var typePrefixes = map[string]string{
	"firewallPolicies":      "compute.networkFirewallPolicy.",
	"instanceGroupManagers": "compute.instanceGroupManagers.",
	"instanceGroups":        "compute.instanceGroups.",
	"nodeTemplates":         "compute.nodeTemplates.",
	"targetGrpcProxies":     "compute.targetGrpcProxies.",
}

func operationType(c *resource.Call) string {
	collection, verb := c.Target.Kind(), c.Method.Verb()
	return cmp.Or(irregularTypes[collection+"."+verb], typePrefixes[collection]+verb)
}
