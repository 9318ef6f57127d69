package terraform

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

const (
	lockFile      = ".terraform.lock.hcl"
	stateFile     = "terraform.tfstate"
	privatePrefix = "gcpsim-terraform-"
)

// Rewrite replaces a file of the private copy, or removes it if content is nil.
// A relative path starts from [Workspace.Root]. A link is replaced, not followed.
func (w *Workspace) Rewrite(path string, content []byte) error {
	if !filepath.IsAbs(path) {
		path = filepath.Join(w.root, path)
	}
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return err
	}
	if !within(w.private, dir) {
		return fmt.Errorf("cannot rewrite %q: it is not in the private copy", path)
	}
	path = filepath.Join(dir, filepath.Base(path))
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if content == nil {
		return nil
	}
	return writeFile(path, content)
}

// withoutBlocks returns a configuration file without the blocks at a path of block types,
// or nil if it has none. In the native syntax, all else stays on its line.
func withoutBlocks(file *hcl.File, path ...string) []byte {
	ranges := rangesOf(file.Body, path)
	if len(ranges) == 0 {
		return nil
	}
	var tree any
	decoder := json.NewDecoder(strings.NewReader(string(file.Bytes)))
	decoder.UseNumber()
	if decoder.Decode(&tree) == nil {
		deleteAt(tree, path)
		content, _ := json.MarshalIndent(tree, "", "  ") // it was just decoded
		return content
	}
	content := []byte(string(file.Bytes))
	for _, r := range ranges {
		for i := r.Start.Byte; i < r.End.Byte; i++ {
			if content[i] != '\n' {
				content[i] = ' '
			}
		}
	}
	return content
}

func rangesOf(body hcl.Body, path []string) []hcl.Range {
	var ranges []hcl.Range
	for _, block := range blocksOf(body, path[0]) {
		if len(path) > 1 {
			ranges = append(ranges, rangesOf(block.Body, path[1:])...)
		} else if native, ok := block.Body.(interface{ Range() hcl.Range }); ok {
			ranges = append(ranges, hcl.RangeBetween(block.DefRange, native.Range()))
		} else {
			ranges = append(ranges, block.DefRange)
		}
	}
	return ranges
}

func deleteAt(tree any, path []string) {
	switch tree := tree.(type) {
	case []any:
		for _, item := range tree {
			deleteAt(item, path)
		}
	case map[string]any:
		if len(path) > 1 {
			deleteAt(tree[path[0]], path[1:])
		} else {
			delete(tree, path[0])
		}
	}
}

// removeBlocks removes blocks from the root module, and returns the files that it changed as they were.
func (w *Workspace) removeBlocks(path ...string) (originals map[string][]byte, err error) {
	originals = map[string][]byte{}
	for _, name := range filesIn(w.root, isConfiguration) {
		file := parseFile(name)
		if content := withoutBlocks(file, path...); content != nil {
			originals[name] = file.Bytes
			err = errors.Join(err, w.Rewrite(name, content))
		}
	}
	return originals, err
}

// isToolData reports whether a name is that of state, or of another program's working folder.
func isToolData(name string) bool {
	return name == ".git" || name == ".terraform" || strings.HasPrefix(name, privatePrefix) ||
		hasSuffix(name, ".tfstate", ".tfstate.backup", ".tfstate.d", ".tfstate.lock.info")
}

// skip is how a walk leaves out an entry.
func skip(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

func copySource(dir string, source fs.FS) error {
	return fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case path != "." && isToolData(entry.Name()):
			return skip(entry)
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(dir, path), 0o700)
		}
		info, err := fs.Stat(source, path)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("cannot copy %q: it is neither a file, a link to one, nor a folder", path)
		}
		content, err := fs.ReadFile(source, path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, path), content, info.Mode().Perm()|0o600)
	})
}

// copyFile leaves out a file that may not be read, unless it is configuration.
func copyFile(to, from string, mode fs.FileMode) error {
	source, err := os.Open(from)
	if name := filepath.Base(from); errors.Is(err, fs.ErrPermission) && !isConfiguration(name) && !isAutomatic(name) {
		return nil
	} else if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode.Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}

func link(target, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.Symlink(target, path)
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// within reports whether path is dir or lies below it.
func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
