package iam

import (
	"cmp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/tenant"
)

const (
	accountDomain   = ".iam.gserviceaccount.com"
	computeSuffix   = "-compute@developer.gserviceaccount.com"
	appEngineSuffix = "@appspot.gserviceaccount.com"
	// appEngineIDPrefix and the project's number make the 21 digits of its App Engine account's id.
	appEngineIDPrefix = "100000001"
	// defaultIDPrefix and the project's number make the 21 digits of its Compute account's id.
	defaultIDPrefix = "100000000"
)

func accountKey(project, email string) store.Key {
	return store.Key{Service: api, Collection: "projects/" + project + "/serviceAccounts", Name: email}
}

// emailOf returns the address of an account that a client made.
func emailOf(id, project string) string { return id + "@" + inAddress(project) + accountDomain }

// appEngineAccount returns the address of a project's default App Engine account.
func appEngineAccount(project string) string { return inAddress(project) + appEngineSuffix }

// inAddress spells a project as an address does: example.com:app is app.example.com.
func inAddress(project string) string {
	domain, name, scoped := strings.Cut(project, ":")
	if scoped {
		return name + "." + domain
	}
	return project
}

// locate spells the account in a key as it is stored: by e-mail address, in its own project.
func locate(c *resource.Call, key store.Key) (store.Key, error) {
	named := c.Param("serviceAccounts")
	if named == "" {
		if key.Within("projects") == "-" {
			return key, errNoProject
		}
		return key, checkHolders(c, key)
	}
	account := findAccount(c, key.Within("projects"), named)
	project := account.Within("projects")
	if project != "-" {
		c.Project = resource.NewProject(project)
	}
	if key.Kind() == "keys" {
		return account.Child("keys", key.Name), nil
	}
	return account, nil
}

// resolve lets other services name an account by e-mail address or unique id.
func resolve(c *resource.Request, _ store.Key, spelling string, _ []string) (store.Key, bool) {
	return findAccount(c, "-", spelling), true
}

// findAccount returns the key that an e-mail address or a unique id stands for, whether or not that exists.
func findAccount(c resource.Reader, project, name string) store.Key {
	if strings.Contains(name, "@") {
		return accountKey(cmp.Or(projectOfEmail(c, name), project), name)
	}
	if name == tenant.CallerID {
		return findAccount(c, project, tenant.Caller)
	}
	owner, found := ownerOfID(c, name, defaultIDPrefix)
	if found {
		return accountKey(owner.ID, owner.ComputeAccount())
	}
	owner, found = ownerOfID(c, name, appEngineIDPrefix)
	if found {
		return accountKey(owner.ID, appEngineAccount(owner.ID))
	}
	for account := range c.Records(accountKey("-", "")) {
		if account.Doc.Text("uniqueId") == name {
			return account.Key
		}
	}
	return accountKey(project, name)
}

// ownerOfID returns the project whose number follows a prefix in the unique id of a default account.
func ownerOfID(r resource.Reader, id, prefix string) (resource.Project, bool) {
	number, ok := strings.CutPrefix(id, prefix)
	if !ok {
		return resource.Project{}, false
	}
	return r.FindProject(number)
}

// projectOfEmail returns the id of the project that an account's address names, or "".
func projectOfEmail(r resource.Reader, email string) string {
	number, isCompute := strings.CutSuffix(email, computeSuffix)
	if isCompute {
		owner, _ := r.FindProject(number)
		return owner.ID
	}
	project, isOwn := strings.CutSuffix(email, appEngineSuffix)
	if !isOwn {
		_, host, _ := strings.Cut(email, "@")
		project, isOwn = strings.CutSuffix(host, accountDomain)
	}
	id, domain, scoped := strings.Cut(project, ".")
	if scoped {
		project = domain + ":" + id
	}
	if !isOwn || !resource.IsProjectID(project) {
		return ""
	}
	return project
}
