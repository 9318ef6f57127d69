// Package diagnose runs a Terraform configuration against private emulators, finds the
// diffs that an apply leaves, and proves which mutation causes each.
//
// The first run gives the verdict. Its journal explains many diffs, and for the rest gives the candidates:
// the mutations that acted on a diff's resource, best match first. A proof makes the run again from empty state
// on a new emulator with one of them off, and confirms it only if that diff goes. In a large configuration,
// proofs apply only the resources that the diffs need, once a control run has shown that those are enough.
package diagnose

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

// Options say what to check, and how.
type Options struct {
	Dir       string
	Setup     string // a folder to apply first, whose outputs feed Dir's variables
	Workspace string // the value of terraform.workspace; if empty, the workspace that the user has selected

	From Origin // if set, an earlier version is applied first, and Dir is an upgrade from it

	Terraform       *install.Installation
	ProviderVersion string // overrides pins and the lock file
	FreshProviders  bool   // starts the provider for each command, even where one could be kept

	Vars     tfvars.Vars
	VarFiles []string
	ThenVars tfvars.Vars // if any, the values of an update step
	Import   bool        // adds a step that imports each resource into empty state

	RemoteStates []RemoteState

	KeepGoing bool // repeats an apply while that makes progress, and gives a verdict on what it made
	Assume    bool // with KeepGoing, makes stand-ins for what the configuration only refers to

	Allow           module.Allowances
	SkipUnsupported bool
	Isolated        bool // ignores the user's TF_* variables and CLI configuration, as a scenario does

	Emulator  []emulator.Option
	Seeded    bool // the emulator starts with resources of the user's
	Client    clientenv.Options
	ProofRuns int // at most; with none, causes are only suggested

	Progress func(line string)
}

// A checker is a check under way.
type checker struct {
	Options
	main          *configuration
	setup         *configuration // may be nil
	earlier       *configuration // may be nil
	failing       *configuration // the setup or the earlier version, if a command of its own has failed
	export        *export        // of From.Ref; may be nil
	cloud         *cloud         // of the first run
	clientDir     string         // holds the key and the CA of the run under way
	keptProvider  bool           // one provider process serves all the commands of a run
	firstPlanOnly bool           // a step ends with its first plan
	secrets       secrets

	assumed          []standin.Seed       // the stand-ins, in the order in which they were made
	incomplete       []string             // the paths of those of the latest round that the server's rules refused
	withdrawn        []string             // the paths of those that were deleted again
	replaced         []standin.Seed       // those of them that made way for the resource of an import block
	importedStandIns []string             // the addresses that import blocks gave one
	cleared          []engine.DirectWrite // what freed the names that the emulator had taken
	parts            []part               // those that were applied ahead of the rest, in order
	unchecked        []Unchecked
	proof            *proof // the proof run under way; nil in the first run

	commands     []*command
	changes      []Diff // that the upgrade makes
	findings     []*finding
	experiments  map[string]*experiment // by the ids of the mutations that were off
	targets      []string               // to which experiments are limited; nil if they apply everything
	firstRunTime time.Duration          // which limits that of the control run
	refusals     []admin.Behaviour      // raised while a command failed
	notes        []string
	partial      bool // a step was left out, wholly or in part
}

// Check makes a check. Beside an error, it returns what it had found, with the verdict [Failed].
// Neither its result nor its error holds a sensitive value.
// It leaves no process or folder behind, also when the context ends.
func Check(ctx context.Context, options Options) (*Result, error) {
	c := &checker{Options: options, experiments: map[string]*experiment{}}
	defer c.close()
	err := c.prepare(ctx)
	if err == nil {
		err = c.explainFailure(ctx, c.run(ctx))
	}
	if err == nil {
		return c.result(), nil
	}

	for _, f := range c.findings {
		if !f.explained && !f.isDecided() {
			f.Note = "The check ended before the search for a cause did."
		}
	}
	result := c.result()
	result.Verdict = Failed
	if ctx.Err() != nil {
		return result, ctx.Err()
	}
	return result, errors.New(c.withRefusals(c.secrets.hide(err.Error())))
}

func (c *checker) run(ctx context.Context) error {
	began := time.Now()
	if err := c.firstRun(ctx); err != nil {
		return err
	}
	c.firstRunTime = time.Since(began)
	return c.proveAll(ctx)
}

// firstRun makes the run that gives the verdict.
func (c *checker) firstRun(ctx context.Context) error {
	if err := c.begin(ctx); err != nil {
		return err
	}
	if err := c.observe(ctx); err != nil {
		return err
	}
	return c.requireChecked()
}

func (c *checker) close() {
	var err error
	for _, config := range c.configurations() {
		err = errors.Join(err, config.workspace.Close())
	}
	err = errors.Join(err, os.RemoveAll(c.clientDir))
	if c.export != nil {
		err = errors.Join(err, c.export.scratch.Close())
	}
	if err != nil {
		c.progressf("The private copy could not be removed: %v", err)
	}
	if c.cloud != nil {
		c.cloud.close()
	}
}

func (c *checker) progressf(format string, args ...any) {
	if c.Progress != nil {
		c.Progress(fmt.Sprintf(format, args...))
	}
}

// result returns what has been found, however far the check came.
func (c *checker) result() *Result {
	result := NewResult()
	result.Verdict, result.Checked, result.Providers = Clean, c.checked(), c.providers()
	result.Terraform, result.KeptProvider, result.ProofRuns = string(c.Terraform.Tool), c.keptProvider, len(c.experiments)
	result.Refusals = append(result.Refusals, c.refusals...)
	if c.cloud != nil {
		result.Limits = c.cloud.limits()
		c.addResourceLimits(result)
	}
	result.Limits.Notes = append(result.Limits.Notes, c.notes...)
	c.addAssumed(result)
	result.Limits.Unchecked = append(result.Limits.Unchecked, c.unchecked...)
	c.addOmissions(result)
	result.Partial = c.partial || len(result.Limits.Unchecked)+len(result.Limits.Skipped)+len(result.Limits.Provisioners) > 0

	for _, f := range c.findings {
		result.Diffs = append(result.Diffs, f.Diff)
		if f.Perpetual {
			result.Verdict = Perpetual
		} else if result.Verdict == Clean {
			result.Verdict = Converges
		}
	}
	slices.SortStableFunc(result.Diffs, compareDiffs)
	c.addUpgrade(result)
	c.secrets.hideResult(result)
	return result
}
