package compute

import (
	"maps"
	"regexp"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// errBadName refuses a name that is not a DNS label.
func errBadName(field, name string) error {
	return apierror.InvalidField(field, name, "Must be a match of regex '(?:[a-z](?:[-a-z0-9]{0,61}[a-z0-9])?)'")
}

// admit checks a new resource's name or an update's fingerprint, and sets the
// fields that say which resource it is.
func admit(d *resource.Draft) error {
	if d.Old == nil {
		if !naming.IsDNSLabel(d.Key.Name) {
			return errBadName("resource.name", d.Key.Name)
		}
		d.SetIfInSchema("id", d.Random().ID())
		d.SetIfInSchema("creationTimestamp", timestamp(d.Now()))
	} else {
		sent := d.Sent.Text("fingerprint")
		if sent != "" && sent != d.Old.Text("fingerprint") {
			return errStaleFingerprint
		}
		d.Doc.Mask(d.Old, []string{"id", "creationTimestamp"})
	}
	d.Doc["name"] = d.Key.Name
	if kind := d.KindName(); kind != "" {
		d.Doc["kind"] = kind
	}
	d.SetIfInSchema("selfLink", link(d.Key))
	delete(d.Doc, "region")
	delete(d.Doc, "zone")
	if field, location := locationOf(d.Key); field != "" {
		d.SetIfInSchema(field, link(location))
	}
	return nil
}

var errStaleFingerprint = apierror.ConditionNotMet("Invalid fingerprint.")

// noLabelsFingerprint is the same in every project.
const noLabelsFingerprint = "42WmSpB8rSM="

func seal(d *resource.Draft) error {
	labels := noLabelsFingerprint
	if len(d.Doc.Object("labels")) > 0 {
		labels = resource.Fingerprint(d.Doc["labels"])
	}
	d.SetIfInSchema("labelFingerprint", labels)
	if d.HasField("fingerprint") {
		// Without the labels: the provider sets those, and then patches with the fingerprint that it read before.
		content := maps.Clone(d.Doc)
		content.Mask(nil, []string{"fingerprint", "labels", "labelFingerprint"})
		d.Doc["fingerprint"] = resource.Fingerprint(content)
	}
	return nil
}

// pacific is the zone of Compute's timestamps. Google's has daylight saving time.
var pacific = time.FixedZone("PST", -8*60*60)

func timestamp(instant time.Time) string {
	return instant.In(pacific).Format("2006-01-02T15:04:05.000-07:00")
}

// catalogEntry completes a resource that Google provides.
func catalogEntry(kind string, key store.Key, fields document.Object) document.Object {
	entry := document.Object{
		"kind": "compute#" + kind, "name": key.Name, "selfLink": link(key),
		"id":                resource.NewProject(kind + "/" + key.Name).Number, // any digits that follow from the name
		"creationTimestamp": timestamp(time.Unix(0, 0)),
	}
	entry.Merge(fields)
	return entry
}

func notFound(key store.Key) error {
	return apierror.NotFound("The resource '%s' was not found", key.Path())
}

func alreadyExists(key store.Key) error {
	return apierror.AlreadyExists("The resource '%s' already exists", key.Path())
}

func inUse(key, user store.Key) error {
	return apierror.Invalid("The %s resource '%s' is already being used by '%s'",
		discovery.SnakeCase(singular(key.Kind())), key.Path(), user.Path()).Because("resourceInUseByAnotherResource")
}

// errResourceUsage refuses a use that the resource's state rules out.
func errResourceUsage(reason string) error {
	return apierror.Invalid("Invalid resource usage: '%s'.", reason).Because("invalidResourceUsage")
}

var pluralEnding = regexp.MustCompile(`(sses|ies|s)$`)

// singular returns "address" for "addresses", and "sslPolicy" for "sslPolicies".
func singular(collection string) string {
	return pluralEnding.ReplaceAllStringFunc(collection, func(ending string) string {
		return map[string]string{"sses": "ss", "ies": "y"}[ending]
	})
}

// upperSnakeCase returns "SSL_POLICY" for "sslPolicy".
func upperSnakeCase(name string) string { return strings.ToUpper(discovery.SnakeCase(name)) }
