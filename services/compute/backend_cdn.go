package compute

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var backendServiceCDNMutations = []mutation.Mutation{signedURLCacheAge("backendService"), {
	ID:       "compute.backendService.cdn-off",
	Summary:  "An external backend service says that Cloud CDN is off unless it was turned on.",
	Evidence: evidence.RecordedIn("computetargetsslproxy", "globalcomputeurlmapadditive"),
	When:     mutation.Is("loadBalancingScheme", "EXTERNAL", "EXTERNAL_MANAGED"),
	Rule:     mutation.Default("enableCDN", false),
}, {
	ID:      "compute.backendService.default-cache-key",
	Summary: "Cloud CDN with no policy at all caches by the whole URL.",
	Evidence: evidence.Inferred(`the provider leaves "cdn_policy" to the server, ` +
		`and the API describes the complete URI as a backend service's default cache key`),
	When: mutation.Is("enableCDN", true),
	Rule: mutation.Defaults(`{
		"cdnPolicy!": {"cacheKeyPolicy": {"includeHost": true, "includeProtocol": true, "includeQueryString": true}}
	}`),
}, cdnDefaults("backendService", "enableCDN")}

// cdnDefaults returns the mutation for backend services or buckets. Enabled is the field that turns Cloud CDN on.
func cdnDefaults(kind, enabled string) mutation.Mutation {
	return mutation.Mutation{
		ID:      "compute." + kind + ".cdn-defaults",
		Summary: "Cloud CDN caches static content for an hour and at most a day; another cache mode gets only the lifetimes that it uses.",
		Evidence: evidence.Inferred("the API's descriptions of cacheMode and the lifetimes",
			"the fields of cdn_policy that the provider leaves to the server"),
		When: mutation.Is(enabled, true),
		Rule: mutation.Custom(mutation.KindDefault, fillCDNPolicy, "cdnPolicy"),
	}
}

func fillCDNPolicy(_ *resource.Draft, backend document.Object) error {
	policy := document.Object{"cacheMode": "CACHE_ALL_STATIC", "negativeCaching": false, "requestCoalescing": true}
	policy.Merge(backend.Object("cdnPolicy"))
	lifetimes := map[string]document.Object{
		"CACHE_ALL_STATIC": {"clientTtl": 3600, "defaultTtl": 3600, "maxTtl": 86400},
		"FORCE_CACHE_ALL":  {"clientTtl": 3600, "defaultTtl": 3600},
	}
	for field, seconds := range lifetimes[policy.Text("cacheMode")] {
		if !policy.Has(field) {
			policy[field] = seconds
		}
	}
	backend.Set("cdnPolicy", policy)
	return nil
}

// signedURLKeys is the private field that holds the keys' names, so that they survive an
// update that has no cdnPolicy. Nothing reads a key's value, so it is not stored.
const signedURLKeys = "signedUrlKeyNames"

const maxSignedURLKeys = 3

var signedURLKeyFormat = &resource.Refusal{
	ID:       "compute.backendService.signed-url-key-format",
	Summary:  "A signed URL key of a backend service or bucket must be 128 bits, encoded as base64url.",
	Evidence: evidence.Described("SignedUrlKey.keyValue"),
}

var signedURLKeyLimit = &resource.Refusal{
	ID:       "compute.backendService.signed-url-key-limit",
	Summary:  "A backend service or bucket can have at most three signed URL keys.",
	Evidence: evidence.Remembered(),
}

// signedURLCacheAge returns the mutation for backend services or buckets.
func signedURLCacheAge(kind string) mutation.Mutation {
	return mutation.Mutation{
		ID:       "compute." + kind + ".signed-url-cache-age",
		Summary:  "Adding a signed URL key to a backend with no CDN policy gives it one, which caches signed requests for an hour.",
		Evidence: evidence.Inferred(evidence.Recording("computebackendservicesignedurlkeybasic") + ", of a backend service"),
		Phase:    mutation.Update,
		When:     isCall("addSignedUrlKey"),
		Rule:     mutation.Defaults(`{"cdnPolicy!": {"signedUrlCacheMaxAgeSec": "3600"}}`),
	}
}

func addSignedURLKey(d *resource.Draft) error {
	name, names := d.Body.Text("keyName"), d.Private.Texts(signedURLKeys)
	value, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(d.Body.Text("keyValue"), "="))
	switch {
	case name == "":
		return apierror.Required("resource.keyName")
	case (err != nil || len(value) != 16) && d.Enforces(signedURLKeyFormat):
		return signedURLKeyFormat.Raise(apierror.InvalidField("resource.keyValue", "", "The key must be 128 bits, encoded as base64url."))
	case slices.Contains(names, name):
		return apierror.InvalidField("resource.keyName", name, "A key with this name already exists.")
	case len(names) >= maxSignedURLKeys && d.Enforces(signedURLKeyLimit):
		return signedURLKeyLimit.Raise(apierror.Invalid("A backend can have at most %d signed URL keys.", maxSignedURLKeys))
	}
	d.Private.Append(signedURLKeys, name)
	return nil
}

func deleteSignedURLKey(d *resource.Draft) error {
	name := d.Query.Get("keyName")
	i := slices.Index(d.Private.Texts(signedURLKeys), name)
	if i < 0 {
		return apierror.InvalidField("keyName", name, "There is no key with this name.")
	}
	d.Private.Delete(document.Item(signedURLKeys, i))
	return nil
}

func composeSignedURLKeys(d *resource.Draft) error {
	names := d.Private.List(signedURLKeys)
	if len(names) > 0 {
		d.Doc.Set("cdnPolicy.signedUrlKeyNames", names)
	}
	return nil
}
