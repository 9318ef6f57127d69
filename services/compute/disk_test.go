package compute_test

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"testing"

	"google.golang.org/api/compute/v1"
	"google.golang.org/api/googleapi"
)

const (
	diskDebian = "projects/debian-cloud/global/images/family/debian-11"
	diskRawKey = "SGVsbG8gZnJvbSBHb29nbGUgQ2xvdWQgUGxhdGZvcm0="
	diskKMSKey = "projects/p/locations/us/keyRings/r/cryptoKeys/k"
)

// diskRefusal returns a check that a call was refused with a message that has some words.
func diskRefusal(t *testing.T, words string) func(*compute.Operation, error) {
	return func(_ *compute.Operation, err error) {
		t.Helper()
		if refusal, ok := errors.AsType[*googleapi.Error](err); !ok || refusal.Code/100 != 4 || !strings.Contains(refusal.Message, words) {
			t.Errorf("got %v, want a refusal with %q", err, words)
		}
	}
}

func diskMade(client *compute.Service, disk *compute.Disk) *compute.Disk {
	must(client.Disks.Insert(projectID, diskZone, disk).Do())
	return must(client.Disks.Get(projectID, diskZone, disk.Name).Do())
}

func TestDiskDefaultsFollowItsType(t *testing.T) {
	client, _ := newClient(t)
	for name, want := range map[string]string{
		"pd-standard":        "500 0 0 ",
		"pd-extreme":         "1000 100000 0 ",
		"hyperdisk-balanced": "100 3600 290 READ_WRITE_SINGLE",
	} {
		disk := diskMade(client, &compute.Disk{Name: name, Type: "zones/" + diskZone + "/diskTypes/" + name})
		equal(t, name, fmt.Sprint(disk.SizeGb, disk.ProvisionedIops, disk.ProvisionedThroughput, " ", disk.AccessMode), want)
	}
	must(client.Disks.Update(projectID, diskZone, "hyperdisk-balanced", &compute.Disk{ProvisionedIops: 5000}).Paths("provisionedIops").Do())
	must(client.Disks.Resize(projectID, diskZone, "hyperdisk-balanced", &compute.DisksResizeRequest{SizeGb: 200}).Do())
	disk := must(client.Disks.Get(projectID, diskZone, "hyperdisk-balanced").Do())
	equal(t, "the updated disk", fmt.Sprint(disk.SizeGb, disk.ProvisionedIops, disk.ProvisionedThroughput), "200 5000 290")
	diskRefusal(t, "must be larger")(client.Disks.Resize(projectID, diskZone, disk.Name, &compute.DisksResizeRequest{SizeGb: 100}).Do())
}

func TestDiskRefusals(t *testing.T) {
	client, _ := newClient(t)
	for words, disk := range map[string]*compute.Disk{
		"smaller than the image": {SourceImage: diskDebian, SizeGb: 5},
		"family/none":            {SourceImage: "global/images/family/none"},
		"diskTypes/pd-fast":      {Type: "pd-fast"},
		"with disk type pd-ssd":  {Type: "pd-ssd", ProvisionedIops: 3000},
		"65536 GB":               {SizeGb: 70_000},
		"256 bits":               {DiskEncryptionKey: &compute.CustomerEncryptionKey{RawKey: "c2hvcnQ="}},
	} {
		disk.Name = "refused"
		diskRefusal(t, words)(client.Disks.Insert(projectID, diskZone, disk).Do())
	}
	diskRefusal(t, "two replica zones")(client.RegionDisks.Insert(projectID, region, &compute.Disk{Name: "refused"}).Do())
	diskRefusal(t, "same region")(client.RegionDisks.Insert(projectID, region, &compute.Disk{
		Name: "refused", ReplicaZones: []string{"zones/us-central1-a", "zones/us-east1-b"},
	}).Do())
}

func TestDiskFromTheViewOfAFamily(t *testing.T) {
	client, _ := newClient(t)
	byView := diskMade(client, &compute.Disk{Name: "view", SourceImage: "projects/debian-cloud/zones/-/imageFamilyViews/debian-11"})
	equal(t, "the image", byView.SourceImage, diskMade(client, &compute.Disk{Name: "family", SourceImage: diskDebian}).SourceImage)
}

