package storage

import (
	"encoding/xml"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// Limits on what a form may send before its file.
const (
	maxFormFields     = 200
	maxFormFieldBytes = 64 << 10
)

// postForm stores the file of an HTML form. Of its policy, only the expiration is checked.
func (r xmlRequest) postForm() error {
	fields, file, err := readForm(r.Request)
	if err != nil {
		return err
	}
	if err := checkFormPolicy(r, fields.Get("Policy")); err != nil {
		return err
	}
	r.object = strings.ReplaceAll(fields.Get("Key"), "${filename}", file.FileName())
	fields.Set("X-Goog-Acl", fields.Get("Acl"))
	u := r.uploadFrom(fields)
	u.suggestType(file.Header.Get("Content-Type"))
	object, err := u.insertFrom(file)
	if err != nil {
		return err
	}

	maps.Copy(r.Header, storedHeader(object))
	status := http.StatusNoContent
	redirect, err := url.Parse(fields.Get("Success_action_redirect"))
	switch {
	case err == nil && redirect.Host != "":
		query := redirect.Query()
		maps.Copy(query, url.Values{"bucket": {r.bucket}, "key": {r.object}, "etag": {xmlETag(object)}})
		redirect.RawQuery, status = query.Encode(), http.StatusSeeOther
		r.Header.Set("Location", redirect.String())
	case fields.Get("Success_action_status") == "200":
		status = http.StatusOK
	case fields.Get("Success_action_status") == "201":
		location := resource.Origin(r.Request) + strings.TrimSuffix(r.Request.URL.EscapedPath(), "/") + "/" + url.PathEscape(r.object)
		return r.reply(http.StatusCreated, struct {
			XMLName                     xml.Name `xml:"PostResponse"`
			Location, Bucket, Key, ETag string
		}{Location: location, Bucket: r.bucket, Key: r.object, ETag: xmlETag(object)})
	}
	replyWith(r.Exchange, status, nil)
	return nil
}

// readForm reads up to the file, which is a form's last field.
func readForm(r *http.Request) (fields http.Header, file *multipart.Part, err error) {
	parts, err := partsOf(r, r.Body)
	if err != nil {
		return nil, nil, err
	}
	fields = http.Header{}
	for range maxFormFields {
		part, err := parts.NextRawPart()
		if err != nil {
			return nil, nil, apierror.Invalid("The form must end in a field named file: %.200s.", err.Error())
		}
		if part.FormName() == "file" {
			return fields, part, nil
		}
		value, err := io.ReadAll(http.MaxBytesReader(nil, part, maxFormFieldBytes))
		if err != nil {
			return nil, nil, apierror.Invalid(
				"The form's field %.100q is cut short, or longer than %d bytes.", part.FormName(), maxFormFieldBytes)
		}
		fields.Add(part.FormName(), string(value))
	}
	return nil, nil, apierror.Invalid("A form cannot have more than %d fields.", maxFormFields)
}
