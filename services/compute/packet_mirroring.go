package compute

import (
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var mirroringReferences = []resource.Reference{
	resource.Ref("network.url", "networks"),
	resource.Ref("collectorIlb.url", "forwardingRules"),
	{Path: "mirroredResources.subnetworks[].url", To: []string{"subnetworks"}, Weak: true},
	{Path: "mirroredResources.instances[].url", To: []string{"instances"}, Weak: true},
}

var packetMirrorings = resource.Kind{
	Collection: "packetMirrorings",
	References: mirroringReferences,
	Mutations: []mutation.Mutation{{
		ID:       "compute.packetMirroring.defaults",
		Summary:  "A packet mirroring is enabled, has priority 1000 and filters in both directions unless it says otherwise.",
		Evidence: evidence.Described("PacketMirroring.enable", "PacketMirroring.priority", "PacketMirroringFilter.direction"),
		Rule:     mutation.Defaults(`{"enable": "TRUE", "priority": 1000, "filter?": {"direction": "BOTH"}}`),
	}},
	Doubts: []resource.Doubt{mirroredOrderDoubt("subnetworks"), mirroredOrderDoubt("instances")},
	Refusals: []*resource.Refusal{{
		ID:       "compute.packetMirroring.network-required",
		Summary:  "A packet mirroring must name a network.",
		Evidence: evidence.Remembered(),
		Check:    require("network.url"),
	}, {
		ID:       "compute.packetMirroring.collector-required",
		Summary:  "A packet mirroring must name a collector.",
		Evidence: evidence.Remembered(),
		Check:    require("collectorIlb.url"),
	}, {
		ID:       "compute.packetMirroring.priority-range",
		Summary:  "A packet mirroring's priority must be from 0 to 65535.",
		Evidence: evidence.Described("PacketMirroring.priority"),
		Check:    between("priority", 0, 65535),
	}, {
		ID:       "compute.packetMirroring.range-format",
		Summary:  "The ranges of a packet mirroring's filter must be in CIDR format.",
		Evidence: evidence.Described("PacketMirroringFilter.cidrRanges"),
		Check:    validRanges("filter.cidrRanges[]"),
	}, {
		ID:       "compute.packetMirroring.not-a-collector",
		Summary:  "The collector must be a forwarding rule that has isMirroringCollector set.",
		Evidence: evidence.Described("PacketMirroring.collectorIlb"),
		Check: rejectLinksTo("The forwarding rule must have isMirroringCollector set.",
			func(rule document.Object) bool { return !rule.Bool("isMirroringCollector") }, "collectorIlb.url"),
	}, {
		ID:       "compute.packetMirroring.source-region",
		Summary:  "The subnetworks and instances that are mirrored must be in the packet mirroring's region.",
		Evidence: evidence.Described("PacketMirroringMirroredResourceInfo.subnetworks", "PacketMirroringMirroredResourceInfo.instances"),
		Check:    linksInOwnRegion("mirroredResources.subnetworks[].url", "mirroredResources.instances[].url"),
	}, {
		ID:       "compute.packetMirroring.source-limit",
		Summary:  "A packet mirroring can name at most 5 subnetworks and 50 instances.",
		Evidence: evidence.Described("PacketMirroringMirroredResourceInfo.subnetworks", "PacketMirroringMirroredResourceInfo.instances"),
		Check:    resource.All(listsNoLongerThan(5, "mirroredResources.subnetworks"), listsNoLongerThan(50, "mirroredResources.instances")),
	}, {
		ID:        "compute.packetMirroring.network-immutable",
		Summary:   "A packet mirroring's network cannot be changed.",
		Evidence:  evidence.Remembered(),
		Immutable: []string{"network.url"},
	}},
	Complete: func(d *resource.Draft) error {
		for _, reference := range mirroringReferences {
			for _, path := range d.Doc.Expand(reference.Path) {
				target := d.Referenced(path, reference.To...)
				if target != nil {
					holder, _ := document.Split(path)
					d.Doc.Set(holder+".canonicalUrl", link(target.Key.Named(target.Doc.Text("id"))))
				}
			}
		}
		return nil
	},
}

func mirroredOrderDoubt(list string) resource.Doubt {
	path := "mirroredResources." + list
	return resource.Doubt{
		Field: path,
		When:  func(s mutation.Subject) bool { return len(s.Doc.List(path)) > 1 },
		Why:   "Google returns what is mirrored in another order (issue 20637 of the provider), which is a diff before provider 7.0.",
	}
}
