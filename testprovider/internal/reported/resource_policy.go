package reported

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// resourcePolicy is replaced on every apply, as in provider 3.51.0.
//
// The server accepts the start time "4:00" and returns "04:00". The mistake is
// to compare the two as plain strings: they never match, and since the
// attribute forces a new resource, each plan destroys the policy.
func resourcePolicy() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name":           {Type: schema.TypeString, Required: true, ForceNew: true},
			"description":    {Type: schema.TypeString, Optional: true},
			"hours_in_cycle": {Type: schema.TypeInt, Required: true, ForceNew: true},
			"start_time":     {Type: schema.TypeString, Required: true, ForceNew: true},
		},
		CreateContext: withClient(createResourcePolicy),
		ReadContext:   withClient(readResourcePolicy),
		UpdateContext: withClient(updateResourcePolicy),
		DeleteContext: withClient(deleteResourcePolicy),
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func plannedResourcePolicy(d *schema.ResourceData) gcp.ResourcePolicy {
	return gcp.ResourcePolicy{
		Name:         get[string](d, "name"),
		Description:  get[string](d, "description"),
		HoursInCycle: int64(get[int](d, "hours_in_cycle")),
		StartTime:    get[string](d, "start_time"),
	}
}

func createResourcePolicy(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	id, err := client.CreateResourcePolicy(ctx, plannedResourcePolicy(d))
	if err != nil {
		return err
	}
	d.SetId(id)
	return readResourcePolicy(ctx, d, client)
}

func readResourcePolicy(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	policy, err := client.ResourcePolicy(ctx, d.Id())
	if err != nil {
		return forgetIfGone(d, err)
	}
	return set(d, map[string]any{
		"name":           policy.Name,
		"description":    policy.Description,
		"hours_in_cycle": policy.HoursInCycle,
		"start_time":     policy.StartTime,
	})
}

func updateResourcePolicy(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	if err := client.UpdateResourcePolicy(ctx, d.Id(), plannedResourcePolicy(d)); err != nil {
		return err
	}
	return readResourcePolicy(ctx, d, client)
}

func deleteResourcePolicy(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	return client.DeleteResourcePolicy(ctx, d.Id())
}
