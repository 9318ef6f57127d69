package terraform

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	tfjson "github.com/hashicorp/terraform-json"
)

func priorResources(shown *tfjson.Plan) []*tfjson.StateResource {
	if shown.PriorState == nil || shown.PriorState.Values == nil {
		return nil
	}
	return resourcesBelow(shown.PriorState.Values.RootModule)
}

func resourcesBelow(module *tfjson.StateModule) []*tfjson.StateResource {
	if module == nil {
		return nil
	}
	resources := slices.DeleteFunc(slices.Clone(module.Resources), func(r *tfjson.StateResource) bool { return r.DeposedKey != "" })
	for _, inner := range module.ChildModules {
		resources = append(resources, resourcesBelow(inner)...)
	}
	return resources
}

// secretsOf puts the longest first, so that hiding them in order leaves no part of one.
func secretsOf(shown *tfjson.Plan) []string {
	var secrets []string
	addChange := func(c *tfjson.Change) {
		secrets = append(secrets, markedStrings(c.Before, c.BeforeSensitive)...)
		secrets = append(secrets, markedStrings(c.After, c.AfterSensitive)...)
	}
	for _, resource := range slices.Concat(shown.ResourceChanges, shown.ResourceDrift) {
		addChange(resource.Change)
	}
	for _, output := range shown.OutputChanges {
		addChange(output)
	}
	for _, resource := range priorResources(shown) {
		var marks any
		_ = json.Unmarshal(resource.SensitiveValues, &marks) // it fails only if there are none
		secrets = append(secrets, markedStrings(resource.AttributeValues, marks)...)
	}
	if shown.Config != nil && shown.Config.RootModule != nil {
		for name, declared := range shown.Config.RootModule.Variables {
			if given := shown.Variables[name]; given != nil {
				secrets = append(secrets, markedStrings(given.Value, declared.Sensitive)...)
			}
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return slices.Compact(secrets)
}

// markedStrings returns the strings of a JSON value that lie at or below a true in marks.
func markedStrings(value, marks any) []string {
	var found []string
	descend := func(key string, inner any) {
		innerMarks := marks
		if marks != true {
			innerMarks = child(marks, key)
		}
		found = append(found, markedStrings(inner, innerMarks)...)
	}
	switch value := value.(type) {
	case string:
		if marks == true && value != "" {
			return []string{value}
		}
	case map[string]any:
		for key, inner := range value {
			descend(key, inner)
		}
	case []any:
		for i, inner := range value {
			descend(strconv.Itoa(i), inner)
		}
	}
	return found
}
