package run_test

import (
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/tenant"
)

const (
	newService = "POST " + services + "?serviceId=web"
	newJob     = "POST " + jobs + "?jobId=web"
	newPool    = "POST " + pools + "?workerPoolId=web"
	newInV1    = "POST " + knative
	newMapping = "POST " + mappings

	beta      = `"launchStage": "BETA"`
	sqlVolume = `{"name": "cloudsql", "cloudSqlInstance": {"instances": ["p:r:a", "p:r:b"]}}`
	limits    = `{"cpu": "1000m", "memory": "1Gi"}`
	oneLimit  = `"resources": {"limits": {"memory": "1Gi"}}`
	halfCPU   = `"resources": {"cpuIdle": true, "limits": {"cpu": "500m"}}`
	secretEnv = `"env": [{"name": "KEY", "valueSource": {"secretKeyRef": {"secret": "key"}}}]`
)

var (
	number  = resource.NewProject("demo-project").Number
	account = `"` + number + `-compute@developer.gserviceaccount.com"`
)

// cases makes a table from rows of an id, a request, a body and what is wanted.
func cases(rows [][4]string) (table []apitest.Case) {
	reads := map[string]string{
		newService: services + "/web", newJob: jobs + "/web", newPool: pools + "/web",
		newInV1: knative + "/web", newMapping: mappings + "/example.com",
	}
	for _, row := range rows {
		table = append(table, apitest.Case{ID: row[0], Request: row[1], Body: row[2], Want: row[3], Read: reads[row[1]]})
	}
	return table
}

func TestMutationsOfV2(t *testing.T) {
	apitest.Start(t).ExpectMutations(t, cases([][4]string{
		{"run.service.defaults", newService, plain, `{"ingress": "INGRESS_TRAFFIC_ALL", "template.serviceAccount": ` + account + `}`},
		{"run.service.default-traffic", newService, plain, `{"traffic": [{"type": "TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST", "percent": 100}]}`},
		{"run.service.default-cpu-idle", newService, plain, `{"template.containers[0].resources.cpuIdle": true}`},
		{"run.service.default-limits", newService, body("", "", oneLimit), `{"template.containers[0].resources": {"limits": ` + limits + `}}`},
		{"run.service.default-port", newService, plain, `{"template.containers[0].ports": [{"name": "http1", "containerPort": 8080}]}`},
		{"run.service.default-port-name", newService, body("", "", `"ports": [{"containerPort": 80}]`),
			`{"template.containers[0].ports[0].name": "http1"}`},
		{"run.service.default-startup-probe", newService, body("", "", `"ports": [{"containerPort": 80}]`),
			`{"template.containers[0].startupProbe.tcpSocket.port": 80}`},
		{"run.service.default-concurrency", newService, plain, `{"template.maxInstanceRequestConcurrency": 80}`},
		{"run.service.default-concurrency", newService, body("", "", halfCPU), `{"template.maxInstanceRequestConcurrency": 1}`},
		{"run.service.default-revision-max-instances", newService, plain, `{"template.scaling.maxInstanceCount": 100}`},
		{"run.service.default-max-instances", newService, plain, `{"scaling.maxInstanceCount": 20}`},
		{"run.probe.default-timing", newJob, job("", "", `"startupProbe": {"grpc": {}}`),
			`{"template.template.containers[0].startupProbe.periodSeconds": 10}`},
		{"run.probe.default-target", newService, body("", "", `"ports": [{"containerPort": 80}], "livenessProbe": {"httpGet": {}}`),
			`{"template.containers[0].livenessProbe.httpGet": {"path": "/", "port": 80}}`},
		{"run.template.default-egress", newService, body("", `"vpcAccess": {"connector": "c"}`, ""),
			`{"template.vpcAccess.egress": "PRIVATE_RANGES_ONLY"}`},
		{"run.template.cloud-sql-mounted", newService, body("", `"volumes": [`+sqlVolume+`]`, ""),
			`{"template.containers[0].volumeMounts": [{"name": "cloudsql", "mountPath": "/cloudsql"}]}`},
		{"run.template.cloud-sql-path", newJob,
			job("", `"volumes": [`+sqlVolume+`]`, `"volumeMounts": [{"name": "cloudsql", "mountPath": "/db"}]`),
			`{"template.template.containers[0].volumeMounts[0].mountPath": "/cloudsql"}`},
		{"run.template.cloud-sql-last", newPool, body("", `"volumes": [`+sqlVolume+`, {"name": "tmp", "emptyDir": {}}]`, ""),
			`{"template.volumes[1].name": "cloudsql"}`},
		{"run.launchStage.lowered", newService, body(beta, "", ""), `{"launchStage": "GA"}`},
		{"run.launchStage.beta-for-preview", newService, body(`"launchStage": "ALPHA"`, "", `"readinessProbe": {"grpc": {}}`),
			`{"launchStage": "BETA"}`},
		{"run.job.defaults", newJob, job("", "", ""), `{"template.taskCount": 1, "template.template.timeout": "600s"}`},
		{"run.job.default-retries", newJob, job("", "", ""), `{"template.template.maxRetries": 3}`},
		{"run.job.default-limits", newJob, job("", "", oneLimit), `{"template.template.containers[0].resources.limits": ` + limits + `}`},
		{"run.workerPool.defaults", newPool, plain, `{"instanceSplits[0].percent": 100, "template.serviceAccount": ` + account + `}`},
		{"run.workerPool.default-instance-count", newPool, plain, `{"scaling.manualInstanceCount": 1}`},
		{"run.workerPool.default-limits", newPool, body("", "", oneLimit), `{"template.containers[0].resources.limits": ` + limits + `}`},
		{"run.workerPool.manual-mode-omitted", newPool, body(`"scaling": {"scalingMode": "MANUAL"}`, "", ""), `{"scaling.scalingMode": null}`},
		{"run.workerPool.audiences-ignored", newPool, body(`"customAudiences": ["a"]`, "", ""), `{"customAudiences": null}`},
	}))
}

