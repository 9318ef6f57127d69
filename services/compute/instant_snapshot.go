package compute

import (
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// An instant snapshot is kept with its disk, and is deleted with it.
var instantSnapshots = resource.Kind{
	Collection: "instantSnapshots",
	States:     usualStates,
	References: []resource.Reference{resource.Ref("sourceDisk", "disks")},
	Refusals: []*resource.Refusal{{
		ID:       "compute.instantSnapshot.source-required",
		Summary:  "An instant snapshot must name a disk.",
		Evidence: evidence.Remembered(),
		Check:    require("sourceDisk"),
	}, {
		ID:       "compute.instantSnapshot.disk-elsewhere",
		Summary:  "An instant snapshot must be in the zone or region of its disk.",
		Evidence: evidence.Described("InstantSnapshot.sourceDisk"),
		Check: checkWithDiskSource(func(v *resource.View, source diskSource) error {
			if source.field != "" && source.key.Scope() != v.Key.Scope() {
				return apierror.InvalidField("resource.sourceDisk", link(source.key),
					"The disk must be in the same zone or region as the instant snapshot.")
			}
			return nil
		}),
	}},
	Outputs: document.Object{"status": "READY", "resourceStatus": document.Object{"storageSizeBytes": "0"}},
	Complete: resource.InOrder(recordDiskSource, withDiskSource(func(d *resource.Draft, source diskSource) error {
		content := document.Object{}
		content.Mask(source.doc, contentFields)
		d.Private["content"] = content
		d.Doc.Set("architecture", content["architecture"])
		d.Doc["diskSizeGb"] = strconv.Itoa(source.sizeGb())
		return linkByID(d)
	})),
}
