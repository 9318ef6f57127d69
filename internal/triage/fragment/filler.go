package fragment

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// A filler gives values to the gaps of one attribute.
type filler struct {
	*completer
	attribute *node
	edits     []edit
}

// fill gives values to the variables and locals that an attribute lacks, and writes values in the
// place of its other gaps. It reports false if the expression is too tangled for that.
func (c *completer) fill(a *node, s slot) bool {
	if a.isFilled {
		return true
	}
	a.isFilled = true
	f := &filler{completer: c, attribute: a}
	if !f.expect(a.syntax, s) {
		return false
	}
	if len(f.edits) == 0 {
		return true
	}
	if f.edits[0].at == a.syntax.Range() && a.kind() != "locals" {
		return false // nothing is left of it
	}
	c.noteFiles(a)
	lost := slices.DeleteFunc(c.gapsIn(a, a.syntax), isInput)
	c.change(a, edited(a.expr, f.edits), "with a value in place of "+strings.Join(lost, ", "))
	return true
}

// expect passes down an expression what is wanted of it, until that reaches the gaps.
func (f *filler) expect(expr hclsyntax.Expression, s slot) bool {
	if len(f.gapsIn(f.attribute, expr)) == 0 {
		return true
	}
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return f.expectOfReference(e, s)
	case *hclsyntax.FunctionCallExpr:
		return f.expectOfCall(e, s)
	case *hclsyntax.ParenthesesExpr:
		return f.expect(e.Expression, s)
	case *hclsyntax.TemplateWrapExpr:
		return f.expect(e.Wrapped, s)
	case *hclsyntax.TemplateExpr:
		return f.expectAll(e.Parts, s.part(cty.String))
	case *hclsyntax.UnaryOpExpr:
		return f.expect(e.Val, s.part(e.Op.Type))
	case *hclsyntax.BinaryOpExpr:
		if e.Op == hclsyntax.OpEqual || e.Op == hclsyntax.OpNotEqual {
			return f.expectAll([]hclsyntax.Expression{e.LHS, e.RHS}, s.part(cty.DynamicPseudoType))
		}
		return f.expectAll([]hclsyntax.Expression{e.LHS, e.RHS}, s.part(e.Op.Impl.Params()[0].Type))
	case *hclsyntax.ConditionalExpr:
		// The results come first, since a condition often only tests whether one of them is set.
		return f.expect(e.TrueResult, s) && f.expect(e.FalseResult, s) && f.expect(e.Condition, s.part(cty.Bool))
	case *hclsyntax.TupleConsExpr:
		for i, item := range e.Exprs {
			if !f.expect(item, s.element(i, len(e.Exprs))) {
				return false
			}
		}
		return true
	case *hclsyntax.ObjectConsExpr:
		return !slices.ContainsFunc(e.Items, func(item hclsyntax.ObjectConsItem) bool {
			key, ok := constant(item.KeyExpr)
			return !ok && len(f.gapsIn(f.attribute, item.KeyExpr)) > 0 || !f.expect(item.ValueExpr, s.entry(key))
		})
	}
	return false
}

// substitute writes a value in the place of an expression. A plain word needs no interpolation around it.
func (f *filler) substitute(expr hclsyntax.Expression, value any) {
	at, source := expr.Range(), f.attribute.expr
	word, _ := value.(string)
	if plainName.MatchString(word) && strings.HasSuffix(source[:at.Start.Byte], "${") && strings.HasPrefix(source[at.End.Byte:], "}") {
		at.Start.Byte -= len("${")
		at.End.Byte += len("}")
		f.edits = append(f.edits, edit{at, word})
		return
	}
	f.edits = append(f.edits, edit{at, literal(value)})
}

func (f *filler) expectAll(exprs []hclsyntax.Expression, s slot) bool {
	return !slices.ContainsFunc(exprs, func(expr hclsyntax.Expression) bool { return !f.expect(expr, s) })
}

func (f *filler) expectOfReference(e *hclsyntax.ScopeTraversalExpr, s slot) bool {
	address, rest := split(e.Traversal)
	if local := f.local(address); local != nil {
		whole := s
		if len(rest) > 0 {
			whole = s.part(cty.DynamicPseudoType)
		}
		if f.fill(local, whole) {
			return true
		}
		f.remove(local, address+", which cannot be evaluated") // and so gets a value from its use
	}
	if !isInput(address) {
		name := lastName(e.Traversal)
		if !isGoogle(address) && (name == "id" || name == "result" || name == "value") && s.path == "" {
			name = "suffix"
		}
		f.substitute(e, f.valueFor(s, name))
		return true
	}
	ty, _ := declaredType(f.root.find(address))
	if len(rest) == 0 && s.ty == cty.DynamicPseudoType {
		s.ty = ty
	}
	return f.bind(address, rest, func() any { return f.valueFor(s, lastName(e.Traversal)) })
}

func (f *filler) expectOfCall(e *hclsyntax.FunctionCallExpr, s slot) bool {
	if isForbidden(e) {
		s.isRequired = true
		f.substitute(e, f.valueFor(s, "content"))
		return true
	}
	if len(e.Args) == 0 || e.ExpandFinal {
		return false
	}
	head, tail := e.Args[0], e.Args[1:]
	switch e.Name {
	case "try", "coalesce":
		return f.expectAll(e.Args, s)
	case "coalescelist", "compact", "concat", "distinct", "flatten", "lower", "merge", "sort", "tobool", "tolist", "tomap",
		"tonumber", "toset", "tostring", "trimspace", "upper":
		s.isRequired = true
		return f.expect(head, s) && f.expectAll(tail, s.unshown())
	case "lookup":
		return len(tail) == 2 && f.expect(head, s.part(cty.Map(cty.String))) &&
			f.expect(tail[0], s.part(cty.String)) && f.expect(tail[1], s)
	case "length":
		return f.expectAll(e.Args, s.part(cty.List(cty.String)))
	case "contains":
		return f.expect(head, s.part(cty.List(cty.String))) && f.expectAll(tail, s.part(cty.String))
	case "join":
		return f.expect(head, s.part(cty.String)) && f.expectAll(tail, s.part(cty.List(cty.String)))
	case "format", "replace", "trimprefix", "trimsuffix", "jsonencode":
		return f.expectAll(e.Args, s.part(cty.String))
	}
	return false
}
