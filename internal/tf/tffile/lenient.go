package tffile

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// The functions in this file pass over what they cannot read, because Terraform reports such mistakes better.

// In returns the paths of a folder's entries that have wanted names, in order.
func In(dir string, wanted func(name string) bool) []string {
	entries, _ := os.ReadDir(dir)
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && wanted(entry.Name()) {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}

// ReadLeniently parses as much of a file as it can. A file that cannot be read counts as empty.
func ReadLeniently(file string) *hcl.File {
	content, _ := os.ReadFile(file)
	parsed, _ := parse(content, file, file)
	return parsed
}

// Blocks returns a body's blocks of one type. The labels are the names of that type's labels.
func Blocks(body hcl.Body, blockType string, labels ...string) hcl.Blocks {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: blockType, LabelNames: labels}}})
	return content.Blocks
}

// BlocksAt returns the blocks at a path of nested blocks. Each step is a block's type,
// followed by a word for each of its labels, such as "backend type".
func BlocksAt(body hcl.Body, path ...string) hcl.Blocks {
	words := strings.Fields(path[0])
	blocks := Blocks(body, words[0], words[1:]...)
	if len(path) == 1 {
		return blocks
	}
	var inner hcl.Blocks
	for _, block := range blocks {
		inner = append(inner, BlocksAt(block.Body, path[1:]...)...)
	}
	return inner
}

// Attribute returns the expression of a body's attribute, or nil if there is none of that name.
func Attribute(body hcl.Body, name string) hcl.Expression {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: name}}})
	attribute := content.Attributes[name]
	if attribute != nil {
		return attribute.Expr
	}
	return nil
}

// Constant returns the value of an expression that is a constant string, or "".
func Constant(expr hcl.Expression) string {
	if expr == nil {
		return ""
	}
	text, _ := EvalString(expr, nil)
	return text
}

// EvalString returns the value of an expression. It reports false if that is no string, or needs more than the scope has.
func EvalString(expr hcl.Expression, scope *hcl.EvalContext) (string, bool) {
	value, problems := expr.Value(scope)
	if problems.HasErrors() || value.Type() != cty.String || !value.IsKnown() || value.IsNull() {
		return "", false
	}
	return value.AsString(), true
}

// PathScope returns a scope for a path that is built from constants, the path object and pathexpand.
// Its pathexpand leaves "~" in place, so that the caller can tell a path in the home folder.
func PathScope(moduleDir, rootDir string) *hcl.EvalContext {
	root := cty.StringVal(rootDir)
	paths := cty.ObjectVal(map[string]cty.Value{"module": cty.StringVal(moduleDir), "root": root, "cwd": root})
	unchanged := function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.String}},
		Type:   function.StaticReturnType(cty.String),
		Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return args[0], nil },
	})
	return &hcl.EvalContext{
		Variables: map[string]cty.Value{"path": paths},
		Functions: map[string]function.Function{"pathexpand": unchanged},
	}
}
