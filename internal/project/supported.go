package project

import "strings"

// supported says which of the Google provider's types use only APIs that gcpsim serves.
// A key is a type without "google_", or its first words; the longest key that fits decides.
// A key that starts with "data." or "ephemeral." is for that mode alone.
var supported = map[string]bool{
	"compute":   true,
	"container": true,
	"notebooks": true,
	"storage":   true,
	"workbench": true,

	// Other APIs under the same first word.
	"container_analysis":       false,
	"container_attached":       false,
	"container_aws":            false,
	"container_azure":          false,
	"container_registry":       false,
	"storage_batch_operations": false,
	"storage_control":          false,
	"storage_insights":         false,
	"storage_transfer":         false,

	// Of Resource Manager, only a project can be read.
	"data.project":              true,
	"data.project_ancestry":     false,
	"data.project_iam":          false,
	"data.project_organization": false,
	"data.project_service":      false,

	// Compute under another name.
	"project_usage_export_bucket": true,

	// These ask the front door, or work out their answer alone.
	"data.client_config":                 true,
	"data.client_openid_userinfo":        true,
	"data.container_registry_image":      true,
	"data.container_registry_repository": true,
	"data.iam_policy":                    true,
	"ephemeral.client_config":            true,
}

// isSupported reports whether gcpsim serves the API behind a use of the Google provider.
func isSupported(u *use) bool {
	if u.mode == function {
		return true
	}
	for words := strings.Split(strings.TrimPrefix(u.kind, "google_"), "_"); len(words) > 0; words = words[:len(words)-1] {
		key := strings.Join(words, "_")
		for _, key := range []string{u.mode + "." + key, key} {
			if answer, ok := supported[key]; ok {
				return answer
			}
		}
	}
	return false
}
