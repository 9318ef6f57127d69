package reproduce

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	tfjson "github.com/hashicorp/terraform-json"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// An editor changes a configuration's values to those on one side of the reported plan.
type editor struct {
	file   *hclwrite.File
	plan   *tfplan.Plan // of the configuration, for the values of its expressions
	schema *tfjson.ProviderSchema
}

// parse is for text that is known to be valid.
func parse(text string) *hclwrite.File {
	file, _ := hclwrite.ParseConfig([]byte(text), "main.tf", hcl.InitialPos)
	return file
}

func format(file *hclwrite.File) string { return string(hclwrite.Format(file.Bytes())) }

// blockOf returns the block that declares a resource or a data source of the root module, or nil.
func blockOf(file *hclwrite.File, address string) *hclwrite.Block {
	name, isData := strings.CutPrefix(tfplan.Declared(address), "data.")
	if isData {
		return file.Body().FirstMatchingBlock("data", strings.Split(name, "."))
	}
	return file.Body().FirstMatchingBlock("resource", strings.Split(name, "."))
}

// A place is one block, as each of the sources has it. Any but the body may be nil.
type place struct {
	body     *hclwrite.Body
	schema   *tfjson.SchemaBlock
	reported any
	planned  any
}

// replace takes one value out of a symptom's attribute and puts another in.
func (e editor) replace(s symptom, out, in any) {
	addresses := s.addressesIn(e.plan)
	if len(addresses) == 0 || blockOf(e.file, addresses[0]) == nil || !isBlocks(in) && !tfplan.IsConcrete(in) {
		return
	}
	address := addresses[0]
	at := place{body: blockOf(e.file, address).Body(), reported: s.resource.Before, planned: e.plan.Planned[address]}
	schema := e.schema.ResourceSchemas[tfplan.TypeOf(address)]
	if schema != nil { // google-beta has more types
		at.schema = schema.Block
	}
	steps := s.steps
	for ; len(steps) > 1; steps = steps[2:] {
		if !at.takes(steps[0]) || blocksNamed(at.body, steps[0]) == nil && tfplan.IsZero(in) {
			return
		}
		at = at.enter(steps[0], steps[1])
	}
	name := steps[0]
	switch {
	case !at.takes(name):
	case isBlocks(out) || isBlocks(in):
		at.replaceBlocks(name, out, in)
	default:
		at.set(name, replaced(at.current(name), out, in))
	}
}

// takes reports whether a configuration may set an attribute or a block.
func (p place) takes(name string) bool {
	if p.schema == nil {
		return true
	}
	attribute := p.schema.Attributes[name]
	return p.schema.NestedBlocks[name] != nil || attribute != nil && (attribute.Optional || attribute.Required)
}

func (p place) schemaOf(block string) *tfjson.SchemaBlock {
	if p.schema == nil || p.schema.NestedBlocks[block] == nil {
		return nil
	}
	return p.schema.NestedBlocks[block].Block
}

// enter returns the inner block that is most like the reported one. If there is none, it adds that one.
func (p place) enter(name, index string) place {
	inner := place{schema: p.schemaOf(name), reported: tfplan.Child(tfplan.Child(p.reported, name), index)}
	planned, _ := tfplan.Child(p.planned, name).([]any)
	if len(planned) > 0 {
		inner.planned = slices.MaxFunc(planned, func(a, b any) int { return resemblance(inner.reported, a) - resemblance(inner.reported, b) })
	}
	block := likeliest(blocksNamed(p.body, name), inner.reported)
	if block == nil {
		block = p.addBlock(name, nil)
	}
	inner.body = block.Body()
	if block.Type() == "dynamic" && inner.body.FirstMatchingBlock("content", nil) != nil {
		inner.body = inner.body.FirstMatchingBlock("content", nil).Body()
	}
	return inner
}

// examples has a value for each of the usual types.
var examples = map[string]any{
	"string": "example", "bool": false, "number": 1, "list of string": []any{"example"}, "set of string": []any{"example"},
}

// require adds the block or the attribute at the end of some steps. An attribute gets a value of its type.
func (p place) require(steps []string) {
	for ; len(steps) > 2; steps = steps[2:] {
		p = p.enter(steps[0], steps[1])
	}
	if p.schemaOf(steps[0]) != nil {
		p.enter(steps[0], "0")
		return
	}
	if p.schema != nil && p.schema.Attributes[steps[0]] != nil {
		p.set(steps[0], examples[p.schema.Attributes[steps[0]].AttributeType.FriendlyName()])
	}
}

