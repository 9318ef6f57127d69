package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
)

// keysOf lists the kinds of rule, with the keys that are particular to each.
var keysOf = map[mutation.Kind][]string{
	mutation.KindDefault:      {"value"},
	mutation.KindInject:       {"value"},
	mutation.KindCanonicalize: {"replace", "case", "match", "to"},
	mutation.KindResolve:      {"replace", "case", "match", "to"},
	mutation.KindOmit:         {"value"},
	mutation.KindRetain:       nil,
	mutation.KindReorder:      {"order", "by"},
	mutation.KindWriteOnly:    nil,
	mutation.KindOverride:     {"value"},
}

// checkKeys reports whether the rule's kind is known, and takes all the keys that were given.
func (r placedRule) checkKeys() bool {
	form, takes := "of the kind "+string(r.Kind), keysOf[r.Kind]
	switch {
	case r.Defaults != nil:
		form, takes = "with defaults", nil
		if r.Kind != "" || r.Field != "" || r.Func != "" {
			return r.ok("defaults", errors.New("the tree takes the place of kind, field and func"))
		}
	case !r.ok("kind", oneOf(r.Kind, slices.Sorted(maps.Keys(keysOf))...)):
		return false
	case r.Func != "":
		form, takes = "with a func", nil
	}
	given := map[string]bool{
		"value": r.Value != nil, "replace": r.Replace != nil, "case": r.Case != "", "match": r.Match != "",
		"to": r.raw.To != nil, "order": r.Order != nil, "by": r.By != "",
	}
	fits := true
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if given[key] && !slices.Contains(takes, key) {
			fits = r.ok(key, fmt.Errorf("a rule %s does not take this key; it takes %s", form, cmp.Or(strings.Join(takes, ", "), "no value")))
		}
	}
	return fits
}

// rule builds what the rule does to a field. After a mistake, the result is of no use.
func (r placedRule) rule(field schemas) mutation.Rule {
	switch r.Kind {
	case mutation.KindDefault:
		return mutation.Default(r.Field, r.value(field))
	case mutation.KindInject:
		r.Key("field").Require(field.are(discovery.Map, discovery.List, discovery.Message),
			"field: inject adds to a map, a list or an object, and %q is none: use default", r.Field)
		return mutation.Inject(r.Field, r.value(field))
	case mutation.KindOverride:
		return mutation.Override(r.Field, r.value(field))
	case mutation.KindCanonicalize, mutation.KindResolve:
		rule := mutation.Canonicalize(r.Field, r.respelling(field))
		rule.Kind = r.Kind // a file's table stands in for the look-up
		return rule
	case mutation.KindOmit:
		if r.Value == nil {
			return mutation.Omit(r.Field)
		}
		only := r.value(field)
		return mutation.Omit(r.Field, func(value any) bool { return document.Equal(value, only) })
	case mutation.KindRetain:
		if r.phases() == mutation.Render {
			return mutation.Restore(r.Field)
		}
		r.Key("phase").Require(r.phases()&^mutation.Update == 0, "phase: retain applies either on update or on read")
		return mutation.Retain(r.Field)
	case mutation.KindReorder:
		return mutation.Reorder(r.Field, r.comparison(field))
	default:
		r.Key("phase").Require(r.phases()&mutation.Write == 0, "phase: write-only applies on read; omit keeps a value from being stored")
		return mutation.WriteOnly(r.Field)
	}
}

func (r placedRule) value(field schemas) any {
	if r.Value == nil {
		r.ok("value", fmt.Errorf("a rule of the kind %s needs one", r.Kind))
		return nil
	}
	if !field.are(field[0].Type) {
		r.ok("field", fmt.Errorf("%q stands for fields of several types, so no value fits them all", r.Field))
		return nil
	}
	value, err := field.typed(r.raw.Value.Tree)
	r.ok("value", err)
	return value
}

func (r placedRule) respelling(field schemas) func(string) string {
	ways := slices.DeleteFunc([]bool{len(r.Replace) > 0, r.Case != "", r.raw.To != nil}, func(given bool) bool { return !given })
	switch {
	case len(ways) != 1 || r.Replace != nil && r.Match != "" || r.raw.To != nil && r.Match == "":
		r.ok("kind", fmt.Errorf("%s needs exactly one of replace, case, and match with to", r.Kind))
	case field.are(discovery.List):
		r.ok("field", fmt.Errorf("%q is a list: write %q for its items", r.Field, r.Field+"[]"))
	case r.Replace != nil && field.are(discovery.Int64, discovery.Uint64):
		return r.table(field)
	case !field.are(discovery.String, discovery.Timestamp, discovery.Duration):
		r.ok("field", fmt.Errorf("%s changes text, and %q is not text: use override with when", r.Kind, r.Field))
	case r.Case != "":
		return r.recasing()
	case r.Match != "":
		return r.substitution()
	default:
		return r.table(field)
	}
	return nil
}

