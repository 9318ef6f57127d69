package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// A reading is a reference with all that picks a value out of it, as in jsondecode(data.http.ranges.body).prefixes[0].
type reading struct {
	file     *file
	at       hcl.Range
	steps    []step
	argument string // the name of the argument or local value that it stands in
	isList   bool   // it is given to something that takes a list
}

// A step is one name, index or splat of a reading.
type step struct {
	name           string // also a key that is a constant string
	isKey, isSplat bool
	at             hcl.Range
}

var (
	// unwrappers are the functions through which a reading goes on.
	unwrappers = []string{"base64decode", "jsondecode", "lookup", "nonsensitive", "yamldecode"}
	// listTakers are the functions whose last argument is a list.
	listTakers = []string{"chunklist", "compact", "distinct", "flatten", "join", "one", "sort", "tolist", "toset"}
	// listCombiners are the functions whose arguments are all lists.
	listCombiners = []string{"coalescelist", "concat", "setintersection", "setproduct", "setsubtract", "setunion"}
)

// readingOf returns the reading around one of a node's references. The node must be in native syntax.
func (n *node) readingOf(ref reference) reading {
	i := slices.IndexFunc(n.cuts, func(c cut) bool { return c.file.name == ref.at.Filename })
	f := n.cuts[i].file
	if f.readings == nil {
		f.readings = findReadings(f)
	}
	return f.readings[ref.at.Start.Byte]
}

// findReadings returns the readings in a file, by the offset of their first name.
func findReadings(f *file) map[int]reading {
	readings, lists := map[int]reading{}, map[hclsyntax.Node]bool{}
	var argument string
	body, _ := f.Body.(*hclsyntax.Body)
	// An expression is visited before those inside it.
	tffile.Visit(body, func(syntax hclsyntax.Node) {
		switch e := syntax.(type) {
		case *hclsyntax.Attribute:
			argument = e.Name
		case *hclsyntax.ForExpr:
			lists[e.CollExpr] = true
		case *hclsyntax.FunctionCallExpr:
			for i, arg := range e.Args {
				lists[arg] = slices.Contains(listCombiners, e.Name) || slices.Contains(listTakers, e.Name) && i == len(e.Args)-1
			}
		}
		steps := stepsOf(syntax)
		if len(steps) > 0 && readings[steps[0].at.Start.Byte].steps == nil {
			readings[steps[0].at.Start.Byte] = reading{f, syntax.Range(), steps, argument, lists[syntax]}
		}
	})
	return readings
}

// stepsOf returns the steps of an expression that is a reading, and otherwise nil.
func stepsOf(syntax hclsyntax.Node) []step {
	switch e := syntax.(type) {
	case *hclsyntax.AnonSymbolExpr: // each item of a splat
		return []step{}
	case *hclsyntax.ScopeTraversalExpr:
		return traversalSteps(e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return stepsAfter(e.Source, traversalSteps(e.Traversal)...)
	case *hclsyntax.IndexExpr:
		return stepsAfter(e.Collection, step{name: tffile.Constant(e.Key), isKey: true, at: e.BracketRange})
	case *hclsyntax.SplatExpr:
		return stepsAfter(e.Source, append([]step{{isKey: true, isSplat: true, at: e.MarkerRange}}, stepsOf(e.Each)...)...)
	case *hclsyntax.FunctionCallExpr:
		if slices.Contains(unwrappers, e.Name) && len(e.Args) > 0 {
			return stepsAfter(e.Args[0], step{name: tffile.Constant(e.Args[min(1, len(e.Args)-1)]), at: e.CloseParenRange})
		}
	}
	return nil
}

// stepsAfter adds steps to a reading. None follows a splat, because they would pick from its list, not from each item.
func stepsAfter(source hclsyntax.Expression, more ...step) []step {
	steps := stepsOf(source)
	_, isSplat := source.(*hclsyntax.SplatExpr)
	if steps == nil || isSplat {
		return nil
	}
	return append(steps, more...)
}

func traversalSteps(traversal hcl.Traversal) (steps []step) {
	for _, traverser := range traversal {
		next := step{at: traverser.SourceRange()}
		switch t := traverser.(type) {
		case hcl.TraverseRoot:
			next.name = t.Name
		case hcl.TraverseAttr:
			next.name = t.Name
		case hcl.TraverseIndex:
			next.isKey = true
			if t.Key.Type() == cty.String {
				next.name = t.Key.AsString()
			}
		}
		steps = append(steps, next)
	}
	return steps
}

// split divides a reading of a node into the steps that name the node, the one that picks an instance, if any, and the rest.
func (r reading) split(target *node) (name, instance, rest []step) {
	length := addressLength(r.steps[0].name)
	name, rest = r.steps[:length], r.steps[length:]
	if len(rest) > 0 && (rest[0].isSplat && target.isResource() || target.instances != nil) {
		return name, rest[:1], rest[1:]
	}
	return name, nil, rest
}
