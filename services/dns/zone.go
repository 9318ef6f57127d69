package dns

import (
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// completeZone sets what only the server makes. Google picks a public zone's servers from several sets, of which this is one.
func completeZone(d *resource.Draft) error {
	if d.Old != nil {
		d.Doc.Mask(d.Old, []string{"creationTime", "nameServers"})
		return assignID(d)
	}
	servers := []any{"ns-gcp-private.googledomains.com."}
	if d.Doc.Text("visibility") != "private" {
		servers = nil
		for i := range 4 {
			servers = append(servers, "ns-cloud-b"+strconv.Itoa(i+1)+".googledomains.com.")
		}
	}
	d.Doc.Merge(document.Object{"creationTime": discovery.FormatTimestamp(d.Now()), "nameServers": servers})
	return assignID(d)
}

// addApexRecords gives a new zone its NS and SOA records, as its change 0.
func addApexRecords(d *resource.Draft) error {
	apex := d.Doc.Text("dnsName")
	if d.Old != nil || !isDomainName(apex) { // only with the refusal of such a name switched off
		return nil
	}
	authority := d.Doc.Text("nameServers[0]") + " cloud-dns-hostmaster.google.com. 1 21600 3600 259200 300"
	_, err := applyChange(d.Call, d.Key, document.Normalized(document.Object{"additions": []any{
		document.Object{"name": apex, "type": "NS", "ttl": 21600, "rrdatas": d.Doc.List("nameServers")},
		document.Object{"name": apex, "type": "SOA", "ttl": 21600, "rrdatas": []any{authority}},
	}}))
	return err
}

func listZones(c *resource.Call) (document.Object, error) {
	dnsName := c.Query.Get("dnsName")
	return standard.ListWhere(c, func(zone *store.Record) bool {
		return dnsName == "" || strings.EqualFold(zone.Doc.Text("dnsName"), dnsName)
	})
}

// checkNoRecords passes over the record sets that a zone cannot lack.
func checkNoRecords(v *resource.View) error {
	apex := v.Doc.Text("dnsName")
	for set := range v.UserKeys(v.Key) {
		if set.Service == api && !isRequired(apex, v.Find(set).Doc) {
			return notEmpty(v.Key, "resource records")
		}
	}
	return nil
}

func notEmpty(key store.Key, content string) error {
	return apierror.Invalid("The resource named '%s' cannot be deleted because it contains one or more '%s'.", key.Name, content).
		Because("containerNotEmpty")
}

func checkLabels(v *resource.View) error {
	labels := v.Doc.Object("labels")
	for _, key := range labels.Keys() {
		value, _ := labels[key].(string)
		if !resource.IsLabel(key, value) {
			return invalid("managedZone.labels", key)
		}
	}
	return nil
}
