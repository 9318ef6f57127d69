package stateguard

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const defaultWorkspace = "default"

// findStateFiles returns the local files that a run in dir could write. They need not exist.
func findStateFiles(use use, dir string, backends []backend) ([]string, error) {
	var files []string
	for _, file := range use.stateFiles {
		files = append(files, resolve(dir, file))
	}
	for _, b := range backends {
		if b.kind != "local" || use.stateIsNamed {
			continue
		}
		workspaceDir := resolve(dir, cmp.Or(b.settings[workspaceDirSetting], "terraform.tfstate.d"))
		workspaces, err := findWorkspaces(use, dir, workspaceDir)
		if err != nil {
			return nil, err
		}
		for _, workspace := range workspaces {
			if workspace == defaultWorkspace {
				files = append(files, resolve(dir, cmp.Or(b.settings[pathSetting], "terraform.tfstate")))
			} else {
				files = append(files, filepath.Join(workspaceDir, workspace, "terraform.tfstate"))
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

func findWorkspaces(use use, dir, workspaceDir string) ([]string, error) {
	if !use.anyWorkspace {
		selected, err := os.ReadFile(filepath.Join(resolve(dir, use.dataDirs[0]), "environment"))
		return []string{cmp.Or(use.workspace, strings.TrimSpace(string(selected)), defaultWorkspace)}, unlessMissing(err)
	}
	workspaces := []string{defaultWorkspace}
	entries, err := os.ReadDir(workspaceDir)
	for _, entry := range entries {
		if !entry.Type().IsRegular() {
			workspaces = append(workspaces, entry.Name())
		}
	}
	return workspaces, unlessMissing(err)
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// readManagedResources returns the names of the resources in a state file, without its data sources.
func readManagedResources(file string) ([]string, error) {
	var state struct {
		Resources []struct {
			Mode, Type, Name string
			Instances        []struct{}
		}
		Modules       []struct{ Resources map[string]struct{} } // before Terraform 0.12
		EncryptedData string                                    `json:"encrypted_data"` // OpenTofu
	}
	if err := readJSON(file, &state); err != nil {
		return nil, err
	}
	if state.EncryptedData != "" {
		return nil, fmt.Errorf("%s is encrypted", file)
	}
	var names []string
	for _, r := range state.Resources {
		// Terraform writes no empty list of instances for a resource that exists.
		if r.Mode != "data" && (r.Instances == nil || len(r.Instances) > 0) {
			names = append(names, r.Type+"."+r.Name)
		}
	}
	for _, module := range state.Modules {
		names = append(names, slices.Sorted(maps.Keys(module.Resources))...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "data.") }), nil
}
