package diagnose

import (
	"fmt"
	"io"
	"strings"

	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

const (
	// markdownLimit is the size in bytes that the folders share. GitHub drops a job summary of over 1 MiB.
	markdownLimit = 900 << 10
	cutNotice     = "The rest is left out for its size. The text and the JSON have it all."
)

// WriteMarkdown writes a report as GitHub Flavored Markdown. All that comes from the user is in a code span
// or a code block, where it cannot become a link, an image, HTML or a mention.
func WriteMarkdown(w io.Writer, r *Report) error {
	var overview, sections strings.Builder
	fmt.Fprintf(&overview, "## gcpsim check: %s\n\n", qualified(r.Verdict, r.Partial))
	overview.WriteString("| Folder | Verdict | Resources checked | Diffs |\n| --- | --- | --- | --- |\n")
	for _, f := range r.Folders {
		f = f.inRepository()
		overview.WriteString(tableRow(codeSpan(f.Dir), qualified(f.Verdict, f.Partial), fmt.Sprint(len(f.Checked)), countDiffs(f.Diffs)))
		sections.WriteString(markdownSection(f, markdownLimit/len(r.Folders)))
	}
	for _, text := range r.Errors {
		overview.WriteString("\n" + codeBlock(text, markdownLimit))
	}
	for _, place := range r.UnusedAccepted {
		overview.WriteString("\nThe diff accepted at " + codeSpan(place) + " showed in no folder.\n")
	}
	_, err := io.WriteString(w, overview.String()+sections.String())
	return err
}

// markdownSection writes a folder's errors, its diffs and its text report, each in a third of limit bytes.
// It is empty if the verdict says it all.
func markdownSection(f Folder, limit int) string {
	var section strings.Builder
	if len(f.Errors) > 0 {
		section.WriteString("\n" + codeBlock(strings.Join(f.Errors, "\n\n"), limit/3))
	}
	if f.Upgrade != nil && f.Upgrade.Planned {
		section.WriteString("\n" + upgradeSummary(f.Diffs) + "\n")
	}
	section.WriteString(diffTable(f.Diffs, limit/3))
	text := Text(f.Result)
	if strings.Count(text, "\n") > 1 {
		title := "Causes and limits"
		if len(f.Diffs) == 0 {
			title = "Limits"
		}
		fmt.Fprintf(&section, "\n<details><summary>%s</summary>\n\n%s\n</details>\n", title, codeBlock(text, limit/3))
	}
	if section.Len() == 0 {
		return ""
	}
	return "\n### " + codeSpan(f.Dir) + "\n" + section.String()
}

// diffTable has a row for each diff, but for those that only follow from another.
func diffTable(diffs []Diff, limit int) string {
	var rows strings.Builder
	for _, d := range diffs {
		if d.Reason == explain.Follows {
			continue
		}
		row := diffRow(d)
		if rows.Len()+len(row) > limit {
			rows.WriteString("\n" + cutNotice + "\n")
			break
		}
		rows.WriteString(row)
	}
	if rows.Len() == 0 {
		return ""
	}
	return "\n| Resource | Attribute | Change | Cause | At |\n| --- | --- | --- | --- | --- |\n" + rows.String()
}

func diffRow(d Diff) string {
	change := fmt.Sprintf("%s after the %s", d.Action, d.Step)
	if d.Step == AtUpgrade {
		change = fmt.Sprintf("%s at the upgrade", d.Action)
	}
	if d.Perpetual {
		change += ", perpetual"
	}
	if d.Excused != "" {
		change += " (excused)"
	} else {
		change = "**" + change + "**"
	}
	cause := string(d.Reason)
	if d.Cause.isConfirmed() {
		cause = d.Cause.Mutation
	}
	return tableRow(codeSpan(d.Address), codeSpan(d.Attribute), change, codeSpan(cause), codeSpan(fmt.Sprintf("%s:%d", d.File, d.Line)))
}

// tableRow escapes each pipe, which would end its cell even in a code span.
func tableRow(cells ...string) string {
	var row strings.Builder
	for _, cell := range cells {
		row.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	return row.String() + "|\n"
}

// codeSpan shows a text as it is, on one line.
func codeSpan(text string) string {
	text = report.Escape(text)
	if text == "" {
		return ""
	}
	fence := fenceFor(text, 1)
	if strings.Trim(text, "` ") != text { // a renderer takes one space off each end
		text = " " + text + " "
	}
	return fence + text + fence
}

// codeBlock shows a text as it is, or as many of its lines as fit in limit bytes.
func codeBlock(text string, limit int) string {
	var p page
	for line := range strings.Lines(text) {
		line = report.Escape(strings.TrimSuffix(line, "\n"))
		// Each backtick may lengthen both fences.
		if p.Len()+len(line)+2*strings.Count(line, "`") > limit {
			p.line(0, cutNotice)
			break
		}
		p.line(0, line)
	}
	fence := fenceFor(p.String(), 3)
	return fence + "text\n" + p.String() + fence + "\n"
}

// fenceFor returns a run of backticks that is longer than any in a text, and no shorter than length.
func fenceFor(text string, length int) string {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		length = max(length, len(run)+1)
	}
	return strings.Repeat("`", length)
}
