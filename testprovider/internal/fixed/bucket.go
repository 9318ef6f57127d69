package fixed

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// bucket leaves labels that were never configured null. The framework, unlike
// the SDK, lets a read see the difference between null and an empty map, and
// managedEntries keeps it.
type bucket struct{ base }

type bucketModel struct {
	ID     types.String `tfsdk:"id"`
	Name   types.String `tfsdk:"name"`
	Labels types.Map    `tfsdk:"labels"`
}

func newBucket() resource.Resource { return &bucket{base{name: "bucket"}} }

func (*bucket) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":     idAttribute(),
		"name":   immutableString(),
		"labels": schema.MapAttribute{Optional: true, ElementType: types.StringType},
	}
}

// refresh stores what the server has.
func (r *bucket) refresh(ctx context.Context, m bucketModel, state *tfsdk.State, diags *diag.Diagnostics) {
	stored, err := r.client.Storage.Buckets.Get(m.ID.ValueString()).Context(ctx).Do()
	if gcp.IsNotFound(err) {
		state.RemoveResource(ctx)
		return
	}
	if failed(diags, "Cannot read the bucket", err) {
		return
	}
	m.Name = types.StringValue(stored.Name)
	m.Labels = managedEntries(m.Labels, stored.Labels)
	diags.Append(state.Set(ctx, m)...)
}

func (r *bucket) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan bucketModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}
	err := r.client.CreateBucket(ctx, plan.Name.ValueString(), toStrings(plan.Labels))
	if failed(&resp.Diagnostics, "Cannot create the bucket", err) {
		return
	}
	plan.ID = plan.Name
	saveID(ctx, plan.ID, resp)
	r.refresh(ctx, plan, &resp.State, &resp.Diagnostics)
}

func (r *bucket) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state bucketModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if !resp.Diagnostics.HasError() {
		r.refresh(ctx, state, &resp.State, &resp.Diagnostics)
	}
}

func (r *bucket) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var state, plan bucketModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}
	err := r.client.UpdateBucketLabels(ctx, plan.ID.ValueString(), toStrings(state.Labels), toStrings(plan.Labels))
	if !failed(&resp.Diagnostics, "Cannot update the bucket", err) {
		r.refresh(ctx, plan, &resp.State, &resp.Diagnostics)
	}
}

func (r *bucket) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if !resp.Diagnostics.HasError() {
		failed(&resp.Diagnostics, "Cannot delete the bucket", r.client.Storage.Buckets.Delete(id).Context(ctx).Do())
	}
}
