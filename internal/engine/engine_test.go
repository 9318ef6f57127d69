package engine_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const (
	project     = "/compute/v1/projects/demo-project"
	beta        = "/compute/beta/projects/demo-project"
	networks    = project + "/global/networks"
	subnetworks = project + "/regions/us-west1/subnetworks"
	addresses   = project + "/regions/us-west1/addresses"
	links       = "https://www.googleapis.com" + project
)

func names(items []document.Object) string {
	var all []string
	for _, item := range items {
		all = append(all, item.Text("name"))
	}
	return strings.Join(all, " ")
}

func TestBadInputIsRefusedAndChangesNothing(t *testing.T) {
	c := apitest.Start(t)
	for _, tc := range []struct {
		method, path, body string
		status             int
		reason, words      string
	}{
		{"POST", networks, `{"name": "a"`, 400, "parseError", "Invalid JSON"},
		{"POST", networks, `[]`, 400, "parseError", "must be an object"},
		{"POST", networks, `{"name": "a", "x": ` + strings.Repeat("[", 101), 400, "parseError", "nested more than 100"},
		{"POST", networks, `{"name": "a", "description": "` + strings.Repeat("x", resource.MaxBodyBytes) + `"}`, 400, "badRequest", "exceeds the limit"},
		{"POST", networks, `{"name": "a", "mtu": "big"}`, 400, "invalid", "resource.mtu"},
		{"POST", networks, `{"name": "a", "routingConfig": {"routingMode": "SIDEWAYS"}}`, 400, "invalid", "SIDEWAYS"},
		{"POST", networks, `{}`, 400, "required", "resource.name"},
		{"POST", networks, `{"name": "Not_Legal"}`, 400, "invalid", "Must be a match of regex"},
		{"POST", networks, `{"name": "default"}`, 409, "alreadyExists", "already exists"},
		{"POST", networks + "?fields=nope", `{"name": "a"}`, 400, "invalidParameter", "nope"},
		{"POST", subnetworks, `{"name": "a", "network": "absent", "ipCidrRange": "10.0.0.0/24"}`, 404, "notFound", "global/networks/absent"},
		{"POST", subnetworks, `{"name": "a", "network": "global/routes/r", "ipCidrRange": "10.0.0.0/24"}`, 400, "invalid", "malformed"},
		{"POST", project + "/regions/atlantis1/addresses", `{"name": "a"}`, 400, "invalid", "Unknown region"},
		{"GET", networks + "/absent", ``, 404, "notFound", "was not found"},
		{"PATCH", networks + "/absent", `{}`, 404, "notFound", "was not found"},
		{"DELETE", networks + "/absent", ``, 404, "notFound", "was not found"},
		{"GET", networks + "?filter=name", ``, 400, "invalid", "filter"},
		{"GET", networks + "?pageToken=x", ``, 400, "invalid", "pageToken"},
		{"GET", networks + "?maxResults=-1", ``, 400, "invalid", "maxResults"},
		{"GET", networks + "?orderBy=colour", ``, 400, "invalid", "orderBy"},
		{"GET", "/compute/v1/projects/123456/global/networks", ``, 404, "notFound", "projects/123456"},
		{"GET", "/compute/v1/projects/Bad_Project/global/networks", ``, 400, "invalid", "project"},
		{"POST", project + "/moveDisk", `{}`, 501, "notImplemented", "compute.projects.moveDisk"},
		{"GET", project + "/global/unheardOf", ``, 501, "notImplemented", "no such method"},
	} {
		refusal := c.Refused(tc.method, tc.path, tc.body, tc.status, tc.words)
		apitest.Expect(t, refusal, fmt.Sprintf(`{"code": %d, "errors[0].reason": %q, "errors[0].domain": "global"}`, tc.status, tc.reason))
	}
	if got := names(c.Get(networks).Objects("items")) + "|" + names(c.Get(subnetworks).Objects("items")); got != "default|default" {
		t.Errorf("networks and subnetworks: %s", got)
	}
	apitest.Expect(t, c.Get(project+"/global/operations"), `{"items": null}`)
}

func TestOperationIsRunningAndThenDone(t *testing.T) {
	c := apitest.Start(t)
	started := c.Do("POST", addresses, `{"name": "a"}`)
	apitest.Expect(t, started, `{"status": "RUNNING", "endTime": null, "operationType": "insert", "region": "`+links+`/regions/us-west1"}`)
	operation := project + "/regions/us-west1/operations/" + started.Text("name")
	want := `{"status": "DONE", "error": null, "targetId": "` + c.Get(addresses+"/a").Text("id") + `"}`
	apitest.Expect(t, c.Get(operation), want)
	apitest.Expect(t, c.Do("POST", operation+"/wait", ""), want)
}

