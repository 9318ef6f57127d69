package storage

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// The shelves that hold an object's past generations.
const (
	noncurrentShelf  = "noncurrent"
	softDeletedShelf = "soft-deleted"
)

// maxSoftDeletedObjects is how many can be restored, in all buckets together. Past it the
// oldest goes early, since a new bucket keeps every byte that is deleted or overwritten.
const maxSoftDeletedObjects = 10_000

// nextGeneration returns the time in microseconds, as Google does, or else one more than
// it last returned: the clock may stand still or go back.
func nextGeneration(c *resource.Call) string {
	counter := store.Key{Service: c.Target.Service, Collection: "b", Name: "generation"}.Shelved("counters")
	generation := max(c.Now().UnixMicro(), 1)
	last := c.Find(counter)
	if last != nil {
		generation = max(generation, generationOf(last)+1)
	}
	text := strconv.FormatInt(generation, 10)
	c.Store().Put(&store.Record{Key: counter, Doc: document.Object{"generation": text}})
	return text
}

func generationOf(object *store.Record) int64 { return int64(object.Doc.Int("generation")) }

// pastKey returns the key of a generation on a shelf. Such keys sort by name and then by
// generation, even where a name holds the byte that divides the two.
func pastKey(live store.Key, shelf string, generation int64) store.Key {
	return live.Shelved(shelf).Named(fmt.Sprintf("%s\x00%019d", strings.ReplaceAll(live.Name, "\x00", "\x00~"), generation))
}

// findGeneration returns a live or a noncurrent generation. Zero stands for the live one.
func findGeneration(c *resource.Call, key store.Key, generation int64) (*store.Record, error) {
	live := c.Find(key)
	if live != nil && (generation == 0 || generation == generationOf(live)) {
		return live, nil
	}
	if generation == 0 {
		return nil, noSuchObject(key)
	}
	past := c.Find(pastKey(key, noncurrentShelf, generation))
	if past != nil {
		return past, nil
	}
	return nil, noSuchObject(key)
}

func findSoftDeleted(c *resource.Call, key store.Key, generation int64) (*store.Record, error) {
	if generation == 0 {
		return nil, missingParameter("generation")
	}
	record := c.Find(pastKey(key, softDeletedShelf, generation))
	if record != nil && !isHardDeleted(c, record) {
		return record, nil
	}
	return nil, noSuchObject(key)
}

// isHardDeleted reports whether a soft-deleted object or bucket is past the time until which it could be restored.
func isHardDeleted(c *resource.Call, record *store.Record) bool {
	return record.Doc.Has("hardDeleteTime") && !c.Now().Before(record.Doc.Time("hardDeleteTime"))
}

// holdsObjects reports whether a bucket has a live or a noncurrent object. Soft-deleted ones do not count.
func holdsObjects(r resource.Reader, bucket store.Key) bool {
	live := bucket.Child("o", "")
	for _, collection := range []store.Key{live, live.Shelved(noncurrentShelf)} {
		for range r.Records(collection) {
			return true
		}
	}
	return false
}

func deleteObject(c *resource.Call) (document.Object, error) {
	c.Query.Del("softDeleted") // a soft-deleted object can only be read or restored
	record, err := findObject(c)
	if err != nil {
		return nil, err
	}
	generation, _ := numberParameter(c, "generation") // findObject has checked it
	if generation != 0 {
		return nil, discard(c, record)
	}
	return nil, retire(c, record)
}

// retire takes away a live object. A bucket with versioning keeps it as noncurrent, which
// retention allows and a hold does not.
func retire(c *resource.Call, live *store.Record) error {
	if !bucketHolding(c, live.Key).Bool("versioning.enabled") {
		return discard(c, live)
	}
	if err := refuse(c, objectHeld, checkHolds(live)); err != nil {
		return err
	}
	shelve(c, live, noncurrentShelf, document.Object{"timeDeleted": timestamp(c.Now())})
	return c.Delete(live.Key)
}

// discard deletes a generation, softly if its bucket says so.
func discard(c *resource.Call, object *store.Record) error {
	if err := checkUnprotected(c, object); err != nil {
		return err
	}
	seconds := bucketHolding(c, object.Key).Int(softDeletePeriod)
	if seconds > 0 {
		key := shelve(c, object, softDeletedShelf, document.Object{
			"softDeleteTime": timestamp(c.Now()),
			"hardDeleteTime": timestamp(c.Now().Add(time.Duration(seconds) * time.Second)),
		})
		c.Store().KeepLatest("soft-deleted-objects", maxSoftDeletedObjects, key)
	}
	return c.Delete(object.Key)
}

// shelve puts a copy of a generation on a shelf, with the times of its deletion.
func shelve(c *resource.Call, object *store.Record, shelf string, times document.Object) store.Key {
	past := *object
	past.Key, past.Doc = pastKey(object.Key.Named(object.Doc.Text("name")), shelf, generationOf(object)), object.Doc.Clone()
	past.Doc.Merge(times)
	c.Store().Put(&past)
	return past.Key
}

// sameObject returns a new generation with the bytes, the metadata and the encryption of one that is moved or restored.
func sameObject(source *store.Record, key store.Key) newObject {
	object := newObject{key: key, metadata: document.Object{}, outputs: document.Object{}, content: source.Content}
	object.metadata.Mask(source.Doc, descriptiveFields)
	object.metadata.Mask(source.Doc, []string{"acl", "contexts", "kmsKeyName", "storageClass"})
	object.outputs.Mask(source.Doc, contentFields)
	object.outputs.Mask(source.Doc, []string{"customerEncryption"})
	return object
}
