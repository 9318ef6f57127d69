package engine

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// maxInflatedBytes keeps a small upload from filling the disk. Every other body has a lower limit of its own.
const maxInflatedBytes = 1 << 30

// decompress makes a request's body yield plain bytes, so that every limit on its size counts those.
func decompress(r *http.Request, to resource.Address) error {
	encoding := strings.ToLower(r.Header.Get("Content-Encoding"))
	switch {
	case encoding == "", encoding == "identity", r.ContentLength == 0:
		return nil
	case encoding != "gzip" && to.Protocol == "":
		return apierror.Invalid("The request's Content-Encoding is %.50q. gcpsim reads only gzip.", encoding)
	case encoding != "gzip":
		return nil // an upload is stored as it comes
	}
	plain, err := gzip.NewReader(r.Body)
	switch {
	case errors.Is(err, io.EOF):
		r.Body = http.NoBody
	case err != nil:
		return apierror.Invalid("The request's Content-Encoding is gzip, but its body is not: %v.", err)
	default:
		r.Body = io.NopCloser(&gzipBody{plain: bufio.NewReader(plain), limit: maxInflatedBytes})
	}
	r.ContentLength = -1
	r.Header.Del("Content-Encoding")
	r.Header.Del("Content-Length")
	return nil
}

// A gzipBody yields the plain bytes of a gzip stream, up to a limit.
type gzipBody struct {
	plain       *bufio.Reader
	read, limit int64
}

// Read holds back the last bytes until the checksum has passed, as a reader of multipart bodies stops before the end.
func (b *gzipBody) Read(p []byte) (int, error) {
	n, err := b.plain.Read(p)
	if err == nil {
		_, err = b.plain.Peek(1)
	}
	b.read += int64(n)
	switch {
	case b.read > b.limit:
		return 0, fmt.Errorf("its gzip stream holds more than the limit of %d bytes", b.limit)
	case err != nil && !errors.Is(err, io.EOF):
		return 0, fmt.Errorf("its gzip stream is broken: %w", err)
	}
	return n, err
}
