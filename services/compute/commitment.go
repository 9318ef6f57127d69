package compute

import (
	"slices"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// commitmentYears gives the term of each plan.
var commitmentYears = map[string]int{"TWELVE_MONTH": 1, "THIRTY_SIX_MONTH": 3}

var commitments = resource.Kind{
	Collection: "commitments",
	References: []resource.Reference{{Path: "existingReservations[]", To: []string{"reservations"}, Weak: true}},
	Validate:   checkCommitmentImplemented,
	Mutations: []mutation.Mutation{{
		ID:      "compute.commitment.defaults",
		Summary: "A commitment is for machines and does not renew, unless it says otherwise.",
		Evidence: evidence.Inferred("the description of Commitment.autoRenew",
			"category is optional and computed in hashicorp/terraform-provider-google"),
		Rule: mutation.Defaults(`{"category": "MACHINE", "autoRenew": false}`),
	}, {
		ID:       "compute.commitment.default-type",
		Summary:  "A commitment for machines is for general-purpose N1 ones, unless it says otherwise.",
		Evidence: evidence.Inferred("type is optional and computed in hashicorp/terraform-provider-google"),
		When:     mutation.Is("category", "MACHINE"),
		Rule:     mutation.Default("type", "GENERAL_PURPOSE"),
	}, {
		ID:      "compute.commitment.existing-reservations-moved",
		Summary: "A commitment's existingReservations are not returned. The reservations themselves are, in the list reservations.",
		Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/17901",
			"https://github.com/GoogleCloudPlatform/magic-modules/pull/18297"),
		Phase: mutation.Render,
		Rule:  mutation.Custom(mutation.KindWriteOnly, listAttachedReservations, "existingReservations", "reservations"),
	}},
	Doubts: []resource.Doubt{{
		Field: "category",
		When:  mutation.And(mutation.Is("category", "LICENSE"), mutation.Not(mutation.Has("licenseResource"))),
		Why:   "The API's description requires licenseResource of a licence commitment, and no source shows Google's answer without it.",
	}, {
		Field: "resources[].amount",
		When:  commitsTo("MEMORY", func(megabytes int) bool { return megabytes%256 != 0 }),
		Why:   "The API's description wants memory in multiples of 256 MB, but the provider's example asks for 9.",
	}},
	Refusals: []*resource.Refusal{{
		ID:       "compute.commitment.plan-invalid",
		Summary:  "A commitment's plan is TWELVE_MONTH or THIRTY_SIX_MONTH.",
		Evidence: evidence.Described("Commitment.plan"),
		Check: resource.All(require("plan"), func(v *resource.View) error {
			if commitmentYears[v.Doc.Text("plan")] == 0 {
				return errCommitmentPlan(v)
			}
			return nil
		}),
	}, {
		ID:       "compute.commitment.plan-shortened",
		Summary:  "A commitment's plan cannot be shortened.",
		Evidence: evidence.Remembered(),
		Check: func(v *resource.View) error {
			if commitmentYears[v.Doc.Text("plan")] < commitmentYears[v.Old.Text("plan")] {
				return errCommitmentPlan(v)
			}
			return nil
		},
	}, {
		ID:       "compute.commitment.gpus-without-reservation",
		Summary:  "A commitment to GPUs must have a reservation attached.",
		Evidence: evidence.Described("Commitment.reservations"),
		On:       resource.OnCreate,
		When: mutation.And(
			commitsTo("ACCELERATOR", func(cards int) bool { return cards > 0 }),
			mutation.Not(mutation.Has("existingReservations")),
		),
		Check: resource.Reject(apierror.Invalid("A commitment that specifies GPUs must have reservations attached.")),
	}, {
		ID:        "compute.commitment.immutable-fields",
		Summary:   "A commitment's category and type cannot be changed.",
		Evidence:  evidence.Described("regionCommitments.update"),
		Immutable: []string{"category", "type"},
	}},
	Complete: func(d *resource.Draft) error {
		if d.Old == nil {
			year, month, day := d.Now().In(pacific).Date()
			d.Doc["startTimestamp"] = timestamp(time.Date(year, month, day+1, 0, 0, 0, 0, pacific))
		}
		return nil
	},
	Compose: composeCommitmentTerm,
}

// commitsTo holds for a commitment whose amount of one type of resource passes a test.
func commitsTo(resourceType string, test func(amount int) bool) mutation.Condition {
	return whereDoc(func(commitment document.Object) bool {
		return slices.ContainsFunc(commitment.Objects("resources"), func(item document.Object) bool {
			return item.Text("type") == resourceType && test(item.Int("amount"))
		})
	})
}

func listAttachedReservations(d *resource.Draft, commitment document.Object) error {
	for _, attached := range commitment.Texts("existingReservations") {
		if reservation := linkedDocument(d, attached); reservation != nil {
			commitment.Append("reservations", reservation.Clone())
		}
	}
	delete(commitment, "existingReservations")
	return nil
}

func errCommitmentPlan(v *resource.View) error {
	return apierror.InvalidField("resource.plan", v.Doc.Text("plan"), "Must be TWELVE_MONTH or THIRTY_SIX_MONTH, and cannot be shortened.")
}

func checkCommitmentImplemented(v *resource.View) error {
	for _, field := range []string{"reservations", "mergeSourceCommitments", "splitSourceCommitment", "customEndTimestamp"} {
		if !document.IsZero(v.Doc[field]) {
			return apierror.NotImplemented("a commitment with %s.", field)
		}
	}
	return nil
}

// composeCommitmentTerm works out from the clock when a commitment ends, and how it stands.
func composeCommitmentTerm(d *resource.Draft) error {
	start, err := time.Parse(time.RFC3339, d.Doc.Text("startTimestamp"))
	years := commitmentYears[d.Doc.Text("plan")]
	if err != nil || years == 0 {
		return nil //nolint:nilerr // an exact seed may have no term
	}
	end := start.AddDate(years, 0, 0)
	for d.Doc.Bool("autoRenew") && !d.Now().Before(end) {
		end = end.AddDate(years, 0, 0)
	}
	status := "ACTIVE"
	if d.Now().Before(start) {
		status = "NOT_YET_ACTIVE"
	} else if !d.Now().Before(end) {
		status = "EXPIRED"
	}
	d.Doc.Merge(document.Object{"status": status, "endTimestamp": timestamp(end)})
	return nil
}
