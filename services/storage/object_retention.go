package storage

import (
	"cmp"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const (
	retainUntil = "retention.retainUntilTime"
	// holdReleased is the key in Private of when an event-based hold last ended. The bucket's retention period starts anew then.
	holdReleased = "holdReleased"
)

var (
	objectHeld = &resource.Refusal{
		ID:       "storage.object.held",
		Summary:  "An object under a hold cannot be deleted, overwritten or archived.",
		Evidence: evidence.Described("Object.temporaryHold", "Bucket.defaultEventBasedHold"),
	}
	objectRetained = &resource.Refusal{
		ID:       "storage.object.retained",
		Summary:  "An object cannot be deleted or overwritten until its own retention and its bucket's have ended.",
		Evidence: evidence.Described("Bucket.retentionPolicy", "Object.retention.retainUntilTime"),
	}
)

var retentionRefusals = []*resource.Refusal{{
	ID:       "storage.object.retention-locked",
	Summary:  "An object's locked retention cannot be shortened, unlocked or removed while it lasts.",
	Evidence: evidence.Remembered(),
	Check:    checkLockedRetention,
}, {
	ID:       "storage.object.retention-needs-override",
	Summary:  "It takes overrideUnlockedRetention to shorten, lock or remove an object's unlocked retention.",
	Evidence: evidence.Described("objects.patch"),
	Check:    checkUnlockedRetention,
}, {
	ID:       "storage.object.retention-not-enabled",
	Summary:  "An object can have its own retention only in a bucket that has object retention enabled.",
	Evidence: inProto("v2.Object.retention"),
	Check:    checkRetentionEnabled,
}, {
	ID:       "storage.object.retention-incomplete",
	Summary:  "An object's retention needs a retainUntilTime, and a mode that is Locked or Unlocked.",
	Evidence: evidence.Inferred("the API's description of Object.retention.mode, which does not say that either field is required"),
	Check:    checkRetentionComplete,
}, {
	ID:       "storage.object.retention-in-past",
	Summary:  "An object's retainUntilTime cannot be set to a time in the past.",
	Evidence: evidence.Remembered(),
	Check:    checkRetentionInFuture,
}, {
	ID:       "storage.object.retention-with-hold",
	Summary:  "An object cannot have both its own retention and an event-based hold.",
	Evidence: evidence.Documented(guides + "object-holds"),
	Check:    checkRetentionWithoutHold,
}, objectHeld, objectRetained}

func dateHoldRelease(d *resource.Draft) error {
	if d.Old.Bool("eventBasedHold") && !d.Doc.Bool("eventBasedHold") {
		d.Private[holdReleased] = timestamp(d.Now())
	}
	return nil
}

// retainedUntil returns the later end of an object's own retention and of its bucket's, or the zero time.
func retainedUntil(bucket, object, private document.Object) time.Time {
	own := object.Time(retainUntil)
	seconds := bucket.Int(retentionPeriod)
	if seconds == 0 || object.Bool("eventBasedHold") {
		return own
	}
	start := cmp.Or(private.Time(holdReleased), object.Time("timeCreated"))
	end := start.Add(time.Duration(seconds) * time.Second)
	if end.After(own) {
		return end
	}
	return own
}

func protected(object document.Object, reason, why string) error {
	return forbidden("Object '%s/%s' %s", object.Text("bucket"), object.Text("name"), why).Because(reason)
}

func checkHolds(object *store.Record) error {
	const consequence = " hold and cannot be deleted, overwritten or archived until hold is removed."
	switch {
	case object.Doc.Bool("eventBasedHold"):
		return protected(object.Doc, "forbidden", "is under active Event-Based"+consequence)
	case object.Doc.Bool("temporaryHold"):
		return protected(object.Doc, "forbidden", "is under active Temporary"+consequence)
	}
	return nil
}

// checkUnprotected refuses to delete a generation that is held or retained.
func checkUnprotected(c *resource.Call, object *store.Record) error {
	if err := refuse(c, objectHeld, checkHolds(object)); err != nil {
		return err
	}
	until := retainedUntil(bucketHolding(c, object.Key), object.Doc, object.Private)
	if c.Now().Before(until) {
		const why = "is subject to bucket's retention policy or object retention and cannot be deleted or overwritten until "
		return refuse(c, objectRetained, protected(object.Doc, "retentionPolicyNotMet", why+timestamp(until)))
	}
	return nil
}

func checkRetentionEnabled(v *resource.View) error {
	if v.Doc.Has("retention") && bucketHolding(v, v.Key).Text("objectRetention.mode") != "Enabled" {
		return apierror.Invalid("An object can have a retention configuration only in a bucket that has object retention enabled.")
	}
	return nil
}

func checkRetentionComplete(v *resource.View) error {
	mode := v.Doc.Text("retention.mode")
	isComplete := (mode == "Locked" || mode == "Unlocked") && !v.Doc.Time(retainUntil).IsZero()
	if v.Doc.Has("retention") && !isComplete {
		return apierror.Invalid("A retention configuration needs a retainUntilTime, and a mode that is Locked or Unlocked.")
	}
	return nil
}

func checkRetentionInFuture(v *resource.View) error {
	until := v.Doc.Time(retainUntil)
	if !until.IsZero() && !until.Equal(v.Old.Time(retainUntil)) && until.Before(v.Now()) {
		return apierror.Invalid("The retainUntilTime of a retention configuration cannot be in the past.")
	}
	return nil
}

// checkRetentionWithoutHold does not count a hold that a new object takes from its bucket's default.
func checkRetentionWithoutHold(v *resource.View) error {
	if v.Asked.Bool("eventBasedHold") && v.Doc.Time(retainUntil).After(v.Now()) {
		return apierror.Invalid("An object cannot have both an event-based hold and a retention configuration.")
	}
	return nil
}

// altersRetention reports whether a write does more to a running retention than lengthen it.
func altersRetention(v *resource.View) bool {
	until := v.Old.Time(retainUntil)
	return v.Now().Before(until) && (v.Changed("retention.mode") || v.Doc.Time(retainUntil).Before(until))
}

func checkLockedRetention(v *resource.View) error {
	if altersRetention(v) && v.Old.Text("retention.mode") == "Locked" {
		return protected(v.Old, "forbidden", "has a locked retention configuration, which cannot be shortened, unlocked or removed.")
	}
	return nil
}

func checkUnlockedRetention(v *resource.View) error {
	if altersRetention(v) && v.Old.Text("retention.mode") != "Locked" && !isSet(v.Query, "overrideUnlockedRetention") {
		return protected(v.Old, "forbidden",
			"has a retention configuration, which cannot be shortened, locked or removed unless overrideUnlockedRetention is true.")
	}
	return nil
}
