package bugreport

import "strings"

// dropCutLine takes out the last line of a block that breaks off in the middle of it.
func (s *snippet) dropCutLine() {
	last := &s.lines[len(s.lines)-1]
	if len(s.lines) < 2 || depthOf(s.lines) <= 0 || !last.hasCode() || closers().MatchString(last.code) {
		return
	}
	isWhole := strings.Count(last.code, `"`)%2 == 0 && (last.depth() != 0 || strings.Contains(last.code, `"`) || isValid(last.text))
	if !isWhole {
		s.note(*last, "a line that is cut short")
		last.clear()
	}
}

// balance adds the closing brackets that are missing, or drops those that are surplus. The indentation says where.
func (s *snippet) balance() {
	type bracket struct {
		closer     string
		line       line
		hasContent bool // a line under it was indented further
	}
	var open []bracket
	var balanced []line
	missing := depthOf(s.lines)
	closeLast := func() {
		last := open[len(open)-1]
		text := spaces(min(last.line.indent(), maxDepth)) + last.closer
		balanced = append(balanced, line{balanced[len(balanced)-1].number, text, text})
		s.note(last.line, `an unclosed bracket, which now has its "`+last.closer+`"`)
		open = open[:len(open)-1]
		missing--
	}
	for _, l := range s.lines {
		if !l.hasCode() {
			balanced = append(balanced, l)
			continue
		}
		isCloser := closers().MatchString(l.code)
		for missing > 0 && len(open) > 1 {
			last := open[len(open)-1]
			outdent := last.line.indent() - l.indent()
			if outdent < 0 || outdent == 0 && (isCloser || !last.hasContent) {
				break
			}
			closeLast()
		}
		if missing < 0 && isCloser && (len(open) == 0 || l.indent() > open[len(open)-1].line.indent()) {
			s.note(l, "a surplus closing bracket")
			missing -= l.depth()
			continue
		}
		if len(open) > 0 && l.indent() > open[len(open)-1].line.indent() {
			open[len(open)-1].hasContent = true
		}
		for _, c := range l.code {
			kind := strings.IndexRune("{[(", c)
			if kind >= 0 {
				open = append(open, bracket{closer: "}])"[kind : kind+1], line: l})
			} else if strings.ContainsRune("}])", c) && len(open) > 0 {
				open = open[:len(open)-1]
			}
		}
		balanced = append(balanced, l)
	}
	if len(open) > maxDepth {
		return // no author left out so many
	}
	for len(open) > 0 {
		closeLast()
	}
	s.lines = balanced
}
