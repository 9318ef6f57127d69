package diagnose

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/mutation"
	"github.com/gcpsim/gcpsim/internal/terraform"
	"github.com/gcpsim/gcpsim/internal/yamlfile"
)

// A Gate decides which diffs fail a check. The zero value fails on any.
type Gate struct {
	// FailOn is the mildest verdict that fails: "converges", which is any diff, or "perpetual". "never" fails on none.
	FailOn string
	// MinEvidence excuses a diff whose confirmed cause has weaker evidence.
	MinEvidence mutation.Level
	Accepted    []Accepted
}

const never = "never"

// Validate refuses a setting that means nothing. Call it before the check, which takes long.
func (g Gate) Validate() error {
	if choices := []string{string(Converges), string(Perpetual), never}; g.FailOn != "" && !slices.Contains(choices, g.FailOn) {
		return fmt.Errorf("--fail-on must be one of %q, not %q", choices, g.FailOn)
	}
	if g.MinEvidence != "" && !slices.Contains(mutation.Levels, g.MinEvidence) {
		return fmt.Errorf("--min-evidence must be one of %q, not %q", mutation.Levels, g.MinEvidence)
	}
	return nil
}

// Judge marks the diffs that are excused, and returns the exit status: 2 if any is not, and otherwise 0.
func (g Gate) Judge(result *Result) (status int) {
	for i := range result.Diffs {
		diff := &result.Diffs[i]
		if diff.Excused = g.excuse(*diff); diff.Excused == "" {
			status = 2
		}
	}
	result.UnusedAccepted = nil
	for _, accepted := range g.Accepted {
		if !slices.ContainsFunc(result.Diffs, accepted.covers) {
			result.UnusedAccepted = append(result.UnusedAccepted, accepted.place)
		}
	}
	return status
}

func (g Gate) excuse(diff Diff) string {
	for _, accepted := range g.Accepted {
		if accepted.covers(diff) {
			return "accepted: " + cmp.Or(accepted.Reason, accepted.place)
		}
	}
	rank := func(level mutation.Level) int { return slices.Index(mutation.Levels, level) }
	switch cause := diff.Cause; {
	case g.FailOn == never, g.FailOn == string(Perpetual) && !diff.Perpetual:
		return "--fail-on is " + g.FailOn
	case g.MinEvidence != "" && cause != nil && cause.Confirmed && rank(cause.Evidence) > rank(g.MinEvidence):
		return fmt.Sprintf("its cause is only %s, and --min-evidence is %s", cause.Evidence, g.MinEvidence)
	}
	return ""
}

// Accepted is an entry in a file of diffs that are known and do not fail a check.
type Accepted struct {
	entry
	place              string
	address, attribute *regexp.Regexp
}

// The names of these types appear in error messages.
type (
	file struct {
		Accepted []entry `yaml:"accepted"`
	}
	entry struct {
		Address   string `yaml:"address"`
		Attribute string `yaml:"attribute"`
		Action    string `yaml:"action"`
		Mutation  string `yaml:"mutation"`
		Reason    string `yaml:"reason"`
	}
)

// LoadAccepted reads a YAML or JSON file of accepted diffs.
func LoadAccepted(path string) ([]Accepted, error) {
	var f file
	at, err := yamlfile.Read(path, &f)
	if err != nil {
		return nil, err
	}
	actions := []terraform.Action{terraform.Update, terraform.Replace, terraform.Create, terraform.Delete}
	accepted := make([]Accepted, len(f.Accepted))
	for i, e := range f.Accepted {
		at := at.Key("accepted").Item(i)
		at.Require(strings.TrimSpace(e.Address) != "", "an accepted diff needs an address")
		at.Key("action").Require(e.Action == "" || slices.Contains(actions, terraform.Action(e.Action)), "action must be one of %q, not %q", actions, e.Action)
		// Plans print "disk[0].size", so people will write that too.
		attribute := strings.NewReplacer(`["`, ".", `"]`, "", "[", ".", "]", "").Replace(cmp.Or(e.Attribute, "*"))
		accepted[i] = Accepted{e, at.String(), wildcard(e.Address, `(\[.*\])?`), wildcard(attribute, `(\..*)?`)}
	}
	return accepted, at.Err()
}

// wildcard matches a text in which only "*" is special, since addresses have brackets.
func wildcard(text, suffix string) *regexp.Regexp {
	return regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(text)), `\*`, ".*") + suffix + `$`)
}

func (a Accepted) covers(diff Diff) bool {
	return a.address.MatchString(diff.Address) && a.attribute.MatchString(diff.Attribute) &&
		(a.Action == "" || a.Action == string(diff.Action)) &&
		(a.Mutation == "" || diff.Cause != nil && diff.Cause.Mutation == a.Mutation)
}
