package compute

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const (
	scratchDiskGB   = "375"
	z3ScratchDiskGB = "3000"
)

var instanceDiskMutations = []mutation.Mutation{{
	ID:       "compute.instance.attached-disk-defaults",
	Summary:  "An instance's disk is not the boot disk, and outlives the instance, unless it says otherwise.",
	Evidence: evidence.RecordedIn("computeinstancebasicexample"),
	Rule:     mutation.Defaults(`{"disks[]": {"boot": false, "autoDelete": false}}`),
}, {
	ID:       "compute.instance.default-disk-interface",
	Summary:  "A disk is attached by SCSI, or by NVMe to a Confidential VM, a T2A or a machine of the third generation or later.",
	Evidence: evidence.Inferred(evidence.Recording("computeinstancebasicexample"), "the API's description of AttachedDisk.interface"),
	Rule: mutation.Default("disks[].interface", mutation.From(func(d *resource.Draft, _ document.Object) any {
		if hasOnlyModernDevices(d.Doc) || confidentialTypeOf(d.Doc) != "" {
			return "NVME"
		}
		return "SCSI"
	})),
}, {
	ID:       "compute.instance.default-disk-type",
	Summary:  "A new disk is pd-balanced on G2, C3, C3D and M3, else pd-standard up to the second generation, and then hyperdisk-balanced.",
	Evidence: evidence.Documented("the API's description of AttachedDiskInitializeParams.diskType", autoscalerTables),
	Rule: mutation.Default("disks[].initializeParams.diskType", mutation.From(func(d *resource.Draft, _ document.Object) any {
		switch series := instanceSeries(d.Doc); {
		case slices.Contains([]string{"g2", "c3", "c3d", "m3"}, series):
			return "pd-balanced"
		case isThirdGenerationOrLater(series):
			return hyperdiskBalanced
		}
		return "pd-standard"
	})),
}, {
	ID:       "compute.instance.default-scratch-size",
	Summary:  "A local SSD has 375 GB unless it says otherwise.",
	Evidence: evidence.Inferred(`the provider's default for "scratch_disk.size", which it reads from the answer`),
	Type:     "AttachedDisk",
	When:     mutation.Is("type", "SCRATCH"),
	Rule: mutation.Default("diskSizeGb", mutation.From(func(_ *resource.Draft, attached document.Object) any {
		return cmp.Or(attached.Text("initializeParams.diskSizeGb"), scratchDiskGB)
	})),
}, {
	ID:       "compute.instance.initialize-params-write-only",
	Summary:  "The parameters of a new disk are not returned. They show on the disk itself, with whatever has changed it since.",
	Evidence: evidence.RecordedIn("computetargetinstance"),
	Rule:     mutation.WriteOnly("disks[].initializeParams"),
}, {
	ID:      "compute.instance.disk-details-shown",
	Summary: "An attached disk shows the size, architecture, licences, guest OS features and key of the disk itself.",
	Evidence: evidence.Inferred(evidence.Recording("computeinstancebasicexample"),
		"the provider reads a key's hash and version from the attached disk"),
	Type:  "AttachedDisk",
	Phase: mutation.Render,
	Rule: mutation.Custom(mutation.KindOverride, showDiskDetails,
		"diskSizeGb", "architecture", "licenses", "guestOsFeatures", "diskEncryptionKey"),
}}

var instanceDiskRefusals = []*resource.Refusal{
	bootDiskNotFirst, diskSourceRequired, bootSourceRequired, diskInOtherZone, zonalDiskForced, diskAttachedElsewhere, bootDiskDetached,
	attachedWithoutKey,
}

// These are raised as disks are made, attached and detached.
var (
	bootDiskNotFirst = &resource.Refusal{
		ID:       "compute.instance.boot-disk-not-first",
		Summary:  "The boot disk must be the first of an instance's disks.",
		Evidence: evidence.Inferred("the description of AttachedDisk.index, which reserves 0 for the boot disk"),
	}
	diskSourceRequired = &resource.Refusal{
		ID:       "compute.instance.disk-source-required",
		Summary:  "A persistent disk of an instance needs a source or initializeParams.",
		Evidence: evidence.Remembered(),
	}
	bootSourceRequired = &resource.Refusal{
		ID:       "compute.instance.boot-source-required",
		Summary:  "A new boot disk must be made from an image or a snapshot.",
		Evidence: evidence.Described("AttachedDisk.source"),
	}
	diskInOtherZone = &resource.Refusal{
		ID:       "compute.instance.disk-in-other-zone",
		Summary:  "An instance can attach only the disks of its own zone or region.",
		Evidence: evidence.Remembered(),
	}
	zonalDiskForced = &resource.Refusal{
		ID:       "compute.instance.zonal-disk-force-attached",
		Summary:  "Only a regional disk can be attached by force.",
		Evidence: evidence.Described("AttachedDisk.forceAttach"),
	}
	diskAttachedElsewhere = &resource.Refusal{
		ID:       "compute.instance.disk-attached-elsewhere",
		Summary:  "Instances can share a disk only if all attach it read-only, or if it takes several writers.",
		Evidence: evidence.Described("AttachedDisk.mode"),
	}
	attachedWithoutKey = &resource.Refusal{
		ID:       "compute.instance.disk-key-required",
		Summary:  "A disk that is protected by a customer-supplied key can be attached only with a key.",
		Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/5967"),
	}
	bootDiskDetached = &resource.Refusal{
		ID:       "compute.instance.boot-disk-detached-while-running",
		Summary:  "An instance must be stopped to detach its boot disk.",
		Evidence: evidence.Remembered(),
	}
)

