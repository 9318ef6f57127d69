package compute_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

// A refusedRequest is a request, as "METHOD path", and the refusal that it must meet, less "compute.".
type refusedRequest struct{ id, request, body string }

// expectRefusals checks that each request gets a 400, which the journal credits to its refusal.
func expectRefusals(t *testing.T, c *apitest.Client, requests []refusedRequest) {
	t.Helper()
	for _, r := range requests {
		method, path, _ := strings.Cut(r.request, " ")
		c.Refused(method, path, r.body, 400, "")
		equal(t, "the refusal of "+r.request+" "+r.body, c.LastRefusal(), "compute."+r.id)
	}
}

func TestRefusalsOfInstancesAreNamed(t *testing.T) {
	c := apitest.Start(t)
	vmCreate(c, `"disks": [`+vmBoot+`, {"deviceName": "data", "initializeParams": {}}]`)
	c.Do("POST", inGlobal+"/networks", `{"name": "other", "autoCreateSubnetworks": true}`)
	vmCreate(c, `"name": "apart", "networkInterfaces": [{"network": "other"}]`)
	c.Do("POST", inProject+"/zones/us-central1-b/instances", vmBody(`"machineType": "e2-small"`))
	c.Do("POST", vmZone+"/instanceGroups", `{"name": "group", "network": "default"}`)

	const create, group = "POST " + vmList, "POST " + vmZone + "/instanceGroups/group"
	second := func(fields string) string { return vmBody(`"name": "second", ` + fields) }
	expectRefusals(t, c, []refusedRequest{
		{"instance.required-fields", create, `{"name": "second"}`},
		{"instance.required-fields", create, second(`"machineType": "z3-highmem-88", "disks": null`)},
		{"instance.disk-source-required", create, second(`"disks": [` + vmBoot + `, {}]`)},
		{"instance.account-change-while-running", "POST " + vmPath + "/setServiceAccount", `{"email": "default"}`},
		{"instance.preemption-change-while-running", "POST " + vmPath + "/setScheduling", `{"preemptible": true}`},
		{"instance.rename-while-running", "POST " + vmPath + "/setName", `{"currentName": "vm", "name": "renamed"}`},
		{"instance.vlan-out-of-range", "POST " + vmPath + "/addNetworkInterface", `{"parentNicName": "nic0", "vlan": 1}`},
		{"vm.preemptible-migrates", create, second(`"scheduling": {"preemptible": true, "onHostMaintenance": "MIGRATE"}`)},
		{"vm.several-service-accounts", create, second(`"serviceAccounts": [{"email": "default"}, {"email": "default"}]`)},
		{"vm.too-many-tags", create, second(`"tags": {"items": [` + strings.Repeat(`"a", `, 64) + `"a"]}`)},
		{"vm.duplicate-device-name", "POST " + vmPath + "/attachDisk", `{"deviceName": "data", "initializeParams": {}}`},
		{"metadata.key-invalid", "POST " + inProject + "/setCommonInstanceMetadata", `{"items": [{"key": "a b"}]}`},
		{"metadata.too-large", create, second(`"metadata": {"items": [{"key": "a", "value": "` + strings.Repeat("x", 257<<10) + `"}]}`)},
		{"instanceTemplate.required-fields", "POST " + inGlobal + "/instanceTemplates", `{"name": "t"}`},
		{"instanceTemplate.source-image-without-family", "POST " + inGlobal + "/instanceTemplates", `{
			"name": "t", "sourceInstance": "zones/us-central1-a/instances/vm",
			"sourceInstanceParams": {"diskConfigs": [{"deviceName": "data", "instantiateFrom": "SOURCE_IMAGE_FAMILY"}]}}`},
		{"machineImage.source-required", "POST " + inGlobal + "/machineImages", `{"name": "m"}`},
		{"instanceGroup.named-port-invalid", group + "/setNamedPorts", `{"namedPorts": [{"name": "http", "port": 70000}]}`},
		{"instanceGroup.member-in-other-zone", group + "/addInstances", `{"instances": [{"instance": "zones/us-central1-b/instances/vm"}]}`},
		{"instanceGroup.member-in-other-network", group + "/addInstances", `{"instances": [{"instance": "apart"}]}`},
	})
}

