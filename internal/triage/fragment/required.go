package fragment

import (
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// addRequired adds to each resource what its schema or Google requires, and it lacks.
func (c *completer) addRequired() {
	for _, resource := range c.root.resources() {
		if !resource.isStandIn {
			c.require(resource)
		}
	}
}

func (c *completer) require(block *node) {
	for _, need := range knowledge().Needs {
		if !block.isDynamic() && need.In.MatchString(block.path()) && !slices.ContainsFunc(need.OneOf, block.has) {
			c.addFirstOf(block, need.OneOf)
		}
	}
	if schema := c.schemaOf(block); schema != nil {
		for _, field := range slices.Sorted(maps.Keys(schema.Attributes)) {
			if schema.Attributes[field].Required && !block.has(field) {
				c.addAttribute(block, field)
			}
		}
		for _, field := range slices.Sorted(maps.Keys(schema.NestedBlocks)) {
			if schema.NestedBlocks[field].MinItems > 0 && !block.has(field) {
				c.addBlock(block, field)
			}
		}
	}
	for _, inner := range filter(block.children, (*node).isBlock) {
		c.require(inner)
	}
}

// addFirstOf adds the one of some fields that the plan shows, or else the first.
func (c *completer) addFirstOf(block *node, fields []string) {
	field := fields[max(0, slices.IndexFunc(fields, func(field string) bool { return !isBlank(block.after[field]) }))]
	schema := c.schemaOf(block)
	switch {
	case schema == nil || !hasField(schema, field):
	case schema.NestedBlocks[field] != nil:
		c.addBlock(block, field)
	default:
		c.addAttribute(block, field)
	}
}

func isBlank(value any) bool {
	return slices.Contains([]string{"null", `""`, "[]"}, strings.TrimSpace(literal(value))) || !tfplan.IsConcrete(value)
}

func (c *completer) addAttribute(block *node, field string) {
	s := c.slotIn(block, field)
	s.isRequired = true
	value, how := c.valueFor(s, ""), "required, and made up"
	if s.shown != nil {
		how = "required, and from the plan"
	}
	if text, ok := value.(string); ok {
		value = c.repair(text, s)
	}
	c.add(block, newAttribute(field, literal(value)), how)
}

func (c *completer) addBlock(block *node, field string) {
	inner := c.add(block, newBlock(field), "required")
	if shown := blocksIn(block.after[field]); len(shown) > 0 {
		inner.after = shown[0]
	}
}
