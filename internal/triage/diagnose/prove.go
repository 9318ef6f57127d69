package diagnose

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

// DefaultProofRuns is how many runs a check spends on proofs at most, unless it is told otherwise.
const DefaultProofRuns = 12

// maxLikely is how many likely candidates are tried alone before the rest are tried together.
const maxLikely = 3

// proveAll looks for the mutation behind each finding whose reason the journal has not decided.
func (c *checker) proveAll(ctx context.Context) error {
	if c.findings == nil {
		return nil
	}
	mutations, err := c.cloud.admin.Behaviours(ctx, behaviour.Mutation, "")
	if err != nil {
		return err
	}
	var direct, derived []*finding
	for _, f := range c.findings {
		if f.isDecided() {
			continue
		}
		f.candidates = c.candidatesOf(f)
		if tfplan.Holds(f.After, tfplan.Unknown) {
			derived = append(derived, f)
		} else {
			direct = append(direct, f)
		}
	}
	for _, f := range slices.Concat(direct, derived) {
		if err := c.prove(ctx, f, mutations); err != nil {
			return err
		}
		f.settle()
		f.explained = true
		if f.Cause.isConfirmed() {
			c.announce(f, "Caused by "+f.Cause.Mutation)
		}
	}
	for _, f := range c.findings {
		if f.Reason == explain.Follows {
			c.inherit(f)
		}
	}
	return nil
}

// candidatesOf returns the mutations that may cause a diff, the likeliest first.
func (c *checker) candidatesOf(f *finding) []candidate {
	history := c.explainerOf(f.command).History(c.addressesBehind(f)...)
	candidates := findCandidates(f.Diff.Diff, history)
	if f.Trace == nil {
		return candidates
	}
	// The field is known, so only those that changed it are likely. If there is another reason, no other is tried.
	var likely, rest []candidate
	for _, suspect := range candidates {
		if slices.Contains(f.Mutations, suspect.mutation) {
			suspect.score = max(suspect.score, likelyScore)
			likely = append(likely, suspect)
		} else {
			suspect.score = min(suspect.score, likelyScore-1)
			rest = append(rest, suspect)
		}
	}
	if f.Other != "" || f.Otherwise != nil && f.Otherwise.Reason != explain.NoReason {
		return likely
	}
	return append(likely, rest...)
}

// addressesBehind returns the address of a diff's resource. For an output, it returns those of
// the resources that hold one of its values, or of all resources if none does.
func (c *checker) addressesBehind(f *finding) []string {
	if !strings.HasPrefix(f.Address, tfplan.OutputPrefix) {
		return []string{f.Address}
	}
	resources := c.commands[f.command].plan.Resources
	values := slices.Concat(tfplan.Scalars(f.Before), tfplan.Scalars(f.After))
	all := slices.Collect(maps.Keys(resources))
	holders := slices.DeleteFunc(slices.Clone(all), func(address string) bool {
		return tfplan.CountIn(values, tfplan.Scalars(resources[address])) == 0
	})
	if len(holders) == 0 {
		return all
	}
	return holders
}

// A queuedGroup is a group of candidates that waits for its trial.
type queuedGroup struct {
	candidates []candidate
	// firstHalf is set for the second half of a group whose trial failed.
	firstHalf []candidate
}

