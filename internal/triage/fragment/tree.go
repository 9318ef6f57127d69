package fragment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A node is an attribute, a block or the whole file. Unlike HCL's own trees, it can be
// edited and still knows its line.
type node struct {
	name     string // an attribute's name or a block's type
	labels   []string
	expr     string               // an attribute's source text
	syntax   hclsyntax.Expression // of expr; nil for a block
	parent   *node
	children []*node
	line     int              // in the pasted text; 0 for what was added
	index    map[string]*node // of a file's declarations, by address

	above, beside, last []string // comments: before it, at the end of its line, and before its closing brace
	toDo                []string

	before, after map[string]any // what the plan shows of a block
	isReported    bool           // the plan is about this resource
	isStandIn     bool
	isFilled      bool // the gaps of this attribute have been seen to
	// lacksEachValue is set for a resource whose for_each was made up, and has only a key.
	lacksEachValue bool
}

func newAttribute(name, expr string) *node {
	a := &node{name: name}
	a.setExpr(expr)
	return a
}

func newBlock(name string, labels ...string) *node { return &node{name: name, labels: labels} }

func (n *node) setExpr(expr string) {
	n.expr = expr
	n.syntax, _ = hclsyntax.ParseExpression([]byte(expr+"\n"), "", hcl.InitialPos) // a heredoc needs the newline
}

func (n *node) isBlock() bool { return n.syntax == nil }

// isResource reports whether n declares a resource or a data source.
func (n *node) isResource() bool {
	return (n.name == "resource" || n.name == "data") && len(n.labels) == 2
}

func (n *node) append(child *node) {
	child.parent = n
	n.children = append(n.children, child)
	n.dropIndex()
}

func (n *node) detach() { n.replaceWith() }

func (n *node) replaceWith(others ...*node) {
	i := slices.Index(n.parent.children, n)
	if i < 0 {
		return
	}
	for _, other := range others {
		other.parent = n.parent
	}
	n.parent.children = slices.Concat(n.parent.children[:i], others, n.parent.children[i+1:])
	n.parent.dropIndex()
}

func (n *node) clone() *node {
	twin := *n
	twin.above, twin.children = slices.Clone(n.above), nil
	for _, child := range n.children {
		twin.append(child.clone())
	}
	return &twin
}

func (n *node) attribute(name string) *node {
	return first(n.children, func(child *node) bool { return child.name == name && !child.isBlock() })
}

// text returns the value of a block's attribute if that is a plain string, and otherwise "".
func (n *node) text(name string) string {
	a := n.attribute(name)
	if a == nil {
		return ""
	}
	text, _ := constant(a.syntax)
	return text
}

func (n *node) blocks(name string) []*node {
	return filter(n.children, func(child *node) bool { return child.name == name && child.isBlock() })
}

// has reports whether a block sets a field, as an attribute, a block or a dynamic block.
func (n *node) has(field string) bool {
	return slices.ContainsFunc(n.children, func(child *node) bool { return child.field() == field })
}

// descendants returns all that is inside n, outermost first.
func (n *node) descendants() []*node {
	var all []*node
	for _, child := range n.children {
		all = append(append(all, child), child.descendants()...)
	}
	return all
}

// attributes returns the attributes inside n, at any depth.
func (n *node) attributes() []*node {
	return slices.DeleteFunc(n.descendants(), (*node).isBlock)
}

func (n *node) resources() []*node { return filter(n.children, (*node).isResource) }

// top returns the top-level block that n is, or is in.
func (n *node) top() *node {
	for n.parent != nil && n.parent.parent != nil {
		n = n.parent
	}
	return n
}

func (n *node) isDynamic() bool { return n.name == "dynamic" && len(n.labels) == 1 }

// field returns the name that a schema has for n.
func (n *node) field() string {
	if n.isDynamic() {
		return n.labels[0]
	}
	return n.name
}

// fields returns the names that lead from the top-level block to n.
func (n *node) fields() []string {
	switch {
	case n == n.top():
		return nil
	case n.name == "content" && n.parent.isDynamic():
		return n.parent.fields()
	}
	return append(n.parent.fields(), n.field())
}

// kind returns the type of the resource that n is in, with "data." before a data source's,
// or else the type of its top-level block.
func (n *node) kind() string {
	top := n.top()
	if !top.isResource() {
		return top.name
	}
	return strings.TrimPrefix(top.name+"."+top.labels[0], "resource.")
}

// path names n by type, as in "google_compute_instance.boot_disk.source".
func (n *node) path() string { return join(n.kind(), n.fields()...) }

// address names n as a reference does, as in "google_compute_instance.vm.boot_disk.source".
func (n *node) address() string {
	top := n.top()
	name := cmp.Or(map[string]string{"variable": "var", "locals": "local"}[top.name], top.name)
	return strings.TrimPrefix(join(name, slices.Concat(top.labels, n.fields())...), "resource.")
}

// declarations returns the labelled blocks and the locals of the file n.
func (n *node) declarations() []*node {
	all := filter(n.children, func(block *node) bool { return len(block.labels) > 0 })
	for _, locals := range n.blocks("locals") {
		all = append(all, filter(locals.children, func(a *node) bool { return !a.isBlock() })...)
	}
	return all
}

// find returns what declares an address in the file n, or nil.
func (n *node) find(address string) *node {
	if n.index == nil {
		n.index = map[string]*node{}
		for _, declaration := range n.declarations() {
			n.index[declaration.address()] = declaration
		}
	}
	return n.index[address]
}

// dropIndex is called when the children of n change.
func (n *node) dropIndex() {
	n.index = nil
	if n.name == "locals" && n.parent != nil {
		n.parent.index = nil
	}
}

func join(head string, rest ...string) string {
	return strings.Join(append([]string{head}, rest...), ".")
}

func lastWord(text, separator string) string { return text[strings.LastIndex(text, separator)+1:] }

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func first[T any](items []*T, matches func(*T) bool) *T {
	i := slices.IndexFunc(items, matches)
	if i < 0 {
		return nil
	}
	return items[i]
}
