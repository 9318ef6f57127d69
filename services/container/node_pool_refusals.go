package container

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var poolRefusals = []*resource.Refusal{negativeNodeCount, {
	ID:       "container.nodePool.autoscaling-range",
	Summary:  "A pool's minimum number of nodes cannot exceed its maximum.",
	Evidence: evidence.Described("NodePoolAutoscaling.minNodeCount", "NodePoolAutoscaling.totalMinNodeCount"),
	Check: func(v *resource.View) error {
		scaling := v.Doc.Object("autoscaling")
		if scaling.Int("minNodeCount") > scaling.Int("maxNodeCount") || scaling.Int("totalMinNodeCount") > scaling.Int("totalMaxNodeCount") {
			return apierror.BadRequest("The minimum number of nodes in node_pool.autoscaling must not exceed the maximum.")
		}
		return nil
	},
}, zoneOutsideRegion, zoneRepeated, {
	ID:       "container.nodePool.sandbox-label-reserved",
	Summary:  "A client cannot set the node label sandbox.gke.io/runtime, though it may send back the one that GKE added.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/252"),
	Check: func(v *resource.View) error {
		label := document.Child("config.labels", sandboxKey)
		if v.Asked.Has(label) && !document.Equal(v.Asked.Get(label), v.Old.Get(label)) {
			return apierror.BadRequest("Node label %q is reserved for gke sandbox.", sandboxKey)
		}
		return nil
	},
}, {
	ID:       "container.nodePool.taint-repeated",
	Summary:  "A pool cannot have two taints with the same key and effect.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		taints := v.Asked.Objects("config.taints")
		for i, taint := range taints {
			key, effect := taint.Text("key"), taint.Text("effect")
			if hasTaint(taints[:i], key, effect) {
				return apierror.BadRequest("Found more than one taint with key %.200s and effect %s.", key, effect)
			}
		}
		return nil
	},
}, {
	ID:       "container.nodePool.sandbox-taint-reserved",
	Summary:  "A client cannot set the taint sandbox.gke.io/runtime, though it may send back the one that GKE added.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		for _, taint := range v.Asked.Objects("config.taints") {
			if taint.Text("key") == sandboxKey && !hasTaint(v.Old.Objects("config.taints"), sandboxKey, taint.Text("effect")) {
				return apierror.BadRequest("Node taints with key %q are managed by GKE and must not be manually specified.", sandboxKey)
			}
		}
		return nil
	},
}, {
	ID:      "container.nodePool.cgroup-v1-removed",
	Summary: "From version 1.35, a pool cannot use cgroup v1.",
	Evidence: evidence.Inferred(
		"TestAccContainerCluster_withNodeConfigLinuxNodeConfig in hashicorp/terraform-provider-google expects the error",
		"the version is from memory"),
	Check: func(v *resource.View) error {
		if v.Doc.Text("config.linuxNodeConfig.cgroupMode") != "CGROUP_MODE_V1" {
			return nil
		}
		version, err := poolVersion(v)
		if err == nil && compareVersions(version, "1.35") >= 0 {
			return apierror.BadRequest("Node pools with cgroupv1 is not supported in version %s. Use CGROUP_MODE_V2.", version)
		}
		return nil
	},
}, emptyPoolUpdate, nodesWithoutVersion}

var negativeNodeCount = &resource.Refusal{
	ID:       "container.nodePool.node-count-negative",
	Summary:  "The number of nodes of a pool, or of a cluster's default pool, cannot be negative.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		switch {
		case v.Doc.Int("initialNodeCount") >= 0:
			return nil
		case v.Key.Kind() == "clusters":
			return apierror.BadRequest("Cluster.initial_node_count must not be negative.")
		}
		return errNegativeSize
	},
}

var errNegativeSize = apierror.BadRequest("The number of nodes must not be negative.")
