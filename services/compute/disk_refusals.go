package compute

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const diskCloneGuide = "https://docs.cloud.google.com/compute/docs/disks/clone-duplicate-disks"

const notInDiskRegion = "It must be in the same region as the disk."

var diskRefusals = []*resource.Refusal{{
	ID:       "compute.disk.hyperdisk-multi-writer",
	Summary:  "Hyperdisk Balanced is shared by its access mode, and takes no multiWriter.",
	Evidence: evidence.Reported("https://github.com/kubernetes-sigs/gcp-compute-persistent-disk-csi-driver/pull/1864"),
	On:       resource.OnCreate,
	When: whereDoc(func(disk document.Object) bool {
		return disk.Bool("multiWriter") && diskTypeName(disk) == hyperdiskBalanced
	}),
	Check: resource.RejectField("multiWriter",
		"Cannot specify the multi writer field for 'hyperdisk-balanced' disks, please use access mode instead."),
}, {
	ID:       "compute.disk.size-out-of-range",
	Summary:  "A disk's size cannot be negative, or above the most that its type allows.",
	Evidence: evidence.Remembered(),
	Check:    asAsked(checkDiskSize),
}, {
	ID:       "compute.disk.hyperdisk-too-small",
	Summary:  "A Hyperdisk has at least the size that its type needs: 4 GB for Balanced and ML, 64 for Extreme and 2048 for Throughput.",
	Evidence: evidence.Documented(diskErrorsGuide, "https://github.com/kubernetes-sigs/gcp-compute-persistent-disk-csi-driver/issues/2038"),
	On:       resource.OnCreate,
	When:     diskIsHyperdisk,
	Check: func(v *resource.View) error {
		name, size := diskTypeName(v.Doc), v.Asked.Int("sizeGb")
		least := knownDiskTypes[name].leastGb
		if size > 0 && size < least {
			return apierror.BadRequest("Disk size cannot be smaller than %d GB for disk type %s.", least, name)
		}
		return nil
	},
}, {
	ID:      "compute.disk.regional-standard-too-small",
	Summary: "A regional standard persistent disk has at least 200 GB.",
	Evidence: evidence.Inferred("Google's error, as public notes on GKE's volumes quote it",
		"the provider's tests give 200 GB to regional disks of this type, and 10 to those of others"),
	On: resource.OnCreate,
	Check: func(v *resource.View) error {
		const least = 200
		size := v.Asked.Int("sizeGb")
		if v.Key.Within("regions") != "" && diskTypeName(v.Doc) == "pd-standard" && size > 0 && size < least {
			return apierror.InvalidField("resource.sizeGb", size, "Disk size cannot be smaller than %d GB.", least)
		}
		return nil
	},
}, {
	ID:       "compute.disk.smaller-than-source",
	Summary:  "A disk cannot be smaller than what it is made from.",
	Evidence: evidence.Described("Disk.sizeGb"),
	Check:    atLeastSourceSize("sizeGb"),
}, {
	ID:       "compute.disk.not-two-replica-zones",
	Summary:  "A regional disk has exactly two replica zones.",
	Evidence: evidence.Documented("the help of --replica-zones in gcloud compute disks create"),
	Check: func(v *resource.View) error {
		replicas := v.Doc.Texts("replicaZones")
		if v.Key.Within("regions") != "" && (len(replicas) != 2 || replicas[0] == replicas[1]) {
			return apierror.InvalidField("resource.replicaZones", strings.Join(replicas, ","),
				"A regional disk must have exactly two replica zones.")
		}
		return nil
	},
}, {
	ID:       "compute.disk.replica-zone-in-other-region",
	Summary:  "A disk's replica zones must be in its region.",
	Evidence: evidence.Documented("the help of --replica-zones in gcloud compute disks create"),
	Check:    rejectOtherRegions("replicaZones[]", notInDiskRegion),
}, {
	ID:       "compute.disk.policy-in-other-region",
	Summary:  "A disk's resource policies must be in its region.",
	Evidence: evidence.Remembered(),
	Check:    rejectOtherRegions("resourcePolicies[]", notInDiskRegion),
}, {
	ID:      "compute.disk.block-size-unsupported",
	Summary: "A disk's physical blocks have 4096 bytes, or in some projects 16384.",
	Evidence: evidence.Documented("the API's description of Disk.physicalBlockSizeBytes",
		"the provider's documentation of physical_block_size_bytes, which also allows 16384"),
	When:  mutation.And(mutation.Has("physicalBlockSizeBytes"), mutation.Not(mutation.Is("physicalBlockSizeBytes", "0", "4096", "16384"))),
	Check: resource.RejectField("physicalBlockSizeBytes", "The supported size is 4096."),
}, {
	ID:       "compute.disk.confidential-needs-keyed-hyperdisk",
	Summary:  "Only a Hyperdisk with an encryption key can be in confidential mode.",
	Evidence: evidence.Documented("the provider's documentation of enable_confidential_compute in google_compute_disk"),
	On:       resource.OnCreate,
	When: mutation.And(
		mutation.Is("enableConfidentialCompute", true),
		mutation.Not(mutation.And(diskIsHyperdisk, mutation.Has("diskEncryptionKey"))),
	),
	Check: resource.RejectField("enableConfidentialCompute", "Confidential mode needs a Hyperdisk with an encryption key."),
}, {
	ID:       "compute.disk.clone-elsewhere",
	Summary:  "A clone is in the zone or region of its source. A regional clone of a zonal disk has a replica in that disk's zone.",
	Evidence: evidence.Documented(diskCloneGuide),
	Check:    checkWithDiskSource(checkCloneLocation),
}, {
	ID:       "compute.disk.storage-pool-unsuitable",
	Summary:  "A disk's storage pool must be in its zone, and for disks of its type.",
	Evidence: evidence.Remembered(),
	On:       resource.OnCreate,
	Check:    checkDiskSuitsPool,
}, {
	ID:       "compute.disk.schedule-with-supplied-key",
	Summary:  "A disk with a customer-supplied key cannot have a snapshot schedule.",
	Evidence: evidence.Documented(snapshotScheduleGuide),
	When:     mutation.Has("diskEncryptionKey.sha256"),
	Check: func(v *resource.View) error {
		if countSnapshotSchedules(v) > 0 {
			return apierror.Invalid("A snapshot schedule cannot be attached to a disk with a customer-supplied encryption key.")
		}
		return nil
	},
}, {
	ID:       "compute.disk.too-many-schedules",
	Summary:  "A disk has at most 10 snapshot schedules.",
	Evidence: evidence.Documented(snapshotScheduleGuide),
	Check: func(v *resource.View) error {
		const most = 10
		if countSnapshotSchedules(v) > most {
			return apierror.Invalid("At most %d snapshot schedules can be attached to a disk.", most)
		}
		return nil
	},
}, {
	ID:        "compute.disk.immutable-fields",
	Summary:   "A disk's type, source, block size and storage pool cannot be changed.",
	Evidence:  evidence.Remembered(),
	Immutable: []string{"type", "sourceSnapshot", "sourceDisk", "sourceInstantSnapshot", "physicalBlockSizeBytes", "storagePool"},
}}

