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

// holdings are what a state file manages. Data sources do not count.
type holdings struct {
	resources []string
	projects  []string // the ids that Google's resources name, in order
}

func readHoldings(file string) (held holdings, _ error) {
	var state struct {
		Resources []struct {
			Mode, Type, Name string
			Instances        []struct{ Attributes struct{ Project any } }
		}
		Modules       []struct{ Resources map[string]struct{} } // before Terraform 0.12
		EncryptedData string                                    `json:"encrypted_data"` // OpenTofu
	}
	if err := readJSON(file, &state); err != nil {
		return held, err
	}
	if state.EncryptedData != "" {
		return held, fmt.Errorf("%s is encrypted", file)
	}
	for _, r := range state.Resources {
		// Terraform writes no empty list of instances for a resource that exists.
		if r.Mode == "data" || r.Instances != nil && len(r.Instances) == 0 {
			continue
		}
		held.resources = append(held.resources, r.Type+"."+r.Name)
		for _, instance := range r.Instances {
			project, _ := instance.Attributes.Project.(string)
			project = strings.TrimPrefix(project, "projects/")
			if isID := strings.Trim(project, "0123456789") != ""; isID && strings.HasPrefix(r.Type, "google_") {
				held.projects = append(held.projects, project)
			}
		}
	}
	for _, module := range state.Modules {
		held.resources = append(held.resources, slices.Sorted(maps.Keys(module.Resources))...)
	}
	held.resources = slices.DeleteFunc(held.resources, func(name string) bool { return strings.HasPrefix(name, "data.") })
	slices.Sort(held.projects)
	held.projects = slices.Compact(held.projects)
	return held, nil
}
