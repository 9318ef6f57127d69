package container

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// admit checks a new resource's name, and sets the fields that say which resource it is.
// The check has no switch, since what the resource makes in Compute is named after it.
func admit(d *resource.Draft) error {
	if len(d.Key.Name) > 40 || !naming.IsDNSLabel(d.Key.Name) {
		return apierror.BadRequest("The name %.200q is not valid: it must be at most 40 lowercase letters, "+
			"numbers and hyphens, start with a letter and end with a letter or a number.", d.Key.Name)
	}
	d.Doc["name"], d.Doc["selfLink"] = d.Key.Name, linkPrefix+publicPath(d.Key)
	return nil
}

// checkEtag refuses a request that names an etag other than the stored one.
func checkEtag(c *resource.Call, sent string) error {
	record, err := c.Get(c.Target)
	if err == nil && sent != "" && sent != record.Doc.Text("etag") {
		return apierror.Aborted("The etag is not the current one of %s.", publicPath(c.Target))
	}
	return err
}

// Links are stored as v1's.
const (
	linkRoot   = "https://container.googleapis.com/"
	linkPrefix = linkRoot + "v1/"
)

// linksOfVersion makes the links in an answer name the request's version.
func linksOfVersion(c *resource.Call, answer document.Object) document.Object {
	if c.Version == "v1" {
		return answer
	}
	answer = answer.Clone()
	c.API.Schema(c.Method.Response).Walk(answer, func(field discovery.Place) {
		link, ok := field.Value().(string)
		if ok && strings.HasSuffix(field.Key, "Link") {
			field.Holder[field.Key] = strings.Replace(link, linkPrefix, linkRoot+c.Version+"/", 1)
		}
	})
	return answer
}

func notFound(key store.Key) error {
	if key.Kind() == "nodePools" {
		return apierror.NotFound("Not found: node pool %q not found.", key.Name)
	}
	return apierror.NotFound("Not found: %s.", publicPath(key))
}

func alreadyExists(key store.Key) error {
	return apierror.AlreadyExists("Already exists: %s.", publicPath(key))
}

// shortHash returns a fingerprint in GKE's form, which is eight hexadecimal digits.
func shortHash(value document.Object) string {
	sum := sha256.Sum256([]byte(resource.Fingerprint(value.WithoutNulls())))
	return hex.EncodeToString(sum[:4])
}
