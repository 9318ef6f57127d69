package compute

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// rawImageGb stands for the size of an image made from an archive, which gcpsim does not open.
const rawImageGb = 10

var images = resource.Kind{
	Collection: "images",
	States:     pendingStates,
	Catalog:    publicImages,
	Methods: map[string]resource.Handler{
		"getFromFamily": getImageFromFamily,
		"deprecate":     resource.Edit(deprecateImage),
	},
	References: []resource.Reference{fromImage, fromSnapshot, fromDisk, underLicenses},
	Validate:   resource.All(checkImageNotPublic, requireDiskSourceExists),
	Mutations:  slices.Concat(imageMutations, diskKeyMutations),
	Refusals:   slices.Concat(diskSourceRefusals, imageRefusals),
	Doubts:     []resource.Doubt{upperCaseLocationDoubt("storageLocations")},
	Outputs:    document.Object{"status": "READY", "enableConfidentialCompute": false},
	Complete:   recordDiskSource,
}

var imageMutations = []mutation.Mutation{{
	ID:       "compute.image.source-family-resolved",
	Summary:  "A family given as an image's source comes back as the link of its newest image.",
	Evidence: evidence.Inferred("a disk's source image is resolved so"),
	Phase:    mutation.Create,
	Rule:     resolveImageFamily,
}, {
	ID:       "compute.image.defaults",
	Summary:  "An image is of type RAW and of its source's size, unless it says otherwise.",
	Evidence: evidence.RecordedIn("computeimage"),
	Phase:    mutation.Create,
	Rule: diskSourceRule(mutation.KindDefault, func(d *resource.Draft, source diskSource) {
		d.Doc["sourceType"] = cmp.Or(d.Doc.Text("sourceType"), "RAW")
		d.Doc["diskSizeGb"] = strconv.Itoa(cmp.Or(d.Doc.Int("diskSizeGb"), source.sizeGb(), rawImageGb))
	}, "sourceType", "diskSizeGb"),
}, {
	ID:      "compute.image.default-storage-location",
	Summary: "An image is stored in the multi-region nearest to its source, unless it says otherwise.",
	Evidence: evidence.Inferred(evidence.Recording("computeimage"),
		"that recording's disk is in the United States, and no other place is recorded"),
	Phase: mutation.Create,
	Rule: diskSourceRule(mutation.KindDefault, func(d *resource.Draft, source diskSource) {
		if len(d.Doc.List("storageLocations")) == 0 {
			d.Doc["storageLocations"] = []any{nearestMultiRegion(source.region())}
		}
	}, "storageLocations"),
}, {
	ID:       "compute.image.inherits-from-source",
	Summary:  "An image has the licences, guest OS features and architecture of its source, unless it has its own.",
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/2358"),
	Phase:    mutation.Create,
	Rule:     inheritContent,
}, {
	ID:       "compute.image.source-licenses-added",
	Summary:  "An image that names licences has those of its source too.",
	Evidence: evidence.Inferred("a licence cannot be shed by copying: see the description of License.transferable"),
	Phase:    mutation.Create,
	Rule:     joinSourceList("licenses"),
}, {
	ID:       "compute.image.source-features-added",
	Summary:  "An image that names guest OS features has those of its source too.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/15083"),
	Phase:    mutation.Create,
	Rule:     joinSourceList("guestOsFeatures"),
}, {
	ID:       "compute.image.replacement-resolved",
	Summary:  "The replacement of a deprecated image, in any spelling, comes back as the link of an image.",
	Evidence: evidence.Remembered(),
	When:     isCall("deprecate"),
	Rule: mutation.Resolve("deprecated.replacement", func(d *resource.Draft, spelling string) (string, error) {
		replacement, err := resolveImage(&d.View, "replacement", spelling)
		if err != nil {
			return "", err
		}
		return link(replacement.Key), nil
	}),
}, licenseCodesListed}

var imageRefusals = []*resource.Refusal{{
	ID:       "compute.image.family-invalid",
	Summary:  "The name of an image family is in the form of RFC 1035.",
	Evidence: evidence.Described("Image.family"),
	Check:    namesFollowRFC1035("family"),
}, {
	ID:       "compute.image.smaller-than-source",
	Summary:  "An image cannot be smaller than what it is made from.",
	Evidence: evidence.Inferred("a disk cannot be: see the description of Disk.sizeGb"),
	Check:    atLeastSourceSize("diskSizeGb"),
}, {
	ID:       "compute.image.not-one-source",
	Summary:  "An image is made from one archive, disk, image or snapshot.",
	Evidence: evidence.Described("Image.sourceDisk"),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		if (len(namedDiskSources(v.Doc)) == 0) == (v.Doc.Text("rawDisk.source") == "") {
			return apierror.Invalid("Exactly one of rawDisk.source, sourceDisk, sourceImage and sourceSnapshot must be specified.")
		}
		return nil
	},
}, {
	ID:       "compute.image.source-disk-in-use",
	Summary:  "An image of a disk that a running instance can write to needs forceCreate.",
	Evidence: evidence.Inferred("https://github.com/hashicorp/terraform/issues/18783", "which disks count as in use is from memory"),
	Check:    checkWithDiskSource(checkSourceDiskIdle),
}, {
	ID:        "compute.image.immutable-fields",
	Summary:   "An image's source and size cannot be changed.",
	Evidence:  evidence.Described("images.patch"),
	Immutable: []string{"sourceDisk", "sourceImage", "sourceSnapshot", "diskSizeGb"},
}}

func checkImageNotPublic(v *resource.View) error {
	project := v.Key.Within("projects")
	if publicFamilies()[project] != nil {
		const message = "The images of '%s' are public and cannot be changed."
		return apierror.New(http.StatusForbidden, "PERMISSION_DENIED", "forbidden", message, project)
	}
	return nil
}

func checkSourceDiskIdle(v *resource.View, source diskSource) error {
	if source.field != fromDisk.Path || v.Query.Get("forceCreate") == "true" {
		return nil
	}
	for _, instance := range v.Users(source.key, "instances") {
		writes := func(disk document.Object) bool {
			return keyOf(disk.Text("source")) == source.key && disk.Text("mode") != "READ_ONLY"
		}
		if instance.Doc.Text("status") == "RUNNING" && slices.ContainsFunc(instance.Doc.Objects("disks"), writes) {
			return inUse(source.key, instance.Key)
		}
	}
	return nil
}

// deprecateImage clears the status if the body is empty.
func deprecateImage(d *resource.Draft) error {
	delete(d.Doc, "deprecated")
	if d.Body.Text("state") != "" {
		d.Doc.Set("deprecated", d.Body)
	}
	return nil
}