func TestReferences(t *testing.T) {
	c := apitest.Start(t)
	c.Do("POST", networks, `{"name": "n", "autoCreateSubnetworks": false}`)
	number := resource.NewProject("demo-project").Number
	for i, spelling := range []string{
		"n", "global/networks/n", "projects/demo-project/global/networks/n", "projects/" + number + "/global/networks/n",
		"https://compute.googleapis.com" + beta + "/global/networks/n", c.URL + networks + "/n",
	} {
		c.Do("POST", subnetworks, fmt.Sprintf(`{"name": "s%d", "network": %q, "ipCidrRange": "10.0.%[1]d.0/24"}`, i, spelling))
		apitest.Expect(t, c.Get(fmt.Sprintf("%s/s%d", subnetworks, i)), `{"network": "`+links+`/global/networks/n"}`)
	}

	c.Do("POST", addresses, `{"name": "a", "addressType": "INTERNAL", "subnetwork": "s0"}`)
	refusal := c.Refused("DELETE", subnetworks+"/s0", "", 400, "is already being used by 'projects/demo-project/regions/us-west1/addresses/a'")
	apitest.Expect(t, refusal, `{"errors[0].reason": "resourceInUseByAnotherResource"}`)
	c.Do("DELETE", addresses+"/a", "")
	c.Do("DELETE", subnetworks+"/s0", "")

	// Another project's default network is there although that project was never used.
	c.Do("POST", addresses, `{"name": "b", "addressType": "INTERNAL", "subnetwork": "projects/host/regions/us-west1/subnetworks/default"}`)
}

func TestVersionsShareState(t *testing.T) {
	c := apitest.Start(t)
	policy := "/regions/us-west1/resourcePolicies"
	c.Do("POST", beta+policy, `{"name": "p", "description": "`+links+`", "groupPlacementPolicy": {"maxDistance": 1, "vmCount": 2}}`)
	apitest.Expect(t, c.Get(beta+policy+"/p"), `{
		"selfLink": "https://www.googleapis.com`+beta+policy+`/p", "description": "`+links+`", "groupPlacementPolicy.maxDistance": 1}`)
	apitest.Expect(t, c.Get(project+policy+"/p"), `{"selfLink": "`+links+policy+`/p", "groupPlacementPolicy": {"vmCount": 2}}`)
}

func TestPatchAndUpdate(t *testing.T) {
	c := apitest.Start(t)
	const checks = project + "/global/healthChecks"
	c.Do("POST", checks, `{"name": "h", "description": "d", "id": "1", "type": "TCP", "tcpHealthCheck": {"port": 80, "request": "a"}}`)
	id := c.Get(checks + "/h").Text("id")
	c.Do("PATCH", checks+"/h", `{"description": null, "tcpHealthCheck": {"response": "b"}, "id": "2", "name": "other"}`)
	apitest.Expect(t, c.Get(checks+"/h"), `{"name": "h", "description": null, "tcpHealthCheck.request": "a", "tcpHealthCheck.response": "b", "id": "`+id+`"}`)
	c.Do("PUT", checks+"/h", `{"description": "again", "type": "TCP", "tcpHealthCheck": {"port": 80}}`)
	apitest.Expect(t, c.Get(checks+"/h"), `{"name": "h", "tcpHealthCheck.request": null, "description": "again", "id": "`+id+`"}`)

	const policies = project + "/regions/us-west1/resourcePolicies"
	c.Do("POST", policies, `{"name": "p", "description": "d"}`)
	c.Refused("PATCH", policies+"/p?updateMask=nope", `{}`, 400, "nope")
	c.Do("PATCH", policies+"/p?updateMask=description,status", `{}`)
	apitest.Expect(t, c.Get(policies+"/p"), `{"description": null, "status": "READY"}`)
}

func TestSetLabelsNeedsTheFingerprint(t *testing.T) {
	c := apitest.Start(t)
	c.Do("POST", addresses, `{"name": "a"}`)
	body := `{"labels": {"k": "v"}, "labelFingerprint": "` + c.Get(addresses+"/a").Text("labelFingerprint") + `"}`
	c.Refused("POST", addresses+"/a/setLabels", `{"labels": {"k": "v"}}`, 412, "fingerprint")
	c.Do("POST", addresses+"/a/setLabels", body)
	c.Refused("POST", addresses+"/a/setLabels", body, 412, "fingerprint")
	apitest.Expect(t, c.Get(addresses+"/a"), `{"labels": {"k": "v"}}`)
}

