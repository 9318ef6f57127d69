package compute

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

var endpointGroupRefusals = []*resource.Refusal{{
	ID:       "compute.networkEndpointGroup.default-port-range",
	Summary:  "An endpoint group's default port must be from 0 to 65535.",
	Evidence: evidence.Remembered(),
	Check:    between("defaultPort", 0, 65535),
}, {
	ID:       "compute.networkEndpointGroup.default-port-not-allowed",
	Summary:  "A GCE_VM_IP, SERVERLESS or PRIVATE_SERVICE_CONNECT group cannot have a default port.",
	Evidence: evidence.Described("NetworkEndpointGroup.defaultPort"),
	Check: func(v *resource.View) error {
		kind, port := v.Doc.Text("networkEndpointType"), v.Doc.Int("defaultPort")
		if port != 0 && slices.Contains([]string{"GCE_VM_IP", "SERVERLESS", "PRIVATE_SERVICE_CONNECT"}, kind) {
			return apierror.InvalidField("resource.defaultPort", port, "Must not be specified for the type %s.", kind)
		}
		return nil
	},
}, {
	ID:       "compute.networkEndpointGroup.network-not-allowed",
	Summary:  "A serverless or a global endpoint group cannot name a network.",
	Evidence: evidence.Described("NetworkEndpointGroup.network"),
	Check: func(v *resource.View) error {
		if v.Asked.Text("network") != "" && (v.Doc.Text("networkEndpointType") == "SERVERLESS" || regionOf(v.Key) == "") {
			return apierror.InvalidField("resource.network", v.Doc["network"], "Must not be specified for a serverless or a global group.")
		}
		return nil
	},
}, {
	ID:       "compute.networkEndpointGroup.subnetwork-region",
	Summary:  "An endpoint group's subnetwork must be in the group's region.",
	Evidence: evidence.Remembered(),
	Check:    rejectOtherRegions("subnetwork", "The subnetwork must be in the region of the group."),
}, {
	ID:       "compute.networkEndpointGroup.one-serverless-platform",
	Summary:  "A serverless group can name only one of Cloud Run, App Engine and a Cloud Function.",
	Evidence: evidence.Described("NetworkEndpointGroup.cloudRun"),
	Check:    exclusiveIn("", "cloudRun", "appEngine", "cloudFunction"),
}, {
	ID:       "compute.networkEndpointGroup.cloud-run-name",
	Summary:  "A serverless group must name its Cloud Run service and tag by their short names.",
	Evidence: evidence.Described("NetworkEndpointGroupCloudRun.service", "NetworkEndpointGroupCloudRun.tag"),
	Check:    namesFollowRFC1035("cloudRun.service", "cloudRun.tag"),
}, {
	ID:       "compute.networkEndpointGroup.target-needs-type",
	Summary:  "Only a SERVERLESS group can name a serverless platform, and only a PRIVATE_SERVICE_CONNECT one a target service.",
	Evidence: evidence.Described("NetworkEndpointGroup.cloudRun", "NetworkEndpointGroup.pscTargetService"),
	When:     mutation.Has("networkEndpointType"),
	Check: resource.All(
		onlyForEndpointType(serverlessBackend, "cloudRun", "appEngine", "cloudFunction"),
		onlyForEndpointType(pscBackend, "pscTargetService"),
	),
}, {
	ID:      "compute.networkEndpointGroup.serverless-name-length",
	Summary: "The name of a function or an App Engine service can have at most 63 characters, and that of a version 100.",
	Evidence: evidence.Described("NetworkEndpointGroupCloudFunction.function", "NetworkEndpointGroupAppEngine.service",
		"NetworkEndpointGroupAppEngine.version"),
	Check: resource.All(
		limitLength("cloudFunction.function", 63), limitLength("appEngine.service", 63), limitLength("appEngine.version", 100)),
}, endpointInstanceRequired, endpointsNotAttachable, endpointPortNotAllowed, endpointFieldsNeedType, endpointAddressOfInstance}