func blocksNamed(body *hclwrite.Body, name string) (blocks []*hclwrite.Block) {
	for _, block := range body.Blocks() {
		if block.Type() == name || block.Type() == "dynamic" && slices.Contains(block.Labels(), name) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// likeliest returns the block whose text has the most of a value's strings and numbers, or nil if there is no block.
func likeliest(blocks []*hclwrite.Block, value any) *hclwrite.Block {
	if len(blocks) == 0 {
		return nil
	}
	return slices.MaxFunc(blocks, func(a, b *hclwrite.Block) int { return mentions(a, value) - mentions(b, value) })
}

func mentions(block *hclwrite.Block, value any) int {
	var words []string
	for _, token := range block.BuildTokens(nil) {
		words = append(words, string(token.Bytes))
	}
	return tfplan.CountIn(words, tfplan.Scalars(value))
}

func isBlocks(value any) bool {
	_, isBlock := tfplan.FirstBlock(value)
	return isBlock
}

func (p place) replaceBlocks(name string, out, in any) {
	outgoing, _ := out.([]any)
	for _, values := range outgoing {
		blocks := blocksNamed(p.body, name)
		block := likeliest(blocks, values)
		if block != nil && (2*mentions(block, values) > len(tfplan.Scalars(values)) || len(blocks) == 1 && len(tfplan.Strings(values)) == 0) {
			p.body.RemoveBlock(block)
		}
	}
	incoming, _ := in.([]any)
	for _, values := range incoming {
		p.addBlock(name, values)
	}
}

func (p place) addBlock(name string, values any) *hclwrite.Block {
	p.body.RemoveAttribute(name) // some lists of blocks may be written as an attribute, but not in both ways
	p.open()
	block := p.body.AppendNewBlock(name, nil)
	place{body: block.Body(), schema: p.schemaOf(name)}.fill(values)
	return block
}

// fill gives a new block those of some values that can be set. Of the zero values, it takes only the required.
func (p place) fill(values any) {
	attributes, _ := values.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		value := attributes[name]
		isRequired := p.schema != nil && p.schema.Attributes[name] != nil && p.schema.Attributes[name].Required
		switch {
		case !p.takes(name):
		case isBlocks(value):
			p.replaceBlocks(name, nil, value)
		case tfplan.IsConcrete(value) && (isRequired || !tfplan.IsZero(value)):
			p.set(name, value)
		}
	}
}

// current returns an attribute's value: as it is written if that is a constant, and otherwise as it was planned.
func (p place) current(name string) (value any) {
	attribute := p.body.GetAttribute(name)
	if attribute == nil {
		return nil
	}
	expression, _ := hclsyntax.ParseExpression(attribute.Expr().BuildTokens(nil).Bytes(), name, hcl.InitialPos)
	constant, problems := expression.Value(nil)
	text, err := ctyjson.SimpleJSONValue{Value: constant}.MarshalJSON()
	if problems.HasErrors() || err != nil || json.Unmarshal(text, &value) != nil {
		return tfplan.Child(p.planned, name)
	}
	return value
}

// open breaks the line in an empty block, which may be written as {}.
func (p place) open() {
	if len(p.body.BuildTokens(nil)) == 0 {
		p.body.AppendNewline()
	}
}

// set removes the attribute if the value is nil.
func (p place) set(name string, value any) {
	if value == nil {
		p.body.RemoveAttribute(name)
		return
	}
	var constant ctyjson.SimpleJSONValue
	if constant.UnmarshalJSON([]byte(tfplan.Format(value))) == nil {
		p.open()
		p.body.SetAttributeValue(name, constant.Value)
	}
}

// replaced returns a value with one part taken out and another put in. A plan shows only a part of a long map or list.
func replaced(whole, out, in any) any {
	switch whole := whole.(type) {
	case map[string]any:
		outgoing, _ := out.(map[string]any)
		incoming, _ := in.(map[string]any)
		entries := maps.Clone(whole)
		maps.DeleteFunc(entries, func(key string, _ any) bool { return outgoing[key] != nil })
		maps.Copy(entries, incoming)
		return entries
	case []any:
		outgoing, _ := out.([]any)
		incoming, _ := in.([]any)
		isShown := func(item any) bool {
			return slices.ContainsFunc(slices.Concat(outgoing, incoming), func(other any) bool { return textOf(item) == textOf(other) })
		}
		return append(slices.DeleteFunc(slices.Clone(whole), isShown), incoming...)
	}
	return in
}
