package secretmanager

import (
	"cmp"
	"encoding/base64"
	"hash/crc32"
	"io"
	"strconv"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// The states of a version.
const (
	enabled   = "ENABLED"
	disabled  = "DISABLED"
	destroyed = "DESTROYED"
)

var notEnabled = &resource.Refusal{
	ID:       "secretmanager.version.not-enabled",
	Summary:  "Only an enabled version can be accessed, even if it is the latest.",
	Evidence: evidence.Reported("https://github.com/google-github-actions/get-secretmanager-secrets/issues/268"),
}

var alreadyDestroyed = &resource.Refusal{
	ID:       "secretmanager.version.destroyed",
	Summary:  "A destroyed version cannot be enabled, disabled or destroyed.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/12504"),
}

// addVersion keeps the data in the version's private part, which neither the journal nor the inspector shows.
func addVersion(c *resource.Call) (document.Object, error) {
	secret, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	return storeVersion(c, secret, secret.Private.Int("latest")+1)
}

// seedVersion makes the version that a seed names.
func seedVersion(c *resource.Call, content *blob.Blob) error {
	number, err := strconv.Atoi(c.Target.Name)
	if err != nil || number < 1 {
		return apierror.Invalid("a version's name must be a number from 1.")
	}
	data, err := io.ReadAll(content.Open())
	if err != nil {
		return err
	}
	c.Body = document.Object{"payload": document.Object{"data": base64.StdEncoding.EncodeToString(data)}}
	_, err = storeVersion(c, c.Find(c.Target.Parent()), number)
	return err
}

// storeVersion makes a version with the payload of the call's body.
func storeVersion(c *resource.Call, secret *store.Record, number int) (document.Object, error) {
	counted := *secret // stored without its rules, so that its etag stays
	counted.Private = document.Object{"latest": strconv.Itoa(max(number, secret.Private.Int("latest")))}
	c.Store().Put(&counted)

	version := document.Object{"state": enabled, "clientSpecifiedPayloadChecksum": c.Body.Has("payload.dataCrc32c")}
	version.Set("replicationStatus", secret.Doc.Get("replication"))
	version.Set("customerManagedEncryption", secret.Doc.Get("customerManagedEncryption"))
	nameKeyVersions(c, version)
	return c.Answer(c.Create(secret.Key.Child("versions", strconv.Itoa(number)), version, func(d *resource.Draft) error {
		d.Private["data"] = c.Body.Text("payload.data")
		return nil
	}))
}

// encryptions are the places at which a version tells of a key.
var encryptions = []string{
	"customerManagedEncryption",
	"replicationStatus.automatic.customerManagedEncryption",
	"replicationStatus.userManaged.replicas[].customerManagedEncryption",
}

// nameKeyVersions replaces each key that a version took from its secret with that key's primary version.
func nameKeyVersions(c *resource.Call, version document.Object) {
	for _, pattern := range encryptions {
		for _, path := range version.Expand(pattern) {
			if version.Has(path) {
				version.Set(path, document.Object{"kmsKeyVersionName": primaryOf(c, version.Object(path).Text("kmsKeyName"))})
			}
		}
	}
}

// primaryOf returns the name of a key's primary version. For a key that gcpsim does not have, that is the first.
func primaryOf(c *resource.Call, keyName string) string {
	first := keyName + "/cryptoKeyVersions/1"
	key, err := c.Answer(c.Resolve("cloudkms", store.Key{}, "kmsKeyName", keyName, "cryptoKeys"))
	if err != nil {
		return first
	}
	return cmp.Or(key.Text("primary.name"), first)
}

func checkSize(v *resource.View) error {
	const limit = 64 << 10
	size := len(v.Private.Bytes("data"))
	if size > limit {
		return apierror.BadRequest("The payload has %d bytes, and may have at most %d.", size, limit)
	}
	return nil
}

func checkChecksum(v *resource.View) error {
	if v.Body.Has("payload.dataCrc32c") && v.Body.Text("payload.dataCrc32c") != checksum(v.Private) {
		return apierror.BadRequest("The checksum data_crc32c does not match the payload's data.")
	}
	return nil
}

func checksum(private document.Object) string {
	sum := crc32.Checksum(private.Bytes("data"), crc32.MakeTable(crc32.Castagnoli))
	return strconv.FormatUint(uint64(sum), 10)
}

func accessVersion(c *resource.Call) (document.Object, error) {
	version, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	state := stateAt(version.Doc, c.Now())
	if state != enabled && c.Enforces(notEnabled) {
		return nil, notEnabled.Raise(apierror.FailedPrecondition("%s is in %s state.", mention(version.Key), state))
	}
	payload := document.Object{}
	if state != destroyed {
		payload = document.Object{"data": version.Private.Text("data"), "dataCrc32c": checksum(version.Private)}
	}
	return document.Object{"name": version.Doc["name"], "payload": payload}, nil
}

// stateAt returns a version's state, which follows from the clock once its destruction is scheduled.
func stateAt(version document.Object, now time.Time) string {
	if version.Has("scheduledDestroyTime") && !now.Before(version.Time("scheduledDestroyTime")) {
		return destroyed
	}
	return version.Text("state")
}

func showDestruction(d *resource.Draft) error {
	if stateAt(d.Doc, d.Now()) != d.Doc.Text("state") {
		d.Doc["state"], d.Doc["destroyTime"] = destroyed, d.Doc["scheduledDestroyTime"]
		delete(d.Doc, "scheduledDestroyTime")
	}
	return nil
}

// changeState returns a handler that edits a version which has not been destroyed.
func changeState(edit resource.Hook) resource.Handler {
	return resource.Edit(resource.InOrder(resource.Enforce(alreadyDestroyed, checkNotDestroyed), edit))
}

func checkNotDestroyed(v *resource.View) error {
	if stateAt(v.Doc, v.Now()) == destroyed {
		return apierror.FailedPrecondition("%s is in DESTROYED state.", mention(v.Key))
	}
	return nil
}

// setState returns an edit that also calls off a scheduled destruction.
func setState(state string) resource.Hook {
	return func(d *resource.Draft) error {
		d.Doc["state"] = state
		delete(d.Doc, "scheduledDestroyTime")
		return nil
	}
}

// destroy drops a version's data, unless its secret asks for a delay.
func destroy(d *resource.Draft) error {
	delay := d.Find(d.Key.Parent()).Doc.Duration("versionDestroyTtl")
	if delay > 0 {
		d.Doc["state"] = disabled
		d.Doc["scheduledDestroyTime"] = discovery.FormatTimestamp(d.Now().Add(delay))
		return nil
	}
	d.Doc["destroyTime"] = discovery.FormatTimestamp(d.Now())
	d.Private.Delete("data")
	return setState(destroyed)(d)
}
