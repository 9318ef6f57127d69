package compute

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Links are stored as v1's. Clients take them apart and never follow them.
const (
	linkRoot   = "https://www.googleapis.com/compute/"
	linkPrefix = linkRoot + "v1/"
)

func link(key store.Key) string { return linkPrefix + key.Path() }

// linkOrNil is [link] for the value of a mutation, in which nil leaves the field alone.
func linkOrNil(record *store.Record) any {
	if record == nil {
		return nil
	}
	return link(record.Key)
}

// linkByID completes a resource that also has a link which ends in its id.
func linkByID(d *resource.Draft) error {
	d.Doc["selfLinkWithId"] = link(d.Key.Named(d.Doc.Text("id")))
	return nil
}

// keyOf returns the key that a stored link names.
func keyOf(stored string) store.Key { return store.KeyOf(serviceName, withoutOrigin(stored)) }

// linkedDocument returns the resource that a link names, or nil. It must not be changed.
func linkedDocument(r resource.Reader, link string) document.Object {
	if record := r.Find(keyOf(link)); record != nil {
		return record.Doc
	}
	return nil
}

// expandReferences turns the references in a document into full links. It is for a document
// that the engine does not expand before it is needed.
func expandReferences(v *resource.View, doc document.Object, references []resource.Reference) error {
	for _, reference := range references {
		for _, path := range doc.Expand(reference.Path) {
			spelling := doc.Text(path)
			if spelling == "" {
				continue
			}
			target, err := v.Resolve(serviceName, v.Key, path, spelling, reference.To...)
			if err != nil {
				return err
			}
			doc.Set(path, link(target.Key))
		}
	}
	return nil
}

// linksOf returns the links of those keys that are Compute's, or nil if there are none.
func linksOf(keys iter.Seq[store.Key]) any {
	var links []any
	for key := range keys {
		if key.Service == serviceName {
			links = append(links, link(key))
		}
	}
	if links == nil {
		return nil
	}
	return links
}

func projectKey(id string) store.Key {
	return store.Key{Service: serviceName, Collection: "projects", Name: id}
}

// globalKey returns the key of a global resource in the project of near.
func globalKey(near store.Key, collection, name string) store.Key {
	return projectKey(near.Within("projects")).Child("global/"+collection, name)
}

// defaultNetworkLink returns the link of the default network in the project of near.
func defaultNetworkLink(near store.Key) string { return link(globalKey(near, "networks", "default")) }

// regionalKey returns the key of a resource in the project and region of near.
func regionalKey(near store.Key, collection, name string) store.Key {
	return projectKey(near.Within("projects")).Child("regions", regionOf(near)).Child(collection, name)
}

// linkOrigin matches what precedes the relative path. The provider also puts its
// custom endpoint there.
var linkOrigin = regexp.MustCompile(`^(?:(?:https?:)?//[^/]+)?/?(?:compute/)?(?:(?:v1|beta|alpha)/)?`)

func withoutOrigin(spelling string) string {
	path, isOurs := strings.CutPrefix(spelling, linkPrefix)
	if isOurs { // as most are, and the pattern is slow
		return path
	}
	return spelling[len(linkOrigin.FindString(spelling)):]
}

// resolve reads a reference: a URL, a path from the project or from its scope, or a bare name.
func resolve(c *resource.Request, near store.Key, spelling string, to []string) (store.Key, bool) {
	if near.Within("projects") == "" {
		near = projectKey(c.Project.ID)
	}
	if !strings.Contains(spelling, "/") {
		return resolveName(c, near, spelling, to)
	}
	path := strings.TrimSuffix(withoutOrigin(spelling), "/")
	first, rest, _ := strings.Cut(path, "/")
	project := near.Within("projects")
	switch first {
	case "locations": // an organization's
		project = ""
	case "global", "regions", "zones":
	case "projects":
		project, path, _ = strings.Cut(rest, "/")
	default:
		project, path = first, rest
	}
	if known, ok := c.FindProject(project); ok {
		project = known.ID
	}
	// The provider writes regions and zones as if they were global resources.
	if strings.HasPrefix(path, "global/regions/") || strings.HasPrefix(path, "global/zones/") {
		path = strings.TrimPrefix(path, "global/")
	}
	if project != "" {
		path = "projects/" + project + "/" + path
	}
	key := namedByID(c, store.KeyOf(serviceName, path))
	return key, key.Name != "" && (len(to) == 0 || slices.Contains(to, key.Kind())) && c.HasCollection(key)
}

// namedByID returns the key of the resource whose id stands in the place of key's name, or else key.
// The provider reads a template so.
func namedByID(c resource.Reader, key store.Key) store.Key {
	if key.Name == "" || strings.Trim(key.Name, "0123456789") != "" || c.Find(key) != nil {
		return key
	}
	for record := range c.Records(key.Named("")) {
		if record.Doc.Text("id") == key.Name {
			return record.Key
		}
	}
	return key
}

// resolveName looks from the narrowest scope outwards. If nothing has the name,
// it returns the first place where something could.
func resolveName(c resource.Reader, near store.Key, name string, to []string) (store.Key, bool) {
	project := projectKey(near.Within("projects"))
	var candidates []store.Key
	for _, collection := range to {
		if zone := near.Within("zones"); zone != "" {
			candidates = append(candidates, project.Child("zones", zone).Child(collection, name))
		}
		if regionOf(near) != "" {
			candidates = append(candidates, regionalKey(near, collection, name))
		}
		candidates = append(candidates, globalKey(near, collection, name), project.Child(collection, name))
	}
	candidates = slices.DeleteFunc(candidates, func(key store.Key) bool { return !c.HasCollection(key) })
	if len(candidates) == 0 || name == "" {
		return store.Key{}, false
	}
	found := slices.IndexFunc(candidates, func(key store.Key) bool { return c.Find(key) != nil })
	return candidates[max(found, 0)], true
}

// freeText names the fields whose values are the user's own, even if they look like links.
var freeText = []string{"description", "metadata", "commonInstanceMetadata", "labels"}

// linksOfVersion makes the links in an answer name the request's version.
func linksOfVersion(c *resource.Call, answer document.Object) document.Object {
	if c.Version == "v1" {
		return answer
	}
	answer = answer.Clone()
	relink(answer, linkRoot+c.Version+"/")
	return answer
}

func relink(value any, prefix string) any {
	switch v := value.(type) {
	case string:
		if path, ok := strings.CutPrefix(v, linkPrefix); ok {
			return prefix + path
		}
	case document.Object:
		for key, child := range v {
			if !slices.Contains(freeText, key) {
				v[key] = relink(child, prefix)
			}
		}
	case []any:
		for i, child := range v {
			v[i] = relink(child, prefix)
		}
	}
	return value
}

// linkToProvided makes a full link of a reference to a global resource of Google's
// that gcpsim has no list of, and so cannot check.
func linkToProvided(field, collection string) mutation.Rule {
	return mutation.Resolve(field, func(d *resource.Draft, text string) (string, error) {
		key := keyOf(text)
		if key.Within("projects") == "" {
			key = globalKey(d.Key, collection, key.Name)
		}
		return link(key), nil
	})
}
