package compute

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

var interconnectAttachments = resource.Kind{
	Collection: "interconnectAttachments",
	Marks: map[string]discovery.Marks{
		// Described as input only, but the provider reads it back and would replace the attachment without it.
		"InterconnectAttachment.edgeAvailabilityDomain": 0,
		// Whether these are input or output depends on the attachment's type.
		"InterconnectAttachment.bandwidth": 0, "InterconnectAttachment.pairingKey": 0,
		"InterconnectAttachment.partnerAsn": 0, "InterconnectAttachment.partnerMetadata": 0,
	},
	Owned: []string{"pairingKey"}, // made only for a PARTNER attachment, for which it is output only
	References: []resource.Reference{
		resource.Ref("router", "routers"),
		resource.Ref("interconnect", "interconnects"),
		resource.Ref("ipsecInternalAddresses[]", "addresses"),
		resource.Ref("l2Forwarding.network", "networks"),
	},
	Mutations: []mutation.Mutation{{
		ID:       "compute.interconnectAttachment.defaults",
		Summary:  "An attachment is unencrypted and IPv4 only, with an MTU of 1440, unless it says otherwise.",
		Evidence: evidence.Described("InterconnectAttachment.encryption", "InterconnectAttachment.stackType", "InterconnectAttachment.mtu"),
		Rule:     mutation.Defaults(`{"encryption": "NONE", "stackType": "IPV4_ONLY", "mtu": 1440}`),
	}, {
		ID:       "compute.interconnectAttachment.availability-domain",
		Summary:  "A partner attachment may be in any availability domain unless it says otherwise.",
		Evidence: evidence.Described("InterconnectAttachment.edgeAvailabilityDomain"),
		When:     mutation.Is("type", "PARTNER"),
		Rule:     mutation.Default("edgeAvailabilityDomain", "AVAILABILITY_DOMAIN_ANY"),
	}, {
		ID:      "compute.interconnectAttachment.dedicated-defaults",
		Summary: "An attachment is dedicated unless it says otherwise, and is then enabled, with 10 Gb/s and a free VLAN tag.",
		Evidence: evidence.Inferred("type, bandwidth and vlan_tag8021q of google_compute_interconnect_attachment are optional " +
			"and computed"),
		When: mutation.Not(mutation.Is("type", "PARTNER", "PARTNER_PROVIDER")),
		Rule: mutation.Custom(mutation.KindDefault, fillDedicatedAttachment, "type", "adminEnabled", "bandwidth", "vlanTag8021q"),
	}},
	Refusals: []*resource.Refusal{{
		ID:       "compute.interconnectAttachment.candidate-subnet-format",
		Summary:  "An attachment's candidate subnets must be in CIDR format.",
		Evidence: evidence.Described("InterconnectAttachment.candidateSubnets"),
		Check:    validRanges("candidateSubnets[]"),
	}, {
		ID:      "compute.interconnectAttachment.vlan-tag-range",
		Summary: "An attachment's VLAN tag must be from 2 to 4093.",
		Evidence: evidence.Documented("the API's description of InterconnectAttachment.vlanTag8021q",
			"the help of gcloud compute interconnects attachments"),
		Check: between("vlanTag8021q", 2, 4093),
	}, {
		ID:       "compute.interconnectAttachment.subnet-length",
		Summary:  "An attachment's subnet length must be 29 or 30.",
		Evidence: evidence.Described("InterconnectAttachment.subnetLength"),
		Check:    between("subnetLength", 29, 30),
	}, {
		ID:        "compute.interconnectAttachment.router-immutable",
		Summary:   "An attachment's router cannot be changed.",
		Evidence:  evidence.Remembered(),
		Immutable: []string{"router"},
	}, {
		ID:        "compute.interconnectAttachment.interconnect-immutable",
		Summary:   "An attachment's interconnect cannot be changed.",
		Evidence:  evidence.Remembered(),
		Immutable: []string{"interconnect"},
	}, {
		ID:        "compute.interconnectAttachment.type-immutable",
		Summary:   "An attachment's type cannot be changed.",
		Evidence:  evidence.Remembered(),
		Immutable: []string{"type"},
	}, {
		ID:      "compute.interconnectAttachment.encryption-immutable",
		Summary: "An attachment's encryption cannot be changed.",
		Evidence: evidence.Inferred("the description of InterconnectAttachment.encryption, " +
			"which does not say whether a change is refused or ignored"),
		Immutable: []string{"encryption"},
	}, {
		ID:       "compute.interconnectAttachment.partner-asn",
		Summary:  "The router of a partner attachment must have the ASN 16550.",
		Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/pull/3706"),
		On:       resource.OnCreate,
		When:     mutation.Is("type", "PARTNER"),
		Check: rejectLinksTo("The Cloud Router used by PARTNER type interconnect attachments must be assigned a local ASN of '16550'",
			func(router document.Object) bool { return router.Int("bgp.asn") != partnerInterconnectASN }, "router"),
	}, {
		ID:       "compute.interconnectAttachment.router-region",
		Summary:  "An attachment's router must be in its region.",
		Evidence: evidence.Described("InterconnectAttachment.router"),
		On:       resource.OnCreate,
		Check:    linksInOwnRegion("router"),
	}, {
		ID:       "compute.interconnectAttachment.mtu",
		Summary:  "An attachment's MTU must be 1440, 1460, 1500 or 8896.",
		Evidence: evidence.Described("InterconnectAttachment.mtu"),
		Check: func(v *resource.View) error {
			mtu := v.Doc.Int("mtu")
			if !slices.Contains([]int{0, 1440, 1460, 1500, 8896}, mtu) {
				return apierror.InvalidField("resource.mtu", mtu, "Must be 1440, 1460, 1500 or 8896.")
			}
			return nil
		},
	}, {
		ID:       "compute.interconnectAttachment.candidate-subnet-range",
		Summary:  "An attachment's candidate subnets must be link-local and no smaller than a /29.",
		Evidence: evidence.Described("InterconnectAttachment.candidateSubnets"),
		On:       resource.OnCreate,
		Check: func(v *resource.View) error {
			for path, text := range textsAt(v.Doc, "candidateSubnets[]") {
				if !isRangeWithin(text, linkLocalIPv4, max(v.Doc.Int("subnetLength"), 29)) {
					return apierror.InvalidField("resource."+path, text, "Must be a range of at least /29 within %s.", linkLocalIPv4)
				}
			}
			return nil
		},
	}, {
		ID:      "compute.interconnectAttachment.candidate-address-alone",
		Summary: "An attachment must name the candidate addresses of both ends, or of neither.",
		Evidence: evidence.Described("InterconnectAttachment.candidateCloudRouterIpAddress",
			"InterconnectAttachment.candidateCloudRouterIpv6Address"),
		Check: func(v *resource.View) error {
			for _, suffix := range []string{"RouterIpAddress", "RouterIpv6Address"} {
				cloud, customer := "candidateCloud"+suffix, "candidateCustomer"+suffix
				if (v.Doc.Text(cloud) == "") != (v.Doc.Text(customer) == "") {
					return apierror.Invalid("Both '%s' and '%s' must be set, or neither.", cloud, customer)
				}
			}
			return nil
		},
	}, {
		ID:       "compute.interconnectAttachment.l2-forwarding-required",
		Summary:  "An L2 attachment must have forwarding settings, with a network.",
		Evidence: evidence.Described("InterconnectAttachment.l2Forwarding", "InterconnectAttachmentL2Forwarding.network"),
		On:       resource.OnCreate,
		When:     mutation.Is("type", "L2_DEDICATED"),
		Check:    require("l2Forwarding.network"),
	}, {
		ID:       "compute.interconnectAttachment.ipsec-address-external",
		Summary:  "The addresses of an encrypted attachment must be internal.",
		Evidence: evidence.Described("InterconnectAttachment.ipsecInternalAddresses"),
		On:       resource.OnCreate,
		When:     mutation.Is("encryption", "IPSEC"),
		Check: rejectLinksTo("Must be a regional internal IP address range.",
			func(address document.Object) bool { return address.Text("addressType") == "EXTERNAL" }, "ipsecInternalAddresses[]"),
	}},
	Doubts: []resource.Doubt{{
		Field: "bandwidth",
		When:  mutation.Is("type", "PARTNER"),
		Why:   "The API's description says that the partner sets this, and not whether Google refuses or drops a client's value.",
	}, {
		Field: "edgeAvailabilityDomain",
		When:  mutation.Not(mutation.Is("type", "PARTNER")),
		Why:   "The API's description allows this only in a partner attachment, and does not say whether Google refuses or drops it.",
	}, {
		Field: "ipsecInternalAddresses",
		When:  mutation.And(mutation.Has("ipsecInternalAddresses"), mutation.Not(mutation.Is("encryption", "IPSEC"))),
		Why:   "The API's description says that these are used only with IPSEC, and not whether Google otherwise refuses or drops them.",
	}, {
		Field: "router",
		When:  mutation.Is("type", "PARTNER"),
		Why:   "Google gives the router of a partner attachment an interface and a BGP peer of its own (issue 12445 of the provider).",
	}},
	Complete: provisionAttachment,
}

