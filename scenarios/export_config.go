package scenarios

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
)

// A configuration is a root module as the one text that a test's step takes.
type configuration struct {
	Name string // of its Go constant
	Dir  string // in the scenario
	HCL  string

	root      string // its folder on the disk
	outline   tffile.Outline
	providers map[string]requirement // by local name
	resources []string               // addresses
	aliases   []string               // a provider block for each, with nothing but the alias
}

// A requirement says where a provider comes from.
type requirement struct{ Source, Version string }

// isGoogle reports whether the provider is one whose release the test chooses.
func (r requirement) isGoogle() bool { return install.Provider{Source: r.Source}.IsGoogle() }

// readConfiguration reads the root module in dir, of a scenario that has been copied to a folder.
func readConfiguration(folder, dir string) (*configuration, error) {
	c := &configuration{Dir: dir, root: filepath.Join(folder, dir), providers: map[string]requirement{}}
	files, err := tffile.List(c.root, false)
	if err != nil {
		return nil, err
	}
	var texts []string
	for _, file := range files {
		text, err := c.readFile(file)
		if err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	c.outline = tffile.ReadOutline(c.root)
	c.addImpliedProviders()

	joined, problems := hclwrite.ParseConfig([]byte(strings.Join(texts, "\n\n")+"\n"), dir, hcl.InitialPos)
	if problems.HasErrors() {
		return nil, problems
	}
	c.removeSettings(joined.Body())
	c.HCL = strings.TrimSpace(string(joined.Bytes())) + "\n"
	return c, nil
}

// readFile notes what one of the module's files declares, and returns its text.
func (c *configuration) readFile(file string) (string, error) {
	name := path.Join(c.Dir, filepath.Base(file))
	if tffile.IsJSON(file) || tffile.IsOverride(file) {
		return "", fmt.Errorf("%s cannot be joined into the one text that a test takes: move what it says into a plain .tf file", name)
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	text, err := plainText(content)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	parsed, problems := hclsyntax.ParseConfig([]byte(text), name, hcl.InitialPos)
	if problems.HasErrors() {
		return "", problems
	}
	if err := c.checkSelfContained(parsed.Body); err != nil {
		return "", err
	}
	c.readRequirements(parsed.Body)
	for _, block := range tffile.Blocks(parsed.Body, "resource", "type", "name") {
		c.resources = append(c.resources, strings.Join(block.Labels, "."))
	}
	for _, block := range tffile.Blocks(parsed.Body, "provider", "name") {
		alias := tffile.Constant(tffile.Attribute(block.Body, "alias"))
		if alias != "" {
			c.aliases = append(c.aliases, fmt.Sprintf("provider %q {\n  alias = %q\n}\n", block.Labels[0], alias))
		}
	}
	return strings.TrimSpace(text), nil
}

// checkSelfContained returns an error if a file needs another, which the test would not have.
func (c *configuration) checkSelfContained(body hcl.Body) error {
	calls := tffile.Blocks(body, "module", "name")
	if len(calls) > 0 {
		return fmt.Errorf("%s: a test holds no module: put the resources of %q in its place", calls[0].DefRange, calls[0].Labels[0])
	}
	var found []hcl.Range
	for _, block := range body.(*hclsyntax.Body).Blocks { //nolint:forcetypeassert // it is native syntax
		if block.Type == "provider" {
			continue // its credentials are taken out
		}
		tffile.Visit(block, func(node hclsyntax.Node) {
			if c.needsFile(node) {
				found = append(found, node.Range())
			}
		})
	}
	if found == nil {
		return nil
	}
	first := slices.MinFunc(found, func(a, b hcl.Range) int { return cmp.Compare(a.Start.Byte, b.Start.Byte) })
	return fmt.Errorf("%s: a test holds no file but its HCL: put the file's content in the configuration", first)
}

func (c *configuration) needsFile(node hclsyntax.Node) bool {
	switch node := node.(type) {
	case *hclsyntax.FunctionCallExpr:
		return strings.HasPrefix(node.Name, "file") || node.Name == "templatefile"
	case *hclsyntax.Attribute: // as of a bucket's object
		here := tffile.PathScope(".", ".")
		source, _ := tffile.EvalString(node.Expr, here)
		return node.Name == "source" && source != "" && fileutil.Exists(filepath.Join(c.root, source))
	}
	return false
}

func (c *configuration) readRequirements(body hcl.Body) {
	for _, block := range tffile.BlocksAt(body, "terraform", "required_providers") {
		entries, _ := block.Body.JustAttributes() // Terraform refuses anything else
		for name, entry := range entries {
			given := map[string]string{"source": name, "version": tffile.Constant(entry.Expr)}
			pairs, _ := hcl.ExprMap(entry.Expr) // none if the entry is only a version
			for _, pair := range pairs {
				given[tffile.Constant(pair.Key)] = tffile.Constant(pair.Value)
			}
			c.providers[name] = requirement{tfcli.SourceOf(given["source"]), given["version"]}
		}
	}
}

// addImpliedProviders adds the providers that are used but not required.
func (c *configuration) addImpliedProviders() {
	required := slices.Collect(maps.Values(c.providers))
	for _, name := range c.outline.Providers {
		source := tfcli.SourceOf(name)
		if !slices.ContainsFunc(required, func(r requirement) bool { return r.Source == source }) {
			c.providers[name] = requirement{Source: source}
		}
	}
}

// removeSettings takes out what the test decides: the backend, the releases, and where Google's providers send requests.
func (c *configuration) removeSettings(body *hclwrite.Body) {
	for _, block := range body.Blocks() {
		labels := block.Labels()
		switch {
		case block.Type() == "terraform":
			body.RemoveBlock(block)
		case block.Type() == "provider" && len(labels) == 1 && c.providers[labels[0]].isGoogle():
			for name := range block.Body().Attributes() {
				if module.IsEndpoint(name) || name == "version" {
					block.Body().RemoveAttribute(name)
				}
			}
		}
	}
}

// A jsonValue is the value of a variable that is no string.
type jsonValue struct{ JSON string }

// values returns what the module's automatic files and then some vars give to its variables, each as a string or a [jsonValue].
func (c *configuration) values(vars tfvars.Vars) (map[string]any, error) {
	automatic, err := tfvars.AutomaticInputs(c.root)
	if err != nil {
		return nil, err
	}
	values := map[string]any{}
	for _, input := range append(automatic, vars.Inputs()...) {
		isExpression, declared := c.outline.Variables[input.Name]
		if !declared {
			if input.Expression == nil { // a file may give more than is declared
				return nil, fmt.Errorf("the configuration in %q declares no variable %q", c.Dir, input.Name)
			}
			continue
		}
		value, err := input.Value(isExpression)
		if err != nil {
			return nil, err
		}
		if _, ok := value.(string); !ok {
			text, err := json.Marshal(value)
			if err != nil {
				return nil, fmt.Errorf("the variable %q: %w", input.Name, err)
			}
			value = jsonValue{string(text)}
		}
		values[input.Name] = value
	}
	return values, nil
}

// forget returns a configuration that takes the resources of some others out of the state.
func forget(configs []*configuration) string {
	var blocks []string
	for _, c := range configs {
		blocks = append(blocks, c.aliases...)
		for _, address := range c.resources {
			blocks = append(blocks, "removed {\n  from = "+address+"\n  lifecycle { destroy = false }\n}\n")
		}
	}
	slices.Sort(blocks)
	return strings.Join(slices.Compact(blocks), "\n")
}
