package explain

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/binding"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/services"
)

// A field is the part of a resource in the API that an attribute stands for.
type field struct {
	resource string          // its name in the journal
	stored   document.Object // the resource, as it is now
	path     string          // in stored
	schema   *discovery.Schema
	// guesses counts the steps at which the two paths differ, as a template's lacks "properties".
	guesses int
}

// in returns the field's value in a request or in an earlier version of the resource, whose lists may have another order.
func (f field) in(doc document.Object) any {
	var inStored, inDoc string
	for rest := f.path; rest != ""; {
		var step document.Step
		step, rest = document.Cut(rest)
		if !step.InList {
			inStored, inDoc = document.Child(inStored, step.Key), document.Child(inDoc, step.Key)
			continue
		}
		inStored = document.Item(inStored, step.Index)
		index, found := likeliestItem(doc.List(inDoc), f.stored.Get(inStored))
		if !found {
			index = step.Index
		}
		inDoc = document.Item(inDoc, index)
	}
	return doc.Get(inDoc)
}

// fieldOf returns the field of a resource's attribute. Every step of the attribute must match, and no other field may match as well.
func (e *Explainer) fieldOf(address, attribute string) (field, bool) {
	found := e.fieldsOf(address, attribute, search{})
	if len(found) == 0 || len(found) > 1 && found[0].guesses == found[1].guesses {
		return field{}, false
	}
	return found[0], true
}

// fieldsOf returns the fields whose paths match an attribute's, the closest first.
func (e *Explainer) fieldsOf(address, attribute string, s search) []field {
	owners := e.ownersOf(address)
	if len(owners) != 1 || attribute == "" {
		return nil
	}
	events := e.events[owners[0]]
	schema := e.schemaOf(owners[0], events[0].Kind)
	if schema == nil {
		return nil
	}

	state, steps := e.Plan.Resources[address], strings.Split(attribute, ".")
	if slices.Contains(labelCopies, steps[0]) {
		steps[0] = "labels"
	}
	s.doc = latestStored(events)
	isWhole := isResource(owners[0], state)
	if isWhole {
		s.match(field{schema: schema}, steps, state)
	}
	for name, wrapper := range schema.Fields {
		// Some Terraform resources are one item of a list in the API, as a NAT is of a router's nats.
		isOwnList := wrapper.Type == discovery.List && strings.HasSuffix(Word(name), Word(lastWord(tfplan.TypeOf(address))))
		if isWhole && wrapper.Type == discovery.Message && !wrapper.Is(discovery.OutputOnly) || !isWhole && isOwnList {
			s.match(field{path: name, schema: wrapper, guesses: 1}, steps, state)
		}
	}

	slices.SortFunc(s.found, func(a, b field) int { return cmp.Or(a.guesses-b.guesses, cmp.Compare(a.path, b.path)) })
	for i := range s.found {
		s.found[i].resource, s.found[i].stored = owners[0], s.doc
	}
	return s.found
}

// schemaOf returns the schema of a kind, in the version of its API that has the most fields.
func (e *Explainer) schemaOf(name, kind string) *discovery.Schema {
	serviceName, _, _ := strings.Cut(name, "/")
	for _, service := range services.All() {
		if service.Name != serviceName || e.schemas[serviceName] != nil {
			continue
		}
		versions, err := service.AllVersions()
		if err == nil {
			e.schemas[serviceName] = binding.Schemas(versions)
		}
	}
	schemas := e.schemas[serviceName][kind]
	if schemas == nil {
		return nil
	}
	return slices.MaxFunc(schemas, func(a, b *discovery.Schema) int { return len(a.Fields) - len(b.Fields) })
}

// A search finds the fields of a resource whose paths match an attribute's.
type search struct {
	doc       document.Object
	everyItem bool // leads through all the items of a list, and not only the one that the attribute's block stands for
	found     []field
}

// match follows the rest of an attribute's steps from a field. State is the attribute's value so far.
func (s *search) match(at field, steps []string, state any) {
	if len(steps) > 0 && at.schema.Type != discovery.Map && tfplan.IsIndex(steps[0]) {
		state, steps = tfplan.Child(state, steps[0]), steps[1:]
	}
	switch {
	case len(steps) == 0:
		s.found = append(s.found, at)
	case at.schema.Type == discovery.Map:
		s.found = append(s.found, at.inner(document.Child(at.path, strings.Join(steps, ".")), at.schema.Elem))
	case at.schema.Type == discovery.List && s.everyItem:
		s.match(at.inner(at.path+"[]", at.schema.Elem), steps, state)
	case at.schema.Type == discovery.List:
		index, found := likeliestItem(s.doc.List(at.path), state)
		if found {
			s.match(at.inner(document.Item(at.path, index), at.schema.Elem), steps, state)
		}
	default:
		s.matchFields(at, steps, state)
	}
}

