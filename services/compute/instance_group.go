package compute

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// An unmanaged group privately keeps the link and the id of each member, so that one which
// is deleted leaves it and a namesake does not join. A managed group's members are its manager's.
var instanceGroups = resource.Kind{
	Collection: "instanceGroups",
	Methods: map[string]resource.Handler{
		"addInstances":    resource.Edit(resource.InOrder(requireUnmanagedGroup, editGroupMembers(addGroupMember))),
		"removeInstances": resource.Edit(resource.InOrder(requireUnmanagedGroup, editGroupMembers(removeGroupMember))),
		"listInstances":   listGroupMembers,
		"setNamedPorts":   setFieldIfCurrent("namedPorts"),
	},
	Marks: map[string]discovery.Marks{"InstanceGroup.network": 0},
	References: []resource.Reference{
		resource.Ref("network", "networks"),
		{Path: "subnetwork", To: []string{"subnetworks"}, Weak: true},
	},
	Mutations: []mutation.Mutation{{
		ID:       "compute.instanceGroup.defaults",
		Summary:  "An instance group always has a description.",
		Evidence: evidence.RecordedIn("regionalcomputebackendservice"),
		Rule:     mutation.Defaults(`{"description": ""}`),
	}, {
		ID:       "compute.instanceGroup.network-of-members",
		Summary:  "An instance group that names no network takes that of its first instance.",
		Evidence: evidence.Described("InstanceGroup.network"),
		Rule: mutation.Default("network", mutation.From(func(d *resource.Draft, _ document.Object) any {
			return groupInterface(d).Get("network")
		})),
	}},
	Refusals: []*resource.Refusal{namedPortInvalid, managedGroupEdited, memberInOtherZone, memberInOtherNetwork, memberInOtherSubnetwork},
	Complete: func(d *resource.Draft) error {
		if nic := groupInterface(d); nic != nil {
			d.Doc.Set("subnetwork", nic.Get("subnetwork"))
		}
		return nil
	},
	Compose: func(d *resource.Draft) error {
		d.Doc["size"] = len(groupMembers(d.Call, d.Key, d.Private))
		return nil
	},
}

var (
	namedPortInvalid = &resource.Refusal{
		ID:       "compute.instanceGroup.named-port-invalid",
		Summary:  "A named port has a name in the form of RFC 1035, and a number from 1 to 65535.",
		Evidence: evidence.Described("NamedPort.name", "NamedPort.port"),
		Check:    checkNamedPorts,
	}
	managedGroupEdited = &resource.Refusal{
		ID:       "compute.instanceGroup.managed-members-edited",
		Summary:  "Instances cannot be added to or removed from a group that has a manager.",
		Evidence: evidence.Remembered(),
	}
	memberInOtherZone = &resource.Refusal{
		ID:       "compute.instanceGroup.member-in-other-zone",
		Summary:  "The instances of a group must be in its zone.",
		Evidence: evidence.Remembered(),
	}
	memberInOtherNetwork = &resource.Refusal{
		ID:       "compute.instanceGroup.member-in-other-network",
		Summary:  "The instances of a group must be in one network.",
		Evidence: evidence.Described("instanceGroups.addInstances"),
	}
	memberInOtherSubnetwork = &resource.Refusal{
		ID:       "compute.instanceGroup.member-in-other-subnetwork",
		Summary:  "The instances of a group must be in one subnetwork.",
		Evidence: evidence.Reported("https://github.com/kubernetes/ingress-gce/issues/282"),
	}
)

// managerOfGroup returns the manager that owns a group, or nil.
func managerOfGroup(c *resource.Call, group store.Key) *store.Record {
	return c.Find(group.Beside("instanceGroupManagers", group.Name))
}

// groupMembers returns the instances that are in a group now.
func groupMembers(c *resource.Call, group store.Key, private document.Object) []*store.Record {
	if manager := managerOfGroup(c, group); manager != nil {
		private = manager.Private
	}
	var members []*store.Record
	for _, member := range private.Objects("members") {
		instance := c.Find(keyOf(member.Text("instance")))
		if instance != nil && instance.Doc.Text("id") == member.Text("id") {
			members = append(members, instance)
		}
	}
	return members
}

// groupInterface returns the first network interface of a group's first member, or nil.
func groupInterface(d *resource.Draft) document.Object {
	if members := groupMembers(d.Call, d.Key, d.Private); len(members) > 0 {
		return members[0].Doc.Object("networkInterfaces[0]")
	}
	return nil
}

