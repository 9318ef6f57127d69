package container

import (
	"cmp"
	"path"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
)

var networkMutations = []mutation.Mutation{{
	ID:       "container.cluster.vpc-native-by-default",
	Summary:  "A cluster that does not ask for routes uses alias IPs, even if it sent useIpAliases: false.",
	Evidence: evidence.Recorded(evidence.Recording("containercluster-addon"), "the description of IPAllocationPolicy.useRoutes"),
	Since:    "2021-12-03", // when the provider fixed what its changelog calls a recent change of the default
	Phase:    mutation.Create,
	When:     notSwitchedOn("ipAllocationPolicy.useRoutes"),
	Rule:     mutation.Override("ipAllocationPolicy.useIpAliases", true),
}, {
	ID:       "container.cluster.vpc-native-defaults",
	Summary:  "A cluster with alias IPs is IPv4 only, and has up to 110 pods on a node, unless it says otherwise.",
	Evidence: evidence.RecordedIn("containercluster-ipallocationpolicy-cidr"),
	Phase:    mutation.Create, // clusters older than stackType never gain one
	When:     switchedOn("ipAllocationPolicy.useIpAliases"),
	Rule: mutation.Defaults(`{
		"defaultMaxPodsConstraint": {"maxPodsPerNode": "110"},
		"ipAllocationPolicy": {"stackType": "IPV4", "podCidrOverprovisionConfig": {}}
	}`),
}, {
	ID:      "container.cluster.dual-stack-l4-subsetting",
	Summary: "A new dual-stack cluster has subsetting for internal load balancers even if it turned that off.",
	Evidence: evidence.Inferred(
		"https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/1674 shows it on a dual-stack subnetwork",
		"https://github.com/hashicorp/terraform-provider-google/issues/24718", "neither names the trigger"),
	Since: "2023-06-15",
	Phase: mutation.Create,
	When:  mutation.Is("ipAllocationPolicy.stackType", "IPV4_IPV6"),
	Rule:  mutation.Override("networkConfig.enableL4ilbSubsetting", true),
}, {
	ID:       "container.cluster.default-network-tier",
	Summary:  "A cluster that names no network tier gets NETWORK_TIER_DEFAULT.",
	Evidence: evidence.RecordedIn("containercluster-defaultcomputeclassconfig"),
	Since:    "2026-01-30",
	Rule:     mutation.Defaults(`{"ipAllocationPolicy": {"networkTierConfig": {"networkTier": "NETWORK_TIER_DEFAULT"}}}`),
}, {
	ID:       "container.cluster.ranges-allocated",
	Summary:  `Pod and service ranges that are left out, named, or given as a size such as "/20" come back as full ranges.`,
	Evidence: evidence.RecordedIn("containercluster", "containercluster-ipallocationpolicy-cidr"),
	Phase:    mutation.Create,
	Rule:     mutation.Custom(mutation.KindResolve, allocateClusterRanges, "ipAllocationPolicy", "clusterIpv4Cidr"),
}, {
	ID:       "container.cluster.network-shortened",
	Summary:  "The network and the subnetwork come back as bare names, however they were sent. networkConfig has their paths.",
	Evidence: evidence.RecordedIn("containercluster-databaseencryption-all", "containercluster-addon"),
	Phase:    mutation.Render,
	Rule: mutation.Custom(mutation.KindCanonicalize, func(_ *resource.Draft, cluster document.Object) error {
		for _, field := range []string{"network", "subnetwork"} {
			cluster[field] = path.Base(cluster.Text("networkConfig." + field))
		}
		return nil
	}, "network", "subnetwork"),
}}

// touchSubnetwork writes a new cluster's subnetwork unchanged, so that Compute's mutations can act on it.
// The journal can then credit the change to one of them, as it could not to a mutation of the cluster.
func touchSubnetwork(d *resource.Draft) error {
	if d.Old != nil || !hasPrivateNodes(mutation.Subject{Doc: d.Doc}) {
		return nil
	}
	_, err := d.Update(store.KeyOf(compute, d.Doc.Text("networkConfig.subnetwork")), func(*resource.Draft) error { return nil })
	return err
}

// A vpc is where in Compute a cluster or a pool has its nodes.
type vpc struct{ network, subnetwork *store.Record }

var subnetworkRequired = &resource.Refusal{
	ID:       "container.cluster.subnetwork-required",
	Summary:  "A cluster in a custom-mode network must name a subnetwork.",
	Evidence: evidence.Remembered(),
}

// vpcOf finds the network and the subnetwork that a cluster names. The default
// subnetwork is the one that an auto-mode network has in the region.
func vpcOf(d *resource.Draft, cluster document.Object) (v vpc, err error) {
	v.network, err = findInCompute(d, "network", cmp.Or(cluster.Text("network"), "default"))
	if err != nil {
		return v, err
	}
	name := cluster.Text("subnetwork")
	if name == "" {
		if !v.network.Doc.Bool("autoCreateSubnetworks") && d.Enforces(subnetworkRequired) {
			const message = "Network %q uses manual subnet mode and requires specifying a subnetwork."
			return v, subnetworkRequired.Raise(apierror.BadRequest(message, v.network.Key.Name))
		}
		return v.sibling(d, v.network.Key.Name)
	}
	return v.in(d, name)
}

