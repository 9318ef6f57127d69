package compute

import (
	"math"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var managerRefusals = []*resource.Refusal{{
	ID:       "compute.instanceGroupManager.version-size-negative",
	Summary:  "The fixed size of a version is not negative.",
	Evidence: evidence.Described("FixedOrPercent.fixed"),
	Check:    between("versions[].targetSize.fixed", 0, math.MaxInt32),
}, {
	ID:       "compute.instanceGroupManager.healing-delay-out-of-range",
	Summary:  "The initial delay of autohealing is from 0 to 3600 seconds.",
	Evidence: evidence.Described("InstanceGroupManagerAutoHealingPolicy.initialDelaySec"),
	Check:    between("autoHealingPolicies[].initialDelaySec", 0, 3600),
}, {
	ID:       "compute.instanceGroupManager.several-healing-policies",
	Summary:  "A group has at most one autohealing policy.",
	Evidence: evidence.Described("InstanceGroupManager.autoHealingPolicies"),
	When:     mutation.Has("autoHealingPolicies[1]"),
	Check:    resource.Reject(apierror.InvalidField("resource.autoHealingPolicies", "", "Only one autohealing policy can be specified.")),
}, {
	ID:       "compute.instanceGroupManager.standby-delay-out-of-range",
	Summary:  "The initial delay of a standby policy is from 0 to 3600 seconds.",
	Evidence: evidence.Described("InstanceGroupManagerStandbyPolicy.initialDelaySec"),
	Check:    between("standbyPolicy.initialDelaySec", 0, 3600),
}, {
	ID:       "compute.instanceGroupManager.percent-out-of-range",
	Summary:  "A version takes from 0 to 100 percent of a group.",
	Evidence: evidence.Described("FixedOrPercent.percent"),
	Check:    between("versions[].targetSize.percent", 0, 100),
}, {
	ID:       "compute.instanceGroupManager.base-name-invalid",
	Summary:  "A base instance name is in the form of RFC 1035, has up to 58 characters, and may end in hash signs.",
	Evidence: evidence.Described("InstanceGroupManager.baseInstanceName"),
	Check: rejectTexts("baseInstanceName", func(name string) bool { return !validBaseName.MatchString(name) },
		"Must be a match of regex '"+baseNamePattern+"'"),
}, {
	ID:       "compute.instanceGroupManager.zone-in-other-region",
	Summary:  "The zones of a regional group must be in its region.",
	Evidence: evidence.Described("DistributionPolicyZoneConfiguration.zone"),
	Check:    rejectOtherRegions(managerZoneLinks, "The zone must be in the region of the group."),
}, {
	ID:      "compute.instanceGroupManager.zones-changed",
	Summary: "An update cannot send a regional group other zones, or its own in another order.",
	Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/19891",
		"the provider sent the group's own zones there, so their order seems to count"),
	On:    resource.OnUpdate,
	When:  mutation.Has("distributionPolicy.zones"),
	Check: checkZonesKept,
}, {
	ID:       "compute.instanceGroupManager.size-policy-changed",
	Summary:  "A group cannot change between making its instances one by one and in bulk.",
	Evidence: evidence.Documented(bulkModeGuide),
	On:       resource.OnUpdate,
	When: mutation.And(
		mutation.Changed("targetSizePolicy.mode"),
		mutation.Or(mutation.Is("targetSizePolicy.mode", "BULK"), mutation.Was("targetSizePolicy.mode", "BULK")),
	),
	Check: resource.RejectField("targetSizePolicy.mode", "The target size policy mode of an existing group cannot be changed."),
}, {
	ID:       "compute.instanceGroupManager.not-one-main-version",
	Summary:  "Exactly one of a group's versions must leave its size unset.",
	Evidence: evidence.Described("InstanceGroupManager.versions"),
	Check: func(v *resource.View) error {
		unsized := slices.DeleteFunc(managerVersions(v.Doc), isSizedVersion)
		if len(unsized) != 1 {
			return apierror.InvalidField("resource.versions", "", "Exactly one version must leave targetSize unset.")
		}
		return nil
	},
}, {
	ID:       "compute.instanceGroupManager.workload-policy-changed",
	Summary:  "A group's workload policy cannot change while it has instances.",
	Evidence: evidence.Reported("an error that the group manager tests of hashicorp/terraform-provider-google expect"),
	Check: func(v *resource.View) error {
		const field = "resourcePolicies.workloadPolicy"
		policy := v.Doc.Text(field)
		if policy != v.Old.Text(field) && len(v.Private.List("members")) > 0 {
			return apierror.InvalidField("resource."+field, policy, "Workload policy update is not allowed when the MIG has instances.")
		}
		return nil
	},
}, {
	ID:       "compute.instanceGroupManager.template-in-other-region",
	Summary:  "A group's template, if it is regional, and that template's subnetworks must be in the group's region.",
	Evidence: evidence.Remembered(),
	Check:    forManagerTemplates(checkTemplateRegion),
}, {
	ID:       "compute.instanceGroupManager.template-in-other-network",
	Summary:  "A group cannot change to a template whose first interface is in another network.",
	Evidence: evidence.Reported("Google's error, as a comment in one of Google's public Terraform modules quotes it"),
	On:       resource.OnUpdate,
	Check:    forManagerTemplates(checkTemplateNetwork),
}, {
	ID:      "compute.instanceGroupManager.stateful-disk-not-in-template",
	Summary: "A group's templates must have a disk for each device name in its stateful policy.",
	Evidence: evidence.Inferred("https://cloud.google.com/compute/docs/instance-groups/preserved-state",
		"that page states it for a new template, and not for a new group"),
	When:  mutation.Not(mutation.Has("instanceFlexibilityPolicy")), // which can bring disks of its own
	Check: forManagerTemplates(checkStatefulDisksDefined),
}}

