package fragment

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

var (
	// unwanted matches backends, pins, credentials, endpoints, provisioners, and what would stop a plan.
	unwanted = regexp.MustCompile(`^(terraform\.(backend|cloud|encryption|required_version|experiments|provider_meta|state_store)|` +
		`data\.credentials|resource\.(provisioner|connection|lifecycle\.(prevent_destroy|action_trigger))|` +
		`provider\.(version|\w*(credentials|token|password|_key|secret|_custom_endpoint)|impersonate_\w+|universe_domain))$`)
	// registrySource matches a module of the public registry.
	registrySource = regexp.MustCompile(`^(registry\.(terraform\.io|opentofu\.org)/)?[\w-]+/[\w-]+/\w+(/(/[\w-]+)+)?$`)
	googleSource   = regexp.MustCompile(`(?i)^(registry\.(terraform\.io|opentofu\.org)/)?hashicorp/google(-beta)?$`)
	secretName     = regexp.MustCompile(`(?i)password|(secret|token|private_key|credentials|api_key)$`)
)

// secret is what stands for every secret.
const secret = "stand-in-secret"

// scaffolding are the types that only prepare a project, which gcpsim does not need.
var scaffolding = []string{"google_project", "google_project_service", "google_project_services"}

// strip takes out what could reach something real, or cannot run on gcpsim.
func (c *completer) strip() {
	for _, a := range c.root.attributes() {
		if a.kind() == "terraform" && a.parent.name == "required_providers" && !isGoogleProvider(a.name) {
			c.remove(a, "the provider "+a.name)
		}
	}
	for _, block := range slices.Clone(c.root.children) {
		if why := c.objection(block); why != "" {
			c.remove(block, block.address()+", "+why)
		} else {
			c.stripInside(block, block.name)
		}
	}
	c.removeDuplicates()
	for _, block := range c.root.children {
		c.stripProviders(block)
		c.stripWorkaround(block)
	}
	for _, a := range c.root.attributes() {
		c.replaceSecrets(a)
		if a.path() == "google_storage_bucket_object.source" {
			c.noteRemoval(a, a.address()+", which reads a file")
			a.name = "content"
			c.change(a, literal("example"), "in place of a file")
		}
	}
}

// objection says why a top-level block must go, or returns "".
func (c *completer) objection(block *node) string {
	switch block.name {
	case "import", "moved", "removed":
		return "which needs its author's state"
	case "check", "ephemeral", "action":
		return "which plays no part in a diff"
	case "provider":
		if !isGoogleProvider(block.labels[0]) {
			return "which is not Google's"
		}
	case "module":
		if !registrySource.MatchString(block.text("source")) {
			return "whose source is not in the registry"
		}
		if c.WithoutModules {
			return "whose source is not at hand"
		}
		if len(c.reported()) > 0 {
			return "since the reported resource is here itself"
		}
	case "resource", "data":
		return c.objectionToResource(block)
	}
	return ""
}

func (c *completer) objectionToResource(resource *node) string {
	kind, resources := resource.labels[0], c.root.blocks("resource")
	reported := c.reported()
	// An unserved resource stays if the report can be about nothing else.
	subjects := reported
	if len(subjects) == 0 {
		subjects = filter(resources, func(n *node) bool { return isGoogle(n.kind()) && !slices.Contains(scaffolding, n.kind()) })
	}
	switch {
	case resource.kind() == "terraform_data":
	case !isGoogle(kind):
		return "of another provider"
	case slices.Contains(subjects, resource) && !slices.ContainsFunc(subjects, isServed):
	case !isServed(resource):
		return "of an API that gcpsim does not serve"
	case resource.isReported:
	case c.WithoutBeta && c.Schema != nil && c.schemaOf(resource) == nil:
		return "which the google provider lacks"
	case slices.Contains(scaffolding, resource.kind()) && len(reported) > 0:
		return "since on gcpsim every project exists and every API is on"
	}
	return ""
}

func isServed(resource *node) bool { return module.IsServed(resource.name, resource.labels[0]) }

func isGoogleProvider(name string) bool { return name == "google" || name == "google-beta" }

func (c *completer) stripInside(block *node, path string) {
	for _, n := range slices.Clone(block.children) {
		switch {
		case unwanted.MatchString(path + "." + n.field()):
			c.remove(n, path+"."+n.field())
		case path == "terraform.required_providers" && isGoogleProvider(n.name):
			c.stripRequirement(n)
		default:
			c.stripInside(n, path+"."+n.name)
		}
	}
	if strings.HasPrefix(path, "terraform") && block.isBlock() && len(block.children) == 0 {
		block.detach()
	}
}

