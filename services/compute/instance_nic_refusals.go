package compute

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

const multipleNICsGuide = "https://cloud.google.com/vpc/docs/create-use-multiple-interfaces"

// subnetworkRepeated is also for templates.
var subnetworkRepeated = &resource.Refusal{
	ID:       "compute.vm.subnetwork-repeated",
	Summary:  "Two interfaces of a VM cannot be in one subnetwork.",
	Evidence: evidence.Documented(multipleNICsGuide, "https://github.com/hashicorp/terraform-provider-google/issues/8269"),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		field, vm := vmOf(v)
		seen := map[string]bool{}
		for _, at := range ownNICs(vm) {
			subnetwork := vm.Text(at + ".subnetwork")
			if subnetwork != "" && seen[subnetwork] {
				return apierror.InvalidField(field+"."+at+".subnetwork", subnetwork, "Subnetworks must be distinct for NICs attached to a VM.")
			}
			seen[subnetwork] = true
		}
		return nil
	},
}

// instanceNetworkRefusals are for interfaces that do not suit their instance or their subnetwork.
var instanceNetworkRefusals = []*resource.Refusal{{
	ID:       "compute.instance.subnetworks-overlap",
	Summary:  "The ranges of the subnetworks of an instance's interfaces cannot overlap.",
	Evidence: evidence.Documented(multipleNICsGuide),
	On:       resource.OnCreate,
	Check:    checkNICRangesApart,
}, {
	ID:       "compute.instance.too-many-interfaces",
	Summary:  "An instance has at most one interface for each vCPU, and may always have two.",
	Evidence: evidence.Inferred(multipleNICsGuide + " says that the machine type sets the limit; the figures are remembered"),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		isDynamic := func(nic document.Object) bool { return nic.Int("vlan") != 0 }
		count, cpus := len(slices.DeleteFunc(v.Doc.Objects("networkInterfaces"), isDynamic)), guestCPUsOf(v)
		if most := max(2, cpus); cpus > 0 && count > most {
			return apierror.InvalidField("resource.networkInterfaces", count,
				"The machine type %s takes at most %d network interfaces.", machineNameOf(v.Doc), most)
		}
		return nil
	},
}, {
	ID:       "compute.instance.ptr-name-without-record",
	Summary:  "An access config takes a name for its PTR record only if it asks for that record.",
	Evidence: evidence.Described("AccessConfig.publicPtrDomainName"),
	When:     setsAnyOf("networkInterfaces"),
	Check: rejectItems("networkInterfaces[].accessConfigs[]", "publicPtrDomainName", "Can be set only if setPublicPtr is true.",
		func(config document.Object) bool {
			return config.Text("publicPtrDomainName") != "" && !config.Bool("setPublicPtr")
		}),
}, {
	ID:       "compute.instance.aliases-added-and-removed",
	Summary:  "One update of an interface cannot both add and remove alias ranges, unless it moves the interface.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/12180"),
	On:       resource.OnUpdate,
	When:     mutation.Changed("networkInterfaces"),
	Check:    checkAliasChange,
}, internalAddressAsExternal, guardedAccessConfigDeleted}

// These are raised as access configs are completed and deleted.
var (
	internalAddressAsExternal = &resource.Refusal{
		ID:       "compute.instance.internal-address-as-external",
		Summary:  "An access config cannot use an internal address.",
		Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/435"),
	}
	guardedAccessConfigDeleted = &resource.Refusal{
		ID:       "compute.instance.access-config-has-policy",
		Summary:  "An access config cannot be deleted while it has a security policy.",
		Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/17838"),
	}
)

// ownNICs returns the paths of a VM's interfaces, less those that a network attachment places.
func ownNICs(vm document.Object) []string {
	return slices.DeleteFunc(vm.Expand("networkInterfaces[]"), func(at string) bool { return vm.Text(at+".networkAttachment") != "" })
}

// checkNICRangesApart leaves a group's instances alone: the provider's tests make groups whose ranges overlap.
func checkNICRangesApart(v *resource.View) error {
	if !isCallOf(v, "insert") {
		return nil
	}
	var seen []string
	for _, at := range ownNICs(v.Doc) {
		subnetwork := v.Doc.Text(at + ".subnetwork")
		own := cidr.Parse(linkedDocument(v, subnetwork).Text("ipCidrRange"))
		overlaps := func(other string) bool {
			return other != subnetwork && slices.ContainsFunc(cidr.Parse(linkedDocument(v, other).Text("ipCidrRange")), own[0].Overlaps)
		}
		if own != nil && slices.ContainsFunc(seen, overlaps) {
			return apierror.InvalidField("resource."+at+".subnetwork", subnetwork, "Its range overlaps that of another interface's subnetwork.")
		}
		seen = append(seen, subnetwork)
	}
	return nil
}

func checkAliasChange(v *resource.View) error {
	if !isCallOf(v, "updateNetworkInterface") {
		return nil
	}
	hasOther := func(these, those []any) bool {
		return slices.ContainsFunc(these, func(one any) bool { return !slices.Contains(those, one) })
	}
	for _, at := range ownNICs(v.Doc) {
		before, after := v.Old.All(at+".aliasIpRanges[].ipCidrRange"), v.Doc.All(at+".aliasIpRanges[].ipCidrRange")
		stays := keyOf(v.Old.Text(at+".subnetwork")) == keyOf(v.Doc.Text(at+".subnetwork"))
		if stays && hasOther(before, after) && hasOther(after, before) {
			return apierror.InvalidField("resource.aliasIpRanges", "", "Cannot simultaneously add and remove alias IP ranges.")
		}
	}
	return nil
}