// subnetworkKey returns the key of a subnetwork in the draft's region and the network's
// project, which with Shared VPC is not the cluster's.
func (v vpc) subnetworkKey(d *resource.Draft, name string) store.Key {
	project, region := v.network.Key.Within("projects"), geography.ComputeRegion(d.Key).Name
	return store.Key{Service: compute, Collection: "projects/" + project + "/regions/" + region + "/subnetworks", Name: name}
}

// sibling is [vpc.in], but looks for a bare name in the network's project.
func (v vpc) sibling(d *resource.Draft, subnetwork string) (vpc, error) {
	if !strings.Contains(subnetwork, "/") {
		subnetwork = v.subnetworkKey(d, subnetwork).Path()
	}
	return v.in(d, subnetwork)
}

var subnetworkElsewhere = &resource.Refusal{
	ID:       "container.cluster.subnetwork-elsewhere",
	Summary:  "The subnetworks of a cluster, and of its pools, must be in the cluster's network and region.",
	Evidence: evidence.Remembered(),
}

// in returns the same network with one of its subnetworks in the draft's region.
func (v vpc) in(d *resource.Draft, subnetwork string) (_ vpc, err error) {
	v.subnetwork, err = findInCompute(d, "subnetwork", subnetwork)
	if err != nil {
		return v, err
	}
	region := geography.ComputeRegion(d.Key).Name
	inNetwork := strings.HasSuffix(v.subnetwork.Doc.Text("network"), v.network.Key.Path())
	if (v.subnetwork.Key.Within("regions") != region || !inNetwork) && d.Enforces(subnetworkElsewhere) {
		const message = "Subnetwork %q is not in network %q and region %q."
		return v, subnetworkElsewhere.Raise(apierror.BadRequest(message, v.subnetwork.Key.Path(), v.network.Key.Name, region))
	}
	return v, nil
}

// findInCompute resolves a "network" or a "subnetwork". It answers 400 for one that is
// missing, since a client would take a 404 to mean that the cluster is missing.
func findInCompute(d *resource.Draft, field, spelling string) (*store.Record, error) {
	record, err := d.Resolve(compute, geography.ComputeRegion(d.Key), field, spelling, field+"s")
	if err != nil {
		refusal := apierror.BadRequest("The %s %.200q does not exist.", field, spelling)
		refusal.Missing = apierror.From(err).Missing
		return nil, refusal
	}
	return record, nil
}

const (
	extraPodRanges   = "ipAllocationPolicy.additionalPodRangesConfig.podRangeNames"
	extraSubnetworks = "ipAllocationPolicy.additionalIpRangesConfigs"
)

// checkExtraRanges checks that a cluster's additional ranges for pods exist.
func (v vpc) checkExtraRanges(d *resource.Draft) error {
	for _, extra := range d.Doc.Objects(extraSubnetworks) {
		other, err := v.sibling(d, extra.Text("subnetwork"))
		if err != nil {
			return err
		}
		if err := other.checkRanges(d, extra.Texts("podIpv4RangeNames")); err != nil {
			return err
		}
	}
	return v.checkRanges(d, d.Doc.Texts(extraPodRanges))
}

// extraPodRange returns the subnetwork's first range for pods if it is one of a cluster's
// additional subnetworks, or else nil.
func (v vpc) extraPodRange(cluster document.Object) any {
	for _, extra := range cluster.Objects(extraSubnetworks) {
		if path.Base(extra.Text("subnetwork")) == v.subnetwork.Key.Name {
			return extra.Get("podIpv4RangeNames[0]")
		}
	}
	return nil
}

func (v vpc) checkRanges(d *resource.Draft, names []string) error {
	for _, name := range names {
		if _, err := v.namedRange(d, name, podsSize); err != nil {
			return err
		}
	}
	return nil
}

// attachNetwork finds a cluster's network, subnetworks and ranges, and keeps the first two from being deleted.
func attachNetwork(d *resource.Draft) error {
	v, err := vpcOf(d, d.Doc)
	if err != nil {
		return err
	}
	if err := v.checkExtraRanges(d); err != nil {
		return err
	}
	d.Use(v.network.Key)
	d.Use(v.subnetwork.Key)
	for _, path := range append(d.Doc.Expand(extraSubnetworks+"[].subnetwork"), endpointSubnetwork) {
		name := d.Doc.Text(path)
		if name != "" {
			other, err := v.sibling(d, name)
			if err != nil {
				return err
			}
			d.Use(other.subnetwork.Key)
		}
	}
	d.Doc.Set("networkConfig.network", v.network.Key.Path())
	d.Doc.Set("networkConfig.subnetwork", v.subnetwork.Key.Path())
	d.Doc.Set("servicesIpv4Cidr", d.Doc.Get("ipAllocationPolicy.servicesIpv4CidrBlock"))

	const rangeInfo = "ipAllocationPolicy.additionalPodRangesConfig.podRangeInfo"
	d.Doc.Delete(rangeInfo)
	for _, name := range d.Doc.Texts(extraPodRanges) {
		d.Doc.Append(rangeInfo, document.Object{"rangeName": name})
	}
	return nil
}
