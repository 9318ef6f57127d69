package fragment

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
)

const (
	networkType    = "google_compute_network"
	subnetworkType = "google_compute_subnetwork"
)

// completeSubnetworks gives the subnetworks what their users expect: a network, a range and secondary ranges.
func (c *completer) completeSubnetworks(users map[*node][]*node) {
	subnetworks := filter(c.root.children, func(n *node) bool { return n.kind() == subnetworkType })
	for _, subnetwork := range subnetworks {
		// Who uses a data source uses what that looks up.
		for _, a := range filter(users[subnetwork], func(a *node) bool { return a.top().name == "data" }) {
			users[subnetwork] = append(users[subnetwork], users[a.top()]...)
		}
		if subnetwork.isStandIn {
			c.joinNetwork(subnetwork, users)
			subnetwork.append(newAttribute("ip_cidr_range", literal(c.primaryRange(subnetwork, users[subnetwork]))))
		}
	}
	for _, a := range c.root.attributes() {
		target := c.target(a)
		if target != nil && strings.Contains(a.expr, ".secondary_ip_range") {
			for _, subnetwork := range filter(subnetworks, func(s *node) bool { return s.isStandIn && c.dependsOn(target, s) }) {
				c.addSecondaryRange(subnetwork, "pods")
				c.addSecondaryRange(subnetwork, "services")
			}
		}
		if !knowledge().SecondaryRanges.MatchString(a.path()) || a.parent.has("create_pod_range") && a.parent.has("pod_ipv4_cidr_block") {
			continue
		}
		for _, name := range c.textsOf(a) {
			if subnetwork := nearest(a, subnetworks, users); subnetwork != nil && name != "" {
				c.addSecondaryRange(subnetwork, name)
			}
		}
	}
}

// addProxySubnetwork adds the subnetwork that a managed load balancer needs, although it does not name it.
func (c *completer) addProxySubnetwork(users map[*node][]*node) {
	kind := first(knowledge().StandIns, func(kind *standIn) bool { return kind.Type == subnetworkType && kind.Scheme != nil })
	rule := first(c.root.children, func(n *node) bool { return n.kind() == "google_compute_forwarding_rule" && c.hasScheme(n, kind) })
	hasOne := slices.ContainsFunc(c.root.children, func(n *node) bool { return n.kind() == subnetworkType && n.has("role") })
	if rule == nil || hasOne {
		return
	}
	a := rule.attribute("load_balancing_scheme")
	subnetwork := c.addStandIn(kind, "stand_in_proxies", map[string]string{"name": "my-proxies"}, a)
	users[subnetwork] = []*node{a}
	c.order(rule, subnetwork)
}

// nearest returns the subnetwork that the innermost block around an attribute uses, or else the first.
func nearest(a *node, subnetworks []*node, users map[*node][]*node) *node {
	for block := a.parent; block.parent != nil; block = block.parent {
		subnetwork := first(subnetworks, func(s *node) bool {
			return slices.ContainsFunc(users[s], func(user *node) bool { return user.parent == block && user.name == "subnetwork" })
		})
		if subnetwork != nil {
			return subnetwork
		}
	}
	if len(subnetworks) == 0 || a.kind() != "google_container_node_pool" {
		return nil
	}
	return subnetworks[0]
}

// joinNetwork puts a stand-in into the network that is named beside it, or else into the configuration's first.
func (c *completer) joinNetwork(subnetwork *node, users map[*node][]*node) {
	var network *node
	for _, user := range users[subnetwork] {
		a := user.parent.attribute("network")
		network = first(c.root.children, func(n *node) bool {
			return strings.TrimPrefix(n.kind(), "data.") == networkType && slices.Contains(users[n], a)
		})
		if network != nil {
			break
		}
		if a != nil || user.kind() == "google_container_cluster" { // which is otherwise in the default network
			subnetwork.append(newAttribute("network", literal(cmp.Or(c.textOf(user.parent, "network"), "default"))))
			return
		}
	}
	network = cmp.Or(network, first(c.root.children, func(n *node) bool { return n.kind() == networkType }))
	if network == nil {
		identity := map[string]string{"name": "my-network"}
		for _, user := range users[subnetwork] {
			shown, ok := user.parent.after["network"].(string)
			if ok && plainName.MatchString(lastWord(shown, "/")) {
				identity["name"] = lastWord(shown, "/")
			}
		}
		if identity["name"] == "default" {
			subnetwork.append(newAttribute("network", literal("default")))
			return
		}
		network = c.addStandIn(standInFor(networkType, ""), "stand_in", identity, subnetwork.attribute("name"))
	}
	reference := network.address()
	if network.has("count") || network.has("for_each") {
		reference = "[for network in " + reference + " : network][0]"
	}
	subnetwork.append(newAttribute("network", reference+".self_link"))
}

// primaryRange returns a range that holds the first private address of a subnetwork's users, or else a free one.
func (c *completer) primaryRange(subnetwork *node, users []*node) string {
	for _, user := range users {
		for _, a := range filter(user.parent.children, func(n *node) bool { return !n.isBlock() }) {
			address, err := netip.ParseAddr(c.textOf(user.parent, a.name))
			if err == nil && address.Is4() && address.IsPrivate() {
				prefix := netip.PrefixFrom(address, 22).Masked()
				c.ranges = append(c.ranges, prefix)
				return prefix.String()
			}
		}
	}
	return c.freeRange(subnetwork.address()) + ".0.0/20"
}

func (c *completer) addSecondaryRange(subnetwork *node, name string) {
	const field = "secondary_ip_range"
	blocks := subnetwork.blocks(field)
	mayHaveIt := slices.ContainsFunc(blocks, func(b *node) bool {
		names := c.textsOf(b.attribute("range_name"))
		return len(names) == 0 || slices.Contains(names, name)
	})
	isComputed := slices.ContainsFunc(subnetwork.children, func(n *node) bool { return n.field() == field && !slices.Contains(blocks, n) })
	if mayHaveIt || isComputed {
		return
	}
	block := c.add(subnetwork, newBlock(field), "the range "+name+", which another resource names")
	block.append(newAttribute("range_name", literal(name)))
	block.append(newAttribute("ip_cidr_range", literal(c.freeRange(subnetwork.address()+name)+".0.0/16")))
}
