package storage

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

var objects = resource.Kind{
	Collection: "objects",
	Methods: map[string]resource.Handler{
		"insert":      insertWithoutBytes,
		"get":         getObject,
		"list":        listObjects,
		"patch":       editObject(standard.Patch),
		"update":      editObject(standard.Replace),
		"delete":      deleteObject,
		"restore":     restoreObject,
		"bulkRestore": bulkRestoreObjects,
		"compose":     concatenateObjects,
		"copy":        copyObject,
		"rewrite":     rewriteObject,
		"move":        moveObject,
	},
	Marks:     objectMarks(),
	Owned:     []string{"bucket"}, // the URL says which
	Validate:  checkObjectTimes,
	Mutations: objectMutations,
	Refusals:  slices.Concat(objectRefusals, retentionRefusals, aclRefusals, encryptionRefusals, objectMethodRefusals),
	Complete:  resource.InOrder(dateContexts, dateHoldRelease, trimACLs),
	Stored:    makeFoldersAbove,
	Compose:   resource.InOrder(composeObject, composeACLs),
}

// objectMarks makes up for Storage's description, which marks nothing as output only.
func objectMarks() map[string]discovery.Marks {
	marks := map[string]discovery.Marks{
		"ObjectCustomContextPayload.createTime": discovery.OutputOnly,
		"ObjectCustomContextPayload.updateTime": discovery.OutputOnly,
	}
	for _, path := range []string{
		"componentCount", "crc32c", "customerEncryption", "etag", "generation", "hardDeleteTime", "id", "kind",
		"md5Hash", "mediaLink", "metageneration", "owner", "restoreToken", "retentionExpirationTime", "selfLink",
		"size", "softDeleteTime", "timeCreated", "timeDeleted", "timeFinalized", "timeStorageClassUpdated",
		"updated", "zonalAvailabilityInfo",
	} {
		marks["Object."+path] = discovery.OutputOnly
	}
	return marks
}

// bucketHolding returns the bucket that a key names or lies in. The bucket must exist.
func bucketHolding(r resource.Reader, key store.Key) document.Object {
	return r.Find(store.Key{Service: key.Service, Collection: "b", Name: key.Within("b")}).Doc
}

func noSuchObject(key store.Key) error {
	return apierror.NotFound("No such object: %s/%.1024s", key.Parent().Name, key.Name).ForLackOf(key)
}

// admitObject sets the fields that identify a generation of an object.
func admitObject(d *resource.Draft) error {
	bucket := d.Key.Parent().Name
	d.Doc["bucket"] = bucket
	if d.Old != nil {
		d.Doc["name"] = d.Old["name"] // the key of a past generation is more than its name
		return nil
	}
	if err := checkObjectName(d, d.Key.Name); err != nil {
		return err
	}
	generation := nextGeneration(d.Call)
	d.Doc["kind"], d.Doc["name"], d.Doc["selfLink"] = d.KindName(), d.Key.Name, d.Link(d.Key)
	d.Doc["generation"], d.Doc["id"] = generation, bucket+"/"+d.Key.Name+"/"+generation
	d.Doc["size"], d.Doc["crc32c"] = strconv.FormatInt(d.Content.Size(), 10), encodedCRC32C(d.Content)
	now := timestamp(d.Now())
	d.Doc["timeCreated"], d.Doc["timeFinalized"], d.Doc["timeStorageClassUpdated"] = now, now, now
	if d.Content != nil || d.Doc.Has("componentCount") {
		return nil
	}
	hash, err := encodedMD5(d.Content) // a seed has no bytes, and no upload has hashed them
	d.Doc["md5Hash"] = hash
	return err
}

func encodedCRC32C(content *blob.Blob) string {
	return base64.StdEncoding.EncodeToString(binary.BigEndian.AppendUint32(nil, content.CRC32C()))
}

func encodedMD5(content *blob.Blob) (string, error) {
	sum, err := content.MD5()
	return base64.StdEncoding.EncodeToString(sum), err
}

// composeObject adds what depends on the request or on the bucket's present settings.
func composeObject(d *resource.Draft) error {
	live := d.Key.Unshelved().Named(d.Doc.Text("name"))
	d.Doc["mediaLink"] = cmp.Or(resource.Origin(d.HTTP), "https://storage.googleapis.com") +
		"/download/storage/v1/" + live.Path() + "?generation=" + d.Doc.Text("generation") + "&alt=media"
	until := retainedUntil(bucketHolding(d, d.Key), d.Doc, d.Private)
	if !until.IsZero() {
		d.Doc["retentionExpirationTime"] = timestamp(until)
	}
	hideEncryptedHashes(d)
	return nil
}

// findObject returns the generation that the request addresses, if its preconditions hold.
func findObject(c *resource.Call) (*store.Record, error) {
	generation, err := numberParameter(c, "generation")
	if err != nil {
		return nil, err
	}
	find := findGeneration
	if isSet(c.Query, "softDeleted") {
		find = findSoftDeleted
	}
	record, err := find(c, c.Target, generation)
	if err != nil {
		return nil, err
	}
	return record, checkPreconditions(c, "if", record)
}

func getObject(c *resource.Call) (document.Object, error) {
	record, err := findObject(c)
	if err != nil {
		return nil, err
	}
	if err := checkEtag(c, record); err != nil {
		return nil, err
	}
	if c.Header.Get(objectKeyHeaders+"key") != "" {
		if err := checkCustomerKey(c, objectKeyHeaders, record); err != nil {
			return nil, err
		}
	}
	return c.Render(record)
}

// editObject returns a handler that changes the metadata of a live or a noncurrent generation.
func editObject(edit resource.Hook) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		c.Query.Del("softDeleted") // a soft-deleted object can only be read or restored
		record, err := findObject(c)
		if err != nil {
			return nil, err
		}
		return c.Answer(c.Update(record.Key, edit))
	}
}

const customContexts = "contexts.custom"

// dateContexts says when each context was made, and when it last took a new value.
func dateContexts(d *resource.Draft) error {
	for key := range d.Doc.Object(customContexts) {
		path := document.Child(customContexts, key)
		d.Doc.Set(path+".createTime", cmp.Or(d.Old.Text(path+".createTime"), timestamp(d.Now())))
		stamp(d, path+".updateTime", path+".value", d.Now())
	}
	return nil
}
