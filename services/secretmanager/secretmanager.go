// Package secretmanager declares secrets and their versions. It protects nothing: the data is stored as it was sent.
package secretmanager

import (
	"cmp"
	"net/http"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Service returns the API's Go code.
func Service() *resource.Service { return service }

var service = &resource.Service{
	Functions: map[string]any{
		"accessVersion":     resource.Handler(accessVersion),
		"addVersion":        resource.Handler(addVersion),
		"advanceRotation":   resource.Hook(advanceRotation),
		"applyTTL":          resource.Hook(applyTTL),
		"checkAliases":      resource.Check(checkAliases),
		"checkChecksum":     resource.Check(checkChecksum),
		"checkExpiry":       resource.Check(checkExpiry),
		"checkLocations":    resource.Check(checkLocations),
		"checkNextRotation": resource.Check(checkNextRotation),
		"checkSize":         resource.Check(checkSize),
		"createSecret":      resource.Handler(createSecret),
		"deleteSecret":      resource.Handler(deleteSecret),
		"destroyVersion":    changeState(destroy),
		"disableVersion":    changeState(setState(disabled)),
		"enableVersion":     changeState(setState(enabled)),
		"listSecrets":       resource.Handler(listSecrets),
		"listVersions":      resource.Handler(listVersions),
		"showDestruction":   resource.Hook(showDestruction),
	},
	Refusals: []*resource.Refusal{notEnabled, alreadyDestroyed},
	Conventions: resource.Conventions{
		Locate:        locate,
		Admit:         admit,
		Seal:          seal,
		Fill:          seedVersion,
		Filled:        "versions",
		NotFound:      notFound,
		AlreadyExists: func(key store.Key) error { return apierror.AlreadyExists("%s already exists.", mention(key)) },
	},
}

// locate hides a secret that has expired, and lets a read name a version by an alias.
func locate(c *resource.Call, key store.Key) (store.Key, error) {
	secretKey := key
	if key.Kind() == "versions" {
		secretKey = key.Parent()
	}
	secret := c.Find(secretKey)
	switch {
	case secret == nil:
		return key, nil
	case hasExpired(secret, c.Now()):
		return key, notFound(secretKey)
	case key == secretKey || key.Name == "" || c.Method.HTTP != http.MethodGet:
		return key, nil
	case key.Name != "latest":
		return key.Named(cmp.Or(secret.Doc.Text(document.Child("versionAliases", key.Name)), key.Name)), nil
	case !secret.Private.Has("latest"):
		return key, apierror.NotFound("%s not found or has no versions.", mention(secretKey)).ForLackOf(key)
	}
	return key.Named(secret.Private.Text("latest")), nil
}

func admit(d *resource.Draft) error {
	if err := checkETag(d.Old, d.Body.Text("etag")); err != nil {
		return err
	}
	err := standard.Admit(d)
	d.Doc["name"] = resource.NumberedName(d.Key)
	return err
}

// seal puts the etag in quotes, as Google does.
func seal(d *resource.Draft) error {
	err := standard.Seal(d)
	d.Doc["etag"] = `"` + d.Doc.Text("etag") + `"`
	return err
}

func checkETag(stored document.Object, etag string) error {
	if stored == nil || etag == "" || etag == stored.Text("etag") {
		return nil
	}
	return apierror.FailedPrecondition("The etag in the request does not match the current etag of [%s].", stored.Text("name"))
}

var typeNames = map[string]string{"secrets": "Secret", "versions": "Secret Version"}

// mention returns the way in which an error names a resource.
func mention(key store.Key) string {
	return cmp.Or(typeNames[key.Kind()], "Resource") + " [" + resource.NumberedName(key) + "]"
}

func notFound(key store.Key) error { return apierror.NotFound("%.600s not found.", mention(key)) }
