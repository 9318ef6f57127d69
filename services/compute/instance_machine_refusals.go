package compute

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// instanceMachineRefusals are for features that an instance's machine type lacks. The provider's tests show that
// a template may ask for them: it is the instance made from it that is refused.
var instanceMachineRefusals = []*resource.Refusal{{
	ID:      "compute.instance.gpu-of-other-series",
	Summary: "The older GPUs attach only to an N1, and each newer one only to the series that is built around it.",
	Evidence: evidence.Reported(
		"https://github.com/kubernetes/test-infra/pull/35205", "https://github.com/skypilot-org/skypilot/issues/212", autoscalerTables,
	),
	When:  setsHardware("guestAccelerators"),
	Check: checkGPUSeries,
}, {
	ID:       "compute.instance.gpu-count-unsupported",
	Summary:  "A machine with built-in GPUs has just that many. An N1 takes a power of two, and enough of them for its vCPUs.",
	Evidence: evidence.Inferred(autoscalerTables),
	When:     setsHardware("guestAccelerators"),
	Check:    checkGPUCount,
}, {
	ID:       "compute.instance.e2-cpu-platform",
	Summary:  "An E2 instance cannot have a minimum CPU platform.",
	Evidence: evidence.Documented("Dataflow Prime's documentation, which quotes Compute's error"),
	When:     mutation.And(setsHardware("minCpuPlatform"), mutation.Has("minCpuPlatform")),
	Check: func(v *resource.View) error {
		if instanceSeries(v.Doc) == "e2" && !hasAutomaticPlatform(v.Doc) {
			return apierror.BadRequest("Setting minimum CPU platform is not supported for the selected machine type %s.", machineNameOf(v.Doc))
		}
		return nil
	},
}, {
	ID:      "compute.instance.cpu-platform-mismatch",
	Summary: "A minimum CPU platform cannot be older than the machine series, or of another maker.",
	Evidence: evidence.Reported(
		"https://github.com/cloudfoundry/bosh-google-cpi-release/issues/322", "https://github.com/clusterinthecloud/terraform/issues/49",
		"https://github.com/hashicorp/terraform-provider-google/issues/15471", autoscalerTables,
	),
	When:  setsHardware("minCpuPlatform"),
	Check: checkCPUPlatform,
}, {
	ID:       "compute.instance.confidential-machine-unsupported",
	Summary:  "SEV needs an N2D, C2D, C3D, C4D or G4, SEV-SNP an N2D, and TDX an A3 or a standard C3 or C4.",
	Evidence: evidence.Documented(confidentialVMGuide),
	When:     mutation.And(setsHardware("confidentialInstanceConfig"), whereDoc(lacksConfidentialType)),
	Check: resource.Reject(apierror.InvalidField("resource.confidentialInstanceConfig", "",
		"Confidential Instance Config can only be set on supported and compatible Confidential VM machine types.")),
}, {
	ID:      "compute.instance.threads-per-core-unsupported",
	Summary: "Threads per core are 1 or 2, and cannot be set on a T2A, a T2D, a shared core or a single vCPU.",
	Evidence: evidence.Documented(
		computeGuides+"instances/set-threads-per-core", "https://github.com/terraform-google-modules/terraform-google-vm/pull/236",
	),
	When:  setsHardware("advancedMachineFeatures.threadsPerCore"),
	Check: checkThreadsPerCore,
}, {
	ID:       "compute.instance.display-on-t2a",
	Summary:  "A T2A instance cannot have a virtual display.",
	Evidence: evidence.Documented("Compute's guide to virtual displays"),
	When: mutation.And(setsHardware("displayDevice"), whereDoc(func(vm document.Object) bool {
		return vm.Bool("displayDevice.enableDisplay") && instanceSeries(vm) == "t2a"
	})),
	Check: resource.RejectField("displayDevice.enableDisplay", "Virtual displays are not supported on T2A machine types."),
}, {
	ID:       "compute.instance.tier-1-unsupported",
	Summary:  "Tier 1 networking is not offered on an E2, an N1, an N4 or a Tau, nor with fewer than 30 vCPUs.",
	Evidence: evidence.Inferred("Compute's guide to Tier 1 networking lists the series; the least size is remembered"),
	When: mutation.And(setsHardware("networkPerformanceConfig"),
		mutation.Is("networkPerformanceConfig.totalEgressBandwidthTier", "TIER_1")),
	Check: func(v *resource.View) error {
		const leastCPUs = 30
		lacksTier := slices.Contains([]string{"e2", "n1", "n4", "n4a", "n4d", "t2a", "t2d"}, instanceSeries(v.Doc))
		cpus := guestCPUsOf(v)
		if lacksTier || cpus > 0 && cpus < leastCPUs && !hasGPUs(v) {
			return apierror.InvalidField("resource.networkPerformanceConfig.totalEgressBandwidthTier", "TIER_1",
				"Tier 1 networking is not supported by the machine type %s.", machineNameOf(v.Doc))
		}
		return nil
	},
}, {
	ID:      "compute.instance.local-ssd-unsupported",
	Summary: "An E2, a Tau or an N4 takes no local SSD, and a C3 or a C4 only if its machine type ends in -lssd.",
	Evidence: evidence.Documented(
		computeGuides+"disks/local-ssd", "https://github.com/hashicorp/terraform-provider-google/issues/16020",
	),
	When: mutation.And(setsHardware("disks"), whereDoc(hasLocalSSDs)),
	Check: func(v *resource.View) error {
		traits, known := machineSeriesTraits[instanceSeries(v.Doc)]
		offered := traits.localSSDs.unchecked || traits.localSSDs.counts != nil || strings.Contains(machineNameOf(v.Doc), "lssd")
		if known && !offered {
			return errFeaturesClash(machineNameOf(v.Doc), "local-ssd")
		}
		return nil
	},
}}

