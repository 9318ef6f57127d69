package terraform

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
)

// A savedPlan is a plan with what it takes to apply it.
type savedPlan struct {
	plan *tfplan.Plan
	vars tfvars.Vars
}

func (w *Workspace) planFile() string { return filepath.Join(w.private, "latest.tfplan") }

// commonOptions returns the options that every plan, apply and destroy takes.
//
//nolint:forcetypeassert // each is an option of all three commands
func commonOptions[Option any](w *Workspace) []Option {
	options := []Option{any(w.reattach()).(Option)}
	if w.parallelism > 0 {
		options = append(options, any(tfexec.Parallelism(w.parallelism)).(Option))
	}
	return options
}

// Plan plans, and reads the result with "show -json". Targets are as for [Workspace.Apply].
func (w *Workspace) Plan(ctx context.Context, vars tfvars.Vars, targets ...string) (*tfplan.Plan, error) {
	w.saved = savedPlan{}
	var options []tfexec.PlanOption
	for _, address := range targets {
		options = append(options, tfexec.Target(address))
	}
	plan, err := w.planAndShow(ctx, vars, w.planFile(), options...)
	if err != nil {
		return nil, err
	}
	w.saved = savedPlan{plan, vars}
	return plan, nil
}

// PlanAsFarAsPossible may return a plan beside an error. It then lacks what failed and all that depends on that.
// It is not for [Workspace.ApplyPlan].
func (w *Workspace) PlanAsFarAsPossible(ctx context.Context, vars tfvars.Vars) (*tfplan.Plan, error) {
	file := filepath.Join(w.private, "partial.tfplan")
	if err := os.RemoveAll(file); err != nil {
		return nil, err
	}
	failure := w.plan(ctx, planFlagsFile, vars, tfexec.Out(file))
	plan, err := w.show(ctx, file)
	return plan, cmp.Or(failure, err)
}

func (w *Workspace) planAndShow(ctx context.Context, vars tfvars.Vars, file string, extra ...tfexec.PlanOption) (*tfplan.Plan, error) {
	if err := w.plan(ctx, planFlagsFile, vars, append(extra, tfexec.Out(file))...); err != nil {
		return nil, err
	}
	return w.show(ctx, file)
}

func (w *Workspace) show(ctx context.Context, file string) (*tfplan.Plan, error) {
	shown, err := w.runner.ShowPlanFile(ctx, file, tfexec.JSONNumber(true), w.reattach())
	if err != nil {
		return nil, w.failure(ctx, "show", err)
	}
	return tfplan.Flatten(shown), nil
}

func (w *Workspace) plan(ctx context.Context, flagsFile string, vars tfvars.Vars, extra ...tfexec.PlanOption) error {
	options, err := runOptions[tfexec.PlanOption](w, flagsFile, vars)
	if err != nil {
		return err
	}
	justApplied := w.applied != nil && maps.Equal(*w.applied, vars)
	w.applied = nil
	return w.replica.Plan(ctx, justApplied, func() error {
		_, err := w.runner.Plan(ctx, slices.Concat(options, extra)...)
		return w.failure(ctx, "plan", err)
	})
}

// Apply plans and applies in one run. Given targets, it applies only the resources at those addresses, and what they depend on.
func (w *Workspace) Apply(ctx context.Context, vars tfvars.Vars, targets ...string) error {
	if w.replica.GrowsOnDemand() {
		// This plan only completes the copy. If the tool fails, the apply reports why.
		err := w.plan(ctx, applyFlagsFile, vars)
		_, toolFailed := errors.AsType[*tfcli.Error](err)
		if err != nil && !toolFailed {
			return err
		}
	}
	options, err := runOptions[tfexec.ApplyOption](w, applyFlagsFile, vars)
	if err != nil {
		return err
	}
	for _, address := range targets {
		options = append(options, tfexec.Target(address))
	}
	return w.apply(ctx, vars, options)
}

// ApplyPlan applies what the latest call of [Workspace.Plan] returned, which saves planning again.
func (w *Workspace) ApplyPlan(ctx context.Context, plan *tfplan.Plan) error {
	if plan == nil || plan != w.saved.plan {
		return errors.New("only a workspace's latest plan can be applied")
	}
	options := commonOptions[tfexec.ApplyOption](w)
	again, err := w.needsValuesAgain(ctx)
	if err != nil {
		return err
	}
	if again {
		options, err = runOptions[tfexec.ApplyOption](w, planFlagsFile, w.saved.vars)
		if err != nil {
			return err
		}
	}
	return w.apply(ctx, w.saved.vars, append(options, tfexec.DirOrPlan(w.planFile())))
}

func (w *Workspace) apply(ctx context.Context, vars tfvars.Vars, options []tfexec.ApplyOption) error {
	w.applied = &vars
	return w.replica.Apply(func() error { return w.failure(ctx, "apply", w.runner.Apply(ctx, options...)) })
}

// needsValuesAgain reports whether the apply of a saved plan must be given the plan's values. Older releases refuse any.
func (w *Workspace) needsValuesAgain(ctx context.Context) (bool, error) {
	// A saved plan lacks the values of ephemeral variables.
	if w.hasEphemeralVariable() {
		return true, nil
	}
	if len(tffile.In(w.root, tffile.IsAutomatic)) == 0 {
		return false, nil
	}
	// OpenTofu 1.11 reads the automatic files again, and refuses a plan in which another value has won.
	release, _, err := w.runner.Version(ctx, false)
	if err != nil {
		return false, w.failure(ctx, "version", err)
	}
	return slices.Compare(release.Segments(), []int{1, 11}) >= 0, nil
}

// Destroy deletes all that is in the state.
func (w *Workspace) Destroy(ctx context.Context, vars tfvars.Vars) error {
	options, err := runOptions[tfexec.DestroyOption](w, applyFlagsFile, vars)
	if err != nil {
		return err
	}
	return w.failure(ctx, "destroy", w.runner.Destroy(ctx, options...))
}

// Schemas reads the providers' schemas. Unlike a plan, that works with an invalid configuration.
func (w *Workspace) Schemas(ctx context.Context) (*tfjson.ProviderSchemas, error) {
	schemas, err := w.runner.ProvidersSchema(ctx)
	return schemas, w.failure(ctx, "providers schema", err)
}