func showDiskDetails(d *resource.Draft, attached document.Object) error {
	if disk := linkedDocument(d, attached.Text("source")); disk != nil {
		attached.Set("diskSizeGb", disk["sizeGb"])
		attached.Mask(disk, []string{"architecture", "licenses", "diskEncryptionKey"})
		if len(attached.List("guestOsFeatures")) == 0 {
			attached.Set("guestOsFeatures", disk["guestOsFeatures"])
		}
	}
	return nil
}

// completeInstanceDisks makes the disks that are asked for, and checks those that are newly attached.
func completeInstanceDisks(d *resource.Draft) error {
	seen := map[store.Key]bool{}
	for i, attached := range d.Doc.Objects("disks") {
		field := document.Item("resource.disks", i)
		if attached.Bool("boot") && i > 0 && d.Enforces(bootDiskNotFirst) {
			return bootDiskNotFirst.Raise(apierror.InvalidField(field+".boot", true, "Boot disk must be the first disk attached to the instance."))
		}
		if isScratchDisk(attached) {
			continue
		}
		if attached.Text("source") == "" {
			if err := createInstanceDisk(d, field, i, attached); err != nil {
				return err
			}
		}
		key := keyOf(attached.Text("source"))
		if seen[key] {
			return inUse(key, d.Key)
		}
		seen[key] = true
		if !slices.Contains(disksAttachedTo(d.Old), key) {
			if err := checkAttachable(d, field, key, attached); err != nil {
				return err
			}
		}
	}
	return nil
}

// initializeFields are the fields that initializeParams and a disk have under one name.
var initializeFields = []string{
	"architecture", "description", "enableConfidentialCompute", "labels", "licenses", "provisionedIops", "provisionedThroughput",
	"replicaZones", "resourcePolicies", "sourceImage", "sourceImageEncryptionKey", "sourceSnapshot", "sourceSnapshotEncryptionKey",
	"storagePool",
}

func createInstanceDisk(d *resource.Draft, field string, index int, attached document.Object) error {
	params := attached.Object("initializeParams")
	origin := cmp.Or(params.Text("sourceImage"), params.Text("sourceSnapshot"), d.Doc.Text("sourceMachineImage"))
	switch {
	case params == nil && d.Enforces(diskSourceRequired):
		return diskSourceRequired.Raise(apierror.InvalidField(field, "", "Source of the disk or initializeParams must be specified."))
	case attached.Bool("boot") && origin == "" && d.Enforces(bootSourceRequired):
		return bootSourceRequired.Raise(apierror.InvalidField(field, "", "Boot disk must have a source specified."))
	}
	name := d.Key.Name
	if index > 0 {
		suffix := "-" + strconv.Itoa(index)
		name = name[:min(len(name), 63-len(suffix))] + suffix
	}
	key := d.Key.Beside("disks", cmp.Or(params.Text("diskName"), name))
	if len(params.List("replicaZones")) > 0 {
		key = regionalKey(d.Key, "disks", key.Name)
	}
	attached["source"] = link(key)
	if params.Text("diskName") != "" && d.Find(key) != nil {
		return nil
	}

	disk := document.Object{}
	disk.Mask(params, initializeFields)
	disk.Mask(attached, []string{"diskEncryptionKey", "guestOsFeatures"})
	size := cmp.Or(params.Int("diskSizeGb"), attached.Int("diskSizeGb"))
	if size != 0 {
		disk["sizeGb"] = strconv.Itoa(size)
	}
	if diskType := params.Text("diskType"); diskType != "" {
		disk["type"] = path.Base(diskType) // a regional disk is asked for by its zonal type
	}
	_, err := d.Create(key, disk)
	return err
}