// The method resize raises this too, and also for the size that the disk has already.
var diskShrunk = &resource.Refusal{
	ID:       "compute.disk.size-not-increased",
	Summary:  "The size of a disk can only be increased.",
	Evidence: evidence.Described("disks.resize"),
	On:       resource.OnUpdate,
	Check: func(v *resource.View) error {
		size, old := v.Doc.Int("sizeGb"), v.Old.Int("sizeGb")
		if size < old {
			return apierror.InvalidField("resource.sizeGb", size, "Disk size cannot be smaller than the existing size (%d GB).", old)
		}
		return nil
	},
}

// checkDiskSize does not enforce a type's least size: Google makes persistent disks of 1 GB.
func checkDiskSize(v *resource.View) error {
	size, most := v.Doc.Int("sizeGb"), knownDiskTypes[diskTypeName(v.Doc)].mostGb
	if size < 0 || size > most {
		return apierror.InvalidField("resource.sizeGb", size, "Disk size must be between 1 GB and %d GB.", most)
	}
	return nil
}

func checkCloneLocation(v *resource.View, source diskSource) error {
	if source.field != fromDisk.Path || regionOf(source.key) == regionOf(v.Key) && source.key.Within("zones") == v.Key.Within("zones") {
		return nil
	}
	for _, replica := range v.Doc.Texts("replicaZones") {
		if keyOf(replica).Name == source.key.Within("zones") {
			return nil
		}
	}
	return apierror.InvalidField("resource.sourceDisk", link(source.key), "A clone must be in the location of its source disk.")
}

