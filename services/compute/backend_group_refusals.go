package compute

import (
	"fmt"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// The types of backend. Those of endpoint groups are values of networkEndpointType.
const (
	instanceGroupBackend = "INSTANCE_GROUP"
	serverlessBackend    = "SERVERLESS"
	pscBackend           = "PRIVATE_SERVICE_CONNECT"
)

var (
	portEndpointBackends = []string{"GCE_VM_IP_PORT", "NON_GCP_PRIVATE_IP_PORT"}
	internetBackends     = []string{"INTERNET_FQDN_PORT", "INTERNET_IP_PORT"}
	// sizedBackends are those that have a balancing mode and a capacity.
	sizedBackends = []string{instanceGroupBackend, "GCE_VM_IP_PORT", "NON_GCP_PRIVATE_IP_PORT"}
)

// backendGroupRefusals are the rules that depend on what a backend service's backends are.
var backendGroupRefusals = slices.Concat(backendPlacementRefusals, serverlessRefusals, balancingModeRefusals)

var backendPlacementRefusals = []*resource.Refusal{{
	ID:       "compute.backendService.health-check-required",
	Summary:  "A backend service with an instance group or a zonal endpoint group must have a health check, or an HA policy.",
	Evidence: evidence.Described("BackendService.healthChecks"),
	When: mutation.And(mutation.Not(mutation.Or(mutation.Has("healthChecks"), mutation.Has("haPolicy"))),
		hasBackends(instanceGroupBackend, "GCE_VM_IP", "GCE_VM_IP_PORT", "NON_GCP_PRIVATE_IP_PORT")),
	Check: rejectHealthChecks("At least one health check needs to be specified."),
}, {
	ID:       "compute.backendService.internet-health-check",
	Summary:  "A global backend service with an internet endpoint group cannot have a health check.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-lb-http/issues/413"),
	When: mutation.And(mutation.Has("healthChecks"), mutation.Is("loadBalancingScheme", "EXTERNAL", "EXTERNAL_MANAGED"),
		isGlobal, hasBackends(internetBackends...)),
	Check: func(v *resource.View) error {
		return apierror.InvalidField("resource.healthChecks", "",
			"Health checks are not allowed for GLOBAL %s backend services with %s load balancing scheme that have an Internet NEG.",
			v.Doc.Text("protocol"), v.Doc.Text("loadBalancingScheme"))
	},
}, {
	ID:       "compute.backendService.psc-health-check",
	Summary:  "A backend service with a Private Service Connect endpoint group cannot have a health check.",
	Evidence: evidence.Inferred("a public project's notes on the error, which quote only its field"),
	When:     mutation.And(mutation.Has("healthChecks"), hasBackends(pscBackend)),
	Check:    rejectHealthChecks("A backend service cannot have a healthcheck with Private Service Connect network endpoint group backends."),
}, {
	ID:       "compute.backendService.internal-endpoint-type",
	Summary:  "An INTERNAL backend service cannot use an endpoint group whose endpoints have ports, unless it maps them.",
	Evidence: evidence.Reported("a public gcloud script that quotes the error"),
	When:     mutation.Is("loadBalancingScheme", "INTERNAL"),
	Check: rejectBackends(portEndpointBackends, "group", anyBackend,
		"Only GCE_VM_IP or port mapping network endpoint groups can be used by an INTERNAL L4 backend service."),
}, {
	ID:       "compute.backendService.backend-region",
	Summary:  "The instance groups of a regional backend service must be in its region.",
	Evidence: googleDocs("internal Application Load Balancers", "the regional mode"),
	When:     isRegional,
	Check: func(v *resource.View) error {
		isElsewhere := func(backend document.Object) bool { return regionOf(keyOf(backend.Text("group"))) != regionOf(v.Key) }
		return rejectBackends(sizedBackends, "group", isElsewhere, "The group must be in the region of the backend service.")(v)
	},
}, {
	ID:       "compute.backendService.ha-policy-backends",
	Summary:  "The backends of a service with an HA policy must be endpoint groups of the type GCE_VM_IP.",
	Evidence: evidence.Described("BackendService.haPolicy", "Backend.group"),
	When:     mutation.Has("haPolicy"),
	Check:    rejectBackends(sizedBackends, "group", anyBackend, "With haPolicy, a backend must be a GCE_VM_IP network endpoint group."),
}}