// table keeps both sides as they were typed, since their spelling is what the rule is about.
func (r placedRule) table(field schemas) func(string) string {
	for _, from := range slices.Sorted(maps.Keys(r.Replace)) {
		for _, text := range []string{from, r.Replace[from]} {
			_, err := field.typed(text)
			r.Key("replace").Key(from).Require(err == nil, "replace: %v", err)
		}
	}
	return func(text string) string {
		if replacement, ok := r.Replace[text]; ok {
			return replacement
		}
		return text
	}
}

// match returns nil after a mistake.
func (r placedRule) match() *regexp.Regexp {
	match, err := regexp.Compile(r.Match)
	if err != nil {
		r.ok("match", fmt.Errorf("not a regular expression in RE2's syntax: %.200q", strings.TrimPrefix(err.Error(), "error parsing regexp: ")))
	}
	return match
}

// recasing changes the case of a whole text, or only of the first match, or only of that match's last group.
func (r placedRule) recasing() func(string) string {
	r.ok("case", oneOf(r.Case, "upper", "lower"))
	recase := map[string]func(string) string{"upper": strings.ToUpper, "lower": strings.ToLower}[r.Case]
	if r.Match == "" {
		return recase
	}
	match := r.match()
	return func(text string) string {
		bounds := match.FindStringSubmatchIndex(text)
		if bounds == nil || bounds[len(bounds)-1] < 0 {
			return text
		}
		start, end := bounds[len(bounds)-2], bounds[len(bounds)-1]
		return text[:start] + recase(text[start:end]) + text[end:]
	}
}

var groupInTemplate = regexp.MustCompile(`\$(?:\$|\{(\w+)\}|(\w+))`)

func (r placedRule) substitution() func(string) string {
	match := r.match()
	if match == nil {
		return nil
	}
	// The library would put nothing for a group that is not there, and reads $1a as the group "1a".
	for _, parts := range groupInTemplate.FindAllStringSubmatch(r.To, -1) {
		group := parts[1] + parts[2]
		number, err := strconv.Atoi(group)
		r.Key("to").Require(group == "" || match.SubexpIndex(group) >= 0 || err == nil && number <= match.NumSubexp(),
			"to: match has no group %.80q; write ${1} before a letter or a digit, and $$ for a dollar sign", group)
	}
	return func(text string) string { return match.ReplaceAllString(text, r.To) }
}

// comparison puts the items in "order" first, and sorts the rest.
func (r placedRule) comparison(field schemas) func(a, b any) int {
	if !field.are(discovery.List) {
		r.ok("field", fmt.Errorf("reorder sorts a list, and %q is not one", r.Field))
		return nil
	}
	keys, err := field.at(document.Join("[]", r.By))
	if err == nil && !keys.areScalar() {
		err = errors.New("a list of objects is sorted by one plain field of theirs, which this key must name")
	}
	if !r.ok("by", err) {
		return nil
	}
	first := make([]any, len(r.raw.Order))
	for i, item := range r.raw.Order {
		first[i], err = keys.typed(item.Tree)
		r.Key("order").Item(i).Require(err == nil, "order: %v", err)
	}
	keyOf := func(item any) (rank int, text string) {
		key := document.Object{"item": item}.Get(document.Join("item", r.By))
		rank = slices.Index(first, key)
		if rank < 0 {
			rank = len(first)
		}
		return rank, fmt.Sprint(cmp.Or(key, ""))
	}
	compare := strings.Compare
	if keys.are(discovery.Int32, discovery.Uint32, discovery.Int64, discovery.Uint64, discovery.Float) {
		compare = func(a, b string) int { return number(a).Cmp(number(b)) }
	}
	return func(a, b any) int {
		rankA, textA := keyOf(a)
		rankB, textB := keyOf(b)
		return cmp.Or(cmp.Compare(rankA, rankB), compare(textA, textB))
	}
}

// number reads any of the APIs' numbers exactly. One that is absent is zero.
func number(text string) *big.Rat {
	if n, ok := new(big.Rat).SetString(text); ok {
		return n
	}
	return new(big.Rat)
}
