package terraform

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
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
	decoder := json.NewDecoder(bytes.NewReader(file.Bytes))
	decoder.UseNumber()
	if decoder.Decode(&tree) == nil {
		deleteAt(tree, path)
		content, _ := json.MarshalIndent(tree, "", "  ") // it was just decoded
		return content
	}
	content := bytes.Clone(file.Bytes)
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
