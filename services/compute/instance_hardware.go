package compute

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// bundledHardwareMutations come first, so that what they add gets the usual defaults.
var bundledHardwareMutations = []mutation.Mutation{{
	ID:      "compute.instance.bundled-local-ssds",
	Summary: "A machine type that comes with local SSDs, such as a Z3, gets them although the request lists none.",
	Evidence: evidence.Reported(
		"https://github.com/hashicorp/terraform-provider-google/issues/19648",
		"https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/4148",
	),
	Phase: mutation.Create,
	Rule:  mutation.Custom(mutation.KindInject, addBundledSSDs, "disks"),
}, {
	ID:       "compute.instance.bundled-ssd-size",
	Summary:  "The local SSDs of a Z3 have 3000 GB, whatever size was sent.",
	Evidence: evidence.Inferred("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/4148", "it has a plan, and no request"),
	Phase:    mutation.Create,
	When:     whereDoc(func(vm document.Object) bool { return instanceSeries(vm) == "z3" && !isBareMetal(vm) }),
	Rule: mutation.Override("disks[].diskSizeGb", mutation.From(func(_ *resource.Draft, attached document.Object) any {
		if isScratchDisk(attached) {
			return z3ScratchDiskGB
		}
		return nil
	})),
}, {
	ID:       "compute.instance.bundled-gpus-removed",
	Summary:  "An instance loses the GPUs that were built into its machine type when it is given another.",
	Evidence: evidence.Remembered(),
	Phase:    mutation.Update,
	When: mutation.If(func(d *resource.Draft, _ document.Object) bool {
		return isCallOf(&d.View, "setMachineType") && machineTypeOf(&d.View, d.Old).Has("accelerators")
	}),
	Rule: mutation.Omit("guestAccelerators"),
}, {
	ID:       "compute.instance.bundled-gpus",
	Summary:  "A machine type with built-in GPUs reports them although the request lists none.",
	Evidence: evidence.Inferred("hashicorp/terraform-provider-google@9fa66b61c3"),
	Rule:     mutation.Default("guestAccelerators", mutation.From(bundledGPUs)),
}, {
	ID:       "compute.instance.gpus-terminate",
	Summary:  "An instance with GPUs stops for host maintenance, since it cannot migrate.",
	Evidence: evidence.Hypothetical("https://github.com/loft-sh/devpod/issues/973 shows Google refusing such an instance instead"),
	When:     whereView(hasGPUs),
	Rule:     mutation.Defaults(`{"scheduling": {"onHostMaintenance": "TERMINATE"}}`),
}}

// machineTypeOf returns an instance's machine type, or nil.
func machineTypeOf(v *resource.View, instance document.Object) document.Object {
	key, ok := resolve(v.Request, v.Key, instance.Text("machineType"), []string{"machineTypes"})
	if !ok {
		return nil
	}
	return linkedDocument(v, link(key))
}

func addBundledSSDs(d *resource.Draft, instance document.Object) error {
	disks := instance.Objects("disks")
	if len(disks) == 0 || slices.ContainsFunc(disks, isScratchDisk) {
		return nil
	}
	bundle, size := machineTypeOf(&d.View, instance).Object("bundledLocalSsds"), scratchDiskGB
	if instanceSeries(instance) == "z3" {
		size = z3ScratchDiskGB
	}
	for range bundle.Int("partitionCount") {
		instance.Append("disks", document.Object{
			"type": "SCRATCH", "autoDelete": true, "diskSizeGb": size, "interface": cmp.Or(bundle.Text("defaultInterface"), "NVME"),
		})
	}
	return nil
}

func bundledGPUs(d *resource.Draft, instance document.Object) any {
	gpus := document.Object{}
	for _, gpu := range machineTypeOf(&d.View, instance).Objects("accelerators") {
		gpus.Append("list", document.Object{
			"acceleratorType":  link(d.Key.Beside("acceleratorTypes", gpu.Text("guestAcceleratorType"))),
			"acceleratorCount": gpu["guestAcceleratorCount"],
		})
	}
	return gpus["list"]
}

func hasGPUs(v *resource.View) bool {
	return len(v.Doc.List("guestAccelerators")) > 0 || machineTypeOf(v, v.Doc).Has("accelerators")
}
