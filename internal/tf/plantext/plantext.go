// Package plantext reads Terraform and OpenTofu plans as people paste them: coloured, quoted,
// cut short, redacted, among prose and configuration, or as the output of "show -json".
//
// A text is cleaned into lines (line.go), the lines of each resource are read into a tree
// (parser.go, body.go, value.go), and the tree is evaluated once for each side of the change (side.go).
package plantext

import (
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// A Resource is what a plan shows of one resource or output that changes.
type Resource struct {
	// Address is as printed, with module path and key, or "output.NAME". It is "TYPE.NAME"
	// if the text lacks the comment above the resource, and "" if it has only some attributes.
	Address string
	Action  tfplan.Action
	// Drift is true for a change that was made outside of Terraform, rather than planned.
	Drift bool
	// Before and After hold all that the text shows, changed or not, in the shape of "show -json":
	// a nested block is a []any of map[string]any, a number is a [json.Number], and a
	// [tfplan.Placeholder] may stand for any value. What is null or hidden has no key, and hidden
	// elements are missing from their list. An output's value has the key "".
	//
	// A plan does not print the space around a heredoc or inside jsonencode(...). The first is read
	// with a final newline and the second as compact JSON. If space is all that changes,
	// the string has a final newline in After and none in Before.
	Before, After map[string]any
	// Forces has the dotted attributes that force a replacement. Indexes are into Before, or After if new.
	Forces []string
	// FirstLine and LastLine are the lines of the text that the resource spans, counted from 1.
	FirstLine, LastLine int

	changedSecrets any // has the shape of Before, with true at each sensitive value that changes
}

// oldSecret tells a sensitive value from the one that replaces it. No caller sees it.
const oldSecret tfplan.Placeholder = "(old sensitive value)"

// Parse returns the resources and outputs of every plan in a text, in order. It passes over text
// that is no plan, and over what a plan only reads, moves, imports or forgets.
// It fails if a plan in JSON is broken, if values are nested more than 100 deep or jsonencode
// more than 5, or if a list has more than 1000 blocks.
func Parse(text string) ([]Resource, error) {
	p := parser{lines: unwrap(linesOf(text))}
	return p.parse()
}

// Diffs returns the resource's changes as [tfplan.Flatten] lists them.
func (r Resource) Diffs() []tfplan.Diff {
	change := &tfjson.Change{
		Actions:         jsonActions[r.Action],
		Before:          tfplan.Overlay(r.Before, r.changedSecrets, oldSecret),
		BeforeSensitive: r.changedSecrets,
		After:           r.After,
	}
	name, isOutput := strings.CutPrefix(r.Address, tfplan.OutputPrefix)
	if isOutput {
		change.Before = tfplan.Child(change.Before, "")
		change.BeforeSensitive = tfplan.Child(change.BeforeSensitive, "")
		change.After = r.After[""]
		return tfplan.Flatten(&tfjson.Plan{OutputChanges: map[string]*tfjson.Change{name: change}}).Diffs
	}
	for _, attribute := range r.Forces {
		change.ReplacePaths = append(change.ReplacePaths, r.steps(attribute))
	}
	resource := &tfjson.ResourceChange{Address: r.Address, Mode: tfjson.ManagedResourceMode, Change: change}
	diffs := tfplan.Flatten(&tfjson.Plan{ResourceChanges: []*tfjson.ResourceChange{resource}}).Diffs
	for i, diff := range diffs {
		diffs[i].Before = orNoBlocks(diff.Before, diff.After)
		diffs[i].After = orNoBlocks(diff.After, diff.Before)
	}
	return diffs
}

var jsonActions = map[tfplan.Action]tfjson.Actions{
	tfplan.Update:  {tfjson.ActionUpdate},
	tfplan.Replace: {tfjson.ActionDelete, tfjson.ActionCreate},
	tfplan.Create:  {tfjson.ActionCreate},
	tfplan.Delete:  {tfjson.ActionDelete},
}

// steps splits a dotted attribute. The last step may be a map's key with dots of its own.
func (r Resource) steps(attribute string) []any {
	var steps []any
	var before, after any = r.Before, r.After
	for {
		step, rest, found := strings.Cut(attribute, ".")
		if !found || tfplan.Child(before, attribute) != nil || tfplan.Child(after, attribute) != nil {
			return append(steps, attribute)
		}
		steps = append(steps, step)
		before, after, attribute = tfplan.Child(before, step), tfplan.Child(after, step), rest
	}
}

// orNoBlocks returns an empty list for a missing value whose other side is a list of blocks,
// because such a list is never null.
func orNoBlocks(value, other any) any {
	list, _ := other.([]any)
	_, hasBlocks := tfplan.FirstBlock(list)
	if value == nil && hasBlocks {
		return []any{}
	}
	return value
}