func (s *search) matchFields(at field, steps []string, state any) {
	step, value := steps[0], tfplan.Child(state, steps[0])
	for name, schema := range at.schema.Fields {
		next, snake := at.inner(document.Child(at.path, name), schema), discovery.SnakeCase(name)
		rest, isJoined := strings.CutPrefix(step, snake+"_")
		switch {
		case Word(step) == Word(name):
			s.match(next, steps[1:], value)
		case isJoined: // lifecycle_rule is lifecycle.rule
			next.guesses++
			s.match(next, slices.Concat([]string{rest}, steps[1:]), map[string]any{rest: value})
		case strings.HasSuffix(step, "_"+snake) && len(steps) > 2: // a pool's node_config is its config
			next.guesses++
			s.match(next, steps[1:], value)
		}
	}
}

func (f field) inner(path string, schema *discovery.Schema) field {
	f.path, f.schema = path, schema
	return f
}

// likeliestItem returns the index of the item that a block stands for, since Terraform may keep them in another order.
func likeliestItem(items []any, block any) (index int, found bool) {
	if len(items) <= 1 {
		return 0, true
	}
	inBlock, most := tfplan.Scalars(block), 0
	for i, item := range items {
		shared := tfplan.CountIn(inBlock, tfplan.Scalars(item))
		switch {
		case shared > most:
			index, most, found = i, shared, true
		case shared == most:
			found = false
		}
	}
	return index, found
}

// AttributeOf returns the resource and the attribute that stand for some fields of a resource in the journal.
// Either is empty if it is not known. A pool that no resource stands for is its cluster's.
func (e *Explainer) AttributeOf(name, pattern string) (address, attribute string) {
	var parent string
	for _, candidate := range slices.Sorted(maps.Keys(e.Plan.IDs)) {
		owners, state := e.ownersOf(candidate), e.Plan.Resources[candidate]
		if len(owners) == 1 && strings.HasPrefix(name, owners[0]+"/") && isResource(owners[0], state) {
			parent = candidate
		}
		if !slices.Contains(owners, name) {
			continue
		}
		found := e.attributeIn(candidate, pattern)
		if len(found) > len(attribute) || address == "" && isResource(name, state) {
			address, attribute = candidate, found
		}
	}
	return cmp.Or(address, parent), attribute
}

// attributeIn returns the innermost attribute of a resource that holds the fields which a pattern matches, or "".
func (e *Explainer) attributeIn(address, pattern string) string {
	var found string
	var visit func(attribute string, value any)
	visit = func(attribute string, value any) {
		block, isListed := tfplan.FirstBlock(value)
		if isListed {
			attribute += ".0"
		} else {
			block, _ = value.(map[string]any)
		}
		for _, name := range slices.Sorted(maps.Keys(block)) {
			inner := strings.TrimPrefix(attribute+"."+name, ".")
			f, mapped := e.fieldOf(address, inner)
			if mapped && !slices.Contains(labelCopies, name) && leadsTo(f.path, pattern) {
				found = inner
				visit(inner, block[name])
			}
		}
	}
	visit("", e.Plan.Resources[address])
	return found
}

var listIndex = regexp.MustCompile(`\[\d*\]`)

// leadsTo reports whether a path is that of a pattern's fields, or of an object that holds them.
func leadsTo(path, pattern string) bool {
	return strings.HasPrefix(listIndex.ReplaceAllString(pattern, "")+".", listIndex.ReplaceAllString(path, "")+".")
}

var plural = regexp.MustCompile(`(ies|y|[es]+)$`)

// Word sets aside how Terraform and Google differ in spelling a name: letter case, underscores and plurals.
func Word(name string) string {
	word := strings.ReplaceAll(strings.ToLower(name), "_", "")
	return cmp.Or(plural.ReplaceAllString(word, ""), word)
}

func lastWord(name string) string { return name[strings.LastIndex(name, "_")+1:] }
