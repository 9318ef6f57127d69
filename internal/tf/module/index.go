package module

import (
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// An index holds the expressions of a folder through which a secret can flow.
type index struct {
	// named has local.NAME, output.NAME and module.NAME.ARGUMENT. An override file adds a second definition.
	named         map[string][]definition
	marked        []definition // the arguments of sensitive()
	secretOutputs []string
}

// A definition is an expression, and what is needed to follow it.
type definition struct {
	expression hcl.Expression
	forEach    hcl.Expression // of its block, or nil
	dir        string         // of its module
}

func newIndex(f *folder) *index {
	x := &index{named: map[string][]definition{}}
	for _, file := range f.files {
		content, _, _ := file.Body.PartialContent(fileSchema) // its problems came out when it was read
		for _, block := range content.Blocks {
			x.addBlock(block, filepath.Dir(file.path))
		}
	}
	return x
}

func (x *index) addBlock(block *hcl.Block, dir string) {
	attributes, _ := block.Body.JustAttributes() // it leaves out inner blocks
	define := func(expression hcl.Expression) definition {
		d := definition{expression: expression, dir: dir}
		forEach := attributes["for_each"]
		if forEach != nil {
			d.forEach = forEach.Expr
		}
		return d
	}
	for name, attribute := range attributes {
		var address string
		switch {
		case block.Type == "locals":
			address = "local." + name
		case block.Type == "module":
			address = "module." + block.Labels[0] + "." + name
		case block.Type == "output" && name == "value":
			address = "output." + block.Labels[0]
		case block.Type == "output" && (name == "sensitive" || name == "ephemeral"):
			value, _ := attribute.Expr.Value(nil)
			if value.RawEquals(cty.True) {
				x.secretOutputs = append(x.secretOutputs, block.Labels[0])
			}
		}
		if address != "" {
			x.named[address] = append(x.named[address], define(attribute.Expr))
		}
	}

	noteMarked := func(n hclsyntax.Node) {
		argument := argumentOf(n, "sensitive")
		if argument != nil {
			x.marked = append(x.marked, define(argument))
		}
	}
	body, isNative := block.Body.(*hclsyntax.Body)
	if isNative {
		tffile.Visit(body, noteMarked)
		return
	}
	for _, attribute := range attributes { // in JSON, inner blocks are among them
		visit(attribute.Expr, noteMarked)
	}
}

// argumentOf returns the argument of a call of a function that takes one, or nil for any other node.
func argumentOf(n hclsyntax.Node, function string) hcl.Expression {
	call, ok := n.(*hclsyntax.FunctionCallExpr)
	if ok && call.Name == function && len(call.Args) == 1 {
		return call.Args[0]
	}
	return nil
}

// visit calls a function for every node of an expression. In JSON, each string is a template.
func visit(expression hcl.Expression, do func(hclsyntax.Node)) {
	syntax, isNative := expression.(hclsyntax.Node)
	if isNative {
		tffile.Visit(syntax, do)
		return
	}
	for _, text := range stringsOf(expression) {
		template, _ := hclsyntax.ParseTemplate([]byte(text), "", hcl.InitialPos)
		tffile.Visit(template, do)
	}
}

// stringsOf returns the strings of a JSON expression as they are written.
func stringsOf(expression hcl.Expression) []string {
	var texts []string
	value, _ := expression.Value(nil)
	for _, part := range cty.DeepValues(value) {
		if part.Type() == cty.String {
			texts = append(texts, part.AsString())
		}
	}
	return texts
}
