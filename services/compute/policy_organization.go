package compute

import (
	"cmp"
	"regexp"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// inOrganization reports whether a policy belongs to a folder or an organization, not to a project.
// Folders and organizations are not modelled: any number names one.
func inOrganization(policy store.Key) bool { return policy.Within("projects") == "" }

var isProjectPolicy = whereView(func(v *resource.View) bool { return !inOrganization(v.Key) })

var policyParentPattern = regexp.MustCompile(`^(?:folders/|organizations/)?\d+$`)

func isPolicyParent(name string) bool { return policyParentPattern.MatchString(name) }

func policyParent(c *resource.Call) (string, error) {
	parent := c.Query.Get("parentId")
	if !isPolicyParent(parent) {
		return "", apierror.InvalidField("parentId", parent, "Must be folders/[FOLDER_ID] or organizations/[ORGANIZATION_ID].")
	}
	return parent, nil
}

func policyShortName(policy document.Object) string {
	return cmp.Or(policy.Text("shortName"), policy.Text("displayName"))
}

// insertPolicy creates an organization's policy under its short name. [namePolicyByID] then renames it.
func insertPolicy(c *resource.Call) (document.Object, error) {
	if !inOrganization(c.Target) {
		return standard.Insert(c)
	}
	name := policyShortName(c.Body)
	if !naming.IsDNSLabel(name) {
		return nil, errBadName("resource.shortName", name)
	}
	return c.Answer(c.Create(c.Target.Named(name), c.Body, standard.IgnoreOutputs, setPolicyParent))
}

// namePolicyByID completes an organization's policy, whose name is its id.
// Its associations repeat that id, in idField, and its names.
func namePolicyByID(idField string) resource.Hook {
	return func(d *resource.Draft) error {
		if !inOrganization(d.Key) {
			return nil
		}
		d.Key.Name = d.Doc.Text("id")
		if d.Old == nil {
			d.Target = d.Key
		}
		d.Doc.Merge(document.Object{"name": d.Key.Name, "selfLink": link(d.Key), "selfLinkWithId": link(d.Key)})
		for _, association := range d.Doc.Objects("associations") {
			association[idField] = d.Key.Name
			association.Mask(d.Doc, []string{"shortName", "displayName"})
		}
		return nil
	}
}

var policyShortNameUnique = &resource.Refusal{
	ID:      "compute.policy.short-name-unique",
	Summary: "Two policies of one folder or organization cannot have the same short name.",
	Evidence: evidence.Inferred("the descriptions of FirewallPolicy.shortName and SecurityPolicy.shortName, " +
		"which say that it should be unique"),
}

func setPolicyParent(d *resource.Draft) error {
	parent, err := policyParent(d.Call)
	if err != nil {
		return err
	}
	name := policyShortName(d.Doc)
	for other := range d.Records(d.Key.Named("")) {
		isNamesake := other.Key != d.Key && other.Doc.Text("parent") == parent && policyShortName(other.Doc) == name
		if isNamesake && d.Enforces(policyShortNameUnique) {
			return policyShortNameUnique.Raise(apierror.InvalidField("resource.shortName", name, "The name is already used in %s.", parent))
		}
	}
	d.Doc["parent"] = parent
	return nil
}

func listPolicies(c *resource.Call) (document.Object, error) {
	if !inOrganization(c.Target) {
		return standard.List(c)
	}
	parent, err := policyParent(c)
	if err != nil {
		return nil, err
	}
	return standard.ListWhere(c, func(policy *store.Record) bool { return policy.Doc.Text("parent") == parent })
}
