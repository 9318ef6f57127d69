// Package scaffold writes the folder of a new scenario, as docs/scenarios.md describes it.
package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/rules"
	"github.com/gcpsim/gcpsim/internal/text/yamlfile"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// DefaultProvider is the release for a report that names none.
const DefaultProvider = "7.33.0"

// The names of a scenario's files.
const (
	RulesName  = "rules.yaml"
	earlierDir = "before"
)

// A Scenario is one that has yet to be saved. It applies a configuration and plans.
type Scenario struct {
	Title, Report, AsOf string
	Cause               Cause
	Provider            string

	HCL     string
	Earlier string // applied first, if there is an update step
	Rules   []rules.Rule
	// EndsWithChange makes the plan that of the change from Earlier, which is then not applied.
	EndsWithChange bool
	Diffs          []tfplan.Diff

	Switches         []behaviour.Switch // the user's, which [CheckSwitches] has passed
	Disabled, Lifted []string           // more mutations and refusals to turn off
	Control          *Control
}

// A Cause is as a scenario spells it. The zero value is an unknown one.
type Cause struct {
	In          string `yaml:"in"`
	Mutation    string `yaml:"mutation,omitempty"`
	Explanation string `yaml:"explanation,omitempty"`
}

// A Control is a second case, which takes the same steps with the cause off.
type Control struct {
	Disabled []string
	Diffs    []tfplan.Diff
}

// CheckFree returns an error if [Scenario.Save] would refuse a folder.
func CheckFree(dir string) error {
	_, err := os.Lstat(dir)
	if err == nil {
		return fmt.Errorf("%s exists already, and is never overwritten", dir)
	}
	_, err = os.Stat(filepath.Dir(filepath.Clean(dir)))
	return err
}

// Save makes the folder, which must not exist, and leaves nothing if it fails.
func (s Scenario) Save(dir string) error {
	s.Title = cmp.Or(s.Title, filepath.Base(dir))
	files, err := s.files()
	if err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return cmp.Or(CheckFree(dir), err)
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666))
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(dir))
	}
	return nil
}

func (s Scenario) files() (files map[string][]byte, err error) {
	files = map[string][]byte{"main.tf": []byte(s.HCL)}
	if s.Earlier != "" {
		files[filepath.Join(earlierDir, "main.tf")] = []byte(s.Earlier)
	}
	if s.Rules != nil {
		files[RulesName], err = RulesFile(s.Rules)
		if err != nil {
			return nil, err
		}
	}
	files["scenario.yaml"], err = yamlfile.Marshal("A plan must show the diffs that are listed under it, and no other.", s.description())
	return files, err
}

// RulesFile returns the text of a scenario's rules file.
func RulesFile(inferred []rules.Rule) ([]byte, error) {
	const comment = `Inferred from one reported plan, which cannot show what a behaviour depends on. Add a "when" if you know.`
	return yamlfile.Marshal(comment, rules.File{Mutations: inferred})
}
