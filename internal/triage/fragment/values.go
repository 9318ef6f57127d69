package fragment

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// A slot is a place that wants a value: an attribute, or a part of its expression.
type slot struct {
	block       *node  // which may be nil
	path        string // "" if only the name of what fills it can tell what it is
	ty          cty.Type
	description string
	isRequired  bool
	shown       any // in the plan
	isShown     bool
}

func (c *completer) slotOf(a *node) slot { return c.slotIn(a.parent, a.name) }

func (c *completer) slotIn(block *node, field string) slot {
	s := slot{block: block, path: join(block.path(), field), ty: cty.DynamicPseudoType, isRequired: true}
	if schema := c.schemaOf(block); schema != nil && schema.Attributes[field] != nil {
		a := schema.Attributes[field]
		s.description, s.isRequired = a.Description, a.Required
		if a.AttributeType != cty.NilType {
			s.ty = a.AttributeType
		}
	}
	shown := block.after[field]
	isRemoved := block.before[field] != nil && shown == nil
	if (shown != nil || isRemoved) && tfplan.IsConcrete(shown) && !secretName.MatchString(field) {
		s.shown, s.isShown = shown, true
	}
	return s
}

// part returns the slot of an operand, of which only the type is known.
func (s slot) part(ty cty.Type) slot { return slot{block: s.block, ty: ty, isRequired: true} }

func (s slot) unshown() slot {
	s.shown, s.isShown = nil, false
	return s
}

// element returns the slot of the i-th of a list's elements.
func (s slot) element(i, count int) slot {
	element := s.unshown()
	element.ty, element.isRequired = cty.DynamicPseudoType, true
	if isSequence(s.ty) {
		element.ty = s.ty.ElementType()
	}
	if list, _ := s.shown.([]any); len(list) == count {
		element.shown, element.isShown = list[i], true
	}
	return element
}

// entry returns the slot of a map's element.
func (s slot) entry(key string) slot {
	entry := s.part(cty.DynamicPseudoType)
	if s.ty.IsMapType() {
		entry.ty = s.ty.ElementType()
	}
	object, _ := s.shown.(map[string]any)
	if object[key] != nil && !secretName.MatchString(key) {
		entry.shown, entry.isShown = object[key], true
	}
	return entry
}

// valueFor returns the plan's value for a slot, or else a plausible one. The name is that of
// the variable which fills it, if any. It is nil for an optional slot of which nothing is known.
func (c *completer) valueFor(s slot, name string) any {
	if s.isShown && (s.shown != nil || !s.isRequired) {
		return s.shown
	}
	if name == "" && s.block != nil && s.block.top().isResource() {
		name = s.block.top().labels[1]
	}
	for _, path := range []string{s.path, "var." + name} {
		value := c.plausible(s, path, name)
		for _, candidate := range []any{value, []any{value}} {
			if _, err := convert.Convert(toCty(candidate), s.ty); err == nil && value != nil {
				return candidate
			}
		}
		if !s.isRequired {
			break
		}
	}
	switch {
	case !s.isRequired:
		return nil
	case s.ty == cty.Bool:
		return true
	case s.ty == cty.Number:
		return 1
	case isSequence(s.ty) && s.path != "" && s.ty.ElementType().IsPrimitiveType():
		return []any{c.valueFor(s.element(0, 1), name)}
	case isSequence(s.ty) || s.ty.IsTupleType():
		return []any{}
	case s.ty.IsMapType() || s.ty.IsObjectType():
		return map[string]any{}
	}
	if choice := firstChoice.FindStringSubmatch(s.description); choice != nil {
		return choice[1]
	}
	return slug(name)
}

// firstChoice finds a value of an enum in an attribute's description.
var firstChoice = regexp.MustCompile(`(?i:default value|possible values|one of|values are)\W+([A-Z][A-Z0-9_]+)\b`)

// plausible returns a value by the path of an attribute or by a variable's address, or nil.
func (c *completer) plausible(s slot, path, name string) any {
	if secretName.MatchString(lastWord(path, ".")) && s.ty != cty.Bool {
		return secret
	}
	if kind := standInAt(path); kind != nil && (s.isRequired || !kind.Spare) {
		return cmp.Or(kind.Public, c.nameOrLink(kind, s, name))
	}
	rule := ruleAt(path)
	if rule == nil {
		return nil
	}
	text, isText := rule.Value.(string)
	if !isText {
		return rule.Value
	}
	if strings.Contains(text, "{range}") {
		return strings.ReplaceAll(text, "{range}", c.freeRange(path+name))
	}
	region, zone := c.likelyPlace(s.block)
	fields := strings.NewReplacer("{name}", slug(name), "{project}", clientenv.DefaultProject, "{region}", region, "{zone}", zone)
	return fields.Replace(text)
}

// nameOrLink returns what a slot should call a resource that is yet to be made.
func (c *completer) nameOrLink(kind *standIn, s slot, name string) string {
	isResourceLabel := s.block != nil && slices.Contains(s.block.top().labels, name)
	if isResourceLabel || genericName.MatchString(name) {
		name = strings.TrimPrefix(strings.TrimPrefix(kind.Type, "google_"), "compute_")
	}
	// An operand is mostly the end of a link.
	isName := s.path == "" || strings.HasSuffix(name, "name") || kind.ByName != nil && kind.ByName.MatchString(s.path)
	if isName && !kind.OnlyByLink {
		return "my-" + slug(name)
	}
	return c.linkTo(kind, "my-"+slug(name), s.block)
}

// genericName matches the names that say nothing of what they stand for.
var genericName = regexp.MustCompile(`^(|id|name|self_link|value|email)$`)

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// maxSlug leaves room for a prefix and a suffix in a service account's id.
const maxSlug = 24

// slug makes from a text a short word that any of Google's names may hold.
func slug(text string) string {
	word := strings.Trim(notInName.ReplaceAllString(strings.ToLower(text), "-"), "-")
	for len(word) > maxSlug && strings.Contains(word, "-") {
		_, word, _ = strings.Cut(word, "-")
	}
	return cmp.Or(word[:min(len(word), maxSlug)], "example")
}