func TestMutationsThatFillATarget(t *testing.T) {
	apitest.Start(t, emulator.DisableRefusal("run.*-sum")).ExpectMutations(t, cases([][4]string{
		{"run.service.only-target-takes-all", newService, body(`"traffic": [{"tag": "a"}]`, "", ""), `{"traffic[0].percent": 100}`},
		{"run.workerPool.only-split-takes-all", newPool, body(`"instanceSplits": [{}]`, "", ""), `{"instanceSplits[0].percent": 100}`},
	}))
}

func TestAMultiRegionServiceHasAnIDAndNoURL(t *testing.T) {
	c, global := apitest.Start(t), strings.Replace(services, "us-central1", "global", 1)
	c.Do("POST", global+"?serviceId=web", body(`"multiRegionSettings": {"regions": ["us-east1"]}`, "", ""))
	if web := c.Get(global + "/web"); !web.Has("multiRegionSettings.multiRegionId") || web.Has("uri") {
		t.Errorf("want an id and no URL in %v", web)
	}
}

func TestFeaturesThatWereInPreview(t *testing.T) {
	const want, gpu = `{"launchStage": "BETA"}`, `"nodeSelector": {"accelerator": "nvidia-l4"}`
	apitest.Start(t, emulator.AsOf("2024-01-01")).ExpectMutations(t, cases([][4]string{
		{"run.launchStage.beta-for-direct-vpc", newService, body(beta, `"vpcAccess": {"networkInterfaces": [{"network": "n"}]}`, ""), want},
		{"run.launchStage.beta-for-network-volume", newService, body(beta, `"volumes": [{"name": "v", "gcs": {"bucket": "b"}}]`, ""), want},
		{"run.launchStage.beta-for-empty-dir", newJob, job(beta, `"volumes": [{"name": "v", "emptyDir": {}}]`, ""), want},
		{"run.launchStage.beta-for-service-gpu", newService, body(beta, gpu, ""), want},
		{"run.launchStage.beta-for-job-gpu", newJob, job(beta, gpu, ""), want},
		{"run.launchStage.beta-for-iap", newService, body(beta+`, "iapEnabled": true`, "", ""), want},
		{"run.launchStage.beta-for-worker-pool", newPool, body(beta, "", ""), want},
	}))
}

