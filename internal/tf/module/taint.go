package module

import (
	"slices"
)

// A Taint tells which blocks and local values may hold a value from some origin, such as a secret or a stand-in,
// or one that is computed from it. One reference is enough, so it finds more than truly does.
type Taint struct {
	modules []*module
	tainted map[part]bool
}

// DataTaint follows references forward from the data sources, but for remote states.
func (t *Tree) DataTaint() *Taint {
	return t.taintFrom(func(p part) bool {
		return slices.ContainsFunc(p.node.uses, func(u *use) bool { return u.mode == data && u.kind != remoteState })
	})
}

// ResourceTaint follows references forward from all that reads a value from a managed resource.
func (t *Tree) ResourceTaint() *Taint {
	isManaged := func(p part) bool {
		return slices.ContainsFunc(p.node.uses, func(u *use) bool { return u.mode == managed })
	}
	return t.taintFrom(func(p part) bool { return slices.ContainsFunc(p.sources(), isManaged) })
}

func (t *Tree) taintFrom(isOrigin func(part) bool) *Taint {
	dependents := map[part][]part{}
	var queue []part
	for p := range partsOf(t.modules) {
		for _, source := range p.sources() {
			dependents[source] = append(dependents[source], p)
		}
		if isOrigin(p) {
			queue = append(queue, p)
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

// At reports whether what stands on a line of a file is tainted. The file is named as in Terraform's messages.
// For a place that it does not know, it reports whether anything is tainted.
func (t *Taint) At(file string, line int) bool {
	covers := func(c cut) bool { return c.covers(file, line) }
	known := false
	for p := range partsOf(t.modules) {
		if !slices.ContainsFunc(p.node.cuts, covers) {
			continue
		}
		if t.tainted[p] {
			return true
		}
		known = true
	}
	return !known && len(t.tainted) > 0
}

// Keyed returns the addresses of the resources and data sources for which a count or a for_each is tainted: their own, or a call's.
func (t *Taint) Keyed() (addresses []string) {
	isKeyed := func(p part) bool {
		return t.decidesInstances(p) || t.tainted[p] && slices.ContainsFunc(p.node.instanceNeeds(), readsRemoteState)
	}
	for p := range partsOf(t.modules) {
		if p.node.isResource() && (isKeyed(p) || slices.ContainsFunc(p.module.enclosingCalls(), isKeyed)) {
			addresses = append(addresses, p.module.prefix+p.node.address)
		}
	}
	return addresses
}

// decidesInstances reports whether a part's own count or for_each reads something tainted.
func (t *Taint) decidesInstances(p part) bool {
	return slices.ContainsFunc(p.module.resolveAll(p.node.instanceNeeds()), func(source part) bool { return t.tainted[source] })
}

// readsRemoteState reports whether a reference is to a remote state, whose taint starts at what reads it.
func readsRemoteState(ref reference) bool { return slices.Contains(ref.names, remoteState) }
