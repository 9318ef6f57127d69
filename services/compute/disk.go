package compute

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var disks = resource.Kind{
	Collection: "disks",
	States:     usualStates,
	Methods: map[string]resource.Handler{
		"insert":                    insertWithParameter("sourceImage"),
		"resize":                    resource.Edit(resizeDisk),
		"addResourcePolicies":       resource.Edit(addDiskPolicies),
		"removeResourcePolicies":    resource.Edit(removeDiskPolicies),
		"createSnapshot":            snapshotDisk,
		"updateKmsKey":              updateKmsKey("diskEncryptionKey"),
		"startAsyncReplication":     startDiskReplication,
		"stopAsyncReplication":      stopDiskReplication,
		"stopGroupAsyncReplication": stopDiskGroupReplication,
	},
	References: []resource.Reference{
		resource.Ref("type", "diskTypes"),
		resource.Ref("replicaZones[]", "zones"),
		resource.Ref("resourcePolicies[]", "resourcePolicies"),
		resource.Ref("storagePool", "storagePools"),
		{Path: primaryDiskField, To: []string{"disks"}, Weak: true},
		fromImage, fromSnapshot, fromDisk, fromInstantSnapshot, underLicenses,
	},
	Validate:  requireDiskSourceExists,
	Mutations: slices.Concat(diskMutations, diskKeyMutations),
	Refusals: slices.Concat(diskSourceRefusals, diskRefusals, diskPerformanceRefusals, []*resource.Refusal{
		diskShrunk, suppliedKeyLength, kmsKeyAbsent, notASecondaryDisk,
	}),
	Doubts:   diskDoubts,
	Outputs:  document.Object{"status": "READY", "satisfiesPzi": true, "locked": false},
	Complete: resource.InOrder(recordDiskSource, recordPrimaryDisk),
	BeforeDelete: func(d *resource.Draft) error {
		for _, snapshot := range d.Users(d.Key, "instantSnapshots") {
			if err := d.Delete(snapshot.Key); err != nil {
				return err
			}
		}
		return nil
	},
	Compose: func(d *resource.Draft) error {
		d.Doc.Set("users", linksOf(d.UserKeys(d.Key, "instances")))
		return nil
	},
}

var diskMutations = []mutation.Mutation{{
	ID:       "compute.disk.image-family-resolved",
	Summary:  "An image family comes back as the link of its newest image.",
	Evidence: evidence.RecordedIn("computeinstancebasicexample"),
	Phase:    mutation.Create,
	Rule:     resolveImageFamily,
}, {
	ID:       "compute.disk.clone-inherits",
	Summary:  "A clone has the type, IOPS and throughput of its source disk, unless it has its own.",
	Evidence: evidence.Documented(diskCloneGuide),
	Phase:    mutation.Create,
	Rule:     diskSourceRule(mutation.KindDefault, inheritFromClonedDisk, "type", diskIops, diskThroughput),
}, {
	ID:       "compute.disk.defaults",
	Summary:  "A disk is a standard persistent disk with blocks of 4096 bytes, unless it says otherwise.",
	Evidence: evidence.RecordedIn("computeinstancebasicexample", "zonalcomputedisk"),
	Phase:    mutation.Create,
	Rule: mutation.Defaults(`{
		"type": "pd-standard", "physicalBlockSizeBytes": "4096", "enableConfidentialCompute": false, "multiWriter": false
	}`),
}, {
	ID:       "compute.disk.default-size",
	Summary:  "A disk without a size has that of its source, or else its type's default: 500 GB for pd-standard.",
	Evidence: evidence.Described("Disk.sizeGb", "DiskType.defaultDiskSizeGb"),
	Phase:    mutation.Create,
	Rule: diskSourceRule(mutation.KindDefault, func(d *resource.Draft, source diskSource) {
		size := cmp.Or(d.Doc.Int("sizeGb"), source.sizeGb(), knownDiskTypes[diskTypeName(d.Doc)].defaultGb)
		d.Doc["sizeGb"] = strconv.Itoa(size)
	}, "sizeGb"),
}, {
	ID:       "compute.disk.inherits-from-source",
	Summary:  "A disk has the licences, guest OS features and architecture of its source, unless it has its own.",
	Evidence: evidence.RecordedIn("computeinstancebasicexample"),
	Phase:    mutation.Create,
	Rule:     inheritContent,
}, {
	ID:       "compute.disk.source-licenses-added",
	Summary:  "A disk that names licences has those of its source too.",
	Evidence: evidence.Inferred("a licence cannot be shed by copying: see the description of License.transferable"),
	Phase:    mutation.Create,
	Rule:     joinSourceList("licenses"),
}, {
	ID:       "compute.disk.source-features-added",
	Summary:  "A disk that names guest OS features has those of its source too.",
	Evidence: evidence.Inferred("the instance tests of hashicorp/terraform-provider-google list the image's features before their own"),
	Phase:    mutation.Create,
	Rule:     joinSourceList("guestOsFeatures"),
}, {
	ID:       "compute.disk.extreme-default-iops",
	Summary:  "A pd-extreme disk sent without IOPS has 100000.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/12020"),
	Phase:    mutation.Create,
	When:     whereDoc(func(disk document.Object) bool { return diskTypeName(disk) == "pd-extreme" }),
	Rule:     mutation.Default("provisionedIops", "100000"),
}, {
	ID:      "compute.disk.hyperdisk-default-performance",
	Summary: "A Hyperdisk sent without IOPS or throughput has an amount that follows from its size.",
	Evidence: evidence.Inferred(hyperdiskBalancedGuide,
		"that page has the amounts for Hyperdisk Balanced, and the others are from memory"),
	Phase: mutation.Create,
	Rule:  mutation.Custom(mutation.KindDefault, provisionHyperdisk, "provisionedIops", "provisionedThroughput"),
}, {
	ID:       "compute.disk.hyperdisk-default-access-mode",
	Summary:  "A Hyperdisk has one writer, unless it says otherwise.",
	Evidence: evidence.Described("Disk.accessMode"),
	When:     diskIsHyperdisk,
	Rule:     mutation.Default("accessMode", "READ_WRITE_SINGLE"),
}, licenseCodesListed}

