package compute

import (
	"strconv"

	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/mutation"
	"github.com/gcpsim/gcpsim/internal/resource"
)

var diskKinds = []*resource.Kind{
	&machineTypes, &diskTypes, &acceleratorTypes, &nodeTypes,
	&images, &imageFamilyViews, &licenses, &disks, &resourcePolicies,
}

var disks = resource.Kind{
	Collection: "disks",
	References: []resource.Reference{
		resource.Ref("type", "diskTypes"),
		resource.Ref("replicaZones[]", "zones"),
		resource.Ref("resourcePolicies[]", "resourcePolicies"),
		{Path: "sourceImage", To: []string{"images"}, Weak: true, Unless: isImageFamily},
		{Path: "sourceSnapshot", To: []string{"snapshots"}, Weak: true},
	},
	Mutations: []mutation.Mutation{{
		ID:       "compute.disk.image-family-resolved",
		Summary:  "An image family comes back as the link of its newest image.",
		Evidence: mutation.RecordedIn("computeinstancebasicexample"),
		Phase:    mutation.Create,
		Rule: mutation.Resolve("sourceImage", func(d *resource.Draft, spelling string) (string, error) {
			image, err := resolveImage(d, "sourceImage", spelling)
			if err != nil {
				return "", err
			}
			return link(image.Key), nil
		}),
	}, {
		ID:       "compute.disk.defaults",
		Summary:  "A disk is a standard persistent disk with blocks of 4096 bytes, unless it says otherwise.",
		Evidence: mutation.RecordedIn("computeinstancebasicexample", "zonalcomputedisk"),
		Rule:     mutation.Defaults(`{"type": "pd-standard", "physicalBlockSizeBytes": "4096", "enableConfidentialCompute": false}`),
	}},
	Outputs: document.Object{"status": "READY", "satisfiesPzi": true},
	Complete: func(d *resource.Draft) error {
		if d.Old != nil {
			return nil
		}
		source := document.Object{}
		if image, err := resolveImage(d, "sourceImage", d.Doc.Text("sourceImage")); err == nil {
			source = image.Doc
			d.Doc["sourceImageId"] = source["id"]
			d.Doc.Mask(source, []string{"licenses", "licenseCodes", "guestOsFeatures", "architecture"})
		}
		if !d.Doc.Has("sizeGb") {
			d.Doc["sizeGb"] = strconv.Itoa(knownDiskTypes["pd-standard"].defaultGb)
			if source.Has("diskSizeGb") {
				d.Doc["sizeGb"] = source["diskSizeGb"]
			}
		}
		return nil
	},
	Compose: func(d *resource.Draft) error {
		d.Doc.Set("users", linksOf(d.Users(d.Key, "instances")))
		return nil
	},
}
