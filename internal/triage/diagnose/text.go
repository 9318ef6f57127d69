package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

// Text writes a judged result for a terminal. The verdict comes last, so that it stays on the screen.
func Text(result *Result) string {
	var p page
	p.diffs(result)
	p.applyErrors(result.Diffs)
	refusals := refusalsText(result)
	if refusals != "" {
		p.WriteString(refusals + "\n")
	}
	p.limits(result.Limits)
	for _, place := range result.UnusedAccepted {
		p.line(0, "The diff accepted at "+place+" did not show.")
	}
	if result.Upgrade != nil && result.Upgrade.Planned {
		p.line(0, upgradeSummary(result.Diffs))
	}
	if result.Incomplete {
		line := report.Count(len(result.Limits.Unchecked), "resource") + " could not be checked."
		if !slices.ContainsFunc(result.Limits.Unchecked, isRejected) {
			line += " --skip-unsupported accepts a partial verdict."
		}
		p.line(0, line)
	}
	p.line(0, summary(result))
	return p.String()
}

// LimitsText writes the part of [Text] that tells what a verdict does not cover. It is empty if there is nothing to tell.
func LimitsText(limits Limits) string {
	var p page
	p.limits(limits)
	return p.String()
}

// A page builds a report. It escapes each line, so that text from a configuration cannot control the terminal.
type page struct{ strings.Builder }

func (p *page) line(indent int, text string) {
	p.WriteString(strings.TrimRight(strings.Repeat(" ", indent)+report.Escape(text), " ") + "\n")
}

// row writes a label, and beside it a text that may have several lines.
func (p *page) row(label, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		p.line(4, fmt.Sprintf("%-9s %s", label, line))
		label = ""
	}
}

// prose is [page.row] for sentences, which it wraps. It writes nothing if there are none.
func (p *page) prose(label, text string) {
	if text != "" {
		p.row(label, wordwrap.WrapString(text, 86))
	}
}

// applyErrors writes each error once, although all the diffs of a resource have the same one.
func (p *page) applyErrors(diffs []Diff) {
	var told []string
	for _, d := range diffs {
		if d.ApplyError != "" && !slices.Contains(told, d.ApplyError) {
			told = append(told, d.ApplyError)
			p.list("Applying the plan fails:", strings.Split(d.ApplyError, "\n"))
		}
	}
}

func (p *page) limits(limits Limits) {
	var unknown, skipped, values, assumed []string
	for _, f := range limits.UnknownFields {
		unknown = append(unknown, fmt.Sprintf("%s in %s (described on %s)", f.Field, f.Method, f.SchemaDate))
	}
	for _, s := range limits.Skipped {
		skipped = append(skipped, s.Address+": "+s.Reason)
	}
	for _, s := range limits.Provisioners {
		skipped = append(skipped, "a provisioner of "+s.Address+": "+s.Reason)
	}
	for _, v := range limits.StandInValues {
		values = append(values, fmt.Sprintf("%s:%d: %s = %s", v.File, v.Line, v.Reference, v.Value))
	}
	for _, seed := range limits.Assumed {
		assumed = append(assumed, seed.Path)
	}
	notes := limits.Notes
	if limits.JournalOverflowed {
		notes = append(slices.Clip(notes), "The journal overflowed, so causes and limits may be missing.")
	}
	p.list("Could not be checked:", describeUnchecked(limits.Unchecked))
	p.list("Left out:", skipped)
	p.list("Stand-in values, made up for what was left out:", values)
	p.list("Assumed to exist, as bare stand-ins (--save-seed writes them to a file):", assumed)
	p.list("These kinds are generic (stored as sent, with names, times and states), so diffs that Google causes are missed:",
		limits.GenericKinds)
	p.list("gcpsim does not implement these calls:", limits.NotImplemented)
	p.list("These fields are not in gcpsim's description of the API (--discovery loads a newer one):", unknown)
	p.list(report.DoubtsTitle, describeDoubts(limits.Doubts))
	p.list(report.UnlistedTitle, report.DescribeUnlisted(limits.Unlisted))
	p.list("Not fully checked:", notes)
}

func (p *page) list(title string, items []string) {
	if len(items) == 0 {
		return
	}
	p.line(0, title)
	for _, item := range items {
		p.line(2, item)
	}
	p.line(0, "")
}

// describeDoubts returns each doubt's reason once, below the attributes that it is about.
func describeDoubts(doubts []Doubt) (lines []string) {
	for i, doubt := range doubts {
		if slices.ContainsFunc(doubts[:i], func(told Doubt) bool { return told.Why == doubt.Why }) {
			continue
		}
		for _, same := range doubts[i:] {
			if same.Why == doubt.Why {
				lines = append(lines, cmp.Or(same.Address, same.Kind)+" "+cmp.Or(same.Attribute, same.Field))
			}
		}
		lines = append(lines, "  "+doubt.Why)
	}
	return lines
}

func summary(result *Result) string {
	verdict := qualified(result.Verdict, result.Partial)
	if result.Verdict == Failed {
		return fmt.Sprintf("Verdict: %s. Found until then: %s.", verdict, countDiffs(result.Diffs))
	}
	return fmt.Sprintf("Verdict: %s. %s; %s.", verdict, countChecked(result), countDiffs(result.Diffs))
}

// upgradeSummary counts the resources that an upgrade changes, by action.
func upgradeSummary(diffs []Diff) string {
	counts := map[tfplan.Action]int{}
	counted := map[string]bool{}
	for _, d := range diffs {
		if d.Step == AtUpgrade && !counted[d.Address] && !strings.HasPrefix(d.Address, tfplan.OutputPrefix) {
			counted[d.Address] = true
			counts[d.Action]++
		}
	}
	return fmt.Sprintf("Upgrade: %d to replace, %d to destroy, %d to update, %d to create.",
		counts[tfplan.Replace], counts[tfplan.Delete], counts[tfplan.Update], counts[tfplan.Create])
}

func countChecked(result *Result) string {
	others, generic := 0, len(result.Limits.Generic)
	for _, address := range result.Checked {
		if !isGoogle(address) {
			others++
		}
	}
	counts := fmt.Sprintf("%d modelled, %d only stored as sent", len(result.Checked)-generic-others, generic)
	if others > 0 {
		counts += fmt.Sprintf(", %d of other providers", others)
	}
	return report.Count(len(result.Checked), "resource") + " checked (" + counts + ")"
}

// countDiffs counts those that only follow from others apart, so that one bug is one diff.
func countDiffs(diffs []Diff) string {
	var leading, explained, excused int
	for _, d := range diffs {
		if d.Excused != "" {
			excused++
		}
		if d.Reason == explain.Follows {
			continue
		}
		leading++
		if d.Why != "" && (d.Cause == nil || d.Cause.Confirmed) {
			explained++
		}
	}
	if len(diffs) == 0 {
		return "no diff"
	}
	counts := fmt.Sprintf("%s, %d explained", report.Count(leading, "diff"), explained)
	if leading < len(diffs) {
		counts += fmt.Sprintf(", and %d more that only follow", len(diffs)-leading)
	}
	if excused > 0 {
		counts += fmt.Sprintf(", %d excused", excused)
	}
	return counts
}
