package compute

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// instanceDiskTypeRefusals are for disks that an instance cannot use as it asks to.
var instanceDiskTypeRefusals = []*resource.Refusal{{
	ID:      "compute.instance.disk-type-unsupported",
	Summary: "A disk's type must suit the machine series: older ones take few Hyperdisks, and the fourth generation only those.",
	Evidence: evidence.Reported(
		"https://github.com/rancher/harvester-cloud/issues/249", "https://github.com/GoogleCloudPlatform/cloud-image-tests/issues/229",
		"https://github.com/DataBiosphere/dsub/issues/301", "https://github.com/skypilot-org/skypilot/issues/3933", autoscalerTables,
	),
	When: setsHardware("disks"),
	Check: checkEachDisk(func(vm document.Object, disk diskInUse) error {
		// A Confidential VM takes a Hyperdisk in confidential mode although its series takes no other.
		if !disk.confidential && slices.Contains(machineSeriesTraits[instanceSeries(vm)].refusedDisks, disk.diskType) {
			return apierror.BadRequest("%s disk type cannot be used by %s machine type.", disk.diskType, machineNameOf(vm))
		}
		return nil
	}),
}, {
	ID:       "compute.instance.confidential-disk-unsupported",
	Summary:  "A disk in confidential mode needs a machine series that runs Confidential VMs.",
	Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/17378 shows it for H3", autoscalerTables),
	When:     setsHardware("disks"),
	Check: checkEachDisk(func(vm document.Object, disk diskInUse) error {
		series := instanceSeries(vm)
		traits, known := machineSeriesTraits[series]
		if disk.confidential && known && traits.confidential == nil && series != "a2" {
			return apierror.BadRequest("%s machine type is unsupported for %s disk type in confidential mode.", machineNameOf(vm), disk.diskType)
		}
		return nil
	}),
}, {
	ID:       "compute.instance.disk-type-not-bootable",
	Summary:  "Hyperdisk Extreme, ML and Throughput cannot be boot disks.",
	Evidence: evidence.Documented(computeGuides + "disks/hyperdisks"),
	When:     setsHardware("disks"),
	Check: checkEachDisk(func(_ document.Object, disk diskInUse) error {
		if disk.attached.Bool("boot") && slices.Contains([]string{hyperdiskExtreme, hyperdiskML, hyperdiskThroughput}, disk.diskType) {
			return apierror.BadRequest("%s disk type cannot be used as a boot disk.", disk.diskType)
		}
		return nil
	}),
}, {
	ID:       "compute.instance.hyperdisk-read-only",
	Summary:  "Hyperdisk Balanced cannot be attached read-only.",
	Evidence: evidence.Reported("https://github.com/google/cloud-forensics-utils/pull/530"),
	When:     setsHardware("disks"),
	Check: checkEachDisk(func(_ document.Object, disk diskInUse) error {
		if disk.diskType == hyperdiskBalanced && disk.attached.Text("mode") == "READ_ONLY" {
			return apierror.BadRequest("%s disk type cannot be attached in read-only mode.", disk.diskType)
		}
		return nil
	}),
}, {
	ID:       "compute.instance.no-replica-in-zone",
	Summary:  "A regional disk must have a replica in the zone of its instance.",
	Evidence: evidence.Described("AttachedDiskInitializeParams.replicaZones"),
	When:     setsAnyOf("disks"),
	Check: func(v *resource.View) error {
		inZone := func(zone string) bool { return path.Base(zone) == v.Key.Within("zones") }
		for _, disk := range disksInUse(v, v.Doc) {
			if len(disk.replicaZones) > 0 && !slices.ContainsFunc(disk.replicaZones, inZone) {
				return apierror.InvalidField(disk.field, "", "One replica zone of a regional disk must be the zone of the instance.")
			}
		}
		return nil
	},
}}

