package fragment

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// A reader turns HCL's syntax tree into nodes.
type reader struct {
	text     []byte
	comments []hclsyntax.Token // those that no node has yet
}

func parse(name, text string) (*node, error) {
	r := &reader{text: []byte(strings.ReplaceAll(text, "\r\n", "\n") + "\n")}
	file, problems := hclsyntax.ParseConfig(r.text, name, hcl.InitialPos)
	if problems.HasErrors() {
		return nil, problems[0]
	}
	tokens, _ := hclsyntax.LexConfig(r.text, name, hcl.InitialPos)
	r.comments = filter(tokens, func(token hclsyntax.Token) bool { return token.Type == hclsyntax.TokenComment })
	root := new(node)
	r.read(root, file.Body.(*hclsyntax.Body), len(r.text)) //nolint:forcetypeassert // as ParseConfig documents
	return root, nil
}

// read fills a block from its body, which ends at the given byte.
func (r *reader) read(block *node, body *hclsyntax.Body, end int) {
	for _, item := range tffile.Items(body) {
		at := item.Range()
		n := &node{line: at.Start.Line, above: r.commentsBefore(at.Start.Byte)}
		block.append(n)
		switch item := item.(type) {
		case *hclsyntax.Attribute:
			n.name = item.Name
			n.setExpr(strings.TrimSpace(string(r.text[item.EqualsRange.End.Byte:at.End.Byte])))
			r.commentsBefore(at.End.Byte) // they are part of the expression
			if len(r.comments) > 0 && r.comments[0].Range.Start.Line == at.End.Line {
				n.beside = r.commentsBefore(r.comments[0].Range.End.Byte)
			}
		case *hclsyntax.Block:
			n.name, n.labels = item.Type, item.Labels
			r.read(n, item.Body, at.End.Byte)
		}
	}
	block.last = r.commentsBefore(end)
}

func (r *reader) commentsBefore(offset int) []string {
	var texts []string
	for len(r.comments) > 0 && r.comments[0].Range.Start.Byte < offset {
		texts = append(texts, strings.TrimSpace(string(r.comments[0].Bytes)))
		r.comments = r.comments[1:]
	}
	return texts
}

// A writer prints nodes, and gives their open tasks a line.
type writer struct {
	text  strings.Builder
	lines int
	toDo  []string
}

// format prints a file, with blank lines only between its top-level blocks.
func format(root *node) (text string, toDo []string) {
	w := new(writer)
	w.list(root.toDo)
	for _, block := range root.children {
		w.write(block)
		w.print("")
	}
	w.print(root.last...)
	return strings.TrimSpace(string(hclwrite.Format([]byte(w.text.String())))) + "\n", w.toDo
}

func (w *writer) print(lines ...string) {
	for _, line := range lines {
		w.text.WriteString(line + "\n")
		w.lines += 1 + strings.Count(line, "\n")
	}
}

// list gives tasks the line that is printed next.
func (w *writer) list(tasks []string) {
	for _, task := range tasks {
		w.toDo = append(w.toDo, fmt.Sprintf("main.tf:%d: %s", w.lines+1, oneLine(task)))
	}
}

func (w *writer) write(n *node) {
	w.print(n.above...)
	w.list(n.toDo)
	if !n.isBlock() {
		w.print(strings.Join(append([]string{n.name, "=", n.expr}, n.beside...), " "))
		return
	}
	words := []string{n.name}
	for _, label := range n.labels {
		words = append(words, literal(label))
	}
	header := strings.Join(words, " ")
	if len(n.children)+len(n.last) == 0 {
		w.print(header + " {}")
		return
	}
	w.print(header + " {")
	for _, child := range n.children {
		w.write(child)
	}
	w.print(n.last...)
	w.print("}")
}

// toCty converts a value that has the shape of JSON.
func toCty(value any) cty.Value {
	var converted ctyjson.SimpleJSONValue
	text, err := json.Marshal(value)
	if err != nil || converted.UnmarshalJSON(text) != nil {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	return converted.Value
}

// literal writes a value that has the shape of JSON as HCL.
func literal(value any) string {
	return string(hclwrite.TokensForValue(toCty(value)).Bytes())
}

// oneLine makes a text safe for a comment or a terminal.
func oneLine(text string) string { return report.Escape(strings.Join(strings.Fields(text), " ")) }

// An edit replaces a part of an expression.
type edit struct {
	at   hcl.Range
	text string
}

// edited returns an expression after some edits, which must not overlap.
func edited(expr string, edits []edit) string {
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(b.at.Start.Byte, a.at.Start.Byte) })
	for _, e := range edits {
		expr = expr[:e.at.Start.Byte] + e.text + expr[e.at.End.Byte:]
	}
	return expr
}

// source returns the text of a part of an attribute's expression.
func (n *node) source(part hclsyntax.Node) string {
	return string(part.Range().SliceBytes([]byte(n.expr)))
}

// constant returns the value of an expression that is a plain string.
func constant(expr hclsyntax.Expression) (text string, ok bool) {
	if len(tffile.Nodes[*hclsyntax.ForExpr](expr)) > 0 {
		return "", false
	}
	return tffile.EvalString(expr, nil)
}

func isString(value cty.Value) bool {
	return value.IsKnown() && !value.IsNull() && value.Type() == cty.String
}
