package compute

import (
	"slices"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const (
	diskIops       = "provisionedIops"
	diskThroughput = "provisionedThroughput"

	hyperdiskBalanced         = "hyperdisk-balanced"
	hyperdiskHighAvailability = "hyperdisk-balanced-high-availability"
	hyperdiskExtreme          = "hyperdisk-extreme"
	hyperdiskML               = "hyperdisk-ml"
	hyperdiskThroughput       = "hyperdisk-throughput"
)

// Google's pages with the limits below.
const (
	diskErrorsGuide        = "https://docs.cloud.google.com/compute/docs/troubleshooting/troubleshooting-disk-creation"
	hyperdiskBalancedGuide = "https://docs.cloud.google.com/compute/docs/disks/hd-types/hyperdisk-balanced"
)

// mostDiskIops and mostDiskThroughput have the Hyperdisk types for which that can be provisioned.
var (
	mostDiskIops       = map[string]int{hyperdiskBalanced: 160_000, hyperdiskHighAvailability: 100_000, hyperdiskExtreme: 350_000}
	mostDiskThroughput = map[string]int{
		hyperdiskBalanced: 2400, hyperdiskHighAvailability: 2400, hyperdiskThroughput: 2400, hyperdiskML: 2 << 20,
	}
)

// diskPerformanceAsked holds on a create, and on an update of anything that the limits depend on.
var diskPerformanceAsked = mutation.If(func(d *resource.Draft, _ document.Object) bool {
	return d.Old == nil || slices.ContainsFunc([]string{"sizeGb", diskIops, diskThroughput}, d.Changed)
})

var diskPerformanceRefusals = []*resource.Refusal{{
	ID:       "compute.disk.performance-not-provisionable",
	Summary:  "The IOPS and throughput of a standard, balanced or SSD persistent disk cannot be set, nor the throughput of an extreme one.",
	Evidence: evidence.Inferred("gcloud compute disks create refuses both flags for these types"),
	Check: resource.All(
		notProvisionable(diskIops, "pd-standard", "pd-balanced", "pd-ssd"),
		notProvisionable(diskThroughput, "pd-standard", "pd-balanced", "pd-ssd", "pd-extreme"),
	),
}, {
	ID:       "compute.disk.hyperdisk-performance-derived",
	Summary:  "The throughput of Hyperdisk Extreme cannot be set, nor the IOPS of Hyperdisk ML and Hyperdisk Throughput.",
	Evidence: evidence.Documented(diskErrorsGuide),
	Check:    resource.All(notProvisionable(diskThroughput, hyperdiskExtreme), notProvisionable(diskIops, hyperdiskML, hyperdiskThroughput)),
}, {
	ID:      "compute.disk.iops-out-of-range",
	Summary: "A Hyperdisk's IOPS must suit its type and size: for Hyperdisk Balanced, from 3000 to 500 for each GB.",
	Evidence: evidence.Reported(hyperdiskBalancedGuide, diskErrorsGuide,
		"https://github.com/kubernetes-sigs/gcp-compute-persistent-disk-csi-driver/pull/2054",
		"https://github.com/kubernetes-sigs/gcp-compute-persistent-disk-csi-driver/issues/1816"),
	When:  diskPerformanceAsked,
	Check: checkDiskIops,
}, {
	ID:      "compute.disk.throughput-out-of-range",
	Summary: "A Hyperdisk's throughput must suit its type, size and IOPS: for Hyperdisk Balanced, from 140 to a quarter of the IOPS.",
	Evidence: evidence.Reported(hyperdiskBalancedGuide, diskErrorsGuide,
		"https://github.com/kubernetes-sigs/gcp-compute-persistent-disk-csi-driver/pull/2054",
		"https://github.com/hashicorp/terraform-provider-google/issues/26315"),
	When:  diskPerformanceAsked,
	Check: checkDiskThroughput,
}}

func isBalancedHyperdisk(disk document.Object) bool {
	name := diskTypeName(disk)
	return name == hyperdiskBalanced || name == hyperdiskHighAvailability
}

// provisionHyperdisk gives a disk the IOPS and throughput that Google does if it asks for none.
func provisionHyperdisk(_ *resource.Draft, disk document.Object) error {
	name, gb := diskTypeName(disk), disk.Int("sizeGb")
	var iops, throughput int
	switch name {
	case hyperdiskBalanced, hyperdiskHighAvailability:
		iops, throughput = min(500*gb, 3000+6*gb), 140
		if gb > 6 {
			throughput += gb * 3 / 2
		}
	case hyperdiskExtreme:
		iops = 100 * gb
	case hyperdiskThroughput:
		throughput = 90 * gb / 1024
	case hyperdiskML:
		throughput = min(max(24*gb, 400), 1_200_000)
	}
	defaults := map[string]int{diskIops: min(iops, mostDiskIops[name]), diskThroughput: min(throughput, mostDiskThroughput[name])}
	for field, amount := range defaults {
		if amount > 0 && disk.Int(field) == 0 {
			disk[field] = strconv.Itoa(amount)
		}
	}
	return nil
}

// notProvisionable refuses a new amount in a field, for some types of disk.
func notProvisionable(field string, types ...string) resource.Check {
	return func(v *resource.View) error {
		name, amount := diskTypeName(v.Doc), v.Doc.Int(field)
		if amount != 0 && amount != v.Old.Int(field) && slices.Contains(types, name) {
			return apierror.InvalidField("resource."+field, amount, "It cannot be specified with disk type %s.", name)
		}
		return nil
	}
}

func checkDiskIops(v *resource.View) error {
	iops, gb, most := v.Asked.Int(diskIops), v.Doc.Int("sizeGb"), mostDiskIops[diskTypeName(v.Doc)]
	if iops == 0 || most == 0 || gb == 0 {
		return nil
	}
	least, mostForSize := 2*gb, most
	if isBalancedHyperdisk(v.Doc) {
		least, mostForSize = min(3000, 500*gb), 500*gb
	}
	switch {
	case iops < least:
		return apierror.BadRequest("Requested provisioned IOPS cannot be smaller than %d.", least)
	case iops > most:
		return apierror.BadRequest("Requested provisioned IOPS cannot be higher than %d.", most)
	case iops > mostForSize:
		return apierror.BadRequest("Requested provisioned IOPS is too high for the current disk size.")
	}
	return nil
}

// A throughputRange is what one disk may be provisioned with, in MiB/s.
type throughputRange struct {
	least int // for any disk of its type
	// low and high follow from what basis names.
	low, high int
	basis     string
}

func throughputRangeOf(disk document.Object) throughputRange {
	gb, iops := disk.Int("sizeGb"), disk.Int(diskIops)
	switch diskTypeName(disk) {
	case hyperdiskThroughput:
		return throughputRange{least: 20, low: 10 * gb / 1024, high: 90 * gb / 1024, basis: "requested disk size"}
	case hyperdiskML:
		return throughputRange{least: 400, low: 12 * gb / 100, basis: "requested disk size"}
	}
	return throughputRange{least: 140, low: iops / 256, high: iops / 4, basis: "provisioned iops"}
}

func checkDiskThroughput(v *resource.View) error {
	throughput, most := v.Asked.Int(diskThroughput), mostDiskThroughput[diskTypeName(v.Doc)]
	if throughput == 0 || most == 0 {
		return nil
	}
	allowed := throughputRangeOf(v.Doc)
	switch {
	case throughput < allowed.least:
		return apierror.BadRequest("Requested provisioned throughput cannot be smaller than %d.", allowed.least)
	case throughput > most:
		return apierror.BadRequest("Requested provisioned throughput cannot be higher than %d.", most)
	case throughput < allowed.low:
		return apierror.BadRequest("Requested provisioned throughput is too low for the %s.", allowed.basis)
	case allowed.high > 0 && throughput > allowed.high:
		return apierror.BadRequest("Requested provisioned throughput is too high for the %s.", allowed.basis)
	}
	return nil
}
