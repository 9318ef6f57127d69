package diagnose

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

// explainerOf returns the explainer of the plan that a command made.
func (c *checker) explainerOf(index int) *explain.Explainer {
	cmd := c.commands[index]
	if cmd.explainer != nil {
		return cmd.explainer
	}
	run := explain.Run{Plan: cmd.plan, Journal: cmd.journal, Modules: c.main.modules}
	for i, earlier := range c.commands[:index] {
		if earlier.verb == apply && i > 0 && len(c.commands[i-1].journal) > 0 {
			before := c.commands[i-1].journal
			run.BeforeApply = before[len(before)-1].Seq
		}
	}
	cmd.explainer = explain.New(run)
	return cmd.explainer
}

// locate returns a diff of the latest command's plan, with what the plan and the configuration show of it.
func (c *checker) locate(step Step, diff tfplan.Diff) Diff {
	planned, source := c.latest().plan, c.main.modules.Source(diff.Address, diff.Attribute)
	d := Diff{Diff: diff, Step: step, ForcesReplacement: planned.Forces(diff), File: source.File, Line: source.Line}
	d.Secret = c.dependsOnRemoteSecret(diff.Address)
	for _, part := range planned.Parts(diff) {
		if part.Attribute != "" {
			d.Parts = append(d.Parts, part.Attribute)
		}
	}
	return d
}

// newFinding returns a diff of the latest command's plan, with all that can be told of it without a proof.
func (c *checker) newFinding(step Step, diff tfplan.Diff) *finding {
	f := &finding{command: len(c.commands) - 1, Diff: c.locate(step, diff)}
	f.Explanation = c.explainerOf(f.command).Explain(diff)
	f.Nearest = f.Trace

	// A replacement that deleted the resource and could not make it again leaves a plan to create it.
	i := slices.IndexFunc(c.findings, func(earlier *finding) bool {
		return earlier.Address == diff.Address && earlier.ForcesReplacement && earlier.ApplyError != ""
	})
	if i >= 0 && diff.Action == tfplan.Create {
		c.findings[i].Perpetual = true
		f.follow(c.findings[i], "Its replacement failed after the old one had left the state.")
	}
	if f.Reason == explain.NoReason && diff.Action == tfplan.Create {
		holder := c.replacedHolderOf(diff.Address)
		if holder != nil {
			f.follow(holder, "It was deleted with "+holder.Address+", which the apply replaced.")
		}
	}
	return f
}

// replacedHolderOf returns the finding that had a resource replaced which held the one at an address, as a cluster holds a pool.
// It returns nil if there is none.
func (c *checker) replacedHolderOf(address string) *finding {
	for _, f := range c.findings {
		ids := c.commands[f.command].plan.IDs
		wasReplaced := f.ForcesReplacement && f.ApplyError == "" && f.command < len(c.commands)-1
		if wasReplaced && strings.HasPrefix(ids[address], ids[f.Address]+"/") {
			return f
		}
	}
	return nil
}

func (f *finding) follow(leader *finding, why string) {
	f.Explanation = explain.Because(explain.Follows, why)
	f.Side, f.Other, f.Leader = leader.Side, leader.Address, &leader.Diff.Diff
}

// isDecided reports whether the journal has told the reason, so that a proof could add nothing.
func (f *finding) isDecided() bool {
	return f.Reason != explain.NoReason && f.Mutations == nil
}

// settle gives a finding the reason that its proof has shown.
func (f *finding) settle() {
	switch {
	case f.Reason == explain.SideEffect, f.Reason == explain.Follows:
	case f.Cause != nil:
		request := f.Request
		if !slices.Contains(f.Mutations, f.Cause.Mutation) {
			request = nil
		}
		f.Explanation = explain.Because(explain.Mutation, f.Cause.Summary)
		f.Request = request
	case f.Reason != explain.Mutation:
	case f.Otherwise != nil && f.Note == "":
		f.Explanation = *f.Otherwise
	default:
		f.Explanation = explain.Because(explain.NoReason, "")
	}
}

// inherit gives a diff that follows from another that one's side and, if one trial ended both, its cause.
func (c *checker) inherit(f *finding) {
	root := f
	for range c.findings { // bounds a chain that leads back to itself
		i := slices.IndexFunc(c.findings, func(other *finding) bool { return root.Leader != nil && other.is(*root.Leader) })
		if i < 0 {
			break
		}
		root = c.findings[i]
	}
	f.Side = root.Side
	if root.Cause.isConfirmed() && c.experiments[root.Cause.Mutation].outcome(f) == gone {
		f.Cause = root.Cause
	}
}

// announce tells of a finding while the check goes on. One that only follows from another is left to the report.
func (c *checker) announce(f *finding, news string) {
	if f.Reason != explain.Follows {
		hidden := c.secrets.hideDiff(f.Diff)
		c.progressf("%s: %s", news, strings.TrimSpace(hidden.Address+" "+hidden.Attribute))
	}
}

// compareDiffs puts the diffs of a resource together, and first among them what forces its replacement.
func compareDiffs(a, b Diff) int {
	rank := func(d Diff) int {
		switch {
		case d.ForcesReplacement:
			return 0
		case d.Reason == explain.Follows:
			return 2
		default:
			return 1
		}
	}
	if a.Address != b.Address {
		return strings.Compare(a.Address, b.Address)
	}
	return rank(a) - rank(b)
}
