package bugreport

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const (
	dots      = `(?:\.{2,}|…|\. \. \.)`
	omitted   = `(?i:snip+(?:ed)?|omitted|truncated|removed|skipped|etc\.?)`
	elision   = `(?:` + dots + `|[\[(<]\s*` + dots + `\s*[\])>]|<` + omitted + `>)`
	redaction = `(?:<+[^<>="]+>+|[xX]{3,}[-xX_]*|\*{3,}|\?{3,}|\[[A-Z][A-Z_ -]+\]|\[?(?i:redacted)\]?|\$\{?[A-Z_]+\}?|\{\{[^{}"]+\}\})`

	leftOut = `"...", where the author left something out`
)

var (
	elisionLine = compile(`^\s*(?:` + elision + `|` + redaction + `|[-*\[(<\s]*` + omitted + `[-*\])>\s]*|` +
		`[\[(<]?` + dots + `[\w ,']*` + dots + `?[\])>]?),?\s*$`)
	elidedValue   = compile(`^\s*[\w"-]+\s*[=:]\s*(?:` + elision + `|\{\s*` + dots + `\s*\})?,?\s*$`)
	elidedElement = compile(`[{\[,]\s*(` + elision + `\s*,?)\s*(?:[}\]"]|$)`)
	redactedValue = compile(`^\s*([\w"-]+)\s*[=:]\s*(` + redaction + `),?\s*$`)
	redactedItem  = compile(`[\[,]\s*(` + redaction + `)\s*[\],]`)
	textAttribute = compile(`(name|project|id|email|account|network|bucket|member|` +
		`description|password|secret|key|default|"_*")$`)
	pointer      = compile(`\s(<-+|<=+=|←)\s*[^\d\s].*$|\s<-+\s*$`)
	templateText = compile(`^\s*# *(Copy-paste your Terraform|For large Terraform configs|please use a service like Dropbox|` +
		`.*(share a link to the ZIP file|encrypt the files using our GPG|encrypt using our GPG)|If reproducing the bug involves|` +
		`(paste|copy-paste) the (original|two)|.*include the original config)`)

	curlyQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`)
	oddSpaces   = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2003", " ", "\u2002", " ", "\u200b", "", "\ufeff", "")
)

// clean undoes what browsers and editors do to a line of HCL, and fills in its code.
func (r region) clean(l line, m *masker) (line, []note) {
	var notes []note
	apply := func(text, what string) {
		if text != l.text {
			notes = append(notes, note{l.number, what})
			l.text = text
		}
	}
	if r.isProse {
		apply(unescape(l.text), "HTML entities, which are now characters")
	}
	if !m.isInside() {
		// In a string or a comment, these characters may be meant.
		code := new(masker).mask(l.text)
		if curlyQuotes.Replace(code) != code || strings.Count(code, `"`)%2 == 1 {
			apply(curlyQuotes.Replace(l.text), "curly quotes, which are now straight")
		}
		if oddSpaces.Replace(code) != code {
			apply(oddSpaces.Replace(l.text), "non-breaking spaces, which are now plain")
		}
		unticked := strings.Trim(strings.TrimSpace(l.text), "`")
		if strings.Contains(code, "`") && (closers().MatchString(unticked) || topLevelBlock().MatchString(unticked)) {
			l.text = unticked
		}
	}
	l.code = m.mask(l.text)
	return l, notes
}

func (s *snippet) note(l line, text string) {
	s.notes = append(s.notes, note{l.number, text})
}

// repair makes a snippet valid HCL and parses it, or says what is still wrong.
func (s *snippet) repair() (*hclsyntax.Body, *note) {
	isBroken := !isValid(join(s.lines))
	for i := range s.lines {
		l := &s.lines[i]
		if !l.hasCode() && templateText().MatchString(l.text) {
			l.clear()
		}
		if isBroken {
			s.dropElisions(l)
		}
		s.quoteRedactions(l)
	}
	if isBroken {
		s.dropCutLine()
		s.balance()
	}
	body, problems := parse(join(s.lines))
	if s.dropDuplicates(problems) {
		body, problems = parse(join(s.lines))
	}
	if problems.HasErrors() {
		return nil, s.explain(problems[0])
	}
	return body, nil
}

// dropElisions takes out what an author wrote in the place of code, or beside it.
func (s *snippet) dropElisions(l *line) {
	at := pointer().FindStringIndex(l.code)
	if at != nil {
		s.note(*l, "an arrow and its remark")
		l.replace(at[0], len(l.code), "")
	}
	switch {
	case elisionLine().MatchString(l.code):
		s.note(*l, leftOut)
		l.clear()
	case elidedValue().MatchString(l.code):
		name, _, _ := strings.Cut(strings.TrimSpace(l.text), "=")
		s.note(*l, strings.TrimSpace(name)+", whose value the author left out")
		if s.elided == 0 {
			s.elided = l.number
		}
		l.clear()
	}
	at = elidedElement().FindStringSubmatchIndex(l.code)
	if at != nil {
		s.note(*l, leftOut)
		l.replace(at[2], at[3], "")
	}
}

// quoteRedactions makes a string of an unquoted redaction, or drops its attribute if that may not be a string.
func (s *snippet) quoteRedactions(l *line) {
	const maxItems = 20
	quote := func(start, end int) {
		s.note(*l, "an unquoted redaction, which is now a string")
		l.replace(start, end, `"`+strings.Map(dropSpecial, l.text[start:end])+`"`)
	}
	at := redactedValue().FindStringSubmatchIndex(l.code)
	switch {
	case at == nil:
	case textAttribute().MatchString(l.code[at[2]:at[3]]):
		quote(at[4], at[5])
	default:
		s.note(*l, l.text[at[2]:at[3]]+", whose value is redacted")
		l.clear()
	}
	for range maxItems {
		at = redactedItem().FindStringSubmatchIndex(l.code)
		if at == nil {
			break
		}
		quote(at[2], at[3])
	}
}

// dropSpecial drops the characters that mean something in an HCL string.
func dropSpecial(c rune) rune {
	if strings.ContainsRune(`"\${}%`, c) {
		return -1
	}
	return c
}

// dropDuplicates takes out each attribute that its block has set already, and reports whether there was one.
func (s *snippet) dropDuplicates(problems hcl.Diagnostics) bool {
	dropped := false
	for _, problem := range problems {
		if problem.Summary != "Attribute redefined" {
			continue
		}
		dropped = true
		rest := s.lines[problem.Subject.Start.Line-1:]
		name, _, _ := strings.Cut(rest[0].text, "=")
		s.note(rest[0], strings.TrimSpace(name)+", which is set twice")
		var m masker
		depth := 0
		for i := range rest {
			m.mask(rest[i].text)
			depth += rest[i].depth()
			rest[i].clear()
			if depth <= 0 && !m.isInside() {
				break
			}
		}
	}
	return dropped
}

const elisionAdvice = `"..." stands for something that was left out: write what belongs there, or take it out`

// explain words a syntax error, with its line in the paste.
func (s *snippet) explain(problem *hcl.Diagnostic) *note {
	at := s.lines[0]
	if problem.Subject != nil {
		at = s.lines[min(problem.Subject.Start.Line, len(s.lines))-1]
	}
	if strings.Contains(at.code, "...") || strings.Contains(at.code, "…") {
		return &note{at.number, elisionAdvice}
	}
	return &note{at.number, strings.TrimSuffix(problem.Summary+"; "+problem.Detail, "; ")}
}
