package module

import (
	"fmt"
	"slices"
	"strings"
)

// A pruning works out which parts must be left out, and why.
type pruning struct {
	modules    []*module
	needs      map[part][]part
	dependents map[part][]part

	causes  []part // left out for their own sake
	reasons map[part]string
	dropped []part // in the order in which they were left out

	needed  map[*node]bool // by a resource of Google's, so that they stay if stand-in values let them
	stoodIn map[*node]bool // left out, and read through stand-in values
}

func newPruning(modules []*module) *pruning {
	g := &pruning{
		modules: modules, needs: map[part][]part{}, dependents: map[part][]part{},
		reasons: map[part]string{}, needed: map[*node]bool{}, stoodIn: map[*node]bool{},
	}
	for p := range partsOf(modules) {
		g.link(p)
	}
	return g
}

// link records the parts that a part needs.
func (g *pruning) link(dependent part) {
	m, n := dependent.module, dependent.node
	needs := dependent.inputs()
	// A variable and the argument that sets it are always left out together.
	g.dependents[dependent] = append(g.dependents[dependent], needs...)
	needs = append(needs, m.resolveAll(n.needs)...)
	for _, u := range n.uses {
		if u.mode != function {
			needs = append(needs, m.providerBlocks(m.source(u.config.local), u.config.alias)...)
		}
	}
	g.needs[dependent] = needs
	for _, need := range needs {
		g.dependents[need] = append(g.dependents[need], dependent)
	}
}

// prune leaves out the parts for which why gives a reason, and all that cannot do without them.
func (t *Tree) prune(why func(part) string) *pruning {
	g, strict := newPruning(t.modules), newPruning(t.modules)
	strict.dropCauses(why)
	strict.spread()

	// What can change something real never gets a made-up value.
	g.dropCauses(func(p part) string {
		if p.isReal() {
			return strict.reasons[p]
		}
		return why(p)
	})
	g.findNeeded()
	g.chooseStandIns()
	g.spread()
	return g
}

func (g *pruning) dropCauses(why func(part) string) {
	for p := range partsOf(g.modules) {
		reason := why(p)
		if reason != "" {
			g.drop(p, reason)
			g.causes = append(g.causes, p)
		}
	}
}

// findNeeded marks the resources of Google's that are no cause, and all from which they take values.
func (g *pruning) findNeeded() {
	calls := map[*node][]part{}
	var queue []part
	for p := range partsOf(g.modules) {
		calls[p.node] = append(calls[p.node], p)
		if p.isGoogleResource() && g.reasons[p] == "" {
			queue = append(queue, p)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		n := queue[0].node
		if g.needed[n] {
			continue
		}
		g.needed[n] = true
		for _, p := range calls[n] {
			needs := g.needs[p]
			if g.reasons[p] != "" { // its stand-in has as many instances
				needs = p.module.resolveAll(n.instanceNeeds())
			}
			queue = slices.Concat(queue, needs, p.module.enclosingCalls())
		}
	}
}

// spread leaves out all that cannot do without the causes.
func (g *pruning) spread() {
	for _, cause := range g.causes {
		reason := "depends on " + cause.module.prefix + cause.node.address
		if !cause.node.isResource() {
			reason = "depends on an expression that was left out: " + g.reasons[cause]
		}
		g.dropDependents(cause, reason)
	}
	// Calls of one folder read the same text, so a node that is left out of one is left out of all.
	for i := 0; i < len(g.dropped); i++ { //nolint:intrange // the list grows
		lost := g.dropped[i]
		if g.callReason(lost.module) != "" {
			continue
		}
		for _, m := range g.modules {
			twin := part{m, lost.node}
			if m.folder == lost.module.folder && g.reasons[twin] == "" {
				call := strings.TrimSuffix(lost.module.prefix, ".")
				reason := fmt.Sprintf("shares a module's files with %s, which %s", call, g.reasons[lost])
				g.drop(twin, reason)
				g.dropDependents(twin, reason)
			}
		}
	}
}

func (g *pruning) drop(p part, reason string) {
	g.reasons[p] = reason
	g.dropped = append(g.dropped, p)
}

func (g *pruning) dropDependents(p part, reason string) {
	for _, dependent := range g.dependents[p] {
		takesStandIn := g.stoodIn[p.node] && g.needed[dependent.node] && dependent.node.isNative()
		if g.reasons[dependent] == "" && !takesStandIn {
			g.drop(dependent, reason)
			g.dropDependents(dependent, reason)
		}
	}
}

// callReason says why a whole module is left out, or returns "".
func (g *pruning) callReason(m *module) string {
	for ; m.parent != nil; m = m.parent {
		reason := g.reasons[part{m.parent, m.call}]
		if reason != "" {
			return reason
		}
	}
	return ""
}
