package compute_test

import (
	"fmt"
	"path"
	"testing"

	"google.golang.org/api/compute/v1"
)

const diskZone = "us-central1-a"

func TestMachineTypes(t *testing.T) {
	client, _ := newClient(t)
	for name, want := range map[string]string{
		"e2-medium":             "2 4096 X86_64",
		"n1-standard-1":         "1 3840 X86_64",
		"n4a-standard-2":        "2 8192 ARM64",
		"custom-6-23040":        "6 23040 X86_64",
		"n2-custom-2-32768-ext": "2 32768 X86_64",
		"e2-custom-small-3072":  "2 3072 X86_64",
	} {
		got := must(client.MachineTypes.Get(projectID, diskZone, name).Do())
		equal(t, name, fmt.Sprint(got.GuestCpus, got.MemoryMb, " ", got.Architecture), want)
	}
	for _, name := range []string{"e2-standard-3", "n2-custom-3-4096", "n2-custom-2-32768", "custom-2-4000", "c2-custom-4-8192"} {
		equal(t, "the absence of "+name, gone(client.MachineTypes.Get(projectID, diskZone, name).Do()), true)
	}
	equal(t, "the GPUs", must(client.MachineTypes.Get(projectID, diskZone, "g2-standard-24").Do()).Accelerators[0].GuestAcceleratorCount, 2)
	equal(t, "the SSDs", must(client.MachineTypes.Get(projectID, diskZone, "z3-highmem-88").Do()).BundledLocalSsds.PartitionCount, 12)
	equal(t, "the regional disk types", len(must(client.RegionDiskTypes.List(projectID, region).Do()).Items), 4)
	equal(t, "a node's CPUs", must(client.NodeTypes.Get(projectID, diskZone, "n1-node-96-624").Do()).GuestCpus, 96)
	equal(t, "the most T4s", must(client.AcceleratorTypes.Get(projectID, diskZone, "nvidia-tesla-t4").Do()).MaximumCardsPerInstance, 4)
}

func TestPublicImages(t *testing.T) {
	client, _ := newClient(t)
	for _, c := range []struct{ project, family, image string }{
		{"cos-cloud", "cos-85-lts", "cos-85-13310-1209-17"},
		{"ubuntu-os-cloud", "ubuntu-1804-lts-arm64", "ubuntu-1804-bionic-arm64-v20220712"},
		{"suse-cloud", "sles-15-arm64", "sles-15-sp4-v20220713-arm64"},
	} {
		equal(t, c.family, must(client.Images.GetFromFamily(c.project, c.family).Do()).Name, c.image)
		equal(t, "the view of "+c.family, must(client.ImageFamilyViews.Get(c.project, diskZone, c.family).Do()).Image.Name, c.image)
		must(client.Disks.Insert(projectID, diskZone, &compute.Disk{Name: c.family, SourceImage: "projects/" + c.project + "/global/images/family/" + c.family}).Do())
		disk := must(client.Disks.Get(projectID, diskZone, c.family).Do())
		equal(t, "the disk's image", path.Base(disk.SourceImage), c.image)
		equal(t, "the disk's size", disk.SizeGb, 10)
	}
	older := must(client.Images.Get("debian-cloud", "debian-11-bullseye-v20220719").Do())
	equal(t, "an older image", older.Family+" "+older.Deprecated.State, "debian-11 DEPRECATED")
	for _, name := range []string{"debian-11", "debian-11-buster-v20220719", "debian-11-bullseye-v20221340", "debian-11-bullseye-v29990101"} {
		equal(t, "the absence of "+name, gone(client.Images.Get("debian-cloud", name).Do()), true)
	}
	equal(t, "an unknown family's absence", gone(client.Images.GetFromFamily("debian-cloud", "debian-99").Do()), true)
}
