package diagnose

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

// A Fix is a release of the provider in which a scenario's diff is gone.
type Fix struct {
	Release  string `json:"release"`
	Scenario string `json:"scenario"`

	Diff     tfplan.Diff `json:"-"`
	Mutation string      `json:"-"` // empty if the mistake is the provider's
}

// NameFixes gives each diff the latest of some fixes that is about the same attribute and cause, and newer than the provider that ran.
func (r *Result) NameFixes(fixes []Fix) {
	i := slices.IndexFunc(r.Providers, func(p install.Provider) bool { return p.Is("hashicorp/google") })
	if i < 0 {
		return
	}
	for j := range r.Diffs {
		diff, newest := &r.Diffs[j], r.Providers[i].Version
		for _, fix := range fixes {
			if fix.isAbout(*diff) && isOlder(newest, fix.Release) {
				diff.Fix, newest = &fix, fix.Release
			}
		}
	}
}

var attributeIndex = regexp.MustCompile(`\.\d+\b`)

func (f Fix) isAbout(d Diff) bool {
	isSameCause := f.Mutation == "" && d.Side == explain.Provider || d.Cause != nil && d.Cause.Mutation == f.Mutation
	return isSameCause && d.Step != AtUpgrade && d.Reason != explain.Follows &&
		tfplan.TypeOf(f.Diff.Address) == tfplan.TypeOf(d.Address) &&
		attributeIndex.ReplaceAllString(f.Diff.Attribute, "") == attributeIndex.ReplaceAllString(d.Attribute, "")
}

// isOlder is false for a build of one's own, which has no version.
func isOlder(release, other string) bool {
	a, errA := version.NewVersion(release)
	b, errB := version.NewVersion(other)
	return errA == nil && errB == nil && a.LessThan(b)
}

// advise says how to be rid of a diff. It offers a value only where the cause's rule shows that it ends the diff.
func advise(d Diff) string {
	var advice []string
	switch {
	case d.Reason == explain.Unstable:
		advice = append(advice, "Give it a value that stays the same, or use ignore_changes.")
	case d.Reason == explain.Upgrade && d.Action == tfplan.Delete && d.Destroys():
		advice = append(advice, "If it was only renamed, a moved block keeps it.")
	case d.Reason == explain.Fight:
		advice = append(advice, "Let only one of the two resources manage it.")
	case d.Reason == explain.SideEffect:
		advice = append(advice, "If the other resource is meant to change it, use ignore_changes.")
	case d.Reason == explain.NullToEmpty:
		advice = append(advice, "It settles at the next apply.")
	case !d.Cause.isConfirmed() || d.Attribute == "":
	case isFixedPoint(d):
		advice = append(advice, "Set it to "+tfplan.Format(d.Before)+", as Google returns it.")
	default:
		advice = append(advice, "ignore_changes hides it.")
	}
	if d.Fix != nil {
		advice = append(advice, "In the scenario "+d.Fix.Scenario+", such a diff is gone with provider "+d.Fix.Release+".")
	}
	return strings.Join(advice, " ")
}

// isFixedPoint reports whether the state has another spelling of what was sent, which Google would leave as it is.
func isFixedPoint(d Diff) bool {
	const maxLength = 60
	spelling, isText := d.Before.(string)
	return d.Cause.Kind == string(mutation.KindCanonicalize) && isText && spelling != "" && len(spelling) <= maxLength &&
		cmp.Or(d.Cause.Returned, d.Cause.Stored) == any(spelling)
}
