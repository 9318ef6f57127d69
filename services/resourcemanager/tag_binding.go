package resourcemanager

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// fullNamePrefix starts the full resource name of an organisation, a folder or a project.
const fullNamePrefix = "//cloudresourcemanager.googleapis.com/"

// A binding is stored under the name PARENT/tagValues/ID. Its parent need not exist.
var tagBindings = resource.Kind{
	Collection: "tagBindings",
	Methods: map[string]resource.Handler{
		"list": func(c *resource.Call) (document.Object, error) {
			parent, err := fullName(c.Query.Get("parent"))
			if err != nil {
				return nil, err
			}
			return standard.ListWhere(c, func(binding *store.Record) bool { return binding.Private.Text("parent") == parent })
		},
	},
	NewName: bindingName,
	Mutations: []mutation.Mutation{{
		ID:       "resourcemanager.tagBinding.parent-by-number",
		Summary:  "A parent sent as a project's id comes back as its number.",
		Evidence: evidence.Inferred("the examples of google_tags_tag_binding in hashicorp/terraform-provider-google, which all give the number"),
		Rule:     projectByNumber,
	}, {
		ID:       "resourcemanager.tagBinding.value-named-both-ways",
		Summary:  "A value sent by its id or by its namespaced name comes back as both.",
		Evidence: evidence.Inferred("the read of google_tags_tag_binding in hashicorp/terraform-provider-google"),
		Rule: mutation.Custom(mutation.KindDefault, func(d *resource.Draft, doc document.Object) error {
			_, value, err := boundTag(d.Call, doc)
			if value != nil {
				doc["tagValue"], doc["tagValueNamespacedName"] = value.Key.Path(), value.Doc.Text("namespacedName")
			}
			return err
		}, "tagValue", "tagValueNamespacedName"),
	}},
	Refusals: []*resource.Refusal{{
		ID:       "resourcemanager.tagBinding.value-not-allowed",
		Summary:  "A tag's free-text value must match its key's allowedValuesRegex.",
		Evidence: evidence.Described("TagKey.allowedValuesRegex"),
		Check:    checkValueAllowed,
	}},
	Complete: completeBinding,
}

var fullNamePattern = regexp.MustCompile(`^//[-a-z0-9.]+/.+$`)

// fullName checks a full resource name, and returns it. If it is a project's, that is named by its number.
func fullName(parent string) (string, error) {
	if !fullNamePattern.MatchString(parent) {
		return "", apierror.BadRequest("The parent %.200q must be a full resource name, such as %sprojects/123.", parent, fullNamePrefix)
	}
	id, ok := strings.CutPrefix(parent, fullNamePrefix+"projects/")
	if ok && resource.IsProjectID(id) {
		return fullNamePrefix + "projects/" + resource.NewProject(id).Number, nil
	}
	return parent, nil
}

// boundTag returns the key and the value that a binding names. The value is nil if
// it is free text, which a key allows by a regular expression.
func boundTag(r resource.Reader, binding document.Object) (key, value *store.Record, err error) {
	spelling := valueSpelling(binding)
	if spelling == "" {
		return nil, nil, apierror.BadRequest("One of tag_value and tag_value_namespaced_name must be specified.")
	}
	value = findTag(r, "tagValues", spelling)
	if value != nil {
		key, err = r.Get(store.KeyOf(api, value.Doc.Text("parent")))
		return key, value, err
	}
	key = findTag(r, "tagKeys", path.Dir(spelling))
	if key == nil || key.Doc.Text("allowedValuesRegex") == "" {
		return nil, nil, deniedOrMissing(spelling)
	}
	return key, nil, nil
}

func checkValueAllowed(v *resource.View) error {
	key, value, err := boundTag(v, v.Doc)
	if err != nil || value != nil {
		return err
	}
	text := path.Base(valueSpelling(v.Doc))
	allowed, _ := regexp.MatchString(key.Doc.Text("allowedValuesRegex"), text) // a malformed expression allows nothing
	if !allowed {
		return apierror.BadRequest("The value %.300q does not match the allowed values of '%s'.", text, key.Key.Path())
	}
	return nil
}

// valueSpelling returns a binding's value from whichever field names it.
func valueSpelling(binding document.Object) string {
	return cmp.Or(binding.Text("tagValue"), binding.Text("tagValueNamespacedName"))
}

func bindingName(c *resource.Call, sent document.Object) (string, error) {
	parent, err := fullName(sent.Text("parent"))
	if err != nil {
		return "", err
	}
	key, value, err := boundTag(c, sent)
	if err != nil {
		return "", err
	}
	return parent + "/" + cmp.Or(value, key).Key.Path(), nil
}

func completeBinding(d *resource.Draft) error {
	key, value, err := boundTag(d.Call, d.Doc)
	if err != nil {
		return err
	}
	tag := cmp.Or(value, key).Key
	parent := strings.TrimSuffix(d.Key.Name, "/"+tag.Path())
	for _, other := range bindingsOf(d.Call, parent) {
		if other.Key != d.Key && other.Private.Text("tagKey") == key.Key.Path() {
			return apierror.AlreadyExists("'%s' already has a value of '%s'.", parent, key.Doc.Text("namespacedName"))
		}
	}
	d.Use(tag)
	d.Doc["name"] = "tagBindings/" + url.PathEscape(parent) + "/" + tag.Path()
	d.Private["parent"], d.Private["tagKey"] = parent, key.Key.Path()
	return nil
}

func bindingsOf(r resource.Reader, parent string) []*store.Record {
	return slices.DeleteFunc(all(r, "tagBindings"), func(binding *store.Record) bool { return binding.Private.Text("parent") != parent })
}

// bindFirstTags binds the tags that a folder or a project is created with.
func bindFirstTags(d *resource.Draft) error {
	if d.Old != nil {
		return nil
	}
	tags := d.Doc.Object("tags")
	for _, key := range tags.Keys() {
		value, _ := tags[key].(string)
		if !strings.Contains(value, "/") {
			value = key + "/" + value
		}
		binding := document.Object{"parent": fullNamePrefix + d.Doc.Text("name"), "tagValueNamespacedName": value}
		id, err := bindingName(d.Call, binding)
		if err != nil {
			return err
		}
		if _, err := d.Create(store.Key{Service: api, Collection: "tagBindings", Name: id}, binding); err != nil {
			return err
		}
	}
	return nil
}

func unbindTags(d *resource.Draft) error {
	for _, binding := range bindingsOf(d.Call, fullNamePrefix+d.Doc.Text("name")) {
		if err := d.Delete(binding.Key); err != nil {
			return err
		}
	}
	return nil
}

// tagBindingGateway makes one segment of a binding's name, which a URL spreads over three.
func tagBindingGateway(r *http.Request, to resource.Address) resource.Gateway {
	binding, ok := strings.CutPrefix(to.Path, "tagBindings/")
	if !ok || r.Method != http.MethodDelete {
		return nil
	}
	return func(x *resource.Exchange) error {
		segment := strings.ReplaceAll(unescapedOnce(binding), "/", "%2F")
		answer, err := x.Invoke(resource.Invocation{HTTP: r.Method, Path: "tagBindings/" + segment})
		if err != nil {
			return err
		}
		return x.ReplyJSON(answer)
	}
}

// unescapedOnce undoes the second escaping that Google's generated clients give a name's slashes.
func unescapedOnce(binding string) string { return strings.ReplaceAll(binding, "%252F", "%2F") }
