package run

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// This file has the mutations that several kinds share. Those of one kind are in its YAML file.

const (
	issues = "https://github.com/hashicorp/terraform-provider-google/issues/"
	pulls  = "https://github.com/hashicorp/terraform-provider-google/pull/"

	defaultPort = 8080
	// cloudSQL is the name of the volume of Cloud SQL's sockets, and of its folder.
	cloudSQL = "cloudsql"
)

// templateOf returns the part of a service, a job or a worker pool of v2 that holds its containers.
func templateOf(doc document.Object) document.Object {
	if doc.Has("template.template") {
		return doc.Object("template.template")
	}
	return doc.Object("template")
}

// isKind picks the resources of some collections.
func isKind(collections ...string) mutation.Condition {
	return mutation.If(func(d *resource.Draft, _ document.Object) bool { return slices.Contains(collections, d.Key.Kind()) })
}

// containerMutations returns those that both versions have, given the start of a version's ids and of its types' names.
func containerMutations(service, types string) []mutation.Mutation {
	return []mutation.Mutation{{
		ID:       service + ".probe.default-timing",
		Summary:  "A probe runs every 10 seconds, waits for 1, and fails after 3 attempts, unless it says otherwise.",
		Evidence: evidence.RecordedIn("runjob-with-port"),
		Type:     types + "Probe",
		Rule:     mutation.Defaults(`{"periodSeconds": 10, "timeoutSeconds": 1, "failureThreshold": 3}`),
	}, {
		ID:       service + ".probe.default-target",
		Summary:  "A probe of a service or a job goes to the container's port, and to the path /, unless it says otherwise.",
		Evidence: evidence.Described("HTTPGetAction.path", "HTTPGetAction.port", "TCPSocketAction.port", "GRPCAction.port"),
		Type:     types + "Container",
		When:     isKind("services", "jobs"),
		Rule:     mutation.DefaultsFrom(probeTargets, "startupProbe", "livenessProbe", "readinessProbe"),
	}}
}

func probeTargets(container mutation.Subject) (document.Object, error) {
	port := float64(cmp.Or(container.Doc.Int("ports[0].containerPort"), defaultPort))
	probe := document.Object{
		"httpGet?":   document.Object{"path": "/", "port": port},
		"tcpSocket?": document.Object{"port": port},
		"grpc?":      document.Object{"port": port},
	}
	return document.Object{"startupProbe?": probe, "livenessProbe?": probe, "readinessProbe?": probe}, nil
}

var templateMutations = []mutation.Mutation{{
	ID:       "run.template.default-egress",
	Summary:  "Only traffic to private addresses goes through the VPC, unless the template says otherwise.",
	Evidence: evidence.Described("VpcAccess.egress"),
	Type:     "GoogleCloudRunV2VpcAccess",
	Rule:     mutation.Default("egress", "PRIVATE_RANGES_ONLY"),
}, {
	ID:       "run.template.cloud-sql-mounted",
	Summary:  "A Cloud SQL volume that no container mounts is mounted in the first one.",
	Evidence: evidence.Inferred("https://github.com/pulumi/pulumi-gcp/issues/1093, which is about a service with one container"),
	Rule:     mutation.Custom(mutation.KindInject, mountCloudSQL, "template"),
}, {
	ID:       "run.template.cloud-sql-path",
	Summary:  "The Cloud SQL volume is mounted at /cloudsql, whatever path was sent.",
	Evidence: evidence.RecordedIn("runjobsql"),
	Type:     "GoogleCloudRunV2VolumeMount",
	When:     mutation.Is("name", cloudSQL),
	Rule:     mutation.Override("mountPath", "/"+cloudSQL),
}, {
	ID:       "run.template.cloud-sql-last",
	Summary:  "The Cloud SQL volume, and its mount, come after all others.",
	Evidence: evidence.Reported(issues+"23322", "https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/2698"),
	Rule:     mutation.Custom(mutation.KindReorder, moveCloudSQLLast, "template"),
}}

func isCloudSQL(volumeOrMount any) bool {
	object, _ := volumeOrMount.(document.Object)
	return object.Text("name") == cloudSQL
}

func mountCloudSQL(_ *resource.Draft, doc document.Object) error {
	template := templateOf(doc)
	isMounted := slices.ContainsFunc(template.All("containers[].volumeMounts[]"), isCloudSQL)
	if !isMounted && template.Has("containers[0]") && len(template.All("volumes[].cloudSqlInstance.instances[]")) > 0 {
		template.Append("containers[0].volumeMounts", document.Object{"name": cloudSQL, "mountPath": "/" + cloudSQL})
	}
	return nil
}

func moveCloudSQLLast(_ *resource.Draft, doc document.Object) error {
	template := templateOf(doc)
	for _, path := range append(template.Expand("containers[].volumeMounts"), "volumes") {
		list := template.List(path)
		i := slices.IndexFunc(list, isCloudSQL)
		if i >= 0 {
			template.Set(path, slices.Concat(list[:i], list[i+1:], list[i:i+1]))
		}
	}
	return nil
}

// uses holds if the template has a value at one of some patterns.
func uses(patterns ...string) mutation.Condition {
	return func(s mutation.Subject) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return len(templateOf(s.Doc).All(pattern)) > 0 })
	}
}
