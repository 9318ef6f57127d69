package reported

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"google.golang.org/api/container/v1"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// nodePool plans to replace a pool that has only just been imported.
//
// Where image streaming was explicitly turned off, GKE returns an empty
// gcfsConfig. The read turns any such object into a block. The block is not
// computed, so a configuration without it asks for its removal, and that forces
// a new pool. The Google provider 5.42.0 does the same.
func nodePool() *schema.Resource {
	gcfsConfig := &schema.Resource{Schema: map[string]*schema.Schema{
		"enabled": {Type: schema.TypeBool, Required: true, ForceNew: true},
	}}
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name":       {Type: schema.TypeString, Required: true, ForceNew: true},
			"cluster":    {Type: schema.TypeString, Required: true, ForceNew: true, Description: "The cluster's id."},
			"node_count": {Type: schema.TypeInt, Required: true},
			"node_config": requiredBlock(map[string]*schema.Schema{
				"machine_type": {Type: schema.TypeString, Required: true, ForceNew: true},
				// The mistake: Optional and ForceNew, but not Computed.
				"gcfs_config": {Type: schema.TypeList, Optional: true, ForceNew: true, MaxItems: 1, Elem: gcfsConfig},
			}),
		},
		CreateContext: withClient(createNodePool),
		ReadContext:   withID(gcp.ParseNodePoolID, readNodePool),
		UpdateContext: withID(gcp.ParseNodePoolID, updateNodePool),
		DeleteContext: withID(gcp.ParseNodePoolID, deleteNodePool),
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func createNodePool(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	cluster, err := gcp.ParseClusterID(get[string](d, "cluster"))
	if err != nil {
		return err
	}
	config := &container.NodeConfig{MachineType: get[string](d, "node_config.0.machine_type")}
	if get[int](d, "node_config.0.gcfs_config.#") > 0 {
		config.GcfsConfig = &container.GcfsConfig{Enabled: get[bool](d, "node_config.0.gcfs_config.0.enabled")}
	}
	id := gcp.NodePoolID{Cluster: cluster, Name: get[string](d, "name")}
	if err := client.CreateNodePool(ctx, id, int64(get[int](d, "node_count")), config); err != nil {
		return err
	}
	d.SetId(id.String())
	return readNodePool(ctx, d, client, id)
}

func readNodePool(ctx context.Context, d *schema.ResourceData, client *gcp.Client, id gcp.NodePoolID) error {
	pool, err := client.NodePool(ctx, id)
	if err != nil {
		return forgetIfGone(d, err)
	}
	config := map[string]any{"machine_type": pool.Config.MachineType}
	if gcfs := pool.Config.GcfsConfig; gcfs != nil { // even if it is empty
		config["gcfs_config"] = []any{map[string]any{"enabled": gcfs.Enabled}}
	}
	return set(d, map[string]any{
		"name":        pool.Name,
		"cluster":     id.Cluster.String(),
		"node_count":  pool.InitialNodeCount,
		"node_config": []any{config},
	})
}

func updateNodePool(ctx context.Context, d *schema.ResourceData, client *gcp.Client, id gcp.NodePoolID) error {
	if err := client.ResizeNodePool(ctx, id, int64(get[int](d, "node_count"))); err != nil {
		return err
	}
	return readNodePool(ctx, d, client, id)
}

func deleteNodePool(ctx context.Context, _ *schema.ResourceData, client *gcp.Client, id gcp.NodePoolID) error {
	return client.DeleteNodePool(ctx, id)
}
