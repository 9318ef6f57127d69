package project_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gcpsim/gcpsim/internal/project"
)

func TestSecretsComeFromEverySource(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{
		"main.tf":          "variable \"key\" {\n  sensitive = true\n  default = \"fallback\"\n}\nvariable \"plain\" {}\n",
		"terraform.tfvars": "key = { inner = [\"filed\", null] }\nplain = \"public\"\n",
	} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("TF_VAR_key", "from the environment")
	p, err := project.Inspect(t.Context(), root, "")
	if err != nil {
		t.Fatal(err)
	}
	got, err := p.Secrets(map[string]string{"key": `["typed"]`, "plain": "public"}, nil)
	slices.Sort(got)
	if want := []string{`["typed"]`, "fallback", "filed", "from the environment", "typed"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}
