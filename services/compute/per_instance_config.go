package compute

import (
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

// configs returns the manager's per-instance configurations by name, or nil.
func (f *fleet) configs() document.Object { return f.Private.Object("configs") }

func (f *fleet) configOf(member document.Object) document.Object {
	config, _ := f.configs()[member.Text("name")].(document.Object)
	return config
}

var configReferences = []resource.Reference{
	resource.Ref("preservedState.disks.*.source", "disks"),
	resource.Ref("preservedState.internalIPs.*.ipAddress.address", "addresses"),
	resource.Ref("preservedState.externalIPs.*.ipAddress.address", "addresses"),
}

// putConfig checks a per-instance configuration, makes its references full links, and keeps it.
func (f *fleet) putConfig(sent document.Object) error {
	name := sent.Text("name")
	if !naming.IsDNSLabel(name) {
		return errBadName("resource.name", name)
	}
	config := document.Object{"name": name, "preservedState": sent.Object("preservedState").WithoutNulls()}
	if err := expandReferences(&f.View, config, configReferences); err != nil {
		return err
	}
	config["fingerprint"] = resource.Fingerprint(config)
	f.Private.Set(document.Child("configs", name), config)
	return nil
}

func createMembers(f *fleet) error { return f.addNamed(f.Body.Objects("instances")) }

// addNamed grows the group by an instance for each configuration.
func (f *fleet) addNamed(configs []document.Object) error {
	f.addToSize(managedRunning, len(configs))
	if err := limitManagerSize(&f.View); err != nil {
		return err
	}
	loads := f.zoneLoads()
	for _, config := range configs {
		if member := f.named(config.Text("name")); member != nil {
			return alreadyExists(keyOf(member.Text("instance")))
		}
		if err := f.putConfig(config); err != nil {
			return err
		}
		f.add(config.Text("name"), managedRunning, loads)
		// An instance can attach only the disks of its own zone.
		for _, source := range f.configOf(config).All("preservedState.disks.*.source") {
			if source, ok := source.(string); ok && keyOf(source).Within("zones") != "" {
				f.members[len(f.members)-1]["instance"] = link(keyOf(source).Beside("instances", config.Text("name")))
			}
		}
	}
	return nil
}

// putMemberConfigs serves the methods that replace configurations or merge into them.
func putMemberConfigs(merge bool) resource.Handler {
	return resource.Edit(func(d *resource.Draft) error {
		f := fleetOf(d)
		for _, config := range d.Body.Objects("perInstanceConfigs") {
			old := f.configOf(config)
			sent := config.Text("fingerprint")
			if sent != "" && old != nil && sent != old.Text("fingerprint") {
				return errStaleFingerprint
			}
			if merge && old != nil {
				old.Merge(config)
				config = old
			}
			if err := f.putConfig(config); err != nil {
				return err
			}
		}
		return nil
	})
}

func deleteMemberConfigs(d *resource.Draft) error {
	configs := fleetOf(d).configs()
	for _, name := range d.Body.Texts("names") {
		delete(configs, name)
	}
	return nil
}

func listMemberConfigs(c *resource.Call) (document.Object, error) {
	manager, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	view := resource.View{Request: c.Request, Key: manager.Key, Doc: manager.Doc, Private: manager.Private}
	f := fleetOf(&resource.Draft{View: view, Writer: c.Writer, Call: c})
	var items []document.Object
	for _, path := range f.Private.Expand("configs.*") {
		item := f.Private.Object(path).Clone()
		item["status"] = "EFFECTIVE"
		member := f.named(item.Text("name"))
		if member == nil || f.lacksOwnConfig(member) {
			item["status"] = "UNAPPLIED"
		}
		items = append(items, item)
	}
	return standard.ListItems(c, "items", items, true)
}
