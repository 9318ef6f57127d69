package container

import (
	"path"
	"regexp"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
)

// poolCapacityRefusals are about how a pool gets, places and replaces its nodes.
var poolCapacityRefusals = []*resource.Refusal{{
	ID:       "container.nodePool.autoscaling-limits-mixed",
	Summary:  "A pool's autoscaling has limits for each zone or in total, and not both.",
	Evidence: evidence.Described("NodePoolAutoscaling.totalMaxNodeCount"),
	When: mutation.And(
		poolWrites("autoscaling"),
		anyPositive("autoscaling.minNodeCount", "autoscaling.maxNodeCount"),
		anyPositive("autoscaling.totalMinNodeCount", "autoscaling.totalMaxNodeCount"),
	),
	Check: badRequest("The total_*_node_count fields are mutually exclusive with the *_node_count fields."),
}, {
	ID:      "container.nodePool.autoscaling-without-maximum",
	Summary: "A pool that autoscales needs a maximum above zero, for each zone or in total.",
	Evidence: evidence.Inferred(
		"https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/pull/1554 is the last report",
		"TestAccContainerNodePool_customPlacementPolicy in hashicorp/terraform-provider-google sends no maximum, so the rule has ended",
	),
	Until: "2023-10-01",
	When: mutation.And(
		poolWrites("autoscaling"),
		switchedOn("autoscaling.enabled"),
		mutation.Not(anyPositive("autoscaling.maxNodeCount", "autoscaling.totalMaxNodeCount")),
	),
	Check: badRequest(
		"Node_pool_autoscaling.max_node_count and node_pool_autoscaling.total_max_node_count cannot be both set to zero."),
}, {
	ID:       "container.nodePool.queued-with-reservations",
	Summary:  "A pool with queued provisioning must have the reservation affinity NO_RESERVATION.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/18341"),
	When:     mutation.And(poolWrites("queuedProvisioning"), isQueued, mayUseReservations),
	Check:    badRequest("Queued_provisioning requires reservation affinity to be set to none."),
}, {
	ID:       "container.nodePool.flex-start-without-autoscaling",
	Summary:  "A flex-start pool must autoscale.",
	Evidence: evidence.Reported(quotedError),
	On:       resource.OnCreate,
	When:     mutation.And(isFlexStart, notSwitchedOn("autoscaling.enabled")),
	Check:    badRequest("Flex start node pools require autoscaling enabled."),
}, {
	ID:       "container.nodePool.flex-start-with-nodes",
	Summary:  "A flex-start pool must start with no nodes.",
	Evidence: evidence.Reported(quotedError),
	On:       resource.OnCreate,
	When:     mutation.And(isFlexStart, anyPositive("initialNodeCount")),
	Check:    badRequest("Flex start node pools require initial node count to be set to 0."),
}, {
	ID:       "container.nodePool.flex-start-with-reservations",
	Summary:  "A flex-start pool must have the reservation affinity NO_RESERVATION.",
	Evidence: evidence.Reported(quotedError, "https://github.com/GoogleCloudPlatform/cluster-toolkit/pull/4027"),
	On:       resource.OnCreate,
	When:     mutation.And(isFlexStart, mayUseReservations),
	Check:    badRequest("Flex start node pools don't support reservations."),
}, {
	ID:       "container.nodePool.reservation-not-named",
	Summary:  "A pool that consumes a specific reservation must give a key and values for it.",
	Evidence: evidence.Described("ReservationAffinity.consumeReservationType"),
	On:       resource.OnCreate,
	When: mutation.And(
		mutation.Is(reservationType, "SPECIFIC_RESERVATION"),
		mutation.Not(mutation.And(mutation.Has("config.reservationAffinity.key"), mutation.Has("config.reservationAffinity.values"))),
	),
	Check: badRequest("Reservation_affinity must have a key and values for SPECIFIC_RESERVATION."),
}, {
	ID:       "container.nodePool.placement-policy-missing",
	Summary:  "A pool's placement policy must exist in the pool's project and region.",
	Evidence: evidence.Described("PlacementPolicy.policyName"),
	On:       resource.OnCreate,
	When:     mutation.Has("placementPolicy.policyName"),
	Check: func(v *resource.View) error {
		if placementPolicyOf(v) == nil {
			name, region := path.Base(v.Doc.Text("placementPolicy.policyName")), geography.ComputeRegion(v.Key)
			return apierror.BadRequest("Resource policy %.200q was not found in region %q.", name, region.Name)
		}
		return nil
	},
}, {
	ID:       "container.nodePool.compact-in-several-zones",
	Summary:  "A pool with compact placement must be in one zone.",
	Evidence: compactPlacementEvidence,
	On:       resource.OnCreate,
	When:     mutation.And(isCompact, func(s mutation.Subject) bool { return len(s.Doc.List("locations")) > 1 }),
	Check:    badRequest("A node pool with compact placement must be in a single zone."),
}, {
	ID:       "container.nodePool.compact-with-blue-green",
	Summary:  "A pool with compact placement cannot have blue-green upgrades.",
	Evidence: compactPlacementEvidence,
	When:     mutation.And(poolWrites("upgradeSettings"), isCompact, mutation.Is("upgradeSettings.strategy", "BLUE_GREEN")),
	Check:    badRequest("A node pool with compact placement cannot use blue-green upgrades."),
}, {
	ID:       "container.nodePool.topology-of-single-tpu",
	Summary:  "A pool of machines with one TPU chip cannot have a TPU topology.",
	Evidence: evidence.Reported(quotedError),
	On:       resource.OnCreate,
	When:     mutation.And(mutation.Has("placementPolicy.tpuTopology"), machineTypeMatches(regexp.MustCompile(`^ct.*-1t$`))),
	Check: badRequest("TPU topology can't be specified with single-host TPU slice pool; " +
		"please remove the tpu_topology from the node pool creation request"),
}, {
	ID:      "container.nodePool.surge-zero",
	Summary: "A surge upgrade must allow an extra node or an unavailable one.",
	Evidence: evidence.Reported(
		"hashicorp/terraform-provider-google@32cfd5e20e",
		"https://github.com/hashicorp/terraform-provider-google/issues/10582",
	),
	Until: zeroSurgeAcceptedSince,
	When:  mutation.And(poolWrites("upgradeSettings"), hasZeroSurge),
	Check: resource.Reject(errSurgeRange),
}, {
	ID:       "container.nodePool.surge-negative",
	Summary:  "The numbers of extra and of unavailable nodes in an upgrade cannot be negative.",
	Evidence: evidence.Reported(poolManual),
	When:     poolWrites("upgradeSettings"),
	Check: func(v *resource.View) error {
		if min(v.Doc.Int("upgradeSettings.maxSurge"), v.Doc.Int("upgradeSettings.maxUnavailable")) < 0 {
			return errSurgeRange
		}
		return nil
	},
}, {
	ID:       "container.nodePool.soak-too-long",
	Summary:  "A blue-green upgrade can keep the old nodes for at most seven days.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/pull/1551"),
	When:     poolWrites("upgradeSettings"),
	Check:    durationWithin("upgradeSettings.blueGreenSettings.nodePoolSoakDuration", 0, 7*24*time.Hour),
}}

const reservationType = "config.reservationAffinity.consumeReservationType"

var (
	mayUseReservations = mutation.Not(mutation.Is(reservationType, "NO_RESERVATION"))
	isCompact          = mutation.Is("placementPolicy.type", "COMPACT")
)

var compactPlacementEvidence = evidence.Inferred(
	"https://github.com/GoogleCloudPlatform/cluster-toolkit/pull/3439 checks it, as a limit that GKE's guide states",
)

var errSurgeRange = apierror.BadRequest(
	"Max_surge and max_unavailable must not be negative and at least one of them must be greater than zero.")

// placementPolicyOf returns the resource policy that a pool names, or nil if there is none.
func placementPolicyOf(pool *resource.View) document.Object {
	name := path.Base(pool.Doc.Text("placementPolicy.policyName"))
	if !naming.IsDNSLabel(name) {
		return nil
	}
	policy := pool.Find(geography.ComputeRegion(pool.Key).Child("resourcePolicies", name))
	if policy == nil {
		return nil
	}
	return policy.Doc
}
