package compute

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var templateRefusals = []*resource.Refusal{templateImageWithoutFamily, {
	ID:       "compute.instanceTemplate.required-fields",
	Summary:  "A template must have a machine type and a disk, unless it names a source instance.",
	Evidence: evidence.Remembered(),
	When:     mutation.Not(mutation.Has("sourceInstance")),
	Check:    require("properties", "properties.machineType", "properties.disks"),
}, {
	ID:       "compute.instanceTemplate.machine-type-unknown",
	Summary:  "A template's machine type must exist.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/15255"),
	Since:    "2025-09-29",
	When:     setsHardware(),
	Check: func(v *resource.View) error {
		const anyZone = "us-central1-a" // every zone offers every type
		name := v.Doc.Text("properties.machineType")
		key := projectKey(v.Key.Within("projects")).Child("zones", anyZone).Child("machineTypes", name)
		if name != "" && !strings.Contains(name, "/") && v.Find(key) == nil {
			return apierror.InvalidField("resource.properties.machineType", name, "Instance properties must provide existing machine type.")
		}
		return nil
	},
}, {
	ID:       "compute.instanceTemplate.disk-type-link",
	Summary:  "A template names a disk type, and takes no link to one.",
	Evidence: evidence.Reported("https://github.com/ansible-collections/google.cloud/pull/516"),
	Check:    bareNamesOnly("properties.disks[].initializeParams.diskType", "DiskType"),
}, {
	ID:       "compute.instanceTemplate.accelerator-link",
	Summary:  "A template names an accelerator type, and takes no link to one.",
	Evidence: evidence.Described("AcceleratorConfig.acceleratorType"),
	Check:    bareNamesOnly("properties.guestAccelerators[].acceleratorType", "Accelerator type"),
}, {
	ID:       "compute.instanceTemplate.alias-not-netmask",
	Summary:  `A template's alias range is a bare netmask, such as "/24".`,
	Evidence: evidence.Reported("a comment in the template tests of hashicorp/terraform-provider-google, which quotes the error"),
	Check: asAsked(rejectTexts("properties.networkInterfaces[].aliasIpRanges[].ipCidrRange",
		func(text string) bool { return !strings.HasPrefix(text, "/") },
		"Alias IP CIDR range must be a valid netmask starting with '/' (e.g. '/24')")),
}, {
	ID:       "compute.instanceTemplate.disk-smaller-than-image",
	Summary:  "A template's disk cannot be smaller than its image.",
	Evidence: evidence.Inferred("Google's error as public notes quote it, for the template of a GKE node pool"),
	When:     setsHardware(),
	Check: func(v *resource.View) error {
		for _, at := range v.Asked.Expand("properties.disks[].initializeParams") {
			size := v.Asked.Int(at + ".diskSizeGb")
			image, err := resolveImage(v, "", v.Asked.Text(at+".sourceImage"))
			if err == nil && size > 0 && size < image.Doc.Int("diskSizeGb") {
				return apierror.InvalidField("resource."+at+".diskSizeGb", size,
					"Disk cannot be smaller than the chosen image '%s' (%d.0 GB).", image.Key.Name, image.Doc.Int("diskSizeGb"))
			}
		}
		return nil
	},
}}

// templateImageWithoutFamily is raised as a source instance is copied.
var templateImageWithoutFamily = &resource.Refusal{
	ID:       "compute.instanceTemplate.source-image-without-family",
	Summary:  "A disk can be copied by its image family only if it was made from an image that has one.",
	Evidence: evidence.Described("DiskInstantiationConfig.instantiateFrom"),
}

// bareNamesOnly refuses a link among the values that a pattern matches. Noun is what Google's error calls one.
func bareNamesOnly(pattern, noun string) resource.Check {
	return func(v *resource.View) error {
		for _, at := range v.Asked.Expand(pattern) {
			if text := v.Asked.Text(at); strings.Contains(text, "/") {
				return apierror.InvalidField("resource."+at, text, "%s '%.200s' must be a valid resource name (not an url).", noun, text)
			}
		}
		return nil
	}
}