// localSSDCountUnsupported is also for templates, which Google checks against the whole series.
var localSSDCountUnsupported = &resource.Refusal{
	ID:      "compute.vm.local-ssd-count-unsupported",
	Summary: "A machine takes only certain numbers of local SSDs, and a larger one no small number.",
	Evidence: evidence.Documented(computeGuides+"disks/local-ssd",
		"https://github.com/yugabyte/yugabyte-db/issues/11284", "https://github.com/GoogleCloudPlatform/magic-modules/pull/9180"),
	When:  setsHardware("disks"),
	Check: checkLocalSSDCount,
}

func errFeaturesClash(first, second string) error {
	return apierror.BadRequest("[%s, %s] features are not compatible for creating instance.", first, second)
}

// guestCPUsOf returns an instance's number of vCPUs, or 0 if that is not known.
func guestCPUsOf(v *resource.View) int { return machineTypeOf(v, v.Doc).Int("guestCpus") }

func hasLocalSSDs(vm document.Object) bool {
	return slices.ContainsFunc(vm.Objects("disks"), isScratchDisk)
}

func gpuModelOf(gpu document.Object) (name string, model gpuModel) {
	name = path.Base(gpu.Text("acceleratorType"))
	return name, gpuModels[strings.TrimSuffix(name, "-vws")]
}

func checkGPUSeries(v *resource.View) error {
	series := instanceSeries(v.Doc)
	_, known := machineSeriesTraits[series]
	for _, gpu := range v.Doc.Objects("guestAccelerators") {
		name, model := gpuModelOf(gpu)
		if known && model.series != "" && model.series != series && gpu.Int("acceleratorCount") > 0 {
			return errFeaturesClash(machineNameOf(v.Doc), name)
		}
	}
	return nil
}

func checkGPUCount(v *resource.View) error {
	machine := machineTypeOf(v, v.Doc)
	builtIn := machine.Int("accelerators[0].guestAcceleratorCount")
	for i, gpu := range v.Doc.Objects("guestAccelerators") {
		name, model := gpuModelOf(gpu)
		field, count := document.Item("resource.guestAccelerators", i)+".acceleratorCount", gpu.Int("acceleratorCount")
		mostCPUs, offered := model.mostCPUs[count]
		switch {
		case count == 0 || model.series != instanceSeries(v.Doc):
		case builtIn > 0 && count != builtIn:
			return apierror.InvalidField(field, count, "The machine type %s has %d accelerator cards.", machineNameOf(v.Doc), builtIn)
		case model.mostCPUs == nil:
		case !offered:
			return apierror.InvalidField(field, count, "The number of %s cards must be one of %s.",
				name, bracketedCounts(slices.Sorted(maps.Keys(model.mostCPUs))))
		case machine.Int("guestCpus") > mostCPUs:
			return apierror.InvalidField(field, count, "An instance with that many %s cards can have at most %d vCPUs.", name, mostCPUs)
		}
	}
	return nil
}

func checkCPUPlatform(v *resource.View) error {
	traits, asked := machineSeriesTraits[instanceSeries(v.Doc)], v.Doc.Text("minCpuPlatform")
	if !traits.refusesPlatform(asked) {
		return nil
	}
	short := strings.NewReplacer("Intel", "", "AMD", "", " ", "")
	return apierror.BadRequest(
		"The selected machine type (%s) has a required CPU platform of %s. The minimum CPU platform must match this, but was %s.",
		machineNameOf(v.Doc), strings.ToLower(short.Replace(traits.oldestPlatform)), strings.ToLower(short.Replace(asked)))
}

func lacksConfidentialType(vm document.Object) bool {
	kind, series := confidentialTypeOf(vm), instanceSeries(vm)
	traits, known := machineSeriesTraits[series]
	if kind == "" || !known {
		return false
	}
	wrongClass := (series == "c3" || series == "c4") && !strings.Contains(machineNameOf(vm), "-standard-")
	return wrongClass || !slices.Contains(traits.confidential, kind)
}

func checkThreadsPerCore(v *resource.View) error {
	const field = "advancedMachineFeatures.threadsPerCore"
	machine, series := machineTypeOf(v, v.Doc), instanceSeries(v.Doc)
	switch threads := v.Doc.Int(field); {
	case threads == 0:
	case threads != 1 && threads != 2:
		return apierror.InvalidField("resource."+field, threads, "Must be 1 or 2.")
	case series == "t2a" || series == "t2d" || machine.Bool("isSharedCpu") || machine.Int("guestCpus") == 1:
		return apierror.BadRequest("The selected machine type (%s) does not support SMT settings.", machineNameOf(v.Doc))
	}
	return nil
}

func checkLocalSSDCount(v *resource.View) error {
	_, vm := vmOf(v)
	offer, count := machineSeriesTraits[instanceSeries(vm)].localSSDs, 0
	if offer.counts == nil {
		return nil
	}
	for _, attached := range vm.Objects("disks") {
		if !isScratchDisk(attached) {
			continue
		}
		if max(attached.Int("diskSizeGb"), attached.Int("initializeParams.diskSizeGb")) > 375 {
			return nil // larger partitions come in other numbers
		}
		count++
	}
	counts := offer.countsFor(guestCPUsOf(v))
	if slices.Contains(counts, count) {
		return nil
	}
	return apierror.BadRequest("Number of local SSDs for an instance of type %s should be one of %s, while [%d] is requested.",
		machineNameOf(vm), bracketedCounts(counts), count)
}

// bracketedCounts writes numbers as Google's errors do: [1, 2, 4].
func bracketedCounts(counts []int) string {
	return strings.ReplaceAll(fmt.Sprint(counts), " ", ", ")
}
