package gcp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"

	"google.golang.org/api/notebooks/v2"
)

// An Instance is a Workbench instance.
type Instance struct {
	Name, Location     string
	DisableProxyAccess bool
	Metadata           map[string]string
}

// CreateInstance creates an instance in the provider's project, and returns its id.
func (c *Client) CreateInstance(ctx context.Context, instance Instance) (id string, err error) {
	if c.Project == "" {
		return "", errors.New("a Workbench instance needs the provider's project")
	}
	parent := "projects/" + c.Project + "/locations/" + instance.Location
	body := &notebooks.Instance{
		DisableProxyAccess: instance.DisableProxyAccess,
		GceSetup:           &notebooks.GceSetup{Metadata: instance.Metadata},
	}
	op, err := c.Notebooks.Projects.Locations.Instances.Create(parent, body).InstanceId(instance.Name).Context(ctx).Do()
	if err != nil {
		return "", err
	}
	return parent + "/instances/" + instance.Name, c.waitForNotebooks(ctx, op)
}

var instanceID = regexp.MustCompile(`^projects/[^/]+/locations/([^/]+)/instances/([^/]+)$`)

// Instance reads an instance.
func (c *Client) Instance(ctx context.Context, id string) (Instance, error) {
	parts := instanceID.FindStringSubmatch(id)
	if parts == nil {
		return Instance{}, fmt.Errorf("the id %q is not of the form projects/PROJECT/locations/ZONE/instances/NAME", id)
	}
	stored, err := c.Notebooks.Projects.Locations.Instances.Get(id).Context(ctx).Do()
	if err != nil {
		return Instance{}, err
	}
	instance := Instance{Location: parts[1], Name: parts[2], DisableProxyAccess: stored.DisableProxyAccess}
	if stored.GceSetup != nil {
		instance.Metadata = stored.GceSetup.Metadata
	}
	return instance, nil
}

// UpdateInstanceMetadata sets the keys in after, and removes those that are only in before.
func (c *Client) UpdateInstanceMetadata(ctx context.Context, id string, before, after map[string]string) error {
	// The server merges the map into its own, and removes a key that is sent empty.
	metadata := map[string]string{}
	for key := range before {
		metadata[key] = ""
	}
	maps.Copy(metadata, after)
	patch := &notebooks.Instance{GceSetup: &notebooks.GceSetup{Metadata: metadata}}
	op, err := c.Notebooks.Projects.Locations.Instances.Patch(id, patch).UpdateMask("gceSetup.metadata").Context(ctx).Do()
	if err != nil {
		return err
	}
	return c.waitForNotebooks(ctx, op)
}

// DeleteInstance deletes an instance.
func (c *Client) DeleteInstance(ctx context.Context, id string) error {
	op, err := c.Notebooks.Projects.Locations.Instances.Delete(id).Context(ctx).Do()
	if err != nil {
		return err
	}
	return c.waitForNotebooks(ctx, op)
}

func (c *Client) waitForNotebooks(ctx context.Context, started *notebooks.Operation) error {
	return poll(ctx, func() (bool, error) {
		op, err := c.Notebooks.Projects.Locations.Operations.Get(started.Name).Context(ctx).Do()
		if err != nil {
			return false, err
		}
		if op.Error != nil {
			return true, errors.New(op.Error.Message)
		}
		return op.Done, nil
	})
}
