package terraform

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	hcl1 "github.com/hashicorp/hcl"
	"github.com/hashicorp/hcl/hcl/ast"
)

// namedCLIConfig returns the CLI configuration that the user's environment names, or "".
func namedCLIConfig() string {
	file := os.Getenv("TF_CLI_CONFIG_FILE")
	if absolute, err := filepath.Abs(file); file != "" && err == nil {
		return absolute
	}
	return file
}

// userCLIConfig returns the CLI configuration that a tool would read, or "".
func userCLIConfig(tool Tool) string {
	if file := namedCLIConfig(); file != "" {
		return file
	}
	home, _ := os.UserHomeDir() // without one, there is no such file
	tofu, terraform := filepath.Join(home, ".tofurc"), filepath.Join(home, ".terraformrc")
	if runtime.GOOS == "windows" {
		tofu, terraform = filepath.Join(os.Getenv("APPDATA"), "tofu.rc"), filepath.Join(os.Getenv("APPDATA"), "terraform.rc")
	}
	candidates := []string{terraform}
	if strings.Contains(tool.Name(), "tofu") {
		candidates = []string{tofu, terraform, filepath.Join(os.Getenv("XDG_CONFIG_HOME"), "opentofu", "tofurc")}
	}
	if i := slices.IndexFunc(candidates, exists); i >= 0 {
		return candidates[i]
	}
	return ""
}

// devOverrides returns the folders of the user's dev_overrides, by source.
func devOverrides(tool Tool) (map[string]string, error) {
	file := userCLIConfig(tool)
	content, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	parsed, err := hcl1.ParseBytes(content) // the tools still read this file as HCL 1
	if err != nil {
		return nil, fmt.Errorf("cannot read the CLI configuration %s: %w", file, err)
	}
	given := map[string]string{}
	ast.Walk(parsed.Node, func(node ast.Node) (ast.Node, bool) {
		if item, ok := node.(*ast.ObjectItem); ok && len(item.Keys) > 0 && item.Keys[len(item.Keys)-1].Token.Value() == "dev_overrides" {
			err = errors.Join(err, hcl1.DecodeObject(&given, item.Val))
		}
		return node, true
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read the dev_overrides of %s: %w", file, err)
	}
	folders := map[string]string{}
	for address, dir := range given {
		if folders[SourceOf(address)], err = filepath.Abs(dir); err != nil {
			return nil, err
		}
	}
	return folders, nil
}
