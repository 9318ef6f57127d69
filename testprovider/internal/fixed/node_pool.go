package fixed

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"google.golang.org/api/container/v1"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// nodePool imports cleanly whether or not GKE returns an empty gcfsConfig.
//
// gcfs_config is optional and computed, so a configuration without it accepts
// what the pool has. An absent object reads as "off", like an empty one, so a
// configuration that says "off" matches both. And a change is made in place.
type nodePool struct{ base }

type nodePoolModel struct {
	ID         types.String      `tfsdk:"id"`
	Name       types.String      `tfsdk:"name"`
	Cluster    types.String      `tfsdk:"cluster"`
	NodeCount  types.Int64       `tfsdk:"node_count"`
	NodeConfig []nodeConfigModel `tfsdk:"node_config"`
}

type nodeConfigModel struct {
	MachineType string     `tfsdk:"machine_type"`
	GcfsConfig  types.List `tfsdk:"gcfs_config"` // unknown in a new pool that leaves it out
}

var gcfsConfigType = types.ObjectType{AttrTypes: map[string]attr.Type{"enabled": types.BoolType}}

func newNodePool() resource.Resource { return &nodePool{base{name: "node_pool"}} }

func (*nodePool) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":         idAttribute(),
		"name":       immutableString(),
		"cluster":    immutableString(), // its id
		"node_count": schema.Int64Attribute{Required: true},
	}
	resp.Schema.Blocks = map[string]schema.Block{
		"node_config": requiredBlock(map[string]schema.Attribute{
			"machine_type": immutableString(),
			// The framework's blocks cannot be computed. A list of objects
			// can, and Terraform lets a configuration write one as a block.
			"gcfs_config": schema.ListAttribute{
				ElementType: gcfsConfigType,
				Optional:    true,
				Computed:    true,
				Validators: []validator.List{
					listvalidator.SizeBetween(1, 1),
					listvalidator.AlsoRequires(path.MatchRelative().AtAnyListIndex().AtName("enabled")),
				},
				PlanModifiers: []planmodifier.List{listplanmodifier.UseStateForUnknown()},
			},
		}, nil),
	}
}

func (r *nodePool) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan nodePoolModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}
	cluster, err := gcp.ParseClusterID(plan.Cluster.ValueString())
	if failed(&resp.Diagnostics, "Invalid cluster", err) {
		return
	}
	id := gcp.NodePoolID{Cluster: cluster, Name: plan.Name.ValueString()}
	config := plan.NodeConfig[0]
	nodes := &container.NodeConfig{MachineType: config.MachineType, GcfsConfig: config.gcfs(ctx, &resp.Diagnostics)}
	if resp.Diagnostics.HasError() {
		return
	}
	err = r.client.CreateNodePool(ctx, id, plan.NodeCount.ValueInt64(), nodes)
	if failed(&resp.Diagnostics, "Cannot create the node pool", err) {
		return
	}
	saveID(ctx, types.StringValue(id.String()), resp)
	r.readBack(ctx, id, &resp.State, &resp.Diagnostics)
}

func (r *nodePool) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	id, ok := parseID(ctx, req.State, gcp.ParseNodePoolID, &resp.Diagnostics)
	if !ok {
		return
	}
	pool, err := r.client.NodePool(ctx, id)
	if gcp.IsNotFound(err) {
		resp.State.RemoveResource(ctx)
	} else if !failed(&resp.Diagnostics, "Cannot read the node pool", err) {
		resp.Diagnostics.Append(resp.State.Set(ctx, newNodePoolModel(id, pool))...)
	}
}

func (r *nodePool) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan, state nodePoolModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	id, ok := parseID(ctx, req.State, gcp.ParseNodePoolID, &resp.Diagnostics)
	if !ok {
		return
	}
	config := plan.NodeConfig[0]
	if !config.GcfsConfig.Equal(state.NodeConfig[0].GcfsConfig) {
		gcfs := config.gcfs(ctx, &resp.Diagnostics)
		if resp.Diagnostics.HasError() || failed(&resp.Diagnostics, "Cannot set image streaming", r.client.SetNodePoolGcfs(ctx, id, gcfs)) {
			return
		}
	}
	if !plan.NodeCount.Equal(state.NodeCount) {
		if failed(&resp.Diagnostics, "Cannot resize the node pool", r.client.ResizeNodePool(ctx, id, plan.NodeCount.ValueInt64())) {
			return
		}
	}
	r.readBack(ctx, id, &resp.State, &resp.Diagnostics)
}

func (r *nodePool) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	if id, ok := parseID(ctx, req.State, gcp.ParseNodePoolID, &resp.Diagnostics); ok {
		failed(&resp.Diagnostics, "Cannot delete the node pool", r.client.DeleteNodePool(ctx, id))
	}
}

// readBack stores the pool as it is after a write.
func (r *nodePool) readBack(ctx context.Context, id gcp.NodePoolID, state *tfsdk.State, diags *diag.Diagnostics) {
	pool, err := r.client.NodePool(ctx, id)
	if !failed(diags, "Cannot read the node pool", err) {
		diags.Append(state.Set(ctx, newNodePoolModel(id, pool))...)
	}
}

func newNodePoolModel(id gcp.NodePoolID, pool *container.NodePool) nodePoolModel {
	enabled := pool.Config.GcfsConfig != nil && pool.Config.GcfsConfig.Enabled
	gcfs := types.ObjectValueMust(gcfsConfigType.AttrTypes, map[string]attr.Value{"enabled": types.BoolValue(enabled)})
	return nodePoolModel{
		ID:        types.StringValue(id.String()),
		Name:      types.StringValue(pool.Name),
		Cluster:   types.StringValue(id.Cluster.String()),
		NodeCount: types.Int64Value(pool.InitialNodeCount),
		NodeConfig: []nodeConfigModel{{
			MachineType: pool.Config.MachineType,
			GcfsConfig:  types.ListValueMust(gcfsConfigType, []attr.Value{gcfs}),
		}},
	}
}

// gcfs returns what to send, which is nil if the choice is left to GKE.
func (m nodeConfigModel) gcfs(ctx context.Context, diags *diag.Diagnostics) *container.GcfsConfig {
	if m.GcfsConfig.IsUnknown() {
		return nil
	}
	var blocks []struct {
		Enabled bool `tfsdk:"enabled"`
	}
	diags.Append(m.GcfsConfig.ElementsAs(ctx, &blocks, false)...)
	if diags.HasError() {
		return nil
	}
	return &container.GcfsConfig{Enabled: blocks[0].Enabled}
}
