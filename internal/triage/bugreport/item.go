package bugreport

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/gcpsim/gcpsim/internal/tf/plantext"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// An item is a block or an attribute at the top of a configuration.
type item struct {
	node   hclsyntax.Node
	lines  []line // with the comments above it
	line   int    // where its code starts
	key    string // the same for two versions of one thing
	isBare bool
	region int
	side   side
}

// block returns the item as a block, which is empty for an attribute.
func (it item) block() *hclsyntax.Block {
	block, ok := it.node.(*hclsyntax.Block)
	if !ok {
		return &hclsyntax.Block{Body: new(hclsyntax.Body)}
	}
	return block
}

// name returns the item's key without the part that tells repeated blocks apart.
func (it item) name() string {
	name, _, _ := strings.Cut(it.key, "\n")
	return name
}

func (it item) isResource() bool {
	block := it.block()
	return !it.isBare && (len(block.Labels) == 2 || block.Type == "module")
}

// isState reports whether the item is a resource with an id, which only Terraform can give it.
func (it item) isState() bool {
	return it.isResource() && it.block().Body.Attributes["id"] != nil
}

// hasPlannedType reports whether some item is a resource of a type that a plan shows.
func hasPlannedType(items []item, plan []plantext.Resource) bool {
	planned := map[string]bool{}
	for _, r := range plan {
		planned[firstMatch(r.Address, resourceAddress)] = true
	}
	return slices.ContainsFunc(items, func(it item) bool {
		block := it.block()
		return block.Type == "resource" && len(block.Labels) == 2 && planned[block.Labels[0]]
	})
}

// A failure is a snippet that could not be repaired.
type failure struct {
	note
	isBare bool
	region int
}

// items returns all the configuration in a paste, repaired.
func (p *paste) items(regions []region, plan []plantext.Resource) ([]item, error) {
	var items []item
	var failures []failure
	for i, r := range regions {
		seen := map[string]int{}
		for _, s := range r.snippets() {
			body, problem := s.repair()
			if problem != nil {
				failures = append(failures, failure{*problem, s.isBare, i})
				continue
			}
			p.notes = append(p.notes, s.notes...)
			if p.elided == 0 {
				p.elided = s.elided
			}
			for _, it := range split(s.lines, body) {
				it.region, it.side = i, r.side
				if it.isBare && it.block().Type != "" {
					// A nested block may be repeated.
					seen[it.key]++
					it.key += fmt.Sprint("\n", seen[it.key])
				}
				items = append(items, it)
			}
		}
	}
	err := p.dropFailures(failures, items, plan)
	if err != nil {
		return nil, err
	}
	if len(items) == 0 && len(plan) == 0 {
		return nil, fmt.Errorf("%s holds no resource, data source or module", p.name)
	}
	if p.elided != 0 && len(plan) == 0 && !slices.ContainsFunc(items, func(it item) bool { return len(factsOf(it)) > 0 }) {
		return nil, p.errorAt(note{p.elided, elisionAdvice}) // nothing is left to go on
	}
	return p.dropAsides(items, plan), nil
}

// dropFailures notes each snippet that could not be repaired, or returns an error if the report is no use without one.
// A plan is enough to write a resource from.
func (p *paste) dropFailures(failures []failure, items []item, plan []plantext.Resource) error {
	withResource := map[int]bool{}
	for _, it := range items {
		if it.isResource() {
			withResource[it.region] = true
		}
	}
	// What is bare and does not parse may well be another language, so the others come first.
	for _, isBare := range []bool{false, true} {
		for _, f := range failures {
			if f.isBare != isBare {
				continue
			}
			hasOthers := len(withResource) > 1 || len(withResource) == 1 && !withResource[f.region]
			if !hasOthers && len(plan) == 0 && (!f.isBare || len(items) == 0) {
				return p.errorAt(f.note)
			}
			p.note(f.line, "a block that is not valid HCL: "+f.text)
		}
	}
	return nil
}

// dropAsides drops the bare HCL that a report quotes apart from the resource that it is about.
func (p *paste) dropAsides(items []item, plan []plantext.Resource) []item {
	// A plan that names no type is taken to be about a resource that the report has.
	isNamed := slices.ContainsFunc(plan, func(r plantext.Resource) bool { return r.Address != "" })
	hasReported := hasPlannedType(items, plan) || !isNamed && slices.ContainsFunc(items, item.isResource)
	if !hasReported {
		return items
	}
	withBlocks := map[int]bool{}
	for _, it := range items {
		withBlocks[it.region] = withBlocks[it.region] || !it.isBare
	}
	return slices.DeleteFunc(items, func(it item) bool {
		if !withBlocks[it.region] {
			p.note(it.line, it.name()+", which is quoted apart from any resource")
		}
		return !withBlocks[it.region]
	})
}

// split divides parsed lines into items, without those that Terraform printed.
func split(lines []line, body *hclsyntax.Body) []item {
	nodes := tffile.Items(body)
	var items []item
	start := 0
	for i, node := range nodes {
		end := len(lines)
		if i < len(nodes)-1 {
			end = itemEnd(lines, node.Range().End.Line, nodes[i+1].Range().Start.Line-1)
		}
		first := lines[node.Range().Start.Line-1]
		it := item{node: node, lines: lines[start:end], line: first.number, isBare: !topLevelBlock().MatchString(first.code)}
		it.key = keyOf(it)
		if !isOutput(it.lines) {
			items = append(items, it)
		}
		start = end
	}
	return items
}

// itemEnd returns end, or a later line up to limit if a comment that starts on the item's last line runs on.
func itemEnd(lines []line, end, limit int) int {
	last := lines[end-1]
	after := last.text[len(strings.TrimRight(last.code, " \t")):]
	if strings.LastIndex(after, "/*") > strings.LastIndex(after, "*/") {
		return end + slices.IndexFunc(lines[end:max(end, limit)], endsComment) + 1
	}
	return end
}

func keyOf(it item) string {
	if attribute, ok := it.node.(*hclsyntax.Attribute); ok {
		return attribute.Name
	}
	block := it.block()
	words := append([]string{block.Type}, block.Labels...)
	switch block.Type {
	case "provider":
		if alias, ok := block.Body.Attributes["alias"]; ok {
			name, _ := literal(alias.Expr)
			words = append(words, name)
		}
	case "locals", "terraform":
		words = append(words, slices.Sorted(maps.Keys(block.Body.Attributes))...)
		for _, nested := range block.Body.Blocks {
			words = append(words, nested.Type)
		}
	case "import", "moved", "removed":
		return block.Type + "\n" + it.spelling()
	}
	return strings.Join(words, " ")
}

// spelling returns the item's tokens, without its comments and layout.
func (it item) spelling() string {
	var words []string
	for _, token := range lex(join(it.lines)) {
		if token.Type != hclsyntax.TokenComment && token.Type != hclsyntax.TokenNewline {
			words = append(words, string(token.Bytes))
		}
	}
	return strings.Join(words, " ")
}
