package reported

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"google.golang.org/api/container/v1"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// cluster fails in two ways that hide their cause, as the Google provider 5.29.1 does.
//
// It first looks for a project when it creates the cluster. So the plan
// succeeds, and the apply fails with words that seem to be about the resource.
//
// It also never compares what it sent with what it reads back, and Terraform
// excuses providers on the SDK from that check. If a server dropped
// min_cpu_platform, every apply would succeed and every plan would set it again.
func cluster() *schema.Resource {
	resourceLimit := &schema.Resource{Schema: map[string]*schema.Schema{
		"resource_type": {Type: schema.TypeString, Required: true},
		"minimum":       {Type: schema.TypeInt, Required: true},
		"maximum":       {Type: schema.TypeInt, Required: true},
	}}
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name":     {Type: schema.TypeString, Required: true, ForceNew: true},
			"location": {Type: schema.TypeString, Required: true, ForceNew: true},
			"cluster_autoscaling": requiredBlock(map[string]*schema.Schema{
				"enabled":         {Type: schema.TypeBool, Required: true},
				"resource_limits": {Type: schema.TypeList, Optional: true, Elem: resourceLimit},
				"auto_provisioning_defaults": requiredBlock(map[string]*schema.Schema{
					"min_cpu_platform": {Type: schema.TypeString, Optional: true, DiffSuppressFunc: sameCPUPlatform},
				}),
			}),
		},
		CreateContext: withClient(createCluster),
		ReadContext:   withID(gcp.ParseClusterID, readCluster),
		UpdateContext: withID(gcp.ParseClusterID, updateCluster),
		DeleteContext: withID(gcp.ParseClusterID, deleteCluster),
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func sameCPUPlatform(_, before, after string, _ *schema.ResourceData) bool {
	return gcp.CPUPlatform(before) == gcp.CPUPlatform(after)
}

func createCluster(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	if client.Project == "" {
		// The mistake: too late, and silent on where a project comes from.
		return errors.New("project: required field is not set")
	}
	id := gcp.ClusterID{Project: client.Project, Location: get[string](d, "location"), Name: get[string](d, "name")}
	if err := client.CreateCluster(ctx, id, expandAutoscaling(d)); err != nil {
		return err
	}
	d.SetId(id.String())
	return readCluster(ctx, d, client, id)
}

func readCluster(ctx context.Context, d *schema.ResourceData, client *gcp.Client, id gcp.ClusterID) error {
	autoscaling, err := client.ClusterAutoscaling(ctx, id)
	if err != nil {
		return forgetIfGone(d, err)
	}
	return set(d, map[string]any{"name": id.Name, "location": id.Location, "cluster_autoscaling": flattenAutoscaling(autoscaling)})
}

func updateCluster(ctx context.Context, d *schema.ResourceData, client *gcp.Client, id gcp.ClusterID) error {
	if err := client.SetClusterAutoscaling(ctx, id, expandAutoscaling(d)); err != nil {
		return err
	}
	return readCluster(ctx, d, client, id)
}

func deleteCluster(ctx context.Context, _ *schema.ResourceData, client *gcp.Client, id gcp.ClusterID) error {
	return client.DeleteCluster(ctx, id)
}

func expandAutoscaling(d *schema.ResourceData) *container.ClusterAutoscaling {
	const block = "cluster_autoscaling.0."
	autoscaling := &container.ClusterAutoscaling{
		EnableNodeAutoprovisioning: get[bool](d, block+"enabled"),
		AutoprovisioningNodePoolDefaults: &container.AutoprovisioningNodePoolDefaults{
			MinCpuPlatform: gcp.CPUPlatform(get[string](d, block+"auto_provisioning_defaults.0.min_cpu_platform")),
		},
	}
	for i := range get[int](d, block+"resource_limits.#") {
		limit := fmt.Sprintf("%sresource_limits.%d.", block, i)
		autoscaling.ResourceLimits = append(autoscaling.ResourceLimits, &container.ResourceLimit{
			ResourceType: get[string](d, limit+"resource_type"),
			Minimum:      int64(get[int](d, limit+"minimum")),
			Maximum:      int64(get[int](d, limit+"maximum")),
		})
	}
	return autoscaling
}

func flattenAutoscaling(autoscaling *container.ClusterAutoscaling) []any {
	var limits []any
	for _, limit := range autoscaling.ResourceLimits {
		limits = append(limits, map[string]any{"resource_type": limit.ResourceType, "minimum": limit.Minimum, "maximum": limit.Maximum})
	}
	defaults := map[string]any{"min_cpu_platform": autoscaling.AutoprovisioningNodePoolDefaults.MinCpuPlatform}
	return []any{map[string]any{
		"enabled":                    autoscaling.EnableNodeAutoprovisioning,
		"resource_limits":            limits,
		"auto_provisioning_defaults": []any{defaults},
	}}
}