var diskIsHyperdisk = whereDoc(func(disk document.Object) bool {
	return strings.HasPrefix(diskTypeName(disk), "hyperdisk-")
})

// inheritFromClonedDisk leaves a regional clone of a zonal Hyperdisk alone, since that has to be of another type.
func inheritFromClonedDisk(d *resource.Draft, source diskSource) {
	name := diskTypeName(source.doc)
	if source.field != fromDisk.Path || d.Key.Within("regions") != "" && !knownDiskTypes[name].regional {
		return
	}
	d.Doc["type"] = cmp.Or(d.Doc.Text("type"), name)
	if diskTypeName(d.Doc) != name {
		return
	}
	for _, field := range []string{diskIops, diskThroughput} {
		if d.Doc.Int(field) == 0 {
			d.Doc.Set(field, source.doc[field])
		}
	}
}

func diskTypeName(disk document.Object) string {
	return path.Base(cmp.Or(disk.Text("type"), "pd-standard"))
}

func resizeDisk(d *resource.Draft) error {
	size, old := d.Body.Int("sizeGb"), d.Old.Int("sizeGb")
	if size <= old && d.Enforces(diskShrunk) {
		return diskShrunk.Raise(apierror.InvalidField("sizeGb", size,
			"New disk size '%d' GiB must be larger than existing size '%d' GiB.", size, old))
	}
	d.Doc["sizeGb"] = d.Body["sizeGb"]
	return nil
}

func addDiskPolicies(d *resource.Draft) error {
	for _, spelling := range d.Body.Texts("resourcePolicies") {
		policy, err := d.Resolve(serviceName, d.Key, "resourcePolicies", spelling, "resourcePolicies")
		if err != nil {
			return err
		}
		if diskPolicyIndex(d.Doc, policy.Key.Path()) >= 0 {
			return apierror.InvalidField("resourcePolicies", spelling, "The resource policy is already attached to the disk.")
		}
		d.Doc.Append("resourcePolicies", link(policy.Key))
	}
	return nil
}

func removeDiskPolicies(d *resource.Draft) error {
	for _, spelling := range d.Body.Texts("resourcePolicies") {
		policy, err := d.Resolve(serviceName, d.Key, "resourcePolicies", spelling, "resourcePolicies")
		if err != nil {
			return err
		}
		i := diskPolicyIndex(d.Doc, policy.Key.Path())
		if i < 0 {
			return apierror.InvalidField("resourcePolicies", spelling, "The resource policy is not attached to the disk.")
		}
		d.Doc["resourcePolicies"] = slices.Delete(d.Doc.List("resourcePolicies"), i, i+1)
	}
	return nil
}

func diskPolicyIndex(disk document.Object, policyPath string) int {
	return slices.IndexFunc(disk.Texts("resourcePolicies"), func(stored string) bool { return keyOf(stored).Path() == policyPath })
}
