package resourcemanager_test

import (
	"net/url"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/tenant"
)

func newTag(api *apitest.Client, parent, key string, values ...string) (keyName string, valueNames []string) {
	keyName = finish(api, "POST", "tagKeys/", `{"parent": "`+parent+`", "shortName": "`+key+`"}`).Text("name")
	for _, value := range values {
		valueNames = append(valueNames, finish(api, "POST", "tagValues", `{"parent": "`+keyName+`", "shortName": "`+value+`"}`).Text("name"))
	}
	return keyName, valueNames
}

func TestTagsAreFoundByNamespacedName(t *testing.T) {
	api, number := apitest.Start(t), resource.NewProject("demo-project").Number
	api.Refused("GET", v3+"tagKeys/namespaced?name=demo-project/env", "", 403, "may not exist")
	key, values := newTag(api, "projects/demo-project", "env", "prod")
	apitest.Expect(t, api.Get(v3+"tagKeys/namespaced?name=demo-project/env"), `{"name": "`+key+`", "parent": "projects/`+number+`"}`)
	apitest.Expect(t, api.Get(v3+"tagValues/namespaced?name="+number+"/env/prod"),
		`{"name": "`+values[0]+`", "namespacedName": "demo-project/env/prod"}`)
	apitest.Expect(t, api.Get(v3+"tagValues?parent="+key), `{"tagValues[0].shortName": "prod"}`)
	api.Refused("POST", v3+"tagKeys", `{"parent": "projects/`+number+`", "shortName": "env"}`, 409, "already exists")
	api.Refused("DELETE", v3+key, "", 400, values[0])
	api.Refused("PATCH", v3+key, `{"allowedValuesRegex": "("}`, 400, "allowed_values_regex")
	api.Refused("POST", v3+"tagValues", `{"parent": "`+key+`", "shortName": "a/b"}`, 400, "no quotes or slashes")
	for _, tag := range []string{key, values[0]} {
		api.Refused("PATCH", v3+tag, `{"shortName": "other"}`, 400, "cannot be modified")
		api.Refused("PATCH", v3+tag+"?updateMask=parent", `{}`, 400, "update mask")
	}
}

func TestBindingsAreInherited(t *testing.T) {
	api := apitest.Start(t)
	key, values := newTag(api, org, "env", "prod", "dev")
	api.Do("POST", v3+"projects", `{"projectId": "tagged", "parent": "`+org+`", "tags": {"`+tenant.Organization+`/env": "prod"}}`)
	const instance = "//compute.googleapis.com/projects/tagged/zones/us-central1-a/instances/1"
	apitest.Expect(t, api.Get(v3+"effectiveTags?parent="+instance),
		`{"effectiveTags[0].tagValue": "`+values[0]+`", "effectiveTags[0].inherited": true}`)

	binding := finish(api, "POST", "tagBindings", `{"parent": "`+instance+`", "tagValue": "`+values[1]+`"}`).Text("name")
	apitest.Expect(t, api.Get(v3+"tagBindings/?parent="+instance),
		`{"tagBindings[0].name": "tagBindings/`+url.PathEscape(instance)+`/`+values[1]+`",
		"tagBindings[0].tagValueNamespacedName": "`+tenant.Organization+`/env/dev"}`)
	apitest.Expect(t, api.Get(v3+"effectiveTags?parent="+instance),
		`{"effectiveTags[0].tagKey": "`+key+`", "effectiveTags[0].inherited": null, "effectiveTags[1]": null}`)
	api.Refused("POST", v3+"tagBindings", `{"parent": "`+instance+`", "tagValue": "`+values[0]+`"}`, 409, "already has a value")
	api.Refused("DELETE", v3+values[1], "", 400, "tagBindings")

	api.Do("DELETE", v3+binding, "")
	api.Do("DELETE", v3+"projects/tagged", "")
	for _, tag := range append(values, key) {
		api.Do("DELETE", v3+tag, "")
	}
}

func TestAKeyMayAllowValuesByPattern(t *testing.T) {
	api := apitest.Start(t)
	key := finish(api, "POST", "tagKeys",
		`{"parent": "organizations/42", "shortName": "team", "allowedValuesRegex": "^[a-z]+$"}`).Text("name")
	const parent = "//cloudresourcemanager.googleapis.com/folders/7"
	api.Refused("POST", v3+"tagBindings", `{"parent": "`+parent+`", "tagValueNamespacedName": "42/team/9"}`, 400, "does not match")
	apitest.Expect(t, finish(api, "POST", "tagBindings", `{"parent": "`+parent+`", "tagValueNamespacedName": "42/team/blue"}`),
		`{"name": "tagBindings/`+url.PathEscape(parent)+`/`+key+`", "tagValue": null}`)
}

func TestATagIsDeletedOnlyWithItsCurrentETag(t *testing.T) {
	api := apitest.Start(t)
	key, values := newTag(api, org, "env", "prod")
	for _, tag := range []string{values[0], key} {
		stale := api.Get(v3 + tag).Text("etag")
		current := finish(api, "PATCH", tag, `{"description": "changed"}`).Text("etag")
		api.Refused("DELETE", v3+tag+"?etag="+url.QueryEscape(stale), "", 409, "etag")
		api.Do("DELETE", v3+tag+"?etag="+url.QueryEscape(current), "")
	}
}
