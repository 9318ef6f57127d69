package storage

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var (
	lockNeedsMetageneration = &resource.Refusal{
		ID:       "storage.bucket.lock-needs-metageneration",
		Summary:  "A request to lock a retention policy must name the bucket's metageneration.",
		Evidence: inGoLibrary("BucketHandle.LockRetentionPolicy"),
	}
	nothingToLock = &resource.Refusal{
		ID:       "storage.bucket.no-retention-policy-to-lock",
		Summary:  "Only a bucket that has a retention policy can lock it.",
		Evidence: evidence.Remembered(),
	}
)

var lockRefusals = []*resource.Refusal{lockNeedsMetageneration, nothingToLock}

func lockRetentionPolicy(d *resource.Draft) error {
	if d.Query.Get("ifMetagenerationMatch") == "" && d.Enforces(lockNeedsMetageneration) {
		return lockNeedsMetageneration.Raise(missingParameter("ifMetagenerationMatch"))
	}
	if !d.Doc.Has(retentionPeriod) && d.Enforces(nothingToLock) {
		return nothingToLock.Raise(apierror.Invalid("Bucket '%s' has no retention policy to lock.", d.Key.Name))
	}
	d.Doc.Set("retentionPolicy.isLocked", true)
	return nil
}

func checkRetentionPeriod(v *resource.View) error {
	const century = 3_155_760_000 // seconds
	seconds := v.Asked.Int(retentionPeriod)
	if v.Asked.Has(retentionPeriod) && (seconds <= 0 || seconds > century) {
		return apierror.Invalid("A retention period must be more than 0 seconds and at most 100 years.")
	}
	return nil
}

func checkRetentionLock(v *resource.View) error {
	if v.Old.Bool("retentionPolicy.isLocked") && v.Doc.Int(retentionPeriod) < v.Old.Int(retentionPeriod) {
		return forbidden("Cannot reduce or remove the locked retention policy of bucket '%s'.", v.Key.Name)
	}
	return nil
}