func TestDiskContentPassesThroughEveryCopy(t *testing.T) {
	client, _ := newClient(t)
	first := diskMade(client, &compute.Disk{
		Name: "first", SourceImage: diskDebian, SizeGb: 30, GuestOsFeatures: []*compute.GuestOsFeature{{Type: "IDPF"}, {Type: "GVNIC"}},
	})
	must(client.InstantSnapshots.Insert(projectID, diskZone, &compute.InstantSnapshot{Name: "instant", SourceDisk: first.SelfLink}).Do())
	diskMade(client, &compute.Disk{Name: "second", SourceInstantSnapshot: "zones/" + diskZone + "/instantSnapshots/instant"})
	must(client.Disks.CreateSnapshot(projectID, diskZone, "second", &compute.Snapshot{Name: "snapshot"}).Do())
	must(client.Images.Insert(projectID, &compute.Image{
		Name: "image", SourceSnapshot: "global/snapshots/snapshot", Licenses: []string{"projects/vm-options/global/licenses/enable-vmx"},
	}).Do())
	last := diskMade(client, &compute.Disk{Name: "last", SourceImage: "global/images/image"})

	equal(t, "the size and architecture", fmt.Sprint(last.SizeGb, last.Architecture), "30X86_64")
	equal(t, "the licences", path.Base(last.Licenses[0])+" "+path.Base(last.Licenses[1]), "debian-11-bullseye enable-vmx")
	equal(t, "the number of licence codes", len(last.LicenseCodes), 2)
	equal(t, "the features", fmt.Sprint(len(last.GuestOsFeatures), last.GuestOsFeatures[3].Type), "4IDPF")
	equal(t, "the image's id", last.SourceImageId, fmt.Sprint(must(client.Images.Get(projectID, "image").Do()).Id))

	must(client.Disks.Delete(projectID, diskZone, "first").Do())
	equal(t, "the instant snapshot's absence", gone(client.InstantSnapshots.Get(projectID, diskZone, "instant").Do()), true)
	must(client.Images.Delete(projectID, "image").Do())
	must(client.Disks.Resize(projectID, diskZone, "last", &compute.DisksResizeRequest{SizeGb: 40}).Do())
}

func TestDiskEncryptionKeys(t *testing.T) {
	client, _ := newClient(t)
	supplied := &compute.CustomerEncryptionKey{RawKey: diskRawKey}
	disk := diskMade(client, &compute.Disk{Name: "supplied", DiskEncryptionKey: supplied})
	equal(t, "the key", disk.DiskEncryptionKey.RawKey+disk.DiskEncryptionKey.Sha256, "esTuF7d4eatX4cnc4JsiEiaI+Rff78JgPhA/v1zxX9E=")

	snapshot := &compute.Snapshot{Name: "managed", SourceDisk: disk.SelfLink, SnapshotEncryptionKey: &compute.CustomerEncryptionKey{KmsKeyName: diskKMSKey}}
	diskRefusal(t, "none was provided")(client.Snapshots.Insert(projectID, snapshot).Do())
	snapshot.SourceDiskEncryptionKey = supplied
	must(client.Snapshots.Insert(projectID, snapshot).Do())
	must(client.Snapshots.UpdateKmsKey(projectID, "managed", &compute.SnapshotUpdateKmsKeyRequest{KmsKeyName: diskKMSKey + "2"}).Do())
	equal(t, "the KMS key", must(client.Snapshots.Get(projectID, "managed").Do()).SnapshotEncryptionKey.KmsKeyName, diskKMSKey+"2/cryptoKeyVersions/1")
}

func TestDiskResourcePolicies(t *testing.T) {
	client, _ := newClient(t)
	policyWith := func(schedule *compute.ResourcePolicySnapshotSchedulePolicySchedule) *compute.ResourcePolicy {
		return &compute.ResourcePolicy{Name: "backup", SnapshotSchedulePolicy: &compute.ResourcePolicySnapshotSchedulePolicy{Schedule: schedule}}
	}
	must(client.ResourcePolicies.Insert(projectID, region, policyWith(&compute.ResourcePolicySnapshotSchedulePolicySchedule{
		HourlySchedule: &compute.ResourcePolicyHourlyCycle{HoursInCycle: 4, StartTime: "04:00"},
	})).Do())
	must(client.ResourcePolicies.Patch(projectID, region, "backup", policyWith(&compute.ResourcePolicySnapshotSchedulePolicySchedule{
		DailySchedule: &compute.ResourcePolicyDailyCycle{DaysInCycle: 1, StartTime: "04:00"},
	})).Do())
	policy := must(client.ResourcePolicies.Get(projectID, region, "backup").Do())
	equal(t, "the replaced cycle", policy.SnapshotSchedulePolicy.Schedule.HourlySchedule, nil)

	diskMade(client, &compute.Disk{Name: "disk"})
	policies := []string{"regions/" + region + "/resourcePolicies/backup"}
	add := client.Disks.AddResourcePolicies(projectID, diskZone, "disk", &compute.DisksAddResourcePoliciesRequest{ResourcePolicies: policies})
	remove := client.Disks.RemoveResourcePolicies(projectID, diskZone, "disk", &compute.DisksRemoveResourcePoliciesRequest{ResourcePolicies: policies})
	must(add.Do())
	equal(t, "the policy", must(client.Disks.Get(projectID, diskZone, "disk").Do()).ResourcePolicies[0], policy.SelfLink)
	diskRefusal(t, "already attached")(add.Do())
	diskRefusal(t, "already being used")(client.ResourcePolicies.Delete(projectID, region, "backup").Do())
	must(remove.Do())
	diskRefusal(t, "not attached")(remove.Do())
	must(client.ResourcePolicies.Delete(projectID, region, "backup").Do())
}

