package diagnose

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/lazy"
	"github.com/gcpsim/gcpsim/internal/terraform"
)

// shortSecret is the length below which a secret is hidden only as a whole word,
// since its letters are bound to turn up inside others.
const shortSecret = 6

// secrets are the sensitive strings of a run. Terraform hides them only where they are
// marked, and neither an API's error, the journal nor a provider's copy of one is.
type secrets struct {
	spellings map[string]bool // regular expressions
	pattern   *regexp.Regexp  // made when needed
}

func (s *secrets) add(values ...string) {
	for _, value := range values {
		quoted := terraform.Format(value)
		for _, spelling := range []string{value, quoted[1 : len(quoted)-1], url.QueryEscape(value), url.PathEscape(value)} {
			// Terraform breaks its messages into lines.
			words := strings.Fields(regexp.QuoteMeta(strings.ToValidUTF8(spelling, "\uFFFD")))
			if len(words) == 0 {
				continue
			}
			expression := strings.Join(words, `\s+`)
			if len(spelling) < shortSecret && wholeWord().MatchString(spelling) {
				expression = `\b` + expression + `\b`
			}
			if s.spellings == nil {
				s.spellings = map[string]bool{}
			}
			s.spellings[expression], s.pattern = true, nil
		}
	}
}

var wholeWord = lazy.Regexp(`^\w+$`)

// hide replaces the secrets in a text, in any letter case, as a server may change that.
func (s *secrets) hide(text string) string {
	if s.spellings == nil {
		return text
	}
	if s.pattern == nil {
		longestFirst := slices.SortedFunc(maps.Keys(s.spellings), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
		s.pattern = regexp.MustCompile("(?i)" + strings.Join(longestFirst, "|"))
	}
	return s.pattern.ReplaceAllLiteralString(text, string(terraform.Sensitive))
}

// taints reports whether any of some values holds a secret, or a placeholder for one.
func (s *secrets) taints(values ...any) bool {
	return holds(values, terraform.Sensitive) || slices.ContainsFunc(textsIn(values), func(text string) bool { return s.hide(text) != text })
}

// hideDiff hides a diff's values together: what the server made of a secret gives it
// away as well, though it may look quite unlike it.
func (s *secrets) hideDiff(d Diff) Diff {
	var traced []*any
	if d.Cause != nil {
		cause := *d.Cause
		d.Cause, cause.Field = &cause, s.hide(cause.Field)
		traced = append(traced, &cause.Sent, &cause.Stored, &cause.Returned)
	}
	if d.Nearest != nil {
		nearest := *d.Nearest
		d.Nearest, nearest.Field = &nearest, s.hide(nearest.Field)
		traced = append(traced, &nearest.Sent, &nearest.Stored)
	}
	var trace []any
	for _, value := range traced {
		trace = append(trace, *value)
	}
	inPlan, inTrace := s.taints(d.Before, d.After), s.taints(trace...)
	if inPlan || inTrace {
		conceal(traced...)
	}
	if inPlan || inTrace && countIn(scalarsIn(trace), scalarsIn(d.Before)) > 0 {
		conceal(&d.Before, &d.After)
	}
	d.Note, d.ApplyError = s.hide(d.Note), s.hide(d.ApplyError)
	return d
}

func conceal(values ...*any) {
	for _, value := range values {
		if *value != nil && *value != any(terraform.Unknown) {
			*value = terraform.Sensitive
		}
	}
}
