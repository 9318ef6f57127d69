// Package blob holds the bytes of stored objects, in memory or in files.
//
// A Blob never changes, so records and snapshots share it freely. Nothing releases one:
// its memory and its files are freed when the garbage collector finds that nothing refers to it.
package blob

import (
	"crypto/md5" //nolint:gosec // Cloud Storage's checksum
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
)

// A Blob is a run of bytes: one piece, in memory or in a file, or several joined. Nil is an empty one.
type Blob struct {
	size int64
	crc  uint32
	md5  atomic.Pointer[[md5.Size]byte] // nil until it is known

	// unverified is set while some of its bytes are in a file from an earlier run whose checksum has not been checked.
	unverified atomic.Bool

	data   []byte
	path   string
	joined *pieceList
}

// A pieceList is the pieces of a joined blob, in order.
type pieceList struct {
	pieces []*Blob
	ends   []int64 // the offset that follows each piece
}

// maxPieces is the most pieces that [Join] puts together.
const maxPieces = 100_000

// ErrTooManyPieces is the error of a join that would pass [maxPieces].
var ErrTooManyPieces = errors.New("an object cannot be made of more than 100,000 pieces")

// Join returns blobs end to end, without reading or copying their bytes.
func Join(blobs ...*Blob) (*Blob, error) {
	blobs = slices.DeleteFunc(slices.Clone(blobs), func(b *Blob) bool { return b.Size() == 0 })
	if len(blobs) == 1 {
		return blobs[0], nil
	}
	j := new(pieceList)
	whole := &Blob{joined: j}
	for _, b := range blobs {
		pieces := b.Pieces()
		if len(j.pieces)+len(pieces) > maxPieces {
			return nil, ErrTooManyPieces
		}
		for _, piece := range pieces {
			whole.size += piece.size
			j.pieces = append(j.pieces, piece)
			j.ends = append(j.ends, whole.size)
		}
		whole.crc = combine(whole.crc, b.crc, b.size)
		whole.unverified.CompareAndSwap(false, b.unverified.Load())
	}
	return whole, nil
}

// Pieces returns what b is made of, none of it empty or joined. Blobs that share bytes share a piece.
func (b *Blob) Pieces() []*Blob {
	switch {
	case b.Size() == 0:
		return nil
	case b.joined != nil:
		return b.joined.pieces
	}
	return []*Blob{b}
}

// FileName returns the name, in its store's folder, of a piece that is in a file.
func (b *Blob) FileName() string { return filepath.Base(b.path) }

// Size returns the number of bytes.
func (b *Blob) Size() int64 {
	if b == nil {
		return 0
	}
	return b.size
}

// CRC32C returns the Castagnoli checksum. It reads nothing.
func (b *Blob) CRC32C() uint32 {
	if b == nil {
		return 0
	}
	return b.crc
}

// MD5 returns the digest. Unless the blob was staged whole, the first call reads all of it:
// make that call outside a transaction.
func (b *Blob) MD5() ([]byte, error) {
	if b == nil {
		b = new(Blob)
	}
	if b.md5.Load() == nil {
		if err := b.Verify(); err != nil {
			return nil, err
		}
		hash := md5.New() //nolint:gosec // as above
		if err := b.Send(hash, 0, b.size); err != nil {
			return nil, err
		}
		b.md5.Store((*[md5.Size]byte)(hash.Sum(nil)))
	}
	return b.md5.Load()[:], nil
}

// Send writes the bytes from start up to end.
func (b *Blob) Send(w io.Writer, start, end int64) error {
	switch {
	case start >= end:
		return nil
	case b.joined != nil:
		i, _ := slices.BinarySearch(b.joined.ends, start+1)
		for ; start < end; i++ {
			piece, pieceEnd := b.joined.pieces[i], b.joined.ends[i]
			offset := pieceEnd - piece.size
			if err := piece.Send(w, start-offset, min(end, pieceEnd)-offset); err != nil {
				return err
			}
			start = pieceEnd
		}
		return nil
	case b.path == "":
		_, err := w.Write(b.data[start:end])
		return err
	}
	defer runtime.KeepAlive(b) // or its file could be removed before it is open
	file, err := os.Open(b.path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.CopyN(w, io.NewSectionReader(file, start, end-start), end-start)
	return err
}

// Open returns a reader of the whole blob. It holds no file open, so it needs no closing,
// but it opens one for each read: [Blob.Send] is quicker.
func (b *Blob) Open() *io.SectionReader { return io.NewSectionReader(b, 0, b.Size()) }

// ReadAt implements [io.ReaderAt].
func (b *Blob) ReadAt(buffer []byte, offset int64) (int, error) {
	rest := sliceWriter(buffer)
	err := b.Send(&rest, offset, min(offset+int64(len(buffer)), b.Size()))
	if err == nil && len(rest) > 0 {
		err = io.EOF
	}
	return len(buffer) - len(rest), err
}

// A sliceWriter writes into a buffer. It is the part of the buffer that is not yet written.
type sliceWriter []byte

func (w *sliceWriter) Write(p []byte) (int, error) {
	n := copy(*w, p)
	*w = (*w)[n:]
	return n, nil
}