func TestListPagesFiltersAndOrders(t *testing.T) {
	c := apitest.Start(t)
	for _, name := range []string{"c", "a", "e", "b", "d"} {
		c.Do("POST", addresses, `{"name": "`+name+`"}`)
	}
	c.Do("POST", project+"/global/addresses", `{"name": "g"}`)
	c.Do("POST", project+"/regions/asia-east1/addresses", `{"name": "z"}`)

	pages := func(path, items string) string {
		var all []string
		for token, more := "", true; more; more = token != "" {
			page := c.Get(path + "&pageToken=" + token)
			token = page.Text("nextPageToken")
			all = append(all, names(document.Object{"all": page.All(items)}.Objects("all")))
		}
		return strings.Join(all, "|")
	}
	for query, want := range map[string]string{
		"maxResults=2": "a b|c d|e",
		"maxResults=5": "a b c d e",
		"maxResults=2&orderBy=creationTimestamp+desc":         "d b|e a|c",
		"maxResults=2&filter=" + url.QueryEscape("name != b"): "a c|d e",
	} {
		if got := pages(addresses+"?"+query, "items[]"); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
	if got, want := pages(project+"/aggregated/addresses?maxResults=3", "items.*.addresses[]"), "g z a|b c d|e"; got != want {
		t.Errorf("aggregated: got %q, want %q", got, want)
	}
	apitest.Expect(t, c.Get(project+"/aggregated/addresses"), `{"items.regions/us-east1.warning.code": "NO_RESULTS_ON_PAGE"}`)
	apitest.Expect(t, c.Get(addresses+"?maxResults=1&fields=items(name)"), `{"": {"items": [{"name": "a"}]}}`)
}

func TestIAMPolicy(t *testing.T) {
	c := apitest.Start(t)
	const policies = project + "/regions/us-west1/resourcePolicies"
	c.Refused("GET", policies+"/p/getIamPolicy", "", 404, "not found")
	c.Do("POST", policies, `{"name": "p"}`)
	apitest.Expect(t, c.Get(policies+"/p/getIamPolicy"), `{"": {"etag": "ACAB"}}`)

	const bindings = `[{"role": "roles/browser", "members": ["user:a@example.com"], "condition": {"expression": "true"}}]`
	c.Do("POST", policies+"/p/setIamPolicy", `{"policy": {"version": 3, "etag": "ACAB", "bindings": `+bindings+`}}`)
	c.Refused("POST", policies+"/p/setIamPolicy", `{"policy": {"etag": "ACAB"}}`, 412, "concurrent policy changes")
	c.Refused("POST", policies+"/p/setIamPolicy", `{"policy": {"bindings": [{"role": "roles/viewer", "members": ["bob"]}]}}`, 400, "bob")
	apitest.Expect(t, c.Get(policies+"/p/getIamPolicy?optionsRequestedPolicyVersion=3"), `{"version": 3, "bindings": `+bindings+`}`)
	apitest.Expect(t, c.Do("POST", policies+"/p/testIamPermissions", `{"permissions": ["a.b.c"]}`), `{"permissions": ["a.b.c"]}`)

	c.Do("DELETE", policies+"/p", "")
	c.Do("POST", policies, `{"name": "p"}`)
	apitest.Expect(t, c.Get(policies+"/p/getIamPolicy"), `{"bindings": null}`)
}

func TestTheEnginesOwnMutationsCanBeSwitchedOff(t *testing.T) {
	for id, tc := range map[string]struct{ path, on, off string }{
		"compute.reference.expanded":      {"network", `"` + links + `/global/networks/default"`, `"default"`},
		"schema.canonical-spelling":       {"stackType", `"IPV4_ONLY"`, `"ipv4_only"`},
		"schema.output-only-ignored":      {"state", `null`, `"DRAINING"`},
		"schema.input-only-omitted":       {"params", `null`, `{"resourceManagerTags": {"a": "b"}}`},
		"schema.empty-collection-omitted": {"secondaryIpRanges", `null`, `[]`},
	} {
		for want, options := range map[string][]emulator.Option{tc.on: nil, tc.off: {emulator.DisableMutation(id)}} {
			c := apitest.Start(t, options...)
			c.Do("POST", subnetworks, `{"name": "s", "network": "default", "ipCidrRange": "10.0.0.0/24", "stackType": "ipv4_only",
				"state": "DRAINING", "params": {"resourceManagerTags": {"a": "b"}}, "secondaryIpRanges": []}`)
			apitest.Expect(t, c.Get(subnetworks+"/s"), fmt.Sprintf(`{%q: %s}`, tc.path, want))
		}
	}
}
