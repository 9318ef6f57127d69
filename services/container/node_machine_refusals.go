package container

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// nodeMachineRefusals are for disks, GPUs and features that a pool's machines cannot have.
var nodeMachineRefusals = []*resource.Refusal{{
	ID:       "container.nodePool.machine-type-unknown",
	Summary:  "A pool's machine type must be one that Compute Engine has.",
	Evidence: evidence.Reported("https://github.com/keras-team/kinetic/issues/305"),
	When:     mutation.And(poolWrites("config.machineType"), mutation.Has("config.machineType")),
	Check: func(v *resource.View) error {
		if machineOf(v) == nil {
			return apierror.BadRequest("Invalid machine type %.200q in zone %q: GCE_NOT_FOUND", v.Doc.Text("config.machineType"), firstZoneOf(v))
		}
		return nil
	},
}, {
	ID:       "container.nodePool.machine-too-small",
	Summary:  "A pool cannot have f1-micro machines.",
	Evidence: evidence.Reported(quotedError),
	When:     mutation.And(poolWrites("config.machineType"), mutation.Is("config.machineType", "f1-micro")),
	Check:    badRequest("Node pools of f1-micro machines are not supported due to insufficient memory."),
}, {
	ID:       "container.nodePool.gpu-on-default-machine",
	Summary:  "A pool with GPUs must name a machine type.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/8387"),
	On:       resource.OnCreate,
	When:     mutation.Has("config.accelerators"),
	Check: func(v *resource.View) error {
		if v.Asked.Text("config.machineType") == "" {
			return apierror.BadRequest("Cannot use default machine type (e2-medium) with GPUs; choose a different machine type.")
		}
		return nil
	},
}, {
	ID:      "container.nodePool.gpu-unsuited-to-machine",
	Summary: "Older GPUs attach only to N1 machines, and a machine that comes with GPUs takes no other kind.",
	Evidence: evidence.Inferred(
		"https://github.com/skypilot-org/skypilot/issues/212 shows Compute Engine's error",
		"https://github.com/GoogleCloudPlatform/cluster-toolkit/pull/3024",
	),
	When:  poolWrites("config.machineType", "config.accelerators"),
	Check: checkNodeGPUs,
}, {
	ID:      "container.nodePool.disk-type-unsuited-to-machine",
	Summary: "Machines of the fourth generation boot from no persistent disk, and those of the third and G2 not from pd-standard.",
	Evidence: evidence.Inferred(
		"https://github.com/hashicorp/terraform-provider-google/issues/20247",
		"https://github.com/DataBiosphere/dsub/issues/301 shows Compute Engine's error",
		"https://github.com/kubernetes-sigs/gcp-compute-persistent-disk-csi-driver/issues/1391",
	),
	When:  poolWrites("config.machineType", "config.diskType", "config.bootDisk.diskType"),
	Check: checkNodeDiskType,
}, {
	ID:      "container.nodePool.disk-smaller-than-image",
	Summary: "A node's boot disk must have at least 12 GB, or 15 GB from version 1.36.3-gke.1480000.",
	Evidence: evidence.Reported(
		"https://github.com/GoogleCloudPlatform/magic-modules/pull/13788",
		"the API's description of NodeConfig.diskSizeGb",
	),
	Since: "2025-04-25",
	When:  poolWrites("config.diskSizeGb", "config.bootDisk.sizeGb"),
	Check: checkNodeDiskSize,
}, {
	ID:       "container.nodePool.boot-disk-given-twice",
	Summary:  "A boot disk's size and type must be the same in bootDisk as in diskSizeGb and diskType.",
	Evidence: evidence.Reported(clusterManual),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		config := v.Asked.Object("config")
		size, newSize := config.Int("diskSizeGb"), config.Int("bootDisk.sizeGb")
		kind, newKind := config.Text("diskType"), config.Text("bootDisk.diskType")
		if size != 0 && newSize != 0 && size != newSize || kind != "" && newKind != "" && kind != newKind {
			return apierror.BadRequest("Boot_disk must match disk_size_gb and disk_type where both are specified.")
		}
		return nil
	},
}, {
	ID:       "container.nodePool.local-ssd-on-e2",
	Summary:  "E2 machines, which are the default, cannot have local SSDs.",
	Evidence: providerTest("a comment in TestAccContainerCluster_withNodeConfig"),
	When:     mutation.And(poolWrites("config.machineType"), hasLocalSSDs, machineTypeMatches(regexp.MustCompile(`^e2-`))),
	Check:    badRequest("E2 machine types do not support local SSDs."),
}, {
	ID:      "container.nodePool.local-ssd-uses-mixed",
	Summary: "A pool cannot have local SSDs both as volumes and as ephemeral storage.",
	Evidence: evidence.Inferred(
		"https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/pull/902 shows it for the older fields",
		"GoogleCloudPlatform/cluster-toolkit@104708037 checks it for the newer ones",
	),
	On:    resource.OnCreate,
	When:  mutation.And(hasSSDVolumes, hasEphemeralSSDs),
	Check: badRequest("Can not use local SSDs as volumes when using ephemeral storage backed by local SSDs."),
}, {
	ID:      "container.nodePool.confidential-unsuited-to-machine",
	Summary: "Confidential nodes, in a pool or in a whole cluster, need a machine series that has their technology.",
	Evidence: evidence.Inferred(
		"https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/2418 shows it for C3",
		"https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/1386 names series without any",
	),
	When:  poolWrites("config.machineType", "config.confidentialNodes"),
	Check: checkConfidentialMachine,
}, {
	ID:       "container.nodePool.confidential-disk-on-ordinary-vm",
	Summary:  "A pool can have confidential boot disks only if it or its cluster has Confidential nodes.",
	Evidence: evidence.Reported(providerIssue + "18948"),
	Since:    "2024-07-28",
	On:       resource.OnCreate,
	When: mutation.And(
		switchedOn("config.enableConfidentialStorage"),
		notSwitchedOn("config.confidentialNodes.enabled"),
		mutation.If(func(d *resource.Draft, _ document.Object) bool {
			return !clusterOf(&d.View).Bool("confidentialNodes.enabled")
		}),
	),
	Check: resource.Reject(resource.Late(apierror.BadRequest(
		"Google Compute Engine: Cannot attach confidential disks to non-confidential VM."))),
}, {
	ID:       "container.nodePool.fast-socket-needs-gvnic",
	Summary:  "A pool of N1, N2 or A2 machines can have NCCL Fast Socket only with gVNIC.",
	Evidence: evidence.Inferred(clusterManual + " says so of any pool, but newer machines always have gVNIC"),
	When: mutation.And(
		poolWrites("config.fastSocket"),
		switchedOn("config.fastSocket.enabled"),
		notSwitchedOn("config.gvnic.enabled"),
		machineTypeMatches(regexp.MustCompile(`^(n1|n2|a2)-`)),
	),
	Check: badRequest("Fast socket requires gVNIC to be enabled on the node pool."),
}, {
	ID:       "container.nodePool.more-interfaces-than-cpus",
	Summary:  "A node with more than two network interfaces needs a vCPU for each.",
	Evidence: evidence.Reported(quotedError),
	On:       resource.OnCreate,
	When:     mutation.Has(extraNodeNetworks),
	Check: func(v *resource.View) error {
		cpus, interfaces := machineOf(v).Int("guestCpus"), 1+len(v.Doc.List(extraNodeNetworks))
		if cpus > 0 && interfaces > max(cpus, 2) {
			return apierror.BadRequest("Number of vCPUs (%d) must be greater than or equal to the number of node interfaces (%d).", cpus, interfaces)
		}
		return nil
	},
}}

