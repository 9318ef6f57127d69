package run

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// completeMapping sets the metadata and the DNS records of a domain mapping, which no method updates.
func completeMapping(d *resource.Draft) error {
	identify(d.Doc, d.Key, "domains.cloudrun.com/v1", "DomainMapping")
	d.Doc.Merge(document.Object{"metadata": document.Object{
		"uid": d.Random().UUID(), "generation": 1, "creationTimestamp": discovery.FormatTimestamp(d.Now()), "resourceVersion": d.Random().Hex(11),
	}})
	d.Doc.Set("status.resourceRecords", recordsFor(d.Key.Name))
	return nil
}

// recordsFor returns the DNS records that lead a domain to Google. A name of two labels is taken for an apex, which cannot have a CNAME.
func recordsFor(domain string) (records []document.Object) {
	labels := strings.Split(domain, ".")
	if len(labels) > 2 {
		return []document.Object{{"type": "CNAME", "name": strings.Join(labels[:len(labels)-2], "."), "rrdata": "ghs.googlehosted.com."}}
	}
	networks := []string{"32", "34", "36", "38"}
	for _, network := range networks {
		records = append(records, document.Object{"type": "A", "rrdata": "216.239." + network + ".21"})
	}
	for _, network := range networks {
		records = append(records, document.Object{"type": "AAAA", "rrdata": "2001:4860:4802:" + network + "::15"})
	}
	return records
}

func checkRoute(v *resource.View) error {
	route := v.Key.Beside("services", v.Doc.Text("spec.routeName"))
	if v.Find(route) == nil {
		return apierror.BadRequest("Route %.200s does not exist.", route.Name).ForLackOf(route)
	}
	return nil
}
