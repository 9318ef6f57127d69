package fixed

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// resourcePolicy treats "4:00" and "04:00" as one start time. The fix is all in
// the attribute's type, timeOfDay: the resource still stores what it reads.
type resourcePolicy struct{ base }

type resourcePolicyModel struct {
	ID           types.String `tfsdk:"id"`
	Name         types.String `tfsdk:"name"`
	Description  types.String `tfsdk:"description"`
	HoursInCycle types.Int64  `tfsdk:"hours_in_cycle"`
	StartTime    timeOfDay    `tfsdk:"start_time"`
}

func (m resourcePolicyModel) policy() gcp.ResourcePolicy {
	return gcp.ResourcePolicy{
		Name:         m.Name.ValueString(),
		Description:  m.Description.ValueString(),
		HoursInCycle: m.HoursInCycle.ValueInt64(),
		StartTime:    m.StartTime.ValueString(),
	}
}

func newResourcePolicy() resource.Resource { return &resourcePolicy{base{name: "resource_policy"}} }

func (*resourcePolicy) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":             idAttribute(),
		"name":           immutableString(),
		"description":    schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("")},
		"hours_in_cycle": schema.Int64Attribute{Required: true},
		"start_time":     schema.StringAttribute{Required: true, CustomType: timeOfDayType{}, PlanModifiers: []planmodifier.String{keepSameTime{}}},
	}
}

// refresh stores what the server has.
func (r *resourcePolicy) refresh(ctx context.Context, m resourcePolicyModel, state *tfsdk.State, diags *diag.Diagnostics) {
	policy, err := r.client.ResourcePolicy(ctx, m.ID.ValueString())
	if gcp.IsNotFound(err) {
		state.RemoveResource(ctx)
		return
	}
	if failed(diags, "Cannot read the resource policy", err) {
		return
	}
	m.Name = types.StringValue(policy.Name)
	m.Description = types.StringValue(policy.Description)
	m.HoursInCycle = types.Int64Value(policy.HoursInCycle)
	m.StartTime = timeOfDay{types.StringValue(policy.StartTime)}
	diags.Append(state.Set(ctx, m)...)
}

func (r *resourcePolicy) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan resourcePolicyModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}
	id, err := r.client.CreateResourcePolicy(ctx, plan.policy())
	if failed(&resp.Diagnostics, "Cannot create the resource policy", err) {
		return
	}
	plan.ID = types.StringValue(id)
	saveID(ctx, plan.ID, resp)
	r.refresh(ctx, plan, &resp.State, &resp.Diagnostics)
}

func (r *resourcePolicy) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state resourcePolicyModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if !resp.Diagnostics.HasError() {
		r.refresh(ctx, state, &resp.State, &resp.Diagnostics)
	}
}

func (r *resourcePolicy) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan resourcePolicyModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}
	err := r.client.UpdateResourcePolicy(ctx, plan.ID.ValueString(), plan.policy())
	if !failed(&resp.Diagnostics, "Cannot update the resource policy", err) {
		r.refresh(ctx, plan, &resp.State, &resp.Diagnostics)
	}
}

func (r *resourcePolicy) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if !resp.Diagnostics.HasError() {
		failed(&resp.Diagnostics, "Cannot delete the resource policy", r.client.DeleteResourcePolicy(ctx, id))
	}
}