var serverlessRefusals = []*resource.Refusal{{
	ID:       "compute.backendService.serverless-health-check",
	Summary:  "A backend service with a serverless endpoint group cannot have a health check.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/7311"),
	When:     mutation.And(mutation.Has("healthChecks"), hasBackends(serverlessBackend)),
	Check:    rejectHealthChecks("A backend service cannot have a healthcheck with Serverless network endpoint group backends."),
}, {
	ID:       "compute.backendService.serverless-scheme",
	Summary:  "A regional backend service with a serverless endpoint group must have a managed scheme.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/9372"),
	When:     mutation.And(mutation.Is("loadBalancingScheme", "INTERNAL", "EXTERNAL"), isRegional, hasBackends(serverlessBackend)),
	Check: resource.RejectField("loadBalancingScheme",
		"Invalid load balancing scheme for regional backend service with Serverless network endpoint group."),
}, {
	ID:       "compute.backendService.serverless-timeout",
	Summary:  "A backend service with a serverless endpoint group must leave its timeout at 30 seconds.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-lb-http/pull/358"),
	When:     mutation.And(mutation.Not(mutation.Is("timeoutSec", 30)), hasBackends(serverlessBackend)),
	Check:    rejectNonZero("Timeout sec is not supported for a backend service with Serverless network endpoint groups.", "timeoutSec"),
}, {
	ID:       "compute.backendService.serverless-port-name",
	Summary:  `A backend service with a serverless endpoint group must leave its port name at "http".`,
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-lb-http/issues/448"),
	When:     mutation.And(mutation.Not(mutation.Is("portName", "http")), hasBackends(serverlessBackend)),
	Check:    rejectNonZero("Port name is not supported for a backend service with Serverless network endpoint groups.", "portName"),
}, {
	ID:       "compute.backendService.serverless-balancing-mode",
	Summary:  "A serverless or Private Service Connect backend cannot be balanced by rate or by connections.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/pull/1801"),
	Check: resource.All(
		rejectBackends([]string{serverlessBackend}, "balancingMode", balancedBy("RATE", "CONNECTION"),
			"Balancing mode is not supported for Serverless network endpoint groups."),
		rejectBackends([]string{pscBackend}, "balancingMode", balancedBy("RATE", "CONNECTION"),
			"Balancing mode is not supported for Private Service Connect network endpoint groups."),
	),
}, {
	ID:       "compute.backendService.serverless-max-utilization",
	Summary:  "A serverless backend cannot have a maximum utilization.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/7167"),
	Check: rejectBackends([]string{serverlessBackend}, "maxUtilization",
		func(backend document.Object) bool { return !document.IsZero(backend["maxUtilization"]) },
		"Max utilization is not supported for Serverless network endpoint groups."),
}, {
	ID:       "compute.backendService.serverless-one-per-region",
	Summary:  "A backend service can have only one serverless endpoint group in each region.",
	Evidence: googleDocs("serverless network endpoint groups", "their limitations"),
	Check: func(v *resource.View) error {
		groups := map[string]int{}
		isSecond := func(backend document.Object) bool {
			region := regionOf(keyOf(backend.Text("group")))
			groups[region]++
			return groups[region] > 1
		}
		return rejectBackends([]string{serverlessBackend}, "group", isSecond,
			"A backend service can have only one Serverless network endpoint group per region.")(v)
	},
}}

