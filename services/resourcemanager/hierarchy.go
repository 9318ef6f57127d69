package resourcemanager

import (
	"slices"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// The states of a folder or a project.
const (
	active          = "ACTIVE"
	deleteRequested = "DELETE_REQUESTED"
)

var isNumber = naming.Rule(1, 19, `\d+`)

// preexisting completes a node that exists without having been created.
func preexisting(doc document.Object) document.Object {
	doc["state"], doc["createTime"] = active, discovery.FormatTimestamp(time.Unix(0, 0))
	doc["etag"] = resource.Fingerprint(doc)
	return doc
}

// findNode returns the organisation, folder or project with a name such as folders/123,
// which must be in one of the given collections.
func findNode(r resource.Reader, node string, collections ...string) (*store.Record, error) {
	key := nodeKey(r, node)
	if key.Name == "" || !slices.Contains(collections, key.Collection) {
		return nil, apierror.BadRequest("The parent %.200q must be of the form %s/ID.", node, strings.Join(collections, "/ID or "))
	}
	return r.Get(key)
}

// nodeKey returns the key of a name, which may hold a project's id or its number.
func nodeKey(r resource.Reader, node string) store.Key {
	key := store.KeyOf(api, node)
	project, ok := r.FindProject(key.Name)
	if ok && key.Collection == "projects" {
		key.Name = project.ID
	}
	return key
}

// ancestry returns a node and those above it, nearest first.
func ancestry(r resource.Reader, node *store.Record) (nodes []*store.Record) {
	for ; node != nil; node = r.Find(store.KeyOf(api, node.Doc.Text("parent"))) {
		nodes = append(nodes, node)
	}
	return nodes
}

// activeChildren returns the folders or the projects that lie directly in a node.
func activeChildren(r resource.Reader, parent, collection string) []*store.Record {
	return slices.DeleteFunc(all(r, collection), func(child *store.Record) bool {
		return child.Doc.Text("parent") != parent || child.Doc.Text("state") != active
	})
}

// entersParent reports whether a write puts a node in its parent, by creating, moving or undeleting it.
func entersParent(v *resource.View) bool {
	return v.Doc.Has("parent") && (v.Changed("parent") || v.Old.Text("state") == deleteRequested && v.Doc.Text("state") == active)
}

// checkParent keeps the hierarchy a tree: a node's parent must exist, and must not lie within the node.
func checkParent(v *resource.View) error {
	if !entersParent(v) {
		return nil
	}
	parent, err := findNode(v, v.Doc.Text("parent"), "organizations", "folders")
	if err != nil {
		return err
	}
	if slices.ContainsFunc(ancestry(v, parent), func(above *store.Record) bool { return above.Key == v.Key }) {
		return apierror.FailedPrecondition("'%s' cannot be moved into itself or into what it holds.", v.Key.Path())
	}
	return nil
}

var notActive = &resource.Refusal{
	ID:       "resourcemanager.hierarchy.not-active",
	Summary:  "A project or a folder cannot be changed once its deletion has been requested.",
	Evidence: evidence.Inferred("the API's description of projects.delete states it for a project"),
	Check: func(v *resource.View) error {
		if v.Old.Text("state") == deleteRequested && v.Doc.Text("state") == deleteRequested {
			return apierror.FailedPrecondition("'%s' is not active: its deletion has been requested.", v.Key.Path())
		}
		return nil
	},
}

var parentPatched = &resource.Refusal{
	ID:      "resourcemanager.hierarchy.parent-patched",
	Summary: "A patch cannot change the parent of a project or a folder.",
	Evidence: evidence.Inferred(
		"the API's description of Folder.parent and projects.patch, which does not say whether a change is refused or ignored",
	),
	Check: func(v *resource.View) error {
		if entersParent(v) && v.Method.Verb() == "patch" {
			return apierror.BadRequest("The parent of '%s' can be changed only by moving it.", v.Key.Path())
		}
		return nil
	},
}

var parentNotActive = &resource.Refusal{
	ID:       "resourcemanager.hierarchy.parent-not-active",
	Summary:  "A project or a folder cannot be created in, moved to or restored to a deleted folder.",
	Evidence: evidence.Inferred("the API's description of folders.undelete states it for restoring a folder"),
	Check: func(v *resource.View) error {
		if !entersParent(v) {
			return nil
		}
		parent := v.Find(nodeKey(v, v.Doc.Text("parent")))
		if parent != nil && parent.Doc.Text("state") != active {
			return apierror.FailedPrecondition("The parent '%s' is not active.", parent.Key.Path())
		}
		return nil
	},
}

func move(d *resource.Draft) error {
	d.Doc["parent"] = d.Body.Text("destinationParent")
	return nil
}

// requestDeletion marks a node as deleted if a check lets it. The node stays, as it does
// on Google for 30 days, but loses its tags.
func requestDeletion(check resource.Hook) resource.Handler {
	return changeState(resource.InOrder(check, unbindTags, func(d *resource.Draft) error {
		d.Doc["state"], d.Doc["deleteTime"] = deleteRequested, discovery.FormatTimestamp(d.Now())
		return nil
	}))
}

var notDeleted = &resource.Refusal{
	ID:       "resourcemanager.project.not-deleted",
	Summary:  "Only a project whose deletion has been requested can be undeleted.",
	Evidence: evidence.Described("projects.undelete"),
}

// undelete does nothing to a folder that is active.
var undelete = changeState(func(d *resource.Draft) error {
	if d.Doc.Text("state") == active && d.Key.Collection == "projects" && d.Enforces(notDeleted) {
		return notDeleted.Raise(apierror.FailedPrecondition("The project '%s' has not been deleted.", d.Key.Name))
	}
	d.Doc["state"] = active
	delete(d.Doc, "deleteTime")
	return nil
})

// changeState is an edit that has no answer in v1, and an operation in v3.
func changeState(edit resource.Hook) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		_, err := c.Update(c.Target, edit)
		return nil, err
	}
}

// listIn lists what lies directly in the request's parent, which is in one of some collections.
func listIn(collections ...string) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		parent, err := findNode(c, c.Query.Get("parent"), collections...)
		if err != nil {
			return nil, err
		}
		return standard.ListWhere(c, func(record *store.Record) bool {
			shown := record.Doc.Text("state") != deleteRequested || c.Query.Get("showDeleted") == "true"
			return shown && nodeKey(c, record.Doc.Text("parent")) == parent.Key
		})
	}
}

// projectByNumber is the rule that a parent which is a project is named by its number.
var projectByNumber = mutation.Resolve("parent", func(d *resource.Draft, parent string) (string, error) {
	prefix, id, _ := strings.Cut(parent, "projects/")
	project, ok := d.FindProject(id)
	if !ok || prefix != "" && prefix != fullNamePrefix {
		return parent, nil
	}
	return prefix + "projects/" + project.Number, d.EnterProject(project)
})
