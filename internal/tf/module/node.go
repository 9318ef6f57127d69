package module

import (
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// A node is a part of a module that can be left out alone: a block, a local value, or
// a detail that its block can do without, such as one entry of depends_on.
type node struct {
	address string // as in a reference, or "output.x", "check.x", "provider.x.alias"; empty for a detail
	cuts    []cut  // the text to remove if it is left out
	needs   []reference
	uses    []*use
	blocks  []declaration // of a resource or an output; those of override files come last

	instances *argument // the count or for_each of a resource or a module call
	value     hcl.Range // a local value's expression

	inputs     map[string][]*node        // a module call's arguments
	passed     map[configName]configName // a module call's providers: the child's name, and the caller's
	config     configName                // a provider block's name
	hasForEach bool                      // a provider block has for_each

	provisioner *provisioner // a detail that is one
	mentions    string       // a detail that makes Terraform need a provider has its local name
}

// A use is a resource, data source, ephemeral resource or action, or a call of a provider's function.
type use struct {
	address string
	mode    string // the type of its block, or function
	kind    string // such as google_compute_network
	config  configName
	at      hcl.Range
	blocks  []declaration // none for a function; those of override files come last

	isConfined bool // see [Tree.UseLocalStates] and [Tree.ConfineWrites]
}

// Modes of a use that some rule tells apart from the others.
const (
	managed  = "resource"
	data     = "data"
	function = "function"
)

type provisioner struct {
	kind, owner string
	at          hcl.Range
}

// An argument is one of a block's, with the file that it stands in.
type argument struct {
	*hcl.Attribute

	file *file
}

func (a argument) text() string { return string(a.Expr.Range().SliceBytes(a.file.Bytes)) }

// arguments returns the argument of a name in a use's block, and in each override of it.
func (u *use) arguments(name string) (found []argument) {
	for _, d := range u.blocks {
		content, _, _ := d.block.Body.PartialContent(schema(name))
		if content.Attributes[name] != nil {
			found = append(found, argument{content.Attributes[name], d.file})
		}
	}
	return found
}

// name returns the last label of a use's block.
func (u *use) name() string { return u.blocks[0].block.Labels[1] }

func (n *node) isResource() bool {
	return slices.ContainsFunc(n.uses, func(u *use) bool { return u.mode != function })
}

// isNative reports whether none of a node is written in JSON.
func (n *node) isNative() bool {
	return !slices.ContainsFunc(n.cuts, func(c cut) bool { return tffile.IsJSON(c.file.path) })
}

// instanceNeeds returns the references in a node's count or for_each.
func (n *node) instanceNeeds() []reference {
	return slices.DeleteFunc(slices.Clone(n.needs), func(ref reference) bool {
		return n.instances == nil || !n.instances.Range.Overlaps(ref.at)
	})
}

// A part is a node in one call of a module. Several calls may share a folder, and so its nodes.
type part struct {
	module *module
	node   *node
}

func partsOf(modules []*module) iter.Seq[part] {
	return func(yield func(part) bool) {
		for _, m := range modules {
			for _, n := range m.nodes {
				if !yield(part{m, n}) {
					return
				}
			}
		}
	}
}

func (p part) isGoogleResource() bool {
	return slices.ContainsFunc(p.node.uses, func(u *use) bool { return u.mode == managed && isGoogle(p.module.source(u.config.local)) })
}

// isReal reports whether a part could change or reach something real.
func (p part) isReal() bool { return Allowances{}.whyUnsafe(p) != "" }

// enclosingCalls returns the module blocks that lead to a module.
func (m *module) enclosingCalls() (calls []part) {
	for ; m.parent != nil; m = m.parent {
		calls = append(calls, part{m.parent, m.call})
	}
	return calls
}
