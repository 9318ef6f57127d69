package storage

import (
	"net/http"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var isPatch = mutation.If(func(d *resource.Draft, _ document.Object) bool { return d.Method.HTTP == http.MethodPatch })

var bucketMutations = []mutation.Mutation{{
	ID:       "storage.bucket.zonal-class",
	Summary:  "A zonal bucket that names no storage class has the class RAPID.",
	Evidence: evidence.Inferred(zonalGuide + ", which says that it always has that class"),
	When:     isZonal,
	Rule:     mutation.Default("storageClass", "RAPID"),
}, {
	ID:       "storage.bucket.defaults",
	Summary:  "Unless it says otherwise, a bucket is a standard one in the US that inherits public access prevention.",
	Evidence: evidence.RecordedIn("gcloud-folder-crud", "storageanywherecache"),
	Rule: mutation.Defaults(`{
		"location": "US", "storageClass": "STANDARD", "iamConfiguration": {"publicAccessPrevention": "inherited"}
	}`),
}, {
	ID:       "storage.bucket.default-soft-delete",
	Summary:  "A bucket that is not zonal keeps deleted objects for seven days unless it says otherwise.",
	Evidence: evidence.RecordedIn("storagebucket"),
	When:     mutation.Not(isZonal),
	Rule:     mutation.Defaults(`{"softDeletePolicy!": {"retentionDurationSeconds": "604800"}}`),
}, {
	ID:      "storage.bucket.default-rpo",
	Summary: "A bucket in more than one region has the recovery point objective DEFAULT unless it says otherwise.",
	Evidence: evidence.Inferred(
		evidence.Recording("storagebucket")+", for a multi-region", `the documentation of "rpo" in google_storage_bucket`),
	When: mutation.If(func(d *resource.Draft, _ document.Object) bool {
		return locationType(&d.View) != region && locationType(&d.View) != zonal
	}),
	Rule: mutation.Default("rpo", "DEFAULT"),
}, {
	ID:       "storage.bucket.default-log-prefix",
	Summary:  "The names of a bucket's logs start with its own name unless it gives a prefix.",
	Evidence: evidence.Inferred(`"log_object_prefix" is computed in google_storage_bucket, and its documentation gives this default`),
	When:     mutation.Has("logging.logBucket"),
	Rule: mutation.Default("logging.logObjectPrefix", mutation.From(func(d *resource.Draft, _ document.Object) any {
		return d.Key.Name
	})),
}, {
	ID:       "storage.bucket.location-upper-cased",
	Summary:  `A location sent as "us-central1" comes back as "US-CENTRAL1".`,
	Evidence: evidence.Inferred(`the StateFunc of "location" in google_storage_bucket`, "https://github.com/"+provider+"/issues/17990"),
	Phase:    mutation.Create,
	Rule:     mutation.Canonicalize("location", strings.ToUpper),
}, {
	ID:       "storage.bucket.location-case-ignored",
	Summary:  "An update may repeat the bucket's location in any letter case, and the stored spelling stays.",
	Evidence: evidence.Remembered(),
	Phase:    mutation.Update,
	Rule:     mutation.Resolve("location", storedSpelling),
}, {
	ID: "storage.bucket.region-pair-collapsed",
	Summary: `A location sent as "US-CENTRAL1+US-EAST1" comes back as "US". ` +
		"It was reported in 2022; Google may no longer take this spelling.",
	Evidence: evidence.Reported("https://github.com/" + provider + "/issues/12292"),
	Phase:    mutation.Create,
	Rule:     mutation.Canonicalize("location", multiRegionOfPair),
}, {
	ID:       "storage.bucket.data-locations-upper-cased",
	Summary:  "The two regions of a custom dual region come back in upper case.",
	Evidence: evidence.Inferred(`the StateFunc of "data_locations" in google_storage_bucket`),
	Phase:    mutation.Create,
	Rule:     mutation.Canonicalize(dataLocations+"[]", strings.ToUpper),
}, {
	ID:       "storage.bucket.class-upper-cased",
	Summary:  `A storage class sent as "nearline" comes back as "NEARLINE".`,
	Evidence: evidence.Remembered(),
	Rule:     mutation.Canonicalize("storageClass", strings.ToUpper),
}, {
	ID:      "storage.bucket.unspecified-prevention-renamed",
	Summary: `Public access prevention sent under its former name, "unspecified", comes back as "inherited".`,
	Evidence: evidence.Inferred(
		"https://github.com/googleapis/google-cloud-java/issues/7682", "https://github.com/googleapis/storage-testbench/pull/310"),
	Since: "2021-09-30",
	When:  mutation.Is("iamConfiguration.publicAccessPrevention", "unspecified"),
	Rule:  mutation.Override("iamConfiguration.publicAccessPrevention", "inherited"),
}, {
	ID:       "storage.bucket.uniform-access-mirrored",
	Summary:  "Uniform access is off unless asked for, and comes back under its former name, bucketPolicyOnly, as well.",
	Evidence: evidence.RecordedIn("storagebucket", "storagebucketautoclassdefault"),
	Rule: mutation.Custom(mutation.KindInject, func(d *resource.Draft, doc document.Object) error {
		enabled := asksForUniformAccess(&d.View)
		doc.Set(uniformAccess+".enabled", enabled)
		doc.Set(policyOnly+".enabled", enabled)
		return nil
	}, uniformAccess+".enabled", policyOnly+".enabled"),
}, {
	ID:       "storage.bucket.uniform-access-object-roles",
	Summary:  "A bucket that is created with uniform access gives the project's teams the legacy object roles in its IAM policy.",
	Evidence: evidence.Remembered(),
	Phase:    mutation.Create,
	When:     mutation.Is(uniformAccess+".enabled", true),
	Rule:     mutation.Custom(mutation.KindInject, grantLegacyObjectRoles),
}, {
	ID:       "storage.bucket.object-retention-enabled",
	Summary:  "A bucket that is created with the parameter enableObjectRetention comes back with objectRetention.mode Enabled.",
	Evidence: evidence.Inferred("the API's description of buckets.insert, which does not give the mode's spelling"),
	Phase:    mutation.Create,
	When:     mutation.If(func(d *resource.Draft, _ document.Object) bool { return isSet(d.Query, "enableObjectRetention") }),
	Rule:     mutation.Override("objectRetention.mode", "Enabled"),
}, {
	ID:       "storage.bucket.disabled-autoclass-omitted",
	Summary:  "A bucket that is created with Autoclass off comes back without autoclass. One that turns it off later keeps the object.",
	Evidence: evidence.Inferred(provider+"@eeac83f97f", provider+"@c25b2b26ec"),
	Phase:    mutation.Create,
	When:     mutation.Not(mutation.Is("autoclass.enabled", true)),
	Rule:     mutation.Omit("autoclass"),
}, {
	ID:       "storage.bucket.default-terminal-class",
	Summary:  "Autoclass ends at NEARLINE unless the bucket says otherwise.",
	Evidence: evidence.RecordedIn("storagebucketautoclassdefault"),
	When:     mutation.Is("autoclass.enabled", true),
	Rule:     mutation.Default("autoclass.terminalStorageClass", "NEARLINE"),
}, {
	ID:       "storage.bucket.versioning-kept",
	Summary:  "Once set, versioning stays through every patch that leaves it out.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/6511", provider+"@6fd589eaa5"),
	When:     isPatch,
	Rule:     mutation.Retain("versioning"),
}, {
	ID:       "storage.bucket.empty-lifecycle-omitted",
	Summary:  "A lifecycle with no rules is left out.",
	Evidence: evidence.RecordedIn("storagebucket", "storagebucketautoclassdefault"),
	Rule:     mutation.Omit("lifecycle", document.IsZero),
}, {
	ID:       "storage.bucket.empty-cors-rule-omitted",
	Summary:  "A CORS rule that says nothing is left out.",
	Evidence: evidence.Inferred("flattenCors in google_storage_bucket puts back the empty rules that an answer lacks"),
	Rule:     mutation.Omit("cors[]", document.IsZero),
}, {
	ID: "storage.bucket.dataplex-labels",
	Summary: "Dataplex puts labels that start with goog-dataplex on a bucket that is one of its assets. " +
		"Turn this on to make every bucket one; the labels' values are made up.",
	Evidence: evidence.Reported(provider + "@4f6fcd612d"),
	OptIn:    true,
	Rule:     mutation.Inject("labels", document.Object{"goog-dataplex-asset-id": "asset", "goog-dataplex-lake-id": "lake"}),
}, {
	ID:       "storage.bucket.empty-labels-omitted",
	Summary:  "A bucket with no labels comes back without the field, and not with an empty map.",
	Evidence: evidence.RecordedIn("gcloud-folder-crud"),
	Rule:     mutation.OmitEmptyMap("labels"),
}}
