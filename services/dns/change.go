package dns

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

var (
	deletionDiffers = &resource.Refusal{
		ID:      "dns.change.deletion-differs",
		Summary: "A change can delete a record set only by giving its time to live and all of its data.",
		Evidence: evidence.Documented("the API's description of Change.deletions",
			"https://github.com/kubernetes-sigs/external-dns/issues/467"),
	}
	apexRequired = &resource.Refusal{
		ID:       "dns.change.apex-required",
		Summary:  "The NS and SOA record sets at the top of a zone can be replaced, and not deleted.",
		Evidence: evidence.Documented("https://cloud.google.com/dns/docs/error-messages#invalidzoneapex"),
	}
)

func createChange(c *resource.Call) (document.Object, error) {
	zone := c.Target.Parent()
	change, err := applyChange(c, zone, c.Body)
	if err != nil {
		return nil, err
	}
	c.Target = change.Key
	return c.Render(change)
}

// applyChange deletes some record sets, adds others, and stores the change. It is done at once.
func applyChange(c *resource.Call, zone store.Key, asked document.Object) (*store.Record, error) {
	id := countChange(c, zone)
	doc := document.Object{"status": "done", "startTime": discovery.FormatTimestamp(c.Now())}
	doc.Mask(asked, []string{"additions", "deletions"})
	change, err := c.Create(zone.Child("changes", id), doc, standard.IgnoreOutputs)
	if err != nil {
		return nil, err
	}
	// The stored change has the deletions in their canonical form, as the zone has its record sets.
	for i, set := range change.Doc.Objects("deletions") {
		if err := removeRecordSet(c, zone, set); err != nil {
			return nil, atPath(c, document.Item("deletions", i), err)
		}
	}
	for i, set := range asked.Objects("additions") {
		if err := addRecordSet(c, zone, set); err != nil {
			return nil, atPath(c, document.Item("additions", i), err)
		}
	}
	return change, checkApex(c, zone, change.Doc.Objects("deletions"))
}

// countChange returns the id of a zone's next change. No client sees the count, so no rule runs.
func countChange(c *resource.Call, zone store.Key) string {
	counted := *c.Find(zone)
	before := counted.Private
	count := before.Int("changes")
	counted.Private = document.Object{}
	counted.Private.Merge(before)
	counted.Private.Set("changes", count+1)
	c.Store().Put(&counted)
	return strconv.Itoa(count)
}

// atPath makes an error about a record set name its place in the change that the client sent, if it sent one.
func atPath(c *resource.Call, path string, err error) error {
	if c.Method.Request != "Change" {
		return err
	}
	placed := *apierror.From(err)
	place := "'entity.change." + path
	placed.Message = strings.NewReplacer("'entity.rrset", place, "'parameters.rrset", place).Replace(placed.Message)
	return &placed
}

func addRecordSet(c *resource.Call, zone store.Key, set document.Object) error {
	name, recordType := set.Text("name"), set.Text("type")
	switch {
	case !isDomainName(name):
		return invalid("rrset.name", name)
	case recordType == "":
		return invalid("rrset.type", "")
	}
	_, err := c.Create(recordSetKey(zone, name, recordType), set, standard.IgnoreOutputs)
	return err
}

func removeRecordSet(c *resource.Call, zone store.Key, set document.Object) error {
	stored, err := c.Get(recordSetKey(zone, set.Text("name"), set.Text("type")))
	if err != nil {
		return err
	}
	if !haveSameData(set, stored.Doc) && c.Enforces(deletionDiffers) {
		return deletionDiffers.Raise(apierror.ConditionNotMet("Precondition not met for 'entity.rrset'"))
	}
	return c.Delete(stored.Key)
}

// haveSameData compares two record sets, whose records may be in any order. All zero values are alike.
func haveSameData(a, b document.Object) bool {
	records := func(set document.Object) []string { return slices.Sorted(slices.Values(set.Texts("rrdatas"))) }
	matters := func(d document.Difference) bool { return !document.IsZero(d.Before) || !document.IsZero(d.After) }
	return a.Int("ttl") == b.Int("ttl") && slices.Equal(records(a), records(b)) &&
		!slices.ContainsFunc(document.Diff("", a.Get("routingPolicy"), b.Get("routingPolicy")), matters)
}

// checkApex refuses a change that has deleted a set which the zone must have, and not added it again.
func checkApex(c *resource.Call, zone store.Key, deletions []document.Object) error {
	apex := c.Find(zone).Doc.Text("dnsName")
	for i, set := range deletions {
		recordType := set.Text("type")
		if isRequired(apex, set) && c.Find(recordSetKey(zone, apex, recordType)) == nil && c.Enforces(apexRequired) {
			return apexRequired.Raise(atPath(c, document.Item("deletions", i), invalidApex(recordType)))
		}
	}
	return nil
}

// isRequired reports whether a record set is one that the zone with a DNS name cannot lack.
func isRequired(apex string, set document.Object) bool {
	recordType := set.Text("type")
	return strings.EqualFold(set.Text("name"), apex) && (recordType == "NS" || recordType == "SOA")
}

func invalidApex(recordType string) error {
	return apierror.Invalid("The resource record set 'entity.rrset' is invalid because a zone must contain "+
		"exactly one resource record set of type '%s' at the apex.", recordType).Because("invalidZoneApex")
}

// listChanges orders the changes by their numbers, which their keys do not.
func listChanges(c *resource.Call) (document.Object, error) {
	changes := slices.SortedFunc(c.Records(c.Target), func(a, b *store.Record) int {
		return cmp.Or(cmp.Compare(len(a.Key.Name), len(b.Key.Name)), a.Key.Compare(b.Key))
	})
	if c.Query.Get("sortOrder") == "descending" {
		slices.Reverse(changes)
	}
	return list(c, "changes", changes)
}

// list answers with a page of some records.
func list(c *resource.Call, field string, records []*store.Record) (document.Object, error) {
	items := make([]document.Object, len(records))
	for i, record := range records {
		item, err := c.Render(record)
		if err != nil {
			return nil, err
		}
		items[i] = item
	}
	return standard.ListItems(c, field, items, true)
}
