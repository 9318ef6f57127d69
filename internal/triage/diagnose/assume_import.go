package diagnose

import (
	"context"
	"path"
	"slices"

	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

// standInsImportedBy returns the addresses that a plan imports from stand-ins. Without a seed or a setup, all that
// exists is as good as one: a project from its first use, and what a project has by default.
func (c *checker) standInsImportedBy(planned *tfplan.Plan) []string {
	if c.Assume && !c.Seeded && c.setup == nil {
		return planned.Imports
	}
	return slices.DeleteFunc(slices.Clone(planned.Imports), func(address string) bool {
		return !slices.ContainsFunc(c.assumed, func(seed standin.Seed) bool { return isImportedFrom(seed, planned, address) })
	})
}

func isImportedFrom(seed standin.Seed, planned *tfplan.Plan, address string) bool {
	return nameAt(seed.Path) == path.Base(planned.IDs[address]) && isOfKind(tfplan.TypeOf(address), kindAt(seed.Path))
}

// replaceStandIns deletes the stand-ins that a plan would import only to replace them, and takes out their import blocks,
// so that the resources are created. Terraform may not replace them, as with prevent_destroy or deletion_protection.
// It reports whether there were any.
func (c *checker) replaceStandIns(ctx context.Context, config *configuration, planned *tfplan.Plan) (bool, error) {
	if planned == nil || config == c.earlier {
		return false, nil
	}
	imported := c.standInsImportedBy(planned)
	isReplaced := map[string]bool{} // by declared address
	for _, diff := range planned.Diffs {
		isProject := tfplan.TypeOf(diff.Address) == "google_project" // no update takes it out of the organization that it starts in
		if (diff.Action == tfplan.Replace || isProject) && slices.Contains(imported, diff.Address) {
			isReplaced[tfplan.Declared(diff.Address)] = true
		}
	}
	reasons := map[module.Place]string{}
	for place, target := range config.modules.Imports() {
		if isReplaced[target] {
			reasons[place] = "it imports a stand-in"
		}
	}
	if len(reasons) == 0 {
		return false, nil
	}

	c.progressf("Left out %s whose stand-ins would be replaced: trying again", report.Count(len(reasons), "import block"))
	before := slices.Clone(c.assumed)
	c.withdraw(ctx, func(seed standin.Seed) bool {
		return slices.ContainsFunc(imported, func(address string) bool {
			return isReplaced[tfplan.Declared(address)] && isImportedFrom(seed, planned, address)
		})
	})
	for _, seed := range before {
		if slices.Contains(c.withdrawn, seed.Path) {
			c.replaced = append(c.replaced, seed)
		}
	}
	return c.leaveOutAt(config, reasons)
}
