package container

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const (
	loggedComponents    = "loggingConfig.componentConfig"
	monitoredComponents = "monitoringConfig.componentConfig"
)

var asksForComponents = asAsked(mutation.Or(mutation.Has(loggedComponents), mutation.Has(monitoredComponents)))

var telemetryRefusals = []*resource.Refusal{{
	ID:       "container.cluster.components-with-service",
	Summary:  "A new cluster configures logging and monitoring either by their components or by their services, and cannot mix the two.",
	Evidence: evidence.Reported(providerIssue+"10805", providerIssue+"13861", gkeModuleIssue+"1144"),
	On:       resource.OnCreate,
	When:     mutation.And(asksForComponents, asAsked(mutation.Or(mutation.Has("loggingService"), mutation.Has("monitoringService")))),
	Check:    badRequest("Cannot specify logging_config or monitoring_config together with logging_service or monitoring_service."),
}, {
	ID:       "container.cluster.components-with-telemetry",
	Summary:  "A new cluster that lists components for logging or monitoring cannot also have clusterTelemetry.",
	Evidence: evidence.Reported(gkeModuleIssue + "1945"),
	On:       resource.OnCreate,
	When:     mutation.And(asksForComponents, asAsked(mutation.Has("clusterTelemetry.type"))),
	Check:    badRequest("Cannot specify logging_config or monitoring_config together with cluster_telemetry."),
}, {
	ID:       "container.cluster.system-monitoring-required",
	Summary:  "A cluster that monitors any component must monitor SYSTEM_COMPONENTS.",
	Evidence: evidence.Reported(quotedError, fabricClusters),
	When:     becomes(lacksSystemComponents(monitoredComponents)),
	Check:    badRequest("SYSTEM_COMPONENTS monitoring must be enabled if any monitoring is enabled."),
}, {
	ID:       "container.cluster.system-logging-required",
	Summary:  "A cluster that logs any component must log SYSTEM_COMPONENTS.",
	Evidence: evidence.Documented(gcloudClusters, fabricClusters),
	When:     becomes(lacksSystemComponents(loggedComponents)),
	Check:    badRequest("SYSTEM_COMPONENTS logging must be enabled if any logging is enabled."),
}, {
	ID:       "container.cluster.workload-monitoring-removed",
	Summary:  "From version 1.24, a cluster cannot monitor the component WORKLOADS.",
	Evidence: evidence.Reported("https://github.com/mozilla/terraform-modules/pull/69", clusterManual),
	Since:    "2022-12-12",
	When:     becomes(runsAtLeast("1.24"), listsComponent(monitoredComponents, "WORKLOADS")),
	Check: badRequestForVersion("Workload monitoring configuration is not supported for cluster version %s; " +
		"a version above 1.20.0 and below 1.24.0 is required."),
}, {
	ID:       "container.cluster.legacy-monitoring-removed",
	Summary:  "A cluster cannot use the legacy service monitoring.googleapis.com.",
	Evidence: evidence.Reported(gkeModuleIssue+"384", "the description of Cluster.monitoringService"),
	When:     becomes(runsAtLeast("1.15"), mutation.Is("monitoringService", "monitoring.googleapis.com")),
	Check:    badRequest("Legacy monitoring is not supported in clusters running Kubernetes 1.15 or above."),
}, {
	ID:       "container.cluster.legacy-logging-removed",
	Summary:  "A cluster cannot use the legacy service logging.googleapis.com.",
	Evidence: evidence.Described("Cluster.loggingService"),
	When:     becomes(runsAtLeast("1.15"), mutation.Is("loggingService", "logging.googleapis.com")),
	Check:    badRequest("Legacy logging is not supported in clusters running Kubernetes 1.15 or above."),
}}

// listsComponent holds when the components of logging or of monitoring include a name.
func listsComponent(config, name string) mutation.Condition {
	return func(s mutation.Subject) bool { return slices.Contains(s.Doc.Texts(config+".enableComponents"), name) }
}

func lacksSystemComponents(config string) mutation.Condition {
	return mutation.And(mutation.Has(config+".enableComponents"), mutation.Not(listsComponent(config, "SYSTEM_COMPONENTS")))
}
