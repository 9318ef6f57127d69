package tffile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// An Outline is what must be known of one module before init can run.
type Outline struct {
	Calls     []string // the sources of its module blocks
	Providers []string // the source of each as it is written, or else its local name
	// Variables has true for a variable whose -var text is an expression, and false if the text is the value itself.
	Variables map[string]bool
}

// ReadOutline reads the module in a folder, and passes over what it cannot read.
func ReadOutline(dir string) Outline {
	m := Outline{Variables: map[string]bool{}}
	var used []string               // local names of providers
	declared := map[string]string{} // their sources, if given
	for _, file := range In(dir, IsLoaded) {
		body := ReadLeniently(file).Body
		for _, block := range Blocks(body, "module", "name") {
			m.Calls = append(m.Calls, Constant(Attribute(block.Body, "source")))
		}
		for _, block := range Blocks(body, "variable", "name") {
			name := block.Labels[0]
			declaredType := Attribute(block.Body, "type")
			_, known := m.Variables[name]
			if declaredType != nil {
				m.Variables[name] = !slices.Contains([]string{"string", "number", "bool"}, hcl.ExprAsKeyword(declaredType))
			} else if !known {
				m.Variables[name] = false
			}
		}
		used = append(used, providersUsed(body)...)
		for name, source := range providersRequired(body) {
			used = append(used, name)
			declared[name] = cmp.Or(source, declared[name])
		}
	}
	for _, name := range used {
		if name != "terraform" { // built in
			m.Providers = append(m.Providers, cmp.Or(declared[name], name))
		}
	}
	return m
}

// providersUsed returns the local names that a file's blocks give or imply.
func providersUsed(body hcl.Body) []string {
	var names []string
	for _, block := range Blocks(body, "provider", "name") {
		names = append(names, block.Labels[0])
	}
	resources := slices.Concat(
		BlocksAt(body, "resource type name"),
		BlocksAt(body, "data type name"),
		BlocksAt(body, "ephemeral type name"),
		BlocksAt(body, "check name", "data type name"),
	)
	for _, block := range resources {
		name, _, _ := strings.Cut(block.Labels[0], "_")
		expr := Attribute(block.Body, "provider")
		if expr != nil {
			reference, problems := hcl.AbsTraversalForExpr(expr)
			quoted := Constant(expr)
			if !problems.HasErrors() {
				name = reference.RootName()
			} else if quoted != "" {
				name, _, _ = strings.Cut(quoted, ".")
			}
		}
		names = append(names, name)
	}
	return names
}

// providersRequired returns a file's required_providers: the source, or "", by local name.
func providersRequired(body hcl.Body) map[string]string {
	sources := map[string]string{}
	for _, block := range BlocksAt(body, "terraform", "required_providers") {
		requirements, _ := block.Body.JustAttributes()
		for name, requirement := range requirements {
			sources[name] = ""
			pairs, _ := hcl.ExprMap(requirement.Expr)
			for _, pair := range pairs {
				if Constant(pair.Key) == "source" {
					sources[name] = Constant(pair.Value)
				}
			}
		}
	}
	return sources
}
