package tffile

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Visit calls do for every node of a piece of native syntax.
func Visit(syntax hclsyntax.Node, do func(hclsyntax.Node)) {
	_ = hclsyntax.VisitAll(syntax, func(node hclsyntax.Node) hcl.Diagnostics {
		do(node)
		return nil
	})
}

// Nodes returns the nodes of one type in a piece of native syntax, each before those inside it.
func Nodes[T hclsyntax.Node](syntax hclsyntax.Node) (nodes []T) {
	Visit(syntax, func(node hclsyntax.Node) {
		if wanted, ok := node.(T); ok {
			nodes = append(nodes, wanted)
		}
	})
	return nodes
}

// Items returns a body's own attributes and blocks, in the order of the text.
func Items(body *hclsyntax.Body) (items []hclsyntax.Node) {
	for _, attribute := range body.Attributes {
		items = append(items, attribute)
	}
	for _, block := range body.Blocks {
		items = append(items, block)
	}
	slices.SortFunc(items, func(a, b hclsyntax.Node) int { return a.Range().Start.Byte - b.Range().Start.Byte })
	return items
}

// Blank overwrites text with spaces, but keeps its lines.
func Blank(text []byte) {
	for i := range text {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
}
