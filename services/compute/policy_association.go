package compute

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// associationIndex finds an association by name. A missing one is a 400, and the provider matches its message.
func associationIndex(policy document.Object, name string) (int, error) {
	i := indexNamed(policy.Objects("associations"), name)
	if i < 0 {
		return i, apierror.InvalidField("name", name, "An association with that name does not exist.")
	}
	return i, nil
}

func getAssociation(c *resource.Call) (document.Object, error) {
	policy, err := standard.Get(c)
	if err != nil {
		return nil, err
	}
	i, err := associationIndex(policy, c.Query.Get("name"))
	if err != nil {
		return nil, err
	}
	return policy.Objects("associations")[i], nil
}

func removeAssociation(c *resource.Call) (document.Object, error) {
	return nil, dissociate(c, c.Target, c.Query.Get("name"))
}

func dissociate(c *resource.Call, policy store.Key, name string) error {
	_, err := c.Update(policy, func(d *resource.Draft) error {
		i, err := associationIndex(d.Doc, name)
		if err == nil {
			d.Doc.Delete(document.Item("associations", i))
		}
		return err
	})
	return err
}

func patchAssociation(d *resource.Draft) error {
	i, err := associationIndex(d.Doc, d.Body.Text("name"))
	if err == nil && d.Body.Has("priority") {
		d.Doc.Objects("associations")[i].Set("priority", d.Body.Get("priority"))
	}
	return err
}

// An attachmentField is the field of an association that names its network, folder or organization.
type attachmentField string

func (f attachmentField) of(association document.Object) string { return association.Text(string(f)) }

func (f attachmentField) add(c *resource.Call) (document.Object, error) {
	policy, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	if err := f.replaceExisting(c, policy); err != nil {
		return nil, err
	}
	return c.Answer(c.Update(c.Target, func(d *resource.Draft) error {
		if _, err := associationIndex(d.Doc, c.Body.Text("name")); err == nil {
			return apierror.InvalidField("resource.name", c.Body.Text("name"), "An association with that name already exists.")
		}
		association := c.Body.WithoutNulls()
		association.Mask(nil, []string{"firewallPolicyId", "securityPolicyId", "shortName", "displayName"})
		d.Doc.Append("associations", association)
		return nil
	}))
}

var oneAssociationPerTarget = &resource.Refusal{
	ID: "compute.policy.one-association-per-target",
	Summary: "A network, folder or organization that has a policy cannot get another of that scope and type, " +
		"unless that replaces it or has a priority.",
	Evidence: evidence.Inferred("the description of replaceExistingAssociation in firewallPolicies.addAssociation, " +
		"which does not speak of types or priorities"),
}

// replaceExisting removes the association that a new one is to replace. A target has one policy
// of each scope and type, unless the new association gives its place among several.
func (f attachmentField) replaceExisting(c *resource.Call, policy *store.Record) error {
	target := f.of(c.Body)
	if target == "" {
		return apierror.Required("resource." + string(f))
	}
	if !inOrganization(policy.Key) {
		network, err := c.Resolve(serviceName, policy.Key, string(f), target, "networks")
		if err != nil {
			return err
		}
		target = link(network.Key)
	}
	for _, other := range slices.Collect(c.Records(policy.Key.Named(""))) {
		replace := c.Query.Get("replaceExistingAssociation") == "true" || c.Query.Get("associatedPolicyToBeReplaced") == other.Key.Name
		for _, association := range other.Doc.Objects("associations") {
			var err error
			switch {
			case f.of(association) != target || other.Doc.Text("type") != policy.Doc.Text("type"):
			case replace:
				err = dissociate(c, other.Key, association.Text("name"))
			case !c.Body.Has("priority") && c.Enforces(oneAssociationPerTarget):
				err = oneAssociationPerTarget.Raise(apierror.InvalidField("resource."+string(f), f.of(c.Body),
					"An association with '%s' already exists for that target.", other.Key.Path()))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// list answers with the associations of a folder or an organization.
func (f attachmentField) list(c *resource.Call) (document.Object, error) {
	if c.Query.Get("includeInheritedPolicies") == "true" {
		return nil, apierror.NotImplemented("includeInheritedPolicies, as the hierarchy of folders is not known.")
	}
	answer := c.NewAnswer()
	for record := range c.Records(c.Target) {
		for _, association := range record.Doc.Objects("associations") {
			if f.of(association) == c.Query.Get("targetResource") {
				answer.Append("associations", association.Clone())
			}
		}
	}
	return answer, nil
}

// checkDetached refuses to delete a policy that is still associated.
func (f attachmentField) checkDetached(d *resource.Draft) error {
	associations := d.Doc.Objects("associations")
	if len(associations) > 0 {
		return inUse(d.Key, keyOf(f.of(associations[0])))
	}
	return nil
}
