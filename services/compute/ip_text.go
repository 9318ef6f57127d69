package compute

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

// How Compute reads and spells IP addresses and ranges.

func isIPv6Text(text string) bool {
	ranges := cidr.Parse(text)
	return ranges != nil && ranges[0].Addr().Is6()
}

// isRangeWithin reports whether a text is a range that lies in a pool and has a prefix no longer than a limit.
func isRangeWithin(text string, pool netip.Prefix, longest int) bool {
	parsed := cidr.Parse(text)
	return parsed != nil && cidr.Contains(pool, parsed[0].Masked()) && parsed[0].Bits() <= longest
}

// shortenIPRange returns a range or an address in its shortest form.
func shortenIPRange(text string) string {
	prefix, err := netip.ParsePrefix(text)
	if err == nil {
		return prefix.String()
	}
	address, err := netip.ParseAddr(text)
	if err == nil {
		return address.String()
	}
	return text
}

// spellIPv6Range writes a range that Google made as Google does, with every group of zeros.
func spellIPv6Range(prefix netip.Prefix) string {
	var groups []string
	for group := range slices.Chunk(prefix.Addr().AsSlice(), 2) {
		groups = append(groups, fmt.Sprintf("%x", binary.BigEndian.Uint16(group)))
	}
	return fmt.Sprintf("%s/%d", strings.Join(groups, ":"), prefix.Bits())
}

// spellEveryIPv6Group writes an IPv6 range or address as [spellIPv6Range] does, and leaves any other text alone.
func spellEveryIPv6Group(text string) string {
	if !isIPv6Text(text) {
		return text
	}
	spelled := spellIPv6Range(cidr.Parse(text)[0])
	if !strings.Contains(text, "/") {
		return strings.TrimSuffix(spelled, "/128")
	}
	return spelled
}

func lengthenIPv6(text string) string {
	parsed := cidr.Parse(text)
	if parsed == nil || !parsed[0].Addr().Is6() {
		return text
	}
	return spellIPv6Range(netip.PrefixFrom(parsed[0].Addr(), ipv6BlockBits))
}

// hostOf spells an address of a range together with the range's length, as in 169.254.0.1/30.
func hostOf(prefix netip.Prefix, offset int) string {
	return netip.PrefixFrom(cidr.Nth(prefix, offset), prefix.Bits()).String()
}

// respellTexts is [mutation.Canonicalize] for several patterns.
func respellTexts(respell func(string) string, patterns ...string) mutation.Rule {
	return mutation.Custom(mutation.KindCanonicalize, func(_ *resource.Draft, doc document.Object) error {
		for path, text := range textsAt(doc, patterns...) {
			doc.Set(path, respell(text))
		}
		return nil
	}, patterns...)
}
