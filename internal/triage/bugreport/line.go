package bugreport

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A line is a line of the paste.
type line struct {
	number int
	text   string
	// code is text with the same offsets, but with underscores inside strings, and spaces for comments and heredocs.
	// It shows the structure of HCL that is too broken to parse.
	code string
}

func (l line) isBlank() bool { return strings.TrimSpace(l.text) == "" }

func (l line) hasCode() bool { return strings.TrimSpace(l.code) != "" }

func (l line) indent() int {
	margin := l.text[:len(l.text)-len(strings.TrimLeft(l.text, " \t"))]
	return len(margin) + strings.Count(margin, "\t")
}

// depth returns how many more brackets the line opens than it closes.
func (l line) depth() int {
	depth := 0
	for _, c := range l.code {
		switch c {
		case '{', '[', '(':
			depth++
		case '}', ']', ')':
			depth--
		}
	}
	return depth
}

func depthOf(lines []line) int {
	depth := 0
	for _, l := range lines {
		depth += l.depth()
	}
	return depth
}

// replace puts text in the place of the bytes from start to end.
func (l *line) replace(start, end int, text string) {
	l.text = l.text[:start] + text + l.text[end:]
	l.code = l.code[:start] + new(masker).mask(text) + l.code[end:]
}

func (l *line) clear() { l.text, l.code = "", "" }

var heredocStart = compile(`<<-?([\w-]+)\s*$`)

// A masker makes the code of one line after another.
type masker struct {
	heredoc   string // the word that ends the heredoc that is open
	inComment bool
}

func (m *masker) isInside() bool { return m.heredoc != "" || m.inComment }

func (m *masker) mask(text string) string {
	if m.heredoc != "" {
		if strings.TrimSpace(text) == m.heredoc {
			m.heredoc = ""
		}
		return spaces(len(text))
	}
	var code strings.Builder
	for text != "" {
		part := m.maskStart(text)
		code.WriteString(part)
		text = text[len(part):]
	}
	m.heredoc = firstMatch(code.String(), heredocStart)
	return code.String()
}

// maskStart returns the code of the comment, string or byte that a text starts with.
func (m *masker) maskStart(text string) string {
	switch {
	case m.inComment:
		_, rest, closed := strings.Cut(text, "*/")
		m.inComment = !closed
		return spaces(len(text) - len(rest))
	case strings.HasPrefix(text, "/*"):
		m.inComment = true
		return spaces(len("/*"))
	case strings.HasPrefix(text, "#"), strings.HasPrefix(text, "//"):
		return spaces(len(text))
	case text[0] == '"':
		end := closingQuote(text)
		if end < 0 {
			return text
		}
		return `"` + strings.Repeat("_", end-1) + `"`
	default:
		return text[:1]
	}
}

// closingQuote returns where the string that a text starts with ends, or -1. Quotes within ${...} do not count.
func closingQuote(text string) int {
	braces := 0
	for i := 1; i < len(text); i++ {
		c := text[i]
		switch {
		case c == '\\':
			i++
		case c == '{' && (braces > 0 || text[i-1] == '$'):
			braces++
		case c == '}' && braces > 0:
			braces--
		case c == '"' && braces == 0:
			return i
		}
	}
	return -1
}

func spaces(n int) string { return strings.Repeat(" ", n) }

func join(lines []line) string {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.text + "\n")
	}
	return text.String()
}

// render writes items with each line at its number, or as soon after it as there is room.
func render(items []item) string {
	items = slices.SortedStableFunc(slices.Values(items), func(a, b item) int { return a.line - b.line })
	var text strings.Builder
	next := 1
	for _, it := range items {
		for _, l := range it.lines {
			if l.isBlank() && l.number < next {
				continue
			}
			gap := max(l.number-next, 0)
			text.WriteString(strings.Repeat("\n", gap) + l.text + "\n")
			next += gap + 1
		}
	}
	return text.String()
}

const maxDepth = 500

// parse parses HCL. The body is nil if the text nests so deep that the parser could run out of stack.
func parse(text string) (*hclsyntax.Body, hcl.Diagnostics) {
	brackets, operators := 0, 0
	for _, token := range lex(text) {
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen,
			hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			brackets++
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			brackets = max(brackets-1, 0)
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenQuestion:
			operators++
		case hclsyntax.TokenEqual, hclsyntax.TokenComma:
			operators = 0
		}
		if brackets+operators > maxDepth {
			return nil, hcl.Diagnostics{{Severity: hcl.DiagError, Summary: "Nested more than 500 deep", Subject: &token.Range}}
		}
	}
	file, problems := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos)
	return file.Body.(*hclsyntax.Body), problems //nolint:forcetypeassert // as ParseConfig documents
}

func isValid(text string) bool {
	_, problems := parse(text)
	return !problems.HasErrors()
}

func lex(text string) hclsyntax.Tokens {
	tokens, _ := hclsyntax.LexConfig([]byte(text), "", hcl.InitialPos)
	return tokens
}
