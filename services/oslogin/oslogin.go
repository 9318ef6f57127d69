// Package oslogin declares how OS Login imports a user's SSH keys.
package oslogin

import (
	"crypto/sha256"
	"fmt"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Service returns the declaration of the API.
func Service() *resource.Service {
	return &resource.Service{Methods: map[string]resource.Handler{"users.importSshPublicKey": importKey}}
}

// importKey stores a key under its fingerprint, in place of any earlier import, and answers with all the user's keys.
func importKey(c *resource.Call) (document.Object, error) {
	sent := c.Body.WithoutNulls()
	if sent.Text("key") == "" {
		return nil, apierror.BadRequest("The key must not be empty.")
	}
	user := c.Param("users")
	fingerprint := fmt.Sprintf("%x", sha256.Sum256([]byte(sent.Text("key"))))
	key := store.Key{Service: "oslogin", Collection: "users/" + user + "/sshPublicKeys", Name: fingerprint}
	if c.Find(key) != nil {
		if err := c.Delete(key); err != nil {
			return nil, err
		}
	}
	sent["fingerprint"] = fingerprint
	if _, err := c.Create(key, sent); err != nil {
		return nil, err
	}

	keys := document.Object{}
	for record := range c.Records(key.Named("")) {
		keys[record.Key.Name] = record.Doc.Clone()
	}
	return document.Object{"loginProfile": document.Object{"name": user, "sshPublicKeys": keys}}, nil
}