// instanceBootRefusals are for what an instance's operating system does not support.
var instanceBootRefusals = []*resource.Refusal{{
	ID:      "compute.instance.architecture-unlike-source",
	Summary: "A new boot disk cannot name another architecture than that of its image.",
	Evidence: evidence.Reported(
		"https://github.com/cirruslabs/cirrus-ci-docs/issues/1091", "https://github.com/googleapis/java-compute/issues/708",
	),
	On: resource.OnCreate,
	Check: func(v *resource.View) error {
		const field = "disks[0].initializeParams.architecture"
		asked, actual := v.Doc.Text(field), bootArchitecture(v)
		if isArchitecture(asked) && isArchitecture(actual) && asked != actual {
			return apierror.InvalidField("resource."+field, asked,
				"Requested architecture must be the same as the source resource architecture (%s).", actual)
		}
		return nil
	},
}, {
	ID:       "compute.instance.architecture-mismatch",
	Summary:  "An Arm machine needs an Arm boot disk, and an x86 machine an x86 one.",
	Evidence: evidence.Reported("https://github.com/related-sciences/gce-github-runner/issues/46"),
	When:     setsHardware("disks[0].source"),
	Check: func(v *resource.View) error {
		_, known := machineSeriesTraits[instanceSeries(v.Doc)]
		disk, machine := bootArchitecture(v), machineTypeOf(v, v.Doc).Text("architecture")
		if known && isArchitecture(disk) && isArchitecture(machine) && disk != machine {
			return errResourceUsage("Requested boot disk architecture (" + disk + ") is not compatible with machine type architecture (" +
				machine + ").")
		}
		return nil
	},
}, {
	ID:       "compute.instance.shielded-without-uefi",
	Summary:  "Shielded VM settings need a boot disk with the feature UEFI_COMPATIBLE, even if they are all off.",
	Evidence: evidence.Reported("https://github.com/mitchellh/vagrant-google/pull/249"),
	When:     mutation.And(setsAnyOf("shieldedInstanceConfig"), mutation.Has("shieldedInstanceConfig")),
	Check: requireBootFeature("UEFI_COMPATIBLE", apierror.InvalidField("resource.shieldedInstanceConfig", "",
		"Shielded VM Config can only be set when using a UEFI-compatible disk.")),
}, {
	ID:       "compute.instance.gvnic-without-driver",
	Summary:  "An interface of the type GVNIC needs a boot disk with the feature GVNIC.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/compute-virtual-ethernet-linux/issues/73"),
	On:       resource.OnCreate,
	When: whereDoc(func(vm document.Object) bool {
		return slices.Contains(vm.All("networkInterfaces[].nicType"), any("GVNIC"))
	}),
	Check: requireBootFeature("GVNIC", errNoGVNICDriver),
}, {
	ID:      "compute.instance.machine-needs-gvnic",
	Summary: "A T2A, or a VM of the third generation or later, needs a boot disk with the feature GVNIC.",
	Evidence: evidence.Reported(
		"https://github.com/google/syzkaller/pull/6268", "https://github.com/siderolabs/pkgs/issues/1295",
		"https://github.com/siderolabs/talos/issues/12004",
	),
	Since: "2025-08-08",
	When:  mutation.And(setsHardware(), whereDoc(hasOnlyModernDevices), mutation.Not(whereDoc(isBareMetal))),
	Check: requireBootFeature("GVNIC", errNoGVNICDriver),
}}

var errNoGVNICDriver = apierror.Invalid("NetworkInterface NicType can only be set to GVNIC on instances with GVNIC GuestOsFeature.")

// persistentLocalSSD is also for templates.
var persistentLocalSSD = &resource.Refusal{
	ID:       "compute.vm.persistent-local-ssd",
	Summary:  "A disk of the type local-ssd must be attached as SCRATCH.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-vm/issues/76"),
	When:     setsAnyOf("disks"),
	Check: func(v *resource.View) error {
		field, vm := vmOf(v)
		for _, at := range vm.Expand("disks[]") {
			diskType := vm.Text(at + ".initializeParams.diskType")
			if path.Base(diskType) == "local-ssd" && !isScratchDisk(vm.Object(at)) {
				return apierror.InvalidField(field+"."+at+".initializeParams.diskType", diskType, "Cannot create local SSD as persistent disk.")
			}
		}
		return nil
	},
}

// A diskInUse is one of an instance's persistent disks, which may be yet to be made.
type diskInUse struct {
	field        string // in the request
	attached     document.Object
	diskType     string
	confidential bool
	replicaZones []string
}

func disksInUse(r resource.Reader, instance document.Object) []diskInUse {
	var disks []diskInUse
	for i, attached := range instance.Objects("disks") {
		if isScratchDisk(attached) {
			continue
		}
		spec := attached.Object("initializeParams")
		diskType := spec.Text("diskType")
		if attached.Text("source") != "" {
			spec = linkedDocument(r, attached.Text("source"))
			diskType = spec.Text("type")
		}
		disks = append(disks, diskInUse{
			field: document.Item("resource.disks", i), attached: attached, diskType: path.Base(diskType),
			confidential: spec.Bool("enableConfidentialCompute"), replicaZones: spec.Texts("replicaZones"),
		})
	}
	return disks
}

func isHyperdiskInUse(disk diskInUse) bool { return strings.HasPrefix(disk.diskType, "hyperdisk-") }

func checkEachDisk(check func(vm document.Object, disk diskInUse) error) resource.Check {
	return func(v *resource.View) error {
		for _, disk := range disksInUse(v, v.Doc) {
			if err := check(v.Doc, disk); err != nil {
				return err
			}
		}
		return nil
	}
}

// bootContent returns an instance's boot disk, or what that is about to be made from. It is nil if neither is known.
func bootContent(v *resource.View) document.Object {
	boot := v.Doc.Object("disks[0]")
	if !boot.Bool("boot") {
		return nil
	}
	if boot.Text("source") != "" {
		return linkedDocument(v, boot.Text("source"))
	}
	image, err := resolveImage(v, "", boot.Text("initializeParams.sourceImage"))
	if err == nil {
		return image.Doc
	}
	snapshot := v.Referenced("disks[0].initializeParams.sourceSnapshot", "snapshots")
	if snapshot == nil {
		return nil
	}
	return snapshot.Doc
}

func bootArchitecture(v *resource.View) string {
	return cmp.Or(bootContent(v).Text("architecture"), v.Doc.Text("disks[0].initializeParams.architecture"))
}

func isArchitecture(name string) bool { return name == "X86_64" || name == "ARM64" }

func bootsWithFeature(v *resource.View, feature string) bool {
	const features = "guestOsFeatures[].type"
	return slices.Contains(slices.Concat(v.Doc.All("disks[0]."+features), bootContent(v).All(features)), any(feature))
}

// requireBootFeature refuses an instance whose boot disk is known to lack a guest OS feature.
func requireBootFeature(feature string, err error) resource.Check {
	return func(v *resource.View) error {
		if bootContent(v) != nil && !bootsWithFeature(v, feature) {
			return err
		}
		return nil
	}
}
