package reproduce

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/plantext"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/bugreport"
)

// An anchor is a place in a type of resource where some lines of a plan could stand.
type anchor struct {
	kind   string
	blocks []string // those around the lines, the outermost first
}

// anchored returns a report's plan, in which lines that were pasted without the resource or the blocks around them have those.
// Such excerpts are taken to be of one resource, if a type has a place for them all.
func anchored(report *bugreport.Report, schema *tfjson.ProviderSchema) (plan []plantext.Resource) {
	kinds := slices.Sorted(maps.Keys(schema.ResourceSchemas))
	for _, r := range report.Plan {
		if r.Address == "" {
			kinds = preferring(kinds, func(kind string) bool { return anchorsOf(r, schema, kind) != nil })
		}
	}
	excerpts := map[string]int{} // their index in the plan, by address
	for _, r := range report.Plan {
		isExcerpt := r.Address == ""
		anchors := anchorsOf(r, schema, tfplan.TypeOf(r.Address))
		if isExcerpt {
			anchors = anchorsOf(r, schema, kinds...)
		}
		if anchors != nil {
			r = likeliestAnchor(anchors, report).around(r, report)
		}
		i, isJoined := excerpts[r.Address]
		switch {
		case isExcerpt && isJoined && plan[i].Action == r.Action:
			plan[i].Before, plan[i].After = joined(plan[i].Before, r.Before), joined(plan[i].After, r.After)
			plan[i].Forces = slices.Concat(plan[i].Forces, r.Forces)
			continue
		case isExcerpt:
			excerpts[r.Address] = len(plan)
		}
		plan = append(plan, r)
	}
	return plan
}

// joined returns the values of two excerpts as one. Where both have an attribute, the later wins.
func joined(first, second map[string]any) map[string]any {
	both := map[string]any{}
	maps.Copy(both, first)
	for name, value := range second {
		earlier, wasBlock := tfplan.FirstBlock(first[name])
		later, isBlock := tfplan.FirstBlock(value)
		if wasBlock && isBlock && tfplan.Child(value, "1") == nil {
			value = []any{joined(earlier, later)}
		}
		both[name] = value
	}
	return both
}

// anchorsOf returns the places in some types of resource that have all the names at the top of a plan's lines.
func anchorsOf(r plantext.Resource, schema *tfjson.ProviderSchema, kinds ...string) (anchors []anchor) {
	names := slices.Concat(slices.Collect(maps.Keys(r.Before)), slices.Collect(maps.Keys(r.After)))
	for _, kind := range kinds {
		if schema.ResourceSchemas[kind] != nil {
			anchors = append(anchors, anchorsIn(anchor{kind: kind}, schema.ResourceSchemas[kind].Block, names)...)
		}
	}
	return anchors
}

// anchorsIn returns the places, at or inside a block, that have all of some names.
func anchorsIn(at anchor, block *tfjson.SchemaBlock, names []string) (anchors []anchor) {
	isUnknown := func(name string) bool { return block.Attributes[name] == nil && block.NestedBlocks[name] == nil }
	if !slices.ContainsFunc(names, isUnknown) {
		return []anchor{at}
	}
	for _, name := range slices.Sorted(maps.Keys(block.NestedBlocks)) {
		inner := anchor{at.kind, append(slices.Clip(at.blocks), name)}
		anchors = append(anchors, anchorsIn(inner, block.NestedBlocks[name].Block, names)...)
	}
	return anchors
}

// likeliestAnchor prefers a type that the report declares, then one that gcpsim serves, then the one that the report talks of most.
func likeliestAnchor(anchors []anchor, report *bugreport.Report) anchor {
	mentions := func(a anchor) int {
		words := strings.SplitN(a.kind, "_", 3) // google, the product, and the thing
		thing := words[len(words)-1]
		return report.Mentions(thing) * len(thing)
	}
	anchors = preferring(anchors, func(a anchor) bool { return a.nameIn(report) != "" })
	anchors = preferring(anchors, func(a anchor) bool { return module.IsServed("resource", a.kind) })
	return slices.MinFunc(anchors, func(a, b anchor) int { return cmp.Or(mentions(b)-mentions(a), len(a.blocks)-len(b.blocks)) })
}

// nameIn returns the name of the report's first resource of the anchor's type, or "".
func (a anchor) nameIn(report *bugreport.Report) string {
	for _, block := range parse(report.Configuration).Body().Blocks() {
		labels := block.Labels()
		if block.Type() == "resource" && len(labels) == 2 && labels[0] == a.kind {
			return labels[1]
		}
	}
	return ""
}

// around puts the anchor's resource and blocks around the lines of a plan.
func (a anchor) around(r plantext.Resource, report *bugreport.Report) plantext.Resource {
	r.Address = cmp.Or(r.Address, a.kind+"."+cmp.Or(a.nameIn(report), "reported"))
	r.Forces = slices.Clone(r.Forces)
	for _, name := range slices.Backward(a.blocks) {
		r.Before, r.After = map[string]any{name: []any{r.Before}}, map[string]any{name: []any{r.After}}
		for i := range r.Forces {
			r.Forces[i] = name + ".0." + r.Forces[i]
		}
	}
	return r
}