// The methods that change the state of managed instances raise this.
var memberInWrongState = &resource.Refusal{
	ID:      "compute.instanceGroupManager.instance-in-wrong-state",
	Summary: "A manager stops and suspends only running instances, starts only stopped ones, and resumes only suspended ones.",
	Evidence: evidence.Described("instanceGroupManagers.stopInstances", "instanceGroupManagers.suspendInstances",
		"instanceGroupManagers.startInstances", "instanceGroupManagers.resumeInstances"),
}

const managerZoneLinks = "distributionPolicy.zones[].zone"

func checkZonesKept(v *resource.View) error {
	stored, zones := v.Old.All(managerZoneLinks), v.Doc.All(managerZoneLinks)
	if len(stored) == 0 || slices.Equal(stored, zones) {
		return nil
	}
	first := 0 // the first that differs, or else the last
	for first < min(len(stored), len(zones)-1) && stored[first] == zones[first] {
		first++
	}
	field := document.Item("distributionPolicy.zones", first) + ".zone"
	return apierror.InvalidField("resource."+field, "zones/"+keyOf(v.Doc.Text(field)).Name, "Zone configuration is immutable.")
}

// forManagerTemplates runs a check on the template of each version. The check returns why it is refused, or "".
func forManagerTemplates(check func(v *resource.View, template document.Object) (reason string)) resource.Check {
	return func(v *resource.View) error {
		for i, version := range managerVersions(v.Doc) {
			name := version.Text("instanceTemplate")
			template := linkedDocument(v, name)
			if template == nil {
				continue
			}
			if reason := check(v, template); reason != "" {
				return apierror.InvalidField(document.Item("resource.versions", i)+".instanceTemplate", name, "%s", reason)
			}
		}
		return nil
	}
}

func checkTemplateRegion(v *resource.View, template document.Object) string {
	isElsewhere := func(stored string) bool {
		region := keyOf(stored).Within("regions")
		return region != "" && region != regionOf(v.Key)
	}
	if isElsewhere(template.Text("selfLink")) {
		return "A regional instance template must be in the region of the group."
	}
	for _, nic := range template.Objects("properties.networkInterfaces") {
		if isElsewhere(nic.Text("subnetwork")) {
			return "Scope of the specified subnetwork doesn't match the scope of the instance."
		}
	}
	return ""
}

func checkTemplateNetwork(v *resource.View, template document.Object) string {
	former := linkedDocument(v, mainVersion(v.Old).Text("instanceTemplate"))
	before, after := networkOfTemplate(v, former), networkOfTemplate(v, template)
	if before != "" && after != "" && before != after {
		return "Networks specified in new and old network interfaces must be the same."
	}
	return ""
}

// networkOfTemplate returns the network of a template's first interface, or "" if that is not known.
func networkOfTemplate(r resource.Reader, template document.Object) string {
	nic := template.Object("properties.networkInterfaces[0]")
	if subnetwork := nic.Text("subnetwork"); subnetwork != "" {
		return linkedDocument(r, subnetwork).Text("network")
	}
	return nic.Text("network")
}

func checkStatefulDisksDefined(v *resource.View, template document.Object) string {
	defined := template.All("properties.disks[].deviceName")
	if len(defined) < len(template.List("properties.disks")) {
		return "" // a disk that has no name yet may get this one
	}
	for _, device := range v.Doc.Object("statefulPolicy.preservedState.disks").Keys() {
		if !slices.Contains(defined, any(device)) {
			return "The instance template does not define the stateful disk with device name '" + device + "'."
		}
	}
	return ""
}
