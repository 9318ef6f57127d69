package compute

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

var snapshots = resource.Kind{
	Collection: "snapshots",
	States:     uploadStates,
	Methods:    map[string]resource.Handler{"updateKmsKey": updateKmsKey("snapshotEncryptionKey")},
	References: []resource.Reference{fromDisk, fromInstantSnapshot},
	Mutations: slices.Concat(diskKeyMutations, []mutation.Mutation{{
		ID:      "compute.snapshot.default-storage-location",
		Summary: "A snapshot is stored where the project's snapshot settings say: at first, in the multi-region nearest to its disk.",
		Evidence: evidence.Inferred("the description of SnapshotSettings.storageLocation",
			"storage_locations is optional and computed in hashicorp/terraform-provider-google"),
		Phase: mutation.Create,
		Rule:  diskSourceRule(mutation.KindDefault, locateSnapshot, "storageLocations"),
	}, {
		ID:      "compute.snapshot.kms-key-inherited",
		Summary: "A snapshot that names no key has the Cloud KMS key of its disk.",
		Evidence: evidence.Inferred("https://github.com/mondoohq/cnspec/pull/3691",
			"that says that a snapshot always uses its disk's key; that it returns the key is from memory"),
		Phase: mutation.Create,
		Rule:  diskSourceRule(mutation.KindDefault, inheritKmsKey, "snapshotEncryptionKey"),
	}}),
	Refusals: append([]*resource.Refusal{{
		ID:       "compute.snapshot.source-required",
		Summary:  "A snapshot must name a source.",
		Evidence: evidence.Remembered(),
		On:       resource.OnCreate,
		Check: func(v *resource.View) error {
			if len(namedDiskSources(v.Doc)) == 0 && !v.Doc.Has("sourceDiskForRecoveryCheckpoint") {
				return apierror.Required("resource.sourceDisk")
			}
			return nil
		},
	}, {
		ID:       "compute.snapshot.chain-name-invalid",
		Summary:  "The name of a snapshot's chain is in the form of RFC 1035.",
		Evidence: evidence.Described("Snapshot.chainName"),
		Check:    namesFollowRFC1035("chainName"),
	}}, diskSourceRefusals...),
	Doubts: []resource.Doubt{upperCaseLocationDoubt("storageLocations")},
	// No disk holds data, so no snapshot does.
	Outputs: document.Object{
		"status": "READY", "storageBytes": "0", "storageBytesStatus": "UP_TO_DATE", "creationSizeBytes": "0", "downloadBytes": "0",
	},
	Complete: resource.InOrder(recordDiskSource, withDiskSource(func(d *resource.Draft, source diskSource) error {
		d.Doc.Mask(source.doc, contentFields)
		d.Doc["diskSizeGb"] = strconv.Itoa(source.sizeGb())
		d.Doc["enableConfidentialCompute"] = source.doc.Bool("enableConfidentialCompute")
		return nil
	}), listLicenseCodes),
}

// snapshotDisk serves a disk's createSnapshot.
func snapshotDisk(c *resource.Call) (document.Object, error) {
	if _, err := c.Get(c.Target); err != nil {
		return nil, err
	}
	snapshot := c.Body.WithoutNulls()
	snapshot["sourceDisk"] = link(c.Target)
	return c.Answer(c.Create(globalKey(c.Target, "snapshots", snapshot.Text("name")), snapshot, standard.IgnoreOutputs))
}

func locateSnapshot(d *resource.Draft, source diskSource) {
	if len(d.Doc.List("storageLocations")) > 0 {
		return
	}
	location, settings := nearestMultiRegion(source.region()), snapshotStorageOf(d.Call)
	switch policy := settings.Text("policy"); {
	case d.Key.Within("regions") != "":
		location = regionOf(d.Key)
	case policy == "LOCAL_REGION":
		location = source.region()
	case policy == "SPECIFIC_LOCATIONS" && len(settings.Object("locations")) > 0:
		location = settings.Object("locations").Keys()[0]
	}
	d.Doc["storageLocations"] = []any{location}
}

func inheritKmsKey(d *resource.Draft, source diskSource) {
	name := source.doc.Text("diskEncryptionKey.kmsKeyName")
	if name != "" && !d.Doc.Has("snapshotEncryptionKey") {
		d.Doc.Set("snapshotEncryptionKey.kmsKeyName", name)
	}
}

func nearestMultiRegion(location string) string {
	switch continent, _, _ := strings.Cut(location, "-"); continent {
	case "asia", "australia":
		return "asia"
	case "eu", "europe", "africa", "me":
		return "eu"
	}
	return "us"
}
