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
