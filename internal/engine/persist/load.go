package persist

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	bolt "go.etcd.io/bbolt"

	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// read loads the folder, and returns the id of its last transaction. It adds the objects' files to used, by name.
func (f *Folder) read(used map[string]*blob.Blob) (last int, err error) {
	db, err := f.connect(true)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	// bbolt maps the file into memory and trusts what is in it, so a damaged file can cause a memory fault.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if failure := recover(); failure != nil {
			err = damaged(failure)
		}
	}()
	err = db.View(func(tx *bolt.Tx) error {
		last = tx.ID()
		if last == unwritten {
			return nil
		}
		info, err := os.Stat(db.Path())
		if err != nil || info.Size() < tx.Size() {
			return damaged(cmp.Or(err, errors.New(databaseFile+" is cut short")))
		}
		return f.load(tx, used)
	})
	return last, err
}

// load checks and reads everything, and notes the files of objects that are in use.
func (f *Folder) load(tx *bolt.Tx, used map[string]*blob.Blob) error {
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		return damaged(databaseFile + " is not gcpsim's")
	}
	var version, count int
	if err := decodeValue(meta.Get(formatKey), &version); err != nil {
		return damaged(err)
	}
	if version > folderVersion {
		return errNewer(version, folderVersion)
	}
	authority := meta.Get(authorityKey)
	if authority != nil {
		var pem string
		if err := decodeValue(authority, &pem); err != nil {
			return damaged(err)
		}
		f.Authority = []byte(pem)
	}
	var err error
	f.Store, err = store.NewDurable(f, func(into *store.Tx) error { return f.readRecords(tx.Bucket(recordsBucket), into, used) })
	if err := errors.Join(err, decodeValue(meta.Get(countKey), &count)); err != nil {
		return damaged(err)
	}
	found := f.Store.Snapshot().Len()
	if found != count {
		return damaged(fmt.Sprintf("it has %d of its %d records", found, count))
	}
	for problem := range tx.Check() { // a wrong list of free pages would let later writes destroy records
		err = cmp.Or(err, damaged(problem))
	}
	return err
}

// readRecords copies the records into the store. Their documents stay text, which is how the store holds them.
func (f *Folder) readRecords(bucket *bolt.Bucket, into *store.Tx, used map[string]*blob.Blob) error {
	adopt := func(p piece) (_ *blob.Blob, err error) {
		if used[p.Name] == nil {
			used[p.Name], err = f.Blobs.Adopt(p.Name, p.Size, p.CRC32C)
		}
		return used[p.Name], err
	}
	return bucket.ForEach(func(id, stored []byte) error {
		var r struct {
			record
			Doc     json.RawMessage `json:"doc"`
			Private json.RawMessage `json:"private"`
		}
		if err := decodeValue(stored, &r); err != nil {
			return err
		}
		// Get walks bbolt's index on this goroutine, which recovers from a memory fault. Otherwise
		// tx.Check would be the first to walk it, on another goroutine, and a fault would end the process.
		want := rowID(r.Key.parse())
		if !bytes.Equal(id, want[:]) || bucket.Get(id) == nil {
			return fmt.Errorf("the record %.300q is not where its key leads", r.Key.parse())
		}
		decoded, err := r.decode(adopt)
		if err != nil {
			return err
		}
		into.PutEncoded(decoded, r.Doc, r.Private)
		return nil
	})
}
