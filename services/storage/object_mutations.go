package storage

import (
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// There is no default for contentType: an object that is stored without one has none in
// its metadata, as the provider's test of force_empty_content_type shows.
var objectMutations = []mutation.Mutation{{
	ID:       "storage.object.default-storage-class",
	Summary:  "An object has its bucket's storage class unless it says otherwise.",
	Evidence: evidence.Described("Bucket.storageClass"),
	Phase:    mutation.Create,
	Rule:     mutation.Default("storageClass", fromBucket("storageClass")),
}, {
	ID:       "storage.object.autoclass-starts-standard",
	Summary:  "In a bucket with Autoclass, a new object is STANDARD whatever class it asks for.",
	Evidence: evidence.Documented("https://cloud.google.com/storage/docs/autoclass"),
	Phase:    mutation.Create,
	When:     bucketHas("autoclass.enabled"),
	Rule:     mutation.Override("storageClass", "STANDARD"),
}, {
	ID:       "storage.object.default-event-based-hold",
	Summary:  "A bucket with a default event-based hold puts a new object under one unless the object says otherwise.",
	Evidence: evidence.Described("Bucket.defaultEventBasedHold"),
	Phase:    mutation.Create,
	When:     bucketHas("defaultEventBasedHold"),
	Rule:     mutation.Default("eventBasedHold", true),
}, {
	ID:       "storage.object.default-kms-key",
	Summary:  "An object that brings no key of either kind is encrypted with its bucket's default Cloud KMS key.",
	Evidence: evidence.Described("Bucket.encryption.defaultKmsKeyName"),
	Phase:    mutation.Create,
	When:     mutation.And(bucketHas(defaultKMSKey), mutation.Not(mutation.Has("customerEncryption"))),
	Rule:     mutation.Default("kmsKeyName", fromBucket(defaultKMSKey)),
}, {
	ID:       "storage.object.kms-key-versioned",
	Summary:  `A key sent as ".../cryptoKeys/K" comes back as ".../cryptoKeys/K/cryptoKeyVersions/1".`,
	Evidence: evidence.Reported("https://github.com/googleapis/python-storage/issues/155", "CompareCryptoKeyVersions in "+provider),
	Phase:    mutation.Create,
	Rule:     mutation.Resolve("kmsKeyName", firstKeyVersion),
}, {
	ID:       "storage.object.valueless-context-removed",
	Summary:  "A patch removes a context that it sends with no value.",
	Evidence: evidence.Inferred("Google's Go library deletes a context by sending it so"),
	Phase:    mutation.Update,
	When:     isPatch,
	Rule:     mutation.Custom(mutation.KindOmit, removeValuelessContexts, customContexts),
}, {
	ID:       "storage.object.empty-contexts-omitted",
	Summary:  "An object with no custom context comes back without contexts.",
	Evidence: evidence.Remembered(),
	When:     mutation.If(func(_ *resource.Draft, doc document.Object) bool { return len(doc.Object(customContexts)) == 0 }),
	Rule:     mutation.Omit("contexts"),
}}

func removeValuelessContexts(d *resource.Draft, doc document.Object) error {
	for key := range d.Sent.Object(customContexts) {
		path := document.Child(customContexts, key)
		if !d.Sent.Has(path + ".value") {
			doc.Delete(path)
		}
	}
	return nil
}

// fromBucket is the value of a setting of the object's bucket.
func fromBucket(path string) any {
	return mutation.From(func(d *resource.Draft, _ document.Object) any { return bucketHolding(d, d.Key).Get(path) })
}

// bucketHas holds when a setting of the object's bucket is neither unset nor off.
func bucketHas(path string) mutation.Condition {
	return mutation.If(func(d *resource.Draft, _ document.Object) bool {
		return !document.IsZero(bucketHolding(d, d.Key).Get(path))
	})
}
