package fragment

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"net/netip"
	"regexp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/server/clientenv"
)

var (
	regionOrZone = regexp.MustCompile(`^([a-z]+-[a-z]+\d+)(-[a-f])?$`)
	addressRange = regexp.MustCompile(`\b\d+\.\d+\.\d+\.\d+/\d+`)
	placeFields  = []string{"zone", "location", "region", "location_id"}
)

// likelyPlace returns where the resource around a block, which may be nil, most likely is:
// by its own attributes, by the plan, by the provider, or where the other resources are.
func (c *completer) likelyPlace(block *node) (region, zone string) {
	blocks := slices.Concat(c.root.blocks("provider"), c.reported(), c.root.resources())
	if block != nil {
		blocks = slices.Insert(blocks, 0, block.top())
	}
	return c.placeBy(blocks)
}

// placeBy returns the first region that some blocks name, and the first zone in that.
func (c *completer) placeBy(blocks []*node) (region, zone string) {
	for _, block := range blocks {
		for _, field := range placeFields {
			shown, _ := block.after[field].(string)
			place := regionOrZone.FindStringSubmatch(cmp.Or(c.textOf(block, field), shown))
			if place == nil || region != "" && region != place[1] {
				continue
			}
			if place[2] != "" {
				return place[1], place[0]
			}
			region = place[1]
		}
	}
	if region == "" || region == clientenv.DefaultRegion {
		return clientenv.DefaultRegion, clientenv.DefaultZone
	}
	return region, region + "-b" // not every region has a zone a
}

// placeProviders moves the providers to where the plan shows a resource that does not say where it is.
func (c *completer) placeProviders() {
	unplaced := filter(c.reported(), func(n *node) bool { return !slices.ContainsFunc(placeFields, n.has) })
	region, zone := c.placeBy(unplaced)
	if zone == clientenv.DefaultZone {
		return
	}
	names := []string{"google"}
	if slices.ContainsFunc(c.root.children, usesBeta) {
		names = append(names, "google-beta")
	}
	for _, name := range names {
		provider := first(c.root.blocks("provider"), func(n *node) bool { return n.labels[0] == name && !n.has("alias") })
		if provider == nil {
			provider = newBlock("provider", name)
			c.root.append(provider)
		}
		if !provider.has("region") && !provider.has("zone") {
			c.add(provider, newAttribute("region", literal(region)), "from the plan")
		}
		if !provider.has("zone") {
			c.add(provider, newAttribute("zone", literal(zone)), "in the plan's region")
		}
	}
}

// rangesIn returns the address ranges in a text, but for those as wide as a firewall's.
func rangesIn(text string) []netip.Prefix {
	var ranges []netip.Prefix
	for _, match := range addressRange.FindAllString(text, -1) {
		if prefix, err := netip.ParsePrefix(match); err == nil && prefix.Bits() > 9 {
			ranges = append(ranges, prefix)
		}
	}
	return ranges
}

// freeRange takes a /16 that is not in use, and returns its first two numbers. They follow from
// the key, and lie below the default network's.
func (c *completer) freeRange(key string) string {
	const lowest, count = 16, 112
	var start string
	for i := range uint32(count) {
		start = fmt.Sprintf("10.%d", lowest+(crc32.ChecksumIEEE([]byte(key))%count+i)%count)
		prefix := netip.MustParsePrefix(start + ".0.0/16")
		if !slices.ContainsFunc(c.ranges, prefix.Overlaps) {
			c.ranges = append(c.ranges, prefix)
			break
		}
	}
	return start
}
