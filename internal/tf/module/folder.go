package module

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A folder is what a module's files declare, with override files merged in.
type folder struct {
	files       []*file
	nodes       []*node           // in the order of the text
	named       map[string]*node  // by address
	sources     map[string]string // of required providers, by local name
	variables   []*variable
	endpoints   []endpoint       // in the order of the text
	unknown     []hcl.Range      // top-level blocks of a type that gcpsim does not know
	imports     map[Place]string // the address of each import block's resource, without instance keys
	hasUnstable bool             // some file calls a function whose value differs in each plan
}

var fileSchema = schema("",
	"terraform", "language", "locals", "import", "moved", "removed",
	"provider name", "variable name", "output name", "module name", "check name",
	"resource type name", "data type name", "ephemeral type name", "action type name")

// schema takes the names of arguments, and for each block its type and the names of its labels.
func schema(arguments string, blocks ...string) *hcl.BodySchema {
	var s hcl.BodySchema
	for name := range strings.FieldsSeq(arguments) {
		s.Attributes = append(s.Attributes, hcl.AttributeSchema{Name: name})
	}
	for _, header := range blocks {
		words := strings.Fields(header)
		s.Blocks = append(s.Blocks, hcl.BlockHeaderSchema{Type: words[0], LabelNames: words[1:]})
	}
	return &s
}

func (t *Tree) readFolder(dir string) (*folder, error) {
	paths, err := t.listFiles(dir)
	if err != nil {
		return nil, err
	}
	f := &folder{named: map[string]*node{}, sources: map[string]string{}}
	for _, path := range paths {
		name, err := filepath.Rel(t.root, path)
		if err != nil {
			return nil, err
		}
		file, err := readFile(path, name)
		if err != nil {
			return nil, err
		}
		f.files = append(f.files, file)
		f.hasUnstable = f.hasUnstable || unstableCall.Match(file.Bytes)
		r := &reader{folder: f, file: file}
		r.readBlocks()
		if r.problems.HasErrors() {
			return nil, r.problems
		}
	}
	return f, nil
}

// A reader adds one file to a folder.
type reader struct {
	*folder

	file     *file
	problems hcl.Diagnostics
}

func (r *reader) content(body hcl.Body, s *hcl.BodySchema) (*hcl.BodyContent, hcl.Body) {
	content, rest, problems := body.PartialContent(s)
	r.problems = append(r.problems, problems...)
	return content, rest
}

func (r *reader) readBlocks() {
	content, rest := r.content(r.file.Body, fileSchema)
	_, unexpected := rest.Content(schema(""))
	for _, problem := range unexpected {
		r.unknown = append(r.unknown, *problem.Subject)
	}
	for _, block := range content.Blocks {
		switch block.Type {
		case "terraform":
			r.readSettings(block)
		case "provider":
			r.readProvider(block)
		case "locals":
			for _, local := range arguments(block.Body) {
				r.claim(r.node("local."+local.Name), r.file.cutItem(local.Range)).value = local.Expr.Range()
			}
		case "variable":
			r.readVariable(block)
		case "output":
			r.readDetails(block.Body, schema("depends_on", "precondition"))
			n := r.claim(r.node("output."+block.Labels[0]), r.file.cutBlock(block))
			n.blocks = append(n.blocks, declaration{r.file, block})
		case "module":
			r.readCall(block)
		case "check":
			r.readCheck(block)
		case "import", "moved", "removed":
			r.readStatement(block)
		case managed, data, "ephemeral", "action":
			n := r.node(useAddress(block))
			n.blocks = append(n.blocks, declaration{r.file, block})
			r.readInstances(n, block)
			r.readUse(n, block)
			r.claim(n, r.file.cutBlock(block))
		}
	}
}

// node returns the node with an address, which an earlier file may have begun, or a new detail.
func (r *reader) node(address string) *node {
	n := r.named[address]
	if n != nil {
		return n
	}
	n = &node{address: address}
	if address != "" {
		r.named[address] = n
	}
	r.nodes = append(r.nodes, n)
	return n
}

// claim gives n a piece of text, and the references in it that no detail has claimed before.
func (r *reader) claim(n *node, c cut) *node {
	n.cuts = append(n.cuts, c)
	for _, ref := range r.file.takeReferences(c.start, c.end) {
		provider, name, isCall := strings.Cut(strings.TrimPrefix(ref.names[0], "provider::"), "::")
		if !isCall {
			n.needs = append(n.needs, ref)
			continue
		}
		n.uses = append(n.uses, &use{address: ref.names[0], mode: function, kind: name, config: configName{local: provider}, at: ref.at})
	}
	return n
}

func useAddress(block *hcl.Block) string {
	return strings.TrimPrefix(block.Type+"."+strings.Join(block.Labels, "."), managed+".")
}

