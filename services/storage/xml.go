package storage

import (
	"cmp"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// An xmlRequest is a request to the XML API, which is served through the JSON API's methods.
type xmlRequest struct {
	*resource.Exchange
	bucket, object string
	query          url.Values
}

func serveXML(x *resource.Exchange) (err error) {
	x.WriteError = writeXMLError
	r := xmlRequest{Exchange: x}
	r.query, err = x.Query()
	if err != nil {
		return err
	}
	path, _ := url.PathUnescape(x.To.Path) // net/http refuses one that is badly escaped
	r.bucket, r.object, _ = strings.Cut(path, "/")
	if err := checkSignedURL(r, r.query); err != nil {
		return err
	}
	method := x.Request.Method
	reads := method == http.MethodGet || method == http.MethodHead
	subresource := r.subresource()
	switch {
	case r.bucket == "":
		return apierror.NotImplemented("requests that name no bucket in Cloud Storage's XML API.")
	case subresource == "uploads" && r.object != "" && method == http.MethodPost:
		return r.startParts()
	case subresource != "":
		return apierror.NotImplemented("%s ?%.100s in Cloud Storage's XML API.", method, url.QueryEscape(subresource))
	case r.object == "" && reads:
		return r.list()
	case r.object == "" && method == http.MethodPost:
		return r.postForm()
	case r.object == "":
		return apierror.NotImplemented("%.20s of a bucket in Cloud Storage's XML API.", method)
	case r.query.Has("upload_id"):
		return r.upload(url.Values{"upload_id": r.query["upload_id"]}, nil).resume(x.Request.Body, r.replyStored)
	case r.query.Has("uploadId"):
		return r.serveParts()
	case reads:
		return r.get()
	case method == http.MethodPut:
		return r.put()
	case method == http.MethodDelete:
		return r.delete()
	case method == http.MethodPost && cmp.Or(x.Request.Header.Get("X-Goog-Resumable"), r.query.Get("x-goog-resumable")) == "start":
		return r.uploadFrom(x.Request.Header).start(http.StatusCreated, url.Values{})
	}
	return apierror.NotImplemented("this %.20s of an object in Cloud Storage's XML API.", method)
}

// subresource returns a parameter that stands alone to name a part of the target, such as "acl".
func (r xmlRequest) subresource() string {
	mayBeEmpty := []string{"prefix", "delimiter", "marker", "start-after", "continuation-token"}
	for _, name := range slices.Sorted(maps.Keys(r.query)) {
		if r.query.Get(name) == "" && !slices.Contains(mayBeEmpty, name) || name == "versions" {
			return name
		}
	}
	return ""
}

// xmlETag is the MD5 in hexadecimal, for an object that has one.
func xmlETag(object document.Object) string {
	md5, _ := base64.StdEncoding.DecodeString(object.Text("md5Hash"))
	if len(md5) > 0 {
		return fmt.Sprintf(`"%x"`, md5)
	}
	return `"` + object.Text("etag") + `"`
}

func (r xmlRequest) reply(status int, body any) error {
	return writeXML(r.Reply(status), status, body)
}

func writeXML(w http.ResponseWriter, status int, body any) error {
	w.Header().Set("Content-Type", "application/xml; charset=UTF-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	return xml.NewEncoder(w).Encode(body)
}

func writeXMLError(w http.ResponseWriter, refusal *apierror.Error) {
	_ = writeXML(w, refusal.Code, struct { // fails only if the client has gone
		XMLName       xml.Name `xml:"Error"`
		Code, Message string
	}{Code: xmlErrorCode(refusal), Message: refusal.Message})
}

// xmlErrorCode returns the XML API's word for a refusal, which is the reason itself if that has a capital.
func xmlErrorCode(refusal *apierror.Error) string {
	says := func(words string) bool { return strings.Contains(refusal.Message, words) }
	switch {
	case refusal.Reason != "" && refusal.Reason[0] <= 'Z':
		return refusal.Reason
	case refusal.Code == http.StatusNotFound && strings.HasPrefix(refusal.Message, "No such object"):
		return "NoSuchKey"
	case refusal.Code == http.StatusNotFound && strings.HasPrefix(refusal.Message, "No such upload"):
		return "NoSuchUpload"
	case refusal.Code == http.StatusNotFound:
		return "NoSuchBucket"
	case refusal.Code == http.StatusForbidden:
		return "AccessDenied"
	case refusal.Code == http.StatusPreconditionFailed:
		return "PreconditionFailed"
	case refusal.Code == http.StatusRequestedRangeNotSatisfiable:
		return "InvalidRange"
	case refusal.Reason == "invalid" && says("doesn't match calculated"):
		return "BadDigest"
	case refusal.Reason == "invalid", refusal.Reason == "":
		return "InvalidArgument"
	}
	return naming.UpperFirst(refusal.Reason)
}
