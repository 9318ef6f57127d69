package notebooks

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const (
	machineType    = "gceSetup.machineType"
	minCPUPlatform = "gceSetup.minCpuPlatform"
)

// machineMutations show in an answer what Google reads from the instance's machine.
var machineMutations = []mutation.Mutation{{
	ID:       "notebooks.instance.default-image",
	Summary:  "An instance that names no image comes back with the family workbench-instances-2603.",
	Evidence: evidence.Recorded(v2Flight),
	Since:    "2026-08-12",
	Phase:    mutation.Render,
	When:     mutation.Not(mutation.Has("gceSetup.containerImage")),
	Rule:     mutation.Default("gceSetup.vmImage", document.Object{"project": imageProject, "family": imageFamily + "-2603"}),
}, {
	ID: "notebooks.instance.booted-machine-shown",
	Summary: "Once its machine has booted, an instance shows its machine type as a link, its machine's id, its image's version, its " +
		"reservation affinity and, while it runs, its health and its ephemeral address.",
	Evidence: evidence.Inferred(v2Flight, vmImageRecording+", of an instance that is still provisioning, has none of these"),
	Phase:    mutation.Render,
	When:     mutation.If(func(d *resource.Draft, _ document.Object) bool { return d.Private.Bool(booted) }),
	Rule:     mutation.Custom(mutation.KindInject, showBootedMachine, "gceSetup", "healthState"),
}}

// booted is the private field that tells that the machine has been started, stopped or reset, and so has booted.
// Until then an instance has the fields that Google returns just after a create.
const booted = "booted"

func markBooted(d *resource.Draft) error {
	d.Private[booted] = true
	return nil
}

func showBootedMachine(d *resource.Draft, doc document.Object) error {
	fill := func(field string, value any) {
		if !doc.Has(field) {
			doc.Set(field, value)
		}
	}
	sum := sha256.Sum256([]byte(doc.Text("id")))
	doc.Set("gceSetup.instanceId", strconv.FormatUint(binary.BigEndian.Uint64(sum[:])>>1, 10))
	fill("gceSetup.reservationAffinity", document.Object{"consumeReservationType": "RESERVATION_NONE"})
	if !doc.Has("gceSetup.containerImage") {
		fill(metadata+".version", "20260809-2130-rc0")
	}
	if doc.Has(machineType) {
		doc.Set(machineType, d.Link(zoneOf(d.Key).Child("machineTypes", path.Base(doc.Text(machineType)))))
	}
	if doc.Text("state") != active {
		return nil
	}
	doc["healthState"] = "HEALTHY"
	if doc.Has(nic) && !doc.Bool("gceSetup.disablePublicIp") {
		fill(nic+".accessConfigs", []any{document.Object{"externalIp": fmt.Sprintf("203.0.113.%d", sum[0])}})
	}
	return nil
}

// machineRefusals are Compute's rules for the machine, which fail the operation that makes or changes it.
var machineRefusals = []*resource.Refusal{{
	ID:      "notebooks.instance.accelerator-needs-other-machine",
	Summary: "A Tesla T4, P4, P100 or V100 needs an N1 machine, an A100 an A2, and an L4 a G2. The default machine type takes none.",
	Evidence: evidence.Inferred(
		"the provider's examples note that a machine with an accelerator cannot be an E2",
		"https://github.com/skypilot-org/skypilot/issues/212, for Compute's error",
	),
	Check: checkAcceleratorFits,
}, {
	ID:       "notebooks.instance.e2-with-cpu-platform",
	Summary:  "An E2 machine cannot have a minimum CPU platform.",
	Evidence: evidence.Inferred("a comment in TestAccWorkbenchInstance_updateMinCpuPlatform in " + provider),
	On:       resource.OnCreate,
	When:     mutation.Has(minCPUPlatform),
	Check:    checkTakesCPUPlatform,
}}

// acceleratorSeries gives the series of machine that an accelerator needs. Newer accelerators are not checked.
var acceleratorSeries = map[string]string{
	"NVIDIA_TESLA_T4": "n1", "NVIDIA_TESLA_P4": "n1", "NVIDIA_TESLA_P100": "n1", "NVIDIA_TESLA_V100": "n1",
	"NVIDIA_TESLA_T4_VWS": "n1", "NVIDIA_TESLA_P4_VWS": "n1", "NVIDIA_TESLA_P100_VWS": "n1",
	"NVIDIA_TESLA_A100": "a2", "NVIDIA_A100_80GB": "a2", "NVIDIA_L4": "g2",
}

// seriesOf returns n1 for n1-standard-4, and "" for an instance with no machine type.
func seriesOf(instance document.Object) string {
	if !instance.Has(machineType) {
		return ""
	}
	series, _, _ := strings.Cut(path.Base(instance.Text(machineType)), "-")
	if series == "custom" {
		return "n1"
	}
	return series
}

func checkAcceleratorFits(v *resource.View) error {
	if v.Old != nil && !v.Changed(machineType) && !v.Changed(accelerators) {
		return nil
	}
	accelerator := v.Doc.Text(accelerators + "[0].type")
	needed := acceleratorSeries[accelerator]
	if needed == "" || cmp.Or(seriesOf(v.Doc), needed) == needed {
		return nil
	}
	name := strings.ToLower(strings.ReplaceAll(accelerator, "_", "-"))
	return resource.Late(
		apierror.BadRequest("[%s, %.100s] features are not compatible for creating instance.", name, path.Base(v.Doc.Text(machineType))))
}

func checkTakesCPUPlatform(v *resource.View) error {
	if seriesOf(v.Doc) == "e2" && !strings.EqualFold(v.Doc.Text(minCPUPlatform), "Automatic") {
		return resource.Late(apierror.BadRequest("An E2 machine does not support a minimum CPU platform."))
	}
	return nil
}
