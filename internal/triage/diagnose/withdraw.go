package diagnose

import (
	"context"
	"maps"
	"regexp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

// withdrawDeclared deletes the stand-ins for what the configuration turns out to declare.
// A plan lacks all that depends on a data source which fails, so the one from before the latest stand-ins could not tell.
func (c *checker) withdrawDeclared(ctx context.Context, config *configuration, before *tfplan.Plan) {
	unplanned := config.modules.Resources()
	for address := range before.Planned {
		unplanned = slices.DeleteFunc(unplanned, func(declared string) bool { return declared == tfplan.Declared(address) })
	}
	isInDoubt := func(seed standin.Seed) bool {
		return slices.ContainsFunc(unplanned, func(address string) bool { return isOfKind(tfplan.TypeOf(address), kindAt(seed.Path)) })
	}
	if !slices.ContainsFunc(c.assumed, isInDoubt) {
		return
	}
	planned, _ := c.planAsFarAsPossible(ctx, config)
	if planned == nil {
		return
	}
	maps.DeleteFunc(planned.Planned, func(address string, _ map[string]any) bool { return planned.IDs[address] != "" }) // made, or imported
	c.withdraw(ctx, func(seed standin.Seed) bool { return isDeclared(planned, seed) })
}

// providerCrashed matches the errors about the calls that a provider was serving when it ended.
var providerCrashed = regexp.MustCompile(`(?m)^Error: Plugin did not respond`)

// recoverFromCrash withdraws the newest stand-ins that skipped the server's rules, if the provider has crashed since.
// They lack fields that Google always gives. It reports whether there were any.
func (c *checker) recoverFromCrash(ctx context.Context, config *configuration, failed attempt) (bool, error) {
	isSuspect := func(seed standin.Seed) bool { return slices.Contains(c.incomplete, seed.Path) }
	if !providerCrashed.MatchString(failed.failure.Output) || !c.withdraw(ctx, isSuspect) {
		return false, nil
	}
	c.progressf("The provider crashed, perhaps on a stand-in: trying again without")
	if config != c.main {
		return true, nil
	}
	return true, c.keepProvider(ctx, config)
}

// withdraw deletes some stand-ins for good, and reports whether it deleted any.
func (c *checker) withdraw(ctx context.Context, isWrong func(standin.Seed) bool) bool {
	before := len(c.withdrawn)
	for i, seed := range slices.Backward(c.assumed) {
		deletion := engine.DirectWrite{Action: journal.Deleted, Path: seed.Path, Project: seed.Project}
		if isWrong(seed) && c.cloud.admin.Write(ctx, deletion) == nil {
			c.assumed = slices.Delete(c.assumed, i, i+1)
			c.withdrawn = append(c.withdrawn, seed.Path)
		}
	}
	return len(c.withdrawn) > before
}
