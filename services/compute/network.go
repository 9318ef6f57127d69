package compute

import (
	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/mutation"
	"github.com/gcpsim/gcpsim/internal/resource"
	"github.com/gcpsim/gcpsim/internal/store"
)

var networkKinds = []*resource.Kind{&networks, &subnetworks}

var networks = resource.Kind{
	Collection: "networks",
	Validate: func(d *resource.Draft) error {
		if mtu := d.Doc.Int("mtu"); mtu != 0 && (mtu < 1300 || mtu > 8896) {
			return apierror.InvalidField("resource.mtu", mtu, "Must be between 1300 and 8896.")
		}
		return nil
	},
	Mutations: []mutation.Mutation{{
		ID:       "compute.network.defaults",
		Summary:  "A network gains regional routing, legacy best-path selection and the classic order of firewalls.",
		Evidence: mutation.Recorded(mutation.Recording("computebackendservicesignedurlkeybasic")),
		Rule: mutation.Defaults(`{
			"networkFirewallPolicyEnforcementOrder": "AFTER_CLASSIC_FIREWALL",
			"routingConfig": {"routingMode": "REGIONAL", "bgpBestPathSelectionMode": "LEGACY"}
		}`),
	}},
	Complete: func(d *resource.Draft) error {
		d.Doc["selfLinkWithId"] = link(d.Key.Named(d.Doc.Text("id")))
		return nil
	},
	Stored:       createAutoSubnetworks,
	BeforeDelete: releaseNetwork,
	Compose: func(d *resource.Draft) error {
		d.Doc.Set("subnetworks", linksOf(d.Users(d.Key, "subnetworks")))
		return nil
	},
}

// createAutoSubnetworks gives a new auto-mode network a subnetwork of its own name in each region.
func createAutoSubnetworks(d *resource.Draft) error {
	if d.Old != nil || !d.Doc.Bool("autoCreateSubnetworks") {
		return nil
	}
	for _, region := range regionNames {
		key := projectKey(d.Key.Within("projects")).Child("regions", region).Child("subnetworks", d.Key.Name)
		doc := document.Object{"network": link(d.Key), "ipCidrRange": knownRegions[region].autoRange}
		if _, err := d.Create(key, doc); err != nil {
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

// releaseNetwork deletes an auto-mode network's subnetworks. Unlike other kinds, a
// network that is in use fails in its operation and not at once.
func releaseNetwork(d *resource.Draft) error {
	for _, subnetwork := range d.Users(d.Key, "subnetworks") {
		if d.Doc.Bool("autoCreateSubnetworks") && subnetwork.Key.Name == d.Key.Name {
			if err := d.Delete(subnetwork.Key); err != nil {
				return resource.Late(err)
			}
		}
	}
	return resource.Late(d.CheckUnused(d.Key))
}
