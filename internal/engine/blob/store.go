package blob

import (
	"bytes"
	"crypto/md5" //nolint:gosec // Cloud Storage's checksum
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
)

// DefaultMemory is the cap on bytes in memory unless another is given.
const DefaultMemory = 256 << 20

// pieceSize is the size of the largest piece in memory.
const pieceSize = 1 << 20

// FilePattern matches the names of a store's files.
const FilePattern = "piece-*"

// A Store makes blobs. It is safe for concurrent use.
type Store struct {
	free    atomic.Int64 // how many more bytes may be held in memory
	durable bool

	mu     sync.Mutex
	dir    string // a store that is not durable makes a temporary one when it needs its first file
	closed bool
}

// NewStore returns a store that holds at most memory bytes in memory, and the rest in temporary files.
func NewStore(memory int64) *Store {
	s := new(Store)
	s.free.Store(memory)
	return s
}

// NewDurableStore returns a store that writes every blob to a folder. A blob is on
// the disk once it is staged, and stays there if it is still in use at [Store.Close].
func NewDurableStore(dir string) *Store { return &Store{durable: true, dir: dir} }

// Stage reads r to its end into a new blob.
func (s *Store) Stage(r io.Reader) (*Blob, error) {
	digest := md5.New() //nolint:gosec // as above
	pieces, err := s.readPieces(io.TeeReader(r, digest))
	if err != nil {
		return nil, err
	}
	b, err := Join(pieces...)
	if err != nil {
		return nil, err
	}
	b.md5.Store((*[md5.Size]byte)(digest.Sum(nil)))
	return b, nil
}

// readPieces reads r into pieces in memory while there is room, and the rest of it into one file.
func (s *Store) readPieces(r io.Reader) ([]*Blob, error) {
	var pieces []*Blob
	var buffer bytes.Buffer
	for {
		buffer.Reset()
		size, err := buffer.ReadFrom(io.LimitReader(r, pieceSize))
		if err != nil {
			return nil, err
		}
		piece := s.inMemory(buffer.Bytes())
		if piece == nil {
			rest, err := s.inFile(io.MultiReader(&buffer, r))
			return append(pieces, rest), err
		}
		pieces = append(pieces, piece)
		if size < pieceSize {
			return pieces, nil
		}
	}
}

// inMemory copies the data. It returns nil if there is no room.
func (s *Store) inMemory(data []byte) *Blob {
	size := int64(len(data))
	if size > 0 && s.free.Add(-size) < 0 {
		s.free.Add(size)
		return nil
	}
	b := &Blob{size: size, crc: crc32.Checksum(data, castagnoli), data: bytes.Clone(data)}
	runtime.AddCleanup(b, func(size int64) { s.free.Add(size) }, size)
	return b
}

func (s *Store) inFile(r io.Reader) (_ *Blob, err error) {
	defer func() {
		if fileErr, ok := errors.AsType[*fs.PathError](err); ok { // other errors are the reader's
			err = apierror.CannotStore(fileErr)
		}
	}()
	file, err := s.create()
	if err != nil {
		return nil, err
	}
	crc := crc32.New(castagnoli)
	size, err := io.Copy(io.MultiWriter(file, crc), r)
	if err == nil && s.durable {
		err = errors.Join(file.Sync(), SyncDir(s.dir))
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, errors.Join(err, os.Remove(file.Name()))
	}
	return s.own(file.Name(), size, crc.Sum32()), nil
}

// SyncDir writes a folder's list of files to the disk, so that a new file survives a crash.
func SyncDir(path string) error {
	if runtime.GOOS == "windows" {
		return nil // Windows cannot sync a folder, and does not need to
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// Adopt returns the piece that an earlier durable store left in a file. Call it only once for each file.
func (s *Store) Adopt(name string, size int64, crc uint32) (*Blob, error) {
	path := filepath.Join(s.dir, filepath.Base(name))
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Size() != size {
		return nil, fmt.Errorf("%s has %d bytes, not %d", path, info.Size(), size)
	}
	b := s.own(path, size, crc)
	b.unverified.Store(true)
	return b, nil
}

// own returns a blob for a file, which is removed when the blob is garbage.
func (s *Store) own(path string, size int64, crc uint32) *Blob {
	b := &Blob{size: size, crc: crc, path: path}
	runtime.AddCleanup(b, s.remove, path)
	return b
}

func (s *Store) remove(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// Once the store is closed every blob becomes garbage, even those that records on the disk still use.
	if !s.closed {
		_ = os.Remove(path) // a file that stays is removed later, with the folder or when that is next opened
	}
}

// FreeUnusedFiles starts to remove the files that nothing refers to. An idle process
// would otherwise keep them until its next garbage collection, for up to two minutes.
func (s *Store) FreeUnusedFiles() {
	s.mu.Lock()
	hasFolder := s.dir != ""
	s.mu.Unlock()
	if hasFolder {
		runtime.GC()
	}
}

func (s *Store) create() (file *os.File, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, os.ErrClosed
	}
	if s.dir == "" {
		s.dir, err = os.MkdirTemp("", "gcpsim-objects-")
		if err != nil {
			return nil, err
		}
	}
	return os.CreateTemp(s.dir, FilePattern)
}

// Close ends the store. Its temporary files are removed, after which their blobs cannot be read.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	if s.durable {
		return nil
	}
	return os.RemoveAll(s.dir)
}