func onlyForEndpointType(kind string, fields ...string) resource.Check {
	return func(v *resource.View) error {
		if v.Doc.Text("networkEndpointType") == kind {
			return nil
		}
		return rejectNonZero("It is valid only for the type "+kind+".", fields...)(v)
	}
}

var endpointInstanceRequired = &resource.Refusal{
	ID:       "compute.networkEndpointGroup.endpoint-instance-required",
	Summary:  "An endpoint of a GCE_VM_IP or GCE_VM_IP_PORT group must name an instance.",
	Evidence: evidence.Described("NetworkEndpoint.instance"),
}

var endpointsNotAttachable = &resource.Refusal{
	ID:       "compute.networkEndpointGroup.endpoints-not-attachable",
	Summary:  "Endpoints cannot be attached to a SERVERLESS or PRIVATE_SERVICE_CONNECT group.",
	Evidence: evidence.Remembered(),
}

var endpointPortNotAllowed = &resource.Refusal{
	ID:       "compute.networkEndpointGroup.endpoint-port-not-allowed",
	Summary:  "An endpoint of a GCE_VM_IP group cannot have a port.",
	Evidence: evidence.Described("NetworkEndpoint.port"),
}

var endpointFieldsNeedType = &resource.Refusal{
	ID:       "compute.networkEndpointGroup.endpoint-fields-need-type",
	Summary:  "Only an endpoint of an INTERNET_FQDN_PORT group can have a domain name, and only one of a port map a client's port.",
	Evidence: evidence.Described("NetworkEndpoint.fqdn", "NetworkEndpoint.clientDestinationPort"),
}

var endpointAddressOfInstance = &resource.Refusal{
	ID:       "compute.networkEndpointGroup.endpoint-address-of-instance",
	Summary:  "An endpoint's IP address must be its instance's own, or in one of its alias ranges.",
	Evidence: evidence.Described("NetworkEndpoint.ipAddress"),
}

// checkNewEndpoint refuses an entry that cannot be attached to a group.
func checkNewEndpoint(d *resource.Draft, entry document.Object) error {
	port, address := entry.Int("networkEndpoint.port"), entry.Text("networkEndpoint.ipAddress")
	if port != 0 && d.Doc.Text("networkEndpointType") == "GCE_VM_IP" && d.Enforces(endpointPortNotAllowed) {
		return endpointPortNotAllowed.Raise(apierror.InvalidField("resource.port", port, "It cannot be set for the type GCE_VM_IP."))
	}
	for _, only := range []struct{ field, kind string }{{"fqdn", "INTERNET_FQDN_PORT"}, {"clientDestinationPort", "GCE_VM_IP_PORTMAP"}} {
		value := entry.Get("networkEndpoint." + only.field)
		if !document.IsZero(value) && d.Doc.Text("networkEndpointType") != only.kind && d.Enforces(endpointFieldsNeedType) {
			return endpointFieldsNeedType.Raise(
				apierror.InvalidField("resource."+only.field, value, "It is valid only for the type %s.", only.kind))
		}
	}
	instance := linkedDocument(d, entry.Text("instance"))
	if instance != nil && address != "" && !instanceOwnsAddress(instance, address) && d.Enforces(endpointAddressOfInstance) {
		return endpointAddressOfInstance.Raise(apierror.InvalidField("resource.ipAddress", address,
			"The IP address must belong to the instance, as its primary address or in an alias range."))
	}
	return nil
}

func instanceOwnsAddress(instance document.Object, address string) bool {
	owned := slices.Concat(instance.All("networkInterfaces[].networkIP"), instance.All("networkInterfaces[].aliasIpRanges[].ipCidrRange"))
	wanted := cidr.Parse(address)
	return slices.ContainsFunc(owned, func(value any) bool {
		text, _ := value.(string)
		ranges := cidr.Parse(text)
		return ranges != nil && wanted != nil && cidr.Contains(ranges[0], wanted[0])
	})
}
