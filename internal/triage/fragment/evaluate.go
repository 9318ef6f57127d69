package fragment

import (
	"errors"
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// The limits of evaluation, past which a value counts as unknown.
const (
	maxInstances = 16      // of one attribute, by count, for_each and dynamic blocks
	maxLoops     = 2       // "for" expressions in one attribute
	maxSize      = 1 << 12 // of a value, in elements and bytes of text
)

// functions are those of Terraform's that names and links are commonly made with. Any other gives an unknown value.
var functions = map[string]function.Function{
	"can": tryfunc.CanFunc, "try": tryfunc.TryFunc, "coalesce": stdlib.CoalesceFunc, "compact": stdlib.CompactFunc,
	"concat": stdlib.ConcatFunc, "contains": stdlib.ContainsFunc, "distinct": stdlib.DistinctFunc, "element": stdlib.ElementFunc,
	"flatten": stdlib.FlattenFunc, "format": stdlib.FormatFunc, "join": stdlib.JoinFunc, "keys": stdlib.KeysFunc,
	"lower": stdlib.LowerFunc, "merge": stdlib.MergeFunc, "split": stdlib.SplitFunc, "substr": stdlib.SubstrFunc,
	"trimspace": stdlib.TrimSpaceFunc, "upper": stdlib.UpperFunc, "values": stdlib.ValuesFunc,
	"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)), "toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
	"tostring": stdlib.MakeToFunc(cty.String),
	"length": variadic(func(args []cty.Value) cty.Value {
		if len(args) != 1 || !isIterable(args[0]) {
			return cty.DynamicVal
		}
		return args[0].Length()
	}),
	"lookup": variadic(func(args []cty.Value) cty.Value {
		if len(args) < 2 {
			return cty.DynamicVal
		}
		value, problems := hcl.Index(args[0], args[1], nil)
		if problems.HasErrors() && len(args) > 2 {
			return args[2]
		}
		return value
	}),
}

var unknownFunction = variadic(func([]cty.Value) cty.Value { return cty.DynamicVal })

func variadic(call func(args []cty.Value) cty.Value) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true},
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl:     func(args []cty.Value, _ cty.Type) (cty.Value, error) { return call(args), nil },
	})
}

func isIterable(value cty.Value) bool {
	return value.IsKnown() && !value.IsNull() && value.CanIterateElements()
}

// A scope holds each, count and the iterators of dynamic blocks for one instance of an attribute.
type scope map[string]cty.Value

// evaluate works out an attribute as far as that can be done without applying anything.
// It is not ok if Terraform would fail on it.
func (c *completer) evaluate(a *node, in scope) (value cty.Value, ok bool) {
	if len(tffile.Nodes[*hclsyntax.ForExpr](a.syntax)) > maxLoops {
		return cty.DynamicVal, true
	}
	ctx := &hcl.EvalContext{Variables: map[string]cty.Value{}, Functions: maps.Clone(functions)}
	for _, call := range tffile.Nodes[*hclsyntax.FunctionCallExpr](a.syntax) {
		if _, ok := functions[call.Name]; !ok {
			ctx.Functions[call.Name] = unknownFunction
		}
	}
	inputs := map[string]map[string]cty.Value{"var": {}, "local": {}}
	for _, reference := range a.syntax.Variables() {
		ctx.Variables[reference.RootName()] = cty.DynamicVal
		if address, _ := split(reference); isInput(address) {
			inputs[reference.RootName()][lastWord(address, ".")] = c.valueOf(address)
		}
	}
	for root, values := range inputs {
		ctx.Variables[root] = cty.ObjectVal(values)
	}
	maps.Copy(ctx.Variables, in)
	value, problems := a.syntax.Value(ctx)
	if problems.HasErrors() || isTooLarge(value) {
		return cty.DynamicVal, !problems.HasErrors()
	}
	return value, true
}

func isTooLarge(value cty.Value) bool {
	size := 0
	return cty.Walk(value, func(_ cty.Path, part cty.Value) (bool, error) {
		size++
		if isString(part) {
			size += len(part.AsString())
		}
		if size > maxSize {
			return false, errors.New("too large")
		}
		return true, nil
	}) != nil
}

