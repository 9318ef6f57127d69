package storage

import (
	"net/netip"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// checkIPFilter checks the ranges' form. The filter is stored, not enforced.
func checkIPFilter(v *resource.View) error {
	for _, source := range []string{"publicNetworkSource", "vpcNetworkSources[]"} {
		for _, path := range v.Asked.Expand("ipFilter." + source + ".allowedIpCidrRanges[]") {
			text := v.Asked.Text(path)
			_, notRange := netip.ParsePrefix(text)
			_, notAddress := netip.ParseAddr(text)
			if notRange != nil && notAddress != nil {
				return apierror.Invalid("Invalid value %.200q for %s: it must be a range in CIDR notation.", text, path)
			}
		}
	}
	return nil
}

func checkIPRangeCount(v *resource.View) error {
	const most = 200
	public := v.Doc.List("ipFilter.publicNetworkSource.allowedIpCidrRanges")
	private := v.Doc.All("ipFilter.vpcNetworkSources[].allowedIpCidrRanges[]")
	if len(public)+len(private) > most {
		return apierror.Invalid("An IP filter can have at most %d ranges.", most)
	}
	return nil
}

func checkIPNetworkCount(v *resource.View) error {
	const most = 25
	if len(v.Doc.List("ipFilter.vpcNetworkSources")) > most {
		return apierror.Invalid("An IP filter can name at most %d networks.", most)
	}
	return nil
}
