// Package tfplan reads a Terraform plan as a flat list of diffs, and finds what is sensitive in it.
package tfplan

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// A Plan is what a run would do. Drift that leads to no action is not part of it.
type Plan struct {
	Diffs   []Diff
	Imports []string          // the addresses that it would import
	Tainted []string          // the addresses of the resources whose creation failed part of the way
	IDs     map[string]string // of the managed resources that exist, by address
	// Resources is the refreshed state before the plan, by address, with sensitive values as they are.
	Resources map[string]map[string]any
	// Planned is what each managed resource would be after the plan, less what is not known yet.
	Planned map[string]map[string]any
	// Secrets is every sensitive string, number and map key in the plan and its state, in order.
	Secrets []string

	forcing map[[2]string]bool // by address and attribute
	parts   map[string][]Diff  // by an output's address
}

// Forces reports whether a diff is one for which its resource must be replaced.
func (p *Plan) Forces(diff Diff) bool { return p.forcing[[2]string{diff.Address, diff.Attribute}] }

// Parts returns what changes inside an output, with sensitive values as they are. It is nil for a resource.
func (p *Plan) Parts(diff Diff) []Diff { return p.parts[diff.Address] }

// An Action is what a plan does to a resource or an output.
type Action string

// The actions.
const (
	Update  Action = "update"
	Replace Action = "replace"
	Create  Action = "create"
	Delete  Action = "delete"
)

// Actions lists them, for checking what a user wrote.
var Actions = []Action{Update, Replace, Create, Delete}

// OutputPrefix starts the address of an output.
const OutputPrefix = "output."

// A Diff is one planned change.
type Diff struct {
	Address string `json:"address"` // of a resource, or output.NAME
	// Attribute is dotted, with list indexes: node_config.0.labels.team. It is empty
	// for an output, and where the action is on a resource as a whole. A block's index
	// is the one that it has before the change, unless it is new.
	Attribute string `json:"attribute"`
	Action    Action `json:"action"`
	// Before and After are JSON values, in which a [Placeholder] may stand.
	Before any `json:"before"`
	After  any `json:"after"`
}

// A Placeholder stands for a value that a diff cannot or must not hold.
type Placeholder string

// The placeholders.
const (
	Unknown   Placeholder = "(known after apply)"
	Sensitive Placeholder = "(sensitive value)"
)

// String returns a diff as one line. Diffs with the same line are the same.
func (d Diff) String() string {
	subject := strings.TrimSpace(fmt.Sprint(d.Action, " ", d.Address, " ", d.Attribute))
	if d.Before == nil && d.After == nil {
		return subject
	}
	return subject + ": " + Format(d.Before) + " → " + Format(d.After)
}

// Format returns a value as JSON on one line, and a placeholder as its text.
func Format(value any) string {
	placeholder, ok := value.(Placeholder)
	if ok {
		return string(placeholder)
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSpace(text.String())
}

// Flatten reads the output of "show -json".
func Flatten(shown *tfjson.Plan) *Plan {
	plan := &Plan{
		IDs: map[string]string{}, Resources: map[string]map[string]any{}, Planned: map[string]map[string]any{}, Secrets: secretsOf(shown),
		forcing: map[[2]string]bool{}, parts: map[string][]Diff{},
	}
	for _, resource := range priorResources(shown) {
		plan.Resources[resource.Address] = resource.AttributeValues
		if resource.Tainted {
			plan.Tainted = append(plan.Tainted, resource.Address)
		}
	}
	for _, resource := range shown.ResourceChanges {
		if resource.Mode != tfjson.ManagedResourceMode {
			continue
		}
		id, ok := Child(resource.Change.Before, "id").(string)
		if ok {
			plan.IDs[resource.Address] = id
		}
		if resource.Change.Importing != nil {
			plan.Imports = append(plan.Imports, resource.Address)
		}
		plan.Planned[resource.Address], _ = resource.Change.After.(map[string]any)
		plan.addResource(resource.Address, resource.Change)
	}
	for _, name := range slices.Sorted(maps.Keys(shown.OutputChanges)) {
		plan.addOutput(OutputPrefix+name, shown.OutputChanges[name])
	}
	return plan
}

// ActionOf returns "" for what changes nothing in the cloud: a no-op, a read, or a removal from the state.
func ActionOf(actions tfjson.Actions) Action {
	switch {
	case actions.Replace():
		return Replace
	case actions.Update():
		return Update
	case slices.Contains(actions, tfjson.ActionCreate):
		return Create
	case actions.Delete():
		return Delete
	}
	return ""
}

func (p *Plan) addResource(address string, change *tfjson.Change) {
	action := ActionOf(change.Actions)
	if action == "" {
		return
	}
	var diffs []Diff
	if action == Update || action == Replace {
		for _, a := range wholeChange(change).differences() {
			diff, forces := a.diff(address, action), a.forces(change.ReplacePaths)
			if action == Update || forces || !a.followsFromReplacement() {
				diffs = append(diffs, diff)
				p.forcing[[2]string{address, diff.Attribute}] = forces
			}
		}
	}
	if diffs == nil {
		diffs = []Diff{{Address: address, Action: action}}
	}
	p.Diffs = append(p.Diffs, diffs...)
}

func (p *Plan) addOutput(address string, change *tfjson.Change) {
	action := ActionOf(change.Actions)
	if action == "" {
		return
	}
	whole := wholeChange(change)
	p.Diffs = append(p.Diffs, whole.diff(address, action))
	for _, part := range (attribute{before: whole.before, after: whole.after}).differences() {
		p.parts[address] = append(p.parts[address], part.diff(address, action))
	}
}
