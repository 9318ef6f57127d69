package gcp

// Settings are the provider block's arguments, all optional strings, each with
// the environment variable that stands in for it if it is left out. An empty
// string counts as given, so project = "" is a provider with no project.
var Settings = map[string]string{
	"project": "GOOGLE_PROJECT",
	"region":  "GOOGLE_REGION",
	"zone":    "GOOGLE_ZONE",

	"compute_custom_endpoint":   "GOOGLE_COMPUTE_CUSTOM_ENDPOINT",
	"container_custom_endpoint": "GOOGLE_CONTAINER_CUSTOM_ENDPOINT",
	"storage_custom_endpoint":   "GOOGLE_STORAGE_CUSTOM_ENDPOINT",
	"workbench_custom_endpoint": "GOOGLE_WORKBENCH_CUSTOM_ENDPOINT",

	// Unused, but accepted so that a block written for the Google provider fits.
	"access_token":                     "",
	"notebooks_custom_endpoint":        "",
	"resource_manager_custom_endpoint": "",
}

// Config holds the settings of one provider, by their names in Settings.
type Config map[string]string