func TestRefusalsOfManagersAreNamed(t *testing.T) {
	c := startManager(t, zonalManager, `"baseInstanceName": "web-#", "targetSize": 2, `+repairsOff)
	c.Do("POST", zonalManager+"/resizeRequests", `{"name": "done", "resizeBy": 1}`)
	c.Do("POST", zonalManager+"/stopInstances", `{"instances": ["web-2"]}`)

	const patch, scale = "PATCH " + zonalManager, "POST " + groupZone + "/autoscalers"
	scaler := func(policy string) string {
		return `{"name": "a", "target": "web", "autoscalingPolicy": {"maxNumReplicas": 3` + policy + `}}`
	}
	expectRefusals(t, c, []refusedRequest{
		{"instanceGroupManager.healing-delay-out-of-range", patch, `{"autoHealingPolicies": [{"initialDelaySec": 3601}]}`},
		{"instanceGroupManager.standby-delay-out-of-range", patch, `{"standbyPolicy": {"initialDelaySec": -1}}`},
		{"instanceGroupManager.ready-time-out-of-range", strings.Replace(patch, "v1", "beta", 1), `{"updatePolicy": {"minReadySec": 3601}}`},
		{"instanceGroupManager.percent-out-of-range", patch,
			`{"versions": [{"instanceTemplate": "old"}, {"instanceTemplate": "new", "targetSize": {"percent": 200}}]}`},
		{"instanceGroupManager.base-name-invalid", patch, `{"baseInstanceName": "#web", "targetSize": 4}`},
		{"instanceGroupManager.not-one-main-version", patch,
			`{"targetSize": 5, "versions": [{"instanceTemplate": "new", "targetSize": {"fixed": 4}}]}`},
		{"instanceGroupManager.update-limits-both-zero", patch,
			`{"updatePolicy": {"type": "PROACTIVE", "maxSurge": {"fixed": 0}, "maxUnavailable": {"fixed": 0}}}`},
		{"instanceGroupManager.instance-in-wrong-state", "POST " + zonalManager + "/resumeInstances", `{"instances": ["web-2"]}`},
		{"instanceGroup.managed-members-edited", "POST " + groupZone + "/instanceGroups/web/removeInstances",
			`{"instances": [{"instance": "web-1"}]}`},
		{"resizeRequest.amount-invalid", "POST " + zonalManager + "/resizeRequests", `{"name": "none"}`},
		{"resizeRequest.cancelled-after-success", "POST " + zonalManager + "/resizeRequests/done/cancel", ""},
		{"autoscaler.required-fields", scale, `{"name": "a"}`},
		{"autoscaler.schedule-incomplete", scale, scaler(`, "scalingSchedules": {"day": {}}`)},
		{"autoscaler.schedule-too-short", scale,
			scaler(`, "scalingSchedules": {"day": {"schedule": "0 9 * * *", "durationSec": 1, "minRequiredReplicas": 1}}`)},
		{"autoscaler.limits-invalid", scale, scaler(`, "minNumReplicas": -1`)},
		{"autoscaler.target-elsewhere", "POST " + inRegion + "/autoscalers",
			`{"name": "a", "target": "zones/us-central1-a/instanceGroupManagers/web", "autoscalingPolicy": {"maxNumReplicas": 3}}`},
	})
}

