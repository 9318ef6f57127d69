package compute

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// launch makes a member's instance. As on Google, a failure is not the request's:
// listErrors tells of it, and the manager tries again.
func (f *fleet) launch(member document.Object) {
	member.Set("commonConfig", f.Doc.Get("allInstancesConfig.properties"))
	member.Set("preservedStateFromConfig", f.configOf(member).Get("preservedState"))
	member.Merge(document.Object{"id": nil, "lastAttempt": nil, "failedAt": nil})
	err := f.Attempt(func() error {
		doc, err := f.instanceSpec(member)
		if err != nil {
			return err
		}
		instance, err := f.Create(keyOf(member.Text("instance")), doc)
		if err != nil {
			return err
		}
		member["id"] = instance.Doc["id"]
		member.Set("preservedStateFromPolicy", f.stateKeptByPolicy(instance.Doc))
		if state := stateOfMember(member); state != managedRunning {
			return f.bringTo(member, state)
		}
		return nil
	})
	if err != nil {
		failure := apierror.From(err)
		member["failedAt"] = timestamp(f.Now())
		member.Append("lastAttempt.errors.errors", document.Object{
			"code":    upperSnakeCase(failure.Reason),
			"message": "Instance '" + member.Text("name") + "' creation failed: " + failure.Message,
		})
	}
}

// instanceSpec returns what a member's instance is made from: its template, under the manager's
// configuration for all instances, under the state that is preserved for this one.
func (f *fleet) instanceSpec(member document.Object) (document.Object, error) {
	template, err := f.template(member.Object("version"))
	if err != nil {
		return nil, err
	}
	doc := instanceFromTemplate(template.Doc, memberZone(member))
	doc["name"] = member["name"]
	if machineType := f.preferredMachineType(); machineType != "" {
		doc["machineType"] = machineType
	}
	if labels := member.Object("commonConfig.labels"); len(labels) > 0 {
		doc.Merge(document.Object{"labels": labels})
	}
	numbered := "projects/" + f.Project.Number
	setManagedMetadata(doc, member.Object("commonConfig.metadata"))
	setManagedMetadata(doc, member.Object("preservedStateFromConfig.metadata"))
	setManagedMetadata(doc, document.Object{
		"instance-template": strings.Replace(template.Key.Path(), "projects/"+f.Project.ID+"/", numbered+"/", 1),
		managedByKey:        strings.Replace(f.Key.Path(), "projects/"+f.Project.ID, numbered, 1),
	})
	for _, disk := range doc.Objects("disks") {
		if f.Doc.Has(document.Child("statefulPolicy.preservedState.disks", disk.Text("deviceName"))) {
			disk["autoDelete"] = false
		}
	}
	for _, state := range preservedStates(member) {
		attachPreservedDisks(doc, state.Object("disks"))
		for _, nic := range doc.Objects("networkInterfaces") {
			f.usePreservedIP(nic, "networkIP", state.Object(document.Child("internalIPs", nic.Text("name"))))
			f.usePreservedIP(nic.Object("accessConfigs[0]"), "natIP", state.Object(document.Child("externalIPs", nic.Text("name"))))
		}
	}
	return doc, nil
}

// preferredMachineType returns the first type of the flexibility policy's best rank, or "". Capacity never runs out here.
func (f *fleet) preferredMachineType() string {
	paths := f.Doc.Expand(instanceSelections)
	if len(paths) == 0 {
		return ""
	}
	best := slices.MinFunc(paths, func(a, b string) int { return cmp.Compare(f.Doc.Int(a+".rank"), f.Doc.Int(b+".rank")) })
	return f.Doc.Text(best + ".machineTypes[0]")
}

// managedByKey is the metadata key that names an instance's manager.
const managedByKey = "created-by"

func setManagedMetadata(instance, entries document.Object) {
	for _, key := range entries.Keys() {
		items := slices.DeleteFunc(instance.Objects("metadata.items"), func(item document.Object) bool { return item["key"] == key })
		instance.Set("metadata.items", append(items, document.Object{"key": key, "value": entries[key]}))
	}
}

// preservedStates returns what outlives a member's instance, the weaker claim first.
func preservedStates(member document.Object) []document.Object {
	return []document.Object{member.Object("preservedStateFromPolicy"), member.Object("preservedStateFromConfig")}
}