// valueOf returns the value of a variable or a local, which may be unknown.
func (c *completer) valueOf(address string) cty.Value {
	declaration := c.root.find(address)
	if found, ok := c.inputs[address]; ok {
		return withType(toCty(found.whole), declaration)
	}
	a := declaration
	if strings.HasPrefix(address, "var.") && a != nil {
		a = a.attribute("default")
	}
	if a == nil {
		return cty.DynamicVal
	}
	if _, ok := c.known[a]; !ok {
		c.known[a] = cty.DynamicVal // which ends a cycle
		value, _ := c.evaluate(a, nil)
		c.known[a] = withType(value, declaration)
	}
	return c.known[a]
}

// declaredType returns the type of a variable, which may be nil.
func declaredType(variable *node) (cty.Type, *typeexpr.Defaults) {
	if variable == nil || variable.attribute("type") == nil {
		return cty.DynamicPseudoType, nil
	}
	switch variable.attribute("type").expr {
	case "list":
		return cty.List(cty.DynamicPseudoType), nil
	case "map":
		return cty.Map(cty.DynamicPseudoType), nil
	}
	ty, defaults, _ := typeexpr.TypeConstraintWithDefaults(variable.attribute("type").syntax)
	return ty, defaults
}

// withType converts a value as its variable does.
func withType(value cty.Value, variable *node) cty.Value {
	ty, defaults := declaredType(variable)
	if defaults != nil {
		value = defaults.Apply(value)
	}
	converted, err := convert.Convert(value, ty)
	if err != nil {
		return cty.DynamicVal
	}
	return converted
}

// scopes returns a scope for each instance of what a block holds.
func (c *completer) scopes(block *node) []scope {
	if block.parent == nil {
		return []scope{{}}
	}
	outer, repeated, name := c.scopes(block.parent), block, "each"
	switch {
	case block.name == "content" && block.parent.isDynamic():
		repeated, name = block.parent, block.parent.iterator()
	case block != block.top():
		return outer
	case block.attribute("count") != nil:
		return []scope{{"count": cty.ObjectVal(map[string]cty.Value{"index": cty.Zero})}}
	}
	forEach := repeated.attribute("for_each")
	if forEach == nil {
		return outer
	}
	var scopes []scope
	for _, in := range outer {
		collection, _ := c.evaluate(forEach, in)
		if !isIterable(collection) || collection.LengthInt() == 0 {
			scopes = append(scopes, in)
			continue
		}
		for key, value := range collection.Elements() {
			inner := maps.Clone(in)
			inner[name] = cty.ObjectVal(map[string]cty.Value{"key": key, "value": value})
			scopes = append(scopes, inner)
		}
	}
	return scopes[:min(len(scopes), maxInstances)]
}

// valuesOf returns the value of each instance of an attribute, which may be nil.
func (c *completer) valuesOf(a *node) (values []cty.Value, ok bool) {
	if a == nil {
		return nil, true
	}
	scopes := []scope{nil}
	if !isMeta(a) {
		scopes = c.scopes(a.parent)
	}
	for _, in := range scopes {
		value, ok := c.evaluate(a, in)
		if !ok {
			return nil, false
		}
		values = append(values, value)
	}
	return values, true
}

// textsOf returns the strings that an attribute is known to have or to list.
func (c *completer) textsOf(a *node) []string {
	var texts []string
	values, _ := c.valuesOf(a)
	for _, value := range values {
		items := []cty.Value{value}
		if isIterable(value) && (value.Type().IsTupleType() || isSequence(value.Type())) {
			items = value.AsValueSlice()
		}
		for _, item := range filter(items, isString) {
			texts = append(texts, item.AsString())
		}
	}
	return texts
}

// textOf returns the first string of a block's attribute, or "". It follows a reference to what another resource sets.
func (c *completer) textOf(block *node, name string) string {
	for range maxInstances {
		a := block.attribute(name)
		if texts := c.textsOf(a); len(texts) > 0 {
			return texts[0]
		}
		block = c.target(a)
		if block == nil {
			break
		}
		name = lastName(a.syntax.Variables()[0])
	}
	return ""
}

// target returns the resource that an attribute, which may be nil, refers to first.
func (c *completer) target(a *node) *node {
	if a == nil || len(a.syntax.Variables()) == 0 {
		return nil
	}
	address, _ := split(a.syntax.Variables()[0])
	if n := c.root.find(address); n != nil && n.isResource() {
		return n
	}
	return nil
}
