package compute

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var diskDoubts = []resource.Doubt{{
	Field: "accessMode",
	When:  mutation.Not(diskIsHyperdisk),
	Why:   "The API's description calls an access mode valid only for a Hyperdisk, and does not say whether Google refuses or drops it.",
}, {
	Field: "type",
	When: mutation.If(func(d *resource.Draft, disk document.Object) bool {
		source, name := d.Referenced(fromDisk.Path, "disks"), diskTypeName(disk)
		return d.Old == nil && source != nil && diskTypeName(source.Doc) != name && name != hyperdiskHighAvailability
	}),
	Why: "Google's guide to clones gives a clone the type of its source, and does not say whether another type is refused or ignored.",
}, {
	Field: diskThroughput,
	If: func(v *resource.View) (bool, error) {
		return v.Old == nil && isBalancedHyperdisk(v.Asked) && (v.Asked.Int(diskIops) == 0) != (v.Asked.Int(diskThroughput) == 0), nil
	},
	Why: "Google's guide to disk errors wants both IOPS and throughput for Hyperdisk Balanced, so one alone may be refused.",
}, {
	Field: diskIops,
	When: whereDoc(func(disk document.Object) bool {
		iops := disk.Int(diskIops)
		return diskTypeName(disk) == "pd-extreme" && iops != 0 && (iops < 10_000 || iops > 120_000)
	}),
	Why: "The API's description wants 10,000 to 120,000 IOPS, but is out of date for Hyperdisk and may be for an extreme disk too.",
}, {
	Field: "sourceStorageObject",
	When: whereDoc(func(disk document.Object) bool {
		object := disk.Text("sourceStorageObject")
		return object != "" && !strings.HasSuffix(object, ".tar.gz") && !strings.HasSuffix(object, "vmdk")
	}),
	Why: "The API's description wants a name that ends in .tar.gz or vmdk, and no source shows what Google does with another.",
}}

// upperCaseLocationDoubt is for the list of storage locations at a path.
func upperCaseLocationDoubt(path string) resource.Doubt {
	hasCapitals := func(location string) bool { return location != strings.ToLower(location) }
	return resource.Doubt{
		Field: path,
		When: whereDoc(func(doc document.Object) bool {
			return slices.ContainsFunc(doc.Texts(path), hasCapitals)
		}),
		Why: `Issue 155 of terraform-google-vm has a lasting diff in a snapshot schedule with "US", so Google may return it in lower case.`,
	}
}
