// Package module reads a Terraform configuration's whole module tree. It says what could change
// something real, what gcpsim cannot serve, which variables are missing, and where a value comes from.
//
// It also edits a private copy: it leaves such things out, with stand-in values for their readers,
// unsets the Google provider's endpoints, points a terraform_remote_state at a local file, and keeps written files inside.
//
// It evaluates nothing, so a resource counts even if its count is 0, and what it
// cannot read is an error.
package module

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// A Tree is the module tree of an initialised root module.
type Tree struct {
	root      string
	listFiles func(dir string) ([]string, error)
	modules   []*module // the root first, and each before those that it calls

	localStates map[string]LocalState // by the address of the data source that reads each
	confined    []string              // the addresses of the uses that were made harmless
}

// A module is one call of a folder. Several may share the folder.
type module struct {
	*folder

	prefix   string // of its addresses, such as "module.network."
	parent   *module
	call     *node              // the parent's module block
	children map[string]*module // by the address of their call
}

// Inspect reads the root module in a folder where init has run, and all that it calls.
// The tool decides whether .tofu files count.
func Inspect(ctx context.Context, root string, tool tfcli.Tool) (*Tree, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	t := &Tree{root: root, listFiles: func(dir string) ([]string, error) { return tool.Files(ctx, dir) }}
	if err := t.load(); err != nil {
		return nil, err
	}
	return t, nil
}

// HasImports reports whether the root module has an import block.
func (t *Tree) HasImports() bool { return len(t.Imports()) > 0 }

// Imports returns the place of each import block of the root module, and its resource's address without instance keys.
func (t *Tree) Imports() map[Place]string { return t.modules[0].imports }

// Resources returns the addresses, without instance keys, of the managed resources that the modules declare.
func (t *Tree) Resources() (addresses []string) {
	for m, u := range t.uses() {
		if u.mode == managed {
			addresses = append(addresses, m.prefix+u.address)
		}
	}
	return addresses
}

// files returns each file once.
func (t *Tree) files() (files []*file) {
	seen := map[*folder]bool{}
	for _, m := range t.modules {
		if !seen[m.folder] {
			seen[m.folder] = true
			files = append(files, m.files...)
		}
	}
	return files
}

func (t *Tree) load() error {
	installed, err := t.readManifest()
	if err != nil {
		return err
	}
	folders := map[string]*folder{}
	t.modules = nil

	var add func(m *module, key string) error
	add = func(m *module, key string) error {
		dir, err := filepath.EvalSymlinks(installed[key])
		if err != nil {
			return err
		}
		if folders[dir] == nil {
			folders[dir], err = t.readFolder(installed[key])
			if err != nil {
				return err
			}
		}
		m.folder, m.children = folders[dir], map[string]*module{}
		t.modules = append(t.modules, m)
		for _, call := range m.nodes {
			name, isCall := strings.CutPrefix(call.address, "module.")
			if !isCall {
				continue
			}
			childKey := strings.TrimPrefix(key+"."+name, ".")
			if installed[childKey] == "" {
				return fmt.Errorf("%s%s is not installed, so what it holds is unknown", m.prefix, call.address)
			}
			m.children[call.address] = &module{prefix: m.prefix + call.address + ".", parent: m, call: call}
			if err := add(m.children[call.address], childKey); err != nil {
				return err
			}
		}
		return nil
	}
	if err := add(&module{}, ""); err != nil {
		return err
	}
	for m, u := range t.uses() { // their text alone does not prove it
		u.isConfined = slices.Contains(t.confined, m.prefix+u.address)
	}
	return nil
}

// readManifest returns the folder of each module by the key that init gave it, such as "network.subnets".
func (t *Tree) readManifest() (map[string]string, error) {
	manifest, err := tffile.ReadManifest(filepath.Join(t.root, tffile.DataFolder))
	installed := map[string]string{"": t.root}
	for _, m := range manifest.Modules {
		installed[m.Key] = fileutil.Resolve(t.root, m.Dir)
	}
	return installed, err
}
