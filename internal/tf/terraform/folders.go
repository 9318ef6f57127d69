package terraform

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
)

const (
	// ownerFile is locked for as long as the process that uses the private folder lives.
	ownerFile = "owner.lock"
	copyName  = "copy"
	// longestSocketFolder leaves room for the rest of a socket's path, which is at most 103 bytes.
	longestSocketFolder = 70
)

// homeTop is the folder of the copy of the user's home folder.
func (w *Workspace) homeTop() string { return filepath.Join(w.private, "home") }

// home returns what "~" stands for in the configuration, or "" if it is the providers' empty home folder.
func (w *Workspace) home() string {
	if w.replica == nil {
		return ""
	}
	return w.replica.Home()
}

// makeFolders makes the workspace's temporary folders.
func (w *Workspace) makeFolders() error {
	temp, err := fileutil.RealPath(os.TempDir())
	if err != nil {
		return fmt.Errorf("cannot use the temporary folder: %w", err)
	}
	removeAbandoned(temp)
	w.private, err = os.MkdirTemp(temp, fileutil.TempPrefix)
	if err != nil {
		return err
	}
	w.owner = flock.New(filepath.Join(w.private, ownerFile))
	_ = w.owner.Lock() // on a file system without locks, no other process gets one either
	w.sockets = w.private
	if len(w.sockets) > longestSocketFolder && runtime.GOOS != "windows" {
		w.sockets, err = os.MkdirTemp("/tmp", fileutil.TempPrefix)
	}
	return err
}

func (w *Workspace) removeFolders() error {
	if w.owner != nil {
		_ = w.owner.Unlock() // Windows cannot remove an open file
	}
	return errors.Join(os.RemoveAll(w.private), os.RemoveAll(w.sockets))
}

// removeAbandoned removes the private folders of processes that were killed. A failure is left to the next run.
func removeAbandoned(temp string) {
	entries, _ := os.ReadDir(temp)
	for _, entry := range entries {
		dir := filepath.Join(temp, entry.Name())
		// A folder without a copy may be so new that its owner has yet to lock it.
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), fileutil.TempPrefix) || !fileutil.Exists(filepath.Join(dir, copyName)) {
			continue
		}
		owner := flock.New(filepath.Join(dir, ownerFile), flock.SetFlag(os.O_RDWR))
		abandoned, _ := owner.TryLock()
		if abandoned {
			_ = owner.Unlock()
			_ = os.RemoveAll(dir)
		}
	}
}

func (w *Workspace) cliConfig() string { return filepath.Join(w.private, "run.tfrc") }