var balancingModeRefusals = []*resource.Refusal{{
	ID:       "compute.backendService.internal-balancing-mode",
	Summary:  "The backends of an INTERNAL backend service must be balanced by connections.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-lb-internal/issues/146"),
	When:     mutation.Is("loadBalancingScheme", "INTERNAL"),
	Check: rejectBackends([]string{instanceGroupBackend, "GCE_VM_IP"}, "balancingMode", balancedBy("UTILIZATION", "RATE"),
		"Balancing mode must be CONNECTION for an INTERNAL backend service."),
}, {
	ID:       "compute.backendService.external-passthrough-balancing-mode",
	Summary:  "The backends of a regional EXTERNAL backend service for TCP or UDP must be balanced by connections.",
	Evidence: evidence.Inferred("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/pull/1769"),
	When: mutation.And(mutation.Is("loadBalancingScheme", "EXTERNAL"), mutation.Is("protocol", "TCP", "UDP", "UNSPECIFIED"),
		isRegional),
	Check: rejectBackends([]string{instanceGroupBackend, "GCE_VM_IP"}, "balancingMode",
		balancedBy("UTILIZATION", "RATE"), "Balancing mode must be CONNECTION for a regional EXTERNAL backend service."),
}, {
	ID:       "compute.backendService.endpoint-group-utilization",
	Summary:  "A zonal or hybrid endpoint group cannot be balanced by utilization.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/9400"),
	Check: rejectBackends(portEndpointBackends, "balancingMode", balancedBy("UTILIZATION"),
		"UTILIZATION balancing mode is not supported for network endpoint groups."),
}, {
	ID:       "compute.backendService.connection-mode-protocol",
	Summary:  "The backends of an HTTP service cannot be balanced by connections.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/gke-autoneg-controller/issues/86"),
	When:     mutation.And(mutation.Is("protocol", "HTTP", "HTTPS", "HTTP2"), isProxied),
	Check: func(v *resource.View) error {
		reason := fmt.Sprintf("CONNECTION balancing mode is not supported for protocol %s.", v.Doc.Text("protocol"))
		return rejectBackends(sizedBackends, "balancingMode", balancedBy("CONNECTION"), reason)(v)
	},
}, {
	ID:       "compute.backendService.rate-mode-needs-rate",
	Summary:  "A backend that is balanced by rate must have a maximum rate.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/12537"),
	When:     isProxied,
	Check:    requireTargetCapacity("RATE", "maxRate"),
}, {
	ID:       "compute.backendService.connection-mode-needs-limit",
	Summary:  "Behind a proxy, a backend that is balanced by connections must have a maximum number of them.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform/issues/11630"),
	When:     isProxied,
	Check:    requireTargetCapacity("CONNECTION", "maxConnections"),
}, {
	ID:       "compute.backendService.capacity-scaler-range",
	Summary:  "A backend's capacity scaler must be 0, or from 0.1 to 1.",
	Evidence: evidence.Described("Backend.capacityScaler"),
	Check: rejectBackends(sizedBackends, "capacityScaler", func(backend document.Object) bool {
		scaler, _ := backend["capacityScaler"].(float64)
		return scaler != 0 && (scaler < 0.1 || scaler > 1)
	}, "Must be 0.0, or from 0.1 to 1.0."),
}, {
	ID:       "compute.backendService.max-utilization-range",
	Summary:  "A backend's maximum utilization must be from 0 to 1.",
	Evidence: evidence.Described("Backend.maxUtilization"),
	Check:    fractions("backends[].maxUtilization"),
}, {
	ID:      "compute.backendService.no-capacity",
	Summary: "Behind a proxy, the capacity scalers of a service's instance groups or zonal endpoint groups cannot all be 0.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/3033",
		"https://github.com/hashicorp/terraform-provider-google/issues/12537"),
	When: mutation.And(isProxied, hasBackends(sizedBackends...)),
	Check: func(v *resource.View) error {
		isDrained := func(backend document.Object) bool { return backend["capacityScaler"] == 0.0 }
		if len(slices.DeleteFunc(v.Doc.Objects("backends"), isDrained)) > 0 {
			return nil
		}
		return errFieldValue(v.Doc, "backends", "None of the backends have a valid capacity.")
	},
}, {
	ID:       "compute.backendService.shared-group-balancing-mode",
	Summary:  "An instance group that one backend service balances by utilization must be balanced so by all.",
	Evidence: googleDocs("backend services", "instance groups that several of them use"),
	When:     mutation.Has("backends"),
	Check:    checkSharedGroups,
}}

