package run

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var isQuantity = regexp.MustCompile(`^\+?[0-9.]+(?:[eE][-+]?[0-9]+|[numkMGTPE]|[KMGTPE]i)?$`).MatchString

func checkLimits(v *resource.View) error {
	for _, container := range templateOf(v.Doc).Objects("containers") {
		limits := container.Object("resources.limits")
		for _, name := range limits.Keys() {
			value := limits.Text(document.Child("", name))
			if !slices.Contains([]string{"cpu", "memory", "nvidia.com/gpu"}, name) || value != "" && !isQuantity(value) {
				return apierror.BadRequest("template.containers.resources.limits: %.100q is not a valid limit for %.100q. "+
					"The limits are cpu, memory and nvidia.com/gpu, each a quantity such as 500m or 2Gi.", value, name)
			}
		}
	}
	return nil
}

var units = map[string]float64{"": 1, "m": 1e-3, "k": 1e3, "M": 1e6, "G": 1e9, "Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30}

// quantity returns the value of one of Kubernetes' quantities, such as 500m or 2Gi, or 0 if the text is not one.
func quantity(text string) float64 {
	unit := strings.TrimLeft(text, "0123456789.")
	number, _ := strconv.ParseFloat(strings.TrimSuffix(text, unit), 64)
	return number * units[unit]
}

// limitsOf returns the CPUs and the bytes of a template's only container. How sidecars count is not known, so with those it returns false.
func limitsOf(template document.Object) (cpu, memory float64, ok bool) {
	limits := template.Object("containers[0].resources.limits")
	cpu, memory = quantity(limits.Text("cpu")), quantity(limits.Text("memory"))
	return cpu, memory, cpu > 0 && memory > 0 && !template.Has("containers[1]")
}

// memoryRanges are by the number of CPUs.
var memoryRanges = map[float64]struct{ least, most string }{
	1: {"128Mi", "4Gi"}, 2: {"128Mi", "8Gi"}, 4: {"2Gi", "16Gi"}, 6: {"4Gi", "24Gi"}, 8: {"4Gi", "32Gi"},
}

func checkMemory(v *resource.View) error {
	cpu, memory, ok := limitsOf(templateOf(v.Doc))
	allowed, isListed := memoryRanges[cpu]
	// No source says whether the lower bound lets 2G pass for 2Gi, so it is read in the smaller unit.
	least := quantity(strings.TrimSuffix(allowed.least, "i"))
	if ok && isListed && (memory < least || memory > quantity(allowed.most)) {
		return apierror.BadRequest("template.containers[0].resources.limits.memory: Invalid value specified for memory. "+
			"For %.1f CPU, memory must be between %s and %s inclusive.", cpu, allowed.least, allowed.most)
	}
	return nil
}

func checkSize(v *resource.View) error {
	template := templateOf(v.Doc)
	cpu, memory, ok := limitsOf(template)
	var conflict string
	switch {
	case template.Text("executionEnvironment") == "EXECUTION_ENVIRONMENT_GEN2":
		conflict = "gen2 execution environment"
	case !template.Bool("containers[0].resources.cpuIdle"):
		conflict = "cpu always allocated (unthrottled)"
	}
	switch {
	case !ok:
		return nil
	case cpu < 1 && (conflict != "" || template.Int("maxInstanceRequestConcurrency") > 1):
		return apierror.BadRequest("template.containers.resources.limits.cpu: Invalid value specified for cpu. "+
			"Total cpu < 1 is not supported with %s.", cmp.Or(conflict, "concurrency > 1"))
	case memory < quantity("512M") && conflict != "":
		return apierror.BadRequest("template.containers.resources.limits.memory: Invalid value specified for memory. "+
			"Total memory < 512 Mi is not supported with %s.", conflict)
	}
	return nil
}
