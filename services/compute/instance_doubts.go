package compute

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var instanceDoubts = []resource.Doubt{customTypeDoubt, {
	Field: "networkInterfaces[].aliasIpRanges",
	Why:   "Google sorts an interface's alias ranges, in an order that magic-modules' pull request 12180 does not give.",
	When:  whereNIC(func(nic document.Object) bool { return len(nic.List("aliasIpRanges")) > 1 }),
}, {
	Field: "networkInterfaces[].ipv6AccessConfigs",
	Why:   "magic-modules' pull request 12485 says that Google may add an IPv6 access config to an interface that has only IPv6.",
	If:    isNewResource,
	When: whereNIC(func(nic document.Object) bool {
		return nic.Text("stackType") == "IPV6_ONLY" && len(nic.List("ipv6AccessConfigs")) == 0
	}),
}, {
	Field: "networkInterfaces[].nicType",
	Why:   "Google's documentation says that this machine series has no VirtIO, and not whether asking for it is refused or overridden.",
	When: mutation.And(whereDoc(hasOnlyModernDevices),
		whereNIC(func(nic document.Object) bool { return nic.Text("nicType") == "VIRTIO_NET" })),
}, {
	Field: "networkInterfaces[].network",
	Why:   "Google's documentation long ruled out two interfaces in one network, and allows it for some kinds of network.",
	When: whereDoc(func(vm document.Object) bool {
		networks := vm.All("networkInterfaces[].network")
		return len(networks) > 1 && slices.Contains(networks[1:], networks[0])
	}),
}, {
	Field: "disks[].interface",
	Why:   "Google's documentation says that this machine has only NVMe, and not whether asking for SCSI is refused or overridden.",
	// The provider puts SCSI in every template, and such instances start.
	If: func(v *resource.View) (bool, error) { return isCallOf(v, "insert") && !namesTemplate(v), nil },
	When: whereDoc(func(vm document.Object) bool {
		hasOnlyNVMe := hasOnlyModernDevices(vm) || confidentialTypeOf(vm) != ""
		return hasOnlyNVMe && slices.Contains(vm.All("disks[].interface"), any("SCSI"))
	}),
}, {
	Field: "confidentialInstanceConfig",
	Why:   "A comment in the provider's tests says that an explicit false for Confidential VM gives a diff, and not why.",
	If:    func(v *resource.View) (bool, error) { return isCallOf(v, "insert") && !namesTemplate(v), nil },
	When: whereDoc(func(vm document.Object) bool {
		return vm.Has("confidentialInstanceConfig") && confidentialTypeOf(vm) == ""
	}),
}, {
	Field: "reservationAffinity",
	Why:   "The API's description ties the instance to the named reservation, and gcpsim does not check that it exists or fits.",
	When:  mutation.Is("reservationAffinity.consumeReservationType", "SPECIFIC_RESERVATION"),
}, {
	Field: "resourcePolicies",
	Why:   "The provider's issue 17260 shows Google refusing an instance schedule unless Compute's service agent may start and stop VMs.",
	If: func(v *resource.View) (bool, error) {
		isSchedule := func(policy string) bool { return linkedDocument(v, policy).Has("instanceSchedulePolicy") }
		return slices.ContainsFunc(v.Doc.Texts("resourcePolicies"), isSchedule), nil
	},
}, {
	Field: "sourceMachineImage",
	Why:   "The API's description wants a machine image's customer-supplied key again, and no source shows Google's answer without it.",
	If: func(v *resource.View) (bool, error) {
		if !namesMachineImage(v) || v.Asked.Has("sourceMachineImageEncryptionKey") {
			return false, nil
		}
		return linkedDocument(v, v.Doc.Text("sourceMachineImage")).Has("machineImageEncryptionKey.sha256"), nil
	},
}}

var templateDoubts = []resource.Doubt{{
	Field: "properties.machineType",
	Why:   "The API's description says that a link in place of a machine type's name ends in an internal error.",
	When: whereDoc(func(template document.Object) bool {
		return strings.Contains(template.Text("properties.machineType"), "/")
	}),
}, {
	Field: "properties.disks[].autoDelete",
	Why:   "Cloud Foundation Fabric's pull request 890 says that auto-delete conflicts with a read-only disk, and not what Google does.",
	When: whereDoc(func(template document.Object) bool {
		return slices.ContainsFunc(template.Objects("properties.disks"), func(attached document.Object) bool {
			return attached.Bool("autoDelete") && attached.Text("mode") == "READ_ONLY"
		})
	}),
}}

// whereNIC holds for an instance with an interface that passes a test.
func whereNIC(test func(nic document.Object) bool) mutation.Condition {
	return whereDoc(func(vm document.Object) bool { return slices.ContainsFunc(vm.Objects("networkInterfaces"), test) })
}
