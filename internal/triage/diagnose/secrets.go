package diagnose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

// secrets are the sensitive strings, numbers and map keys of a run. Terraform hides them only
// where they are marked, and neither an API's error, the journal nor a provider's copy of one is.
type secrets struct {
	known     matcher // hidden everywhere
	suspected matcher // hidden in messages; it includes the known
}

func (s *secrets) add(values ...string) {
	for _, value := range values {
		s.known.add(value)
	}
	s.suspect(values...)
}

// suspect adds values that a secret may be made of. They are hidden only in messages,
// which can come before a plan has told what is sensitive.
func (s *secrets) suspect(values ...string) {
	for _, value := range values {
		s.suspected.add(value)
		// Terraform quotes a heredoc with a number before each line, and may quote only a part.
		for line := range strings.Lines(value) {
			if len(strings.TrimSpace(line)) >= shortSecret {
				s.suspected.add(line)
			}
		}
	}
}

// hide takes the secrets out of a message, and all that it quotes from a variables file.
func (s *secrets) hide(message string) string {
	return s.suspected.hide(dropSnippets(message, func(file string) bool { return !tffile.IsConfiguration(file) }))
}

// snippet matches the lines of a file that a diagnostic quotes. Its groups are the place and the file's name.
var snippet = regexp.MustCompile(`(?m)^( +on (.+?) line \d+)(?:, in .*)?:(?:\r?\n *\d+:.*)+`)

// dropSnippets leaves only the file's name and the line number where Terraform quotes a secret file.
func dropSnippets(message string, isSecret func(file string) bool) string {
	return snippet.ReplaceAllStringFunc(message, func(quoted string) string {
		groups := snippet.FindStringSubmatch(quoted)
		if isSecret(groups[2]) {
			return groups[1]
		}
		return quoted
	})
}

// hideResult hides the secrets in every part of a result that can hold a value.
func (s *secrets) hideResult(result *Result) {
	for i, diff := range result.Diffs {
		result.Diffs[i] = s.hideDiff(diff)
	}
	for i, field := range result.Limits.UnknownFields {
		result.Limits.UnknownFields[i].Field = s.known.hide(field.Field)
	}
	for i, unlisted := range result.Limits.Unlisted {
		result.Limits.Unlisted[i].Name = s.known.hide(unlisted.Name)
	}
	for i, doubt := range result.Limits.Doubts {
		result.Limits.Doubts[i].Address, result.Limits.Doubts[i].Attribute = s.hideAddress(doubt.Address), s.hidePath(doubt.Attribute)
	}
	for i, u := range result.Limits.Unchecked {
		result.Limits.Unchecked[i].Address, result.Limits.Unchecked[i].Reason = s.hideAddress(u.Address), s.hide(u.Reason)
	}
	for i, value := range result.Limits.StandInValues {
		result.Limits.StandInValues[i].Reference = s.hide(value.Reference)
	}
	for i, skipped := range result.Limits.Skipped {
		result.Limits.Skipped[i].Reason = s.hide(skipped.Reason)
	}
	for i, seed := range result.Limits.Assumed {
		result.Limits.Assumed[i] = s.hideSeed(seed)
	}
	replaceEach(result.Checked, s.hideAddress)
	replaceEach(result.Limits.Generic, s.hideAddress)
	replaceEach(result.Errors, s.hide)
	replaceEach(result.Limits.NotImplemented, s.hide) // a URL may hold a name
	replaceEach(result.Limits.Notes, s.hide)
}

// hideSeed leaves only the API of a stand-in that holds a secret.
func (s *secrets) hideSeed(seed standin.Seed) standin.Seed {
	texts := append(tfplan.Strings(map[string]any(seed.Body)), seed.Path, nameAt(seed.Path), seed.Project)
	if !slices.ContainsFunc(texts, func(text string) bool { return s.hide(text) != text }) {
		return seed
	}
	api, _, _ := strings.Cut(seed.Path, "/")
	return standin.Seed{Path: api + "/" + string(tfplan.Sensitive), Body: map[string]any{}}
}

func replaceEach(texts []string, replace func(string) string) {
	for i, text := range texts {
		texts[i] = replace(text)
	}
}

var instanceKey = regexp.MustCompile(`\["(\\.|[^"\\])*"\]`)

// hideAddress hides secrets in the keys of instances. The rest of an address is names from the configuration.
func (s *secrets) hideAddress(address string) string {
	return instanceKey.ReplaceAllStringFunc(address, s.known.hide)
}

// hidePath hides secrets in the path of an attribute or a field. Its first step is a name from a schema.
func (s *secrets) hidePath(path string) string {
	end := strings.IndexAny(path, ".[")
	if end < 0 {
		return path
	}
	return path[:end] + s.known.hide(path[end:])
}

// taints reports whether any of some values holds a secret, or a placeholder for one.
func (s *secrets) taints(values ...any) bool {
	texts := slices.Concat(tfplan.Strings(values), tfplan.Scalars(values), tfplan.Keys(values))
	return tfplan.Holds(values, tfplan.Sensitive) || slices.ContainsFunc(texts, func(text string) bool { return s.known.hide(text) != text })
}

// hideDiff hides a diff's values together: what the server made of a secret gives it
// away as well, though it may look quite unlike it.
func (s *secrets) hideDiff(d Diff) Diff {
	var traced []*any
	if d.Cause != nil {
		cause := *d.Cause
		cause.Field = s.hidePath(cause.Field)
		d.Cause = &cause
		traced = append(traced, &cause.Sent, &cause.Stored, &cause.Returned)
	}
	if d.Nearest != nil {
		nearest := *d.Nearest
		nearest.Field = s.hidePath(nearest.Field)
		d.Nearest = &nearest
		traced = append(traced, &nearest.Sent, &nearest.Stored, &nearest.Returned)
	}
	var trace []any
	for _, value := range traced {
		trace = append(trace, *value)
	}
	inPlan, inTrace := d.Secret || s.taints(d.Before, d.After), s.taints(trace...)
	if inPlan || inTrace {
		conceal(traced...)
	}
	if inPlan || inTrace && tfplan.CountIn(tfplan.Scalars(trace), tfplan.Scalars(d.Before)) > 0 {
		conceal(&d.Before, &d.After)
	}
	d.Address, d.Attribute = s.hideAddress(d.Address), s.hidePath(d.Attribute)
	d.Note, d.ApplyError = s.hide(d.Note), s.hide(d.ApplyError)
	d.Why, d.Other = s.hideAddress(d.Why), s.hideAddress(d.Other)
	d.Trace, d.Otherwise, d.Leader = nil, nil, nil
	if d.Secret {
		d.Request, d.ApplyError = nil, withholdDiagnostics(d.ApplyError, func(string, int) bool { return true })
	}
	d.Parts = slices.Clone(d.Parts)
	replaceEach(d.Parts, s.known.hide)
	if d.Request != nil {
		request := *d.Request
		request.URL = s.hide(request.URL) // it holds the resource's name
		d.Request = &request
	}
	return d
}

func conceal(values ...*any) {
	for _, value := range values {
		if *value != nil && *value != any(tfplan.Unknown) {
			*value = tfplan.Sensitive
		}
	}
}
