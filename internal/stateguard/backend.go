package stateguard

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"

	"github.com/gcpsim/gcpsim/internal/tffile"
)

// The settings of a backend that say where state is.
const (
	pathSetting         = "path"
	workspaceDirSetting = "workspace_dir"
	endpointSetting     = "storage_custom_endpoint"
)

// A backend is a place where Terraform may keep state.
type backend struct {
	kind     string
	source   string // the file or flag that says so
	settings map[string]string
}

var defaultBackend = backend{kind: "local"}

// findBackends returns the backends that a run in dir could touch: the one that is
// configured, and the one in use so far, from which "init" offers to move the state.
func findBackends(use use, dir string) ([]backend, error) {
	if _, err := os.Stat(filepath.Join(dir, "terragrunt.hcl")); err == nil {
		return nil, fmt.Errorf("Terragrunt makes the backend from %s", filepath.Join(dir, "terragrunt.hcl"))
	}
	var backends []backend
	for _, openTofu := range []bool{false, true} {
		files, err := tffile.List(dir, openTofu)
		if err != nil {
			return nil, err
		}
		configured, err := readConfiguredBackends(files)
		if err != nil {
			return nil, err
		}
		for _, b := range configured {
			amended, err := b.amend(dir, use.backendConfigs)
			if err != nil {
				return nil, err
			}
			backends = append(backends, amended...)
		}
	}
	if backends == nil {
		backends = []backend{defaultBackend}
	}
	for _, dataDir := range use.dataDirs {
		initialised, err := readInitialisedBackend(filepath.Join(resolve(dir, dataDir), "terraform.tfstate"))
		if err != nil {
			return nil, err
		}
		backends = append(backends, initialised)
	}
	return backends, nil
}

// readConfiguredBackends returns the last backend of an override file, or else those of the others.
func readConfiguredBackends(files []string) ([]backend, error) {
	var primary, overriding []backend
	for _, file := range files {
		found, err := readBackendBlocks(file)
		if err != nil {
			return nil, err
		}
		if !tffile.IsOverride(file) {
			primary = append(primary, found...)
		} else if found != nil {
			overriding = found
		}
	}
	if overriding != nil {
		return overriding, nil
	}
	return primary, nil
}

var (
	fileSchema      = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "terraform"}}}
	terraformSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "backend", LabelNames: []string{"type"}},
		{Type: "state_store", LabelNames: []string{"type"}},
		{Type: "cloud"},
	}}
	settingsSchema = &hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: pathSetting}, {Name: workspaceDirSetting}, {Name: endpointSetting}}}
)

func readBackendBlocks(file string) ([]backend, error) {
	root, err := parseFile(file, fileSchema)
	if err != nil {
		return nil, err
	}
	var backends []backend
	for _, terraform := range root.Blocks {
		content, _, diagnostics := terraform.Body.PartialContent(terraformSchema)
		if diagnostics.HasErrors() {
			return nil, diagnostics
		}
		for _, block := range content.Blocks {
			b := backend{kind: block.Type, source: fmt.Sprintf("%s:%d", file, block.DefRange.Start.Line)}
			if block.Type == "backend" {
				b.kind = block.Labels[0]
			}
			content, _, diagnostics := block.Body.PartialContent(settingsSchema)
			if diagnostics.HasErrors() {
				return nil, diagnostics
			}
			if b.settings, err = evaluate(content.Attributes); err != nil {
				return nil, err
			}
			backends = append(backends, b)
		}
	}
	return backends, nil
}

func parseFile(file string, schema *hcl.BodySchema) (*hcl.BodyContent, error) {
	parsed, err := tffile.Read(file, file)
	if err != nil {
		return nil, err
	}
	content, _, diagnostics := parsed.Body.PartialContent(schema)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	return content, nil
}

// evaluate fails on a setting that is not a constant, as OpenTofu's may not be.
func evaluate(attributes hcl.Attributes) (map[string]string, error) {
	settings := map[string]string{}
	for name, attribute := range attributes {
		var value *string
		if diagnostics := gohcl.DecodeExpression(attribute.Expr, &hcl.EvalContext{}, &value); diagnostics.HasErrors() {
			return nil, diagnostics
		}
		if value != nil {
			settings[name] = *value
		}
	}
	return settings, nil
}

// amend returns b, and what each -backend-config, a key=value or a file, makes of it.
func (b backend) amend(dir string, configs []string) ([]backend, error) {
	backends := []backend{b}
	for _, config := range configs {
		amended := backend{b.kind, "-backend-config", maps.Clone(b.settings)}
		if name, value, ok := strings.Cut(config, "="); ok {
			amended.settings[name] = value
		} else if config != "" {
			content, err := parseFile(resolve(dir, config), settingsSchema)
			if err != nil {
				return nil, err
			}
			settings, err := evaluate(content.Attributes)
			if err != nil {
				return nil, err
			}
			maps.Copy(amended.settings, settings)
		}
		backends = append(backends, amended)
	}
	return backends, nil
}

// readInitialisedBackend reads the note that "terraform init" leaves in its data folder.
func readInitialisedBackend(file string) (backend, error) {
	var note struct {
		Backend struct {
			Type   string
			Config map[string]any
		}
		StateStore *struct{} `json:"state_store"`
	}
	if err := readJSON(file, &note); err != nil {
		return backend{}, err
	}
	if note.StateStore != nil {
		return backend{kind: "state_store", source: file}, nil
	}
	if note.Backend.Type == "" {
		return defaultBackend, nil
	}
	b := backend{note.Backend.Type, file, map[string]string{}}
	for name, value := range note.Backend.Config {
		b.settings[name], _ = value.(string)
	}
	return b, nil
}

// readJSON leaves value alone if the file is missing or empty, both of which mean "no state" to Terraform.
func readJSON(file string, value any) error {
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(text) == 0 {
		return nil
	}
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, value); err != nil {
		return fmt.Errorf("%s is not a state file in UTF-8 JSON: %w", file, err)
	}
	return nil
}
