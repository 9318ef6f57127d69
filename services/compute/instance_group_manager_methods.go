package compute

import (
	"path"
	"slices"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

var managerMethods = map[string]resource.Handler{
	"resize":                  resource.Edit(resizeManager),
	"setInstanceTemplate":     resource.Edit(setManagerTemplate),
	"setTargetPools":          setFieldIfCurrent("targetPools"),
	"setAutoHealingPolicies":  setFields("autoHealingPolicies"),
	"listManagedInstances":    listFleet("managedInstances", describeMember),
	"listErrors":              listFleet("items", describeMemberError),
	"abandonInstances":        forMembers((*fleet).abandon),
	"deleteInstances":         forMembers((*fleet).dismiss),
	"recreateInstances":       forMembers((*fleet).takeDown),
	"startInstances":          moveMembers(managedStopped, managedRunning),
	"stopInstances":           moveMembers(managedRunning, managedStopped),
	"resumeInstances":         moveMembers(managedSuspended, managedRunning),
	"suspendInstances":        moveMembers(managedRunning, managedSuspended),
	"applyUpdatesToInstances": resource.Edit(editFleet(applyFleetUpdates)),

	"createInstances":          resource.Edit(editFleet(createMembers)),
	"updatePerInstanceConfigs": putMemberConfigs(false),
	"patchPerInstanceConfigs":  putMemberConfigs(true),
	"deletePerInstanceConfigs": resource.Edit(deleteMemberConfigs),
	"listPerInstanceConfigs":   listMemberConfigs,
}

func resizeManager(d *resource.Draft) error {
	size, err := strconv.ParseInt(d.Query.Get("size"), 10, 32)
	if err != nil || size < 0 {
		return apierror.InvalidField("size", d.Query.Get("size"), "Must be a whole number that is not negative.")
	}
	d.Doc.Set("targetSize", int(size))
	return nil
}

func setManagerTemplate(d *resource.Draft) error {
	delete(d.Doc, "versions")
	d.Doc.Mask(d.Body, []string{"instanceTemplate"})
	return nil
}

// chosen returns the members that the body names.
func (f *fleet) chosen() ([]document.Object, error) {
	if f.Body.Bool("allInstances") {
		return slices.Clone(f.members), nil
	}
	var members []document.Object
	seen := map[string]bool{}
	for i, spelling := range f.Body.Texts("instances") {
		name := path.Base(spelling)
		member := f.named(name)
		if member == nil && !f.Body.Bool("skipInstancesOnValidationError") {
			return nil, apierror.InvalidField(document.Item("resource.instances", i), spelling,
				"The instance is not a member of '%s'.", f.Key.Path())
		}
		if member != nil && !seen[name] {
			members, seen[name] = append(members, member), true
		}
	}
	return members, nil
}

// forMembers serves a method that does one thing to each instance that its body names.
func forMembers(act func(f *fleet, member document.Object) error) resource.Handler {
	return resource.Edit(editFleet(func(f *fleet) error {
		members, err := f.chosen()
		if err != nil {
			return err
		}
		for _, member := range members {
			if err := act(f, member); err != nil {
				return err
			}
		}
		return nil
	}))
}

func (f *fleet) addToSize(state managedState, n int) {
	f.Doc.Set(state.sizeField, f.Doc.Int(state.sizeField)+n)
}

func (f *fleet) abandon(member document.Object) error {
	f.addToSize(stateOfMember(member), -1)
	f.forget(member)
	return nil
}

func (f *fleet) dismiss(member document.Object) error {
	if err := f.destroy(member); err != nil {
		return err
	}
	return f.abandon(member)
}

func moveMembers(from, to managedState) resource.Handler {
	return forMembers(func(f *fleet, member document.Object) error {
		switch {
		case to.holds(member):
			return nil
		case !from.holds(member) && f.Enforces(memberInWrongState):
			return memberInWrongState.Raise(apierror.Invalid("The instance '%s' is not %s.", member.Text("name"), from.targetStatus))
		}
		f.addToSize(stateOfMember(member), -1)
		f.addToSize(to, 1)
		return f.bringTo(member, to)
	})
}

// applyFleetUpdates remakes, under the same names, the chosen instances that are outdated or that must be replaced.
func applyFleetUpdates(f *fleet) error {
	members, err := f.chosen()
	if err != nil {
		return err
	}
	outdated := f.outdated()
	for _, member := range members {
		isOutdated := slices.ContainsFunc(outdated, func(other document.Object) bool { return other["name"] == member["name"] })
		if isOutdated || f.Body.Text("minimalAction") == "REPLACE" {
			if err := f.takeDown(member); err != nil {
				return err
			}
		}
	}
	return nil
}

// listFleet serves a list with an item for each member that describe gives one for.
func listFleet(field string, describe func(c *resource.Call, member document.Object) document.Object) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		manager, err := c.Get(c.Target)
		if err != nil {
			return nil, err
		}
		var items []document.Object
		for _, member := range manager.Private.Objects("members") {
			if item := describe(c, member); item != nil {
				items = append(items, item)
			}
		}
		paged := field != "managedInstances" || manager.Doc.Text("listManagedInstancesResults") == "PAGINATED"
		return standard.ListItems(c, field, items, paged)
	}
}

func describeMember(c *resource.Call, member document.Object) document.Object {
	item := document.Object{"currentAction": "CREATING"}
	item.Mask(member, []string{
		"name", "instance", "id", "version", "targetStatus", "lastAttempt", "preservedStateFromConfig", "preservedStateFromPolicy",
	})
	instance := c.Find(keyOf(member.Text("instance")))
	if instance != nil && member.Has("id") {
		item["currentAction"], item["instanceStatus"] = "NONE", instance.Doc["status"]
	}
	return item
}

func describeMemberError(_ *resource.Call, member document.Object) document.Object {
	if !member.Has("lastAttempt") {
		return nil
	}
	return document.Object{
		"error": member.Get("lastAttempt.errors.errors[0]"), "timestamp": member["failedAt"],
		"instanceActionDetails": document.Object{"action": "CREATING", "instance": member["instance"], "version": member["version"]},
	}
}
