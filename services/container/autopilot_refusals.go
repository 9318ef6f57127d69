package container

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var autopilotRefusals = []*resource.Refusal{{
	ID:       "container.cluster.autopilot-addon-required",
	Summary:  "An Autopilot cluster cannot turn off the persistent disk driver, HTTP load balancing or horizontal pod autoscaling.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/705", fabricClusters),
	When:     isAutopilot,
	Check: func(v *resource.View) error {
		const message = "Addons {%q} are required to be enabled for Autopilot clusters."
		addons := v.Asked.Object("addonsConfig")
		switch {
		case addons.Has("gcePersistentDiskCsiDriverConfig") && !addons.Bool("gcePersistentDiskCsiDriverConfig.enabled"):
			return apierror.BadRequest(message, "gce-persistent-disk-csi-driver")
		case addons.Bool("httpLoadBalancing.disabled"):
			return apierror.BadRequest(message, "http-load-balancing")
		case addons.Bool("horizontalPodAutoscaling.disabled"):
			return apierror.BadRequest(message, "horizontal-pod-autoscaling")
		}
		return nil
	},
}, {
	ID:       "container.cluster.autopilot-slurm-operator",
	Summary:  "An Autopilot cluster cannot have the Slurm operator.",
	Evidence: evidence.Reported(clusterManual),
	When:     becomes(isAutopilot, switchedOn("addonsConfig.slurmOperatorConfig.enabled")),
	Check:    badRequest("The Slurm operator addon is not supported for Autopilot clusters."),
}, {
	ID:       "container.cluster.autopilot-vertical-autoscaling-off",
	Summary:  "An Autopilot cluster cannot turn off vertical pod autoscaling.",
	Evidence: evidence.Reported(gkeModulePull+"1564", gkeModuleIssue+"1461"),
	When:     becomes(isAutopilot, switchedOff("verticalPodAutoscaling")),
	Check:    badRequest("Vertical pod autoscaling is required to be enabled for Autopilot clusters."),
}, {
	ID:       "container.cluster.autopilot-routes",
	Summary:  "An Autopilot cluster cannot use routes in place of alias IPs.",
	Evidence: evidence.Reported(providerIssue+"10782", "https://github.com/GoogleCloudPlatform/magic-modules/pull/5540"),
	When:     becomes(isAutopilot, usesRoutes),
	Check:    badRequest("Max pods constraint on node pools for Autopilot clusters should be 32."),
}, {
	ID:      "container.cluster.autopilot-channel-required",
	Summary: "An Autopilot cluster must be in a release channel.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/pull/1645",
		"https://github.com/mineiros-io/terraform-google-gke-autopilot-cluster/pull/2"),
	When:  becomes(isAutopilot, isInNoChannel),
	Check: badRequest("Autopilot clusters must be subscribed to a release channel."),
}, {
	ID:       "container.cluster.autopilot-monitoring-off",
	Summary:  "An Autopilot cluster cannot turn off monitoring, as an empty list of components does.",
	Evidence: evidence.Reported(quotedError, fabricClusters),
	When:     becomes(isAutopilot, mutation.Is("monitoringService", noService)),
	Check:    badRequest("Autopilot clusters must have monitoring enabled."),
}, {
	ID:       "container.cluster.autopilot-prometheus-off",
	Summary:  "From version 1.25, an Autopilot cluster cannot turn off managed Prometheus.",
	Evidence: evidence.Reported(quotedError, fabricClusters),
	Since:    "2023-05-31",
	When:     becomes(isAutopilot, runsAtLeast("1.25"), switchedOff("monitoringConfig.managedPrometheusConfig")),
	Check:    badRequestForVersion("Managed Service for Prometheus cannot be disabled in Autopilot clusters version: %s."),
}, {
	ID:       "container.cluster.autopilot-kubelet-defaults",
	Summary:  "An Autopilot cluster takes kubelet settings in nodePoolAutoConfig, and not in nodePoolDefaults.",
	Evidence: evidence.Reported(gkeModuleIssue+"2075", providerIssue+"21227"),
	When: mutation.And(isAutopilot, mutation.Or(
		requestHas("cluster."+nodeConfigDefaults+".nodeKubeletConfig"), requestHas("update.desiredNodeKubeletConfig"),
	)),
	Check: badRequest("Setting node_pool_defaults.node_config_defaults.node_kubelet_config is not allowed on GKE Autopilot clusters."),
}, {
	ID:      "container.cluster.autopilot-autoscaling-changed",
	Summary: "An update of an Autopilot cluster cannot change the account of its pools, or send their management or upgrade settings.",
	Evidence: evidence.Inferred(quotedError+" for the account",
		providerIssue+"24688 and its fix, hashicorp/terraform-provider-google@cd54bf80d1, which stops sending the settings"),
	On: resource.OnUpdate,
	When: mutation.And(isAutopilot, requestHas(desiredNAPDefaults), mutation.Or(
		mutation.Changed(napDefaults+".serviceAccount"),
		requestHas(desiredNAPDefaults+".management"),
		requestHas(desiredNAPDefaults+".upgradeSettings"),
	)),
	Check: badRequest("Overriding Autopilot autoscaling settings is not allowed."),
}}

// isInNoChannel holds for a cluster that chose UNSPECIFIED. One that makes no choice joins a channel.
var isInNoChannel = mutation.And(
	mutation.Has("releaseChannel"),
	mutation.Not(mutation.Is("releaseChannel.channel", "RAPID", "REGULAR", "STABLE", "EXTENDED")),
)
