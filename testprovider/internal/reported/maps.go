package reported

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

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
