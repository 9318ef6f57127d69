package diagnose

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	hcljson "github.com/hashicorp/hcl/v2/json"

	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/terraform"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
)

// applySetup returns the names of the setup's outputs, which now feed the variables of those names.
func (c *checker) applySetup(ctx context.Context) ([]string, error) {
	if err := c.checkGiven(c.setup, nil); err != nil {
		return nil, err
	}
	if c.proof == nil {
		c.progressf("Applying %s", c.Setup)
	}
	if err := c.applyFromEmpty(ctx, c.setup, nil); err != nil {
		return nil, err
	}
	// Read now, so that a later failure is not blamed on a refusal that the setup got past.
	if err := c.cloud.read(ctx); err != nil {
		return nil, err
	}
	outputs, err := c.setup.workspace.Outputs(ctx)
	if err != nil {
		return nil, err
	}
	if c.earlier != nil {
		if err := c.feed(c.earlier, outputs); err != nil {
			return nil, err
		}
	}
	return slices.Collect(maps.Keys(outputs)), c.feed(c.main, outputs)
}

// feed gives the setup's outputs to a configuration's variables.
func (c *checker) feed(config *configuration, outputs map[string]terraform.Output) error {
	values := map[string]json.RawMessage{}
	var inputs []tfvars.Input
	for name, output := range outputs {
		expression, problems := hcljson.ParseExpression(output.Value, name)
		if problems.HasErrors() {
			return fmt.Errorf("cannot read the output %q: %w", name, tffile.WithoutContent(problems))
		}
		input := tfvars.Input{Name: name, Expression: expression}
		if output.Sensitive {
			c.secrets.add(module.SecretsIn(input)...)
			config.fedSecret = appendNew(config.fedSecret, name)
		}
		if slices.Contains(config.modules.Variables(), name) {
			values[name] = output.Value
			inputs = append(inputs, input)
		}
	}
	c.noteSecrets(config, inputs)
	return config.workspace.SetVariables(values)
}
