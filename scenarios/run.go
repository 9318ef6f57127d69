package scenarios

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/terraform"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

// A Runner runs scenarios.
type Runner struct {
	Terraform *install.Installation
	WithoutCA bool // leaves the emulators' CAs untrusted, as they are on macOS
	// Progress, if set, is told of each case as it ends, one call at a time.
	Progress func(*Scenario, Outcome)
}

// A Result is how the cases of a scenario went, in their order.
type Result struct {
	Scenario *Scenario
	Outcomes []Outcome
}

// An Outcome is how one case went.
type Outcome struct {
	Case Case
	Err  error // how it differed from what the scenario expects, or nil
	// Missing is set if the case did not run, for lack of its release. Err is then the same error.
	Missing *install.MissingError

	// The symptom is the diffs of the first plan that had any, or the error that was expected.
	Diffs   []tfplan.Diff
	Refusal string
	// Gone is the step at which the symptom should first have shown, if its plan was empty or its run succeeded instead.
	Gone *Step
	// Explanations has, for each of Diffs, what the journal shows of it. No mutation is proved.
	Explanations []explain.Explanation

	// In the first case, the mutation that is the scenario's cause and what it did.
	Mutation admin.Behaviour
	Effects  []Effect
}

// An Effect is what a mutation made of one value, according to the journal.
type Effect struct {
	Path         string
	Sent, Stored any
	// OnRead is set if the mutation acted on answers, which then held Returned.
	OnRead   bool
	Returned any
}

// Err joins the errors of a scenario's cases.
func (r Result) Err() error {
	var failures []error
	for _, o := range r.Outcomes {
		if o.Err != nil {
			failures = append(failures, fmt.Errorf("%s, %s: %w", o.Case.Provider, o.Case.Name, o.Err))
		}
	}
	return errors.Join(failures...)
}

// Failed reports whether a case ran and went wrong.
func (o Outcome) Failed() bool { return o.Err != nil && o.Missing == nil }

// getProviders gets the releases of the scenarios' cases. It is an error if every one is missing.
func (r *Runner) getProviders(ctx context.Context, scenarios []*Scenario) (map[string]*install.MissingError, error) {
	versions := providerVersions(scenarios)
	missing := map[string]*install.MissingError{}
	var reasons []error
	for _, version := range versions {
		_, err := r.Terraform.Provider(ctx, version)
		reason, isMissing := errors.AsType[*install.MissingError](err)
		switch {
		case isMissing:
			missing[version] = reason
			reasons = append(reasons, reason)
		case err != nil:
			return nil, err
		}
	}
	if len(missing) == len(versions) {
		return nil, errors.Join(reasons...)
	}
	return missing, nil
}

