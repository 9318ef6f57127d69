package standard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/filter"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// maxPageSize is the length of a page unless a shorter one is asked for.
const maxPageSize = 500

// List is the standard list.
func List(c *resource.Call) (document.Object, error) {
	return ListWhere(c, func(*store.Record) bool { return true })
}

// ListWhere is the standard list over the resources that keep picks.
func ListWhere(c *resource.Call, keep func(*store.Record) bool) (document.Object, error) {
	return ListBetween(c, "", "", keep)
}

// ListBetween is [ListWhere] over the names from first up to but not including end,
// and reads no others. An empty end is none.
func ListBetween(c *resource.Call, first, end string, keep func(*store.Record) bool) (document.Object, error) {
	listed, answer, err := page(c, []store.Key{c.Target.Named(first)}, end, keep)
	if err != nil {
		return nil, err
	}
	field := listField(c.API.Schema(c.Method.Response), c.Collection.Schema)
	for _, item := range listed {
		answer[field] = append(answer.List(field), item.doc)
	}
	identifyList(c, answer, c.Target)
	return answer, nil
}

// aggregatedList lists a kind in every scope of a project in which it has a collection.
func aggregatedList(c *resource.Call) (document.Object, error) {
	project := store.Key{Service: c.Target.Service, Collection: "projects", Name: c.Project.ID}
	scopes := []string{"global"}
	for _, collection := range []string{"regions", "zones"} {
		for _, name := range c.Collection.Service.Scopes(collection) {
			scopes = append(scopes, collection+"/"+name)
		}
	}
	var collections []store.Key
	for _, scope := range scopes {
		if key := project.Child(scope+"/"+c.Collection.Segment(), ""); c.HasCollection(key) {
			collections = append(collections, key)
		}
	}
	// A resource may be in a location that is not listed.
	for key := range runtimeOf(c).StoredCollections(project.Service, project.Path()+"/") {
		inLocation := key.Within("zones") != "" || key.Within("regions") != ""
		if inLocation && key.Kind() == c.Collection.Segment() && !slices.Contains(collections, key) {
			collections = append(collections, key)
		}
	}
	listed, answer, err := page(c, collections, "", func(*store.Record) bool { return true })
	if err != nil {
		return nil, err
	}

	items := document.Object{}
	scopeOf := func(key store.Key) string {
		return strings.TrimPrefix(key.Scope(), project.Path()+"/")
	}
	field := listField(c.API.Schema(c.Method.Response).At("items.*"), c.Collection.Schema)
	for _, item := range listed {
		items.Append(document.Child(scopeOf(item.key), field), item.doc)
	}
	for _, key := range collections {
		if scope := scopeOf(key); !items.Has(scope) {
			items.Set(scope, document.Object{"warning": document.Object{
				"code":    "NO_RESULTS_ON_PAGE",
				"message": "No results for the scope '" + scope + "'.",
				"data":    []any{document.Object{"key": "scope", "value": scope}},
			}})
		}
	}
	answer["items"] = items
	identifyList(c, answer, project.Child("aggregated/"+c.Collection.Segment(), ""))
	return answer, nil
}

// identifyList adds the id and link that Compute's lists have.
func identifyList(c *resource.Call, answer document.Object, key store.Key) {
	if c.API.Schema(c.Method.Response).Has("selfLink") {
		answer["id"], answer["selfLink"] = key.Path(), c.Link(key)
	}
}

// listField returns the field of a list's answer that holds the resources.
func listField(answer, item *discovery.Schema) string {
	if answer == nil {
		return "items"
	}
	for name, field := range answer.Fields {
		if field.Type == discovery.List && field.Elem.Name == item.Name {
			return name
		}
	}
	return "items"
}

// A listItem is a rendered resource on a page.
type listItem struct {
	key store.Key
	doc document.Object
}

// page renders the page that the request asks for, from collections in order of key.
// It also returns the answer so far, with the next page's token.
func page(c *resource.Call, collections []store.Key, end string, keep func(*store.Record) bool) ([]listItem, document.Object, error) {
	size, err := pageSize(c)
	if err != nil {
		return nil, nil, err
	}
	matches, err := parseFilter(c, c.Collection.Schema)
	if err != nil {
		return nil, nil, err
	}
	records, err := ordered(c, collections, end)
	if err != nil {
		return nil, nil, err
	}
	var listed []listItem
	answer := c.NewAnswer()
	for position, record := range records {
		if !keep(record) {
			continue
		}
		overflows := false
		doc, err := runtimeOf(c).RenderIf(record, func(doc document.Object) bool {
			matched := matches(doc)
			overflows = matched && len(listed) == size
			return matched && !overflows
		})
		if err != nil {
			return nil, nil, err
		}
		if overflows {
			answer["nextPageToken"] = position.token()
			break
		}
		if doc != nil {
			listed = append(listed, listItem{record.Key, doc})
		}
	}
	return listed, answer, nil
}

// ListItems answers a method that lists what are not resources, such as a group's members,
// in a field of its answer. It filters them, and pages them unless told not to.
func ListItems(c *resource.Call, field string, items []document.Object, paged bool) (document.Object, error) {
	size, err := pageSize(c)
	if err != nil {
		return nil, err
	}
	token := c.Query.Get("pageToken")
	matches, err := parseFilter(c, c.API.Schema(c.Method.Response).At(field).Elem)
	if err != nil {
		return nil, err
	}
	answer := c.NewAnswer()
	items = slices.DeleteFunc(slices.Clone(items), func(item document.Object) bool { return !matches(item) })
	if paged && size > 0 {
		start, err := strconv.Atoi(cmp.Or(token, "0"))
		if err != nil || start < 0 {
			return nil, invalidPageToken(token)
		}
		items = items[min(start, len(items)):]
		if len(items) > size {
			items, answer["nextPageToken"] = items[:size], strconv.Itoa(start+size)
		}
	}
	if len(items) > 0 {
		answer.Set(field, items)
	}
	return answer, nil
}

// parseFilter reads the request's filter on items of a schema.
func parseFilter(c *resource.Call, item *discovery.Schema) (filter.Filter, error) {
	expression := c.Query.Get("filter")
	matches, err := filter.Parse(expression, item)
	if err != nil {
		return nil, apierror.InvalidField("filter", expression, "Invalid list filter expression: %v.", err)
	}
	return matches, nil
}

// pageSize returns -1 for a method that has no pages.
func pageSize(c *resource.Call) (int, error) {
	if !slices.Contains(c.Method.Query, "pageToken") {
		return -1, nil
	}
	for _, name := range []string{"maxResults", "pageSize"} {
		if text := c.Query.Get(name); text != "" {
			size, err := strconv.ParseUint(text, 10, 32)
			if err != nil {
				return 0, apierror.InvalidField(name, text, "Must be a whole number that is not negative.")
			}
			return int(min(cmp.Or(size, maxPageSize), maxPageSize)), nil
		}
	}
	return maxPageSize, nil
}
