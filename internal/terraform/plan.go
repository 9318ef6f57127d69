package terraform

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// A Plan is what a run would do. Drift that leads to no action is not part of it.
type Plan struct {
	Diffs   []Diff
	Imports []string          // the addresses that it would import
	IDs     map[string]string // of the managed resources that exist, by address
	// Resources is the refreshed state before the plan, by address, with sensitive values as they are.
	Resources map[string]map[string]any
	// Secrets is every sensitive string in the plan, its variables and its state, longest first.
	Secrets []string

	file string
}

// An Action is what a plan does to a resource or an output.
type Action string

// The actions.
const (
	Update  Action = "update"
	Replace Action = "replace"
	Create  Action = "create"
	Delete  Action = "delete"
)

// A Diff is one planned change.
type Diff struct {
	Address string `json:"address"` // of a resource, or output.NAME
	// Attribute is dotted, with list indexes: node_config.0.labels.team. It is empty
	// for an output, and where the action is on a resource as a whole.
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

// String spells a diff on one line. Diffs that are spelled alike are the same.
func (d Diff) String() string {
	subject := strings.TrimSpace(fmt.Sprint(d.Action, " ", d.Address, " ", d.Attribute))
	if d.Before == nil && d.After == nil {
		return subject
	}
	return subject + ": " + Format(d.Before) + " → " + Format(d.After)
}

// Format spells a value as JSON on one line, and a placeholder as its text.
func Format(value any) string {
	if placeholder, ok := value.(Placeholder); ok {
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
	plan := &Plan{IDs: map[string]string{}, Resources: map[string]map[string]any{}, Secrets: secretsOf(shown)}
	for _, resource := range priorResources(shown) {
		plan.Resources[resource.Address] = resource.AttributeValues
	}
	for _, resource := range shown.ResourceChanges {
		if resource.Mode != tfjson.ManagedResourceMode {
			continue
		}
		if id, ok := child(resource.Change.Before, "id").(string); ok {
			plan.IDs[resource.Address] = id
		}
		if resource.Change.Importing != nil {
			plan.Imports = append(plan.Imports, resource.Address)
		}
		plan.Diffs = append(plan.Diffs, resourceDiffs(resource.Address, resource.Change)...)
	}
	for _, name := range slices.Sorted(maps.Keys(shown.OutputChanges)) {
		change := shown.OutputChanges[name]
		if action := actionOf(change.Actions); action != "" {
			plan.Diffs = append(plan.Diffs, placeOf(change).diff("output."+name, action))
		}
	}
	return plan
}

// actionOf returns "" for what changes nothing in the cloud: a no-op, a read, a forgetting.
func actionOf(actions tfjson.Actions) Action {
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

func resourceDiffs(address string, change *tfjson.Change) []Diff {
	action := actionOf(change.Actions)
	if action == "" {
		return nil
	}
	var diffs []Diff
	if action == Update || action == Replace {
		for _, p := range placeOf(change).differences() {
			if action == Update || p.forces(change.ReplacePaths) || !p.followsFromReplacement() {
				diffs = append(diffs, p.diff(address, action))
			}
		}
	}
	if diffs == nil {
		return []Diff{{Address: address, Action: action}}
	}
	return diffs
}

// A place is one attribute on both sides of a change. The marks have the shape of
// the values, with true where a value is sensitive.
type place struct {
	path                    []string
	before, after           any
	beforeMarks, afterMarks any
}

func placeOf(c *tfjson.Change) place {
	return place{nil, c.Before, overlay(c.After, c.AfterUnknown, Unknown), c.BeforeSensitive, c.AfterSensitive}
}

// differences looks inside maps, and inside lists of blocks that keep their length.
// It stays out of what is sensitive, where even a key may be a secret.
func (p place) differences() []place {
	if reflect.DeepEqual(p.before, p.after) {
		return nil
	}
	var found []place
	if p.beforeMarks != true && p.afterMarks != true {
		for _, key := range sharedKeys(p.before, p.after) {
			found = append(found, place{
				append(slices.Clip(p.path), key),
				child(p.before, key), child(p.after, key), child(p.beforeMarks, key), child(p.afterMarks, key),
			}.differences()...)
		}
	}
	if found == nil {
		return []place{p}
	}
	return found
}

// diff hides on both sides what is sensitive on either: they are often nearly the same.
func (p place) diff(address string, action Action) Diff {
	hide := func(value any) any {
		if value == nil {
			return nil
		}
		return overlay(overlay(value, p.beforeMarks, Sensitive), p.afterMarks, Sensitive)
	}
	return Diff{address, strings.Join(p.path, "."), action, hide(p.before), hide(p.after)}
}

// forces reports whether p lies on, above or below a path that forces a replacement.
func (p place) forces(replacePaths []any) bool {
	return slices.ContainsFunc(replacePaths, func(path any) bool {
		steps, _ := path.([]any)
		n := min(len(steps), len(p.path))
		return slices.EqualFunc(steps[:n], p.path[:n], func(step any, key string) bool { return fmt.Sprint(step) == key })
	})
}

// followsFromReplacement reports whether p differs only because a new resource starts
// afresh: what the server computes is unknown, and what is unset is null, not zero.
func (p place) followsFromReplacement() bool {
	return p.after == Unknown || isZero(p.before) && isZero(p.after)
}

func isZero(value any) bool {
	return slices.Contains([]string{"null", `""`, "0", "false", "[]", "{}"}, Format(value))
}

// sharedKeys returns the keys by which two values can be compared piece by piece, if any.
func sharedKeys(before, after any) []string {
	oldMap, wasMap := before.(map[string]any)
	newMap, isMap := after.(map[string]any)
	if (wasMap || before == nil) && (isMap || after == nil) {
		keys := slices.AppendSeq(slices.Collect(maps.Keys(oldMap)), maps.Keys(newMap))
		slices.Sort(keys)
		return slices.Compact(keys)
	}
	oldList, _ := before.([]any)
	newList, _ := after.([]any)
	if _, isBlock := child(before, "0").(map[string]any); !isBlock || len(oldList) != len(newList) {
		return nil
	}
	keys := make([]string, len(oldList))
	for i := range keys {
		keys[i] = strconv.Itoa(i)
	}
	return keys
}

func child(value any, key string) any {
	switch value := value.(type) {
	case map[string]any:
		return value[key]
	case []any:
		if i, err := strconv.Atoi(key); err == nil && i < len(value) {
			return value[i]
		}
	}
	return nil
}

// overlay returns value with a placeholder wherever marks has true.
func overlay(value, marks any, placeholder Placeholder) any {
	if marks == true {
		return placeholder
	}
	switch value := value.(type) {
	case map[string]any:
		result := maps.Clone(value)
		inner, _ := marks.(map[string]any)
		for key, mark := range inner {
			// An unknown value is absent from its map; a sensitive one is there.
			if _, present := value[key]; present || mark == true && placeholder == Unknown {
				result[key] = overlay(value[key], mark, placeholder)
			}
		}
		return result
	case []any:
		result := slices.Clone(value)
		for i := range result {
			result[i] = overlay(value[i], child(marks, strconv.Itoa(i)), placeholder)
		}
		return result
	}
	return value
}
