package fragment

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// leavesModule matches the functions that read a file or need another provider.
var leavesModule = regexp.MustCompile(`^((core::)?(templatefile$|file|pathexpand$)|provider::)`)

func isForbidden(call *hclsyntax.FunctionCallExpr) bool {
	return leavesModule.MatchString(call.Name) && !strings.HasPrefix(call.Name, "provider::google::")
}

func forbiddenCalls(expr hclsyntax.Expression) []*hclsyntax.FunctionCallExpr {
	return filter(tffile.Nodes[*hclsyntax.FunctionCallExpr](expr), isForbidden)
}

// split returns the address that a reference starts with, such as "var.x" or "each.key", and the steps after it.
func split(reference hcl.Traversal) (address string, rest hcl.Traversal) {
	address, rest = reference.RootName(), reference[1:]
	length := 1
	if address == "data" || address == "ephemeral" {
		length = 2
	}
	for ; length > 0 && len(rest) > 0; length-- {
		step, ok := rest[0].(hcl.TraverseAttr)
		if !ok {
			break
		}
		address, rest = address+"."+step.Name, rest[1:]
	}
	return address, rest
}

// lastName returns the last name in a reference.
func lastName(reference hcl.Traversal) string {
	for _, step := range slices.Backward(reference) {
		if attribute, ok := step.(hcl.TraverseAttr); ok {
			return attribute.Name
		}
	}
	return reference.RootName()
}

// isKeywords reports whether an attribute's expression holds names that are not references.
func isKeywords(a *node) bool {
	if len(forbiddenCalls(a.syntax)) > 0 {
		return false
	}
	switch a.name {
	case "provider":
		return a.parent == a.top() && a.parent.isResource()
	case "ignore_changes":
		return a.parent.name == "lifecycle"
	case "iterator":
		return a.parent.isDynamic()
	}
	return a.path() == "variable.type"
}

// isOrdering reports whether an attribute lists whole resources, and takes no value from them.
func isOrdering(a *node) bool {
	return a.kind() != "locals" && (a.name == "depends_on" || a.name == "replace_triggered_by")
}

// referenced returns the addresses that the configuration refers to.
func (c *completer) referenced() map[string]bool {
	addresses := map[string]bool{}
	for _, a := range c.root.attributes() {
		for _, reference := range a.syntax.Variables() {
			address, _ := split(reference)
			addresses[address] = true
		}
	}
	return addresses
}

// isInput reports whether an address is that of a variable or a local.
func isInput(address string) bool {
	return strings.HasPrefix(address, "var.") || strings.HasPrefix(address, "local.")
}

// isGap reports whether a reference in an attribute leads to nothing that was pasted.
func (c *completer) isGap(a *node, reference hcl.Traversal) bool {
	address, _ := split(reference)
	for block := a.parent; block != nil; block = block.parent {
		if block.isDynamic() && block.iterator() == reference.RootName() && a != block.attribute("for_each") {
			return false
		}
	}
	switch reference.RootName() {
	case "self", "path", "terraform":
		return false
	case "count":
		return !a.top().has("count")
	case "each":
		return !a.top().has("for_each") || address == "each.value" && a.top().lacksEachValue
	}
	declaration := c.root.find(address)
	return declaration == nil || declaration.kind() == "variable" && !declaration.has("default")
}

// gapsIn names what a part of an attribute needs and cannot have, also by way of locals.
func (c *completer) gapsIn(a *node, expr hclsyntax.Expression) []string {
	var gaps []string
	seen := map[string]bool{}
	var visit func(a *node, expr hclsyntax.Expression)
	visit = func(a *node, expr hclsyntax.Expression) {
		for _, call := range forbiddenCalls(expr) {
			gaps = append(gaps, call.Name+"()")
		}
		for _, reference := range expr.Variables() {
			address, _ := split(reference)
			if seen[address] {
				continue
			}
			seen[address] = true
			if c.isGap(a, reference) {
				gaps = append(gaps, address)
			} else if local := c.local(address); local != nil {
				visit(local, local.syntax)
			}
		}
	}
	visit(a, expr)
	return gaps
}

// local returns the attribute that declares an address, if that is a local's.
func (c *completer) local(address string) *node {
	if !strings.HasPrefix(address, "local.") {
		return nil
	}
	return c.root.find(address)
}

// dependsOn reports whether a declaration needs another one, directly or not.
func (c *completer) dependsOn(from, to *node) bool {
	seen := map[*node]bool{nil: true}
	var reaches func(n *node) bool
	reaches = func(n *node) bool {
		if n == to || seen[n] {
			return n == to
		}
		seen[n] = true
		return slices.ContainsFunc(append(n.descendants(), n), func(a *node) bool {
			return !a.isBlock() && slices.ContainsFunc(a.syntax.Variables(), func(reference hcl.Traversal) bool {
				address, _ := split(reference)
				return reaches(c.root.find(address))
			})
		})
	}
	return reaches(from)
}

// order makes a resource wait for another, unless it does or the other waits for it.
func (c *completer) order(resource, earlier *node) {
	if c.dependsOn(resource, earlier) || c.dependsOn(earlier, resource) {
		return
	}
	const how = "what it names must exist first"
	a := resource.attribute("depends_on")
	if a == nil {
		c.add(resource, newAttribute("depends_on", "["+earlier.address()+"]"), how)
		return
	}
	var items []string
	for _, item := range itemsOf(a) {
		items = append(items, a.source(item))
	}
	c.change(a, "["+strings.Join(append(items, earlier.address()), ", ")+"]", how)
}

func itemsOf(a *node) []hclsyntax.Expression {
	if list, ok := a.syntax.(*hclsyntax.TupleConsExpr); ok {
		return list.Exprs
	}
	return nil
}

// pruneList leaves in a list such as depends_on only what is declared.
func (c *completer) pruneList(a *node) {
	var kept, lost []string
	for _, item := range itemsOf(a) {
		entry := newAttribute(a.name, strings.Trim(a.source(item), `"`)) // Terraform 0.11 quoted them
		entry.parent = a.parent
		if len(c.gapsIn(entry, entry.syntax)) == 0 && !strings.Contains(a.source(item), "${") {
			kept = append(kept, entry.expr)
		} else {
			lost = append(lost, a.source(item))
		}
	}
	if len(kept) == 0 {
		c.remove(a, a.address()+", which names nothing that is here")
	} else if len(lost) > 0 {
		c.change(a, "["+strings.Join(kept, ", ")+"]", "without "+strings.Join(lost, ", "))
	}
}

// reindex gives every reference to an instance of a resource the index, which may be "".
func (c *completer) reindex(address, index string) {
	for _, a := range c.root.attributes() {
		var edits []edit
		for _, e := range tffile.Nodes[*hclsyntax.ScopeTraversalExpr](a.syntax) {
			if target, rest := split(e.Traversal); target == address && len(rest) > 0 {
				if _, ok := rest[0].(hcl.TraverseIndex); ok {
					edits = append(edits, edit{rest[0].SourceRange(), index})
				}
			}
		}
		for _, e := range tffile.Nodes[*hclsyntax.IndexExpr](a.syntax) {
			if a.source(e.Collection) == address && !strings.Contains(a.source(e.Key), address) {
				edits = append(edits, edit{e.BracketRange, index})
			}
		}
		if expr := edited(a.expr, edits); expr != a.expr {
			c.change(a, expr, "the one instance of "+address)
		}
	}
}
