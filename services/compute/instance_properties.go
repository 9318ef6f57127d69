package compute

import (
	"maps"
	"slices"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// This file has what Google does alike to a "VM": an instance, or a template's properties.

// vmMutations are those of both instances and templates.
var vmMutations = slices.Concat(onVMs(mutation.Mutation{
	ID:       "compute.vm.default-scheduling",
	Summary:  "A VM that is not preemptible is a standard one that restarts and migrates, unless it says otherwise.",
	Evidence: evidence.RecordedIn("computetargetinstance", "gcloud-computeinstancetemplates-crud"),
	When: whereDoc(func(vm document.Object) bool {
		return !isInterruptible(vm.Object("scheduling"))
	}),
	Rule: mutation.Defaults(`{"scheduling": {
		"automaticRestart": true, "onHostMaintenance": "MIGRATE", "preemptible": false, "provisioningModel": "STANDARD"
	}}`).LeavingEmpty("scheduling"), // the provider crashes on an instance without it
}, mutation.Mutation{
	ID:       "compute.vm.default-device-name",
	Summary:  "A disk without a device name is persistent-disk-N, or local-ssd-N.",
	Evidence: evidence.RecordedIn("computeinstancebasicexample", "gcloud-computeinstancetemplates-crud"),
	Rule:     mutation.Custom(mutation.KindDefault, nameDevices, "disks[].deviceName"),
}), []mutation.Mutation{{
	ID:       "compute.vm.preemptible-scheduling",
	Summary:  "A preemptible or Spot VM neither restarts nor migrates.",
	Evidence: evidence.Described("Scheduling.automaticRestart", "Scheduling.onHostMaintenance"),
	Type:     "Scheduling",
	When:     whereDoc(isInterruptible),
	Rule:     mutation.Defaults(`{"automaticRestart": false, "onHostMaintenance": "TERMINATE"}`),
}, {
	ID:       "compute.vm.spot-termination-action",
	Summary:  "A Spot VM without a termination action comes back with STOP.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/pull/778"),
	Type:     "Scheduling",
	When:     mutation.Is("provisioningModel", "SPOT"),
	Rule:     mutation.Default("instanceTerminationAction", "STOP"),
}, {
	ID:       "compute.vm.spot-preemptible",
	Summary:  "A Spot VM comes back preemptible although it did not say so.",
	Evidence: evidence.Inferred("Google refuses a Spot VM that says the opposite, and public code notes that it records both"),
	Type:     "Scheduling",
	When:     mutation.Is("provisioningModel", "SPOT"),
	Rule:     mutation.Default("preemptible", true),
}, {
	ID:       "compute.vm.blank-scheduling-omitted",
	Summary:  "A provisioning model or a termination action that is sent empty is left out.",
	Evidence: evidence.RecordedIn("computeinstancebasicexample"),
	Type:     "Scheduling",
	Rule: mutation.Custom(mutation.KindOmit, func(_ *resource.Draft, scheduling document.Object) error {
		maps.DeleteFunc(scheduling, func(_ string, value any) bool { return value == "" })
		return nil
	}, "provisioningModel", "instanceTerminationAction"),
}, {
	ID:       "compute.vm.shutdown-nanos-dropped",
	Summary:  "The duration of a graceful shutdown loses its fraction of a second.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/12963"),
	Type:     "Scheduling",
	Rule:     mutation.Omit("gracefulShutdown.maxDuration.nanos"),
}, {
	ID:       "compute.vm.recovery-timeout-nanos",
	Summary:  "A local SSD recovery timeout of whole seconds comes back with nanos set to 0.",
	Evidence: evidence.Inferred("the checks of the local SSD tests in hashicorp/terraform-provider-google 7.45.0"),
	Type:     "Scheduling",
	Rule:     mutation.Default("localSsdRecoveryTimeout.nanos", 0),
}, {
	ID:       "compute.vm.attached-disk-defaults",
	Summary:  "An attached disk is persistent and writable unless it says otherwise.",
	Evidence: evidence.Described("AttachedDisk.type", "AttachedDisk.mode"),
	Type:     "AttachedDisk",
	Rule:     mutation.Defaults(`{"type": "PERSISTENT", "mode": "READ_WRITE"}`),
}, {
	ID:       "compute.vm.default-network",
	Summary:  "An interface that names no network is in that of its subnetwork, or else in the default one.",
	Evidence: evidence.Described("NetworkInterface.network"),
	Type:     "NetworkInterface",
	When:     mutation.Not(mutation.Has("networkAttachment")),
	Rule:     mutation.Default("network", mutation.From(func(d *resource.Draft, nic document.Object) any { return nicNetwork(d, nic) })),
}, {
	ID:       "compute.vm.access-config-defaults",
	Summary:  "An access config is one-to-one NAT named external-nat unless it says otherwise.",
	Evidence: evidence.RecordedIn("computeinstancebasicexample"),
	Type:     "NetworkInterface",
	Rule:     mutation.Defaults(`{"accessConfigs[]": {"name": "external-nat", "type": "ONE_TO_ONE_NAT"}}`),
}, {
	ID:       "compute.vm.ipv6-access-config-defaults",
	Summary:  "An IPv6 access config is direct, of the premium tier and named external-ipv6 unless it says otherwise.",
	Evidence: evidence.Inferred(`the API's description of AccessConfig.type; the provider leaves "name" to the server`),
	Type:     "NetworkInterface",
	Rule:     mutation.Defaults(`{"ipv6AccessConfigs[]": {"name": "external-ipv6", "type": "DIRECT_IPV6", "networkTier": "PREMIUM"}}`),
}, {
	ID:       "compute.vm.default-network-tier",
	Summary:  "An access config without a tier has that of its reserved address, or else the project's default.",
	Evidence: evidence.Described("AccessConfig.networkTier", "Project.defaultNetworkTier"),
	Type:     "NetworkInterface",
	Rule: mutation.Default("accessConfigs[].networkTier", mutation.From(func(d *resource.Draft, config document.Object) any {
		reserved := poolOf(nil, false).reservationOf(d, config.Text("natIP"))
		if reserved != nil {
			return reserved.Doc["networkTier"]
		}
		return projectOf(d)["defaultNetworkTier"]
	})),
}})

