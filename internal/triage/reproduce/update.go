package reproduce

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// tryUpdates takes the reported plan for that of a change, and applies the configuration as it was before that.
// It tries the report's own earlier version, and then one with the plan's "before". It returns the attempts that ran.
func (s *search) tryUpdates(ctx context.Context, base attempt) (attempts []attempt, err error) {
	var setups []setup
	if s.earlier != "" {
		given := base.noting("The report's earlier configuration is applied first.")
		given.earlier = s.earlier
		setups = append(setups, given)
	}
	derived, ok := s.withEarlier(base)
	if ok {
		setups = append(setups, derived)
	}
	for _, setup := range setups {
		a, err := s.tryRepairing(ctx, "Trying it as an update", setup)
		if err != nil {
			return nil, err
		}
		if a.Change != nil {
			attempts = append(attempts, a)
		}
		if s.reproduces(a) {
			break
		}
	}
	return attempts, nil
}

// withEarlier returns a setup whose earlier version has the plan's "before" for each symptom that an attempt lacks.
func (s *search) withEarlier(base attempt) (_ setup, ok bool) {
	file := parse(base.hcl)
	for _, symptom := range missingFrom(base.Plan, s.symptoms) {
		// A replacement leaves nothing of what came before it.
		if symptom.Action == tfplan.Update || s.describesChange() {
			editor{file, base.Plan, s.hints.Schema}.replace(symptom, symptom.to, symptom.from)
		}
	}
	if format(file) == base.hcl {
		return setup{}, false
	}
	earlier, err := s.complete(format(file))
	if err != nil {
		return setup{}, false
	}

	// The stand-ins for the earlier values stay, so that the update changes nothing else.
	later := parse(base.hcl)
	for _, block := range parse(earlier.HCL).Body().Blocks() {
		if block.Type() == "resource" && later.Body().FirstMatchingBlock("resource", block.Labels()) == nil {
			later.Body().AppendNewline()
			later.Body().AppendBlock(block)
		}
	}
	derived := base.noting(`A configuration with the plan's "before" is applied first.`)
	derived.hcl, derived.earlier = format(later), earlier.HCL
	return derived, true
}

// changeWords matches the words in which a title tells of a change that its author made.
var changeWords = regexp.MustCompile(`(?i)\b(remov(e|ing|al)|upgrad(e|ing)|unset(ting)?|` +
	`(add|chang|updat|modify|switch|clear|disabl|increas|resiz)ing)\b|` +
	`\b(cannot|can't|unable to|not possible to|fails to) (be )?(updat|chang|disabl|clear|delet|add)`)

// describesChange reports whether the report says that its plan follows a change of the configuration.
func (s *search) describesChange() bool {
	return s.earlier != "" || changeWords.MatchString(s.report.Title)
}

// isUpdateLikelier reports whether the plan's "before" is more likely the author's earlier value than Google's own. Google writes no prose.
func (s *search) isUpdateLikelier() bool {
	return s.describesChange() || slices.ContainsFunc(s.symptoms, func(symptom symptom) bool {
		return slices.ContainsFunc(symptom.lost(), func(f fact) bool { return strings.Contains(f.text, " ") })
	})
}
