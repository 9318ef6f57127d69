package module

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// A reference is a chain of names without its indexes: module.pools[each.key].id
// gives module, pools and id. A call of a provider's function has that one name.
type reference struct {
	names     []string
	at        hcl.Range
	isAddress bool // it names a thing, as in depends_on, and takes no value from it
}

// findReferences returns the references in a piece of syntax, in the order of the text.
func findReferences(syntax hclsyntax.Node) []reference {
	byStart := map[int]reference{}
	tffile.Visit(syntax, func(n hclsyntax.Node) {
		names := chain(n)
		call, ok := n.(*hclsyntax.FunctionCallExpr)
		if ok && strings.HasPrefix(call.Name, "provider::") {
			names = []string{call.Name}
		}
		// The shorter chains inside a chain start where it does.
		if names != nil && len(names) > len(byStart[n.Range().Start.Byte].names) {
			byStart[n.Range().Start.Byte] = reference{names: names, at: n.Range()}
		}
	})
	return slices.SortedFunc(maps.Values(byStart), func(a, b reference) int { return a.at.Start.Byte - b.at.Start.Byte })
}

// chain returns the names of an expression that is a reference, and otherwise nil.
func chain(syntax hclsyntax.Node) []string {
	switch e := syntax.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return extend([]string{e.Traversal.RootName()}, e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return extend(chain(e.Source), e.Traversal)
	case *hclsyntax.IndexExpr:
		return chain(e.Collection)
	case *hclsyntax.SplatExpr:
		each, ok := e.Each.(*hclsyntax.RelativeTraversalExpr)
		if ok && isSplatItem(each.Source) {
			return extend(chain(e.Source), each.Traversal)
		}
	}
	return nil
}

func isSplatItem(e hclsyntax.Expression) bool {
	_, ok := e.(*hclsyntax.AnonSymbolExpr)
	return ok
}

func extend(names []string, steps hcl.Traversal) []string {
	for _, step := range steps {
		attribute, ok := step.(hcl.TraverseAttr)
		if ok && names != nil {
			names = append(names, attribute.Name)
		}
	}
	return names
}

// inputs returns the arguments of a module call that set a part, if that is a variable of the module.
func (p part) inputs() []part {
	name, isVariable := strings.CutPrefix(p.node.address, "var.")
	if !isVariable || p.module.parent == nil {
		return nil
	}
	var inputs []part
	for _, input := range p.module.call.inputs[name] {
		inputs = append(inputs, part{p.module.parent, input})
	}
	return inputs
}

// addressLength returns how many names address a node in a reference that starts with a name.
func addressLength(first string) int {
	if slices.Contains([]string{managed, data, "ephemeral", "action"}, first) {
		return 3
	}
	return 2
}

// target returns the node that a reference names. It is nil for one such as each.key, or the variable of a for expression.
func (m *module) target(ref reference) *node {
	if len(ref.names) == 0 || len(ref.names) < addressLength(ref.names[0]) {
		return nil
	}
	address := strings.Join(ref.names[:addressLength(ref.names[0])], ".")
	return m.named[strings.TrimPrefix(address, managed+".")]
}

func (m *module) resolveAll(refs []reference) (parts []part) {
	for _, ref := range refs {
		parts = append(parts, m.resolve(ref)...)
	}
	return parts
}

// resolve returns the parts without which a reference would be invalid.
func (m *module) resolve(ref reference) []part {
	target := m.target(ref)
	if target == nil {
		return nil
	}
	parts := []part{{m, target}}
	child := m.children[target.address]
	if child == nil {
		return parts
	}
	ref.names = ref.names[addressLength("module"):]
	if len(ref.names) > 0 && child.named["output."+ref.names[0]] != nil {
		parts = append(parts, part{child, child.named["output."+ref.names[0]]})
	} else if !ref.isAddress {
		for _, n := range child.nodes {
			if strings.HasPrefix(n.address, "output.") {
				parts = append(parts, part{child, n})
			}
		}
	}
	if ref.isAddress {
		parts = append(parts, child.resolve(ref)...)
	}
	return parts
}
