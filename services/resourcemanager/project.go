package resourcemanager

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/tenant"
)

var projects = resource.Kind{
	Collection: "projects",
	Methods: map[string]resource.Handler{
		"list": listProjects, "search": search, "getAncestry": getAncestry,
		"move": resource.Edit(move), "delete": requestDeletion(resource.Enforce(heldByLien, checkNoLien)), "undelete": undelete,
	},
	Catalog: &resource.Catalog{
		Names: func(c *resource.Call, _ store.Key) []string { return resource.ProjectsInUse(c) },
		Get: func(c *resource.Call, key store.Key) document.Object {
			if !resource.IsProjectID(key.Name) || resource.WasCreated(c, key.Name) {
				return nil
			}
			return preexisting(document.Object{
				"name": "projects/" + resource.NewProject(key.Name).Number, "projectId": key.Name,
				"displayName": key.Name, "parent": "organizations/" + tenant.Organization,
			})
		},
	},
	NewName:  takeProjectID,
	Validate: checkParent,
	Refusals: []*resource.Refusal{
		notActive, parentPatched, parentNotActive,
		{
			ID:       "resourcemanager.project.display-name-malformed",
			Summary:  "A project's display name has 4 to 30 letters, digits, hyphens, quotes, spaces and exclamation marks.",
			Evidence: evidence.Described("Project.displayName"),
			Check:    checkProjectName,
		},
		{
			ID: "resourcemanager.project.label-malformed",
			Summary: "A label's key starts with a lowercase letter, and a key or a value is at most 63 lowercase letters, digits, " +
				"hyphens and underscores.",
			Evidence: evidence.Inferred("the API's description of Project.labels, which is stricter"),
			Check:    checkLabels,
		},
		{
			ID:        "resourcemanager.project.not-updatable",
			Summary:   "An update mask can name only a project's display name and labels.",
			Evidence:  evidence.Inferred("the API's description of projects.patch, which does not say whether another path is refused or ignored"),
			Updatable: []string{"displayName", "labels"},
		},
		{
			ID:        "resourcemanager.project.immutable",
			Summary:   "A project's id cannot be changed.",
			Evidence:  markedImmutable,
			Immutable: []string{"projectId"},
		},
		heldByLien, notDeleted,
	},
	Outputs: document.Object{"state": active},
	Complete: func(d *resource.Draft) error {
		d.Doc["name"] = "projects/" + resource.NewProject(d.Key.Name).Number
		return nil
	},
	Stored: bindFirstTags,
}

var (
	isNewProjectID = naming.Rule(6, 30, `[a-z][-a-z0-9]*[a-z0-9]`)
	isProjectName  = naming.Rule(4, 30, `[-\p{L}\p{N}'" !]+`)
)

func takeProjectID(c *resource.Call, sent document.Object) (string, error) {
	id := sent.Text("projectId")
	if !isNewProjectID(id) {
		return "", apierror.BadRequest("The project id %.200q must be 6 to 30 lowercase letters, digits and hyphens, "+
			"start with a letter and not end in a hyphen.", id)
	}
	return id, resource.CreateProject(c, id)
}

func checkProjectName(v *resource.View) error {
	displayName := v.Doc.Text("displayName")
	if displayName != "" && v.Changed("displayName") && !isProjectName(displayName) {
		return apierror.BadRequest("The project's name %.200q must be 4 to 30 letters, digits, hyphens, quotes, "+
			"spaces and exclamation marks.", displayName)
	}
	return nil
}

func checkLabels(v *resource.View) error {
	labels := v.Doc.Object("labels")
	for _, key := range labels.Keys() {
		value, _ := labels[key].(string)
		if !resource.IsLabel(key, value) {
			return apierror.BadRequest("The label %.200q: %.200q is not valid. A key starts with a lowercase letter, and "+
				"a key or a value is at most 63 lowercase letters, digits, hyphens and underscores.", key, value)
		}
	}
	return nil
}

func listProjects(c *resource.Call) (document.Object, error) {
	if c.Version == "v1" {
		return search(c)
	}
	return listIn("organizations", "folders")(c)
}

func getAncestry(c *resource.Call) (document.Object, error) {
	project, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	answer := document.Object{}
	for _, node := range ancestry(c, project) {
		answer.Append("ancestor", document.Object{"resourceId": resourceID(node.Key.Path())})
	}
	return answer, nil
}

// grantFirstRoles gives a project the policy of one that the caller made and enabled
// Compute Engine in, as every project here has the default network and account.
func grantFirstRoles(c *resource.Call) error {
	binding := func(role string, accounts ...string) document.Object {
		binding := document.Object{"role": role}
		for _, account := range accounts {
			binding.Append("members", "serviceAccount:"+account)
		}
		return binding
	}
	policy := document.Object{"version": 1.0, "bindings": []any{
		binding("roles/compute.serviceAgent", "service-"+c.Project.Number+"@compute-system.iam.gserviceaccount.com"),
		binding("roles/editor", c.Project.ComputeAccount(), c.Project.Number+"@cloudservices.gserviceaccount.com"),
		binding("roles/owner", tenant.Caller),
	}}
	policy["etag"] = resource.Fingerprint(policy)
	c.Target = store.Key{Service: api, Collection: "projects", Name: c.Project.ID}
	return standard.SeparatePolicies{}.Save(c, policy)
}
