package diagnose

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/admin"
	"github.com/gcpsim/gcpsim/internal/mutation"
	"github.com/gcpsim/gcpsim/internal/terraform"
)

// DefaultProofRuns is how many runs a check spends on proofs at most, unless it is told otherwise.
const DefaultProofRuns = 12

// maxLikely is how many likely leads are tried alone before the rest are tried together.
const maxLikely = 3

const outputPrefix = "output."

// An experiment is a run from empty state with some mutations off.
type experiment struct {
	plans   map[int]*terraform.Plan // by move
	failure *terraform.Error        // which ended it early
}

// An outcome is what became of one diff in an experiment.
type outcome int

const (
	inconclusive outcome = iota // the run failed, or did not make the resource
	untried                     // no runs were left
	stayed
	altered // the attribute differs still, with other values
	gone
)

// explain looks for the cause of each finding.
func (c *checker) explain(ctx context.Context) error {
	if c.findings == nil {
		return nil
	}
	mutations, err := c.cloud.admin.Mutations(ctx, "")
	if err != nil {
		return err
	}
	var direct, derived []*finding
	for _, f := range c.findings {
		history := dealings(c.moves[f.move].journal, c.statesBehind(f)...)
		f.leads, f.Nearest = findLeads(f.Diff.Diff, history), traceAttribute(f.Diff.Diff, history)
		if holds(f.After, terraform.Unknown) {
			derived = append(derived, f)
		} else {
			direct = append(direct, f)
		}
	}
	for _, f := range slices.Concat(direct, derived) {
		if err := c.prove(ctx, f, mutations); err != nil {
			return err
		}
	}
	return nil
}

// statesBehind returns the state of a diff's resource. An output has none, and stands
// on the resources that hold one of its values, or failing that on any.
func (c *checker) statesBehind(f *finding) []map[string]any {
	resources := c.moves[f.move].plan.Resources
	if !strings.HasPrefix(f.Address, outputPrefix) {
		return []map[string]any{resources[f.Address]}
	}
	values := slices.Concat(scalarsIn(f.Before), scalarsIn(f.After))
	all := slices.Collect(maps.Values(resources))
	holders := slices.DeleteFunc(slices.Clone(all), func(state map[string]any) bool { return countIn(values, scalarsIn(state)) == 0 })
	if len(holders) == 0 {
		return all
	}
	return holders
}

// prove tries groups of a finding's leads until one lead alone ends the diff. A group
// that leaves the diff as it was is cleared at once, and any other is halved.
func (c *checker) prove(ctx context.Context, f *finding, mutations []admin.MutationInfo) error {
	if cause := c.inheritedCause(f); cause != nil {
		f.Cause, f.Nearest = cause, nil
		return nil
	}
	var together bool
	for queue := c.groupsOf(f); len(queue) > 0; queue = queue[1:] {
		group := queue[0]
		result, err := c.try(ctx, f, group)
		if err != nil {
			return err
		}
		switch alone := len(group) == 1; {
		case result == stayed, alone && result == altered:
		case alone && result == gone:
			f.Cause, f.Nearest, f.Note = newCause(group[0], mutations, true), nil, ""
			return nil
		case result == untried:
			if f.Cause == nil {
				f.Note = fmt.Sprintf("The limit of %s was reached before every mutation was ruled out.", count(c.ProofRuns, "proof run"))
			}
			if f.Cause == nil && group[0].score >= likelyScore {
				f.Cause, f.Nearest = newCause(group[0], mutations, false), nil
			}
		case alone:
			if f.Cause == nil {
				f.Cause, f.Nearest = newCause(group[0], mutations, false), nil
				f.Note = "The run with this mutation off proved nothing: " + c.experiments[key(group)].whyInconclusive()
			}
		default:
			together = together || result == gone
			half := len(group) / 2
			queue = slices.Insert(queue, 1, group[:half], group[half:])
		}
	}
	if together && f.Note == "" {
		f.Note = "The diff goes when several mutations are off together, but for none of them alone."
	}
	return nil
}

// inheritedCause returns the proven cause of another diff, if its proof also ended
// this one, which only waits for a value: the id of a resource to be replaced, say.
func (c *checker) inheritedCause(f *finding) *Cause {
	if !holds(f.After, terraform.Unknown) {
		return nil
	}
	for _, other := range c.findings {
		if other.Cause != nil && other.Cause.Confirmed && c.experiments[other.Cause.Mutation].outcome(f) == gone {
			f.Note = "It follows from the diff of " + other.Address + "."
			return other.Cause
		}
	}
	return nil
}

