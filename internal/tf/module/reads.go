package module

import "slices"

// DataTaint is [Tree.Taint] from the data sources, but for remote states.
func (t *Tree) DataTaint() *Taint {
	return t.taintFrom(func(_ *module, n *node) bool {
		return slices.ContainsFunc(n.uses, func(u *use) bool { return u.mode == data && u.kind != remoteState })
	})
}

// ResourceTaint is [Tree.Taint] from all that reads a value from a managed resource.
func (t *Tree) ResourceTaint() *Taint {
	isManaged := func(p part) bool {
		return slices.ContainsFunc(p.node.uses, func(u *use) bool { return u.mode == managed })
	}
	return t.taintFrom(func(m *module, n *node) bool { return slices.ContainsFunc(part{m, n}.sources(), isManaged) })
}

// Keyed returns the addresses of the resources and data sources for which a count or a for_each is tainted: their own, or a call's.
func (t *Taint) Keyed() (addresses []string) {
	isKeyed := func(p part) bool {
		return slices.ContainsFunc(p.module.resolveAll(p.node.instanceNeeds()), func(source part) bool { return t.tainted[source] }) ||
			t.tainted[p] && slices.ContainsFunc(p.node.instanceNeeds(), readsRemoteState)
	}
	for p := range partsOf(t.modules) {
		if p.node.isResource() && (isKeyed(p) || slices.ContainsFunc(p.module.enclosingCalls(), isKeyed)) {
			addresses = append(addresses, p.module.prefix+p.node.address)
		}
	}
	return addresses
}

// readsRemoteState reports whether a reference is to a remote state, whose taint starts at what reads it.
func readsRemoteState(ref reference) bool { return slices.Contains(ref.names, remoteState) }
