package kms

import (
	"fmt"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const (
	resourceManager = "cloudresourcemanager"
	resolutionMode  = "keyProjectResolutionMode"
	autokeyRotation = 365 * 24 * time.Hour
)

func isConfigured(config document.Object) bool {
	return config.Has("keyProject") || config.Has(resolutionMode)
}

func composeAutokeyState(d *resource.Draft) error {
	d.Doc["state"] = "UNINITIALIZED"
	if isConfigured(d.Doc) {
		d.Doc["state"] = "ACTIVE"
	}
	return nil
}

// nearestConfig returns the configuration that holds for a request's project: its own, or that of a folder above it, or nil.
func nearestConfig(r *resource.Request) document.Object {
	node := r.Find(store.KeyOf(resourceManager, "projects/"+r.Project.ID))
	for ; node != nil; node = r.Find(store.KeyOf(resourceManager, node.Doc.Text("parent"))) {
		config := r.Find(store.Key{Service: api, Collection: node.Key.Path(), Name: "autokeyConfig"})
		if config != nil && isConfigured(config.Doc) {
			return config.Doc
		}
	}
	return nil
}

func showEffectiveAutokeyConfig(c *resource.Call) (document.Object, error) {
	answer := c.NewAnswer()
	answer.Mask(nearestConfig(c.Request), []string{"keyProject", resolutionMode})
	return answer, nil
}

func checkAutokey(v *resource.View) error {
	if nearestConfig(v.Request).Text(resolutionMode) == "DISABLED" {
		return apierror.FailedPrecondition("Autokey is disabled for the project %s.", v.Project.ID)
	}
	return nil
}

// provisionKey makes a key handle's key in the ring "autokey". The key's name and settings are from memory of Google's documentation.
func provisionKey(d *resource.Draft) error {
	config := nearestConfig(d.Request)
	project, found := d.FindProject(strings.TrimPrefix(config.Text("keyProject"), "projects/"))
	if !found || config.Text(resolutionMode) == "RESOURCE_PROJECT" {
		project = d.Project
	}
	ring := store.KeyOf(api, "projects/"+project.ID).Child("locations", d.Key.Within("locations")).Child("keyRings", "autokey")
	if d.Find(ring) == nil {
		if _, err := d.Create(ring, document.Object{}); err != nil {
			return err
		}
	}
	service, _, _ := strings.Cut(d.Doc.Text("resourceTypeSelector"), ".")
	key := ring.Child("cryptoKeys", fmt.Sprintf("%s-%.30s-%s", d.Project.Number, service, d.Random().Hex(16)))
	d.Doc["kmsKey"] = key.Path()
	_, err := d.Create(key, document.Object{
		"purpose":          "ENCRYPT_DECRYPT",
		"versionTemplate":  document.Object{"protectionLevel": "HSM"},
		"rotationPeriod":   fmt.Sprintf("%.0fs", autokeyRotation.Seconds()),
		"nextRotationTime": discovery.FormatTimestamp(d.Now().Add(autokeyRotation)),
	})
	return err
}
