package diagnose

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// inRepository returns a copy of a folder whose paths start at the root of its repository, as a pull request's do.
// A diff with no file there, as in a downloaded module, moves to the module's call, or else to the folder's first file.
func (f Folder) inRepository() Folder {
	dir := realPath(f.Dir)
	root := repositoryRoot(dir)
	relative := func(path string) string {
		path, _ = filepath.Rel(root, path) // root holds it
		return filepath.ToSlash(path)
	}
	first, calls := outline(dir)

	result := *f.Result
	result.Diffs = slices.Clone(f.Diffs)
	for i := range result.Diffs {
		d := &result.Diffs[i]
		at := position{realPath(fileutil.Resolve(dir, filepath.FromSlash(d.File))), d.Line}
		isDownloaded := slices.Contains(strings.Split(d.File, "/"), tffile.DataFolder)
		if isDownloaded || !fileutil.IsFile(at.path) || !fileutil.Within(root, at.path) {
			at = cmp.Or(calls[outermostModule(d.Address)], first)
		}
		d.File, d.Line = relative(at.path), max(at.line, 1)
	}
	return Folder{Dir: relative(dir), Result: &result}
}

// realPath follows links where it can. A folder that does not exist is still named in a report.
func realPath(path string) string {
	resolved, err := fileutil.RealPath(path)
	if err != nil {
		resolved, _ = filepath.Abs(path)
	}
	return resolved
}

// repositoryRoot returns the first of these that holds dir: the working directory's repository, so that
// a submodule counts as part of it; dir's own repository; the working directory; and dir itself.
func repositoryRoot(dir string) string {
	working := realPath(".")
	for _, root := range []string{gitRoot(working), gitRoot(dir), working} {
		if root != "" && fileutil.Within(root, dir) {
			return root
		}
	}
	return dir
}

// gitRoot returns the nearest folder with a .git, from dir upwards, or "".
func gitRoot(dir string) string {
	for !fileutil.Exists(filepath.Join(dir, ".git")) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

type position struct {
	path string
	line int
}

// outline returns the start of a folder's first configuration file, and its module calls by name.
// It passes over what it cannot read, which the check has reported.
func outline(dir string) (first position, calls map[string]position) {
	calls = map[string]position{}
	schema := &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "module", LabelNames: []string{"name"}}}}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !tffile.IsLoaded(entry.Name()) || !fileutil.IsFile(path) {
			continue
		}
		first = cmp.Or(first, position{path, 1})
		parsed, err := tffile.Read(path, entry.Name())
		if err != nil {
			continue
		}
		content, _, _ := parsed.Body.PartialContent(schema)
		for _, block := range content.Blocks {
			name := block.Labels[0]
			calls[name] = cmp.Or(calls[name], position{path, block.DefRange.Start.Line})
		}
	}
	return cmp.Or(first, position{dir, 1}), calls
}

// outermostModule returns the name of the root module's call that an address lies in, or "".
func outermostModule(address string) string {
	rest, ok := strings.CutPrefix(address, "module.")
	end := strings.IndexAny(rest, ".[")
	if !ok || end < 0 {
		return ""
	}
	return rest[:end]
}
