package module

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// A Taint tells which blocks and local values may hold something sensitive, or something computed from it.
// One reference is enough, so it finds more than is secret.
type Taint struct {
	modules []*module
	tainted map[part]bool
}

// Taint follows references forward from all that is sensitive: what the configuration or
// the providers' schemas mark, the sensitive outputs of local states, and the variables of the root module that are named.
func (t *Tree) Taint(marked tfplan.SensitivePaths, variables []string) *Taint {
	schemas := tfplan.SensitivePaths{}
	maps.Copy(schemas, marked)
	schemas[remoteState] = t.sensitiveOutputs()
	return t.taintFrom(func(m *module, n *node) bool {
		name, isVariable := strings.CutPrefix(n.address, "var.")
		isNamed := isVariable && m.parent == nil && slices.Contains(variables, name)
		return isNamed || n.marksSecret(schemas) || n.readsSecret(schemas)
	})
}

// RemoteTaint is [Tree.Taint] from the sensitive outputs of local states alone, which no plan marks.
func (t *Tree) RemoteTaint() *Taint {
	outputs := tfplan.SensitivePaths{remoteState: t.sensitiveOutputs()}
	return t.taintFrom(func(_ *module, n *node) bool { return n.readsSecret(outputs) })
}

func (t *Tree) taintFrom(isSecret func(*module, *node) bool) *Taint {
	dependents := map[part][]part{}
	var queue []part
	for _, m := range t.modules {
		for _, n := range m.nodes {
			for _, source := range (part{m, n}).sources() {
				dependents[source] = append(dependents[source], part{m, n})
			}
			if isSecret(m, n) {
				queue = append(queue, part{m, n})
			}
		}
	}

	taint := &Taint{modules: t.modules, tainted: map[part]bool{}}
	for ; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if !taint.tainted[next] {
			taint.tainted[next] = true
			queue = append(queue, dependents[next]...)
		}
	}
	return taint
}

// sources returns the parts from which a part takes values.
func (p part) sources() []part {
	sources := p.inputs()
	if sources != nil {
		sources = append(sources, part{p.module.parent, p.module.call}) // an argument may come from the call's for_each
	}
	for _, ref := range p.node.needs {
		if !ref.isAddress {
			sources = append(sources, p.module.resolve(ref)...)
		}
	}
	return sources
}

// sensitiveMark matches a call of sensitive(), and the argument that marks a variable or an output, in either syntax.
var sensitiveMark = regexp.MustCompile(`\bsensitive\s*\(|\b(sensitive|ephemeral)"?\s*[=:]\s*"?true`)

// marksSecret reports whether a node marks a value as sensitive, or sets an argument that its schema does.
func (n *node) marksSecret(schemas tfplan.SensitivePaths) bool {
	var texts []string
	for _, c := range n.cuts {
		texts = append(texts, string(c.file.Bytes[c.start:c.end]))
	}
	text := strings.Join(texts, "\n")
	for _, u := range n.uses {
		words := identifier.FindAllString(text, -1)
		isSet := func(path []string) bool { return slices.Contains(words, path[len(path)-1]) }
		if u.mode == "ephemeral" || slices.ContainsFunc(schemas[u.kind], isSet) {
			return true
		}
	}
	return sensitiveMark.MatchString(text)
}

// readsSecret reports whether a node refers to an attribute that a schema marks, or to something that holds one.
func (n *node) readsSecret(schemas tfplan.SensitivePaths) bool {
	for _, ref := range n.needs {
		names := ref.names
		if len(names) > 0 && (names[0] == managed || names[0] == data) {
			names = names[1:]
		}
		if len(names) < 2 || ref.isAddress {
			continue
		}
		kind, wanted := names[0], names[2:]
		for _, path := range schemas[kind] {
			shared := min(len(path), len(wanted))
			if slices.Equal(path[:shared], wanted[:shared]) {
				return true
			}
		}
	}
	return false
}

// At reports whether what stands on a line of a file is tainted. The file is named as in Terraform's messages.
// For a place that it does not know, it reports whether anything is tainted.
func (t *Taint) At(file string, line int) bool {
	covers := func(c cut) bool { return c.covers(file, line) }
	known := false
	for _, m := range t.modules {
		for _, n := range m.nodes {
			if !slices.ContainsFunc(n.cuts, covers) {
				continue
			}
			if t.tainted[part{m, n}] {
				return true
			}
			known = true
		}
	}
	return !known && len(t.tainted) > 0
}
