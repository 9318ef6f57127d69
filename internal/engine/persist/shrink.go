package persist

import (
	"errors"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// bbolt reuses the pages that it frees, but never gives them back. So a database that is mostly free
// pages is copied to a new file, which then takes its name. Both files hold the same records at that
// moment, so a crash at any point loses nothing.

const (
	// compactFile is the copy until it is whole.
	compactFile = databaseFile + ".new"
	// minFreeBytes is the least space that is worth a copy.
	minFreeBytes = 1 << 20
	// copyBatchBytes bounds the memory that a copy takes.
	copyBatchBytes = 16 << 20
)

// shrink compacts the database if three quarters of it are free. The write before it has been
// stored, so a failure, such as a full disk, is nobody's error: the file just keeps its size.
func (f *Folder) shrink() {
	var size int64
	_ = f.db.View(func(tx *bolt.Tx) error { // fails only once the database is closed
		size = tx.Size()
		return nil
	})
	free := int64(f.db.Stats().FreeAlloc)
	if free < max(minFreeBytes, size/4*3, f.retryAtFree) {
		return
	}
	f.retryAtFree = 0
	if f.compact() != nil {
		f.retryAtFree = 2 * free
	}
}

// compact replaces the database with a copy. The copy is locked from the start, so the folder never looks unused.
func (f *Folder) compact() error {
	path := filepath.Join(f.path, compactFile)
	compacted, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait})
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	err = bolt.Compact(compacted, f.db, copyBatchBytes)
	if err == nil {
		err = os.Rename(path, f.databasePath())
	}
	if err != nil {
		return errors.Join(err, compacted.Close(), os.Remove(path))
	}
	old := f.db
	f.db, f.renamed = compacted, true
	return old.Close()
}
