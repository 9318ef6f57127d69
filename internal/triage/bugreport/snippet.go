package bugreport

import (
	"slices"
	"strings"
)

// A snippet is a run of lines that look like HCL.
type snippet struct {
	lines  []line
	isBare bool   // it starts with an attribute or a nested block
	notes  []note // its repairs, which count only if it is kept
	elided int    // the first line whose value was "...", or 0
}

const (
	label = `\s*(?:"[^"]*"|\s[\w-]+)`
	// outputHeading matches the comment that Terraform prints above a resource in a plan or a state.
	outputHeading = `^[-+!\s]*# (module\.\S+\.)?(data\.)?[a-z0-9]+_\w+\.[\w-]+(\[.*\])?` +
		`(:\s*(\(tainted\))?$| (will be|must be|has|is tainted))`
)

var (
	topLevelBlock = compile(`^\s*(?:(?:resource|data|ephemeral)` + label + label +
		`|(?:provider|variable|output|module|check)` + label + `|terraform|locals|import|moved|removed)\s*\{`)
	bareBlock     = compile(`^\s*[a-z][a-z0-9_]*(\s+"[^"]*")*\s*\{`)
	bareAttribute = compile(`^\s*[a-z][a-z0-9_]*\s*=[^=]`)
	closers       = compile(`^\s*[}\])][}\]),\s]*$`)
	sentence      = compile("^\\s*(```|~~~|[*$>│╷]|\\d+\\. |[A-Z][^={]*$|[A-Za-z']+,? [A-Za-z']+[^={]*$)")
	forClause     = compile(`^\s*(for|if)\s`)
	heading       = compile(`^#{2,6} `)
	goSource      = compile(`(?m)^func \w|fmt\.Sprintf\(`)

	// planOnly matches the lines that a plan has and a diff of HCL has not.
	planOnly = compile(`^\s*(~|-/\+|\+/-|<=) +["\w]|["\w\]})] (->|=>) (["\d\[{(]|null|true|false)|\(known after apply\)|` +
		`# \(\d+ unchanged|# forces replacement|` + outputHeading)
	outputComment = compile(outputHeading)
	planMark      = compile(`^\s*([-+~!]|-/\+|\+/-|<=) +("|[\w.-]+\s*[={:]|resource |data )|\s->\s|\(known after apply\)`)
)

// shellLanguages are those in which "name = value" is not HCL.
var shellLanguages = []string{"sh", "bash", "shell", "console", "zsh", "powershell", "ini", "toml", "go", "python", "log"}

// snippets finds the HCL in a region.
func (r region) snippets() []snippet {
	text := join(r.lines)
	if !r.isProse && isValid(text) {
		return r.whole()
	}
	if !r.isProse && goSource().MatchString(text) {
		return nil
	}
	var found []snippet
	// Plans, logs and programs have lines that would pass for bare HCL.
	afterText, afterOutput := false, false
	free := 0 // the first line that no snippet has
	for i := 0; i < len(r.lines); i++ {
		first, _ := r.clean(r.lines[i], new(masker))
		isTopLevel := topLevelBlock().MatchString(first.code)
		isBlock := bareBlock().MatchString(first.code) && (r.isProse || !afterText)
		isAttribute := bareAttribute().MatchString(first.code) && !afterText && !slices.Contains(shellLanguages, r.language)
		switch {
		case strings.HasPrefix(strings.TrimSpace(first.text), "/*") && !first.hasCode():
			i += max(slices.IndexFunc(r.lines[i:], endsComment), 0)
			if !endsComment(r.lines[i]) {
				return found
			}
		case isTopLevel || (isBlock || isAttribute) && !afterOutput && !planMark().MatchString(first.code):
			s := r.snippetAt(i)
			s.isBare = !isTopLevel
			end := i + len(s.lines)
			s.lines = append(r.commentsAbove(free, i), s.lines...)
			afterOutput = isOutput(s.lines) || end < len(r.lines) && isCutByPlan(s.lines, r.lines[end])
			if !afterOutput {
				found = append(found, s)
			}
			free = end
			i = end - 1
		case planMark().MatchString(first.code) || outputComment().MatchString(first.text):
			afterOutput = true
		case r.isProse && heading().MatchString(first.text):
			afterOutput = false
		case first.hasCode() && !elisionLine().MatchString(first.code) && !closers().MatchString(first.code):
			afterText = true
		}
	}
	return found
}