func TestRefusalsOfDisksAreNamed(t *testing.T) {
	c := apitest.Start(t)
	vmCreate(c, ``)
	const disks, images = vmZone + "/disks", inGlobal + "/images"
	const plain, locked = `"zones/us-central1-a/disks/plain"`, `"zones/us-central1-a/disks/locked"`
	c.Do("POST", disks, `{"name": "plain", "sizeGb": 20}`)
	c.Do("POST", disks, `{"name": "locked", "diskEncryptionKey": {"rawKey": "`+strings.Repeat("A", 43)+`"}}`)
	c.Do("POST", images, `{"name": "old", "sourceDisk": `+plain+`}`)
	c.Do("POST", images+"/old/deprecate", `{"state": "OBSOLETE"}`)
	c.Do("POST", inProject+"/regions/us-east1/resourcePolicies", `{"name": "far"}`)
	c.Do("POST", vmZone+"/storagePools", `{"name": "pool", "storagePoolType": "hyperdisk-balanced"}`)

	expectRefusals(t, c, []refusedRequest{
		{"disk.several-sources", "POST " + disks, `{"name": "d", "sourceImage": "` + vmImage + `", "sourceDisk": "plain"}`},
		{"disk.source-obsolete", "POST " + disks, `{"name": "d", "sourceImage": "old"}`},
		{"disk.source-key-required", "POST " + images, `{"name": "i", "sourceDisk": ` + locked + `}`},
		{"disk.smaller-than-source", "POST " + disks, `{"name": "d", "sourceDisk": "plain", "sizeGb": 5}`},
		{"disk.size-out-of-range", "POST " + disks, `{"name": "d", "sizeGb": -1}`},
		{"disk.performance-not-provisionable", "POST " + disks, `{"name": "d", "provisionedIops": 3000}`},
		{"disk.not-two-replica-zones", "POST " + inRegion + "/disks", `{"name": "d"}`},
		{"disk.replica-zone-in-other-region", "POST " + inRegion + "/disks", `{"name": "d", "replicaZones": ["us-central1-a", "us-east1-b"]}`},
		{"disk.policy-in-other-region", "POST " + disks, `{"name": "d", "resourcePolicies": ["regions/us-east1/resourcePolicies/far"]}`},
		{"disk.immutable-fields", "PATCH " + disks + "/plain", `{"type": "pd-ssd"}`},
		{"disk.size-not-increased", "PATCH " + disks + "/plain", `{"sizeGb": 5}`},
		{"disk.size-not-increased", "POST " + disks + "/plain/resize", `{"sizeGb": 5}`},
		{"disk.supplied-key-length", "POST " + disks, `{"name": "d", "diskEncryptionKey": {"rawKey": "c2hvcnQ="}}`},
		{"disk.kms-key-absent", "POST " + disks + "/plain/updateKmsKey", `{}`},
		{"disk.not-a-secondary", "POST " + disks + "/plain/startAsyncReplication", `{"asyncSecondaryDisk": "locked"}`},
		{"image.family-invalid", "PATCH " + images + "/old", `{"family": "Web"}`},
		{"image.smaller-than-source", "POST " + images, `{"name": "i", "diskSizeGb": 5, "sourceDisk": ` + plain + `}`},
		{"image.not-one-source", "POST " + images, `{"name": "i"}`},
		{"image.source-disk-in-use", "POST " + images, `{"name": "i", "sourceDisk": "zones/us-central1-a/disks/vm"}`},
		{"image.immutable-fields", "PATCH " + images + "/old", `{"diskSizeGb": 99}`},
		{"snapshot.source-required", "POST " + inGlobal + "/snapshots", `{"name": "s"}`},
		{"snapshotSettings.locations-mismatch", "PATCH " + inGlobal + "/snapshotSettings",
			`{"storageLocation": {"policy": "SPECIFIC_LOCATIONS"}}`},
		{"instantSnapshot.source-required", "POST " + vmZone + "/instantSnapshots", `{"name": "s"}`},
		{"instantSnapshot.disk-elsewhere", "POST " + inRegion + "/instantSnapshots", `{"name": "s", "sourceDisk": ` + plain + `}`},
		{"storagePool.type-required", "POST " + vmZone + "/storagePools", `{"name": "p"}`},
		{"storagePool.immutable-fields", "PATCH " + vmZone + "/storagePools/pool", `{"capacityProvisioningType": "ADVANCED"}`},
	})
}

