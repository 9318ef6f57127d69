package redis

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
	"github.com/gcpsim/gcpsim/internal/gcp/privateaccess"
)

const (
	// block is the private field with the range that an instance took from its network's allocated ones.
	block = "block"
	// The lengths of an instance's range without and with read replicas.
	smallBlockBits, largeBlockBits = 29, 28
)

// sparePool is where a range comes from if the network has allocated none that fits.
var sparePool = netip.MustParsePrefix("10.96.0.0/11")

// findNetwork returns the network that a name stands for in the view's project, or an empty record.
func findNetwork(v *resource.View, name string) *store.Record {
	network, err := v.Resolve("compute", v.Key, "network", name, "networks")
	if err != nil {
		return &store.Record{}
	}
	return network
}

func networkOf(v *resource.View) *store.Record {
	return findNetwork(v, v.Doc.Text("authorizedNetwork"))
}

func usesPrivateAccess(instance document.Object) bool {
	return instance.Text("connectMode") == "PRIVATE_SERVICE_ACCESS"
}

// takenRanges returns the ranges of the subnetworks and the instances in an instance's network.
func takenRanges(v *resource.View) (taken []netip.Prefix) {
	network := networkOf(v).Key
	for _, subnetwork := range v.Users(network, "subnetworks") {
		taken = append(taken, cidr.Parse(subnetwork.Doc.Text("ipCidrRange"))...)
	}
	for other := range v.Records(store.Key{Service: api, Collection: "projects/-/locations/-/instances"}) {
		if findNetwork(v, other.Doc.Text("authorizedNetwork")).Key == network {
			taken = append(taken, cidr.Parse(other.Private.Text(block), other.Doc.Text("reservedIpRange"), other.Doc.Text("secondaryIpRange"))...)
		}
	}
	return taken
}

func checkRangeIsFree(v *resource.View) error {
	for _, own := range cidr.Parse(v.Doc.Text("reservedIpRange")) {
		if slices.ContainsFunc(takenRanges(v), own.Overlaps) {
			return apierror.BadRequest("The IP range %s overlaps a subnetwork or another instance in the authorized network.", own)
		}
	}
	return nil
}

func checkPrivateAccess(v *resource.View) error {
	const message = "Google private service access is not enabled. Enable private service access and try again."
	return privateaccess.Require(networkOf(v), apierror.FailedPrecondition(message))
}

func checkAllocatedRange(v *resource.View) error {
	name := v.Doc.Text("reservedIpRange")
	if privateaccess.Ranges(v, networkOf(v).Key, name) == nil {
		return apierror.BadRequest("The allocated IP range %.200q was not found in the authorized network.", name)
	}
	return nil
}

// freeBlock returns an unused range in an instance's network. A name picks one of the allocated ranges.
func freeBlock(v *resource.View, name string, bits int) (string, error) {
	pools := privateaccess.Ranges(v, networkOf(v).Key, name)
	if pools == nil || !usesPrivateAccess(v.Doc) {
		pools = []netip.Prefix{sparePool}
	}
	taken := takenRanges(v)
	for _, pool := range pools {
		if free, ok := cidr.Allocate(pool, bits, taken); ok {
			return free.String(), nil
		}
	}
	return "", resource.Late(apierror.FailedPrecondition("The authorized network's allocated IP ranges have no free /%d.", bits))
}

// placeInstance gives an instance its addresses and, with private service access, the range that they lie in.
func placeInstance(d *resource.Draft) error {
	asked := d.Doc.Text("reservedIpRange")
	hasReadReplicas := d.Doc.Text("readReplicasMode") == "READ_REPLICAS_ENABLED"
	if d.Old == nil && usesPrivateAccess(d.Doc) && !strings.Contains(asked, "/") {
		bits := smallBlockBits
		if hasReadReplicas {
			bits = largeBlockBits
		}
		free, err := freeBlock(&d.View, asked, bits)
		if err != nil {
			return err
		}
		d.Private[block] = free
	}
	// In the recordings, the host is address 3 of the range.
	own := append(cidr.Parse(d.Private.Text(block), asked), sparePool)[0]
	d.Doc["host"] = cmp.Or(d.Old.Text("host"), cidr.Nth(own, 3).String())
	if hasReadReplicas {
		d.Doc["readEndpoint"] = cidr.Nth(own, 4).String()
	}
	return nil
}

func showBlock(d *resource.Draft) error {
	if d.Private.Has(block) {
		d.Doc["reservedIpRange"] = d.Private[block]
	}
	return nil
}

// chooseSecondaryBlock keeps the range that an earlier "auto" gave.
func chooseSecondaryBlock(d *resource.Draft) (err error) {
	chosen := d.Old.Text("secondaryIpRange")
	if cidr.Parse(chosen) == nil {
		chosen, err = freeBlock(&d.View, "", largeBlockBits)
	}
	d.Doc["secondaryIpRange"] = chosen
	return err
}
