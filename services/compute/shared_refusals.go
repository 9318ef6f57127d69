package compute

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// fingerprintRequired is for the kinds whose standard updates must send the fingerprint.
var fingerprintRequired = &resource.Refusal{
	ID:       "compute.fingerprint.required",
	Summary:  "An update of a resource with optimistic locking must send its fingerprint.",
	Evidence: evidence.Described("BackendService.fingerprint", "Instance.fingerprint", "Subnetwork.fingerprint", "UrlMap.fingerprint"),
	On:       resource.OnUpdate,
	Check: func(v *resource.View) error {
		if v.Sent != nil && v.Sent.Text("fingerprint") == "" {
			return errStaleFingerprint
		}
		return nil
	},
}

var networkInOtherProject = &resource.Refusal{
	ID:       "compute.network.cross-project",
	Summary:  "A firewall rule, route, router or subnetwork must be in its network's project, even with Shared VPC.",
	Evidence: evidence.Inferred("https://github.com/AppScale/appscale-tools/issues/339, of a firewall rule"),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		network := v.Referenced("network", "networks")
		if network != nil && network.Key.Within("projects") != v.Key.Within("projects") {
			return apierror.InvalidField("resource.network", v.Doc["network"],
				"Cross-project references for this resource type are not allowed.")
		}
		return nil
	},
}

var labelFormat = &resource.Refusal{
	ID:      "compute.labels.malformed",
	Summary: "A label's key and value have up to 63 lower-case letters, digits, dashes and underscores; a key starts with a letter.",
	Evidence: evidence.Inferred("https://github.com/googleapis/gax-nodejs/issues/1375, of an instance's label value",
		"the API's descriptions of labels, which word the rule alike for every kind"),
	When:  mutation.Has("labels"),
	Check: checkChangedLabels,
}

// checkChangedLabels passes over stored labels, so that they stop no other update.
func checkChangedLabels(v *resource.View) error {
	const alphabet = "can only contain lowercase letters, numeric characters, underscores and dashes."
	labels, stored := v.Asked.Object("labels"), v.Old.Object("labels")
	for _, key := range labels.Keys() {
		value, isText := labels[key].(string)
		switch {
		case !isText || stored[key] == value:
			continue
		case !resource.IsLabel(key, ""):
			return apierror.InvalidField("resource.labels", "", "Label key '%.100s' violates format constraints. "+
				"The key must start with a lowercase letter, can be at most 63 characters long, and %s", key, alphabet)
		case !resource.IsLabel(key, value):
			return apierror.InvalidField("resource.labels", "", "Label value '%.100s' violates format constraints. "+
				"The value %s The value can be at most 63 characters long. International characters are allowed.", value, alphabet)
		}
	}
	return nil
}