func requireUnmanagedGroup(d *resource.Draft) error {
	manager := managerOfGroup(d.Call, d.Key)
	if manager != nil && d.Enforces(managedGroupEdited) {
		return managedGroupEdited.Raise(apierror.Invalid("The instances of '%s' are controlled by '%s'.", d.Key.Path(), manager.Key.Path()))
	}
	return nil
}

// A memberEdit returns the members of a group after a change that concerns one instance.
type memberEdit func(d *resource.Draft, members []*store.Record, instance *store.Record) ([]*store.Record, error)

// editGroupMembers passes each instance that the body names, and the members so far, to edit.
func editGroupMembers(edit memberEdit) resource.Hook {
	return func(d *resource.Draft) error {
		members := groupMembers(d.Call, d.Key, d.Private)
		for _, path := range d.Body.Expand("instances[].instance") {
			instance, err := d.Resolve(serviceName, d.Key, path, d.Body.Text(path), "instances")
			if err != nil {
				return err
			}
			members, err = edit(d, members, instance)
			if err != nil {
				return err
			}
		}
		delete(d.Private, "members")
		for _, member := range members {
			d.Private.Append("members", document.Object{"instance": link(member.Key), "id": member.Doc["id"]})
		}
		return nil
	}
}

func addGroupMember(d *resource.Draft, members []*store.Record, instance *store.Record) ([]*store.Record, error) {
	network := instance.Doc.Text("networkInterfaces[0].network")
	expected := cmp.Or(d.Doc.Text("network"), network)
	switch {
	case instance.Key.Scope() != d.Key.Scope() && d.Enforces(memberInOtherZone):
		return nil, memberInOtherZone.Raise(apierror.InvalidField("resource.instances", link(instance.Key),
			"The instance must be in the zone of the group."))
	case slices.Contains(members, instance):
		return nil, apierror.Invalid("The resource '%s' is already a member of '%s'.", instance.Key.Path(), d.Key.Path()).
			Because("memberAlreadyExists")
	case keyOf(expected).Name != keyOf(network).Name && d.Enforces(memberInOtherNetwork):
		err := apierror.Invalid("Resource '%s' is expected to be in the network '%s' but is in the network '%s'.",
			instance.Key.Path(), keyOf(expected).Path(), keyOf(network).Path())
		return nil, memberInOtherNetwork.Raise(err.Because("wrongNetwork"))
	}
	if len(members) > 0 && d.Enforces(memberInOtherSubnetwork) {
		if err := checkSameSubnetwork(members[0], instance); err != nil {
			return nil, memberInOtherSubnetwork.Raise(err)
		}
	}
	return append(members, instance), nil
}

// checkSameSubnetwork refuses an instance whose first interface is not in the subnetwork of a member's.
func checkSameSubnetwork(member, instance *store.Record) error {
	const field = "networkInterfaces[0].subnetwork"
	expected, actual := keyOf(member.Doc.Text(field)), keyOf(instance.Doc.Text(field))
	if expected == actual {
		return nil
	}
	return apierror.Invalid("Resource '%s' is expected to be in the subnetwork '%s' but is in the subnetwork '%s'.",
		instance.Key.Path(), expected.Path(), actual.Path()).Because("wrongSubnetwork")
}

func removeGroupMember(d *resource.Draft, members []*store.Record, instance *store.Record) ([]*store.Record, error) {
	i := slices.Index(members, instance)
	if i < 0 {
		return nil, apierror.Invalid("The resource '%s' is not a member of '%s'.", instance.Key.Path(), d.Key.Path()).Because("memberNotFound")
	}
	return slices.Delete(members, i, i+1), nil
}

func listGroupMembers(c *resource.Call) (document.Object, error) {
	group, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	var items []document.Object
	for _, instance := range groupMembers(c, group.Key, group.Private) {
		status := instance.Doc.Text("status")
		if c.Body.Text("instanceState") == "RUNNING" && status != "RUNNING" {
			continue
		}
		item := document.Object{"instance": link(instance.Key), "status": status}
		for _, port := range group.Doc.Objects("namedPorts") {
			name := port.Text("name")
			if cmp.Or(c.Body.Text("portName"), name) == name {
				item.Append("namedPorts", port)
			}
		}
		items = append(items, item)
	}
	return standard.ListItems(c, "items", items, true)
}

func checkNamedPorts(v *resource.View) error {
	for _, path := range v.Doc.Expand("namedPorts[].name") {
		if !naming.IsDNSLabel(v.Doc.Text(path)) {
			return errBadName("resource."+path, v.Doc.Text(path))
		}
	}
	return between("namedPorts[].port", 1, 65535)(v)
}
