package diagnose

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

// maxAttempts is how often one apply or plan is tried at most.
const maxAttempts = 25

const repeatedNote = "An apply failed and was repeated, so a diff that one more apply ends may have been missed."

// An attempt is one try of a command that failed.
type attempt struct {
	failure *tfcli.Error
	entries []journal.Entry // those that it added
}

// wrote reports whether the attempt changed something, so that another may come further.
func (a attempt) wrote() bool {
	isWrite := func(r journal.Resource) bool { return r.Action != journal.Read }
	return slices.ContainsFunc(a.entries, func(e journal.Entry) bool {
		return e.HTTPMethod != journal.Direct && slices.ContainsFunc(e.Resources, isWrite)
	})
}

// persist runs a command of the first run until it succeeds or makes no more progress. A real project grew over
// many applies, so one apply from empty state may use a literal name too early, or lose a race on an etag.
// When trying again does not help, it calls unblock, which reports whether it has removed an obstacle.
func (c *checker) persist(ctx context.Context, command func() error, unblock func(attempt) (bool, error)) error {
	if !c.KeepGoing {
		return command()
	}
	var last attempt
	seen := map[string]bool{}
	for n := 1; ; n++ {
		start := len(c.cloud.entries)
		err := command()
		failure, failed := errors.AsType[*tfcli.Error](err)
		if !failed {
			return err
		}
		if err := c.cloud.read(ctx); err != nil {
			return errors.Join(failure, err)
		}
		latest, failedOn := attempt{failure, c.cloud.entries[start:]}, culprits(failure)
		// An error about no resource may only follow from what the attempt before it left undone.
		if failedOn != "" || last.failure == nil || culprits(last.failure) == "" {
			last = latest
		}
		goesOn := n < maxAttempts
		if goesOn && failedOn != "" && !seen[failedOn] && latest.wrote() {
			seen[failedOn] = true
			c.progressf("The apply failed part of the way: applying again")
		} else if goesOn {
			goesOn, err = unblock(latest)
			if err != nil {
				return err
			}
			clear(seen)
			if goesOn {
				last = attempt{}
			}
		}
		if !goesOn {
			return cmp.Or(c.noteRefusals(ctx, last.entries), error(last.failure))
		}
		if latest.wrote() {
			c.notes = appendNew(c.notes, repeatedNote)
		}
	}
}

// applyFromEmpty makes a configuration's first apply, with the stand-ins that it needs.
// If a plan is given, that is what it tries first.
func (c *checker) applyFromEmpty(ctx context.Context, config *configuration, planned *tfplan.Plan) error {
	if c.proof != nil {
		return c.applyInProof(ctx, config, config.vars)
	}
	return c.persist(ctx, config.applying(ctx, planned), func(a attempt) (bool, error) { return c.unblock(ctx, config, a) })
}

// applying returns a command that applies a plan, if one is given, and that plans afresh when it is repeated.
func (config *configuration) applying(ctx context.Context, planned *tfplan.Plan) func() error {
	return func() error {
		if planned == nil {
			return config.workspace.Apply(ctx, config.vars)
		}
		defer func() { planned = nil }()
		return config.workspace.ApplyPlan(ctx, planned)
	}
}

// giveUp unblocks nothing. It is for an update or an upgrade, since what is missing may be what that has deleted.
func giveUp(attempt) (bool, error) { return false, nil }

// applyUpdate applies changed variables.
func (c *checker) applyUpdate(ctx context.Context, vars tfvars.Vars) error {
	return c.persist(ctx, func() error { return c.main.workspace.Apply(ctx, vars) }, giveUp)
}

// A proof is the emulator and the targets of a proof run, and the first run's help that it has not had yet.
type proof struct {
	cloud   *cloud
	targets []string
	pending []standin.Seed
	parts   []part
}

// makeStandIns reports whether it made any. One stays pending until the configuration has made what holds it.
func (p *proof) makeStandIns(ctx context.Context) bool {
	before := len(p.pending)
	p.pending = slices.DeleteFunc(p.pending, func(seed standin.Seed) bool { return p.cloud.admin.Write(ctx, seed.Write("")) == nil })
	return len(p.pending) < before
}

// applyNextPart reports whether the first run applied another part of a configuration ahead of the rest, and does the same.
func (p *proof) applyNextPart(ctx context.Context, config *configuration) bool {
	if len(p.parts) == 0 || p.parts[0].config != config {
		return false
	}
	_ = config.workspace.Apply(ctx, config.vars, p.parts[0].targets...) // the next apply shows what is left
	p.parts = p.parts[1:]
	return true
}

// applyInProof applies with the help that the first run needed, and puts up with the failures that it put up with.
func (c *checker) applyInProof(ctx context.Context, config *configuration, vars tfvars.Vars) error {
	seen := map[string]bool{}
	c.proof.makeStandIns(ctx)
	for n := 1; ; n++ {
		err := config.workspace.Apply(ctx, vars, c.proof.targets...)
		failure, failed := errors.AsType[*tfcli.Error](err)
		if !failed {
			return err
		}
		if c.failsAsExpected(failure) {
			return nil
		}
		failedOn := culprits(failure)
		mayBeEarly := failedOn != "" && !seen[failedOn] && slices.Contains(c.notes, repeatedNote)
		if n == maxAttempts || !c.proof.makeStandIns(ctx) && !c.proof.applyNextPart(ctx, config) && !mayBeEarly {
			return err
		}
		seen[failedOn] = true
	}
}
