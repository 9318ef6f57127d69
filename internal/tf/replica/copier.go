package replica

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// A size is an amount of files and folders.
type size struct{ entries, bytes int64 }

func (s size) plus(t size) size    { return size{s.entries + t.entries, s.bytes + t.bytes} }
func (s size) exceeds(t size) bool { return s.entries > t.entries || s.bytes > t.bytes }
func (s size) String() string      { return fmt.Sprintf("%d files or %d MiB", s.entries, s.bytes>>20) }

var (
	firstCopy   = size{20_000, 512 << 20} // the most that is copied before any run
	extraCopy   = size{2_000, 64 << 20}   // the most that is added around an entry that a plan has missed
	largestCopy = size{100_000, 2 << 30}  // the most that is copied in all
)

// A copier fills a replica with copies, so that nothing written there can reach the user's files.
//
// It cannot copy the whole file system, and fileset, fileexists and try hide that a file is missing.
// So a tripwire takes the place of each entry that is not copied: a link that shows afterwards whether a run has followed it.
type copier struct {
	*Replica

	canLink   bool
	tripwires bool // false if the file system cannot have any
	size      size
	absent    map[string]bool // the entries that real folders lack; true once a tripwire is there
	shared    map[string]bool // folders that belong to no one project, such as the home folder; they are copied only on demand
}

// newCopier returns a copier for a replica. It tries what the file system can do in the private folder.
func newCopier(r *Replica, private string) *copier {
	c := &copier{Replica: r, absent: map[string]bool{}, shared: map[string]bool{}}
	c.canLink = os.Symlink("nowhere", filepath.Join(private, "link")) == nil
	probe := filepath.Join(private, "tripwire")
	c.tripwires = setTripwire(probe) == nil && !fileutil.Exists(probe) && isTripped(probe)

	home, _ := os.UserHomeDir() // if there is none, there is none to leave out
	for _, dir := range []string{home, "/tmp"} {
		dir, _ = filepath.EvalSymlinks(dir)
		for ; !c.shared[dir]; dir = filepath.Dir(dir) {
			c.shared[dir] = true
		}
	}
	c.shared[filepath.Dir(private)] = true
	return c
}

// markCopied notes that an entry is in the replica. A nil copier has nothing to note.
func (c *copier) markCopied(path string) {
	if c != nil {
		delete(c.absent, path)
	}
}

// require copies a file, or the file that a link leads to, whatever its size.
func (c *copier) require(path string) error {
	target, err := c.copy(path)
	if err == nil && target != path {
		_, err = c.copy(target)
	}
	return err
}

// copy puts an absent entry into the replica, but not what it holds or leads to. It returns its real path.
func (c *copier) copy(path string) (string, error) {
	_, absent := c.absent[path]
	if !absent {
		return path, nil
	}
	c.markCopied(path)
	if err := removeLink(c.of(path)); err != nil {
		return "", err
	}
	info, err := os.Stat(path)
	if err != nil {
		return path, nil //nolint:nilerr // the tool could not read it either
	}
	c.size = c.size.plus(sizeOf(path))
	switch {
	case isLink(path) && (c.canLink || info.IsDir()):
		return c.resolve(path)
	case info.IsDir():
		return path, c.makeReal(path)
	case info.Mode().IsRegular():
		return path, copyFile(c.of(path), path)
	}
	return path, nil
}

func sizeOf(path string) size {
	info, err := os.Lstat(path)
	if err == nil && info.Mode().IsRegular() {
		return size{1, info.Size()}
	}
	return size{1, 0}
}

// copyAroundModules copies what lies around the modules, up to the top of their repository.
// It reports whether all of that was within the limit.
func (c *copier) copyAroundModules(ctx context.Context) (bool, error) {
	return c.copyOutward(ctx, slices.Sorted(maps.Keys(c.modules)), firstCopy, func(dir string) bool {
		return c.holdsModule(dir) && !fileutil.Exists(filepath.Join(dir, ".git"))
	})
}

