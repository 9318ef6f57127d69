package compute

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// A group stores its endpoints in its private data. Each entry has the endpoint, as "networkEndpoint",
// and the link and the id of its instance, so that the endpoint goes when the instance is deleted.
var networkEndpointGroups = resource.Kind{
	Collection: "networkEndpointGroups",
	Methods: map[string]resource.Handler{
		"attachNetworkEndpoints": resource.Edit(attachEndpoints),
		"detachNetworkEndpoints": resource.Edit(detachEndpoints),
		"listNetworkEndpoints":   listEndpoints,
	},
	References: []resource.Reference{resource.Ref("network", "networks"), resource.Ref("subnetwork", "subnetworks")},
	Mutations: []mutation.Mutation{{
		ID:       "compute.networkEndpointGroup.default-type",
		Summary:  "A zonal endpoint group is of the type GCE_VM_IP_PORT unless it says otherwise.",
		Evidence: evidence.Inferred(`the provider's default for "network_endpoint_type"`),
		When:     mutation.If(func(d *resource.Draft, _ document.Object) bool { return d.Key.Within("zones") != "" }),
		Rule:     mutation.Default("networkEndpointType", "GCE_VM_IP_PORT"),
	}, {
		ID:       "compute.networkEndpointGroup.default-network",
		Summary:  "A group of VM or hybrid endpoints that names no network is in that of its subnetwork, or else in the default one.",
		Evidence: evidence.Inferred("the description of NetworkEndpointGroup.network, which speaks only of a default network"),
		When:     mutation.Is("networkEndpointType", "GCE_VM_IP_PORT", "GCE_VM_IP_PORTMAP", "NON_GCP_PRIVATE_IP_PORT"),
		Rule:     mutation.Default("network", mutation.From(defaultEndpointNetwork)),
	}, {
		ID:      "compute.networkEndpointGroup.psc-network",
		Summary: "A group for a service attachment that names only a subnetwork comes back with its network.",
		Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/14948",
			"https://github.com/hashicorp/terraform-provider-google/issues/15015"),
		When: mutation.And(connectsToAttachment, mutation.Has("subnetwork")),
		Rule: mutation.Default("network", mutation.From(defaultEndpointNetwork)),
	}, {
		ID:      "compute.networkEndpointGroup.psc-data",
		Summary: "A group for a service attachment comes back with pscData, which describes its connection, even if it sent none.",
		Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/20576",
			"hashicorp/terraform-provider-google@62415959ac"),
		Phase: mutation.Render,
		When:  connectsToAttachment,
		Rule: mutation.Override("pscData.pscConnectionId", mutation.From(func(d *resource.Draft, _ document.Object) any {
			return d.Doc["id"] // any number that stays the same
		})),
	}, {
		ID:      "compute.networkEndpointGroup.default-subnetwork",
		Summary: "A group of VM endpoints in an auto-mode network comes back with the subnetwork of its region.",
		Evidence: evidence.Reported(
			"https://github.com/hashicorp/terraform-provider-google/issues/10408",
			"https://github.com/hashicorp/terraform-provider-google/issues/10363",
		),
		Phase: mutation.Create,
		When:  mutation.Is("networkEndpointType", "GCE_VM_IP_PORT", "GCE_VM_IP"),
		Rule: mutation.Default("subnetwork", mutation.From(func(d *resource.Draft, _ document.Object) any {
			return linkOrNil(autoSubnetwork(d, d.Referenced("network", "networks")))
		})),
	}, {
		ID:       "compute.networkEndpointGroup.load-balancer-mirrored",
		Summary:  "In beta, a GCE_VM_IP_PORT group repeats its port, network, subnetwork and zone in the deprecated loadBalancer.",
		Evidence: evidence.RecordedIn("computenetworkendpointgroup"),
		Phase:    mutation.Render,
		When:     mutation.Is("networkEndpointType", "GCE_VM_IP_PORT"),
		Rule: mutation.Override("loadBalancer", mutation.From(func(d *resource.Draft, group document.Object) any {
			if !d.HasField("loadBalancer") {
				return nil
			}
			repeated := document.Object{}
			repeated.Mask(group, []string{"defaultPort", "network", "subnetwork", "zone"})
			return repeated
		})),
	}},
	Refusals: endpointGroupRefusals,
	Compose: func(d *resource.Draft) error {
		d.Doc["size"] = len(liveEndpoints(d.Call, d.Private))
		return nil
	},
}

func connectsToAttachment(s mutation.Subject) bool {
	return isAttachmentTarget(s.Doc.Text("pscTargetService"))
}

func defaultEndpointNetwork(d *resource.Draft, _ document.Object) any {
	subnetwork := d.Referenced("subnetwork", "subnetworks")
	if subnetwork != nil {
		return subnetwork.Doc["network"]
	}
	return defaultNetworkLink(d.Key)
}

