package compute

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// The fields of a secondary disk that name its primary, and say how replication stands.
const (
	primaryDiskField = "asyncPrimaryDisk.disk"
	replicationState = "resourceStatus.asyncPrimaryDisk.state"
)

var notASecondaryDisk = &resource.Refusal{
	ID:       "compute.disk.not-a-secondary",
	Summary:  "Replication can start only to a disk that was created as a secondary of the primary.",
	Evidence: evidence.Remembered(),
}

func recordPrimaryDisk(d *resource.Draft) error {
	primary := d.Referenced(primaryDiskField, "disks")
	if primary != nil && d.Old == nil {
		d.Doc.Set("asyncPrimaryDisk.diskId", primary.Doc["id"])
		d.Doc.Set(replicationState, "CREATED")
	}
	return nil
}

func startDiskReplication(c *resource.Call) (document.Object, error) {
	const field = "asyncSecondaryDisk"
	if _, err := c.Get(c.Target); err != nil {
		return nil, err
	}
	secondary, err := c.Resolve(serviceName, c.Target, field, c.Body.Text(field), "disks")
	if err != nil {
		return nil, err
	}
	if keyOf(secondary.Doc.Text(primaryDiskField)) != c.Target && c.Enforces(notASecondaryDisk) {
		return nil, notASecondaryDisk.Raise(apierror.InvalidField(field, c.Body.Text(field),
			"The disk was not created as a secondary of '%s'.", c.Target.Path()))
	}
	return nil, setDiskReplication(c, secondary, "ACTIVE")
}

// stopDiskReplication may be called on either disk of a pair.
func stopDiskReplication(c *resource.Call) (document.Object, error) {
	disk, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	return nil, stopReplicating(c, disk)
}

func stopDiskGroupReplication(c *resource.Call) (document.Object, error) {
	group, err := c.Resolve(serviceName, c.Target, "resourcePolicy", c.Body.Text("resourcePolicy"), "resourcePolicies")
	if err != nil {
		return nil, err
	}
	c.Target = group.Key
	return nil, stopReplicating(c, c.Users(group.Key, "disks")...)
}

// stopReplicating stops what is replicated to or from some disks.
func stopReplicating(c *resource.Call, members ...*store.Record) error {
	candidates := slices.Clone(members)
	for _, disk := range members {
		for _, path := range disk.Doc.Object("asyncSecondaryDisks").Keys() {
			candidates = append(candidates, c.Find(store.KeyOf(serviceName, path)))
		}
	}
	for _, disk := range candidates {
		if disk != nil && disk.Doc.Text(replicationState) == "ACTIVE" {
			if err := setDiskReplication(c, disk, "STOPPED"); err != nil {
				return err
			}
		}
	}
	return nil
}

// setDiskReplication records a state on a secondary disk, and on its primary if that is still there.
func setDiskReplication(c *resource.Call, secondary *store.Record, state string) error {
	_, err := c.Update(secondary.Key, func(d *resource.Draft) error {
		d.Doc.Set(replicationState, state)
		return nil
	})
	primary := keyOf(secondary.Doc.Text(primaryDiskField))
	if err != nil || c.Find(primary) == nil {
		return err
	}
	_, err = c.Update(primary, func(d *resource.Draft) error {
		entry := document.Child("asyncSecondaryDisks", secondary.Key.Path())
		d.Doc.Set(entry+".asyncReplicationDisk", document.Object{"disk": link(secondary.Key), "diskId": secondary.Doc["id"]})
		d.Doc.Set("resourceStatus."+entry+".state", state)
		return nil
	})
	return err
}
