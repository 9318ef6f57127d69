package storage

import (
	"slices"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
)

var cacheIsDisabled = &resource.Refusal{
	ID:       "storage.cache.disabled",
	Summary:  "A disabled cache cannot be updated.",
	Evidence: inProto("control.v2.StorageControl.DisableAnywhereCache"),
}

// cacheRefusals are those of both kinds of cache.
var cacheRefusals = []*resource.Refusal{{
	ID:       "storage.cache.zone-unknown",
	Summary:  "A cache must be in one of Google's zones.",
	Evidence: evidence.Inferred("the API's description of AnywhereCache.zone"),
	Check:    checkCacheZoneExists,
}, {
	ID:       "storage.cache.zone-outside-bucket",
	Summary:  "A cache must be in a zone of its bucket's location.",
	Evidence: evidence.Remembered(),
	Check:    checkCacheNearBucket,
}, {
	ID:       "storage.cache.ttl-out-of-range",
	Summary:  "A cache's ttl is whole seconds, from one hour to seven days.",
	Evidence: inProto("control.v2.AnywhereCache.ttl"),
	Check:    checkCacheTTL,
}, {
	ID:        "storage.cache.zone-immutable",
	Summary:   "An update cannot change a cache's zone.",
	Evidence:  inProto("control.v2.AnywhereCache.zone"),
	Immutable: []string{"zone"},
}, cacheIsDisabled}

var anywhereCachePolicy = &resource.Refusal{
	ID:       "storage.anywhereCache.admission-policy-unknown",
	Summary:  "An Anywhere Cache admits an entry on the first miss or on the second.",
	Evidence: inProto("control.v2.AnywhereCache.admission_policy"),
	Check:    admissionPolicyIn("admit-on-first-miss", "admit-on-second-miss"),
}

var rapidCacheRefusals = []*resource.Refusal{{
	ID:       "storage.rapidCache.type-immutable",
	Summary:  "An update cannot change the type of a Rapid Cache.",
	Evidence: inProto("control.v2.RapidCache.cache_type"),
	On:       resource.OnUpdate,
	Check:    checkCacheTypeUnchanged,
}, {
	ID:       "storage.rapidCache.type-unknown",
	Summary:  "The type of a Rapid Cache is rapid-cache or rapid-cache-ultra.",
	Evidence: evidence.Described("RapidCache.cacheType"),
	Check:    checkCacheType,
}, {
	ID:       "storage.rapidCache.admission-policy-unknown",
	Summary:  "A Rapid Cache admits an entry on the first miss, on the second, or on no read.",
	Evidence: inProto("control.v2.RapidCache.admission_policy"),
	Check:    admissionPolicyIn("admit-on-first-miss", "admit-on-second-miss", "no-read-admission"),
}}

// checkNoCaches refuses to delete a bucket that has a cache.
func checkNoCaches(bucket *resource.View) error {
	for _, collection := range []string{"anywhereCaches", "rapidCaches"} {
		for cache := range bucket.Records(bucket.Key.Child(collection, "")) {
			if occupies(bucket, cache) {
				return conflict("The bucket you tried to delete has a cache in the zone " + cache.Key.Name + ".")
			}
		}
	}
	return nil
}

func checkCacheZoneExists(v *resource.View) error {
	if !geography.IsZone(v.Key.Name) {
		return apierror.InvalidField("zone", v.Key.Name, "There is no such zone.")
	}
	return nil
}

// checkCacheNearBucket wants a zone in the bucket's region or multi-region. For a dual region any zone will do.
func checkCacheNearBucket(v *resource.View) error {
	bucket := bucketHolding(v, v.Key)
	location, zone := strings.ToUpper(bucket.Text("location")), strings.ToUpper(v.Key.Name)
	continent, _, _ := strings.Cut(zone, "-")
	if bucket.Text("locationType") != dualRegion && multiRegions[continent] != location && !strings.HasPrefix(zone, location+"-") {
		return apierror.InvalidField("zone", v.Key.Name, "Must be in the bucket's location, %s.", location)
	}
	return nil
}

func checkCacheTTL(v *resource.View) error {
	text := v.Doc.Text("ttl")
	ttl, err := time.ParseDuration(text)
	if text != "" && (err != nil || ttl < time.Hour || ttl > 7*day || ttl%time.Second != 0) {
		return apierror.InvalidField("ttl", text, "Must be whole seconds, from one hour to seven days.")
	}
	return nil
}

// admissionPolicyIn returns a check that a cache has one of some policies, in either spelling.
func admissionPolicyIn(allowed ...string) resource.Check {
	return func(v *resource.View) error {
		policy := v.Asked.Text("admissionPolicy")
		if policy != "" && !slices.Contains(allowed, kebabCase(policy)) {
			return apierror.InvalidField("admissionPolicy", policy, "Must be one of %s.", strings.Join(allowed, ", "))
		}
		return nil
	}
}

func checkCacheTypeUnchanged(v *resource.View) error {
	if v.Changed("cacheType") {
		return apierror.InvalidField("cacheType", v.Doc.Text("cacheType"), "The field cannot be modified.")
	}
	return nil
}

func checkCacheType(v *resource.View) error {
	cacheType := v.Doc.Text("cacheType")
	if !slices.Contains([]string{"", "rapid-cache", "rapid-cache-ultra"}, cacheType) {
		return apierror.InvalidField("cacheType", cacheType, "Must be rapid-cache or rapid-cache-ultra.")
	}
	return nil
}
