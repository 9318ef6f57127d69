package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

// An Upgrade says what a configuration was upgraded from.
type Upgrade struct {
	Origin
	Commit    string             `json:"commit,omitempty"` // that Ref names
	Providers []install.Provider `json:"providers"`        // of the earlier version
	// Planned is set once the upgrade's changes are known. They are the diffs at [AtUpgrade].
	Planned bool `json:"planned"`
}

// upgrade plans the configuration on the earlier version's state, notes each change, and applies that plan.
// A change is no finding: it is not left over from an apply, so neither the journal nor a proof can explain it.
func (c *checker) upgrade(ctx context.Context) error {
	vars := c.main.vars
	planned, err := c.plan(ctx, "Planning the upgrade", vars)
	if err != nil {
		return err
	}
	// Of the usual reasons, only those that the plan shows by itself can hold, so this explainer has no journal.
	explainer := explain.New(explain.Run{Plan: planned, Modules: c.main.modules})
	for _, diff := range planned.Diffs {
		if c.isOnlyLeftOut(diff) {
			continue
		}
		change := c.locate(AtUpgrade, diff)
		change.Explanation = c.explainChange(change, explainer.Explain(diff))
		if change.Destroys() && diff.Action == tfplan.Delete && len(c.main.skipped) > 0 {
			change.Note = "If a moved block leads from it to a resource that was left out, it is not destroyed."
		}
		c.changes = append(c.changes, change)
	}
	c.progressf("Applying the upgrade")
	err = c.record(ctx, &command{verb: apply, vars: vars}, c.persist(ctx, c.main.applying(ctx, planned), giveUp))
	if err != nil {
		return fmt.Errorf("the upgrade cannot be applied: %w", err)
	}
	return nil
}

// isOnlyLeftOut reports whether something comes or goes only because it was left out of one of the two versions.
func (c *checker) isOnlyLeftOut(diff tfplan.Diff) bool {
	isIt := func(s module.Skipped) bool { return s.Address == tfplan.Declared(diff.Address) }
	return diff.Action == tfplan.Delete && slices.ContainsFunc(c.main.skipped, isIt) ||
		diff.Action == tfplan.Create && slices.ContainsFunc(c.earlier.skipped, isIt)
}

// explainChange says as much of a change as the two versions and their plans show.
// It takes the explanation that the same diff would have after an apply.
func (c *checker) explainChange(change Diff, usual explain.Explanation) explain.Explanation {
	goesWithReplacement := change.Action == tfplan.Replace && usual.Reason == explain.Follows && usual.Other == change.Address
	isIdle := tfplan.IsZero(change.Before) && tfplan.IsZero(change.After)
	upgraded := c.whatDiffers()
	switch {
	case goesWithReplacement && !change.ForcesReplacement && isIdle, usual.Reason == explain.Follows && repeatsLabels(change):
		usual.Side = upgraded.Side
		return usual
	case usual.Reason == explain.Unstable && c.main.modules.Source(change.Address, change.Attribute).Unstable:
		return usual
	case wasUnsettled(change.Diff, c.latest().plan, c.earlier.unsettled):
		return explain.Because(explain.Unsettled, "The earlier version has this diff in its own plan, so the upgrade is not its cause.")
	case goesWithReplacement && !change.ForcesReplacement:
		return explain.Because(explain.Upgrade, "The resource is replaced for another attribute. "+
			"This is a change too, or only the configuration's value in place of Google's.")
	}
	return upgraded
}

// repeatsLabels reports whether a change is to one of the provider's copies of the labels of a resource that stays.
func repeatsLabels(change Diff) bool {
	name, _, _ := strings.Cut(change.Attribute, ".")
	return change.Action == tfplan.Update && (name == "effective_labels" || name == "terraform_labels")
}

// wasUnsettled reports whether a diff of an upgrade's plan is in the earlier version's own plan too, which may be nil.
func wasUnsettled(diff tfplan.Diff, planned, earlier *tfplan.Plan) bool {
	// Two secrets look alike, whatever they are.
	if earlier == nil || tfplan.Holds(diff.After, tfplan.Sensitive) {
		return false
	}
	id := planned.IDs[diff.Address]
	return slices.ContainsFunc(earlier.Diffs, func(old tfplan.Diff) bool {
		if id != "" && earlier.IDs[old.Address] == id && tfplan.TypeOf(old.Address) == tfplan.TypeOf(diff.Address) {
			old.Address = diff.Address // it may have moved
		}
		return old.Address == diff.Address && old.String() == diff.String()
	})
}

// whatDiffers returns the explanation of a change that the upgrade makes.
func (c *checker) whatDiffers() explain.Explanation {
	isSameFolder := c.From.Dir == "" && c.From.Ref == ""
	return explainUpgrade(isSameFolder, c.earlier.workspace.Providers(), c.main.workspace.Providers())
}

// explainUpgrade names a side only if the other is the same in both versions.
func explainUpgrade(isSameFolder bool, before, after []install.Provider) explain.Explanation {
	var moves []string
	for _, old := range before {
		i := slices.IndexFunc(after, func(p install.Provider) bool { return p.Source == old.Source })
		if i >= 0 && after[i].Version != old.Version {
			const own = "your own build"
			moves = append(moves, fmt.Sprintf("%s goes from %s to %s", old.Source, cmp.Or(old.Version, own), cmp.Or(after[i].Version, own)))
		}
	}
	moved := strings.Join(moves, ", and ")
	explanation := explain.Because(explain.Upgrade, "")
	switch {
	case isSameFolder && moves == nil:
		explanation.Why = "It shows on the earlier state, although the configuration and the providers are the same."
	case isSameFolder:
		explanation.Side, explanation.Why = explain.Provider, "The configuration is the same, and "+moved+"."
	case moves == nil:
		explanation.Side, explanation.Why = explain.Configuration, "The providers are the same, so it comes from the configuration."
	default:
		explanation.Why = "It comes from the configuration or from a provider, since " + moved + "."
	}
	return explanation
}

// addUpgrade puts the upgrade's changes before a result's other diffs.
func (c *checker) addUpgrade(result *Result) {
	if c.earlier == nil {
		return
	}
	result.Upgrade = &Upgrade{
		Origin: c.From, Providers: append([]install.Provider{}, c.earlier.workspace.Providers()...),
		Planned: len(c.commands) > 0 && c.commands[0].plan != nil,
	}
	if c.export != nil {
		result.Upgrade.Commit = c.export.commit
	}
	result.Diffs = slices.Insert(result.Diffs, 0, slices.SortedStableFunc(slices.Values(c.changes), compareChanges)...)
	if len(c.changes) > 0 && result.Verdict == Clean {
		result.Verdict = Converges
	}
}

// compareChanges puts what destroys a resource first, and outputs last.
func compareChanges(a, b Diff) int {
	rank := func(d Diff) int {
		switch {
		case d.Destroys():
			return 0
		case strings.HasPrefix(d.Address, tfplan.OutputPrefix):
			return 2
		default:
			return 1
		}
	}
	return cmp.Or(rank(a)-rank(b), compareDiffs(a, b))
}
