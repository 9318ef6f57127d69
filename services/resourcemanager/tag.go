package resourcemanager

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

var tagKeys = resource.Kind{
	Collection: "tagKeys",
	Methods:    map[string]resource.Handler{"list": listIn("organizations", "projects"), "getNamespaced": getNamespaced},
	NewName:    newNumber,
	Mutations: []mutation.Mutation{{
		ID:       "resourcemanager.tagKey.parent-by-number",
		Summary:  "A parent sent as a project's id comes back as its number.",
		Evidence: evidence.Inferred("ProjectNumberDiffSuppress on google_tags_tag_key.parent in hashicorp/terraform-provider-google"),
		Rule:     projectByNumber,
	}},
	Refusals: []*resource.Refusal{
		{
			ID:       "resourcemanager.tagKey.regex-malformed",
			Summary:  "A tag key's allowedValuesRegex must be a regular expression.",
			Evidence: evidence.Inferred("ValidateTagKeyAllowedValuesRegex in hashicorp/terraform-provider-google"),
			Check: func(v *resource.View) error {
				if _, err := regexp.Compile(v.Doc.Text("allowedValuesRegex")); err != nil {
					return apierror.BadRequest("allowed_values_regex is not valid: %.200v.", err)
				}
				return nil
			},
		},
		{
			ID:      "resourcemanager.tagKey.not-updatable",
			Summary: "An update mask can name only a tag key's description and allowedValuesRegex.",
			Evidence: evidence.Inferred(
				"the API's description of tagKeys.patch allows description and etag, and the provider sends allowedValuesRegex",
			),
			Updatable: []string{"description", "allowedValuesRegex"},
		},
		{
			ID:        "resourcemanager.tagKey.immutable",
			Summary:   "A tag key's parent, short name and purpose cannot be changed.",
			Evidence:  markedImmutable,
			Immutable: []string{"parent", "shortName", "purpose", "purposeData"},
		},
		shortNameMalformed,
	},
	Complete: func(d *resource.Draft) error {
		parent, err := findNode(d.Call, d.Doc.Text("parent"), "organizations", "projects")
		if err != nil {
			return err
		}
		return nameWithin(d, parent.Key.Name)
	},
}

var tagValues = resource.Kind{
	Collection: "tagValues",
	Methods:    map[string]resource.Handler{"list": listIn("tagKeys"), "getNamespaced": getNamespaced},
	NewName:    newNumber,
	Refusals: []*resource.Refusal{
		{
			ID:        "resourcemanager.tagValue.not-updatable",
			Summary:   "An update mask can name only a tag value's description.",
			Evidence:  evidence.Remembered(),
			Updatable: []string{"description"},
		},
		{
			ID:        "resourcemanager.tagValue.immutable",
			Summary:   "A tag value's parent and short name cannot be changed.",
			Evidence:  markedImmutable,
			Immutable: []string{"parent", "shortName"},
		},
		shortNameMalformed,
	},
	Complete: func(d *resource.Draft) error {
		key, err := findNode(d.Call, d.Doc.Text("parent"), "tagKeys")
		if err != nil {
			return err
		}
		d.Use(key.Key)
		return nameWithin(d, key.Doc.Text("namespacedName"))
	},
}

var isShortName = naming.Rule(1, 256, `[^"'\\/]+`)

var shortNameMalformed = &resource.Refusal{
	ID:       "resourcemanager.tagKey.short-name-malformed",
	Summary:  "The short name of a tag key or a tag value has 1 to 256 characters, with no quotes or slashes.",
	Evidence: evidence.Inferred("the API's description of TagKey.shortName and TagValue.shortName, which is stricter"),
	Check: func(v *resource.View) error {
		shortName := v.Doc.Text("shortName")
		if !isShortName(shortName) {
			return apierror.BadRequest("The short name %.300q must be 1 to 256 characters, with no quotes or slashes.", shortName)
		}
		return nil
	},
}

// nameWithin gives a key or a value its namespaced name, which no other may have.
func nameWithin(d *resource.Draft, namespace string) error {
	namespaced := namespace + "/" + d.Doc.Text("shortName")
	other := findWhere(d.Call, d.Key.Collection, "namespacedName", namespaced)
	if other != nil && other.Key != d.Key {
		return apierror.AlreadyExists("'%s' already exists as '%s'.", namespaced, other.Key.Path())
	}
	d.Doc["namespacedName"] = namespaced
	return nil
}

// findTag returns a key or a value by its name or its namespaced name, or nil.
// A project in a namespaced name may be an id or a number.
func findTag(r resource.Reader, collection, spelling string) *store.Record {
	namespace, rest, _ := strings.Cut(spelling, "/")
	if namespace == collection {
		return r.Find(store.KeyOf(api, spelling))
	}
	project, ok := r.FindProject(namespace)
	if ok {
		namespace = project.ID
	}
	return findWhere(r, collection, "namespacedName", namespace+"/"+rest)
}

func getNamespaced(c *resource.Call) (document.Object, error) {
	tag := findTag(c, c.Target.Collection, c.Query.Get("name"))
	if tag != nil {
		return c.Render(tag)
	}
	return nil, deniedOrMissing(c.Query.Get("name"))
}

// deniedOrMissing is how Google answers for a tag's name that it does not know: not with a 404.
func deniedOrMissing(tag string) error {
	return apierror.New(http.StatusForbidden, "PERMISSION_DENIED", "forbidden",
		"Permission denied on resource '%.600s' (or it may not exist).", tag)
}