var (
	hasSSDVolumes    = anyPositive("config.localSsdCount", rawBlockSSDs+".localSsdCount")
	hasEphemeralSSDs = anyPositive(ephemeralSSDs+".localSsdCount", betaEphemeralSSDs+".localSsdCount")
	hasLocalSSDs     = mutation.Or(hasSSDVolumes, hasEphemeralSSDs)
)

// These name what is known not to work, so that a series or a GPU that is newer is accepted.
var (
	machineWithoutGPUs         = regexp.MustCompile(`^(e2|n2d?|n4|c2d?|c3d?|c4[ad]?|t2[ad]|m[123])-`)
	machineWithoutStandardDisk = regexp.MustCompile(`^(a3|c3d?|g2|h3|m3|z3)-`)
	machineNeverConfidential   = regexp.MustCompile(`^(e2|g1|n1|n2|c2|t2[ad])-`)
	builtInGPU                 = regexp.MustCompile(`^nvidia-(l4|tesla-a100|a100|h100|h200|b200)`)
)

func checkNodeGPUs(v *resource.View) error {
	machine, builtIn := v.Doc.Text("config.machineType"), machineOf(v).Text("accelerators[0].guestAcceleratorType")
	for _, accelerator := range v.Doc.Objects("config.accelerators") {
		gpu := path.Base(accelerator.Text("acceleratorType"))
		needsOwnMachine := strings.HasPrefix(machine, "n1-") && builtInGPU.MatchString(gpu)
		// A GPU for workstations has the suffix -vws.
		if machineWithoutGPUs.MatchString(machine) || needsOwnMachine || !strings.HasPrefix(gpu, builtIn) {
			return apierror.BadRequest("[%.200s, %s] features are not compatible for creating instance.", gpu, machine)
		}
	}
	return nil
}

