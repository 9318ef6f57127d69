package engine

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// maxFormBytes limits a query that is sent as a body.
const maxFormBytes = 1 << 20

var apiMethods = []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}

// unwrap makes the exchange's request the one that the client means. It undoes what clients
// do to get a request across: compression, and a POST in place of another method.
func (x *exchange) unwrap() error {
	if x.To.Verbatim {
		return nil
	}
	r := x.Request.Clone(x.Request.Context())
	isOverridden := resource.MethodOf(r) != r.Method
	r.Method = resource.MethodOf(r)
	if isOverridden && !slices.Contains(apiMethods, r.Method) {
		return apierror.Invalid("X-HTTP-Method-Override is %.50q. It must be one of %s.", r.Method, strings.Join(apiMethods, ", "))
	}
	r.Header.Del(resource.MethodOverride)
	x.Request, x.entry.HTTPMethod = r, r.Method

	if err := decompress(r, x.To); err != nil {
		return err
	}
	if isOverridden && r.Method == http.MethodGet {
		if err := moveFormToQuery(r); err != nil {
			return err
		}
		x.entry.URL = r.URL.RequestURI()
	}
	return nil
}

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
		r.Body = gzipBody{plain}
	}
	r.ContentLength = -1
	r.Header.Del("Content-Encoding")
	r.Header.Del("Content-Length")
	return nil
}

// A gzipBody names gzip in its errors, where "unexpected EOF" alone would not.
type gzipBody struct{ io.ReadCloser }

func (b gzipBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("its gzip stream is broken: %w", err)
	}
	return n, err
}

// moveFormToQuery restores a GET whose URL was too long, and whose parameters came as a form.
func moveFormToQuery(r *http.Request) error {
	form, err := io.ReadAll(io.LimitReader(r.Body, maxFormBytes+1))
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // which is empty if it is malformed
	switch {
	case err != nil:
		return apierror.BadRequest("The request's body cannot be read: %v.", err)
	case len(form) == 0:
		return nil
	case len(form) > maxFormBytes:
		return apierror.BadRequest("Request payload size exceeds the limit: %d bytes.", maxFormBytes)
	case mediaType != "application/x-www-form-urlencoded":
		return apierror.Invalid("The body of a POST that stands for a GET must be application/x-www-form-urlencoded, not %.100q.", mediaType)
	}
	r.URL.RawQuery = strings.Trim(r.URL.RawQuery+"&"+strings.TrimSpace(string(form)), "&")
	r.Body, r.ContentLength = http.NoBody, 0
	return nil
}
