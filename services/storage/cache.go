package storage

import (
	"slices"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// cacheGrace is how long a disabled cache can be read and resumed. Then it is gone.
const cacheGrace = time.Hour

// The states of a cache.
const (
	cacheRunning  = "running"
	cacheDisabled = "disabled"
)

// Caches are only stored: no read goes through one. A cache's id is its zone.
var (
	anywhereCaches = cacheKind("anywhereCache", "AnywhereCache", map[string]resource.Handler{
		"resume": unlessExpired(setCacheState(cacheRunning)),
	}, anywhereCachePolicy)
	rapidCaches = cacheKind("rapidCache", "RapidCache", map[string]resource.Handler{}, rapidCacheRefusals...)
)

// cacheKind declares one of the two kinds of cache, with the methods and refusals that are its own.
func cacheKind(name, typeName string, methods map[string]resource.Handler, refusals ...*resource.Refusal) resource.Kind {
	methods["insert"], methods["list"] = insertCache, listCaches
	methods["get"] = unlessExpired(standard.Get)
	methods["update"] = unlessExpired(resource.Edit(patchCache))
	methods["disable"] = unlessExpired(setCacheState(cacheDisabled))
	marks := map[string]discovery.Marks{}
	for _, field := range []string{name + "Id", "bucket", "createTime", "id", "kind", "pendingUpdate", "selfLink", "state", "updateTime"} {
		marks[typeName+"."+field] = discovery.OutputOnly
	}
	return resource.Kind{
		Collection: name + "s",
		Methods:    methods,
		Marks:      marks,
		Refusals:   slices.Concat(cacheRefusals, refusals),
		Mutations:  cacheMutations(name, typeName),
		Outputs:    document.Object{"state": cacheRunning, "pendingUpdate": false},
		Complete: func(d *resource.Draft) error {
			d.Doc[name+"Id"] = d.Key.Name
			return identifyInBucket(d)
		},
	}
}

func cacheMutations(name, typeName string) []mutation.Mutation {
	proto := "google.storage.control.v2." + typeName
	return []mutation.Mutation{{
		ID:       "storage." + name + ".default-ttl",
		Summary:  "A cache keeps its entries for a day unless it says otherwise.",
		Evidence: evidence.Documented("the comment on " + proto + ".ttl"),
		Rule:     mutation.Default("ttl", "86400s"),
	}, {
		ID:       "storage." + name + ".default-admission-policy",
		Summary:  "A cache admits an entry on the first miss unless it says otherwise.",
		Evidence: evidence.Documented("the comment on " + proto + ".admission_policy"),
		Rule:     mutation.Default("admissionPolicy", "admit-on-first-miss"),
	}, {
		ID:       "storage." + name + ".admission-policy-respelled",
		Summary:  `A policy sent as "ADMIT_ON_FIRST_MISS" comes back as "admit-on-first-miss".`,
		Evidence: evidence.Inferred("gcloud sends the upper-case spelling", "the comment on "+proto+".admission_policy"),
		Rule:     mutation.Canonicalize("admissionPolicy", kebabCase),
	}, {
		ID: "storage." + name + ".disabled-lingers",
		Summary: "A disabled cache stays in its bucket's list for an hour, and keeps the bucket and the zone taken. " +
			"Terraform waits that hour out, so it is off unless asked for.",
		Evidence: evidence.Inferred(
			"https://cloud.google.com/storage/docs/json_api/v1/AnywhereCaches/disable", "deleteAnywhereCacheIfAny in "+provider),
		OptIn: true,
		Phase: mutation.Update,
		When:  mutation.Is("state", cacheDisabled),
		Rule: mutation.Custom(mutation.KindLag, func(d *resource.Draft, _ document.Object) error {
			d.Private["lingers"] = true
			return nil
		}),
	}}
}

func kebabCase(text string) string { return strings.ReplaceAll(strings.ToLower(text), "_", "-") }

// isExpired reports whether a cache has been disabled for longer than [cacheGrace].
// Nothing updates a disabled cache, so its updateTime is when it was disabled.
func isExpired(r resource.Reader, cache *store.Record) bool {
	return cache.Doc.Text("state") == cacheDisabled && r.Now().Sub(cache.Doc.Time("updateTime")) >= cacheGrace
}

// occupies reports whether a cache is listed, and keeps its zone and its bucket taken.
func occupies(r resource.Reader, cache *store.Record) bool {
	return cache.Doc.Text("state") != cacheDisabled || cache.Private.Bool("lingers") && !isExpired(r, cache)
}

func unlessExpired(handler resource.Handler) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		cache := c.Find(c.Target)
		if cache != nil && isExpired(c, cache) {
			return nil, notFound(c.Target)
		}
		return handler(c)
	}
}

func insertCache(c *resource.Call) (document.Object, error) {
	c.Target.Name = c.Body.Text("zone")
	if c.Target.Name == "" {
		return nil, apierror.Required("zone")
	}
	old := c.Find(c.Target)
	if old != nil {
		if occupies(c, old) {
			return nil, conflict("The bucket already has a cache in the zone " + c.Target.Name + ".")
		}
		c.Store().Remove(old.Key)
	}
	return c.Answer(c.Create(c.Target, c.Body, standard.IgnoreOutputs))
}

func listCaches(c *resource.Call) (document.Object, error) {
	return standard.ListWhere(c, func(cache *store.Record) bool { return occupies(c, cache) })
}

func patchCache(d *resource.Draft) error {
	if d.Old.Text("state") == cacheDisabled && d.Enforces(cacheIsDisabled) {
		return cacheIsDisabled.Raise(apierror.FailedPrecondition("A disabled cache cannot be updated."))
	}
	return standard.Patch(d)
}

func setCacheState(state string) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		cache := c.Find(c.Target)
		if cache != nil && cache.Doc.Text("state") == state {
			return c.Answer(cache, nil)
		}
		return c.Answer(c.Update(c.Target, func(d *resource.Draft) error {
			d.Doc["state"] = state
			delete(d.Private, "lingers")
			return nil
		}))
	}
}
