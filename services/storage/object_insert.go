package storage

import (
	"cmp"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// insertWithoutBytes answers an insert that was not sent to the upload path.
func insertWithoutBytes(*resource.Call) (document.Object, error) {
	return nil, apierror.Invalid("Upload requests must include an uploadType URL parameter and a URL path beginning with /upload/").
		Because("wrongUrlForUpload")
}

// insertObject ends an upload. The call is one of storage.objects.insert, and content's MD5 is already known.
func insertObject(c *resource.Call, content *blob.Blob) (document.Object, error) {
	hash, err := encodedMD5(content)
	if err != nil {
		return nil, err
	}
	return insertWithOutputs(c, content, document.Object{"md5Hash": hash})
}

// seedObject makes the object that a seed names.
func seedObject(c *resource.Call, content *blob.Blob) error {
	c.Body["name"] = c.Target.Name
	_, err := insertObject(c, content)
	return err
}

// insertWithOutputs is [insertObject] for an upload of several requests, whose earlier requests give some outputs.
func insertWithOutputs(c *resource.Call, content *blob.Blob, outputs document.Object) (document.Object, error) {
	name := cmp.Or(c.Query.Get("name"), c.Body.Text("name"))
	if name == "" {
		return nil, missingParameter("name")
	}
	object := newObject{
		key: c.Target.Named(name), metadata: c.Body.WithoutNulls(),
		content: content, outputs: outputs,
	}
	encoding := c.Query.Get("contentEncoding")
	if encoding != "" {
		object.metadata["contentEncoding"] = encoding
	}
	if err := checkKMSKeyName(c, c.Body.Text("kmsKeyName")); err != nil {
		return nil, err
	}
	if err := object.encrypt(c, "kmsKeyName"); err != nil {
		return nil, err
	}
	if err := refuse(c, checksumMismatch, object.checkHashes()); err != nil {
		return nil, err
	}
	return c.Answer(object.write(c))
}

// A newObject is a generation that is about to be written.
type newObject struct {
	key      store.Key
	metadata document.Object // what a client may set; anything else in it is ignored
	outputs  document.Object // what only the server knows of the bytes: see [contentFields]
	content  *blob.Blob
}

// contentFields are copied along with an object's bytes, since they are costly or impossible to work out again.
var contentFields = []string{"md5Hash", "componentCount"}

var checksumMismatch = &resource.Refusal{
	ID:       "storage.object.checksum-mismatch",
	Summary:  "A CRC32C or an MD5 that is sent must be that of the bytes.",
	Evidence: inProto("v2.WriteObjectRequest.object_checksums"),
}

// checkHashes refuses bytes that are not those which the client meant to send.
func (o newObject) checkHashes() error {
	for _, hash := range []struct{ field, name, calculated string }{
		{"crc32c", "CRC32C", encodedCRC32C(o.content)},
		{"md5Hash", "MD5 hash", o.outputs.Text("md5Hash")},
	} {
		sent := o.metadata.Text(hash.field)
		if sent != "" && hash.calculated != "" && sent != hash.calculated {
			return apierror.Invalid("Provided %[1]s %.100[2]q doesn't match calculated %[1]s %[3]q.", hash.name, sent, hash.calculated)
		}
	}
	return nil
}

// write makes the object the live one of its name, if the request's preconditions hold.
func (o newObject) write(c *resource.Call) (*store.Record, error) {
	bucket, err := c.Get(o.key.Parent())
	if err != nil {
		return nil, err
	}
	c.Target, c.Project = o.key, resource.NewProject(bucket.Project) // a copy's URL starts with its source
	live := c.Find(o.key)
	if err := checkPreconditions(c, "if", live); err != nil {
		return nil, err
	}
	if live != nil {
		if err := retire(c, live); err != nil {
			return nil, err
		}
	}
	return c.Create(o.key, o.metadata, standard.IgnoreOutputs, func(d *resource.Draft) error {
		d.Content = o.content
		d.Doc.Merge(o.outputs)
		return nil
	})
}
