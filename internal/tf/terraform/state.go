package terraform

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

const (
	defaultWorkspace = "default"
	selectionFile    = "environment" // in the data folder; it holds the name of the selected workspace
)

// stateFolder is outside the copy, so that the configuration does not see state among its files.
func (w *Workspace) stateFolder() string { return filepath.Join(w.private, "state") }

func (w *Workspace) workspacesFolder() string { return filepath.Join(w.stateFolder(), "workspaces") }

// backendBlock returns the configuration that keeps state in the private folder.
func (w *Workspace) backendBlock() []byte {
	file := hclwrite.NewEmptyFile()
	backend := file.Body().AppendNewBlock("terraform", nil).Body().AppendNewBlock("backend", []string{"local"}).Body()
	backend.SetAttributeValue("path", cty.StringVal(filepath.Join(w.stateFolder(), tffile.StateFile)))
	backend.SetAttributeValue("workspace_dir", cty.StringVal(w.workspacesFolder()))
	return file.Bytes()
}

// emptyState removes all state. The selected workspace still exists afterwards.
func (w *Workspace) emptyState() error {
	if err := os.RemoveAll(w.stateFolder()); err != nil {
		return err
	}
	return os.MkdirAll(filepath.Join(w.workspacesFolder(), w.name), 0o700)
}

// TakeState replaces the workspace's state with a copy of another's.
func (w *Workspace) TakeState(from *Workspace) error {
	w.saved, w.applied = savedPlan{}, nil
	if err := w.emptyState(); err != nil {
		return err
	}
	state, err := os.ReadFile(from.stateFile())
	if err != nil {
		return fileutil.Ignore(fs.ErrNotExist, err) // an apply that made nothing may write none
	}
	return fileutil.WriteFile(w.stateFile(), state)
}

// Dependencies returns, for each managed resource in the state, all that it depends on, directly or not. No address has instance keys.
func (w *Workspace) Dependencies() (map[string][]string, error) {
	content, err := os.ReadFile(w.stateFile())
	if err != nil {
		return nil, fileutil.Ignore(fs.ErrNotExist, err)
	}
	var state struct {
		Resources []struct {
			Module, Mode, Type, Name string
			Instances                []struct{ Dependencies []string }
		}
	}
	if err := json.Unmarshal(content, &state); err != nil {
		return nil, fmt.Errorf("cannot read the private state: %w", err)
	}
	dependencies := map[string][]string{}
	for _, r := range state.Resources {
		if r.Mode == "managed" && len(r.Instances) > 0 { // the instances of a block have the same dependencies
			address := strings.TrimPrefix(r.Module+"."+r.Type+"."+r.Name, ".")
			dependencies[tfplan.Declared(address)] = r.Instances[0].Dependencies
		}
	}
	return dependencies, nil
}

// stateFile is where the local backend keeps the state of the selected workspace.
func (w *Workspace) stateFile() string {
	if w.name == defaultWorkspace {
		return filepath.Join(w.stateFolder(), tffile.StateFile)
	}
	return filepath.Join(w.workspacesFolder(), w.name, tffile.StateFile)
}

// selectWorkspace decides the value of terraform.workspace.
func (w *Workspace) selectWorkspace(config Config) error {
	selected, err := SelectedWorkspace(config)
	if err != nil {
		return err
	}
	w.name = cmp.Or(selected, cloudWorkspace(w.root), defaultWorkspace)
	if w.name != url.PathEscape(w.name) { // the tools' own rule
		return fmt.Errorf("%q cannot be the name of a workspace: it may hold only characters that need no escaping in a URL", w.name)
	}
	if err := w.emptyState(); err != nil || w.name == defaultWorkspace {
		return err
	}
	return fileutil.WriteFile(filepath.Join(w.root, tffile.DataFolder, selectionFile), []byte(w.name))
}

// SelectedWorkspace returns the name of the workspace that the user has chosen, or "".
func SelectedWorkspace(config Config) (string, error) {
	name, data := config.Workspace, tffile.DataFolder
	if config.UseUserSettings {
		name = cmp.Or(name, os.Getenv("TF_WORKSPACE"))
		data = cmp.Or(os.Getenv("TF_DATA_DIR"), data)
	}
	if name != "" || config.Dir == "" {
		return name, nil
	}
	if !filepath.IsAbs(data) {
		dir, err := fileutil.RealPath(config.Dir)
		if err != nil {
			return "", err
		}
		data = filepath.Join(dir, data)
	}
	content, err := os.ReadFile(filepath.Join(data, selectionFile))
	if fileutil.Ignore(fs.ErrNotExist, err) != nil {
		return "", fmt.Errorf("cannot tell which workspace is selected: %w", err)
	}
	return strings.TrimSpace(string(content)), nil
}

// cloudWorkspace returns the workspace that a module's cloud block names, which init would select, or "".
func cloudWorkspace(dir string) string {
	name := ""
	for _, file := range tffile.In(dir, tffile.IsLoaded) {
		for _, block := range tffile.BlocksAt(tffile.ReadLeniently(file).Body, "terraform", "cloud", "workspaces") {
			name = tffile.Constant(tffile.Attribute(block.Body, "name"))
		}
	}
	return name
}
