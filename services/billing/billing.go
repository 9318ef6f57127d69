// Package billing declares what Cloud Billing does: its accounts, and which of them pays
// for a project. Any account whose id has the right form exists.
package billing

import (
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

const api = "cloudbilling"

// Service returns the declaration of the API.
func Service() *resource.Service { return service }

var service = &resource.Service{
	Kinds: []*resource.Kind{&accounts},
	Methods: map[string]resource.Handler{
		"projects.getBillingInfo":       getBillingInfo,
		"projects.updateBillingInfo":    updateBillingInfo,
		"billingAccounts.projects.list": listProjects,
	},
}

var isAccountID = naming.Rule(20, 20, `[0-9A-Z]{6}-[0-9A-Z]{6}-[0-9A-Z]{6}`)

var accounts = resource.Kind{
	Collection: "billingAccounts",
	Only:       []string{"get", "list", "patch", "getIamPolicy", "setIamPolicy", "testIamPermissions"},
	Catalog: &resource.Catalog{
		Names: func(*resource.Call, store.Key) []string { return []string{tenant.BillingAccount} },
		Get: func(_ *resource.Call, key store.Key) document.Object {
			if !isAccountID(key.Name) {
				return nil
			}
			return document.Object{
				"name": key.Path(), "displayName": "My Billing Account", "open": true,
				"currencyCode": "USD", "parent": "organizations/" + tenant.Organization,
			}
		},
	},
	Refusals: []*resource.Refusal{{
		ID:        "cloudbilling.billingAccount.not-updatable",
		Summary:   "An update mask can name only a billing account's display name.",
		Evidence:  evidence.Described("billingAccounts.patch"),
		Updatable: []string{"displayName"},
	}},
}

func linkKey(project string) store.Key {
	return store.Key{Service: api, Collection: "projects/" + project + "/billingInfo", Name: "account"}
}

// billingInfo tells who pays for a project. One that a client created starts with nobody.
func billingInfo(c *resource.Call, project string) document.Object {
	account := ""
	link := c.Find(linkKey(project))
	if link != nil {
		account = link.Doc.Text("billingAccountName")
	} else if !resource.WasCreated(c, project) {
		account = "billingAccounts/" + tenant.BillingAccount
	}
	return document.Object{
		"name": "projects/" + project + "/billingInfo", "projectId": project,
		"billingAccountName": account, "billingEnabled": account != "",
	}
}

func getBillingInfo(c *resource.Call) (document.Object, error) {
	return billingInfo(c, c.Project.ID), nil
}

func updateBillingInfo(c *resource.Call) (document.Object, error) {
	account := c.Body.Text("billingAccountName")
	id, ok := strings.CutPrefix(account, "billingAccounts/")
	if account != "" && (!ok || !isAccountID(id)) {
		return nil, apierror.BadRequest("The billing account %.200q must be of the form billingAccounts/012345-567890-ABCDEF.", account)
	}
	link := document.Object{"billingAccountName": account}
	c.Store().Put(&store.Record{Key: linkKey(c.Project.ID), Project: c.Project.ID, Created: c.Now(), Doc: link})
	return getBillingInfo(c)
}

func listProjects(c *resource.Call) (document.Object, error) {
	account, err := c.Get(store.Key{Service: api, Collection: "billingAccounts", Name: c.Param("billingAccounts")})
	if err != nil {
		return nil, err
	}
	var paidFor []document.Object
	for _, project := range resource.ProjectsInUse(c) {
		info := billingInfo(c, project)
		if info.Text("billingAccountName") == account.Key.Path() {
			paidFor = append(paidFor, info)
		}
	}
	return standard.ListItems(c, "projectBillingInfo", paidFor, true)
}
