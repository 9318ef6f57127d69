package engine

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Find implements [resource.Reader].
func (c *call) Find(key store.Key) *store.Record {
	record := c.tx.Get(key)
	if record != nil && record.Private.Has(bareMark) {
		c.bareReads++
	}
	if record != nil || key.Name == "" {
		return record
	}
	return c.findProvided(key)
}

// findProvided returns the resource that a catalog has with a key, or nil.
func (c *call) findProvided(key store.Key) *store.Record {
	if record := c.provided[key]; record != nil {
		return record
	}
	catalog := c.catalog(key)
	if catalog == nil {
		return nil
	}
	doc := catalog.Get(&c.Call, key)
	if doc == nil {
		return nil
	}
	record := &store.Record{Key: key, Project: key.Within("projects"), Doc: doc.Clone(), Private: catalog.Private}
	if catalog.Fixed && c.tx.Writable() {
		if c.provided == nil {
			c.provided = map[store.Key]*store.Record{}
		}
		c.provided[key] = record
	}
	return record
}

// IsUnlisted implements [resource.Reader].
func (c *call) IsUnlisted(key store.Key) bool {
	catalog := c.catalog(key)
	return catalog != nil && catalog.Unlisted != nil && !c.tx.Has(key) && catalog.Unlisted(&c.Call, key) && c.Find(key) != nil
}

func (c *call) catalog(key store.Key) *resource.Catalog {
	of, err := c.collectionOf(key)
	if err != nil {
		return nil
	}
	return standard.CatalogOf(of)
}

// Get implements [resource.Reader].
func (c *call) Get(key store.Key) (*store.Record, error) {
	if record := c.Find(key); record != nil {
		return record, nil
	}
	return nil, notFound(c.engine.declaration(key.Service), key)
}

// Records implements [resource.Reader].
func (c *call) Records(from store.Key) iter.Seq[*store.Record] {
	prefix, _, everywhere := strings.Cut(from.Collection, "/-/")
	if everywhere {
		return c.recordsEverywhere(from, prefix+"/")
	}
	catalog := c.catalog(from)
	if catalog == nil || catalog.Names == nil {
		return c.tx.List(from)
	}
	names := slices.Clone(catalog.Names(&c.Call, from.Named("")))
	for record := range c.tx.List(from) {
		names = append(names, record.Key.Name)
	}
	slices.Sort(names)
	return func(yield func(*store.Record) bool) {
		for _, name := range slices.Compact(slices.Clone(names)) {
			if name < from.Name {
				continue
			}
			if record := c.Find(from.Named(name)); record != nil && !yield(record) {
				return
			}
		}
	}
}

// recordsEverywhere yields the resources of the collections that start with prefix and fit a pattern.
func (c *call) recordsEverywhere(pattern store.Key, prefix string) iter.Seq[*store.Record] {
	segments := strings.Split(pattern.Collection, "/")
	fits := func(want, have string) bool { return want == "-" || want == have }
	return func(yield func(*store.Record) bool) {
		for collection := range c.tx.Collections(pattern.Service, prefix) {
			if !slices.EqualFunc(segments, strings.Split(collection.Collection, "/"), fits) {
				continue
			}
			for record := range c.tx.List(collection) {
				if !yield(record) {
					return
				}
			}
		}
	}
}

// ListOf implements [standard.Runtime].
func (c *call) ListOf(project string, from store.Key) iter.Seq[*store.Record] {
	return c.tx.ListOf(project, from)
}

// StoredCollections implements [standard.Runtime].
func (c *call) StoredCollections(service, prefix string) iter.Seq[store.Key] {
	return c.tx.Collections(service, prefix)
}

// HasCollection implements [resource.Reader].
func (c *call) HasCollection(key store.Key) bool {
	_, err := c.collectionOf(key)
	return err == nil
}

// UserRefs implements [resource.Reader].
func (c *call) UserRefs(key store.Key, collections ...string) iter.Seq[store.Ref] {
	return c.tx.Users(key, func(user store.Key) bool {
		return len(collections) == 0 || user.Service == key.Service && slices.Contains(collections, user.Kind())
	})
}

// UserKeys implements [resource.Reader].
func (c *call) UserKeys(key store.Key, collections ...string) iter.Seq[store.Key] {
	return func(yield func(store.Key) bool) {
		for user := range c.UserRefs(key, collections...) {
			if !yield(user.Key) {
				return
			}
		}
	}
}

// Users implements [resource.Reader].
func (c *call) Users(key store.Key, collections ...string) []*store.Record {
	var users []*store.Record
	for user := range c.UserKeys(key, collections...) {
		users = append(users, c.tx.Get(user))
	}
	return users
}

// CheckUnused implements [resource.Reader]. What lies below a resource goes with it, so it does not count.
func (c *call) CheckUnused(key store.Key) error {
	for user := range c.UserKeys(key) {
		if !strings.HasPrefix(user.String()+"/", key.String()+"/") {
			return inUse(c.engine.declaration(key.Service), key, user)
		}
	}
	return nil
}

// ServedAPIs implements [resource.Reader].
func (c *call) ServedAPIs() []string { return slices.Sorted(maps.Keys(c.engine.byAPI)) }
