package diagnose

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// observeImport imports all that exists. One resource that cannot be imported fails a
// whole plan, so those that an error names are left out of the next attempt.
func (c *checker) observeImport(ctx context.Context) error {
	last := c.latestPlan()
	ids := maps.Clone(last.plan.IDs)
	// The configuration's own blocks import theirs, and a second block is an error.
	first := c.commands[0].plan
	if first != nil {
		maps.DeleteFunc(ids, func(address, _ string) bool { return slices.Contains(first.Imports, address) })
	}
	for len(ids) > 0 {
		c.progressf("Importing %s into empty state", report.Count(len(ids), "resource"))
		planned, err := c.main.workspace.PlanImport(ctx, last.vars, ids)
		refused := refusedImports(err, ids)
		if refused != nil {
			for _, address := range refused {
				delete(ids, address)
				c.leaveOut(address + " was not imported: the provider would not import it by its id.")
			}
			continue
		}
		if err := c.record(ctx, &command{verb: planImport, vars: last.vars, imported: ids, plan: planned}, err); err != nil {
			return err
		}
		// In empty state every output is new. So is what was not imported, whose values
		// are then unknown wherever they are used.
		c.addFindings(AfterImport, slices.DeleteFunc(slices.Clone(planned.Diffs), func(d tfplan.Diff) bool {
			return ids[d.Address] == "" || !isGoogle(d.Address) || tfplan.Holds(d.After, tfplan.Unknown)
		}))
		break
	}
	return nil
}

// refusedImports returns the addresses that a plan's error names: by themselves, their id or their type.
func refusedImports(err error, ids map[string]string) (addresses []string) {
	failure, ok := errors.AsType[*tfcli.Error](err)
	if !ok {
		return nil
	}
	output := tfcli.OneLine(failure.Output)
	for _, address := range slices.Sorted(maps.Keys(ids)) {
		id := regexp.MustCompile(`[ "\[(]` + regexp.QuoteMeta(ids[address]) + `($|[ "\]),:])`)
		unsupported := strings.Contains(output, "resource "+tfplan.TypeOf(address)+" doesn't support import")
		if id.MatchString(output) || strings.Contains(output, `"`+address+`"`) || unsupported {
			addresses = append(addresses, address)
		}
	}
	return addresses
}
