package cloudfunctions_test

import (
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const (
	parent    = "projects/demo-project/locations/us-central1"
	functions = "/cloudfunctions/v2/" + parent + "/functions"
	create    = "POST " + functions + "?functionId=hook"
	build     = `"buildConfig": {"runtime": "go123", "source": {"storageSource": {"bucket": "demo-sources", "object": "v1/hook.zip"}}}`
	plain     = `{` + build + `}`
	onMessage = `{` + build + `, "eventTrigger": {"eventType": "google.cloud.pubsub.topic.v1.messagePublished"}}`
)

var number = resource.NewProject("demo-project").Number

// start returns an emulator that holds a function's source.
func start(t *testing.T, options ...emulator.Option) *apitest.Client {
	c := apitest.Start(t, options...)
	c.Do("POST", "/storage/v1/b?project=demo-project", `{"name": "demo-sources"}`)
	c.Do("POST", "/upload/storage/v1/b/demo-sources/o?uploadType=media&name=v1/hook.zip", "archive")
	return c
}

func withService(fields string) string { return `{` + build + `, "serviceConfig": {` + fields + `}}` }

func TestAFunctionHasARunService(t *testing.T) {
	const service = "/run/v2/" + parent + "/services/on-save"
	c := start(t)
	c.Do("POST", functions+"?functionId=On_Save", withService(`"availableMemory": "512M", "ingressSettings": "ALLOW_INTERNAL_ONLY"`))
	first := c.Get(functions + "/On_Save")
	apitest.Expect(t, first, `{"state": "ACTIVE", "serviceConfig.service": "`+parent+`/services/on-save",
		"url": "https://us-central1-demo-project.cloudfunctions.net/On_Save"}`)
	apitest.Expect(t, c.Get(service), `{"uri": "`+first.Text("serviceConfig.uri")+`", "ingress": "INGRESS_TRAFFIC_INTERNAL_ONLY",
		"labels.goog-managed-by": "cloudfunctions", "template.containers[0].resources.limits": {"cpu": "0.3333", "memory": "512M"}}`)

	c.Do("PATCH", functions+"/On_Save?updateMask=serviceConfig.timeoutSeconds", `{"serviceConfig": {"timeoutSeconds": 90}}`)
	apitest.Expect(t, c.Get(service), `{"template.timeout": "90s"}`)
	second := c.Get(functions + "/On_Save")
	if !strings.HasPrefix(second.Text("serviceConfig.revision"), "on-save-00002-") {
		t.Errorf("want a second revision in %v", second)
	}

	c.Do("DELETE", functions+"/On_Save", "")
	c.Refused("GET", service, "", 404, "on-save")
}

func TestAFunctionThatCloudRunRefusesIsNotMade(t *testing.T) {
	c := start(t)
	c.Do("POST", functions+"?functionId=on_save", plain)
	c.Refused("POST", functions+"?functionId=on-save", plain, 409, "Cloud Run service on-save")
	c.Refused("GET", functions+"/on-save", "", 404, "on-save")
	c.Refused("POST", functions+"?functionId=busy", withService(`"environmentVariables": {"PORT": "80"}`), 400, "reserved env names")
}

func TestATriggerKeepsItsName(t *testing.T) {
	c := start(t)
	c.Do("POST", functions+"?functionId=hook", onMessage)
	trigger := c.Get(functions + "/hook").Text("eventTrigger.trigger")
	if !strings.HasPrefix(trigger, parent+"/triggers/hook-") {
		t.Errorf("the trigger is %q", trigger)
	}
	c.Do("PATCH", functions+"/hook", onMessage)
	apitest.Expect(t, c.Get(functions+"/hook"), `{"eventTrigger.trigger": "`+trigger+`"}`)
}

func TestMutations(t *testing.T) {
	const id = "cloudfunctions.function."
	account := number + "-compute@developer.gserviceaccount.com"
	var cases []apitest.Case
	add := func(name, body, want string) {
		cases = append(cases, apitest.Case{ID: id + name, Request: create, Body: body, Want: want, Read: functions + "/hook"})
	}
	add("defaults", plain, `{"environment": "GEN_2", "buildConfig.entryPoint": "hook"}`)
	add("service-defaults", plain, `{"serviceConfig.maxInstanceCount": 100, "serviceConfig.serviceAccountEmail": "`+account+`"}`)
	add("cpu-from-memory", plain, `{"serviceConfig.availableCpu": "0.1666"}`)
	add("cpu-from-memory", withService(`"availableMemory": "1536Mi"`), `{"serviceConfig.availableCpu": "1"}`)
	add("first-revision-has-traffic", withService(`"allTrafficOnLatestRevision": false`),
		`{"serviceConfig.allTrafficOnLatestRevision": true}`)
	add("execution-id-added", withService(`"environmentVariables": {"A": "b"}`),
		`{"serviceConfig.environmentVariables": {"A": "b", "LOG_EXECUTION_ID": "true"}}`)
	add("default-repository", plain, `{"buildConfig.dockerRepository": "`+parent+`/repositories/gcf-artifacts"}`)
	add("default-build-account", plain, `{"buildConfig.serviceAccount": "projects/demo-project/serviceAccounts/`+account+`"}`)
	add("default-update-policy", plain, `{"buildConfig.automaticUpdatePolicy": {}}`)
	add("source-copied", plain, `{"buildConfig.source.storageSource.bucket": "gcf-v2-sources-`+number+`-us-central1",
		"buildConfig.sourceProvenance.resolvedStorageSource.object": "hook/function-source.zip"}`)
	add("default-trigger-region", onMessage, `{"eventTrigger.triggerRegion": "us-central1"}`)
	add("default-retry-policy", onMessage, `{"eventTrigger.retryPolicy": "RETRY_POLICY_DO_NOT_RETRY"}`)
	add("default-trigger-account", onMessage, `{"eventTrigger.serviceAccountEmail": "`+account+`"}`)
	add("default-direct-egress", withService(`"directVpcNetworkInterface": [{"network": "default"}]`),
		`{"serviceConfig.directVpcEgress": "VPC_EGRESS_PRIVATE_RANGES_ONLY"}`)
	start(t).ExpectMutations(t, cases)
}

func TestATriggerWithNoTopicGetsOne(t *testing.T) {
	c := start(t)
	c.Do("POST", functions+"?functionId=hook", onMessage)
	topic := c.Get(functions + "/hook").Text("eventTrigger.pubsubTopic")
	if !strings.HasPrefix(topic, "projects/demo-project/topics/eventarc-us-central1-hook-") {
		t.Errorf("the topic is %q", topic)
	}
}

func TestTheSourceOnceHadNoGeneration(t *testing.T) {
	for day, want := range map[string]bool{"2023-07-01": false, "2023-08-01": true} {
		c := start(t, emulator.AsOf(day))
		c.Do("POST", functions+"?functionId=hook", plain)
		if c.Get(functions+"/hook").Has("buildConfig.source.storageSource.generation") != want {
			t.Errorf("on %s, want a generation: %t", day, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	const id = "cloudfunctions.function."
	start(t).ExpectRefusals(t, []apitest.Case{
		{ID: id + "runtime-and-source-required", Request: create, Body: `{}`, Want: "runtime is required"},
		{ID: id + "source-missing", Request: create, Body: strings.Replace(plain, "v1/", "v2/", 1), Want: "gs://demo-sources/v2/hook.zip"},
		{ID: id + "event-type-required", Request: create, Body: `{` + build + `, "eventTrigger": {}}`, Want: "event_type is required"},
		{ID: id + "event-timeout-too-long", Request: create, Want: "540 seconds",
			Body: `{` + build + `, "eventTrigger": {"eventType": "a"}, "serviceConfig": {"timeoutSeconds": 541}}`},
		{ID: id + "concurrency-needs-cpu", Request: create, Body: withService(`"maxInstanceRequestConcurrency": 5`), Want: "cpu < 1"},
		{ID: id + "filter-operator-unknown", Request: create, Want: `not "glob"`,
			Body: `{` + build + `, "eventTrigger": {"eventType": "a", "eventFilters": [{"attribute": "b", "operator": "glob"}]}}`},
	})
}

func TestDoubts(t *testing.T) {
	start(t).ExpectDoubts(t, []apitest.Case{
		{ID: "eventTrigger.triggerRegion", Request: create,
			Body: `{` + build + `, "eventTrigger": {"eventType": "google.cloud.storage.object.v1.finalized"}}`},
		{ID: "serviceConfig.vpcConnectorEgressSettings", Request: create,
			Body: withService(`"vpcConnector": "` + parent + `/connectors/a"`)},
		{ID: "serviceConfig.secretEnvironmentVariables", Request: create,
			Body: withService(`"secretEnvironmentVariables": [{"key": "A"}]`)},
		{ID: "environment", Request: create, Body: `{` + build + `, "environment": "GEN_1"}`},
	})
}

func TestAFirstGenerationFunction(t *testing.T) {
	const hook = "/cloudfunctions/v1/" + parent + "/functions/hook"
	c := apitest.Start(t)
	c.Do("POST", "/cloudfunctions/v1/"+parent+"/functions", `{"name": "`+parent+`/functions/hook", "httpsTrigger": {}}`)
	apitest.Expect(t, c.Get(hook), `{"httpsTrigger.url": "https://us-central1-demo-project.cloudfunctions.net/hook",
		"status": "ACTIVE", "versionId": "1", "timeout": "60s", "availableMemoryMb": 256, "automaticUpdatePolicy": {}}`)

	operation := c.Do("PATCH", hook+"?updateMask=timeout", `{"timeout": "120s"}`)
	apitest.Expect(t, c.Get("/cloudfunctions/v1/"+operation.Text("name")),
		`{"metadata.type": "UPDATE_FUNCTION", "metadata.versionId": "2", "response.timeout": "120s"}`)
}

func TestAFirstGenerationTriggerHasAFailurePolicy(t *testing.T) {
	const functions = "/cloudfunctions/v1/" + parent + "/functions"
	const trigger = `{"eventType": "google.pubsub.topic.publish", "resource": "projects/demo-project/topics/jobs"}`
	apitest.Start(t).ExpectMutations(t, []apitest.Case{{
		ID: "cloudfunctions.v1Function.default-failure-policy", Request: "POST " + functions, Read: functions + "/work",
		Body: `{"name": "` + parent + `/functions/work", "eventTrigger": ` + trigger + `}`, Want: `{"eventTrigger.failurePolicy": {}}`,
	}})
}
