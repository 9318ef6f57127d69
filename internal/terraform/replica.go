package terraform

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tffile"
)

// A size is an amount of files and folders.
type size struct{ entries, bytes int64 }

func (s size) plus(t size) size    { return size{s.entries + t.entries, s.bytes + t.bytes} }
func (s size) exceeds(t size) bool { return s.entries > t.entries || s.bytes > t.bytes }
func (s size) String() string      { return fmt.Sprintf("%d files or %d MB", s.entries, s.bytes>>20) }

var (
	smallFolder = size{2_000, 64 << 20}   // is copied even if nothing names its files
	largestCopy = size{20_000, 512 << 20} // in all
)

// A replica is a sparse copy of the user's file system, in which each path lies below
// top as it does below the root, so that relative paths lead where they did. No link
// leads out of it, so nothing that is written there can reach the user's files.
//
// It holds the local modules' configuration, their folders if those are small, and
// whatever the strings in them name. All paths that its methods take are the user's.
type replica struct {
	top      string
	root     string // the root module
	size     size
	copied   map[string]bool // files, and folders in full
	tried    map[string]bool // what was copied if small
	modules  map[string]bool
	patterns map[string]map[string]bool // by the folder that they start from; true once matched
}

func newReplica(top, root string) *replica {
	return &replica{
		top: top, root: root,
		copied: map[string]bool{}, tried: map[string]bool{}, modules: map[string]bool{}, patterns: map[string]map[string]bool{},
	}
}

// of returns the place of an absolute path in the replica.
func (r *replica) of(path string) string {
	volume := filepath.VolumeName(path)
	return filepath.Join(r.top, strings.TrimSuffix(volume, ":"), path[len(volume):])
}

// addModule copies a module, given by its real path, with the local modules that it calls.
func (r *replica) addModule(ctx context.Context, dir string) error {
	if r.modules[dir] {
		return nil
	}
	r.modules[dir] = true
	if err := os.MkdirAll(r.of(dir), 0o700); err != nil {
		return err
	}
	if err := r.addIfSmall(ctx, dir); err != nil {
		return err
	}
	for _, file := range filesIn(dir, func(name string) bool { return isConfiguration(name) || tffile.IsAutomatic(name) || name == lockFile }) {
		if err := r.add(ctx, file, true); err != nil {
			return err
		}
		r.expect(dir, patternsIn(file))
	}
	for _, source := range readModule(dir).calls {
		called := filepath.Join(dir, source)
		if !strings.HasPrefix(source, ".") || !isFolder(called) {
			continue
		}
		called, err := r.resolve(called)
		if err != nil {
			return err
		}
		if err := r.addModule(ctx, called); err != nil {
			return err
		}
	}
	return nil
}

// resolve returns a path's real path, and makes the links on the way to it in the replica.
func (r *replica) resolve(path string) (string, error) {
	parent := filepath.Dir(path)
	if parent == path {
		return path, nil
	}
	parent, err := r.resolve(parent)
	if err != nil {
		return "", err
	}
	path = filepath.Join(parent, filepath.Base(path))
	target, err := filepath.EvalSymlinks(path)
	if err != nil || target == path {
		return target, err
	}
	relative, err := filepath.Rel(r.of(parent), r.of(target))
	if err != nil {
		return "", err
	}
	if err := link(relative, r.of(path)); !errors.Is(err, fs.ErrExist) {
		return target, err
	}
	return target, nil
}

// add copies a file or a folder; a large one only if it is needed. It leaves out
// what the tool could not read either, and what is never the copy's.
func (r *replica) add(ctx context.Context, path string, needed bool) error {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() && !info.Mode().IsRegular() || r.isExcluded(path) {
		return nil //nolint:nilerr // see above
	}
	if path, err = r.resolve(path); err != nil || r.copied[path] || r.isExcluded(path) {
		return err
	}
	if !needed {
		return r.addIfSmall(ctx, path)
	}
	paths, total := r.survey(path, largestCopy)
	return r.copy(ctx, path, paths, total)
}

func (r *replica) isExcluded(path string) bool {
	return within(filepath.Dir(r.top), path) || within(filepath.Join(r.root, ".terraform"), path) ||
		filepath.Dir(path) == r.root && strings.HasPrefix(filepath.Base(path), stateFile)
}

// addIfSmall leaves half of the room to what is needed.
func (r *replica) addIfSmall(ctx context.Context, path string) error {
	if r.tried[path] {
		return nil
	}
	r.tried[path] = true
	paths, total := r.survey(path, smallFolder)
	if after := r.size.plus(total); total.exceeds(smallFolder) || after.plus(after).exceeds(largestCopy) {
		return nil
	}
	return r.copy(ctx, path, paths, total)
}

// survey lists what is left to copy at and below a real path, and stops once that exceeds a limit.
func (r *replica) survey(top string, limit size) (paths []string, total size) {
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case total.exceeds(limit):
			return fs.SkipAll
		case err != nil:
			return nil //nolint:nilerr // the tool could not read it either
		case r.copied[path] || path != top && isToolData(entry.Name()):
			return skip(entry)
		}
		paths = append(paths, path)
		total.entries++
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			total.bytes += info.Size()
		}
		return nil
	})
	return paths, total
}

// copy copies what a survey of top found.
func (r *replica) copy(ctx context.Context, top string, paths []string, total size) error {
	if r.size = r.size.plus(total); r.size.exceeds(largestCopy) {
		return fmt.Errorf("with %q, the configuration names more than %s, which is the most that is copied for a run", top, largestCopy)
	}
	var links []string
	for _, path := range paths {
		info, err := os.Lstat(path)
		switch {
		case err != nil: // it has just been removed
			continue
		case info.IsDir():
			err = os.MkdirAll(r.of(path), 0o700)
		case info.Mode().IsRegular():
			err = copyFile(r.of(path), path, info.Mode())
		case info.Mode()&fs.ModeSymlink != 0:
			links = append(links, path)
		}
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		r.copied[path] = true
	}
	for _, path := range links {
		if err := r.add(ctx, path, false); err != nil {
			return err
		}
	}
	return nil
}
