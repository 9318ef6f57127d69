package bugreport

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

var (
	// pools are where stand-ins come from: the ranges for documentation and benchmarks, and then a reserved one.
	pools = cidr.Parse("192.0.2.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "240.0.0.0/4", "2001:db8::/32", "3fff::/20")

	// wellKnown are the public ranges that mean the same to everyone.
	wellKnown = cidr.Parse(
		"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "192.88.99.0/24", // special purposes
		"35.191.0.0/16", "130.211.0.0/22", "209.85.152.0/22", "209.85.204.0/22", // health checks
		"2600:2d00:1::/48", "2600:1901:8001::/48", // health checks over IPv6
		"35.235.240.0/20",                                                                    // Identity-Aware Proxy
		"35.199.192.0/19", "8.8.8.8", "8.8.4.4", "2001:4860:4860::/48", "1.1.1.1", "1.0.0.1", // DNS
		"199.36.153.4/30", "199.36.153.8/30", "34.126.0.0/18", "2600:2d00:2::/48", "2001:4860:8040::/42", // Private Google Access
		"34.118.224.0/20", "107.178.230.64/26", "35.199.224.0/19", // GKE's services, and Serverless VPC Access
	)
	globalIPv6 = netip.MustParsePrefix("2000::/3")

	ipLike = compile(`(?i)(?:\\[nrt]|\b)(\d+(?:\.\d+){3,}|[23][0-9a-f]{3}(?::[0-9a-f]{0,4}){2,7})(/\d{1,3}\b)?`)
)

// addresses holds public IP addresses and ranges. Whole networks are moved, so that what was equal,
// distinct or inside another still is.
type addresses struct {
	seen  []netip.Prefix
	moves []move // in order of address
	count int
}

type move struct{ from, to netip.Prefix }

// inAddresses visits each address in a text, with the length of its range if it has one.
func inAddresses(text string, visit func(prefix netip.Prefix, start, end int)) {
	for _, at := range ipLike().FindAllStringSubmatchIndex(text, -1) {
		address, err := netip.ParseAddr(text[at[2]:at[3]])
		if err != nil {
			continue
		}
		prefix, err := netip.ParsePrefix(text[at[2]:at[1]])
		if err != nil {
			prefix = cidr.Single(address)
		}
		visit(prefix, at[2], at[3])
	}
}

func isWithin(ranges []netip.Prefix, prefix netip.Prefix) bool {
	return slices.ContainsFunc(ranges, func(outer netip.Prefix) bool { return cidr.Contains(outer, prefix) })
}

// identifies reports whether a range is public, and narrow enough to be someone's own.
func identifies(prefix netip.Prefix) bool {
	address := prefix.Addr()
	if !address.IsGlobalUnicast() || address.IsPrivate() || isWithin(pools, prefix) || isWithin(wellKnown, prefix) {
		return false
	}
	return address.Is4() && prefix.Bits() >= 15 || globalIPv6.Contains(address) && prefix.Bits() >= 28
}

// network widens a range to the unit that is moved.
func network(prefix netip.Prefix) netip.Prefix {
	unit := 64
	if prefix.Addr().Is4() {
		unit = 24
	}
	return netip.PrefixFrom(prefix.Addr(), min(prefix.Bits(), unit)).Masked()
}

func (a *addresses) see(text string) {
	inAddresses(text, func(prefix netip.Prefix, _, _ int) { a.seen = append(a.seen, prefix) })
}

// allocate finds each network a place that overlaps no other, and none that the report has already.
func (a *addresses) allocate() error {
	var networks, taken []netip.Prefix
	slices.SortFunc(a.seen, netip.Prefix.Compare)
	for _, prefix := range slices.Compact(a.seen) {
		if identifies(prefix) {
			networks = append(networks, network(prefix))
			a.count++
		} else if isWithin(pools, prefix) {
			taken = append(taken, network(prefix))
		}
	}
	const maxNetworks = 4096
	slices.SortFunc(networks, netip.Prefix.Compare)
	networks = slices.Compact(networks)
	taken = slices.Compact(cidr.Sorted(taken))
	if len(networks)+len(taken) > maxNetworks {
		return fmt.Errorf("it has addresses in more than %d public networks", maxNetworks)
	}
	for _, from := range networks {
		if len(a.moves) > 0 && cidr.Contains(a.moves[len(a.moves)-1].from, from) {
			continue
		}
		to, ok := place(from, taken)
		if !ok {
			return errors.New("its public ranges are too wide to be replaced")
		}
		at, _ := slices.BinarySearchFunc(taken, to, netip.Prefix.Compare)
		taken = slices.Insert(taken, at, to)
		a.moves = append(a.moves, move{from, to})
	}
	return nil
}

// place returns the first free range of a network's size.
func place(from netip.Prefix, taken []netip.Prefix) (netip.Prefix, bool) {
	for _, pool := range pools {
		if pool.Addr().Is4() != from.Addr().Is4() || pool.Bits() > from.Bits() {
			continue
		}
		free := cidr.Avoid(netip.PrefixFrom(pool.Addr(), from.Bits()), taken...)
		if free.IsValid() && cidr.Contains(pool, free) {
			return free, true
		}
	}
	return netip.Prefix{}, false
}

func (a *addresses) edits(text string) []edit {
	var edits []edit
	inAddresses(text, func(prefix netip.Prefix, start, end int) {
		address := prefix.Addr()
		i, found := slices.BinarySearchFunc(a.moves, address, func(m move, address netip.Addr) int {
			if m.from.Contains(address) {
				return 0
			}
			return m.from.Addr().Compare(address)
		})
		if found && identifies(prefix) {
			edits = append(edits, edit{start, end, spell(a.moves[i].of(address), text[start:end])})
		}
	})
	return edits
}

// of returns the address that is as far into the new network as address is into the old.
func (m move) of(address netip.Addr) netip.Addr {
	moved, from, to := address.AsSlice(), m.from.Addr().AsSlice(), m.to.Addr().AsSlice()
	for i := range moved {
		moved[i] ^= from[i] ^ to[i]
	}
	address, _ = netip.AddrFromSlice(moved)
	return address
}

var leadingZero = compile(`:0[[:xdigit:]]`)

// spell writes an address in the style of model. Google rewrites IPv6 addresses, so that may be what a report is about.
func spell(address netip.Addr, model string) string {
	text := address.String()
	if netip.MustParseAddr(model).String() != strings.ToLower(model) {
		groups := strings.Split(address.StringExpanded(), ":")
		isPadded := leadingZero().MatchString(model)
		for i, group := range groups {
			if !isPadded {
				groups[i] = strings.TrimLeft(group[:3], "0") + group[3:]
			}
		}
		text = strings.Join(groups, ":")
		if head, tail, ok := strings.Cut(model, "::"); ok {
			text = compress(groups, strings.Count(head, ":")+1, len(groups)-len(strings.FieldsFunc(tail, isColon)))
		}
	}
	if model != strings.ToLower(model) {
		return strings.ToUpper(text)
	}
	return text
}

func isColon(c rune) bool { return c == ':' }

// compress joins groups with "::" for those from start to end, or for as many of the last of them as are zero.
func compress(groups []string, start, end int) string {
	first := end
	for first > start && strings.Trim(groups[first-1], "0") == "" {
		first--
	}
	if first == end {
		return strings.Join(groups, ":")
	}
	return strings.Join(groups[:first], ":") + "::" + strings.Join(groups[end:], ":")
}