func checkNodeDiskType(v *resource.View) error {
	if v.Asked.Text("config.diskType") == "" && v.Asked.Text("config.bootDisk.diskType") == "" {
		return nil // GKE picks one that suits
	}
	machine, disk := v.Doc.Text("config.machineType"), cmp.Or(v.Doc.Text("config.bootDisk.diskType"), v.Doc.Text("config.diskType"))
	needsHyperdisk := fourthGeneration.MatchString(machine) && strings.HasPrefix(disk, "pd-")
	if needsHyperdisk || disk == "pd-standard" && machineWithoutStandardDisk.MatchString(machine) {
		return resource.Late(apierror.BadRequest(
			"Google Compute Engine: [%.200s, %.200s] features are not compatible for creating instance.", disk, machine))
	}
	return nil
}

func checkNodeDiskSize(v *resource.View) error {
	size, least := cmp.Or(v.Doc.Int("config.bootDisk.sizeGb"), v.Doc.Int("config.diskSizeGb")), 12
	if compareVersions(v.Doc.Text("version"), "1.36.3-gke.1480000") >= 0 {
		least = 15
	}
	if size == 0 || size >= least {
		return nil
	}
	return resource.Late(apierror.BadRequest(
		"Google Compute Engine: Invalid value for field 'resource.properties.disks[0].initializeParams.diskSizeGb': '%d'. "+
			"Disk cannot be smaller than the chosen image (%d.0 GB).", size, least))
}

func checkConfidentialMachine(v *resource.View) error {
	cluster, confidential := clusterOf(v), v.Doc.Object("config.confidentialNodes")
	if !confidential.Bool("enabled") {
		confidential = cluster.Object("confidentialNodes")
	}
	if !confidential.Bool("enabled") || cluster.Bool("autopilot.enabled") {
		return nil
	}
	const field = "confidentialInstanceType"
	machine := v.Doc.Text("config.machineType")
	technology := cmp.Or(confidential.Text(field), cluster.Text("confidentialNodes."+field), "SEV")
	if machineNeverConfidential.MatchString(machine) || strings.HasPrefix(machine, "c3-") && technology != "TDX" {
		return apierror.BadRequest("Confidential nodes feature is not supported for instance type %s on machine type %s.", technology, machine)
	}
	return nil
}