func checkAttachable(d *resource.Draft, field string, key store.Key, attached document.Object) error {
	zone := key.Within("zones")
	elsewhere := regionOf(key) != regionOf(d.Key) || zone != "" && zone != d.Key.Within("zones")
	if elsewhere && d.Enforces(diskInOtherZone) {
		return diskInOtherZone.Raise(apierror.InvalidField(field+".source", link(key), "Disk must be in the same zone as the instance."))
	}
	if attached.Bool("forceAttach") && zone != "" && d.Enforces(zonalDiskForced) {
		return zonalDiskForced.Raise(apierror.InvalidField(field+".forceAttach", true, "Force attaching zonal disks is not supported."))
	}
	disk := linkedDocument(d, link(key))
	if disk.Has("diskEncryptionKey.sha256") && !attached.Has("diskEncryptionKey") && d.Enforces(attachedWithoutKey) {
		return attachedWithoutKey.Raise(errSuppliedKeyMissing(key))
	}
	shareable := disk.Bool("multiWriter") || disk.Text("accessMode") == "READ_WRITE_MANY"
	if shareable || attached.Bool("forceAttach") || !d.Enforces(diskAttachedElsewhere) {
		return nil
	}
	for _, user := range d.Users(key, "instances") {
		for _, other := range user.Doc.Objects("disks") {
			if keyOf(other.Text("source")) == key && (other.Text("mode") != "READ_ONLY" || attached.Text("mode") != "READ_ONLY") {
				return diskAttachedElsewhere.Raise(inUse(key, user.Key))
			}
		}
	}
	return nil
}

// disksAttachedTo returns the keys of an instance's persistent disks.
func disksAttachedTo(instance document.Object) []store.Key {
	var keys []store.Key
	for _, attached := range instance.Objects("disks") {
		if source := attached.Text("source"); source != "" {
			keys = append(keys, keyOf(source))
		}
	}
	return keys
}

func stampInstanceDisks(d *resource.Draft) error {
	before, after := disksAttachedTo(d.Old), disksAttachedTo(d.Doc)
	for _, key := range slices.Concat(before, after) {
		var err error
		if !slices.Contains(before, key) {
			err = stampDisk(d, key, "lastAttachTimestamp")
		} else if !slices.Contains(after, key) {
			err = stampDisk(d, key, "lastDetachTimestamp")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func stampDisk(d *resource.Draft, key store.Key, field string) error {
	if d.Find(key) == nil {
		return nil // an exact seed may name a disk that is not there
	}
	_, err := d.Update(key, func(disk *resource.Draft) error {
		disk.Doc[field] = timestamp(d.Now())
		return nil
	})
	return err
}

// releaseInstanceDisks deletes the auto-delete disks that nothing else uses, and detaches the rest.
func releaseInstanceDisks(d *resource.Draft) error {
	for _, attached := range d.Doc.Objects("disks") {
		var err error
		key := keyOf(attached.Text("source"))
		if attached.Bool("autoDelete") && d.Find(key) != nil && d.CheckUnused(key) == nil {
			err = d.Delete(key)
		} else {
			err = stampDisk(d, key, "lastDetachTimestamp")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func attachDisk(d *resource.Draft) error {
	attached := d.Body.WithoutNulls()
	if d.Query.Get("forceAttach") == "true" {
		attached["forceAttach"] = true
	}
	disks := d.Doc.List("disks")
	place := len(disks)
	if attached.Bool("boot") {
		place = 0
	}
	d.Doc["disks"] = slices.Insert(disks, place, any(attached))
	return nil
}

// onAttachedDisk serves a method whose query names one of an instance's devices.
func onAttachedDisk(edit func(d *resource.Draft, path string) error) resource.Handler {
	return resource.Edit(func(d *resource.Draft) error {
		name := d.Query.Get("deviceName")
		for _, path := range d.Doc.Expand("disks[]") {
			if d.Doc.Text(path+".deviceName") == name {
				return edit(d, path)
			}
		}
		return apierror.InvalidField("deviceName", name, "No attached disk found with device name '%.100s'", name)
	})
}

func detachDisk(d *resource.Draft, path string) error {
	if d.Doc.Bool(path+".boot") && !isStopped(d.Doc) && d.Enforces(bootDiskDetached) {
		return bootDiskDetached.Raise(errResourceUsage("To detach the boot disk, the instance must be in TERMINATED state."))
	}
	d.Doc.Delete(path)
	return nil
}

func setDiskAutoDelete(d *resource.Draft, path string) error {
	d.Doc.Set(path+".autoDelete", d.Query.Get("autoDelete") == "true")
	return nil
}
