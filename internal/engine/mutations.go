package engine

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// schemaWide are the mutations that follow from the schema. They end every render,
// after the merge, so that an explicit false still updates.
var schemaWide = append([]mutation.Mutation{otherVersionOmitted}, describedFields...)

var otherVersionOmitted = mutation.Mutation{
	ID:       "schema.other-version-omitted",
	Summary:  "A field that only another version of the API has is left out, unless the kind is generic.",
	Evidence: evidence.Documented("the Discovery document of each version"),
	Rule:     mutation.OmitFields(mutation.KindOmit, func(field *discovery.Schema, _ any) bool { return field == nil }),
}

// describedFields are all that apply to a kind which returns the fields that its description lacks.
var describedFields = []mutation.Mutation{{
	ID:       "schema.input-only-omitted",
	Summary:  "A field that is marked input only is never returned.",
	Evidence: evidence.Documented("the fields' descriptions in the Discovery documents"),
	Rule: mutation.OmitFields(mutation.KindWriteOnly, func(field *discovery.Schema, _ any) bool {
		return field.Is(discovery.InputOnly)
	}),
}, {
	ID:       "proto3.omit-zero",
	Summary:  `The proto3 APIs leave out false, 0, "" and an enum's first value, unless the field is optional. The object that held it stays.`,
	Evidence: evidence.Recorded(evidence.Recording("containercluster-addon")),
	Rule: mutation.OmitFields(mutation.KindOmit, func(field *discovery.Schema, value any) bool {
		return field.Is(discovery.DropsZero) && field.IsZero(value)
	}),
}, {
	ID:       "schema.empty-collection-omitted",
	Summary:  "An empty list or map is left out.",
	Evidence: evidence.Recorded(evidence.Recording("storagebucket"), evidence.Recording("computerouterinterface")),
	Rule: mutation.OmitFields(mutation.KindOmit, func(field *discovery.Schema, value any) bool {
		return field != nil && field.Type != discovery.Message && document.IsEmpty(value) && !field.Is(discovery.KeepsEmpty)
	}),
}}

// These three have no rule to run: the engine does the work, and credits them with it.
var (
	respelled = mutation.Mutation{
		ID:       "schema.canonical-spelling",
		Summary:  "A timestamp comes back in UTC, a duration with 0, 3, 6 or 9 decimals, and an enum in its own letter case.",
		Evidence: evidence.Inferred("proto3's JSON mapping", "CaseDiffSuppress on enum fields in hashicorp/terraform-provider-google"),
		Phase:    mutation.Write,
		Rule:     mutation.Rule{Kind: mutation.KindCanonicalize},
	}
	outputOnlyIgnored = mutation.Mutation{
		ID:       "schema.output-only-ignored",
		Summary:  "A value sent for a field that is marked output only is ignored.",
		Evidence: evidence.Documented("the fields' descriptions in the Discovery documents"),
		Phase:    mutation.Write,
		Rule:     mutation.Rule{Kind: mutation.KindOmit},
	}
	referenceExpanded = mutation.Mutation{
		ID:       "compute.reference.expanded",
		Summary:  "A reference sent as a name, a path or a URL of any origin comes back as Google's full link.",
		Evidence: evidence.Recorded(evidence.Recording("computerouter"), evidence.Recording("regionalcomputedisk")),
		Phase:    mutation.Write,
		Rule:     mutation.Rule{Kind: mutation.KindResolve},
	}
)

// ownBehaviours returns the mutations that the engine applies to every service.
func ownBehaviours() []behaviour.Behaviour {
	own := resource.Kind{Mutations: append([]mutation.Mutation{respelled, outputOnlyIgnored, referenceExpanded}, schemaWide...)}
	return own.Behaviours()
}

// creditRespellings journals what decoding did, with the write that the request asked for.
func (d *draft) creditRespellings() {
	if d.Key != d.Target {
		return
	}
	wrapper := d.Collection.FieldIn(d.API.Schema(d.Method.Request))
	for _, difference := range d.call.respelled {
		if wrapper != "" {
			difference.Path = strings.TrimPrefix(difference.Path, wrapper+".")
		}
		d.report.Changes = respelled.Credit(d.report.Changes, "", difference)
		d.respelled = append(d.respelled, difference)
	}
	d.call.respelled = nil
}

// asSpelled returns what was asked or sent, with its enums, times and durations as the client wrote them.
func (d *draft) asSpelled(doc document.Object) document.Object {
	if d.respelled == nil || doc == nil {
		return doc
	}
	spelled := doc.Clone()
	for _, difference := range d.respelled {
		if document.Equal(spelled.Get(difference.Path), difference.After) {
			spelled.Set(difference.Path, difference.Before)
		}
	}
	return spelled
}

// creditEngine journals the references that were expanded and the output-only values
// that were lost. Hooks rely on both, so if one is off it is undone only now.
func (d *draft) creditEngine() error {
	d.creditOrUndo(&referenceExpanded, d.expanded)
	d.creditOrUndo(&outputOnlyIgnored, d.Standard.Ignored)
	return nil
}

func (d *draft) creditOrUndo(m *mutation.Mutation, differences []document.Difference) {
	for _, difference := range differences {
		switch {
		case !document.Equal(d.Doc.Get(difference.Path), difference.After): // a later step changed it again
		case d.call.settings().Enabled(m.Behaviour()):
			d.report.Changes = m.Credit(d.report.Changes, "", difference)
		default:
			d.Doc.Set(difference.Path, difference.Before)
		}
	}
}
