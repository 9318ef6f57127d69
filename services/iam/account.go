package iam

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/tenant"
)

// deletedShelf holds deleted accounts by unique id, each with its keys and policy.
const deletedShelf = "deleted"

var accounts = resource.Kind{
	Collection: "serviceAccounts",
	Catalog:    &resource.Catalog{Names: providedNames, Get: providedAccount},
	Refusals: []*resource.Refusal{{
		ID:       "iam.serviceAccount.text-too-long",
		Summary:  "A service account's display name can have at most 100 bytes, and its description 256.",
		Evidence: evidence.Described("ServiceAccount.displayName", "ServiceAccount.description"),
		Check:    checkTextLengths,
	}, {
		ID:        "iam.serviceAccount.not-updatable",
		Summary:   "An update mask can name only a service account's display name and description.",
		Evidence:  evidence.Described("PatchServiceAccountRequest"),
		Updatable: []string{"displayName", "description"},
	}},
	Methods: map[string]resource.Handler{
		"create":   createAccount,
		"update":   resource.Edit(resource.FromBody("displayName")),
		"enable":   setFields(document.Object{"disabled": nil}),
		"disable":  setFields(document.Object{"disabled": true}),
		"delete":   deleteAccount,
		"undelete": undeleteAccount,
	},
}

var (
	isAccountID  = naming.Rule(6, 30, `[a-z][-a-z0-9]*[a-z0-9]`)
	errNoProject = apierror.BadRequest(`The project may be "-" only in the name of one service account.`)
)

// setFields returns a handler that merges fields into the target, and answers with nothing.
func setFields(fields document.Object) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		_, err := c.Update(c.Target, func(d *resource.Draft) error {
			d.Doc.Merge(fields)
			return nil
		})
		return nil, err
	}
}

func identity(key store.Key, uniqueID string) document.Object {
	return document.Object{
		"name": key.Path(), "projectId": key.Within("projects"), "email": key.Name,
		"uniqueId": uniqueID, "oauth2ClientId": uniqueID,
	}
}

// providedNames has App Engine's account only if the project has an app.
func providedNames(c *resource.Call, collection store.Key) []string {
	project := resource.NewProject(collection.Within("projects"))
	names := []string{project.ComputeAccount(), tenant.Caller}
	if c.Find(store.Key{Service: "appengine", Collection: "apps", Name: project.ID}) != nil {
		names = append(names, appEngineAccount(project.ID))
	}
	return names
}

// providedAccount returns one of a project's default accounts or the caller's own, until it is deleted.
// App Engine's needs no app, since Cloud Functions runs as it too.
func providedAccount(c *resource.Call, key store.Key) document.Object {
	var account document.Object
	project := resource.NewProject(key.Within("projects"))
	switch {
	case key.Name == project.ComputeAccount():
		account = identity(key, defaultIDPrefix+project.Number)
		account["displayName"] = "Compute Engine default service account"
	case key.Name == appEngineAccount(project.ID):
		account = identity(key, appEngineIDPrefix+project.Number)
		account["displayName"] = "App Engine default service account"
	case key.Name == tenant.Caller && strings.HasSuffix(key.Name, emailOf("", project.ID)):
		account = identity(key, tenant.CallerID)
	default:
		return nil
	}
	if key != key.Unshelved() || c.Find(key.Shelved(deletedShelf).Named(account.Text("uniqueId"))) != nil {
		return nil
	}
	return account
}

func createAccount(c *resource.Call) (document.Object, error) {
	id := c.Body.Text("accountId")
	if !isAccountID(id) {
		return nil, apierror.BadRequest("The account ID %.100q must be 6 to 30 characters long and match [a-z]([-a-z0-9]*[a-z0-9]).", id)
	}
	c.Target.Name = emailOf(id, c.Project.ID)
	return c.Answer(c.Create(c.Target, c.Body.Object("serviceAccount"), standard.IgnoreOutputs, func(d *resource.Draft) error {
		d.Doc.Merge(identity(d.Key, "11"+d.Random().ID()))
		return nil
	}))
}

func checkTextLengths(v *resource.View) error {
	const maxDisplayName, maxDescription = 100, 256
	if len(v.Doc.Text("displayName")) > maxDisplayName || len(v.Doc.Text("description")) > maxDescription {
		return apierror.BadRequest("A display name may have at most %d bytes, and a description %d.", maxDisplayName, maxDescription)
	}
	return nil
}

func deleteAccount(c *resource.Call) (document.Object, error) {
	account, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	c.Store().Put(account) // one from the catalog is not stored yet
	copyTree(c, account, c.Target.Shelved(deletedShelf).Named(account.Doc.Text("uniqueId")))
	return nil, c.Delete(c.Target)
}

func undeleteAccount(c *resource.Call) (document.Object, error) {
	deleted := slices.Collect(c.Records(accountKey("-", "").Shelved(deletedShelf)))
	i := slices.IndexFunc(deleted, func(account *store.Record) bool { return account.Key.Name == c.Param("serviceAccounts") })
	if i < 0 {
		return nil, apierror.NotFound("No deleted service account has the unique ID %.100q.", c.Param("serviceAccounts"))
	}
	account := deleted[i]
	c.Target = account.Key.Unshelved().Named(account.Doc.Text("email"))
	if c.Find(c.Target) != nil {
		return nil, apierror.FailedPrecondition("Another service account now has the address %s.", c.Target.Name)
	}
	for _, key := range copyTree(c, account, c.Target) {
		c.Store().Remove(key)
	}
	restored, err := standard.Get(c)
	return document.Object{"restoredAccount": restored}, err
}

// copyTree stores an account and what lies below it under another key, and returns the keys that it copied.
func copyTree(c *resource.Call, account *store.Record, to store.Key) (copied []store.Key) {
	for _, record := range append(slices.Collect(c.Store().Below(account.Key)), account) {
		moved := *record
		moved.Key = store.KeyOf(api, to.Path()+strings.TrimPrefix(record.Key.Path(), account.Key.Path()))
		c.Store().Put(&moved)
		copied = append(copied, record.Key)
	}
	return copied
}
