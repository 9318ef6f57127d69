package persist

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	bolt "go.etcd.io/bbolt"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// folderVersion is the format of the data folders that are written.
const folderVersion = 1

// What a data folder holds.
const (
	databaseFile  = "gcpsim.db"
	objectsFolder = "objects"
)

// The database's buckets, and the keys of meta.
var (
	metaBucket    = []byte("meta")
	recordsBucket = []byte("records")

	formatKey    = []byte("format")
	countKey     = []byte("count")
	authorityKey = []byte("authority")
)

// A Folder is an open data folder, which no other server can open. It is a [store.Backend].
type Folder struct {
	// Store and Blobs start with what the folder holds, and write every change to it.
	Store *store.Store
	Blobs *blob.Store
	// Authority is what [Folder.SaveAuthority] was last given before the folder was opened, or nil.
	Authority []byte

	path  string
	found fs.FileInfo // the database before it was opened, or nil

	mu          sync.Mutex // guards the rest, once the folder is open
	db          *bolt.DB
	renamed     bool  // the database is a new file, whose name may not be on the disk yet
	retryAtFree int64 // after a failure to shrink, the free bytes at which to try again
}

func (f *Folder) databasePath() string { return filepath.Join(f.path, databaseFile) }

// Commit implements [store.Backend]. It returns once the changes are on the disk.
func (f *Folder) Commit(changes store.Changes) error {
	return f.update(func(tx *bolt.Tx) error {
		var count int
		if changes.Cleared {
			if err := tx.DeleteBucket(recordsBucket); err != nil {
				return err
			}
		} else if err := decodeValue(tx.Bucket(metaBucket).Get(countKey), &count); err != nil {
			return err
		}
		records, err := tx.CreateBucketIfNotExists(recordsBucket)
		if err != nil {
			return err
		}
		for _, row := range rowsOf(changes) {
			if records.Get(row.id[:]) != nil {
				count--
			}
			if row.record == nil {
				err = records.Delete(row.id[:])
			} else {
				count++
				err = put(records, row.id[:], encode(row.record, (*blob.Blob).FileName))
			}
			if err != nil {
				return err
			}
		}
		return put(tx.Bucket(metaBucket), countKey, count)
	})
}

// A row is a change to the database: the record to store under an id, or nil to delete the id.
type row struct {
	id     [sha256.Size]byte
	record *store.Record
}

// rowID hashes a key, which could be too long for bbolt.
func rowID(key store.Key) [sha256.Size]byte {
	return sha256.Sum256([]byte(key.Service + "\x00" + key.Collection + "\x00" + key.Name))
}

// rowsOf returns rows in order of id, since bbolt takes quadratic time over a large write in any other.
func rowsOf(changes store.Changes) (rows []row) {
	for _, key := range changes.Deleted {
		rows = append(rows, row{id: rowID(key)})
	}
	for _, record := range changes.Put {
		rows = append(rows, row{rowID(record.Key), record})
	}
	slices.SortFunc(rows, func(a, b row) int { return bytes.Compare(a.id[:], b.id[:]) })
	return rows
}

// SaveAuthority stores the CA's certificate and key.
func (f *Folder) SaveAuthority(pem []byte) error {
	return f.update(func(tx *bolt.Tx) error { return put(tx.Bucket(metaBucket), authorityKey, string(pem)) })
}

func (f *Folder) update(write func(*bolt.Tx) error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	err := f.syncName()
	if err == nil {
		err = f.db.Update(write)
	}
	if err != nil {
		return apierror.CannotStore(fmt.Errorf("the data folder %s: %w", f.path, err))
	}
	f.shrink()
	return nil
}

// syncName must precede a write. Otherwise a power cut could bring back the file from before a compaction, which lacks the write.
func (f *Folder) syncName() error {
	if !f.renamed {
		return nil
	}
	err := blob.SyncDir(f.path)
	f.renamed = err != nil
	return err
}

// Close lets another server open the folder.
func (f *Folder) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return errors.Join(f.Blobs.Close(), f.db.Close())
}

// put stores a value as a checksum followed by JSON. bbolt has no checksums of its own for data.
func put(bucket *bolt.Bucket, key []byte, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return bucket.Put(key, append(binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(text)), text...))
}

// decodeValue reads what [put] stored.
func decodeValue(stored []byte, value any) error {
	if len(stored) < crc32.Size || binary.BigEndian.Uint32(stored) != crc32.ChecksumIEEE(stored[crc32.Size:]) {
		return errors.New("a value is missing, or does not match its checksum")
	}
	return json.Unmarshal(stored[crc32.Size:], value)
}