// attachPreservedDisks puts existing disks in place of the template's of the same device names, or after them.
func attachPreservedDisks(instance, preserved document.Object) {
	for _, device := range preserved.Keys() {
		kept := preserved.Object(document.Child("", device))
		disk := document.Object{
			"deviceName": device, "source": kept["source"], "mode": cmp.Or(kept.Text("mode"), "READ_WRITE"),
			"autoDelete": false, "initializeParams": nil,
		}
		disks := instance.Objects("disks")
		i := slices.IndexFunc(disks, func(d document.Object) bool { return d["deviceName"] == device })
		if i >= 0 {
			disks[i].Merge(disk)
		} else {
			instance.Append("disks", disk.WithoutNulls())
		}
	}
}

func (f *fleet) usePreservedIP(holder document.Object, field string, preserved document.Object) {
	if holder == nil || preserved == nil {
		return
	}
	ip := preserved.Text("ipAddress.literal")
	address, err := f.Resolve(serviceName, f.Key, "address", preserved.Text("ipAddress.address"), "addresses")
	if err == nil {
		ip = address.Doc.Text("address")
	}
	if ip != "" {
		holder[field] = ip
	}
}

// stateKeptByPolicy returns the disks and internal addresses of an instance that the stateful policy names, or nil.
func (f *fleet) stateKeptByPolicy(instance document.Object) any {
	policy, kept := f.Doc.Object("statefulPolicy.preservedState"), document.Object{}
	keep := func(path string, state document.Object) {
		if rule := policy.Object(path); rule != nil {
			state["autoDelete"] = cmp.Or(rule.Text("autoDelete"), "NEVER")
			kept.Set(path, state)
		}
	}
	for _, disk := range instance.Objects("disks") {
		keep(document.Child("disks", disk.Text("deviceName")), document.Object{"source": disk["source"], "mode": disk["mode"]})
	}
	for _, nic := range instance.Objects("networkInterfaces") {
		keep(document.Child("internalIPs", nic.Text("name")), document.Object{"ipAddress": document.Object{"literal": nic["networkIP"]}})
	}
	if len(kept) == 0 {
		return nil
	}
	return kept
}

// bringTo stops, suspends or starts a member's instance.
func (f *fleet) bringTo(member document.Object, state managedState) error {
	member["targetStatus"] = state.targetStatus
	instance := f.instanceOf(member)
	if instance == nil {
		return nil
	}
	_, err := f.Update(instance.Key, func(d *resource.Draft) error {
		enterStatus(d, state.instanceStatus)
		return nil
	})
	return err
}

// takeDown deletes a member's instance and leaves the disks that are preserved.
func (f *fleet) takeDown(member document.Object) error {
	instance := f.instanceOf(member)
	if instance == nil {
		return nil
	}
	// The policy may have changed since the instance was made.
	member.Set("preservedStateFromPolicy", f.stateKeptByPolicy(instance.Doc))
	if kept := member.Object("preservedStateFromPolicy.disks"); kept != nil {
		_, err := f.Update(instance.Key, func(d *resource.Draft) error {
			for _, disk := range d.Doc.Objects("disks") {
				if kept[disk.Text("deviceName")] != nil {
					disk["autoDelete"] = false
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return f.Delete(instance.Key)
}

// destroy deletes a member's instance for good, with the preserved disks that ask to go with it.
func (f *fleet) destroy(member document.Object) error {
	if err := f.takeDown(member); err != nil {
		return err
	}
	for _, state := range preservedStates(member) {
		for _, path := range state.Expand("disks.*") {
			key := keyOf(state.Text(path + ".source"))
			if state.Text(path+".autoDelete") == "ON_PERMANENT_INSTANCE_DELETION" && f.Find(key) != nil && f.CheckUnused(key) == nil {
				if err := f.Delete(key); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// repairManagedInstance follows the deletion of an instance: its manager, if it has one, makes it again.
func repairManagedInstance(d *resource.Draft) error {
	if d.Key != d.Target {
		return nil // the manager itself deleted it
	}
	for _, item := range d.Doc.Objects("metadata.items") {
		if item["key"] != managedByKey {
			continue
		}
		manager, err := d.Resolve(serviceName, d.Key, managedByKey, item.Text("value"), "instanceGroupManagers")
		if err == nil {
			return reconcileManagerAt(d.Call, manager.Key)
		}
	}
	return nil
}

// reconcileManagerAt lets a manager catch up with a change made elsewhere.
func reconcileManagerAt(c *resource.Call, manager store.Key) error {
	_, err := c.Update(manager, func(*resource.Draft) error { return nil })
	return err
}
