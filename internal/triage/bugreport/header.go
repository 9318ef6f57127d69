package bugreport

import (
	"cmp"
	"strings"
	"time"
)

const issueURL = `https://github\.com/[\w.-]+/[\w.-]+/(?:issues|pull|discussions)/\d+`

var (
	// templateHeading matches the headings of the issue forms, the first of which ends a paste's header.
	templateHeading = compile(`(?i)^[#*\s]*(community note|` +
		`terraform (version|configuration)s?\b.*|affected resources?(\(s\))?|` +
		`(expected|actual) behaviou?r|steps to reproduce|debug output|references|configuration|plan|summary|tl;dr)[:*\s]*$`)

	labeledTitle  = compile(`(?i)^\**title\**:\**\s*(.+)`)
	pageTitle     = compile(`^(?:# )?(.+?) · Issue #(\d+) · ([\w.-]+/[\w.-]+)`)
	numberedTitle = compile(`^(?:#+ )?(.+?) #\d+$`)
	ownLink       = compile(`(?i)^[-*#<\s]*(?:(?:url|link|source|issue|from)\**:\**\s*<?)?(` + issueURL + `)` +
		`(?:#issue-\d+)?(?:[>/\s]*$| +[-·(|])`)

	day       = `([A-Z][a-z]{2,8}\.? \d{1,2}, \d{4}|\d{1,2} [A-Z][a-z]{2,8},? \d{4}|\d{4}-\d\d-\d\d)`
	openedOn  = compile(`(?i:\b(?:opened|commented|created|filed|reported|date)(?:[ _]?(?:this issue|at|on))*)[:*"\s]+` + day)
	dateAlone = compile(`^(?:on )?` + day + `(?:T[\d:]+Z)?$`)
)

// readHeader finds the title, link and date in the prose that a paste starts with.
func (r *Report) readHeader(start region) {
	header := headerOf(start)
	for i, text := range header {
		r.Link = cmp.Or(r.Link, linkIn(header, i))
		r.Title = cmp.Or(r.Title, titleIn(header, i))
		if r.Date.IsZero() {
			r.Date = parseDay(firstMatch(text, openedOn, dateAlone))
		}
	}
}

// headerOf returns the lines above the report's form or configuration, without the blank ones.
func headerOf(start region) []string {
	const maxLines = 60 // a copied page starts with GitHub's menus
	var header []string
	for _, l := range start.lines {
		text := strings.TrimSpace(oddSpaces.Replace(unescape(l.text)))
		if !start.isProse || len(header) == maxLines || templateHeading().MatchString(text) || topLevelBlock().MatchString(text) {
			break
		}
		if text != "" {
			header = append(header, text)
		}
	}
	return header
}

// linkIn returns the report's URL if line i has it. One that is further down, or that a sentence leads up to, is another's.
func linkIn(header []string, i int) string {
	const maxLines = 4
	page := pageTitle().FindStringSubmatch(header[i])
	if page != nil {
		return "https://github.com/" + page[3] + "/issues/" + page[2]
	}
	if i >= maxLines || i > 0 && strings.HasSuffix(header[i-1], ":") {
		return ""
	}
	return firstMatch(header[i], ownLink)
}

// titleIn returns the report's title if line i has it.
func titleIn(header []string, i int) string {
	text := header[i]
	title := firstMatch(text, labeledTitle, pageTitle)
	if title == "" && !mentionsIssue().MatchString(text) {
		title = firstMatch(text, numberedTitle)
	}
	if title != "" || ownLink().MatchString(text) || openedOn().MatchString(text) {
		return title
	}
	isFirst := i == 0 || i == 1 && ownLink().MatchString(header[0])
	isAboveByline := i+1 < len(header) && (linkIn(header, i+1) != "" || openedOn().MatchString(header[i+1]))
	if isFirst && (isAboveByline || strings.HasPrefix(text, "# ")) {
		return strings.TrimLeft(text, "# ")
	}
	return ""
}

// mentionsIssue matches a sentence that ends in the number of another issue.
var mentionsIssue = compile(`(?i)(\b(see|to|of|in|as|like|by|with|from|also|issue|and|fixes|closes)|:) #\d+$`)

func parseDay(text string) time.Time {
	text = strings.NewReplacer(",", "", ".", "").Replace(text)
	for _, layout := range []string{time.DateOnly, "Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006"} {
		date, err := time.Parse(layout, text)
		if err == nil {
			return date
		}
	}
	return time.Time{}
}