// liveEndpoints returns a group's entries, without those whose instance has been deleted.
func liveEndpoints(c *resource.Call, private document.Object) []document.Object {
	return slices.DeleteFunc(private.Objects("endpoints"), func(entry document.Object) bool {
		if !entry.Has("instance") {
			return false
		}
		instance := c.Find(keyOf(entry.Text("instance")))
		return instance == nil || instance.Doc["id"] != entry["id"]
	})
}

// endpointEntry checks the endpoint at a path of the body, and completes it from its instance.
func endpointEntry(d *resource.Draft, path string) (document.Object, error) {
	endpoint := d.Body.Object(path).WithoutNulls()
	entry := document.Object{"networkEndpoint": endpoint}
	address := endpoint.Text("ipAddress")
	if address != "" {
		if _, err := netip.ParseAddr(address); err != nil {
			return nil, apierror.InvalidField("resource."+path+".ipAddress", address, "Must be an IP address.")
		}
	}
	spelling := endpoint.Text("instance")
	if spelling == "" {
		kind := d.Doc.Text("networkEndpointType")
		if (kind == "GCE_VM_IP" || kind == "GCE_VM_IP_PORT") && d.Enforces(endpointInstanceRequired) {
			return nil, endpointInstanceRequired.Raise(apierror.Required("resource." + path + ".instance"))
		}
		return entry, nil
	}
	instance, err := d.Resolve(serviceName, d.Key, path+".instance", spelling, "instances")
	if err != nil {
		return nil, err
	}
	entry["instance"], entry["id"] = link(instance.Key), instance.Doc["id"]
	if endpoint.Text("ipAddress") == "" && endpoint.Text("ipv6Address") == "" && d.Key.Within("zones") != "" {
		endpoint.Set("ipAddress", endpointAddress(d, instance))
	}
	return entry, nil
}

// endpointAddress returns an instance's primary address in a group's network, or nil.
func endpointAddress(d *resource.Draft, instance *store.Record) any {
	for _, nic := range instance.Doc.Objects("networkInterfaces") {
		if nic["network"] == d.Doc["network"] {
			return nic["networkIP"]
		}
	}
	return nil
}

// An endpointIdentity is what tells the endpoints of a group apart.
type endpointIdentity struct {
	instance, address string
	port, clientPort  int
}

func identifyEndpoint(group, entry document.Object) endpointIdentity {
	endpoint := entry.Object("networkEndpoint")
	return endpointIdentity{
		entry.Text("instance"), cmp.Or(endpoint.Text("ipAddress"), endpoint.Text("ipv6Address"), endpoint.Text("fqdn")),
		cmp.Or(endpoint.Int("port"), group.Int("defaultPort")), endpoint.Int("clientDestinationPort"),
	}
}

// partitionEndpoints returns the entries that the body names, once each, and the group's others.
func partitionEndpoints(d *resource.Draft) (named, others []document.Object, err error) {
	isNamed := map[endpointIdentity]bool{}
	for _, path := range d.Body.Expand("networkEndpoints[]") {
		entry, err := endpointEntry(d, path)
		if err != nil {
			return nil, nil, err
		}
		identity := identifyEndpoint(d.Doc, entry)
		if !isNamed[identity] {
			named = append(named, entry)
			isNamed[identity] = true
		}
	}
	others = slices.DeleteFunc(liveEndpoints(d.Call, d.Private), func(entry document.Object) bool {
		return isNamed[identifyEndpoint(d.Doc, entry)]
	})
	return named, others, nil
}

func attachEndpoints(d *resource.Draft) error {
	kind := d.Doc.Text("networkEndpointType")
	if (kind == "SERVERLESS" || kind == "PRIVATE_SERVICE_CONNECT") && d.Enforces(endpointsNotAttachable) {
		return endpointsNotAttachable.Raise(apierror.Invalid("Endpoints cannot be attached to a group of the type %s.", kind))
	}
	named, others, err := partitionEndpoints(d)
	if err != nil {
		return err
	}
	for _, entry := range named {
		if err := checkNewEndpoint(d, entry); err != nil {
			return err
		}
	}
	d.Private.Set("endpoints", append(others, named...))
	return nil
}

func detachEndpoints(d *resource.Draft) error {
	_, others, err := partitionEndpoints(d)
	d.Private.Set("endpoints", others)
	return err
}

func listEndpoints(c *resource.Call) (document.Object, error) {
	group, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	var items []document.Object
	for _, entry := range liveEndpoints(c, group.Private) {
		items = append(items, document.Object{"networkEndpoint": entry["networkEndpoint"]})
	}
	return standard.ListItems(c, "items", items, true)
}
