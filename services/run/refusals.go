package run

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// templateRefusals returns those that services, jobs and worker pools share. A service of v1 meets them in its form of v2.
func templateRefusals() []*resource.Refusal {
	refusals := []*resource.Refusal{{
		ID:       "run.template.image-missing",
		Summary:  "A template must have a container, and each container an image.",
		Evidence: evidence.Described("RevisionSpec.containers", "Container.image"),
		Check:    checkImages,
	}, {
		ID:       "run.template.several-ports",
		Summary:  "A container has at most one port.",
		Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/10173"),
		When:     uses("containers[].ports[1]"),
		Check:    resource.Reject(apierror.BadRequest("template.containers.ports: ports should contain 0 or 1 port.")),
	}, {
		ID:       "run.template.volume-missing",
		Summary:  "A container can mount only a volume of the template.",
		Evidence: evidence.Described("VolumeMount.name"),
		Check:    checkMounts,
	}, {
		ID:       "run.template.cloud-sql-name",
		Summary:  "A Cloud SQL volume must be named cloudsql, and no other volume can be.",
		Evidence: evidence.Reported("https://github.com/pulumi/pulumi-gcp/issues/1093"),
		Check:    checkCloudSQLName,
	}, {
		ID:       "run.template.connector-and-interfaces",
		Summary:  "A template reaches a VPC through a connector or through network interfaces, and not both.",
		Evidence: evidence.Reported("https://github.com/googleapis/google-cloud-node/issues/4731", pulls+"26567"),
		When:     mutation.And(uses("vpcAccess.connector"), uses("vpcAccess.networkInterfaces[]")),
		Check: resource.Reject(apierror.BadRequest(
			"template.vpc_access.connector: one and only one of connector and network_interfaces must be set.")),
	}, {
		ID:       "run.template.account-malformed",
		Summary:  "A service account is given by its e-mail address, and not by its resource name or as a member of a policy.",
		Evidence: evidence.Inferred("the API's description of RevisionTemplate.serviceAccount"),
		Check:    checkAccount,
	}, {
		ID:       "run.template.limit-malformed",
		Summary:  "A container's limits are cpu, memory and nvidia.com/gpu, each a quantity such as 500m or 2Gi.",
		Evidence: evidence.Inferred("the API's description of ResourceRequirements.limits", "Kubernetes' syntax for quantities"),
		Check:    checkLimits,
	}, {
		ID:      "run.template.memory-range",
		Summary: "A container's memory must lie in the range that goes with its CPUs.",
		Evidence: evidence.Documented("https://cloud.google.com/run/docs/configuring/services/memory-limits",
			"https://github.com/googleapis/repo-automation-bots/issues/3875"),
		Check: checkMemory,
	}, {
		ID:       "run.template.too-small",
		Summary:  "The second generation, or CPU that is always on, needs a whole CPU and 512 MiB, and concurrency a whole CPU.",
		Evidence: evidence.Inferred("https://cloud.google.com/run/docs/configuring/services/cpu", "error texts in bug reports"),
		Check:    checkSize,
	}, {
		ID:       "run.metadata.system-namespace",
		Summary:  "In v2, a new resource cannot have Google's or Knative's labels or annotations, but for a service's template annotations.",
		Evidence: evidence.Described("Service.annotations", "Service.labels", "RevisionTemplate.annotations", "RevisionTemplate.labels"),
		On:       resource.OnCreate,
		Check:    checkNamespaces,
	}}
	// What another API deploys, such as a function, has passed that API's own checks.
	isSentToRun := mutation.If(func(d *resource.Draft, _ document.Object) bool { return d.API.Name == "run" })
	for _, refusal := range refusals {
		when := mutation.And(isSentToRun, isKind("services", "jobs", "workerPools"))
		if refusal.When != nil {
			when = mutation.And(when, refusal.When)
		}
		refusal.When = when
	}
	return refusals
}

func checkImages(v *resource.View) error {
	containers := templateOf(v.Doc).Objects("containers")
	lacksImage := func(container document.Object) bool { return container.Text("image") == "" }
	if len(containers) == 0 || slices.ContainsFunc(containers, lacksImage) {
		return apierror.BadRequest("template.containers: there must be at least one container, and each must have an image.")
	}
	return nil
}

func checkMounts(v *resource.View) error {
	template := templateOf(v.Doc)
	isVolume := map[any]bool{cloudSQL: true}
	for _, name := range template.All("volumes[].name") {
		isVolume[name] = true
	}
	for _, name := range template.All("containers[].volumeMounts[].name") {
		if !isVolume[name] {
			return apierror.BadRequest("template.containers.volume_mounts.name: the template has no volume named %.200q.", name)
		}
	}
	return nil
}

func checkCloudSQLName(v *resource.View) error {
	for _, volume := range templateOf(v.Doc).Objects("volumes") {
		isOther := volume.Has("secret") || volume.Has("emptyDir") || volume.Has("gcs") || volume.Has("nfs")
		if isCloudSQL(volume) && isOther || !isCloudSQL(volume) && volume.Has("cloudSqlInstance") {
			return apierror.BadRequest("Cloud SQL volume must be named 'cloudsql', and 'cloudsql' is reserved for Cloud SQL volumes.")
		}
	}
	return nil
}

func checkAccount(v *resource.View) error {
	account := templateOf(v.Doc).Text("serviceAccount")
	if strings.ContainsAny(account, "/:") {
		return apierror.BadRequest("template.service_account: Unsupported service account: %.200s. Give its e-mail address.", account)
	}
	return nil
}

var systemKey = regexp.MustCompile(`^(?:(?:run|cloud)\.googleapis\.com|(?:serving|autoscaling)\.knative\.dev)/`)

func checkNamespaces(v *resource.View) error {
	paths := []string{"labels", "annotations", "template.labels"}
	if v.Key.Kind() != "services" { // real services have such annotations in their templates
		paths = append(paths, "template.annotations")
	}
	for _, path := range paths {
		for _, key := range v.Doc.Object(path).Keys() {
			if systemKey.MatchString(key) {
				return apierror.BadRequest("%s: system keys such as %.200q are not supported in Cloud Run API v2.", path, key)
			}
		}
	}
	return nil
}