func fillDedicatedAttachment(d *resource.Draft, doc document.Object) error {
	taken := map[int]bool{}
	for _, other := range d.Users(keyOf(doc.Text("interconnect")), "interconnectAttachments") {
		taken[other.Doc.Int("vlanTag8021q")] = true
	}
	tag := 1000
	for taken[tag] {
		tag++
	}
	filled := document.Object{"type": "DEDICATED", "adminEnabled": true, "bandwidth": "BPS_10G", "vlanTag8021q": tag}
	filled.Merge(doc)
	doc.Merge(filled)
	return nil
}

// provisionAttachment leaves a partner attachment waiting for its partner, and brings any other up.
func provisionAttachment(d *resource.Draft) error {
	if d.Old != nil {
		return nil
	}
	if d.Doc.Text("type") == "PARTNER" {
		domain := strings.ToLower(strings.TrimPrefix(d.Doc.Text("edgeAvailabilityDomain"), "AVAILABILITY_DOMAIN_"))
		d.Doc["state"], d.Doc["pairingKey"] = "PENDING_PARTNER", d.Random().UUID()+"/"+regionOf(d.Key)+"/"+domain
		return nil
	}
	d.Doc["state"], d.Doc["operationalStatus"] = "ACTIVE", "OS_ACTIVE"
	d.Doc.Set("privateInterconnectInfo.tag8021q", d.Doc["vlanTag8021q"])
	if d.Doc.Text("router") == "" {
		return nil
	}
	session, err := freeAttachmentRange(d)
	if err != nil {
		return err
	}
	d.Doc["cloudRouterIpAddress"] = cmp.Or(d.Doc.Text("candidateCloudRouterIpAddress"), hostOf(session, 1))
	d.Doc["customerRouterIpAddress"] = cmp.Or(d.Doc.Text("candidateCustomerRouterIpAddress"), hostOf(session, 2))
	d.Doc.Set("cloudRouterIpv6Address", d.Doc["candidateCloudRouterIpv6Address"])
	d.Doc.Set("customerRouterIpv6Address", d.Doc["candidateCustomerRouterIpv6Address"])
	return nil
}

// freeAttachmentRange picks, from the candidates if there are any, a range that the router's other attachments leave free.
func freeAttachmentRange(d *resource.Draft) (netip.Prefix, error) {
	var taken []netip.Prefix
	for _, other := range d.Users(keyOf(d.Doc.Text("router")), "interconnectAttachments") {
		taken = append(taken, cidr.Parse(other.Doc.Text("cloudRouterIpAddress"))...)
	}
	pools := cidr.Parse(d.Doc.Texts("candidateSubnets")...)
	if pools == nil {
		pools = []netip.Prefix{linkLocalIPv4}
	}
	for _, pool := range pools {
		free, ok := cidr.Allocate(pool, cmp.Or(d.Doc.Int("subnetLength"), 29), taken)
		if ok {
			return free, nil
		}
	}
	return netip.Prefix{}, apierror.InvalidField("resource.candidateSubnets", d.Doc["candidateSubnets"], "None has a free range.")
}
