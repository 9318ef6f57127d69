package diagnose

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

// Probe finds the diffs of each step's first plan. It is as safe as [Check], but applies
// no plan again and seeks no cause. A run that Terraform fails gives a [*tfcli.Error],
// and a release that the platform lacks an [*install.MissingError].
func Probe(ctx context.Context, options Options) (*Result, error) {
	c := &checker{Options: options, firstPlanOnly: true}
	defer c.close()
	err := c.prepare(ctx)
	if err == nil {
		err = c.explainFailure(ctx, c.probe(ctx))
	}
	missing, ok := errors.AsType[*install.MissingError](err)
	if ok {
		return nil, missing
	}
	failure, ok := errors.AsType[*tfcli.Error](err)
	if ok {
		_, more, _ := strings.Cut(err.Error(), failure.Error())
		return nil, &tfcli.Error{Command: failure.Command, Output: c.withRefusals(c.secrets.hide(failure.Output + more))}
	}
	if err != nil {
		return nil, errors.New(c.secrets.hide(err.Error()))
	}
	return c.result(), nil
}

func (c *checker) probe(ctx context.Context) error {
	if !slices.ContainsFunc(c.providers(), func(p install.Provider) bool { return strings.HasPrefix(p.Source, "hashicorp/google") }) {
		return fmt.Errorf("%s does not use the Google provider", c.Dir)
	}
	return c.firstRun(ctx)
}
