package fragment

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/gcpsim/gcpsim/internal/server/clientenv"
)

var (
	// placeholder matches what authors write in the place of a name.
	placeholder = regexp.MustCompile(`<[^<>]*>|\[[^\[\]]*\]|\{+[^{}]*\}+|\*+|\.{3,}|…|\$?\b[A-Z][A-Z_-]{2,}\b|X{3,}`)
	projectPart = regexp.MustCompile(`\bprojects/[^/]*`)
	placePart   = regexp.MustCompile(`\b(regions|zones|locations)/[^/]*`)
)

// repairRedactions gives valid values to the attributes whose own were redacted into something invalid.
func (c *completer) repairRedactions() {
	for _, a := range c.root.attributes() {
		if !a.top().isResource() && a.kind() != "provider" || isKeywords(a) || isMeta(a) {
			continue
		}
		values, _ := c.valuesOf(a)
		if len(values) != 1 || !values[0].IsWhollyKnown() {
			continue
		}
		s, texts := c.slotOf(a), c.textsOf(a)
		var repaired []any
		for _, text := range texts {
			repaired = append(repaired, c.repair(text, s))
		}
		if slices.EqualFunc(texts, repaired, func(text string, value any) bool { return value == text }) {
			continue
		}
		how := "a valid value, in place of " + brief(a.expr)
		switch {
		case slices.Contains(repaired, nil):
			c.remove(a, a.address()+", whose value is not valid")
		case isString(values[0]):
			c.change(a, literal(repaired[0]), how)
		default:
			c.change(a, literal(repaired), how)
		}
	}
}

// repair returns a text if it is valid for a slot, and otherwise the nearest value that is.
// Equal texts get equal names, so what referred to each other still does.
func (c *completer) repair(text string, s slot) any {
	isValid := func(text string) bool { return true }
	rule := ruleAt(s.path)
	kind := standInAt(s.path)
	isLink := kind != nil
	switch {
	case text == "":
	case s.ty == cty.Number:
		isValid = func(text string) bool { _, err := cty.ParseNumberVal(text); return err == nil }
	case isLink:
		isValid = func(text string) bool { return !placeholder.MatchString(text) && !strings.Contains(text, " ") }
		text = c.repairPlaces(text, s.block)
	case rule != nil && rule.Valid != nil:
		isValid = rule.Valid.MatchString
	}
	if isValid(text) {
		return text
	}
	if shown, ok := s.shown.(string); ok && isValid(shown) && !isLink {
		return shown
	}
	named := placeholder.ReplaceAllStringFunc(text, func(part string) string {
		return cmp.Or(strings.Trim(notInName.ReplaceAllString(strings.ToLower(part), "-"), "-"), "redacted")
	})
	if isValid(named) && (!isLink || !kind.OnlyByLink || kind.read(named) != nil) {
		return named
	}
	s = s.unshown()
	s.isRequired = true
	if isSequence(s.ty) {
		s = s.element(0, 1)
	}
	value := c.valueFor(s, "")
	if list, ok := value.([]any); ok && len(list) > 0 {
		return list[0]
	}
	return value
}

// repairPlaces gives a link a valid project, region and zone.
func (c *completer) repairPlaces(link string, block *node) string {
	link = projectPart.ReplaceAllStringFunc(link, func(part string) string {
		id := lastWord(part, "/")
		if id == "-" || ruleAt("var.project").Valid.MatchString(id) {
			return part
		}
		return "projects/" + clientenv.DefaultProject
	})
	return placePart.ReplaceAllStringFunc(link, func(part string) string {
		collection, place, _ := strings.Cut(part, "/")
		if ruleAt("var.location").Valid.MatchString(place) {
			return part
		}
		region, zone := c.likelyPlace(block)
		if collection == "zones" {
			return "zones/" + zone
		}
		return collection + "/" + region
	})
}
