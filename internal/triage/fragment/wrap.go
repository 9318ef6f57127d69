package fragment

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/gcpsim/gcpsim/internal/tf/module"
)

// labelCounts says how many labels each top-level block has.
var labelCounts = map[string]int{
	"terraform": 0, "locals": 0, "import": 0, "moved": 0, "removed": 0,
	"provider": 1, "variable": 1, "output": 1, "module": 1, "check": 1, "resource": 2, "data": 2, "ephemeral": 2, "action": 2,
}

func isLoose(n *node) bool {
	_, isTopLevel := labelCounts[n.name]
	return !n.isBlock() || !isTopLevel
}

// takeVariableValues makes each loose attribute that names a variable, as a .tfvars file does, that variable's default.
func (c *completer) takeVariableValues() {
	used := c.referenced()
	for _, a := range slices.Clone(c.root.children) {
		variable := c.root.find("var." + a.name)
		if a.isBlock() || len(a.syntax.Variables()) > 0 || variable == nil && !used["var."+a.name] {
			continue
		}
		a.detach()
		if variable == nil {
			variable = newBlock("variable", a.name)
			c.root.append(variable)
		}
		if variable.has("default") {
			variable.attribute("default").detach()
		}
		a.name = "default"
		variable.append(a)
		c.mark(variable, "the value that the report gives")
	}
}

// wrap puts loose attributes and blocks into the resource that they belong to.
func (c *completer) wrap() error {
	for _, block := range c.root.children {
		if want := labelCounts[block.name]; !isLoose(block) && len(block.labels) != want {
			return fmt.Errorf("%s%s has %d labels, and needs %d", c.at(block), block.name, len(block.labels), want)
		}
	}
	loose := filter(c.root.children, isLoose)
	isWhole := slices.ContainsFunc(c.root.children, func(n *node) bool { return n.isResource() || n.isBlock() && n.name == "module" })
	kind, name := c.subject()
	switch {
	case len(loose) == 0 && !isWhole && c.schemaOfKind(kind) == nil:
		return fmt.Errorf("%s holds no resource, data source or module", c.name)
	case len(loose) == 0:
		return nil
	case isWhole && (kind == "" || slices.ContainsFunc(c.root.resources(), func(r *node) bool { return r.kind() == kind })):
		for _, n := range loose {
			c.remove(n, n.field()+", which stands outside any resource")
		}
		return nil
	case kind == "":
		kind, name = c.onlyTypeWith(loose), "reported"
	}
	if kind == "" {
		const advice = `put it in its resource "TYPE" "NAME" { } block`
		return fmt.Errorf("%s%s cannot stand at the top of a configuration: %s", c.at(loose[0]), loose[0].name, advice)
	}
	loose = c.withoutStrays(loose, kind)
	if len(loose) == 0 {
		return nil
	}
	resource := c.add(c.root, newBlock("resource", kind, name), "the resource around what was pasted")
	for _, n := range loose {
		block := resource
		for _, field := range c.placeOf(n, loose, kind) {
			if !block.has(field) {
				block.append(newBlock(field))
			}
			block = block.blocks(field)[0]
		}
		if c.takes(block, n) {
			n.detach()
			block.append(n)
		} else {
			c.remove(n, n.field()+", which is there already")
		}
	}
	return nil
}

// withoutStrays takes out the loose nodes that a type of resource has no place for, such as the inputs of a module.
func (c *completer) withoutStrays(loose []*node, kind string) (kept []*node) {
	schema := c.schemaOfKind(kind)
	for _, n := range loose {
		if schema == nil || fits([]*node{n}, schema) || len(placesFor([]*node{n}, schema)) > 0 {
			kept = append(kept, n)
		} else {
			c.remove(n, n.field()+", which "+kind+" lacks")
		}
	}
	return kept
}

// takes reports whether a block can take one more node of a name.
func (c *completer) takes(block, n *node) bool {
	schema := c.schemaOf(block)
	isSingle := !n.isBlock() || schema != nil && schema.NestedBlocks[n.field()] != nil && schema.NestedBlocks[n.field()].MaxItems == 1
	return !isSingle || !block.has(n.field())
}

// onlyTypeWith returns the one served type of resource that has a place for some nodes, or "".
// Types that have them at the top count before those that nest them.
func (c *completer) onlyTypeWith(nodes []*node) string {
	if c.Schema == nil {
		return ""
	}
	var atTop, nested []string
	for kind, schema := range c.Schema.ResourceSchemas {
		switch {
		case !module.IsServed("resource", kind):
		case fits(nodes, schema.Block):
			atTop = append(atTop, kind)
		case len(placesFor(nodes, schema.Block)) > 0:
			nested = append(nested, kind)
		}
	}
	switch {
	case len(atTop) == 1:
		return atTop[0]
	case len(atTop) == 0 && len(nested) == 1:
		return nested[0]
	}
	return ""
}

// placeOf returns the blocks that a loose node belongs in. It stays with the others if some block
// takes them all. Of several places, one that the plan shows is best, and then the outermost.
func (c *completer) placeOf(n *node, all []*node, kind string) []string {
	var shown [][]string
	for _, r := range c.Plan {
		if planned, _, _ := splitAddress(r.Address); planned == kind || planned == "" {
			shown = slices.Concat(shown, placesShown(n.field(), r.After), placesShown(n.field(), r.Before))
		}
	}
	places := shown
	if schema := c.schemaOfKind(kind); schema != nil {
		places = placesFor(all, schema)
		if len(places) == 0 {
			places = placesFor([]*node{n}, schema)
		}
	}
	if len(places) == 0 {
		return nil
	}
	cost := func(place []string) int {
		if slices.ContainsFunc(shown, func(other []string) bool { return slices.Equal(place, other) }) {
			return len(place) - 100
		}
		return len(place)
	}
	return slices.MinFunc(places, func(a, b []string) int { return cost(a) - cost(b) })
}

// fits reports whether a schema's block has all of some nodes, and what is inside them.
func fits(nodes []*node, schema *tfjson.SchemaBlock) bool {
	return !slices.ContainsFunc(nodes, func(n *node) bool {
		if !n.isBlock() {
			return schema.Attributes[n.name] == nil && !slices.Contains(metaArguments, n.name)
		}
		inner := nestedSchema(schema, n.field())
		return n.name != "lifecycle" && (inner == nil || !n.isDynamic() && !fits(n.children, inner))
	})
}

// placesFor returns the paths of the blocks of a schema that some nodes fit.
func placesFor(nodes []*node, schema *tfjson.SchemaBlock) [][]string {
	var places [][]string
	if fits(nodes, schema) {
		places = append(places, nil)
	}
	for _, name := range slices.Sorted(maps.Keys(schema.NestedBlocks)) {
		for _, place := range placesFor(nodes, schema.NestedBlocks[name].Block) {
			places = append(places, append([]string{name}, place...))
		}
	}
	return places
}

// placesShown returns the paths of the blocks in which a plan shows a field.
func placesShown(field string, values map[string]any) [][]string {
	var places [][]string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if name == field {
			places = append(places, nil)
		}
		for _, block := range blocksIn(values[name]) {
			for _, place := range placesShown(field, block) {
				places = append(places, append([]string{name}, place...))
			}
		}
	}
	return places
}

func isGoogle(kind string) bool { return strings.HasPrefix(kind, "google_") }
