package project

import (
	"os"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Secrets returns the strings that the root module's sensitive variables get from any
// source. They are known before a plan, whose errors may quote them.
func (p *Project) Secrets(vars map[string]string, varFiles []string) ([]string, error) {
	assigned, err := p.readVarFiles(varFiles)
	if err != nil {
		return nil, err
	}
	var secrets []string
	for _, v := range p.modules[0].variables {
		if !v.sensitive {
			continue
		}
		values := assigned[v.Name]
		if v.fallback != nil {
			values = append(values, v.fallback)
		}
		for _, text := range []string{vars[v.Name], os.Getenv("TF_VAR_" + v.Name)} {
			if text == "" {
				continue
			}
			secrets = append(secrets, text)
			// That of a list or a map is HCL.
			if value, problems := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos); !problems.HasErrors() {
				values = append(values, value)
			}
		}
		for _, expression := range values {
			value, _ := expression.Value(nil) // what is wrong is unknown, and Terraform will say why
			for _, part := range cty.DeepValues(value) {
				if part.Type() == cty.String && part.IsKnown() && !part.IsNull() {
					secrets = append(secrets, part.AsString())
				}
			}
		}
	}
	return secrets, nil
}
