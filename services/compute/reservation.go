package compute

import (
	"path"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

const (
	reservedCount      = "specificReservation.count"
	reservedProperties = "specificReservation.instanceProperties"
	reservedTemplate   = "specificReservation.sourceInstanceTemplate"
)

// No instance consumes a reservation, and none is deleted when its time comes.
var reservations = resource.Kind{
	Collection: "reservations",
	States:     usualStates,
	Methods: map[string]resource.Handler{"resize": resource.Edit(func(d *resource.Draft) error {
		d.Doc.Set(reservedCount, d.Body.Get("specificSkuCount"))
		return nil
	})},
	References: []resource.Reference{
		{Path: reservedTemplate, To: []string{"instanceTemplates"}, Weak: true},
		resource.Ref("resourcePolicies.*", "resourcePolicies"),
	},
	Mutations: []mutation.Mutation{{
		ID:       "compute.reservation.template-properties-copied",
		Summary:  "A reservation made from an instance template has that template's machine type, CPU platform and accelerators.",
		Evidence: evidence.Inferred("instance_properties is optional and computed in hashicorp/terraform-provider-google"),
		Phase:    mutation.Create,
		Rule:     mutation.Default(reservedProperties, mutation.From(reservedTemplateProperties)),
	}, {
		ID:       "compute.reservation.defaults",
		Summary:  "By default a reservation is for any instance of its own project, is not shared with Google, and has SCSI local SSDs.",
		Evidence: evidence.Inferred("the fields' descriptions", "their defaults and computed values in hashicorp/terraform-provider-google"),
		Rule: mutation.Defaults(`{
			"specificReservationRequired": false,
			"shareSettings": {"shareType": "LOCAL"},
			"reservationSharingPolicy": {"serviceShareType": "DISALLOW_ALL"},
			"specificReservation?": {"instanceProperties?": {"localSsds[]": {"interface": "SCSI"}}}
		}`),
	}, {
		ID:       "compute.reservation.shared-projects-numbered",
		Summary:  "The projects that share a reservation come back as numbers.",
		Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/14137"),
		Rule:     mutation.Custom(mutation.KindResolve, numberSharedProjects, "shareSettings.projectMap"),
	}, {
		ID:       "compute.reservation.duration-becomes-time",
		Summary:  "A reservation sent with deleteAfterDuration has a deleteAtTime instead.",
		Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/14181"),
		When:     mutation.Has("deleteAfterDuration"),
		Rule: mutation.Custom(mutation.KindResolve, func(d *resource.Draft, reservation document.Object) error {
			created, err := time.Parse(time.RFC3339, reservation.Text("creationTimestamp"))
			if err != nil {
				created = d.Now()
			}
			end := created.Unix() + int64(reservation.Int("deleteAfterDuration.seconds"))
			reservation["deleteAtTime"] = time.Unix(end, 0).UTC().Format(time.RFC3339)
			delete(reservation, "deleteAfterDuration")
			return nil
		}, "deleteAtTime", "deleteAfterDuration"),
	}},
	Refusals: reservationRefusals,
	Doubts:   []resource.Doubt{sharedProjectsDoubt},
	Outputs:  document.Object{"status": "READY"},
	Complete: func(d *resource.Draft) error {
		if specific := d.Doc.Object("specificReservation"); specific != nil {
			specific.Merge(document.Object{"assuredCount": specific["count"], "inUseCount": "0"})
		}
		template := d.Referenced(reservedTemplate, "instanceTemplates")
		if template != nil && d.Old == nil {
			d.Doc.Set("resourceStatus.specificSkuAllocation.sourceInstanceTemplateId", template.Doc["id"])
		}
		return nil
	},
}

// sharedProjectsDoubt is for reservations and node groups.
var sharedProjectsDoubt = resource.Doubt{
	Field: "shareSettings.projectMap.*",
	When:  mutation.Not(mutation.Is("shareSettings.shareType", "SPECIFIC_PROJECTS")),
	Why:   "The API's description calls projects valid only for the type SPECIFIC_PROJECTS, and does not say what Google does otherwise.",
}

// Only the dense reservations that Google itself makes have blocks.
var reservationBlocks = resource.Kind{
	Collection: "reservationBlocks",
	Only:       []string{"get"},
	Methods: map[string]resource.Handler{"list": func(c *resource.Call) (document.Object, error) {
		if _, err := c.Get(keyOf(path.Dir(c.Target.Collection))); err != nil {
			return nil, err
		}
		return standard.List(c)
	}},
}

var reservationRefusals = []*resource.Refusal{{
	ID:       "compute.reservation.contents-required",
	Summary:  "A reservation must be either specific or aggregate.",
	Evidence: evidence.Remembered(),
	Check: func(v *resource.View) error {
		if !v.Doc.Has("specificReservation") && !v.Doc.Has("aggregateReservation") {
			return apierror.Required("resource.specificReservation")
		}
		return nil
	},
}, {
	ID:       "compute.reservation.count-too-low",
	Summary:  "A specific reservation is for at least one instance.",
	Evidence: evidence.Remembered(),
	Check: ifSpecific(func(v *resource.View) error {
		if v.Doc.Int(reservedCount) < 1 {
			return apierror.InvalidField("resource."+reservedCount, v.Doc.Int(reservedCount), "Must be greater than or equal to 1")
		}
		return nil
	}),
}, {
	ID:       "compute.reservation.not-one-source",
	Summary:  "A specific reservation has either instance properties or a template.",
	Evidence: evidence.Inferred("the description of AllocationSpecificSKUReservation.sourceInstanceTemplate, which rules out having both"),
	On:       resource.OnCreate,
	Check: ifSpecific(func(v *resource.View) error {
		if v.Doc.Has(reservedProperties) == v.Doc.Has(reservedTemplate) {
			return apierror.Invalid("Exactly one of instanceProperties and sourceInstanceTemplate must be specified.")
		}
		return nil
	}),
}, {
	ID:       "compute.reservation.machine-type-unknown",
	Summary:  "A reservation's machine type must exist in its zone.",
	Evidence: evidence.Remembered(),
	Check: ifSpecific(func(v *resource.View) error {
		const field = reservedProperties + ".machineType"
		if v.Doc.Has(reservedProperties) && v.Referenced(field, "machineTypes") == nil {
			return apierror.InvalidField("resource."+field, v.Doc.Text(field),
				"The machine type does not exist in zone '%s'.", v.Key.Within("zones"))
		}
		return nil
	}),
}}

// ifSpecific runs a check on a specific reservation as it was asked for, without what it copies from a template.
func ifSpecific(check resource.Check) resource.Check {
	return func(v *resource.View) error {
		if !v.Doc.Has("specificReservation") || v.Doc.Has("aggregateReservation") {
			return nil
		}
		return asAsked(check)(v)
	}
}

func reservedTemplateProperties(d *resource.Draft, _ document.Object) any {
	template := d.Referenced(reservedTemplate, "instanceTemplates")
	if template == nil {
		return nil
	}
	properties := document.Object{}
	properties.Mask(template.Doc.Object("properties"), []string{"machineType", "minCpuPlatform", "guestAccelerators"})
	return properties
}

func numberSharedProjects(d *resource.Draft, reservation document.Object) error {
	shared := reservation.Object("shareSettings.projectMap")
	for _, id := range shared.Keys() {
		if project, ok := d.FindProject(id); ok {
			delete(shared, id)
			shared[project.Number] = document.Object{"projectId": project.Number}
		}
	}
	return nil
}
