package resource

import (
	"hash/fnv"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Bookkeeping is the Service of the keys of records that are no API's resources.
const Bookkeeping = "gcpsim"

// Caller is the account that every request is taken to come from.
const Caller = "gcpsim@gcpsim.iam.gserviceaccount.com"

// A Project exists from its first use.
type Project struct {
	ID     string
	Number string // digits that follow from the id, as a rule twelve
}

// NumberedPrefix starts the id of a project whose number is the digits that follow it.
const NumberedPrefix = "numbered-"

var isChosenNumber = naming.Rule(1, 19, `[1-9]\d*`)

// NewProject returns the project with an id.
func NewProject(id string) Project {
	number, isNumbered := strings.CutPrefix(id, NumberedPrefix)
	if isNumbered && isChosenNumber(number) {
		return Project{id, number}
	}
	const least = 100_000_000_000
	hash := fnv.New64a()
	hash.Write([]byte(id))
	return Project{id, strconv.FormatUint(least+hash.Sum64()%(9*least), 10)}
}

// ComputeAccount returns the e-mail address of the default Compute service account.
func (p Project) ComputeAccount() string { return p.Number + "-compute@developer.gserviceaccount.com" }

// Numbered returns a resource's name with the project's number in place of its id.
func (p Project) Numbered(name string) string {
	return strings.Replace(name, "projects/"+p.ID+"/", "projects/"+p.Number+"/", 1)
}

// NumberedName returns the name of the resource with a key, with its project's number in place of the id.
func NumberedName(key store.Key) string {
	return NewProject(key.Within("projects")).Numbered(key.Path())
}

var isDomain = naming.Rule(1, 63, `[a-z0-9][-a-z0-9.]*`)

// IsProjectID reports whether a project could have this id. Google wants 6 to 30 characters;
// shorter and longer ids are allowed here since they do no harm. A domain and a colon may come first.
func IsProjectID(id string) bool {
	if domain, rest, ok := strings.Cut(id, ":"); ok {
		return isDomain(domain) && naming.IsDNSLabel(rest)
	}
	return naming.IsDNSLabel(id)
}

// ProjectNumberKey is the key of the record whose Project is the one that a number stands for.
func ProjectNumberKey(number string) store.Key {
	return store.Key{Service: Bookkeeping, Collection: "projectNumbers", Name: number}
}

// ProjectInUseKey is the key of the record which says that a project was created or written in.
// Reading a project does not use up its id.
func ProjectInUseKey(id string) store.Key {
	return store.Key{Service: Bookkeeping, Collection: "projectsInUse", Name: id}
}

// ProjectsInUse returns, in order, the ids of the projects that were created or written in.
func ProjectsInUse(r Reader) (ids []string) {
	for record := range r.Records(ProjectInUseKey("")) {
		ids = append(ids, record.Key.Name)
	}
	return ids
}

// CreateProject takes an id for a project that a client creates, and enters that project.
func CreateProject(c *Call, id string) error {
	used := c.Find(ProjectInUseKey(id))
	if used != nil && !used.Doc.Bool("unclaimed") {
		return apierror.AlreadyExists("Requested entity already exists: the project '%s' has been created or used.", id)
	}
	c.Store().Put(&store.Record{Key: ProjectInUseKey(id), Project: id, Doc: document.Object{"created": true}})
	return c.EnterProject(NewProject(id))
}

// ReleaseProject lets a client create a project that has been written in, unless one has created it before.
func ReleaseProject(c *Call, id string) {
	if !WasCreated(c, id) {
		c.Store().Put(&store.Record{Key: ProjectInUseKey(id), Project: id, Doc: document.Object{"unclaimed": true}})
	}
}

// WasCreated tells a project that a client created from one that exists from its first use.
func WasCreated(r Reader, id string) bool {
	record := r.Find(ProjectInUseKey(id))
	return record != nil && record.Doc.Bool("created")
}
