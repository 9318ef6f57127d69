package fixed

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func idAttribute() schema.Attribute {
	return schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
}

// immutableString is a required string whose change replaces the resource.
func immutableString() schema.Attribute {
	return schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
}

// requiredBlock is a block that is written exactly once. It is a list, as in the SDK.
func requiredBlock(attributes map[string]schema.Attribute, blocks map[string]schema.Block) schema.Block {
	return schema.ListNestedBlock{
		NestedObject: schema.NestedBlockObject{Attributes: attributes, Blocks: blocks},
		Validators:   []validator.List{listvalidator.IsRequired(), listvalidator.SizeBetween(1, 1)},
	}
}

// parseID returns the id in a state. It is not ok after any error, an earlier one included.
func parseID[ID any](ctx context.Context, state tfsdk.State, parse func(string) (ID, error), diags *diag.Diagnostics) (id ID, ok bool) {
	var text string
	diags.Append(state.GetAttribute(ctx, path.Root("id"), &text)...)
	if diags.HasError() {
		return id, false
	}
	id, err := parse(text)
	return id, !failed(diags, "Invalid id", err)
}

// saveID comes before the read that ends a create, so that a read that fails does not lose the resource.
func saveID(ctx context.Context, id types.String, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), id)...)
}