// groupsOf orders a finding's leads for trial: alone, those that are likely and those
// whose run was already made for another diff, and then all the rest as one group.
func (c *checker) groupsOf(f *finding) (groups [][]lead) {
	var free [][]lead
	var rest []lead
	for i, l := range f.leads {
		switch {
		case c.experiments[l.mutation] != nil:
			free = append(free, []lead{l})
		case i < maxLikely && l.score >= likelyScore:
			groups = append(groups, []lead{l})
		default:
			rest = append(rest, l)
		}
	}
	if rest != nil {
		groups = append(groups, rest)
	}
	return append(free, groups...)
}

func newCause(l lead, mutations []admin.MutationInfo, confirmed bool) *Cause {
	info := mutations[slices.IndexFunc(mutations, func(m admin.MutationInfo) bool { return m.ID == l.mutation })]
	return &Cause{
		Mutation: info.ID, Evidence: mutation.Level(info.Evidence), Confirmed: confirmed, Summary: info.Summary, Sources: info.Sources,
		Field: l.Field, Sent: l.Sent, Stored: l.Stored, OnRead: l.OnRead, Returned: l.Returned,
	}
}

func idsOf(group []lead) (ids []string) {
	for _, l := range group {
		ids = append(ids, l.mutation)
	}
	slices.Sort(ids)
	return ids
}

func key(group []lead) string { return strings.Join(idsOf(group), " ") }

// try tells what becomes of a diff with a group off. One run serves every diff that asks.
func (c *checker) try(ctx context.Context, f *finding, group []lead) (outcome, error) {
	if c.experiments[key(group)] == nil {
		if len(c.experiments) >= c.ProofRuns {
			return untried, nil
		}
		what := group[0].mutation
		if len(group) > 1 {
			what = count(len(group), "mutation")
		}
		c.progressf("Proof run %d of at most %d: again from empty state, without %s", len(c.experiments)+1, c.ProofRuns, what)
		e := &experiment{plans: map[int]*terraform.Plan{}}
		if err := c.conduct(ctx, e, idsOf(group)); err != nil {
			var ok bool
			if e.failure, ok = errors.AsType[*terraform.Error](err); !ok {
				return inconclusive, err
			}
		}
		c.experiments[key(group)] = e
	}
	return c.experiments[key(group)].outcome(f), nil
}

// conduct makes the first run's applies on a new emulator, and those of its plans
// that showed a diff which one of the mutations may explain.
func (c *checker) conduct(ctx context.Context, e *experiment, off []string) error {
	wanted, last := map[int]bool{}, 0
	for _, f := range c.findings {
		proven := f.Cause != nil && f.Cause.Confirmed
		if !proven && countIn(off, idsOf(f.leads)) > 0 {
			wanted[f.move], last = true, max(last, f.move)
		}
	}
	cloud, err := startCloud(ctx, &c.Options, off...)
	if err != nil {
		return &terraform.Error{Command: "seeding", Output: err.Error()} // a seed may rely on a mutation
	}
	defer cloud.close()
	if err := c.restart(ctx, cloud); err != nil {
		return err
	}

	for i, m := range c.moves[:last+1] {
		var planned *terraform.Plan
		switch w := c.main.workspace; {
		case m.verb == apply && !m.refused:
			err = w.Apply(ctx, m.vars)
		case m.verb == plan && wanted[i]:
			planned, err = w.Plan(ctx, m.vars)
		case m.verb == planImport && wanted[i]:
			planned, err = c.importAgain(ctx, m)
		}
		if err != nil {
			return err
		}
		if planned != nil {
			e.plans[i] = planned
			c.secrets.add(planned.Secrets...)
		}
	}
	return nil
}

// importAgain imports what a move did, by the ids of this run: a name may be random.
func (c *checker) importAgain(ctx context.Context, m *move) (*terraform.Plan, error) {
	current, err := c.main.workspace.Plan(ctx, m.vars)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(current.IDs, func(address, _ string) bool { return m.imported[address] == "" })
	return c.main.workspace.PlanImport(ctx, m.vars, current.IDs)
}

func (e *experiment) outcome(f *finding) outcome {
	planned := e.plans[f.move]
	if planned == nil {
		return inconclusive
	}
	if _, exists := planned.Resources[f.Address]; !exists && !strings.HasPrefix(f.Address, outputPrefix) {
		return inconclusive
	}
	result := gone
	for _, diff := range planned.Diffs {
		switch {
		case diff.String() == f.String():
			return stayed
		case diff.Address == f.Address && (covers(diff.Attribute, f.Attribute) || covers(f.Attribute, diff.Attribute)):
			result = altered
		}
	}
	return result
}

// covers reports whether one attribute is another or holds it. The empty one is the whole resource.
func covers(outer, inner string) bool { return outer == "" || strings.HasPrefix(inner+".", outer+".") }

func (e *experiment) whyInconclusive() string {
	if e.failure == nil {
		return "it did not make the resource."
	}
	return e.failure.Error()
}