// backendType returns the type of a backend's group, or "" if there is no such group.
func backendType(v *resource.View, backend document.Object) string {
	if isInstanceGroupBackend(backend) {
		return instanceGroupBackend
	}
	return linkedDocument(v, backend.Text("group")).Text("networkEndpointType")
}

// hasBackends holds for a backend service with a backend of one of some types.
func hasBackends(types ...string) mutation.Condition {
	return whereView(func(v *resource.View) bool { return usesBackends(v, types) })
}

func usesBackends(v *resource.View, types []string) bool {
	return slices.ContainsFunc(v.Doc.Objects("backends"), func(backend document.Object) bool {
		return slices.Contains(types, backendType(v, backend))
	})
}

func anyBackend(document.Object) bool { return true }

func balancedBy(modes ...string) func(document.Object) bool {
	return func(backend document.Object) bool { return slices.Contains(modes, backend.Text("balancingMode")) }
}

func rejectHealthChecks(reason string) resource.Check {
	return resource.Reject(apierror.InvalidField("resource.healthChecks", "", "%s", reason))
}

// rejectBackends refuses a field of the first backend that is of one of some types, and bad.
func rejectBackends(types []string, field string, isBad func(backend document.Object) bool, reason string) resource.Check {
	return func(v *resource.View) error {
		for i, backend := range v.Doc.Objects("backends") {
			if slices.Contains(types, backendType(v, backend)) && isBad(backend) {
				return errFieldValue(v.Doc, document.Item("backends", i)+"."+field, reason)
			}
		}
		return nil
	}
}

// requireTargetCapacity refuses a backend in a balancing mode that has none of the three forms of the mode's limit.
func requireTargetCapacity(mode, limit string) resource.Check {
	lacksLimit := func(backend document.Object) bool {
		forms := []string{limit, limit + "PerInstance", limit + "PerEndpoint"}
		return backend.Text("balancingMode") == mode && !slices.ContainsFunc(forms, backend.Has)
	}
	reason := func(unit string) string {
		return fmt.Sprintf("Either %[1]s or %[1]sPer%[2]s should be set with %[3]s mode.", limit, unit, mode)
	}
	return resource.All(
		rejectBackends([]string{instanceGroupBackend}, "balancingMode", lacksLimit, reason("Instance")),
		rejectBackends(portEndpointBackends, "balancingMode", lacksLimit, reason("Endpoint")),
	)
}

func checkSharedGroups(v *resource.View) error {
	if !v.Changed("backends") {
		return nil
	}
	for _, backend := range v.Doc.Objects("backends") {
		if !isInstanceGroupBackend(backend) {
			continue
		}
		group := keyOf(backend.Text("group"))
		clashes := func(other document.Object) bool {
			modes := []string{backend.Text("balancingMode"), other.Text("balancingMode")}
			differ := modes[0] != modes[1] && !slices.Contains(modes, "")
			return keyOf(other.Text("group")) == group && differ && slices.Contains(modes, "UTILIZATION")
		}
		for _, service := range v.Users(group, "backendServices") {
			if service.Key != v.Key && slices.ContainsFunc(service.Doc.Objects("backends"), clashes) {
				return apierror.Invalid("Validation failed for instance group '%s': backend services '%s' and '%s' point to the same "+
					"instance group but the backends have incompatible balancing_mode.", group.Path(), service.Key.Path(), v.Key.Path())
			}
		}
	}
	return nil
}
