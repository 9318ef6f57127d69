package engine

import (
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
