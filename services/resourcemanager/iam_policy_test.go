package resourcemanager_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

func TestIAMPolicyRefusals(t *testing.T) {
	const (
		project = "/cloudresourcemanager/v1/projects/demo-project"
		account = "/iam/v1/projects/demo-project/serviceAccounts/worker@demo-project.iam.gserviceaccount.com"
		liz     = "user:liz@example.com"
	)
	policy := func(role, member, expression string) string {
		condition := ""
		if expression != "" {
			condition = `, "condition": {"title": "t", "expression": "` + expression + `"}`
		}
		return `{"policy": {"version": 3, "bindings": [{"role": "` + role + `", "members": ["` + member + `"]` + condition + `}]}}`
	}
	api := apitest.Start(t)
	api.Do("POST", "/iam/v1/projects/demo-project/serviceAccounts", `{"accountId": "worker"}`)
	api.Do("POST", account+":setIamPolicy", policy("roles/iam.workloadIdentityUser", "serviceAccount:demo-project.svc.id.goog[a/b]",
		"resource.name.extract('a/{b}') != '' && api.getAttribute('c', []).hasOnly(['d']) || request.time < timestamp('2030-01-01T00:00:00Z')"))

	var cases []apitest.Case
	for _, c := range []struct{ id, on, body, words string }{
		{"iam.policy.custom-role-unqualified", project, policy("roles/deployer", liz, ""), "not supported"},
		{"iam.policy.member-type-miscased", project, policy("roles/viewer", "User:liz@example.com", ""), "unknown type"},
		{"iam.policy.member-not-an-address", project, policy("roles/viewer", "serviceAccount:worker", ""), "e-mail address"},
		{"iam.policy.service-account-as-user", project, policy("roles/viewer", "user:a@b.iam.gserviceaccount.com", ""), `"serviceAccount:a@b`},
		{"iam.policy.condition-on-basic-role", project, policy("roles/editor", liz, "true"), "primitive roles"},
		{"iam.policy.condition-on-public-member", account, policy("roles/iam.serviceAccountUser", "allUsers", "true"), "public resources"},
		{"iam.policy.condition-malformed", project, policy("roles/browser", liz, "resource.name = 'a'"), "compilation failed"},
		{"resourcemanager.project.public-member", project, policy("roles/viewer", "allUsers", ""), "invalid argument"},
		{"resourcemanager.project.legacy-storage-role", project, policy("roles/storage.legacyBucketReader", liz, ""), "not supported"},
		{"iam.serviceAccount.role-unsupported", account, policy("roles/storage.admin", liz, ""), "not supported"},
	} {
		cases = append(cases, apitest.Case{ID: c.id, Request: "POST " + c.on + ":setIamPolicy", Body: c.body, Want: c.words, Read: c.on})
	}
	api.ExpectRefusals(t, cases)
}

func TestTheCallerMayBeNamedAsAUser(t *testing.T) {
	const bindings = `[{"role": "roles/viewer", "members": ["user:gcpsim@gcpsim.iam.gserviceaccount.com"]}]`
	api := apitest.Start(t)
	policy := api.Do("POST", "/cloudresourcemanager/v1/projects/demo-project:setIamPolicy", `{"policy": {"bindings": `+bindings+`}}`)
	apitest.Expect(t, policy, `{"bindings": `+bindings+`}`)
}
