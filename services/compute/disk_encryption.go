package compute

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// diskKeyMutations apply to every encryption key of a disk, an image or a snapshot.
var diskKeyMutations = []mutation.Mutation{{
	ID:      "compute.disk.supplied-key-hashed",
	Summary: "A customer-supplied key of a disk, an image or a snapshot is not returned. Its SHA-256 hash is.",
	Evidence: evidence.Inferred("resourceComputeDiskDecoder in hashicorp/terraform-provider-google",
		"the description of CustomerEncryptionKey.sha256"),
	Type: "CustomerEncryptionKey",
	Rule: mutation.Custom(mutation.KindWriteOnly, hashSuppliedKey, "rawKey", "rsaEncryptedKey", "sha256"),
}, {
	ID:       "compute.disk.kms-key-versioned",
	Summary:  "The Cloud KMS key of a disk, an image or a snapshot comes back with /cryptoKeyVersions/1 after it.",
	Evidence: evidence.Described("CustomerEncryptionKey.kmsKeyName"),
	Type:     "CustomerEncryptionKey",
	Rule: mutation.Resolve("kmsKeyName", func(_ *resource.Draft, name string) (string, error) {
		if name == "" || strings.Contains(name, "/cryptoKeyVersions/") {
			return name, nil
		}
		return name + "/cryptoKeyVersions/1", nil
	}),
}}

// These apply to every encryption key too.
var (
	suppliedKeyLength = &resource.Refusal{
		ID:       "compute.disk.supplied-key-length",
		Summary:  "A customer-supplied encryption key has 256 bits.",
		Evidence: evidence.Described("CustomerEncryptionKey.rawKey"),
	}
	kmsKeyAbsent = &resource.Refusal{
		ID:       "compute.disk.kms-key-absent",
		Summary:  "Only a disk or a snapshot that has a Cloud KMS key can have it updated.",
		Evidence: evidence.Remembered(),
	}
)

func errSuppliedKeyMissing(protected store.Key) error {
	const message = "'%s' is protected with a customer supplied encryption key, but none was provided."
	return apierror.Invalid(message, protected.Path()).Because("resourceIsEncryptedWithCustomerEncryptionKey")
}

// hashSuppliedKey hashes a wrapped key as it is, since only Google can unwrap it.
func hashSuppliedKey(d *resource.Draft, key document.Object) error {
	supplied := cmp.Or(key.Text("rawKey"), key.Text("rsaEncryptedKey"))
	if supplied != "" {
		secret, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(supplied, "=")) // padding is optional
		invalid := apierror.Invalid("A customer-supplied encryption key must be 256 bits, encoded in base64.")
		if err != nil {
			return invalid
		}
		if key.Text("rawKey") != "" && len(secret) != 256/8 && d.Enforces(suppliedKeyLength) {
			return suppliedKeyLength.Raise(invalid)
		}
		hash := sha256.Sum256(secret)
		key["sha256"] = base64.StdEncoding.EncodeToString(hash[:])
	}
	delete(key, "rawKey")
	delete(key, "rsaEncryptedKey")
	return nil
}

// updateKmsKey serves the method of that name. Without a new key it moves to the
// current version of the old one, which is always the first.
func updateKmsKey(field string) resource.Handler {
	return resource.Edit(func(d *resource.Draft) error {
		path := field + ".kmsKeyName"
		if !d.Doc.Has(path) && d.Enforces(kmsKeyAbsent) {
			return kmsKeyAbsent.Raise(apierror.Invalid("The resource '%s' is not protected with a Cloud KMS key.", d.Key.Path()))
		}
		d.Doc.Set(path, cmp.Or(d.Body.Text("kmsKeyName"), d.Doc.Text(path)))
		return nil
	})
}
