package container

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const (
	autoMonitoring        = "monitoringConfig.managedPrometheusConfig.autoMonitoringConfig"
	datapathObservability = "monitoringConfig.advancedDatapathObservabilityConfig"
)

// telemetryMutations are about a cluster's logging and monitoring.
var telemetryMutations = []mutation.Mutation{{
	ID:       "container.cluster.logging-follows-service",
	Summary:  "Logging is on for the system and workloads by default. Its service and its components follow each other.",
	Evidence: evidence.Inferred(evidence.Recording("containercluster") + " shows the default, and the components following the service"),
	Rule:     telemetry("logging", "SYSTEM_COMPONENTS", "WORKLOADS"),
}, {
	ID:       "container.cluster.monitoring-follows-service",
	Summary:  "Monitoring is on for eleven components by default. Its service and its components follow each other.",
	Evidence: evidence.Inferred(evidence.Recording("containercluster-addon") + " shows the default; the rest is as for logging"),
	Rule: telemetry("monitoring", "SYSTEM_COMPONENTS", "STORAGE", "HPA", "POD", "DAEMONSET", "DEPLOYMENT",
		"STATEFULSET", "CADVISOR", "KUBELET", "DCGM", "JOBSET"),
}, {
	ID: "container.cluster.monitoring-components-reordered",
	Summary: "Monitoring components come back in the order of their enum, but the control plane's stay as sent among " +
		"themselves. Google's order is not always the same.",
	Evidence: evidence.Inferred("https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/2584 shows this order",
		"https://github.com/hashicorp/terraform-provider-google/issues/28688 says that it varies",
		"TestAccContainerCluster_withMonitoringConfig in hashicorp/terraform-provider-google needs the control plane's as sent"),
	Since: "2026-05-12",
	Rule: mutation.Reorder("monitoringConfig.componentConfig.enableComponents", func(a, b any) int {
		return monitoringRank(a) - monitoringRank(b)
	}),
}, {
	ID:       "container.cluster.telemetry-follows-services",
	Summary:  "Telemetry is disabled when logging and monitoring are both off, and otherwise enabled by default.",
	Evidence: evidence.RecordedIn("containercluster"),
	Rule: mutation.Override("clusterTelemetry.type", mutation.From(func(d *resource.Draft, telemetry document.Object) any {
		switch {
		case d.Doc.Text("loggingService") == noService && d.Doc.Text("monitoringService") == noService:
			return "DISABLED"
		case telemetry == nil:
			return "ENABLED"
		}
		return nil
	})),
}, {
	ID:      "container.cluster.auto-monitoring-none-dropped",
	Summary: "The scope NONE for automatic monitoring is left out, unless the cluster has had the scope ALL.",
	Evidence: evidence.Inferred(providerIssue+"26839 reports a diff from NONE",
		"TestAccContainerCluster_withMonitoringConfig in hashicorp/terraform-provider-google reads NONE back after ALL"),
	Since: "2026-04-09",
	When:  mutation.And(mutation.Is(autoMonitoring+".scope", "NONE"), mutation.Not(mutation.Was(autoMonitoring+".scope", "ALL", "NONE"))),
	Rule:  mutation.Omit(autoMonitoring),
}, {
	ID:       "container.cluster.disabled-relay-mode-replaced",
	Summary:  "The relay mode DISABLED for Dataplane V2's observability comes back as enableRelay: false.",
	Evidence: evidence.Reported(providerIssue+"16814", gkeModulePull+"1801"),
	Since:    "2023-11-14",
	When:     mutation.Is(datapathObservability+".relayMode", "DISABLED"),
	Rule: mutation.Custom(mutation.KindCanonicalize, func(_ *resource.Draft, cluster document.Object) error {
		config := cluster.Object(datapathObservability)
		config.Delete("relayMode")
		config.Set("enableRelay", config.Bool("enableRelay"))
		return nil
	}, datapathObservability),
}}

var monitoringComponents = []any{
	"SYSTEM_COMPONENTS", "WORKLOADS", "APISERVER", "STORAGE", "HPA", "POD",
	"DAEMONSET", "DEPLOYMENT", "STATEFULSET", "CADVISOR", "KUBELET", "DCGM", "JOBSET",
}

func monitoringRank(component any) int {
	if component == "SCHEDULER" || component == "CONTROLLER_MANAGER" {
		component = "APISERVER"
	}
	return slices.Index(monitoringComponents, component)
}

const noService = "none"

// telemetry keeps the two ways to configure "logging" or "monitoring" in step: the name
// of a service, and a list of components.
func telemetry(kind string, defaults ...string) mutation.Rule {
	service, config := kind+"Service", kind+"Config.componentConfig"
	return mutation.Custom(mutation.KindDefault, func(d *resource.Draft, cluster document.Object) error {
		isOff := func() bool { return len(cluster.List(config+".enableComponents")) == 0 }
		named := cluster.Text(service) != "" && d.Changed(service)
		switch {
		case named && cluster.Text(service) == noService:
			cluster.Set(config, document.Object{})
		case !cluster.Has(config) || named && isOff() && !d.Changed(config):
			cluster.Set(config+".enableComponents", defaults)
		}
		if !named && d.Changed(config) {
			cluster[service] = kind + ".googleapis.com/kubernetes"
			if isOff() {
				cluster[service] = noService
			}
		}
		return nil
	}, service, config)
}