func (r *reader) readUse(n *node, block *hcl.Block) {
	address := useAddress(block)
	i := slices.IndexFunc(n.uses, func(u *use) bool { return u.address == address })
	if i < 0 {
		implied, _, _ := strings.Cut(block.Labels[0], "_")
		i = len(n.uses)
		n.uses = append(n.uses, &use{
			address: address, mode: block.Type, kind: block.Labels[0], config: configName{local: implied}, at: block.DefRange,
		})
	}
	n.uses[i].blocks = append(n.uses[i].blocks, declaration{r.file, block})
	content, _ := r.content(block.Body, schema("provider", "lifecycle"))
	provider := content.Attributes["provider"]
	if provider != nil {
		n.uses[i].config = r.configName(provider.Expr)
	}
	r.readDetails(block.Body, schema("depends_on"))
	for _, lifecycle := range content.Blocks {
		r.readDetails(lifecycle.Body, schema("replace_triggered_by", "precondition", "postcondition", "action_trigger"))
	}
	r.readProvisioners(address, block)
}

// readInstances notes the count or for_each of a block.
func (r *reader) readInstances(n *node, block *hcl.Block) {
	content, _ := r.content(block.Body, schema("count for_each"))
	for _, instances := range content.Attributes {
		n.instances = &argument{instances, r.file}
	}
}

// readProvisioners makes a detail of each provisioner, which needs the resource that it is in.
func (r *reader) readProvisioners(owner string, block *hcl.Block) {
	content, _ := r.content(block.Body, schema("", "provisioner type"))
	for _, b := range content.Blocks {
		detail := r.claim(r.node(""), r.file.cutBlock(b))
		detail.provisioner = &provisioner{b.Labels[0], owner, b.DefRange}
		detail.needs = append(detail.needs, reference{names: strings.Split(owner, "."), isAddress: true})
	}
}

// readDetails makes a detail of each block in the schema, and of each entry of each list in it.
func (r *reader) readDetails(body hcl.Body, s *hcl.BodySchema) {
	content, _ := r.content(body, s)
	for _, list := range content.Attributes {
		entries := r.list(list.Expr)
		var ranges []hcl.Range
		for _, entry := range entries {
			ranges = append(ranges, entry.Range())
		}
		for i, entry := range entries {
			r.claim(r.node(""), r.file.cutEntry(list.Expr, ranges, i)).needs = []reference{r.address(entry)}
		}
	}
	for _, block := range content.Blocks {
		detail := r.claim(r.node(""), r.file.cutBlock(block))
		trigger, _ := r.content(block.Body, schema("actions"))
		if trigger.Attributes["actions"] != nil {
			for _, action := range r.list(trigger.Attributes["actions"].Expr) {
				detail.needs = append(detail.needs, r.address(action))
			}
		}
	}
}

func (r *reader) readCall(block *hcl.Block) {
	call := r.node("module." + block.Labels[0])
	if call.inputs == nil {
		call.inputs = map[string][]*node{}
	}
	r.readDetails(block.Body, schema("depends_on"))
	content, inputs := r.content(block.Body, schema("source version count for_each depends_on providers", "lifecycle"))
	for _, input := range arguments(inputs) {
		call.inputs[input.Name] = append(call.inputs[input.Name], r.claim(r.node(""), r.file.cutItem(input.Range)))
	}
	providers := content.Attributes["providers"]
	if providers != nil {
		r.readPassedProviders(call, providers.Expr)
	}
	r.readInstances(call, block)
	r.claim(call, r.file.cutBlock(block))
}

// readCheck makes one node of a check and its data source, which nothing else can refer to.
func (r *reader) readCheck(block *hcl.Block) {
	check := r.node("check." + block.Labels[0])
	content, _ := r.content(block.Body, schema("", "data type name"))
	for _, source := range content.Blocks {
		r.readUse(check, source)
	}
	r.claim(check, r.file.cutBlock(block))
}

// readStatement reads an import, moved or removed block, which is left out if the resource that it names is.
func (r *reader) readStatement(block *hcl.Block) {
	statement := r.node("")
	content, _ := r.content(block.Body, schema("from to"))
	for _, end := range content.Attributes {
		r.file.takeReferences(end.Range.Start.Byte, end.Range.End.Byte)
		statement.needs = append(statement.needs, r.address(end.Expr))
	}
	if block.Type == "import" && statement.needs != nil {
		if r.imports == nil {
			r.imports = map[Place]string{}
		}
		r.imports[Place{r.file.name, block.DefRange.Start.Line}] = strings.Join(statement.needs[0].names, ".")
	}
	r.readProvisioners("a removed block", block)
	r.claim(statement, r.file.cutBlock(block))
}

func (r *reader) list(expr hcl.Expression) []hcl.Expression {
	entries, problems := hcl.ExprList(expr)
	r.problems = append(r.problems, problems...)
	return entries
}

// address reads an expression that names something instead of using its value.
func (r *reader) address(expr hcl.Expression) reference {
	at := expr.Range()
	text := strings.Trim(r.sourceText(expr), `"`) // old configurations quote it
	parsed, _ := hclsyntax.ParseExpression([]byte(text), at.Filename, at.Start)
	names := chain(parsed)
	if names == nil {
		r.problems = append(r.problems, &hcl.Diagnostic{
			Severity: hcl.DiagError, Subject: &at, Summary: "Invalid address", Detail: fmt.Sprintf("%q names nothing.", text),
		})
	}
	return reference{names: names, at: at, isAddress: true}
}
