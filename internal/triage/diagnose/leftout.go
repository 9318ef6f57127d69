package diagnose

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// makeSafe edits the private copy until all that remains is harmless or allowed.
func (c *checker) makeSafe(config *configuration) error {
	modules, workspace := config.modules, config.workspace
	// This comes first, so that nothing is left out for the sake of credentials that are not used.
	if err := modules.UnsetEndpoints(workspace.Rewrite); err != nil {
		return err
	}
	if err := c.giveRemoteStates(config); err != nil {
		return err
	}
	if err := modules.ConfineWrites(workspace.Top(), c.Allow, workspace.Rewrite); err != nil {
		return err
	}
	if c.Allow.IsZero() { // what is allowed may wait for something real
		if err := modules.SkipSleeps(workspace.Rewrite); err != nil {
			return err
		}
	}
	skip := modules.SkipUnsafe
	if c.SkipUnsupported {
		skip = modules.SkipUnsupported
	}
	omitted, err := skip(c.Allow, workspace.Rewrite)
	if err != nil {
		return err
	}
	config.noteOmissions(omitted)
	return modules.CheckSafe(c.Allow)
}

// leaveOutAt takes out of a configuration what stands at some places, each for its reason. It reports false if nothing does.
func (c *checker) leaveOutAt(config *configuration, reasons map[module.Place]string) (bool, error) {
	omitted, found, err := config.modules.SkipAt(reasons, config.workspace.Rewrite)
	config.noteOmissions(omitted)
	return found, err
}

func (config *configuration) noteOmissions(omitted module.Omissions) {
	config.skipped = append(config.skipped, omitted.Skipped...)
	config.provisioners = append(config.provisioners, omitted.Provisioners...)
	config.standInValues = append(config.standInValues, omitted.Values...)
}

// addOmissions adds what was taken out of the configurations, and what stands in for it.
func (c *checker) addOmissions(result *Result) {
	limits := &result.Limits
	applied := map[string]bool{}
	for _, address := range result.Checked {
		applied[tfplan.Declared(address)] = true
	}
	for _, config := range c.configurations() {
		for _, skipped := range config.skipped {
			if isGoogle(skipped.Address) && config == c.main && !c.SkipUnsupported {
				limits.Unchecked = append(limits.Unchecked, Unchecked{
					Address: skipped.Address, Reason: "It was left out: " + skipped.Reason, Next: leftOutAdvice,
				})
			} else {
				limits.Skipped = appendNew(limits.Skipped, skipped)
			}
		}
		for _, provisioner := range config.provisioners {
			if applied[provisioner.Address] || config == c.setup {
				limits.Provisioners = appendNew(limits.Provisioners, provisioner)
			}
		}
		for _, value := range config.standInValues {
			limits.StandInValues = appendNew(limits.StandInValues, value)
		}
	}
	if c.main != nil && c.main.standInValues != nil && len(applied) > 0 {
		limits.Notes = append(limits.Notes, c.standInValueNotes(applied)...)
	}
}

// standInValueNotes says where a real value may have given another result. It takes the declared addresses that were applied.
func (c *checker) standInValueNotes(applied map[string]bool) (notes []string) {
	for _, address := range c.main.modules.CountedByStandIns() {
		if !applied[address] {
			notes = append(notes, address+" has no instance, which a stand-in value may have decided.")
		}
	}
	for _, f := range c.findings {
		if slices.ContainsFunc(tfplan.Strings(f.After), module.LooksMadeUp) {
			notes = appendNew(notes, tfplan.Declared(f.Address)+" has a diff in a stand-in value, and the real value may have none.")
		}
	}
	return notes
}

const leftOutAdvice = "Give it what it lacks, as with --remote-state, --seed or a variable, or accept the rest with --skip-unsupported."