func TestMutationsOfV1(t *testing.T) {
	const container = "spec.template.spec.containers[0]"
	c, web, domain := apitest.Start(t), inV1("", "", ""), mapping("example.com", `"forceOverride": true`)
	c.Do("POST", services+"?serviceId=base", plain)
	has := func(path, key, value string) string { return `{"` + path + `[\"` + key + `\"]": "` + value + `"}` }
	annotated := func(key, value string) string { return has("metadata.annotations", key, value) }
	labelled := has("metadata.labels", "cloud.googleapis.com/location", "us-central1")
	made := c.Copy().Do("POST", knative, web)
	c.ExpectMutations(t, cases([][4]string{
		{"runv1.service.namespace-numbered", newInV1, inV1(`"namespace": "demo-project"`, "", ""), `{"metadata.namespace": "` + number + `"}`},
		{"runv1.service.location-label", newInV1, web, labelled},
		{"runv1.service.author-annotations", newInV1, web, annotated("serving.knative.dev/creator", tenant.Caller)},
		{"runv1.service.default-ingress", newInV1, web, annotated("run.googleapis.com/ingress", "all")},
		{"runv1.service.ingress-status", newInV1, inV1(`"annotations": {"run.googleapis.com/ingress": "internal"}`, "", ""),
			annotated("run.googleapis.com/ingress-status", "internal")},
		{"runv1.service.operation-id", newInV1, web,
			annotated("run.googleapis.com/operation-id", made.Text(`metadata.annotations["run.googleapis.com/operation-id"]`))},
		{"runv1.service.urls-annotation", newInV1, web,
			annotated("run.googleapis.com/urls", `[\"https://web-`+number+`.us-central1.run.app\",\"`+made.Text("status.url")+`\"]`)},
		{"runv1.service.defaults", newInV1, web, `{"spec.traffic[0].latestRevision": true, "spec.template.spec.timeoutSeconds": 300}`},
		{"runv1.service.default-account", newInV1, web, `{"spec.template.spec.serviceAccountName": ` + account + `}`},
		{"runv1.service.default-max-scale", newInV1, web, has("spec.template.metadata.annotations", "autoscaling.knative.dev/maxScale", "100")},
		{"runv1.service.default-limits", newInV1, inV1("", "", oneLimit), `{"` + container + `.resources.limits": ` + limits + `}`},
		{"runv1.service.default-concurrency", newInV1, web, `{"spec.template.spec.containerConcurrency": 80}`},
		{"runv1.service.default-port", newInV1, web, `{"` + container + `.ports[0].containerPort": 8080}`},
		{"runv1.service.default-port-name", newInV1, web, `{"` + container + `.ports[0].name": "http1"}`},
		{"runv1.service.startup-probe-label", newInV1, inV1("", "", `"startupProbe": {"grpc": {}}`),
			has("spec.template.metadata.labels", "run.googleapis.com/startupProbeType", "Custom")},
		{"runv1.service.default-startup-probe", newInV1, web, `{"` + container + `.startupProbe.periodSeconds": 240}`},
		{"runv1.probe.default-timing", newInV1, inV1("", "", `"livenessProbe": {"grpc": {}}`),
			`{"` + container + `.livenessProbe.periodSeconds": 10}`},
		{"runv1.probe.default-target", newInV1, inV1("", "", `"livenessProbe": {"grpc": {}}`),
			`{"` + container + `.livenessProbe.grpc.port": 8080}`},
		{"runv1.domainMapping.namespace-numbered", newMapping, domain, `{"metadata.namespace": "` + number + `"}`},
		{"runv1.domainMapping.location-label", newMapping, domain, labelled},
		{"runv1.domainMapping.author-annotations", newMapping, domain, annotated("serving.knative.dev/lastModifier", tenant.Caller)},
		{"runv1.domainMapping.override-not-returned", newMapping, domain, `{"spec.forceOverride": null}`},
	}))
}

