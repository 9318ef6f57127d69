package module

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// Taint follows references forward from all that is sensitive: what the configuration or
// the providers' schemas mark, the sensitive outputs of local states, and the variables of the root module that are named.
func (t *Tree) Taint(marked tfplan.SensitivePaths, variables []string) *Taint {
	schemas := tfplan.SensitivePaths{}
	maps.Copy(schemas, marked)
	schemas[remoteState] = t.sensitiveOutputs()
	return t.taintFrom(func(p part) bool {
		name, isVariable := strings.CutPrefix(p.node.address, "var.")
		isNamed := isVariable && p.module.parent == nil && slices.Contains(variables, name)
		return isNamed || p.node.marksSecret(schemas) || p.node.readsSecret(schemas)
	})
}

// RemoteTaint is [Tree.Taint] from the sensitive outputs of local states alone, which no plan marks.
func (t *Tree) RemoteTaint() *Taint {
	outputs := tfplan.SensitivePaths{remoteState: t.sensitiveOutputs()}
	return t.taintFrom(func(p part) bool { return p.node.readsSecret(outputs) })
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