// Run runs every case, as many at once as there are CPUs. A case that goes wrong, or whose release is missing
// for the platform, says so in its outcome. Run fails only if the providers cannot be had or the context ends.
func (r *Runner) Run(ctx context.Context, scenarios ...*Scenario) ([]Result, error) {
	missing, err := r.getProviders(ctx, scenarios)
	if err != nil {
		return nil, err
	}

	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var reporting sync.Mutex
	results := make([]Result, len(scenarios))
	for i, s := range scenarios {
		results[i] = Result{s, make([]Outcome, len(s.Cases))}
		for j, c := range s.Cases {
			group.Go(func() error {
				if ctx.Err() != nil {
					return ctx.Err()
				}
				outcome := &results[i].Outcomes[j]
				outcome.Case, outcome.Missing = c, missing[c.Provider]
				if outcome.Missing != nil {
					outcome.Err = outcome.Missing
				} else {
					outcome.Err = r.runCase(ctx, s, outcome, j == 0)
				}
				if r.Progress != nil && ctx.Err() == nil {
					reporting.Lock()
					defer reporting.Unlock()
					r.Progress(s, *outcome)
				}
				return ctx.Err()
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, nil
}

func (r *Runner) runCase(ctx context.Context, s *Scenario, outcome *Outcome, first bool) error {
	c := outcome.Case
	dir, err := os.MkdirTemp("", "gcpsim-scenario-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	server, err := s.startEmulator(c, dir)
	if err != nil {
		return err
	}
	defer server.Close()

	env, err := clientenv.Prepare(ctx, server.URL(), dir, clientenv.Options{WithoutCA: r.WithoutCA})
	if err != nil {
		return err
	}
	if c.NoProject {
		for name := range env {
			if namesProject(name) {
				delete(env, name)
			}
		}
	}
	roots := &roots{terraform: r.Terraform, config: terraform.Config{Source: s.files, ProviderVersion: c.Provider, Env: env}}
	defer roots.close()
	if err := roots.enter(ctx, c.Dir); err != nil {
		return err
	}

	t := &trial{url: server.URL(), admin: admin.NewClient(server.URL()), roots: roots, outcome: outcome}
	if err := t.runSteps(ctx, "before", s.Before); err != nil {
		return err
	}
	if err := t.runSteps(ctx, "step", c.Steps); err != nil {
		return err
	}
	if first && s.Cause.Mutation != "" {
		return t.trace(ctx, s.Cause.Mutation)
	}
	return nil
}

// namesProject reports whether an environment variable gives clients their project.
func namesProject(variable string) bool { return strings.HasSuffix(variable, "_PROJECT") }

// startEmulator starts the emulator of one of the scenario's cases. It may write a file into dir.
func (s *Scenario) startEmulator(c Case, dir string) (*emulator.Server, error) {
	options := append(c.switches(), emulator.AsOf(s.AsOf))
	if s.rules != nil {
		file := filepath.Join(dir, "mutations.yaml") // the rules of an embedded scenario are not on the disk
		if err := os.WriteFile(file, s.rules, 0o600); err != nil {
			return nil, err
		}
		options = append(options, emulator.MutationsFile(file))
	}
	return emulator.New(options...)
}

// switches returns the case's switches as options. Those that enable come last, so that they win.
func (c Case) switches() []emulator.Option {
	var options []emulator.Option
	add := func(option func(glob string) emulator.Option, globs []string) {
		for _, glob := range globs {
			options = append(options, option(glob))
		}
	}
	add(emulator.DisableMutation, c.Disable)
	add(emulator.EnableMutation, c.Enable)
	add(emulator.DisableRefusal, c.DisableRefusals)
	add(emulator.EnableRefusal, c.EnableRefusals)
	return options
}

// trace finds in the journal what a mutation did. It is an error if the mutation did nothing.
func (t *trial) trace(ctx context.Context, id string) error {
	mutations, err := t.admin.Behaviours(ctx, behaviour.Mutation, "")
	if err != nil {
		return err
	}
	i := slices.IndexFunc(mutations, func(m admin.Behaviour) bool { return m.ID == id })
	if i < 0 {
		return fmt.Errorf("the cause %q is no mutation: \"gcpsim mutations\" lists them", id)
	}
	entries, err := t.admin.Journal(ctx, journal.Query{})
	if err != nil {
		return err
	}
	t.outcome.Mutation, t.outcome.Effects = mutations[i], effects(entries, id)
	if t.outcome.Effects == nil {
		return fmt.Errorf("the cause is said to be %s, which changed nothing", id)
	}
	return nil
}

// effects returns the first effect of a mutation on each field of each resource.
func effects(entries []journal.Entry, id string) []Effect {
	var found []Effect
	writes, seen := map[string]journal.Resource{}, map[[2]string]bool{}
	for _, entry := range entries {
		for _, resource := range entry.Resources {
			if resource.Sent != nil {
				writes[resource.Name] = resource
			}
			write, written := writes[resource.Name]
			for _, change := range resource.Changes {
				field := [2]string{resource.Name, change.Path}
				if change.Mutation != id || seen[field] || !written {
					continue
				}
				seen[field] = true
				effect := Effect{Path: change.Path, Sent: write.Sent.Get(change.Path), Stored: write.Stored.Get(change.Path)}
				if resource.Action == journal.Read {
					effect.OnRead, effect.Returned = true, change.After
				}
				found = append(found, effect)
			}
		}
	}
	return found
}