func TestRefusalsOfCapacityAndProjectsAreNamed(t *testing.T) {
	c := apitest.Start(t)
	const projects = "/compute/v1/projects/"
	c.Do("POST", inRegion+"/nodeTemplates", `{"name": "t"}`)
	c.Do("POST", inRegion+"/commitments", `{"name": "c", "plan": "TWELVE_MONTH"}`)
	c.Do("POST", projects+"first-host/enableXpnHost", "")
	c.Do("POST", projects+"second-host/enableXpnHost", "")
	join := `{"xpnResource": {"id": "` + projectID + `"}}`
	c.Do("POST", projects+"first-host/enableXpnResource", join)

	const reserve, policies = "POST " + vmZone + "/reservations", "POST " + inRegion + "/resourcePolicies"
	specific := func(fields string) string { return `{"name": "r", "specificReservation": {` + fields + `}}` }
	schedule := func(cycles string) string {
		return `{"name": "p", "snapshotSchedulePolicy": {"schedule": {` + cycles + `}}}`
	}
	expectRefusals(t, c, []refusedRequest{
		{"nodeTemplate.node-type-unknown", "POST " + inRegion + "/nodeTemplates", `{"name": "n", "nodeType": "none"}`},
		{"nodeGroup.template-required", "POST " + vmZone + "/nodeGroups", `{"name": "n"}`},
		{"nodeGroup.maximum-invalid", "POST " + vmZone + "/nodeGroups",
			`{"name": "n", "nodeTemplate": "t", "autoscalingPolicy": {"mode": "ON"}}`},
		{"commitment.immutable-fields", "PATCH " + inRegion + "/commitments/c", `{"category": "LICENSE"}`},
		{"reservation.contents-required", reserve, `{"name": "r"}`},
		{"reservation.count-too-low", reserve, specific(`"instanceProperties": {"machineType": "e2-small"}`)},
		{"reservation.not-one-source", reserve, specific(`"count": 1`)},
		{"reservation.machine-type-unknown", reserve, specific(`"count": 1, "instanceProperties": {"machineType": "none"}`)},
		{"resourcePolicy.several-types", policies, `{"name": "p", "groupPlacementPolicy": {}, "workloadPolicy": {}}`},
		{"resourcePolicy.several-cycles", policies, schedule(`"dailySchedule": {}, "hourlySchedule": {}`)},
		{"resourcePolicy.start-time-invalid", policies, schedule(`"dailySchedule": {"startTime": "noon"}`)},
		{"project.tier-required", "POST " + inProject + "/setDefaultNetworkTier", `{}`},
		{"project.host-and-service", "POST " + inProject + "/enableXpnHost", ""},
		{"project.second-host", "POST " + projects + "second-host/enableXpnResource", join},
	})
}

func TestInstanceAddressesAreMutations(t *testing.T) {
	const nic = `"networkInterfaces": [{"accessConfigs": [{}]}]`
	c := apitest.Start(t, emulator.DisableMutation("compute.instance.*-ip-allocated"))
	apitest.Expect(t, vmCreate(c, nic).Object("networkInterfaces[0]"), `{"networkIP": null, "accessConfigs[0].natIP": null}`)

	// An address that the client chose is still held.
	chosen := func(name string) string {
		return fmt.Sprintf(`"name": %q, "networkInterfaces": [{"networkIP": "10.128.0.9"}]`, name)
	}
	vmCreate(c, chosen("first"))
	c.Refused("POST", vmList, vmBody(chosen("second")), 400, "already being used")
}

func TestAnInstanceCanClearAPropertyOfItsTemplate(t *testing.T) {
	c := apitest.Start(t)
	c.Do("POST", inGlobal+"/instanceTemplates", `{"name": "t", "properties": {"labels": {"a": "1", "b": "2"}, `+groupVM("e2-small")+`}}`)
	c.Do("POST", vmList+"?sourceInstanceTemplate=t", `{"name": "vm", "labels": {"a": null, "c": "3"}, "status": "TERMINATED"}`)
	apitest.Expect(t, c.Get(vmPath), `{"labels": {"b": "2", "c": "3"}, "status": "RUNNING"}`)
	equal(t, "whether the journal names the copy", strings.Contains(c.Journal(), "compute.instance.copied-from-template"), true)
}
