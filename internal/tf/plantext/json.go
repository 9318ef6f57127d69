package plantext

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// planKey matches a key that the output of "show -json" has for a plan, but not for a state.
var planKey = regexp.MustCompile(`"(?:planned_values|resource_changes|resource_drift|output_changes)"\s*:`)

// json reads the JSON value that starts in the next line, as far as it is valid, and adds its resources if it is a plan.
func (p *parser) json() error {
	first := p.lines[0].number
	source := &lineReader{lines: p.lines}
	var raw json.RawMessage
	err := json.NewDecoder(source).Decode(&raw)
	count := source.count
	if err != nil && count > 1 {
		count-- // the line that broke it may start something else
	}
	last := p.lines[count-1].number
	p.lines = p.lines[count:]
	text := source.text.String()
	if !planKey.MatchString(text) || !strings.Contains(text, `"format_version"`) {
		return nil
	}
	var plan tfjson.Plan
	plan.UseJSONNumber(true)
	if err == nil {
		err = json.Unmarshal(raw, &plan)
	}
	if err == nil {
		err = p.addPlan(&plan, Resource{FirstLine: first, LastLine: last})
	}
	if err != nil {
		return fmt.Errorf("line %d: the plan in JSON is broken: %w", first, err)
	}
	return nil
}

// A lineReader gives out at most one line at a time, so that it knows in which line its reader stopped.
type lineReader struct {
	lines   []line
	count   int             // of the lines that were started
	text    strings.Builder // of those lines
	pending string
}

func (r *lineReader) Read(buffer []byte) (int, error) {
	if r.pending == "" {
		if r.count == len(r.lines) {
			return 0, io.EOF
		}
		r.pending = strings.TrimSpace(r.lines[r.count].text)
		if r.pending != "" {
			r.pending += "\n"
		}
		r.text.WriteString(r.pending)
		r.count++
	}
	n := copy(buffer, r.pending)
	r.pending = r.pending[n:]
	return n, nil
}

// addPlan adds the drift, resources and outputs of a plan, each with the lines of span.
func (p *parser) addPlan(plan *tfjson.Plan, span Resource) error {
	for i, resource := range slices.Concat(plan.ResourceDrift, plan.ResourceChanges) {
		if resource == nil || resource.Change == nil {
			return errors.New("a resource has no change")
		}
		if resource.Mode != tfjson.DataResourceMode {
			r := span
			r.Address, r.Drift = resource.Address, i < len(plan.ResourceDrift)
			p.addChange(r, resource.Change)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(plan.OutputChanges)) {
		change := plan.OutputChanges[name]
		if change == nil {
			return fmt.Errorf("the output %q has no change", name)
		}
		for _, part := range []*any{&change.Before, &change.After, &change.AfterUnknown, &change.BeforeSensitive, &change.AfterSensitive} {
			*part = map[string]any{"": *part}
		}
		r := span
		r.Address = tfplan.OutputPrefix + name
		p.addChange(r, change)
	}
	return nil
}

func (p *parser) addChange(r Resource, change *tfjson.Change) {
	r.Action = tfplan.ActionOf(change.Actions)
	if r.Action == "" {
		return
	}
	for _, path := range change.ReplacePaths {
		steps, _ := path.([]any)
		names := make([]string, len(steps))
		for i, step := range steps {
			names[i] = fmt.Sprint(step)
		}
		r.Forces = append(r.Forces, strings.Join(names, "."))
	}
	before := withoutNulls(change.Before)
	after := withoutNulls(tfplan.Overlay(change.After, change.AfterUnknown, tfplan.Unknown))
	// A secret that is empty on both sides stays as it is, so that a replacement does not seem to change it.
	hide := func(value any) any {
		hidden := tfplan.Overlay(value, change.BeforeSensitive, tfplan.Sensitive)
		hidden = tfplan.Overlay(hidden, change.AfterSensitive, tfplan.Sensitive)
		secrets := marksWhere(hidden, nil, func(path []string, inner any) bool {
			return inner == tfplan.Sensitive && (!tfplan.IsZero(tfplan.At(before, path)) || !tfplan.IsZero(tfplan.At(after, path)))
		})
		return tfplan.Overlay(value, secrets, tfplan.Sensitive)
	}
	if r.Action != tfplan.Create {
		r.Before, _ = hide(before).(map[string]any)
	}
	if r.Action != tfplan.Delete {
		r.After, _ = hide(after).(map[string]any)
	}
	r.changedSecrets = marksWhere(r.Before, nil, func(path []string, inner any) bool {
		return inner == tfplan.Sensitive && !reflect.DeepEqual(tfplan.At(before, path), tfplan.At(after, path))
	})
	p.resources = append(p.resources, r)
}

// withoutNulls removes the keys whose value is null, in place.
func withoutNulls(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			if withoutNulls(inner) == nil {
				delete(value, key)
			}
		}
	case []any:
		for _, inner := range value {
			withoutNulls(inner)
		}
	}
	return value
}
