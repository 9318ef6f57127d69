package compute

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// maxGroupNodes is the most nodes that a group may have.
const maxGroupNodes = 100

var nodeTemplates = resource.Kind{
	Collection: "nodeTemplates",
	States:     usualStates,
	Mutations: []mutation.Mutation{{
		ID:       "compute.nodeTemplate.default-server-binding",
		Summary:  "A node restarts on any server, unless its template says otherwise.",
		Evidence: evidence.RecordedIn("computenodetemplate"),
		Rule:     mutation.Defaults(`{"serverBinding": {"type": "RESTART_NODE_ON_ANY_SERVER"}}`),
	}, {
		ID:       "compute.nodeTemplate.default-overcommit",
		Summary:  "A node's CPUs are not overcommitted, unless its template says so.",
		Evidence: evidence.Inferred("the default of cpu_overcommit_type in hashicorp/terraform-provider-google"),
		Rule:     mutation.Default("cpuOvercommitType", "NONE"),
	}},
	Refusals: []*resource.Refusal{{
		ID:       "compute.nodeTemplate.node-type-unknown",
		Summary:  "A node template's node type must exist.",
		Evidence: evidence.Remembered(),
		Check:    rejectTexts("nodeType", isUnknownNodeType, "The node type does not exist."),
	}, {
		ID:       "compute.nodeTemplate.disk-not-local",
		Summary:  "The disks of a node template are of a local type.",
		Evidence: evidence.Described("LocalDisk.diskType"),
		Check:    checkNodeDisksLocal,
	}},
	Outputs: document.Object{"status": "READY"},
}

// A node group keeps the names of its nodes in private.
var nodeGroups = resource.Kind{
	Collection: "nodeGroups",
	States:     usualStates,
	Methods: map[string]resource.Handler{
		"setNodeTemplate": setFields("nodeTemplate"),
		"addNodes":        resource.Edit(addGroupNodes),
		"deleteNodes":     resource.Edit(deleteGroupNodes),
		"listNodes":       listGroupNodes,
	},
	References: []resource.Reference{resource.Ref("nodeTemplate", "nodeTemplates")},
	Mutations: []mutation.Mutation{{
		ID:       "compute.nodeGroup.defaults",
		Summary:  "A node group has the default maintenance policy, does not scale and is not shared, unless it says otherwise.",
		Evidence: evidence.Inferred("the defaults and computed fields of google_compute_node_group in hashicorp/terraform-provider-google"),
		Rule: mutation.Defaults(`{
			"maintenancePolicy": "DEFAULT",
			"autoscalingPolicy": {"mode": "OFF", "minNodes": 0},
			"shareSettings": {"shareType": "LOCAL"}
		}`),
	}},
	Refusals: []*resource.Refusal{{
		ID:       "compute.nodeGroup.template-required",
		Summary:  "A node group must name a node template.",
		Evidence: evidence.Remembered(),
		Check:    require("nodeTemplate"),
	}, {
		ID:       "compute.nodeGroup.maximum-invalid",
		Summary:  "A node group that scales must have a maximum, which is at least its minimum and at most 100.",
		Evidence: evidence.Inferred("the description of NodeGroupAutoscalingPolicy.maxNodes, which does not compare it with the minimum"),
		Check:    checkNodeAutoscaling,
	}},
	Doubts: []resource.Doubt{sharedProjectsDoubt, {
		Field: "maintenanceWindow.startTime",
		When:  mutation.Not(mutation.Is("maintenanceWindow.startTime", "00:00", "04:00", "08:00", "12:00", "16:00", "20:00")),
		Why:   "The API's description wants every fourth hour, but says the same of daily snapshots, where Google takes any hour.",
	}},
	Outputs: document.Object{"status": "READY"},
	Complete: func(d *resource.Draft) error {
		if window := d.Doc.Object("maintenanceWindow"); window != nil {
			window["maintenanceDuration"] = document.Object{"seconds": "14400", "nanos": 0}
		}
		if text := d.Query.Get("initialNodeCount"); d.Old == nil && text != "" {
			count, err := strconv.Atoi(text)
			if err != nil {
				return apierror.InvalidField("initialNodeCount", text, "Must be a whole number.")
			}
			if err := growNodeGroup(d, "initialNodeCount", count); err != nil {
				return err
			}
		}
		d.Doc.Set("size", len(d.Private.List("nodes")))
		return nil
	},
}

func isUnknownNodeType(name string) bool { return knownNodeTypes[path.Base(name)].cpus == 0 }

func checkNodeDisksLocal(v *resource.View) error {
	for _, field := range v.Doc.Expand("disks[].diskType") {
		name := path.Base(v.Doc.Text(field))
		if strings.HasPrefix(name, "pd-") || strings.HasPrefix(name, "hyperdisk-") {
			return apierror.InvalidField("resource."+field, name, "Must be a local storage type.")
		}
	}
	return nil
}

func checkNodeAutoscaling(v *resource.View) error {
	policy := v.Doc.Object("autoscalingPolicy")
	if mode := policy.Text("mode"); mode != "ON" && mode != "ONLY_SCALE_OUT" {
		return nil
	}
	most := policy.Int("maxNodes")
	if most < max(policy.Int("minNodes"), 1) || most > maxGroupNodes {
		return apierror.InvalidField("resource.autoscalingPolicy.maxNodes", most,
			"Must be set, at least minNodes and at most %d.", maxGroupNodes)
	}
	return nil
}

func addGroupNodes(d *resource.Draft) error {
	return growNodeGroup(d, "additionalNodeCount", d.Body.Int("additionalNodeCount"))
}

func growNodeGroup(d *resource.Draft, field string, count int) error {
	if count < 0 || count > maxGroupNodes-len(d.Private.List("nodes")) {
		return apierror.InvalidField(field, count, "A node group has between 0 and %d nodes.", maxGroupNodes)
	}
	for size := len(d.Private.List("nodes")) + count; len(d.Private.List("nodes")) < size; {
		name := d.Key.Name + "-" + d.Random().Hex(4)
		if !slices.Contains(d.Private.Texts("nodes"), name) {
			d.Private.Append("nodes", name)
		}
	}
	return nil
}

func deleteGroupNodes(d *resource.Draft) error {
	for _, name := range d.Body.Texts("nodes") {
		i := slices.Index(d.Private.Texts("nodes"), name)
		if i < 0 {
			return apierror.InvalidField("nodes", name, "The node is not in the group.")
		}
		d.Private["nodes"] = slices.Delete(d.Private.List("nodes"), i, i+1)
	}
	return nil
}

func listGroupNodes(c *resource.Call) (document.Object, error) {
	group, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	template, err := c.Resolve(serviceName, group.Key, "nodeTemplate", group.Doc.Text("nodeTemplate"), "nodeTemplates")
	if err != nil {
		return nil, err
	}
	answer := c.NewAnswer()
	for _, name := range group.Private.Texts("nodes") {
		node := document.Object{"name": name, "status": "READY"}
		node.Mask(template.Doc, []string{"serverBinding", "cpuOvercommitType", "accelerators", "disks"})
		if nodeType := template.Doc.Text("nodeType"); nodeType != "" {
			node["nodeType"] = link(group.Key.Beside("nodeTypes", path.Base(nodeType)))
		}
		answer.Append("items", node)
	}
	return answer, nil
}
