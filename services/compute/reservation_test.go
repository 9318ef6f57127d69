package compute_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"google.golang.org/api/compute/v1"
)

func TestReservation(t *testing.T) {
	client, _ := newClient(t)
	insert := func(machineType string) (*compute.Operation, error) {
		return client.Reservations.Insert(projectID, diskZone, &compute.Reservation{
			Name: "held", DeleteAfterDuration: &compute.Duration{Seconds: 3600},
			ShareSettings: &compute.ShareSettings{ShareType: "SPECIFIC_PROJECTS", ProjectMap: map[string]compute.ShareSettingsProjectConfig{"guest-project": {ProjectId: "guest-project"}}},
			SpecificReservation: &compute.AllocationSpecificSKUReservation{
				Count: 1, InstanceProperties: &compute.AllocationSpecificSKUAllocationReservedInstanceProperties{MachineType: machineType},
			},
		}).Do()
	}
	diskRefusal(t, "does not exist")(insert("n2-standard-3"))
	must(insert("n2-standard-2"))
	must(client.Reservations.Resize(projectID, diskZone, "held", &compute.ReservationsResizeRequest{SpecificSkuCount: 3}).Do())
	held := must(client.Reservations.Get(projectID, diskZone, "held").Do())
	equal(t, "the assured count", held.SpecificReservation.AssuredCount, 3)
	equal(t, "the machine type", held.SpecificReservation.InstanceProperties.MachineType, "n2-standard-2")
	equal(t, "the lifetime", must(time.Parse(time.RFC3339, held.DeleteAtTime)).Unix()-must(time.Parse(time.RFC3339, held.CreationTimestamp)).Unix(), 3600)

	number := slices.Collect(maps.Keys(held.ShareSettings.ProjectMap))[0]
	equal(t, "the guest is named by its id", number == "guest-project", false)
	must(client.Reservations.Update(projectID, diskZone, "held", &compute.Reservation{}).Paths("shareSettings.projectMap." + number).Do())
	equal(t, "the number of guests", len(must(client.Reservations.Get(projectID, diskZone, "held").Do()).ShareSettings.ProjectMap), 0)

	equal(t, "the number of blocks", len(must(client.ReservationBlocks.List(projectID, diskZone, "held").Do()).Items), 0)
	equal(t, "the absence of another's blocks", gone(client.ReservationBlocks.List(projectID, diskZone, "other").Do()), true)
}

func TestNodeGroup(t *testing.T) {
	client, _ := newClient(t)
	diskRefusal(t, "does not exist")(client.NodeTemplates.Insert(projectID, region, &compute.NodeTemplate{Name: "sole", NodeType: "n1-node-1-1"}).Do())
	must(client.NodeTemplates.Insert(projectID, region, &compute.NodeTemplate{Name: "sole", NodeType: "n1-node-96-624"}).Do())
	must(client.NodeGroups.Insert(projectID, diskZone, 2, &compute.NodeGroup{Name: "group", NodeTemplate: "regions/" + region + "/nodeTemplates/sole"}).Do())
	must(client.NodeGroups.AddNodes(projectID, diskZone, "group", &compute.NodeGroupsAddNodesRequest{AdditionalNodeCount: 2}).Do())
	nodes := must(client.NodeGroups.ListNodes(projectID, diskZone, "group").Do()).Items
	must(client.NodeGroups.DeleteNodes(projectID, diskZone, "group", &compute.NodeGroupsDeleteNodesRequest{Nodes: []string{nodes[0].Name}}).Do())
	group := must(client.NodeGroups.Get(projectID, diskZone, "group").Do())
	equal(t, "the size", group.Size, 3)
	equal(t, "the defaults", group.MaintenancePolicy+" "+group.AutoscalingPolicy.Mode, "DEFAULT OFF")
	diskRefusal(t, "100 nodes")(client.NodeGroups.AddNodes(projectID, diskZone, "group", &compute.NodeGroupsAddNodesRequest{AdditionalNodeCount: 98}).Do())
	diskRefusal(t, "already being used")(client.NodeTemplates.Delete(projectID, region, "sole").Do())
}
