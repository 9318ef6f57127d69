package compute

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// attachedEndpoints is the private field in which an attachment stores the links of the rules that
// connected to it. They are not its users, since they do not keep it from being deleted.
const attachedEndpoints = "endpoints"

// isInTenantProject reports whether a resource lies in one of the projects from which Google serves managed
// services such as Redis. They go by an id that ends in -tp, or by a number that no project here has.
func isInTenantProject(r resource.Reader, key store.Key) bool {
	project := key.Within("projects")
	_, isKnown := r.FindProject(project)
	return strings.HasSuffix(project, "-tp") || !isKnown && strings.Trim(project, "0123456789") == ""
}

// checkAttachmentExists refuses a forwarding rule whose new target is a missing attachment, unless that is Google's.
func checkAttachmentExists(v *resource.View) error {
	target := v.Doc.Text("target")
	if !isAttachmentTarget(target) || !v.Changed("target") || isInTenantProject(v, keyOf(target)) {
		return nil
	}
	_, err := v.Get(keyOf(target))
	return err
}

// connectEndpoint tells a service attachment of a new forwarding rule that targets it.
func connectEndpoint(d *resource.Draft) error {
	target := d.Doc.Text("target")
	if !isAttachmentTarget(target) || !d.Changed("target") || d.Find(keyOf(target)) == nil {
		return nil
	}
	_, err := d.Update(keyOf(target), func(attachment *resource.Draft) error {
		if !slices.Contains(attachment.Private.Texts(attachedEndpoints), link(d.Key)) {
			attachment.Private.Append(attachedEndpoints, link(d.Key))
		}
		return nil
	})
	return err
}

func composeConnectedEndpoints(d *resource.Draft) error {
	for _, endpoint := range d.Private.Texts(attachedEndpoints) {
		rule := d.Find(keyOf(endpoint))
		if rule != nil && keyOf(rule.Doc.Text("target")) == d.Key {
			d.Doc.Append("connectedEndpoints", document.Object{
				"endpoint": endpoint, "consumerNetwork": rule.Doc.Text("network"),
				"pscConnectionId": rule.Doc.Text("pscConnectionId"), "status": endpointStatus(d.Call, d.Doc, rule.Key, rule.Doc),
			})
		}
	}
	return nil
}

func composeEndpointStatus(d *resource.Draft) error {
	if !isAttachmentTarget(d.Doc.Text("target")) {
		return nil
	}
	attachment := d.Referenced("target", "serviceAttachments")
	switch {
	case attachment == nil && isInTenantProject(d, keyOf(d.Doc.Text("target"))):
		d.Doc["pscConnectionStatus"] = "ACCEPTED"
	case attachment != nil && slices.Contains(attachment.Private.Texts(attachedEndpoints), link(d.Key)):
		d.Doc["pscConnectionStatus"] = endpointStatus(d.Call, attachment.Doc, d.Key, d.Doc)
	default:
		d.Doc["pscConnectionStatus"] = "CLOSED"
	}
	return nil
}

// endpointStatus follows the attachment's lists as they are now, as if it reconciled
// its connections. Connection limits are not counted.
func endpointStatus(c *resource.Call, attachment document.Object, key store.Key, rule document.Object) string {
	project, _ := c.FindProject(key.Within("projects"))
	namesConsumer := func(value any) bool {
		name, _ := value.(string)
		return name == project.ID || name == project.Number ||
			strings.Contains(name, "/") && (keyOf(name) == key || keyOf(name) == keyOf(rule.Text("network")))
	}
	switch {
	case attachment.Text("connectionPreference") != "ACCEPT_MANUAL":
		return "ACCEPTED"
	case slices.ContainsFunc(attachment.List("consumerRejectLists"), namesConsumer):
		return "REJECTED"
	case slices.ContainsFunc(attachment.All("consumerAcceptLists[].*"), namesConsumer):
		return "ACCEPTED"
	}
	return "PENDING"
}
