package standard_test

import (
	"net/http"
	"regexp"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

const (
	project     = "/cloudresourcemanager/v1/projects/demo-project"
	viewers     = `"bindings": [{"role": "roles/viewer", "members": ["user:liz@example.com"]}]`
	conditional = `"bindings": [{"role": "roles/browser", "members": ["user:liz@example.com"], "condition": {"expression": "true"}}]`
	audits      = `"auditConfigs": [{"service": "allServices", "auditLogConfigs": [{"logType": "DATA_READ"}]}]`
	atVersion3  = `{"options": {"requestedPolicyVersion": 3}}`
)

func TestPolicyMask(t *testing.T) {
	api := apitest.Start(t)
	for _, step := range []struct{ mask, policy, want string }{
		{"", viewers + "," + audits, viewers + `, "auditConfigs": null`},
		{"auditConfigs", audits, viewers + "," + audits},
		{"", `"version": 3,` + conditional, conditional + "," + audits},
		{"audit_configs", "", conditional + `, "version": 3, "auditConfigs": null`},
		{"bindings,etag,auditConfigs", audits, audits + `, "bindings": null`},
	} {
		answer := api.Do("POST", project+":setIamPolicy", `{"updateMask": "`+step.mask+`", "policy": {`+step.policy+"}}")
		apitest.Expect(t, answer, "{"+step.want+"}")
		apitest.Expect(t, api.Do("POST", project+":getIamPolicy", atVersion3), "{"+step.want+"}")
	}
}

func TestPolicyWithoutMaskIsReplacedWhole(t *testing.T) {
	const disks = "/compute/v1/projects/demo-project/zones/us-central1-a/disks"
	api := apitest.Start(t)
	api.Do("POST", disks, `{"name": "d"}`)
	apitest.Expect(t, api.Do("POST", disks+"/d/setIamPolicy", `{"policy": {`+audits+"}}"), "{"+audits+"}")
	apitest.Expect(t, api.Do("POST", disks+"/d/setIamPolicy", `{"policy": {`+viewers+"}}"), `{"auditConfigs": null}`)
}

func TestConditionsAreShownOnlyAtVersion3(t *testing.T) {
	const (
		topic = "/pubsub/v1/projects/demo-project/topics/news"
		disks = "/compute/v1/projects/demo-project/zones/us-central1-a/disks"
	)
	api := apitest.Start(t)
	api.Do("PUT", topic, "{}")
	api.Do("POST", disks, `{"name": "d"}`)
	for _, test := range []struct{ owner, method, query, body string }{
		{project + ":", "POST", "", atVersion3},
		{topic + ":", "GET", "?options.requestedPolicyVersion=3", ""},
		{disks + "/d/", "GET", "?optionsRequestedPolicyVersion=3", ""},
	} {
		set := api.Do("POST", test.owner+"setIamPolicy", `{"policy": {"version": 3,`+conditional+"}}")
		apitest.Expect(t, api.Do(test.method, test.owner+"getIamPolicy"+test.query, test.body), `{"version": 3,`+conditional+"}")

		old := api.Do(test.method, test.owner+"getIamPolicy", "")
		apitest.Expect(t, old, `{"version": 1, "bindings[0].condition": null, "etag": "`+set.Text("etag")+`"}`)
		role := old.Text("bindings[0].role")
		if !regexp.MustCompile(`^roles/browser_withcond_[0-9a-f]{20}$`).MatchString(role) {
			t.Errorf("%s: at version 1 the role is %q", test.owner, role)
		}
	}
	api.Refused("GET", topic+":getIamPolicy?options.requestedPolicyVersion=2", "", http.StatusBadRequest, "0, 1 or 3")
	api.Refused("POST", project+":getIamPolicy", `{"options": {"requestedPolicyVersion": 4}}`, http.StatusBadRequest, "0, 1 or 3")
}

func TestPolicyVersionRefusals(t *testing.T) {
	const set = project + ":setIamPolicy"
	api := apitest.Start(t)
	etag := api.Do("POST", set, `{"policy": {"version": 3,`+conditional+"}}").Text("etag")
	var cases []apitest.Case
	for _, c := range []struct{ id, body, words string }{
		{"iam.policy.version-invalid", `{"policy": {"version": 2}}`, "0, 1 or 3"},
		{"iam.policy.conditions-need-version-3", `{"policy": {"version": 1,` + conditional + "}}", "must be at least 3"},
		{"iam.policy.version-lowered", `{"policy": {"etag": "` + etag + `",` + viewers + "}}", "cannot be less than"},
		{"iam.policy.mask-invalid", `{"policy": {}, "updateMask": "binding"}`, "binding"},
	} {
		cases = append(cases, apitest.Case{ID: c.id, Request: "POST " + set, Body: c.body, Want: c.words, Read: project})
	}
	api.ExpectRefusals(t, cases)

	withoutETag := api.Do("POST", set, `{"policy": {`+viewers+"}}")
	apitest.Expect(t, withoutETag, `{"version": 1,`+viewers+"}")
}
