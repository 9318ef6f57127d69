package stateguard

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// checkProviders refuses the providers and provisioners that could change something real.
// They cannot be left out as in "gcpsim check", because the call runs on the user's own files.
func (c *call) checkProviders(ctx context.Context) error {
	installed, err := tffile.ReadManifest(c.dataDir)
	if err != nil {
		return err
	}
	roots := []tffile.InstalledModule{{Dir: "."}}
	if c.command == "test" {
		roots = append(roots, testModules(installed)...)
	}
	for _, root := range roots {
		if !fileutil.Exists(fileutil.Resolve(c.dir, root.Dir)) {
			continue // the manifest still lists the module of a test that has gone
		}
		tree, err := c.inspect(ctx, installed, root)
		if err != nil {
			return err
		}
		if err := tree.CheckSafe(c.guard.Allow); err != nil {
			return err
		}
	}
	for _, m := range append(installed.Modules, roots[0]) {
		files, err := c.tool.Files(ctx, fileutil.Resolve(c.dir, m.Dir))
		if fileutil.Ignore(fs.ErrNotExist, err) != nil {
			return err
		}
		if err := c.checkProviderEndpoints(files); err != nil {
			return err
		}
	}
	return nil
}

// testModules returns the modules that tests run in place of the root module. Their keys
// are like "test.tests.main.setup", and no other module calls them.
func testModules(m tffile.Manifest) []tffile.InstalledModule {
	return slices.DeleteFunc(slices.Clone(m.Modules), func(installed tffile.InstalledModule) bool {
		if !strings.HasPrefix(installed.Key, "test.") {
			return true
		}
		caller := installed.Key[:strings.LastIndex(installed.Key, ".")]
		return slices.ContainsFunc(m.Modules, func(other tffile.InstalledModule) bool { return other.Key == caller })
	})
}

// inspect reads the tree of modules below root.
func (c *call) inspect(ctx context.Context, installed tffile.Manifest, root tffile.InstalledModule) (*module.Tree, error) {
	if root.Key == "" && c.dataDir == filepath.Join(c.dir, tffile.DataFolder) {
		return module.Inspect(ctx, c.dir, c.tool)
	}
	// Inspect finds every module, the root too, by the manifest in .terraform. So it gets a folder with only that.
	tree := tffile.Manifest{Modules: []tffile.InstalledModule{{Dir: fileutil.Resolve(c.dir, root.Dir)}}}
	prefix := strings.TrimPrefix(root.Key+".", ".")
	for _, m := range installed.Modules {
		key, ok := strings.CutPrefix(m.Key, prefix)
		if ok {
			tree.Modules = append(tree.Modules, tffile.InstalledModule{Key: key, Dir: fileutil.Resolve(c.dir, m.Dir)})
		}
	}
	dir, err := os.MkdirTemp("", "gcpsim-modules-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := writeJSON(tffile.ManifestFile(filepath.Join(dir, tffile.DataFolder)), tree); err != nil {
		return nil, err
	}
	return module.Inspect(ctx, dir, c.tool)
}