func checkDiskSuitsPool(v *resource.View) error {
	pool := v.Referenced("storagePool", "storagePools")
	if pool == nil {
		return nil
	}
	if pool.Key.Within("zones") != v.Key.Within("zones") {
		return apierror.InvalidField("resource.storagePool", link(pool.Key), "The storage pool must be in the zone of the disk.")
	}
	supported := linkedDocument(v, pool.Doc.Text("storagePoolType")).Texts("supportedDiskTypes")
	isOwnType := func(diskType string) bool { return keyOf(diskType).Name == diskTypeName(v.Doc) }
	if len(supported) > 0 && !slices.ContainsFunc(supported, isOwnType) {
		return apierror.InvalidField("resource.storagePool", link(pool.Key),
			"The storage pool does not hold disks of type %s.", diskTypeName(v.Doc))
	}
	return nil
}

func countSnapshotSchedules(v *resource.View) int {
	count := 0
	for _, policy := range v.Doc.Texts("resourcePolicies") {
		if linkedDocument(v, policy).Has("snapshotSchedulePolicy") {
			count++
		}
	}
	return count
}

// diskSourceRefusals are those of disks, images and snapshots alike.
var diskSourceRefusals = []*resource.Refusal{{
	ID:       "compute.disk.several-sources",
	Summary:  "A disk, an image or a snapshot is made from at most one source.",
	Evidence: evidence.Remembered(),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		named := namedDiskSources(v.Doc)
		if len(named) > 1 {
			return apierror.InvalidField("resource."+named[1].Path, v.Doc.Text(named[1].Path),
				"Cannot specify both %s and %s.", named[0].Path, named[1].Path)
		}
		return nil
	},
}, {
	ID:       "compute.disk.source-obsolete",
	Summary:  "Nothing can be made from an image that is obsolete or marked as deleted.",
	Evidence: evidence.Described("DeprecationStatus.state"),
	Check: checkWithDiskSource(func(_ *resource.View, source diskSource) error {
		state := source.doc.Text("deprecated.state")
		if state == "OBSOLETE" || state == "DELETED" {
			return apierror.Invalid("The resource '%s' is obsolete. New uses are not allowed.", source.key.Path())
		}
		return nil
	}),
}, {
	ID:      "compute.disk.source-key-required",
	Summary: "A source that is protected by a customer-supplied key can be used only with a key.",
	Evidence: evidence.Described("Disk.sourceImageEncryptionKey", "Disk.sourceSnapshotEncryptionKey",
		"Image.sourceDiskEncryptionKey", "Snapshot.sourceDiskEncryptionKey"),
	Check: checkWithDiskSource(func(v *resource.View, source diskSource) error {
		noun, field := singular(source.key.Kind()), source.field+"EncryptionKey"
		if source.doc.Has(noun+"EncryptionKey.sha256") && v.HasField(field) && !v.Doc.Has(field) {
			return errSuppliedKeyMissing(source.key)
		}
		return nil
	}),
}}

// atLeastSourceSize refuses a new resource whose size, if it has one, is less than its source's.
func atLeastSourceSize(field string) resource.Check {
	return checkWithDiskSource(func(v *resource.View, source diskSource) error {
		size := v.Doc.Int(field)
		if size != 0 && size < source.sizeGb() {
			return apierror.InvalidField("resource."+field, size, "Requested disk size cannot be smaller than the %s size (%d GB)",
				singular(source.key.Kind()), source.sizeGb())
		}
		return nil
	})
}
