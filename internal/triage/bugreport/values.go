package bugreport

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// walkHCL visits each expression under a node that is neither a list nor an object, in order.
// The path has the names of the blocks, attributes and keys that lead to it. A variable's name stands for its default.
func walkHCL(node hclsyntax.Node, path []string, visit func(path []string, value hclsyntax.Expression)) {
	switch node := node.(type) {
	case *hclsyntax.Body:
		for _, child := range tffile.Items(node) {
			walkHCL(child, path, visit)
		}
	case *hclsyntax.Block:
		value, hasDefault := node.Body.Attributes["default"]
		if node.Type == "variable" && len(node.Labels) == 1 && hasDefault {
			walkHCL(value.Expr, append(path, node.Type, node.Labels[0]), visit)
			return
		}
		walkHCL(node.Body, append(path, node.Type), visit)
	case *hclsyntax.Attribute:
		walkHCL(node.Expr, append(path, node.Name), visit)
	case *hclsyntax.TupleConsExpr:
		for _, element := range node.Exprs {
			walkHCL(element, path, visit)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, entry := range node.Items {
			quoted, _ := literal(hcl.UnwrapExpression(entry.KeyExpr))
			key := cmp.Or(quoted, hcl.ExprAsKeyword(entry.KeyExpr))
			walkHCL(entry.ValueExpr, append(path, key), visit)
		}
	case hclsyntax.Expression:
		visit(path, node)
	}
}

// literal returns the text of a string, number or boolean that is written out. It evaluates nothing.
func literal(expression hcl.Expression) (string, bool) {
	switch e := expression.(type) {
	case *hclsyntax.TemplateExpr:
		if e.IsStringLiteral() {
			return literal(e.Parts[0])
		}
	case *hclsyntax.LiteralValueExpr:
		switch e.Val.Type() {
		case cty.String:
			return e.Val.AsString(), true
		case cty.Bool:
			return strconv.FormatBool(e.Val.True()), true
		case cty.Number:
			number, _ := e.Val.AsBigFloat().Float64()
			return strconv.FormatFloat(number, 'f', -1, 64), true
		}
	}
	return "", false
}

// walkPlan is walkHCL for the values of a plan. It skips nulls.
func walkPlan(value any, path []string, visit func(path []string, value string)) {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			walkPlan(value[key], append(path, key), visit)
		}
	case []any:
		for _, element := range value {
			walkPlan(element, path, visit)
		}
	default:
		visit(path, fmt.Sprint(value))
	}
}