// onVMs applies mutations to the two types that describe a whole VM.
func onVMs(mutations ...mutation.Mutation) []mutation.Mutation {
	var typed []mutation.Mutation
	for _, m := range mutations {
		for _, m.Type = range []string{"Instance", "InstanceProperties"} {
			typed = append(typed, m)
		}
	}
	return typed
}

func isInterruptible(scheduling document.Object) bool {
	return scheduling.Bool("preemptible") || isSpot(scheduling)
}

func isScratchDisk(attached document.Object) bool { return attached.Text("type") == "SCRATCH" }

// nameDevices numbers persistent disks by their place among all disks, and local SSDs among themselves.
func nameDevices(_ *resource.Draft, vm document.Object) error {
	for i, attached := range vm.Objects("disks") {
		prefix, number := "persistent-disk-", i
		if isScratchDisk(attached) {
			prefix, number = "local-ssd-", 0
		}
		for ; attached.Text("deviceName") == ""; number++ {
			name := prefix + strconv.Itoa(number)
			if !slices.Contains(vm.All("disks[].deviceName"), any(name)) {
				attached["deviceName"] = name
			}
		}
	}
	return nil
}

// completeVM sets what only the server makes.
func completeVM(vm document.Object) {
	completeMetadata(vm.Object("metadata"))
	for i, attached := range vm.Objects("disks") {
		attached.Merge(document.Object{"kind": "compute#attachedDisk", "index": i})
	}
	physical := 0
	for _, nic := range vm.Objects("networkInterfaces") {
		nic["kind"] = "compute#networkInterface"
		if parent := nic.Text("parentNicName"); parent != "" {
			nic["name"] = parent + "." + strconv.Itoa(nic.Int("vlan"))
		} else {
			nic["name"] = "nic" + strconv.Itoa(physical)
			physical++
		}
		for _, config := range accessConfigsOf(nic) {
			config["kind"] = "compute#accessConfig"
		}
	}
}
