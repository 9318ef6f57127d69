package standard_test

import (
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

const (
	location = "projects/demo/locations/us-central1"

	clusters   = "/workstations/v1/" + location + "/workstationClusters"
	configs    = clusters + "/c/workstationConfigs"
	plans      = "/gkebackup/v1/" + location + "/backupPlans"
	queues     = "/cloudtasks/v2/" + location + "/queues"
	namespaces = "/servicedirectory/v1/" + location + "/namespaces"
	channel    = "/eventarc/v1/" + location + "/googleChannelConfig"

	notFound = `{"error.code": 404, "error.status": "NOT_FOUND"}`
	accepted = `{"error": null}`
)

// A step is a method, a path and a body, and what the answer must have, as for [apitest.Expect].
// In the request, <field> stands for that field of the answer before.
type step struct{ request, want string }

var (
	makeCluster = step{"POST " + clusters + `?workstationClusterId=c {"displayName": "Old", "labels": {"a": "1", "b.c": "2"}}`, accepted}
	makePlan    = step{"POST " + plans + `?backupPlanId=p {"cluster": "one"}`, accepted}

	fieldOfAnswer = regexp.MustCompile(`<\w+>`)
)

// run takes the steps in order, and returns the last answer.
func run(t *testing.T, c *apitest.Client, steps ...step) (answer document.Object) {
	t.Helper()
	for _, s := range steps {
		request := fieldOfAnswer.ReplaceAllStringFunc(s.request, func(field string) string { return answer.Text(strings.Trim(field, "<>")) })
		method, rest, _ := strings.Cut(request, " ")
		path, body, _ := strings.Cut(rest, " ")
		_, answer = c.Send(method, path, body)
		if apitest.Expect(t, answer, s.want); t.Failed() {
			t.Fatalf("%s gave %v", request, answer)
		}
	}
	return answer
}

func runEach(t *testing.T, cases map[string][]step) {
	for name, steps := range cases {
		t.Run(name, func(t *testing.T) { run(t, apitest.Start(t), steps...) })
	}
}

func TestIDs(t *testing.T) {
	runEach(t, map[string][]step{
		"in a parameter": {
			{"POST " + namespaces + `?namespaceId=n {"name": "ignored"}`, `{"name": "` + location + `/namespaces/n"}`},
			{"POST " + namespaces + "?namespaceId=n {}", `{"error.code": 409, "error.status": "ALREADY_EXISTS"}`},
		},
		"in a parameter in snake case": {{"POST " + namespaces + "?namespace_id=n {}", `{"name": "` + location + `/namespaces/n"}`}},
		"missing":                      {{"POST " + namespaces + " {}", `{"error.message": "namespace_id must be specified."}`}},
		"empty in a path":              {{"GET " + namespaces + "//services/s", `{"error.code": 400}`}},
		"with a slash": {
			{"POST " + namespaces + "?namespaceId=a/b {}", `{"error.message": "namespace_id \"a/b\" is not a valid name."}`},
		},
		"in the resource's name": {
			{"POST " + queues + ` {"name": "` + location + `/queues/q"}`, accepted},
			{"GET " + queues + "/q", `{"name": "` + location + `/queues/q"}`},
		},
		"beside the resource": {
			{`POST /spanner/v1/projects/demo/instances {"instanceId": "main", "instance": {"config": "c", "displayName": "Main"}}`, accepted},
			{"GET /spanner/v1/projects/demo/instances/main", `{"name": "projects/demo/instances/main", "displayName": "Main"}`},
		},
		"made by the server": {
			makePlan,
			{"POST " + plans + `/p/backups {"description": "first"}`, accepted},
			{"POST " + plans + `/p/backups {"description": "second"}`, accepted},
			{"GET " + plans + `/p/backups?filter=description=second`, `{"backups[0].description": "second", "backups[1]": null}`},
		},
		"short": {
			{`POST /sql/v1beta4/projects/demo/instances {"name": "db", "settings": {"tier": "db-f1-micro"}}`, accepted},
			{"GET /sql/v1beta4/projects/demo/instances/db", `{"name": "db"}`},
		},
	})
}

func TestSingletonsAndParents(t *testing.T) {
	const config = "/cloudtasks/v2/" + location + "/cmekConfig"
	runEach(t, map[string][]step{
		"a singleton exists beforehand, in each location": {
			{"GET " + config, `{"name": "` + location + `/cmekConfig", "kmsKey": null}`},
			{"PATCH " + config + `?updateMask=kms_key {"kmsKey": "k"}`, `{"kmsKey": "k"}`},
			{"GET " + config, `{"name": "` + location + `/cmekConfig", "kmsKey": "k"}`},
			{"GET " + strings.Replace(config, "us-central1", "us-east1", 1), `{"error": null, "kmsKey": null}`},
		},
		"a singleton needs its parent": {{"GET /dialogflow/v3/" + location + "/agents/a/generativeSettings", notFound}},
		"a child needs its parent": {
			{"POST " + namespaces + "/n/services?serviceId=s {}", notFound},
			{"GET " + namespaces + "/n/services", notFound},
		},
		"a child goes with its parent": {
			{"POST " + namespaces + "?namespaceId=n {}", accepted},
			{"POST " + namespaces + "/n/services?serviceId=s {}", accepted},
			{"DELETE " + namespaces + "/n", accepted},
			{"POST " + namespaces + "?namespaceId=n {}", accepted},
			{"GET " + namespaces + "/n/services/s", notFound},
		},
	})
}

func TestOperations(t *testing.T) {
	const types = "type.googleapis.com/google.cloud.workstations.v1."
	const gatewayAPIs = "/apigateway/v1beta/projects/demo/locations/global/apis"
	runEach(t, map[string][]step{
		"of a create, an update and a delete": {
			{makeCluster.request, `{"done": false, "response": null, "metadata.@type": "` + types + `OperationMetadata"}`},
			{poll, `{"done": true, "metadata.verb": "create", "metadata.target": "` + location + `/workstationClusters/c",
				"response.@type": "` + types + `WorkstationCluster", "response.displayName": "Old"}`},
			{"PATCH " + clusters + `/c?updateMask=displayName {"displayName": "New"}`, accepted},
			{poll, `{"done": true, "metadata.verb": "update", "response.displayName": "New"}`},
			{"DELETE " + clusters + "/c", accepted},
			{poll, `{"done": true, "metadata.verb": "delete", "response.@type": "` + types + `WorkstationCluster", "response.displayName": "New"}`},
		},
		"of a delete that ends with nothing": {
			{"POST " + gatewayAPIs + "?apiId=a {}", accepted},
			{"DELETE " + gatewayAPIs + "/a", accepted},
			{"GET /apigateway/v1beta/<name>", `{"response": {"@type": "type.googleapis.com/google.protobuf.Empty"}}`},
		},
		"of a message that its description names otherwise": {
			{"POST " + gatewayAPIs + "?apiId=a {}", accepted},
			{"GET /apigateway/v1beta/<name>", `{"response.@type": "type.googleapis.com/google.cloud.apigateway.v1beta.Api"}`},
		},
		"in the location": {
			makeCluster,
			{"GET /workstations/v1/" + location + "/operations", `{"operations[0].metadata.verb": "create"}`},
		},
		"below the resource, with its own metadata": {
			{`POST /spanner/v1/projects/demo/instances {"instanceId": "main", "instance": {"config": "c", "displayName": "Main"}}`, accepted},
			{"GET /spanner/v1/projects/demo/instances/main/operations",
				`{"operations[0].metadata.@type": "type.googleapis.com/google.spanner.admin.instance.v1.CreateInstanceMetadata"}`},
		},
		"with a status": {
			{`POST /sql/v1beta4/projects/demo/instances {"name": "db", "settings": {"tier": "db-f1-micro"}}`, `{"status": "RUNNING"}`},
			{"GET /sql/v1beta4/projects/demo/operations/<name>",
				`{"status": "DONE", "operationType": "CREATE", "targetId": "db", "targetProject": "demo", "done": null}`},
		},
	})
}

func TestUpdates(t *testing.T) {
	const patch = "PATCH " + clusters + "/c?updateMask="
	after := func(request, want string) []step {
		return []step{makeCluster, {request, accepted}, {"GET " + clusters + "/c", want}}
	}
	runEach(t, map[string][]step{
		"a mask picks fields": after(patch+`display_name {"displayName": "New", "labels": {}}`, `{"displayName": "New", "labels.a": "1"}`),
		"a mask clears":       after(patch+"labels {}", `{"displayName": "Old", "labels": null}`),
		"a star replaces":     after(patch+`* {"displayName": "New"}`, `{"displayName": "New", "labels": null}`),
		"a map's key":         after(patch+`labels.a {"labels": {"a": "3", "d": "4"}}`, `{"labels": {"a": "3", "b.c": "2"}}`),
		"a quoted key":        after(patch+"labels.%60b.c%60 {}", `{"labels": {"a": "1"}}`),
		"no mask merges":      after(patch+` {"displayName": "New"}`, `{"displayName": "New", "labels.a": "1"}`),
		"outputs are ignored": after(patch+`degraded {"degraded": true}`, `{"degraded": null}`),
		"a star in a path":    after(patch+`labels.*.x {"labels": {"d": "4"}}`, `{"labels.d": "4", "labels.a": null}`),
		"the path repeated":   after(patch+`displayName {"displayName": "New", "cluster": "clusters/c"}`, `{"displayName": "New"}`),
		"an unknown field":    after(patch+`hidden_part {"hiddenPart": {"a": [1]}}`, `{"hiddenPart": {"a": [1]}, "displayName": "Old"}`),
		"an unknown path":     {makeCluster, {patch + "colour {}", `{"error.status": "INVALID_ARGUMENT"}`}},
		"etags": {
			makeCluster,
			{patch + `displayName {"etag": "c3RhbGU="}`, `{"error.code": 409, "error.status": "ABORTED"}`},
			{"DELETE " + clusters + "/c?etag=c3RhbGU", `{"error.status": "ABORTED"}`},
			{"GET " + clusters + "/c", `{"displayName": "Old"}`},
			{patch + `displayName {"etag": "<etag>"}`, accepted},
		},
		"validateOnly": {
			{"POST " + clusters + "?workstationClusterId=c&validateOnly=true {}", accepted},
			{"GET " + clusters + "/c", notFound},
			makeCluster,
			{"POST " + clusters + "?workstationClusterId=c&validateOnly=true {}", `{"error.status": "ALREADY_EXISTS"}`},
			{patch + "displayName&validateOnly=true {}", accepted},
			{"DELETE " + clusters + "/c?validateOnly=true", accepted},
			{"GET " + clusters + "/c", `{"displayName": "Old"}`},
		},
		"allowMissing": {
			{patch + `displayName {"displayName": "New"}`, notFound},
			{patch + `displayName&allowMissing=true {"displayName": "New"}`, accepted},
			{"GET " + clusters + "/c", `{"displayName": "New"}`},
		},
		"a patch that is declared to replace": {
			{"POST /cloudbuild/v1/projects/demo/triggers " + `{"name": "t", "description": "Old"}`, accepted},
			{"PATCH /cloudbuild/v1/projects/demo/triggers/<id> " + `{"name": "t"}`, `{"name": "t", "description": null}`},
		},
		"an unknown field is cleared": {
			{"POST " + clusters + `?workstationClusterId=c {"hidden": true}`, accepted},
			{"GET " + clusters + "/c", `{"hidden": true}`},
			{patch + "hidden {}", accepted},
			{"GET " + clusters + "/c", `{"hidden": null}`},
		},
		"allowMissing where the method lacks it": {{"PATCH " + plans + `/p?allowMissing=true {"cluster": "one"}`, notFound}},
	})
}

func TestValues(t *testing.T) {
	config := func(body, want string) []step {
		return []step{makeCluster, {"POST " + configs + "?workstationConfigId=w " + body, accepted}, {"GET " + configs + "/w", want}}
	}
	runEach(t, map[string][]step{
		"a zero is dropped": config(`{"enableAuditAgent": false, "displayName": ""}`, `{"enableAuditAgent": null, "displayName": null}`),
		"a zero with presence is kept": {
			{"POST /alloydb/v1/" + location + `/clusters?clusterId=c {"network": "n", "automatedBackupPolicy": {"enabled": false}}`, accepted},
			{"GET /alloydb/v1/" + location + "/clusters/c", `{"automatedBackupPolicy.enabled": false}`},
		},
		"durations":      config(`{"idleTimeout": "60.000s", "runningTimeout": "1.5s"}`, `{"idleTimeout": "60s", "runningTimeout": "1.500s"}`),
		"a bad duration": {makeCluster, {"POST " + configs + `?workstationConfigId=w {"idleTimeout": "1h"}`, `{"error.code": 400}`}},
		"ready":          {makePlan, {"GET " + plans + "/p", `{"state": "READY"}`}},
		"running":        {{"POST " + queues + ` {"name": "` + location + `/queues/q", "state": "PAUSED"}`, `{"state": "RUNNING"}`}},
	})
}

func TestTheJournalHasTheSpellingThatWasSent(t *testing.T) {
	c := apitest.Start(t)
	run(t, c, makeCluster, step{"POST " + configs + `?workstationConfigId=w {"idleTimeout": "60.0s"}`, accepted})
	written := c.LastEntry().Resources[0]
	apitest.Expect(t, written.Sent, `{"idleTimeout": "60.0s"}`)
	apitest.Expect(t, written.Stored, `{"idleTimeout": "60s"}`)
}

func TestUIDsTimesAndETags(t *testing.T) {
	var elapsed atomic.Int64
	start := time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC)
	c := apitest.Start(t, emulator.Clock(func() time.Time { return start.Add(time.Duration(elapsed.Load())) }))
	get := "GET " + clusters + "/c"
	made := run(t, c, makeCluster, step{get, `{"createTime": "2026-03-01T00:00:00Z", "updateTime": "2026-03-01T00:00:00Z"}`})
	if err := uuid.Validate(made.Text("uid")); err != nil {
		t.Errorf("the uid %q: %v", made.Text("uid"), err)
	}

	elapsed.Add(int64(time.Hour))
	updated := run(t, c, step{"PATCH " + clusters + "/c?updateMask=* {}", accepted},
		step{get, `{"createTime": "2026-03-01T00:00:00Z", "updateTime": "2026-03-01T01:00:00Z", "uid": "` + made.Text("uid") + `"}`})
	if updated.Text("etag") == made.Text("etag") {
		t.Errorf("the etag is still %q", made.Text("etag"))
	}

	again := run(t, c, step{"DELETE " + clusters + "/c", accepted}, makeCluster, step{get, accepted})
	if again.Text("uid") == made.Text("uid") {
		t.Error("a new resource has the uid of the deleted one")
	}
}

