package compute

import (
	"fmt"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// The API calls Shared VPC by its older name, XPN.

const (
	xpnHostStatus  = "HOST"
	xpnPlainStatus = "UNSPECIFIED_XPN_PROJECT_STATUS"
	// xpnHostField is the private field in which a service project keeps the id of its Shared VPC host.
	xpnHostField = "xpnHost"
)

// The methods of a project raise these.
var (
	xpnBothRoles = &resource.Refusal{
		ID:       "compute.project.host-and-service",
		Summary:  "A project cannot be both a Shared VPC host and a service project.",
		Evidence: evidence.Remembered(),
	}
	xpnNotAHost = &resource.Refusal{
		ID:       "compute.project.not-a-host",
		Summary:  "A service project can be attached only to a Shared VPC host.",
		Evidence: evidence.Remembered(),
	}
	xpnSecondHost = &resource.Refusal{
		ID:       "compute.project.second-host",
		Summary:  "A service project has only one Shared VPC host.",
		Evidence: evidence.Remembered(),
	}
	xpnStillLinked = &resource.Refusal{
		ID:       "compute.project.still-linked",
		Summary:  "A service project cannot leave its Shared VPC host while one of its instances is in a subnetwork of the host.",
		Evidence: evidence.Inferred("https://github.com/hashicorp/terraform-provider-google/issues/6177, of another kind of resource"),
	}
)

func enableXpnHost(d *resource.Draft) error {
	if d.Private.Has(xpnHostField) && d.Enforces(xpnBothRoles) {
		return xpnBothRoles.Raise(apierror.Invalid("The project '%s' is a Shared VPC service project, so it cannot be a host.", d.Key.Name))
	}
	d.Doc["xpnProjectStatus"] = xpnHostStatus
	return nil
}

func disableXpnHost(d *resource.Draft) error {
	if users := d.Users(d.Key, "projects"); len(users) > 0 {
		return inUse(d.Key, users[0].Key)
	}
	d.Doc["xpnProjectStatus"] = xpnPlainStatus
	return nil
}

// onServiceProject serves a host's method that changes the project named in its body.
func onServiceProject(edit func(d *resource.Draft, host *store.Record) error) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		project, ok := c.FindProject(c.Body.Text("xpnResource.id"))
		if !ok {
			return nil, apierror.InvalidField("resource.xpnResource.id", c.Body.Text("xpnResource.id"), "Must be a project's id or number.")
		}
		return c.Answer(c.Update(projectKey(project.ID), func(d *resource.Draft) error { return edit(d, c.Find(c.Target)) }))
	}
}

func joinXpnHost(d *resource.Draft, host *store.Record) error {
	current := d.Private.Text(xpnHostField)
	switch {
	case host.Doc.Text("xpnProjectStatus") != xpnHostStatus && d.Enforces(xpnNotAHost):
		return xpnNotAHost.Raise(apierror.Invalid("The project '%s' is not a Shared VPC host project.", host.Key.Name))
	case d.Doc.Text("xpnProjectStatus") == xpnHostStatus && d.Enforces(xpnBothRoles):
		return xpnBothRoles.Raise(apierror.Invalid("The project '%s' is a Shared VPC host, so it cannot be a service project.", d.Key.Name))
	case current != "" && current != host.Key.Name && d.Enforces(xpnSecondHost):
		return xpnSecondHost.Raise(apierror.Invalid("The project '%s' is already attached to the Shared VPC host '%s'.", d.Key.Name, current))
	}
	d.Private[xpnHostField] = host.Key.Name
	return nil
}

func leaveXpnHost(d *resource.Draft, host *store.Record) error {
	if d.Private.Text(xpnHostField) != host.Key.Name {
		// The provider takes this reason to mean that the work is done.
		return errResourceUsage(fmt.Sprintf("The resource '%s' is not linked to shared VPC host '%s'.", d.Key.Path(), host.Key.Path()))
	}
	if err := checkLeftSharedNetworks(d, host.Key); err != nil {
		return err
	}
	delete(d.Private, xpnHostField)
	return nil
}

// checkLeftSharedNetworks refuses to detach a service project that still uses its host. The error comes from the operation.
func checkLeftSharedNetworks(d *resource.Draft, host store.Key) error {
	if !d.Enforces(xpnStillLinked) {
		return nil
	}
	for subnetwork := range d.Records(everySubnetwork(host.Child("regions", "-"))) {
		for instance := range d.UserKeys(subnetwork.Key, "instances") {
			if instance.Within("projects") == d.Key.Name {
				return xpnStillLinked.Raise(resource.Late(
					apierror.Invalid("The resource '%s' is still linked to shared VPC host '%s'.", instance.Path(), host.Path())))
			}
		}
	}
	return nil
}

func getXpnHost(c *resource.Call) (document.Object, error) {
	if host := c.Find(c.Target).Private.Text(xpnHostField); host != "" {
		return c.Answer(c.Get(projectKey(host)))
	}
	return c.NewAnswer(), nil
}

func getXpnResources(c *resource.Call) (document.Object, error) {
	answer := c.NewAnswer()
	for _, project := range c.Users(c.Target, "projects") {
		answer.Append("resources", document.Object{"id": project.Key.Name, "type": "PROJECT"})
	}
	return answer, nil
}
