package compute

import (
	"net/netip"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
)

var (
	autoModeRange = netip.MustParsePrefix("10.128.0.0/9")
	ulaRange      = netip.MustParsePrefix("fd20::/20")
)

var networks = resource.Kind{
	Collection: "networks",
	Methods: map[string]resource.Handler{
		"switchToCustomMode": resource.Edit(switchToCustomMode),
		"addPeering":         resource.Edit(addPeering),
		"updatePeering":      resource.Edit(updatePeering),
		"removePeering":      resource.Edit(removePeering),
		"listPeeringRoutes":  listPeeringRoutes,
	},
	References: []resource.Reference{{Path: "peerings[].network", To: []string{"networks"}, Weak: true}},
	Mutations: []mutation.Mutation{{
		ID:       "compute.network.defaults",
		Summary:  "A network gains regional routing, legacy best-path selection and the classic order of firewalls.",
		Evidence: evidence.RecordedIn("computebackendservicesignedurlkeybasic"),
		Rule: mutation.Defaults(`{
			"networkFirewallPolicyEnforcementOrder": "AFTER_CLASSIC_FIREWALL",
			"routingConfig": {"routingMode": "REGIONAL", "bgpBestPathSelectionMode": "LEGACY"}
		}`),
	}, {
		ID:      "compute.network.legacy-range",
		Summary: "A network that does not state autoCreateSubnetworks is a legacy one, by default of 10.240.0.0/16.",
		Evidence: evidence.Inferred("the description of Network.autoCreateSubnetworks",
			"the default of gcloud compute networks create --range"),
		Phase: mutation.Create,
		When:  mutation.Not(mutation.Has("autoCreateSubnetworks")),
		Rule:  mutation.Default("IPv4Range", "10.240.0.0/16"),
	}, {
		ID:       "compute.network.ula-range-allocated",
		Summary:  "A network with internal IPv6 gets a /48 from fd20::/20.",
		Evidence: evidence.Described("Network.enableUlaInternalIpv6", "Network.internalIpv6Range"),
		When:     mutation.Is("enableUlaInternalIpv6", true),
		Rule: mutation.Default("internalIpv6Range", mutation.From(func(d *resource.Draft, _ document.Object) any {
			return spellIPv6Range(netip.MustParsePrefix("fd20:" + d.Random().Hex(3) + ":" + d.Random().Hex(4) + "::/48"))
		})),
	}, {
		ID:      "compute.network.peering-defaults",
		Summary: "A peering is IPv4 only, exchanges subnet routes, exports those with public addresses, and exchanges no others.",
		Evidence: evidence.Described("NetworkPeering.exchangeSubnetRoutes", "NetworkPeering.exportCustomRoutes",
			"NetworkPeering.exportSubnetRoutesWithPublicIp", "NetworkPeering.stackType"),
		Rule: mutation.Defaults(`{"peerings[]": {
			"autoCreateRoutes": true, "exchangeSubnetRoutes": true, "stackType": "IPV4_ONLY",
			"exportCustomRoutes": false, "importCustomRoutes": false,
			"exportSubnetRoutesWithPublicIp": true, "importSubnetRoutesWithPublicIp": false
		}}`),
	}, networkProfileLinked, peerNetworkKept},
	Refusals: slices.Concat(networkRefusals, peeringRefusals),
	Complete: func(d *resource.Draft) error {
		legacy := cidr.Parse(d.Doc.Text("IPv4Range"))
		if legacy != nil {
			d.Doc["gatewayIPv4"] = cidr.Nth(legacy[0], 1).String()
		}
		d.Doc.Set("routingConfig.effectiveBgpAlwaysCompareMed", d.Doc.Get("routingConfig.bgpAlwaysCompareMed"))
		d.Doc.Set("routingConfig.effectiveBgpInterRegionCost", d.Doc.Get("routingConfig.bgpInterRegionCost"))
		return linkByID(d)
	},
	Stored:       resource.InOrder(createAutoSubnetworks, createDefaultRoute),
	BeforeDelete: releaseNetwork,
	Compose: func(d *resource.Draft) error {
		d.Doc.Set("subnetworks", linksOf(d.UserKeys(d.Key, "subnetworks")))
		composePeerings(d)
		composeFirewallPolicy(d)
		return nil
	},
}

var networkProfileLinked = mutation.Mutation{
	ID:       "compute.network.profile-linked",
	Summary:  "A network profile comes back as a full link.",
	Evidence: evidence.Inferred("the diff suppression on google_compute_network.network_profile"),
	Rule:     linkToProvided("networkProfile", "networkProfiles"),
}