func TestRefusals(t *testing.T) {
	c, long := apitest.Start(t), strings.Repeat("a", 64)
	c.Do("POST", services+"?serviceId=old", body("", `"revision": "old-a"`, ""))
	c.ExpectRefusals(t, cases([][4]string{
		{"run.template.image-missing", newService, `{"template": {}}`, "at least one container"},
		{"run.template.several-ports", newService, body("", "", `"ports": [{"containerPort": 80}, {"containerPort": 81}]`), "0 or 1 port"},
		{"run.template.volume-missing", newJob, job("", "", `"volumeMounts": [{"name": "tmp", "mountPath": "/tmp"}]`), `"tmp"`},
		{"run.template.cloud-sql-name", newPool, body("", `"volumes": [{"name": "db", "cloudSqlInstance": {}}]`, ""), "must be named"},
		{"run.template.connector-and-interfaces", newService,
			body("", `"vpcAccess": {"connector": "c", "networkInterfaces": [{"network": "n"}]}`, ""), "only one"},
		{"run.template.account-malformed", newJob, job("", `"serviceAccount": "projects/p/serviceAccounts/a@example.com"`, ""), "e-mail"},
		{"run.template.limit-malformed", newPool, body("", "", `"resources": {"limits": {"memory": "1GB"}}`), `"1GB"`},
		{"run.service.volume-needs-gen2", newService,
			body("", `"executionEnvironment": "EXECUTION_ENVIRONMENT_GEN1", "volumes": [{"name": "v", "nfs": {}}]`, ""), "second generation"},
		{"run.template.memory-range", newInV1, inV1("", "", `"resources": {"limits": {"memory": "8Gi"}}`), "For 1.0 CPU"},
		{"run.template.memory-range", newJob, job("", "", `"resources": {"limits": {"cpu": "4"}}`), "between 2Gi and 16Gi"},
		{"run.template.too-small", newService, body("", "", `"resources": {"limits": {"memory": "256Mi"}}`), "always allocated"},
		{"run.template.too-small", newService, body("", `"maxInstanceRequestConcurrency": 2`, halfCPU), "concurrency > 1"},
		{"run.template.too-small", newJob, job("", "", halfCPU), "gen2"},
		{"run.metadata.system-namespace", newService, body(`"annotations": {"run.googleapis.com/ingress": "all"}`, "", ""), "not supported"},
		{"run.revision.name-taken", "PATCH " + services + "/old", body("", `"revision": "old-a"`, `"args": ["a"]`), "different configuration"},
		{"run.revision.target-missing", newService, body(`"traffic": [{"revision": "web-gone"}]`, "", ""), "does not exist"},
		{"run.revision.in-use", "DELETE " + services + "/old/revisions/old-a", "", "cannot be deleted"},
		{"run.service.id-malformed", newService + "_app", plain, "only lowercase"},
		{"run.service.revision-name", newService, body("", `"revision": "blue"`, ""), "prefixed"},
		{"run.service.one-ingress-container", newService, `{"template": {"containers": [{"image": "a"}, {"image": "b"}]}}`, "exactly one"},
		{"run.service.port-name", newService, body("", "", `"ports": [{"name": "http"}]`), "http1 or h2c"},
		{"run.service.reserved-env", newInV1, inV1("", "", `"env": [{"name": "PORT", "value": "80"}]`), "provided: PORT."},
		{"run.service.traffic-sum", newService, body(`"traffic": [{"percent": 50}]`, "", ""), "add up to 50"},
		{"run.service.min-above-max", newService, body("", `"scaling": {"minInstanceCount": 2, "maxInstanceCount": 1}`, ""), "greater or equal"},
		{"run.service.timeout-range", newService, body("", `"timeout": "3601s"`, ""), "3600"},
		{"run.service.concurrency-range", newService, body("", `"maxInstanceRequestConcurrency": 1001`, ""), "1000"},
		{"run.service.description-length", newService, body(`"description": "`+strings.Repeat("a", 513)+`"`, "", ""), "512"},
		{"run.job.id-malformed", newJob + long, job("", "", ""), "less than 64"},
		{"run.job.task-limits", newJob, job("", `"maxRetries": 11`, ""), "10 retries"},
		{"run.job.token-length", newJob, job(`"runExecutionToken": "`+long+`"`, "", ""), "fewer than 63"},
		{"run.workerPool.id-malformed", newPool + long, plain, "less than 50"},
		{"run.workerPool.split-sum", newPool, body(`"instanceSplits": [{"percent": 50}]`, "", ""), "add up to 50"},
		{"runv1.service.name-malformed", newInV1 + "?alt=json", strings.Replace(inV1("", "", ""), "web", "Web", 1), "lowercase"},
		{"runv1.service.version-stale", "PUT " + knative + "/old", inV1(`"resourceVersion": "1"`, "", ""), "Conflict"},
		{"runv1.service.revision-annotation-misplaced", newInV1,
			inV1(`"annotations": {"autoscaling.knative.dev/maxScale": "1"}`, "", ""), "kind 'Service'"},
		{"runv1.service.service-annotation-misplaced", newInV1,
			inV1("", `"annotations": {"run.googleapis.com/ingress": "all"}`, ""), "kind 'Revision'"},
		{"runv1.service.target-ambiguous", newInV1, strings.Replace(inV1("", `"name": "web-a"`, ""), `"spec": {`,
			`"spec": {"traffic": [{"percent": 100, "latestRevision": true, "revisionName": "web-a"}], `, 1), "mutually exclusive"},
		{"runv1.domainMapping.route-missing", newMapping, mapping("example.com", ""), "Route base does not exist"},
	}))
}

