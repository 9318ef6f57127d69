package bugreport

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/gcpsim/gcpsim/internal/tf/plantext"
)

// identifiers holds the ids of projects, organizations, folders and billing accounts.
type identifiers struct {
	standIns map[*kind]map[string]string
	issued   map[*kind]int
	anywhere map[string]string // the stand-ins of the distinctive ids
	aliases  map[string]*kind  // the variables and locals that an attribute takes its id from
}

// newIdentifiers starts with the project of the reported resource, so that it gets the first stand-in.
func newIdentifiers(configuration *hclsyntax.Body, plan []plantext.Resource) *identifiers {
	ids := &identifiers{
		standIns: map[*kind]map[string]string{},
		issued:   map[*kind]int{},
		anywhere: map[string]string{},
		aliases:  map[string]*kind{},
	}
	for _, k := range kinds {
		ids.standIns[k] = map[string]string{}
	}
	walkHCL(configuration, nil, func(path []string, value hclsyntax.Expression) {
		name := referent(value)
		for _, k := range kinds {
			if name != "" && ids.aliases[name] == nil && k.names().MatchString(path[len(path)-1]) {
				ids.aliases[name] = k
			}
		}
	})
	var reported plantext.Resource
	i := slices.IndexFunc(plan, func(r plantext.Resource) bool { return !r.Drift })
	if i >= 0 {
		reported = plan[i]
	}
	// Both get the same stand-in. They differ if the author redacted only one.
	for _, id := range []string{plannedProject(reported), configuredProject(configuration, keyOfAddress(reported.Address))} {
		if projectID.accepts(id) && ids.standIns[projectID][id] == "" {
			ids.issued[projectID] = 0
			ids.add(projectID, id)
		}
	}
	return ids
}

// referent returns the name of the variable or local that an expression is, or "".
func referent(expression hclsyntax.Expression) string {
	if wrapped, ok := expression.(*hclsyntax.TemplateWrapExpr); ok {
		expression = wrapped.Wrapped
	}
	reference, ok := expression.(*hclsyntax.ScopeTraversalExpr)
	if !ok || len(reference.Traversal) != 2 || !slices.Contains([]string{"var", "local"}, reference.Traversal.RootName()) {
		return ""
	}
	step, _ := reference.Traversal[1].(hcl.TraverseAttr)
	return step.Name
}

// isDeclaration reports whether a path leads to a variable's default or to a local.
func isDeclaration(path []string) bool {
	return len(path) == 2 && (path[0] == "variable" || path[0] == "locals")
}

func plannedProject(r plantext.Resource) string {
	for _, values := range []map[string]any{r.After, r.Before} {
		project, _ := values["project"].(string)
		id, _ := values["id"].(string)
		link, _ := values["self_link"].(string)
		project = cmp.Or(firstMatch(project, projectID.shape), firstMatch(id+" "+link, projectID.places[0]))
		if project != "" {
			return project
		}
	}
	return ""
}

// configuredProject returns the project of the resource with a key, or of the first resource if the key is "".
func configuredProject(configuration *hclsyntax.Body, key string) string {
	values := map[string]hclsyntax.Expression{}
	walkHCL(configuration, nil, func(path []string, value hclsyntax.Expression) {
		if isDeclaration(path) {
			values[path[1]] = value
		}
	})
	var own, providers *hclsyntax.Attribute
	isFound := false
	for _, block := range configuration.Blocks {
		isReported := block.Type == "resource" && (key == "" || key == keyOf(item{node: block}))
		if isReported && !isFound {
			own, isFound = block.Body.Attributes["project"], true
		}
		if block.Type == "provider" && block.Body.Attributes["alias"] == nil {
			providers = cmp.Or(providers, block.Body.Attributes["project"])
		}
	}
	attribute := cmp.Or(own, providers)
	if attribute == nil {
		return ""
	}
	project, _ := literal(cmp.Or(values[referent(attribute.Expr)], attribute.Expr))
	return project
}

func (ids *identifiers) add(k *kind, id string) {
	if ids.standIns[k][id] != "" || !k.accepts(id) {
		return
	}
	ids.issued[k]++
	ids.standIns[k][id] = k.standIn(ids.issued[k])
	if distinctive().MatchString(id) && ids.anywhere[id] == "" {
		ids.anywhere[id] = ids.standIns[k][id]
	}
}

// kindAt returns the kind of id that a value is, going by the name that it has, or nil.
func (ids *identifiers) kindAt(path []string, value string) *kind {
	name := path[len(path)-1]
	if len(path) > 1 && freeForm().MatchString(path[len(path)-2]) {
		return nil
	}
	for _, k := range kinds {
		if (k.names().MatchString(name) || isDeclaration(path) && ids.aliases[name] == k) && k.accepts(value) {
			return k
		}
	}
	return nil
}

func (ids *identifiers) seeValue(path []string, value string) {
	k := ids.kindAt(path, value)
	if k != nil && value != "true" && value != "false" {
		ids.add(k, value)
	}
}

func (ids *identifiers) replaceValue(path []string, value string) (string, bool) {
	standIn, ok := ids.standIns[ids.kindAt(path, value)][value]
	return standIn, ok
}

// inPlaces visits each id that the text around it marks as one.
func inPlaces(text string, visit func(k *kind, start, end int)) {
	for _, k := range kinds {
		for _, place := range k.places {
			for _, at := range place().FindAllStringSubmatchIndex(text, -1) {
				visit(k, at[2], at[3])
			}
		}
	}
}

func (ids *identifiers) see(text string) {
	inPlaces(text, func(k *kind, start, end int) { ids.add(k, text[start:end]) })
}

func (ids *identifiers) edits(text string) []edit {
	const maxLength = 30 // of a project id
	var edits []edit
	inPlaces(text, func(k *kind, start, end int) {
		if standIn, ok := ids.standIns[k][text[start:end]]; ok {
			edits = append(edits, edit{start, end, standIn})
		}
	})
	// An id is one word or several, and may be part of a longer name such as ID-bucket. The longest goes first.
	words := word().FindAllStringIndex(text, -1)
	for i, first := range words {
		for _, last := range slices.Backward(words[i:min(i+maxLength/2, len(words))]) {
			if last[1]-first[0] > maxLength {
				continue
			}
			if standIn, ok := ids.anywhere[text[first[0]:last[1]]]; ok {
				edits = append(edits, edit{first[0], last[1], standIn})
			}
		}
	}
	return edits
}

func (ids *identifiers) counts() []string {
	var counts []string
	for _, k := range kinds {
		changed := 0
		for id, standIn := range ids.standIns[k] {
			if id != standIn {
				changed++
			}
		}
		counts = append(counts, count(changed, k.noun, "s")...)
	}
	return counts
}
