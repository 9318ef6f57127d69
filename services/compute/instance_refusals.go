package compute

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// The most that any machine type takes.
const (
	maxAttachedDisks = 128 + 32 // persistent, and local
	maxNetworkTags   = 64
)

// vmOf returns the VM that an instance or a template describes, and its field in the request.
// What a template copies from its source instance has been checked already, and is left out.
func vmOf(v *resource.View) (field string, vm document.Object) {
	if v.HasField("properties") {
		return "resource.properties", v.Asked.Object("properties")
	}
	return "resource", v.Doc
}

// setsHardware is setsAnyOf for the machine type and some other paths. It leaves out the VMs that other APIs make,
// such as GKE's nodes: gcpsim does not fit those to their machines, as Google does.
func setsHardware(paths ...string) mutation.Condition {
	byCompute := mutation.If(func(d *resource.Draft, _ document.Object) bool { return d.API != nil && d.API.Name == serviceName })
	return mutation.And(byCompute, setsAnyOf(append(paths, "machineType")...))
}

// limitAttachedDisks has no switch, since it also bounds the time that naming the devices takes.
func limitAttachedDisks(v *resource.View) error {
	field, vm := vmOf(v)
	if len(vm.List("disks")) > maxAttachedDisks {
		return apierror.InvalidField(field+".disks", "", "Exceeded the limit on attached disks.")
	}
	return nil
}

// vmRefusals are those of both instances and templates.
var vmRefusals = slices.Concat([]*resource.Refusal{{
	ID:       "compute.vm.preemptible-restarts",
	Summary:  "A preemptible VM cannot restart automatically.",
	Evidence: evidence.Described("Scheduling.automaticRestart"),
	Check: func(v *resource.View) error {
		field, vm := vmOf(v)
		if vm.Bool("scheduling.preemptible") && vm.Bool("scheduling.automaticRestart") {
			return apierror.InvalidField(field+".scheduling.preemptible", true,
				"Scheduling must have preemptible be false when AutomaticRestart is true.")
		}
		return nil
	},
}, {
	ID:       "compute.vm.preemptible-migrates",
	Summary:  "A preemptible VM cannot migrate for host maintenance.",
	Evidence: evidence.Described("Scheduling.onHostMaintenance"),
	Check: func(v *resource.View) error {
		field, vm := vmOf(v)
		if vm.Bool("scheduling.preemptible") && vm.Text("scheduling.onHostMaintenance") == "MIGRATE" {
			return apierror.InvalidField(field+".scheduling.preemptible", true,
				"Scheduling must have preemptible be false when OnHostMaintenance isn't TERMINATE.")
		}
		return nil
	},
}, {
	ID:       "compute.vm.several-service-accounts",
	Summary:  "A VM has at most one service account.",
	Evidence: evidence.Described("Instance.serviceAccounts"),
	Check: func(v *resource.View) error {
		field, vm := vmOf(v)
		if len(vm.List("serviceAccounts")) > 1 {
			return apierror.InvalidField(field+".serviceAccounts", "", "Only one service account per instance is supported.")
		}
		return nil
	},
}, {
	ID:       "compute.vm.too-many-tags",
	Summary:  "A VM has at most 64 network tags.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		field, vm := vmOf(v)
		if len(vm.List("tags.items")) > maxNetworkTags {
			return apierror.InvalidField(field+".tags.items", "", "At most %d tags are allowed.", maxNetworkTags)
		}
		return nil
	},
}, {
	ID:       "compute.vm.tag-invalid",
	Summary:  "A network tag is a name in the form of RFC 1035.",
	Evidence: evidence.Described("Tags.items"),
	Check: func(v *resource.View) error {
		field, vm := vmOf(v)
		for _, path := range vm.Expand("tags.items[]") {
			if !naming.IsDNSLabel(vm.Text(path)) {
				return errBadName(field+"."+path, vm.Text(path))
			}
		}
		return nil
	},
}, {
	ID:       "compute.vm.duplicate-device-name",
	Summary:  "Each disk of a VM has a device name of its own.",
	Evidence: evidence.Described("AttachedDisk.deviceName"),
	Check: func(v *resource.View) error {
		field, vm := vmOf(v)
		seen := map[string]bool{}
		for _, path := range vm.Expand("disks[].deviceName") {
			name := vm.Text(path)
			if name != "" && seen[name] {
				return apierror.InvalidField(field+"."+path, name, "Device name specified multiple times.")
			}
			seen[name] = true
		}
		return nil
	},
}, localSSDCountUnsupported, persistentLocalSSD, subnetworkRepeated}, vmSchedulingRefusals, metadataRefusals)

var instanceRefusals = []*resource.Refusal{fingerprintRequired, {
	ID:       "compute.instance.required-fields",
	Summary:  "An instance must have a machine type, a disk and a network interface.",
	Evidence: evidence.Remembered(),
	Check:    require("machineType", "disks", "networkInterfaces"),
}, {
	ID:       "compute.instance.hostname-invalid",
	Summary:  "A custom host name must be a fully qualified domain name, and so have a dot.",
	Evidence: evidence.Reported("https://github.com/openshift/cluster-api-provider-gcp/pull/87"),
	When: mutation.And(setsAnyOf("hostname"), mutation.Has("hostname"),
		whereDoc(func(vm document.Object) bool { return !isQualifiedHostname(vm.Text("hostname")) })),
	Check: resource.RejectField("hostname", "Instance hostname is not a valid fully qualified domain name"),
}, {
	ID:      "compute.instance.scope-invalid",
	Summary: `A scope is a URL. A short name that the client does not expand, such as "default", is refused.`,
	Evidence: evidence.Reported(
		"https://github.com/GoogleCloudPlatform/cloud-build-local/pull/49", "https://github.com/pulumi/pulumi-google-native/issues/373",
		"https://github.com/hashicorp/terraform-provider-google/issues/11723",
	),
	When:  setsAnyOf("serviceAccounts"),
	Check: checkInstanceScopes,
}, {
	ID:       "compute.instance.deletion-protected",
	Summary:  "An instance that is protected from deletion cannot be deleted.",
	Evidence: evidence.Described("Instance.deletionProtection"),
	On:       resource.OnDelete,
	Check: func(v *resource.View) error {
		if v.Doc.Bool("deletionProtection") {
			return errResourceUsage("Resource cannot be deleted if it's protected against deletion.")
		}
		return nil
	},
}}

var isQualifiedHostname = naming.Rule(1, 253, `(?:[a-zA-Z0-9](?:[-a-zA-Z0-9]{0,61}[a-zA-Z0-9])?\.)+[-a-zA-Z0-9]{0,63}`)

// checkInstanceScopes leaves a group's instances alone, which start without the bad scopes of their template.
func checkInstanceScopes(v *resource.View) error {
	if v.Key != v.Target {
		return nil
	}
	for _, scope := range v.Doc.Texts("serviceAccounts[0].scopes") {
		isOpenID := scope == "openid" || scope == "email" || scope == "profile"
		if scope != "" && !isOpenID && !strings.Contains(scope, "://") {
			return apierror.Invalid("One or more of the service account scopes are invalid: '%.200s'", scope)
		}
	}
	return nil
}
