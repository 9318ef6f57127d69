package module

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// A file is one file of a module, in either syntax.
type file struct {
	*hcl.File

	path      string
	name      string            // as in Terraform's messages
	unclaimed []reference       // those that no node has taken yet, in the order of the text
	bodies    map[int]hcl.Range // from brace to brace, by the start of their MissingItemRange
	readings  map[int]reading   // nil until they are needed
}

func readFile(path, name string) (*file, error) {
	parsed, err := tffile.Read(path, name)
	if err != nil {
		return nil, err
	}
	f := &file{File: parsed, path: path, name: name, bodies: map[int]hcl.Range{}}
	body, isNative := parsed.Body.(*hclsyntax.Body)
	if isNative {
		f.unclaimed = findReferences(body)
		f.scanBlocks(body)
		return f, nil
	}
	value, problems := json.ParseExpression(parsed.Bytes, name)
	if problems.HasErrors() {
		return nil, problems
	}
	f.scanJSON(value)
	return f, nil
}

func (f *file) scanBlocks(body *hclsyntax.Body) {
	for _, block := range body.Blocks {
		f.bodies[block.Body.MissingItemRange().Start.Byte] = hcl.RangeBetween(block.OpenBraceRange, block.CloseBraceRange)
		f.scanBlocks(block.Body)
	}
}

// scanJSON notes a value's objects, and the references in its strings, each of which is a template.
func (f *file) scanJSON(value hcl.Expression) {
	pairs, problems := hcl.ExprMap(value)
	if !problems.HasErrors() {
		f.bodies[value.Range().End.Byte-len("}")] = value.Range()
		for _, pair := range pairs {
			f.scanJSON(pair.Key)
			f.scanJSON(pair.Value)
		}
		return
	}
	entries, problems := hcl.ExprList(value)
	if !problems.HasErrors() {
		for _, entry := range entries {
			f.scanJSON(entry)
		}
		return
	}
	literal, _ := value.Value(nil)
	if literal.Type() == cty.String {
		template, _ := hclsyntax.ParseTemplate([]byte(literal.AsString()), "", hcl.InitialPos)
		for _, found := range findReferences(template) {
			found.at = value.Range()
			f.unclaimed = append(f.unclaimed, found)
		}
	}
}

// takeReferences removes the unclaimed references between two offsets, and returns them.
func (f *file) takeReferences(start, end int) []reference {
	index := func(offset int) int {
		i, _ := slices.BinarySearchFunc(f.unclaimed, offset, func(r reference, offset int) int { return r.at.Start.Byte - offset })
		return i
	}
	from, to := index(start), index(end)
	taken := slices.Clone(f.unclaimed[from:to])
	f.unclaimed = slices.Delete(f.unclaimed, from, to)
	return taken
}

// arguments returns a body's arguments in the order of the text, whatever blocks it also has.
func arguments(body hcl.Body) []*hcl.Attribute {
	byName, _ := body.JustAttributes()
	return slices.SortedFunc(maps.Values(byName), func(a, b *hcl.Attribute) int {
		return cmp.Compare(a.Range.Start.Byte, b.Range.Start.Byte)
	})
}

// text reads a constant string.
func (r *reader) text(expr hcl.Expression) string {
	var text *string
	r.problems = append(r.problems, gohcl.DecodeExpression(expr, nil, &text)...)
	if text == nil {
		return ""
	}
	return *text
}

// sourceText returns an expression as it is written, which in JSON is inside a string.
func (r *reader) sourceText(expr hcl.Expression) string {
	if tffile.IsJSON(r.file.path) {
		return r.text(expr)
	}
	return string(expr.Range().SliceBytes(r.file.Bytes))
}

// braces returns the range of a block's body, which an [hcl.Block] does not tell.
func (f *file) braces(block *hcl.Block) hcl.Range {
	return f.bodies[block.Body.MissingItemRange().Start.Byte]
}
