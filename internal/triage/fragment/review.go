package fragment

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/module"
)

// review marks what is known to keep the module from applying.
func (c *completer) review() {
	if !slices.ContainsFunc(c.root.children, func(n *node) bool { return n.isResource() || n.name == "module" }) {
		c.root.toDo = append(c.root.toDo, "no resource is left: write the one that the report is about")
	}
	listed := map[string]bool{}
	for _, n := range c.root.descendants() {
		if problem := c.problemOf(n); problem != "" {
			n.toDo = append(n.toDo, n.address()+" "+problem)
		}
		if !n.isBlock() && !isKeywords(n) {
			for _, gap := range c.gapsIn(n, n.syntax) {
				if !listed[gap] {
					n.toDo = append(n.toDo, gap+" "+c.lackOf(gap))
				}
				listed[gap] = true
			}
		}
	}
}

// lackOf says what is wrong with something that an attribute needs.
func (c *completer) lackOf(gap string) string {
	switch {
	case strings.HasSuffix(gap, "()"):
		return "needs something that was not pasted"
	case c.root.find(gap) == nil:
		return "is not declared"
	}
	return "has no value"
}

func (c *completer) problemOf(n *node) string {
	isTop, schema := n == n.top(), c.schemaOf(n.parent)
	switch {
	case isTop && n.name == "module":
		return "needs its source, which was not pasted"
	case isTop && len(n.labels) == 2 && !module.IsHarmless(n.name, n.labels[0]):
		return "could change or reach something real: take it out"
	case isTop && n.isResource() && isGoogle(n.labels[0]) && !isServed(n):
		return "is of an API that gcpsim does not serve"
	case c.Schema == nil || usesBeta(n.top()): // whose schema is another
	case isTop && n.isResource() && isGoogle(n.labels[0]) && c.schemaOf(n) == nil,
		schema != nil && !isMeta(n) && !hasField(schema, n.field()):
		return "is not in this release of the provider"
	}
	return ""
}

func usesBeta(block *node) bool {
	a := block.attribute("provider")
	return block.address() == "provider.google-beta" || a != nil && strings.Contains(a.expr, "google-beta")
}
