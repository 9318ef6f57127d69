package fixed

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"google.golang.org/api/container/v1"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// cluster names the cause of each failure, as early as it can be known.
//
// A missing project fails the plan, in ModifyPlan. A min_cpu_platform that the
// server dropped fails the apply, in readBack, with the cluster kept in the state.
type cluster struct{ base }

type clusterModel struct {
	ID          types.String       `tfsdk:"id"`
	Name        types.String       `tfsdk:"name"`
	Location    types.String       `tfsdk:"location"`
	Autoscaling []autoscalingModel `tfsdk:"cluster_autoscaling"`
}

type autoscalingModel struct {
	Enabled  bool                        `tfsdk:"enabled"`
	Limits   []resourceLimitModel        `tfsdk:"resource_limits"`
	Defaults []provisioningDefaultsModel `tfsdk:"auto_provisioning_defaults"`
}

type resourceLimitModel struct {
	ResourceType string `tfsdk:"resource_type"`
	Minimum      int64  `tfsdk:"minimum"`
	Maximum      int64  `tfsdk:"maximum"`
}

type provisioningDefaultsModel struct {
	MinCPUPlatform types.String `tfsdk:"min_cpu_platform"`
}

var minCPUPlatformPath = path.Root("cluster_autoscaling").AtListIndex(0).
	AtName("auto_provisioning_defaults").AtListIndex(0).AtName("min_cpu_platform")

func newCluster() resource.Resource { return &cluster{base{name: "cluster"}} }

func (*cluster) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"id": idAttribute(), "name": immutableString(), "location": immutableString()}
	resp.Schema.Blocks = map[string]schema.Block{
		"cluster_autoscaling": requiredBlock(map[string]schema.Attribute{
			"enabled": schema.BoolAttribute{Required: true},
		}, map[string]schema.Block{
			"resource_limits": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
				"resource_type": schema.StringAttribute{Required: true},
				"minimum":       schema.Int64Attribute{Required: true},
				"maximum":       schema.Int64Attribute{Required: true},
			}}},
			"auto_provisioning_defaults": requiredBlock(map[string]schema.Attribute{
				"min_cpu_platform": schema.StringAttribute{Optional: true},
			}, nil),
		}),
	}
}

// ModifyPlan refuses a new cluster that has no project to go in. If the project
// is not yet known, the check waits for the plan that Terraform makes during apply.
func (r *cluster) ModifyPlan(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	creating := req.State.Raw.IsNull() && !req.Plan.Raw.IsNull()
	if creating && r.client.Project == "" && !r.client.ProjectUnknown {
		resp.Diagnostics.AddError("The provider has no project",
			"Set project in the block of the provider that handles this cluster, or leave it out there and set GOOGLE_PROJECT. "+
				"If another provider block has the project, choose that one with the resource's provider argument.")
	}
}

func (r *cluster) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan clusterModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}
	id := gcp.ClusterID{Project: r.client.Project, Location: plan.Location.ValueString(), Name: plan.Name.ValueString()}
	if failed(&resp.Diagnostics, "Cannot create the cluster", r.client.CreateCluster(ctx, id, plan.autoscaling())) {
		return
	}
	saveID(ctx, types.StringValue(id.String()), resp)
	r.readBack(ctx, id, plan.minCPUPlatform(), &resp.State, &resp.Diagnostics)
}

func (r *cluster) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state clusterModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	id, ok := parseID(ctx, req.State, gcp.ParseClusterID, &resp.Diagnostics)
	if !ok {
		return
	}
	autoscaling, err := r.client.ClusterAutoscaling(ctx, id)
	if gcp.IsNotFound(err) {
		resp.State.RemoveResource(ctx)
	} else if !failed(&resp.Diagnostics, "Cannot read the cluster", err) {
		resp.Diagnostics.Append(resp.State.Set(ctx, newClusterModel(id, autoscaling, state.minCPUPlatform()))...)
	}
}

func (r *cluster) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan clusterModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	id, ok := parseID(ctx, req.State, gcp.ParseClusterID, &resp.Diagnostics)
	if ok && !failed(&resp.Diagnostics, "Cannot update the cluster", r.client.SetClusterAutoscaling(ctx, id, plan.autoscaling())) {
		r.readBack(ctx, id, plan.minCPUPlatform(), &resp.State, &resp.Diagnostics)
	}
}

func (r *cluster) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	if id, ok := parseID(ctx, req.State, gcp.ParseClusterID, &resp.Diagnostics); ok {
		failed(&resp.Diagnostics, "Cannot delete the cluster", r.client.DeleteCluster(ctx, id))
	}
}

// readBack stores the cluster as it is after a write, and then fails if it lacks
// the platform that was sent. Terraform saves a state that comes with an error.
func (r *cluster) readBack(ctx context.Context, id gcp.ClusterID, sent types.String, state *tfsdk.State, diags *diag.Diagnostics) {
	autoscaling, err := r.client.ClusterAutoscaling(ctx, id)
	if failed(diags, "Cannot read the cluster", err) {
		return
	}
	stored := newClusterModel(id, autoscaling, sent)
	diags.Append(state.Set(ctx, stored)...)
	if kept := stored.minCPUPlatform(); !kept.Equal(sent) {
		diags.AddAttributeError(minCPUPlatformPath, "The server did not keep min_cpu_platform", fmt.Sprintf(
			"It accepted %s but returns %s, so applying again will not help. Remove the argument. "+
				"The cluster exists and is in the state. If it is new, run terraform untaint, or the next apply replaces it.", sent, kept))
	}
}

// newClusterModel keeps the prior spelling of the platform if it means the same.
func newClusterModel(id gcp.ClusterID, autoscaling *container.ClusterAutoscaling, platform types.String) clusterModel {
	switch read := autoscaling.AutoprovisioningNodePoolDefaults.MinCpuPlatform; {
	case gcp.CPUPlatform(read) == gcp.CPUPlatform(platform.ValueString()):
	case read == "":
		platform = types.StringNull()
	default:
		platform = types.StringValue(read)
	}
	limits := make([]resourceLimitModel, len(autoscaling.ResourceLimits))
	for i, limit := range autoscaling.ResourceLimits {
		limits[i] = resourceLimitModel{limit.ResourceType, limit.Minimum, limit.Maximum}
	}
	return clusterModel{
		ID:       types.StringValue(id.String()),
		Name:     types.StringValue(id.Name),
		Location: types.StringValue(id.Location),
		Autoscaling: []autoscalingModel{{
			Enabled:  autoscaling.EnableNodeAutoprovisioning,
			Limits:   limits,
			Defaults: []provisioningDefaultsModel{{platform}},
		}},
	}
}

func (m clusterModel) minCPUPlatform() types.String {
	if len(m.Autoscaling) == 0 { // an import starts with only the id
		return types.StringNull()
	}
	return m.Autoscaling[0].Defaults[0].MinCPUPlatform
}

func (m clusterModel) autoscaling() *container.ClusterAutoscaling {
	autoscaling := &container.ClusterAutoscaling{
		EnableNodeAutoprovisioning: m.Autoscaling[0].Enabled,
		AutoprovisioningNodePoolDefaults: &container.AutoprovisioningNodePoolDefaults{
			MinCpuPlatform: gcp.CPUPlatform(m.minCPUPlatform().ValueString()),
		},
	}
	for _, limit := range m.Autoscaling[0].Limits {
		autoscaling.ResourceLimits = append(autoscaling.ResourceLimits,
			&container.ResourceLimit{ResourceType: limit.ResourceType, Minimum: limit.Minimum, Maximum: limit.Maximum})
	}
	return autoscaling
}
