package reported

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// requiredBlock is a block that is written exactly once.
func requiredBlock(attributes map[string]*schema.Schema) *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Required: true, MaxItems: 1, Elem: &schema.Resource{Schema: attributes}}
}

// get returns an attribute, whose Go type follows from the schema.
func get[T any](d *schema.ResourceData, key string) T {
	value, _ := d.Get(key).(T)
	return value
}

// set stores attributes in the state.
func set(d *schema.ResourceData, attributes map[string]any) error {
	for key, value := range attributes {
		if err := d.Set(key, value); err != nil {
			return err
		}
	}
	return nil
}

// stringMaps returns a map attribute as it is in the state, and as it is planned.
func stringMaps(d *schema.ResourceData, key string) (before, after map[string]string) {
	prior, planned := d.GetChange(key)
	return toStrings(prior), toStrings(planned)
}

func toStrings(attribute any) map[string]string {
	entries, _ := attribute.(map[string]any)
	texts := make(map[string]string, len(entries))
	for key, value := range entries {
		texts[key], _ = value.(string)
	}
	return texts
}
