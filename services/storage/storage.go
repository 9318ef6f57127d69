// Package storage declares what Cloud Storage's JSON API does.
package storage

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const api = "storage"

// Service returns the declaration of the API.
func Service() *resource.Service { return service }

var service = &resource.Service{
	Kinds: []*resource.Kind{
		&anywhereCaches,
		&bucketAccessControls,
		&buckets,
		&defaultObjectAccessControls,
		&folders,
		&hmacKeys,
		&managedFolders,
		&notifications,
		&objectAccessControls,
		&objects,
		&rapidCaches,
	},
	Methods: map[string]resource.Handler{
		"projects.serviceAccount.get": getServiceAgent,
	},
	Gateway:   gateway,
	Mutations: aclMutations,
	// These belong to no one kind's writes. Handlers and gateways raise them.
	Refusals: slices.Concat(policyRefusals, transferRefusals),
	// Hooks only trim, expand and hide the ACLs. Who has which role is changed by mutations alone.
	Owned: []string{"kind", "selfLink", bucketACL.name, defaultACL.name},
	Conventions: resource.Conventions{
		Unlisted:           catalogFields.Find,
		Errors:             apierror.ReasonsOnly,
		NotImplementedCode: http.StatusBadRequest,
		Operations:         bucketOperations{},
		Locate:             locate,
		Policies:           policies{},
		Admit:              admit,
		Seal:               seal,
		Fill:               seedObject,
		Filled:             "o",
		NotFound:           notFound,
		Link:               func(key store.Key) string { return "https://www.googleapis.com/storage/v1/" + key.Path() },
	},
}

func notFound(key store.Key) error {
	switch key.Kind() {
	case "o":
		return noSuchObject(key)
	case "folders":
		return apierror.NotFound("The folder does not exist.")
	case "managedFolders":
		return apierror.NotFound("The managed folder does not exist.")
	case "anywhereCaches", "rapidCaches":
		return apierror.NotFound("The cache does not exist.")
	case "notificationConfigs":
		return apierror.NotFound("The notification configuration does not exist.")
	case "operations":
		return apierror.NotFound("The operation does not exist.")
	case "hmacKeys":
		return apierror.NotFound("Access ID not found in project %s.", key.Within("projects"))
	}
	return apierror.NotFound("The specified bucket does not exist.")
}

// admit sets the fields that identify a resource.
func admit(d *resource.Draft) error {
	if d.KindName() == "storage#object" {
		return admitObject(d)
	}
	d.Doc["kind"], d.Doc["selfLink"] = d.KindName(), d.Link(d.Key)
	if d.Old != nil || !d.Doc.Has("name") { // a new folder keeps the name as sent, for a mutation to respell
		d.SetIfInSchema("name", d.Key.Name)
	}
	if d.Old == nil {
		setTime(d, "timeCreated", "createTime")
		d.SetIfInSchema("generation", strconv.FormatInt(d.Now().UnixNano(), 10))
	}
	return nil
}

// seal sets the metageneration, the time and the etag of a change. An empty patch changes none of them.
func seal(d *resource.Draft) error {
	if len(d.Sent) == 0 && document.Equal(d.Doc, d.Old) {
		return nil
	}
	d.SetIfInSchema("metageneration", strconv.Itoa(d.Old.Int("metageneration")+1))
	setTime(d, "updated", "updateTime")
	// The old etag is hashed too, so that the etag changes in a kind that has no metageneration.
	d.SetIfInSchema("etag", resource.Fingerprint([]any{d.Doc["generation"], d.Doc["metageneration"], d.Old["etag"]}))
	return nil
}

// setTime sets the time of the call under whichever of its names the kind has.
func setTime(d *resource.Draft, names ...string) {
	for _, name := range names {
		if d.HasField(name) {
			d.Doc[name] = timestamp(d.Now())
		}
	}
}

func timestamp(instant time.Time) string { return instant.UTC().Format("2006-01-02T15:04:05.000Z") }

// conditional runs a handler only if the target's metageneration is as the request asks.
func conditional(handler resource.Handler) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		record, err := c.Get(c.Target)
		if err != nil {
			return nil, err
		}
		if err := checkPreconditions(c, "if", record); err != nil {
			return nil, err
		}
		return handler(c)
	}
}

// isSet reads a boolean parameter, which gcloud spells "True".
func isSet(query url.Values, parameter string) bool {
	return strings.EqualFold(query.Get(parameter), "true")
}

func missingParameter(name string) error {
	return apierror.Invalid("Required parameter: %s", name).Because("required")
}

func conflict(message string) error { return apierror.AlreadyExists("%s", message).Because("conflict") }

func forbidden(format string, args ...any) *apierror.Error {
	return apierror.New(http.StatusForbidden, "PERMISSION_DENIED", "forbidden", format, args...)
}

// getServiceAgent returns the account as which Storage itself acts in a project.
func getServiceAgent(c *resource.Call) (document.Object, error) {
	agent := c.NewAnswer()
	agent["email_address"] = "service-" + c.Project.Number + "@gs-project-accounts.iam.gserviceaccount.com"
	return agent, nil
}
