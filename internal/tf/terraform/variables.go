package terraform

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
)

// Values reach the tool in private files, because any user can read a command line.
// The tool's messages name them, so each is named after the source of its values.
const (
	environmentFile = "TF_VAR.tfvars.json"
	setFile         = "set.tfvars.json"
	planFlagsFile   = "TF_CLI_ARGS_plan.tfvars.json"
	applyFlagsFile  = "TF_CLI_ARGS_apply.tfvars.json"
	varsFile        = "var.tfvars.json"
)

// An Output is the value of one of the root module's outputs.
type Output struct {
	Value     json.RawMessage
	Sensitive bool
}

// Outputs returns the outputs in the state, by name.
func (w *Workspace) Outputs(ctx context.Context) (map[string]Output, error) {
	read, err := w.runner.Output(ctx)
	if err != nil {
		return nil, w.failure(ctx, "output", err)
	}
	outputs := map[string]Output{}
	for name, output := range read {
		outputs[name] = Output{output.Value, output.Sensitive}
	}
	return outputs, nil
}

// SetVariables gives values to later runs, in place of those that it gave before. Flags, Vars and
// VarFiles win over them. A name that the root module does not declare is left out.
func (w *Workspace) SetVariables(values map[string]json.RawMessage) error {
	declared := map[string]json.RawMessage{}
	for name, value := range values {
		_, ok := w.variables[name]
		if ok {
			if !json.Valid(value) {
				return fmt.Errorf("the value of the variable %q is not JSON", name)
			}
			declared[name] = value
		}
	}
	w.values = declared
	return nil
}

// takeVariables writes the user's TF_VAR_* and flags for later runs, and all values for init.
func (w *Workspace) takeVariables(config Config, forInit *edit) error {
	var environment []tfvars.Input
	if config.UseUserSettings {
		automatic, err := tfvars.AutomaticInputs(w.root)
		if err != nil {
			return err
		}
		// The automatic files win over TF_VAR_*, but would lose to the file that holds those here.
		environment = slices.DeleteFunc(tfvars.EnvironmentInputs(), func(input tfvars.Input) bool {
			return slices.ContainsFunc(automatic, func(other tfvars.Input) bool { return other.Name == input.Name })
		})
	}
	if err := w.writeInputs(filepath.Join(w.private, environmentFile), environment); err != nil {
		return err
	}
	if err := w.writeInputs(filepath.Join(w.private, planFlagsFile), config.Flags.ForPlan()); err != nil {
		return fmt.Errorf("TF_CLI_ARGS: %w", err)
	}
	if err := w.writeInputs(filepath.Join(w.private, applyFlagsFile), config.Flags.ForApply()); err != nil {
		return fmt.Errorf("TF_CLI_ARGS: %w", err)
	}

	named, err := tfvars.FileInputs(w.varFiles...)
	if err != nil {
		return err
	}
	// Init takes no -var-file from terraform-exec, so it gets an automatic file. Of those, the last by name wins.
	last := slices.Max(append(tffile.In(w.root, tffile.IsAutomatic), filepath.Join(w.root, "values")))
	file := last + "_gcpsim.auto.tfvars.json"
	if err := forInit.rewrite(file, nil); err != nil { // so that undo removes it
		return err
	}
	return w.writeInputs(file, slices.Concat(environment, config.Flags.ForPlan(), named, config.InitVars.Inputs()))
}

// writeInputs writes a variables file with the last input of each variable that the root module declares.
func (w *Workspace) writeInputs(file string, inputs []tfvars.Input) error {
	values := map[string]json.RawMessage{}
	for _, input := range slices.Backward(inputs) {
		isExpression, declared := w.variables[input.Name]
		if !declared || values[input.Name] != nil {
			continue
		}
		value, err := input.Value(isExpression)
		if err != nil {
			return err
		}
		values[input.Name], err = json.Marshal(value)
		if err != nil {
			return fmt.Errorf("the variable %q: %w", input.Name, err)
		}
	}
	return w.writeValues(file, values)
}

// writeValues writes a variables file, or removes it if there are no values.
func (w *Workspace) writeValues(file string, values map[string]json.RawMessage) error {
	if len(values) == 0 {
		return w.Rewrite(file, nil)
	}
	// A diagnostic quotes a line, which must not hold another variable's secret.
	content, err := json.MarshalIndent(values, "", "  ")
	if err != nil {
		return err
	}
	return w.Rewrite(file, content)
}

// variableFiles writes the values of a run, and returns all its variables files. The last wins.
func (w *Workspace) variableFiles(flagsFile string, vars tfvars.Vars) ([]string, error) {
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		_, declared := w.variables[name]
		if !declared {
			return nil, fmt.Errorf("the configuration declares no variable %q", name)
		}
	}
	private := func(name string) string { return filepath.Join(w.private, name) }
	err := errors.Join(
		w.writeValues(private(setFile), w.values),
		w.writeInputs(private(varsFile), vars.Inputs()),
	)
	ifWritten := func(name string) []string {
		if fileutil.Exists(private(name)) {
			return []string{private(name)}
		}
		return nil
	}
	return slices.Concat(ifWritten(environmentFile), ifWritten(setFile), ifWritten(flagsFile), w.varFiles, ifWritten(varsFile)), err
}

// hasEphemeralVariable reports whether the root module has a variable whose value a saved plan may not hold.
func (w *Workspace) hasEphemeralVariable() bool {
	for _, file := range tffile.In(w.root, tffile.IsLoaded) {
		for _, block := range tffile.Blocks(tffile.ReadLeniently(file).Body, "variable", "name") {
			if tffile.Attribute(block.Body, "ephemeral") != nil {
				return true
			}
		}
	}
	return false
}

// runOptions returns the [commonOptions], and what a command needs to see the variables.
func runOptions[Option any](w *Workspace, flagsFile string, vars tfvars.Vars) ([]Option, error) {
	files, err := w.variableFiles(flagsFile, vars)
	if err != nil {
		return nil, err
	}
	options := commonOptions[Option](w)
	for _, file := range files {
		options = append(options, any(tfexec.VarFile(file)).(Option)) //nolint:forcetypeassert // as in commonOptions
	}
	return options, nil
}