var networkRefusals = []*resource.Refusal{{
	ID:       "compute.network.mtu-range",
	Summary:  "A network's MTU must be from 1300 to 8896.",
	Evidence: evidence.Described("Network.mtu"),
	Check:    zeroOrBetween("mtu", 1300, 8896),
}, {
	ID:       "compute.network.legacy-range-invalid",
	Summary:  "IPv4Range must be in CIDR format, and an auto-mode network cannot have it.",
	Evidence: evidence.Inferred("the description of Network.IPv4Range, which gives only its format"),
	Check: func(v *resource.View) error {
		text := v.Doc.Text("IPv4Range")
		if text != "" && (cidr.Parse(text) == nil || v.Doc.Bool("autoCreateSubnetworks")) {
			return apierror.InvalidField("resource.IPv4Range", text, "Must be a CIDR range, and only a legacy network has one.")
		}
		return nil
	},
}, {
	ID:       "compute.network.ula-range-invalid",
	Summary:  "A network's internal IPv6 range must be a /48 within fd20::/20.",
	Evidence: evidence.Described("Network.internalIpv6Range"),
	Check: func(v *resource.View) error {
		text := v.Doc.Text("internalIpv6Range")
		prefix, err := netip.ParsePrefix(text)
		if text != "" && (err != nil || prefix.Bits() != 48 || !cidr.Contains(ulaRange, prefix)) {
			return apierror.InvalidField("resource.internalIpv6Range", text, "Must be a /48 range within %s.", ulaRange)
		}
		return nil
	},
}, {
	ID:      "compute.network.compare-med-needs-standard",
	Summary: "bgpAlwaysCompareMed, even if false, needs STANDARD best-path selection, and must be cleared when a network leaves that mode.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-network/issues/653",
		"the tests of bgp_always_compare_med in hashicorp/terraform-provider-google"),
	When:  mutation.Not(mutation.Is(bestPathMode, "STANDARD")),
	Check: checkCompareMEDUnset,
}, {
	ID:       "compute.network.inter-region-cost-needs-standard",
	Summary:  "bgpInterRegionCost needs STANDARD best-path selection.",
	Evidence: evidence.Reported("https://github.com/terraform-google-modules/terraform-google-network/issues/615"),
	When:     mutation.Not(mutation.Is(bestPathMode, "STANDARD")),
	Check: func(v *resource.View) error {
		if v.Sent.Text("routingConfig.bgpInterRegionCost") != "" {
			return errNotForLegacyPaths("bgp_inter_region_cost")
		}
		return nil
	},
}, {
	ID:        "compute.network.mode-immutable",
	Summary:   "A patch cannot change a network's subnet mode or its legacy range.",
	Evidence:  evidence.Reported("https://github.com/crossplane-contrib/provider-gcp/pull/151"),
	Immutable: []string{"autoCreateSubnetworks", "IPv4Range"},
}, switchNeedsAutoMode}

var switchNeedsAutoMode = &resource.Refusal{
	ID:       "compute.network.switch-needs-auto-mode",
	Summary:  "Only an auto-mode network can be switched to custom mode.",
	Evidence: evidence.Inferred("the description of networks.switchToCustomMode"),
}

const bestPathMode = "routingConfig.bgpBestPathSelectionMode"

// checkCompareMEDUnset refuses even a false that an update leaves behind: it must be cleared with null.
func checkCompareMEDUnset(v *resource.View) error {
	const compareMED = "routingConfig.bgpAlwaysCompareMed"
	entersLegacyMode := v.Old == nil || v.Old.Text(bestPathMode) == "STANDARD"
	if v.Doc.Bool(compareMED) || (entersLegacyMode && v.Doc.Has(compareMED)) {
		return errNotForLegacyPaths("bgp_always_compare_med")
	}
	return nil
}

func errNotForLegacyPaths(field string) error {
	return apierror.Invalid("Field %s is not supported for LEGACY BGP Best Path Selection algorithm.", field).Because("badRequest")
}

// createDefaultNetwork gives a new project its auto-mode network, with its firewall rules.
func createDefaultNetwork(c *resource.Call) error {
	key := globalKey(projectKey(c.Project.ID), "networks", "default")
	network := document.Object{"description": "Default network for the project", "autoCreateSubnetworks": true}
	if _, err := c.Create(key, network); err != nil {
		return err
	}
	return createDefaultFirewalls(c, key)
}

// cameWithNetwork is a private field that marks the route and the subnetworks which are created and deleted with a network.
const cameWithNetwork = "cameWithNetwork"

func markCameWithNetwork(d *resource.Draft) error {
	d.Private[cameWithNetwork] = true
	return nil
}

// createAutoSubnetworks gives a new auto-mode network a subnetwork of its own name in each region.
func createAutoSubnetworks(d *resource.Draft) error {
	if d.Old != nil || !d.Doc.Bool("autoCreateSubnetworks") {
		return nil
	}
	for _, region := range geography.Regions() {
		key := projectKey(d.Key.Within("projects")).Child("regions", region).Child("subnetworks", d.Key.Name)
		doc := document.Object{"network": link(d.Key), "ipCidrRange": geography.AutoModeRange(region)}
		if _, err := d.Create(key, doc, markCameWithNetwork); err != nil {
			return err
		}
	}
	return nil
}

// autoSubnetwork returns the subnetwork that an auto-mode network has in the draft's region, or nil.
func autoSubnetwork(d *resource.Draft, network *store.Record) *store.Record {
	if network == nil || !network.Doc.Bool("autoCreateSubnetworks") {
		return nil
	}
	return d.Find(projectKey(network.Key.Within("projects")).Child("regions", regionOf(d.Key)).Child("subnetworks", network.Key.Name))
}

func switchToCustomMode(d *resource.Draft) error {
	if !d.Doc.Bool("autoCreateSubnetworks") && d.Enforces(switchNeedsAutoMode) {
		return switchNeedsAutoMode.Raise(apierror.Invalid("The network '%s' is not in auto subnet mode.", d.Key.Path()))
	}
	d.Doc["autoCreateSubnetworks"] = false
	return nil
}

// releaseNetwork deletes a network's default route, and in auto mode its subnetworks.
// Unlike other kinds, a network that is in use fails in its operation and not at once.
func releaseNetwork(d *resource.Draft) error {
	owned := []string{"routes"}
	if d.Doc.Bool("autoCreateSubnetworks") {
		owned = append(owned, "subnetworks")
	}
	for _, user := range d.Users(d.Key, owned...) {
		if user.Private.Bool(cameWithNetwork) {
			if err := d.Delete(user.Key); err != nil {
				return resource.Late(err)
			}
		}
	}
	return resource.Late(d.CheckUnused(d.Key))
}
