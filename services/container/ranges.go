package container

import (
	"cmp"
	"math"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

const (
	podsSize     = "/14"
	servicesSize = "/20"
	// managedServices is Google's own range, which any number of clusters share.
	managedServices = "34.118.224.0/20"
)

// freeSpace is where ranges are allocated. Auto-mode networks grow into the rest of 10.0.0.0/8.
var freeSpace = netip.MustParsePrefix("10.0.0.0/9")

// allocateClusterRanges chooses the ranges of a new cluster's pods and services.
func allocateClusterRanges(d *resource.Draft, cluster document.Object) error {
	v, err := vpcOf(d, cluster)
	if err != nil {
		return err
	}
	policy := cluster.Object("ipAllocationPolicy").WithoutNulls()
	pods := cmp.Or(policy.Text("clusterIpv4CidrBlock"), policy.Text("clusterIpv4Cidr"), cluster.Text("clusterIpv4Cidr"), podsSize)
	services := cmp.Or(policy.Text("servicesIpv4CidrBlock"), policy.Text("servicesIpv4Cidr"))

	// secondary returns the range that a field names, or makes one and names it there.
	secondary := func(field, purpose, wanted string) (string, error) {
		name := policy.Text(field)
		if name != "" {
			return v.namedRange(d, name, cmp.Or(wanted, servicesSize), cidr.Parse(pods)...)
		}
		policy[field] = "gke-" + d.Key.Name + "-" + purpose + "-" + clusterID(d)[:8]
		return v.addSecondaryRange(d, policy.Text(field), wanted)
	}
	usesManagedServices := cmp.Or(services, servicesSize) == servicesSize && policy.Text("servicesSecondaryRangeName") == ""
	switch {
	case !policy.Bool("useIpAliases"):
		pods, services, err = v.routedRanges(d, pods, services)
	case usesManagedServices:
		services = managedServices
		pods, err = secondary("clusterSecondaryRangeName", "pods", pods)
	default:
		pods, err = secondary("clusterSecondaryRangeName", "pods", pods)
		if err != nil {
			return err
		}
		services, err = secondary("servicesSecondaryRangeName", "services", services)
	}
	policy.Merge(document.Object{
		"clusterIpv4Cidr": pods, "clusterIpv4CidrBlock": pods, "servicesIpv4Cidr": services, "servicesIpv4CidrBlock": services,
	})
	cluster["ipAllocationPolicy"], cluster["clusterIpv4Cidr"] = policy, pods
	return err
}

// routedRanges chooses the ranges of a cluster without alias IPs, which belong to no subnetwork.
func (v vpc) routedRanges(d *resource.Draft, wantedPods, wantedServices string) (pods, services string, err error) {
	podRange, err := v.allocate(d, wantedPods)
	if err != nil {
		return "", "", err
	}
	serviceRange, err := v.allocate(d, cmp.Or(wantedServices, servicesSize), podRange)
	return podRange.String(), serviceRange.String(), err
}

var rangeOverlaps = &resource.Refusal{
	ID:      "container.cluster.range-overlaps",
	Summary: "The ranges of a cluster, and of its pools, cannot overlap any that is in use in the network.",
	Evidence: evidence.Inferred("the API's description of PrivateClusterConfig.masterIpv4CidrBlock states it for that range",
		"TestAccContainerCluster_errorCleanDanglingCluster in hashicorp/terraform-provider-google shows the operation failing"),
}

// rangesInUse are the IPv4 ranges of a subnetwork or a cluster.
var rangesInUse = store.NewSummary(func(user *store.Record) (ranges []netip.Prefix) {
	for _, pattern := range []string{"ipCidrRange", "secondaryIpRanges[].ipCidrRange", "clusterIpv4Cidr", "servicesIpv4Cidr"} {
		for _, path := range user.Doc.Expand(pattern) {
			ranges = append(ranges, cidr.Parse(user.Doc.Text(path))...)
		}
	}
	return ranges
})

// allocate returns the range that is wanted, or for a size such as "/20" a free one.
func (v vpc) allocate(d *resource.Draft, wanted string, taken ...netip.Prefix) (netip.Prefix, error) {
	for user := range d.UserRefs(v.network.Key, "subnetworks", "clusters") {
		taken = append(taken, rangesInUse.Of(user)...)
	}
	size, ok := strings.CutPrefix(wanted, "/")
	if ok {
		bits, _ := strconv.Atoi(size) // 0 fits nowhere
		free, ok := cidr.Allocate(freeSpace, bits, taken)
		if !ok {
			return free, apierror.BadRequest("Network %q has no free range of size %.200q.", v.network.Key.Name, wanted)
		}
		return free, nil
	}
	prefix, err := netip.ParsePrefix(wanted)
	switch {
	case err != nil || !prefix.Addr().Is4() || prefix != prefix.Masked():
		return prefix, apierror.BadRequest("%.200q is not a valid IPv4 CIDR range.", wanted)
	case wanted != managedServices && slices.ContainsFunc(taken, prefix.Overlaps) && d.Enforces(rangeOverlaps):
		const message = "The range %s overlaps one that is in use in network %q."
		overlap := apierror.BadRequest(message, wanted, v.network.Key.Name)
		if d.Key.Kind() == "clusters" {
			return prefix, rangeOverlaps.Raise(resource.Late(overlap))
		}
		return prefix, rangeOverlaps.Raise(overlap)
	}
	return prefix, nil
}

// secondaryRange returns the addresses of one of the subnetwork's named ranges, or "".
func (v vpc) secondaryRange(name string) string {
	for _, secondary := range v.subnetwork.Doc.Objects("secondaryIpRanges") {
		if secondary.Text("rangeName") == name {
			return secondary.Text("ipCidrRange")
		}
	}
	return ""
}

var rangeMissing = &resource.Refusal{
	ID:       "container.cluster.secondary-range-missing",
	Summary:  "A secondary range that a cluster or a pool names must be in its subnetwork.",
	Evidence: evidence.Described("IPAllocationPolicy.clusterSecondaryRangeName"),
}

// namedRange is [vpc.secondaryRange] for a range that must exist. Where that is not enforced, it allocates what is wanted instead.
func (v vpc) namedRange(d *resource.Draft, name, wanted string, taken ...netip.Prefix) (string, error) {
	addresses := v.secondaryRange(name)
	if addresses != "" {
		return addresses, nil
	}
	if d.Enforces(rangeMissing) {
		const message = "Secondary range %.200q does not exist in network %q, subnetwork %q."
		refusal := apierror.BadRequest(message, name, v.network.Key.Name, v.subnetwork.Key.Name)
		return "", rangeMissing.Raise(refusal.ForLackOf(v.subnetwork.Key.Child("secondaryIpRanges", name)))
	}
	prefix, err := v.allocate(d, wanted, taken...)
	return prefix.String(), err
}

// addSecondaryRange gives the subnetwork a range that lasts as long as the draft's resource.
func (v vpc) addSecondaryRange(d *resource.Draft, name, wanted string) (string, error) {
	if v.secondaryRange(name) != "" {
		return "", apierror.BadRequest("Secondary range %q already exists in subnetwork %q.", name, v.subnetwork.Key.Name)
	}
	prefix, err := v.allocate(d, wanted)
	if err != nil {
		return "", err
	}
	d.Private.Append("ownRanges", name)
	_, err = d.Update(v.subnetwork.Key, func(subnetwork *resource.Draft) error {
		subnetwork.Doc.Append("secondaryIpRanges", document.Object{"rangeName": name, "ipCidrRange": prefix.String()})
		return nil
	})
	return prefix.String(), err
}

// utilization returns the share of a range for pods that a cluster's nodes have taken, to
// four places, or nil if they have taken none.
func utilization(c *resource.Call, cluster store.Key, podRange string) any {
	prefix, err := netip.ParsePrefix(podRange)
	if err != nil {
		return nil
	}
	share := 0.0
	for _, pool := range poolsOf(c, cluster) {
		if pool.Doc.Text("networkConfig.podIpv4CidrBlock") == podRange {
			share += math.Ldexp(float64(nodeCount(c, pool.Doc)), prefix.Bits()-pool.Doc.Int("podIpv4CidrSize"))
		}
	}
	if share == 0 {
		return nil
	}
	return math.Round(share*1e4) / 1e4
}

// releaseRanges takes the ranges that were made for a cluster or a pool off its subnetwork.
func releaseRanges(d *resource.Draft) error {
	own := d.Private.Texts("ownRanges")
	if own == nil {
		return nil
	}
	_, err := d.Update(store.KeyOf(compute, d.Doc.Text("networkConfig.subnetwork")), func(subnetwork *resource.Draft) error {
		subnetwork.Doc.Set("secondaryIpRanges", slices.DeleteFunc(subnetwork.Doc.Objects("secondaryIpRanges"),
			func(secondary document.Object) bool { return slices.Contains(own, secondary.Text("rangeName")) }))
		return nil
	})
	return err
}
