package storage

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// Google's limits on an object.
const (
	maxObjectNameBytes     = 1024
	maxCustomMetadataBytes = 8 << 10 // of all keys and values
)

var objectRefusals = []*resource.Refusal{{
	ID:       "storage.object.custom-time-decreased",
	Summary:  "An object's customTime cannot be removed or made earlier.",
	Evidence: inGoLibrary("ObjectAttrs.CustomTime"),
	Check:    checkCustomTime,
}, {
	ID:       "storage.object.metadata-limit",
	Summary:  "The keys and values of an object's custom metadata can have at most 8 KiB together.",
	Evidence: evidence.Remembered(),
	Check:    checkCustomMetadata,
}, {
	ID:        "storage.object.storage-class-immutable",
	Summary:   "An update cannot change an object's storage class, which takes a rewrite.",
	Evidence:  evidence.Inferred("https://github.com/hashicorp/terraform/pull/14259, which says only that it cannot be updated"),
	Immutable: []string{"storageClass"},
}, {
	ID:        "storage.object.kms-key-immutable",
	Summary:   "An update cannot change an object's Cloud KMS key, which takes a rewrite.",
	Evidence:  evidence.Inferred(guides + "encryption/customer-managed-keys, which does not say whether a change is refused or ignored"),
	Immutable: []string{"kmsKeyName"},
}, unknownStorageClass, kmsKeyElsewhere, encryptionRestricted}

// objectMethodRefusals are raised by the methods of objects.
var objectMethodRefusals = []*resource.Refusal{
	lineBreakInObjectName, reservedObjectName, checksumMismatch, softDeletedUnreadable, restoreNeedsSoftDelete,
	versionsWithSoftDeleted, foldersNeedSlash, globNeedsSlash,
	moveOntoItself, composeNeedsSource, tooManyComposeSources, rewriteStepNotWhole, rewriteExpired, rewriteChanged,
}

var (
	lineBreakInObjectName = &resource.Refusal{
		ID:       "storage.object.name-line-break",
		Summary:  "An object's name cannot hold a carriage return or a line feed.",
		Evidence: evidence.Remembered(),
	}
	reservedObjectName = &resource.Refusal{
		ID:       "storage.object.name-reserved",
		Summary:  `An object's name cannot be "." or "..", or start with ".well-known/acme-challenge/".`,
		Evidence: evidence.Remembered(),
	}
)

// checkObjectName follows https://cloud.google.com/storage/docs/objects#naming.
// Keys and listings depend on a name's length and encoding, so those two checks have no switch.
func checkObjectName(e enforcer, name string) error {
	must := func(rule string) error {
		return apierror.Invalid("The object name %.200q is not valid: it must %s.", name, rule)
	}
	switch {
	case name == "" || len(name) > maxObjectNameBytes:
		return must("be 1 to 1024 bytes long")
	case !utf8.ValidString(name):
		return must("be valid UTF-8")
	case strings.ContainsAny(name, "\r\n") && e.Enforces(lineBreakInObjectName):
		return lineBreakInObjectName.Raise(must("hold no carriage return or line feed"))
	case name == "." || name == "..":
		return refuse(e, reservedObjectName, must(`not be "." or ".."`))
	case strings.HasPrefix(name, ".well-known/acme-challenge/"):
		return refuse(e, reservedObjectName, must(`not start with ".well-known/acme-challenge/"`))
	}
	return nil
}

func checkTime(doc document.Object, path string) error {
	if doc.Text(path) == "" {
		return nil
	}
	if _, err := time.Parse(time.RFC3339, doc.Text(path)); err != nil {
		return apierror.Invalid("Invalid value %.200q for %s: it must be a time in RFC 3339 format.", doc.Text(path), path)
	}
	return nil
}

func checkObjectTimes(v *resource.View) error {
	return cmp.Or(checkTime(v.Doc, "customTime"), checkTime(v.Doc, retainUntil))
}

func checkCustomTime(v *resource.View) error {
	if v.Doc.Time("customTime").Before(v.Old.Time("customTime")) {
		return apierror.Invalid("Custom time cannot be decreased or removed. It is %s.", v.Old.Text("customTime"))
	}
	return nil
}

func checkCustomMetadata(v *resource.View) error {
	size := 0
	for key := range v.Doc.Object("metadata") {
		size += len(key) + len(v.Doc.Text(document.Child("metadata", key)))
	}
	if size > maxCustomMetadataBytes {
		return apierror.Invalid("The custom metadata is %d bytes long, and the limit is %d.", size, maxCustomMetadataBytes)
	}
	return nil
}
