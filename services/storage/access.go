package storage

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/resource"
	"github.com/gcpsim/gcpsim/internal/store"
)

// One setting has these two names. It turns a bucket's ACLs off.
const (
	uniformAccess = "iamConfiguration.uniformBucketLevelAccess"
	policyOnly    = "iamConfiguration.bucketPolicyOnly"
)

// asksForUniformAccess reads the setting under the name by which the request changes it.
func asksForUniformAccess(d *resource.Draft) bool {
	if d.Doc.Bool(uniformAccess+".enabled") == d.Old.Bool(uniformAccess+".enabled") && d.Sent.Has(policyOnly+".enabled") {
		return d.Doc.Bool(policyOnly + ".enabled")
	}
	return d.Doc.Bool(uniformAccess + ".enabled")
}

func hasACLs(bucket document.Object) bool {
	return len(bucket.List("acl"))+len(bucket.List("defaultObjectAcl")) > 0
}

func checkACLs(d *resource.Draft) error {
	// An update that turns uniform access on may still repeat the ACLs that it read.
	turnsOn := d.Old != nil && !d.Old.Bool(uniformAccess+".enabled")
	if hasACLs(d.Sent) && asksForUniformAccess(d) && !turnsOn {
		return apierror.Invalid("Cannot set an ACL on a bucket that has uniform bucket-level access.")
	}
	return nil
}

// wantsACLs reports whether the request's projection is full, which is the default
// of an update and of an insert that sends an ACL.
func wantsACLs(c *resource.Call) bool {
	if projection := c.Query.Get("projection"); projection != "" {
		return projection == "full"
	}
	return c.Method.Verb() == "patch" || c.Method.Verb() == "update" || hasACLs(c.Body)
}

// composeACLs shows a bucket's owner and ACLs in full, or hides them. Until they are
// set, the ACLs give access to the project's teams.
func composeACLs(d *resource.Draft) {
	if !wantsACLs(d.Call) || d.Doc.Bool(uniformAccess+".enabled") {
		delete(d.Doc, "acl")
		delete(d.Doc, "defaultObjectAcl")
		return
	}
	team := func(name string) string { return "project-" + name + "-" + d.Doc.Text("projectNumber") }
	d.Doc.Set("owner.entity", team("owners"))
	for field, kind := range map[string]string{"acl": "storage#bucketAccessControl", "defaultObjectAcl": "storage#objectAccessControl"} {
		if !d.Doc.Has(field) {
			d.Doc.Set(field, []document.Object{
				{"entity": team("owners"), "role": "OWNER"},
				{"entity": team("editors"), "role": "OWNER"},
				{"entity": team("viewers"), "role": "READER"},
			})
		}
		for _, entry := range d.Doc.Objects(field) {
			entry["kind"], entry["etag"] = kind, d.Doc["etag"]
			if parts := strings.SplitN(entry.Text("entity"), "-", 3); len(parts) == 3 && parts[0] == "project" {
				entry["projectTeam"] = document.Object{"team": parts[1], "projectNumber": parts[2]}
			}
		}
	}
	for _, entry := range d.Doc.Objects("acl") {
		entity := entry.Text("entity")
		entry["bucket"], entry["id"] = d.Key.Name, d.Key.Name+"/"+entity
		entry["selfLink"] = d.Link(d.Key.Child("acl", entity))
	}
}

// defaultBindings gives the project's teams their legacy roles. With uniform access,
// those over objects stand in for the default object ACL.
func defaultBindings(_ *resource.Call, bucket *store.Record) []document.Object {
	owners := []string{"projectEditor:" + bucket.Project, "projectOwner:" + bucket.Project}
	viewers := []string{"projectViewer:" + bucket.Project}
	bindings := []document.Object{
		{"role": "roles/storage.legacyBucketOwner", "members": owners},
		{"role": "roles/storage.legacyBucketReader", "members": viewers},
	}
	if bucket.Doc.Bool(uniformAccess + ".enabled") {
		bindings = append(bindings,
			document.Object{"role": "roles/storage.legacyObjectOwner", "members": owners},
			document.Object{"role": "roles/storage.legacyObjectReader", "members": viewers})
	}
	return bindings
}
