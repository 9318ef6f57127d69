package compute

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// instanceSourceMutations come first, so that what they copy gets the usual defaults.
var instanceSourceMutations = []mutation.Mutation{{
	ID:       "compute.instance.copied-from-template",
	Summary:  "An instance made from a template has the template's properties wherever the request has none.",
	Evidence: evidence.Inferred("resourceComputeInstanceFromTemplateCreate in hashicorp/terraform-provider-google"),
	Phase:    mutation.Create,
	When:     mutation.And(whereView(namesTemplate), mutation.Not(whereView(namesMachineImage))),
	Rule:     mutation.Custom(mutation.KindDefault, copyTemplate, propertyFields...),
}, {
	ID:       "compute.instance.copied-from-machine-image",
	Summary:  "An instance made from a machine image has the saved properties and disks wherever the request has none.",
	Evidence: evidence.Remembered(),
	Phase:    mutation.Create,
	When:     whereView(namesMachineImage),
	Rule:     mutation.Custom(mutation.KindDefault, copyMachineImage, propertyFields...),
}, {
	ID:       "compute.instance.machine-image-settings-lost",
	Summary:  "An instance made from a machine image does not get the source's Shielded VM settings or private IPv6 access.",
	Evidence: evidence.Documented(machineImageGuide),
	Phase:    mutation.Create,
	When:     whereView(namesMachineImage),
	Rule: mutation.Custom(mutation.KindOmit, func(d *resource.Draft, instance document.Object) error {
		instance.Mask(d.Asked.WithoutNulls(), unsavedVMFields)
		return nil
	}, unsavedVMFields...),
}}

// propertyFields are the fields that an instance shares with a template's properties.
var propertyFields = slices.Concat(vmFields, []string{
	"disks", "displayDevice", "localSsdEncryptionMode", "machineType", "partnerMetadata", "postKeyRevocationActionType",
	"resourcePolicies", "shieldedVmConfig", "workloadIdentityConfig",
})

// unsavedVMFields are those that a machine image does not restore.
var unsavedVMFields = []string{"shieldedInstanceConfig", "privateIpv6GoogleAccess"}

const templateParameter = "sourceInstanceTemplate"

func namesTemplate(v *resource.View) bool {
	return isCallOf(v, "insert") && v.Query.Get(templateParameter) != ""
}

func namesMachineImage(v *resource.View) bool {
	return isCallOf(v, "insert") && v.Doc.Text("sourceMachineImage") != ""
}

func copyTemplate(d *resource.Draft, _ document.Object) error {
	template, err := d.Resolve(serviceName, d.Key, templateParameter, d.Query.Get(templateParameter), "instanceTemplates")
	if err != nil {
		return err
	}
	return fillInstance(d, instanceFromTemplate(template.Doc, d.Key.Within("zones")))
}

func copyMachineImage(d *resource.Draft, instance document.Object) error {
	image, err := d.Get(keyOf(instance.Text("sourceMachineImage")))
	if err != nil {
		return err
	}
	saved := instanceFromTemplate(image.Private, d.Key.Within("zones"))
	restoreNamedDisks(instance.Objects("disks"), saved.Objects("disks"))
	return fillInstance(d, saved)
}

// fillInstance gives a new instance the properties that its request neither sets nor clears with a null.
func fillInstance(d *resource.Draft, properties document.Object) error {
	for _, field := range properties.Keys() {
		sent, mentioned := d.Sent[field]
		if mentioned {
			properties.Merge(document.Object{field: sent})
		}
	}
	properties.Merge(d.Doc)
	d.Doc.Mask(properties, propertyFields)
	return expandReferences(&d.View, d.Doc, instanceReferences)
}
