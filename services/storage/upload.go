package storage

import (
	"cmp"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// maxUploadBytes is Google's limit on the size of an object.
const maxUploadBytes = 5 << 40

var errUploadTooLarge = apierror.Invalid("An object cannot be larger than 5 TiB.").Because("uploadTooLarge")

// An upload is what a call of objects.insert sends beside the bytes.
type upload struct {
	*resource.Exchange
	path     string // of the bucket's objects
	query    url.Values
	metadata document.Object
}

// serveUpload serves the JSON API's three types of upload.
func serveUpload(x *resource.Exchange) error {
	r := x.Request
	query, err := x.Query()
	if err != nil {
		return err
	}
	objects, name := cutObjectsPath(x.To.Path)
	u := upload{x, objects, query, document.Object{}}
	if objects == "" || name != "" {
		return apierror.Invalid("Uploads go to /upload/storage/v1/b/BUCKET/o, not to %.200q.", x.To.Path)
	}
	if query.Has("upload_id") {
		return u.resume(r.Body, x.ReplyJSON)
	}
	if r.Method != http.MethodPost && r.Method != http.MethodPut {
		return apierror.Invalid("An upload starts with POST, not %.20s.", r.Method)
	}

	var object document.Object
	kind := uploadType(r, query)
	switch kind {
	case "media":
		u.suggestType(r.Header.Get("Content-Type"))
		object, err = u.insertFrom(r.Body)
	case "multipart":
		object, err = u.insertParts(r.Body)
	case "resumable":
		u.metadata, err = resource.ReadJSON(r.Body)
		if err != nil {
			return err
		}
		u.suggestType(r.Header.Get("X-Upload-Content-Type"))
		return u.start(http.StatusOK, url.Values{"uploadType": {kind}, "name": {cmp.Or(query.Get("name"), u.metadata.Text("name"))}})
	case "command":
		return apierror.NotImplemented("uploads by X-Goog-Upload-Command. Use uploadType=resumable.")
	default:
		return apierror.Invalid("Invalid uploadType %.200q: it is media, multipart or resumable.", kind).Because("invalidParameter")
	}
	if err != nil {
		return err
	}
	return x.ReplyJSON(object)
}

func uploadType(r *http.Request, query url.Values) string {
	switch {
	case r.Header.Get("X-Goog-Upload-Command") != "":
		return "command"
	case query.Has("uploadType"):
		return query.Get("uploadType")
	case strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/related"):
		return "multipart"
	}
	return "media"
}

// suggestType sets the content type unless the metadata has one.
func (u upload) suggestType(contentType string) {
	if contentType != "" && document.IsZero(u.metadata["contentType"]) {
		u.metadata["contentType"] = contentType
	}
}

// insertParts stores a body of two parts: the metadata and the bytes.
func (u upload) insertParts(body io.Reader) (document.Object, error) {
	parts, err := partsOf(u.Request, body)
	if err != nil {
		return nil, err
	}
	const shape = "A multipart upload has two parts, the metadata and then the bytes"
	part, err := parts.NextRawPart()
	if err != nil {
		return nil, apierror.Invalid(shape+". The first cannot be read: %.200s.", err.Error())
	}
	u.metadata, err = resource.ReadJSON(part)
	if err != nil {
		return nil, err
	}
	part, err = parts.NextRawPart()
	if err != nil {
		return nil, apierror.Invalid(shape+". The second cannot be read: %.200s.", err.Error())
	}
	u.suggestType(part.Header.Get("Content-Type"))
	content, err := u.stage(part)
	if err != nil {
		return nil, err
	}
	if _, err := parts.NextRawPart(); err != io.EOF { // a wrapped EOF is a body that was cut short
		return nil, apierror.Invalid(shape + ", and ends after them.")
	}
	return u.insert(content)
}

// singleQuotedBoundary is how apitools, in gcloud and gsutil, writes it.
var singleQuotedBoundary = regexp.MustCompile(`boundary='([^']*)'`)

func partsOf(r *http.Request, body io.Reader) (*multipart.Reader, error) {
	contentType := r.Header.Get("Content-Type")
	_, parameters, err := mime.ParseMediaType(singleQuotedBoundary.ReplaceAllString(contentType, `boundary="$1"`))
	if err != nil || parameters["boundary"] == "" {
		return nil, apierror.Invalid("The Content-Type must be multipart and name a boundary. It is %.200q.", contentType)
	}
	return multipart.NewReader(body, parameters["boundary"]), nil
}

func (u upload) insertFrom(body io.Reader) (document.Object, error) {
	content, err := u.stage(body)
	if err != nil {
		return nil, err
	}
	return u.insert(content)
}

func (u upload) insert(content *blob.Blob) (document.Object, error) {
	if err := u.expectHashes(); err != nil {
		return nil, err
	}
	return u.invoke(func(c *resource.Call) (document.Object, error) { return insertObject(c, content) })
}

// invoke runs a handler as objects.insert.
func (u upload) invoke(handler resource.Handler) (document.Object, error) {
	return u.Invoke(resource.Invocation{HTTP: http.MethodPost, Path: u.path, Query: u.query, Body: u.metadata, Handler: handler})
}

// transact runs a step of an upload that has no object to answer with.
func (u upload) transact(step func(*resource.Call) error) error {
	_, err := u.invoke(func(c *resource.Call) (document.Object, error) { return nil, step(c) })
	return err
}

// expectHashes moves the checksums in the request's headers to the metadata, where they are checked.
func (u upload) expectHashes() error {
	header := u.Request.Header
	fields := map[string]string{"crc32c": "crc32c", "md5": "md5Hash"}
	hashes := strings.Split(strings.Join(header.Values("X-Goog-Hash"), ","), ",")
	if u.To.Protocol == "xml" && !u.query.Has("upload_id") {
		hashes = append(hashes, "md5="+header.Get("Content-Md5"))
	}
	for _, hash := range hashes {
		name, value, _ := strings.Cut(strings.TrimSpace(hash), "=")
		field := fields[name]
		if field == "" || value == "" {
			continue
		}
		other := u.metadata.Text(field)
		if other != "" && other != value {
			return apierror.Invalid("The upload gives two values for %s: %.50q and %.50q.", name, other, value)
		}
		u.metadata[field] = value
	}
	return nil
}

func (u upload) stage(body io.Reader) (*blob.Blob, error) {
	if u.Request.ContentLength > maxUploadBytes {
		return nil, errUploadTooLarge
	}
	return u.Stage(clientReader{body})
}

// A clientReader blames the client for what cannot be read, where a full disk is the server's fault.
type clientReader struct{ io.Reader }

func (r clientReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = apierror.BadRequest("The request's body cannot be read: %v.", err)
	}
	return n, err
}
