package fixed

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// workbenchInstance leaves to the server the metadata that the server owns.
//
// A key that the configuration does not name is not tracked, so Google can add
// keys without causing a diff. A key that the server always overwrites is neither
// sent nor compared, and setting it earns a warning. Nothing is hidden:
// effective_metadata holds all that the server has.
type workbenchInstance struct{ base }

// overwrittenKeys hold the server's value, whatever is sent.
var overwrittenKeys = []string{"proxy-mode"}

type instanceModel struct {
	ID                 types.String `tfsdk:"id"`
	Name               types.String `tfsdk:"name"`
	Location           types.String `tfsdk:"location"`
	DisableProxyAccess types.Bool   `tfsdk:"disable_proxy_access"`
	Metadata           types.Map    `tfsdk:"metadata"`
	EffectiveMetadata  types.Map    `tfsdk:"effective_metadata"`
}

// settableMetadata returns the configured metadata that is worth sending.
func (m instanceModel) settableMetadata() map[string]string {
	metadata := toStrings(m.Metadata)
	for _, key := range overwrittenKeys {
		delete(metadata, key)
	}
	return metadata
}

func newWorkbenchInstance() resource.Resource {
	return &workbenchInstance{base{name: "workbench_instance"}}
}

func (*workbenchInstance) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":       idAttribute(),
		"name":     immutableString(),
		"location": immutableString(),
		"disable_proxy_access": schema.BoolAttribute{
			Optional: true, Computed: true, Default: booldefault.StaticBool(false),
			PlanModifiers: []planmodifier.Bool{boolplanmodifier.RequiresReplace()},
		},
		"metadata":           schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"effective_metadata": schema.MapAttribute{Computed: true, ElementType: types.StringType},
	}
}

func (*workbenchInstance) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var metadata types.Map
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("metadata"), &metadata)...)
	for _, key := range overwrittenKeys {
		if _, ok := metadata.Elements()[key]; ok {
			resp.Diagnostics.AddAttributeWarning(path.Root("metadata").AtMapKey(key), "Workbench sets "+key+" itself",
				"The configured value has no effect. Remove it, and read the real one from effective_metadata.")
		}
	}
}

// refresh stores what the server has.
func (r *workbenchInstance) refresh(ctx context.Context, m instanceModel, state *tfsdk.State, diags *diag.Diagnostics) {
	instance, err := r.client.Instance(ctx, m.ID.ValueString())
	if gcp.IsNotFound(err) {
		state.RemoveResource(ctx)
		return
	}
	if failed(diags, "Cannot read the instance", err) {
		return
	}
	compared := map[string]string{}
	maps.Copy(compared, instance.Metadata)
	for _, key := range overwrittenKeys {
		compared[key] = toStrings(m.Metadata)[key]
	}
	m.Name = types.StringValue(instance.Name)
	m.Location = types.StringValue(instance.Location)
	m.DisableProxyAccess = types.BoolValue(instance.DisableProxyAccess)
	m.Metadata = managedEntries(m.Metadata, compared)
	diags.Append(state.Set(ctx, m)...)
	diags.Append(state.SetAttribute(ctx, path.Root("effective_metadata"), instance.Metadata)...)
}

func (r *workbenchInstance) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan instanceModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}
	id, err := r.client.CreateInstance(ctx, gcp.Instance{
		Name:               plan.Name.ValueString(),
		Location:           plan.Location.ValueString(),
		DisableProxyAccess: plan.DisableProxyAccess.ValueBool(),
		Metadata:           plan.settableMetadata(),
	})
	if failed(&resp.Diagnostics, "Cannot create the instance", err) {
		return
	}
	plan.ID = types.StringValue(id)
	saveID(ctx, plan.ID, resp)
	r.refresh(ctx, plan, &resp.State, &resp.Diagnostics)
}

func (r *workbenchInstance) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state instanceModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if !resp.Diagnostics.HasError() {
		r.refresh(ctx, state, &resp.State, &resp.Diagnostics)
	}
}

func (r *workbenchInstance) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var state, plan instanceModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}
	err := r.client.UpdateInstanceMetadata(ctx, plan.ID.ValueString(), state.settableMetadata(), plan.settableMetadata())
	if !failed(&resp.Diagnostics, "Cannot update the instance", err) {
		r.refresh(ctx, plan, &resp.State, &resp.Diagnostics)
	}
}

func (r *workbenchInstance) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if !resp.Diagnostics.HasError() {
		failed(&resp.Diagnostics, "Cannot delete the instance", r.client.DeleteInstance(ctx, id))
	}
}
