package fixed

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// managedEntries returns what the server stores under the keys that Terraform
// manages. The other keys belong to someone else. Null stays null, and an empty
// map stays empty: the API cannot tell them apart, but Terraform can.
func managedEntries(managed types.Map, stored map[string]string) types.Map {
	if managed.IsNull() {
		return managed
	}
	entries := map[string]attr.Value{}
	for key, prior := range managed.Elements() {
		if prior.IsNull() {
			entries[key] = prior
		} else if value, ok := stored[key]; ok {
			entries[key] = types.StringValue(value)
		}
	}
	return types.MapValueMust(types.StringType, entries)
}

// toStrings returns the entries of a map of strings that are not null.
func toStrings(m types.Map) map[string]string {
	texts := map[string]string{}
	for key, value := range m.Elements() {
		if text, ok := value.(types.String); ok && !text.IsNull() {
			texts[key] = text.ValueString()
		}
	}
	return texts
}
