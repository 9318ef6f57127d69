package persist

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// lockWait is how long to wait for a server that is shutting down to unlock the folder.
const lockWait = time.Second

// Open opens a data folder, or makes one. If anything is wrong with it, nothing in it changes.
func Open(path string) (*Folder, error) {
	f := &Folder{path: path, Blobs: blob.NewDurableStore(filepath.Join(path, objectsFolder))}
	if err := f.open(); err != nil {
		_ = f.Blobs.Close() // a closed blob store removes no files
		return nil, fmt.Errorf("cannot use the data folder %s: %w", path, err)
	}
	return f, nil
}

func damaged(cause any) error {
	return fmt.Errorf("it is damaged: %v\nNothing in it was changed. Restore it from a copy, or move it away to start afresh.", cause)
}

var errInUse = errors.New("another gcpsim is using it. Stop that one, or reach it with --url")

// unwritten is the id of the last transaction in a database that bbolt has only just made.
const unwritten = 1

// open reads the folder first, and opens it for writing only if all is well.
func (f *Folder) open() error {
	if err := makeFolder(f.path); err != nil {
		return err
	}
	objects := filepath.Join(f.path, objectsFolder)
	used := map[string]*blob.Blob{}
	lastRead := unwritten
	var err error
	f.found, err = os.Stat(f.databasePath())
	if err == nil && f.found.Size() > 0 {
		lastRead, err = f.read(used)
		if err != nil {
			return err
		}
	}
	// The objects' folder is made last, so if it exists the database must too.
	_, err = os.Stat(objects)
	if err == nil && lastRead == unwritten {
		return damaged(fmt.Sprintf("it has %q, but %s is missing or empty", objectsFolder, databaseFile))
	}
	f.db, err = f.connect(false)
	if err != nil {
		return err
	}
	if err := f.prepare(lastRead); err != nil {
		return errors.Join(err, f.db.Close())
	}
	f.renamed = true // the last server may have stopped just after a compaction
	unfinishedCopy := filepath.Join(f.path, compactFile)
	if err := errors.Join(os.MkdirAll(objects, 0o700), sweep(objects, used), os.RemoveAll(unfinishedCopy)); err != nil {
		return errors.Join(err, f.db.Close())
	}
	return nil
}

// makeFolder makes the folder if there is none. It will hold the CA's private key, so git is told to ignore it.
func makeFolder(path string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(path, ".gitignore"), []byte("*\n"), 0o600)
}

// connect opens and locks the database.
func (f *Folder) connect(readOnly bool) (*bolt.DB, error) {
	db, err := bolt.Open(f.databasePath(), 0o600, &bolt.Options{Timeout: lockWait, ReadOnly: readOnly})
	_, isSystemError := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, errInUse
	case err != nil && !isSystemError:
		return nil, damaged(err)
	case err != nil:
		return nil, err
	case f.wasReplaced():
		return nil, errors.Join(errInUse, db.Close())
	}
	return db, nil
}

// wasReplaced reports whether another server has compacted the database since this one began to open it.
// The lock that this one has waited for may then be that of the old file.
func (f *Folder) wasReplaced() bool {
	now, err := os.Stat(f.databasePath())
	return f.found != nil && (err != nil || !os.SameFile(f.found, now))
}

// prepare checks that no other server has written since the folder was read, and sets up the database if it is new.
func (f *Folder) prepare(lastRead int) error {
	err := f.db.View(func(tx *bolt.Tx) error {
		if tx.ID() != lastRead {
			return errInUse
		}
		return nil
	})
	if err != nil || lastRead != unwritten {
		return err
	}
	f.Store, err = store.NewDurable(f, func(*store.Tx) error { return nil })
	if err != nil {
		return err
	}
	return f.db.Update(func(tx *bolt.Tx) error {
		meta, err := tx.CreateBucket(metaBucket)
		if err != nil {
			return err
		}
		_, err = tx.CreateBucket(recordsBucket)
		return errors.Join(err, put(meta, formatKey, folderVersion), put(meta, countKey, 0))
	})
}

// sweep removes the files of uploads that never ended, and of objects deleted just before a stop.
func sweep(objects string, used map[string]*blob.Blob) error {
	names, err := fs.Glob(os.DirFS(objects), blob.FilePattern)
	for _, name := range names {
		if used[name] == nil {
			err = errors.Join(err, os.Remove(filepath.Join(objects, name)))
		}
	}
	return err
}
