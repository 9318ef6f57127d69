package storage

import (
	"crypto/sha256"
	"encoding/base64"
	"regexp"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// No bytes are encrypted. Of a customer's key only the hash is kept, to check later requests against.

// These start the names of the three headers that carry a customer's key.
const (
	objectKeyHeaders = "x-goog-encryption-"
	sourceKeyHeaders = "x-goog-copy-source-encryption-"
)

const (
	keyAlgorithm = "AES256"
	keyBytes     = 32
	keyHashField = "customerEncryption.keySha256"
)

var encryptionRefusals = []*resource.Refusal{
	unknownKeyAlgorithm, malformedCustomerKey, keyHashMismatch, wrongCustomerKey, twoKindsOfKey, malformedKMSKey,
}

var (
	unknownKeyAlgorithm = &resource.Refusal{
		ID:       "storage.object.customer-key-algorithm-unknown",
		Summary:  "The algorithm of a customer-supplied key must be AES256.",
		Evidence: inGoLibrary("ObjectHandle.Key"),
	}
	malformedCustomerKey = &resource.Refusal{
		ID:       "storage.object.customer-key-malformed",
		Summary:  "A customer-supplied key must be 32 bytes in base64.",
		Evidence: inGoLibrary("ObjectHandle.Key"),
	}
	keyHashMismatch = &resource.Refusal{
		ID:       "storage.object.customer-key-hash-mismatch",
		Summary:  "A customer-supplied key must come with its SHA-256 hash.",
		Evidence: evidence.Remembered(),
	}
	wrongCustomerKey = &resource.Refusal{
		ID:       "storage.object.customer-key-mismatch",
		Summary:  "An object's bytes can be read only with the customer-supplied key that they were written with, if any.",
		Evidence: evidence.Remembered(),
	}
	twoKindsOfKey = &resource.Refusal{
		ID:       "storage.object.two-kinds-of-key",
		Summary:  "An object cannot have both a customer-supplied key and a Cloud KMS key.",
		Evidence: inGoLibrary("ObjectAttrs.KMSKeyName"),
	}
	malformedKMSKey = &resource.Refusal{
		ID:       "storage.object.kms-key-malformed",
		Summary:  "A Cloud KMS key is named projects/P/locations/L/keyRings/R/cryptoKeys/K.",
		Evidence: evidence.Described("objects.insert", "objects.rewrite"),
	}
)

// customerKeyHash returns the hash of the key in some headers, or "" if they hold none.
func customerKeyHash(c *resource.Call, headers string) (string, error) {
	algorithm, encoded, sentHash := c.Header.Get(headers+"algorithm"), c.Header.Get(headers+"key"), c.Header.Get(headers+"key-sha256")
	if algorithm+encoded+sentHash == "" {
		return "", nil
	}
	key, err := base64.StdEncoding.DecodeString(encoded)
	sum := sha256.Sum256(key)
	hash := base64.StdEncoding.EncodeToString(sum[:])
	switch {
	case algorithm != keyAlgorithm && c.Enforces(unknownKeyAlgorithm):
		return "", unknownKeyAlgorithm.Raise(
			apierror.Invalid("The encryption algorithm must be %s.", keyAlgorithm).Because("customerEncryptionAlgorithmIsInvalid"))
	case (err != nil || len(key) != keyBytes) && c.Enforces(malformedCustomerKey):
		return "", malformedCustomerKey.Raise(
			apierror.Invalid("The encryption key must be %d bytes in base64.", keyBytes).Because("customerEncryptionKeyFormatIsInvalid"))
	case sentHash != hash && c.Enforces(keyHashMismatch):
		return "", keyHashMismatch.Raise(apierror.Invalid("The SHA256 hash is missing, or is not that of the encryption key.").
			Because("customerEncryptionKeySha256IsInvalid"))
	}
	return hash, nil
}

// checkCustomerKey refuses to read an object's bytes with any key but its own, which may be none.
func checkCustomerKey(c *resource.Call, headers string, object *store.Record) error {
	sent, err := customerKeyHash(c, headers)
	if err != nil {
		return err
	}
	return refuse(c, wrongCustomerKey, compareKeyHashes(sent, object.Doc.Text(keyHashField)))
}

func compareKeyHashes(sent, own string) error {
	switch {
	case sent == own:
		return nil
	case sent == "":
		return apierror.Invalid("The target object is encrypted by a customer-supplied encryption key.").
			Because("resourceIsEncryptedWithCustomerEncryptionKey")
	case own == "":
		return apierror.Invalid("The target object is not encrypted by a customer-supplied encryption key.").
			Because("resourceNotEncryptedWithCustomerEncryptionKey")
	}
	return apierror.Invalid("The provided encryption key is incorrect.").Because("customerEncryptionKeyIsIncorrect")
}

// hideEncryptedHashes leaves out an encrypted object's hashes, unless the request has its key or uploads its bytes.
func hideEncryptedHashes(d *resource.Draft) {
	own := d.Doc.Text(keyHashField)
	if own == "" || d.Method.Verb() == "insert" {
		return
	}
	sent, _ := customerKeyHash(d.Call, objectKeyHeaders) // a malformed key counts as none
	if sent != own {
		delete(d.Doc, "crc32c")
		delete(d.Doc, "md5Hash")
	}
}

// encrypt gives a new object the request's key: a customer's own, or the Cloud KMS key in a parameter.
func (o newObject) encrypt(c *resource.Call, kmsParameter string) error {
	name := c.Query.Get(kmsParameter)
	if name != "" {
		if err := checkKMSKeyName(c, name); err != nil {
			return err
		}
		o.metadata["kmsKeyName"] = name
	}
	hash, err := customerKeyHash(c, objectKeyHeaders)
	switch {
	case hash == "":
		return err
	case o.metadata.Text("kmsKeyName") != "" && c.Enforces(twoKindsOfKey):
		return twoKindsOfKey.Raise(apierror.Invalid("An object cannot have both a customer-supplied encryption key and a Cloud KMS key."))
	}
	o.outputs["customerEncryption"] = document.Object{"encryptionAlgorithm": keyAlgorithm, "keySha256": hash}
	return nil
}

var kmsKeyName = regexp.MustCompile(`^projects/[^/]+/locations/[^/]+/keyRings/[^/]+/cryptoKeys/[^/]+$`)

// checkKMSKeyName refuses, among others, the name of a key's version, which is what an object shows.
func checkKMSKeyName(e enforcer, name string) error {
	if name != "" && !kmsKeyName.MatchString(name) {
		return refuse(e, malformedKMSKey, apierror.Invalid("Malformed Cloud KMS crypto key: %.300s", name))
	}
	return nil
}

// firstKeyVersion stands in for a key's primary version. Cloud KMS is not asked, so the key need not exist.
func firstKeyVersion(_ *resource.Draft, name string) (string, error) {
	if kmsKeyName.MatchString(name) {
		name += "/cryptoKeyVersions/1"
	}
	return name, nil
}