// stripRequirement leaves only the source of Google's entry in required_providers.
func (c *completer) stripRequirement(a *node) {
	object, isObject := a.syntax.(*hclsyntax.ObjectConsExpr)
	switch {
	case c.WithoutBeta && a.name == "google-beta":
		c.remove(a, "the provider "+a.name)
		return
	case !isObject:
		c.remove(a, "the version of "+a.name)
		return
	}
	for _, item := range object.Items {
		key, _ := constant(item.KeyExpr)
		value, _ := constant(item.ValueExpr)
		if key != "source" || !googleSource.MatchString(value) {
			at := &node{line: a.line + item.KeyExpr.Range().Start.Line - 1}
			c.noteRemoval(at, "the "+key+" of "+a.name+", "+a.source(item.ValueExpr))
		}
	}
	a.setExpr(literal(map[string]any{"source": "hashicorp/" + a.name}))
}

// removeDuplicates keeps the last of the blocks and locals that declare the same thing.
func (c *completer) removeDuplicates() {
	declarations := append(c.root.blocks("terraform"), c.root.declarations()...)
	kept := map[string]*node{}
	for _, n := range slices.Backward(declarations) {
		if c.WithoutBeta && n.kind() == "provider" {
			n.labels = []string{"google"}
		}
		key := n.address() + " " + n.text("alias")
		later := kept[key]
		if later == nil {
			kept[key] = n
			continue
		}
		c.remove(n, n.address()+", which is declared again below")
		if n.isReported {
			later.isReported = true
			show(later, n.before, n.after)
		}
	}
}

// stripProviders leaves a resource or a module with a provider that is there.
func (c *completer) stripProviders(block *node) {
	if a := block.attribute("providers"); a != nil && block.name == "module" {
		c.remove(a, a.address())
	}
	a := block.attribute("provider")
	if a == nil || !block.isResource() {
		return
	}
	was := strings.Trim(a.expr, `"`)
	name, alias, _ := strings.Cut(was, ".")
	if c.WithoutBeta || !isGoogleProvider(name) {
		name = "google"
	}
	if slices.ContainsFunc(c.root.blocks("provider"), func(p *node) bool { return p.labels[0] == name && p.text("alias") == alias }) {
		name = strings.TrimSuffix(name+"."+alias, ".")
	}
	if !isGoogle(block.labels[0]) {
		c.remove(a, a.address())
	} else if name != was {
		c.change(a, name, "in place of "+was)
	}
}

// stripWorkaround takes out an ignore_changes that names what the plan changes. The plan was made without it.
func (c *completer) stripWorkaround(resource *node) {
	isChanged := func(reference hcl.Traversal) bool {
		name := reference.RootName()
		return !reflect.DeepEqual(resource.before[name], resource.after[name]) && resource.after[name] != tfplan.Unknown
	}
	for _, lifecycle := range resource.blocks("lifecycle") {
		a := lifecycle.attribute("ignore_changes")
		if a != nil && slices.ContainsFunc(a.syntax.Variables(), isChanged) {
			c.remove(a, a.address()+", which would hide the diff")
		}
	}
}

// replaceSecrets replaces the strings of an attribute whose own name, or whose key in a map, marks a secret.
func (c *completer) replaceSecrets(a *node) {
	var edits []edit
	replace := func(name string, expr hclsyntax.Expression) {
		text, _ := constant(expr)
		if secretName.MatchString(name) && !slices.Contains([]string{"", "true", "false", secret}, strings.ToLower(text)) {
			c.noteRemoval(a, "the value of "+name+", which may be a real secret")
			edits = append(edits, edit{expr.Range(), literal(secret)})
		}
	}
	name := a.name
	if a.path() == "variable.default" {
		name = a.parent.labels[0]
	}
	replace(name, a.syntax)
	if len(edits) > 0 {
		c.change(a, literal(secret), "in place of a secret")
		return
	}
	for _, object := range tffile.Nodes[*hclsyntax.ObjectConsExpr](a.syntax) {
		for _, item := range object.Items {
			if len(tffile.Nodes[*hclsyntax.ObjectConsExpr](item.ValueExpr)) == 0 {
				key, _ := constant(item.KeyExpr)
				replace(key, item.ValueExpr)
			}
		}
	}
	if len(edits) > 0 {
		c.change(a, edited(a.expr, edits), "in place of a secret")
	}
}
