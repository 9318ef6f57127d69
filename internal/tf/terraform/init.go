package terraform

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/replica"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// copyConfiguration makes the private root module.
func (w *Workspace) copyConfiguration(ctx context.Context, config Config) error {
	if config.Dir == "" {
		w.root = filepath.Join(w.Top(), config.Root)
		return replica.CopyFS(w.Top(), config.Source)
	}
	copied, err := replica.New(ctx, w.Top(), w.homeTop(), config.Dir, config.MayWrite)
	if err != nil {
		return err
	}
	w.replica, w.root = copied, copied.Root()
	return nil
}

// finishCopy widens the copy for the modules that init has found.
func (w *Workspace) finishCopy(ctx context.Context) error {
	modules, err := w.moduleFolders()
	if err != nil || w.replica == nil {
		return err
	}
	return w.replica.Finish(ctx, modules)
}

// prepareInit keeps init away from the user's backend, and from tests, whose modules and providers it would install.
// It has init install the providers of some more sources.
func (w *Workspace) prepareInit(sources []string) (*edit, error) {
	// The keys of OpenTofu's state encryption may be remote.
	if err := w.newEdit().removeBlocks("terraform", "encryption"); err != nil {
		return nil, err
	}
	changes := w.newEdit()
	tests := slices.Concat(tffile.In(w.root, tffile.IsTest), tffile.In(filepath.Join(w.root, tffile.TestFolder), tffile.IsTest))
	for _, test := range tests {
		if err := changes.rewrite(test, nil); err != nil {
			return nil, err
		}
	}
	// Override files apply in order of name, and the last one wins, even over a block that gcpsim cannot parse.
	last := slices.Max(append(tffile.In(w.root, tffile.IsLoaded), filepath.Join(w.root, "zzz")))
	return changes, changes.rewrite(last+"_gcpsim_override.tf", slices.Concat(w.backendBlock(), requirements(sources)))
}

// requirements returns the configuration that requires some providers, under local names that no module uses.
func requirements(sources []string) []byte {
	if len(sources) == 0 {
		return nil
	}
	file := hclwrite.NewEmptyFile()
	required := file.Body().AppendNewBlock("terraform", nil).Body().AppendNewBlock("required_providers", nil).Body()
	for i, source := range sources {
		required.SetAttributeValue(fmt.Sprintf("gcpsim-state-%d", i), cty.ObjectVal(map[string]cty.Value{"source": cty.StringVal(source)}))
	}
	return file.Bytes()
}

// replaceBackend puts the backend that init has set up in place of the configuration's own.
func (w *Workspace) replaceBackend() error {
	changes := w.newEdit()
	return errors.Join(
		changes.removeBlocks("terraform", "backend type"),
		changes.removeBlocks("terraform", "cloud"),
		changes.addBlocks(w.backendBlock()),
	)
}

// restoreLock puts the user's lock file back, for a configuration that lists or reads it.
// The tool accepts it only if it names no provider beyond those in use. Otherwise an empty one stands in.
func (w *Workspace) restoreLock() error {
	if w.replica == nil {
		return nil
	}
	original := filepath.Join(w.replica.Original(), tffile.LockFile)
	if !fileutil.Exists(original) {
		return nil
	}
	lock := tffile.ReadLeniently(original)
	for _, block := range tffile.Blocks(lock.Body, "provider", "address") {
		source := tfcli.SourceOf(block.Labels[0])
		if !slices.ContainsFunc(w.providers, func(p install.Provider) bool { return p.Source == source }) {
			return w.Rewrite(tffile.LockFile, []byte{})
		}
	}
	return w.Rewrite(tffile.LockFile, lock.Bytes)
}
