package storage

import (
	"net/netip"
	"regexp"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const day = 24 * time.Hour

const (
	retentionPeriod  = "retentionPolicy.retentionPeriod"
	softDeletePeriod = "softDeletePolicy.retentionDurationSeconds"
)

var storageClasses = []string{
	"STANDARD", "NEARLINE", "COLDLINE", "ARCHIVE", "MULTI_REGIONAL", "REGIONAL", "DURABLE_REDUCED_AVAILABILITY", "RAPID",
}

// unknownStorageClass is a refusal of both buckets and objects.
var unknownStorageClass = &resource.Refusal{
	ID:       "storage.storageClass.unknown",
	Summary:  "The storage class of a bucket, an object or a lifecycle rule must be one of Google's.",
	Evidence: evidence.Inferred("the API's description of Bucket.storageClass, whose list is not said to be complete"),
	Check: resource.All(
		oneOf("storageClass", storageClasses...),
		oneOf("lifecycle.rule[].action.storageClass", storageClasses...),
		oneOf("lifecycle.rule[].condition.matchesStorageClass[]", storageClasses...),
	),
}

var bucketRefusals = []*resource.Refusal{{
	ID:       "storage.bucket.name-is-address",
	Summary:  "A bucket's name cannot be an IP address.",
	Evidence: evidence.Remembered(),
	On:       resource.OnCreate,
	Check:    checkNameIsNoAddress,
}, {
	ID:       "storage.bucket.name-restricted",
	Summary:  `A bucket's name cannot start with "goog", or hold "google" or a close misspelling of it.`,
	Evidence: evidence.Remembered(),
	On:       resource.OnCreate,
	Check:    checkNameIsNotGoogles,
}, {
	ID:       "storage.bucket.location-unknown",
	Summary:  "A bucket must be in a region, a multi-region, a named dual region, or a pair of regions.",
	Evidence: evidence.Inferred("the API's description of Bucket.location, which leaves the list to a guide"),
	On:       resource.OnCreate,
	Check:    checkLocation,
}, {
	ID:       "storage.bucket.rpo-unknown",
	Summary:  "A bucket's rpo is DEFAULT or ASYNC_TURBO.",
	Evidence: inProto("v2.Bucket.rpo"),
	Check:    oneOf("rpo", "DEFAULT", "ASYNC_TURBO"),
}, {
	ID:       "storage.bucket.terminal-class-unknown",
	Summary:  "Autoclass ends at NEARLINE or at ARCHIVE.",
	Evidence: evidence.Described("Bucket.autoclass.terminalStorageClass"),
	Check:    oneOf("autoclass.terminalStorageClass", "NEARLINE", "ARCHIVE"),
}, {
	ID:       "storage.bucket.public-access-prevention-unknown",
	Summary:  "Public access prevention is inherited or enforced.",
	Evidence: evidence.Described("Bucket.iamConfiguration.publicAccessPrevention"),
	Check:    oneOf("iamConfiguration.publicAccessPrevention", "inherited", "enforced", "unspecified"),
}, {
	ID:       "storage.bucket.ip-filter-mode-unknown",
	Summary:  "The mode of an IP filter is Enabled or Disabled.",
	Evidence: evidence.Described("Bucket.ipFilter.mode"),
	Check:    oneOf("ipFilter.mode", "Enabled", "Disabled"),
}, {
	ID:       "storage.bucket.turbo-needs-dual-region",
	Summary:  "Only a bucket in a dual region can have turbo replication.",
	Evidence: inProto("v2.Bucket.rpo"),
	Check:    checkRPO,
}, {
	ID:       "storage.bucket.soft-delete-out-of-range",
	Summary:  "A soft delete policy keeps objects for 7 to 90 days, or for 0 seconds.",
	Evidence: evidence.Documented(guides+"soft-delete", "https://github.com/googleapis/storage-testbench/pull/593"),
	Check:    checkSoftDelete,
}, {
	ID:       "storage.bucket.retention-period-out-of-range",
	Summary:  "A retention period must be more than 0 seconds, and cannot be more than 100 years.",
	Evidence: evidence.Described("Bucket.retentionPolicy.retentionPeriod"),
	Check:    checkRetentionPeriod,
}, {
	ID:       "storage.bucket.retention-policy-locked",
	Summary:  "A locked retention policy cannot be shortened or removed.",
	Evidence: evidence.Described("Bucket.retentionPolicy"),
	Check:    checkRetentionLock,
}, {
	ID:       "storage.bucket.label-limit",
	Summary:  "A bucket can have at most 64 labels.",
	Evidence: evidence.Remembered(),
	Check:    checkLabelCount,
}, {
	ID:       "storage.bucket.label-malformed",
	Summary:  "A label's key and value have up to 63 lower-case letters, digits, dashes and underscores; a key starts with a letter.",
	Evidence: evidence.Remembered(),
	Check:    checkLabels,
}, {
	ID:       "storage.bucket.ip-range-malformed",
	Summary:  "The ranges of an IP filter are in CIDR notation.",
	Evidence: evidence.Described("Bucket.ipFilter.publicNetworkSource.allowedIpCidrRanges"),
	Check:    checkIPFilter,
}, {
	ID:       "storage.bucket.ip-range-limit",
	Summary:  "An IP filter can have at most 200 ranges, public and private together.",
	Evidence: evidence.Documented(guides + "ip-filtering-overview"),
	Check:    checkIPRangeCount,
}, {
	ID:       "storage.bucket.ip-network-limit",
	Summary:  "An IP filter can name at most 25 networks.",
	Evidence: evidence.Documented(guides + "ip-filtering-overview"),
	Check:    checkIPNetworkCount,
}, {
	ID:       "storage.bucket.not-empty",
	Summary:  "A bucket that holds a live or a noncurrent object cannot be deleted.",
	Evidence: inProto("v2.Storage.DeleteBucket"),
	On:       resource.OnDelete,
	Check:    checkNoObjects,
}, {
	ID:       "storage.bucket.has-cache",
	Summary:  "A bucket that has a cache cannot be deleted.",
	Evidence: evidence.Remembered(),
	On:       resource.OnDelete,
	Check:    checkNoCaches,
}, unknownStorageClass}

var immutableBucketFields = []*resource.Refusal{{
	ID:        "storage.bucket.location-immutable",
	Summary:   "An update cannot change a bucket's location.",
	Evidence:  inProto("v2.Bucket.location"),
	Immutable: []string{"location"},
}, {
	ID:        "storage.bucket.placement-immutable",
	Summary:   "An update cannot change the two regions of a custom dual region.",
	Evidence:  evidence.Inferred("google_storage_bucket replaces a bucket to change its data_locations"),
	Immutable: []string{"customPlacementConfig"},
}, {
	ID:        "storage.bucket.hierarchical-namespace-immutable",
	Summary:   "An update cannot turn a hierarchical namespace on or off.",
	Evidence:  inGoLibrary("BucketAttrs.HierarchicalNamespace"),
	Immutable: []string{"hierarchicalNamespace"},
}, {
	ID:        "storage.bucket.object-retention-immutable",
	Summary:   "An update cannot turn object retention on or off.",
	Evidence:  inGoLibrary("BucketAttrs.ObjectRetentionMode"),
	Immutable: []string{"objectRetention"},
}}

var (
	isBucketName    = naming.Rule(3, 222, `[a-z0-9][-a-z0-9_.]*[a-z0-9]`)
	looksLikeGoogle = regexp.MustCompile(`g[o0]{2}gle`).MatchString
)

// checkBucketName checks the form of a name, on which keys and URLs depend. With the two refusals of names it follows
// https://cloud.google.com/storage/docs/buckets#naming, except that nobody has to own the domain in a name with dots.
func checkBucketName(v *resource.View) error {
	if !isBucketName(v.Key.Name) || !naming.HasShortParts(v.Key.Name) {
		return invalidBucketName(v.Key.Name)
	}
	return nil
}

func invalidBucketName(name string) error {
	return apierror.Invalid("Invalid bucket name: '%.250s'", name)
}

func checkNameIsNoAddress(v *resource.View) error {
	if _, err := netip.ParseAddr(v.Key.Name); err == nil {
		return invalidBucketName(v.Key.Name)
	}
	return nil
}

func checkNameIsNotGoogles(v *resource.View) error {
	if strings.HasPrefix(v.Key.Name, "goog") || looksLikeGoogle(v.Key.Name) {
		return apierror.Invalid("Use of this bucket name is restricted: '%s'", v.Key.Name)
	}
	return nil
}

func checkSoftDelete(v *resource.View) error {
	const shortest, longest = int(7 * day / time.Second), int(90 * day / time.Second)
	seconds := v.Asked.Int(softDeletePeriod)
	if seconds != 0 && (seconds < shortest || seconds > longest) {
		return apierror.Invalid("A soft delete policy must keep objects for 7 to 90 days, or for 0 seconds.")
	}
	return nil
}

func checkLabelCount(v *resource.View) error {
	const most = 64
	if len(v.Asked.Object("labels")) > most {
		return apierror.Invalid("A bucket can have at most %d labels.", most)
	}
	return nil
}

func checkLabels(v *resource.View) error {
	labels := v.Asked.Object("labels")
	for _, key := range labels.Keys() {
		value, _ := labels[key].(string)
		if !resource.IsLabel(key, value) {
			return apierror.Invalid("Invalid label %.100q: %.100q. A key or a value has up to 63 lower-case letters, digits, "+
				"dashes and underscores, and a key starts with a letter.", key, value)
		}
	}
	return nil
}

func checkNoObjects(v *resource.View) error {
	if holdsObjects(v, v.Key) {
		return conflict("The bucket you tried to delete is not empty.")
	}
	return nil
}
