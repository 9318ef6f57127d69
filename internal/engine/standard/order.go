package standard

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// A position is a resource's place in a list. A page token holds one, and not an offset,
// so that writes between pages neither hide nor repeat what was there throughout.
type position struct {
	Collection, Name string
	Value            string // of the field that the list is ordered by
	Created          int64  // orders equal values
}

func (p position) token() string {
	text, _ := json.Marshal(p) // strings and a number always marshal
	return base64.RawURLEncoding.EncodeToString(text)
}

// parseToken is the reverse of [position.token]. No token is the zero position.
func parseToken(token string) (p position, _ error) {
	if token == "" {
		return p, nil
	}
	text, err := base64.RawURLEncoding.DecodeString(token)
	if err != nil || json.Unmarshal(text, &p) != nil {
		return p, invalidPageToken(token)
	}
	return p, nil
}

func invalidPageToken(token string) error {
	return apierror.InvalidField("pageToken", token, "The page token is not one that this server gave.")
}

// ordered yields the records from the page token on, in the order asked for. Each
// collection starts at its key's name, and stops before end unless that is empty.
func ordered(c *resource.Call, collections []store.Key, end string) (iter.Seq2[position, *store.Record], error) {
	token := c.Query.Get("pageToken")
	start, err := parseToken(token)
	if err != nil {
		return nil, err
	}
	order, err := parseOrder(c)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(collections, store.Key.Compare)
	return func(yield func(position, *store.Record) bool) {
		for _, key := range collections {
			if order == byName && key.Collection == start.Collection {
				key.Name = max(key.Name, start.Name) // seek, so that a page costs the same anywhere
			}
			records := before(end, recordsOf(c, key))
			if order != byName {
				records = slices.Values(slices.SortedFunc(records, func(a, b *store.Record) int {
					return order.compare(order.position(a), order.position(b))
				}))
			}
			for record := range records {
				at := order.position(record)
				if (token == "" || order.compare(at, start) >= 0) && !yield(at, record) {
					return
				}
			}
		}
	}, nil
}

// recordsOf yields what a list shows of a collection. One that all projects share, as they do
// that of buckets, is limited to the project that the query names.
func recordsOf(c *resource.Call, from store.Key) iter.Seq[*store.Record] {
	if c.Project.ID != "" && slices.Contains(c.Method.Query, "project") {
		return runtimeOf(c).ListOf(c.Project.ID, from)
	}
	return c.Records(from)
}

func before(end string, records iter.Seq[*store.Record]) iter.Seq[*store.Record] {
	return func(yield func(*store.Record) bool) {
		for record := range records {
			if end != "" && record.Key.Name >= end || !yield(record) {
				return
			}
		}
	}
}

// An order is how each collection of a list is sorted.
type order struct {
	field      string // empty for the name
	descending bool
}

var byName = order{}

func parseOrder(c *resource.Call) (order, error) {
	text := c.Query.Get("orderBy")
	field, direction, _ := strings.Cut(strings.Join(strings.Fields(cmp.Or(text, "name")), " "), " ")
	field = maskPath(c.Collection.Schema, field)
	if text != "" && (field == "" || !slices.Contains([]string{"", "asc", "desc"}, direction)) {
		return byName, apierror.InvalidField("orderBy", text, `Must be a field's name, which "asc" or "desc" may follow.`)
	}
	if field == "name" {
		field = ""
	}
	return order{field, direction == "desc"}, nil
}

func (o order) position(record *store.Record) position {
	at := position{Collection: record.Key.Collection, Name: record.Key.Name}
	if o.field != "" {
		at.Value, at.Created = record.Doc.Text(o.field), record.Created.UnixNano()
	}
	return at
}

func (o order) compare(a, b position) int {
	within := cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Created, b.Created), cmp.Compare(a.Name, b.Name))
	if o.descending {
		within = -within
	}
	return cmp.Or(cmp.Compare(a.Collection, b.Collection), within)
}