func TestDiskReplication(t *testing.T) {
	client, _ := newClient(t)
	const far, secondary = "us-east1-b", "projects/" + projectID + "/zones/us-east1-b/disks/secondary"
	primary := diskMade(client, &compute.Disk{Name: "primary", Type: "pd-ssd"})
	must(client.Disks.Insert(projectID, far, &compute.Disk{Name: "secondary", Type: "pd-ssd", AsyncPrimaryDisk: &compute.DiskAsyncReplication{Disk: primary.SelfLink}}).Do())
	states := func() string {
		return must(client.Disks.Get(projectID, diskZone, "primary").Do()).ResourceStatus.AsyncSecondaryDisks[secondary].State + " " +
			must(client.Disks.Get(projectID, far, "secondary").Do()).ResourceStatus.AsyncPrimaryDisk.State
	}
	must(client.Disks.StartAsyncReplication(projectID, diskZone, "primary", &compute.DisksStartAsyncReplicationRequest{AsyncSecondaryDisk: secondary}).Do())
	equal(t, "the states", states(), "ACTIVE ACTIVE")
	must(client.Disks.StopAsyncReplication(projectID, diskZone, "primary").Do())
	equal(t, "the states", states(), "STOPPED STOPPED")
	diskRefusal(t, "not created as a secondary")(client.Disks.StartAsyncReplication(projectID, far, "secondary",
		&compute.DisksStartAsyncReplicationRequest{AsyncSecondaryDisk: primary.SelfLink}).Do())
}

func TestImageFamilyOfOnesOwn(t *testing.T) {
	client, _ := newClient(t)
	for _, name := range []string{"app-1", "app-2"} {
		must(client.Images.Insert(projectID, &compute.Image{Name: name, Family: "app", SourceImage: diskDebian}).Do())
	}
	equal(t, "the newest", must(client.Images.GetFromFamily(projectID, "app").Do()).Name, "app-2")
	must(client.Images.Deprecate(projectID, "app-2", &compute.DeprecationStatus{State: "OBSOLETE"}).Do())
	equal(t, "the newest in use", path.Base(diskMade(client, &compute.Disk{Name: "disk", SourceImage: "global/images/family/app"}).SourceImage), "app-1")
	diskRefusal(t, "obsolete")(client.Disks.Insert(projectID, diskZone, &compute.Disk{Name: "refused", SourceImage: "global/images/app-2"}).Do())
	diskRefusal(t, "Exactly one")(client.Images.Insert(projectID, &compute.Image{Name: "refused"}).Do())
	diskRefusal(t, "public")(client.Images.Deprecate("debian-cloud", "debian-11-bullseye-v20220719", &compute.DeprecationStatus{}).Do())
}

func TestSnapshotSettingsChooseTheLocation(t *testing.T) {
	client, _ := newClient(t)
	diskMade(client, &compute.Disk{Name: "disk"})
	for want, settings := range map[string]*compute.SnapshotSettingsStorageLocationSettings{
		"us":   {Policy: "NEAREST_MULTI_REGION"},
		region: {Policy: "LOCAL_REGION"},
		"asia": {Policy: "SPECIFIC_LOCATIONS", Locations: map[string]compute.SnapshotSettingsStorageLocationSettingsStorageLocationPreference{"asia": {Name: "asia"}}},
	} {
		must(client.SnapshotSettings.Patch(projectID, &compute.SnapshotSettings{StorageLocation: settings}).Do())
		equal(t, "the policy", must(client.SnapshotSettings.Get(projectID).Do()).StorageLocation.Policy, settings.Policy)
		must(client.Disks.CreateSnapshot(projectID, diskZone, "disk", &compute.Snapshot{Name: want}).Do())
		equal(t, "the location", must(client.Snapshots.Get(projectID, want).Do()).StorageLocations[0], want)
	}
}

func TestStoragePoolCountsItsDisks(t *testing.T) {
	client, _ := newClient(t)
	must(client.StoragePools.Insert(projectID, diskZone, &compute.StoragePool{Name: "pool", StoragePoolType: "hyperdisk-balanced", PoolProvisionedCapacityGb: 10240}).Do())
	disk := diskMade(client, &compute.Disk{Name: "disk", Type: "hyperdisk-balanced", StoragePool: "zones/" + diskZone + "/storagePools/pool"})
	pool := must(client.StoragePools.Get(projectID, diskZone, "pool").Do())
	equal(t, "the pool", fmt.Sprint(pool.CapacityProvisioningType, pool.Status.DiskCount, pool.Status.TotalProvisionedDiskCapacityGb), "STANDARD1 100")
	equal(t, "the listed disk", must(client.StoragePools.ListDisks(projectID, diskZone, "pool").Do()).Items[0].Disk, disk.SelfLink)
	diskRefusal(t, "already being used")(client.StoragePools.Delete(projectID, diskZone, "pool").Do())
}