// finish completes the copy that runs start with. The modules are all known by then.
func (c *copier) finish(ctx context.Context, readsFiles bool) error {
	complete, err := c.copyAroundModules(ctx)
	if err != nil || c.tripwires || !readsFiles {
		return err
	}
	// What a run misses cannot be added later, so the copy must be as wide as it can be.
	if !complete {
		return fmt.Errorf("the configuration reads files, and the project around %q has more than %s, which is the most that is copied "+
			"on this system: check it on Linux, or in a smaller checkout", c.root, firstCopy)
	}
	_, err = c.copyOutward(ctx, slices.Sorted(maps.Keys(c.modules)), firstCopy, c.holdsModule)
	return err
}

func (c *copier) holdsModule(dir string) bool {
	for module := range c.modules {
		if fileutil.Within(dir, module) {
			return true
		}
	}
	return false
}

// copyOutward copies outward from real paths, nearest first, as long as the whole copy stays within a limit.
// It goes down into folders, along links, and up from the folders that it may leave.
// It reports whether there was room for all.
func (c *copier) copyOutward(ctx context.Context, queue []string, limit size, mayGoUp func(dir string) bool) (bool, error) {
	complete := true
	seen := map[string]bool{}
	for _, path := range queue {
		seen[path] = true
	}
	visit := func(path string) {
		if !seen[path] && !c.shared[path] && filepath.Base(path) != tffile.DataFolder {
			seen[path] = true
			queue = append(queue, path)
		}
	}
	for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		path := queue[0]
		_, absent := c.absent[path]
		if absent && c.size.plus(sizeOf(path)).exceeds(limit) {
			complete = complete && strings.Contains(filepath.ToSlash(path), "/.git/") // Git's own files are not needed
			continue
		}
		if absent && !c.canLink && isLink(path) && fileutil.IsFolder(path) {
			complete = false
			continue
		}
		if _, err := c.copy(path); err != nil {
			return false, err
		}
		if isLink(path) && c.canLink {
			target, err := filepath.EvalSymlinks(path)
			if err == nil {
				visit(target)
			}
		}
		entries, isReal := c.folders[path]
		for _, entry := range entries {
			visit(entry)
		}
		if isReal && mayGoUp(path) {
			visit(filepath.Dir(path))
		}
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	return complete, c.setTripwires()
}

func (c *copier) setTripwires() error {
	for path, isSet := range c.absent {
		if isSet || !c.canLink {
			continue
		}
		c.absent[path] = true
		if err := fileutil.Ignore(fs.ErrExist, setTripwire(c.of(path))); err != nil {
			return err
		}
	}
	return nil
}

// missed returns the absent entries that a run has asked for.
func (c *copier) missed() []string {
	var paths []string
	for path := range c.absent {
		if isTripped(c.of(path)) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// supply copies entries that a run has missed, and some of what lies in and around them.
// A run that walks a tree stops at the first entry that it lacks, and would otherwise need a plan for each.
func (c *copier) supply(ctx context.Context, paths []string) error {
	if err := c.copyMissed(paths); err != nil {
		return err
	}
	isInTree := func(path string) bool { return !c.holdsModule(filepath.Dir(path)) && !c.shared[filepath.Dir(path)] }
	queue := slices.Clone(paths)
	for _, path := range paths {
		if isInTree(path) {
			queue = append(queue, filepath.Dir(path))
		}
	}
	_, err := c.copyOutward(ctx, queue, c.size.plus(extraCopy), isInTree)
	return err
}

// copyMissed copies entries that a run has missed, and nothing of what they hold.
func (c *copier) copyMissed(paths []string) error {
	for _, path := range paths {
		if c.size.plus(sizeOf(path)).exceeds(largestCopy) {
			return fmt.Errorf("with %q, the configuration reads more than %s, which is the most that is copied "+
				"when something may write", path, largestCopy)
		}
		if _, err := c.copy(path); err != nil {
			return err
		}
	}
	return nil
}
