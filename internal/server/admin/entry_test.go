package admin_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
)

func TestAnEntryNamesItsTarget(t *testing.T) {
	const topics = "/pubsub/v1/projects/mine/topics"
	c := apitest.Start(t)
	for _, test := range []struct{ method, path, body, want string }{
		{"GET", "/storage/v1/b/files", "", "storage/b/files"}, // which does not exist yet
		{"POST", "/storage/v1/b?project=mine", `{"name": "files"}`, "storage/b/files"},
		{"PATCH", "/storage/v1/b/files", `{`, "storage/b/files"},
		{"POST", "/upload/storage/v1/b/files/o?uploadType=media&name=a%2Fb", "{}", "storage/b/files/o/a%2Fb"},
		{"GET", "/storage/v1/b/files/o/a%2Fb?alt=media", "", "storage/b/files/o/a%2Fb"},
		{"GET", "/files/a/b", "", "storage/b/files/o/a%2Fb"},
		{"PUT", topics + "/events", "{}", "pubsub/projects/mine/topics/events"},
		{"GET", topics + "/events:getIamPolicy", "", "pubsub/projects/mine/topics/events"},
		{"GET", topics, "", ""},
	} {
		c.Send(test.method, test.path, test.body)
		if got := c.LastEntry().Target; got != test.want {
			t.Errorf("%s %s: got %q, want %q", test.method, test.path, got, test.want)
		}
	}
}

func TestAnUpdateKeepsWhatItsBodyHeld(t *testing.T) {
	const topic = "/pubsub/v1/projects/mine/topics/events"
	c := apitest.Start(t)
	c.Do(http.MethodPut, topic, `{"labels": {"team": "data"}}`)
	if patch := c.LastEntry().Resources[0].Patch; patch != nil {
		t.Errorf("a create has the patch %v", patch)
	}
	const patch = `{"messageRetentionDuration": "600.0s"}`
	c.Do(http.MethodPatch, topic, `{"topic": `+patch+`, "updateMask": "messageRetentionDuration"}`)
	updated := c.LastEntry().Resources[0]
	if !document.Equal(updated.Patch, document.MustParse(patch)) {
		t.Errorf("got the patch %v", updated.Patch)
	}
	apitest.Expect(t, updated.Sent, `{"labels.team": "data"}`)
}

func TestACustomMethodHasNoPatch(t *testing.T) {
	c := apitest.Start(t)
	c.Do(http.MethodPost, "/storage/v1/b?project=mine", `{"name": "files"}`)
	c.Do(http.MethodPut, "/storage/v1/b/files/iam", `{"bindings": [{"role": "roles/storage.admin", "members": ["user:ann@example.com"]}]}`)
	for _, written := range c.LastEntry().Resources {
		if written.Patch != nil {
			t.Errorf("%s has the patch %v", written.Name, written.Patch)
		}
	}
}

func TestAnEntryKeepsTheStartOfAMalformedBody(t *testing.T) {
	c := apitest.Start(t)
	long := "{" + strings.Repeat("x", journal.MaxMalformedBytes-1)
	for body, want := range map[string]string{
		`{"name": "files",}`:      `{"name": "files",}`,
		`{"password": "hunter2",`: `{"password (redacted)`,
		long + long:               long + "…",
		`{"name": "files"}`:       "",
	} {
		c.Send(http.MethodPost, "/storage/v1/b?project=mine", body)
		if got := c.LastEntry().MalformedBody; got != want {
			t.Errorf("%.50s: got %.50q, of %d bytes", body, got, len(got))
		}
	}
}

func TestASecretSentBareIsNotJournalled(t *testing.T) {
	const secrets = "/secretmanager/v1/projects/mine/secrets"
	c := apitest.Start(t)
	c.Do(http.MethodPost, secrets+"?secretId=db", `{"replication": {"automatic": {}}}`)
	c.Refused(http.MethodPost, secrets+"/db:addVersion", "hunter2", http.StatusBadRequest, "Invalid JSON")
	if shown := c.Journal(); strings.Contains(shown, "hunter2") {
		t.Errorf("the journal shows the secret: %s", shown)
	}
}

func TestAPatchOfASecretValueIsNotJournalled(t *testing.T) {
	const configs = "/runtimeconfig/v1beta1/projects/mine/configs"
	const variables = configs + "/app/variables"
	c := apitest.Start(t)
	c.Do(http.MethodPost, configs, `{"name": "projects/mine/configs/app"}`)
	c.Do(http.MethodPost, variables, `{"name": "projects/mine/configs/app/variables/db-password", "value": "b2xk"}`)
	c.Do(http.MethodPut, variables+"/db-password", `{"value": "aHVzaGVk"}`)
	c.Refused(http.MethodPut, variables+"/other-password", `{"value": "aHVzaGVk"}`, http.StatusNotFound, "not found")
	if shown := c.Journal(); strings.Contains(shown, "aHVzaGVk") {
		t.Errorf("the journal shows the secret: %s", shown)
	}
}