func TestDoubts(t *testing.T) {
	const secretVolume, vpc = `"volumes": [{"name": "v", "secret": {"secret": "key"}}]`, `"vpcAccess": {"connector": "c"}`
	c := apitest.Start(t)
	c.Do("POST", services+"?serviceId=base", plain)
	c.ExpectDoubts(t, cases([][4]string{
		{"template.containers[].env[].valueSource", newService, body("", "", secretEnv)},
		{"template.volumes[].secret", newPool, body("", secretVolume, "")},
		{"template.volumes[].cloudSqlInstance.instances", newService, body("", `"volumes": [`+sqlVolume+`]`, "")},
		{"template.annotations", newService, body("", `"annotations": {"run.googleapis.com/max-instances": "5"}`, "")},
		{"template.vpcAccess", newService, body("", vpc, "")},
		{"template.scaling.maxInstanceCount", newService, body(`"scaling": {"maxInstanceCount": 3}`, `"scaling": {"minInstanceCount": 1}`, "")},
		{"template.containers[].ports[].containerPort", newService, body("", "", `"ports": [{"name": "h2c"}]`)},
		{"template.containers[].dependsOn", newService,
			`{"template": {"containers": [{"image": "a", "ports": [{}], "dependsOn": ["b"]}, {"name": "b", "image": "b"}]}}`},
		{"traffic[].type", newService, body(`"traffic": [{"percent": 100}]`, "", "")},
		{"buildConfig", newService, body(`"buildConfig": {"functionTarget": "main"}`, "", "")},
		{"template.template.containers[].env[].valueSource", newJob, job("", "", secretEnv)},
		{"template.template.volumes[].cloudSqlInstance.instances", newJob, job("", `"volumes": [`+sqlVolume+`]`, "")},
		{"startExecutionToken", newJob, job(`"startExecutionToken": "a"`, "", "")},
		{"scaling.scalingMode", newPool, body(`"scaling": {"scalingMode": "AUTOMATIC"}`, "", "")},
		{"metadata.name", newMapping, mapping("example.com", "")},
	}))
}