func endsComment(l line) bool { return strings.Contains(l.text, "*/") }

// whole returns a region that is valid HCL as one snippet.
func (r region) whole() []snippet {
	s := snippet{lines: slices.Clone(r.lines), isBare: true}
	var m masker
	for i, l := range s.lines {
		s.lines[i].code = m.mask(l.text)
		s.isBare = s.isBare && !topLevelBlock().MatchString(s.lines[i].code)
	}
	hasBlock := slices.ContainsFunc(s.lines, func(l line) bool { return bareBlock().MatchString(l.code) })
	if s.isBare && !hasBlock && slices.Contains(shellLanguages, r.language) {
		return nil
	}
	return []snippet{s}
}

// snippetAt returns the block or attribute that starts at a line. Where its brackets do not match,
// it ends before the first line that cannot belong to it.
func (r region) snippetAt(start int) snippet {
	var s snippet
	var m masker
	var first, last line
	depth, length := 0, 0
	for i, raw := range r.lines[start:] {
		wasInside := m.isInside()
		l, repairs := r.clean(raw, &m)
		if i == 0 {
			first = l
		} else if !wasInside && (l.hasCode() || outputComment().MatchString(l.text)) && !continues(first, last, l, depth) {
			break
		}
		s.lines = append(s.lines, l)
		s.notes = append(s.notes, repairs...)
		depth += l.depth()
		if l.hasCode() {
			last = l
		}
		if l.hasCode() || wasInside {
			length = len(s.lines)
		}
	}
	s.lines = s.lines[:max(length, 1)]
	return s
}

// continues reports whether next belongs to the snippet that runs from first to last and has depth brackets open.
func continues(first, last, next line, depth int) bool {
	isIndented := next.indent() > first.indent()
	switch {
	case topLevelBlock().MatchString(next.code):
		return depth > 0 && strings.HasPrefix(strings.TrimSpace(first.code), "check ")
	case !next.hasCode() || planMark().MatchString(next.code):
		return false
	case closers().MatchString(next.code):
		return true
	case depth <= 0:
		// A surplus brace may have closed it early.
		return isIndented && last.indent() > first.indent() && !sentence().MatchString(next.code)
	default:
		return isIndented || !isSentence(next) || elisionLine().MatchString(next.code)
	}
}

func isSentence(l line) bool {
	return sentence().MatchString(l.code) && !forClause().MatchString(l.code)
}

// commentsAbove returns the comments that lead up to line i, from line free at the earliest.
func (r region) commentsAbove(free, i int) []line {
	start := i
	for ; start > free; start-- {
		text := strings.TrimSpace(r.lines[start-1].text)
		isComment := strings.HasPrefix(text, "//") || strings.HasPrefix(text, "#") && !r.isProse
		if !isComment && !outputComment().MatchString(text) {
			break
		}
	}
	return slices.Clone(r.lines[start:i])
}

// isOutput reports whether Terraform printed a block, as part of a plan, a state or a lock file.
func isOutput(lines []line) bool {
	for _, l := range lines {
		if l.hasCode() {
			return lockedProvider().MatchString(l.text)
		}
		if outputComment().MatchString(l.text) {
			return true
		}
	}
	return false
}

var lockedProvider = compile(`^\s*provider "[^"]+/[^"]+"`)

// isCutByPlan reports whether a snippet is the unchanged start of a block in a plan.
func isCutByPlan(lines []line, next line) bool {
	code := new(masker).mask(next.text)
	return depthOf(lines) > 0 && planMark().MatchString(code) && !strings.Contains(code, "resource ")
}
