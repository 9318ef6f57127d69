// Package tffile finds and parses the files of a Terraform or OpenTofu module.
package tffile

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
)

// The names that Terraform and OpenTofu use in a root module.
const (
	DataFolder = ".terraform"
	TestFolder = "tests"
	LockFile   = ".terraform.lock.hcl"
	StateFile  = "terraform.tfstate"
)

// List returns the files that Terraform, or OpenTofu, loads from dir, in the order in
// which they apply: by name, and override files after the others.
func List(dir string, openTofu bool) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var primary, overriding []string
	for _, entry := range entries {
		stem, extension := splitName(entry.Name())
		if entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		switch extension {
		case ".tofu", ".tofu.json":
			if !openTofu {
				continue
			}
		case ".tf", ".tf.json":
			twin := stem + strings.Replace(extension, ".tf", ".tofu", 1)
			if openTofu && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == twin }) {
				continue
			}
		default:
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if IsOverride(path) {
			overriding = append(overriding, path)
		} else {
			primary = append(primary, path)
		}
	}
	return append(primary, overriding...), nil
}

// IsConfiguration reports whether a file is named as a part of a module, for either tool.
func IsConfiguration(path string) bool {
	_, extension := splitName(path)
	return slices.Contains([]string{".tf", ".tf.json", ".tofu", ".tofu.json"}, extension)
}

// IsLoaded reports whether either tool loads a file of this name as a part of its folder's module.
func IsLoaded(name string) bool { return IsConfiguration(name) && !strings.HasPrefix(name, ".") }

// IsTest reports whether a file holds tests for either tool.
func IsTest(name string) bool {
	return HasSuffix(name, ".tftest.hcl", ".tftest.json", ".tofutest.hcl", ".tofutest.json")
}

// HasSuffix reports whether a name has any of the suffixes.
func HasSuffix(name string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// IsOverride reports whether a file's blocks amend those of the module's other files.
func IsOverride(path string) bool {
	stem, _ := splitName(filepath.Base(path))
	return stem == "override" || strings.HasSuffix(stem, "_override")
}

// IsForOpenTofu reports whether a file is one that Terraform does not load.
func IsForOpenTofu(path string) bool {
	_, extension := splitName(path)
	return strings.HasPrefix(extension, ".tofu")
}

// IsAutomatic reports whether a file gives variables without being named.
func IsAutomatic(name string) bool {
	name = strings.TrimSuffix(name, ".json")
	return name == "terraform.tfvars" || strings.HasSuffix(name, ".auto.tfvars")
}

// IsJSON reports whether a file is in HCL's JSON syntax.
func IsJSON(path string) bool { return strings.HasSuffix(path, ".json") }

func splitName(name string) (stem, extension string) {
	stem = strings.TrimSuffix(name, ".json")
	stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	return stem, name[len(stem):]
}

// Read parses the file at path, which its ranges and errors call name.
func Read(path, name string) (*hcl.File, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, diagnostics := parse(text, path, name)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	return file, nil
}

func parse(text []byte, path, name string) (*hcl.File, hcl.Diagnostics) {
	if IsJSON(path) {
		return hcljson.Parse(text, name)
	}
	return hclsyntax.ParseConfig(text, name, hcl.InitialPos)
}