// prove tries groups of a finding's candidates until one candidate alone ends the diff.
// A group that leaves the diff as it was is ruled out, and any other is halved.
func (c *checker) prove(ctx context.Context, f *finding, mutations []admin.Behaviour) error {
	leader := c.provenLeader(f)
	if leader != nil {
		f.follow(leader, "It goes with the diff of "+leader.Address+".")
		return nil
	}
	var together bool
	for queue := c.groupsOf(f); len(queue) > 0; queue = queue[1:] {
		group := queue[0].candidates
		result, err := c.tryQueued(ctx, f, queue[0])
		if err != nil {
			return err
		}
		alone := len(group) == 1
		first, second := group[:len(group)/2], group[len(group)/2:]
		switch {
		case result == stayed, alone && result == altered:
		case alone && result == gone:
			f.Cause, f.Nearest, f.Note = newCause(group[0], mutations, true), nil, ""
			return nil
		case result == untried:
			limit := report.Count(c.ProofRuns, "proof run")
			f.leaveOpen(group[0], mutations, "The limit of "+limit+" was reached before every mutation was ruled out.")
		case alone:
			why := c.experiments[key(group)].whyInconclusive()
			f.leaveOpen(group[0], mutations, key(group)+" is neither proved nor ruled out: the run with it off "+why)
		case result == inconclusive:
			// These halves go last, so that a mutation without which the provider crashes cannot use up the runs.
			queue = append(queue, queuedGroup{candidates: first}, queuedGroup{candidates: second, firstHalf: first})
		default:
			together = together || result == gone
			queue = slices.Insert(queue, 1, queuedGroup{candidates: first}, queuedGroup{candidates: second})
		}
	}
	if together && f.Note == "" {
		f.Note = "The diff goes when several mutations are off together, but for none of them alone."
	}
	return nil
}

// tryQueued is [checker.try], but spends no run on a group that is bound to fail.
// If a group's trial failed and that of its first half did not, the fault is in its second half.
func (c *checker) tryQueued(ctx context.Context, f *finding, group queuedGroup) (outcome, error) {
	firstHalf := c.experiments[key(group.firstHalf)]
	holdsFault := firstHalf != nil && firstHalf.outcome(f) != inconclusive
	if holdsFault && len(group.candidates) > 1 && c.experiments[key(group.candidates)] == nil {
		return inconclusive, nil
	}
	return c.try(ctx, f, group.candidates)
}

// leaveOpen notes a candidate that could not be tested. The first one that matches the diff well
// becomes its unconfirmed cause. A poor match is not named, since it would mislead.
func (f *finding) leaveOpen(suspect candidate, mutations []admin.Behaviour, note string) {
	if f.Cause == nil && suspect.score >= likelyScore {
		f.Cause, f.Nearest, f.Note = newCause(suspect, mutations, false), nil, note
	}
	f.Note = cmp.Or(f.Note, note)
}

// provenLeader returns another finding whose proof also ended this diff, or nil.
// That applies only to a diff with an unknown value, such as the id of a resource that is to be replaced.
func (c *checker) provenLeader(f *finding) *finding {
	if !tfplan.Holds(f.After, tfplan.Unknown) {
		return nil
	}
	for _, other := range c.findings {
		if other.Cause.isConfirmed() && c.experiments[other.Cause.Mutation].outcome(f) == gone {
			return other
		}
	}
	return nil
}

// groupsOf orders a finding's candidates for trial: first, one by one, those whose run was already
// made for another diff and those that are likely, and then all the rest as one group.
func (c *checker) groupsOf(f *finding) (groups []queuedGroup) {
	var free []queuedGroup
	var rest []candidate
	for i, suspect := range f.candidates {
		switch {
		case c.experiments[suspect.mutation] != nil:
			free = append(free, queuedGroup{candidates: []candidate{suspect}})
		case i < maxLikely && suspect.score >= likelyScore:
			groups = append(groups, queuedGroup{candidates: []candidate{suspect}})
		default:
			rest = append(rest, suspect)
		}
	}
	if rest != nil {
		groups = append(groups, queuedGroup{candidates: rest})
	}
	return append(free, groups...)
}

func newCause(suspect candidate, mutations []admin.Behaviour, confirmed bool) *Cause {
	info := mutations[slices.IndexFunc(mutations, func(m admin.Behaviour) bool { return m.ID == suspect.mutation })]
	return &Cause{
		Mutation: info.ID, Kind: info.Kind, Evidence: evidence.Level(info.Evidence), Confirmed: confirmed,
		Summary: info.Summary, Sources: info.Sources, Trace: suspect.Trace,
	}
}

func idsOf(group []candidate) (ids []string) {
	for _, suspect := range group {
		ids = append(ids, suspect.mutation)
	}
	slices.Sort(ids)
	return ids
}

func key(group []candidate) string { return strings.Join(idsOf(group), " ") }
