package fragment

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// An input is the value found for a variable or a local that had none.
type input struct {
	used  any // as far as the configuration reads it
	whole any // with all else that its type requires
}

// bind gives a value to a variable or a local, or to the part of it that some steps lead to,
// unless that has one. It reports false if an earlier use gave it another shape.
func (c *completer) bind(address string, steps hcl.Traversal, value func() any) bool {
	old, isSet := c.inputs[address]
	updated, ok := put(old.used, isSet, steps, value)
	if ok {
		ty, _ := declaredType(c.root.find(address))
		c.inputs[address] = input{updated, c.ofType(updated, true, ty, lastWord(address, "."))}
		clear(c.known)
	}
	return ok
}

func put(old any, isSet bool, steps hcl.Traversal, value func() any) (updated any, ok bool) {
	if len(steps) == 0 && isSet {
		return old, true
	}
	if len(steps) == 0 {
		return value(), true
	}
	var key cty.Value
	switch step := steps[0].(type) {
	case hcl.TraverseAttr:
		key = cty.StringVal(step.Name)
	case hcl.TraverseIndex:
		key = step.Key
	}
	if isString(key) {
		object, isObject := old.(map[string]any)
		item, hasItem := object[key.AsString()]
		item, ok = put(item, hasItem, steps[1:], value)
		extended := map[string]any{}
		maps.Copy(extended, object)
		extended[key.AsString()] = item
		return extended, ok && (isObject || !isSet)
	}
	if !key.RawEquals(cty.Zero) {
		return nil, false
	}
	list, isList := old.([]any)
	if len(list) == 0 {
		item, ok := put(nil, false, steps[1:], value)
		return []any{item}, ok && (isList || !isSet)
	}
	item, ok := put(list[0], true, steps[1:], value)
	return append([]any{item}, list[1:]...), ok
}

// inputValue returns the value found for a variable or a local, or else a plausible one.
func (c *completer) inputValue(address string) any {
	if found, ok := c.inputs[address]; ok {
		return found.whole
	}
	ty, _ := declaredType(c.root.find(address))
	return c.ofType(nil, false, ty, lastWord(address, "."))
}

// ofType returns a value of a type, keeping what it can of the given one.
func (c *completer) ofType(value any, isSet bool, ty cty.Type, name string) any {
	if _, err := convert.Convert(toCty(value), ty); err == nil && isSet {
		return value
	}
	object, isObject := value.(map[string]any)
	list, isList := value.([]any)
	completed := map[string]any{}
	switch {
	case ty.IsObjectType():
		for _, field := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
			if item, ok := object[field]; ok || !ty.AttributeOptional(field) {
				completed[field] = c.ofType(item, ok, ty.AttributeType(field), field)
			}
		}
		return completed
	case ty.IsMapType() && isObject:
		for _, key := range slices.Sorted(maps.Keys(object)) {
			completed[key] = c.ofType(object[key], true, ty.ElementType(), key)
		}
		return completed
	case isSequence(ty) && isList:
		var items []any
		for _, item := range list {
			items = append(items, c.ofType(item, true, ty.ElementType(), name))
		}
		return items
	}
	return c.valueFor(slot{ty: ty, isRequired: true}, name)
}

// declareInputs writes the values of the variables and locals that had none.
func (c *completer) declareInputs() {
	const how = "a value that the report does not give"
	used := c.referenced()
	for _, variable := range c.root.blocks("variable") {
		a := variable.attribute("type")
		if a != nil && slices.Contains([]string{"string", "list", "map"}, variable.text("type")) {
			c.change(a, variable.text("type"), "without the quotes of Terraform 0.11")
		}
		if variable.has("default") {
			continue
		}
		value := c.inputValue(variable.address())
		nullable := variable.attribute("nullable")
		if nullable != nil && value == nil {
			c.remove(nullable, nullable.address())
		}
		variable.append(newAttribute("default", literal(value)))
		c.mark(variable, how)
	}
	locals := newBlock("locals")
	for _, address := range slices.Sorted(maps.Keys(used)) {
		if !isInput(address) || c.root.find(address) != nil {
			continue
		}
		value := literal(c.inputValue(address))
		if name, ok := strings.CutPrefix(address, "var."); ok {
			c.add(c.root, newBlock("variable", name), how).append(newAttribute("default", value))
			continue
		}
		if locals.parent == nil {
			c.root.append(locals)
		}
		c.add(locals, newAttribute(lastWord(address, "."), value), how)
	}
}
