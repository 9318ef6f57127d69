package bugreport

import (
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A region is a fenced code block, or the prose between two. Configuration turns up in both.
type region struct {
	lines    []line
	isProse  bool
	language string
	side     side
}

// A side is one of the two texts that a diff stands for.
type side int

const (
	noSide side = iota
	oldSide
	newSide
)

var (
	colorCode   = compile(`\x1b\[[0-9;]*m`)
	htmlComment = compile(`(?s)<!--.*?-->`)
	htmlTag     = compile(`(?i)<summary>.*?</summary>|</?(details|summary|pre|code|p|br|div|blockquote)( [^<>]*|/)?>`)
	quoteMarks  = compile(`^( {0,3}> ?)+`)
	entity      = compile(`&(quot|amp|lt|gt|nbsp|apos|[lr]dquo|hellip|#\d+|#x[[:xdigit:]]+);`)
	deepNesting = compile(`^(\s*>){100}`)
)

// regions divides a text. There is at least one.
func (p *paste) regions(text string) ([]region, error) {
	var lines []line
	text = colorCode().ReplaceAllString(strings.TrimSuffix(text, "\n"), "")
	for l := range strings.SplitSeq(text, "\n") {
		lines = append(lines, line{number: len(lines) + 1, text: l})
	}
	text = join(lines)
	if isValid(text) {
		return []region{{lines: lines}}, nil // its heredocs may hold fences
	}
	for _, l := range lines {
		if deepNesting().MatchString(l.text) {
			return nil, p.errorAt(note{l.number, "quotes are nested more than 100 deep"})
		}
	}
	var regions []region
	next := 0
	for _, block := range fencedBlocks(text, lines) {
		opening := block.lines[0].number - 2
		regions = append(regions, prose(lines[next:max(opening, next)]))
		regions = append(regions, sides(block)...)
		next = block.lines[len(block.lines)-1].number
	}
	return append(regions, prose(lines[next:])), nil
}

// fencedBlocks returns the code blocks that are not empty, without the margins of the quotes around them.
func fencedBlocks(text string, lines []line) []region {
	// HTML is left out, so that a fence counts even if no blank line parts it from <details>.
	// So are lists, whose nesting is costly. A block that is indented under one is found as it would be in prose.
	markdown := parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewFencedCodeBlockParser(), 1),
		util.Prioritized(parser.NewBlockquoteParser(), 2),
		util.Prioritized(parser.NewParagraphParser(), 3),
	))
	starts := make([]int, len(lines))
	for i := 1; i < len(lines); i++ {
		starts[i] = starts[i-1] + len(lines[i-1].text) + 1
	}
	source := []byte(text)
	var blocks []region
	_ = ast.Walk(markdown.Parse(mdtext.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		fenced, ok := node.(*ast.FencedCodeBlock)
		if !ok || !entering || fenced.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		block := region{language: strings.ToLower(string(fenced.Language(source)))}
		for i := range fenced.Lines().Len() {
			segment := fenced.Lines().At(i)
			number, _ := slices.BinarySearch(starts, segment.Start+1)
			if i == 0 && number > 1 {
				block.lines = openingLine(lines[number-2])
			}
			block.lines = append(block.lines, line{number: number, text: strings.TrimSuffix(string(segment.Value(source)), "\n")})
		}
		blocks = append(blocks, block)
		return ast.WalkContinue, nil
	})
	return blocks
}

// openingLine returns the code that an author began on the line of the fence itself, if any.
func openingLine(fence line) []line {
	fence.text = strings.TrimLeft(fence.text, "> `~")
	for _, language := range []string{"hcl", "tf", "terraform "} {
		rest := strings.TrimPrefix(fence.text, language)
		if topLevelBlock().MatchString(rest) {
			return []line{{number: fence.number, text: rest}}
		}
	}
	return nil
}

// prose returns the lines as a browser would show them, but for their entities.
func prose(lines []line) region {
	text := htmlComment().ReplaceAllStringFunc(join(lines), func(comment string) string {
		return strings.Repeat("\n", strings.Count(comment, "\n"))
	})
	shown := slices.Clone(lines)
	for i, l := range strings.Split(text, "\n")[:len(lines)] {
		shown[i].text = quoteMarks().ReplaceAllString(htmlTag().ReplaceAllString(l, ""), "")
	}
	return region{lines: shown, isProse: true}
}

func unescape(text string) string { return entity().ReplaceAllStringFunc(text, html.UnescapeString) }

var (
	diffMark   = compile(`^\s*([-+])(\s|[a-z}\]"#]|$)`)
	diffHeader = compile(`^(@@.*?@@ ?|(---|\+\+\+|diff --git|index \w+\.\.\w+)( .*|$))`)
)

// sides returns the two texts of a diff of HCL, and any other block as it is.
func sides(block region) []region {
	isDiff := block.language == "diff" || block.language == "patch"
	if !isDiff || slices.ContainsFunc(block.lines, func(l line) bool { return planOnly().MatchString(l.text) }) {
		return []region{block}
	}
	before, after := region{side: oldSide}, region{side: newSide}
	for _, l := range block.lines {
		l.text = diffHeader().ReplaceAllString(l.text, "")
		mark := ""
		match := diffMark().FindStringSubmatch(l.text)
		if match != nil {
			mark = match[1]
			l.text = strings.Replace(l.text, mark, " ", 1)
		}
		if mark != "+" {
			before.lines = append(before.lines, l)
		}
		if mark != "-" {
			after.lines = append(after.lines, l)
		}
	}
	return []region{before, after}
}
