package gcp

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"google.golang.org/api/compute/v1"
)

// A ResourcePolicy is a schedule of hourly snapshots.
type ResourcePolicy struct {
	Name, Description string
	HoursInCycle      int64
	StartTime         string
}

func (p ResourcePolicy) body() *compute.ResourcePolicy {
	return &compute.ResourcePolicy{
		Name:        p.Name,
		Description: p.Description,
		SnapshotSchedulePolicy: &compute.ResourcePolicySnapshotSchedulePolicy{
			Schedule: &compute.ResourcePolicySnapshotSchedulePolicySchedule{
				HourlySchedule: &compute.ResourcePolicyHourlyCycle{HoursInCycle: p.HoursInCycle, StartTime: p.StartTime},
			},
		},
		ForceSendFields: []string{"Description"}, // or a patch could not clear it
	}
}

// CreateResourcePolicy creates a policy in the provider's project and region, and returns its id.
func (c *Client) CreateResourcePolicy(ctx context.Context, policy ResourcePolicy) (id string, err error) {
	if c.Project == "" || c.Region == "" {
		return "", errors.New("a resource policy needs the provider's project and region")
	}
	op, err := c.Compute.ResourcePolicies.Insert(c.Project, c.Region, policy.body()).Context(ctx).Do()
	if err != nil {
		return "", err
	}
	id = fmt.Sprintf("projects/%s/regions/%s/resourcePolicies/%s", c.Project, c.Region, policy.Name)
	return id, c.waitInRegion(ctx, c.Project, c.Region, op)
}

// ResourcePolicy reads a policy.
func (c *Client) ResourcePolicy(ctx context.Context, id string) (ResourcePolicy, error) {
	project, region, name, err := splitPolicyID(id)
	if err != nil {
		return ResourcePolicy{}, err
	}
	stored, err := c.Compute.ResourcePolicies.Get(project, region, name).Context(ctx).Do()
	if err != nil {
		return ResourcePolicy{}, err
	}
	snapshots := stored.SnapshotSchedulePolicy
	if snapshots == nil || snapshots.Schedule == nil || snapshots.Schedule.HourlySchedule == nil {
		return ResourcePolicy{}, fmt.Errorf("%s is not a schedule of hourly snapshots", id)
	}
	hourly := snapshots.Schedule.HourlySchedule
	return ResourcePolicy{Name: stored.Name, Description: stored.Description, HoursInCycle: hourly.HoursInCycle, StartTime: hourly.StartTime}, nil
}

// UpdateResourcePolicy changes a policy's description and schedule.
func (c *Client) UpdateResourcePolicy(ctx context.Context, id string, policy ResourcePolicy) error {
	project, region, name, err := splitPolicyID(id)
	if err != nil {
		return err
	}
	op, err := c.Compute.ResourcePolicies.Patch(project, region, name, policy.body()).Context(ctx).Do()
	if err != nil {
		return err
	}
	return c.waitInRegion(ctx, project, region, op)
}

// DeleteResourcePolicy deletes a policy.
func (c *Client) DeleteResourcePolicy(ctx context.Context, id string) error {
	project, region, name, err := splitPolicyID(id)
	if err != nil {
		return err
	}
	op, err := c.Compute.ResourcePolicies.Delete(project, region, name).Context(ctx).Do()
	if err != nil {
		return err
	}
	return c.waitInRegion(ctx, project, region, op)
}

var policyID = regexp.MustCompile(`^projects/([^/]+)/regions/([^/]+)/resourcePolicies/([^/]+)$`)

func splitPolicyID(id string) (project, region, name string, err error) {
	parts := policyID.FindStringSubmatch(id)
	if parts == nil {
		return "", "", "", fmt.Errorf("the id %q is not of the form projects/PROJECT/regions/REGION/resourcePolicies/NAME", id)
	}
	return parts[1], parts[2], parts[3], nil
}

func (c *Client) waitInRegion(ctx context.Context, project, region string, started *compute.Operation) error {
	return poll(ctx, func() (bool, error) {
		op, err := c.Compute.RegionOperations.Get(project, region, started.Name).Context(ctx).Do()
		if err != nil {
			return false, err
		}
		if op.Error != nil && len(op.Error.Errors) > 0 {
			return true, errors.New(op.Error.Errors[0].Message)
		}
		return op.Status == "DONE", nil
	})
}
