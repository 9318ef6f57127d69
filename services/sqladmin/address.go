package sqladmin

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"net/netip"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
	"github.com/gcpsim/gcpsim/internal/gcp/privateaccess"
)

// privateNetwork returns the network of an instance's private address, or nil.
func privateNetwork(v *resource.View) *store.Record {
	const path = addressing + "privateNetwork"
	if v.Doc.Text(path) == "" {
		return nil
	}
	near := v.Key
	near.Service = "compute"
	network, _ := v.Resolve(near.Service, near, path, v.Doc.Text(path), "networks") // it may have been deleted since
	return network
}

// checkPeered refuses a new private network that has no connection to Google's services.
func checkPeered(v *resource.View) error {
	network := privateNetwork(v)
	if network == nil {
		return nil
	}
	refusal := invalid("Incorrect Service Networking config for instance: %s:NETWORK_NOT_PEERED.", qualifiedName(v.Key))
	return privateaccess.Require(network, refusal)
}

// setAddresses gives an instance its addresses, which follow from its name. PostgreSQL 10 and later have one for going out too.
func setAddresses(d *resource.Draft) error {
	sum := sha256.Sum256([]byte(d.Key.Path()))
	add := func(kind, address string) {
		d.Doc.Append("ipAddresses", document.Object{"type": kind, "ipAddress": address})
	}
	d.Doc.Delete("ipAddresses")
	if d.Doc.Bool(addressing + "ipv4Enabled") {
		add("PRIMARY", fmt.Sprintf("34.%d.%d.%d", 64+sum[0]%64, sum[1], sum[2]))
		if engineOf(d.Doc) == postgres && d.Doc.Text("databaseVersion") != "POSTGRES_9_6" {
			add("OUTGOING", fmt.Sprintf("35.%d.%d.%d", 192+sum[3]%16, sum[4], sum[5]))
		}
	}
	if d.Doc.Text(addressing+"privateNetwork") != "" {
		reserved := reservedRange(&d.View)
		const first = 3 // Google keeps those before it
		size := max(1<<(32-reserved.Bits())-first-1, 1)
		add("PRIVATE", cidr.Nth(reserved, first+int(binary.BigEndian.Uint16(sum[6:]))%size).String())
	}
	return nil
}

// reservedRange returns the range that an instance names, or else the first that its network has reserved for peering.
func reservedRange(v *resource.View) netip.Prefix {
	standIn := netip.MustParsePrefix("10.0.0.0/16")
	network, name := privateNetwork(v), v.Doc.Text(addressing+"allocatedIpRange")
	if network == nil {
		return standIn
	}
	for _, reserved := range privateaccess.Ranges(v, network.Key, name) {
		if reserved.IsValid() && reserved.Addr().Is4() {
			return reserved
		}
	}
	return standIn
}
