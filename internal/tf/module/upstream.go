package module

import "github.com/gcpsim/gcpsim/internal/tf/tfplan"

// Upstream returns the resources and data sources from which the block at an address takes values, nearest first.
// Their addresses have no instance keys.
func (t *Tree) Upstream(address string) (addresses []string) {
	var queue []part
	seen := map[part]bool{}
	declared := tfplan.Declared(address)
	for p := range partsOf(t.modules) {
		if p.module.prefix+p.node.address == declared {
			seen[p] = true
			queue = append(queue, p.sources()...)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if seen[next] {
			continue
		}
		seen[next] = true
		if next.node.isResource() {
			addresses = append(addresses, next.module.prefix+next.node.address)
		}
		queue = append(queue, next.sources()...)
	}
	return addresses
}
