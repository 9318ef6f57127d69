package compute

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var customTypeReplaced = mutation.Mutation{
	ID:      "compute.instance.custom-type-becomes-predefined",
	Summary: "A custom N1, N2, N2D or E2 with the CPUs and memory of a predefined machine type comes back as that type.",
	Evidence: evidence.Reported(
		"https://github.com/hashicorp/terraform/issues/20396",
		"https://github.com/hashicorp/terraform-provider-google/issues/7517",
		"https://github.com/hashicorp/terraform-provider-google/issues/12681",
		"https://github.com/hashicorp/terraform-provider-google/issues/13672",
	),
	When: mutation.If(func(d *resource.Draft, _ document.Object) bool { return d.Old == nil || d.Changed("machineType") }),
	Rule: mutation.Canonicalize("machineType", func(machineType string) string {
		collection, name := path.Split(machineType)
		if !isReplacedCustomType(name) {
			return machineType
		}
		return collection + predefinedTwin(name)
	}),
}

var customTypeDoubt = resource.Doubt{
	Field: "machineType",
	Why:   "The provider's documentation says that Google converts some custom machine types, and no source shows what becomes of this one.",
	When: whereDoc(func(vm document.Object) bool {
		name := machineNameOf(vm)
		hasOtherSpelling := predefinedTwin(name) != "" || strings.HasPrefix(name, "n1-custom-") || hasNeedlessExtension(name)
		return hasOtherSpelling && !isReplacedCustomType(name)
	}),
}

// isReplacedCustomType reports whether a machine type has a predefined twin, in a series where Google is known to use that instead.
func isReplacedCustomType(name string) bool {
	twin := predefinedTwin(name)
	series, _, _ := strings.Cut(twin, "-")
	return slices.Contains([]string{"n1", "n2", "n2d", "e2"}, series) && !predefinedMachines()[twin].shared
}

// predefinedTwin returns the predefined machine type with the series, CPUs and memory of a custom one, or "".
func predefinedTwin(name string) string {
	custom, ok := customMachine(name)
	if !ok {
		return ""
	}
	parts := customMachineName.FindStringSubmatch(name)
	series, cpus := cmp.Or(parts[1], "n1"), strconv.Itoa(custom.cpus)
	sizes := []string{"standard-" + cpus, "highmem-" + cpus, "highcpu-" + cpus}
	if custom.shared {
		sizes = []string{parts[2]}
	}
	for _, size := range sizes {
		twin := series + "-" + size
		if predefinedMachines()[twin].memoryGb == custom.memoryGb {
			return twin
		}
	}
	return ""
}

// hasNeedlessExtension reports whether a custom machine type asks for extended memory and fits without it.
func hasNeedlessExtension(name string) bool {
	plain, isExtended := strings.CutSuffix(name, "-ext")
	_, fits := customMachine(plain)
	return isExtended && fits
}
