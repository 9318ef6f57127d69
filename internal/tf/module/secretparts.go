package module

import (
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
)

// SecretParts returns what the configuration's secrets may be made of. It starts from each sensitive or
// ephemeral variable, each sensitive output of a child module and each call of sensitive(), and follows
// their references back to constants, files and inputs. So it finds more than is secret.
func (t *Tree) SecretParts(inputs []tfvars.Input) []string {
	tracer := &tracer{root: t.root, inputs: inputs, indexes: map[*folder]*index{}, followed: map[lead]bool{}}
	for _, m := range t.modules {
		for _, v := range m.variables {
			if v.isSecret() {
				tracer.followVariable(m, v.Name, "")
			}
		}
		for _, marked := range tracer.indexOf(m).marked {
			tracer.trace(m, marked, "")
		}
		for _, name := range tracer.indexOf(m).secretOutputs {
			if m.parent != nil {
				tracer.follow(lead{m, "output." + name, ""})
			}
		}
	}
	return slices.DeleteFunc(tracer.found, func(text string) bool { return !strings.ContainsFunc(text, isLetterOrDigit) })
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// A tracer follows references back to where their values come from.
type tracer struct {
	root     string
	inputs   []tfvars.Input
	indexes  map[*folder]*index
	followed map[lead]bool
	found    []string
}

// A lead is a name in a module's [index], and the attribute that is wanted of its value, if only one is.
type lead struct {
	module          *module
	name, attribute string
}

func (t *tracer) indexOf(m *module) *index {
	if t.indexes[m.folder] == nil {
		t.indexes[m.folder] = newIndex(m.folder)
	}
	return t.indexes[m.folder]
}

func (t *tracer) follow(s lead) {
	if t.followed[s] {
		return
	}
	t.followed[s] = true
	for _, d := range t.indexOf(s.module).named[s.name] {
		t.trace(s.module, d, s.attribute)
	}
}

func (t *tracer) followVariable(m *module, name, attribute string) {
	i := slices.IndexFunc(m.variables, func(v *variable) bool { return v.Name == name })
	if i < 0 {
		return
	}
	inputs := t.inputs
	if m.parent != nil {
		inputs = nil
		t.follow(lead{m.parent, m.call.address + "." + name, attribute})
	}
	for _, value := range m.variables[i].values(inputs) {
		t.add(value, attribute, m.variables[i].attributes())
	}
}

// trace collects the parts of one expression.
func (t *tracer) trace(m *module, d definition, attribute string) {
	value, problems := d.expression.Value(&hcl.EvalContext{})
	if !problems.HasErrors() {
		t.add(value, attribute, nil)
		return
	}
	visit(d.expression, func(n hclsyntax.Node) {
		literal, ok := n.(*hclsyntax.LiteralValueExpr)
		if ok && literal.Val.Type() == cty.String {
			t.add(literal.Val, "", nil)
		}
		argument := argumentOf(n, "file")
		if argument != nil {
			t.addFile(argument, d.dir)
		}
	})
	for _, traversal := range d.expression.Variables() {
		names := extend([]string{traversal.RootName()}, traversal)
		// wanted returns the last name, if there is one beyond those that say what is referred to.
		wanted := func(length int) string {
			if len(names) > length {
				return names[len(names)-1]
			}
			return attribute
		}
		switch {
		case len(names) < 2:
		case names[0] == "var":
			t.followVariable(m, names[1], wanted(2))
		case names[0] == "local":
			t.follow(lead{m, "local." + names[1], wanted(2)})
		case names[0] == "each" && d.forEach != nil:
			t.trace(m, definition{expression: d.forEach, dir: d.dir}, wanted(2))
		case names[0] == "module" && len(names) > 2 && m.children["module."+names[1]] != nil:
			t.follow(lead{m.children["module."+names[1]], "output." + names[2], wanted(3)})
		}
	}
}

// add collects the texts of a value. If the wanted attribute is in it at any depth, it takes only that.
func (t *tracer) add(value cty.Value, attribute string, publicKeys []string) {
	var parts []cty.Value
	for path, part := range cty.DeepValues(value) {
		if attribute != "" && lastKey(path) == attribute {
			parts = append(parts, part)
		}
	}
	if parts == nil {
		parts = []cty.Value{value}
	}
	for _, part := range parts {
		for _, text := range textsIn(part, publicKeys) {
			t.found = append(t.found, text)
			t.found = append(t.found, stringsInJSON(text)...)
		}
	}
}

// stringsInJSON returns the strings that jsondecode() would take out of a text.
func stringsInJSON(text string) []string {
	expression, problems := json.ParseExpression([]byte(text), "")
	if problems.HasErrors() {
		return nil
	}
	return stringsOf(expression)
}

// largestSecretFile is far more than a key takes. A larger file would make the search for secrets slow.
const largestSecretFile = 64 << 10

// addFile collects the content of a file whose path is a constant, or starts from the path object or the home folder.
func (t *tracer) addFile(argument hcl.Expression, dir string) {
	path, known := tffile.EvalString(argument, tffile.PathScope(dir, t.root))
	if !known {
		return
	}
	path = fileutil.Resolve(t.root, fileutil.ExpandHome(path))
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largestSecretFile {
		return
	}
	content, _ := os.ReadFile(path) // Terraform will say why it cannot be read
	t.add(cty.StringVal(string(content)), "", nil)
}