func TestRefusalsFromTheDescription(t *testing.T) {
	c := apitest.Start(t)
	run(t, c, makePlan, makeCluster, step{"POST " + configs + "?workstationConfigId=w {}", accepted})
	c.ExpectRefusals(t, []apitest.Case{
		{ID: "schema.required-missing", Request: "POST " + plans + "?backupPlanId=q", Body: "{}", Want: "cluster is required"},
		{ID: "schema.immutable-changed", Request: "PATCH " + plans + "/p", Body: `{"cluster": "two"}`, Want: "cluster is immutable"},
		{ID: "schema.force-required", Request: "DELETE " + clusters + "/c", Want: "workstationConfigs/w"},
	})
	run(t, c,
		step{"PATCH " + plans + `/p {"cluster": "one"}`, accepted},
		step{"DELETE " + clusters + "/c?force=true", accepted},
		step{"GET " + configs + "/w", notFound},
	)
}

func TestPoliciesAndLists(t *testing.T) {
	const bindings = `"bindings": [{"role": "roles/viewer", "members": ["user:ada@example.com"]}]`
	namespace := func(id, team string) step {
		return step{"POST " + namespaces + "?namespaceId=" + id + ` {"labels": {"team": "` + team + `"}}`, accepted}
	}
	among := func(steps ...step) []step {
		return append([]step{namespace("a", "red"), namespace("b", "blue"), namespace("c", "red")}, steps...)
	}
	named := func(i, id string) string {
		return `"namespaces[` + i + `].name": "` + location + "/namespaces/" + id + `"`
	}
	runEach(t, map[string][]step{
		"a policy is its resource's own": among(
			step{"POST " + namespaces + `/a:setIamPolicy {"policy": {` + bindings + "}}", "{" + bindings + "}"},
			step{"POST " + namespaces + "/a:getIamPolicy", "{" + bindings + "}"},
			step{"POST " + namespaces + "/b:getIamPolicy", `{"error": null, "bindings": null}`},
			step{"DELETE " + namespaces + "/a", accepted},
			step{"POST " + namespaces + "/a:getIamPolicy", notFound},
			namespace("a", "red"),
			step{"POST " + namespaces + "/a:getIamPolicy", `{"error": null, "bindings": null}`},
		),
		"a filter":             among(step{"GET " + namespaces + "?filter=labels.team=red", "{" + named("0", "a") + "," + named("1", "c") + "}"}),
		"a filter that is bad": among(step{"GET " + namespaces + "?filter=(", `{"error.code": 400}`}),
		"pages": among(
			step{"GET " + namespaces + "?pageSize=2", "{" + named("1", "b") + `, "namespaces[2]": null}`},
			step{"GET " + namespaces + "?pageSize=2&pageToken=<nextPageToken>", "{" + named("0", "c") + `, "nextPageToken": null}`},
		),
		"every location": among(step{"GET /servicedirectory/v1/projects/demo/locations/-/namespaces", "{" + named("2", "c") + "}"}),
		"an empty list":  {{"GET " + namespaces, `{"error": null, "namespaces": null}`}},
	})
}
