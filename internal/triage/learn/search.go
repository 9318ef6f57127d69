package learn

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/rules"
	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/text/yamlfile"
)

// maxTrials bounds the replays of one log, each of which tries one rule.
const maxTrials = 500

// A search looks for the rules that close a log's gaps.
type search struct {
	*parsedLog
	accepted []rules.Rule
	open     []gap // those that remain with the accepted rules
	ids      map[string]bool
	trials   int
	// results counts the writes whose result the log shows. A rule that lowers it has got a write refused.
	results int
}

// rulesFile returns the rules that a log teaches, or nil if it has no write with a result.
func (l *parsedLog) rulesFile(ctx context.Context, notes *notes) ([]byte, error) {
	box, err := newSandbox(l.options)
	if err != nil {
		return nil, err
	}
	known, err := box.admin.Behaviours(ctx, behaviour.Mutation, "")
	if err != nil {
		box.close()
		return nil, err
	}
	outcomes, err := l.replay(ctx, box, notes)
	if err != nil || len(outcomes) == 0 {
		return nil, err
	}
	s := search{parsedLog: l, accepted: []rules.Rule{}, open: gapsOf(outcomes), ids: map[string]bool{}, results: len(outcomes)}
	for _, m := range known {
		s.ids[m.ID] = true
	}
	tried := map[string]bool{}
	for {
		i := slices.IndexFunc(s.open, func(g gap) bool { return !tried[g.id()] })
		if i < 0 || ctx.Err() != nil {
			break
		}
		tried[s.open[i].id()] = true
		s.close(ctx, s.open[i])
	}
	s.explain(notes)
	notes.addf("compared %s with gcpsim's, and learned %s", report.Count(len(outcomes), "result"), report.Count(len(s.accepted), "rule"))
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return marshalRules(s.accepted)
}

func marshalRules(learned []rules.Rule) ([]byte, error) {
	return yamlfile.Marshal("Learned from a Terraform log. Read each rule, then load them with --mutations.", rules.File{Mutations: learned})
}

// close keeps the first of a gap's rules that closes it and opens no other.
func (s *search) close(ctx context.Context, g gap) {
	proposals, _ := g.propose(s.secrets)
	for _, rule := range proposals {
		s.trials++
		if s.trials > maxTrials {
			return
		}
		rule.ID = s.newID(rule, g)
		left, err := s.try(ctx, append(slices.Clip(s.accepted), rule))
		if err == nil && s.isProgress(g, left) {
			s.accepted = append(s.accepted, rule)
			s.open = left
			s.ids[rule.ID] = true
			return
		}
	}
}

// try returns the gaps that some rules leave. It loads the very text that would be printed.
func (s *search) try(ctx context.Context, candidates []rules.Rule) ([]gap, error) {
	file, err := marshalRules(candidates)
	if err != nil {
		return nil, err
	}
	box, err := newSandboxWith(s.options, emulator.MutationsFile, file)
	if err != nil {
		return nil, err
	}
	outcomes, err := s.replay(ctx, box, new(notes))
	if err == nil && len(outcomes) < s.results {
		err = errNoFit
	}
	return gapsOf(outcomes), err
}

// isProgress reports whether a gap has closed and no new one has opened.
// One new gap is allowed: once a missing item is in its list, that list may turn out to be in another order.
func (s *search) isProgress(closed gap, left []gap) bool {
	was := map[string]bool{}
	for _, g := range s.open {
		was[g.id()] = true
	}
	return !slices.ContainsFunc(left, func(g gap) bool {
		sameList := g.shape == otherOrder && closed.shape == missingEntry && g.path == closed.path
		return g.id() == closed.id() || !was[g.id()] && !sameList
	})
}

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// newID names a rule like learned.resourcePolicies.start-time-canonicalize.
func (s *search) newID(rule rules.Rule, g gap) string {
	_, collection, _ := strings.Cut(rule.Resource, ".")
	words := strings.ToLower(wordStart.ReplaceAllString(g.fieldName(), "$1-$2")) + "-" + string(rule.Kind)
	first := "learned." + collection + "." + strings.Trim(notInID.ReplaceAllString(words, "-"), "-")
	id := first
	for n := 2; s.ids[id]; n++ {
		id = fmt.Sprint(first, "-", n)
	}
	return id
}

// explain tells why each gap that is still open has no rule.
func (s *search) explain(notes *notes) {
	var oneOffs []string
	for _, g := range s.open {
		_, err := g.propose(s.secrets)
		switch {
		case errors.Is(err, errOneOff):
			oneOffs = append(oneOffs, fmt.Sprintf("%s %.100s", g.Kind, g.pattern()))
			continue
		case err == nil && s.trials > maxTrials:
			err = fmt.Errorf("learn tries at most %d rules, so cut the log down to the resource in question", maxTrials)
		case err == nil:
			err = errNoFit
		}
		notes.addf("line %d: no rule for %s %.200s: %s", g.line, g.Kind, g.pattern(), err)
	}
	slices.Sort(oneOffs)
	if oneOffs != nil {
		notes.addf("left out as %s: %s", errOneOff, strings.Join(slices.Compact(oneOffs), ", "))
	}
}
