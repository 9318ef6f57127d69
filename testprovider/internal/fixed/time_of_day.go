package fixed

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// sameTime reports whether two texts, such as "4:00" and "04:00", are one time of day.
func sameTime(a, b string) bool {
	timeA, errA := time.Parse("15:04", a)
	timeB, errB := time.Parse("15:04", b)
	return errA == nil && errB == nil && timeA.Equal(timeB)
}

// timeOfDay is a string with semantic equality: when a create, read or update
// returns another spelling of the same time, the framework keeps the earlier one.
type timeOfDay struct{ basetypes.StringValue }

func (t timeOfDay) StringSemanticEquals(ctx context.Context, other basetypes.StringValuable) (bool, diag.Diagnostics) {
	text, diags := other.ToStringValue(ctx)
	return sameTime(t.ValueString(), text.ValueString()), diags
}

func (timeOfDay) Type(context.Context) attr.Type { return timeOfDayType{} }

func (t timeOfDay) Equal(other attr.Value) bool {
	o, ok := other.(timeOfDay)
	return ok && t.StringValue.Equal(o.StringValue)
}

// timeOfDayType makes an attribute's values timeOfDay.
type timeOfDayType struct{ basetypes.StringType }

func (timeOfDayType) String() string { return "timeOfDayType" }

func (timeOfDayType) ValueType(context.Context) attr.Value { return timeOfDay{} }

func (timeOfDayType) Equal(other attr.Type) bool {
	_, ok := other.(timeOfDayType)
	return ok
}

func (timeOfDayType) ValueFromString(_ context.Context, text basetypes.StringValue) (basetypes.StringValuable, diag.Diagnostics) {
	return timeOfDay{text}, nil
}

func (t timeOfDayType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	value, err := t.StringType.ValueFromTerraform(ctx, in)
	text, _ := value.(basetypes.StringValue)
	return timeOfDay{text}, err
}

// keepSameTime plans no change between two spellings of a time. Semantic equality
// plays no part in a plan, and an import has only the server's spelling.
type keepSameTime struct{}

func (keepSameTime) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if sameTime(req.StateValue.ValueString(), req.PlanValue.ValueString()) {
		resp.PlanValue = req.StateValue
	}
}

func (keepSameTime) Description(context.Context) string {
	return "Another spelling of the same time is no change."
}

func (k keepSameTime) MarkdownDescription(ctx context.Context) string { return k.Description(ctx) }
